package nodes

import "github.com/goblet-jit/goblet/internal/arena"

// Flow is an analysis of a graph's blocks: their order, dominators, loops and
// frequencies. An edit of the edges outdates it. The zero Flow is ready for
// Compute, which reuses its storage.
type Flow struct {
	// Order holds the reachable blocks, each after its predecessors but for back
	// edges, with the blocks of every loop together.
	Order []Block
	// Loops holds the natural loops, inner ones before those around them.
	Loops []Loop
	// Irreducible tells that some cycle has several entries, and so is not in Loops.
	Irreducible bool

	g      *Graph
	blocks []blockFlow
	search blockSearch
	stack  []Block
}

type blockFlow struct {
	rank        int32 // the index in Order, plus 1
	idom, skip  Block // skip is a farther dominator, which makes climbing logarithmic
	depth       int32
	enter, size int32 // of its subtree, in a preorder of the dominator tree
	loop        int32 // the innermost one's index in Loops, plus 1
	cold        bool
	frequency   float64
}

// Flow returns the graph's own analysis, which it computes anew, in place, only if the control flow has
// changed since the last call. So calling it counts as an edit: a mere reader should use Compute.
func (g *Graph) Flow() *Flow {
	if !g.known.flow {
		g.work.flow.Compute(g)
		g.known.flow = true
	}
	return &g.work.flow
}

// Compute analyzes g.
func (f *Flow) Compute(g *Graph) {
	f.g, f.blocks, f.Irreducible = g, arena.Zeroed(f.blocks, g.NumBlocks()), false
	order := g.work.search.order
	if !g.known.reachable {
		order = f.search.reversePostorder(g)
	}
	for i, b := range order {
		f.blocks[b].rank = int32(i + 1)
	}
	f.findDominators(order)
	f.findLoops(order)
	f.groupLoops(order)
	f.estimateFrequencies()
}

// Reachable reports whether the entry leads to a block.
func (f *Flow) Reachable(b Block) bool { return f.blocks[b].rank != 0 }

// Index returns a block's place in Order.
func (f *Flow) Index(b Block) int { return int(f.blocks[b].rank) - 1 }

// IsBackEdge reports whether an edge goes back in Order. Every cycle has one.
func (f *Flow) IsBackEdge(from, to Block) bool { return f.blocks[to].rank <= f.blocks[from].rank }

// IDom returns a block's immediate dominator, NoBlock for the entry.
func (f *Flow) IDom(b Block) Block { return f.blocks[b].idom }

// Depth returns the number of a block's dominators, itself included.
func (f *Flow) Depth(b Block) int { return int(f.blocks[b].depth) }

// Preorder returns a block's place in a preorder of the dominator tree, in
// which a block's children are in the order of control flow.
func (f *Flow) Preorder(b Block) int { return int(f.blocks[b].enter) }

// Dominates reports whether every path to b passes through a. A block dominates itself.
func (f *Flow) Dominates(a, b Block) bool {
	return uint32(f.blocks[b].enter-f.blocks[a].enter) < uint32(f.blocks[a].size)
}

// CommonDominator returns the nearest block that dominates both. It ignores NoBlock.
func (f *Flow) CommonDominator(a, b Block) Block {
	if a == NoBlock || b == NoBlock {
		return max(a, b)
	}
	if f.blocks[a].depth < f.blocks[b].depth {
		a, b = b, a
	}
	for depth := f.blocks[b].depth; f.blocks[a].depth > depth; {
		if r := &f.blocks[a]; f.blocks[r.skip].depth >= depth {
			a = r.skip
		} else {
			a = r.idom
		}
	}
	for a != b {
		if x, y := &f.blocks[a], &f.blocks[b]; x.skip != y.skip {
			a, b = x.skip, y.skip
		} else {
			a, b = x.idom, y.idom
		}
	}
	return a
}

// findDominators needs one pass over the forward edges, unless the graph is irreducible.
func (f *Flow) findDominators(order []Block) {
	for _, b := range order {
		idom := NoBlock
		for _, pred := range f.g.Preds(b) {
			if f.Reachable(pred) && !f.IsBackEdge(pred, b) {
				idom = f.CommonDominator(idom, pred)
			}
		}
		f.setDominator(b, idom)
	}
	f.numberTree(order)
	for _, b := range order {
		for _, succ := range f.g.Succs(b) {
			f.Irreducible = f.Irreducible || f.IsBackEdge(b, succ) && !f.Dominates(succ, b)
		}
	}
	if f.Irreducible {
		f.iterateDominators(order)
		for _, b := range order {
			f.setDominator(b, f.IDom(b))
		}
		f.numberTree(order)
	}
}

func (f *Flow) setDominator(b, idom Block) {
	r, parent := &f.blocks[b], &f.blocks[idom]
	r.idom, r.skip, r.depth, r.size = idom, idom, parent.depth+1, 1
	if far := &f.blocks[parent.skip]; parent.depth-far.depth == far.depth-f.blocks[far.skip].depth {
		r.skip = far.skip
	}
}

// iterateDominators is the fixed point of Cooper, Harvey and Kennedy.
func (f *Flow) iterateDominators(order []Block) {
	for changed := true; changed; {
		changed = false
		for _, b := range order[1:] {
			idom := f.IDom(b)
			for _, pred := range f.g.Preds(b) {
				for f.Reachable(pred) && pred != idom {
					if f.blocks[pred].rank > f.blocks[idom].rank {
						pred = f.IDom(pred)
					} else {
						idom = f.IDom(idom)
					}
				}
			}
			changed = changed || idom != f.IDom(b)
			f.blocks[b].idom = idom
		}
	}
}

func (f *Flow) numberTree(order []Block) {
	for i := len(order) - 1; i > 0; i-- {
		r := &f.blocks[order[i]]
		f.blocks[r.idom].size += r.size
	}
	// Each size restarts at 1, and grows back as the block's children take their places.
	f.blocks[Entry].size = 1
	for _, b := range order[1:] {
		r := &f.blocks[b]
		parent := &f.blocks[r.idom]
		r.enter = parent.enter + parent.size
		parent.size += r.size
		r.size = 1
	}
}
