package strictmath

import "math"

const (
	highHalfLn2 = 0x3fd62e42
	high22      = 0x40360000
)

// reduceByLn2 writes x, which exceeds ln(2)/2 in magnitude, as k·ln(2) + (hi - lo).
func reduceByLn2(x float64) (k int32, hi, lo float64) {
	const inverseLn2 = 1.44269504088896338700e+00
	if magnitude(x) < 0x3ff0a2b2 {
		k = high(x)>>31 | 1
	} else {
		k = int32(mul(inverseLn2, x) + negateIf(x < 0, 0.5))
	}
	return k, x - mul(float64(k), ln2High), mul(float64(k), ln2Low)
}

// exp returns e^x for x above ln(2)/2 and below the point of overflow.
func exp(x float64) float64 {
	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	t := r * r
	c := r - mul(t, poly5(t,
		1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
		-1.65339022054652515390e-06, 4.13813679705723846039e-08))
	return scale(1-((lo-r*c/(2-c))-hi), k)
}

// Expm1 returns e^x - 1.
//
//goblet:intrinsic java/lang/StrictMath.expm1 (D)D
func Expm1(x float64) float64 {
	switch {
	case x != x || magnitude(x) < 0x3c900000:
		return x
	case x > 7.09782712893383973096e+02:
		return infinity()
	case x < 0 && magnitude(x) >= 0x4043687a:
		return -1
	}
	k, correction := int32(0), 0.0
	if magnitude(x) > highHalfLn2 {
		var hi, lo float64
		k, hi, lo = reduceByLn2(x)
		x = hi - lo
		correction = (hi - x) - lo
	}
	half := 0.5 * x
	halfSquare := mul(x, half)
	r := poly6(halfSquare, 1,
		-3.33333333333331316428e-02, 1.58730158725481460165e-03, -7.93650757867487942473e-05,
		4.00821782732936239552e-06, -2.01099218183624371326e-07)
	t := 3 - mul(r, half)
	e := mul(halfSquare, (r-t)/(6-mul(x, t)))
	if k == 0 {
		return x - (mul(x, e) - halfSquare)
	}
	return scaleMinusOne(k, x, mul(x, e-correction)-correction-halfSquare)
}

// scaleMinusOne returns 2^k · (1 + x - e) - 1, subtracting the one where it loses least.
func scaleMinusOne(k int32, x, e float64) float64 {
	switch {
	case k == -1:
		return mul(0.5, x-e) - 0.5
	case k == 1 && x < -0.25:
		return mul(-2, e-(x+0.5))
	case k == 1:
		return 1 + mul(2, x-e)
	case k < 0 || k > 56:
		return scale(1-(e-x), k) - 1
	case k < 20:
		return scale((1-scale(1, -k))-(e-x), k)
	}
	return scale(x-(e+scale(1, -k))+1, k)
}

// halfExp returns e^x / 2 for an x of 22 or more.
func halfExp(x float64) float64 {
	const lastFinite = 0x408633ce8fb9f87d
	switch {
	case high(x) < 0x40862e42:
		return mul(0.5, exp(x))
	case math.Float64bits(x) <= lastFinite:
		root := exp(mul(0.5, x))
		return mul(0.5*root, root)
	}
	return infinity()
}

// Sinh returns the hyperbolic sine of x.
//
//goblet:intrinsic java/lang/StrictMath.sinh (D)D
func Sinh(x float64) float64 {
	switch {
	case magnitude(x) >= highInfinity || magnitude(x) < 0x3e300000:
		return x
	case magnitude(x) >= high22:
		return negateIf(x < 0, halfExp(math.Abs(x)))
	}
	t := Expm1(math.Abs(x))
	if magnitude(x) < highOne {
		return negateIf(x < 0, 0.5*(mul(2, t)-t*t/(t+1)))
	}
	return negateIf(x < 0, 0.5*(t+t/(t+1)))
}

// Cosh returns the hyperbolic cosine of x.
//
//goblet:intrinsic java/lang/StrictMath.cosh (D)D
func Cosh(x float64) float64 {
	x = math.Abs(x)
	switch {
	case high(x) >= highInfinity:
		return x
	case high(x) >= high22:
		return halfExp(x)
	case high(x) > highHalfLn2:
		t := exp(x)
		return mul(0.5, t) + 0.5/t
	case high(x) < 0x3c800000:
		return 1
	}
	t := Expm1(x)
	w := 1 + t
	return 1 + t*t/(w+w)
}

// Tanh returns the hyperbolic tangent of x.
//
//goblet:intrinsic java/lang/StrictMath.tanh (D)D
func Tanh(x float64) float64 {
	switch {
	case x != x || magnitude(x) < 0x3c800000:
		return x
	case magnitude(x) >= high22:
		return negateIf(x < 0, 1)
	}
	large := magnitude(x) >= highOne
	t := Expm1(mul(negateIf(!large, 2), math.Abs(x)))
	if large {
		return negateIf(x < 0, 1-2/(t+2))
	}
	return negateIf(x < 0, -t/(t+2))
}
