package debuginfo

import (
	"cmp"
	"iter"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// AppendLeaves appends the nodes whose values a frame state needs at run time, in the order in which Builder.State
// takes them. A node may come more than once.
func AppendLeaves(leaves []nodes.ID, g *nodes.Graph, state nodes.ID) []nodes.ID {
	add := func(values []nodes.ID) {
		for _, n := range values {
			if n != nodes.None && g.Op(n) != nodes.Virtual {
				leaves = append(leaves, n)
			}
		}
	}
	for _, values := range framesOf(g, state) {
		add(values)
	}
	for _, fields := range appendObjects(nil, g, state) {
		add(g.Args(fields)[1:])
	}
	return leaves
}

// framesOf yields each State of a chain with the frame's values, innermost first.
func framesOf(g *nodes.Graph, state nodes.ID) iter.Seq2[nodes.ID, []nodes.ID] {
	return func(yield func(nodes.ID, []nodes.ID) bool) {
		for s := state; s != nodes.None; s = g.State(s) {
			values := g.Args(s)
			for len(values) > 0 && g.Op(values[len(values)-1]) == nodes.Fields {
				values = values[:len(values)-1]
			}
			if !yield(s, values) {
				return
			}
		}
	}
}

// appendObjects appends the innermost Fields node of each object in a chain of states, in the order of their Virtuals.
func appendObjects(objects []nodes.ID, g *nodes.Graph, state nodes.ID) []nodes.ID {
	for s, values := range framesOf(g, state) {
		objects = append(objects, g.Args(s)[len(values):]...)
	}
	slices.SortStableFunc(objects, func(a, b nodes.ID) int { return cmp.Compare(g.Arg(a, 0), g.Arg(b, 0)) })
	return slices.CompactFunc(objects, func(a, b nodes.ID) bool { return g.Arg(a, 0) == g.Arg(b, 0) })
}

// State records a frame state. leaves says where the nodes are that AppendLeaves gives for it.
func (b *Builder) State(state nodes.ID, leaves []Value) {
	g, t, s := b.g, &b.table, b.latest()
	b.objects = appendObjects(b.objects[:0], g, state)
	record := func(values []nodes.ID) (span Span) {
		for _, n := range values {
			var v Value
			switch {
			case g.Op(n) == nodes.Virtual:
				v = b.virtual(n)
			case n != nodes.None:
				v, leaves = leaves[0], leaves[1:]
			}
			extend(&t.Values, &span, v)
		}
		return span
	}
	for frame, values := range framesOf(g, state) {
		extend(&t.Frames, &s.Frames, Frame{b.own(g.Pos(frame)), record(values), g.Aux(frame)})
	}
	for _, fields := range b.objects {
		extend(&t.Objects, &s.Objects, Object{g.Aux(g.Arg(fields, 0)), g.Aux(fields), record(g.Args(fields)[1:])})
	}
}

// virtual returns the value of a Virtual, which is dead if the state does not give its fields.
func (b *Builder) virtual(n nodes.ID) Value {
	i, found := slices.BinarySearchFunc(b.objects, n, func(fields, n nodes.ID) int { return cmp.Compare(b.g.Arg(fields, 0), n) })
	if !found {
		return Value{}
	}
	return Value{nodes.Ref, Virtual, uint32(i)}
}
