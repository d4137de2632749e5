package strictmath

import "math"

const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10

	// log((1+s)/(1-s)) ≈ 2s + s·(log1·s² + log2·s⁴ + … + log7·s¹⁴)
	log1 = 6.666666666666735130e-01
	log2 = 3.999999999940941908e-01
	log3 = 2.857142874366239149e-01
	log4 = 2.222219843214978396e-01
	log5 = 1.818357216161805012e-01
	log6 = 1.531383769920937332e-01
	log7 = 1.479819860511658591e-01
)

// logAtEdge is the logarithm of a number that is not both positive and finite.
func logAtEdge(x float64) float64 {
	switch {
	case x == 0:
		return -infinity()
	case x < 0:
		return nan()
	}
	return x
}

// split returns the exponent of a positive, finite x and a normal number with the same fraction.
func split(x float64) (exponent int32, normal float64) {
	if high(x) < 1<<20 {
		x *= 0x1p54
		exponent = -54
	}
	return exponent + high(x)>>20 - 1023, x
}

// Log returns the natural logarithm of x.
//
//goblet:intrinsic java/lang/StrictMath.log (D)D
func Log(x float64) float64 {
	if !(x > 0 && x <= math.MaxFloat64) {
		return logAtEdge(x)
	}
	// x = 2^k · (1+f), with 1+f between √2/2 and √2.
	exponent, x := split(x)
	fraction := high(x) & 0xfffff
	halve := (fraction + 0x95f64) & (1 << 20)
	f := withHigh(x, fraction|(halve^highOne)) - 1
	k := float64(exponent + halve>>20)

	if (fraction+2)&0xfffff < 3 {
		r := mul(f*f, 0.5-mul(0.33333333333333333, f))
		return mul(k, ln2High) - ((r - mul(k, ln2Low)) - f)
	}
	s := f / (2 + f)
	z := s * s
	w := z * z
	r := mul(z, poly4(w, log1, log3, log5, log7)) + mul(w, poly3(w, log2, log4, log6))
	if (fraction-0x6147a)|(0x6b851-fraction) > 0 {
		halfSquare := mul(0.5*f, f)
		return mul(k, ln2High) - ((halfSquare - (mul(s, halfSquare+r) + mul(k, ln2Low))) - f)
	}
	return mul(k, ln2High) - ((mul(s, f-r) - mul(k, ln2Low)) - f)
}

// Log10 returns the decimal logarithm of x.
//
//goblet:intrinsic java/lang/StrictMath.log10 (D)D
func Log10(x float64) float64 {
	const (
		inverseLn10 = 4.34294481903251816668e-01
		log2High    = 3.01029995663611771306e-01
		log2Low     = 3.69423907715893078616e-13
	)
	if !(x > 0 && x <= math.MaxFloat64) {
		return logAtEdge(x)
	}
	exponent, x := split(x)
	belowOne := int32(uint32(exponent) >> 31)
	k := float64(exponent + belowOne)
	x = withHigh(x, high(x)&0xfffff|(highOne-belowOne<<20))
	return mul(k, log2Low) + mul(inverseLn10, Log(x)) + mul(k, log2High)
}

// Log1p returns the natural logarithm of 1+x.
//
//goblet:intrinsic java/lang/StrictMath.log1p (D)D
func Log1p(x float64) float64 {
	switch {
	case !(x > -1 && x <= math.MaxFloat64):
		return logAtEdge(1 + x)
	case magnitude(x) < 0x3c900000:
		return x
	case magnitude(x) < 0x3e200000:
		return x - mul(x*x, 0.5)
	}
	k, f, correction, tiny := reduceOnePlus(x)
	halfSquare := mul(0.5*f, f)
	low := mul(k, ln2Low) + correction
	if tiny {
		r := mul(halfSquare, 1-mul(0.66666666666666666, f))
		return mul(k, ln2High) - ((r - low) - f)
	}
	s := f / (2 + f)
	z := s * s
	r := mul(z, poly2(z, log1, poly6(z, log2, log3, log4, log5, log6, log7)))
	if k == 0 {
		return f - (halfSquare - mul(s, halfSquare+r))
	}
	return mul(k, ln2High) - ((halfSquare - (mul(s, halfSquare+r) + low)) - f)
}

// reduceOnePlus writes 1+x as 2^k · (1+f). The correction makes up for the rounding of 1+x,
// and tiny says that |f| is below 2⁻²⁰.
func reduceOnePlus(x float64) (k, f, correction float64, tiny bool) {
	if x > 0 && high(x) < 0x3fda827a || x < 0 && magnitude(x) <= 0x3fd2bec3 {
		return 0, x, 0, false
	}
	u := x
	if high(x) < 0x43400000 {
		u = 1 + x
		if u >= 2 {
			correction = (1 - (u - x)) / u
		} else {
			correction = (x - (u - 1)) / u
		}
	}
	exponent, fraction := high(u)>>20-1023, high(u)&0xfffff
	if fraction < 0x6a09e {
		return float64(exponent), withHigh(u, fraction|highOne) - 1, correction, fraction == 0
	}
	return float64(exponent + 1), withHigh(u, fraction|highHalf) - 1, correction, 1<<20-fraction < 4
}
