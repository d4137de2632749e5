package canon

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// simplifySwitch drops the cases that the value's stamp excludes. With one case left, the Switch becomes an If.
func (d *driver) simplifySwitch(n nodes.ID) {
	g := d.g
	b, value := g.BlockOf(n), g.Arg(n, 0)
	t, known := g.Type(value), g.Stamp(value)
	if bits, ok := g.Constant(value); ok {
		if d.allow(constantBranch, n) {
			g.KeepSuccessor(b, nodes.SuccessorFor(g.Cases(n), t.Signed(bits)))
		}
		return
	}
	d.cases = slices.DeleteFunc(append(d.cases[:0], g.Cases(n)...), func(c nodes.Case) bool {
		return c.Successor == 0 || !known.Contains(t.Truncate(uint64(c.Value)))
	})
	if len(d.cases) == len(g.Cases(n)) && len(d.cases) > 1 || !d.allow(impossibleCases, n) {
		return
	}
	if len(d.cases) == 0 {
		g.KeepSuccessor(b, 0)
		return
	}
	pos := g.Pos(n)
	d.blocks = append(d.blocks[:0], g.Succs(b)...)
	g.Reopen(b)
	if only := d.cases[0]; len(d.cases) == 1 {
		test := g.Make(nodes.Spec{Op: nodes.Eq, Type: nodes.Bool, Pos: pos}, value, g.Const(t, uint64(only.Value)))
		g.Append(b, nodes.Spec{Op: nodes.If, Pos: pos}, test)
		g.Connect(b, d.blocks[only.Successor])
		g.Connect(b, d.blocks[0])
	} else {
		d.endInSwitch(b, value, pos)
	}
	g.Prune(d.blocks...)
}

// endInSwitch ends an open block with a Switch on d.cases, whose successors index d.blocks. It connects
// the first block, which is the default, and those that a case names.
func (d *driver) endInSwitch(b nodes.Block, value nodes.ID, pos nodes.Pos) {
	g := d.g
	renumbered := slices.Grow(d.sides[:0], len(d.blocks))[:len(d.blocks)]
	clear(renumbered)
	d.sides = renumbered
	g.Connect(b, d.blocks[0])
	for i, c := range d.cases {
		if renumbered[c.Successor] == 0 {
			renumbered[c.Successor] = len(g.Succs(b))
			g.Connect(b, d.blocks[c.Successor])
		}
		d.cases[i].Successor = renumbered[c.Successor]
	}
	g.Append(b, nodes.Spec{Op: nodes.Switch, Aux: g.AddCases(d.cases), Pos: pos}, value)
}

// minSwitchCases is the shortest chain of tests that a search or a table beats.
const minSwitchCases = 4

// makeSwitch turns a chain of tests of one value against constants, of which n is the first, into a Switch.
func (d *driver) makeSwitch(n nodes.ID) {
	g := d.g
	value := d.comparedValue(n)
	top := g.BlockOf(n)
	if value == nodes.None {
		return
	}
	if preds := g.Preds(top); len(preds) == 1 && d.continuesChain(preds[0], value) && g.Succs(preds[0])[1] == top {
		return
	}
	d.cases, d.blocks = d.cases[:0], append(d.blocks[:0], nodes.NoBlock)
	for b := top; ; b = d.blocks[0] {
		key := g.Type(value).Signed(g.Aux(g.Arg(g.Arg(g.Last(b), 0), 1)))
		d.cases = append(d.cases, nodes.Case{Value: key, Successor: len(d.blocks)})
		d.blocks = append(d.blocks, g.Succs(b)[0])
		if d.blocks[0] = g.Succs(b)[1]; !d.continuesChain(b, value) {
			break
		}
	}
	if len(d.cases) < minSwitchCases || !d.allow(testsToSwitch, n) {
		return
	}
	slices.SortStableFunc(d.cases, func(a, b nodes.Case) int { return cmp.Compare(a.Value, b.Value) })
	d.cases = slices.CompactFunc(d.cases, func(a, b nodes.Case) bool { return a.Value == b.Value })
	pos, targets := g.Pos(n), len(d.blocks)
	for b := top; b != d.blocks[0]; {
		next := g.Succs(b)[1]
		g.Reopen(b)
		d.blocks, b = append(d.blocks, b), next
	}
	d.endInSwitch(top, value, pos)
	d.blocks[targets] = d.blocks[0] // the top stays
	g.Prune(d.blocks...)
}

// comparedValue returns the integer that an If compares with a constant, unless that is likely to be its value.
func (d *driver) comparedValue(n nodes.ID) nodes.ID {
	g := d.g
	if g.Op(n) != nodes.If || g.Probability(n) > nodes.Unknown {
		return nodes.None
	}
	if test := g.Arg(n, 0); g.Op(test) == nodes.Eq && g.Op(g.Arg(test, 1)) == nodes.Const && g.Type(g.Arg(test, 0)).IsInt() {
		return g.Arg(test, 0)
	}
	return nodes.None
}

// continuesChain reports whether b tests the value and, failing that, does nothing but test it again.
func (d *driver) continuesChain(b nodes.Block, value nodes.ID) bool {
	g := d.g
	return d.comparedValue(g.Last(b)) == value && d.isBare(g.Succs(b)[1]) && d.comparedValue(g.Last(g.Succs(b)[1])) == value
}
