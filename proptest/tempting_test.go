package proptest_test

import (
	"errors"
	"slices"
	"testing"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest"
)

// temptingRules are rewrites that look right and are not. Each is confined to
// int, long or double, where the counterexamples are far rarer than at 8 bits.
func temptingRules() []*Rewrite {
	x, y, n := VarOf(Int32s, "x"), VarOf(Int32s, "y"), VarOf(Int32s, "n")
	c, d, long := ConstVar("c"), ConstVar("d"), VarOf(Int64s, "long")
	f, g := VarOf(Float64s, "f"), VarOf(Float64s, "g")
	zero, one, two := Int(0), Int(1), Int(2)
	return []*Rewrite{
		Rule("halve-by-shift", Div(x, two)).To(Shr(x, one)),
		Rule("parity-by-mask", Rem(x, two)).To(And(x, one)),
		Rule("double-and-halve", Div(Mul(x, two), two)).To(x),
		Rule("halve-negated", Div(Neg(x), two)).To(Neg(Div(x, two))),
		Rule("divide-twice", Div(Div(x, c), d)).When(Lt(zero, c), Lt(zero, d), Lt(zero, Mul(c, d))).To(Div(x, Mul(c, d))),
		Rule("divide-by-itself", Eq(x, zero)).Do("false, if only x / x asks", forgetZeroTest).Examples(func() []*Term { return []*Term{Div(x, x)} }),
		Rule("successor-is-greater", Lt(x, Add(x, one))).To(True()),
		Rule("compare-by-difference", Lt(Sub(x, y), zero)).To(Lt(x, y)),
		Rule("compare-negated", Lt(Neg(x), Neg(y))).To(Lt(y, x)),
		Rule("abs-is-not-negative", Lt(Abs(x), zero)).To(False()),
		Rule("double-is-zero", Eq(Mul(x, two), zero)).To(Eq(x, zero)),
		Rule("add-shift-counts", Shl(Shl(x, Int(16)), Int(16))).To(Shl(x, Int(32))),
		Rule("rotate-by-adding", Add(Shl(x, n), UShr(x, Neg(n)))).To(Rol(x, n)),
		Rule("narrow-shift", Narrow(Shl(long, SignExtend(n)))).To(Shl(Narrow(long), n)),
		Rule("extend-successor", SignExtend(Add(x, one))).To(Add(SignExtend(x), one)),
		Rule("masked-index", Below(And(x, Sub(y, one)), y)).To(Lt(zero, y)),
		Rule("high-half-by-one", MulHigh(long, one)).To(zero),
		Rule("int-through-float", FloatToInt(As(Float32s, IntToFloat(x)))).To(x),
		Rule("int-through-long", As(Int32s, Narrow(As(Int64s, FloatToInt(f))))).To(FloatToInt(f)),
		Rule("float-through-double", FloatConvert(As(Float64s, IntToFloat(long)))).To(IntToFloat(long)),
		Rule("add-zero", Add(f, Float(0))).To(f),
		Rule("subtract-from-zero", Sub(Float(0), f)).To(Neg(f)),
		Rule("multiply-by-zero", Mul(f, Float(0))).To(Float(0)),
		Rule("negate-difference", Neg(Sub(f, g))).To(Sub(g, f)),
		Rule("reassociate", Add(Add(f, Float(0.2)), Float(0.3))).To(Add(f, Add(Float(0.2), Float(0.3)))),
		Rule("multiply-by-a-tenth", Div(f, Float(10))).To(Mul(f, Float(0.1))),
		Rule("fuse", Sub(Mul(f, Float(10)), Float(1))).To(FMA(f, Float(10), Float(-1))),
		Rule("negate-less", Not(Lt(f, g))).To(Le(g, f)),
		Rule("min-by-test", Select(Lt(f, g), f, g)).To(Min(f, g)),
		Rule("max-absorbs-min", Max(f, Min(f, g))).To(f),
	}
}

// forgetZeroTest is what "x / x is 1" comes to, since the test of a divisor is a node of its own.
func forgetZeroTest(s nodes.Scratch, m Match) nodes.ID {
	for user := range s.Users(s.Arg(m.Root, 0)) {
		if s.Op(user) == nodes.Div && s.Arg(user, 0) == s.Arg(user, 1) {
			return s.Const(nodes.Bool, 0)
		}
	}
	return m.Root
}

func TestTemptingRulesAreCaughtWithEverySeed(t *testing.T) {
	c := newCompiler(t)
	for _, r := range temptingRules() {
		r.Name = "tempting-" + r.Name
		for seed := range uint64(20) {
			if err := (proptest.Tester{Compiler: c, Seed: seed}).CheckRules(r); !errors.Is(err, proptest.ErrWrong) {
				t.Errorf("%v, with seed %d: %v", r, seed, err)
			}
		}
	}
}

func TestZ3RefutesTemptingRules(t *testing.T) {
	// These are for tests alone: one is Go code, and z3 is slow at the others' circuits.
	beyondZ3 := []string{"divide-by-itself", "divide-twice", "reassociate", "multiply-by-a-tenth", "fuse", "negate-difference"}
	rules := slices.DeleteFunc(temptingRules(), func(r *Rewrite) bool { return slices.Contains(beyondZ3, r.Name) })
	proofs, err := proptest.Tester{}.Prove(t.Context(), nil, rules...)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range proofs {
		if p.Verdict != proptest.Refuted || p.Counterexample == "" {
			t.Error(p)
		}
	}
}
