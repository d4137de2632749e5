package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// isDelayed reports whether a phi only holds an element, or something computed from
// elements, for the next trip. A step then loads those again, one trip back.
func (b *body) isDelayed(phi nodes.ID) bool {
	g := b.g
	return b.maskedTail && !slices.ContainsFunc(b.accesses, func(a access) bool { return a.direction == 0 }) &&
		nodes.Numbers.Has(g.Type(phi)) && b.variant(b.next(phi)) &&
		!slices.ContainsFunc(b.phis, func(other nodes.ID) bool {
			return b.step(other) == nodes.None && b.dependenceOn(other).has(b.next(phi))
		})
}

// previous returns a delayed phi's values on the step's trips.
func (s *step) previous(phi nodes.ID) nodes.ID {
	if s.looksBack { // The phi decides a branch on which its own next value depends.
		s.refuse("a trip uses a value that the one before it computed")
		return nodes.None
	}
	earlier := s.newStep(s.start, s.offset-1, nodes.None)
	earlier.looksBack = true
	value := earlier.vector(s.next(phi))
	if s.offset > 0 || s.err != nil {
		return value
	}
	t := s.Type(value).Integers().Lane()
	// The first trip's lane is the only one below 1, and only on the first step.
	isFirst := s.test(nodes.Lt, s.tripsOfLanes(t), s.spread(s.resize(s.test(nodes.Eq, s.start, s.i64(0)), t, false), s.lanes))
	return s.choose(isFirst, s.invariant(s.first(phi)), value)
}

// delayedAfter returns a delayed phi's value after a number of trips.
func (v *vectorizer) delayedAfter(phi, done nodes.ID) nodes.ID {
	t, signed := v.Type(phi), true
	if v.laneType(t) != t {
		if signed = v.fit(true, phi); !signed && !v.fit(false, phi) {
			v.refuse("it needs more bits than the lanes have")
		}
	}
	lanes := v.newStep(done, 0, nodes.None).vector(phi)
	return v.resize(v.Make(nodes.Spec{Op: nodes.ExtractLane, Type: v.Type(lanes).Lane(), Aux: uint64(v.tripOfLane(0))}, lanes), t, signed)
}
