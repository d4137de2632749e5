package schedule

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// A turn orders the nodes at the end of a segment. A phi's next value comes after the other uses of the phi, so
// that the two can share a register.
type turn uint8

const (
	ordinary  turn = iota
	update         // computed from the phi that it feeds
	increment      // and from a constant
)

func (s *Schedule) noteTurn(n, phi nodes.ID) {
	r := &s.nodes[n]
	if r.height == 0 {
		return
	}
	args := s.g.Args(n)
	for _, arg := range args {
		if s.nodes[arg].same == phi {
			r.turn = update
			if s.g.Op(args[len(args)-1]) == nodes.Const {
				r.turn = increment
			}
		}
	}
}

func (s *Schedule) orderNodes() {
	g := s.g
	s.ordered, s.epoch = slices.Grow(s.ordered[:0], g.Len()), 0
	for _, b := range s.Flow.Order {
		r := &s.blocks[b]
		r.first = int32(len(s.ordered))
		s.epoch++
		at, loads := r.firstSegment, s.work[:0]
		for n := g.Next(g.Begin(b)); n != nodes.None; n = g.Next(n) {
			switch {
			case s.endsSegment(n):
				s.finishSegment(at, loads, n)
				at, loads = at+1, loads[:0]
			case g.Op(n) == nodes.Catch:
				s.append(n)
			case s.IsLive(n):
				loads = append(loads, n)
			}
		}
		r.end, s.work = int32(len(s.ordered)), loads
	}
}

// finishSegment orders what is due by the end of a segment, and then the fixed node that ends it.
func (s *Schedule) finishSegment(at int32, loads []nodes.ID, last nodes.ID) {
	g := s.g
	if g.Op(last) == nodes.Caught { // the exception's register is not to be touched before
		s.append(last)
	}
	if len(loads) > 0 {
		s.demandJoins(at, s.nodes[loads[0]].lastLoad)
	}
	if s.segments[at].head != nodes.None || len(loads) > 0 {
		s.demandTurn(at, ordinary)
		s.demandTurn(at, update)
		if !g.Is(last, nodes.Terminator) {
			s.demandInputs(last)
		}
		for _, load := range loads {
			s.demand(load)
		}
		s.demandTurn(at, increment)
	}
	if g.Op(last) == nodes.Caught || !s.IsLive(last) {
		return
	}
	s.demandInputs(last)
	s.append(last)
	if op := g.Op(last); op != nodes.Guard && op != nodes.Speculate && op != nodes.RefToWord && op != nodes.WordToRef {
		s.epoch++
	}
}

// demandJoins orders the nodes that combine values as soon as the segment's loads allow. A walk from the
// last results would finish one of several interwoven chains first, and keep all that they share in registers.
func (s *Schedule) demandJoins(at, firstLoad int32) {
	joins := s.joins[:0]
	for n := s.segments[at].head; n != nodes.None; n = s.nodes[n].next {
		if r := &s.nodes[n]; r.lastLoad >= firstLoad && r.turn != increment && !s.takesNoCode(n) && s.joinsValues(n) {
			joins = append(joins, n)
		}
	}
	slices.SortStableFunc(joins, func(a, b nodes.ID) int { return cmp.Compare(s.nodes[a].lastLoad, s.nodes[b].lastLoad) })
	for _, n := range joins {
		s.demand(n)
	}
	s.joins = joins
}

func (s *Schedule) joinsValues(n nodes.ID) bool {
	variables, local := 0, false
	for _, arg := range s.g.Args(n) {
		if in := &s.nodes[s.nodes[arg].same]; in.block != nodes.NoBlock {
			variables++
			local = local || in.block == s.nodes[n].block && s.g.Op(in.same) != nodes.Phi
		}
	}
	return local && variables > 1
}

func (s *Schedule) demandTurn(at int32, t turn) {
	for n := s.segments[at].head; n != nodes.None; n = s.nodes[n].next {
		// The inputs of what takes no code wait for a real use.
		if r := &s.nodes[n]; r.turn == t && r.flags&done == 0 && !s.takesNoCode(n) {
			s.demand(n)
		}
	}
}

func (s *Schedule) demandInputs(n nodes.ID) {
	if s.IsLive(n) {
		for _, input := range s.g.Inputs(n) {
			s.demand(input)
		}
	}
}

func (s *Schedule) append(n nodes.ID) {
	s.nodes[n].epoch = s.epoch
	s.ordered = append(s.ordered, n)
}

// demand orders root after its inputs. Of two inputs the taller tree goes first, which needs fewer registers.
func (s *Schedule) demand(root nodes.ID) {
	if s.nodes[root].flags&done == 0 {
		s.orderTree(root)
	}
}

func (s *Schedule) orderTree(root nodes.ID) {
	s.nodes[root].flags |= done
	stack := append(s.stack[:0], visit{node: root})
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		inputs := s.g.Inputs(top.node)
		for int(top.next) < len(inputs) && s.nodes[inputs[top.next]].flags&done != 0 {
			top.next++
		}
		if int(top.next) == len(inputs) {
			if !s.takesNoCode(top.node) {
				s.append(top.node)
			}
			stack = stack[:len(stack)-1]
			continue
		}
		next := inputs[top.next]
		if last := &s.nodes[inputs[len(inputs)-1]]; len(inputs) == 2 && last.flags&done == 0 && last.height > s.nodes[next].height {
			next = inputs[1]
		}
		s.nodes[next].flags |= done
		stack = append(stack, visit{node: next})
	}
	s.stack = stack
}
