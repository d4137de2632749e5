package eval

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// VisitRefs shows a collector each reference that the frame may still use, so
// that it can update them. It leaves out nulls, and the arguments of the call
// in progress unless they are needed afterwards.
func (f *Frame) VisitRefs(visit func(ref *uint64)) {
	for _, s := range f.program.liveDuring(f.at) {
		if f.values[s] != 0 {
			visit(&f.values[s])
		}
	}
}

// liveness tells which slots hold references that are yet to be read. It is
// worked out at the first collection, as most programs never see one.
type liveness struct {
	isRef  []bool           // by slot
	atHead []slotSet        // by block, after its phis are set
	during map[int32][]slot // by step, for those that can reach the runtime
}

// slotSet is sorted.
type slotSet []slot

func (set slotSet) with(s slot) slotSet {
	if i, found := slices.BinarySearch(set, s); !found {
		return slices.Insert(set, i, s)
	}
	return set
}

func (set slotSet) without(first slot, count int) slotSet {
	from, _ := slices.BinarySearch(set, first)
	to, _ := slices.BinarySearch(set, first+slot(count))
	return slices.Delete(set, from, to)
}

func (p *Program) liveDuring(step int32) []slot {
	p.liveOnce.Do(p.findLiveRefs)
	return p.live.during[step]
}

func (p *Program) findLiveRefs() {
	g := p.g
	p.live = liveness{make([]bool, p.frameWords), make([]slotSet, g.NumBlocks()), map[int32][]slot{}}
	for n := range g.Nodes() {
		types := []nodes.Type{g.Type(n)}
		if g.Op(n) == nodes.Call {
			types = g.Callee(n).Signature.Results
		}
		for i, t := range types {
			if t == nodes.Ref && p.slots[n] != 0 {
				p.live.isRef[int(p.slots[n])+words(types[:i])] = true
			}
		}
	}
	for changed := true; changed; {
		changed = false
		end := int32(len(p.steps))
		for _, b := range slices.Backward(p.order) {
			live := p.liveBefore(p.start[b], end, p.liveAfter(b))
			changed = changed || len(live) != len(p.live.atHead[b])
			p.live.atHead[b], end = live, p.start[b]
		}
	}
}

func (p *Program) liveAfter(b nodes.Block) (live slotSet) {
	for _, succ := range p.g.Succs(b) {
		live = append(live, p.live.atHead[succ]...)
	}
	slices.Sort(live)
	live = slices.Compact(live)
	for _, succ := range p.g.Succs(b) {
		for phi := range p.g.Phis(succ) {
			live = live.without(p.slots[phi], 1)
		}
	}
	return live
}

// liveBefore walks a run of steps backward from what is live after it.
func (p *Program) liveBefore(first, end int32, live slotSet) slotSet {
	g := p.g
	read := func(s slot) {
		if p.live.isRef[s] {
			live = live.with(s)
		}
	}
	for at := end - 1; at >= first; at-- {
		s := &p.steps[at]
		if s.kind != checkStep {
			live = live.without(s.result, p.size(s.node))
			for state := g.State(s.node); state != nodes.None; state = g.State(state) {
				for _, value := range g.Args(state) {
					read(p.slots[value])
					if g.Op(value) == nodes.Fields {
						for _, field := range g.Args(value) {
							read(p.slots[field])
						}
					}
				}
			}
			if g.Is(s.node, nodes.Stateful) || s.kind == meaningStep {
				p.live.during[at] = append(p.live.during[at][:0], live...)
			}
		}
		for _, from := range p.reads(s) {
			read(from)
		}
	}
	return live
}
