package snippets

import (
	"math/bits"
	"reflect"

	"github.com/goblet-jit/goblet/nodes"
)

// applyEffect is apply for what touches memory, calls or guards.
func (f *frame) applyEffect(verb string, typeArgs []reflect.Kind, args []value) value {
	b, x := f.b, args[0]
	switch verb {
	case "len":
		return value{kind: reflect.Int, node: x.length}
	case "slice":
		return f.slice(x, args[1:])
	case "load":
		return value{kind: x.kind, node: f.load(GraphType(x.kind), x, args[1])}
	case "LoadAs":
		return value{kind: typeArgs[0], node: f.load(GraphType(typeArgs[0]), x, args[1])}
	case "store", "StoreAs":
		f.store(x, args[1], args[2])
	case "Misalignment":
		return f.misalignment(x, args[1], args[2])
	case "View":
		return f.view(typeArgs[0], x)
	case "Elements":
		access := nodes.Access{Offset: int32(f.known(args[1], "the offset of elements")), Location: f.location(args[3])}
		return value{kind: typeArgs[0], node: x.node, start: b.Const(nodes.I64, 0), length: args[2].node, access: access}
	case "Load", "LoadImmutable":
		index, access := f.rawAccess(args[1], args[2])
		access.Immutable = verb == "LoadImmutable"
		return value{kind: typeArgs[0], node: b.Load(GraphType(typeArgs[0]), x.node, index, access)}
	case "Store":
		index, access := f.rawAccess(args[1], args[3])
		b.Store(x.node, index, args[2].node, access)
	case "Address":
		return value{kind: reflect.Uintptr, node: b.Convert(nodes.RefToWord, nodes.I64, x.node)}
	case "RefAt":
		return value{kind: reflect.UnsafePointer, node: b.Convert(nodes.WordToRef, nodes.Ref, x.node)}
	case "Guard":
		b.Guard(x.node, nodes.Reason(f.known(args[1], "a reason")))
	case "Speculate":
		b.Speculate(x.node, nodes.Reason(f.known(args[1], "a reason")))
	case "invoke":
		return f.invoke(*x.callee, typeArgs, args[1:])
	default:
		return f.applyVector(verb, args)
	}
	return value{}
}

func (f *frame) invoke(callee nodes.Callee, result []reflect.Kind, args []value) value {
	n := f.b.Call(callee, nodesOf(args)...)
	if len(result) == 0 {
		return value{}
	}
	if f.b.Type(n) != GraphType(result[0]) {
		failf("%s%v does not return a %v", callee.Name, callee.Signature, result[0])
	}
	return value{kind: result[0], node: n}
}

func (f *frame) location(v value) nodes.Location { return nodes.Location(f.known(v, "a location")) }

func (f *frame) rawAccess(offset, location value) (index nodes.ID, access nodes.Access) {
	access.Location = f.location(location)
	if n, ok := f.b.Graph().Constant(offset.node); ok && int64(n) == int64(int32(n)) {
		access.Offset = int32(n)
		return nodes.None, access
	}
	return offset.node, access
}

// index returns any integer as an I64.
func (f *frame) index(v value) nodes.ID { return f.convert(reflect.Int, v).node }

// offset adds a slice's start to an index.
func (f *frame) offset(s value, index nodes.ID) nodes.ID {
	if start, ok := f.b.Graph().Constant(s.start); ok && start == 0 {
		return index
	}
	return f.b.Add(s.start, index)
}

func shiftOf(kind reflect.Kind) int { return bits.TrailingZeros(uint(GraphType(kind).Size())) }

// element checks an access of a type at an index of a slice, and returns how to make it.
func (f *frame) element(t nodes.Type, s, at value) (nodes.ID, nodes.Access) {
	b, index, count := f.b, f.index(at), t.Size()>>shiftOf(s.kind)
	if count == 0 {
		failf("%s accesses %v elements as %v, which is narrower", f.name, s.kind, t)
	}
	if !f.omitChecks {
		b.Guard(b.Below(index, s.length), nodes.OutOfBounds, index, s.length)
		if count > 1 {
			last := b.Add(index, b.Const(nodes.I64, uint64(count-1)))
			b.Guard(b.Below(last, s.length), nodes.OutOfBounds, last, s.length)
		}
	}
	s.access.Shift = uint8(shiftOf(s.kind))
	// An access extends an index by itself, and loops see more easily what a bare one does.
	if index = f.offset(s, index); b.Type(s.node) == nodes.Ref && b.Graph().Op(index) == nodes.ZeroExtend && b.Type(b.Graph().Arg(index, 0)) == nodes.I32 {
		index = b.Graph().Arg(index, 0)
	}
	return index, s.access
}

// load and store keep a bool in a byte, as Go does.
func (f *frame) load(t nodes.Type, s, at value) nodes.ID {
	index, access := f.element(t, s, at)
	return f.b.Resize(t, f.b.Load(inMemory(t), s.node, index, access), false)
}

func (f *frame) store(s, at, x value) {
	t := inMemory(f.b.Type(x.node))
	index, access := f.element(t, s, at)
	f.b.Store(s.node, index, f.b.Resize(t, x.node, false), access)
}

func inMemory(t nodes.Type) nodes.Type {
	if t == nodes.Bool {
		return nodes.I8
	}
	return t
}

// slice is s[low:] or s[low:high]. A slice's capacity is its length.
func (f *frame) slice(s value, bounds []value) value {
	b, low, high := f.b, f.index(bounds[0]), s.length
	if len(bounds) > 1 {
		high = f.index(bounds[1])
	}
	if !f.omitChecks {
		if high != s.length {
			b.Guard(b.Not(b.Below(s.length, high)), nodes.OutOfBounds, high, s.length)
		}
		b.Guard(b.Not(b.Below(high, low)), nodes.OutOfBounds, low, high)
	}
	s.start, s.length = f.offset(s, low), b.Sub(high, low)
	return s
}

func (f *frame) misalignment(s, index, lanes value) value {
	b, address := f.b, s.node
	if b.Type(address) == nodes.Ref {
		address = b.Convert(nodes.RefToWord, nodes.I64, address)
	}
	first := b.UShr(b.Add(address, b.Int(nodes.I64, int64(s.access.Offset))), b.Int(nodes.I64, int64(shiftOf(s.kind))))
	return value{kind: reflect.Int, node: b.And(b.Add(first, f.offset(s, index.node)), b.Sub(lanes.node, b.Int(nodes.I64, 1)))}
}

func (f *frame) view(kind reflect.Kind, s value) value {
	b, finer := f.b, shiftOf(s.kind)-shiftOf(kind)
	switch {
	case finer > 0:
		by := b.Const(nodes.I64, uint64(finer))
		s.start, s.length = b.Shl(s.start, by), b.Shl(s.length, by)
	case finer < 0:
		if start, ok := b.Graph().Constant(s.start); !ok || start != 0 {
			failf("%s views a slice as wider elements after slicing it", f.name)
		}
		s.length = b.UShr(s.length, b.Const(nodes.I64, uint64(-finer)))
	}
	s.kind = kind
	return s
}
