package opt

import (
	"iter"

	"github.com/goblet-jit/goblet/nodes"
)

// homes gives floating nodes the last fixed node that dominates all their uses.
// What is known just before that node holds wherever the value matters.
type homes struct {
	home        []nodes.ID
	first, next []nodes.ID // lists of the nodes worth sharpening at each home, inputs first
}

func (h *homes) find(g *nodes.Graph, flow *nodes.Flow) {
	size := g.Len()
	storage := make([]nodes.ID, 3*size)
	h.home, h.first, h.next = storage[:size], storage[size:2*size], storage[2*size:]
	use := func(value, at nodes.ID) {
		if value == nodes.None || !g.Floats(value) {
			return
		}
		switch home := h.home[value]; {
		case home == nodes.None:
		case g.BlockOf(home) == g.BlockOf(at):
			// Until the lists are made, next holds each fixed node's place in order.
			if h.next[home] < h.next[at] {
				at = home
			}
		default:
			if common := flow.CommonDominator(g.BlockOf(home), g.BlockOf(at)); common == g.BlockOf(home) {
				at = home
			} else if common != g.BlockOf(at) {
				at = g.Last(common)
			}
		}
		h.home[value] = at
	}
	order := g.Linear(flow)
	for i, n := range order {
		h.next[n] = nodes.ID(i)
	}
	for _, n := range order {
		if g.Op(n) == nodes.Phi {
			for i, pred := range g.Preds(g.BlockOf(n)) {
				if flow.Reachable(pred) {
					use(g.Arg(n, i), g.Last(pred))
				}
			}
		}
	}
	for i := len(order) - 1; i >= 0; i-- {
		n, at := order[i], order[i]
		if g.Op(n) == nodes.Phi {
			continue
		}
		if g.Floats(n) {
			if at = h.home[n]; worthSharpening(g, n) {
				h.next[n], h.first[at] = h.first[at], n
			}
		}
		for _, input := range g.Inputs(n) {
			use(input, at)
		}
	}
}

func worthSharpening(g *nodes.Graph, n nodes.ID) bool {
	if t := g.Type(n); t.IsVector() {
		return false
	}
	switch g.Op(n) {
	case nodes.Select, nodes.Eq, nodes.Lt, nodes.Below, nodes.AddOverflows, nodes.SubOverflows, nodes.MulOverflows:
		return true
	case nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem, nodes.Shr, nodes.Abs, nodes.SignExtend, nodes.And,
		nodes.Min, nodes.Max, nodes.UMin, nodes.UMax:
		return g.Type(n).IsInt()
	}
	return false
}

// evict takes the home from a value that gets new uses, and from what it is computed from.
func (h *homes) evict(g *nodes.Graph, value nodes.ID) {
	for stack := []nodes.ID{value}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if int(n) < len(h.home) {
			if h.home[n] == nodes.None {
				continue
			}
			h.home[n] = nodes.None
		}
		if g.Floats(n) {
			stack = append(stack, g.Args(n)...)
		}
	}
}

func (h *homes) of(n nodes.ID) nodes.ID { return h.home[n] }

func (h *homes) at(fixed nodes.ID) iter.Seq[nodes.ID] {
	return func(yield func(nodes.ID) bool) {
		for n := h.first[fixed]; n != nodes.None && yield(n); n = h.next[n] {
		}
	}
}
