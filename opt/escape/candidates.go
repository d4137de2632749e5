package escape

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// comparison is an Eq of references. Having no place of its own, it is decided where its later operand is made.
type comparison struct {
	node nodes.ID
	rank int32
}

// findCandidates marks the nodes that may refer to a virtual object, and reports whether there are any.
func (a *analysis) findCandidates() bool {
	g := a.g
	var found []nodes.ID
	rank := int32(0)
	for _, b := range a.flow.Order {
		for phi := range g.Phis(b) {
			a.facts[phi].rank = rank + 1 // that of the Begin
		}
		for n := range g.Chain(b) {
			rank++
			if a.facts[n].rank = rank; g.Op(n) == nodes.Allocate && a.describe(n) {
				a.facts[n].candidate = true
				found = append(found, n)
			}
		}
	}
	for i := 0; i < len(found); i++ {
		found = a.followUsers(found[i], found[i], found)
	}
	slices.SortFunc(a.comparisons, func(x, y comparison) int {
		return cmp.Or(cmp.Compare(x.rank, y.rank), cmp.Compare(x.node, y.node))
	})
	a.comparisons = slices.Compact(a.comparisons)
	return len(found) > 0
}

// describe gives an Allocate its shape, if the front end has a layout for it.
func (a *analysis) describe(n nodes.ID) bool {
	g := a.g
	s := shape{class: g.Aux(n), allocation: g.Spec(n), block: g.BlockOf(n)}
	if g.NumArgs(n) > 0 {
		s.length, s.lengthType = UnknownLength, g.Type(g.Arg(n, 0))
		if bits, ok := g.Constant(g.Arg(n, 0)); ok && bits <= MaxLength {
			s.length = int64(bits)
		}
	}
	layout, ok := a.layouts(s.class, s.length)
	if s.Layout = layout; layout.Boxed {
		s.length = 0
	}
	if !ok || s.length == UnknownLength || g.NumArgs(n) > 1 {
		return false
	}
	s.allocation.State = nodes.None
	a.facts[n].shape = int32(len(a.shapes))
	a.shapes = append(a.shapes, s)
	return true
}

// followUsers looks at the users of n, which is the candidate or a Pi of it, and appends the new candidates.
func (a *analysis) followUsers(candidate, n nodes.ID, found []nodes.ID) []nodes.ID {
	g := a.g
	for user := range g.Users(n) {
		switch op := g.Op(user); {
		case op == nodes.Pi:
			found = a.followUsers(candidate, user, found)
		case op == nodes.Phi || op == nodes.Load && g.Type(user) == nodes.Ref:
			if !a.facts[user].candidate {
				a.facts[user].candidate = true
				found = append(found, user)
			}
		case op == nodes.Eq && a.placeComparison(user):
			a.facts[candidate].compared = true
		case g.Floats(user) && op != nodes.State && op != nodes.Fields:
			a.facts[candidate].pinned = true
		}
	}
	return found
}

func (a *analysis) placeComparison(n nodes.ID) bool {
	g := a.g
	c := comparison{node: n}
	for _, arg := range g.Args(n) {
		arg = g.WithoutPi(arg)
		if g.Floats(arg) && g.NumArgs(arg) > 0 {
			return false
		}
		c.rank = max(c.rank, a.facts[arg].rank)
	}
	a.comparisons = append(a.comparisons, c)
	return true
}

// findLiveness lists, at each merge, the candidates that are needed after it.
func (a *analysis) findLiveness() {
	search := liveSearch{analysis: a}
	for n, f := range a.facts {
		if f.candidate && a.steps >= 0 {
			search.candidate = nodes.ID(n)
			search.usersOf(search.candidate)
		}
	}
}

type liveSearch struct {
	*analysis
	candidate nodes.ID
	stack     []nodes.Block
}

func (s *liveSearch) usersOf(n nodes.ID) {
	g := s.g
	for user := range g.Users(n) {
		s.steps--
		switch g.Op(user) {
		case nodes.Pi, nodes.State, nodes.Fields:
			s.usersOf(user)
		case nodes.Phi:
			for i, pred := range g.Preds(g.BlockOf(user)) {
				if g.Arg(user, i) == n {
					s.neededIn(pred)
				}
			}
		case nodes.Eq:
			for _, arg := range g.Args(user) {
				if arg = g.WithoutPi(arg); s.facts[arg].rank > s.facts[s.candidate].rank {
					s.neededIn(g.BlockOf(arg))
				}
			}
		default:
			if !g.Floats(user) {
				s.neededIn(g.BlockOf(user))
			}
		}
	}
}

// neededIn walks back from a use to the candidate's own block.
func (s *liveSearch) neededIn(b nodes.Block) {
	for s.stack = append(s.stack[:0], b); len(s.stack) > 0; s.steps-- {
		b, s.stack = s.stack[len(s.stack)-1], s.stack[:len(s.stack)-1]
		facts := &s.blocks[b]
		if b == s.g.BlockOf(s.candidate) || facts.visitor == s.candidate {
			continue
		}
		facts.visitor = s.candidate
		if len(s.g.Preds(b)) > 1 {
			facts.live = append(facts.live, s.candidate)
		}
		s.stack = append(s.stack, s.g.Preds(b)...)
	}
}
