package canon

import (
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
	selects := d.onlyChooses(branch, shared)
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

// onlyChooses reports whether a cheap second test, once joined with the first, will become selects.
func (d *driver) onlyChooses(branch nodes.ID, shared int) bool {
	g := d.g
	succs := g.Succs(g.BlockOf(branch))
	if g.Op(g.Last(succs[shared])) != nodes.Jump {
		return false
	}
	merge, other := g.Succs(succs[shared])[0], succs[1-shared]
	if len(g.Preds(merge)) != 2 || g.FirstPhi(merge) != nodes.None || !d.isBare(merge) || !d.isBare(other) {
		return false
	}
	waste := speculation{View: g.View, budget: maxSelectCost / 2}
	waste.use(g.Arg(branch, 0))
	return waste.budget >= 0 && d.findChoices(merge, other) && d.worthSelecting(branch)
}

// leadAlike reports whether two blocks do nothing but return the same values or carry them to the same merge.
func (d *driver) leadAlike(a, b nodes.Block) bool {
	if !d.isBare(a) || !d.isBare(b) || !d.findChoices(a, b) {
		return false
	}
	for i := 0; i < len(d.args); i += 2 {
		if d.args[i] != d.args[i+1] {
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
