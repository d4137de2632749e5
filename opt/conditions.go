package opt

import (
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Conditions removes the tests that dominating tests decide, and simplifies
// arithmetic by what those tests tell of its arguments.
func Conditions(g *nodes.Graph) bool { return eliminateConditions(g, false) }

// Relations is Conditions, and also reasons from comparisons between variables:
// from i < n and n <= length, say, that a bounds check holds. It comes after
// the loop phases, to which such a check says why an access is safe.
func Relations(g *nodes.Graph) bool { return eliminateConditions(g, true) }

type conditions struct {
	facts
	flow      *nodes.Flow
	homes     homes
	relations relations
	order     []nodes.Block
	scopes    []scope // one for each dominator of the block
	changed   bool
}

type scope struct{ facts, bounds int }

var spareConditions = sync.Pool{New: func() any { return new(conditions) }}

func eliminateConditions(g *nodes.Graph, relational bool) bool {
	if !hasTests(g) {
		return false
	}
	c := spareConditions.Get().(*conditions)
	c.reset(g, relational)
	for _, b := range c.order {
		if depth := c.flow.Depth(b) - 1; depth < len(c.scopes) {
			c.forget(c.scopes[depth].facts)
			c.bounds.forget(c.scopes[depth].bounds)
			c.scopes = c.scopes[:depth]
		}
		c.scopes = append(c.scopes, scope{len(c.log), c.bounds.size()})
		c.enter(b)
		for n := range g.Chain(b) {
			c.visit(n)
		}
	}
	defer spareConditions.Put(c)
	return c.changed
}

func (c *conditions) reset(g *nodes.Graph, relational bool) {
	c.facts = facts{g: g, latest: arena.Zeroed(c.latest, g.Len()), log: c.log[:0], stamps: c.stamps}
	c.flow, c.scopes, c.changed = g.Flow(), c.scopes[:0], false
	if r := &c.relations; relational {
		*r = relations{facts: &c.facts, latest: arena.Zeroed(r.latest, g.Len()), log: r.log[:0]}
		c.bounds = r
	}
	c.order = arena.Sized(c.order, len(c.flow.Order))
	for _, b := range c.flow.Order {
		c.order[c.flow.Preorder(b)] = b
	}
	c.homes.find(g, c.flow)
}

func hasTests(g *nodes.Graph) bool {
	for n := range g.Nodes() {
		if op := g.Op(n); op == nodes.If || op == nodes.Guard || op == nodes.Speculate || op == nodes.Switch {
			return true
		}
	}
	return false
}

// enter learns from the branch that leads to a block.
func (c *conditions) enter(b nodes.Block) {
	g, preds := c.g, c.g.Preds(b)
	if len(preds) != 1 {
		return
	}
	switch branch, succs := g.Last(preds[0]), g.Succs(preds[0]); g.Op(branch) {
	case nodes.If:
		c.assume(g.Arg(branch, 0), succs[0] == b, g.Begin(b))
	case nodes.Switch:
		const manyCases = 64
		if cases := g.Cases(branch); succs[0] != b && len(cases) <= manyCases {
			t, successor := g.Type(g.Arg(branch, 0)), slices.Index(succs, b)
			values := t.Stamp().Empty()
			for _, each := range cases {
				if each.Successor == successor {
					values = values.Union(t.Stamp().Only(t.Truncate(uint64(each.Value))))
				}
			}
			c.learn(g.Arg(branch, 0), values, g.Begin(b), searchDepth)
		}
	}
}

func (c *conditions) visit(n nodes.ID) {
	g := c.g
	for value := range c.homes.at(n) {
		if (len(c.log) > 0 || testsSelect(g, value)) && g.Op(value) != nodes.Invalid && c.homes.of(value) == n {
			c.sharpen(value)
		}
	}
	switch g.Op(n) {
	case nodes.Guard, nodes.Speculate:
		if !c.settle(n) {
			c.assume(g.Arg(n, 0), true, n)
		}
	case nodes.If, nodes.Switch:
		c.settle(n)
	}
}

// settle gives a test a constant argument, if it is known here. Canonicalization
// then removes the test, and hands its dependents to an anchor below the proof.
func (c *conditions) settle(test nodes.ID) bool {
	g, arg := c.g, c.g.Arg(test, 0)
	value, ok := c.valueOf(arg)
	if ok && g.Op(arg) != nodes.Const {
		g.SetArg(test, 0, g.Const(g.Type(arg), value))
		c.changed = true
	}
	return ok
}

func (c *conditions) valueOf(n nodes.ID) (uint64, bool) {
	if c.g.Type(n) != nodes.Bool {
		return c.about(n, searchDepth).stamp.Constant()
	}
	value, ok := c.decide(n)
	if value {
		return 1, ok
	}
	return 0, ok
}

// sharpen rewrites a floating node by the facts that hold at all its uses. It
// keeps Pi nodes only where some rule makes use of them, as they hide values
// from value numbering.
func (c *conditions) sharpen(n nodes.ID) {
	g := c.g
	if g.Type(n) == nodes.Bool {
		if bits, ok := c.valueOf(n); ok {
			c.replace(n, g.Const(nodes.Bool, bits))
		} else {
			c.splitCases(n)
		}
		return
	}
	if g.Op(n) == nodes.Select {
		if holds, ok := c.decide(g.Arg(n, 0)); ok {
			c.replace(n, c.pinned(n, g.Args(n)[2-int(truth(holds).UMax())]))
		} else {
			c.settleFlags(n)
		}
		return
	}
	var args [2]nodes.ID
	refined := false
	for i, arg := range g.Args(n) {
		known, own := c.about(arg, searchDepth-1), g.Stamp(arg)
		if args[i] = arg; known.since != 0 && !known.stamp.IsEmpty() && helps(g.Op(n), own, known.stamp) {
			args[i], refined = g.Pi(arg, c.log[known.since-1].anchor, known.stamp), true
		}
	}
	if !refined {
		return
	}
	spec, count := g.Spec(n), g.NumArgs(n)
	better := g.Make(spec, args[:count]...)
	same := g.Op(better) == spec.Op && slices.Contains(args[:count], g.Arg(better, 0)) && slices.Contains(args[:count], g.Arg(better, count-1))
	if !same || g.Is(n, nodes.Divides) { // Division is lowered later, and better for a narrow stamp.
		c.replace(n, better)
	}
}

// settleFlags makes constant an arm of a Select that is 0 or 1, and known when it is chosen.
// A loop's flag then often no longer depends on its last value.
func (c *conditions) settleFlags(choice nodes.ID) {
	g := c.g
	args := [3]nodes.ID(g.Args(choice))
	for side, arm := range args[1:] {
		if g.Op(g.WithoutPi(arm)) == nodes.Phi && g.Stamp(arm).IsInt() && g.Stamp(arm).UMax() == 1 {
			if bits, known := c.supposing(args[0], side == 0, arm).Constant(); known {
				args[1+side] = g.Const(g.Type(arm), bits)
			}
		}
	}
	if args != [3]nodes.ID(g.Args(choice)) {
		c.replace(choice, g.Make(g.Spec(choice), args[:]...))
	}
}

// supposing returns what would be known of n if a condition had a value.
func (c *conditions) supposing(condition nodes.ID, value bool, n nodes.ID) stamp.Stamp {
	size, bounds := len(c.log), c.bounds.size()
	c.assume(condition, value, nodes.None)
	known := c.about(n, searchDepth).stamp
	c.forget(size)
	c.bounds.forget(bounds)
	return known
}

func testsSelect(g *nodes.Graph, n nodes.ID) bool {
	op := g.Op(n)
	return (op == nodes.Eq || op == nodes.Lt || op == nodes.Below) && g.Op(g.Arg(n, 0)) == nodes.Select &&
		g.Op(g.Arg(n, 1)) == nodes.Const && g.Type(g.Arg(n, 0)).IsInt()
}

// splitCases replaces a test of a Select by the Select's own condition, if each value of that decides the test:
// an index that is in range, or else -1, is negative just when it is not in range.
func (c *conditions) splitCases(test nodes.ID) {
	g := c.g
	if !testsSelect(g, test) {
		return
	}
	choice := g.Arg(test, 0)
	condition := g.Arg(choice, 0)
	var outcomes [2]nodes.ID
	for side := range outcomes {
		chosen := c.supposing(condition, side == 0, g.Arg(choice, 1+side))
		if chosen.IsEmpty() {
			return
		}
		c.stamps = append(c.stamps[:0], chosen, g.Stamp(g.Arg(test, 1)))
		bits, decided := g.Info(test).Infer(nodes.Bool.Stamp(), c.stamps).Constant()
		if !decided {
			return
		}
		outcomes[side] = g.Const(nodes.Bool, bits)
	}
	c.replace(test, g.New(nodes.Select, nodes.Bool, condition, outcomes[0], outcomes[1]))
}

// pinned keeps what users of n may have concluded from its stamp from floating above its home.
func (c *conditions) pinned(n, value nodes.ID) nodes.ID {
	return c.g.Pi(value, c.g.AnchorBefore(c.homes.of(n)), c.g.Stamp(n))
}

// helps reports whether a narrower stamp on an argument is worth trying the rules with.
func helps(op nodes.Op, own, known stamp.Stamp) bool {
	if op == nodes.SignExtend || op == nodes.Shr {
		return own.Min() < 0 && known.Min() >= 0
	}
	return own != known
}

func (c *conditions) replace(n, value nodes.ID) {
	if n != value {
		c.homes.evict(c.g, value)
		c.g.Replace(n, value)
		c.changed = true
	}
}
