package amd64

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

func (s *selector) withConstant(op nodes.Op, t nodes.Type, x lir.Value, c uint64) lir.Value {
	return s.binaryLanes(op, t, x, s.Const(t, c))
}

func (s *selector) blend(t nodes.Type, mask, then, otherwise lir.Value) lir.Value {
	result := s.Temp(t)
	s.emitBlend(result, t, mask, then, otherwise)
	return result
}

// binaryLanes computes an op on two vectors of integers, from several instructions where there is no single one.
func (s *selector) binaryLanes(op nodes.Op, t nodes.Type, x, y lir.Value) lir.Value {
	if is512(t) && codegen.IsComparison(op) {
		mask := s.Temp(anyMask)
		s.Emit(comparison512(op, t), lir.Def(mask), lir.Use(x), lir.UseAny(y))
		return mask
	}
	if single := s.laneOp(op, t); single != 0 {
		return s.combine(single, t, x, y)
	}
	switch op {
	case nodes.Lt:
		return s.combine(greater.of(t), t, y, x)
	case nodes.Below:
		return s.binaryLanes(nodes.Lt, t, s.withConstant(nodes.Xor, t, x, signBit(t)), s.withConstant(nodes.Xor, t, y, signBit(t)))
	case nodes.Min:
		return s.blend(t, s.binaryLanes(nodes.Lt, t, x, y), x, y)
	case nodes.Max:
		return s.blend(t, s.binaryLanes(nodes.Lt, t, x, y), y, x)
	case nodes.UMin:
		return s.blend(t, s.binaryLanes(nodes.Below, t, x, y), x, y)
	case nodes.UMax:
		return s.blend(t, s.binaryLanes(nodes.Below, t, x, y), y, x)
	}
	switch t.Lane() {
	case nodes.I8:
		return s.multiplyBytes(op, withLanes(t, nodes.I16), x, y)
	case nodes.I32:
		return s.multiplyHighDwords(op, t, x, y, s.highHalves(withLanes(t, nodes.I64), y))
	}
	return s.multiplyQwords(op, t, x, y)
}

// multiplyBytes multiplies the even and the odd bytes apart, as words of type t.
func (s *selector) multiplyBytes(op nodes.Op, t nodes.Type, x, y lir.Value) lir.Value {
	down := nodes.UShr
	if op == nodes.MulHigh {
		down = nodes.Shr
	}
	if op == nodes.Mul {
		even := s.withConstant(nodes.And, t, s.binaryLanes(op, t, x, y), 0xff)
		odd := s.binaryLanes(op, t, s.shiftBy(down, t, x, 8), s.withConstant(nodes.And, t, y, 0xff00))
		return s.binaryLanes(nodes.Or, t, even, odd)
	}
	low := func(v lir.Value) lir.Value { return s.shiftBy(down, t, s.shiftBy(nodes.Shl, t, v, 8), 8) }
	even := s.shiftBy(nodes.UShr, t, s.binaryLanes(nodes.Mul, t, low(x), low(y)), 8)
	odd := s.binaryLanes(nodes.Mul, t, s.shiftBy(down, t, x, 8), s.shiftBy(down, t, y, 8))
	return s.binaryLanes(nodes.Or, t, even, s.withConstant(nodes.And, t, odd, 0xff00))
}

// multiplyHighDwords multiplies the even and the odd doublewords apart. oddY has y's odd ones in the even lanes.
func (s *selector) multiplyHighDwords(op nodes.Op, t nodes.Type, x, y, oddY lir.Value) lir.Value {
	t = withLanes(t, nodes.I64)
	multiply := asm.PMULUDQ
	if op == nodes.MulHigh {
		multiply = asm.PMULDQ
	}
	even := s.shiftBy(nodes.UShr, t, s.combine(multiply, t, x, y), 32)
	odd := s.combine(multiply, t, s.highHalves(t, x), oddY)
	if is512(t) {
		return s.binaryLanes(nodes.Or, t, even, s.withConstant(nodes.And, t, odd, math.MaxUint32<<32))
	}
	result := s.Temp(t)
	s.emitDyadic(immediate(asm.BLENDPS, vectorSize(t), 0b10101010), result, even, s.second(t, odd))
	return result
}

// highHalves copies the upper half of each quadword to the lower.
func (s *selector) highHalves(t nodes.Type, x lir.Value) lir.Value {
	if c, ok := s.ConstantBits(x); ok {
		return s.Const(t, c>>32)
	}
	return s.transform(immediate(asm.PSHUFD, vectorSize(t), 0b11_11_01_01), t, x)
}

// multiplyQwords multiplies as on paper, with digits of 32 bits.
func (s *selector) multiplyQwords(op nodes.Op, t nodes.Type, x, y lir.Value) lir.Value {
	product := func(x, y lir.Value) lir.Value { return s.combine(asm.PMULUDQ, t, x, y) }
	add := func(x, y lir.Value) lir.Value { return s.binaryLanes(nodes.Add, t, x, y) }
	carry := func(x lir.Value) lir.Value { return s.shiftBy(nodes.UShr, t, x, 32) }
	highX, highY := s.highHalves(t, x), s.highHalves(t, y)
	if op == nodes.Mul {
		middle := product(highX, y)
		if c, ok := s.ConstantBits(highY); !ok || c != 0 {
			middle = add(middle, product(x, highY))
		}
		return add(product(x, y), s.shiftBy(nodes.Shl, t, middle, 32))
	}
	first := add(product(highX, y), carry(product(x, y)))
	second := add(product(x, highY), s.withConstant(nodes.And, t, first, math.MaxUint32))
	high := add(add(product(highX, highY), carry(first)), carry(second))
	if op == nodes.UMulHigh {
		return high
	}
	// Read as unsigned, a negative factor is 2^64 too large.
	excess := add(s.binaryLanes(nodes.And, t, s.signs(t, x), y), s.binaryLanes(nodes.And, t, s.signs(t, y), x))
	return s.binaryLanes(nodes.Sub, t, high, excess)
}

// signs returns all ones in the negative lanes.
func (s *selector) signs(t nodes.Type, x lir.Value) lir.Value {
	return s.MaskToVector(t, s.binaryLanes(nodes.Lt, t, x, s.Const(t, 0)))
}

func (s *selector) unaryLanes(op nodes.Op, t nodes.Type, x lir.Value) lir.Value {
	if single := s.laneOp(op, t); single != 0 {
		return s.transform(plain(single, vectorSize(t)), t, x)
	}
	switch op {
	case nodes.Neg:
		return s.binaryLanes(nodes.Sub, t, s.Const(t, 0), x)
	case nodes.Not:
		return s.withConstant(nodes.Xor, t, x, math.MaxUint64)
	case nodes.Abs:
		signs := s.signs(t, x)
		return s.binaryLanes(nodes.Sub, t, s.binaryLanes(nodes.Xor, t, x, signs), signs)
	case nodes.ByteSwap:
		last := laneBytes(t) - 1
		return s.combine(asm.PSHUFB, t, x, s.table(t, func(i int) byte { return byte(i%16 ^ last) }))
	case nodes.BitReverse:
		swapped := s.unaryLanes(nodes.ByteSwap, t, x)
		return s.sumNibbles(t, swapped, func(i int) byte { return bits.Reverse8(byte(i % 16)) },
			func(i int) byte { return bits.Reverse8(byte(i << 4)) })
	case nodes.LeadingZeros:
		if t.Width() >= 32 {
			return s.leadingZerosByExponent(t, x)
		}
		for by := 1; by < t.Width(); by *= 2 {
			x = s.binaryLanes(nodes.Or, t, x, s.shiftBy(nodes.UShr, t, x, by))
		}
		return s.countOnes(t, s.unaryLanes(nodes.Not, t, x))
	case nodes.TrailingZeros:
		if t.Width() >= 32 && s.laneOp(nodes.PopCount, t) == 0 {
			return s.trailingZerosByExponent(t, x)
		}
		return s.unaryLanes(nodes.PopCount, t, s.combine(asm.PANDN, t, x, s.withConstant(nodes.Add, t, x, math.MaxUint64)))
	}
	return s.countOnes(t, x)
}

// leadingZerosByExponent reads the highest bit of each doubleword off its exponent as a float.
func (s *selector) leadingZerosByExponent(t nodes.Type, x lir.Value) lir.Value {
	const fractionBits, exponentOfTop = 23, 127 + 31
	dwords := withLanes(t, nodes.I32)
	// With a gap below the highest bit, rounding cannot carry into it.
	float := s.transform(plain(asm.CVTDQ2PS, vectorSize(t)), t, s.combine(asm.PANDN, t, s.shiftBy(nodes.UShr, dwords, x, 8), x))
	// The sign counts as part of the exponent, so a negative lane saturates at 0.
	zeros := s.combine(asm.PSUBUSW, t, s.Const(dwords, exponentOfTop), s.shiftBy(nodes.UShr, dwords, float, fractionBits))
	if t.Lane() == nodes.I64 { // An empty half counts as more than 64, so the other one wins.
		zeros = s.combine(asm.PMINSD, t, s.withConstant(nodes.Add, t, zeros, 32), s.shiftBy(nodes.UShr, t, zeros, 32))
	}
	return s.combine(asm.PMINSD, t, zeros, s.Const(t, uint64(t.Width())))
}

// trailingZerosByExponent reads the lowest bit off its exponent as a float.
func (s *selector) trailingZerosByExponent(t nodes.Type, x lir.Value) lir.Value {
	const exponentOfOne, exponentAt = 127, 24
	dwords := withLanes(t, nodes.I32)
	float := s.transform(plain(asm.CVTDQ2PS, vectorSize(t)), t, s.binaryLanes(nodes.And, t, x, s.unaryLanes(nodes.Neg, t, x)))
	// Doubling drops the sign, and leaves the exponent alone in the top byte.
	exponents, bias := s.binaryLanes(nodes.Add, dwords, float, float), uint64(exponentOfOne)
	if t.Lane() == nodes.I64 {
		// One half is 0. Summing distances takes 16 off a lower half's exponent, and adds 16 to an upper half's.
		const apart = 16
		exponents, bias = s.combine(asm.PSADBW, t, exponents, s.Const(t, apart<<exponentAt)), bias-apart
	} else {
		exponents = s.shiftBy(nodes.UShr, t, exponents, exponentAt)
	}
	// An empty lane wraps round to more than its width.
	return s.combine(asm.PMINUB, t, s.combine(asm.PSUBB, t, exponents, s.Const(t, bias)), s.Const(t, uint64(t.Width())))
}

// lookUpNibbles looks up each byte's halves in two tables.
func (s *selector) lookUpNibbles(t nodes.Type, x lir.Value, low, high func(i int) byte) (lows, highs lir.Value) {
	bytes := withLanes(t, nodes.I8)
	lows = s.combine(asm.PSHUFB, t, s.table(t, low), s.withConstant(nodes.And, bytes, x, 0xf))
	return lows, s.combine(asm.PSHUFB, t, s.table(t, high), s.shiftBy(nodes.UShr, bytes, x, 4))
}

func (s *selector) sumNibbles(t nodes.Type, x lir.Value, low, high func(i int) byte) lir.Value {
	lows, highs := s.lookUpNibbles(t, x, low, high)
	return s.binaryLanes(nodes.Add, withLanes(t, nodes.I8), lows, highs)
}

func (s *selector) countOnes(t nodes.Type, x lir.Value) lir.Value {
	ones := func(i int) byte { return byte(bits.OnesCount(uint(i % 16))) }
	if t.Lane() == nodes.I64 { // One count goes up from 4 and the other down, so their distance is their sum.
		up, down := s.lookUpNibbles(t, x, func(i int) byte { return 4 + ones(i) }, func(i int) byte { return 4 - ones(i) })
		return s.combine(asm.PSADBW, t, up, down)
	}
	counts := s.sumNibbles(t, x, ones, ones)
	if t.Lane() >= nodes.I16 {
		counts = s.combine(asm.PMADDUBSW, t, counts, s.Const(withLanes(t, nodes.I8), 1))
	}
	if t.Lane() == nodes.I32 {
		counts = s.combine(asm.PMADDWD, t, counts, s.Const(withLanes(t, nodes.I16), 1))
	}
	return counts
}
