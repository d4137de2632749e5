package samples

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
)

func signature(results []nodes.Type, params ...nodes.Type) nodes.Signature {
	return nodes.Signature{Params: params, Results: results}
}

func find(g *nodes.Graph, op nodes.Op) []nodes.ID {
	return slices.DeleteFunc(slices.Collect(g.Nodes()), func(n nodes.ID) bool { return g.Op(n) != op })
}

func build(t *testing.T, s nodes.Signature, body func(b *nodes.Builder, cache *snippets.Cache)) *nodes.Graph {
	t.Helper()
	b := nodes.NewBuilder(nodes.NewGraph(nil, t.Name(), s), nodes.FoldOnly{})
	body(b, snippets.NewCache(nil, nil, nil))
	g, err := b.Finish()
	if err == nil {
		err = nodes.Verify(g)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestUnrollingLeavesNoBranch(t *testing.T) {
	g := build(t, signature([]nodes.Type{nodes.I64}, nodes.I64), func(b *nodes.Builder, cache *snippets.Cache) {
		b.Return(cache.Inline(b, powerSnippet, snippets.Value(b.Param(0)), snippets.Const(5))...)
	})
	if len(find(g, nodes.If)) != 0 || len(find(g, nodes.Mul)) != 5 {
		t.Errorf("want five products and no branch:\n%v", g)
	}
}

func TestFewTripsMarksOnlyItsOwnLoop(t *testing.T) {
	g := build(t, signature([]nodes.Type{nodes.I32}, nodes.I32), func(b *nodes.Builder, cache *snippets.Cache) {
		b.Return(cache.Inline(b, sumOfDigitsSnippet, snippets.Value(b.Param(0)))...)
	})
	var flow nodes.Flow
	if flow.Compute(g); len(flow.Loops) != 2 {
		t.Fatalf("want two loops:\n%v", g)
	}
	for _, loop := range flow.Loops {
		if marked := g.Flags(loop.Header) == nodes.NoPoll|nodes.Finished; marked != loop.Innermost {
			t.Errorf("want flags on the inner loop alone:\n%v", g)
		}
	}
}

func TestProbabilityReachesTheBranch(t *testing.T) {
	g := build(t, signature([]nodes.Type{nodes.I32}, nodes.I32, nodes.I32), func(b *nodes.Builder, cache *snippets.Cache) {
		b.Return(cache.Inline(b, hintedSnippet, snippets.Value(b.Param(0)), snippets.Value(b.Param(1)))...)
	})
	if branch := find(g, nodes.If)[0]; g.Op(g.Arg(branch, 0)) != nodes.Eq || g.Probability(branch) != 0.25 {
		t.Errorf("want x == 0 to hold a quarter of the time:\n%v", g)
	}
}

func TestSpecializesOncePerChoiceOfConstants(t *testing.T) {
	var count int
	cache := snippets.NewCache(nil, nil, func(*nodes.Graph) error { count++; return nil })
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", signature(nil, nodes.I64)), nodes.FoldOnly{})
	for _, exponent := range []int{2, 3, 2, 3, 2} {
		cache.Inline(b, powerSnippet, snippets.Value(b.Param(0)), snippets.Const(exponent))
	}
	if b.Err() != nil || count != 2 {
		t.Errorf("simplified %d times with error %v, want 2", count, b.Err())
	}
}

func TestCacheServesManyGoroutines(t *testing.T) {
	cache := snippets.NewCache(nil, nil, nil)
	var group sync.WaitGroup
	for exponent := range 16 {
		group.Go(func() {
			b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{}), nodes.FoldOnly{})
			result := cache.Inline(b, powerSnippet, snippets.Value(b.Const(nodes.I64, 2)), snippets.Const(exponent%4))
			if got, _ := b.Graph().Constant(result[0]); got != 1<<(exponent%4) {
				t.Errorf("2^%d folds to %d", exponent%4, got)
			}
		})
	}
	group.Wait()
}

func TestEffectsGetTheCallersStateAndHandler(t *testing.T) {
	log := nodes.Callee{Name: "log", Signature: signature(nil, nodes.I32), Cell: 8}
	var state nodes.ID
	g := build(t, signature([]nodes.Type{nodes.I32}, nodes.I32), func(b *nodes.Builder, cache *snippets.Cache) {
		handler := nodes.Handler{Label: b.Label(), Exception: b.Var(nodes.None)}
		state = b.NewState(7, nodes.None, b.Param(0))
		b.SetState(state)
		b.OnException(handler)
		b.Return(cache.Inline(b, speculativeSnippet, snippets.Value(b.Param(0)), snippets.Const(nodes.FirstUserReason), snippets.Func(log))...)
		b.Bind(handler.Label)
		b.Return(b.Int(nodes.I32, -1))
	})
	speculation, call := find(g, nodes.Speculate)[0], find(g, nodes.Call)[0]
	if g.State(speculation) != state || g.State(call) != state || g.Op(g.Next(call)) != nodes.Catch ||
		g.Reason(find(g, nodes.Guard)[0]) != nodes.FirstUserReason {
		t.Errorf("the state, the handler or the reason is missing:\n%v", g)
	}
}

// slowPath answers every call with the address 1000.
type slowPath struct{ eval.Runtime }

func (slowPath) Call(_ *eval.Frame, _ uint64, _, results []uint64) error {
	results[0] = 1000
	return nil
}

func TestLowersAllocationWithRawMemory(t *testing.T) {
	g := build(t, signature([]nodes.Type{nodes.Ref}), func(b *nodes.Builder, _ *snippets.Cache) {
		b.Return(b.Make(nodes.Spec{Op: nodes.Allocate, Type: nodes.Ref, Aux: 24}))
	})
	slow := nodes.Callee{Name: "slow", Signature: signature([]nodes.Type{nodes.Ref}, nodes.I64), Cell: 8}
	n := find(g, nodes.Allocate)[0]
	err := new(nodes.Builder).Expand(g, n, n, func(b *nodes.Builder) nodes.ID {
		state := snippets.Value(b.Const(nodes.I64, 0))
		return snippets.NewCache(nil, nil, nil).Inline(b, allocateSnippet, state, snippets.Const(g.Aux(n)), snippets.Func(slow))[0]
	})
	if err != nil {
		t.Fatal(err)
	}
	memory := [16]byte{0: 64, 8: 120}
	program, err := eval.Prepare(g, eval.Config{Memory: func(at uint64, size int) ([]byte, error) { return memory[at:][:size], nil }})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []uint64{64, 88, 1000} {
		got := make([]uint64, 1)
		if err := program.Run(slowPath{}, nil, got); err != nil || got[0] != want {
			t.Errorf("allocated at %d with error %v, want %d", got[0], err, want)
		}
	}
}

func TestMisuseIsReported(t *testing.T) {
	for want, args := range map[string]func(x snippets.Arg) (*snippets.Snippet, []snippets.Arg){
		"exponent must be constant": func(x snippets.Arg) (*snippets.Snippet, []snippets.Arg) { return powerSnippet, []snippets.Arg{x, x} },
		"2 others, not 0 and 1":     func(x snippets.Arg) (*snippets.Snippet, []snippets.Arg) { return powerSnippet, []snippets.Arg{x} },
		"does not fit its type":     func(x snippets.Arg) (*snippets.Snippet, []snippets.Arg) { return swappingSnippet, []snippets.Arg{x, x} },
		"no type arguments":         func(x snippets.Arg) (*snippets.Snippet, []snippets.Arg) { return floatsSnippet, []snippets.Arg{x, x} },
		"constants must bound it":   func(x snippets.Arg) (*snippets.Snippet, []snippets.Arg) { return endlessSnippet, []snippets.Arg{x} },
		"is nil":                    func(snippets.Arg) (*snippets.Snippet, []snippets.Arg) { return nil, nil },
		"run go generate again": func(snippets.Arg) (*snippets.Snippet, []snippets.Arg) {
			return snippets.Define("old", "version 0\n"), nil
		},
	} {
		b := nodes.NewBuilder(nodes.NewGraph(nil, "f", signature(nil, nodes.I64)), nodes.FoldOnly{})
		s, list := args(snippets.Value(b.Param(0)))
		snippets.NewCache(nil, nil, nil).Inline(b, s, list...)
		if err := b.Err(); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "inline_test.go:") {
			t.Errorf("got %v, want an error at this file with %q", err, want)
		}
	}
}

// benchmarkBuilding makes graphs of 16 chained copies of mix.
func benchmarkBuilding(bench *testing.B, once func(b *nodes.Builder, cache *snippets.Cache, x, y nodes.ID) (nodes.ID, nodes.ID)) {
	c := newTester(bench).Compiler
	g, b, types := new(nodes.Graph), new(nodes.Builder), signature(nil, nodes.I32, nodes.I32)
	for bench.Loop() {
		g.Reset(nil, "f", types)
		b.Reset(g, c.Canonicalizer())
		x, y := b.Param(0), b.Param(1)
		for range 16 {
			x, y = once(b, c.Snippets(), x, y)
		}
	}
	if b.Err() != nil {
		bench.Fatal(b.Err())
	}
}

func BenchmarkInlineCachedSnippet(bench *testing.B) {
	benchmarkBuilding(bench, func(b *nodes.Builder, cache *snippets.Cache, x, y nodes.ID) (nodes.ID, nodes.ID) {
		results := cache.Inline(b, mixSnippet, snippets.Value(x), snippets.Value(y))
		return results[0], results[1]
	})
}

func BenchmarkBuildSameNodesByHand(bench *testing.B) {
	benchmarkBuilding(bench, func(b *nodes.Builder, _ *snippets.Cache, x, y nodes.ID) (nodes.ID, nodes.ID) {
		x = b.Mul(b.Xor(x, b.UShr(y, b.Const(nodes.I32, 15))), b.Const(nodes.I32, 0x2c1b3c6d))
		return x, b.Add(b.Xor(y, b.Shl(x, b.Const(nodes.I32, 7))), b.And(x, y))
	})
}
