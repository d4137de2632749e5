package schedule_test

import (
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/lir/schedule"
	"github.com/goblet-jit/goblet/nodes"
)

const i64 = nodes.I64

func build(t *testing.T, body func(b *nodes.Builder)) *nodes.Graph {
	t.Helper()
	signature := nodes.Signature{Params: []nodes.Type{i64, i64}, Results: []nodes.Type{i64}}
	b := nodes.NewBuilder(nodes.NewGraph(nil, t.Name(), signature), nodes.FoldOnly{})
	body(b)
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func compute(g *nodes.Graph, seed uint64) *schedule.Schedule {
	s := new(schedule.Schedule)
	s.Compute(g, seed)
	return s
}

func TestInvariantLeavesTheLoopAndGuardedDivisionStays(t *testing.T) {
	var product, quotient nodes.ID
	g := build(t, func(b *nodes.Builder) {
		sum := b.Var(b.Int(i64, 0))
		b.For(b.Int(i64, 0), b.Param(0), func(nodes.ID) {
			product, quotient = b.Mul(b.Param(0), b.Param(1)), b.Div(b.Param(0), b.Param(1))
			b.Set(sum, b.Xor(b.Add(b.Get(sum), product), quotient))
		})
		b.Return(b.Get(sum))
	})
	s := compute(g, 0)
	if got := s.Flow.LoopDepth(s.BlockOf(product)); got != 0 {
		t.Errorf("the product is at loop depth %d", got)
	}
	places := map[nodes.Block]bool{}
	for seed := range uint64(50) {
		s := compute(g, seed)
		places[s.BlockOf(product)] = true
		order := s.Nodes(g.BlockOf(g.Anchor(quotient)))
		if at := slices.Index(order, quotient); at < slices.Index(order, g.Anchor(quotient)) {
			t.Fatalf("seed %d: the division is not after its guard in %v", seed, order)
		}
	}
	if len(places) < 2 {
		t.Errorf("random schedules put the product only in %v", places)
	}
}

func TestRareWorkSinksIntoItsColdBlock(t *testing.T) {
	var product nodes.ID
	g := build(t, func(b *nodes.Builder) {
		product = b.Mul(b.Param(0), b.Param(1))
		rare, usual := b.Label(), b.Label()
		b.Branch(b.Eq(b.Param(0), b.Param(1)), nodes.Unlikely, rare, usual)
		b.Bind(rare)
		b.Return(product)
		b.Bind(usual)
		b.Return(b.Param(0))
	})
	s := compute(g, 0)
	if b := s.BlockOf(product); !s.IsCold(b) || b != s.Blocks[len(s.Blocks)-1] {
		t.Errorf("the product is in %v of %v", b, s.Blocks)
	}
}

func TestLongSumDoesNotWaitForItsUse(t *testing.T) {
	var sums, terms []nodes.ID
	g := build(t, func(b *nodes.Builder) {
		x, sum := b.Var(b.Param(0)), b.Param(1)
		for i := range int64(100) {
			b.If(b.Lt(b.Get(x), b.Int(i64, i)), func() { b.Set(x, b.Neg(b.Get(x))) })
			sum = b.Add(b.Xor(sum, b.Shr(sum, b.Int(i64, 3))), b.Get(x))
			sums, terms = append(sums, sum), append(terms, b.Get(x))
		}
		b.Return(sum)
	})
	s := compute(g, 0)
	for i := 5; i < len(sums); i++ {
		if sum, term := sums[i], terms[i]; s.BlockOf(sum) != g.BlockOf(term) {
			t.Fatalf("sum %d is in %v, and its term in %v", i, s.BlockOf(sum), g.BlockOf(term))
		}
	}
}

func TestIncrementFollowsTheCountersOtherUses(t *testing.T) {
	var counter, square nodes.ID
	g := build(t, func(b *nodes.Builder) {
		sum := b.Var(b.Int(i64, 0))
		b.For(b.Int(i64, 0), b.Param(0), func(i nodes.ID) {
			counter, square = i, b.Mul(i, i)
			b.Set(sum, b.Add(b.Get(sum), square))
		})
		b.Return(b.Get(sum))
	})
	s := compute(g, 0)
	order := s.Nodes(s.BlockOf(square))
	if got := order[len(order)-2]; got != g.Arg(counter, 1) {
		t.Errorf("%v is last in %v, want the increment", got, order)
	}
}

func TestStoreSeparatesALoadFromItsUser(t *testing.T) {
	var before, after, sum nodes.ID
	g := build(t, func(b *nodes.Builder) {
		before = b.Load(i64, b.Param(0), nodes.None, nodes.Access{})
		b.Store(b.Param(1), nodes.None, b.Int(i64, 1), nodes.Access{})
		after = b.Load(i64, b.Param(0), nodes.None, nodes.Access{})
		sum = b.Add(before, after)
		b.Return(sum)
	})
	if s := compute(g, 0); s.SeeSameMemory(before, sum) || !s.SeeSameMemory(after, sum) {
		t.Errorf("wrong order %v", s.Nodes(nodes.Entry))
	}
}
