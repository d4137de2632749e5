package nodes

import (
	"math"
	"math/bits"
)

// These functions fold one lane; their callers truncate the result. An f32
// sum, product, quotient or root computed as an f64 rounds to the same value.

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func signBit(t Type) uint64 { return 1 << (t.Width() - 1) }

func shiftCount(t Type, count uint64) int { return int(count & uint64(t.Width()-1)) }

func foldAdd(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(t.Float(a) + t.Float(b))
	}
	return a + b
}

func foldSub(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(t.Float(a) - t.Float(b))
	}
	return a - b
}

func foldMul(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(t.Float(a) * t.Float(b))
	}
	return a * b
}

func foldDiv(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(t.Float(a) / t.Float(b))
	}
	return uint64(t.Signed(a) / t.Signed(b))
}

func foldRem(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(math.Mod(t.Float(a), t.Float(b)))
	}
	return uint64(t.Signed(a) % t.Signed(b))
}

func foldUDiv(_ Type, a, b uint64) uint64 { return a / b }
func foldURem(_ Type, a, b uint64) uint64 { return a % b }

func foldUMulHigh(t Type, a, b uint64) uint64 {
	high, _ := bits.Mul64(a<<(64-t.Width()), b)
	return high
}

func foldMulHigh(t Type, a, b uint64) uint64 {
	high := foldUMulHigh(t, a, b)
	if t.Signed(a) < 0 {
		high -= b
	}
	if t.Signed(b) < 0 {
		high -= a
	}
	return high
}

func foldNeg(t Type, a uint64) uint64 {
	if t.IsFloat() {
		return a ^ signBit(t)
	}
	return -a
}

func foldAbs(t Type, a uint64) uint64 {
	if a&signBit(t) != 0 {
		return foldNeg(t, a)
	}
	return a
}

func foldMin(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(min(t.Float(a), t.Float(b)))
	}
	return uint64(min(t.Signed(a), t.Signed(b)))
}

func foldMax(t Type, a, b uint64) uint64 {
	if t.IsFloat() {
		return t.FloatBits(max(t.Float(a), t.Float(b)))
	}
	return uint64(max(t.Signed(a), t.Signed(b)))
}

func foldUMin(_ Type, a, b uint64) uint64 { return min(a, b) }
func foldUMax(_ Type, a, b uint64) uint64 { return max(a, b) }
func foldAnd(_ Type, a, b uint64) uint64  { return a & b }
func foldOr(_ Type, a, b uint64) uint64   { return a | b }
func foldXor(_ Type, a, b uint64) uint64  { return a ^ b }
func foldNot(_ Type, a uint64) uint64     { return ^a }
func foldShl(t Type, a, b uint64) uint64  { return a << shiftCount(t, b) }
func foldShr(t Type, a, b uint64) uint64  { return uint64(t.Signed(a) >> shiftCount(t, b)) }
func foldUShr(t Type, a, b uint64) uint64 { return a >> shiftCount(t, b) }
func foldRol(t Type, a, b uint64) uint64  { return foldShl(t, a, b) | foldUShr(t, a, -b) }

func foldPopCount(_ Type, a uint64) uint64     { return uint64(bits.OnesCount64(a)) }
func foldLeadingZeros(t Type, a uint64) uint64 { return uint64(t.Width() - bits.Len64(a)) }
func foldTrailingZeros(t Type, a uint64) uint64 {
	return uint64(min(t.Width(), bits.TrailingZeros64(a)))
}
func foldByteSwap(t Type, a uint64) uint64   { return bits.ReverseBytes64(a) >> (64 - t.Width()) }
func foldBitReverse(t Type, a uint64) uint64 { return bits.Reverse64(a) >> (64 - t.Width()) }

func foldCompress(_ Type, a, mask uint64) (packed uint64) {
	for i := 0; mask != 0; i, mask = i+1, mask&(mask-1) {
		packed |= a >> bits.TrailingZeros64(mask) & 1 << i
	}
	return packed
}

func foldExpand(_ Type, a, mask uint64) (spread uint64) {
	for ; mask != 0; a, mask = a>>1, mask&(mask-1) {
		spread |= a & 1 << bits.TrailingZeros64(mask)
	}
	return spread
}

func foldSqrt(t Type, a uint64) uint64      { return t.FloatBits(math.Sqrt(t.Float(a))) }
func foldFloor(t Type, a uint64) uint64     { return t.FloatBits(math.Floor(t.Float(a))) }
func foldCeil(t Type, a uint64) uint64      { return t.FloatBits(math.Ceil(t.Float(a))) }
func foldTrunc(t Type, a uint64) uint64     { return t.FloatBits(math.Trunc(t.Float(a))) }
func foldRoundEven(t Type, a uint64) uint64 { return t.FloatBits(math.RoundToEven(t.Float(a))) }

func foldFMA(t, _ Type, args [3]uint64) (uint64, bool) {
	a, b, c := t.Float(args[0]), t.Float(args[1]), t.Float(args[2])
	sum := math.FMA(a, b, c)
	if t == F32 && sum != 0 && !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		// Rounding to the nearest f64 first would round twice, and rounding to an odd one does not. The product is exact.
		product := float64(a * b)
		addend := sum - product
		if lost := (product - (sum - addend)) + (c - addend); lost != 0 && math.Float64bits(sum)&1 == 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
	}
	return t.FloatBits(sum), true
}

func foldResize(_, _ Type, a uint64) uint64           { return a }
func foldSignExtend(_, from Type, a uint64) uint64    { return uint64(from.Signed(a)) }
func foldFloatConvert(to, from Type, a uint64) uint64 { return to.FloatBits(from.Float(a)) }

func foldIntToFloat(to, from Type, a uint64) uint64 {
	if to == F32 {
		return uint64(math.Float32bits(float32(from.Signed(a))))
	}
	return math.Float64bits(float64(from.Signed(a)))
}

func foldFloatToInt(to, from Type, a uint64) uint64 {
	switch f, limit := from.Float(a), float64(signBit(to)); {
	case math.IsNaN(f):
		return 0
	case f >= limit:
		return signBit(to) - 1
	case f <= -limit:
		return signBit(to)
	default:
		return uint64(int64(f))
	}
}

func foldEq(t Type, a, b uint64) bool {
	if t.IsFloat() {
		return t.Float(a) == t.Float(b)
	}
	return a == b
}

func foldLt(t Type, a, b uint64) bool {
	if t.IsFloat() {
		return t.Float(a) < t.Float(b)
	}
	return t.Signed(a) < t.Signed(b)
}

func foldLe(t Type, a, b uint64) bool    { return t.Float(a) <= t.Float(b) }
func foldBelow(_ Type, a, b uint64) bool { return a < b }

func foldAddOverflows(t Type, a, b uint64) bool { return (a^(a+b))&(b^(a+b))&signBit(t) != 0 }
func foldSubOverflows(t Type, a, b uint64) bool { return (a^b)&(a^(a-b))&signBit(t) != 0 }

func foldMulOverflows(t Type, a, b uint64) bool {
	return t.Signed(foldMulHigh(t, a, b)) != t.Signed(a*b)>>63
}

func foldSelect(_, _ Type, args [3]uint64) (uint64, bool) { return args[2-args[0]], true }
