package parser

import (
	"math"

	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// The opcodes from iadd on come in rows of int, long, float and double; those from ishl on in pairs.
var (
	numberOps  = [...]nodes.Op{nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.Rem}
	integerOps = [...]nodes.Op{nodes.Shl, nodes.Shr, nodes.UShr, nodes.And, nodes.Or, nodes.Xor}
)

var conversions = [...]struct {
	op nodes.Op
	to nodes.Type
}{
	cf.OpI2l: {nodes.SignExtend, nodes.I64}, cf.OpI2f: {nodes.IntToFloat, nodes.F32}, cf.OpI2d: {nodes.IntToFloat, nodes.F64},
	cf.OpL2i: {nodes.Narrow, nodes.I32}, cf.OpL2f: {nodes.IntToFloat, nodes.F32}, cf.OpL2d: {nodes.IntToFloat, nodes.F64},
	cf.OpF2i: {nodes.FloatToInt, nodes.I32}, cf.OpF2l: {nodes.FloatToInt, nodes.I64}, cf.OpF2d: {nodes.FloatConvert, nodes.F64},
	cf.OpD2i: {nodes.FloatToInt, nodes.I32}, cf.OpD2l: {nodes.FloatToInt, nodes.I64}, cf.OpD2f: {nodes.FloatConvert, nodes.F32},
}

// compute builds the instructions from iadd to dcmpg.
func (p *Parser) compute(in *cf.Instruction) {
	b := p.b
	switch op := in.Op; {
	case op <= cf.OpDrem:
		x, y := p.popTwo()
		p.push(b.Op(numberOps[(op-cf.OpIadd)/4], x, y))
	case op <= cf.OpDneg:
		p.push(b.Neg(p.pop()))
	case op <= cf.OpLxor:
		x, y := p.popTwo()
		// The count of a long shift is an int.
		p.push(b.Op(integerOps[(op-cf.OpIshl)/2], x, b.Resize(b.Type(x), y, false)))
	case op == cf.OpIinc:
		local := p.f.local(int(in.Index))
		b.Set(local, b.Add(b.Get(local), p.int32(in.Value)))
	case op <= cf.OpD2f:
		p.push(b.Convert(conversions[op].op, conversions[op].to, p.pop()))
	case op <= cf.OpI2s:
		p.push(p.narrow([...]cf.Kind{cf.Byte, cf.Char, cf.Short}[op-cf.OpI2b], p.pop()))
	default:
		x, y := p.popTwo()
		p.push(p.threeWay(op, x, y))
	}
}

// narrow brings an int into the range of a kind.
func (p *Parser) narrow(kind cf.Kind, value nodes.ID) nodes.ID {
	b := p.b
	switch kind {
	case cf.Boolean:
		return b.And(value, p.int32(1))
	case cf.Byte:
		return b.Resize(nodes.I32, b.Resize(nodes.I8, value, true), true)
	case cf.Char, cf.Short:
		return b.Resize(nodes.I32, b.Resize(nodes.I16, value, true), kind == cf.Short)
	}
	return value
}

// confine narrows an argument or a result. The verifier lets any int pass for a
// byte, but the stamps of parameters must hold. The JDK's code is trusted to keep them.
func (p *Parser) confine(kind cf.Kind, value nodes.ID) nodes.ID {
	if kind == kind.OnStack() || p.f.Declared.Holder.FromJDK || rangeOf(kind).Covers(p.g.Stamp(value)) {
		return value
	}
	return p.narrow(kind, value)
}

// rangeOf returns the stamp of a kind that is narrower than int, and the zero stamp for others.
func rangeOf(kind cf.Kind) stamp.Stamp {
	switch kind {
	case cf.Boolean:
		return stamp.Signed(32, 0, 1)
	case cf.Byte:
		return stamp.Signed(32, math.MinInt8, math.MaxInt8)
	case cf.Char:
		return stamp.Signed(32, 0, math.MaxUint16)
	case cf.Short:
		return stamp.Signed(32, math.MinInt16, math.MaxInt16)
	}
	return stamp.Stamp{}
}
