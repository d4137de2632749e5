package vectorapi

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// A box is an immutable object whose one field, its payload, is an array of the lanes. A mask's are booleans.

func (o *operation) payloadAccess() nodes.Access {
	return emit.FieldAccess(o.class.FindField("payload", tObject))
}

func arrayName(t nodes.Type) string {
	return [...]string{
		nodes.Bool: "[Z", nodes.I8: "[B", nodes.I16: "[S", nodes.I32: "[I", nodes.I64: "[J", nodes.F32: "[F", nodes.F64: "[D",
	}[t.Lane()]
}

func (o *operation) box(c *class.Class, value nodes.ID) nodes.ID {
	b := o.b
	array, err := o.parser.Runtime.Loader.Load(arrayName(b.Type(value)))
	if err != nil {
		b.Fail(err)
		return nodes.None
	}
	o.parser.Runtime.Prepare(array)
	value = o.inMemory(value)
	length := b.Int(nodes.I32, int64(b.Type(value).Lanes()))
	payload := b.Make(nodes.Spec{Op: nodes.Allocate, Type: nodes.Ref, Aux: uint64(array.ID) | emit.VectorKey, Stamp: emit.Exact(array)}, length)
	b.Store(payload, nodes.None, value, elementAccess(array))
	box := o.parser.Emitter.New(o.parser, c)
	b.Store(box, nodes.None, payload, o.payloadAccess())
	return box
}

func elementAccess(array *class.Class) nodes.Access { return emit.ElementAccess(array.Component.Kind) }

// inMemory returns a vector as it is, and a mask as bytes of 0 and 1.
func (o *operation) inMemory(value nodes.ID) nodes.ID {
	b, t := o.b, o.b.Type(value)
	if !t.IsMask() {
		return value
	}
	bytes := memoryType(t)
	return b.Select(o.asMask(bytes.Mask(), value), b.Const(bytes, 1), b.Const(bytes, 0))
}

func memoryType(t nodes.Type) nodes.Type {
	if t.IsMask() {
		return nodes.I8.Vector(t.Lanes())
	}
	return t
}

// fromMemory undoes inMemory.
func (o *operation) fromMemory(t nodes.Type, stored nodes.ID) nodes.ID {
	b, g := o.b, o.b.Graph()
	if !t.IsMask() {
		return stored
	}
	if g.Op(stored) == nodes.Select {
		yes, yesKnown := g.Constant(g.Arg(stored, 1))
		no, noKnown := g.Constant(g.Arg(stored, 2))
		if yesKnown && noKnown && yes != no && min(yes, no) == 0 {
			mask := o.asMask(t, g.Arg(stored, 0))
			if yes == 0 {
				return b.Not(mask)
			}
			return mask
		}
	}
	return o.asMask(t, b.Ne(stored, b.Const(b.Type(stored), 0)))
}

// asMask makes a mask control lanes of another width.
func (o *operation) asMask(t nodes.Type, mask nodes.ID) nodes.ID {
	g := o.b.Graph()
	if g.Op(mask) == nodes.MaskConvert {
		mask = g.Arg(mask, 0)
	}
	if g.Type(mask) == t {
		return mask
	}
	return o.b.Convert(nodes.MaskConvert, t, mask)
}

func (o *operation) unbox(box nodes.ID, t nodes.Type) nodes.ID {
	b := o.b
	if stored := o.boxedValue(box); b.Type(stored) == memoryType(t) {
		return o.fromMemory(t, stored)
	}
	if lanes := o.constantLanes(box, memoryType(t)); lanes != nil {
		return o.fromMemory(t, o.generate(memoryType(t), func(i int) nodes.ID { return b.Const(memoryType(t).Lane(), lanes[i]) }))
	}
	box = o.NonNull(box)
	payload := b.Make(nodes.Spec{Op: nodes.Load, Type: nodes.Ref, Aux: o.payloadAccess().Aux(), Stamp: stamp.NonNull()}, box, nodes.None)
	elements := emit.Elements(b, payload, memoryType(t).Lane())
	// The test ties the load to the payload's size: optimizations assume that only such tests make an access safe.
	o.Require(b.Eq(elements.Length, b.Int(nodes.I32, int64(t.Lanes()))))
	return o.fromMemory(t, b.Load(memoryType(t), payload, nodes.None, elements.Access))
}

// constantLanes returns the payload of a constant box, or nil.
func (o *operation) constantLanes(box nodes.ID, t nodes.Type) []uint64 {
	cell, _ := o.constant(box)
	payload := o.field(cell, o.class, "payload")
	if c := payload.Class; c == nil || !c.IsArray() || emit.MemoryType(c.Component.Kind) != t.Lane() {
		return nil
	}
	if lanes := o.parser.Runtime.FixedElements(payload.Object); len(lanes) == t.Lanes() {
		return lanes
	}
	return nil
}

// boxedValue returns what box stored, if it made the object, and otherwise None.
func (o *operation) boxedValue(box nodes.ID) nodes.ID {
	g := o.b.Graph()
	if payload := firstStored(g, g.WithoutPi(box)); g.Aux(payload)&emit.VectorKey != 0 {
		return firstStored(g, payload)
	}
	return nodes.None
}

// firstStored returns the value that is stored in a new object right after its allocation, or None.
func firstStored(g *nodes.Graph, object nodes.ID) nodes.ID {
	if store := g.Next(object); g.Op(object) == nodes.Allocate && g.Op(store) == nodes.Store && g.Arg(store, 0) == object {
		return g.Arg(store, 2)
	}
	return nodes.None
}
