package amd64

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// The extensions, by the log of the source's lane size, to each size.
var (
	signExtensions = [...]laneFamily{
		{0, asm.PMOVSXBW, asm.PMOVSXBD, asm.PMOVSXBQ}, {0, 0, asm.PMOVSXWD, asm.PMOVSXWQ}, {0, 0, 0, asm.PMOVSXDQ},
	}
	zeroExtensions = [...]laneFamily{
		{0, asm.PMOVZXBW, asm.PMOVZXBD, asm.PMOVZXBQ}, {0, 0, asm.PMOVZXWD, asm.PMOVZXWQ}, {0, 0, 0, asm.PMOVZXDQ},
	}
	// The truncations, by the log of the result's lane size, from each size.
	truncations = [...]laneFamily{
		{0, asm.VPMOVWB, asm.VPMOVDB, asm.VPMOVQB}, {0, 0, asm.VPMOVDW, asm.VPMOVQW}, {0, 0, 0, asm.VPMOVQD},
	}
)

func (s *selector) convertLanes(n nodes.ID) lir.Value {
	x := s.Arg(n, 0)
	to, from := s.Type(n), s.Type(x)
	switch op := s.Op(n); op {
	case nodes.SignExtend, nodes.ZeroExtend:
		return s.extendLanes(to, x, op == nodes.SignExtend)
	case nodes.Narrow:
		return s.narrowLanes(to, from, s.Value(x))
	case nodes.IntToFloat:
		if from.Lane() == nodes.I64 {
			return s.transform(plain(byFloat(to, asm.VCVTQQ2PS, asm.VCVTQQ2PD), vectorSize(from)), to, s.Value(x))
		}
		dwords := s.extendLanes(nodes.I32.Vector(to.Lanes()), x, true)
		return s.transform(plain(byFloat(to, asm.CVTDQ2PS, asm.CVTDQ2PD), vectorSize(to)), to, dwords)
	case nodes.FloatToInt:
		return s.truncateLanes(to, from, s.Value(x))
	case nodes.FloatConvert:
		size := max(vectorSize(to), vectorSize(from))
		return s.transform(plain(byFloat(from, asm.CVTPS2PD, asm.CVTPD2PS), size), to, s.Value(x))
	}
	return s.Value(x)
}

func (s *selector) extendLanes(to nodes.Type, x nodes.ID, signed bool) lir.Value {
	from := s.Type(x)
	if laneBytes(from) == laneBytes(to) {
		return s.vectorOf(x)
	}
	extensions := &zeroExtensions
	if signed {
		extensions = &signExtensions
	}
	inst := plain(s.simd(extensions[bits.TrailingZeros(uint(laneBytes(from)))].of(to)), vectorSize(to))
	if to.Size() < 16 || !s.OwnsLoad(x) { // the instruction would read more than the load
		return s.transform(inst, to, s.Value(x))
	}
	s.Count(extendingVectorLoad)
	result := s.Temp(to)
	s.emitAt(inst, x, lir.Def(result))
	return result
}

// narrowLanes gathers the low bytes of the lanes in each half of the register, and then joins the halves.
func (s *selector) narrowLanes(to, from nodes.Type, x lir.Value) lir.Value {
	small, large := laneBytes(to), laneBytes(from)
	if is512(from) {
		return s.transform(plain(truncations[bits.TrailingZeros(uint(small))].of(from), asm.V512), to, x)
	}
	gathered := s.combine(asm.PSHUFB, from, x, s.table(from, func(i int) byte { return byte((i%16/small*large + i%small) % 16) }))
	switch {
	case from.Size() <= 16:
		return gathered
	case to.Size() == 16:
		return s.transform(immediate(asm.VPERMQ, asm.V256, 0b10_00), from, gathered)
	}
	return s.concat(to, gathered, s.upperHalf(gathered))
}

// truncateLanes is FloatToInt. The instructions answer MIN to whatever is out of range, and make no lanes narrower
// than doublewords.
func (s *selector) truncateLanes(to, from nodes.Type, x lir.Value) lir.Value {
	if to.Lane() == nodes.I64 && from.Lane() == nodes.F32 {
		from = nodes.F64.Vector(to.Lanes())
		x = s.transform(plain(asm.CVTPS2PD, vectorSize(from)), from, x)
	}
	size, dwords := vectorSize(from), nodes.I32.Vector(to.Lanes())
	numbers := s.keep(from, s.floatMask(from, floatPredicates[nodes.Eq], x, x), x)
	saturating := func(op asm.Op) lir.Value {
		ints := from.Integers()
		tooLarge := s.floatMask(from, floatPredicates[nodes.Le], s.Const(from, from.FloatBits(float64(signBit(ints)))), x)
		whole := s.transform(plain(op, size), ints, numbers)
		if is512(from) {
			return s.blend(ints, tooLarge, s.Const(ints, signBit(ints)-1), whole)
		}
		return s.binaryLanes(nodes.Xor, ints, whole, tooLarge)
	}
	var whole lir.Value
	switch {
	case to.Lane() == nodes.I64:
		return saturating(asm.VCVTTPD2QQ)
	case from.Lane() == nodes.F32:
		whole = saturating(asm.CVTTPS2DQ)
	default:
		capped := s.combine(asm.MINPD, from, numbers, s.Const(from, from.FloatBits(math.MaxInt32)))
		whole = s.transform(plain(asm.CVTTPD2DQ, size), dwords, capped)
	}
	if to == dwords {
		return whole
	}
	highest := signBit(to) - 1
	return s.narrowLanes(to, dwords, s.withConstant(nodes.Max, dwords, s.withConstant(nodes.Min, dwords, whole, highest), ^highest))
}

// keep clears the lanes of floats that a mask leaves out.
func (s *selector) keep(t nodes.Type, mask, x lir.Value) lir.Value {
	if is512(t) {
		return s.blend(t, mask, x, s.Const(t, 0))
	}
	return s.combine(asm.ANDPS, t, mask, x)
}
