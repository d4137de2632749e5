package nodes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// ID names a node of one graph. IDs are dense, so they index slices, and are
// never reused.
type ID uint32

// None is no node.
const None ID = 0

func (n ID) String() string { return fmt.Sprintf("v%d", uint32(n)) }

// MaxNodes is the most nodes that a Builder or Parse will put in a graph.
const MaxNodes = 1 << 24

// Signature holds the types that a function takes and returns.
type Signature struct {
	Params, Results []Type
}

func (s Signature) String() string {
	list := func(types []Type) string {
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = t.String()
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	return list(s.Params) + " -> " + list(s.Results)
}

func (s Signature) firstResult() Type {
	if len(s.Results) == 0 {
		return Void
	}
	return s.Results[0]
}

// Spec describes a node to make, apart from its arguments.
type Spec struct {
	Op   Op
	Type Type
	Aux  uint64
	// Anchor and State count only for ops that are Anchored and Stateful.
	Anchor, State ID
	Pos           Pos
	// Stamp, unless zero, is what the maker of a Pi, Param, Handle, Result or
	// fixed node knows of its value.
	Stamp stamp.Stamp
}

// node is the record of one node. Its inputs are its arguments, then its anchor
// and its state if its op has them.
type node struct {
	aux        uint64
	op         Op
	firstInput uint32
	args       uint32
	firstUse   uint32
	uses       uint32
	stamp      uint32 // an index into Graph.stamps, which starts with fullStamps
	block      Block
	prev, next ID
	pos        Pos
	typ        Type
	opIndex    uint16
	traits     Traits
	queued     bool
	asMade     bool
}

func (r *node) inputs() uint32 {
	return r.args + uint32(boolBits(r.traits&Anchored != 0)+boolBits(r.traits&Stateful != 0))
}

// Graph is one function. It must not be copied, and is not safe for concurrent
// edits. Its editing methods trust their caller: Verify finds what they broke.
type Graph struct {
	View
	Name      string
	Signature Signature

	registry      *Registry
	infos         []OpInfo
	canonicalizer Canonicalizable

	arenas
	numbered  int // entries in the value-numbering table
	seen      ID  // NextChanged has returned the nodes below it
	madeFrom  ID  // the first node that the canonicalizer has made
	queueHead int
	rewrites  int // left to the outermost canonicalization
	depth     int // of nested canonicalizations
	subject   ID  // the node that a Scratch was made for
	anchored  anchored
	known     knowledge
	work      workspace
}

// knowledge spares analyses that would find what they found before. Edits take it back.
type knowledge struct {
	flow      bool // the workspace's Flow is up to date
	reachable bool // every block is, and has its rank, and the workspace has their order
	live      int  // the number of nodes when none was dead, or 0
}

// reshaped records an edit of the blocks, their edges or their terminators.
func (g *Graph) reshaped() { g.known = knowledge{} }

// arenas holds the graph's contents. Index 0 of each means "none".
type arenas struct {
	nodes     []node
	inputs    []ID
	links     []useLink // one for each of inputs
	stamps    []stamp.Stamp
	blocks    []block
	neighbors []Block // runs of predecessors and successors
	table     []ID
	queue     []ID
	sources   []Source
	positions []Position
	callees   []Callee
	cases     []Case
}

// workspace holds buffers that mean nothing between calls, and the graph's own Flow.
type workspace struct {
	stamps  []stamp.Stamp
	pending []pendingNode
	args    []ID
	marks   []bool
	stack   []ID
	blocks  []Block
	search  blockSearch
	flow    Flow
}

// NewGraph returns a function with an empty entry block. A nil registry stands
// for the built-in ops.
func NewGraph(registry *Registry, name string, signature Signature) *Graph {
	g := new(Graph)
	g.Reset(registry, name, signature)
	return g
}

// Reset makes g a new graph that reuses its storage. The zero Graph may be reset.
func (g *Graph) Reset(registry *Registry, name string, signature Signature) {
	*g = Graph{
		View: View{g}, Name: name, Signature: signature,
		registry: registry, infos: registry.table(), seen: None + 1,
		work: g.work,
		arenas: arenas{
			nodes: emptied(g.nodes, 64), inputs: emptied(g.inputs, 128), links: emptied(g.links, 128),
			stamps: append(slices.Grow(g.stamps[:0], 32), fullStamps[:]...), blocks: emptied(g.blocks, 16), neighbors: emptied(g.neighbors, 32),
			sources: emptied(g.sources, 2), positions: emptied(g.positions, 8),
			table: arena.Zeroed(g.table, minTableSize), queue: g.queue[:0], callees: g.callees[:0], cases: g.cases[:0],
		},
	}
	g.NewBlock()
}

// Clone returns a copy of g with the same IDs.
func (g *Graph) Clone() *Graph {
	c := new(Graph)
	*c = *g
	c.View, c.work, c.known = View{c}, workspace{}, knowledge{}
	c.arenas = arenas{
		slices.Clone(g.nodes), slices.Clone(g.inputs), slices.Clone(g.links), slices.Clone(g.stamps),
		slices.Clone(g.blocks), slices.Clone(g.neighbors), slices.Clone(g.table), slices.Clone(g.queue),
		slices.Clone(g.sources), slices.Clone(g.positions), slices.Clone(g.callees), slices.Clone(g.cases),
	}
	return c
}

// emptied returns an arena that holds only its zero entry.
func emptied[T any](list []T, capacity int) []T {
	var zero T
	return append(slices.Grow(list[:0], capacity), zero)
}

// extended adds n unspecified entries. It doubles, where append would copy a
// large arena five times over.
func extended[T any](list []T, n int) []T {
	if len(list)+n > cap(list) {
		list = slices.Grow(list, max(n, len(list)))
	}
	return list[:len(list)+n]
}

// Args returns a node's arguments. Do not change the slice, nor keep it over an edit of n.
func (g *Graph) Args(n ID) []ID {
	r := &g.nodes[n]
	return g.inputs[r.firstInput : r.firstInput+r.args : r.firstInput+r.args]
}

// Inputs is like Args, with the anchor and the state, either of which may be None.
func (g *Graph) Inputs(n ID) []ID {
	r := &g.nodes[n]
	end := r.firstInput + r.inputs()
	return g.inputs[r.firstInput:end:end]
}

func (g *Graph) info(n ID) *OpInfo { return &g.infos[g.nodes[n].opIndex] }

// mark is the size of the arenas before some provisional nodes.
type mark struct{ nodes, inputs, stamps int }

func (g *Graph) mark() mark { return mark{len(g.nodes), len(g.inputs), len(g.stamps)} }

func (g *Graph) rollBack(m mark) {
	g.nodes, g.inputs, g.links, g.stamps = g.nodes[:m.nodes], g.inputs[:m.inputs], g.links[:m.inputs], g.stamps[:m.stamps]
}

// push adds a provisional node: nothing refers to it, not even its inputs' uses.
func (g *Graph) push(spec *Spec, args []ID) ID {
	n, index := ID(len(g.nodes)), g.registry.Index(spec.Op)
	g.nodes = extended(g.nodes, 1)
	r := &g.nodes[n]
	*r = node{
		aux: spec.Aux, op: spec.Op, args: uint32(len(args)), pos: spec.Pos,
		typ: spec.Type, stamp: uint32(spec.Type.Lane()), opIndex: uint16(index), traits: g.infos[index].Traits,
	}
	room := int(r.inputs())
	if spec.Op == Phi {
		room = roomFor(room)
	}
	r.firstInput = g.reserveInputs(room)
	at := r.firstInput
	for _, arg := range args {
		g.inputs[at] = arg
		at++
	}
	if r.traits&Anchored != 0 {
		g.inputs[at] = spec.Anchor
		at++
	}
	if r.traits&Stateful != 0 {
		g.inputs[at] = spec.State
	}
	if spec.Op == Const {
		*g.ownStamp(r) = spec.Type.Stamp().Only(spec.Aux)
	} else if spec.Stamp.Width() != 0 {
		g.storeStamp(n, spec.Stamp)
	}
	return n
}

func (g *Graph) reserveInputs(count int) uint32 {
	first := uint32(len(g.inputs))
	g.inputs, g.links = extended(g.inputs, count), extended(g.links, count)
	return first
}

func (g *Graph) storeStamp(n ID, s stamp.Stamp) {
	if r := &g.nodes[n]; r.hasOwnStamp() || s != g.stamps[r.stamp] {
		*g.ownStamp(r) = s
	}
}

func (r *node) hasOwnStamp() bool { return r.stamp >= uint32(len(fullStamps)) }

// ownStamp returns where to write a node's stamp.
func (g *Graph) ownStamp(r *node) *stamp.Stamp {
	if !r.hasOwnStamp() {
		r.stamp = uint32(len(g.stamps))
		g.stamps = extended(g.stamps, 1)
	}
	return &g.stamps[r.stamp]
}
