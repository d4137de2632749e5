package emit

import (
	"math"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/inline"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/snippets"
)

const (
	lockLocation = inline.FirstFreeLocation + iota
	hashLocation
	startedLocation
	subtypeLocation
	tableLocation // of addresses, where 0 stands for not yet or never
	mirrorLocation
	reserveLocation

	firstElementLocation // plus the elements' nodes.Type
	firstFieldLocation   = firstElementLocation + nodes.Location(nodes.Ref) + 1
)

// An immutable load from a fresh object reads its header, not zero; see Canonical.
var (
	classAccess  = nodes.Access{Offset: heap.ClassOffset, Location: inline.ClassLocation, Immutable: true}
	lengthAccess = nodes.Access{Offset: heap.LengthOffset, Location: inline.LengthLocation, Immutable: true}
	lockAccess   = nodes.Access{Offset: heap.LockOffset, Location: lockLocation}
	hashAccess   = nodes.Access{Offset: heap.HashOffset, Location: hashLocation}
)

// MemoryType returns the type that a kind has in fields and arrays.
func MemoryType(k class.Kind) nodes.Type {
	switch k {
	case class.Boolean, class.Byte:
		return nodes.I8
	case class.Char, class.Short:
		return nodes.I16
	}
	return vm.TypeOf(k)
}

// ElementAccess returns the access of an array's elements, by index.
func ElementAccess(k class.Kind) nodes.Access {
	return nodes.Access{Offset: heap.ElementsOffset, Shift: class.Shift(k), Location: elementLocation(MemoryType(k))}
}

func elementLocation(t nodes.Type) nodes.Location { return firstElementLocation + nodes.Location(t) }

// FieldAccess returns the access of a field, from its object or, if it is static, its address.
// With one thread, volatile fields are like the others.
func FieldAccess(f *class.Field) nodes.Access {
	return nodes.Access{Offset: int32(f.Offset), Location: firstFieldLocation + nodes.Location(f.ID)}
}

func load(b *nodes.Builder, k class.Kind, base, index nodes.ID, access nodes.Access, known stamp.Stamp) nodes.ID {
	spec := nodes.Spec{Op: nodes.Load, Type: MemoryType(k), Aux: access.Aux()}
	if k == class.Reference {
		spec.Stamp = known
	}
	return widen(b, k, b.Make(spec, base, index))
}

// stampOfField returns what is known of a field if it holds a reference. Every constructor gives a String its bytes.
func stampOfField(f *class.Field) stamp.Stamp {
	if f.Name == "value" && f.Holder.Name == "java/lang/String" {
		return StampOf(f.LeafType()).Intersect(stamp.NonNull())
	}
	return StampOf(f.LeafType())
}

func widen(b *nodes.Builder, k class.Kind, value nodes.ID) nodes.ID {
	return b.Resize(vm.TypeOf(k), value, k == class.Byte || k == class.Short)
}

func narrow(b *nodes.Builder, k class.Kind, value nodes.ID) nodes.ID {
	if k == class.Boolean {
		value = b.And(value, b.Int(nodes.I32, 1))
	}
	return b.Resize(MemoryType(k), value, false)
}

// GetField reads an instance field.
func (e *Emitter) GetField(s Site, f *class.Field, ref nodes.ID) nodes.ID {
	return load(s.Builder(), f.Kind, e.NonNull(s, ref), nodes.None, FieldAccess(f), stampOfField(f))
}

// PutField writes an instance field.
func (e *Emitter) PutField(s Site, f *class.Field, ref, value nodes.ID) {
	b := s.Builder()
	b.Store(e.NonNull(s, ref), nodes.None, narrow(b, f.Kind, value), FieldAccess(f))
}

// GetStatic reads a static field, without initializing its class.
func (e *Emitter) GetStatic(s Site, f *class.Field) nodes.ID {
	b := s.Builder()
	if value, fixed := e.rt.StaticConstant(f); fixed {
		return widen(b, f.Kind, b.Make(constantSpec(MemoryType(f.Kind), value)))
	}
	return load(b, f.Kind, address(b, f.Address), nodes.None, FieldAccess(f), stampOfField(f))
}

// PutStatic writes a static field, without initializing its class.
func (e *Emitter) PutStatic(s Site, f *class.Field, value nodes.ID) {
	b := s.Builder()
	b.Store(address(b, f.Address), nodes.None, narrow(b, f.Kind, value), FieldAccess(f))
}

func lengthStamp() stamp.Stamp { return stamp.Signed(32, 0, math.MaxInt32-2) }

func lengthOf(b *nodes.Builder, array nodes.ID) nodes.ID {
	return b.Make(nodes.Spec{Op: nodes.Load, Type: nodes.I32, Aux: lengthAccess.Aux(), Stamp: lengthStamp()}, array, nodes.None)
}

// ArrayLength returns an array's length.
func (e *Emitter) ArrayLength(s Site, array nodes.ID) nodes.ID {
	return lengthOf(s.Builder(), e.NonNull(s, array))
}

func (e *Emitter) checkIndex(s Site, array, index nodes.ID) (nonNull nodes.ID) {
	b := s.Builder()
	array = e.NonNull(s, array)
	length := lengthOf(b, array)
	s.Check(b.Below(index, length), nodes.OutOfBounds, index, length)
	return array
}

// ArrayLoad reads an element. Byte stands for boolean too.
func (e *Emitter) ArrayLoad(s Site, k class.Kind, array, index nodes.ID) nodes.ID {
	b := s.Builder()
	array = e.checkIndex(s, array, index)
	var component *class.Class
	if c := e.ExactClass(b, array); c != nil {
		component = c.Component
	}
	return load(b, k, array, index, ElementAccess(k), StampOf(component))
}

// ArrayStore writes an element. Byte stands for boolean too.
func (e *Emitter) ArrayStore(s Site, k class.Kind, array, index, value nodes.ID) {
	b := s.Builder()
	array = e.checkIndex(s, array, index)
	if k == class.Reference {
		e.checkStore(s, array, value)
	}
	b.Store(array, index, narrow(b, k, value), ElementAccess(k))
}

// Elements returns the elements of an array that is not null, for a snippet.
func Elements(b *nodes.Builder, array nodes.ID, element nodes.Type) snippets.Slice {
	access := nodes.Access{Offset: heap.ElementsOffset, Location: elementLocation(element)}
	return snippets.Slice{Base: array, Length: lengthOf(b, array), Element: element, Access: access}
}
