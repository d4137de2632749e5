package rules

import . "github.com/goblet-jit/goblet/canon/rule"

func shiftRules() []*Rewrite {
	var rules []*Rewrite
	for _, o := range []operator{opShl, opShr, opUShr, opRol} {
		rules = append(rules,
			Rule(o.name+"-by-zero", o.of(x, zero)).To(x),
			Rule(o.name+"-masks-constant-count", o.of(x, c)).When(Not(isCount.Of(c))).To(o.of(x, And(c, topBit))),
			Rule(o.name+"-masks-count", o.of(x, And(n, c))).When(Subset(topBit, c)).To(o.of(x, n)),
			Rule(o.name+"-by-width-minus", o.of(x, Sub(c, n))).When(Eq(And(c, topBit), zero)).To(o.of(x, Neg(n))),
		)
	}
	rules = append(rules, shiftPairRules()...)
	rules = append(rules, rotateRules()...)
	for _, s := range subwords {
		spare := Sub(width, Int(s.bits))
		rules = append(rules, Rule("shifts-extend-"+s.name, Shr(Shl(x, spare), spare)).To(SignExtend(As(s.types, Narrow(x)))))
	}
	for _, o := range []operator{opAnd, opOr, opXor, opAdd, opSub} {
		rules = append(rules, factorShift(o, opShl))
	}
	for _, o := range []operator{opAnd, opOr, opXor} {
		rules = append(rules, factorShift(o, opShr), factorShift(o, opUShr))
	}
	return rules
}

func factorShift(o, shift operator) *Rewrite {
	return Rule(o.name+"-common-"+shift.name, o.of(Single(shift.of(a, n)), Single(shift.of(b, n)))).
		To(shift.of(o.of(a, b), n))
}

// shiftPairRules merges shifts with each other and with masks. A mask goes inside a left shift and outside
// a right shift, where its constant is smaller.
func shiftPairRules() []*Rewrite {
	counts := And(isCount.Of(j), isCount.Of(k))
	sum := Add(j, k)
	jFirst, kFirst := ascending.Of(j, k), ascending.Of(k, j)
	field := And(c, UShr(minusOne, j))
	return []*Rewrite{
		Rule("shl-chain", Shl(Shl(x, j), k)).When(counts, isCount.Of(sum)).To(Shl(x, sum)),
		Rule("ushr-chain", UShr(UShr(x, j), k)).When(counts, isCount.Of(sum)).To(UShr(x, sum)),
		Rule("shr-chain", Shr(Shr(x, j), k)).When(counts).To(Shr(x, UMin(sum, topBit))),
		Rule("shr-of-non-negative", Shr(x, n)).When(NonNegative(x)).To(UShr(x, n)),
		Rule("shr-of-mask", Shr(x, n)).When(AtMost(minusOne, Lo(x)), AtMost(Hi(x), zero)).To(x),
		Rule("shr-leaves-only-sign", Shr(x, k)).When(Below(k, topBit), AtMost(Shl(minusOne, k), Lo(x)), AtMost(Hi(x), LowMask(k))).
			To(signMask),
		Rule("sign-bit-of-mask", signBit).When(AtMost(minusOne, Lo(x)), AtMost(Hi(x), zero)).To(Neg(x)),
		Rule("sign-bit-of-shr", UShr(Shr(x, n), topBit)).To(signBit),
		Rule("shr-undoes-shl", Shr(Shl(x, k), k)).When(ShlFits(x, k)).To(x),
		Rule("shr-after-shorter-shl", Shr(Shl(x, j), k)).When(jFirst, ShlFits(x, j)).To(Shr(x, Sub(k, j))),
		Rule("shr-after-longer-shl", Shr(Shl(x, j), k)).When(kFirst, ShlFits(x, j)).To(Shl(x, Sub(j, k))),

		Rule("ushr-and-back", Shl(UShr(x, k), k)).To(And(x, Shl(minusOne, k))),
		Rule("shr-and-back", Shl(Shr(x, k), k)).To(And(x, Shl(minusOne, k))),
		Rule("shl-and-back", UShr(Shl(x, k), k)).To(And(x, UShr(minusOne, k))),
		Rule("shl-after-shorter-ushr", Shl(Single(UShr(x, j)), k)).When(jFirst).
			To(Shl(And(x, Shl(minusOne, j)), Sub(k, j))),
		Rule("shl-after-longer-ushr", Shl(Single(UShr(x, j)), k)).When(kFirst).
			To(And(UShr(x, Sub(j, k)), Shl(minusOne, k))),
		Rule("shl-after-longer-shr", Shl(Single(Shr(x, j)), k)).When(kFirst).
			To(And(Shr(x, Sub(j, k)), Shl(minusOne, k))),
		Rule("ushr-after-shorter-shl", UShr(Single(Shl(x, j)), k)).When(jFirst).
			To(And(UShr(x, Sub(k, j)), UShr(minusOne, k))),
		Rule("ushr-after-longer-shl", UShr(Single(Shl(x, j)), k)).When(kFirst).
			To(Shl(And(x, UShr(minusOne, j)), Sub(j, k))),

		Rule("field-in-place", Shl(And(UShr(x, k), y), k)).To(And(x, Shl(y, k))),
		Rule("field-moved-left", Shl(Single(And(UShr(x, j), c)), k)).When(jFirst).
			To(Shl(And(x, Shl(field, j)), Sub(k, j))),
		Rule("field-moved-right", Shl(Single(And(UShr(x, j), c)), k)).When(kFirst).
			To(And(UShr(x, Sub(j, k)), Shl(field, k))),
		Rule("shl-drops-mask", Shl(And(x, c), k)).When(Subset(UShr(minusOne, k), c)).To(Shl(x, k)),
		Rule("mask-into-shl", And(Single(Shl(x, k)), c)).To(Shl(And(x, Shr(c, k)), k)),
		Rule("mask-out-of-ushr", UShr(Single(And(x, c)), k)).To(And(UShr(x, k), Shr(c, k))),
		Rule("mask-out-of-shr", Shr(Single(And(x, c)), k)).To(And(Shr(x, k), Shr(c, k))),
		Rule("ushr-of-shifted-sum", UShr(Single(Add(Single(Shl(x, k)), y)), k)).
			To(And(Add(x, UShr(y, k)), UShr(minusOne, k))),
		Rule("low-mask-by-sub", Add(Single(Shl(one, n)), minusOne)).To(Not(Shl(minusOne, n))),
		Rule("high-mask-by-neg", Neg(Single(Shl(one, n)))).To(Shl(minusOne, n)),
	}
}

func rotateRules() []*Rewrite {
	rules := []*Rewrite{
		Rule("rotate-left", Or(Shl(x, n), UShr(x, Neg(n)))).To(Rol(x, n)),
		Rule("rotate-right", Or(UShr(x, n), Shl(x, Neg(n)))).To(Rol(x, Neg(n))),
		Rule("rotate-left-in-two-steps", Or(Shl(x, n), UShr(UShr(x, one), Sub(topBit, n)))).To(Rol(x, n)),
		Rule("rotate-long-left", Or(Shl(x, ZeroExtend(n)), UShr(x, ZeroExtend(Neg(n))))).To(Rol(x, ZeroExtend(n))),
		Rule("rotate-long-right", Or(UShr(x, ZeroExtend(n)), Shl(x, ZeroExtend(Neg(n))))).To(Rol(x, ZeroExtend(Neg(n)))),
		Rule("rol-swaps-two-bytes", Rol(As(Int16s, x), Int(8))).To(ByteSwap(x)),
		Rule("rol-chain", Rol(Single(Rol(x, n)), m)).To(Rol(x, Add(n, m))),
		Rule("rol-constant-chain", Rol(Rol(x, j), k)).To(Rol(x, Add(j, k))),
		Rule("rol-unless-by-zero", Select(Eq(n, zero), x, Rol(x, n))).To(Rol(x, n)),
		Rule("mask-of-rol-is-ushr", And(Rol(x, k), c)).When(Subset(c, LowMask(k))).
			To(And(UShr(x, And(Neg(k), topBit)), c)),
	}
	for _, o := range []operator{opOr, opXor, opAdd} {
		rules = append(rules,
			Rule("rotate-by-"+o.name, o.of(Shl(x, k), UShr(x, Sub(width, k)))).When(ascending.Of(zero, k)).To(Rol(x, k)))
	}
	return rules
}
