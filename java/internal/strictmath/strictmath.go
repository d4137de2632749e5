// Package strictmath computes the functions of java.lang.StrictMath that are native up to JDK 20.
//
// Java specifies their results as those of fdlibm 5.3, so the coefficients, the argument ranges and the
// order of the floating-point operations are fdlibm's (Sun Microsystems, 1993 to 2004,
// https://www.netlib.org/fdlibm/).
//
// Go may fuse a product into a sum on some CPUs, which changes the rounding. Every inexact product that
// feeds a sum therefore goes through mul.
//
// The functions are snippets too, so that compiled code need not call Go for them.
package strictmath

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import "math"

// Ranges are told apart by the high word of the magnitude, as in fdlibm.
const (
	highHalf     = 0x3fe00000
	highOne      = 0x3ff00000
	highInfinity = 0x7ff00000
)

// Remainder returns the IEEE 754 remainder of x/y. It is exact, so all correct algorithms agree.
func Remainder(x, y float64) float64 {
	if r := math.Remainder(x, y); r == r {
		return r
	}
	return nan()
}

// mul is a product that is rounded before it is used.
func mul(x, y float64) float64 { return float64(x * y) }

// high returns the sign, the exponent and the first 20 fraction bits of x.
func high(x float64) int32 { return int32(math.Float64bits(x) >> 32) }

// magnitude returns the high word of |x|.
func magnitude(x float64) int32 { return high(x) & 0x7fffffff }

func withHigh(x float64, word int32) float64 {
	return math.Float64frombits(uint64(word)<<32 | math.Float64bits(x)&0xffffffff)
}

// head clears the low word of x, so that the product of two heads is exact.
func head(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ 0xffffffff) }

// scale multiplies x by 2^k, where the result is known to be normal.
func scale(x float64, k int32) float64 { return withHigh(x, high(x)+k<<20) }

// negateIf returns -x if negative is true, and otherwise x.
func negateIf(negative bool, x float64) float64 {
	if negative {
		return -x
	}
	return x
}

func nan() float64 { return math.Float64frombits(0x7ff8 << 48) }

func infinity() float64 { return math.Float64frombits(highInfinity << 32) }

// poly2 to poly6 evaluate c0 + c1·x + c2·x² + … by Horner's rule.
func poly2(x, c0, c1 float64) float64 { return c0 + mul(x, c1) }

func poly3(x, c0, c1, c2 float64) float64 { return poly2(x, c0, poly2(x, c1, c2)) }

func poly4(x, c0, c1, c2, c3 float64) float64 { return poly2(x, c0, poly3(x, c1, c2, c3)) }

func poly5(x, c0, c1, c2, c3, c4 float64) float64 { return poly2(x, c0, poly4(x, c1, c2, c3, c4)) }

func poly6(x, c0, c1, c2, c3, c4, c5 float64) float64 {
	return poly2(x, c0, poly5(x, c1, c2, c3, c4, c5))
}
