package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// hazard is a load of one place, and a store through another base that might hit it, as weight[i] and best[j].
// The load moves out if the gate can tell that the store misses.
type hazard struct{ load, store nodes.ID }

// hazardsOf returns false if the load is to stay. Those of the fields of objects mostly do hit.
func (p *plan) hazardsOf(load nodes.ID) (found []hazard, ok bool) {
	g := p.g
	if !p.hopeful || p.writesAnything || g.Arg(load, 1) == nodes.None {
		return nil, false
	}
	for _, store := range p.stores {
		if g.Access(store).Location.Overlaps(g.Access(load).Location) {
			if g.Op(store) != nodes.Store || g.Arg(store, 1) == nodes.None || g.WithoutPi(g.Arg(store, 0)) == g.WithoutPi(g.Arg(load, 0)) {
				return nil, false
			}
			found = append(found, hazard{load, store})
		}
	}
	return found, true
}

// canCheckHazards reports whether the gate will know where each of their stores goes.
func (p *plan) canCheckHazards() bool {
	const mostHazards = 8
	unknown := func(h hazard) bool {
		_, known := p.stride(p.g.Arg(h.store, 1), p.constantStep)
		return !known || p.variant(p.g.Arg(h.store, 0)) || len(p.counters) == 0 || p.skipping != nodes.None
	}
	return len(p.hazards) <= mostHazards && !slices.ContainsFunc(p.hazards, unknown)
}

// misses returns a condition on which no trip's store comes near the load. It
// counts in the type of the store's index, so it holds even if that wraps round.
func (t *gate) misses(h hazard) nodes.ID {
	read, written, index := t.Access(h.load), t.Access(h.store), t.Arg(h.store, 1)
	size := int64(t.AccessType(h.load).Size())
	lastByte := t.op(nodes.Add, t.betweenBases(h.store, h.load),
		t.plus(t.times(t.widen(t.first(t.Arg(h.load, 1)), false), 1<<read.Shift), int64(read.Offset)-int64(written.Offset)+size-1))
	lastHit := t.resize(t.op(nodes.Shr, lastByte, t.i64(int64(written.Shift))), t.Type(index), false)
	hits := (size+int64(t.AccessType(h.store).Size()))>>written.Shift + 1

	stride, _ := t.stride(index, t.constantStep)
	lowest := t.first(index)
	if stride < 0 {
		lowest = t.advanced(lowest, t.like(index, stride), t.trips)
	}
	reach := t.plus(t.times(t.trips, max(stride, -stride)), hits)
	return t.below(reach, t.widen(t.op(nodes.Sub, lastHit, lowest), false))
}
