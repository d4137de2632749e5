package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// divisionRules simplifies quotients and remainders. None of it touches the guard against a zero divisor,
// which is a node of its own. A new division inherits the anchor of the one that it replaces.
func divisionRules() []*Rewrite {
	positivePower := And(PowerOfTwo(c), Lt(zero, c))
	lowBits := And(x, Sub(c, one))
	quotient, remainder := Div(x, c), Rem(x, c)
	wordA, wordB := As(Int32s, a), As(Int32s, b)
	withinPower := And(AtMost(Neg(c), Lo(x)), Lt(Hi(x), c))
	divides := Eq(Rem(c, Max(d, one)), zero)
	productFits := Not(Or(MulOverflows(Lo(x), c), MulOverflows(Hi(x), c)))
	return []*Rewrite{
		Rule("div-by-one", Div(x, one)).To(x),
		Rule("div-by-minus-one", Div(x, minusOne)).To(Neg(x)),
		Rule("div-by-min", Div(x, minValue)).To(ZeroExtend(Eq(x, minValue))),
		Rule("div-self", Div(x, x)).To(one),
		Rule("div-by-power-of-two", quotient).When(NonNegative(x), positivePower).To(UShr(x, Log2(c))),
		Rule("div-exact-by-power-of-two", quotient).When(positivePower, Subset(MayOnes(x), Neg(c))).To(Shr(x, Log2(c))),
		Rule("div-by-shifted-one", Div(x, Shl(one, n))).When(NonNegative(x)).To(UShr(x, n)),
		Rule("div-chain", Div(quotient, d)).When(Ne(c, minusOne), Not(MulOverflows(c, d))).To(Div(x, Mul(c, d))),
		Rule("div-after-shift", Div(Single(UShr(x, k)), c)).When(NonNegative(x), Lt(zero, c), ShlFits(c, k)).To(Div(x, Shl(c, k))),
		Rule("shift-after-div", UShr(Single(quotient), k)).When(NonNegative(x), Lt(zero, c), ShlFits(c, k)).To(Div(x, Shl(c, k))),
		Rule("div-product", Div(Mul(x, c), d)).When(Lt(zero, d), divides, productFits).To(Mul(x, Div(c, d))),
		Rule("div-without-remainder", Div(Sub(a, Rem(a, b)), b)).To(Div(a, b)),
		Rule("neg-quotient", Neg(Single(quotient))).When(Ne(c, minValue)).To(Div(x, Neg(c))).BeforeLowering(),

		Rule("rem-by-negative", remainder).When(Lt(c, zero), Ne(c, minValue)).To(Rem(x, Neg(c))),
		Rule("rem-self", Rem(x, x)).To(zero),
		Rule("rem-of-small", Rem(x, y)).When(NonNegative(y), Lt(Neg(Lo(y)), Lo(x)), Lt(Hi(x), Lo(y))).To(x),
		Rule("rem-by-power-of-two", remainder).When(NonNegative(x), PowerOfTwo(c)).To(lowBits),
		Rule("rem-of-negative-by-power-of-two", remainder).When(AtMost(Hi(x), zero), PowerOfTwo(c)).
			To(Neg(And(Neg(x), Sub(c, one)))).Lowering(),
		Rule("rem-by-shifted-one", Rem(x, Shl(one, n))).When(NonNegative(x)).To(And(x, Not(Shl(minusOne, n)))),
		Rule("rem-again", Rem(Rem(x, y), y)).To(Rem(x, y)),
		Rule("rem-chain", Rem(remainder, d)).When(Lt(zero, d), divides).To(Rem(x, d)),
		Rule("rem-made-positive", Rem(Add(y, c), c)).
			When(Lt(zero, c), Not(PowerOfTwo(c)), AtMost(Neg(c), Lo(y)), Lt(Hi(y), c), AddFits(y, c)).
			To(Select(Lt(y, zero), Add(y, c), y)),
		Rule("rem-by-hand", Sub(x, Mul(quotient, c))).To(remainder).BeforeLowering(),
		Rule("rem-by-hand-shifted", Sub(x, Shl(Div(x, Shl(one, k)), k))).To(Rem(x, Shl(one, k))).BeforeLowering(),
		Rule("rem-by-hand-negated", Add(x, Mul(quotient, Neg(c)))).To(remainder).BeforeLowering(),
		Rule("rem-by-hand-variable", Sub(x, Mul(Single(Div(x, y)), y))).To(Rem(x, y)).BeforeLowering(),
		Rule("quotient-and-rem-rejoined", Add(Mul(Div(x, y), y), Rem(x, y))).To(x),
		Rule("quotient-and-rem-rejoined-shifted", Add(Shl(Div(x, Shl(one, k)), k), Rem(x, Shl(one, k)))).To(x),
		Rule("sub-own-rem", Sub(x, Single(remainder))).To(Mul(quotient, c)),
		Rule("abs-parity", Abs(Rem(x, Int(2)))).To(And(x, one)),

		Rule("divisible-by-hand", Eq(Mul(Div(x, y), y), x)).To(Eq(Rem(x, y), zero)).BeforeLowering(),
		Rule("divisible-by-hand-shifted", Eq(Shl(Div(x, Shl(one, k)), k), x)).To(Eq(And(x, LowMask(k)), zero)),
		Rule("divisible-by-power-of-two", Eq(remainder, zero)).When(PowerOfTwo(c)).To(Eq(lowBits, zero)),
		Rule("rem-by-power-of-two-is", Eq(Single(remainder), d)).When(positivePower, Lt(zero, d), Lt(d, c)).
			To(Eq(And(x, Or(minValue, Sub(c, one))), d)),

		// Math.floorMod and Math.floorDiv correct the result when the signs differ and the division is inexact.
		Rule("inexact-and-negative", And(negative, Ne(Rem(x, y), zero))).To(Lt(Rem(x, y), zero)),
		Rule("floor-mod", Select(negative, Add(x, c), x)).When(positivePower, withinPower).To(lowBits),
		Rule("floor-mod-by-mask", Add(x, And(signMask, c))).When(positivePower, withinPower).To(lowBits),
		Rule("floor-mod-by-dividend", Select(And(negative, Ne(lowBits, zero)), Add(remainder, c), remainder)).
			When(positivePower).To(lowBits),
		Rule("negative-rem-is-inexact", And(Lt(remainder, zero), Ne(lowBits, zero))).
			When(positivePower).To(Lt(remainder, zero)),
		Rule("floor-div", Add(quotient, Shr(remainder, topBit))).When(positivePower).To(Shr(x, Log2(c))),
		Rule("floor-div-by-dividend", Add(quotient, SignExtend(And(negative, Ne(lowBits, zero))))).
			When(positivePower).To(Shr(x, Log2(c))),
		Rule("floor-div-by-two", Select(negative, Sub(Div(x, Int(2)), And(x, one)), Div(x, Int(2)))).To(Shr(x, one)),

		Rule("udiv-by-power-of-two", UDiv(x, c)).When(PowerOfTwo(c)).To(UShr(x, Log2(c))),
		Rule("udiv-by-shifted-one", UDiv(x, Shl(one, n))).To(UShr(x, n)),
		Rule("udiv-by-large", UDiv(x, y)).When(Lt(Hi(y), zero)).To(ZeroExtend(UAtMost(y, x))),
		Rule("udiv-self", UDiv(x, x)).To(one),
		Rule("udiv-chain", UDiv(UDiv(x, c), d)).When(Eq(UMulHigh(c, d), zero)).To(UDiv(x, Mul(c, d))),
		Rule("urem-by-power-of-two", URem(x, c)).When(PowerOfTwo(c)).To(lowBits),
		Rule("urem-by-shifted-one", URem(x, Shl(one, n))).To(And(x, Not(Shl(minusOne, n)))),
		Rule("urem-self", URem(x, x)).To(zero),
		Rule("urem-of-small", URem(x, y)).When(Below(UHi(x), ULo(y))).To(x),
		Rule("urem-by-hand", Sub(x, Mul(Single(UDiv(x, y)), y))).To(URem(x, y)).BeforeLowering(),

		// Java divides unsigned ints as longs.
		Rule("div-of-unsigned-words", Div(ZeroExtend(wordA), ZeroExtend(wordB))).To(ZeroExtend(UDiv(a, b))),
		Rule("rem-of-unsigned-words", Rem(ZeroExtend(wordA), ZeroExtend(wordB))).To(ZeroExtend(URem(a, b))),
		Rule("div-of-unsigned-word", Div(ZeroExtend(wordA), c)).When(fitsUnsigned.Of(c, a)).
			To(ZeroExtend(UDiv(a, Narrow(c)))),
		Rule("rem-of-unsigned-word", Rem(ZeroExtend(wordA), c)).When(fitsUnsigned.Of(c, a)).
			To(ZeroExtend(URem(a, Narrow(c)))),
		Rule("div-of-word", Div(SignExtend(wordA), c)).When(fitsSigned.Of(c, a), Ne(c, minusOne)).
			To(SignExtend(Div(a, Narrow(c)))),
		Rule("rem-of-word", Rem(SignExtend(wordA), c)).When(fitsSigned.Of(c, a)).To(SignExtend(Rem(a, Narrow(c)))),
		Rule("rem-of-words", Rem(SignExtend(wordA), SignExtend(wordB))).To(SignExtend(Rem(a, b))),
		Rule("narrow-div-of-words", Narrow(Div(SignExtend(wordA), SignExtend(wordB)))).To(Div(a, b)),
	}
}
