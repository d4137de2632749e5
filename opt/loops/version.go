package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// version puts a copy of the loop, without what the plan settles, behind a gate.
// It returns the number of trips that the copy makes at a time, or 0 if a copy gains nothing.
func version(p *plan) int {
	divisions, carries, count := invariantDivisions(p.loop), p.carries(), p.unrolling()
	// The gate does all that is saved once, and a trip's fixed nodes stand for its cost.
	const leastShare = 0.08
	saved := float64(len(p.settled)+len(p.loads)) * (1 - 2/p.Trips)
	if !p.switching && count == 1 && len(divisions)+len(carries) == 0 && saved < leastShare*float64(p.size) {
		return 0
	}
	if p.switching {
		divisions = nil
	}
	uses := findEscapes(p.loop)
	c := &copier{gate: newGate(p), carries: carries}
	c.copyLoop(count)
	for _, trip := range c.trips {
		for _, n := range divisions {
			if copied := trip.Apply(n); c.Op(copied) == c.Op(n) && c.Op(c.Arg(copied, 1)) != nodes.Const {
				c.ReplaceUses(copied, c.divide(c.Op(n), c.Arg(copied, 0), c.first(c.Arg(n, 1))))
			}
		}
	}
	uses.repair(c.trips)
	c.install()
	return count
}

// unrolling returns how many trips to make for one test of the counter. The loop
// itself makes the last few, so it pays only if there are many.
func (p *plan) unrolling() int {
	const manyTrips, mostNodes = 24, 160
	if len(p.counters) != 1 || p.Trips < manyTrips {
		return 1
	}
	if c := p.counters[0]; c.lowStride != 0 && c.highStride != 0 {
		return 1
	}
	size := p.countNodes()
	for count := 4; count > 1; count /= 2 {
		if count*size <= mostNodes {
			return count
		}
	}
	return 1
}

type copier struct {
	*gate
	carries []carry
	trips   []*nodes.Substitution // what the loop's nodes are in each copy of its body
	copies  *nodes.Substitution   // the last of them
	unit    nodes.ID              // how many of the gate's trips one of the loop's counts for
	blocks  []nodes.Block
	args    []nodes.ID
}

func (c *copier) copyLoop(count int) {
	values := slices.Clone(c.initials)
	for _, carry := range c.carries {
		values = append(values, c.Append(c.end, c.Spec(carry.load), c.first(c.Arg(carry.load, 0)), c.first(c.Arg(carry.load, 1))))
	}
	if count > 1 {
		c.requireTrips(count)
	}
	header := c.NewBlock()
	c.SetFlags(header, c.Flags(c.Header)|c.finished())
	phis := make([]nodes.ID, len(values))
	for i, value := range values {
		if phis[i] = c.NewPhi(header, c.Type(value)); i < len(c.phis) {
			c.SetStamp(phis[i], c.Stamp(c.phis[i]))
		}
	}
	c.Jump(c.end, header, values...)
	block, values := header, phis
	for trip := range count {
		c.startTrip(values)
		if count > 1 && trip == 0 {
			block = c.leaveForLastTrips(block, count, phis[:len(c.phis)])
		}
		block, values = c.copyTrip(block, count > 1)
	}
	c.Jump(block, header, values...)
}

func (c *copier) startTrip(values []nodes.ID) {
	c.copies = new(nodes.Substitution)
	c.copies.Reset(c.g, nil)
	c.trips = append(c.trips, c.copies)
	for i, phi := range c.phis {
		c.copies.Define(phi, values[i])
	}
	for i, carry := range c.carries {
		c.copies.Define(carry.load, values[len(c.phis)+i])
	}
}

// requireTrips makes the gate refuse a loop that may not make more than count trips.
func (c *copier) requireTrips(count int) {
	if c.unit = c.i64(1); c.skipping != nodes.None {
		if c.unit = c.widen(c.first(c.step(c.skipping)), true); c.Type(c.skipping) == nodes.I64 {
			c.require(c.below(c.unit, c.i64(maxTrips)))
		}
	}
	c.require(c.below(c.times(c.unit, int64(count)), c.gate.trips))
}

// leaveForLastTrips goes on only if the counter will pass count more times.
func (c *copier) leaveForLastTrips(from nodes.Block, count int, phis []nodes.ID) nodes.Block {
	var now nodes.Substitution
	now.Reset(c.g, nil)
	for i, phi := range c.phis {
		now.Define(phi, phis[i])
	}
	enough := c.passesAgain(&now, count)
	more, few := c.Branch(from, enough, 1-float64(count)/c.Trips, c.position())
	c.Jump(few, c.Header, phis...)
	return more
}

// passesAgain returns the condition on which the counter will pass count more times. The gate has seen to it
// that the side which stays has room to be moved.
func (c *copier) passesAgain(now *nodes.Substitution, count int) nodes.ID {
	counter := c.counters[0]
	low, high := c.evaluate(now, counter.low), c.evaluate(now, counter.high)
	if counter.exact { // It may wrap round, so only the distance tells.
		return c.below(c.like(low, int64(count-1)), c.op(nodes.Sub, high, low))
	}
	ahead := c.times(c.resize(c.unit, c.Type(low), false), int64(count-1)*counter.closing())
	if counter.lowStride == 0 {
		low = c.op(nodes.Add, c.first(counter.low), ahead)
	} else {
		high = c.op(nodes.Sub, c.first(counter.high), ahead)
	}
	less := c.Op(counter.condition)
	if counter.inclusive {
		return c.not(c.test(less, high, low))
	}
	return c.test(less, low, high)
}

// evaluate computes an expression with a constant stride from the given phis.
func (c *copier) evaluate(phis *nodes.Substitution, n nodes.ID) nodes.ID {
	switch {
	case !c.variant(n):
		return c.first(n)
	case c.Op(n) == nodes.Pi:
		return c.evaluate(phis, c.Arg(n, 0))
	case c.Op(n) == nodes.Phi:
		return phis.Lookup(n)
	}
	args := slices.Clone(c.Args(n))
	for i, arg := range args {
		args[i] = c.evaluate(phis, arg)
	}
	return c.Make(c.Spec(n), args...)
}

// copyTrip copies the body after an open block. It returns the copy's open latch,
// and the values for the next trip.
func (c *copier) copyTrip(from nodes.Block, counted bool) (latch nodes.Block, next []nodes.ID) {
	c.blocks = make([]nodes.Block, c.variance.blocks)
	for _, b := range c.loop.Blocks {
		c.blocks[b] = c.NewBlock()
		for phi := range c.Phis(b) {
			if b != c.Header {
				copied := c.NewPhi(c.blocks[b], c.Type(phi))
				c.SetStamp(copied, c.Stamp(phi))
				c.copies.Define(phi, copied)
			}
		}
	}
	c.Jump(from, c.blocks[c.Header])
	for _, b := range c.loop.Blocks {
		for n := range c.Chain(b) {
			c.copyNode(n, c.blocks[b], c.isSettled(n) || counted && n == c.counters[0].node)
		}
		if b != c.latch {
			c.copyEdges(b)
		}
	}
	for _, phi := range c.phis {
		next = append(next, c.copies.Apply(c.next(phi)))
	}
	for _, carry := range c.carries {
		next = append(next, c.copies.Apply(c.Arg(carry.store, 2)))
	}
	return c.blocks[c.latch], next
}

func (c *copier) copyNode(n nodes.ID, into nodes.Block, passes bool) {
	switch {
	case c.Op(n) == nodes.Jump, c.copies.Lookup(n) != nodes.None:
	case c.Op(n) == nodes.Load && !c.variant(n):
		c.copies.Define(n, c.first(n))
	case c.Op(n) == nodes.Begin:
		c.copies.Define(n, c.Begin(into))
	default:
		var spec nodes.Spec
		spec, c.args = c.copies.Copy(n, c.args[:0])
		if passes { // The canonicalizer removes it.
			if c.args[0] = c.Const(nodes.Bool, 1); spec.Op == nodes.If && c.leavesWhenTrue(n) {
				c.args[0] = c.Const(nodes.Bool, 0)
			}
		}
		c.copies.Define(n, c.Append(into, spec, c.args...))
	}
	if c.Is(n, nodes.Anchoring) {
		c.liftInvariants(n)
	}
}

func (l *loop) leavesWhenTrue(branch nodes.ID) bool {
	return !l.contains(l.g.Succs(l.g.BlockOf(branch))[0])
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

// copyEdges makes each exit's block a merge of the ways out of the loop and its copies.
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
		if len(c.trips) == 1 {
			succ = c.SplitEdge(b, i)
		}
		exit := c.NewBlock()
		c.Connect(c.blocks[b], exit)
		c.Jump(exit, c.Succs(succ)[0])
	}
}
