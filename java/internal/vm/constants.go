package vm

import (
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// This file is a compiler's only view of the heap. Any goroutine may use it. It shows objects as
// cells, and reads only what can no longer change.

// A Constant is a value that is fixed for good.
type Constant struct {
	Bits   uint64       // of a primitive, as memory holds it
	Object heap.Cell    // 0 for a primitive and for null
	Class  *class.Class // of the object
}

// constants is guarded by Heap.WithoutMoves.
type constants struct {
	interned map[encoded]heap.Cell
	reached  map[path]heap.Cell
	// stable holds the arrays that were found in stable fields, whose elements are stable in turn.
	stable map[heap.Cell]bool
}

// A path leads from a constant object to another.
type path struct {
	from   heap.Cell
	offset int
}

func newConstants() constants {
	return constants{interned: map[encoded]heap.Cell{}, reached: map[path]heap.Cell{}, stable: map[heap.Cell]bool{}}
}

// StaticConstant returns the value of a static field, if that is fixed.
func (rt *Runtime) StaticConstant(f *class.Field) (value Constant, fixed bool) {
	final := f.Flags.Has(classfile.Final)
	if !f.Holder.Initialized() || !final && !f.IsStable() {
		return value, false
	}
	stable := f.Descriptor[0] == '[' && f.IsStable()
	rt.Heap.WithoutMoves(func(heap.Still) {
		value = rt.read(f.Address, f.Kind, stable, func(heap.Ref) heap.Cell { return heap.Cell(f.Address) })
	})
	return value, final || value != Constant{}
}

// FieldConstant returns the value of a field of a constant object, if that is fixed.
func (rt *Runtime) FieldConstant(object heap.Cell, f *class.Field) (value Constant, fixed bool) {
	trusted, stable := isTrustedFinal(f), f.IsStable()
	if !trusted && !stable {
		return value, false
	}
	rt.Heap.WithoutMoves(func(h heap.Still) {
		// On a path that never runs, the object may be of any class.
		if rt.ClassOf(object.Get()).IsSubtypeOf(f.Holder) {
			value = rt.readInside(h, path{object, f.Offset}, f.Kind, stable)
			fixed = trusted || value != Constant{}
		}
	})
	return value, fixed
}

// isTrustedFinal reports whether a field is final, and of a class whose constructors let no one see
// it unset.
func isTrustedFinal(f *class.Field) bool {
	c := f.Holder
	if !f.Flags.Has(classfile.Final) {
		return false
	}
	switch pkg := c.Package(); {
	case c.Hidden:
		return true
	case !c.FromJDK:
		return false
	case pkg == "java/lang":
		return c.Flags.Has(classfile.Final)
	default:
		return pkg == "goblet" || pkg == "jdk/incubator/vector" || pkg == "jdk/internal/vm/vector"
	}
}

// ElementConstant returns an element of a constant array, if that is fixed.
func (rt *Runtime) ElementConstant(array heap.Cell, kind class.Kind, index uint64) (value Constant, fixed bool) {
	rt.Heap.WithoutMoves(func(h heap.Still) {
		r := array.Get()
		if rt.constants.stable[array] && rt.ClassOf(r).Component.Kind == kind && index < uint64(r.Length()) {
			value = rt.readInside(h, path{array, heap.ElementsOffset + int(index)<<class.Shift(kind)}, kind, true)
		}
	})
	return value, value != Constant{}
}

// FixedElements returns the elements of a constant array of primitives, which the caller knows never to change.
func (rt *Runtime) FixedElements(array heap.Cell) (elements []uint64) {
	rt.Heap.WithoutMoves(func(heap.Still) {
		r := array.Get()
		kind := rt.ClassOf(r).Component.Kind
		for i := range uint64(r.Length()) {
			elements = append(elements, ReadBits(uint64(r)+heap.ElementsOffset+i<<class.Shift(kind), kind))
		}
	})
	return elements
}

func (rt *Runtime) readInside(h heap.Still, p path, kind class.Kind, stable bool) Constant {
	return rt.read(uint64(p.from.Get())+uint64(p.offset), kind, stable, func(r heap.Ref) heap.Cell {
		if rt.constants.reached[p] == 0 {
			rt.constants.reached[p] = h.NewCell(r)
		}
		return rt.constants.reached[p]
	})
}

func (rt *Runtime) read(address uint64, kind class.Kind, stable bool, cellFor func(heap.Ref) heap.Cell) Constant {
	bits := ReadBits(address, kind)
	if kind != class.Reference || bits == 0 {
		return Constant{Bits: bits}
	}
	value := Constant{Object: cellFor(heap.Ref(bits)), Class: rt.ClassOf(heap.Ref(bits))}
	if stable && value.Class.IsArray() {
		rt.constants.stable[value.Object] = true
	}
	return value
}

// ReadBits returns the zero-extended bits of the value at an address.
func ReadBits(address uint64, kind class.Kind) uint64 {
	switch class.Shift(kind) {
	case 0:
		return uint64(*offheap.At[uint8](address))
	case 1:
		return uint64(*offheap.At[uint16](address))
	case 2:
		return uint64(*offheap.At[uint32](address))
	}
	return *offheap.At[uint64](address)
}

// ConstantLength returns the length of a constant object, if it is an array.
func (rt *Runtime) ConstantLength(array heap.Cell) (length int, isArray bool) {
	rt.Heap.WithoutMoves(func(heap.Still) {
		if isArray = rt.ClassOf(array.Get()).IsArray(); isArray {
			length = array.Get().Length()
		}
	})
	return length, isArray
}

// SameObject reports whether two constants are one object.
func (rt *Runtime) SameObject(a, b heap.Cell) (same bool) {
	rt.Heap.WithoutMoves(func(heap.Still) { same = a.Get() == b.Get() })
	return same
}

// ConstantClass returns the class that a constant object mirrors, or nil if it is no mirror.
func (rt *Runtime) ConstantClass(object heap.Cell) (c *class.Class) {
	layout, err := rt.mirrors()
	rt.Heap.WithoutMoves(func(heap.Still) {
		if err == nil && object.Get().Class() == layout.class.ID {
			c = rt.Mirrored(object.Get())
		}
	})
	return c
}
