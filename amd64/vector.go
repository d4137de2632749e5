package amd64

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// VectorBytes returns the size of the widest vector, or 0 if there are none.
func (t *Target) VectorBytes() int {
	switch {
	case t.features.has(AVX512):
		return 64
	case t.features.has(AVX2):
		return 32
	case t.features.has(SSE42):
		return 16
	}
	return 0
}

func (t *Target) supportsVector(op nodes.Op, typ nodes.Type) bool {
	if typ.Size() > t.VectorBytes() {
		return false
	}
	switch op {
	case nodes.Div:
		return typ.IsFloat()
	case nodes.Rem, nodes.UDiv, nodes.URem, nodes.Compress, nodes.Expand,
		nodes.AddOverflows, nodes.SubOverflows, nodes.MulOverflows:
		return false
	case nodes.IntToFloat:
		return typ.Lane() != nodes.I64 || t.features.has(AVX512)
	case nodes.LoadMasked, nodes.StoreMasked:
		return t.features.has(AVX512) || t.features.has(AVX2) && laneBytes(typ) >= 4
	case nodes.FMA:
		return t.features.has(FMA)
	}
	return true
}

func (s *selector) selectVector(n nodes.ID) {
	switch op, t := s.Op(n), codegen.OperandType(s.View, n); {
	case op == nodes.LoadMasked || op == nodes.StoreMasked:
		s.selectMaskedAccess(n)
	case op >= nodes.Broadcast && op <= nodes.MaskConvert:
		s.selectLaneMove(n)
	case op >= nodes.SignExtend && op <= nodes.Reinterpret:
		s.Alias(s.Value(n), s.convertLanes(n))
	case s.InMaskRegister(t) && s.Type(n) == t:
		s.Alias(s.Value(n), s.selectMaskLogic(n))
	case op == nodes.Select:
		s.selectBlend(n)
	case t.IsFloat() && codegen.IsComparison(op):
		s.emitFloatMask(s.Value(n), n)
	case t.IsFloat():
		s.selectFloat(n)
	case s.NumArgs(n) == 1:
		s.Alias(s.Value(n), s.unaryLanes(op, t.Integers(), s.Value(s.Arg(n, 0))))
	default:
		s.selectBinaryLanes(n, t.Integers())
	}
}

// A laneFamily is an instruction for lanes of 1, 2, 4 and 8 bytes, or 0 where there is none.
type laneFamily [4]asm.Op

func (f *laneFamily) of(t nodes.Type) asm.Op { return f[bits.TrailingZeros(uint(laneBytes(t)))] }

func laneBytes(t nodes.Type) int { return t.Size() / t.Lanes() }

// withLanes returns the type that fills the register of a t with lanes of another type.
func withLanes(t, lane nodes.Type) nodes.Type { return lane.Vector(int(vectorSize(t)) / lane.Size()) }

var laneOps = [...]laneFamily{
	nodes.Add:      {asm.PADDB, asm.PADDW, asm.PADDD, asm.PADDQ},
	nodes.Sub:      {asm.PSUBB, asm.PSUBW, asm.PSUBD, asm.PSUBQ},
	nodes.Mul:      {0, asm.PMULLW, asm.PMULLD, 0},
	nodes.MulHigh:  {0, asm.PMULHW, 0, 0},
	nodes.UMulHigh: {0, asm.PMULHUW, 0, 0},
	nodes.Abs:      {asm.PABSB, asm.PABSW, asm.PABSD, 0},
	nodes.Min:      {asm.PMINSB, asm.PMINSW, asm.PMINSD, 0},
	nodes.Max:      {asm.PMAXSB, asm.PMAXSW, asm.PMAXSD, 0},
	nodes.UMin:     {asm.PMINUB, asm.PMINUW, asm.PMINUD, 0},
	nodes.UMax:     {asm.PMAXUB, asm.PMAXUW, asm.PMAXUD, 0},
	nodes.And:      {asm.PAND, asm.PAND, asm.PAND, asm.PAND},
	nodes.Or:       {asm.POR, asm.POR, asm.POR, asm.POR},
	nodes.Xor:      {asm.PXOR, asm.PXOR, asm.PXOR, asm.PXOR},
	nodes.Eq:       {asm.PCMPEQB, asm.PCMPEQW, asm.PCMPEQD, asm.PCMPEQQ},
}

// What AVX-512 adds, at every size.
var laneOps512 = [...]laneFamily{
	nodes.Mul:          {3: asm.VPMULLQ},
	nodes.Abs:          {3: asm.VPABSQ},
	nodes.Min:          {3: asm.VPMINSQ},
	nodes.Max:          {3: asm.VPMAXSQ},
	nodes.UMin:         {3: asm.VPMINUQ},
	nodes.UMax:         {3: asm.VPMAXUQ},
	nodes.PopCount:     {2: asm.VPOPCNTD, 3: asm.VPOPCNTQ},
	nodes.LeadingZeros: {2: asm.VPLZCNTD, 3: asm.VPLZCNTQ},
}

// pick returns the instruction for an op on the lanes of a t from one of two tables, or 0.
func (s *selector) pick(op nodes.Op, t nodes.Type, usual, withAVX512 []laneFamily) asm.Op {
	if s.features.has(AVX512) && int(op) < len(withAVX512) && withAVX512[op].of(t) != 0 {
		return withAVX512[op].of(t)
	}
	if int(op) < len(usual) {
		return usual[op].of(t)
	}
	return 0
}

func (s *selector) laneOp(op nodes.Op, t nodes.Type) asm.Op {
	return s.pick(op, t, laneOps[:], laneOps512[:])
}

var greater = laneFamily{asm.PCMPGTB, asm.PCMPGTW, asm.PCMPGTD, asm.PCMPGTQ}

func signBit(t nodes.Type) uint64 { return 1 << (t.Width() - 1) }

// selectBinaryLanes selects an op on two vectors of integers, or two masks.
func (s *selector) selectBinaryLanes(n nodes.ID, t nodes.Type) {
	op, result := s.Op(n), s.Value(n)
	if is512(t) && codegen.IsComparison(op) {
		s.selectDyadic(n, comparison512(op, t), result)
		return
	}
	x, y := s.Args(n)
	switch op {
	case nodes.Shl, nodes.Shr, nodes.UShr, nodes.Rol:
		s.Alias(result, s.shiftLanes(n))
		return
	case nodes.Below:
		s.Alias(result, s.binaryLanes(nodes.Lt, t, s.biased(x), s.biased(y)))
		return
	case nodes.Lt:
		inst := plain(greater.of(t), vectorSize(t))
		def := s.dyadic(&inst, result)
		s.emitFrom(inst, x, vectorSize(t), def, s.Use(y))
		return
	}
	if s.selectLanePattern(n, x, y) || s.Is(n, nodes.Commutative) && s.selectLanePattern(n, y, x) {
		return
	}
	if single := s.laneOp(op, t); single != 0 {
		s.selectDyadic(n, plain(single, vectorSize(t)), result)
	} else {
		s.Alias(result, s.binaryLanes(op, t, s.Value(x), s.Value(y)))
	}
}

// selectLanePattern selects n, whose arguments are x and y, if y's form makes it cheaper.
func (s *selector) selectLanePattern(n, x, y nodes.ID) bool {
	t := s.Type(x).Integers()
	var op asm.Op
	switch s.Op(n) {
	case nodes.And:
		if !s.Owns(y, nodes.Not) {
			return false
		}
		s.Count(vectorAndNot)
		op, x, y = asm.PANDN, s.Arg(y, 0), x
	case nodes.Add, nodes.Sub: // a mask is -1 where it is true
		if !s.Owns(y, nodes.Select) || !s.isSplat(s.Arg(y, 1), 1) || !s.isSplat(s.Arg(y, 2), 0) {
			return false
		}
		s.Count(countedMask)
		op, y = laneOps[nodes.Add+nodes.Sub-s.Op(n)].of(t), s.Arg(y, 0)
	case nodes.MulHigh, nodes.UMulHigh:
		if t.Lane() != nodes.I32 || s.Op(y) != nodes.Broadcast {
			return false
		}
		s.Alias(s.Value(n), s.multiplyHighDwords(s.Op(n), t, s.Value(x), s.Value(y), s.Value(y)))
		return true
	case nodes.Mul:
		if op = s.narrowMultiplication(n); op == 0 {
			return false
		}
		s.Count(narrowProduct)
	default:
		return false
	}
	s.Alias(s.Value(n), s.combine(op, t, s.Value(x), s.vectorOf(y)))
	return true
}

// narrowMultiplication returns the instruction that does a Mul whose factors fit in half their lanes, or 0.
func (s *selector) narrowMultiplication(n nodes.ID) asm.Op {
	switch both := s.ArgStamp(n, 0).Union(s.ArgStamp(n, 1)); {
	case s.Type(n).Lane() == nodes.I32 && both.UMax() <= math.MaxInt16:
		return asm.PMADDWD
	case s.Type(n).Lane() != nodes.I64:
		return 0
	case both.UMax() <= math.MaxUint32:
		return asm.PMULUDQ
	case both.Min() >= math.MinInt32 && both.Max() <= math.MaxInt32:
		return asm.PMULDQ
	}
	return 0
}

func (s *selector) isSplat(n nodes.ID, want uint64) bool {
	got, ok := s.Constant(n)
	return ok && got == want
}

// biased returns n with its sign bits flipped, so that a signed comparison orders it as unsigned.
func (s *selector) biased(n nodes.ID) lir.Value {
	t := s.Type(n)
	if c, ok := s.Constant(n); ok {
		return s.Const(t, c^signBit(t))
	}
	if s.Owns(n, nodes.Add) {
		if c, ok := s.Constant(s.Arg(n, 1)); ok {
			return s.withConstant(nodes.Add, t, s.Value(s.Arg(n, 0)), c^signBit(t))
		}
	}
	return s.withConstant(nodes.Xor, t, s.Value(n), signBit(t))
}

func (s *selector) selectBlend(n nodes.ID) {
	t, result := s.Type(n), s.Value(n)
	c, negated := s.WithoutNot(s.Arg(n, 0))
	mask, then, otherwise := s.Value(c), s.Arg(n, 1), s.Arg(n, 2)
	if negated {
		then, otherwise = otherwise, then
	}
	switch allOnes := t.Truncate(math.MaxUint64); {
	case is512(t):
		s.emitBlend(result, t, mask, s.Value(then), s.Value(otherwise))
	case s.isSplat(then, allOnes) && s.isSplat(otherwise, 0):
		s.Alias(result, mask)
	case s.isSplat(otherwise, 0):
		s.Alias(result, s.combine(asm.PAND, t, mask, s.Value(then)))
	case s.isSplat(then, 0):
		s.Alias(result, s.combine(asm.PANDN, t, mask, s.Value(otherwise)))
	default:
		s.emitBlend(result, t, mask, s.Value(then), s.Value(otherwise))
	}
}

// transform returns what an SSE instruction that does not read its destination makes of x.
func (s *selector) transform(inst lir.Inst, t nodes.Type, x lir.Value) lir.Value {
	result := s.Temp(t)
	inst.Code = uint16(s.simd(asm.Op(inst.Code)))
	s.Emit(inst, lir.Def(result), lir.Use(x))
	return result
}

// table returns a constant that fills the register of a t.
func (s *selector) table(t nodes.Type, at func(i int) byte) lir.Value {
	data := s.bytes[:vectorSize(t)]
	for i := range data {
		data[i] = at(i)
	}
	return s.Pooled(t, s.pool.Constant(data))
}
