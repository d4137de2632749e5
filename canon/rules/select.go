package rules

import (
	"slices"

	. "github.com/goblet-jit/goblet/canon/rule"
)

func selectRules() []*Rewrite {
	return slices.Concat(choiceRules(), conditionValueRules(), selectOperandRules())
}

// choiceRules simplifies a select by its condition and its arms.
func choiceRules() []*Rewrite {
	exactA, exactB := VarOf(Integers|References, "a"), VarOf(Integers|References, "b")
	rules := []*Rewrite{
		Rule("select-true", Select(yes, u, v)).To(u),
		Rule("select-false", Select(no, u, v)).To(v),
		Rule("select-same", Select(p, u, u)).To(u),
		Rule("select-negated", Select(Not(p), u, v)).To(Select(p, v, u)),
		Rule("select-unless-implied", Select(Single(Or(p, Not(q))), u, v)).To(Select(And(Not(p), q), v, u)),
		Rule("select-equal", Select(Eq(exactA, exactB), exactA, exactB)).To(exactB),
		Rule("select-again-if-true", Select(p, Select(p, u, v), w)).To(Select(p, u, w)),
		Rule("select-again-if-false", Select(p, u, Select(p, v, w))).To(Select(p, u, w)),
		Rule("select-if-both", Select(p, Single(Select(q, u, v)), v)).To(Select(And(p, q), u, v)),
		Rule("select-if-either", Select(p, u, Single(Select(q, u, v)))).To(Select(Or(p, q), u, v)),
		Rule("select-if-first-only", Select(p, Single(Select(q, v, u)), v)).To(Select(And(p, Not(q)), u, v)),
		Rule("select-if-second-only", Select(p, v, Single(Select(q, u, v)))).To(Select(And(Not(p), q), u, v)),

		Rule("select-is-or", Select(p, yes, q)).To(Or(p, q)),
		Rule("select-is-and", Select(p, q, no)).To(And(p, q)),
		Rule("select-is-and-not", Select(p, no, q)).To(And(Not(p), q)),
		Rule("select-is-or-not", Select(p, q, yes)).To(Or(Not(p), q)),
		Rule("select-is-xor", Select(p, Not(q), q)).To(Xor(p, q)),
		Rule("select-is-equivalence", Select(p, q, Not(q))).To(Not(Xor(p, q))),
	}
	for _, o := range []operator{opNeg, opNot, opSignExtend, opZeroExtend} {
		rules = append(rules,
			Rule("select-"+o.name+"s", Select(p, Single(o.of(a)), Single(o.of(b)))).To(o.of(Select(p, a, b))))
	}
	for _, o := range []operator{opAdd, opMul, opAnd, opOr, opXor} {
		rules = append(rules, Rule("select-common-"+o.name, Select(p, Single(o.of(x, a)), Single(o.of(x, b)))).
			To(o.of(x, Select(p, a, b))))
	}
	return rules
}

// conditionValueRules makes a condition that is used as 1, -1 or 0 into an extension, or a sign test into a shift.
func conditionValueRules() []*Rewrite {
	bit, mask := ZeroExtend(p), SignExtend(p)
	rules := []*Rewrite{
		Rule("select-one-or-zero", Select(p, As(Integers, one), zero)).To(bit),
		Rule("select-zero-or-one", Select(p, zero, As(Integers, one))).To(ZeroExtend(Not(p))),
		Rule("select-mask", Select(p, As(Integers, minusOne), zero)).To(mask),
		Rule("select-flipped-mask", Select(p, zero, As(Integers, minusOne))).To(SignExtend(Not(p))),
		Rule("select-condition-or-zero", Select(p, ZeroExtend(q), zero)).To(ZeroExtend(And(p, q))),
		Rule("select-zero-or-condition", Select(p, zero, ZeroExtend(q))).To(ZeroExtend(And(Not(p), q))),
		Rule("select-condition-or-one", Select(p, ZeroExtend(q), one)).To(ZeroExtend(Or(Not(p), q))),
		Rule("select-one-or-condition", Select(p, one, ZeroExtend(q))).To(ZeroExtend(Or(p, q))),
		Rule("select-increment", Select(p, Single(Add(x, one)), x)).To(Add(x, bit)),
		Rule("select-decrement", Select(p, Single(Add(x, minusOne)), x)).To(Add(x, mask)),
		Rule("select-increment-unless", Select(p, x, Single(Add(x, one)))).To(Add(x, ZeroExtend(Not(p)))),
		Rule("select-decrement-unless", Select(p, x, Single(Add(x, minusOne)))).To(Add(x, SignExtend(Not(p)))),
		Rule("select-own-bit", Select(Eq(x, zero), zero, c)).When(PowerOfTwo(c), Eq(MayOnes(x), c)).To(x),

		Rule("sign-test-is-shr", SignExtend(negative)).To(signMask),
		Rule("sign-test-is-ushr", ZeroExtend(negative)).To(signBit),
		Rule("wide-sign-test-is-shr", SignExtend(negative)).To(Narrow(signMask)),
		Rule("wide-sign-test-is-ushr", ZeroExtend(negative)).To(Narrow(signBit)),
		Rule("flipped-sign-test-is-shr", SignExtend(Not(negative))).To(Not(signMask)),
		Rule("flipped-sign-test-is-ushr", ZeroExtend(Not(negative))).To(UShr(Not(x), topBit)),
		Rule("not-out-of-sign-mask", Shr(Single(Not(x)), topBit)).To(Not(signMask)),
		Rule("bit-test-is-bit", ZeroExtend(Ne(x, zero))).When(zeroOrOne.Of(x)).To(x),
		Rule("wide-bit-test-is-bit", ZeroExtend(Ne(x, zero))).When(zeroOrOne.Of(x)).To(Narrow(x)),
		Rule("bit-test-is-mask", SignExtend(Ne(x, zero))).When(zeroOrOne.Of(x)).To(Neg(x)),
		Rule("clear-bit-test-is-xor", ZeroExtend(Eq(x, zero))).When(zeroOrOne.Of(x)).To(Xor(x, one)),
		Rule("one-bit-test-is-shift", ZeroExtend(Ne(Single(And(x, c)), zero))).When(PowerOfTwo(c)).
			To(And(UShr(x, Log2(c)), one)),
		Rule("signum-by-shifts", Or(signMask, UShr(Neg(x), topBit))).To(signum).BeforeLowering(),
		Rule("narrow-into-first-arm", As(Int32s, Narrow(Single(Select(p, y, c))))).To(Select(p, Narrow(y), Narrow(c))),
		Rule("narrow-into-second-arm", As(Int32s, Narrow(Single(Select(p, c, y))))).To(Select(p, Narrow(c), Narrow(y))),

		Rule("and-condition-mask", And(mask, y)).To(Select(p, y, zero)),
		Rule("or-condition-mask", Or(mask, y)).To(Select(p, minusOne, y)),
		Rule("xor-condition", Xor(bit, one)).To(ZeroExtend(Not(p))),
		Rule("add-condition", Add(Single(bit), c)).To(Select(p, Add(c, one), c)),
		Rule("add-condition-mask", Add(Single(mask), c)).To(Select(p, Sub(c, one), c)),
		Rule("sub-condition", Sub(c, Single(bit))).To(Select(p, Sub(c, one), c)),
		Rule("shl-condition", Shl(Single(bit), k)).To(Select(p, Shl(one, k), zero)),
	}
	for _, extend := range []operator{opZeroExtend, opSignExtend} {
		step := Single(Add(x, extend.of(q)))
		rules = append(rules,
			Rule("step-by-"+extend.name+"-if", Select(p, step, x)).To(Add(x, extend.of(And(p, q)))),
			Rule("step-by-"+extend.name+"-unless", Select(p, x, step)).To(Add(x, extend.of(And(Not(p), q)))))
	}
	for _, o := range []operator{opAnd, opOr, opXor} {
		rules = append(rules,
			Rule(o.name+"-with-sign-test", o.of(Single(bit), signBit)).To(ZeroExtend(o.of(p, negative))),
			Rule(o.name+"-with-wide-sign-test", o.of(Single(bit), Narrow(signBit))).To(ZeroExtend(o.of(p, negative))))
	}
	return rules
}

// selectOperandRules moves an op into the arms of a select, where it folds.
func selectOperandRules() []*Rewrite {
	constants := Single(Select(p, c, d))
	fewValues := UAtMost(Sub(Hi(y), Lo(y)), Int(2)) // so that comparing y folds further, as in a three-way comparison
	rules := []*Rewrite{
		Rule("sub-select-of-constants", Sub(e, constants)).To(Select(p, Sub(e, c), Sub(e, d))),
		Rule("blend-by-sub", Sub(a, Select(p, Sub(a, b), zero))).To(Select(p, b, a)),
		Rule("blend-by-sub-unless", Sub(a, Select(p, zero, Sub(a, b)))).To(Select(p, a, b)),
		Rule("blend-by-add", Add(b, Select(p, Sub(a, b), zero))).To(Select(p, a, b)),
		Rule("blend-by-add-unless", Add(b, Select(p, zero, Sub(a, b)))).To(Select(p, b, a)),
		Rule("blend-by-xor", Xor(b, Select(p, Xor(a, b), zero))).To(Select(p, a, b)),
		Rule("blend-by-xor-unless", Xor(b, Select(p, zero, Xor(a, b)))).To(Select(p, b, a)),
	}
	for _, o := range []operator{opOr, opXor, opAdd} {
		rules = append(rules,
			Rule("blend-halves-by-"+o.name, o.of(Select(p, a, zero), Select(p, zero, b))).To(Select(p, a, b)))
	}
	for _, o := range []operator{opEq, opLt, opBelow} {
		rules = append(rules,
			Rule(o.name+"-into-first-arm", o.of(Select(p, c, y), d)).When(fewValues).To(Select(p, o.of(c, d), o.of(y, d))),
			Rule(o.name+"-into-second-arm", o.of(Select(p, y, c), d)).When(fewValues).To(Select(p, o.of(y, d), o.of(c, d))))
	}
	for _, o := range []operator{opAdd, opMul, opAnd, opOr, opXor, opShl} {
		rules = append(rules, Rule(o.name+"-into-select", o.of(constants, e)).To(Select(p, o.of(c, e), o.of(d, e))))
	}
	for _, o := range []operator{opNeg, opNot, opSignExtend, opZeroExtend, opNarrow} {
		rules = append(rules, Rule(o.name+"-into-select", o.of(constants)).To(Select(p, o.of(c), o.of(d))))
	}
	return rules
}
