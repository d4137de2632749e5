package nodes

import (
	"math"
	"slices"

	"github.com/goblet-jit/goblet/internal/arena"
)

func (g *Graph) appendNeighbor(r *run, b Block) {
	g.reshaped()
	if count := int(r.count); count == 0 || count == roomFor(count) {
		old, first := g.blocksIn(*r), len(g.neighbors)
		g.neighbors = extended(g.neighbors, roomFor(count+1))
		copy(g.neighbors[first:], old)
		r.first = uint32(first)
	}
	g.neighbors[r.first+r.count] = b
	r.count++
}

// Connect adds a successor to a block. The caller gives the successor's phis
// their arguments with AppendPhiArg.
func (g *Graph) Connect(from, to Block) {
	g.blocks[from].slot = g.blocks[to].preds.count
	g.appendNeighbor(&g.blocks[from].succs, to)
	g.appendNeighbor(&g.blocks[to].preds, from)
	g.Enqueue(g.Begin(to))
}

// Jump ends a block with a jump, and passes the target's phis their arguments in order.
func (g *Graph) Jump(from, to Block, args ...ID) {
	g.Append(from, Spec{Op: Jump})
	g.Connect(from, to)
	phi := g.FirstPhi(to)
	for _, arg := range args {
		g.AppendPhiArg(phi, arg)
		phi = g.Next(phi)
	}
}

// Branch ends a block with an If, and returns its two new successors.
func (g *Graph) Branch(from Block, condition ID, probability float64, pos Pos) (yes, no Block) {
	g.Append(from, Spec{Op: If, Aux: ProbabilityAux(probability), Pos: pos}, condition)
	yes, no = g.NewBlock(), g.NewBlock()
	g.Connect(from, yes)
	g.Connect(from, no)
	return yes, no
}

// Reopen removes a block's terminator and its outgoing edges, with the phi
// arguments that they carried; a merge's last predecessor takes the free place.
// Former successors stay, even if nothing reaches them: see Prune.
func (g *Graph) Reopen(b Block) {
	g.reshaped()
	for _, succ := range g.Succs(b) {
		g.dropPred(succ, b)
	}
	g.blocks[b].succs.count = 0
	if last := g.Last(b); g.Is(last, Terminator) {
		g.Remove(last)
	}
}

func (g *Graph) dropPred(b, pred Block) {
	preds := g.Preds(b)
	slot, last := 0, len(preds)-1
	if last > 0 {
		slot = g.PredIndex(pred)
		preds[slot] = preds[last]
		g.blocks[preds[slot]].slot = uint32(slot)
	}
	g.blocks[b].preds.count--
	for phi := range g.Phis(b) {
		g.SetArg(phi, slot, g.Arg(phi, last))
		g.SetArg(phi, last, None)
		g.nodes[phi].args--
	}
	g.Enqueue(g.Begin(b))
	if last == 1 {
		g.Enqueue(g.Last(preds[0]))
	}
}

// KeepSuccessor turns a block's branch into a jump to its i-th successor, and
// removes the blocks that this leaves unreachable.
func (g *Graph) KeepSuccessor(b Block, i int) {
	succs := append(g.work.blocks[:0], g.Succs(b)...)
	g.Reopen(b)
	g.Jump(b, succs[i])
	g.prune(slices.Delete(succs, i, i+1))
}

// EndAt replaces a fixed node and all that follows it with a terminator that
// has no successors, and removes the blocks that this leaves unreachable.
func (g *Graph) EndAt(n ID, terminator Spec, args ...ID) {
	b, keep := g.BlockOf(n), g.Prev(n)
	succs := append(g.work.blocks[:0], g.Succs(b)...)
	end := g.push(&terminator, args) // First, as args may belong to n.
	g.attach(end)
	g.Reopen(b)
	for last := g.Last(b); last != keep; last = g.Last(b) {
		g.unchain(last)
		g.eraseWithUsers(last)
	}
	g.chain(end, b, keep, None)
	g.prune(succs)
}

// Prune removes those of the blocks that lost their last way in, and all that
// only they reach.
func (g *Graph) Prune(blocks ...Block) { g.prune(append(g.work.blocks[:0], blocks...)) }

func (g *Graph) prune(suspects []Block) {
	for doubtful := 0; len(suspects) > 0; { // The blocks below doubtful have predecessors, but these may be dead.
		top := len(suspects) - 1
		switch b := suspects[top]; {
		case b == Entry || g.Begin(b) == None:
			suspects = suspects[:top]
		case len(g.Preds(b)) == 0:
			suspects = append(suspects[:top], g.Succs(b)...)
			g.removeBlock(b)
			doubtful = min(doubtful, top)
		case top >= doubtful:
			suspects[doubtful], suspects[top] = b, suspects[doubtful]
			doubtful++
		case g.mayBeDeadLoop(b):
			suspects = g.removeDeadLoop(b, suspects[:top])
			doubtful = top
		default:
			suspects = suspects[:top]
		}
		doubtful = min(doubtful, len(suspects))
	}
	g.work.blocks = suspects
}

// removeDeadLoop removes the blocks that lead to b, and adds their successors to suspects. If one of them may be
// alive, it searches the whole graph instead, which leaves no suspects.
func (g *Graph) removeDeadLoop(b Block, suspects []Block) []Block {
	const visited = math.MaxUint32
	rank, dead := g.blocks[b].rank, append(g.work.search.stack[:0], b)
	g.blocks[b].rank = visited
	for i := 0; i < len(dead); i++ {
		for _, pred := range g.Preds(dead[i]) {
			switch r := &g.blocks[pred]; {
			case pred == Entry || r.rank != 0 && r.rank < rank:
				g.removeUnreachable()
				return suspects[:0]
			case r.rank != visited:
				r.rank, dead = visited, append(dead, pred)
			}
		}
	}
	for _, block := range dead {
		suspects = append(suspects, g.Succs(block)...)
		g.Reopen(block)
	}
	for _, block := range dead {
		g.removeBlock(block)
	}
	g.work.search.stack = dead
	return suspects
}

// mayBeDeadLoop reports whether only back edges seem to enter a block.
func (g *Graph) mayBeDeadLoop(b Block) bool {
	return !slices.ContainsFunc(g.Preds(b), func(pred Block) bool {
		rank := g.blocks[pred].rank
		return rank != 0 && rank < g.blocks[b].rank
	})
}

func (g *Graph) removeUnreachable() {
	order := g.work.search.reversePostorder(g)
	for b := range g.blocks {
		g.blocks[b].rank = 0
	}
	for i, b := range order {
		g.blocks[b].rank = uint32(i + 1)
	}
	for b := range g.Blocks() {
		if g.blocks[b].rank == 0 {
			g.Reopen(b)
		}
	}
	for b := range g.Blocks() {
		if g.blocks[b].rank == 0 {
			g.removeBlock(b)
		}
	}
	g.known.reachable = true
}

func (g *Graph) removeBlock(b Block) {
	g.Reopen(b)
	for n := range g.Phis(b) {
		g.eraseWithUsers(n)
	}
	for n := range g.Chain(b) {
		g.eraseWithUsers(n)
	}
	g.blocks[b] = block{}
}

// eraseWithUsers erases a dead node and the floating nodes computed from it, so
// that value numbering cannot offer them to live code.
func (g *Graph) eraseWithUsers(dead ID) {
	stack := append(g.work.stack[:0], dead)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if g.Op(n) == Invalid {
			continue
		}
		for user := range g.Users(n) {
			if g.Floats(user) {
				stack = append(stack, user)
			}
		}
		g.erase(n)
	}
	g.work.stack = stack
}

// SwapSuccessors exchanges the two ways out of an If and their probabilities.
// The caller negates its condition.
func (g *Graph) SwapSuccessors(b Block) {
	succs, branch := g.Succs(b), g.Last(b)
	succs[0], succs[1] = succs[1], succs[0]
	g.SetAux(branch, ProbabilityAux(1-g.Probability(branch)))
}

// SplitBefore moves a fixed node and all that follows it to a new block, and
// leaves the old block open and the new one without a predecessor. It takes time
// for each node moved, so make many splits of one block from last to first.
func (g *Graph) SplitBefore(n ID) Block {
	head, tail := g.BlockOf(n), g.NewBlock()
	g.moveRest(n, head, tail)
	return tail
}

// SplitEdge puts a new block, which only jumps on, between a branch and its i-th
// successor, and returns it. The successor may then become a merge.
func (g *Graph) SplitEdge(from Block, i int) Block {
	between, to := g.NewBlock(), g.Succs(from)[i]
	g.Succs(from)[i], g.blocks[to].preds.count = between, 0
	g.appendNeighbor(&g.blocks[between].preds, from)
	g.Jump(between, to)
	return between
}

// Absorb joins a block that ends in a Jump with its successor, which has no
// other predecessor. It takes time for each of the successor's nodes.
func (g *Graph) Absorb(b Block) {
	succ := g.Succs(b)[0]
	for phi := range g.Phis(succ) {
		g.Replace(phi, g.Arg(phi, 0))
	}
	begin := g.Begin(succ)
	if g.Uses(begin) > 0 {
		g.ReplaceUses(begin, g.AnchorBefore(g.Last(b)))
	}
	g.Reopen(b)
	g.moveRest(g.Next(begin), succ, b)
	g.erase(begin)
	g.blocks[succ] = block{}
	g.Enqueue(g.Last(b))
}

// moveRest moves the nodes from first on, and the outgoing edges, to the end of an open block.
func (g *Graph) moveRest(first ID, from, to Block) {
	g.reshaped()
	source, target := &g.blocks[from], &g.blocks[to]
	keep := g.Prev(first)
	for n := first; n != None; n = g.Next(n) {
		g.nodes[n].block = to
	}
	g.nodes[first].prev, g.nodes[target.last].next, g.nodes[keep].next = target.last, first, None
	target.last, source.last = source.last, keep
	target.succs, target.slot, source.succs = source.succs, source.slot, run{}
	for _, succ := range g.Succs(to) {
		if preds := g.Preds(succ); len(preds) == 1 {
			preds[0] = to
		} else {
			preds[target.slot] = to
		}
	}
}

// blockSearch is the storage of a depth-first search.
type blockSearch struct {
	order, stack []Block
	next         []uint32 // one more than the successors visited; 0 if unseen
}

// reversePostorder puts a branch's first successor first.
func (s *blockSearch) reversePostorder(g *Graph) []Block {
	s.order, s.next = s.order[:0], arena.Zeroed(s.next, g.NumBlocks())
	s.stack, s.next[Entry] = append(s.stack[:0], Entry), 1
	for len(s.stack) > 0 {
		b := s.stack[len(s.stack)-1]
		succs := g.Succs(b)
		if int(s.next[b]) > len(succs) {
			s.stack, s.order = s.stack[:len(s.stack)-1], append(s.order, b)
			continue
		}
		succ := succs[len(succs)-int(s.next[b])]
		s.next[b]++
		if s.next[succ] == 0 {
			s.stack, s.next[succ] = append(s.stack, succ), 1
		}
	}
	slices.Reverse(s.order)
	return s.order
}
