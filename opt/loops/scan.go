package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// markRunningSums finds the sums that a test, a store or another reduction reads.
func (b *body) markRunningSums() {
	var uses []nodes.ID
	for _, block := range b.Blocks {
		for n := range b.g.Chain(block) {
			switch b.g.Op(n) {
			case nodes.If, nodes.Guard, nodes.Speculate, nodes.Switch:
				uses = append(uses, b.g.Arg(n, 0))
			case nodes.Store:
				uses = append(uses, b.g.Arg(n, 2))
			}
		}
	}
	for _, r := range b.reductions {
		uses = append(uses, r.term)
	}
	for i := range b.reductions {
		r := &b.reductions[i]
		r.running = r.op == nodes.Add && !(r.scales() && b.variant(r.term)) && !r.truncates() && slices.ContainsFunc(uses, b.dependenceOn(r.phi).has)
	}
}

func (b *body) hasRunningSums() bool {
	return slices.ContainsFunc(b.reductions, func(r reduction) bool { return r.running })
}

// scanner has the sum so far in every lane.
type scanner struct {
	*vectorizer
	reduction
}

func (c *scanner) start() []nodes.ID { return []nodes.ID{c.spread(c.first(c.phi), c.lanes)} }

// add takes one step at a time.
func (c *scanner) add(state []nodes.ID, steps []*step) []nodes.ID {
	sums := steps[0].prefixSums(steps[0].ifActive(steps[0].vector(c.term), c.like(state[0], 0)))
	return []nodes.ID{c.maker.op(nodes.Add, state[0], c.ofTrip(sums, func(int) int { return c.lanes - 1 }))}
}

func (c *scanner) finish(state []nodes.ID, _ nodes.ID, set func(phi, value nodes.ID)) {
	set(c.phi, c.New(nodes.ExtractLane, c.Type(c.phi), state[0]))
}

// sequence has in each lane that trip's value of x = factor*x + term, where the term is invariant.
type sequence struct{ polynomial }

// addends returns what the terms come to after each number of trips, from none to a whole step's.
func (q *sequence) addends() []nodes.ID {
	sums := []nodes.ID{q.like(q.term, 0)}
	for trips := range q.lanes {
		sums = append(sums, q.maker.op(nodes.Add, q.maker.op(nodes.Mul, sums[trips], q.power(1)), q.first(q.term)))
	}
	return sums
}

func (q *sequence) start() []nodes.ID {
	t, addends := q.Type(q.phi).Vector(q.lanes), q.addends()
	factors := q.lanesOf(t, func(lane int) nodes.ID { return q.power(q.tripOfLane(lane)) })
	terms := q.lanesOf(t, func(lane int) nodes.ID { return addends[q.tripOfLane(lane)] })
	return []nodes.ID{q.maker.op(nodes.Add, q.maker.op(nodes.Mul, q.spread(q.first(q.phi), q.lanes), factors), terms)}
}

// add takes one step at a time.
func (q *sequence) add(state []nodes.ID, steps []*step) []nodes.ID {
	factor, term := q.power(q.lanes), q.addends()[q.lanes]
	next := q.maker.op(nodes.Add, q.maker.op(nodes.Mul, state[0], q.spread(factor, q.lanes)), q.spread(term, q.lanes))
	return []nodes.ID{steps[0].ifActive(next, state[0])}
}

// finish takes the lane that is next in turn.
func (q *sequence) finish(state []nodes.ID, done nodes.ID, set func(phi, value nodes.ID)) {
	lane := q.resize(done, q.Type(q.phi), false)
	if q.body.descending {
		lane = q.not(lane)
	}
	set(q.phi, q.New(nodes.ExtractLane, q.Type(q.phi), q.New(nodes.Shuffle, q.Type(state[0]), state[0], q.spread(lane, q.lanes))))
}

// runningSum is a sum as a step finds it. That of a sequence has no term, as its lanes are ready.
type runningSum struct{ term, before nodes.ID }

// noteRunningSums tells a step the state of the reducers before it.
func (s *step) noteRunningSums(reducers []reducer, state []nodes.ID) {
	for _, r := range reducers {
		switch r := r.(type) {
		case *scanner:
			s.running[r.phi] = runningSum{r.term, state[0]}
		case *sequence:
			s.running[r.phi] = runningSum{nodes.None, state[0]}
		}
		state = state[len(r.start()):]
	}
}

// sumSoFar returns a running sum's values at the start of the step's trips.
func (s *step) sumSoFar(phi nodes.ID) nodes.ID {
	sum := s.running[phi]
	if sum.term == nodes.None {
		return sum.before
	}
	delete(s.running, phi) // A term that needs its own sum is refused.
	terms := s.ifActive(s.vector(sum.term), s.like(sum.before, 0))
	return s.op(nodes.Sub, s.op(nodes.Add, sum.before, s.prefixSums(terms)), terms)
}

// prefixSums adds to each trip's lane those of the earlier trips. It follows Sklansky,
// whose first rounds stay within the halves of a register.
func (s *step) prefixSums(x nodes.ID) nodes.ID {
	for half := 1; half < s.lanes; half *= 2 {
		lastOfLower := s.ofTrip(x, func(trip int) int { return trip&-(2*half) + half - 1 })
		isUpper := s.table(s.Type(x), func(lane int) int64 { return -int64(s.tripOfLane(lane) & half / half) })
		x = s.op(nodes.Add, x, s.op(nodes.And, lastOfLower, isUpper))
	}
	return x
}

// ofTrip gives each trip's lane the value in another's.
func (v *vectorizer) ofTrip(x nodes.ID, source func(trip int) int) nodes.ID {
	return v.shuffle(x, func(lane int) int { return v.tripOfLane(source(v.tripOfLane(lane))) })
}
