package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// ClassID returns the I32 ID of the class of a reference that is not null.
func (e *Emitter) ClassID(s Site, ref nodes.ID) nodes.ID {
	b := s.Builder()
	if c := e.ExactClass(b, ref); c != nil {
		return idOf(b, c)
	}
	return b.Resize(nodes.I32, b.Load(nodes.I16, ref, nodes.None, classAccess), false)
}

// tableEntry loads the word for a class ID.
func tableEntry(b *nodes.Builder, table uint64, id nodes.ID) nodes.ID {
	return b.Load(nodes.I64, address(b, table), id, nodes.Access{Shift: 3, Location: tableLocation, Immutable: true})
}

func inSubtypeTable(b *nodes.Builder, table, id nodes.ID) nodes.ID {
	return b.Ne(b.Load(nodes.I8, table, id, nodes.Access{Location: subtypeLocation, Immutable: true}), b.Int(nodes.I8, 0))
}

func (e *Emitter) isSubtype(b *nodes.Builder, id nodes.ID, target *class.Class) nodes.ID {
	if target.IsLeaf() {
		return b.Eq(id, idOf(b, target))
	}
	return inSubtypeTable(b, address(b, e.rt.Loader.SubtypeTable(target)), id)
}

// decided reports whether every object that a reference may be is an instance of target, if that
// or its opposite is known.
func (e *Emitter) decided(b *nodes.Builder, ref nodes.ID, target *class.Class) (is, known bool) {
	if c := e.ExactClass(b, ref); c != nil {
		return c.IsSubtypeOf(target), true
	}
	return true, target == e.rt.Loader.Object
}

func ifNotNull(b *nodes.Builder, ref nodes.ID, then func(ref nodes.ID)) {
	if b.Graph().Stamp(ref).IsNonNull() {
		then(ref)
		return
	}
	when(b, b.Ne(ref, b.Null()), mostlyNotNull, func() { then(b.Pi(ref, stamp.NonNull())) })
}

const mostlyNotNull = 0.9

// InstanceOf returns a Bool.
func (e *Emitter) InstanceOf(s Site, ref nodes.ID, target *class.Class) nodes.ID {
	b := s.Builder()
	if is, known := e.decided(b, ref, target); known {
		return b.And(b.Bool(is), b.Ne(ref, b.Null()))
	}
	result := b.Var(b.Bool(false))
	defer b.Release(result)
	ifNotNull(b, ref, func(ref nodes.ID) { b.Set(result, e.isSubtype(b, e.ClassID(s, ref), target)) })
	return b.Get(result)
}

// CheckCast returns the reference, with what the cast proves of it.
func (e *Emitter) CheckCast(s Site, ref nodes.ID, target *class.Class) nodes.ID {
	b := s.Builder()
	if is, known := e.decided(b, ref, target); is && known {
		return ref
	}
	ifNotNull(b, ref, func(ref nodes.ID) {
		id := e.ClassID(s, ref)
		s.Check(e.isSubtype(b, id, target), vm.BadCast, id, idOf(b, target))
	})
	if target.IsLeaf() {
		return b.Pi(ref, StampOf(target))
	}
	return ref
}

func (e *Emitter) checkStore(s Site, array, value nodes.ID) {
	b := s.Builder()
	exact := e.ExactClass(b, array)
	if exact != nil && !exact.IsArray() {
		exact = nil // the place cannot be reached
	}
	if exact != nil {
		if is, known := e.decided(b, value, exact.Component); is && known {
			return
		}
	}
	ifNotNull(b, value, func(value nodes.ID) {
		id := e.ClassID(s, value)
		if exact != nil {
			s.Check(e.isSubtype(b, id, exact.Component), vm.BadStore, id)
			return
		}
		table := tableEntry(b, e.rt.Loader.ElementTable(), e.ClassID(s, array))
		s.Check(inSubtypeTable(b, table, id), vm.BadStore, id)
	})
}

// Dispatch returns the cell through which a virtual or interface call of m goes, for a receiver that
// is not null.
func (e *Emitter) Dispatch(s Site, m *class.Method, receiver nodes.ID) nodes.ID {
	b := s.Builder()
	id := e.ClassID(s, receiver)
	row := tableEntry(b, e.rt.DispatchTable(m), id)
	if m.Holder.IsInterface() {
		// Verification lets any object pass for an interface.
		s.Check(b.Ne(row, address(b, 0)), vm.NotImplemented, id, idOf(b, m.Holder))
		row = b.Pi(row, stamp.Unsigned(64, 1, 1<<63))
	}
	return b.Load(nodes.I64, row, nodes.None, nodes.Access{Offset: int32(m.Index() * 8), Location: tableLocation, Immutable: true})
}
