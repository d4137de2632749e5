package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// rememberChosen keeps a[best] in a phi of its own, in loops such as
// "if a[i] < a[best] { best = i }", which then are plain reductions.
func rememberChosen(l *loop) bool {
	g := l.g
	if l.writesAnything || len(l.stores) > 0 {
		return false
	}
	var loads []nodes.ID
	var tests []test
	for _, b := range l.Blocks {
		for n := range g.Chain(b) {
			if t, ok := l.testAt(n); ok && l.onSpine(b) {
				tests = append(tests, t)
			} else if g.Op(n) == nodes.Load && l.onSpine(b) && !l.variant(g.Arg(n, 0)) && g.Type(g.Arg(n, 0)) == nodes.Ref {
				loads = append(loads, n)
			}
		}
	}
	for _, chosen := range loads {
		best := g.WithoutPi(g.Arg(chosen, 1))
		if !l.isPhi(best) || g.Op(l.next(best)) != nodes.Select {
			continue
		}
		choice := slices.Clone(g.Args(l.next(best)))
		kept := slices.IndexFunc(choice, func(n nodes.ID) bool { return g.WithoutPi(n) == best })
		if kept < 1 {
			continue
		}
		index, base := g.WithoutPi(choice[3-kept]), g.WithoutPi(g.Arg(chosen, 0))
		current := slices.IndexFunc(loads, func(n nodes.ID) bool {
			return n != chosen && g.Aux(n) == g.Aux(chosen) && g.Type(n) == g.Type(chosen) &&
				g.WithoutPi(g.Arg(n, 0)) == base && g.WithoutPi(g.Arg(n, 1)) == index
		})
		check, length := l.boundsCheckOf(best, base, tests)
		if current < 0 || g.Stamp(chosen) != g.Type(chosen).Stamp() || check == nodes.None || !slices.ContainsFunc(tests, func(t test) bool { return l.bounds(t, index, length) }) {
			continue
		}
		// If the first index passes its check, so do those that replace it.
		valid := maker{g}.below(l.initial(best), length)
		g.SetArg(check, 0, valid)
		value := l.preload(chosen, base, l.initial(best), valid)
		choice[kept], choice[3-kept] = value, loads[current]
		g.SetArg(value, g.PredIndex(l.latch), g.New(nodes.Select, g.Type(value), choice...))
		g.Replace(chosen, value)
		return true
	}
	return false
}

// boundsCheckOf finds the guard that an index is below the invariant length of an array.
func (l *loop) boundsCheckOf(index, array nodes.ID, tests []test) (check, length nodes.ID) {
	g := l.g
	for _, t := range tests {
		if g.Op(t.node) == nodes.If || g.Op(g.Arg(t.node, 0)) != nodes.Below || g.WithoutPi(g.Arg(t.condition, 0)) != index {
			continue
		}
		if length := g.Arg(t.condition, 1); g.Op(length) == nodes.Load && !l.variant(length) && g.WithoutPi(g.Arg(length, 0)) == array {
			return t.node, length
		}
	}
	return nodes.None, nodes.None
}

// bounds reports whether a test goes on only if an index is below a length.
func (l *loop) bounds(t test, index, length nodes.ID) bool {
	g, op := l.g, l.g.Op(t.condition)
	return t.stays && (op == nodes.Below || op == nodes.Lt && g.Stamp(index).Min() >= 0) &&
		g.WithoutPi(g.Arg(t.condition, 0)) == index && g.Arg(t.condition, 1) == length
}

// preload returns a new phi of the header that starts with an element, if its index is valid.
func (l *loop) preload(like, base, index, valid nodes.ID) nodes.ID {
	g, t, initials := l.g, l.g.Type(like), argsFrom(l.g, l.preheader)
	g.Reopen(l.preheader)
	yes, no := g.Branch(l.preheader, valid, nodes.Likely, g.Pos(like))
	element, merge := g.Append(yes, g.Spec(like), base, index), g.NewBlock()
	start := g.NewPhi(merge, t)
	g.Jump(yes, merge, element)
	g.Jump(no, merge, g.Const(t, 0))
	phi := g.NewPhi(l.Header, t, start)
	g.Jump(merge, l.Header, append(initials, start)...)
	return phi
}
