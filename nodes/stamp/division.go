package stamp

// magnitudes returns the absolute values of the non-negative and of the negative members.
func (s *Stamp) magnitudes() [2]span {
	nonNegative, negative := s.spans()
	if !negative.isEmpty() {
		m := mask(s.width)
		negative = span{-negative.hi & m, -negative.lo & m}
	}
	return [2]span{nonNegative, negative}
}

// withSign returns the stamp of some magnitudes, negated or not.
func withSign(width int, p span, negative bool) Stamp {
	if negative {
		return Signed(width, -int64(p.hi), -int64(p.lo))
	}
	return Unsigned(width, p.lo, p.hi)
}

// signedDivision applies an unsigned operation to the magnitudes of each pair
// of signs, and then gives the result its sign. MIN/-1 needs no special case,
// since its magnitude has the bits of MIN.
func signedDivision(a, b Stamp, isQuotient bool, unsigned func(x, y span) span) Stamp {
	s := a.Empty()
	for xSign, x := range a.magnitudes() {
		for ySign, y := range b.magnitudes() {
			if x.isEmpty() || y.isEmpty() {
				continue
			}
			negative := xSign == 1
			if isQuotient {
				negative = xSign != ySign
			}
			s = s.Union(withSign(a.Width(), unsigned(x, y), negative))
		}
	}
	return s
}

func quotients(x, y span) span { return span{x.lo / y.hi, x.hi / y.lo} }

func remainders(x, y span) span {
	if q := quotients(x, y); q.lo == q.hi {
		return span{x.lo - q.lo*y.hi, x.hi - q.lo*y.lo}
	}
	return span{0, min(x.hi, y.hi-1)}
}

// withLowBitsOf adds to a remainder the bits of the dividend below the divisor's lowest one.
func (s Stamp) withLowBitsOf(dividend, divisor Stamp) Stamp {
	kept := lowBits(trailingOnes(divisor.zeros))
	return s.Intersect(Bits(s.Width(), dividend.zeros&kept, dividend.ones&kept))
}

// Div returns the stamp of the signed or float a/b. An integer divisor of zero
// gives no result, so the stamp is empty if there is no other.
func Div(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return floatCorners(a, b, func(x, y float64) float64 { return x / y })
	}
	if b = b.Without(0); b.empty {
		return b
	}
	return signedDivision(a, b, true, quotients)
}

// Rem returns the stamp of the signed or float a%b. Zero divisors are as for Div.
func Rem(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return floatRem(a, b)
	}
	if b = b.Without(0); b.empty {
		return b
	}
	return signedDivision(a, b, false, remainders).withLowBitsOf(a, b)
}

// UDiv returns the stamp of the unsigned a/b. Zero divisors are as for Div.
func UDiv(a, b Stamp) Stamp {
	if b = b.Without(0); b.empty {
		return b
	}
	return withSign(a.Width(), quotients(span{a.umin, a.umax}, span{b.umin, b.umax}), false)
}

// URem returns the stamp of the unsigned a%b. Zero divisors are as for Div.
func URem(a, b Stamp) Stamp {
	if b = b.Without(0); b.empty {
		return b
	}
	return withSign(a.Width(), remainders(span{a.umin, a.umax}, span{b.umin, b.umax}), false).withLowBitsOf(a, b)
}
