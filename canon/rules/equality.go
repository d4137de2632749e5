package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// equalityRules peels what can be undone off the operands of ==. An op that has other users stays:
// testing its operand would keep two values alive.
func equalityRules() []*Rewrite {
	exact := VarOf(Integers|References, "x")
	signedFit, unsignedFit := fitsSigned.Of(c, a), fitsUnsigned.Of(c, a)
	intA := As(Integers, a)
	narrowMask := LowMask(WidthOf(Narrow(x)))
	odd := Eq(And(c, one), one)
	rules := []*Rewrite{
		Rule("eq-self", Eq(exact, exact)).To(yes),
		Rule("eq-complement", Eq(x, Not(x))).To(no),
		Rule("eq-difference-is-zero", Eq(Sub(a, b), zero)).To(Eq(a, b)),
		Rule("eq-xor-is-zero", Eq(Xor(a, b), zero)).To(Eq(a, b)),
		Rule("eq-sum-with-constant", Eq(Single(Add(x, c)), d)).To(Eq(x, Sub(d, c))),
		Rule("eq-xor-with-constant", Eq(Single(Xor(x, c)), d)).To(Eq(x, Xor(d, c))),
		Rule("eq-difference-with-constant", Eq(Single(Sub(c, x)), d)).To(Eq(x, Sub(c, d))),
		Rule("eq-odd-multiples", Eq(Single(Mul(x, c)), d)).When(odd).To(Eq(x, Mul(d, inverse.Of(c)))),
		Rule("eq-own-sum", Eq(Add(x, y), x)).To(Eq(y, zero)),
		Rule("eq-own-difference", Eq(Sub(x, y), x)).To(Eq(y, zero)),
		Rule("eq-own-xor", Eq(Xor(x, y), x)).To(Eq(y, zero)),
		Rule("eq-common-addend", Eq(Add(a, x), Add(b, x))).To(Eq(a, b)),
		Rule("eq-common-subtrahend", Eq(Sub(a, x), Sub(b, x))).To(Eq(a, b)),
		Rule("eq-common-minuend", Eq(Sub(x, a), Sub(x, b))).To(Eq(a, b)),
		Rule("eq-common-xor", Eq(Xor(a, x), Xor(b, x))).To(Eq(a, b)),
		Rule("eq-and-is-or", Eq(And(a, b), Or(a, b))).To(Eq(a, b)),
		Rule("eq-rol-with-constant", Eq(Single(Rol(x, k)), c)).To(Eq(x, Rol(c, Neg(k)))),
		Rule("eq-rol-is-zero", Eq(Rol(x, n), zero)).To(Eq(x, zero)),
		Rule("eq-either-sign-is-zero", Eq(Select(p, Neg(x), x), zero)).To(Eq(x, zero)),
		Rule("eq-opposite-sign-is-zero", Eq(Select(p, x, Neg(x)), zero)).To(Eq(x, zero)),
		Rule("eq-abs-is-zero", Eq(Abs(x), zero)).To(Eq(x, zero)),

		Rule("eq-only-bit", Eq(x, c)).When(PowerOfTwo(c), Eq(MayOnes(x), c)).To(Ne(x, zero)),
		Rule("eq-sign-bit-clear", Eq(And(x, minValue), zero)).To(Not(negative)),
		Rule("eq-high-bits-clear", Eq(Single(And(x, c)), zero)).When(PowerOfTwo(Neg(c))).To(Below(x, Neg(c))),
		Rule("eq-shl-is-zero", Eq(Single(Shl(x, k)), zero)).To(Eq(And(x, UShr(minusOne, k)), zero)),
		Rule("eq-ushr-is-zero", Eq(Single(UShr(x, k)), zero)).To(Below(x, Shl(one, k))),
		Rule("eq-shr-is-zero", Eq(Single(Shr(x, k)), zero)).To(Below(x, Shl(one, k))),
		Rule("eq-sign-mask-is-set", Eq(signMask, minusOne)).To(negative),
		Rule("eq-field-is-zero", Eq(Single(And(UShr(x, k), c)), zero)).To(Eq(And(x, Shl(c, k)), zero)),
		Rule("eq-shifted-one-is-clear", Eq(Single(And(x, Single(Shl(one, n)))), zero)).When(varies.Of(x)).
			To(Eq(And(UShr(x, n), one), zero)),
		Rule("eq-flipped-bit", Eq(Single(And(Not(x), c)), zero)).To(Eq(And(x, c), c)),

		Rule("eq-condition", Eq(ZeroExtend(p), zero)).To(Not(p)),
		Rule("eq-condition-mask", Eq(SignExtend(p), c)).To(Select(p, Eq(c, minusOne), Eq(c, zero))),
		Rule("eq-conditions", Eq(ZeroExtend(p), ZeroExtend(q))).To(Not(Xor(p, q))),
		Rule("eq-sign-extends", Eq(SignExtend(intA), SignExtend(b))).To(Eq(a, b)),
		Rule("eq-zero-extends", Eq(ZeroExtend(intA), ZeroExtend(b))).To(Eq(a, b)),
		Rule("eq-sign-extend-with-constant", Eq(Single(SignExtend(a)), c)).When(signedFit).To(Eq(a, Narrow(c))),
		Rule("eq-zero-extend-with-constant", Eq(Single(ZeroExtend(a)), c)).When(unsignedFit).To(Eq(a, Narrow(c))),
		Rule("eq-narrow-with-constant", Eq(Narrow(x), c)).When(fitsSigned.Of(x, c)).To(Eq(x, SignExtend(c))),
		Rule("eq-narrow-is-zero", Eq(Narrow(x), zero)).When(AtMost(Neg(narrowMask), Lo(x)), AtMost(Hi(x), narrowMask)).
			To(Eq(x, zero)),

		Rule("eq-min-is-operand", Eq(Single(Min(x, y)), x)).To(AtMost(x, y)),
		Rule("eq-max-is-operand", Eq(Single(Max(x, y)), x)).To(AtMost(y, x)),
		Rule("eq-min-below-limit", Eq(Min(x, c), d)).When(Lt(d, c)).To(Eq(x, d)),
		Rule("eq-max-above-limit", Eq(Max(x, c), d)).When(Lt(c, d)).To(Eq(x, d)),
	}
	for _, o := range []operator{opNeg, opNot, opByteSwap, opBitReverse} {
		rules = append(rules,
			Rule("eq-"+o.name+"s", Eq(o.of(a), o.of(b))).To(Eq(a, b)),
			Rule("eq-"+o.name+"-with-constant", Eq(o.of(x), c)).To(Eq(x, o.of(c))))
	}
	return rules
}
