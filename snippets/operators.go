package snippets

import (
	"math"
	"reflect"

	"github.com/goblet-jit/goblet/nodes"
)

// A signedOp is the op for signed integers and floats, then the one for unsigned integers.
type signedOp [2]nodes.Op

func (s signedOp) of(kind reflect.Kind) nodes.Op {
	if isUnsigned(kind) && s[1] != nodes.Invalid {
		return s[1]
	}
	return s[0]
}

// plainOp returns the op of a verb that is just one node of its arguments, or the zero signedOp.
func plainOp(verb string) signedOp {
	switch verb {
	case "+", "Vector.Add":
		return signedOp{nodes.Add}
	case "-", "Vector.Sub":
		return signedOp{nodes.Sub}
	case "*", "Vector.Mul":
		return signedOp{nodes.Mul}
	case "&", "And", "Mask.And":
		return signedOp{nodes.And}
	case "|", "Or", "Mask.Or":
		return signedOp{nodes.Or}
	case "^", "Xor":
		return signedOp{nodes.Xor}
	case "negate":
		return signedOp{nodes.Neg}
	case "Mask.Not":
		return signedOp{nodes.Not}
	case "Vector.Equal":
		return signedOp{nodes.Eq}
	case "<", "Vector.Less":
		return signedOp{nodes.Lt, nodes.Below}
	case "min", "Vector.Min":
		return signedOp{nodes.Min, nodes.UMin}
	case "max", "Vector.Max":
		return signedOp{nodes.Max, nodes.UMax}
	case "MulHigh":
		return signedOp{nodes.MulHigh, nodes.UMulHigh}
	case "Abs", "Sqrt", "Floor", "Ceil", "Trunc", "RoundEven", "Rem", "FMA", "PopCount", "LeadingZeros", "TrailingZeros",
		"ByteSwap", "BitReverse", "Compress", "Expand", "AddOverflows", "SubOverflows", "MulOverflows":
		return signedOp{nodes.OpNamed(verb)}
	}
	return signedOp{}
}

// apply builds an operator, a built-in function or a node intrinsic, with Go's meaning.
func (f *frame) apply(verb string, typeArgs []reflect.Kind, args []value) value {
	if op := plainOp(verb); op[0] != nodes.Invalid {
		return f.plain(op.of(args[0].kind), args)
	}
	b, x, y := f.b, args[0], args[min(1, len(args)-1)]
	switch verb {
	case "/":
		return f.divide(signedOp{nodes.Div, nodes.UDiv}.of(x.kind), x, y)
	case "%":
		return f.divide(signedOp{nodes.Rem, nodes.URem}.of(x.kind), x, y)
	case "&^":
		return value{kind: x.kind, node: b.And(x.node, b.Not(y.node))}
	case "<<":
		return f.shift(nodes.Shl, x, y)
	case ">>":
		return f.shift(signedOp{nodes.Shr, nodes.UShr}.of(x.kind), x, y)
	case "RotateLeft":
		return f.plain(nodes.Rol, []value{x, f.convert(x.kind, y)})
	case "not":
		return value{kind: x.kind, node: b.Not(x.node), bias: -x.bias}
	case "==":
		return boolean(b.Eq(x.node, y.node))
	case "!=":
		return boolean(b.Ne(x.node, y.node))
	case ">":
		return f.apply("<", nil, []value{y, x})
	case "<=":
		return f.atMost(x, y)
	case ">=":
		return f.atMost(y, x)
	case "sizeof":
		return f.constant(reflect.Uintptr, uint64(b.Type(x.node).Size()))
	case "convert", "Convert":
		return f.convert(typeArgs[0], x)
	case "Reinterpret":
		return f.reinterpret(typeArgs[0], x)
	case "Saturate":
		return value{kind: typeArgs[0], node: b.Convert(nodes.FloatToInt, GraphType(typeArgs[0]), x.node)}
	case "Select", "Mask.Select":
		return value{kind: y.kind, node: f.choose(x.node, y.node, args[2].node)}
	case "Likely":
		return biased(x, nodes.Likely)
	case "Unlikely":
		return biased(x, nodes.Unlikely)
	case "Probability":
		return biased(y, math.Float64frombits(f.known(x, "a probability")))
	}
	return f.applyEffect(verb, typeArgs, args)
}

func boolean(n nodes.ID) value { return value{kind: reflect.Bool, node: n} }

func biased(condition value, probability float64) value {
	condition.bias = probability - nodes.Unknown
	return condition
}

// known returns the bits of a value that must be constant.
func (f *frame) known(v value, what string) uint64 {
	bits, ok := f.b.Graph().Constant(v.node)
	if !ok {
		failf("%s in %s must be constant", what, f.name)
	}
	return bits
}

func (f *frame) plain(op nodes.Op, args []value) value {
	result := value{kind: args[0].kind, node: args[0].node}
	if info, _ := f.b.Graph().Registry().Lookup(op); info.Arity == 2 { // min and max take any number
		for _, arg := range args[1:] {
			result.node = f.b.Op(op, result.node, arg.node)
		}
	} else {
		result.node = f.b.Op(op, nodesOf(args)...)
	}
	if f.b.Type(result.node) == nodes.Bool {
		result.kind = reflect.Bool
	}
	return result
}

func nodesOf(values []value) []nodes.ID {
	ids := make([]nodes.ID, len(values))
	for i, v := range values {
		ids[i] = v.node
	}
	return ids
}

func (f *frame) choose(condition, yes, no nodes.ID) nodes.ID {
	switch bits, ok := f.b.Graph().Constant(condition); {
	case !ok:
		return f.b.Select(condition, yes, no)
	case bits != 0:
		return yes
	}
	return no
}

func (f *frame) atMost(x, y value) value {
	if isUnsigned(x.kind) {
		return boolean(f.b.Not(f.b.Below(y.node, x.node)))
	}
	return boolean(f.b.Le(x.node, y.node))
}

func (f *frame) divide(op nodes.Op, x, y value) value {
	t := f.b.Type(x.node)
	if !f.omitChecks || t.IsFloat() {
		return value{kind: x.kind, node: f.b.Op(op, x.node, y.node)}
	}
	return value{kind: x.kind, node: f.b.Make(nodes.Spec{Op: op, Type: t, Anchor: f.b.Anchor()}, x.node, y.node)}
}

// shift gives what Go gives when the count reaches the width, where the ops take it modulo the width.
func (f *frame) shift(op nodes.Op, x, count value) value {
	b := f.b
	t, countType := b.Type(x.node), b.Type(count.node)
	if !isUnsigned(count.kind) && !f.omitChecks {
		b.Guard(b.Not(b.Lt(count.node, b.Const(countType, 0))), nodes.Panic)
	}
	within, amount := b.Below(count.node, b.Const(countType, uint64(t.Width()))), b.Resize(t, count.node, false)
	if op == nodes.Shr {
		return value{kind: x.kind, node: b.Shr(x.node, f.choose(within, amount, b.Const(t, uint64(t.Width()-1))))}
	}
	return value{kind: x.kind, node: f.choose(within, b.Op(op, x.node, amount), b.Const(t, 0))}
}

func (f *frame) reinterpret(kind reflect.Kind, x value) value {
	if t := GraphType(kind); t != f.b.Type(x.node) {
		x.node = f.b.Convert(nodes.Reinterpret, t, x.node)
	}
	return value{kind: kind, node: x.node}
}

// convert is Go's conversion. A float that is out of an integer's range, which Go leaves open, saturates.
func (f *frame) convert(kind reflect.Kind, x value) value {
	b, from := f.b, f.b.Type(x.node)
	to, n := GraphType(kind).Vector(from.Lanes()), x.node
	switch {
	case to == from:
	case to.IsFloat() && from.IsFloat():
		n = b.Convert(nodes.FloatConvert, to, n)
	case to.IsFloat():
		n = f.intToFloat(to, n, isUnsigned(x.kind))
	case from.IsFloat():
		n = f.floatToInt(to, n, isUnsigned(kind))
	default:
		n = b.Resize(to, n, !isUnsigned(x.kind))
	}
	return value{kind: kind, node: n}
}

func (f *frame) intToFloat(to nodes.Type, x nodes.ID, unsigned bool) nodes.ID {
	b, from := f.b, f.b.Type(x)
	switch {
	case from == nodes.I64 && unsigned:
		// Halving keeps the lost bit in the last place, so that the half rounds as the whole would.
		one := b.Const(from, 1)
		half := b.Convert(nodes.IntToFloat, to, b.Or(b.UShr(x, one), b.And(x, one)))
		return f.choose(b.Lt(x, b.Const(from, 0)), b.Add(half, half), b.Convert(nodes.IntToFloat, to, x))
	case unsigned || from.Width() < 32:
		x = b.Resize(nodes.I64, x, !unsigned)
	}
	return b.Convert(nodes.IntToFloat, to, x)
}

func (f *frame) floatToInt(to nodes.Type, x nodes.ID, unsigned bool) nodes.ID {
	b := f.b
	if !unsigned && to.Width() >= 32 {
		return b.Convert(nodes.FloatToInt, to, x)
	}
	whole := b.Convert(nodes.FloatToInt, nodes.I64, x)
	if to != nodes.I64 {
		return b.Resize(to, whole, false)
	}
	half := b.Float(b.Type(x), 1<<63)
	return f.choose(b.Lt(x, half), whole, b.Xor(b.Convert(nodes.FloatToInt, to, b.Sub(x, half)), b.Const(to, 1<<63)))
}
