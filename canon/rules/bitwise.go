package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// bitwiseRules serves integers and conditions alike. Truth tables find the longer identities.
func bitwiseRules() []*Rewrite {
	return []*Rewrite{
		Rule("not-not", Not(Not(x))).To(x),
		Rule("not-xor-constant", Not(Xor(x, c))).To(Xor(x, Not(c))),
		Rule("not-and-not", Not(Single(And(Not(a), As(Integers, b))))).To(Or(a, Not(b))),
		Rule("not-or-not", Not(Single(Or(Not(a), b)))).To(And(a, Not(b))),
		Rule("not-shr-not", Not(Single(Shr(Not(x), n)))).To(Shr(x, n)),
		Rule("not-condition-mask", Not(SignExtend(p))).To(SignExtend(Not(p))),

		Rule("and-self", And(x, x)).To(x),
		Rule("and-all-ones", And(x, minusOne)).To(x),
		Rule("and-complement", And(x, Not(x))).To(zero),
		Rule("and-changes-nothing", And(x, y)).When(Subset(MayOnes(x), Ones(y))).To(x),
		Rule("and-constants", And(And(x, c), d)).To(And(x, And(c, d))),
		Rule("and-absorbs-or", And(a, Or(a, b))).To(a),
		Rule("and-nots", And(Not(a), Not(b))).To(Not(Or(a, b))),
		Rule("and-ignores-or", And(Or(a, b), y)).When(Disjoint(b, y)).To(And(a, y)),
		Rule("and-low-bit-of-neg", And(Neg(x), one)).To(And(x, one)),
		Rule("and-drops-sign-copies", And(Shr(x, k), c)).When(Subset(c, UShr(minusOne, k))).To(And(UShr(x, k), c)),
		Rule("and-common-or", And(Single(Or(a, x)), Single(Or(b, x)))).To(Or(And(a, b), x)),

		Rule("or-self", Or(x, x)).To(x),
		Rule("or-zero", Or(x, zero)).To(x),
		Rule("or-complement", Or(x, Not(x))).To(minusOne),
		Rule("or-changes-nothing", Or(x, y)).When(Subset(MayOnes(y), Ones(x))).To(x),
		Rule("or-constants", Or(Or(x, c), d)).To(Or(x, Or(c, d))),
		Rule("or-absorbs-and", Or(a, And(a, b))).To(a),
		Rule("or-nots", Or(Not(a), Not(b))).To(Not(And(a, b))),
		Rule("or-covers-mask", Or(And(x, c), d)).When(Eq(Or(c, d), minusOne)).To(Or(x, d)),
		Rule("or-masks", Or(And(x, c), And(x, d))).To(And(x, Or(c, d))),
		Rule("or-common-and", Or(Single(And(a, x)), Single(And(b, x)))).To(And(Or(a, b), x)),
		Rule("or-flips-masked-bits", Or(And(x, c), And(Not(x), Not(c)))).To(Xor(x, Not(c))),

		Rule("xor-self", Xor(x, x)).To(zero),
		Rule("xor-zero", Xor(x, zero)).To(x),
		Rule("xor-all-ones", Xor(x, minusOne)).To(Not(x)),
		Rule("xor-constants", Xor(Xor(x, c), d)).To(Xor(x, Xor(c, d))),
		Rule("xor-sign-bit", Xor(x, minValue)).To(Add(x, minValue)),
		Rule("xor-cancels-xor", Xor(Xor(a, b), b)).To(a),
		Rule("xor-not-with-constant", Xor(Not(x), c)).To(Xor(x, Not(c))),
		Rule("xor-nots", Xor(Not(a), Not(b))).To(Xor(a, b)),
		Rule("xor-not-outward", Xor(Single(Not(a)), b)).To(Not(Xor(a, b))),
		Rule("xor-own-bits", Xor(x, And(x, c))).To(And(x, Not(c))),
		Rule("xor-clears-set-bits", Xor(Or(x, c), c)).To(And(x, Not(c))),
		Rule("xor-masks", Xor(And(x, c), And(x, d))).To(And(x, Xor(c, d))),
		Rule("xor-common-and", Xor(Single(And(a, x)), Single(And(b, x)))).To(And(Xor(a, b), x)),
		Rule("xor-flips-sign-test", Xor(Single(signBit), one)).To(UShr(Not(x), topBit)),

		// The lowest set bit, in its spellings.
		Rule("lowest-one-by-xor", Xor(x, And(x, Add(x, minusOne)))).To(And(x, Neg(x))),
		Rule("lowest-one-by-sub", Sub(x, And(x, Add(x, minusOne)))).To(And(x, Neg(x))),
		Rule("lowest-one-by-not", And(x, Not(Add(x, minusOne)))).To(And(x, Neg(x))),
		Rule("lowest-one-by-mask", And(x, Xor(x, Add(x, minusOne)))).To(And(x, Neg(x))),
		Rule("clear-lowest-one-by-sub", Sub(x, And(x, Neg(x)))).To(And(x, Add(x, minusOne))),
		Rule("clear-lowest-one-by-xor", Xor(x, And(x, Neg(x)))).To(And(x, Add(x, minusOne))),
		Rule("below-lowest-one", Add(Single(And(x, Neg(x))), minusOne)).To(And(Not(x), Add(x, minusOne))),
		Rule("nonzero-mask", Shr(Or(x, Neg(x)), topBit)).To(SignExtend(Ne(x, zero))),
		Rule("nonzero-bit", UShr(Or(x, Neg(x)), topBit)).To(ZeroExtend(Ne(x, zero))),
	}
}
