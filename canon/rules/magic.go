package rules

import (
	"math/bits"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// magicDivisionRules divides by every constant without a division, after Granlund and Montgomery.
func magicDivisionRules() []*Rewrite {
	general := And(Lt(Int(2), c), Not(PowerOfTwo(c)))
	positivePower := And(PowerOfTwo(c), Lt(one, c))
	bias := UShr(Shr(x, Sub(Log2(c), one)), Sub(width, Log2(c)))

	// Scalars of up to 32 bits need no high multiplication: their whole product fits in 64 bits.
	small := As(Int8s|Int16s|Int32s, x)
	wide := func(t *Term) *Term { return As(Int64s, ZeroExtend(t)) }
	signedM, signedS := signedMultiplier.Of(c), signedShift.Of(c)
	unsignedM, unsignedS := unsignedMultiplier.Of(c), unsignedShift.Of(c)
	unsignedFits := Eq(unsignedExcess.Of(c), zero)
	estimate := UMulHigh(x, unsignedM)

	odd := UShr(c, Log2(c))
	scaled := Mul(x, inverse.Of(odd))
	offset := And(Div(maxValue, odd), Shl(minusOne, Log2(c)))
	turn := Neg(Log2(c))
	nonNegative := And(NonNegative(x), NonNegative(y))

	return lowering([]*Rewrite{
		Rule("divisible", Eq(Single(Rem(x, c)), zero)).When(general).
			To(Below(Rol(Add(scaled, offset), turn), Add(UShr(Add(offset, offset), Log2(c)), one))),
		Rule("divisible-unsigned", Eq(Single(URem(x, c)), zero)).When(general).
			To(Below(Rol(scaled, turn), Add(UDiv(minusOne, c), one))),

		Rule("rem-rounds-by-mask", Rem(x, c)).When(PowerOfTwo(c), Ne(c, one)).To(Sub(x, And(Add(x, bias), Neg(c)))),
		Rule("rem-from-quotient", Rem(x, c)).When(Ne(c, zero)).To(Sub(x, Mul(Div(x, c), c))),
		Rule("urem-from-quotient", URem(x, c)).When(Ne(c, zero)).To(Sub(x, Mul(UDiv(x, c), c))),

		Rule("div-by-negative", Div(x, c)).When(Lt(c, zero), Ne(c, minValue)).To(Neg(Div(x, Neg(c)))),
		Rule("div-rounds-by-shifts", Div(x, c)).When(positivePower).To(Shr(Add(x, bias), Log2(c))),
		Rule("div-small-by-magic", Div(small, c)).When(general).
			To(Sub(Narrow(Shr(Mul(SignExtend(x), wide(signedM)), wide(Add(width, signedS)))), signMask)),
		Rule("div-non-negative-by-magic", Div(x, c)).When(general, NonNegative(x)).To(UShr(UMulHigh(x, signedM), signedS)),
		Rule("div-by-magic", Div(x, c)).When(general, Lt(zero, signedM)).To(Sub(Shr(MulHigh(x, signedM), signedS), signMask)),
		Rule("div-by-large-magic", Div(x, c)).When(general, Lt(signedM, zero)).
			To(Sub(Shr(Add(MulHigh(x, signedM), x), signedS), signMask)),

		Rule("udiv-non-negative", UDiv(x, c)).When(general, NonNegative(x)).To(UShr(UMulHigh(x, signedM), signedS)),
		Rule("udiv-by-magic", UDiv(x, c)).When(general, unsignedFits).To(UShr(estimate, unsignedS)),
		Rule("udiv-small-by-reciprocal", UDiv(small, c)).When(general, Not(unsignedFits)).
			To(Narrow(UMulHigh(ZeroExtend(x), Add(UDiv(minusOne, wide(c)), one)))),
		Rule("udiv-by-even", UDiv(x, c)).When(general, Ne(odd, c)).
			To(UShr(UMulHigh(UShr(x, Log2(c)), signedMultiplier.Of(odd)), signedShift.Of(odd))),
		Rule("udiv-by-large-magic", UDiv(x, c)).When(general, Not(unsignedFits)).
			To(UShr(Add(UShr(Sub(x, estimate), one), estimate), Sub(unsignedS, one))),
		Rule("small-umul-high", UMulHigh(small, c)).To(Narrow(UShr(Mul(ZeroExtend(x), wide(c)), WidthOf(x)))).Scalar(),

		Rule("div-of-non-negatives", Div(x, y)).When(nonNegative, varies.Of(y)).To(UDiv(x, y)),
		Rule("rem-of-non-negatives", Rem(x, y)).When(nonNegative, varies.Of(y)).To(URem(x, y)),
	})
}

// sharedQuotientRule spares a second division where both the quotient and the remainder are needed.
func sharedQuotientRule() *Rewrite {
	return Rule("rem-shares-quotient", Rem(x, y)).Also(URem(x, y)).Lowering().
		Examples(func() []*Term { return []*Term{Xor(Rem(x, y), Div(x, y)), Xor(URem(x, y), UDiv(x, y))} }).
		Do("x - (x / y) * y, if x / y is computed under the same guard", shareQuotient)
}

func shareQuotient(s nodes.Scratch, m Match) nodes.ID {
	const fewUses = 16
	x, y, division := s.Arg(m.Root, 0), s.Arg(m.Root, 1), nodes.Div
	if s.Op(m.Root) == nodes.URem {
		division = nodes.UDiv
	}
	if s.Uses(x) > fewUses {
		return m.Root
	}
	for user := range s.Users(x) {
		if s.Op(user) == division && s.Arg(user, 0) == x && divisorOf(s.View, user) == divisorOf(s.View, m.Root) {
			d := draft{s: s, t: s.Type(x)}
			return d.op(nodes.Sub, x, d.op(nodes.Mul, user, y))
		}
	}
	return m.Root
}

// guardedDivisor is what decides where a division may run.
type guardedDivisor struct{ value, anchor nodes.ID }

// divisorOf takes the anchor from the division or, if that has none, from a Pi around the divisor.
func divisorOf(v nodes.View, division nodes.ID) guardedDivisor {
	divisor := v.Arg(division, 1)
	if v.Anchor(division) == nodes.None && v.Op(divisor) == nodes.Pi {
		return guardedDivisor{v.Arg(divisor, 0), v.Anchor(divisor)}
	}
	return guardedDivisor{divisor, v.Anchor(division)}
}

// magic stands for a divisor c: dividing by c is multiplying by excess<<W + multiplier and shifting by W + shift.
type magic struct{ multiplier, excess, shift uint64 }

// findMagic returns the magic with the least shift that is exact for dividends up to 2^precision.
// The divisor must exceed 2 and not be a power of two.
func findMagic(c uint64, width, precision int) magic {
	// quotient and remainder are those of 2^(width+shift) by c.
	var m magic
	quotient, remainder := uint64(0), uint64(1)
	for exponent := 1; ; exponent++ {
		m.excess, quotient = quotient>>(width-1), quotient<<1&ones(width)
		if remainder >= c-remainder {
			quotient, remainder = quotient+1, remainder-(c-remainder)
		} else {
			remainder *= 2
		}
		// Rounding the quotient up errs by c - remainder, which the largest dividend must not make reach 2^exponent.
		if exponent >= width && bits.Len64(c-remainder-1) <= exponent-precision {
			m.multiplier, m.shift = quotient+1, uint64(exponent-width)
			return m
		}
	}
}

// magicSymbol offers one part of the magic to rules. It is 0 for a divisor that has no magic.
func magicSymbol(name string, signBits int, part func(magic) uint64) Symbol {
	return Symbol{Name: name + "($1)", Compute: func(t nodes.Type, c, _ uint64) uint64 {
		if c&(c-1) == 0 {
			return 0
		}
		return part(findMagic(c, t.Width(), t.Width()-signBits))
	}}
}

var (
	signedMultiplier   = magicSymbol("magic", 1, func(m magic) uint64 { return m.multiplier })
	signedShift        = magicSymbol("magicShift", 1, func(m magic) uint64 { return m.shift })
	unsignedMultiplier = magicSymbol("umagic", 0, func(m magic) uint64 { return m.multiplier })
	unsignedShift      = magicSymbol("umagicShift", 0, func(m magic) uint64 { return m.shift })
	unsignedExcess     = magicSymbol("umagicExcess", 0, func(m magic) uint64 { return m.excess })

	// inverse is the multiplicative inverse of an odd constant. Each of Newton's steps doubles its correct bits.
	inverse = Symbol{Name: "inverse($1)", Compute: func(t nodes.Type, c, _ uint64) uint64 {
		inverse := c
		for range 5 {
			inverse *= 2 - c*inverse
		}
		return inverse & ones(t.Width())
	}}
)
