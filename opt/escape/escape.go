// Package escape is partial escape analysis with scalar replacement.
//
// An allocation becomes virtual: its fields are values of the graph, and its loads and stores go. Only on a path
// where something else needs the object is it materialized, with its fields as they are there. A frame state
// describes a virtual object by a Virtual node and a Fields node, from which a deoptimization can make it.
// A lock that is a field of its object goes with the object.
package escape

import (
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes"
)

// Field is a part of an object that is loaded and stored as a whole.
type Field struct {
	Offset   int32
	Type     nodes.Type
	Location nodes.Location
	// Preset marks a field, such as a class word or a length, that allocation sets to Value and nothing changes.
	// The others start as zero.
	Preset bool
	Value  uint64
}

// Layout describes the objects of one class and length.
//
// A Fields node has their values in this order, and the length in its Aux.
type Layout struct {
	Fields []Field
	// Boxed says that the Allocate's argument is no length but the value of the last field, which never changes,
	// and that equal values may share one object.
	Boxed bool
	// Copyable says that the object never changes once it is built, and that a copy may stand in for it.
	Copyable bool
}

// Layouts is a front end's description of what an Allocate makes. length is 0 if the node has no argument, and
// UnknownLength unless that is a constant up to MaxLength. It returns false for an object that must be allocated.
type Layouts func(class uint64, length int64) (Layout, bool)

const (
	// MaxLength is the length of the longest array that can be virtual.
	MaxLength = 64
	// UnknownLength stands for any other length.
	UnknownLength = -1

	// maxTrials bounds how often the analysis starts over with what it has learned about loops.
	maxTrials = 12
	// A graph that needs more steps than this is left alone, which keeps the phase linear.
	stepsPerNode, spareSteps = 256, 1 << 16
)

// Run replaces the allocations of a graph by their fields, as far as it can, and reports whether it changed the
// graph. It leaves graphs with irreducible loops alone.
func Run(g *nodes.Graph, layouts Layouts) bool {
	if !hasAllocation(g) {
		return false
	}
	g.Sweep()
	a := spareAnalyses.Get().(*analysis)
	defer spareAnalyses.Put(a)
	a.reset(g, layouts)
	if a.flow = g.Flow(); a.flow.Irreducible || !a.findCandidates() {
		return false
	}
	a.findLiveness()
	for range maxTrials {
		if a.walk(); a.steps < 0 {
			break
		}
		if !a.revised {
			if a.gains {
				a.rewrite()
			}
			return a.gains
		}
	}
	return false
}

var spareAnalyses = sync.Pool{New: func() any { return new(analysis) }}

func (a *analysis) reset(g *nodes.Graph, layouts Layouts) {
	*a = analysis{
		g: g, layouts: layouts, steps: stepsPerNode*g.Len() + spareSteps,
		facts: arena.Zeroed(a.facts, g.Len()), blocks: arena.Sized(a.blocks, g.NumBlocks()),
		comparisons: a.comparisons[:0], shapes: append(a.shapes[:0], shape{}), values: a.values, replacements: a.replacements[:0],
	}
	for i := range a.blocks {
		b := &a.blocks[i]
		*b = blockFacts{live: b.live[:0], exit: b.exit[:0], entry: b.entry[:0]}
	}
}

func hasAllocation(g *nodes.Graph) bool {
	for n := range g.Nodes() {
		if g.Op(n) == nodes.Allocate {
			return true
		}
	}
	return false
}

// analysis walks the blocks in order, tracking the objects. It assumes the best of each loop, and walks again
// where that proves wrong. Once a walk holds up, the same walk edits the graph.
type analysis struct {
	g       *nodes.Graph
	layouts Layouts
	flow    *nodes.Flow
	steps   int // left

	facts       []fact       // by node
	blocks      []blockFacts // by block
	comparisons []comparison

	revised bool // this walk found an assumption wrong
	gains   bool // it saved a load or a comparison, or an object stayed virtual beyond its block
	virtual int  // the objects that it has made, less those that it has materialized in the same block
	editing bool

	block        nodes.Block
	shapes       []shape // by object
	values       []value // the fields of every state
	replacements []replacement
}

// fact is what is known of a node.
type fact struct {
	rank      int32  // its place in the walk
	object    object // that it refers to in this walk, or 0
	shape     int32  // for an Allocate or a phi: the object that it starts, once it has been given one
	candidate bool   // it may refer to an object
	pinned    bool   // it must be a real reference
	compared  bool
}

type blockFacts struct {
	live       []nodes.ID // of a merge: the candidates that are needed from its start on
	exit       state
	entry      state    // of a loop's header
	realInLoop []object // those that must be materialized before the loop
	visitor    nodes.ID // the candidate whose liveness was last traced here
}

type replacement struct{ old, new nodes.ID }

func (a *analysis) walk() {
	a.revised, a.gains, a.virtual, a.values = false, false, 0, a.values[:0]
	for i := range a.facts {
		a.facts[i].object = 0
	}
	comparisons := a.comparisons
	for _, b := range a.flow.Order {
		if a.steps < 0 && !a.editing {
			return
		}
		a.block = b
		s := &a.blocks[b].exit
		a.enter(s)
		for n := range a.g.Chain(b) {
			if int(n) >= len(a.facts) {
				continue // made by this walk
			}
			a.visit(s, n)
			for ; len(comparisons) > 0 && comparisons[0].rank <= a.facts[n].rank; comparisons = comparisons[1:] {
				a.compare(s, comparisons[0].node)
			}
		}
		if succs := a.g.Succs(b); len(succs) == 1 && a.flow.IsBackEdge(b, succs[0]) {
			a.closeLoop(b, succs[0])
		}
	}
	a.gains = a.gains || a.virtual > 0
}

// rewrite makes the edits. Replacing values waits until the end, so that this walk sees what the last one saw.
func (a *analysis) rewrite() {
	a.editing = true
	a.walk()
	for _, r := range slices.Backward(a.replacements) {
		a.g.Replace(r.old, r.new)
	}
	a.g.Sweep()
}

func (a *analysis) replace(old, value nodes.ID) {
	if a.editing {
		a.replacements = append(a.replacements, replacement{old, value})
	}
}

// objectOf returns the object that a node refers to, or 0.
func (a *analysis) objectOf(n nodes.ID) object {
	if n = a.g.WithoutPi(n); int(n) < len(a.facts) {
		return a.facts[n].object
	}
	return 0
}

func (a *analysis) valueOf(n nodes.ID) value {
	if o := a.objectOf(n); o != 0 {
		return value{object: o}
	}
	return value{node: n}
}
