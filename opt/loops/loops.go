// Package loops holds the phases that work on innermost loops.
//
// A loop can start from any values of its phis. So the faster forms made here
// stand in front of it, behind a gate of checks, and hand it whatever they cannot
// do: all of the work if a check fails, or the trip on which something happens.
// Traps therefore need no special care, and no front end has to deoptimize.
package loops

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// Target tells what the machine and the front end allow.
type Target struct {
	// VectorBytes is the size of a vector register, or 0 to make no vector code.
	VectorBytes int
	// Supports reports whether the machine has a node's op at its types.
	Supports func(v nodes.View, n nodes.ID) bool
	// Slack promises that the 64 bytes on both sides of every object can be read,
	// and that they and the object can be written back as they were read. The last
	// trips of a vector loop then take one step.
	Slack bool
	// Report, if set, is told what became of each loop.
	Report func(at nodes.Pos, outcome string)
}

const (
	// maxLoops bounds the loops that one run changes, as each needs a new analysis.
	maxLoops = 48
	// maxGraphSize bounds the cost of those analyses.
	maxGraphSize = 1 << 17
	// maxDepth bounds their recursion, which follows a node's arguments.
	maxDepth = 1 << 12
	// maxPhis bounds the variables of a loop, as its body is searched for each.
	maxPhis = 128
	// maxLoopSize is the most fixed nodes in a loop that is copied.
	maxLoopSize = 400
	// coldFrequency is the share of calls below which a loop is not worth copying.
	coldFrequency = 1e-3
	// Nor is a loop that runs less than coldShare as often as the hottest. Estimates multiply with nesting,
	// so none counts for more than maxFrequency.
	coldShare, maxFrequency = 0.01, 1000
)

// Optimize vectorizes innermost loops or else, where that gains, makes a copy
// without their bounds checks and with their invariant work done once.
func Optimize(g *nodes.Graph, target Target) bool {
	if target.Report != nil {
		reportOthers(g, target.Report)
	}
	least := leastFrequency(g.Flow())
	var fallbacks []nodes.Block
	changed := eachLoop(g, func(l *loop) bool {
		at := l.position()
		outcome, changed := optimize(l, target, least)
		if target.Report != nil {
			target.Report(at, outcome)
		}
		if l.staysHot {
			fallbacks = append(fallbacks, l.Header)
		}
		return changed
	})
	eachOf(g, fallbacks, func(l *loop) bool { return version(newPlan(l, false)) > 0 })
	return changed
}

// leastFrequency returns how often a loop must run to be worth copying.
func leastFrequency(flow *nodes.Flow) float64 {
	least := coldFrequency
	for _, l := range flow.Loops {
		least = max(least, coldShare*min(flow.Frequency(l.Header), maxFrequency))
	}
	return least
}

// reportOthers tells of the loops that Optimize does not look into.
func reportOthers(g *nodes.Graph, report func(nodes.Pos, string)) {
	flow := g.Flow()
	large := tooLarge(g, flow)
	for i := range flow.Loops {
		switch l := (&loop{Loop: &flow.Loops[i], g: g}); {
		case !l.Innermost:
			report(l.position(), "left alone: it has loops inside")
		case flow.Irreducible:
			report(l.position(), "left alone: the function has a loop with several entries")
		case large:
			report(l.position(), "left alone: the function is too large")
		case hasManyPhis(g, l.Header):
			report(l.position(), "left alone: it has too many variables")
		case g.Flags(l.Header)&nodes.Finished != 0:
			report(l.position(), "left alone: it is already in its final form")
		}
	}
}

func optimize(l *loop, target Target, least float64) (outcome string, changed bool) {
	switch {
	case l.writesAnything:
		return "left alone: it has a call or a volatile access", false
	case l.size > maxLoopSize:
		return "left alone: it is too large", false
	case l.flow.Frequency(l.Header) < least:
		return "left alone: it hardly runs", false
	}
	lanes, refusal := vectorize(l, target)
	if refusal == nil {
		return fmt.Sprintf("vectorized, %d trips at a time", lanes), true
	}
	p := newPlan(l, false)
	switch count := version(p); count {
	case 0:
		return fmt.Sprintf("not vectorized: %v", refusal), false
	case 1:
		return fmt.Sprintf("copied, %s; not vectorized: %v", p.summary(), refusal), true
	default:
		return fmt.Sprintf("unrolled %d times, %s; not vectorized: %v", count, p.summary(), refusal), true
	}
}

// eachLoop offers change the innermost loops, the hottest first.
func eachLoop(g *nodes.Graph, change func(*loop) bool) bool {
	flow := g.Flow()
	var headers []nodes.Block
	for i := range flow.Loops {
		if l := &flow.Loops[i]; l.Innermost && g.Flags(l.Header)&nodes.Finished == 0 && !hasManyPhis(g, l.Header) {
			headers = append(headers, l.Header)
		}
	}
	if len(headers) == 0 || flow.Irreducible || tooLarge(g, flow) {
		return false
	}
	slices.SortStableFunc(headers, func(a, b nodes.Block) int { return cmp.Compare(flow.Frequency(b), flow.Frequency(a)) })
	return eachOf(g, headers[:min(len(headers), maxLoops)], change)
}

func eachOf(g *nodes.Graph, headers []nodes.Block, change func(*loop) bool) (changed bool) {
	if len(headers) == 0 {
		return false
	}
	flow := g.Flow()
	headers = slices.DeleteFunc(headers, func(b nodes.Block) bool { return !flow.Reachable(b) })
	stale := giveOneLatch(g, flow, headers)
	l := &loop{g: g, flow: flow}
	for _, header := range headers {
		if stale {
			g.Sweep()
			flow = g.Flow()
		}
		if found := flow.LoopOf(header); found != nil && found.Header == header {
			l.analyze(found)
			blocks := g.NumBlocks()
			improved := change(l)
			// A gate that was given up leaves blocks that the analysis has not seen.
			changed, stale = changed || improved, improved || g.NumBlocks() != blocks
		}
	}
	g.Sweep()
	return changed
}

func tooLarge(g *nodes.Graph, flow *nodes.Flow) bool {
	if g.Len() <= maxDepth || g.Len() > maxGraphSize {
		return g.Len() > maxGraphSize
	}
	depths := make([]int32, g.Len())
	for _, n := range g.Linear(flow) {
		if g.Floats(n) {
			for _, input := range g.Inputs(n) {
				depths[n] = max(depths[n], depths[input]+1)
			}
		}
	}
	return slices.Max(depths) > maxDepth
}

func hasManyPhis(g *nodes.Graph, header nodes.Block) bool {
	count := 0
	for range g.Phis(header) {
		count++
	}
	return count > maxPhis
}

// giveOneLatch leaves each header with one way in and one way round.
func giveOneLatch(g *nodes.Graph, flow *nodes.Flow, headers []nodes.Block) (changed bool) {
	for _, header := range headers {
		var entries, latches []nodes.Block
		for _, pred := range g.Preds(header) {
			if flow.Reachable(pred) && flow.IsBackEdge(pred, header) {
				latches = append(latches, pred)
			} else {
				entries = append(entries, pred)
			}
		}
		changed = changed || len(entries)+len(latches) > 2
		funnel(g, entries, header)
		funnel(g, latches, header)
	}
	return changed
}

// funnel makes several predecessors of a block reach it through one new block.
func funnel(g *nodes.Graph, preds []nodes.Block, to nodes.Block) {
	if len(preds) < 2 {
		return
	}
	merge := g.NewBlock()
	var phis []nodes.ID
	for phi := range g.Phis(to) {
		phis = append(phis, g.NewPhi(merge, g.Type(phi)))
	}
	for _, pred := range preds {
		args := argsFrom(g, pred)
		g.Reopen(pred)
		g.Jump(pred, merge, args...)
	}
	g.Jump(merge, to, phis...)
	for _, phi := range phis {
		if value := g.OnlyValue(phi); value != nodes.None {
			g.Replace(phi, value)
		}
	}
}

// argsFrom returns what a block's Jump gives the phis of its successor.
func argsFrom(g *nodes.Graph, pred nodes.Block) (args []nodes.ID) {
	for phi := range g.Phis(g.Succs(pred)[0]) {
		args = append(args, g.Arg(phi, g.PredIndex(pred)))
	}
	return args
}
