package loops

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// choice is a next value that is either the phi again or, if a condition comes out as takes, another value.
type choice struct {
	condition, value nodes.ID // the condition is not a Not
	takes            bool
}

func (l *loop) choiceOf(phi, next nodes.ID) (choice, bool) {
	g := l.g
	if g.Op(next) != nodes.Select {
		return choice{}, false
	}
	c, kept := choice{g.Arg(next, 0), g.Arg(next, 1), true}, g.Arg(next, 2)
	if g.WithoutPi(c.value) == phi {
		c.value, kept, c.takes = kept, c.value, false
	}
	for ; g.Op(c.condition) == nodes.Not; c.takes = !c.takes {
		c.condition = g.Arg(c.condition, 0)
	}
	return c, g.WithoutPi(kept) == phi
}

// order returns two values of which the first is the lower when the choice takes its value, NaN aside.
func (c choice) order(g *nodes.Graph) (low, high nodes.ID, ok bool) {
	if op := g.Op(c.condition); op != nodes.Lt && op != nodes.Le && op != nodes.Below {
		return nodes.None, nodes.None, false
	}
	low, high = g.WithoutPi(g.Arg(c.condition, 0)), g.WithoutPi(g.Arg(c.condition, 1))
	if !c.takes {
		low, high = high, low
	}
	return low, high, true
}

// latest reports whether the choice also takes its value when the two of its order are equal.
func (c choice) latest(g *nodes.Graph) bool { return c.takes == (g.Op(c.condition) == nodes.Le) }

// floatExtremeOf reads "if x > most { most = x }" and its like.
func (b *body) floatExtremeOf(phi, next nodes.ID) (reduction, bool) {
	g := b.g
	c, ok := b.choiceOf(phi, next)
	if t := g.Type(phi); !ok || !t.IsFloat() || t.IsVector() || b.dependenceOn(phi).has(c.value) {
		return reduction{}, false
	}
	r := reduction{
		recurrence: recurrence{op: nodes.Max, factor: coefficient{constant: 1}, phi: phi, next: next},
		term:       c.value, latest: c.latest(g), byTest: true, takesNaN: !c.takes,
	}
	low, high, ok := c.order(g)
	if high == phi {
		r.op, low, high = nodes.Min, high, low
	}
	return r, ok && low == phi && high == g.WithoutPi(c.value)
}

// findOpposite reads the second half of "if x < least { least = x } else if x > most { most = x }".
// The else changes nothing if least starts out no higher than most, which the gate is to check.
func (b *body) findOpposite(phi nodes.ID) {
	m := maker{b.g}
	for _, first := range b.reductions {
		less, smaller := comparisonOf(first.op)
		if less == nodes.Invalid || first.phi == phi || m.Type(first.phi) != m.Type(phi) || !first.isStrict(b.g) {
			continue
		}
		nextIf := func(beaten uint64) nodes.ID {
			var s nodes.Substitution
			s.Reset(b.g, b.variant)
			s.Define(m.beats(first, first.term, first.phi), m.Const(nodes.Bool, beaten))
			return s.Apply(b.nextBySelects(phi))
		}
		if m.WithoutPi(nextIf(1)) != phi {
			continue
		}
		r, ok := b.reductionOf(phi, nextIf(0))
		least, most := b.initial(first.phi), b.initial(phi)
		if !smaller {
			least, most = most, least
		}
		inOrder := m.not(m.test(less, most, least))
		if first.byTest {
			inOrder = m.test(nodes.Le, least, most)
		}
		ownLess, ownSmaller := comparisonOf(r.op)
		if ok && ownLess == less && ownSmaller != smaller && r.isStrict(b.g) && r.term == first.term && !m.isTrue(m.not(inOrder)) {
			b.reductions, b.assumed = append(slices.DeleteFunc(b.reductions, reduces(phi)), r), append(b.assumed, inOrder)
			return
		}
	}
}

// isStrict reports whether only a term that is beyond a Min or Max changes it.
func (r reduction) isStrict(g *nodes.Graph) bool {
	return r.byTest == g.Type(r.phi).IsFloat() && !r.takesNaN && !r.latest
}

// nextBySelects returns a phi's next value with Selects for the body's phis, if there are few.
func (l *loop) nextBySelects(phi nodes.ID) nodes.ID {
	blocks := 32
	return cmp.Or(l.asSelects(l.next(phi), &blocks), l.next(phi))
}

// asSelects turns a phi of the body into Selects that nest as its branches do. It returns None if that takes a
// Switch, or more blocks than the budget.
func (l *loop) asSelects(n nodes.ID, budget *int) nodes.ID {
	g := l.g
	if n = g.WithoutPi(n); g.Op(n) != nodes.Phi || !l.variant(n) || l.isPhi(n) {
		return n
	}
	var after func(b nodes.Block) nodes.ID
	after = func(b nodes.Block) nodes.ID {
		*budget--
		switch succs := slices.DeleteFunc(slices.Clone(g.Succs(b)), func(s nodes.Block) bool { return !l.contains(s) }); {
		case *budget < 0 || b == l.latch:
		case len(succs) == 1 && succs[0] == g.BlockOf(n):
			return l.asSelects(g.Arg(n, g.PredIndex(b)), budget)
		case len(succs) == 1:
			return after(succs[0])
		case g.Op(g.Last(b)) == nodes.If:
			if yes, no := after(succs[0]), after(succs[1]); yes != nodes.None && no != nodes.None {
				return maker{g}.choose(g.Arg(g.Last(b), 0), yes, no)
			}
		}
		return nodes.None
	}
	return after(l.flow.IDom(g.BlockOf(n)))
}
