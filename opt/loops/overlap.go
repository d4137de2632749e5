package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// checkOverlaps makes the gate refuse the cases in which a step, by making each
// access for all its trips at once, would reorder two accesses of the same bytes.
func (v *vectorizer) checkOverlaps() {
	const mostChecks, withinOneArray = 16, 0.8
	var checked []nodes.ID
	for i, later := range v.body.accesses {
		for _, earlier := range v.body.accesses[:i] {
			a, b := v.Access(earlier.node), v.Access(later.node)
			if !v.Is(earlier.node, nodes.Writes) && !v.Is(later.node, nodes.Writes) || !a.Location.Overlaps(b.Location) {
				continue
			}
			safe := v.keptInOrder(earlier, later, i < v.body.beforeExit && !v.Is(later.node, nodes.Writes))
			if bits, constant := v.Constant(safe); constant && bits == 0 {
				v.refuse("a trip depends on what the one before it stored")
			}
			if v.isTrue(safe) || slices.Contains(checked, safe) {
				continue
			}
			if checked = append(checked, safe); v.baseOf(earlier.node) == v.baseOf(later.node) {
				v.mayFail = true
				v.requireWith(withinOneArray, safe)
			} else {
				v.require(safe)
			}
		}
	}
	if len(checked) > mostChecks {
		v.refuse("too many of its accesses may overlap")
	}
}

// keptInOrder takes swapped for a store that waits for an exit, and a load that does not.
func (v *vectorizer) keptInOrder(earlier, later access, swapped bool) nodes.ID {
	gap := v.op(nodes.Add, v.op(nodes.Sub, v.firstOffset(later), v.firstOffset(earlier)), v.betweenBases(earlier.node, later.node))
	size, laterSize := earlier.size(), later.size()
	// A delayed phi loads elements again, which no store may have changed.
	if earlier.direction == later.direction && size == laterSize && len(v.body.delayed) == 0 {
		// Only a later access that runs a little ahead of the earlier one is overtaken.
		direction, least := earlier.direction, int64(1)
		if swapped { // Then it is one that runs a little behind, or level.
			direction, least = -direction, 1-size
		}
		return v.not(v.below(v.plus(v.times(gap, direction), -least), v.i64(size*int64(v.lanes)-least)))
	}
	extent := func(a access, size int64) (low, high nodes.ID) {
		reach := v.times(v.plus(v.trips, -1), a.direction*size)
		if a.direction < 0 {
			return reach, v.i64(size)
		}
		return v.i64(0), v.plus(reach, size)
	}
	low, high := extent(earlier, size)
	laterLow, laterHigh := extent(later, laterSize)
	return v.not(v.op(nodes.And,
		v.test(nodes.Lt, v.op(nodes.Add, gap, laterLow), high),
		v.test(nodes.Lt, low, v.op(nodes.Add, gap, laterHigh))))
}

func (t *gate) baseOf(access nodes.ID) nodes.ID { return t.WithoutPi(t.first(t.Arg(access, 0))) }

// betweenBases returns the bytes from the base of one access to that of another.
func (t *gate) betweenBases(from, to nodes.ID) nodes.ID {
	a, b := t.baseOf(from), t.baseOf(to)
	if a == b {
		return t.i64(0)
	}
	return t.op(nodes.Sub, t.wordOf(b), t.wordOf(a))
}

func (t *gate) wordOf(base nodes.ID) nodes.ID {
	if t.Type(base) != nodes.Ref {
		return base
	}
	if t.words[base] == nodes.None {
		t.words[base] = t.Append(t.end, nodes.Spec{Op: nodes.RefToWord, Type: nodes.I64}, base)
	}
	return t.words[base]
}

// firstIndex returns the index of an access's leader on the first trip, as an I64.
func (v *vectorizer) firstIndex(a access) nodes.ID {
	if index := v.Arg(a.leader, 1); index != nodes.None {
		return v.widen(v.first(index), false)
	}
	return v.i64(0)
}

// firstOffset returns how far from its base an access is on the first trip.
func (v *vectorizer) firstOffset(a access) nodes.ID {
	payload := v.Access(a.node)
	return v.plus(v.times(v.plus(v.firstIndex(a), a.distance), 1<<payload.Shift), int64(payload.Offset))
}
