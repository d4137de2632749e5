package snippets

import (
	"cmp"
	"slices"
	"sort"

	"github.com/goblet-jit/goblet/nodes"
)

// A placement pins each floating node before the latest fixed node that dominates all its uses.
type placement struct {
	g    *nodes.Graph
	flow nodes.Flow
	rank []int32    // in the graph's linear order, from 1
	at   []nodes.ID // of each floating node
}

// place gives each task its fixed node, and drops those of unused nodes. Later places come first, which
// keeps the splitting of blocks linear, and at one place an input comes before its user.
func place(g *nodes.Graph, work []task) []task {
	p := placement{g: g, rank: make([]int32, g.Len()), at: make([]nodes.ID, g.Len())}
	p.flow.Compute(g)
	order := g.Linear(&p.flow)
	for i, n := range order {
		p.rank[n] = int32(i + 1)
	}
	for _, n := range order {
		if g.Op(n) == nodes.Phi {
			for i, pred := range g.Preds(g.BlockOf(n)) {
				if p.flow.Reachable(pred) {
					p.use(g.Arg(n, i), g.Last(pred))
				}
			}
		} else if !g.Floats(n) {
			p.at[n] = n
		}
	}
	for _, n := range slices.Backward(order) {
		for _, input := range g.Inputs(n) {
			if p.at[n] != nodes.None {
				p.use(input, p.at[n])
			}
		}
	}
	for i := range work {
		work[i].at = p.at[work[i].node]
	}
	work = slices.DeleteFunc(work, func(t task) bool { return t.at == nodes.None })
	sort.Slice(work, func(i, j int) bool {
		x, y := work[i], work[j]
		return cmp.Or(cmp.Compare(p.rank[y.at], p.rank[x.at]), cmp.Compare(p.rank[x.node], p.rank[y.node])) < 0
	})
	return work
}

// use notes that a node is needed at a fixed one.
func (p *placement) use(n, at nodes.ID) {
	g, earlier := p.g, p.at[n]
	if n == nodes.None || !g.Floats(n) {
		return
	}
	if earlier != nodes.None {
		if p.rank[earlier] < p.rank[at] {
			at, earlier = earlier, at
		}
		if common := p.flow.CommonDominator(g.BlockOf(at), g.BlockOf(earlier)); common != g.BlockOf(at) {
			at = g.Last(common)
		}
	}
	if g.Op(at) == nodes.Catch { // Nothing may come between it and its call.
		at = g.Prev(at)
	}
	p.at[n] = at
}
