package rules

import (
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// smeared is x with every bit below its highest one set.
var smeared = Symbol{Name: "smeared($1)", Expand: func(x, _, _ *Term) *Term {
	return Select(Eq(x, zero), zero, UShr(minusOne, LeadingZeros(x)))
}}

// countRules covers bit counts, reversals, Compress and Expand.
func countRules() []*Rewrite {
	isZero := Eq(x, zero)
	leading, trailing := LeadingZeros(x), TrailingZeros(x)
	lowestOne, belowLowest := And(x, Neg(x)), And(Not(x), Add(x, minusOne))
	highestOne := And(x, UShr(minValue, leading))
	restCount := PopCount(And(x, Add(x, minusOne)))
	smear := smeared.Of(x)
	halfSmear := UShr(smear, one)
	word := As(Int32s, a)
	shortSwap := Single(ByteSwap(As(Int16s, Narrow(x))))
	rules := []*Rewrite{
		Rule("pop-count-is-zero", Eq(PopCount(x), zero)).To(isZero),
		Rule("pop-count-is-width", Eq(PopCount(x), width)).To(Eq(x, minusOne)),
		Rule("pop-count-of-bit", PopCount(x)).When(zeroOrOne.Of(x)).To(x),
		Rule("pop-count-of-rol", PopCount(Rol(x, n))).To(PopCount(x)),
		Rule("pop-count-of-not", Sub(width, PopCount(Not(x)))).To(PopCount(x)),
		Rule("pop-count-of-word", PopCount(ZeroExtend(word))).To(ZeroExtend(PopCount(a))),
		Rule("pop-count-of-parts", Add(PopCount(And(x, c)), PopCount(And(x, d)))).When(Eq(And(c, d), zero)).
			To(PopCount(And(x, Or(c, d)))),
		Rule("pop-count-of-rest", Select(isZero, Sub(c, one), Add(restCount, c))).To(Add(PopCount(x), Sub(c, one))),
		Rule("narrow-pop-count-of-rest", Select(isZero, Sub(c, one), Add(Narrow(restCount), c))).
			To(Add(Narrow(PopCount(x)), Sub(c, one))),
		Rule("pop-count-of-halves", Add(PopCount(Narrow(x)), As(Int32s, PopCount(Narrow(UShr(x, Int(32))))))).
			To(Narrow(PopCount(x))),

		Rule("leading-zeros-are-all", Eq(leading, width)).To(isZero),
		Rule("leading-zeros-are-none", Eq(leading, zero)).To(negative),
		Rule("bit-length-unless-zero", Select(isZero, Sub(c, width), Sub(c, leading))).To(Sub(c, leading)),
		Rule("narrow-bit-length-unless-zero", Select(isZero, d, Sub(c, Narrow(leading)))).When(Eq(d, Sub(c, WidthOf(x)))).
			To(Sub(c, Narrow(leading))),
		Rule("log-of-zero-as-of-one", Select(isZero, Sub(c, topBit), Single(Sub(c, leading)))).
			To(Sub(c, LeadingZeros(Or(x, one)))).Lowering(),
		Rule("leading-zeros-of-reverse", LeadingZeros(BitReverse(x))).To(trailing),
		Rule("leading-zeros-of-smear", LeadingZeros(smear)).To(leading),
		Rule("leading-zeros-of-highest-one", LeadingZeros(highestOne)).To(leading),
		Rule("leading-zeros-of-word", Narrow(LeadingZeros(ZeroExtend(word)))).To(Add(LeadingZeros(a), Int(32))),
		Rule("bit-length-by-smear", PopCount(smear)).To(Sub(width, leading)),
		Rule("leading-zeros-by-smear", PopCount(Not(smear))).To(leading),
		Rule("highest-one-by-sub", Sub(smear, halfSmear)).To(highestOne),
		Rule("highest-one-by-xor", Xor(smear, halfSmear)).To(highestOne),
		Rule("highest-one-by-mask", And(smear, Not(halfSmear))).To(highestOne),
		Rule("highest-one-by-and", And(x, Not(halfSmear))).To(highestOne),
		Rule("highest-one-by-test", Select(isZero, zero, UShr(minValue, leading))).To(highestOne),
		Rule("highest-one-by-index", Shl(one, Sub(topBit, leading))).To(UShr(minValue, leading)),

		Rule("trailing-zeros-are-all", Eq(trailing, width)).To(isZero),
		Rule("trailing-zeros-are-none", Eq(trailing, zero)).To(Ne(And(x, one), zero)),
		Rule("trailing-zeros-of-reverse", TrailingZeros(BitReverse(x))).To(leading),
		Rule("trailing-zeros-of-neg", TrailingZeros(Neg(x))).To(trailing),
		Rule("trailing-zeros-of-lowest-one", TrailingZeros(lowestOne)).To(trailing),
		Rule("trailing-zeros-by-pop-count", PopCount(belowLowest)).To(trailing),
		Rule("trailing-zeros-by-low-zeros", PopCount(Not(Or(x, Neg(x))))).To(trailing),
		Rule("trailing-zeros-by-high-ones", PopCount(Or(x, Neg(x)))).To(Sub(width, trailing)),
		Rule("trailing-zeros-by-leading", LeadingZeros(belowLowest)).To(Sub(width, trailing)),
		Rule("trailing-zeros-by-lowest-one", Select(isZero, width, Sub(topBit, LeadingZeros(lowestOne)))).To(trailing),
		Rule("lowest-one-by-index", Select(isZero, zero, Shl(one, trailing))).To(lowestOne),

		Rule("byte-swap-of-byte", ByteSwap(As(Int8s, x))).To(x),
		Rule("unsigned-short-swap", ZeroExtend(shortSwap)).To(UShr(ByteSwap(x), Sub(width, Int(16)))),
		Rule("signed-short-swap", SignExtend(shortSwap)).To(Shr(ByteSwap(x), Sub(width, Int(16)))),
		Rule("compress-one-bit", Compress(x, Shl(one, n))).To(And(UShr(x, n), one)),
		Rule("compress-high-bits", Compress(x, Shl(minusOne, n))).To(UShr(x, n)),
		Rule("compress-field", Compress(x, c)).When(oneRun.Of(c)).To(And(UShr(x, Log2(c)), UShr(c, Log2(c)))),
		Rule("compress-expanded", Compress(Single(Expand(x, y)), y)).To(And(x, Compress(y, y))),
		Rule("expand-zero", Expand(zero, y)).To(zero),
		Rule("expand-all-ones", Expand(minusOne, y)).To(y),
		Rule("expand-one-bit", Expand(x, Shl(one, n))).To(Shl(And(x, one), n)),
		Rule("expand-high-bits", Expand(x, Shl(minusOne, n))).To(Shl(x, n)),
		Rule("expand-field", Expand(x, c)).When(oneRun.Of(c)).To(And(Shl(x, Log2(c)), c)),
		Rule("expand-compressed", Expand(Compress(x, y), y)).To(And(x, y)),
	}
	counts := []operator{{"pop-count", nodes.PopCount}, {"leading-zeros", nodes.LeadingZeros}, {"trailing-zeros", nodes.TrailingZeros}}
	for _, o := range counts {
		count, ofZero := o.of(x), o.of(Like(x, zero))
		rules = append(rules,
			Rule(o.name+"-unless-zero", Select(isZero, ofZero, count)).To(count),
			Rule("narrow-"+o.name+"-unless-zero", Select(isZero, c, Narrow(count))).When(Eq(c, Narrow(ofZero))).To(Narrow(count)))
	}
	for _, o := range []operator{opByteSwap, opBitReverse} {
		rules = append(rules,
			Rule(o.name+"-twice", o.of(o.of(x))).To(x),
			Rule("pop-count-of-"+o.name, PopCount(o.of(x))).To(PopCount(x)))
	}
	return rules
}

// oneRun holds if the ones of c are adjacent.
var oneRun = Symbol{Name: "oneRun($1)", Expand: func(c, _, _ *Term) *Term {
	return And(Ne(c, zero), Eq(And(Add(c, And(c, Neg(c))), c), zero))
}}
