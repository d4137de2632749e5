package strictmath

import "math"

const (
	halfPi    = math.Pi / 2
	halfPiLow = 6.12323399573676603587e-17
	piLow     = 1.2246467991473531772e-16
)

// arcsineRatio approximates asin(x)/x - 1 from the square of x, for |x| up to 1/2.
func arcsineRatio(square float64) float64 {
	p := square * poly6(square, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05)
	return p / poly5(square, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
		-6.88283971605453293030e-01, 7.70381505559019352791e-02)
}

// rootTail returns what must be added to head(root) to give the square root of square.
func rootTail(square, root float64) float64 {
	return (square - mul(head(root), head(root))) / (root + head(root))
}

// Asin returns the arc sine of x.
//
//goblet:intrinsic java/lang/StrictMath.asin (D)D
func Asin(x float64) float64 {
	switch {
	case !(math.Abs(x) <= 1):
		return nan()
	case magnitude(x) == highOne:
		return x * halfPi
	case magnitude(x) < highTiny:
		return x
	case magnitude(x) < highHalf:
		return x + mul(x, arcsineRatio(x*x))
	}
	// asin(x) = π/2 - 2·asin(√((1-x)/2))
	square := mul(1-math.Abs(x), 0.5)
	root, r := math.Sqrt(square), arcsineRatio(square)
	if magnitude(x) >= 0x3fef3333 {
		return negateIf(x < 0, halfPi-(mul(2, root+mul(root, r))-halfPiLow))
	}
	p := mul(2*root, r) - (halfPiLow - mul(2, rootTail(square, root)))
	return negateIf(x < 0, halfPi/2-(p-(halfPi/2-mul(2, head(root)))))
}

// Acos returns the arc cosine of x.
//
//goblet:intrinsic java/lang/StrictMath.acos (D)D
func Acos(x float64) float64 {
	switch {
	case !(math.Abs(x) <= 1):
		return nan()
	case x == 1:
		return 0
	case x == -1:
		return math.Pi
	case magnitude(x) <= 0x3c600000:
		return halfPi
	case magnitude(x) < highHalf:
		return halfPi - (x - (halfPiLow - mul(x, arcsineRatio(x*x))))
	}
	square := mul(1-math.Abs(x), 0.5)
	root := math.Sqrt(square)
	excess := mul(arcsineRatio(square), root)
	if x < 0 {
		return math.Pi - mul(2, root+(excess-halfPiLow))
	}
	return 2 * (head(root) + (excess + rootTail(square, root)))
}

// Atan returns the arc tangent of x.
//
//goblet:intrinsic java/lang/StrictMath.atan (D)D
func Atan(x float64) float64 {
	switch {
	case x != x || magnitude(x) < 0x3e200000:
		return x
	case magnitude(x) >= 0x44100000:
		return negateIf(x < 0, halfPi)
	case magnitude(x) < 0x3fdc0000:
		return x - arctangentDeficit(x)
	}
	t, angle, angleLow := nearestKnownAngle(math.Abs(x))
	return negateIf(x < 0, angle-((arctangentDeficit(t)-angleLow)-t))
}

// nearestKnownAngle writes atan(x) as angle + angleLow + atan(t), with a small t.
func nearestKnownAngle(x float64) (t, angle, angleLow float64) {
	switch {
	case high(x) < 0x3fe60000:
		return (mul(2, x) - 1) / (2 + x), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case high(x) < 0x3ff30000:
		return (x - 1) / (x + 1), halfPi / 2, halfPiLow / 2
	case high(x) < 0x40038000:
		return (x - 1.5) / (1 + mul(1.5, x)), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	}
	return -1 / x, halfPi, halfPiLow
}

// arctangentDeficit returns x - atan(x), for |x| up to 7/16.
func arctangentDeficit(x float64) float64 {
	z := x * x
	w := z * z
	odd := mul(z, poly6(w, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02))
	even := mul(w, poly5(w, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02))
	return mul(x, odd+even)
}

// Atan2 returns the angle of the point (x, y).
//
//goblet:intrinsic java/lang/StrictMath.atan2 (DD)D
func Atan2(y, x float64) float64 {
	if x != x || y != y {
		return nan()
	}
	return negateIf(high(y) < 0, upperAngle(math.Abs(y), x))
}

// upperAngle is Atan2 for a y without a sign.
func upperAngle(y, x float64) float64 {
	left := high(x) < 0
	exponentGap := (high(y) - magnitude(x)) >> 20
	switch {
	case y == infinity() && math.Abs(x) == y && left:
		return 3 * (math.Pi / 4)
	case y == infinity() && x == y:
		return math.Pi / 4
	case y == 0 || math.Abs(x) == infinity():
		if left {
			return math.Pi
		}
		return 0
	case x == 0 || y == infinity():
		return halfPi
	}
	angle := 0.0
	if exponentGap > 60 {
		angle = halfPi
	} else if !left || exponentGap >= -60 {
		angle = Atan(math.Abs(y / x))
	}
	if left {
		return math.Pi - (angle - piLow)
	}
	return angle
}
