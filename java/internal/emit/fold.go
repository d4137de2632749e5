package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/inline"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
)

// Canonical folds what only the runtime knows: headers, class tables, the fixed parts of constant
// objects, and their identity.
func (e *Emitter) Canonical(s nodes.Scratch, n nodes.ID) nodes.ID {
	switch s.Op(n) {
	case nodes.Load:
		return e.foldLoad(s, n)
	case nodes.Eq:
		if s.Type(s.Arg(n, 0)) == nodes.Ref {
			return e.foldIdentity(s, n)
		}
	}
	return n
}

// HandleOf returns the cell of a constant object.
func HandleOf(v nodes.View, n nodes.ID) (heap.Cell, bool) {
	n = v.WithoutPi(n)
	return heap.Cell(v.Aux(n)), v.Op(n) == nodes.Handle
}

func (e *Emitter) foldIdentity(s nodes.Scratch, n nodes.ID) nodes.ID {
	a, aIsHandle := HandleOf(s.View, s.Arg(n, 0))
	b, bIsHandle := HandleOf(s.View, s.Arg(n, 1))
	if aIsHandle && bIsHandle {
		return s.Const(nodes.Bool, uint64(vm.Bool(e.rt.SameObject(a, b))))
	}
	return n
}

func (e *Emitter) foldLoad(s nodes.Scratch, n nodes.ID) nodes.ID {
	base, access, t := s.Arg(n, 0), s.Access(n), s.Type(n)
	offset := uint64(int64(access.Offset))
	if index := s.Arg(n, 1); index != nodes.None {
		bits, isConstant := s.Constant(index)
		if !isConstant {
			return n
		}
		offset += bits << access.Shift
	}
	if access.Location == inline.LengthLocation && s.Op(s.WithoutPi(base)) == nodes.Allocate && s.NumArgs(s.WithoutPi(base)) > 0 {
		return s.Arg(s.WithoutPi(base), 0)
	}
	var value vm.Constant
	known := false
	if access.Location == inline.ClassLocation {
		if c := e.exactClass(s.View, base); c != nil {
			value, known = vm.Constant{Bits: uint64(c.ID)}, true
		}
	} else if cell, isHandle := HandleOf(s.View, base); isHandle && !t.IsVector() {
		value, known = e.inObject(cell, e.exactClass(s.View, s.WithoutPi(base)), offset, t, access.Location)
	} else if table, isConstant := s.Constant(base); isConstant && s.Type(base) == nodes.I64 {
		value, known = e.inTable(table, table+offset, access.Location)
	}
	if !known {
		return n
	}
	return s.Make(constantSpec(t, value))
}

func (e *Emitter) inTable(table, entry uint64, location nodes.Location) (value vm.Constant, known bool) {
	switch {
	case table == 0: // a missing entry of another table, on a path that never runs
	case location == subtypeLocation:
		return vm.Constant{Bits: uint64(*offheap.At[byte](entry))}, true
	case location == tableLocation:
		value.Bits = *offheap.At[uint64](entry)
	}
	return value, value.Bits != 0
}

func (e *Emitter) inObject(cell heap.Cell, c *class.Class, offset uint64, t nodes.Type, location nodes.Location) (vm.Constant, bool) {
	switch {
	case c == nil:
	case location == inline.LengthLocation:
		length, isArray := e.rt.ConstantLength(cell)
		return vm.Constant{Bits: uint64(length)}, isArray
	case location >= firstFieldLocation:
		for ; c != nil; c = c.Super {
			for _, f := range c.Fields {
				if FieldAccess(f).Location == location && uint64(f.Offset) == offset && MemoryType(f.Kind) == t {
					return e.rt.FieldConstant(cell, f)
				}
			}
		}
	case c.IsArray() && location == elementLocation(t) && MemoryType(c.Component.Kind) == t && offset%uint64(t.Size()) == 0:
		k := c.Component.Kind
		return e.rt.ElementConstant(cell, k, (offset-heap.ElementsOffset)>>class.Shift(k))
	}
	return vm.Constant{}, false
}
