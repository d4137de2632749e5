package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// strengthRules trades the normal form for what a machine does faster.
func strengthRules() []*Rewrite {
	rules := []*Rewrite{
		Rule("mul-by-negative-power", Mul(x, c)).When(PowerOfTwo(Neg(c))).To(Neg(Shl(x, Log2(c)))),
		Rule("mul-by-power-plus-one", Mul(x, c)).When(PowerOfTwo(Sub(c, one))).To(Add(Shl(x, Log2(Sub(c, one))), x)),
		Rule("mul-by-power-minus-one", Mul(x, c)).When(PowerOfTwo(Add(c, one))).To(Sub(Shl(x, Log2(Add(c, one))), x)),
		Rule("mul-by-bit", Mul(x, y)).When(zeroOrOne.Of(y)).To(And(x, Neg(y))),
		Rule("select-by-sign", Select(negative, y, zero)).To(And(signMask, y)),
		Rule("add-by-sign", Select(negative, Single(Add(a, y)), a)).To(Add(a, And(signMask, y))),
		Rule("narrow-sign-test-is-shr", SignExtend(negative)).To(SignExtend(signMask)),
		Rule("narrow-sign-test-is-ushr", ZeroExtend(negative)).To(ZeroExtend(signBit)),
		Rule("sign-as-unit", Select(negative, minusOne, one)).To(Or(signMask, one)),
		Rule("signum", signum).To(Or(signMask, UShr(Neg(x), topBit))),
		// An addition can be part of an address, and can leave its operands intact.
		Rule("disjoint-or-is-add", Or(x, y)).When(Disjoint(x, y)).To(Add(x, y)).Scalar(),
		Rule("disjoint-xor-is-add", Xor(x, y)).When(Disjoint(x, y)).To(Add(x, y)).Scalar(),
	}
	return lowering(rules)
}

func lowering(rules []*Rewrite) []*Rewrite {
	for _, r := range rules {
		r.Lowering()
	}
	return rules
}
