package rules

import . "github.com/goblet-jit/goblet/canon/rule"

func multiplicationRules() []*Rewrite {
	wordA, wordB := As(Int32s, a), As(Int32s, b)
	signedProduct := Mul(SignExtend(wordA), SignExtend(wordB))
	unsignedProduct := Mul(ZeroExtend(wordA), ZeroExtend(wordB))
	half := Int(32)
	return []*Rewrite{
		Rule("mul-one", Mul(x, one)).To(x),
		Rule("mul-minus-one", Mul(x, minusOne)).To(Neg(x)),
		Rule("mul-constants", Mul(Mul(x, c), d)).To(Mul(x, Mul(c, d))),
		Rule("mul-shifted", Mul(Shl(x, k), c)).To(Mul(x, Shl(c, k))),
		Rule("mul-power-of-two", Mul(x, c)).When(PowerOfTwo(c)).To(Shl(x, Log2(c))),
		Rule("mul-negs", Mul(Neg(a), Neg(b))).To(Mul(a, b)),
		Rule("mul-neg-by-constant", Mul(Neg(x), c)).To(Mul(x, Neg(c))),
		Rule("mul-neg-outward", Mul(Single(Neg(a)), b)).When(varies.Of(b)).To(Neg(Mul(a, b))),
		Rule("mul-by-shifted-one", Mul(x, Shl(one, n))).To(Shl(x, n)),
		Rule("mul-by-condition", Mul(x, ZeroExtend(p))).To(Select(p, x, zero)),
		Rule("mul-abs-square", Mul(Abs(x), Abs(x))).To(Mul(x, x)),
		Rule("neg-product", Neg(Single(Mul(x, c)))).To(Mul(x, Neg(c))),
		Rule("neg-shifted", Neg(Single(Shl(x, k)))).To(Mul(x, Shl(minusOne, k))).BeforeLowering(),
		Rule("shl-neg", Shl(Single(Neg(x)), k)).To(Mul(x, Shl(minusOne, k))).BeforeLowering(),
		Rule("shl-product", Shl(Single(Mul(x, c)), k)).To(Mul(x, Shl(c, k))),
		Rule("add-common-factor", Add(Single(Mul(a, x)), Single(Mul(a, y)))).To(Mul(a, Add(x, y))),
		Rule("sub-common-factor", Sub(Single(Mul(a, x)), Single(Mul(a, y)))).To(Mul(a, Sub(x, y))),

		Rule("mul-high-one", MulHigh(x, one)).To(signMask),
		Rule("wide-product-is-mul-high", Shr(Single(signedProduct), half)).To(SignExtend(MulHigh(a, b))).BeforeLowering(),
		Rule("wide-product-bits-are-mul-high", UShr(Single(signedProduct), half)).To(ZeroExtend(MulHigh(a, b))).BeforeLowering(),
		Rule("wide-product-is-umul-high", UShr(Single(unsignedProduct), half)).To(ZeroExtend(UMulHigh(a, b))).BeforeLowering(),

		Rule("sub-self-cannot-overflow", SubOverflows(x, x)).To(no),
	}
}
