package canon

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// joinTests makes one test of the two in p && q or p || q, if rules can then make one comparison of them,
// or if that leaves no branch at all.
// The second test is at the If's successor with the index inner.
func (d *driver) joinTests(outer nodes.ID, inner int) bool {
	g := d.g
	b := g.BlockOf(outer)
	second, bypass := g.Succs(b)[inner], g.Succs(b)[1-inner]
	branch := g.Last(second)
	if g.Op(branch) != nodes.If || !d.isBare(second) || d.disabled[joinTests] {
		return false
	}
	shared := 0 // the successor of the second test that does what the bypass does
	if !d.leadAlike(bypass, g.Succs(second)[0]) {
		if shared = 1; !d.leadAlike(bypass, g.Succs(second)[1]) {
			return false
		}
	}
	p, q := g.Arg(outer, 0), g.Arg(branch, 0)
	selects := d.choosesConstants(branch, shared)
	if d.note(outer).tried == [2]nodes.ID{p, q} || !selects && !d.related(p, q) {
		return false
	}
	d.note(outer).tried = [2]nodes.ID{p, q}

	// bypassed is the condition under which the first test leaves, and chance its probability.
	bypassed, chance := p, g.Probability(outer)
	if inner == 0 {
		bypassed, chance = g.New(nodes.Not, nodes.Bool, p), 1-chance
	}
	op, probability := nodes.Or, chance+(1-chance)*g.Probability(branch)
	if shared == 1 {
		op, probability = nodes.And, (1-chance)*g.Probability(branch)
		bypassed = g.New(nodes.Not, nodes.Bool, bypassed)
	}
	joined := g.Make(nodes.Spec{Op: op, Type: nodes.Bool, Pos: g.Pos(outer)}, bypassed, q)
	if result := g.Op(d.withoutNot(joined)); !selects && (result == nodes.And || result == nodes.Or) || !d.allow(joinTests, outer) {
		return false
	}
	if g.Probability(outer) != nodes.Unknown || g.Probability(branch) != nodes.Unknown {
		g.SetAux(branch, nodes.ProbabilityAux(min(probability, 1)))
	}
	g.SetArg(branch, 0, joined)
	g.KeepSuccessor(b, inner)
	return true
}

// choosesConstants reports whether a cheap second test, with the merge that it shares with the first,
// does nothing but choose between two constants, as a front end does to get the value of p || q.
func (d *driver) choosesConstants(branch nodes.ID, shared int) bool {
	g := d.g
	succs := g.Succs(g.BlockOf(branch))
	if g.Op(g.Last(succs[shared])) != nodes.Jump {
		return false
	}
	merge, other := g.Succs(succs[shared])[0], succs[1-shared]
	x, y := g.Last(merge), g.Last(other)
	if len(g.Preds(merge)) != 2 || !d.isBare(merge) || !d.isBare(other) || g.FirstPhi(merge) != nodes.None || g.Op(x) != g.Op(y) {
		return false
	}
	switch {
	case g.Op(x) == nodes.Return && g.NumArgs(x) == 1:
		x, y = g.Arg(x, 0), g.Arg(y, 0)
	case g.Op(x) == nodes.Jump && g.Succs(merge)[0] == g.Succs(other)[0]:
		phi := g.FirstPhi(g.Succs(merge)[0])
		if phi == nodes.None || g.Next(phi) != nodes.None {
			return false
		}
		x, y = g.Arg(phi, g.PredIndex(merge)), g.Arg(phi, g.PredIndex(other))
	}
	waste := speculation{View: g.View, budget: predictableSelectCost}
	waste.use(g.Arg(branch, 0))
	return g.Op(x) == nodes.Const && g.Op(y) == nodes.Const && waste.budget >= 0
}

// leadAlike reports whether two blocks do nothing but return the same values or carry them to the same merge.
func (d *driver) leadAlike(a, b nodes.Block) bool {
	g := d.g
	x, y := g.Last(a), g.Last(b)
	if !d.isBare(a) || !d.isBare(b) || g.Op(x) != g.Op(y) {
		return false
	}
	if g.Op(x) == nodes.Return {
		return slices.Equal(g.Args(x), g.Args(y))
	}
	if g.Op(x) != nodes.Jump || g.Succs(a)[0] != g.Succs(b)[0] {
		return false
	}
	for phi := range g.Phis(g.Succs(a)[0]) {
		if g.Arg(phi, g.PredIndex(a)) != g.Arg(phi, g.PredIndex(b)) {
			return false
		}
	}
	return true
}

func (d *driver) withoutNot(p nodes.ID) nodes.ID {
	if d.g.Op(p) == nodes.Not {
		return d.g.Arg(p, 0)
	}
	return p
}

// related reports whether two conditions compare a common value, give or take a constant.
func (d *driver) related(p, q nodes.ID) bool {
	g := d.g
	base := func(n nodes.ID) nodes.ID {
		for g.Op(n) == nodes.SignExtend || g.Op(n) == nodes.ZeroExtend || g.Op(n) == nodes.Add && g.Op(g.Arg(n, 1)) == nodes.Const {
			n = g.Arg(n, 0)
		}
		return n
	}
	for _, x := range g.Args(d.withoutNot(p)) {
		for _, y := range g.Args(d.withoutNot(q)) {
			if g.Op(x) != nodes.Const && base(x) == base(y) {
				return true
			}
		}
	}
	return false
}
