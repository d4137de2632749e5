package expand

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/snippets/node"
)

//goblet:snippet
func fusedMultiplyAdd[T float](x, y, z T) T {
	if bitsIn(x) == 32 {
		return T(sumToOdd(float64(x)*float64(y), float64(z)))
	}
	return T(exactMultiplyAdd(float64(x), float64(y), float64(z)))
}

// sumToOdd rounds an inexact sum to its neighbour whose last bit is odd. Rounding that again, to a
// float32, gives what one rounding would (Boldo and Melquiond, 2008).
func sumToOdd(x, y float64) float64 {
	sum := x + y
	fromY := sum - x
	lost := (x - (sum - fromY)) + (y - fromY)
	towardZero := math.Float64bits(sum) - (math.Float64bits(sum)^math.Float64bits(lost))>>63
	return node.Select(math.Abs(lost) > 0, math.Float64frombits(towardZero|1), sum)
}

// exactMultiplyAdd adds in 128-bit integers.
func exactMultiplyAdd(x, y, z float64) float64 {
	switch {
	case node.Unlikely(x == 0 || y == 0 || !isFinite(x) || !isFinite(y)):
		return x*y + z
	case node.Unlikely(!isFinite(z)):
		return z
	case z == 0:
		return x * y
	}
	// Both terms are scaled to lie between 2¹²⁴ and 2¹²⁶, which leaves room for a carry and a sign.
	a, xExponent := unpack(x)
	b, yExponent := unpack(y)
	c, zExponent := unpack(z)
	productExponent, addendExponent := xExponent+yExponent-20, zExponent-73
	exponent := max(productExponent, addendExponent)
	high, low := shiftWideSticky(node.MulHigh(a<<10, b<<10), a*b<<20, uint(exponent-productExponent))
	addendHigh, addendLow := shiftWideSticky(c<<9, 0, uint(exponent-addendExponent))

	sign := math.Float64bits(x) ^ math.Float64bits(y)
	if (sign^math.Float64bits(z))&signBit != 0 {
		addendHigh, addendLow = negateWide(addendHigh, addendLow)
	}
	low += addendLow
	high += addendHigh + node.Select[uint64](low < addendLow, 1, 0)
	if high&signBit != 0 {
		high, low = negateWide(high, low)
		sign ^= signBit
	}
	if high|low == 0 {
		return 0
	}
	excess := 64 - bits.LeadingZeros64(high)
	_, low = shiftWideSticky(high, low, uint(excess))
	return withSignOf(pack(low, exponent+excess), math.Float64frombits(sign))
}

func negateWide(high, low uint64) (uint64, uint64) {
	return ^high + node.Select[uint64](low == 0, 1, 0), -low
}

// shiftWideSticky is shiftSticky for 128 bits.
func shiftWideSticky(high, low uint64, count uint) (uint64, uint64) {
	if count >= 64 {
		return 0, shiftSticky(high, count-64) | min(low, 1)
	}
	return high >> count, high<<(64-count) | shiftSticky(low, count)
}
