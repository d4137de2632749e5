package strictmath

import (
	"math"

	"github.com/goblet-jit/goblet/snippets/node"
)

const (
	highQuarterPi = 0x3fe921fb
	highTiny      = 0x3e400000 // 2⁻²⁷: the square of anything smaller vanishes beside one
)

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if magnitude(x) >= highInfinity {
		return nan()
	}
	return sineIn(reduce(x))
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if magnitude(x) >= highInfinity {
		return nan()
	}
	quadrant, y, tail, reduced := reduce(x)
	return sineIn(quadrant+1, y, tail, reduced)
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if magnitude(x) >= highInfinity {
		return nan()
	}
	quadrant, y, tail, _ := reduce(x)
	return tangentIn(quadrant, y, tail)
}

// moderateSin and the next two leave huge arguments, infinities and NaN to the ordinary call.
//
//goblet:intrinsic java/lang/StrictMath.sin (D)D fallback
func moderateSin(x float64) (float64, bool) {
	if node.Unlikely(magnitude(x) > highModerate) {
		return 0, false
	}
	return sineIn(reduceModerate(x)), true
}

//goblet:intrinsic java/lang/StrictMath.cos (D)D fallback
func moderateCos(x float64) (float64, bool) {
	if node.Unlikely(magnitude(x) > highModerate) {
		return 0, false
	}
	quadrant, y, tail, reduced := reduceModerate(x)
	return sineIn(quadrant+1, y, tail, reduced), true
}

//goblet:intrinsic java/lang/StrictMath.tan (D)D fallback
func moderateTan(x float64) (float64, bool) {
	if node.Unlikely(magnitude(x) > highModerate) {
		return 0, false
	}
	quadrant, y, tail, _ := reduceModerate(x)
	return tangentIn(quadrant, y, tail), true
}

// sineIn returns sin(quadrant·π/2 + x + tail), for |x| up to π/4.
func sineIn(quadrant int32, x, tail float64, reduced bool) float64 {
	if quadrant&1 == 0 {
		return negateIf(quadrant&2 != 0, sineNearZero(x, tail, reduced))
	}
	return negateIf(quadrant&2 != 0, cosineNearZero(x, tail))
}

func sineNearZero(x, tail float64, reduced bool) float64 {
	const first = -1.66666666666666324348e-01
	if magnitude(x) < highTiny {
		return x
	}
	z := x * x
	cube := z * x
	r := poly5(z, 8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10)
	if !reduced {
		return x + mul(cube, poly2(z, first, r))
	}
	return x - ((mul(z, mul(0.5, tail)-mul(cube, r)) - tail) - mul(cube, first))
}

func cosineNearZero(x, tail float64) float64 {
	if magnitude(x) < highTiny {
		return 1
	}
	z := x * x
	r := z * poly6(z, 4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11)
	// Taking about |x|/4 from both 1 and x²/2 keeps those two subtractions exact.
	offset := 0.0
	if magnitude(x) > 0x3fe90000 {
		offset = 0.28125
	} else if magnitude(x) >= 0x3fd33333 {
		offset = withHigh(0, magnitude(x)-2<<20)
	}
	return (1 - offset) - ((mul(0.5, z) - offset) - (mul(z, r) - mul(x, tail)))
}

// tangentIn returns tan(quadrant·π/2 + x + tail), for |x| up to π/4.
func tangentIn(quadrant int32, x, tail float64) float64 {
	const (
		quarterPi    = 7.85398163397448278999e-01
		quarterPiLow = 3.06161699786838301793e-17
	)
	odd, negative := quadrant&1 != 0, x < 0
	if magnitude(x) < 0x3e300000 {
		if odd {
			return negativeReciprocal(x, tail)
		}
		return x
	}
	mirrored := magnitude(x) >= 0x3fe59428
	if mirrored {
		x, tail = (quarterPi-math.Abs(x))+(quarterPiLow-negateIf(negative, tail)), 0
	}
	r := tangentExcess(x, tail)
	w := x + r
	switch {
	case mirrored:
		v := negateIf(odd, 1)
		return negateIf(negative, v-mul(2, x-(w*w/(w+v)-r)))
	case odd:
		return negativeReciprocal(x, r)
	}
	return w
}

// tangentExcess returns tan(x + tail) - x.
func tangentExcess(x, tail float64) float64 {
	z := x * x
	w := z * z
	even := poly6(w, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05)
	odd := mul(z, poly6(w, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05))
	cube := z * x
	return tail + mul(z, mul(cube, even+odd)+tail) + mul(3.33333333333334091986e-01, cube)
}

// negativeReciprocal returns -1/(x + tail), refined with exact products.
func negativeReciprocal(x, tail float64) float64 {
	sum := x + tail
	z := head(sum)
	rest := tail - (z - x)
	estimate := -1 / sum
	t := head(estimate)
	return t + mul(estimate, 1+mul(t, z)+mul(t, rest))
}
