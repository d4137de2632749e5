package rules

import . "github.com/goblet-jit/goblet/canon/rule"

// conversionRules changes integers' widths. It makes no arithmetic narrower than 32 bits,
// since a machine extends a small value for free as it loads it.
func conversionRules() []*Rewrite {
	narrowed, topBits := Narrow(x), Narrow(UShr(x, k))
	word, wordB := As(Int32s, a), As(Int32s, b)
	lowPart := LowMask(WidthOf(a))
	rules := []*Rewrite{
		Rule("narrow-chain", Narrow(narrowed)).To(narrowed),
		Rule("sign-extend-chain", SignExtend(SignExtend(x))).To(SignExtend(x)),
		Rule("zero-extend-chain", ZeroExtend(ZeroExtend(x))).To(ZeroExtend(x)),
		Rule("sign-extend-of-zero-extend", SignExtend(ZeroExtend(x))).To(ZeroExtend(x)),
		Rule("sign-extend-of-non-negative", SignExtend(x)).When(NonNegative(x)).To(ZeroExtend(x)),
		Rule("sign-extend-undoes-narrow", SignExtend(narrowed)).When(fitsSigned.Of(x, narrowed)).To(x),
		Rule("zero-extend-of-narrow", ZeroExtend(narrowed)).To(And(x, LowMask(WidthOf(narrowed)))),
		Rule("zero-extend-of-masked-narrow", ZeroExtend(Single(And(narrowed, c)))).To(And(x, ZeroExtend(c))),
		Rule("zero-extend-of-narrowed-more", ZeroExtend(narrowed)).To(And(narrowed, LowMask(WidthOf(narrowed)))),
		Rule("sign-extend-of-top-bits", SignExtend(topBits)).When(Eq(k, Sub(width, WidthOf(topBits)))).To(Shr(x, k)),
		Rule("narrow-drops-mask", Narrow(And(x, c))).When(Subset(LowMask(WidthOf(Narrow(And(x, c)))), c)).To(narrowed),
		Rule("narrow-minuend-outward", As(Int32s, Narrow(Single(Sub(c, x))))).To(Sub(Narrow(c), narrowed)),
		Rule("mask-makes-zero-extend", And(SignExtend(a), c)).When(Eq(c, lowPart)).To(ZeroExtend(a)),
		Rule("mask-of-sign-extend", And(Single(SignExtend(As(Integers, a))), c)).When(Subset(c, lowPart)).
			To(And(ZeroExtend(a), c)),
		Rule("mask-into-zero-extend", And(Single(ZeroExtend(word)), c)).To(ZeroExtend(And(a, Narrow(c)))),
		Rule("narrow-abs", Narrow(Abs(SignExtend(word)))).To(Abs(a)),
		Rule("narrow-neg", Narrow(Neg(SignExtend(word)))).To(Neg(a)),
		Rule("narrow-not", Narrow(Not(SignExtend(word)))).To(Not(a)),
		Rule("narrow-shr", Narrow(Shr(SignExtend(word), k))).When(isCount.Of(k)).
			To(Shr(a, Narrow(UMin(k, Int(31))))),
		Rule("ushr-into-zero-extend", UShr(Single(ZeroExtend(word)), k)).When(Below(k, Int(32))).
			To(ZeroExtend(UShr(a, Narrow(k)))),
		Rule("min-of-words", Min(Single(SignExtend(word)), Single(SignExtend(wordB)))).To(SignExtend(Min(a, b))),
		Rule("max-of-words", Max(Single(SignExtend(word)), Single(SignExtend(wordB)))).To(SignExtend(Max(a, b))),
		Rule("min-of-unsigned-words", Min(Single(ZeroExtend(word)), Single(ZeroExtend(wordB)))).To(ZeroExtend(UMin(a, b))),
		Rule("max-of-unsigned-words", Max(Single(ZeroExtend(word)), Single(ZeroExtend(wordB)))).To(ZeroExtend(UMax(a, b))),
		Rule("add-constants-across-extension", Add(Single(SignExtend(Add(x, c))), d)).When(AddFits(x, c)).
			To(Add(SignExtend(x), Add(SignExtend(c), d))),
	}
	for _, s := range subwords {
		sign, mask := Int(1<<(s.bits-1)), Int(1<<s.bits-1)
		part := As(s.types, narrowed)
		rules = append(rules, Rule("bias-extends-"+s.name, Add(Xor(And(x, mask), sign), Neg(sign))).To(SignExtend(part)))
		if s.types != Int32s {
			rules = append(rules, Rule("zero-extend-of-low-"+s.name, ZeroExtend(Single(And(x, mask)))).To(ZeroExtend(part)))
		}
	}
	for _, o := range []operator{opAdd, opMul, opAnd, opOr, opXor} {
		rules = append(rules,
			Rule("narrow-"+o.name+"-constant-outward", As(Int32s, Narrow(Single(o.of(x, c))))).To(o.of(narrowed, Narrow(c))))
	}
	for _, extend := range []operator{opSignExtend, opZeroExtend} {
		rules = append(rules, extensionRules(extend)...)
	}
	for _, o := range []operator{opAdd, opSub, opMul, opAnd, opOr, opXor} {
		rules = append(rules,
			Rule(o.name+"-of-narrows", As(Integers, o.of(Single(Narrow(x)), Single(Narrow(y))))).To(Narrow(o.of(x, y))))
	}
	return rules
}

// extensionRules has what holds of both kinds of extension.
func extensionRules(extend operator) []*Rewrite {
	name, wide := extend.name, extend.of(x)
	word := extend.of(As(Int32s, a))
	rules := []*Rewrite{
		Rule("narrow-undoes-"+name, Narrow(wide)).To(x),
		Rule("narrow-more-than-"+name, Narrow(wide)).To(Narrow(x)),
		Rule("narrow-less-than-"+name, Narrow(wide)).To(wide),
		Rule("narrow-shl-of-"+name, Narrow(Single(Shl(word, k)))).When(Below(k, Int(32))).To(Shl(a, Narrow(k))),
		Rule("narrow-sub-"+name, Narrow(Single(Sub(y, word)))).To(Sub(Narrow(y), a)),
	}
	for _, o := range []operator{opAdd, opSub, opMul, opAnd, opOr, opXor} {
		rules = append(rules, Rule("narrow-"+o.name+"-of-"+name, Narrow(Single(o.of(word, y)))).To(o.of(a, Narrow(y))))
	}
	for _, o := range []operator{opAnd, opOr, opXor} {
		rules = append(rules,
			Rule(o.name+"-of-"+name+"s", o.of(Single(extend.of(As(Bools|Int32s, a))), Single(extend.of(b)))).
				To(extend.of(o.of(a, b))))
	}
	return rules
}
