package expand_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/expand"
)

func graphOf(t *testing.T, op nodes.Op, operand nodes.Type) *nodes.Graph {
	t.Helper()
	info, _ := (*nodes.Registry)(nil).Lookup(op)
	signature := nodes.Signature{Params: slices.Repeat([]nodes.Type{operand}, info.Arity), Results: []nodes.Type{operand}}
	if info.Shape == nodes.Predicate {
		signature.Results[0] = nodes.Bool
	}
	b := nodes.NewBuilder(nodes.NewGraph(nil, op.String(), signature), nil)
	var args []nodes.ID
	for i := range info.Arity {
		args = append(args, b.Param(i))
	}
	b.Return(b.Op(op, args...))
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// sample favours few or many one bits, and for floats the ends of the range and exponents near zero.
func sample(r *rand.Rand, t nodes.Type) uint64 {
	bits := [...]uint64{r.Uint64(), r.Uint64() & r.Uint64() & r.Uint64(), r.Uint64() >> r.IntN(65), 1 << r.IntN(64), r.Uint64() << r.IntN(65)}[r.IntN(5)]
	if bits = t.Truncate(bits ^ -r.Uint64N(2)); !t.IsFloat() || r.IntN(3) == 0 {
		return bits
	}
	fraction, _ := math.Frexp(t.Float(bits))
	if r.IntN(8) == 0 {
		return t.FloatBits([...]float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), 0.5, -1.5, 2.5, 1}[r.IntN(8)])
	}
	return t.FloatBits(math.Ldexp(fraction, [...]int{r.IntN(8), r.IntN(120) - 60, r.IntN(60) - 560, r.IntN(20) - 80}[r.IntN(4)]))
}

func arguments(r *rand.Rand, op nodes.Op, types []nodes.Type) []uint64 {
	t, args := types[0], make([]uint64, len(types))
	for i := range args {
		args[i] = sample(r, t)
	}
	if op == nodes.FMA && r.IntN(2) == 0 { // an addend that cancels the product, or barely touches it
		addend := math.Ldexp(-t.Float(args[0])*t.Float(args[1]), r.IntN(2)*(r.IntN(240)-120))
		args[2] = t.Truncate(t.FloatBits(addend) + r.Uint64N(3) - 1)
	}
	if op >= nodes.Div && op <= nodes.URem && t.IsInt() && args[1] == 0 {
		args[1] = 1
	}
	return args
}

// compare checks a function against the evaluator's meaning of an op.
func compare(t *testing.T, op nodes.Op, operand nodes.Type, run func(args, results []uint64) error) {
	t.Helper()
	g := graphOf(t, op, operand)
	meaning, result := eval.Meanings(nil).Lookup(nil, op, operand), g.Signature.Results[0]
	r, got, count := rand.New(rand.NewPCG(1, uint64(op))), make([]uint64, 1), 3000
	if operand.IsFloat() {
		count = 20_000 * len(g.Signature.Params)
	}
	for range count {
		args := arguments(r, op, g.Signature.Params)
		want, _ := meaning(eval.Operation{Type: result, Operand: operand, Args: args})
		err := run(args, got)
		if err != nil || got[0] != want && !(result.IsFloat() && math.IsNaN(result.Float(want)) && math.IsNaN(result.Float(got[0]))) {
			t.Fatalf("on %#x: got %#x with error %v, want %#x", args, got[0], err, want)
		}
	}
}

// forEachCase runs a test on every op and type that some expansion takes.
func forEachCase(t *testing.T, test func(t *testing.T, op nodes.Op, operand nodes.Type, lowered *nodes.Graph)) {
	lowering, err := snippets.NewLowering(nil, expand.Portable()...)
	if err != nil {
		t.Fatal(err)
	}
	for op, info := range (*nodes.Registry)(nil).All() {
		expanded := false
		for operand := nodes.I8; operand <= nodes.F64 && lowering.Expands(op); operand++ {
			if !info.Types.Has(operand) {
				continue
			}
			g := graphOf(t, op, operand)
			supports := func(v nodes.View, n nodes.ID) bool { return v.Op(n) != op || v.Type(v.Arg(n, 0)) != operand }
			if err := lowering.Lower(g, supports); err != nil {
				t.Fatal(err)
			}
			if !slices.ContainsFunc(slices.Collect(g.Nodes()), func(n nodes.ID) bool { return !supports(g.View, n) }) {
				expanded = true
				t.Run(fmt.Sprint(op, "/", operand), func(t *testing.T) { test(t, op, operand, g) })
			}
		}
		if lowering.Expands(op) && !expanded {
			t.Errorf("%v was expanded at no type", op)
		}
	}
}

func TestExpansionsComputeTheirOps(t *testing.T) {
	forEachCase(t, func(t *testing.T, op nodes.Op, operand nodes.Type, lowered *nodes.Graph) {
		if err := nodes.Verify(lowered); err != nil {
			t.Fatal(err)
		}
		program, err := eval.Prepare(lowered, eval.Config{})
		if err != nil {
			t.Fatal(err)
		}
		compare(t, op, operand, func(args, results []uint64) error { return program.Run(nil, args, results) })
	})
}

func TestThePlainestCPUHasEveryOp(t *testing.T) {
	c, err := goblet.NewCompiler(goblet.WithChecks(), goblet.Disable("sse4.2"))
	if err != nil {
		t.Fatal(err)
	}
	forEachCase(t, func(t *testing.T, op nodes.Op, operand nodes.Type, _ *nodes.Graph) {
		g := graphOf(t, op, operand)
		f := c.Machine().Declare(g.Name, g.Signature)
		body, err := c.Compile(context.Background(), g)
		if err == nil {
			_, err = f.Install(body)
		}
		if err != nil {
			t.Fatal(err)
		}
		compare(t, op, operand, func(args, results []uint64) error { return c.Machine().Call(context.Background(), f, args, results) })
	})
}
