package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// beats returns the condition on which a value takes the place of the best so far.
func (m maker) beats(r reduction, value, best nodes.ID) nodes.ID {
	less, smaller := comparisonOf(r.op)
	if !smaller {
		value, best = best, value
	}
	switch {
	case !r.latest:
		return m.test(less, value, best)
	case r.byTest:
		return m.test(nodes.Le, value, best)
	}
	return m.not(m.test(less, best, value))
}

// bestLane returns a float that no lane beats.
func (v *vectorizer) bestLane(r reduction, vector nodes.ID) nodes.ID {
	r.latest = false
	return v.reduceInHalves(vector, func(a, b nodes.ID) nodes.ID { return v.choose(v.beats(r, b, a), b, a) })
}

func (m maker) bitsOf(x nodes.ID) nodes.ID { return m.New(nodes.Reinterpret, m.Type(x).Integers(), x) }

// champion finds the extreme of floats by comparing. The order of the trips matters only if both
// zeros win, or if the loop takes a NaN. The scalar loop then starts over, so it must not store.
type champion struct {
	*vectorizer
	reduction
}

func (c *champion) start() []nodes.ID { return []nodes.ID{c.spread(c.first(c.phi), c.lanes)} }

func (c *champion) add(state []nodes.ID, steps []*step) []nodes.ID {
	best := state[0]
	for _, s := range steps {
		value := s.vector(c.term)
		wins := c.beats(c.reduction, value, best)
		if c.takesNaN { // It stays, as nothing beats it.
			wins = s.combine(nodes.Or, wins, c.not(c.test(nodes.Eq, value, value)))
		}
		best = s.ifActive(c.choose(wins, value, best), best)
	}
	return []nodes.ID{best}
}

func (c *champion) finish(state []nodes.ID, _ nodes.ID, set func(phi, value nodes.ID)) {
	lanes := state[0]
	best := c.bestLane(c.reduction, lanes)
	set(c.phi, best)
	equal := func(a, b nodes.ID) nodes.ID { return c.New(nodes.MaskBits, nodes.I64, c.test(nodes.Eq, a, b)) }
	everywhere := c.spread(best, c.lanes)
	c.trusted = append(c.trusted, c.test(nodes.Eq, equal(lanes, everywhere), equal(c.bitsOf(lanes), c.bitsOf(everywhere))))
	if c.takesNaN {
		c.trusted = append(c.trusted, c.test(nodes.Eq, equal(lanes, lanes), c.i64(1<<c.lanes-1)))
	}
}

// locator keeps in each lane the trip on which its best value came, or -1.
type locator struct {
	*vectorizer
	reduction
}

func (l *locator) start() []nodes.ID {
	state := []nodes.ID{l.Const(nodes.IntType(l.width).Vector(l.lanes), ^uint64(0))}
	if l.phi != nodes.None {
		state = append(state, l.spread(l.first(l.phi), l.lanes))
	}
	return state
}

func (l *locator) add(state []nodes.ID, steps []*step) []nodes.ID {
	state = slices.Clone(state)
	for _, s := range steps {
		t := l.Type(state[0]).Lane()
		trips := s.progression(l.Const(t, 0), l.Const(t, 1))
		var better nodes.ID
		if l.phi == nodes.None {
			better = s.mask(l.term)
		} else {
			value, best := s.vector(l.term), state[1]
			if better = l.beats(l.reduction, value, best); l.byTest {
				state[1] = s.ifActive(l.choose(better, value, best), best)
			} else {
				state[1] = s.ifActive(l.maker.op(l.reduction.op, best, value), best)
			}
		}
		state[0] = l.choose(s.both(better, s.active), trips, state[0])
	}
	return state
}

func (l *locator) finish(state []nodes.ID, _ nodes.ID, set func(phi, value nodes.ID)) {
	trips, pick := state[0], nodes.UMin
	if l.latest {
		pick = nodes.Max
	}
	if l.phi != nodes.None {
		var best nodes.ID
		if l.byTest {
			best = l.bestLane(l.reduction, state[1])
		} else {
			best = l.reduce(l.reduction.op, state[1])
		}
		set(l.phi, best)
		trips = l.choose(l.test(nodes.Eq, state[1], l.spread(best, l.lanes)), trips, l.like(trips, -1))
	}
	trip := l.reduce(pick, trips)
	if l.byTest { // Only the lane of that trip has the right zero.
		bits := l.bitsOf(state[1])
		bits = l.choose(l.test(nodes.Eq, state[0], l.spread(trip, l.lanes)), bits, l.like(bits, 0))
		set(l.phi, l.New(nodes.Reinterpret, l.Type(l.phi), l.reduce(nodes.Or, bits)))
	}
	for _, p := range l.places {
		value := l.advanced(l.first(p.value), l.like(p.value, p.stride), trip)
		set(p.phi, l.choose(l.test(nodes.Lt, trip, l.like(trip, 0)), l.first(p.phi), value))
	}
}
