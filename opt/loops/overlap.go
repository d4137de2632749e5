package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// checkOverlaps makes the gate refuse the cases in which a step, by making each
// access for all its trips at once, would reorder two accesses of the same bytes.
func (v *vectorizer) checkOverlaps() {
	const mostChecks = 16
	var checked []nodes.ID
	words := map[nodes.ID]nodes.ID{}
	for i, later := range v.body.accesses {
		for _, earlier := range v.body.accesses[:i] {
			a, b := v.Access(earlier.node), v.Access(later.node)
			if !v.Is(earlier.node, nodes.Writes) && !v.Is(later.node, nodes.Writes) || !a.Location.Overlaps(b.Location) {
				continue
			}
			safe := v.keptInOrder(earlier, later, words)
			if bits, constant := v.Constant(safe); constant && bits == 0 {
				v.refuse("a trip depends on what the one before it stored")
			}
			if !v.isTrue(safe) && !slices.Contains(checked, safe) {
				checked = append(checked, safe)
				v.require(safe)
			}
		}
	}
	if len(checked) > mostChecks {
		v.refuse("too many of its accesses may overlap")
	}
}

func (v *vectorizer) keptInOrder(earlier, later access, words map[nodes.ID]nodes.ID) nodes.ID {
	gap := v.op(nodes.Sub, v.firstOffset(later), v.firstOffset(earlier))
	if a, b := v.WithoutPi(v.first(v.Arg(earlier.node, 0))), v.WithoutPi(v.first(v.Arg(later.node, 0))); a != b {
		gap = v.op(nodes.Add, gap, v.op(nodes.Sub, v.wordOf(b, words), v.wordOf(a, words)))
	}
	size, laterSize := earlier.size(), later.size()
	if earlier.direction == later.direction && size == laterSize {
		// Only a later access that runs a little ahead of the earlier one is overtaken.
		return v.not(v.below(v.plus(v.times(gap, earlier.direction), -1), v.i64(size*int64(v.lanes)-1)))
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

func (v *vectorizer) wordOf(base nodes.ID, words map[nodes.ID]nodes.ID) nodes.ID {
	if v.Type(base) != nodes.Ref {
		return base
	}
	if words[base] == nodes.None {
		words[base] = v.Append(v.end, nodes.Spec{Op: nodes.RefToWord, Type: nodes.I64}, base)
	}
	return words[base]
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
