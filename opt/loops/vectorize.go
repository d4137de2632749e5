package loops

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// unrolling is the number of vectors that the main loop takes at a time.
const unrolling = 4

// vectorize puts vector code before a loop, and returns its number of lanes or
// the reason why there is none.
func vectorize(l *loop, target Target) (lanes int, refusal error) {
	if target.VectorBytes == 0 {
		return 0, errors.New("the target has no vectors")
	}
	body, refusal := examine(newPlan(l, true), target)
	if refusal != nil {
		return 0, refusal
	}
	// Java widens every byte to an int. Narrow lanes are tried first, and serve
	// if stamps show that the loop does not need more.
	for width := body.widestAccess; width <= 64; width *= 2 {
		v := &vectorizer{body: body, gate: newGate(body.plan), width: width, lanes: body.mostLanes(width)}
		if refusal = v.build(); refusal == nil {
			l.staysHot = v.mayFail
			return v.lanes, nil
		}
	}
	return 0, refusal
}

// mostLanes keeps a step within a register, and its loads within the slack.
func (b *body) mostLanes(width int) int {
	const slack = 64
	lanes := 8 * b.target.VectorBytes / width
	for _, a := range b.accesses {
		for a.spans > 1 && int64(lanes)*a.size() > slack {
			lanes /= 2
		}
	}
	return lanes
}

// vectorizer writes the vector code for one lane width.
type vectorizer struct {
	*gate
	body         *body
	width, lanes int // integers wider than width keep only their low bits
	block        nodes.Block
	stopped      nodes.Block // where the code goes when it has done what it can
	last         nodes.Block // where it goes from a whole step in which a trip leaves
	fitted       []fitted
	trusted      []nodes.ID // Unless these conditions hold in the end, the scalar loop starts over.
	mayFail      bool       // the gate checks accesses of one array
	err          error
}

// progress is how far the vector code has come.
type progress struct {
	done nodes.ID   // trips, as an I64
	sums []nodes.ID // each reduction's state, in order
}

func (p progress) values() []nodes.ID { return append([]nodes.ID{p.done}, p.sums...) }

func progressOf(values []nodes.ID) progress { return progress{values[0], values[1:]} }

func (v *vectorizer) refuse(reason string) {
	if v.err == nil {
		v.err = errors.New(reason)
	}
}

func (v *vectorizer) build() error {
	firstNew, entry := nodes.ID(v.Len()), v.NewBlock()
	v.block, v.stopped = entry, v.NewBlock()
	v.checkOverlaps()
	for _, condition := range v.body.assumed {
		v.require(condition)
	}
	if slices.ContainsFunc(v.body.accesses, func(a access) bool { return a.spans > int64(v.lanes) }) {
		v.refuse("it skips more elements than a vector has")
	}
	if least := v.fewestTrips(); least > 1 {
		v.require(v.not(v.below(v.trips, v.i64(least))))
	}
	reducers := v.newReducers()
	at := progress{done: v.i64(0)}
	for _, r := range reducers {
		at.sums = append(at.sums, r.start()...)
	}
	final := progressOf(v.phisLike(v.stopped, at.values()))
	last := final
	if v.last = v.stopped; v.body.maskedTail && v.body.exits && !v.body.onlySearches() {
		v.last = v.NewBlock()
		last = progressOf(v.phisLike(v.last, at.values()))
	}
	if v.err == nil && v.body.worthUnrolling() {
		at = v.wholeSteps(at, reducers, unrolling)
	}
	if v.err == nil {
		at = v.wholeSteps(at, reducers, 1)
	}
	if v.err == nil && v.last != v.stopped {
		v.Jump(v.block, v.last, at.values()...)
		v.block, at = v.last, last
	}
	if v.err == nil && v.body.maskedTail {
		at = v.lastStep(at, reducers)
	}
	if v.err != nil {
		return v.err
	}
	v.Jump(v.block, v.stopped, at.values()...)
	resumed := v.resumedPhis(final, reducers)
	if err := v.checkSupport(firstNew, resumed); err != nil {
		return err
	}
	v.Jump(v.end, entry)
	v.install()
	v.Jump(v.stopped, v.Header, resumed...)
	return nil
}

// fewestTrips returns the trips below which the scalar loop is faster.
func (v *vectorizer) fewestTrips() int64 {
	const withStores = 4 // A load that overlaps a wider store waits for it.
	switch {
	case !v.body.maskedTail:
		return int64(v.lanes)
	case v.body.stores:
		return withStores
	}
	return 1
}

func (v *vectorizer) phisLike(b nodes.Block, values []nodes.ID) []nodes.ID {
	phis := make([]nodes.ID, len(values))
	for i, value := range values {
		phis[i] = v.NewPhi(b, v.Type(value))
	}
	return phis
}

// wholeSteps writes a loop that takes count full vectors at a time. Before a
// masked tail, it leaves at least one trip.
func (v *vectorizer) wholeSteps(from progress, reducers []reducer, count int) progress {
	header, span := v.NewBlock(), int64(count*v.lanes)
	at := progressOf(v.phisLike(header, from.values()))
	v.SetFlags(header, nodes.Finished)
	if count == 1 && v.body.worthUnrolling() {
		v.SetFlags(header, nodes.Finished|nodes.NoPoll)
	}
	v.Jump(v.block, header, from.values()...)
	limit := v.plus(v.trips, -span)
	if !v.body.maskedTail {
		limit = v.plus(limit, 1)
	}
	var after nodes.Block
	v.block, after = v.Branch(header, v.test(nodes.Lt, at.done, limit), nodes.Unknown, v.position())

	sums := at.sums
	var steps []*step
	for i := range count {
		s := v.newStep(at.done, i*v.lanes, nodes.None)
		s.noteRunningSums(reducers, sums)
		s.run(func(leaving nodes.ID) { v.leaveIfAny(s, leaving, sums) })
		if steps = append(steps, s); v.body.exits || v.body.hasRunningSums() || i == count-1 {
			sums, steps = accumulate(reducers, sums, steps), nil
		}
	}
	if v.err == nil {
		v.Jump(v.block, header, progress{v.plus(at.done, span), sums}.values()...)
	}
	v.block = after
	return at
}

// leaveIfAny gives the step up if one of its trips leaves. A mere search can skip to that trip.
func (v *vectorizer) leaveIfAny(s *step, leaving nodes.ID, sums []nodes.ID) {
	bits, done := v.New(nodes.MaskBits, nodes.I64, leaving), s.done()
	if v.body.onlySearches() {
		done = v.op(nodes.Add, done, v.firstTripIn(bits))
	}
	var leave nodes.Block
	v.block, leave = v.Branch(v.block, v.test(nodes.Eq, bits, v.i64(0)), 1-4*nodes.Unlikely, v.position())
	v.Jump(leave, v.last, progress{done, sums}.values()...)
}

// firstTripIn returns the step's first trip whose lane has its bit set, or at
// least the number of lanes if there is none.
func (v *vectorizer) firstTripIn(bits nodes.ID) nodes.ID {
	if v.body.descending {
		return v.plus(v.op(nodes.LeadingZeros, bits), int64(v.lanes-64))
	}
	return v.op(nodes.TrailingZeros, bits)
}

// lastStep takes the remaining trips, up to a full vector's or to one that leaves, under a mask.
func (v *vectorizer) lastStep(at progress, reducers []reducer) progress {
	s, done, t := v.newStep(at.done, 0, nodes.None), v.trips, nodes.IntType(v.width)
	activate := func() {
		s.active = v.test(nodes.Lt, v.tripsOfLanes(t), v.spread(v.resize(v.op(nodes.Sub, done, at.done), t, false), v.lanes))
	}
	if !v.body.exits {
		activate()
	}
	s.noteRunningSums(reducers, at.sums)
	s.run(func(leaving nodes.ID) {
		done = v.op(nodes.UMin, v.trips, v.op(nodes.Add, at.done, v.firstTripIn(v.New(nodes.MaskBits, nodes.I64, leaving))))
		activate()
	})
	return progress{done, accumulate(reducers, at.sums, []*step{s})}
}

// tripsOfLanes returns the vector that tells each lane its trip within a step.
func (v *vectorizer) tripsOfLanes(t nodes.Type) nodes.ID {
	return v.table(t.Vector(v.lanes), func(lane int) int64 { return int64(v.tripOfLane(lane)) })
}

func (v *vectorizer) tripOfLane(lane int) int {
	if v.body.descending {
		return v.lanes - 1 - lane
	}
	return lane
}

// resumedPhis returns the values with which the scalar loop goes on.
func (v *vectorizer) resumedPhis(at progress, reducers []reducer) []nodes.ID {
	values := make([]nodes.ID, len(v.phis))
	for i, phi := range v.phis {
		if step := v.step(phi); step != nodes.None {
			values[i] = v.advanced(v.initials[i], v.first(step), at.done)
		}
	}
	v.block = v.stopped
	for _, phi := range v.body.delayed {
		values[slices.Index(v.phis, phi)] = v.delayedAfter(phi, at.done)
	}
	sums := at.sums
	for _, r := range reducers {
		count := len(r.start())
		r.finish(sums[:count], at.done, func(phi, value nodes.ID) { values[slices.Index(v.phis, phi)] = value })
		sums = sums[count:]
	}
	for _, condition := range v.trusted {
		for i := range values {
			values[i] = v.choose(condition, values[i], v.initials[i])
		}
	}
	return values
}

// checkSupport looks at the vector nodes that the new code uses.
func (v *vectorizer) checkSupport(firstNew nodes.ID, roots []nodes.ID) error {
	seen, stack := make([]bool, v.Len()), slices.Clone(roots)
	for n := firstNew; int(n) < v.Len(); n++ {
		if !v.Floats(n) {
			stack = append(stack, n)
		}
	}
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[n] || n < firstNew && !v.Type(n).IsVector() {
			continue
		}
		seen[n], stack = true, append(stack, v.Args(n)...)
		t := v.Type(n)
		for _, arg := range v.Args(n) {
			if !t.IsVector() {
				t = v.Type(arg)
			}
		}
		if t.IsVector() && v.Op(n) != nodes.Phi && (t.Size() > v.body.target.VectorBytes || !v.body.target.Supports(v.View, n)) {
			return fmt.Errorf("the target has no %s of %v", v.Info(n).Name, t)
		}
	}
	return v.err
}
