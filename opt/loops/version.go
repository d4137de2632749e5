package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// version puts a copy of the loop, without what the plan settles, behind a gate.
// It reports whether that was worth doing.
func version(p *plan) bool {
	divisions := invariantDivisions(p.loop)
	if len(p.settled)+len(p.loads)+len(divisions) == 0 {
		return false
	}
	uses := findEscapes(p.loop)
	c := copier{gate: newGate(p), blocks: make([]nodes.Block, p.g.NumBlocks())}
	c.copyLoop()
	for _, n := range divisions {
		if copied := c.copies.Apply(n); c.Op(copied) == c.Op(n) && c.Op(c.Arg(copied, 1)) != nodes.Const {
			c.ReplaceUses(copied, c.divide(c.Op(n), c.Arg(copied, 0), c.first(c.Arg(n, 1))))
		}
	}
	uses.repair(&c.copies)
	c.install()
	return true
}

type copier struct {
	*gate
	copies nodes.Substitution
	blocks []nodes.Block
	args   []nodes.ID
}

func (c *copier) copyLoop() {
	c.copies.Reset(c.g, nil)
	for _, b := range c.loop.Blocks {
		c.blocks[b] = c.NewBlock()
	}
	header := c.blocks[c.Header]
	c.SetFlags(header, c.Flags(c.Header)|nodes.Finished)
	for _, b := range c.loop.Blocks {
		for phi := range c.Phis(b) {
			copied := c.NewPhi(c.blocks[b], c.Type(phi))
			c.SetStamp(copied, c.Stamp(phi))
			c.copies.Define(phi, copied)
		}
	}
	c.Jump(c.end, header, c.initials...)
	for _, b := range c.loop.Blocks {
		for n := range c.Chain(b) {
			c.copyNode(n, c.blocks[b])
		}
		c.copyEdges(b)
	}
}

func (c *copier) copyNode(n nodes.ID, into nodes.Block) {
	switch {
	case c.Op(n) == nodes.Jump:
	case c.Op(n) == nodes.Load && !c.variant(n):
		c.copies.Define(n, c.first(n))
	case c.Op(n) == nodes.Begin:
		c.copies.Define(n, c.Begin(into))
	default:
		var spec nodes.Spec
		spec, c.args = c.copies.Copy(n, c.args[:0])
		if c.isSettled(n) { // The canonicalizer removes it.
			if c.args[0] = c.Const(nodes.Bool, 1); spec.Op == nodes.If && !c.contains(c.Succs(c.BlockOf(n))[0]) {
				c.args[0] = c.Const(nodes.Bool, 0)
			}
		}
		c.copies.Define(n, c.Append(into, spec, c.args...))
	}
	if c.Is(n, nodes.Anchoring) {
		c.liftInvariants(n)
	}
}

// liftInvariants ties the invariant users of an anchor to the gate.
func (c *copier) liftInvariants(anchor nodes.ID) {
	if c.variant(anchor) {
		return
	}
	for _, user := range slices.Collect(c.Users(anchor)) {
		if c.Type(user) != nodes.Ref && c.readyAtGate(user) {
			c.copies.Define(user, c.first(user))
		}
	}
}

// readyAtGate tells invariants from the nodes that come after the loop.
func (c *copier) readyAtGate(n nodes.ID) bool {
	switch {
	case n == nodes.None:
		return true
	case c.variant(n):
		return false
	case c.values.Lookup(n) != nodes.None:
		return true
	case c.Floats(n):
		return !slices.ContainsFunc(c.Args(n), func(arg nodes.ID) bool { return !c.readyAtGate(arg) })
	}
	b := c.BlockOf(n)
	return int(b) < c.variance.blocks && c.flow.Dominates(b, c.Header)
}

// copyEdges makes each exit's block a merge of the ways out of both loops.
func (c *copier) copyEdges(b nodes.Block) {
	if c.Op(c.Last(b)) == nodes.Jump {
		args := argsFrom(c.g, b)
		for i, arg := range args {
			args[i] = c.copies.Apply(arg)
		}
		c.Jump(c.blocks[b], c.blocks[c.Succs(b)[0]], args...)
		return
	}
	for i := range len(c.Succs(b)) {
		succ := c.Succs(b)[i]
		if c.contains(succ) {
			c.Connect(c.blocks[b], c.blocks[succ])
			continue
		}
		c.SplitEdge(b, i)
		exit := c.NewBlock()
		c.Connect(c.blocks[b], exit)
		c.Jump(exit, succ)
	}
}
