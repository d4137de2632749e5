package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// step is one vector's worth of trips: the loop's body with masks for branches.
type step struct {
	*vectorizer
	start   nodes.ID // the trips done before the current round of the vector loop
	offset  int      // and those of the round's earlier steps
	active  nodes.ID // the mask of the lanes that have a trip, or None for all
	values  map[nodes.ID]nodes.ID
	running map[nodes.ID]runningSum // by phi
	// looksBack marks a step that only gives a delayed phi its values.
	looksBack bool
}

func (v *vectorizer) newStep(start nodes.ID, offset int, active nodes.ID) *step {
	return &step{vectorizer: v, start: start, offset: offset, active: active, values: map[nodes.ID]nodes.ID{}, running: map[nodes.ID]runningSum{}}
}

func (s *step) done() nodes.ID { return s.plus(s.start, int64(s.offset)) }

// run makes the step's accesses. It gives leave the mask of the trips that leave
// the loop, and stores nothing until then.
func (s *step) run(leave func(mask nodes.ID)) {
	leaving, waiting := nodes.None, s.body.accesses[:s.body.beforeExit]
	for _, b := range s.loop.Blocks {
		for n := range s.Chain(b) {
			if s.err != nil {
				return
			}
			if t, ok := s.testAt(n); ok && !s.body.isCounted(n) {
				mask := s.mask(s.op(nodes.And, s.reaches(b), s.is(t.condition, !t.stays)))
				if leaving = s.combine(nodes.Or, leaving, mask); n == s.body.lastExit && s.err == nil {
					leave(leaving)
					s.storeAll(waiting)
					waiting = nil
				}
			} else if s.Op(n) == nodes.Load && s.variant(n) {
				s.values[n] = s.load(s.body.accessAt(n))
			} else if s.Op(n) == nodes.Store && len(waiting) == 0 {
				s.store(s.body.accessAt(n))
			}
		}
	}
}

func (s *step) storeAll(accesses []access) {
	for _, a := range accesses {
		if s.Op(a.node) == nodes.Store {
			s.store(a)
		}
	}
}

// reaches returns the scalar condition on which a trip that stays in the loop runs a block.
func (l *loop) reaches(b nodes.Block) nodes.ID {
	g, m := l.g, maker{l.g}
	if l.onSpine(b) {
		return g.Const(nodes.Bool, 1)
	}
	if l.reached[b] == nodes.None {
		reached := g.Const(nodes.Bool, 0)
		for _, pred := range slices.Clone(g.Preds(b)) {
			edge, branch := l.reaches(pred), g.Last(pred)
			if _, leaves := l.testAt(branch); g.Op(branch) == nodes.If && !leaves {
				edge = m.op(nodes.And, edge, m.is(g.Arg(branch, 0), g.Succs(pred)[0] == b))
			}
			if g.Op(branch) == nodes.Switch {
				edge = m.op(nodes.And, edge, m.switchesTo(branch, slices.Index(g.Succs(pred), b)))
			}
			reached = m.op(nodes.Or, reached, edge)
		}
		l.reached[b] = reached
	}
	return l.reached[b]
}

// switchesTo returns the condition on which a Switch goes to a successor.
func (m maker) switchesTo(branch nodes.ID, successor int) nodes.ID {
	key, matches := m.Arg(branch, 0), m.Const(nodes.Bool, 0)
	for _, c := range m.Cases(branch) {
		if successor == 0 && c.Successor != 0 || successor != 0 && c.Successor == successor {
			matches = m.op(nodes.Or, matches, m.test(nodes.Eq, key, m.like(key, c.Value)))
		}
	}
	return m.is(matches, successor != 0)
}

// selectByPath turns a phi of the body, with the given arguments, into scalar Selects.
func (l *loop) selectByPath(phi nodes.ID, args []nodes.ID) nodes.ID {
	value := args[0]
	for i := 1; i < len(args); i++ {
		value = maker{l.g}.choose(l.reaches(l.g.Preds(l.g.BlockOf(phi))[i]), args[i], value)
	}
	return value
}

// combine joins two masks, either of which may be None.
func (s *step) combine(op nodes.Op, a, b nodes.ID) nodes.ID {
	if a == nodes.None || b == nodes.None {
		return max(a, b)
	}
	if s.Type(a) != s.Type(b) {
		b = s.New(nodes.MaskConvert, s.Type(a), b)
	}
	return s.op(op, a, b)
}

func (s *step) both(a, b nodes.ID) nodes.ID { return s.combine(nodes.And, a, b) }

const maxOffset = 1 << 30

// address returns the arguments and payload that reach the lowest element of the step.
func (s *step) address(a access) (base, index nodes.ID, aux uint64) {
	payload, trip := s.Access(a.node), int64(s.offset)
	if a.direction < 0 {
		trip += int64(s.lanes - 1)
	}
	offset := int64(payload.Offset) + (a.distance+trip*a.stride)<<payload.Shift
	if payload.Offset = int32(offset); max(offset, -offset) > maxOffset {
		s.refuse("an access is too far from its base")
	}
	payload.Immutable = false // The lanes beyond the last trip may not be.
	return s.first(s.Arg(a.node, 0)), s.op(nodes.Add, s.firstIndex(a), s.times(s.start, a.stride)), payload.Aux()
}

// oriented turns a vector in memory's order into one in the lanes' order, or back.
func (s *step) oriented(a access, value nodes.ID) nodes.ID {
	if a.direction > 0 || s.body.descending {
		return value
	}
	return s.shuffle(value, func(lane int) int { return s.lanes - 1 - lane })
}

func (s *step) load(a access) nodes.ID {
	if t := s.AccessType(a.node); t != a.span {
		return s.resize(s.loadSpans(a), t, false)
	}
	return s.loadSpans(a)
}

func (s *step) loadSpans(a access) nodes.ID {
	base, index, aux := s.address(a)
	spec := nodes.Spec{Op: nodes.Load, Type: a.span, Aux: aux, Pos: s.Pos(a.node)}
	if a.direction == 0 {
		return s.spread(s.Append(s.block, spec, base, index), s.lanes)
	}
	if spec.Type = spec.Type.Vector(s.lanes); a.spans > 1 {
		return s.oriented(a, s.loadEvery(a, spec, base, index))
	}
	return s.oriented(a, s.Append(s.block, spec, base, index))
}

// loadEvery skips elements. Its loads have the wanted ones in different lanes, so that one shuffle sorts them.
func (s *step) loadEvery(a access, spec nodes.Spec, base, index nodes.ID) nodes.ID {
	t, count, distance := spec.Type, int(a.spans), s.lanes
	if count%2 == 0 {
		distance--
	}
	laneOf := func(element int) int { return element*count - element*count/s.lanes*distance }
	sources := make([]int, s.lanes)
	for element := range s.lanes {
		sources[laneOf(element)] = element * count / s.lanes
	}
	loads := s.table(t.Integers(), func(lane int) int64 { return int64(sources[lane]) })
	blend := s.Append(s.block, spec, base, index)
	for i, payload := 1, s.Access(blend); i < count; i++ {
		payload.Offset += int32(distance * t.Lane().Size())
		spec.Aux = payload.Aux()
		blend = s.choose(s.test(nodes.Eq, loads, s.like(loads, int64(i))), s.Append(s.block, spec, base, index), blend)
	}
	return s.shuffle(blend, laneOf)
}

func (s *step) store(a access) {
	value, mask := s.vector(s.Arg(a.node, 2)), s.active
	if reached := s.reaches(s.BlockOf(a.node)); !s.isTrue(reached) {
		mask = s.both(s.mask(reached), mask)
	}
	if s.err != nil {
		return
	}
	base, index, aux := s.address(a)
	spec, t := nodes.Spec{Op: nodes.Store, Aux: aux, Pos: s.Pos(a.node)}, s.Type(value)
	switch {
	case t.Lane() != a.span: // What it skips is written back.
		old := s.loadSpans(a)
		value = s.op(nodes.Or, s.op(nodes.And, old, s.like(old, -1<<t.Width())), s.resize(value, a.span, false))
		if mask != nodes.None {
			value = s.choose(mask, value, old)
		}
	case mask == nodes.None:
	case s.body.target.Slack && s.staysInObject(a.node):
		value = s.choose(mask, value, s.load(a))
	case a.direction > 0 || s.body.descending:
		if spec.Op = nodes.StoreMasked; s.Type(mask) != t.Mask() {
			mask = s.New(nodes.MaskConvert, t.Mask(), mask)
		}
		s.Append(s.block, spec, base, index, value, mask)
		return
	default:
		s.refuse("it stores on a condition, and against the direction of its other accesses")
	}
	s.Append(s.block, spec, base, index, s.oriented(a, value))
}
