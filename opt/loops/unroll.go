package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// Unroll replaces hot loops of a few constant trips with those trips in a row, from the inside of a nest outward.
func Unroll(g *nodes.Graph) (changed bool) {
	const deepestNest = 3
	for range deepestNest {
		least := leastFrequency(g.Flow())
		if !eachLoop(g, func(l *loop) bool { return l.flow.Frequency(l.Header) >= least && unrollFully(l) }) {
			break
		}
		changed = true
	}
	return changed
}

func unrollFully(l *loop) bool {
	const mostTrips, mostNodes = 5, 600 // With more trips, vectors may do better.
	if l.writesAnything {
		return false
	}
	count, trips := l.constantCounter()
	if trips == 0 || trips > mostTrips || trips*uint64(l.countNodes()) > mostNodes {
		return false
	}
	exit := slices.IndexFunc(l.g.Succs(l.g.BlockOf(count.node)), func(b nodes.Block) bool { return !l.contains(b) })
	uses := findEscapes(l)
	c := &copier{gate: newGate(&plan{loop: l, counters: []counter{count}})}
	block, values := c.end, c.initials
	for trip := range trips + 1 {
		c.startTrip(values)
		block, values = c.copyTrip(block, trip < trips)
	}
	c.Jump(block, c.Header, values...)
	uses.repair(c.trips)
	c.install()
	c.KeepSuccessor(c.blocks[c.BlockOf(count.node)], exit)
	return true
}

// constantCounter returns a branch that stays in the loop a constant number of times, or 0 for that number.
func (l *loop) constantCounter() (counter, uint64) {
	m := maker{l.g}
	atFirst := func(n nodes.ID) nodes.ID {
		if offset := linear.Split(m.View, n); l.isPhi(offset.Base) && m.Op(l.initial(offset.Base)) == nodes.Const {
			return m.plus(l.initial(offset.Base), offset.Const)
		}
		return n
	}
	for _, b := range l.Blocks {
		t, leaves := l.testAt(m.Last(b))
		if !leaves || !l.onSpine(b) || m.NumArgs(t.condition) != 2 || m.Op(m.Arg(t.condition, 1)) != nodes.Const {
			continue
		}
		count, counts := l.counterOf(t, l.constantStep)
		if !counts {
			continue
		}
		low, high := atFirst(count.low), atFirst(count.high)
		if m.Op(low) != nodes.Const || m.Op(high) != nodes.Const {
			continue
		}
		enters := m.test(m.Op(t.condition), atFirst(m.Arg(t.condition, 0)), m.Arg(t.condition, 1))
		trips, valid := count.trips(m, low, high)
		if number, known := m.Constant(trips); known && m.isTrue(valid) && m.isTrue(m.is(enters, t.stays)) {
			return count, number
		}
	}
	return counter{}, 0
}
