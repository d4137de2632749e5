package opt

import (
	"iter"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes"
)

// homes gives floating nodes the last fixed node that dominates all their uses.
// What is known just before that node holds wherever the value matters.
type homes struct {
	g           *nodes.Graph
	flow        *nodes.Flow
	home        []nodes.ID
	sought      []bool
	place       []int32    // of each fixed node in its block
	first, next []nodes.ID // lists of the nodes worth sharpening at each home, older ones first
}

// A node has no home if the search for its uses goes deeper than maxUserDepth, or meets a phi of over maxPhiArgs.
const maxUserDepth, maxPhiArgs = 64, 32

func (h *homes) find(g *nodes.Graph, flow *nodes.Flow) {
	size := g.Len()
	*h = homes{
		g, flow, arena.Zeroed(h.home, size), arena.Zeroed(h.sought, size),
		arena.Sized(h.place, size), arena.Zeroed(h.first, size), arena.Sized(h.next, size),
	}
	for _, b := range flow.Order {
		for n, place := g.Begin(b), int32(0); n != nodes.None; n, place = g.Next(n), place+1 {
			h.place[n] = place
		}
	}
	for n := nodes.ID(size - 1); n > nodes.None; n-- {
		if worthSharpening(g, n) {
			if at := h.seek(n, maxUserDepth); at != nodes.None {
				h.next[n], h.first[at] = h.first[at], n
			}
		}
	}
}

func (h *homes) seek(n nodes.ID, depth int) nodes.ID {
	if !h.sought[n] && depth > 0 {
		h.sought[n], h.home[n] = true, h.aboveUses(n, depth)
	}
	return h.home[n]
}

func (h *homes) aboveUses(n nodes.ID, depth int) (home nodes.ID) {
	g := h.g
	for user := range g.Users(n) {
		at := user
		if g.Floats(user) {
			at = h.seek(user, depth-1)
		} else if g.Op(user) == nodes.Phi {
			at = h.aboveArgs(user, n)
		}
		if at == nodes.None || !h.flow.Reachable(g.BlockOf(at)) {
			return nodes.None
		}
		home = h.aboveBoth(home, at)
	}
	return home
}

func (h *homes) aboveArgs(phi, value nodes.ID) (home nodes.ID) {
	g := h.g
	if g.NumArgs(phi) > maxPhiArgs {
		return nodes.None
	}
	for i, pred := range g.Preds(g.BlockOf(phi)) {
		if g.Arg(phi, i) == value && h.flow.Reachable(pred) {
			home = h.aboveBoth(home, g.Last(pred))
		}
	}
	return home
}

// aboveBoth returns the last fixed node that dominates two, of which the first may be None.
func (h *homes) aboveBoth(x, y nodes.ID) nodes.ID {
	g := h.g
	switch common := h.flow.CommonDominator(g.BlockOf(x), g.BlockOf(y)); {
	case common == g.BlockOf(x) && (common != g.BlockOf(y) || h.place[x] < h.place[y]):
		return x
	case common == g.BlockOf(y):
		return y
	default:
		return g.Last(common)
	}
}

// isOnlyTested reports whether all uses of a condition are tests, each of which is settled where it stands.
func isOnlyTested(g *nodes.Graph, n nodes.ID) bool {
	for user := range g.Users(n) {
		switch op := g.Op(user); {
		case op == nodes.If || op == nodes.Guard || op == nodes.Speculate:
		case op != nodes.Not || g.Op(n) == nodes.Not || !isOnlyTested(g, user):
			return false
		}
	}
	return true
}

func worthSharpening(g *nodes.Graph, n nodes.ID) bool {
	if g.Type(n).IsVector() {
		return false
	}
	switch g.Op(n) {
	case nodes.Select:
		return true
	case nodes.Eq, nodes.Lt, nodes.Below, nodes.AddOverflows, nodes.SubOverflows, nodes.MulOverflows:
		return testsSelect(g, n) || !isOnlyTested(g, n)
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
