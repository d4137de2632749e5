package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// orderRules simplifies < and its unsigned form. A constant goes on the right, at the price of a negation.
func orderRules() []*Rewrite {
	intA := As(Integers, a)
	biasedA, biasedB := Add(a, minValue), Add(b, minValue)
	quarter := UShr(minValue, one)
	return []*Rewrite{
		Rule("lt-self", Lt(x, x)).To(no),
		Rule("lt-constant-on-left", Lt(c, x)).When(Ne(c, maxValue)).To(Not(Lt(x, Add(c, one)))),
		Rule("lt-only-least", Lt(x, c)).When(Eq(Sub(c, one), minValue)).To(Eq(x, minValue)),
		Rule("lt-all-but-greatest", Lt(x, maxValue)).To(Ne(x, maxValue)),
		Rule("lt-one-of-non-negative", Lt(x, one)).When(NonNegative(x)).To(Eq(x, zero)),
		Rule("lt-nots", Lt(Not(a), Not(b))).To(Lt(b, a)),
		Rule("lt-not-with-constant", Lt(Not(x), c)).To(Lt(Not(c), x)),
		Rule("lt-neg-with-constant", Lt(Neg(x), c)).When(Ne(Lo(x), minValue), Ne(c, minValue)).To(Lt(Neg(c), x)),
		Rule("lt-biased", Lt(biasedA, biasedB)).To(Below(a, b)),
		Rule("lt-biased-sum", Lt(Add(a, c), biasedB)).To(Below(Add(a, Add(c, minValue)), b)),
		Rule("lt-than-biased-sum", Lt(biasedA, Add(b, c))).To(Below(a, Add(b, Add(c, minValue)))),
		Rule("lt-biased-with-constant", Lt(biasedA, d)).To(Below(a, Add(d, minValue))),
		Rule("lt-sum-with-constant", Lt(Single(Add(x, c)), d)).When(AddFits(x, c), Not(SubOverflows(d, c))).
			To(Lt(x, Sub(d, c))),
		Rule("lt-sum-with-extreme", Lt(Add(x, c), d)).When(Below(Add(d, Add(minValue, quarter)), minValue), Not(AddFits(x, c))).
			To(Below(Add(x, Add(c, minValue)), Add(d, minValue))),
		Rule("lt-difference-is-negative", Lt(Single(Sub(a, b)), zero)).When(SubFits(a, b)).To(Lt(a, b)),
		Rule("lt-difference-is-not-positive", Lt(Single(Sub(a, b)), one)).When(SubFits(a, b)).To(AtMost(a, b)),
		Rule("lt-common-addend", Lt(Add(a, x), Add(b, x))).When(AddFits(a, x), AddFits(b, x)).To(Lt(a, b)),
		Rule("lt-common-shift", Lt(Shl(a, k), Shl(b, k))).When(ShlFits(a, k), ShlFits(b, k)).To(Lt(a, b)),
		Rule("lt-own-sum", Lt(x, Add(x, c))).When(Ne(c, zero)).
			To(Lt(x, Sub(minValue, c))),
		Rule("lt-sum-than-own", Lt(Add(x, c), x)).When(Ne(c, zero)).To(Not(Lt(x, Sub(minValue, c)))),
		Rule("lt-max-than-operand", Lt(Max(a, b), a)).To(no),
		Rule("lt-operand-than-min", Lt(a, Min(a, b))).To(no),
		Rule("lt-min-than-operand", Lt(Min(a, b), a)).To(Lt(b, a)),
		Rule("lt-operand-than-max", Lt(a, Max(a, b))).To(Lt(a, b)),
		Rule("lt-max-than-min", Lt(Max(a, b), Min(a, b))).To(no),

		Rule("sign-of-shr", Lt(Shr(x, n), zero)).To(negative),
		Rule("sign-of-masked", Lt(And(x, y), zero)).When(Lt(Hi(y), zero)).To(negative),
		Rule("sign-of-or", Lt(Or(x, y), zero)).When(NonNegative(y)).To(negative),
		Rule("sign-of-xor", Lt(Xor(x, y), zero)).When(NonNegative(y)).To(negative),
		Rule("sign-of-flipping-xor", Lt(Xor(x, y), zero)).When(Lt(Hi(y), zero)).To(Not(negative)),

		Rule("lt-condition", Lt(ZeroExtend(p), c)).To(Select(p, Lt(one, c), Lt(zero, c))),
		Rule("lt-condition-mask", Lt(SignExtend(p), c)).To(Select(p, Lt(minusOne, c), Lt(zero, c))),
		Rule("lt-sign-extends", Lt(SignExtend(intA), SignExtend(b))).To(Lt(a, b)),
		Rule("lt-zero-extends", Lt(ZeroExtend(intA), ZeroExtend(b))).To(Below(a, b)),
		Rule("lt-sign-extend-with-constant", Lt(Single(SignExtend(a)), c)).When(fitsSigned.Of(c, a)).To(Lt(a, Narrow(c))),
		Rule("lt-zero-extend-with-constant", Lt(Single(ZeroExtend(a)), c)).When(fitsUnsigned.Of(c, a)).
			To(Below(a, Narrow(c))),
		Rule("lt-narrow-with-constant", Lt(Narrow(x), c)).When(fitsSigned.Of(x, c)).To(Lt(x, SignExtend(c))),

		Rule("below-self", Below(x, x)).To(no),
		Rule("below-constant-on-left", Below(c, x)).When(Ne(c, minusOne)).To(Not(Below(x, Add(c, one)))),
		Rule("below-one", Below(x, one)).To(Eq(x, zero)),
		Rule("below-all-ones", Below(x, minusOne)).To(Ne(x, minusOne)),
		Rule("below-sign-bit", Below(x, minValue)).To(Not(negative)),
		Rule("below-nots", Below(Not(a), Not(b))).To(Below(b, a)),
		Rule("below-biased", Below(biasedA, biasedB)).To(Lt(a, b)),
		Rule("below-own-mask", Below(y, And(x, y))).To(no),
		Rule("below-own-or", Below(Or(x, y), y)).To(no),
		Rule("masked-below-successor", Below(And(x, y), Add(y, one))).To(Ne(y, minusOne)),
		Rule("masked-index-in-range", Below(And(x, Add(y, minusOne)), y)).To(Ne(y, zero)),
		Rule("urem-in-range", Below(URem(x, y), y)).To(yes),
		Rule("rem-in-range", Below(Rem(x, y), y)).When(NonNegative(x)).To(yes),
		Rule("below-sign-extends", Below(SignExtend(intA), SignExtend(b))).To(Below(a, b)),
		Rule("below-zero-extends", Below(ZeroExtend(intA), ZeroExtend(b))).To(Below(a, b)),
		Rule("below-zero-extend-with-constant", Below(Single(ZeroExtend(a)), c)).When(fitsUnsigned.Of(c, a)).
			To(Below(a, Narrow(c))),
	}
}

// logicRules joins conditions. The mechanisms for intervals and orderings join those on the same values.
func logicRules() []*Rewrite {
	differ := Xor(c, d)
	return []*Rewrite{
		Rule("index-in-range", And(Not(negative), Lt(x, y))).When(NonNegative(y)).To(Below(x, y)),
		Rule("index-out-of-range", Or(negative, Not(Lt(x, y)))).When(NonNegative(y)).To(Not(Below(x, y))),
		Rule("index-past-limit", Or(negative, Lt(y, x))).When(NonNegative(y)).To(Below(y, x)),
		Rule("signs-differ", Xor(Lt(a, zero), Lt(b, zero))).To(Lt(Xor(a, b), zero)),
		Rule("either-negative", Or(Single(Lt(a, zero)), Single(Lt(b, zero)))).To(Lt(Or(a, b), zero)),
		Rule("both-negative", And(Single(Lt(a, zero)), Single(Lt(b, zero)))).To(Lt(And(a, b), zero)),
		Rule("both-zero", And(Single(Eq(a, zero)), Single(Eq(b, zero)))).To(Eq(Or(a, b), zero)),
		Rule("signs-agree", Eq(Single(UShr(a, topBit)), Single(UShr(b, topBit)))).To(Not(Lt(Xor(a, b), zero))),
		Rule("either-bit-clear", Or(Single(Eq(Single(And(x, c)), zero)), Single(Eq(Single(And(x, d)), zero)))).
			When(PowerOfTwo(c), PowerOfTwo(d)).To(Ne(And(x, Or(c, d)), Or(c, d))),
		Rule("one-bit-apart", Or(Eq(x, c), Eq(x, d))).When(PowerOfTwo(differ), Ne(Abs(Sub(c, d)), one)).
			To(Eq(Or(x, differ), Or(c, d))),
		Rule("unsigned-by-signs", Xor(Lt(a, b), Lt(Xor(a, b), zero))).To(Below(a, b)),
		Rule("unsigned-by-sign-tests", Xor(Xor(Lt(a, b), Lt(a, zero)), Lt(b, zero))).To(Below(a, b)),
		Rule("xor-negated-condition", Xor(Not(p), q)).To(Not(Xor(p, q))),
	}
}
