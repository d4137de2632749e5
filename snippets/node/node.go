// Package node holds the node intrinsics: functions that become nodes when a snippet calls them.
//
// Each has a Go body with the same meaning, so that a snippet can also be run, and tested, as Go.
package node

import (
	"math"
	"math/bits"
	"unsafe"
)

// Signed allows the signed integer types.
type Signed interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int
}

// Unsigned allows the unsigned integer types.
type Unsigned interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint | ~uintptr
}

// Integer allows all integer types.
type Integer interface{ Unsigned | Signed }

// Float allows the floating-point types.
type Float interface{ ~float32 | ~float64 }

// Number allows the integer and floating-point types.
type Number interface{ Integer | Float }

// Likely returns its argument and marks a branch on it as nearly always taken.
func Likely(condition bool) bool { return condition }

// Unlikely returns its argument and marks a branch on it as nearly never taken.
func Unlikely(condition bool) bool { return condition }

// Probability returns condition and says how often it is true. The probability must be constant.
func Probability(probability float64, condition bool) bool { return condition }

// Unroll replaces the loop whose first statement it is by a copy of the body for each iteration.
// Constants must bound the number of iterations.
func Unroll() {}

// FewTrips promises that the innermost loop around it, in the same function, ends soon. That loop gets no poll,
// and is neither vectorized nor unrolled.
func FewTrips() {}

// Select returns yes or no without a branch.
func Select[T Number](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Reinterpret returns the bits of x as another type of the same size.
func Reinterpret[To, From Number](x From) To {
	if unsafe.Sizeof(To(0)) != unsafe.Sizeof(x) {
		panic("node.Reinterpret: the types differ in size")
	}
	return *(*To)(unsafe.Pointer(&x))
}

// Abs returns the magnitude of x. The most negative integer is returned as it is.
func Abs[T Signed | Float](x T) T { return max(x, -x) }

// Sqrt returns the square root of x.
func Sqrt[T Float](x T) T { return T(math.Sqrt(float64(x))) }

// Floor rounds x down to a whole number.
func Floor[T Float](x T) T { return T(math.Floor(float64(x))) }

// Ceil rounds x up to a whole number.
func Ceil[T Float](x T) T { return T(math.Ceil(float64(x))) }

// Trunc rounds x toward zero to a whole number.
func Trunc[T Float](x T) T { return T(math.Trunc(float64(x))) }

// RoundEven rounds x to the nearest whole number, and a tie to the even one.
func RoundEven[T Float](x T) T { return T(math.RoundToEven(float64(x))) }

// Rem returns the remainder of x/y, with the sign of x.
func Rem[T Float](x, y T) T { return T(math.Mod(float64(x), float64(y))) }

// FMA returns x*y + z, rounded once.
func FMA[T Float](x, y, z T) T {
	sum := math.FMA(float64(x), float64(y), float64(z))
	if unsafe.Sizeof(x) == 8 || math.IsInf(sum, 0) || math.Float64bits(sum)&1 != 0 {
		return T(sum)
	}
	// An inexact sum moves to its odd neighbour, so that the second rounding cannot see a false tie.
	product := float64(float64(x) * float64(y))
	lost := (product - sum) + float64(z)
	if math.Abs(product) < math.Abs(float64(z)) {
		lost = (float64(z) - sum) + product
	}
	if lost != 0 {
		sum = math.Nextafter(sum, lost*math.Inf(1))
	}
	return T(sum)
}

// Saturate converts x to an integer as Java does: toward zero, to the nearest bound, and NaN to 0.
func Saturate[To ~int32 | ~int64, From Float](x From) To {
	least := To(1) << (size[To]() - 1)
	switch {
	case x != x:
		return 0
	case x <= From(least):
		return least
	case x >= -From(least):
		return ^least
	}
	return To(x)
}

// size returns the number of bits in T.
func size[T Number]() int { return 8 * int(unsafe.Sizeof(T(0))) }

// top moves the bits of x to the top of a word.
func top[T Integer](x T) uint64 { return uint64(x) << (64 - size[T]()) }

// PopCount counts the one bits of x.
func PopCount[T Integer](x T) T { return T(bits.OnesCount64(top(x))) }

// LeadingZeros counts the zero bits above the highest one bit of x.
func LeadingZeros[T Integer](x T) T { return T(min(bits.LeadingZeros64(top(x)), size[T]())) }

// TrailingZeros counts the zero bits below the lowest one bit of x.
func TrailingZeros[T Integer](x T) T { return T(min(bits.TrailingZeros64(uint64(x)), size[T]())) }

// ByteSwap reverses the bytes of x.
func ByteSwap[T Integer](x T) T { return T(bits.ReverseBytes64(top(x))) }

// BitReverse reverses the bits of x.
func BitReverse[T Integer](x T) T { return T(bits.Reverse64(top(x))) }

// RotateLeft rotates x by count bits, to the right if count is negative.
func RotateLeft[T Integer](x T, count int) T {
	count &= size[T]() - 1
	return x<<count | T(top(x)>>(64-count))
}

// Compress gathers the bits of x that mask selects into the low end of the result.
func Compress[T Integer](x, mask T) (gathered T) {
	for bit := T(1); mask != 0; bit, mask = bit<<1, mask&(mask-1) {
		if x&mask&-mask != 0 {
			gathered |= bit
		}
	}
	return gathered
}

// Expand scatters the low bits of x to the places that mask selects.
func Expand[T Integer](x, mask T) (scattered T) {
	for bit := T(1); mask != 0; bit, mask = bit<<1, mask&(mask-1) {
		if x&bit != 0 {
			scattered |= mask & -mask
		}
	}
	return scattered
}

// MulHigh returns the upper half of the full product of x and y, signed or unsigned as T is.
func MulHigh[T Integer](x, y T) T {
	high, _ := bits.Mul64(top(x), uint64(y)&(math.MaxUint64>>(64-size[T]())))
	return T(high) - Select(x < 0, y, 0) - Select(y < 0, x, 0)
}

// AddOverflows reports whether x + y does not fit in T.
func AddOverflows[T Signed](x, y T) bool { return (x+y > x) != (y > 0) }

// SubOverflows reports whether x - y does not fit in T.
func SubOverflows[T Signed](x, y T) bool { return (x-y < x) != (y > 0) }

// MulOverflows reports whether x * y does not fit in T.
func MulOverflows[T Signed](x, y T) bool { return MulHigh(x, y) != (x*y)>>(size[T]()-1) }
