// Package schedule puts a graph's blocks in order and gives every live floating node a place in one of them.
//
// Placement is Click's global code motion: a node goes to the last block that dominates its uses, and from there out
// of every loop that it does not depend on. A node that would keep its inputs alive by waiting goes as early as it
// can instead. Within a block, nodes come in the order in which they are demanded.
package schedule

import (
	"math/rand/v2"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes"
)

// A Schedule is a total order of a graph's live nodes. The zero Schedule is ready for Compute, which reuses its storage.
type Schedule struct {
	Flow nodes.Flow
	// Blocks has the reachable blocks. Each follows its dominator and a predecessor, cold ones come last, and the
	// other blocks of a loop are together.
	Blocks []nodes.Block

	g        *nodes.Graph
	random   *rand.Rand // nil unless any legal place will do
	nodes    []node
	blocks   []block
	segments []segment
	floating []nodes.ID // inputs before users
	ordered  []nodes.ID
	joins    []nodes.ID
	work     []nodes.ID
	stack    []visit
	ready    []nodes.Block // by loop depth: the top of a stack of blocks
	sorted   []nodes.Block
	epoch    int32
}

type node struct {
	same     nodes.ID    // itself, or what a Pi stands for
	next     nodes.ID    // in its segment's list
	block    nodes.Block // of its uses so far, then its own
	segment  int32       // the first in which it can be computed
	epoch    int32
	lastLoad int32 // the latest that it depends on, counting along control flow
	uses     int32
	height   uint32  // of its tree of floating inputs
	hottest  float32 // the frequency of its most frequent use
	spread   uint8   // how many segments that tree grew across
	settled  uint8   // the length of its tallest chain of inputs within its earliest segment
	turn     turn
	flags    flags
}

type flags uint8

const (
	live          flags = 1 << iota
	done                // it is in the order, or needs no place there
	consumes            // it ends the life of a value that is fixed in its first segment
	derived             // it comes from the address of an object, which the next call makes stale
	usedHere            // its block is that of a use, not just their common dominator
	repeated            // see IsRepeated
	underRepeated       // it is the argument of a repeated node, and so must have a place
)

type block struct {
	first, end                int32 // in ordered
	firstSegment, lastSegment int32
	hoisted                   int32       // out of the loop that the block heads
	waiting                   int32       // hot forward predecessors that have no place yet
	below                     nodes.Block // on its stack of ready blocks
	cold                      bool
}

// A segment is the stretch of a block before one of its fixed nodes, loads aside. Segments are numbered along
// control flow, so of two that dominate a node the higher is the later.
type segment struct {
	block      nodes.Block
	head, tail nodes.ID // the nodes to compute by its end, users first
}

// A visit is a frame of a depth-first walk.
type visit struct {
	node nodes.ID
	next int32
}

// Compute schedules g. A seed other than 0 picks a random legal schedule, for tests.
func (s *Schedule) Compute(g *nodes.Graph, seed uint64) {
	s.g, s.random = g, nil
	if seed != 0 {
		s.random = rand.New(rand.NewPCG(seed, 0))
	}
	s.Flow.Compute(g)
	s.nodes = arena.Zeroed(s.nodes, g.Len())
	s.blocks = arena.Zeroed(s.blocks, g.NumBlocks())
	s.orderBlocks()
	s.numberSegments()
	s.markLive()
	s.placeFloating()
	s.orderNodes()
}

// Nodes returns block b's nodes in order, up to its terminator. It leaves out the Begin, phis, constants,
// parameters, Pis, Results and the parts of frame states.
func (s *Schedule) Nodes(b nodes.Block) []nodes.ID {
	return s.ordered[s.blocks[b].first:s.blocks[b].end]
}

// Len returns the number of nodes that Nodes lists in all.
func (s *Schedule) Len() int { return len(s.ordered) }

// IsCold reports whether a block runs so rarely that its code should be out of the way.
func (s *Schedule) IsCold(b nodes.Block) bool { return s.blocks[b].cold }

// IsLive reports whether anything needs a node.
func (s *Schedule) IsLive(n nodes.ID) bool { return s.nodes[n].flags&live != 0 }

// WithoutPi returns the value that a live node stands for.
func (s *Schedule) WithoutPi(n nodes.ID) nodes.ID { return s.nodes[n].same }

// Uses counts the live uses of a node, those of its Pis included.
func (s *Schedule) Uses(n nodes.ID) int { return int(s.nodes[n].uses) }

// BlockOf returns the block of one of the nodes that Nodes lists.
func (s *Schedule) BlockOf(n nodes.ID) nodes.Block { return s.nodes[n].block }

// SeeSameMemory reports whether two of those nodes are in one block, with no write to memory between them.
func (s *Schedule) SeeSameMemory(a, b nodes.ID) bool { return s.nodes[a].epoch == s.nodes[b].epoch }

// IsRepeated reports whether n, the sum of a value and a constant, is to be computed in each block that uses it.
// Nodes leaves it out. Computed once where the paths to its uses part, it would take a register on all of them.
func (s *Schedule) IsRepeated(n nodes.ID) bool { return s.nodes[n].flags&repeated != 0 }

// IsLastStep reports whether n is a counter's increment in a block that ends with a jump. Whatever else in that
// block uses n, the jump is best served by another increment just before it, which can overwrite the counter.
func (s *Schedule) IsLastStep(n nodes.ID) bool {
	r := &s.nodes[n]
	return r.turn == increment && s.IsOffset(n) && !s.IsRepeated(n) && s.g.Op(s.g.Last(r.block)) == nodes.Jump
}

// ReplacesPhi reports whether n is a phi's next value, after which the phi should not be used.
func (s *Schedule) ReplacesPhi(n nodes.ID) bool {
	return s.nodes[n].turn != ordinary && !s.IsRepeated(n) && !s.IsLastStep(n)
}

// NodesBetween counts the nodes of the blocks from first to last in Flow.Order.
func (s *Schedule) NodesBetween(first, last nodes.Block) int {
	return int(s.blocks[last].end - s.blocks[first].first)
}
