package snippets_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/expand"
)

func without(ops ...nodes.Op) func(nodes.View, nodes.ID) bool {
	return func(v nodes.View, n nodes.ID) bool { return !slices.Contains(ops, v.Op(n)) }
}

// checkLowering compares a function of two numbers before and after its lowering.
func checkLowering(t *testing.T, typ nodes.Type, supports func(nodes.View, nodes.ID) bool, body func(b *nodes.Builder, x, y nodes.ID) nodes.ID) {
	t.Helper()
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: []nodes.Type{typ, typ}, Results: []nodes.Type{typ}}), nil)
	b.Return(body(b, b.Param(0), b.Param(1)))
	original, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	lowered := original.Clone()
	lowering, err := snippets.NewLowering(nil, expand.Portable()...)
	if err == nil {
		err = lowering.Lower(lowered, supports)
	}
	if err == nil {
		err = nodes.Verify(lowered)
	}
	if err != nil {
		t.Fatal(err)
	}
	for n := range lowered.Nodes() {
		if !supports(lowered.View, n) {
			t.Fatalf("%v is left:\n%v", n, lowered)
		}
	}
	for _, args := range [][2]float64{{100.5, 7}, {3, 11}, {-1e20, 0.3}, {math.Pi, math.Pi}} {
		x, y := typ.Truncate(typ.FloatBits(args[0])), typ.Truncate(typ.FloatBits(args[1]))
		want, _ := eval.Run(original, nil, x, y)
		if got, err := eval.Run(lowered, nil, x, y); err != nil || got[0] != want[0] {
			t.Errorf("on %v: got %x with error %v, want %x", args, got, err, want)
		}
	}
}

func TestBranchingExpansionsArePinnedWhereAllUsesSeeThem(t *testing.T) {
	checkLowering(t, nodes.F64, without(nodes.Rem, nodes.FMA), func(b *nodes.Builder, x, y nodes.ID) nodes.ID {
		shared := b.Rem(b.Rem(x, y), b.Float(nodes.F64, 2.5))
		sum := b.Var(b.Float(nodes.F64, 1))
		b.For(b.Int(nodes.I32, 0), b.Int(nodes.I32, 5), func(nodes.ID) {
			b.IfElse(b.Lt(b.Rem(b.Get(sum), y), x),
				func() { b.Set(sum, b.Op(nodes.FMA, b.Get(sum), y, shared)) },
				func() { b.Set(sum, b.Rem(b.Add(b.Get(sum), shared), x)) })
		})
		return b.Add(b.Get(sum), b.Rem(y, x))
	})
}

func TestExpansionsAreExpandedInTurn(t *testing.T) {
	checkLowering(t, nodes.I64, without(nodes.LeadingZeros, nodes.PopCount, nodes.BitReverse, nodes.ByteSwap),
		func(b *nodes.Builder, x, y nodes.ID) nodes.ID {
			return b.Add(b.Op(nodes.LeadingZeros, x), b.Op(nodes.BitReverse, y))
		})
}

func TestVectorOpsAreDoneByLanes(t *testing.T) {
	scalarsOnly := func(v nodes.View, n nodes.ID) bool {
		return !v.Type(n).IsVector() || without(nodes.PopCount, nodes.Mul, nodes.Below, nodes.Select)(v, n)
	}
	checkLowering(t, nodes.I64, scalarsOnly, func(b *nodes.Builder, x, y nodes.ID) nodes.ID {
		four := nodes.I64.Vector(4)
		v := b.Make(nodes.Spec{Op: nodes.Lanes, Type: four}, x, y, b.Neg(x), b.Not(y))
		w := b.Mul(b.Op(nodes.PopCount, b.Add(v, v)), b.Convert(nodes.Broadcast, four, y))
		return b.Make(nodes.Spec{Op: nodes.Reduce, Type: nodes.I64, Aux: uint64(nodes.Add)}, b.Select(b.Below(v, w), v, w))
	})
}

func TestAnExpansionThatUsesItsOwnOpIsReported(t *testing.T) {
	itself := snippets.Define("itself", "param %x int64\nresult int64\nb0:\n\t%0 = not %x\n\t%1 = PopCount %0\n\treturn %1\n")
	lowering, err := snippets.NewLowering(nil, snippets.Expansion{Op: nodes.PopCount, Snippet: itself})
	if err != nil {
		t.Fatal(err)
	}
	types := []nodes.Type{nodes.I64}
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: types, Results: types}), nil)
	b.Return(b.Op(nodes.PopCount, b.Param(0)))
	if err := lowering.Lower(b.Graph(), without(nodes.PopCount)); err == nil || !strings.Contains(err.Error(), "PopCount never ends") {
		t.Errorf("got %v", err)
	}
}
