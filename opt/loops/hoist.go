package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// Hoist moves the invariant guards and loads with which a loop of any depth
// starts to just before it. They ran first anyway, so this needs no gate.
func Hoist(g *nodes.Graph) (changed bool) {
	flow := g.Flow()
	if len(flow.Loops) == 0 || flow.Irreducible || tooLarge(g, flow) {
		return false
	}
	l := &loop{g: g, flow: flow}
	for i := range flow.Loops {
		header := flow.Loops[i].Header
		if first := g.Op(g.Next(g.Begin(header))); len(g.Preds(header)) == 2 && (first == nodes.Load || first == nodes.Guard || first == nodes.Speculate) {
			l.analyze(&flow.Loops[i])
			changed = l.hoistPrefix() || changed
		}
	}
	return changed
}

func (l *loop) hoistPrefix() (changed bool) {
	g := l.g
	var first nodes.Substitution
	first.Reset(g, nil)
	for _, phi := range l.phis {
		first.Define(phi, l.initial(phi))
	}
	// Nothing is known at a header that is not known before it.
	g.ReplaceUses(g.Begin(l.Header), g.AnchorBefore(g.Last(l.preheader)))
	for n := g.Next(g.Begin(l.Header)); l.startsEveryTripAlike(n); n = g.Next(g.Begin(l.Header)) {
		if state := g.State(n); state != nodes.None {
			g.SetState(n, first.Apply(state))
		}
		g.MoveBefore(n, g.Last(l.preheader))
		l.variance.forget()
		changed = true
	}
	return changed
}

func (l *loop) startsEveryTripAlike(n nodes.ID) bool {
	switch g := l.g; g.Op(n) {
	case nodes.Load:
		if access := g.Access(n); access.Volatile || l.mayChange(access) {
			return false
		}
	case nodes.Guard, nodes.Speculate:
	default:
		return false
	}
	return !slices.ContainsFunc(l.g.Args(n), l.variant)
}

func (l *loop) mayChange(access nodes.Access) bool {
	return !access.Immutable && (l.writesAnything || slices.ContainsFunc(l.written, access.Location.Overlaps))
}
