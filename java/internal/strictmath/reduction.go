package strictmath

import (
	"math"
	"math/big"
)

// π/2 in pieces of 33 bits, each with what remains after it.
const (
	halfPi1, halfPi1Rest = 1.57079632673412561417e+00, 6.07710050650619224932e-11
	halfPi2, halfPi2Rest = 6.07710050630396597660e-11, 2.02226624879595063154e-21
	halfPi3, halfPi3Rest = 2.02226624871116645580e-21, 8.47842766036889956997e-32

	highModerate = 0x413921fb // 2¹⁹·π, up to which those pieces suffice
)

// reduce writes a finite x as quadrant·π/2 + y + tail, with |y| up to π/4.
func reduce(x float64) (quadrant int32, y, tail float64, reduced bool) {
	if magnitude(x) <= highModerate {
		return reduceModerate(x)
	}
	quadrant, y, tail = reduceHuge(math.Abs(x))
	return withSign(x < 0, quadrant, y, tail)
}

func withSign(negative bool, quadrant int32, y, tail float64) (int32, float64, float64, bool) {
	if negative {
		return -quadrant, -y, -tail, true
	}
	return quadrant, y, tail, true
}

// reduceModerate is reduce for magnitudes up to highModerate.
func reduceModerate(x float64) (quadrant int32, y, tail float64, reduced bool) {
	word := magnitude(x)
	if word <= highQuarterPi {
		return 0, x, 0, false
	}
	if word < 0x4002d97c { // 3π/4
		r, w := math.Abs(x)-halfPi1, halfPi1Rest
		if word == high(math.Pi/2) {
			r, w = r-halfPi2, halfPi2Rest
		}
		return withSign(x < 0, 1, r-w, (r-(r-w))-w)
	}
	quadrant = int32(mul(math.Abs(x), 6.36619772367581382433e-01) + 0.5)
	n := float64(quadrant)
	r, w := math.Abs(x)-mul(n, halfPi1), mul(n, halfPi1Rest)
	if (quadrant >= 32 || word == high(n*(math.Pi/2))) && cancelled(x, r-w) > 16 {
		r, w = subtractPiece(r, mul(n, halfPi2), mul(n, halfPi2Rest))
		if cancelled(x, r-w) > 49 {
			r, w = subtractPiece(r, mul(n, halfPi3), mul(n, halfPi3Rest))
		}
	}
	return withSign(x < 0, quadrant, r-w, (r-(r-w))-w)
}

// cancelled counts the leading bits of x that are gone in y.
func cancelled(x, y float64) int32 { return magnitude(x)>>20 - magnitude(y)>>20 }

// subtractPiece returns r - piece, and what remains to subtract once its rounding error is counted.
func subtractPiece(r, piece, rest float64) (difference, remaining float64) {
	difference = r - piece
	return difference, rest - ((r - difference) - piece)
}

// Huge arguments are reduced in base 2²⁴.
const (
	digitBits = 24
	digitMask = 1<<digitBits - 1
)

var twoOverPiDigits = [...]int64{
	0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7,
	0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c,
	0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11,
	0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7,
	0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e,
	0xe61b08, 0x659985, 0x5f14a0, 0x68408d, 0xffd880, 0x4d7327, 0x310606, 0x1556ca, 0x73a8c9, 0x60e27b, 0xc08c6b,
}

var halfPiDigits = [...]float64{0xc90fdap-23, 0xa22168p-47, 0xc234c4p-71, 0xc6628bp-95, 0x80dc1cp-119}

// reduceHuge is Payne and Hanek's reduction of a positive x, truncated where fdlibm truncates it.
func reduceHuge(x float64) (quadrant int32, y, tail float64) {
	const wanted = len(halfPiDigits) - 1
	for columns := wanted; ; {
		product, point := timesTwoOverPi(x, columns)
		whole := new(big.Int).Rsh(product, point)
		whole.Add(whole, big.NewInt(int64(product.Bit(int(point)-1))))
		fraction := product.Sub(product, new(big.Int).Lsh(whole, point))
		if missing := wanted + 1 - digitCount(fraction); missing > 0 {
			columns += missing
			continue
		}
		negative := fraction.Sign() < 0
		y, tail = timesHalfPi(fraction.Abs(fraction), point)
		return int32(whole.Bit(1)<<1 | whole.Bit(0)), negateIf(negative, y), negateIf(negative, tail)
	}
}

func digitCount(n *big.Int) int { return (n.BitLen() + digitBits - 1) / digitBits }

// timesTwoOverPi returns x·2/π as a fixed-point number with the given count of fraction bits. It leaves
// out the columns of the long multiplication that add multiples of 8, and all after the wanted ones.
func timesTwoOverPi(x float64, columns int) (product *big.Int, point uint) {
	significand := int64(math.Float64bits(x)&(1<<52-1) | 1<<52)
	digits := [...]int64{significand >> 29, significand >> 5 & digitMask, significand << 19 & digitMask}
	exponent := int(high(x)>>20) - 1023 - 23
	first := max(0, (exponent-3)/digitBits)
	product = new(big.Int)
	for column := first; column <= first+columns; column++ {
		var sum int64
		for i, digit := range digits[:min(len(digits), column+1)] {
			sum += digit * twoOverPiDigits[column-i]
		}
		product.Lsh(product, digitBits).Add(product, big.NewInt(sum))
	}
	return product, uint(digitBits*(first+columns+1) - exponent)
}

// timesHalfPi multiplies a fixed-point fraction by π/2, column by column. It consumes the fraction.
func timesHalfPi(fraction *big.Int, point uint) (y, tail float64) {
	digits := make([]float64, digitCount(fraction))
	digit, mask := new(big.Int), big.NewInt(digitMask)
	for i := range digits {
		digits[len(digits)-1-i] = math.Ldexp(float64(digit.And(fraction, mask).Int64()), digitBits*i-int(point))
		fraction.Rsh(fraction, digitBits)
	}
	columns := make([]float64, len(digits))
	for column := len(columns) - 1; column >= 0; column-- {
		for i, piece := range halfPiDigits[:min(len(halfPiDigits), column+1)] {
			columns[column] += mul(piece, digits[column-i])
		}
		y += columns[column]
	}
	tail = -y
	for _, column := range columns {
		tail += column
	}
	return y, tail
}
