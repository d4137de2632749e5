package nodes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/goblet-jit/goblet/nodes"
)

// randomControl jumps anywhere, so most of its graphs are irreducible.
func randomControl(t *testing.T, random *rand.Rand) *nodes.Graph {
	return build(t, func(b *nodes.Builder, x, y nodes.ID) {
		labels := make([]nodes.Label, 2+random.IntN(9))
		for i := range labels {
			labels[i] = b.Label()
		}
		v := b.Var(x)
		for i, l := range labels {
			b.BindLoop(l)
			b.Set(v, b.Add(b.Get(v), y))
			if i+1 < len(labels) {
				b.Branch(b.Lt(b.Get(v), x), nodes.Unknown, labels[random.IntN(len(labels))], labels[i+1])
			}
		}
		b.Return(b.Get(v))
	})
}

func reachesWithout(g *nodes.Graph, target, removed nodes.Block) bool {
	seen := map[nodes.Block]bool{removed: true}
	var walk func(b nodes.Block) bool
	walk = func(b nodes.Block) bool {
		if seen[b] {
			return false
		}
		seen[b] = true
		found := b == target
		for _, succ := range g.Succs(b) {
			found = walk(succ) || found
		}
		return found
	}
	return walk(nodes.Entry)
}

func TestDominatorsAndLoopsMatchTheirDefinitions(t *testing.T) {
	var flow nodes.Flow
	for seed := range uint64(300) {
		g := randomControl(t, rand.New(rand.NewPCG(seed, 0)))
		flow.Compute(g)
		for _, a := range flow.Order {
			for _, b := range flow.Order {
				if want := !reachesWithout(g, b, a); flow.Dominates(a, b) != want {
					t.Fatalf("seed %d: %v dominates %v: want %v\n%v", seed, a, b, want, g)
				}
				if common := flow.CommonDominator(a, b); !flow.Dominates(common, a) || !flow.Dominates(common, b) || flow.Dominates(a, b) && common != a {
					t.Fatalf("seed %d: %v is not the common dominator of %v and %v", seed, common, a, b)
				}
			}
			for _, succ := range g.Succs(a) {
				if flow.Dominates(succ, a) && (!flow.IsBackEdge(a, succ) || !flow.InLoop(a, flow.LoopOf(succ))) {
					t.Fatalf("seed %d: %v is not in the loop of %v\n%v", seed, a, succ, g)
				}
			}
		}
	}
}

func TestFoldingBranchesLeavesNoDeadLoop(t *testing.T) {
	var flow nodes.Flow
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := randomControl(t, random)
		for branches := find(g, nodes.If); len(branches) > 0; branches = find(g, nodes.If) {
			g.KeepSuccessor(g.BlockOf(branches[random.IntN(len(branches))]), random.IntN(2))
			flow.Compute(g)
			for b := range g.Blocks() {
				if !flow.Reachable(b) {
					t.Fatalf("seed %d: %v is left over", seed, b)
				}
			}
			if err := nodes.Verify(g); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestFrequenciesFollowProbabilities(t *testing.T) {
	var inside, after nodes.Block
	g := build(t, func(b *nodes.Builder, x, y nodes.ID) {
		b.For(x, y, func(nodes.ID) {
			b.For(x, y, func(nodes.ID) { inside = b.Block() })
		})
		after = b.Block()
		b.Return(x)
	})
	var flow nodes.Flow
	if flow.Compute(g); math.Abs(flow.Frequency(inside)-81) > 1e-6 || math.Abs(flow.Frequency(after)-1) > 1e-6 {
		t.Errorf("got %v inside and %v after, want 81 and 1", flow.Frequency(inside), flow.Frequency(after))
	}
}
