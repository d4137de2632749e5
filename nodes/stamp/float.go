package stamp

import "math"

// The bounds of a float stamp are order keys: integers that sort as the floats
// do, with -0.0 just below 0.0. Negating a float complements its key.
const (
	infinityKey      = 0x7ff << 52
	minusInfinityKey = ^infinityKey
)

func toKey(f float64) int64 {
	k := int64(math.Float64bits(f))
	return k ^ k>>63&math.MaxInt64
}

func fromKey(k int64) float64 { return math.Float64frombits(uint64(k ^ k>>63&math.MaxInt64)) }

func floatValue(width uint8, bits uint64) float64 {
	if width == 32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func floatBits(width uint8, f float64) uint64 {
	if width == 32 {
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

// roundedKey returns the key of f after rounding it to a width.
func roundedKey(width uint8, f float64) int64 { return toKey(floatValue(width, floatBits(width, f))) }

// Float returns the stamp of every float of width 32 or 64, NaN included.
func Float(width int) Stamp { return floats(uint8(width), minusInfinityKey, infinityKey, true) }

// Floats returns the stamp of the floats from lo to hi, with -0.0 below 0.0,
// and of every NaN if asked. The bounds are rounded to the width; if either is
// NaN, the stamp holds no number.
func Floats(width int, lo, hi float64, nan bool) Stamp {
	w := uint8(width)
	if math.IsNaN(lo) || math.IsNaN(hi) {
		return noNumbers(w, nan)
	}
	return floats(w, roundedKey(w, lo), roundedKey(w, hi), nan)
}

// FloatRange returns the least and the greatest number in a float stamp. If it
// holds nothing but NaN, they are +Inf and -Inf.
func (s Stamp) FloatRange() (lo, hi float64) { return fromKey(s.min), fromKey(s.max) }

// CanBeNaN reports whether s contains a NaN.
func (s Stamp) CanBeNaN() bool { return s.flags&(oneNaN|anyNaN) != 0 }

func (s Stamp) hasNumbers() bool { return s.min <= s.max }

func (s Stamp) canBeInfinite() bool { return s.min == minusInfinityKey || s.max == infinityKey }

//go:noinline
func floats(width uint8, lo, hi int64, nan bool) Stamp {
	s := Stamp{kind: floatKind, width: width, min: lo, max: hi}
	if nan {
		s.flags = anyNaN
	}
	return s.normalizedFloat()
}

func noNumbers(width uint8, nan bool) Stamp { return floats(width, 1, 0, nan) }

func (s Stamp) normalizedFloat() Stamp {
	switch {
	case s.hasNumbers():
	case s.flags == 0:
		return s.Empty()
	default:
		s.min, s.max = infinityKey, minusInfinityKey
	}
	return s
}

func onlyFloat(width uint8, bits uint64) Stamp {
	f := floatValue(width, bits)
	if math.IsNaN(f) {
		s := noNumbers(width, true)
		s.flags, s.ones = oneNaN, bits
		return s
	}
	return floats(width, toKey(f), toKey(f), false)
}

func unionFloats(s, t Stamp) Stamp {
	s.min, s.max = min(s.min, t.min), max(s.max, t.max)
	switch {
	case s.flags == 0:
		s.flags, s.ones = t.flags, t.ones
	case t.flags != 0 && s.ones != t.ones:
		s.flags, s.ones = anyNaN, 0
	}
	return s
}

func intersectFloats(s, t Stamp) Stamp {
	s.min, s.max = max(s.min, t.min), min(s.max, t.max)
	switch {
	case s.flags == anyNaN:
		s.flags, s.ones = t.flags, t.ones
	case t.flags != anyNaN && s.ones != t.ones:
		s.flags, s.ones = 0, 0
	}
	return s.normalizedFloat()
}

func (s Stamp) nearestFloat(bits uint64) uint64 {
	switch {
	case s.hasNumbers():
		return floatBits(s.width, fromKey(min(max(toKey(floatValue(s.width, bits)), s.min), s.max)))
	case s.flags == oneNaN:
		return s.ones
	}
	return floatBits(s.width, math.NaN())
}

// signEnds lists the ends of the negative and of the positive part of a float stamp.
func (s *Stamp) signEnds(ends *[4]float64) []float64 {
	if !s.hasNumbers() {
		return nil
	}
	*ends = [4]float64{fromKey(s.min), fromKey(s.max), fromKey(-1), 0}
	if s.min < 0 && s.max >= 0 {
		return ends[:]
	}
	return ends[:2]
}

// floatCorners returns the stamp of an operation that is monotone while its
// operands keep their signs, and makes NaN only of zeros and infinities.
func floatCorners(a, b Stamp, op func(x, y float64) float64) Stamp {
	if full := Float(a.Width()); a == full && b == full {
		return full
	}
	var aEnds, bEnds [4]float64
	lo, hi, nan := int64(infinityKey), int64(minusInfinityKey), a.CanBeNaN() || b.CanBeNaN()
	for _, x := range a.signEnds(&aEnds) {
		for _, y := range b.signEnds(&bEnds) {
			if corner := op(x, y); math.IsNaN(corner) {
				nan = true
			} else {
				// Rounding twice is exact here: a float64 has over twice a float32's digits.
				key := roundedKey(a.width, corner)
				lo, hi = min(lo, key), max(hi, key)
			}
		}
	}
	return floats(a.width, lo, hi, nan)
}

// floatChoice returns the stamp of a minimum or maximum with the given bounds.
func floatChoice(a, b Stamp, lo, hi int64) Stamp {
	if !a.hasNumbers() || !b.hasNumbers() {
		return noNumbers(a.width, true)
	}
	return floats(a.width, lo, hi, a.CanBeNaN() || b.CanBeNaN())
}

func floatRem(a, b Stamp) Stamp {
	b = Abs(b)
	s := floatChoice(a, b, min(max(a.min, ^b.max), 0), max(min(a.max, b.max), -1))
	if a.canBeInfinite() || b.min == 0 {
		s.flags = anyNaN
	}
	return s
}

// FMA returns the stamp of a*b+c, rounded once.
func FMA(a, b, c Stamp) Stamp {
	nan := Mul(a, b).CanBeNaN() || c.CanBeNaN() || c.canBeInfinite() && (a.canBeInfinite() || b.canBeInfinite())
	return floats(a.width, minusInfinityKey, infinityKey, nan)
}

// rising returns the stamp, at a width, of a function that never falls.
func rising(a Stamp, width int, f func(float64) float64) Stamp {
	if !a.hasNumbers() {
		return noNumbers(uint8(width), true)
	}
	return Floats(width, f(fromKey(a.min)), f(fromKey(a.max)), a.CanBeNaN())
}

// Sqrt returns the stamp of the square root of a.
func Sqrt(a Stamp) Stamp {
	const minusZeroKey = -1
	return rising(floats(a.width, max(a.min, minusZeroKey), a.max, a.CanBeNaN() || a.min < minusZeroKey), a.Width(), math.Sqrt)
}

// Floor returns the stamp of a rounded down.
func Floor(a Stamp) Stamp { return rising(a, a.Width(), math.Floor) }

// Ceil returns the stamp of a rounded up.
func Ceil(a Stamp) Stamp { return rising(a, a.Width(), math.Ceil) }

// Trunc returns the stamp of a rounded toward zero.
func Trunc(a Stamp) Stamp { return rising(a, a.Width(), math.Trunc) }

// RoundEven returns the stamp of a rounded to the nearest integer, ties to even.
func RoundEven(a Stamp) Stamp { return rising(a, a.Width(), math.RoundToEven) }
