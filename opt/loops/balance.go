package loops

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// Balance regroups chains of an associative integer op in innermost loops, so that
// what is ready first is combined first. Invariant parts then float out of the loop,
// and the path from one trip to the next gets shorter. First it makes products of counters into sums.
func Balance(g *nodes.Graph) (changed bool) {
	flow := g.Flow()
	if len(flow.Loops) == 0 || flow.Irreducible || g.Len() > maxGraphSize {
		return false
	}
	b := balancer{loop: &loop{g: g, flow: flow}}
	var nodesOfLoop []nodes.ID
	analyze := func(found *nodes.Loop) {
		b.analyze(found)
		nodesOfLoop = nodesOfLoop[:0]
		b.eachFloating(func(n nodes.ID) { nodesOfLoop = append(nodesOfLoop, n) })
	}
	for i := range flow.Loops[:min(len(flow.Loops), maxLoops)] {
		found := &flow.Loops[i]
		if !found.Innermost || len(g.Preds(found.Header)) != 2 || flow.Frequency(found.Header) < 1 {
			continue
		}
		if analyze(found); b.reduceStrength(nodesOfLoop) {
			analyze(found)
			changed = true
		}
		for _, n := range nodesOfLoop {
			changed = b.visit(n) || changed
		}
	}
	return changed
}

type balancer struct {
	*loop
	ready  []int32 // for the loop's floating nodes, the cycle of a trip in which they are done
	leaves []nodes.ID
}

// Values that do not wait for the trip before are computed ahead of it.
const (
	invariantReady = -1000
	aheadReady     = -100
)

func (b *balancer) readyAt(n nodes.ID) int32 {
	g := b.g
	switch {
	case !b.variant(n):
		return invariantReady
	case b.isPhi(n) && b.step(n) != nodes.None:
		return aheadReady
	case b.isPhi(n) && b.isPhi(b.next(n)): // It was computed two trips ago or more.
		return -4
	case g.Op(n) == nodes.Load && !b.variant(g.Arg(n, 0)) && g.Op(g.Arg(n, 1)) != nodes.Load:
		return max(b.readyAt(g.Arg(n, 1)), aheadReady) + int32(g.Cost(n))
	case g.Floats(n) && int(n) < len(b.ready):
		return b.ready[n]
	}
	return 0
}

func (b *balancer) time(n nodes.ID) {
	latest := int32(invariantReady)
	for i := range b.g.NumArgs(n) {
		latest = max(latest, b.readyAt(b.g.Arg(n, i)))
	}
	if missing := b.g.Len() - len(b.ready); missing > 0 {
		b.ready = append(b.ready, make([]int32, missing)...)
	}
	b.ready[n] = latest + int32(b.g.Cost(n))
}

func (b *balancer) visit(n nodes.ID) bool {
	g, op := b.g, b.g.Op(n)
	if op == nodes.Invalid {
		return false
	}
	if b.time(n); !g.Is(n, nodes.Associative) || !g.Type(n).IsInt() || b.isLink(n) {
		return false
	}
	b.leaves = b.leaves[:0]
	const depth = 12
	if b.collect(n, depth); len(b.leaves) < 3 {
		return false
	}
	// A constant stays outermost, where addresses and other rules look for it.
	leaves, constant := b.leaves, nodes.None
	if i := slices.IndexFunc(leaves, func(leaf nodes.ID) bool { return g.Op(leaf) == nodes.Const }); i >= 0 {
		constant = leaves[i]
		leaves = slices.Delete(leaves, i, i+1)
	}
	slices.SortStableFunc(leaves, func(x, y nodes.ID) int { return cmp.Compare(b.readyAt(x), b.readyAt(y)) })
	value := leaves[0]
	for _, leaf := range append(leaves[1:], constant) {
		if leaf != nodes.None {
			if value = g.New(op, g.Type(n), value, leaf); g.Floats(value) {
				b.time(value)
			}
		}
	}
	hoists := len(leaves) > 2 && !b.variant(leaves[1])
	if value == n || g.Op(value) != op || b.readyAt(value) >= b.ready[n] && !hoists || g.Stamp(value) != g.Stamp(n) {
		return false
	}
	g.Replace(n, value)
	return true
}

// isLink reports whether n only serves a longer chain of its op.
func (b *balancer) isLink(n nodes.ID) bool {
	for user := range b.g.Users(n) {
		return b.g.Uses(n) == 1 && b.g.Op(user) == b.g.Op(n)
	}
	return true
}

func (b *balancer) collect(n nodes.ID, depth int) {
	for i := range 2 {
		if arg := b.g.Arg(n, i); b.g.Op(arg) == b.g.Op(n) && b.g.Uses(arg) == 1 && b.variant(arg) && depth > 0 {
			b.collect(arg, depth-1)
		} else {
			b.leaves = append(b.leaves, arg)
		}
	}
}
