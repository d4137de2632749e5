package canon

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// simplification is an edit of control flow or of a phi. Unlike a rule, it changes the graph itself.
type simplification uint8

const (
	constantBranch simplification = iota
	negatedBranch
	failingGuard
	emptyValue
	deadEnd
	impossibleCases
	mergeBlocks
	hoistLoad
	retypeAccess
	diamondToSelect
	returnsToSelect
	joinTests
	threadJump
	testsToSwitch
	redundantPhi
	duplicatePhi
	constantPhi
	loopPhiStamp
	selectInArms
	numSimplifications
)

var simplificationNames = [numSimplifications]string{
	"constant-branch", "negated-branch", "failing-guard", "empty-value", "dead-end", "impossible-cases",
	"merge-blocks", "hoist-load", "retype-access", "diamond-to-select", "returns-to-select", "join-tests", "thread-jump",
	"tests-to-switch", "redundant-phi", "duplicate-phi", "constant-phi", "loop-phi-stamp", "select-in-arms",
}

// Simplifications returns the names of the edits of control flow and phis that [Canonicalizer.Run] makes.
func Simplifications() []string { return slices.Clone(simplificationNames[:]) }

// workspace holds buffers that mean nothing between edits.
type workspace struct {
	args   []nodes.ID
	inArms []nodes.ID
	blocks []nodes.Block
	cases  []nodes.Case
	stamps []stamp.Stamp
	sides  []int
}

// allow reports whether an edit is enabled. If so the caller must make it, as it has been announced.
func (d *driver) allow(edit simplification, n nodes.ID) bool {
	if d.disabled[edit] {
		return false
	}
	d.fire(Firing{Name: simplificationNames[edit], View: d.g.View, Node: n}, d)
	return true
}

func (d *driver) simplifyFixed(n nodes.ID) {
	g := d.g
	if slices.ContainsFunc(g.Args(n), d.hasNoValue) && d.allow(emptyValue, n) {
		g.EndAt(n, nodes.Spec{Op: nodes.Unreachable, Pos: g.Pos(n)})
		return
	}
	switch b := g.BlockOf(n); g.Op(n) {
	case nodes.Guard, nodes.Speculate:
		d.simplifyGuard(n)
	case nodes.Begin:
		if preds := g.Preds(b); len(preds) == 1 {
			d.mergeChain(preds[0], shortBlock)
		}
	case nodes.If:
		level := d.note(n).echo
		d.note(n).echo = 0
		if d.simplifyIf(n); level < maxEcho { // Without a bound, each test of a long chain would wake all before it.
			d.revisitBranchTo(b, level+1)
		}
	case nodes.Switch:
		d.simplifySwitch(n)
	case nodes.Jump:
		d.mergeChain(b, shortBlock)
		d.revisitBranchTo(b, 0)
	case nodes.Return, nodes.Unreachable:
		d.revisitBranchTo(b, 0)
	case nodes.Load:
		if g.Prev(n) == g.Begin(b) {
			d.revisitBranch(b, 0)
		}
	}
}

func (d *driver) hasNoValue(n nodes.ID) bool {
	return d.g.Stamp(n).IsEmpty()
}

func (d *driver) isEmpty(b nodes.Block) bool { return d.g.Next(d.g.Begin(b)) == d.g.Last(b) }

// isBare reports whether a block is empty, and nothing depends on having entered it.
func (d *driver) isBare(b nodes.Block) bool { return d.isEmpty(b) && d.g.Uses(d.g.Begin(b)) == 0 }

// revisitBranchTo gives the If before an empty block another look.
func (d *driver) revisitBranchTo(b nodes.Block, echo uint8) {
	if d.g.Begin(b) != nodes.None && d.isEmpty(b) {
		d.revisitBranch(b, echo)
	}
}

func (d *driver) revisitBranch(b nodes.Block, echo uint8) {
	if preds := d.g.Preds(b); len(preds) == 1 && d.g.Op(d.g.Last(preds[0])) == nodes.If {
		d.note(d.g.Last(preds[0])).echo = echo
		d.g.Enqueue(d.g.Last(preds[0]))
	}
}

func (d *driver) simplifyGuard(n nodes.ID) {
	g := d.g
	if holds, known := g.Constant(g.Arg(n, 0)); !known || holds != 0 || !d.allow(failingGuard, n) {
		return
	}
	end := g.Spec(n)
	if end.Op = nodes.Trap; g.Op(n) == nodes.Speculate {
		end.Op = nodes.Deoptimize
	}
	d.args = append(d.args[:0], g.Args(n)[1:]...)
	g.EndAt(n, end, d.args...)
}

// Only a short block is merged at once. A long one would move again for each branch before it that goes.
const shortBlock, anyBlock = 64, 0

// mergeChain joins the run of blocks around b that follow each other unconditionally. It starts at the top,
// so that each node moves once. Blocks of more than longest nodes wait for the end of the round.
func (d *driver) mergeChain(b nodes.Block, longest int) {
	g := d.g
	if d.disabled[mergeBlocks] || !d.fallsThrough(b) {
		return
	}
	for top := b; len(g.Preds(b)) == 1 && g.Preds(b)[0] != top && d.fallsThrough(g.Preds(b)[0]) && !d.exceeds(b, longest); {
		b = g.Preds(b)[0]
	}
	for d.fallsThrough(b) {
		if succ := g.Succs(b)[0]; d.exceeds(succ, longest) {
			d.unmerged = append(d.unmerged, succ)
			return
		}
		d.allow(mergeBlocks, g.Last(b))
		g.Absorb(b)
	}
}

func (d *driver) exceeds(b nodes.Block, longest int) bool {
	n := d.g.Begin(b)
	for i := 0; i < longest && n != nodes.None; i++ {
		n = d.g.Next(n)
	}
	return n != nodes.None && longest != anyBlock
}

func (d *driver) mergeLongBlocks() {
	for _, b := range d.unmerged {
		if preds := d.g.Preds(b); len(preds) == 1 {
			d.mergeChain(preds[0], anyBlock)
		}
	}
	d.unmerged = d.unmerged[:0]
}

func (d *driver) fallsThrough(b nodes.Block) bool {
	g := d.g
	return g.Op(g.Last(b)) == nodes.Jump && g.Succs(b)[0] != b && len(g.Preds(g.Succs(b)[0])) == 1
}

func (d *driver) simplifyIf(n nodes.ID) {
	g := d.g
	b, condition := g.BlockOf(n), g.Arg(n, 0)
	if holds, known := g.Constant(condition); known {
		if d.allow(constantBranch, n) {
			g.KeepSuccessor(b, 1-int(holds))
		}
		return
	}
	if g.Op(condition) == nodes.Not && d.allow(negatedBranch, n) {
		g.SetArg(n, 0, g.Arg(condition, 0))
		g.SwapSuccessors(b)
		return
	}
	if d.hoistLoad(n) || d.makeSelects(n) || d.joinTests(n, 0) || d.joinTests(n, 1) {
		return
	}
	if slices.ContainsFunc(g.Succs(b), d.isDeadEnd) {
		d.deadEnded = append(d.deadEnded, n)
	}
	if d.testedPhi(n) != nodes.None {
		d.threadable = append(d.threadable, n)
	}
}

func (d *driver) isDeadEnd(b nodes.Block) bool {
	return d.g.Op(d.g.Last(b)) == nodes.Unreachable && d.isEmpty(b)
}

// dropDeadEnds removes the tests that can go only one way, unless something is anchored to having passed them.
func (d *driver) dropDeadEnds() {
	g := d.g
	for _, n := range d.deadEnded {
		if g.Op(n) != nodes.If {
			continue
		}
		b := g.BlockOf(n)
		dead := slices.IndexFunc(g.Succs(b), d.isDeadEnd)
		if dead >= 0 && g.Uses(g.Begin(g.Succs(b)[1-dead])) == 0 && d.allow(deadEnd, n) {
			g.KeepSuccessor(b, 1-dead)
		}
	}
	d.deadEnded = d.deadEnded[:0]
}

// hoistLoad moves a load with which both ways out of an If begin to before it.
func (d *driver) hoistLoad(n nodes.ID) bool {
	g := d.g
	succs := g.Succs(g.BlockOf(n))
	x, y := g.Next(g.Begin(succs[0])), g.Next(g.Begin(succs[1]))
	same := g.Op(x) == nodes.Load && g.Op(y) == nodes.Load && g.Aux(x) == g.Aux(y) && g.Type(x) == g.Type(y) &&
		slices.Equal(g.Args(x), g.Args(y)) && g.Stamp(x) == g.Stamp(y) && !g.Access(x).Volatile
	if !same || !d.allow(hoistLoad, x) {
		return false
	}
	g.MoveBefore(x, n)
	g.Replace(y, x)
	g.Enqueue(n)
	return true
}

// retypeAccess has a load or store do the work of a conversion that only it feeds or needs. It belongs to the
// Lower stage, since the phases tell memory apart by type.
func (d *driver) retypeAccess(n nodes.ID) {
	g := d.g
	if g.Access(n).Volatile || g.AccessType(n).IsVector() {
		return
	}
	if g.Op(n) == nodes.Store {
		if value := g.Arg(n, 2); g.Op(value) == nodes.Reinterpret && d.allow(retypeAccess, n) {
			g.SetArg(n, 2, g.Arg(value, 0))
		}
		return
	}
	user := d.onlyUser(n)
	if (g.Op(user) == nodes.Reinterpret || g.Op(user) == nodes.Narrow && g.Type(user).IsInt()) && d.allow(retypeAccess, n) {
		spec := g.Spec(n)
		spec.Type, spec.Stamp = g.Type(user), g.Stamp(user)
		g.Replace(user, g.InsertBefore(n, spec, g.Arg(n, 0), g.Arg(n, 1)))
	}
}

// onlyUser returns the user of a node that has exactly one use, and otherwise None.
func (d *driver) onlyUser(n nodes.ID) nodes.ID {
	if d.g.Uses(n) == 1 {
		for user := range d.g.Users(n) {
			return user
		}
	}
	return nodes.None
}
