package expand

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/snippets/node"
)

type float interface{ float32 | float64 }

const (
	fractionBits = 52
	signBit      = 1 << 63
	// The last bit of the least float64 is worth 2^leastExponent.
	leastExponent = -1074
)

func withSignOf[T float](magnitude, sign T) T {
	if bitsIn(sign) == 32 {
		return T(math.Float32frombits(math.Float32bits(float32(magnitude)) | math.Float32bits(float32(sign))&(1<<31)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(magnitude)) | math.Float64bits(float64(sign))&signBit))
}

// nearestMagnitude rounds |x| by adding the least number that has no bits for a fraction.
func nearestMagnitude[T float](x T) T {
	whole := node.Select[T](bitsIn(x) == 32, 0x1p23, 0x1p52)
	x = node.Abs(x)
	return node.Select(x < whole, x+whole-whole, x)
}

//goblet:snippet
func roundEven[T float](x T) T { return withSignOf(nearestMagnitude(x), x) }

//goblet:snippet
func trunc[T float](x T) T {
	nearest := nearestMagnitude(x)
	return withSignOf(node.Select(nearest > node.Abs(x), nearest-1, nearest), x)
}

//goblet:snippet
func floor[T float](x T) T {
	nearest := roundEven(x)
	return node.Select(nearest > x, nearest-1, nearest)
}

//goblet:snippet
func ceil[T float](x T) T { return -floor(-x) }

// unpack writes a finite, nonzero |x| as significand · 2^exponent, with the significand's bit 52 set.
func unpack(x float64) (significand uint64, exponent int) {
	magnitude := math.Float64bits(x) &^ signBit
	exponent = max(int(magnitude>>fractionBits), 1) - 1
	significand = magnitude - uint64(exponent)<<fractionBits
	shift := (bits.LeadingZeros64(significand) - (63 - fractionBits)) & 63
	return significand << shift, exponent + leastExponent - shift
}

// shiftSticky shifts right and sets the last bit if a one was lost, which is all that rounding needs to know.
func shiftSticky(x uint64, count uint) uint64 {
	return x>>count | node.Select[uint64](x&(1<<count-1) != 0, 1, 0)
}

// pack rounds significand · 2^exponent, which is not zero, to the nearest float64.
func pack(significand uint64, exponent int) float64 {
	const extra = 63 - fractionBits
	zeros := bits.LeadingZeros64(significand) & 63
	field := exponent - zeros + extra - leastExponent
	significand = shiftSticky(significand<<zeros, uint(max(-field, 0)))
	kept, rest := significand>>extra, significand&(1<<extra-1)
	kept += (rest + kept&1 + (1<<(extra-1) - 1)) >> extra
	// The leading bit, and any carry out of the rounding, add to the exponent field.
	return math.Float64frombits(min(uint64(min(max(field, 0), 0x7ff))<<fractionBits+kept, 0x7ff<<fractionBits))
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// remainder is exact, so a float32 can be computed as a float64.
//
//goblet:snippet unchecked
func remainder[T float](dividend, divisor T) T {
	x, y := math.Abs(float64(dividend)), math.Abs(float64(divisor))
	if x < y {
		return dividend
	}
	if node.Unlikely(!(isFinite(x) && y > 0)) {
		return T(math.Float64frombits(0x7ff8 << 48))
	}
	rest, exponent := unpack(x)
	modulus, unit := unpack(y)
	// Long division, with as many bits at a time as fit above the modulus.
	spare := min(bits.TrailingZeros64(modulus), exponent-unit) & 63
	modulus, unit = modulus>>spare, unit+spare
	step := min(63-fractionBits, exponent-unit)
	for {
		rest, exponent = rest<<(step&63)%max(modulus, 1), exponent-step
		if exponent == unit {
			break
		}
		step = min(bits.LeadingZeros64(modulus), exponent-unit)
	}
	return withSignOf(T(node.Select(rest == 0, 0, pack(rest, unit))), dividend)
}
