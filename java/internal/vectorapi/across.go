package vectorapi

import (
	"math"

	"github.com/goblet-jit/goblet/nodes"
)

// This file has the operations that look across lanes.

// identity returns the bits of the value that a reduction starts from.
func identity(op nodes.Op, t nodes.Type) (bits uint64, ok bool) {
	least := uint64(1) << (t.Width() - 1)
	switch {
	case op == nodes.Add, t.IsInt() && (op == nodes.Or || op == nodes.Xor || op == nodes.UMax):
		return 0, true
	case t.IsFloat() && op == nodes.Mul:
		return t.FloatBits(1), true
	case t.IsFloat() && op == nodes.Min:
		return t.FloatBits(math.Inf(1)), true
	case t.IsFloat():
		return t.FloatBits(math.Inf(-1)), op == nodes.Max
	case op == nodes.Mul:
		return 1, true
	case op == nodes.Min:
		return least - 1, true
	case op == nodes.Max:
		return least, true
	}
	return math.MaxUint64, op == nodes.And || op == nodes.UMin
}

// reduce combines floats in the order of their lanes, as the JDK's scalar code does, so that a result
// does not depend on the tier.
func (o *operation) reduce() (nodes.ID, bool) {
	b, op := o.b, lanewiseOps[o.name()]
	start, ok := identity(op, o.lanes)
	if !ok {
		return nodes.None, false
	}
	vector := o.masked(o.operand(0), b.Const(o.lanes, start))
	if o.lanes.IsInt() {
		return o.toBits(b.Make(nodes.Spec{Op: nodes.Reduce, Type: o.lanes.Lane(), Aux: uint64(op)}, vector)), true
	}
	return o.toBits(o.reduceFloats(op, b.Const(o.lanes.Lane(), start), vector)), true
}

// reduceFloats goes by halves, so that lanes share the work of extracting them. Order matters only to sums and products.
func (o *operation) reduceFloats(op nodes.Op, before, vector nodes.ID) nodes.ID {
	b, t := o.b, o.b.Type(vector)
	if !t.IsVector() {
		return b.Op(op, before, vector)
	}
	half := nodes.Spec{Op: nodes.Part, Type: t.Vector(t.Lanes() / 2)}
	if t.Lanes() == 2 {
		half.Op = nodes.ExtractLane
	}
	low := b.Make(half, vector)
	half.Aux = 1
	if op == nodes.Min || op == nodes.Max {
		return o.reduceFloats(op, before, b.Op(op, low, b.Make(half, vector)))
	}
	return o.reduceFloats(op, o.reduceFloats(op, before, low), b.Make(half, vector))
}

func (o *operation) lane(vector nodes.ID, index uint64) nodes.ID {
	return o.b.Make(nodes.Spec{Op: nodes.ExtractLane, Type: o.b.Type(vector).Lane(), Aux: index}, vector)
}

func (o *operation) maskBits() nodes.ID { return o.b.Convert(nodes.MaskBits, nodes.I64, o.operand(0)) }

func (o *operation) allLanes() uint64 { return 1<<o.lanes.Lanes() - 1 }

func (o *operation) test() (nodes.ID, bool) {
	switch b := o.b; {
	case o.isMask && o.code == notEqual:
		return b.Ne(o.maskBits(), b.Const(nodes.I64, 0)), true
	case o.isMask && o.code == allTrue:
		return b.Eq(o.maskBits(), b.Const(nodes.I64, o.allLanes())), true
	}
	return nodes.None, false
}

func (o *operation) reduceMask() (result nodes.ID, ok bool) {
	b := o.b
	switch o.name() {
	case "MASK_TRUECOUNT":
		result = b.Op(nodes.PopCount, o.maskBits())
	case "MASK_FIRSTTRUE":
		result = b.Op(nodes.TrailingZeros, b.Or(o.maskBits(), b.Const(nodes.I64, ^o.allLanes())))
	case "MASK_LASTTRUE":
		result = b.Sub(b.Int(nodes.I64, 63), b.Op(nodes.LeadingZeros, o.maskBits()))
	case "MASK_TOLONG":
		result = o.maskBits()
	default:
		return nodes.None, false
	}
	return b.Resize(o.Result, result, true), true
}

// extract and insert get an index that their callers have checked.
func (o *operation) extract() (nodes.ID, bool) {
	b, index := o.b, o.operands[1]
	if o.isMask {
		return b.And(b.UShr(o.maskBits(), b.Resize(nodes.I64, index, false)), b.Int(nodes.I64, 1)), true
	}
	if i, constant := b.Graph().Constant(index); constant {
		return o.toBits(o.lane(o.operand(0), i%uint64(o.lanes.Lanes()))), true
	}
	return o.toBits(o.lane(o.shuffle(o.operand(0), o.repeat(o.lanes.Integers(), index)), 0)), true
}

func (o *operation) insert() (nodes.ID, bool) {
	b, ints := o.b, o.lanes.Integers()
	chosen := b.Eq(o.indices(ints), o.repeat(ints, o.operands[1]))
	return o.boxed(b.Select(chosen, o.repeat(o.lanes, o.operands[2]), o.operand(0)))
}

func (o *operation) shuffle(vector, indices nodes.ID) nodes.ID {
	return o.b.Make(nodes.Spec{Op: nodes.Shuffle, Type: o.b.Type(vector)}, vector, indices)
}

// byteIndices unboxes a shuffle of JDK 17.
func (o *operation) byteIndices(shuffle nodes.ID) nodes.ID {
	return o.unbox(shuffle, nodes.I8.Vector(o.lanes.Lanes()))
}

func (o *operation) rearrangeByBytes() (nodes.ID, bool) {
	return o.boxed(o.shuffle(o.operand(0), o.cast(o.lanes.Integers(), o.byteIndices(o.operands[1]), true)))
}

func (o *operation) shuffleToVector() (nodes.ID, bool) {
	return o.boxed(o.cast(o.lanes, o.byteIndices(o.operands[0]), true))
}

// shuffleIota makes a shuffle of JDK 17 whose indices wrap around.
func (o *operation) shuffleIota() (nodes.ID, bool) {
	b, bytes := o.b, nodes.I8.Vector(o.lanes.Lanes())
	if wraps, _ := b.Graph().Constant(o.operands[2]); wraps == 0 {
		return nodes.None, false
	}
	indices := b.Add(b.Mul(o.indices(bytes), o.repeat(bytes, o.operands[1])), o.repeat(bytes, o.operands[0]))
	return o.boxed(b.And(indices, b.Int(bytes, int64(bytes.Lanes()-1))))
}

func (o *operation) wrapIndexes() (nodes.ID, bool) {
	_, c := o.constant(o.operands[0])
	if c == nil {
		return nodes.None, false
	}
	indices := o.byteIndices(o.operands[0])
	return o.box(c, o.b.And(indices, o.b.Int(o.b.Type(indices), int64(o.lanes.Lanes()-1)))), true
}

// toShuffle returns the lanes of a shuffle, in which an index that is out of range wraps around and becomes negative.
func (o *operation) toShuffle(vector nodes.ID) nodes.ID {
	b, lanes := o.b, int64(o.lanes.Lanes())
	if t := b.Type(vector); t.IsFloat() || t.Width() > 32 {
		vector = o.cast(nodes.I32.Vector(t.Lanes()), vector, true)
	}
	t := b.Type(vector)
	return b.Resize(o.lanes, b.Select(b.Below(vector, b.Int(t, lanes)), vector, b.Or(vector, b.Int(t, -lanes))), true)
}

func (o *operation) rearrange() (nodes.ID, bool) {
	return o.boxed(o.masked(o.shuffle(o.operand(0), o.unbox(o.operands[1], o.lanes.Integers())), o.b.Const(o.lanes, 0)))
}

func (o *operation) selectFrom() (nodes.ID, bool) {
	if !o.lanes.IsInt() {
		return nodes.None, false
	}
	return o.boxed(o.masked(o.shuffle(o.operand(1), o.operand(0)), o.b.Const(o.lanes, 0)))
}
