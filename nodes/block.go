package nodes

import (
	"fmt"
	"iter"
)

// Block names a basic block of one graph: some phis, and a chain of fixed nodes
// from a Begin to a terminator.
//
// Every successor of a branch has that branch as its only predecessor. So no
// edge is critical, every merge is reached by Jumps, and each way out of a
// branch has a Begin to anchor what is known there.
type Block uint32

const (
	// NoBlock is no block.
	NoBlock Block = iota
	// Entry is where a function starts. It has no predecessors.
	Entry
)

func (b Block) String() string { return fmt.Sprintf("b%d", uint32(b)) }

type block struct {
	begin, last       ID // begin is None once the block is removed
	firstPhi, lastPhi ID
	preds, succs      run
	slot              uint32 // its index among its successor's predecessors
	rank              uint32 // in the last reverse postorder, from 1; 0 if newer
	flags             BlockFlags
}

// run is a growing part of Graph.neighbors.
type run struct{ first, count uint32 }

// BlockFlags are facts about a loop, kept on its header.
type BlockFlags uint8

const (
	// NoPoll marks a loop that ends soon, or that polls by itself.
	NoPoll BlockFlags = 1 << iota
	// Finished marks a loop that loop phases made or are done with.
	Finished
)

// NumBlocks returns a bound on the graph's Block values.
func (v View) NumBlocks() int { return len(v.g.blocks) }

// Blocks yields the graph's blocks in the order of their making.
func (v View) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for b := Entry; int(b) < v.NumBlocks(); b++ {
			if v.Begin(b) != None && !yield(b) {
				return
			}
		}
	}
}

// BlockOf returns the block of a fixed node or a phi, and NoBlock for others.
func (v View) BlockOf(n ID) Block { return v.g.nodes[n].block }

// Begin returns a block's first fixed node, or None if the block was removed.
func (v View) Begin(b Block) ID { return v.g.blocks[b].begin }

// Last returns a block's last fixed node: its terminator, once it has one.
func (v View) Last(b Block) ID { return v.g.blocks[b].last }

// FirstPhi returns a block's first phi, or None. Next gives the others.
func (v View) FirstPhi(b Block) ID { return v.g.blocks[b].firstPhi }

// Next returns the fixed node after a fixed node, or the phi after a phi, or None.
func (v View) Next(n ID) ID { return v.g.nodes[n].next }

// Prev is the reverse of Next.
func (v View) Prev(n ID) ID { return v.g.nodes[n].prev }

// Chain yields a block's fixed nodes. The loop's body may remove the current one.
func (v View) Chain(b Block) iter.Seq[ID] { return v.from(v.Begin(b)) }

// Phis yields a block's phis. The loop's body may remove the current one.
func (v View) Phis(b Block) iter.Seq[ID] { return v.from(v.FirstPhi(b)) }

func (v View) from(first ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for n := first; n != None; n = v.Next(n) {
			if v.Op(n) != Invalid && !yield(n) {
				return
			}
		}
	}
}

// AnchorBefore returns the nearest Guard, Speculate or Begin before a fixed node.
func (g *Graph) AnchorBefore(n ID) ID {
	known, anchor := g.anchored, g.Prev(n)
	if !g.Is(known.anchor, Anchoring) || g.BlockOf(known.anchor) != g.BlockOf(known.node) {
		known = anchored{}
	}
	for anchor != None && !g.Is(anchor, Anchoring) {
		if anchor == known.node {
			anchor = known.anchor
		} else {
			anchor = g.Prev(anchor)
		}
	}
	g.anchored = anchored{g.Prev(n), anchor}
	return anchor
}

// anchored is what AnchorBefore last found, so that asking down a long block takes linear time.
type anchored struct{ node, anchor ID }

// Flags returns a block's flags.
func (v View) Flags(b Block) BlockFlags { return v.g.blocks[b].flags }

// SetFlags changes a block's flags.
func (g *Graph) SetFlags(b Block, flags BlockFlags) { g.blocks[b].flags = flags }

// Preds returns a block's predecessors, in the order of its phis' arguments. Do
// not change the slice, nor keep it over an edit of the block's edges.
func (g *Graph) Preds(b Block) []Block { return g.blocksIn(g.blocks[b].preds) }

// Succs is like Preds, for the successors.
func (g *Graph) Succs(b Block) []Block { return g.blocksIn(g.blocks[b].succs) }

// PredIndex returns the index of a block that ends in a Jump among its
// successor's predecessors: which argument it gives the phis there.
func (v View) PredIndex(b Block) int { return int(v.g.blocks[b].slot) }

func (g *Graph) blocksIn(r run) []Block {
	return g.neighbors[r.first : r.first+r.count : r.first+r.count]
}

// NewBlock adds a block that holds only its Begin.
func (g *Graph) NewBlock() Block {
	g.reshaped()
	b, begin := Block(len(g.blocks)), g.push(&Spec{Op: Begin}, nil)
	g.nodes[begin].block = b
	g.blocks = extended(g.blocks, 1)
	g.blocks[b] = block{begin: begin, last: begin}
	return b
}

// NewPhi adds a phi to a block, with an argument for each predecessor so far.
func (g *Graph) NewPhi(b Block, t Type, args ...ID) ID {
	phi := g.push(&Spec{Op: Phi, Type: t}, args)
	g.attach(phi)
	r := &g.blocks[b]
	g.chain(phi, b, r.lastPhi, None)
	return phi
}

// Append adds a fixed node to the end of a block without a terminator, as it is.
func (g *Graph) Append(b Block, spec Spec, args ...ID) ID {
	n := g.push(&spec, args)
	g.attach(n)
	g.chain(n, b, g.Last(b), None)
	return n
}

// InsertBefore adds a fixed node before another, as it is.
func (g *Graph) InsertBefore(at ID, spec Spec, args ...ID) ID {
	n := g.push(&spec, args)
	g.attach(n)
	g.chainBefore(n, at)
	return n
}

// MoveBefore moves a fixed node. What is anchored to it may follow it.
func (g *Graph) MoveBefore(n, at ID) {
	g.unchain(n)
	g.chainBefore(n, at)
	g.Enqueue(n)
}

func (g *Graph) chainBefore(n, at ID) { g.chain(n, g.BlockOf(at), g.Prev(at), at) }

// ends returns the links to the first and last nodes of the list that n belongs on.
func (g *Graph) ends(n ID, b Block) (first, last *ID) {
	r := &g.blocks[b]
	if g.Op(n) == Phi {
		return &r.firstPhi, &r.lastPhi
	}
	return &r.begin, &r.last
}

func (g *Graph) chain(n ID, b Block, prev, next ID) {
	r := &g.nodes[n]
	r.block, r.prev, r.next = b, prev, next
	if r.traits&Anchoring != 0 || n == g.anchored.node {
		g.anchored = anchored{}
	}
	if r.traits&Terminator != 0 {
		g.reshaped()
	}
	g.bridge(n, prev, n)
	g.bridge(n, n, next)
}

// unchain leaves n's own links alone, so that a loop over the list can go on from it.
func (g *Graph) unchain(n ID) {
	if b := g.BlockOf(n); b != NoBlock {
		g.bridge(n, g.Prev(n), g.Next(n))
		if g.Next(g.Begin(b)) == g.Last(b) { // An empty block may be simplified away.
			g.Enqueue(g.Last(b))
		}
	}
}

// bridge makes prev and next neighbors on member's list; None stands for an end.
func (g *Graph) bridge(member, prev, next ID) {
	first, last := g.ends(member, g.BlockOf(member))
	if prev != None {
		first = &g.nodes[prev].next
	}
	if next != None {
		last = &g.nodes[next].prev
	}
	*first, *last = next, prev
}
