package schedule

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes"
)

// coldShare is the probability below which a way out of a branch is cold.
const coldShare = 0.02

// orderBlocks sorts the hot blocks topologically, taking the likeliest successor first and finishing each loop
// before it leaves it. The cold ones follow.
func (s *Schedule) orderBlocks() {
	flow := &s.Flow
	for _, b := range flow.Order[1:] {
		r := &s.blocks[b]
		for _, pred := range s.g.Preds(b) {
			if flow.Reachable(pred) && !flow.IsBackEdge(pred, b) && !s.blocks[pred].cold {
				r.waiting++
			}
		}
		r.cold = r.waiting == 0 || s.isRare(b)
	}
	s.Blocks = s.Blocks[:0]
	s.ready = arena.Zeroed(s.ready, len(flow.Loops)+1)
	s.ready[0] = nodes.Entry
	for depth := 0; depth >= 0; {
		b := s.ready[depth]
		if b == nodes.NoBlock {
			depth--
			continue
		}
		s.ready[depth], depth = s.blocks[b].below, flow.LoopDepth(b)
		s.Blocks = append(s.Blocks, b)
		s.releaseSuccessors(b)
	}
	for _, b := range flow.Order {
		if s.blocks[b].cold {
			s.Blocks = append(s.Blocks, b)
		}
	}
}

// isRare reports whether b is an unlikely way out of a branch. The way out of a loop is judged by how many of the
// loop's runs take it, not how many of its iterations.
func (s *Schedule) isRare(b nodes.Block) bool {
	flow := &s.Flow
	pred := s.g.Preds(b)[0]
	switch op := s.g.Op(s.g.Last(pred)); {
	case op == nodes.Jump:
		return false
	case flow.IsCold(b) && !flow.IsCold(pred):
		return true
	case op == nodes.Switch:
		return false
	}
	usual := flow.Frequency(pred)
	for loop := flow.LoopOf(pred); loop != nil && !flow.InLoop(b, loop); loop = loop.Parent {
		usual = flow.Frequency(loop.Header) / loop.Trips
	}
	return flow.Frequency(b) < coldShare*min(usual, flow.Frequency(pred))
}

func (s *Schedule) releaseSuccessors(b nodes.Block) {
	flow := &s.Flow
	succs := s.g.Succs(b)
	if len(succs) > 1 { // the last to be pushed comes next: the likeliest, or else the first
		s.sorted = append(s.sorted[:0], succs...)
		succs = s.sorted
		slices.Reverse(succs)
		slices.SortStableFunc(succs, func(x, y nodes.Block) int { return cmp.Compare(flow.Frequency(x), flow.Frequency(y)) })
	}
	for _, succ := range succs {
		r := &s.blocks[succ]
		if r.cold || flow.IsBackEdge(b, succ) {
			continue
		}
		if r.waiting--; r.waiting == 0 {
			depth := flow.LoopDepth(succ)
			if depth > 0 && flow.LoopOf(succ).Header == succ {
				depth--
			}
			r.below, s.ready[depth] = s.ready[depth], succ
		}
	}
}
