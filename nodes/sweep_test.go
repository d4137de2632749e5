package nodes_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/nodes"
)

// needed lists the nodes that the graph's effects depend on.
func needed(g *nodes.Graph) []nodes.ID {
	var found []nodes.ID
	for n := range g.Nodes() {
		if g.Is(n, nodes.Fixed) {
			found = append(found, n)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, input := range g.Inputs(found[i]) {
			if input != nodes.None && !slices.Contains(found, input) {
				found = append(found, input)
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestSweepLeavesExactlyWhatIsNeeded(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := randomControl(t, random)
		// As its users go, the cycles of the loop variable die.
		users := slices.Concat(find(g, nodes.If), find(g, nodes.Return))
		for _, i := range random.Perm(len(users)) {
			g.SetArg(users[i], 0, g.Const(g.Type(g.Arg(users[i], 0)), 1))
			want := needed(g)
			if g.Sweep(); !slices.Equal(slices.Collect(g.Nodes()), want) {
				t.Fatalf("seed %d: want only %v in\n%v", seed, want, g)
			}
		}
		unused := g.Const(nodes.I8, 7)
		if g.Sweep(); g.Op(unused) != nodes.Invalid {
			t.Fatalf("seed %d: a new unused node stays", seed)
		}
	}
}

func TestOwnFlowFollowsEdits(t *testing.T) {
	edits := []func(g *nodes.Graph, b nodes.Block){
		func(g *nodes.Graph, b nodes.Block) { g.SetAux(g.Last(b), nodes.ProbabilityAux(0.3)) },
		func(g *nodes.Graph, b nodes.Block) { g.SwapSuccessors(b) },
		func(g *nodes.Graph, b nodes.Block) { g.SplitEdge(b, 1) },
		func(g *nodes.Graph, b nodes.Block) { g.Jump(b, g.SplitBefore(g.Last(b))) },
		func(g *nodes.Graph, b nodes.Block) { g.KeepSuccessor(b, 1) },
		func(g *nodes.Graph, b nodes.Block) { g.EndAt(g.Last(b), nodes.Spec{Op: nodes.Unreachable}) },
	}
	var fresh nodes.Flow
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := randomControl(t, random)
		for branches := find(g, nodes.If); len(branches) > 0; branches = find(g, nodes.If) {
			g.Flow()
			edits[random.IntN(len(edits))](g, g.BlockOf(branches[random.IntN(len(branches))]))
			fresh.Compute(g)
			own := g.Flow()
			differs := func(b nodes.Block) bool { return own.Frequency(b) != fresh.Frequency(b) }
			if !slices.Equal(own.Order, fresh.Order) || slices.ContainsFunc(own.Order, differs) {
				t.Fatalf("seed %d: the graph's Flow is outdated\n%v", seed, g)
			}
		}
	}
}
