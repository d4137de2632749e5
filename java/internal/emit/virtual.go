package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/escape"
)

// maxVirtualSize is the size in bytes of the largest instance that is replaced by its fields.
const maxVirtualSize = 512

// VectorKey is added to a class ID to mark an array whose elements are loaded and stored as one vector.
const VectorKey = 1 << 40

// Layout describes objects to escape analysis: the header, then the elements or the fields from the superclass down.
func (e *Emitter) Layout(key uint64, length int64) (escape.Layout, bool) {
	c := e.rt.Loader.ByID(heap.ClassID(key))
	if c.IsArray() && length == escape.UnknownLength || c.Size > maxVirtualSize || key&anyClassKey != 0 {
		return escape.Layout{}, false
	}
	var fields []escape.Field
	add := func(t nodes.Type, access nodes.Access, preset uint64) {
		fields = append(fields, escape.Field{
			Offset: access.Offset, Type: t, Location: access.Location, Preset: access.Immutable, Value: preset,
		})
	}
	add(nodes.I16, classAccess, uint64(c.ID))
	if key&boxKey == 0 { // A box may be shared, so its lock and hash are not its own.
		add(nodes.I16, lockAccess, 0)
	}
	if c.IsArray() {
		add(nodes.I32, lengthAccess, uint64(length))
		element := MemoryType(c.Component.Kind)
		if key&VectorKey != 0 {
			element, length = element.Vector(int(length)), 1
		}
		for access := ElementAccess(c.Component.Kind); length > 0; length-- {
			add(element, access, 0)
			access.Offset += 1 << access.Shift
		}
	}
	for _, f := range instanceFields(nil, c) {
		add(MemoryType(f.Kind), FieldAccess(f), 0)
	}
	vectors := e.rt.Loader.Loaded("Ljdk/internal/vm/vector/VectorSupport$VectorPayload;")
	isVector := key&VectorKey != 0 || vectors != nil && c.IsSubtypeOf(vectors)
	return escape.Layout{Fields: fields, Boxed: key&boxKey != 0, Copyable: isVector}, true
}

// NameClass tells inspectors what Layout's fields are called.
func (e *Emitter) NameClass(key uint64) {
	c, names := e.rt.Loader.ByID(heap.ClassID(key)), []string{"(class)", "(locks)"}
	switch {
	case c.IsArray():
		names = append(names, "length")
	case key&boxKey != 0:
		names = names[:1]
	}
	for _, f := range instanceFields(nil, c) {
		names = append(names, f.Name)
	}
	e.rt.Machine.NameClass(key, c.String(), names...)
}

func instanceFields(fields []*class.Field, c *class.Class) []*class.Field {
	if c.Super != nil {
		fields = instanceFields(fields, c.Super)
	}
	for _, f := range c.Fields {
		if !f.IsStatic() {
			fields = append(fields, f)
		}
	}
	return fields
}

// Materialize makes the objects that optimized code did without. Nothing moves meanwhile.
func (e *Emitter) Materialize(objects []*jit.Object) {
	var fresh []*jit.Object
	for _, o := range objects {
		if shared := e.cachedBox(o); shared != heap.Null {
			o.Materialize(uint64(shared))
			continue
		}
		o.Materialize(uint64(e.rt.Heap.NewArray(heap.ClassID(o.Class), int(o.Aux))))
		fresh = append(fresh, o)
	}
	for _, o := range fresh {
		layout, _ := e.Layout(o.Class, int64(o.Aux))
		for i, field := range layout.Fields {
			if field.Type == nodes.Ref {
				e.rt.Heap.Store(heap.Ref(o.Ref()), int(field.Offset), heap.Ref(o.Fields[i].Bits()))
				continue
			}
			size, lanes := field.Type.Lane().Size(), o.Fields[i].Lanes
			memory := offheap.Slice[byte](o.Ref()+uint64(field.Offset), size*len(lanes))
			for at := range memory {
				memory[at] = byte(lanes[at/size] >> (8 * (at % size)))
			}
		}
	}
}
