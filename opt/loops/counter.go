package loops

import "github.com/goblet-jit/goblet/nodes"

// counter is a test that bounds the trips: the loop goes on while low is below
// high, and each trip narrows the gap between them by a constant.
type counter struct {
	test
	low, high             nodes.ID
	lowStride, highStride int64
	unsigned, inclusive   bool
	// exact counters go on while the two differ, and so may wrap round.
	exact bool
}

func (c counter) closing() int64 { return c.lowStride - c.highStride }

func (l *loop) counterOf(t test, phiStride func(nodes.ID) (int64, bool)) (counter, bool) {
	g, op := l.g, l.g.Op(t.condition)
	if op != nodes.Lt && op != nodes.Below && (op != nodes.Eq || t.stays) {
		return counter{}, false
	}
	c := counter{test: t, low: g.Arg(t.condition, 0), high: g.Arg(t.condition, 1), unsigned: op == nodes.Below, exact: op == nodes.Eq}
	if typ := g.Type(c.low); typ != nodes.I32 && typ != nodes.I64 {
		return c, false
	}
	var lowKnown, highKnown bool
	c.lowStride, lowKnown = l.stride(c.low, phiStride)
	c.highStride, highKnown = l.stride(c.high, phiStride)
	if c.inclusive = !c.exact && !t.stays; c.inclusive || c.exact && c.closing() < 0 {
		c.low, c.high, c.lowStride, c.highStride = c.high, c.low, c.highStride, c.lowStride
	}
	return c, lowKnown && highKnown && c.lowStride >= 0 && c.highStride <= 0 && c.closing() > 0 && (!c.exact || c.closing() == 1)
}

// wrapsNever reports whether the side that moves stops at the other, whatever that is.
func (c counter) wrapsNever() bool { return c.exact || c.closing() == 1 && !c.inclusive }

// maxTrips keeps sums and products of trips from overflowing.
const maxTrips = 1 << 46

// trips returns how often the test passes, as an I64, given its sides on the first
// trip and that it passes then. The count is right if the returned condition holds.
func (c counter) trips(m maker, low, high nodes.ID) (trips, valid nodes.ID) {
	t, valid := m.Type(low), m.Const(nodes.Bool, 1)
	gap := m.widen(m.op(nodes.Sub, high, low), false)
	if t == nodes.I64 {
		valid = m.below(gap, m.i64(maxTrips))
	}
	if c.wrapsNever() {
		return gap, valid
	}
	last := gap // the gap on the last trip is at least 0, or 1 if the test is strict
	if !c.inclusive {
		last = m.plus(gap, -1)
	}
	trips = m.plus(m.op(nodes.UDiv, last, m.i64(c.closing())), 1)
	// The side that moves must not leap past the end of its type.
	top, bottom := t.Stamp().Max(), t.Stamp().Min()
	less := nodes.Lt
	if c.unsigned {
		top, bottom, less = -1, 0, nodes.Below
	}
	spare := int64(1)
	if c.inclusive {
		spare = 0
	}
	if c.lowStride > spare {
		valid = m.op(nodes.And, valid, m.test(less, high, m.Const(t, uint64(top-c.lowStride+spare+1))))
	}
	if -c.highStride > spare {
		valid = m.op(nodes.And, valid, m.test(less, m.Const(t, uint64(bottom-c.highStride-spare-1)), low))
	}
	return trips, valid
}
