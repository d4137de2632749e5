package loops

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// Inductions narrows the stamps of loop counters that their tests keep from
// wrapping round, in loops of any depth: one that counts up from 0 is not negative.
func Inductions(g *nodes.Graph) (changed bool) {
	flow := g.Flow()
	for i := len(flow.Loops) - 1; i >= 0; i-- {
		for phi := range g.Phis(flow.Loops[i].Header) {
			if t := g.Type(phi); t.IsInt() && !t.IsVector() {
				if s := inductionStamp(g, flow, &flow.Loops[i], phi).Intersect(g.Stamp(phi)); s != g.Stamp(phi) && !s.IsEmpty() {
					g.SetStamp(phi, s)
					changed = true
				}
			}
		}
	}
	return changed
}

func inductionStamp(g *nodes.Graph, flow *nodes.Flow, loop *nodes.Loop, phi nodes.ID) stamp.Stamp {
	full := g.Type(phi).Stamp()
	start, next, direction := full.Empty(), full.Empty(), int64(0)
	for i, pred := range g.Preds(loop.Header) {
		if !flow.Reachable(pred) || !flow.InLoop(pred, loop) {
			start = start.Union(g.Stamp(g.Arg(phi, i)))
		}
	}
	for i, pred := range g.Preds(loop.Header) {
		if !flow.Reachable(pred) || !flow.InLoop(pred, loop) {
			continue
		}
		offset := linear.Split(g.View, g.Arg(phi, i))
		step := offset.Const
		if offset.Base != phi || start.IsEmpty() || step < -maxStride || step > maxStride || step*direction < 0 {
			return full
		}
		if step == 0 {
			continue
		}
		direction = step
		before, after := boundsAt(g, flow, loop, pred, phi, step)
		// A test of the next value bounds the phi too, but for its first value.
		if !after.IsEmpty() && after != full && len(g.Preds(loop.Header)) == 2 {
			before = before.Intersect(after.Union(start))
		}
		if before.IsEmpty() || step > 0 && before.Max() > full.Max()-step || step < 0 && before.Min() < full.Min()-step {
			return full
		}
		next = next.Union(stamp.Add(before, full.Only(g.Type(phi).Truncate(uint64(step)))))
	}
	all := next.Union(start)
	switch {
	case direction > 0:
		return stamp.Signed(full.Width(), start.Min(), all.Max())
	case direction < 0:
		return stamp.Signed(full.Width(), all.Min(), start.Max())
	}
	return full
}

// boundsAt returns what the tests on the way to a latch tell of phi and of phi + step.
func boundsAt(g *nodes.Graph, flow *nodes.Flow, loop *nodes.Loop, latch nodes.Block, phi nodes.ID, step int64) (before, after stamp.Stamp) {
	const reach = 256
	before, after = g.Type(phi).Stamp(), g.Type(phi).Stamp()
	learn := func(condition nodes.ID, holds bool) {
		op := g.Op(condition)
		for side := 0; side < 2 && (op == nodes.Lt || op == nodes.Below); side++ {
			if offset := linear.Split(g.View, g.Arg(condition, side)); offset.Base == phi {
				switch s := linear.Constrain(op, holds, g.Stamp(g.Arg(condition, 0)), g.Stamp(g.Arg(condition, 1)))[side]; offset.Const {
				case 0:
					before = before.Intersect(s)
				case step:
					after = after.Intersect(s)
				}
			}
		}
	}
	for b, budget := latch, reach; b != nodes.NoBlock && flow.InLoop(b, loop); b = flow.IDom(b) {
		for n := g.Last(b); n != nodes.None && budget > 0; n, budget = g.Prev(n), budget-1 {
			if g.Op(n) == nodes.Guard || g.Op(n) == nodes.Speculate {
				learn(g.Arg(n, 0), true)
			}
		}
		if preds := g.Preds(b); len(preds) == 1 && g.Op(g.Last(preds[0])) == nodes.If {
			learn(g.Arg(g.Last(preds[0]), 0), g.Succs(preds[0])[0] == b)
		}
	}
	return before, after
}
