package debuginfo

import (
	"iter"

	"github.com/goblet-jit/goblet/nodes"
)

// AppendLeaves appends the nodes whose values a frame state needs at run time, in the order in which Builder.State
// takes them. A node may come more than once.
func AppendLeaves(leaves []nodes.ID, g *nodes.Graph, state nodes.ID) []nodes.ID {
	var r stateReader
	r.read(g, state)
	add := func(args []nodes.ID) {
		for _, n := range args {
			if n != nodes.None && r.indexOf(n) < 0 {
				leaves = append(leaves, n)
			}
		}
	}
	for _, args := range r.frames() {
		add(args)
	}
	for _, fields := range r.objects() {
		add(fields)
	}
	return leaves
}

// A stateReader takes a frame state apart.
type stateReader struct {
	g     *nodes.Graph
	state nodes.ID
}

func (r *stateReader) read(g *nodes.Graph, state nodes.ID) { r.g, r.state = g, state }

// frames yields each State of the chain with its values, innermost first.
func (r *stateReader) frames() iter.Seq2[nodes.ID, []nodes.ID] {
	return func(yield func(nodes.ID, []nodes.ID) bool) {
		for s := r.state; s != nodes.None && yield(s, r.g.Args(s)); s = r.g.State(s) {
		}
	}
}

func (r *stateReader) objects() iter.Seq2[Object, []nodes.ID] {
	return func(func(Object, []nodes.ID) bool) {}
}

func (r *stateReader) indexOf(nodes.ID) int { return -1 }
