package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// This file tells which conditions an access may owe its safety to.

// searchBudget bounds the nodes that a search looks at. It then assumes the worst.
const searchBudget = 64

// staysInObject reports whether only tests of an access's base and index make it safe, and slack lies around it.
func (l *loop) staysInObject(access nodes.ID) bool {
	return l.g.Type(l.g.Arg(access, 0)) == nodes.Ref && !l.g.Access(access).Peeks
}

// limitHolds reports whether keeping an access's index below a limit makes the open
// conditions needless to it. Unless the limit is the length of the access's own base,
// a condition may stand in for a bounds check that was removed.
func (l *loop) limitHolds(limit, access nodes.ID, open []nodes.ID) bool {
	g := l.g
	limit = g.WithoutPi(limit)
	own := g.Op(limit) == nodes.Load && g.Access(limit).Immutable &&
		g.WithoutPi(g.Arg(limit, 0)) == g.WithoutPi(g.Arg(access, 0))
	return own || !l.concerns(open, g.Arg(access, 1))
}

// concerns reports whether any of the conditions may tell something of a value.
func (l *loop) concerns(conditions []nodes.ID, value nodes.ID) bool {
	if len(conditions) == 0 || value == nodes.None {
		return false
	}
	g := l.g
	sources := []nodes.ID{value}
	for i := 0; i < len(sources); i++ {
		if len(sources) > searchBudget {
			return true
		}
		if g.Floats(sources[i]) {
			sources = append(sources, g.Args(sources[i])...)
		}
	}
	isSource := func(n nodes.ID) bool {
		return g.Op(n) != nodes.Const && slices.ContainsFunc(sources, func(source nodes.ID) bool {
			// A test of a phi may have become a phi of tests.
			return source == n || g.Op(source) == nodes.Phi && g.Op(n) == nodes.Phi && g.Type(n) == nodes.Bool && g.BlockOf(source) == g.BlockOf(n)
		})
	}
	return slices.ContainsFunc(conditions, func(condition nodes.ID) bool { return l.mentions(condition, isSource) })
}

// mentions reports whether a condition may be about a wanted node. What an array's
// elements or an object's mutable fields hold is not about it, but an entry of a
// constant table, such as one of subtypes, is about its index.
func (l *loop) mentions(condition nodes.ID, wanted func(nodes.ID) bool) bool {
	g, budget := l.g, searchBudget
	var search func(n nodes.ID) bool
	search = func(n nodes.ID) bool {
		switch budget--; {
		case n == nodes.None:
			return false
		case wanted(n) || budget < 0:
			return true
		case l.isPhi(n), !g.Floats(n) && !l.contains(g.BlockOf(n)) && g.Op(n) != nodes.Load:
			return false
		case g.Op(n) == nodes.Load && g.Arg(n, 1) != nodes.None:
			return g.Access(n).Immutable && g.Type(g.Arg(n, 0)) != nodes.Ref && search(g.Arg(n, 1))
		case g.Op(n) == nodes.Load && g.Type(g.Arg(n, 0)) == nodes.Ref && !g.Access(n).Immutable:
			return false
		}
		return slices.ContainsFunc(g.Args(n), search)
	}
	return search(condition)
}
