package rules

import (
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// order is one of the two ways to compare integers.
type order struct {
	less, min, max operator
	lo, hi         func(x *Term) *Term
	greatest       *Term
}

func minMaxRules() []*Rewrite {
	signed := order{opLt, operator{"min", nodes.Min}, operator{"max", nodes.Max}, Lo, Hi, maxValue}
	unsigned := order{opBelow, operator{"umin", nodes.UMin}, operator{"umax", nodes.UMax}, ULo, UHi, minusOne}
	rules := append(signed.rules(), unsigned.rules()...)
	for _, o := range []operator{signed.min, signed.max} {
		rules = append(rules, Rule(o.name+"-of-offsets", o.of(Add(x, c), Add(x, d))).
			When(AddFits(x, c), AddFits(x, d)).To(Add(x, o.of(c, d))))
	}
	for _, o := range []operator{opAdd, opMul, opXor} {
		rules = append(rules, Rule(o.name+"-min-and-max", o.of(Min(a, b), Max(a, b))).To(o.of(a, b)))
	}
	return append(rules, absRules()...)
}

func (o order) rules() []*Rewrite {
	less, least, most := o.less.of, o.min.of, o.max.of
	minName, maxName := o.min.name, o.max.name
	next := Add(c, one)
	hasNext := Ne(c, o.greatest)
	ordered := Not(less(d, c))
	rules := []*Rewrite{
		Rule(minName+"-by-test", Select(less(a, b), a, b)).To(least(a, b)),
		Rule(maxName+"-by-test", Select(less(a, b), b, a)).To(most(a, b)),
		Rule(minName+"-by-inclusive-test", Select(less(x, next), x, c)).When(hasNext).To(least(x, c)),
		Rule(maxName+"-by-inclusive-test", Select(less(x, next), c, x)).When(hasNext).To(most(x, c)),
		Rule(minName+"-by-stamps", least(a, b)).When(Not(less(o.lo(b), o.hi(a)))).To(a),
		Rule(maxName+"-by-stamps", most(a, b)).When(Not(less(o.lo(b), o.hi(a)))).To(b),
		Rule(minName+"-absorbs-"+maxName, least(a, most(a, b))).To(a),
		Rule(maxName+"-absorbs-"+minName, most(a, least(a, b))).To(a),

		Rule(maxName+"-then-"+minName, most(Single(least(x, d)), c)).When(ordered).To(least(most(x, c), d)),
		Rule(minName+"-under-lower-test", Select(less(x, e), c, least(x, d))).
			When(ordered, Or(Eq(e, c), And(Eq(e, next), hasNext))).To(least(most(x, c), d)),
		Rule(maxName+"-under-upper-test", Select(less(x, e), most(x, d), c)).
			When(Not(less(c, d)), Or(Eq(e, c), And(Eq(e, next), hasNext))).To(least(most(x, d), c)),
	}
	for _, pick := range []operator{o.min, o.max} {
		rules = append(rules,
			Rule(pick.name+"-self", pick.of(x, x)).To(x),
			Rule(pick.name+"-again", pick.of(a, pick.of(a, b))).To(pick.of(a, b)),
			Rule(pick.name+"-constants", pick.of(pick.of(x, c), d)).To(pick.of(x, pick.of(c, d))))
	}
	return rules
}

// absRules finds absolute values, and the minima and maxima that are written with sign masks.
func absRules() []*Rewrite {
	testsSign := UAtMost(c, one)
	difference := Sub(a, b)
	return []*Rewrite{
		Rule("abs-by-test", Select(Lt(x, c), Neg(x), x)).When(testsSign).To(Abs(x)),
		Rule("neg-abs-by-test", Select(Lt(x, c), x, Neg(x))).When(testsSign).To(Neg(Abs(x))),
		Rule("abs-difference-by-test", Select(Lt(difference, c), Sub(b, a), difference)).When(testsSign).To(Abs(difference)),
		Rule("abs-difference-by-order", Select(Lt(a, b), Sub(b, a), difference)).When(SubFits(a, b)).To(Abs(difference)),
		Rule("abs-by-max", Max(x, Neg(x))).To(Abs(x)),
		Rule("neg-abs-by-min", Min(x, Neg(x))).To(Neg(Abs(x))),
		Rule("abs-by-xor-then-sub", Sub(Xor(x, signMask), signMask)).To(Abs(x)),
		Rule("abs-by-xor-then-add", Add(Xor(x, signMask), signBit)).To(Abs(x)),
		Rule("abs-by-add-then-xor", Xor(Add(x, signMask), signMask)).To(Abs(x)),
		Rule("abs-by-sub-then-xor", Xor(Sub(x, signBit), signMask)).To(Abs(x)),
		Rule("abs-by-sign", Mul(x, Or(signMask, one))).To(Abs(x)),
		Rule("abs-by-selected-sign", Mul(x, Select(Lt(x, c), minusOne, one))).When(testsSign).To(Abs(x)),
		Rule("abs-by-signum", Mul(x, signum)).To(Abs(x)),
		Rule("abs-by-doubling", Sub(x, And(Shl(x, one), signMask))).To(Abs(x)),
		Rule("neg-abs-by-mask", Sub(signMask, Xor(x, signMask))).To(Neg(Abs(x))),
		Rule("abs-abs", Abs(Abs(x))).To(Abs(x)),
		Rule("abs-neg", Abs(Neg(x))).To(Abs(x)),
		Rule("abs-of-non-negative", Abs(x)).When(NonNegative(x)).To(x),
		Rule("abs-of-non-positive", Abs(x)).When(AtMost(Hi(x), zero)).To(Neg(x)),

		Rule("min-zero-by-mask", And(x, signMask)).To(Min(x, zero)),
		Rule("max-zero-by-mask", And(x, Not(signMask))).To(Max(x, zero)),
		Rule("max-zero-by-flipped-mask", And(x, Shr(Not(x), topBit))).To(Max(x, zero)),
		Rule("max-zero-by-sub", Sub(x, Min(x, zero))).To(Max(x, zero)),
		Rule("min-by-difference", Add(b, Min(difference, zero))).When(SubFits(a, b)).To(Min(a, b)),
		Rule("max-by-difference", Sub(a, Min(difference, zero))).When(SubFits(a, b)).To(Max(a, b)),
		Rule("max-by-sum", Sub(Add(a, b), Min(a, b))).To(Max(a, b)),
		Rule("min-by-sum", Sub(Add(a, b), Max(a, b))).To(Min(a, b)),
		Rule("max-by-nots", Not(Min(Not(a), Not(b)))).To(Max(a, b)),
		Rule("min-by-nots", Not(Max(Not(a), Not(b)))).To(Min(a, b)),
	}
}
