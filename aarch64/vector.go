package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// vectorBytes is the size of a NEON register. A shorter vector takes its low part, and is computed as if it were
// full: what the other lanes hold does not matter.
const vectorBytes = 16

// anyVector is a type for values on the way to a result, of which only the register matters.
var anyVector = nodes.I8.Vector(vectorBytes)

// VectorBytes returns the size of the widest vector.
func (t *Target) VectorBytes() int { return vectorBytes }

func supportsVector(op nodes.Op, t nodes.Type) bool {
	if t.Size() > vectorBytes {
		return false
	}
	switch op {
	case nodes.MulHigh, nodes.UMulHigh, nodes.LeadingZeros, nodes.TrailingZeros:
		return t.Lane() != nodes.I64
	case nodes.Div:
		return t.IsFloat()
	case nodes.Rem, nodes.UDiv, nodes.URem, nodes.AddOverflows, nodes.SubOverflows, nodes.MulOverflows,
		nodes.LoadMasked, nodes.StoreMasked:
		return false
	}
	return true
}

// supportsResult judges what Supports cannot see of a node.
func supportsResult(v nodes.View, n nodes.ID) bool {
	switch t := v.Type(n); {
	case t.Size() > vectorBytes:
		return false
	case v.Op(n) == nodes.IntToFloat && t.IsVector(): // by way of F64, it would round twice
		return v.Type(v.Arg(n, 0)).Width() <= t.Width()
	}
	return true
}

// laneBytes returns the size of a lane, which for a mask is that of the lanes it controls.
func laneBytes(t nodes.Type) int { return t.Size() / t.Lanes() }

func laneSize(t nodes.Type) asm.Size { return sizeOfBytes(laneBytes(t)) }

// fullOf and halfOf return the arrangements of lanes of that many bytes in a whole register and in its low half.
func fullOf(bytes int) asm.Size { return asm.V16B << (2 * log2(bytes)) }
func halfOf(bytes int) asm.Size { return asm.V8B << (2 * log2(bytes)) }

func arrangement(t nodes.Type) asm.Size { return fullOf(laneBytes(t)) }

// apply returns the vector that op makes of the values.
func (s *selector) apply(op asm.Op, size asm.Size, values ...lir.Value) lir.Value {
	return s.compute(anyVector, plain(op, size), values...)
}

// blend returns the bits of then where the mask has ones, and those of otherwise elsewhere.
func (s *selector) blend(mask, then, otherwise lir.Value) lir.Value {
	result := s.Temp(anyVector)
	s.Emit(plain(asm.BIT, asm.V16B), lir.DefTied(result), lir.Use(otherwise), lir.Use(then), lir.Use(mask))
	return result
}

func (s *selector) selectVector(n nodes.ID) {
	op, t := s.Op(n), s.Type(n)
	var result lir.Value
	switch {
	case op >= nodes.Broadcast && op <= nodes.MaskConvert:
		result = s.moveLanes(n)
	case op >= nodes.SignExtend && op <= nodes.Reinterpret:
		result = s.convertLanes(n)
	case codegen.IsComparison(op):
		result = s.compareLanes(n)
	case op == nodes.Not && s.isOrdering(s.Arg(n, 0)):
		c := s.Arg(n, 0)
		result = s.apply(either(s.Op(c) == nodes.Lt, asm.CMGE, asm.CMHS), arrangement(t), s.Value(s.Arg(c, 0)), s.Value(s.Arg(c, 1)))
	case op == nodes.Select:
		mask, negated := s.WithoutNot(s.Arg(n, 0))
		then, otherwise := s.Value(s.Arg(n, 1)), s.Value(s.Arg(n, 2))
		result = s.blend(s.Value(mask), either(negated, otherwise, then), either(negated, then, otherwise))
	case t.IsFloat():
		s.selectFloat(n, arrangement(t))
		return
	case op >= nodes.Shl && op <= nodes.Rol:
		result = s.shiftLanes(n)
	case s.NumArgs(n) == 1:
		result = s.unaryLanes(op, t, s.Value(s.Arg(n, 0)))
	default:
		result = s.binaryLanes(n)
	}
	s.Alias(s.Value(n), result)
}

func (s *selector) binaryLanes(n nodes.ID) lir.Value {
	op, t := s.Op(n), s.Type(n)
	x, y := s.Args(n)
	if op == nodes.And && s.Owns(x, nodes.Not) || op == nodes.Add && s.Owns(x, nodes.Mul) {
		x, y = y, x
	}
	switch {
	case op == nodes.And && s.Owns(y, nodes.Not):
		s.Count(invertedOperand)
		return s.apply(asm.BIC, asm.V16B, s.Value(x), s.Value(s.Arg(y, 0)))
	case (op == nodes.Add || op == nodes.Sub) && s.Owns(y, nodes.Mul) && t.Lane() != nodes.I64:
		s.Count(multiplyAdd)
		result, inst := s.Temp(t), plain(either(op == nodes.Add, asm.MLA, asm.MLS), arrangement(t))
		s.Emit(inst, lir.DefTied(result), s.Use(x), s.Use(s.Arg(y, 0)), s.Use(s.Arg(y, 1)))
		return result
	}
	return s.combine(op, t, s.Value(x), s.Value(y))
}

var laneOps = [nodes.NumBuiltinOps]asm.Op{
	nodes.Add: asm.ADD, nodes.Sub: asm.SUB, nodes.Mul: asm.MUL, nodes.Neg: asm.NEG, nodes.Abs: asm.ABS,
	nodes.Min: asm.SMIN, nodes.Max: asm.SMAX, nodes.UMin: asm.UMIN, nodes.UMax: asm.UMAX,
	nodes.And: asm.AND, nodes.Or: asm.ORR, nodes.Xor: asm.EOR, nodes.LeadingZeros: asm.CLZ,
}

// combine applies an op of two integers, other than a shift, to each lane.
func (s *selector) combine(op nodes.Op, t nodes.Type, x, y lir.Value) lir.Value {
	size := arrangement(t)
	switch op {
	case nodes.And, nodes.Or, nodes.Xor:
		size = asm.V16B
	case nodes.Mul:
		if size == asm.V2D {
			return s.multiplyLongs(x, y)
		}
	case nodes.MulHigh, nodes.UMulHigh:
		long := either(op == nodes.MulHigh, asm.SMULL, asm.UMULL)
		return s.apply(asm.UZP2, size, s.apply(long, halfOf(laneBytes(t)), x, y), s.apply(long, size, x, y))
	case nodes.Min, nodes.Max, nodes.UMin, nodes.UMax:
		if size != asm.V2D {
			break
		}
		greater := s.apply(either(op == nodes.Min || op == nodes.Max, asm.CMGT, asm.CMHI), size, x, y)
		if op == nodes.Min || op == nodes.UMin {
			return s.blend(greater, y, x)
		}
		return s.blend(greater, x, y)
	}
	return s.apply(laneOps[op], size, x, y)
}

// multiplyLongs works by halves, as lanes of 64 bits have no multiplication: the two cross products go to the upper
// half, and the product of the lower halves is added.
func (s *selector) multiplyLongs(x, y lir.Value) lir.Value {
	cross := s.apply(asm.UADDLP, asm.V4S, s.apply(asm.MUL, asm.V4S, x, s.apply(asm.REV64, asm.V4S, y)))
	upper, result := s.compute(anyVector, immediate(asm.SHL, asm.V2D, 32), cross), s.Temp(anyVector)
	lowX, lowY := s.apply(asm.XTN, asm.V2S, x), s.apply(asm.XTN, asm.V2S, y)
	s.Emit(plain(asm.UMLAL, asm.V2S), lir.DefTied(result), lir.Use(upper), lir.Use(lowX), lir.Use(lowY))
	return result
}

func (s *selector) unaryLanes(op nodes.Op, t nodes.Type, x lir.Value) lir.Value {
	switch op {
	case nodes.Not:
		return s.apply(asm.MVN, asm.V16B, x)
	case nodes.PopCount:
		x = s.apply(asm.CNT, asm.V16B, x)
		for bytes := 1; bytes < laneBytes(t); bytes *= 2 {
			x = s.apply(asm.UADDLP, fullOf(bytes), x)
		}
		return x
	case nodes.ByteSwap:
		if laneBytes(t) == 1 {
			return x
		}
		return s.apply([...]asm.Op{1: asm.REV16, asm.REV32, asm.REV64}[log2(laneBytes(t))], asm.V16B, x)
	case nodes.BitReverse:
		return s.apply(asm.RBIT, asm.V16B, s.unaryLanes(nodes.ByteSwap, t, x))
	case nodes.TrailingZeros:
		return s.apply(asm.CLZ, arrangement(t), s.unaryLanes(nodes.BitReverse, t, x))
	}
	return s.apply(laneOps[op], arrangement(t), x)
}

func (s *selector) shiftLanes(n nodes.ID) lir.Value {
	op, t, x, by := s.Op(n), s.Type(n), s.Value(s.Arg(n, 0)), s.Arg(n, 1)
	size, width := arrangement(t), uint64(t.Width())
	if count, ok := s.Constant(by); ok {
		return s.shiftLanesBy(op, t, x, int64(count%width))
	}
	// A register's count is signed, and a negative one shifts right.
	count := s.apply(asm.AND, asm.V16B, s.Value(by), s.Const(t, width-1))
	switch op {
	case nodes.Shl:
		return s.apply(asm.USHL, size, x, count)
	case nodes.Rol:
		back := s.apply(asm.SUB, size, count, s.Const(t, width))
		return s.apply(asm.ORR, asm.V16B, s.apply(asm.USHL, size, x, count), s.apply(asm.USHL, size, x, back))
	}
	return s.apply(either(op == nodes.Shr, asm.SSHL, asm.USHL), size, x, s.apply(asm.NEG, size, count))
}

func (s *selector) shiftLanesBy(op nodes.Op, t nodes.Type, x lir.Value, count int64) lir.Value {
	size := arrangement(t)
	switch {
	case count == 0:
		return x
	case op == nodes.Shl:
		return s.compute(t, immediate(asm.SHL, size, count), x)
	case op == nodes.Rol:
		result, left := s.Temp(t), s.shiftLanesBy(nodes.Shl, t, x, count)
		s.Emit(immediate(asm.SRI, size, int64(t.Width())-count), lir.DefTied(result), lir.Use(left), lir.Use(x))
		return result
	}
	return s.compute(t, immediate(either(op == nodes.Shr, asm.SSHR, asm.USHR), size, count), x)
}

// isOrdering reports whether n is an Lt or Below of integers, whose opposite is an instruction too.
func (s *selector) isOrdering(n nodes.ID) bool { return s.comparesIntegers(n) && s.Op(n) != nodes.Eq }

// compareLanes exchanges the arguments, as the instructions test for greater.
func (s *selector) compareLanes(n nodes.ID) lir.Value {
	x, y := s.Arg(n, 0), s.Arg(n, 1)
	t, op := s.Type(x), asm.CMHI
	switch s.Op(n) {
	case nodes.Eq:
		op = either(t.IsFloat(), asm.FCMEQ, asm.CMEQ)
	case nodes.Lt:
		op = either(t.IsFloat(), asm.FCMGT, asm.CMGT)
	case nodes.Le:
		op = asm.FCMGE
	}
	return s.apply(op, arrangement(t), s.Value(y), s.Value(x))
}

func (s *selector) convertLanes(n nodes.ID) lir.Value {
	to, from, x := s.Type(n), s.Type(s.Arg(n, 0)), s.Value(s.Arg(n, 0))
	switch s.Op(n) {
	case nodes.SignExtend, nodes.Narrow:
		return s.resize(x, from, to, asm.SXTL, asm.XTN)
	case nodes.ZeroExtend:
		return s.resize(x, from, to, asm.UXTL, asm.XTN)
	case nodes.IntToFloat:
		return s.apply(asm.SCVTF, arrangement(to), s.resize(x, from, to, asm.SXTL, asm.XTN))
	case nodes.FloatToInt:
		return s.floatsToInts(x, from, to)
	case nodes.FloatConvert:
		return s.resize(x, from, to, asm.FCVTL, asm.FCVTN)
	}
	return x
}

// resize doubles or halves the lanes of x until they are as wide as those of the type to.
func (s *selector) resize(x lir.Value, from, to nodes.Type, widen, narrow asm.Op) lir.Value {
	for bytes := laneBytes(from); bytes < laneBytes(to); bytes *= 2 {
		x = s.apply(widen, halfOf(bytes), x)
	}
	for bytes := laneBytes(from); bytes > laneBytes(to); bytes /= 2 {
		x = s.apply(narrow, halfOf(bytes/2), x)
	}
	return x
}

func (s *selector) floatsToInts(x lir.Value, from, to nodes.Type) lir.Value {
	if laneBytes(to) > laneBytes(from) {
		x, from = s.apply(asm.FCVTL, asm.V2S, x), to
	}
	return s.resize(s.apply(asm.FCVTZS, arrangement(from), x), from, to, asm.SXTL, asm.SQXTN)
}
