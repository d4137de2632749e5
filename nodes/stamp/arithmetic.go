package stamp

import "math/bits"

// A wide is a number of twice a stamp's width, as its wrapped value and the
// number of times it wrapped. Such pairs order as the numbers do.
type wide struct{ wraps, value int64 }

func (x wide) less(y wide) bool {
	return x.wraps < y.wraps || x.wraps == y.wraps && x.value < y.value
}

// high returns the upper half of x.
func (x wide) high() int64 { return x.wraps + x.value>>63 }

// toWide converts a signed 128-bit number.
func toWide(width uint8, hi int64, lo uint64) wide {
	if width < 64 {
		hi = hi<<(64-width) | int64(lo>>width)
	}
	value := signExtend(width, lo)
	return wide{hi - value>>63, value}
}

func addWide(width uint8, x, y int64, carry uint64) wide {
	lo, c := bits.Add64(uint64(x), uint64(y), carry)
	return toWide(width, x>>63+y>>63+int64(c), lo)
}

func mulWide(width uint8, x, y int64) wide {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	return toWide(width, int64(hi)-x>>63&y-y>>63&x, lo)
}

// unsignedWide splits an unsigned 128-bit number at the width.
func unsignedWide(width uint8, hi, lo uint64) (high, low uint64) {
	return hi<<(64-width) | lo>>width, lo & mask(width)
}

func addUnsigned(width uint8, x, y, carry uint64) (high, low uint64) {
	lo, hi := bits.Add64(x, y, carry)
	return unsignedWide(width, hi, lo)
}

func mulUnsigned(width uint8, x, y uint64) (high, low uint64) {
	hi, lo := bits.Mul64(x, y)
	return unsignedWide(width, hi, lo)
}

func sumEnds(a, b *Stamp, carry uint64) (lo, hi wide) {
	return addWide(a.width, a.min, b.min, carry), addWide(a.width, a.max, b.max, carry)
}

func productEnds(a, b *Stamp) (lo, hi wide) {
	lo = mulWide(a.width, a.min, b.min)
	hi = lo
	for _, corner := range [...]wide{mulWide(a.width, a.min, b.max), mulWide(a.width, a.max, b.min), mulWide(a.width, a.max, b.max)} {
		if corner.less(lo) {
			lo = corner
		}
		if hi.less(corner) {
			hi = corner
		}
	}
	return lo, hi
}

// sum returns the stamp of a+b+carry. A range survives if both its ends wrap alike.
func sum(a, b Stamp, carry uint64) Stamp {
	s := Int(a.Width())
	if a.isFullInt() || b.isFullInt() {
		return s
	}
	m := s.umax
	if lo, hi := sumEnds(&a, &b, carry); lo.wraps == hi.wraps {
		s.min, s.max = lo.value, hi.value
	}
	loWraps, lo := addUnsigned(a.width, a.umin, b.umin, carry)
	hiWraps, hi := addUnsigned(a.width, a.umax, b.umax, carry)
	if loWraps == hiWraps {
		s.umin, s.umax = lo, hi
	}
	// A carry is known where the sums with the fewest and the most ones agree on it.
	fewest, most := a.ones+b.ones+carry, a.maybeOnes()+b.maybeOnes()+carry
	known := (a.zeros | a.ones) & (b.zeros | b.ones) &^ (fewest ^ most) & m
	s.zeros, s.ones = known&^fewest, known&fewest
	return s.normalized()
}

// Add returns the stamp of a+b.
func Add(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return floatCorners(a, b, func(x, y float64) float64 { return x + y })
	}
	return sum(a, b, 0)
}

// Sub returns the stamp of a-b.
func Sub(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return Add(a, Neg(b))
	}
	return sum(a, Not(b), 1)
}

// Neg returns the stamp of -a.
func Neg(a Stamp) Stamp {
	if a.kind == floatKind {
		return floats(a.width, ^a.max, ^a.min, a.CanBeNaN())
	}
	s := Sub(a.Only(0), a)
	if a.isFullInt() {
		return s
	}
	// Zero and the least value map to themselves, and would each spoil one range.
	least := ^(mask(a.width) >> 1) & mask(a.width)
	rest := a.Without(0).Without(least)
	if rest.empty || rest == a {
		return s
	}
	s = Sub(a.Only(0), rest)
	for _, fixed := range [...]uint64{0, least} {
		if a.Contains(fixed) {
			s = s.Union(a.Only(fixed))
		}
	}
	return s
}

// Abs returns the stamp of the absolute value. That of the least integer is itself.
func Abs(a Stamp) Stamp {
	if a.kind == floatKind {
		return floats(a.width, max(a.min, ^a.max, 0), max(a.max, ^a.min), a.CanBeNaN())
	}
	if a.min >= 0 {
		return a
	}
	nonNegative, negative := a, a
	nonNegative.min, negative.max = 0, min(a.max, -1)
	return nonNegative.normalized().Union(Neg(negative.normalized()))
}

// Mul returns the stamp of a*b.
func Mul(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return floatCorners(a, b, func(x, y float64) float64 { return x * y })
	}
	s := Int(a.Width())
	m := s.umax
	if lo, hi := productEnds(&a, &b); lo.wraps == hi.wraps {
		s.min, s.max = lo.value, hi.value
	}
	loWraps, lo := mulUnsigned(a.width, a.umin, b.umin)
	hiWraps, hi := mulUnsigned(a.width, a.umax, b.umax)
	if loWraps == hiWraps {
		s.umin, s.umax = lo, hi
	}
	// An unknown bit of one factor first shows as far up as the other has trailing zeros.
	known := lowBits(min(trailingOnes(a.zeros|a.ones)+trailingOnes(b.zeros), trailingOnes(b.zeros|b.ones)+trailingOnes(a.zeros))) & m
	s.zeros, s.ones = known&^(a.ones*b.ones), known&(a.ones*b.ones)
	return s.normalized()
}

func trailingOnes(v uint64) int { return bits.TrailingZeros64(^v) }

func lowBits(n int) uint64 { return 1<<n - 1 }

// MulHigh returns the stamp of the upper half of the signed product.
func MulHigh(a, b Stamp) Stamp {
	lo, hi := productEnds(&a, &b)
	return Signed(a.Width(), lo.high(), hi.high())
}

// UMulHigh returns the stamp of the upper half of the unsigned product.
func UMulHigh(a, b Stamp) Stamp {
	lo, _ := mulUnsigned(a.width, a.umin, b.umin)
	hi, _ := mulUnsigned(a.width, a.umax, b.umax)
	return Unsigned(a.Width(), lo, hi)
}

func overflows(lo, hi wide) Stamp {
	return truth(lo.wraps > 0 || hi.wraps < 0, lo.wraps == 0 && hi.wraps == 0)
}

// AddOverflows returns the stamp of whether the signed a+b overflows.
func AddOverflows(a, b Stamp) Stamp { return overflows(sumEnds(&a, &b, 0)) }

// SubOverflows returns the stamp of whether the signed a-b overflows.
func SubOverflows(a, b Stamp) Stamp {
	b = Not(b)
	return overflows(sumEnds(&a, &b, 1))
}

// MulOverflows returns the stamp of whether the signed a*b overflows.
func MulOverflows(a, b Stamp) Stamp { return overflows(productEnds(&a, &b)) }

// Min returns the stamp of the lesser of a and b, taken as signed.
func Min(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return floatChoice(a, b, min(a.min, b.min), min(a.max, b.max))
	}
	a.max, b.max = min(a.max, b.max), min(a.max, b.max)
	return either(a, b)
}

// Max returns the stamp of the greater of a and b, taken as signed.
func Max(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return floatChoice(a, b, max(a.min, b.min), max(a.max, b.max))
	}
	a.min, b.min = max(a.min, b.min), max(a.min, b.min)
	return either(a, b)
}

// UMin returns the stamp of the lesser of a and b, taken as unsigned.
func UMin(a, b Stamp) Stamp {
	a.umax, b.umax = min(a.umax, b.umax), min(a.umax, b.umax)
	return either(a, b)
}

// UMax returns the stamp of the greater of a and b, taken as unsigned.
func UMax(a, b Stamp) Stamp {
	a.umin, b.umin = max(a.umin, b.umin), max(a.umin, b.umin)
	return either(a, b)
}

func either(a, b Stamp) Stamp { return a.normalized().Union(b.normalized()) }
