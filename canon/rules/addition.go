package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// additionRules has the short cases of negation, addition and subtraction. Linear forms find the long ones.
func additionRules() []*Rewrite {
	return []*Rewrite{
		Rule("add-zero", Add(x, zero)).To(x),
		Rule("add-constants", Add(Add(x, c), d)).To(Add(x, Add(c, d))),
		Rule("add-constant-to-difference", Add(Sub(c, x), d)).To(Sub(Add(c, d), x)),
		Rule("add-constant-to-not", Add(Not(x), c)).To(Sub(Sub(c, one), x)),
		Rule("add-cancels-sub", Add(Sub(a, b), b)).To(a),
		Rule("add-neg", Add(a, Neg(b))).To(Sub(a, b)),
		Rule("add-self", Add(x, x)).To(Shl(x, one)),
		Rule("add-complement", Add(x, Not(x))).To(minusOne),
		Rule("add-and-or", Add(And(a, b), Or(a, b))).To(Add(a, b)),
		Rule("add-and-xor", Add(And(a, b), Xor(a, b))).To(Or(a, b)),
		Rule("add-xor-carry", Add(Xor(a, b), Shl(And(a, b), one))).To(Add(a, b)),
		Rule("average-without-carry", Add(And(a, b), Shr(Xor(a, b), one))).When(AddFits(a, b)).To(Shr(Add(a, b), one)),
		Rule("unsigned-average-without-carry", Add(And(a, b), UShr(Xor(a, b), one))).When(NonNegative(a), NonNegative(b)).
			To(UShr(Add(a, b), one)),
		Rule("add-split-by-mask", Add(And(x, c), And(x, d))).When(Eq(And(c, d), zero)).To(And(x, Or(c, d))),

		Rule("sub-constant", Sub(x, c)).To(Add(x, Neg(c))),
		Rule("sub-self", Sub(x, x)).To(zero),
		Rule("sub-from-zero", Sub(zero, x)).To(Neg(x)),
		Rule("sub-from-minus-one", Sub(minusOne, x)).To(Not(x)),
		Rule("sub-neg", Sub(a, Neg(b))).To(Add(a, b)),
		Rule("sub-cancels-add", Sub(Add(a, b), b)).To(a),
		Rule("sub-cancels-minuend", Sub(Sub(a, b), a)).To(Neg(b)),
		Rule("sub-own-sum", Sub(a, Add(a, b))).To(Neg(b)),
		Rule("sub-own-difference", Sub(a, Sub(a, b))).To(b),
		Rule("sub-sum-from-constant", Sub(d, Add(x, c))).To(Sub(Sub(d, c), x)),
		Rule("sub-difference-from-constant", Sub(d, Sub(c, x))).To(Add(x, Sub(d, c))),
		Rule("sub-not-from-constant", Sub(c, Not(x))).To(Add(x, Add(c, one))),
		Rule("sub-nots", Sub(Not(a), Not(b))).To(Sub(b, a)),
		Rule("sub-xor-from-or", Sub(Or(a, b), Xor(a, b))).To(And(a, b)),
		Rule("sub-and-from-or", Sub(Or(a, b), And(a, b))).To(Xor(a, b)),
		Rule("sub-own-bits", Sub(x, And(x, c))).To(And(x, Not(c))),
		Rule("sub-sign-mask", Sub(y, Single(signMask))).To(Add(y, signBit)),
		Rule("sub-condition-mask", Sub(y, Single(SignExtend(p)))).To(Add(y, ZeroExtend(p))),

		Rule("neg-neg", Neg(Neg(x))).To(x),
		Rule("neg-not", Neg(Not(x))).To(Add(x, one)),
		Rule("neg-difference", Neg(Single(Sub(a, b)))).To(Sub(b, a)),
		Rule("neg-sum", Neg(Single(Add(x, c)))).To(Sub(Neg(c), x)),
		Rule("neg-sign-mask", Neg(signMask)).To(signBit),
		Rule("neg-sign-bit", Neg(signBit)).To(signMask),
		Rule("neg-condition", Neg(ZeroExtend(p))).To(SignExtend(p)),
		Rule("neg-condition-mask", Neg(SignExtend(p))).To(ZeroExtend(p)),

		Rule("not-neg", Not(Neg(x))).To(Add(x, minusOne)),
		Rule("not-sum", Not(Single(Add(x, c)))).To(Sub(Not(c), x)),
		Rule("not-difference", Not(Single(Sub(c, x)))).To(Add(x, Not(c))),
		Rule("not-sum-with-not", Not(Single(Add(Not(a), b)))).To(Sub(a, b)),
		Rule("not-difference-from-not", Not(Single(Sub(Not(a), b)))).To(Add(a, b)),
	}
}

// reassociationRules moves constants outward, where they meet and fold. It comes after the rules that shrink.
func reassociationRules() []*Rewrite {
	rules := []*Rewrite{
		Rule("add-constant-minuend-outward", Add(x, Single(Sub(c, y)))).When(varies.Of(x)).To(Add(Sub(x, y), c)),
		Rule("sub-left-constant-outward", Sub(Single(Add(x, c)), y)).When(varies.Of(y)).To(Add(Sub(x, y), c)),
		Rule("sub-right-constant-outward", Sub(x, Single(Add(y, c)))).When(varies.Of(x)).To(Add(Sub(x, y), Neg(c))),
		Rule("sub-left-minuend-outward", Sub(Single(Sub(c, x)), y)).When(varies.Of(y)).To(Sub(c, Add(x, y))),
		Rule("sub-difference", Sub(a, Single(Sub(b, x)))).To(Sub(Add(a, x), b)),
		Rule("sub-from-neg", Sub(Single(Neg(a)), b)).To(Neg(Add(a, b))),
		Rule("mul-distributes-over-constant", Mul(Single(Add(x, c)), d)).To(Add(Mul(x, d), Mul(c, d))),
		Rule("shl-distributes-over-constant", Shl(Single(Add(x, c)), k)).To(Add(Shl(x, k), Shl(c, k))),
		Rule("and-distributes-over-constant", And(Single(Or(x, c)), d)).To(Or(And(x, And(d, Not(c))), And(c, d))),
	}
	for _, o := range []operator{opAdd, opMul, opAnd, opOr, opXor} {
		rules = append(rules,
			Rule(o.name+"-constant-outward", o.of(Single(o.of(x, c)), y)).When(varies.Of(y)).To(o.of(o.of(x, y), c)))
	}
	return rules
}
