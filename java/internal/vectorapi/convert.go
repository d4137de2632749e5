package vectorapi

import "github.com/goblet-jit/goblet/nodes"

// convert casts the lanes or reinterprets the bytes. What does not fit is dropped, and what is missing is zero.
func (o *operation) convert() (nodes.ID, bool) {
	from, known := o.shapeOf(o.operands[0], o.operands[1], o.operands[2])
	name := o.name()
	switch {
	case !known || from.isMask != o.isMask || (o.isMask || o.isShuffle) && from.lanes.Lanes() != o.lanes.Lanes():
	case o.isShuffle:
		return o.boxed(o.toShuffle(o.unbox(o.operands[3], from.lanes)))
	case o.isMask:
		return o.boxed(o.asMask(o.value(), o.unbox(o.operands[3], from.value())))
	case name == "REINTERPRET":
		bytes := o.repack(nodes.I8.Vector(from.lanes.Size()), o.unbox(o.operands[3], from.lanes))
		return o.boxed(o.repack(o.lanes, o.withLanes(o.lanes.Size(), bytes)))
	case name == "CAST", name == "UCAST" && from.lanes.IsInt() && o.lanes.IsInt():
		kept := o.withLanes(min(from.lanes.Lanes(), o.lanes.Lanes()), o.unbox(o.operands[3], from.lanes))
		return o.boxed(o.withLanes(o.lanes.Lanes(), o.cast(o.lanes.Vector(o.b.Type(kept).Lanes()), kept, name == "CAST")))
	}
	return nodes.None, false
}

func (o *operation) repack(t nodes.Type, vector nodes.ID) nodes.ID {
	if o.b.Type(vector) == t {
		return vector
	}
	return o.b.Convert(nodes.Repack, t, vector)
}

// withLanes keeps a vector's first lanes, or adds lanes of zero.
func (o *operation) withLanes(count int, vector nodes.ID) nodes.ID {
	b, t := o.b, o.b.Type(vector)
	if count < t.Lanes() {
		return b.Convert(nodes.Part, t.Vector(count), vector)
	}
	for ; t.Lanes() < count; t = t.Vector(2 * t.Lanes()) {
		vector = b.Make(nodes.Spec{Op: nodes.Concat, Type: t.Vector(2 * t.Lanes())}, vector, b.Const(t, 0))
	}
	return vector
}

// cast is Java's conversion, in which a byte or a short meets a float as an int.
func (o *operation) cast(to nodes.Type, vector nodes.ID, signed bool) nodes.ID {
	b, from := o.b, o.b.Type(vector)
	atLeastInt := func(t nodes.Type) nodes.Type { return nodes.IntType(max(t.Width(), 32)).Vector(t.Lanes()) }
	switch {
	case from == to:
		return vector
	case from.IsFloat() && to.IsFloat():
		return b.Convert(nodes.FloatConvert, to, vector)
	case from.IsFloat():
		vector = b.Convert(nodes.FloatToInt, atLeastInt(to), vector)
	case to.IsFloat():
		return b.Convert(nodes.IntToFloat, to, b.Resize(atLeastInt(from), vector, true))
	}
	return b.Resize(to, vector, signed)
}
