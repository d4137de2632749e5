package schedule

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

const (
	// A node whose inputs were gathered over this many segments is computed as soon as that costs nothing,
	someSpread = 2
	// and over this many even if it may then be computed in vain. Otherwise a sum that is read only at the end of
	// a long function would keep all its terms alive.
	wideSpread = 4
	// nearlyAsOften is the ratio up to which two frequencies count as the same.
	nearlyAsOften = 1.3
	// repeatedShare is how often a use of a repeated node may run, compared with where the paths to its uses part.
	repeatedShare = 0.7
)

// isDeferred reports whether a fixed node may wait until its value is wanted, up to the end of its segment.
func (s *Schedule) isDeferred(n nodes.ID) bool {
	return s.g.Op(n) == nodes.Load && !s.g.Access(n).Volatile
}

func (s *Schedule) isRemovable(n nodes.ID) bool {
	g := s.g
	return g.Is(n, nodes.Removable) && !(g.Is(n, nodes.Accesses) && g.Access(n).Volatile)
}

// endsSegment reports whether the fixed node n does. A call that can be caught ends its block's last one.
func (s *Schedule) endsSegment(n nodes.ID) bool {
	op := s.g.Op(n)
	return op != nodes.Begin && op != nodes.Checkpoint && op != nodes.Catch && !s.isDeferred(n)
}

func (s *Schedule) isLastToRun(n nodes.ID) bool {
	return s.g.Is(n, nodes.Terminator) || s.g.Op(s.g.Next(n)) == nodes.Catch
}

func (s *Schedule) numberSegments() {
	g := s.g
	s.segments = s.segments[:0]
	var loads int32
	for _, b := range s.Flow.Order {
		at := int32(len(s.segments))
		s.segments = append(s.segments, segment{block: b})
		s.blocks[b].firstSegment, s.blocks[b].hoisted = at, 0
		if preds := g.Preds(b); len(preds) == 1 && g.Op(g.Last(preds[0])) == nodes.Catch && g.Succs(preds[0])[0] == b {
			s.nodes[g.Prev(g.Last(preds[0]))].segment = at // where the call's results exist
		}
		for phi := g.FirstPhi(b); phi != nodes.None; phi = g.Next(phi) {
			s.nodes[phi] = node{same: phi, block: b, segment: at, flags: done}
		}
		for n := g.Begin(b); n != nodes.None; n = g.Next(n) {
			if s.endsSegment(n) && !s.isLastToRun(n) {
				s.segments = append(s.segments, segment{block: b})
				at++
			}
			r := &s.nodes[n]
			*r = node{same: n, block: b, segment: at, flags: done}
			if s.isDeferred(n) {
				loads++
				r.flags, r.lastLoad = 0, loads
			} else if g.Op(n) == nodes.RefToWord {
				r.flags |= derived
			}
		}
		s.blocks[b].lastSegment = at
	}
}

// markLive finds the live nodes, counts their uses, and lists the floating ones with their earliest segments.
func (s *Schedule) markLive() {
	g := s.g
	s.floating, s.work = slices.Grow(s.floating[:0], g.Len()), s.work[:0]
	s.nodes[nodes.None].flags = live | done
	for _, b := range s.Flow.Order {
		for n := g.Begin(b); n != nodes.None; n = g.Next(n) {
			if !s.IsLive(n) && !s.isRemovable(n) && g.Op(n) != nodes.Checkpoint {
				s.nodes[n].flags |= live
				s.markInputs(n)
			}
		}
	}
	for len(s.work) > 0 {
		n := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		s.markInputs(n)
	}
}

// markInputs marks what a live fixed node or phi uses.
func (s *Schedule) markInputs(n nodes.ID) {
	g := s.g
	b, isPhi := s.nodes[n].block, g.Op(n) == nodes.Phi
	for i, input := range g.Inputs(n) {
		at := b
		if isPhi {
			if at = g.Preds(b)[i]; !s.Flow.Reachable(at) {
				continue
			}
		}
		if !s.IsLive(input) {
			s.markTree(input)
		}
		s.nodes[s.nodes[input].same].uses++
		if i == 1 && g.Is(n, nodes.Accesses) && g.Type(input) == nodes.I64 && s.IsOffset(input) {
			s.usedIn(input, at, false, 0) // the address takes the constant
		} else {
			s.usedIn(input, at, true, float32(s.Flow.Frequency(at)))
		}
		if isPhi {
			s.noteTurn(s.nodes[input].same, n)
		}
	}
}

// usedIn notes a use of n in block b or, unless exactly is set, in blocks that b dominates.
func (s *Schedule) usedIn(n nodes.ID, b nodes.Block, exactly bool, frequency float32) {
	r := &s.nodes[n]
	if r.height == 0 {
		return
	}
	if r.block != b {
		if common := s.Flow.CommonDominator(r.block, b); common != r.block {
			r.block, r.flags = common, r.flags&^usedHere
		}
	}
	if exactly && r.block == b {
		r.flags |= usedHere
	}
	r.hottest = max(r.hottest, frequency)
}

// markTree marks root and, if it floats, the floating nodes below it.
func (s *Schedule) markTree(root nodes.ID) {
	g := s.g
	stack := s.enter(s.stack[:0], root)
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		inputs := g.Inputs(top.node)
		for int(top.next) < len(inputs) && s.IsLive(inputs[top.next]) {
			top.next++
		}
		if int(top.next) < len(inputs) {
			stack = s.enter(stack, inputs[top.next])
		} else {
			s.summarize(top.node, inputs)
			stack = stack[:len(stack)-1]
		}
	}
	s.stack = stack
}

func (s *Schedule) enter(stack []visit, n nodes.ID) []visit {
	r := &s.nodes[n]
	r.flags |= live
	r.same = n
	switch op := s.g.Op(n); {
	case op == nodes.Const || op == nodes.Handle || op == nodes.Param:
		r.flags |= done
	case op == nodes.Result:
		r.flags |= done
		r.segment = s.nodes[s.g.Arg(n, 0)].segment
	case s.g.Floats(n):
		return append(stack, visit{node: n})
	default:
		s.work = append(s.work, n)
	}
	return stack
}

// longSettled is the length of a chain in one segment after which it no longer matters how its start was spread.
const longSettled = 128

// summarize fills in a floating node's record from those of its inputs.
func (s *Schedule) summarize(n nodes.ID, inputs []nodes.ID) {
	r := &s.nodes[n]
	isPi := s.g.Op(n) == nodes.Pi
	for _, input := range inputs {
		in := &s.nodes[input]
		r.segment, r.height = max(r.segment, in.segment), max(r.height, in.height)
		r.lastLoad = max(r.lastLoad, in.lastLoad)
		r.flags |= in.flags & derived
		if !isPi {
			s.nodes[in.same].uses++
		}
	}
	r.height++
	for _, input := range inputs {
		in := &s.nodes[input]
		if in.height != 0 && in.segment != r.segment && !isPi {
			r.spread = max(r.spread, min(in.spread+1, wideSpread))
		} else {
			r.spread = max(r.spread, in.spread)
		}
		if in.height == r.height-1 && in.segment == r.segment {
			r.settled = min(in.settled+1, longSettled)
		}
	}
	if r.settled == longSettled { // Computing the rest early would only make its values wait for their uses.
		r.spread = 0
	}
	if isPi {
		r.same = s.nodes[inputs[0]].same
	}
	s.floating = append(s.floating, n)
}

func (s *Schedule) placeFloating() {
	g := s.g
	for _, n := range s.floating {
		r := &s.nodes[n]
		for _, input := range g.Args(n) {
			in := &s.nodes[input]
			fixed := g.BlockOf(input) != nodes.NoBlock
			if in.segment == r.segment && s.nodes[in.same].uses == 1 && (fixed || in.flags&consumes != 0) {
				r.flags |= consumes
			}
		}
	}
	for i := len(s.floating) - 1; i >= 0; i-- {
		n := s.floating[i]
		r := &s.nodes[n]
		at, latest := r.segment, r.block
		if !s.choosesEarliest(n) {
			at = s.blocks[r.block].lastSegment
			if r.block == latest && s.isBetterRepeated(n) {
				r.flags |= repeated
				s.nodes[s.WithoutPi(g.Arg(n, 0))].flags |= underRepeated
			}
		}
		seg := &s.segments[at]
		r.block = seg.block
		if seg.head == nodes.None {
			seg.head = n
		} else {
			s.nodes[seg.tail].next = n
		}
		seg.tail = n
		exactly, frequency := true, float32(s.Flow.Frequency(r.block))
		if s.takesNoCode(n) && r.flags&repeated == 0 || s.setsFlags(n) {
			exactly, frequency = r.flags&usedHere != 0, r.hottest
		}
		for _, input := range g.Inputs(n) {
			s.usedIn(input, r.block, exactly, frequency)
		}
	}
}

func (s *Schedule) isBetterRepeated(n nodes.ID) bool {
	r := &s.nodes[n]
	if r.flags&(usedHere|underRepeated) != 0 || !s.IsOffset(n) {
		return false
	}
	share := float64(r.hottest) / s.Flow.Frequency(r.block)
	return share <= repeatedShare || r.turn == increment && share <= nearlyAsOften
}

// maxHoisted bounds the values that move out of one loop, as each is then live in all of its blocks.
const maxHoisted = 256

// choosesEarliest reports whether n is to be computed in its first segment. If not, it leaves n's block in its record.
func (s *Schedule) choosesEarliest(n nodes.ID) bool {
	flow, r := &s.Flow, &s.nodes[n]
	early := s.segments[r.segment].block
	switch {
	case s.takesNoCode(n):
		return false
	case r.flags&derived != 0:
		return true
	case s.random != nil:
		for steps := s.random.IntN(8); steps > 0 && r.block != early; steps-- {
			r.block = flow.IDom(r.block)
		}
		return s.random.IntN(3) == 0
	case s.setsFlags(n):
		return false
	}
	for loop := flow.LoopOf(r.block); loop != nil && !flow.InLoop(early, loop); loop = loop.Parent {
		outside, hoisted := flow.IDom(loop.Header), &s.blocks[loop.Header].hoisted
		if flow.Frequency(outside) < flow.Frequency(r.block) && *hoisted < maxHoisted {
			r.block = outside
			*hoisted++
		}
	}
	if r.flags&consumes == 0 && r.spread < someSpread {
		return false
	}
	if r.spread >= wideSpread && flow.LoopDepth(early) <= flow.LoopDepth(r.block) {
		return true
	}
	return flow.Frequency(early) <= nearlyAsOften*flow.Frequency(r.block)
}

// IsOffset reports whether n is an I32 or I64 plus a constant.
func (s *Schedule) IsOffset(n nodes.ID) bool {
	t := s.g.Type(n)
	return s.g.Op(n) == nodes.Add && (t == nodes.I32 || t == nodes.I64) && s.g.Op(s.g.Arg(n, 1)) == nodes.Const
}

// takesNoCode reports whether there are no instructions at n's place.
func (s *Schedule) takesNoCode(n nodes.ID) bool {
	op := s.g.Op(n)
	return s.IsRepeated(n) || op == nodes.Pi || op == nodes.State || op == nodes.Virtual || op == nodes.Fields
}

// setsFlags reports whether n is a comparison, which its user repeats rather than keeps.
func (s *Schedule) setsFlags(n nodes.ID) bool {
	op := s.g.Op(n)
	return s.g.Type(n) == nodes.Bool && (op == nodes.Not || op >= nodes.Eq && op <= nodes.MulOverflows)
}
