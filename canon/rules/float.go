package rules

import (
	"math"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// floatRules keeps every result exact, signed zeros included. Only the payload of a NaN may change.
func floatRules() []*Rewrite {
	h := ConstVarOf(Floats, "h")
	plusZero, minusZero := Float(0), Float(math.Copysign(0, -1))
	plusInfinity, minusInfinity := Float(math.Inf(1)), Float(math.Inf(-1))
	finite := And(NotNaN(f), And(Lt(minusInfinity, Lo(f)), Lt(Hi(f), plusInfinity)))
	rules := []*Rewrite{
		Rule("float-add-minus-zero", Add(f, minusZero)).To(f),
		Rule("float-add-neg", Add(f, Neg(g))).To(Sub(f, g)),
		Rule("float-sub-constant", Sub(f, h)).To(Add(f, Neg(h))),
		Rule("float-sub-from-minus-zero", Sub(minusZero, f)).To(Neg(f)),
		Rule("float-sub-neg", Sub(f, Neg(g))).To(Add(f, g)),
		Rule("float-sub-self", Sub(f, f)).When(finite).To(plusZero),
		Rule("float-mul-one", Mul(f, Float(1))).To(f),
		Rule("float-mul-minus-one", Mul(f, Float(-1))).To(Neg(f)),
		Rule("float-mul-two", Mul(f, Float(2))).To(Add(f, f)),
		Rule("float-mul-negs", Mul(Neg(f), Neg(g))).To(Mul(f, g)),
		Rule("float-mul-neg-by-constant", Mul(Neg(f), h)).To(Mul(f, Neg(h))),
		Rule("float-mul-abs-square", Mul(Abs(f), Abs(f))).To(Mul(f, f)),
		Rule("float-div-negs", Div(Neg(f), Neg(g))).To(Div(f, g)),
		Rule("float-div-neg-by-constant", Div(Neg(f), h)).To(Div(f, Neg(h))),
		Rule("float-div-by-power-of-two", Div(f, h)).When(Eq(mantissa.Of(h), Float(0.5)), Lt(Abs(Div(Float(1), h)), plusInfinity)).
			To(Mul(f, Div(Float(1), h))),
		Rule("float-neg-neg", Neg(Neg(f))).To(f),
		Rule("float-neg-product", Neg(Single(Mul(f, h)))).To(Mul(f, Neg(h))),
		Rule("float-abs-abs", Abs(Abs(f))).To(Abs(f)),
		Rule("float-abs-neg", Abs(Neg(f))).To(Abs(f)),
		Rule("float-abs-of-positive", Abs(f)).When(Lt(plusZero, Lo(f))).To(f),
		Rule("float-abs-by-test", Select(Lt(plusZero, f), f, Sub(plusZero, f))).To(Abs(f)),
		Rule("float-abs-by-inclusive-test", Select(Le(f, plusZero), Sub(plusZero, f), f)).To(Abs(f)),
		Rule("float-abs-by-mask", Reinterpret(And(Reinterpret(f), maxValue))).To(Abs(f)),
		Rule("float-neg-by-sign-bit", Reinterpret(Add(Reinterpret(f), minValue))).To(Neg(f)),
		Rule("float-trunc-by-test", Select(Lt(f, plusZero), Ceil(f), Floor(f))).To(Trunc(f)),
		Rule("float-trunc-by-inclusive-test", Select(Le(plusZero, f), Floor(f), Ceil(f))).To(Trunc(f)),
		Rule("float-select-equal", Select(Eq(f, h), h, f)).When(Ne(h, plusZero)).To(f),
		Rule("float-min-infinity", Min(f, plusInfinity)).To(f),
		Rule("float-max-infinity", Max(f, minusInfinity)).To(f),

		Rule("float-lt-self", Lt(f, f)).To(no),
		Rule("float-eq-self", Eq(f, f)).When(NotNaN(f)).To(yes),
		Rule("float-le-self", Le(f, f)).To(Eq(f, f)),
		Rule("float-nan-or-less", Or(Ne(f, f), Lt(f, h))).When(Eq(h, h)).To(Not(Le(h, f))),
	}
	for _, o := range []operator{{"min", nodes.Min}, {"max", nodes.Max}} {
		rules = append(rules,
			Rule("float-"+o.name+"-self", o.of(f, f)).To(f),
			Rule("float-"+o.name+"-nan", o.of(f, h)).When(Ne(h, h)).To(h),
			Rule("float-"+o.name+"-again", o.of(f, o.of(f, g))).To(o.of(f, g)))
	}
	return append(rules, floatConversionRules()...)
}

// mantissa is the magnitude of a float constant, scaled by a power of two into [0.5, 1).
var mantissa = Symbol{Name: "mantissa($1)", Compute: func(t nodes.Type, bits, _ uint64) uint64 {
	fraction, _ := math.Frexp(t.Float(bits))
	return t.FloatBits(math.Abs(fraction))
}}

// floatConversionRules drops detours through double. A double has more than twice a float's precision,
// so rounding one operation's result twice gives the same as rounding it once.
func floatConversionRules() []*Rewrite {
	h := ConstVarOf(Float64s, "h")
	wideF, wideG := FloatConvert(As(Float32s, f)), FloatConvert(As(Float32s, g))
	narrowH := As(Float32s, FloatConvert(h))
	exactH := Eq(FloatConvert(narrowH), h)
	exactA, exactB := As(Float64s, IntToFloat(As(Int32s, a))), As(Float64s, IntToFloat(As(Int32s, b)))
	truncated, converted := FloatToInt(f), IntToFloat(x)
	fitsFloat := And(AtMost(Int(-1<<24), Lo(x)), AtMost(Hi(x), Int(1<<24)))
	fitsDouble := And(AtMost(Int(-1<<53), Lo(x)), AtMost(Hi(x), Int(1<<53)))
	rules := []*Rewrite{
		Rule("reinterpret-twice", Reinterpret(Reinterpret(u))).To(u),
		Rule("float-through-double", FloatConvert(wideF)).To(f),
		Rule("int-through-double", FloatToInt(exactA)).To(a),
		Rule("int-through-double-to-long", FloatToInt(exactA)).To(SignExtend(a)),
		Rule("int-through-double-to-float", FloatConvert(exactA)).To(IntToFloat(a)),
		Rule("small-int-through-float", FloatToInt(converted)).When(fitsFloat).To(As(Int32s|Int64s, x)),
		Rule("small-long-through-double", FloatToInt(As(Float64s, converted))).When(fitsDouble).To(As(Int64s, x)),
		Rule("truncated-through-float", FloatToInt(Like(f, IntToFloat(truncated)))).To(Like(truncated, truncated)),
		Rule("converted-through-int", IntToFloat(Like(x, FloatToInt(converted)))).To(Like(converted, converted)),
		Rule("int-to-float-through-long", IntToFloat(SignExtend(As(Int32s, a)))).To(IntToFloat(a)),
		Rule("float-to-int-through-double", FloatToInt(wideF)).To(FloatToInt(f)),
		Rule("float-to-int-truncates", FloatToInt(Trunc(f))).To(FloatToInt(f)),
		Rule("eq-converted-ints", Eq(exactA, exactB)).To(Eq(a, b)),
		Rule("lt-converted-ints", Lt(exactA, exactB)).To(Lt(a, b)),
		Rule("le-converted-ints", Le(exactA, exactB)).To(AtMost(a, b)),
	}
	for _, o := range []operator{opAdd, opSub, opMul, {"div", nodes.Div}} {
		rules = append(rules,
			Rule("float-"+o.name+"-through-double", FloatConvert(o.of(wideF, wideG))).To(o.of(f, g)),
			Rule("float-"+o.name+"-constant-through-double", FloatConvert(o.of(wideF, h))).When(exactH).To(o.of(f, narrowH)))
	}
	for _, o := range []operator{{"sqrt", nodes.Sqrt}, opNeg, {"abs", nodes.Abs}} {
		rules = append(rules, Rule("float-"+o.name+"-through-double", FloatConvert(o.of(wideF))).To(o.of(f)))
	}
	for _, o := range []operator{opEq, opLt, {"le", nodes.Le}} {
		rules = append(rules,
			Rule(o.name+"-widened-floats", o.of(wideF, wideG)).To(o.of(f, g)),
			Rule(o.name+"-widened-float-with-constant", o.of(wideF, h)).When(exactH).To(o.of(f, narrowH)))
		if o != opEq {
			rules = append(rules, Rule(o.name+"-constant-with-widened-float", o.of(h, wideF)).When(exactH).To(o.of(narrowH, f)))
		}
	}
	roundings := []operator{{"floor", nodes.Floor}, {"ceil", nodes.Ceil}, {"trunc", nodes.Trunc}, {"round", nodes.RoundEven}}
	for _, o := range roundings {
		rules = append(rules,
			Rule(o.name+"-of-widened", o.of(Single(wideF))).To(FloatConvert(o.of(f))),
			Rule(o.name+"-of-integer", o.of(IntToFloat(x))).To(IntToFloat(x)))
		for _, inner := range roundings {
			rules = append(rules, Rule(o.name+"-of-"+inner.name, o.of(inner.of(f))).To(inner.of(f)))
		}
	}
	return rules
}
