package vectorapi

import "github.com/goblet-jit/goblet/nodes"

// lanewiseOps has the ops of VectorSupport's operations.
var lanewiseOps = map[string]nodes.Op{
	"ABS": nodes.Abs, "NEG": nodes.Neg, "SQRT": nodes.Sqrt, "FMA": nodes.FMA,
	"ADD": nodes.Add, "SUB": nodes.Sub, "MUL": nodes.Mul, "DIV": nodes.Div,
	"MIN": nodes.Min, "MAX": nodes.Max, "UMIN": nodes.UMin, "UMAX": nodes.UMax,
	"AND": nodes.And, "OR": nodes.Or, "XOR": nodes.Xor,
	"LSHIFT": nodes.Shl, "RSHIFT": nodes.Shr, "URSHIFT": nodes.UShr, "LROTATE": nodes.Rol, "RROTATE": nodes.Rol,
	"BIT_COUNT": nodes.PopCount, "LZ_COUNT": nodes.LeadingZeros, "TZ_COUNT": nodes.TrailingZeros,
	"REVERSE": nodes.BitReverse, "REVERSE_BYTES": nodes.ByteSwap, "COMPRESS_BITS": nodes.Compress, "EXPAND_BITS": nodes.Expand,
}

// lanewise builds an operation on vectors, on masks, or on a vector and a shift count.
func (o *operation) lanewise() (nodes.ID, bool) {
	b, name := o.b, o.name()
	op := lanewiseOps[name]
	if info, known := b.Graph().Registry().Lookup(op); !known || info.Arity != len(o.operands) || !info.Types.Has(o.value()) {
		return nodes.None, false
	}
	args := make([]nodes.ID, len(o.operands))
	for i, operand := range o.operands {
		if b.Type(operand) == nodes.Ref {
			args[i] = o.operand(i)
		} else {
			args[i] = o.repeat(o.lanes, operand)
		}
	}
	if name == "RROTATE" {
		args[1] = b.Neg(args[1])
	}
	if op == nodes.Div && o.lanes.IsInt() {
		args[1] = o.masked(args[1], b.Const(o.lanes, 1))
	}
	return o.boxed(o.masked(b.Op(op, args...), args[0]))
}

// The codes of comparisons.
const (
	equal, notEqual         = 0, 4
	less, greaterOrEqual    = 3, 7
	greater, lessOrEqual    = 1, 5
	allTrue                 = 2
	unsignedComparison      = 16
	bitsToMaskBroadcastMode = 1
)

func (o *operation) compare() (nodes.ID, bool) {
	b, code, unsigned := o.b, o.code&^unsignedComparison, o.code&unsignedComparison != 0
	if code < 0 || code > greaterOrEqual || code&3 == allTrue || unsigned && !o.lanes.IsInt() {
		return nodes.None, false
	}
	x, y := o.operand(0), o.operand(1)
	if code == greater || code == greaterOrEqual {
		x, y = y, x
	}
	var result nodes.ID
	switch strict := code == less || code == greater; {
	case code == equal:
		result = b.Eq(x, y)
	case code == notEqual:
		result = b.Ne(x, y)
	case unsigned && strict:
		result = b.Below(x, y)
	case unsigned:
		result = b.Not(b.Below(y, x))
	case strict:
		result = b.Lt(x, y)
	default:
		result = b.Le(x, y)
	}
	if o.mask != nodes.None {
		result = b.And(result, o.unbox(o.mask, o.lanes.Mask()))
	}
	return o.box(o.maskClass, result), true
}

func (o *operation) blend() (nodes.ID, bool) {
	return o.boxed(o.b.Select(o.unbox(o.operands[2], o.lanes.Mask()), o.operand(1), o.operand(0)))
}

// fromBits returns an element whose bits are at the low end of an integer.
func (o *operation) fromBits(t nodes.Type, bits nodes.ID) nodes.ID {
	bits = o.b.Resize(t.Integers(), bits, true)
	if t.IsFloat() {
		return o.b.Convert(nodes.Reinterpret, t, bits)
	}
	return bits
}

// toBits undoes fromBits.
func (o *operation) toBits(element nodes.ID) nodes.ID {
	if t := o.b.Type(element); t.IsFloat() {
		element = o.b.Convert(nodes.Reinterpret, t.Integers(), element)
	}
	return o.b.Resize(nodes.I64, element, true)
}

func (o *operation) repeat(t nodes.Type, bits nodes.ID) nodes.ID {
	return o.b.Convert(nodes.Broadcast, t, o.fromBits(t.Lane(), bits))
}

// generate returns the vector of a value for each lane.
func (o *operation) generate(t nodes.Type, lane func(i int) nodes.ID) nodes.ID {
	lanes := make([]nodes.ID, t.Lanes())
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return o.b.Make(nodes.Spec{Op: nodes.Lanes, Type: t}, lanes...)
}

func (o *operation) indices(t nodes.Type) nodes.ID {
	return o.generate(t, func(i int) nodes.ID { return o.b.Int(t.Lane(), int64(i)) })
}

func (o *operation) broadcast() (nodes.ID, bool) {
	b, bits, ints := o.b, o.operands[0], o.lanes.Integers()
	switch {
	case !o.isMask:
		return o.boxed(o.repeat(o.lanes, bits))
	case o.code != bitsToMaskBroadcastMode:
		return o.boxed(b.Ne(o.repeat(ints, bits), b.Const(ints, 0)))
	}
	return o.boxed(o.maskFromBits(bits))
}

// addIndex adds a multiple of each lane's index to it.
func (o *operation) addIndex() (nodes.ID, bool) {
	b, step := o.b, o.operands[1]
	if o.lanes.IsFloat() {
		step = b.Convert(nodes.IntToFloat, o.lanes.Lane(), step)
	} else {
		step = b.Resize(o.lanes.Lane(), step, true)
	}
	return o.boxed(b.Add(o.operand(0), b.Mul(o.indices(o.lanes), b.Convert(nodes.Broadcast, o.lanes, step))))
}

// indexBelow marks the lanes whose index, plus an offset, is below a limit. Its caller knows that some are not.
func (o *operation) indexBelow() (nodes.ID, bool) {
	ints := o.lanes.Integers()
	return o.boxed(o.b.Lt(o.indices(ints), o.repeat(ints, o.b.Sub(o.operands[1], o.operands[0]))))
}
