package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// gate is the code that checks a plan. Nothing leads to it until it is
// installed, so one that is given up goes with the next sweep.
type gate struct {
	*plan
	maker
	start, end nodes.Block // end stays open for more checks
	failed     nodes.Block
	initials   []nodes.ID
	values     nodes.Substitution    // what the loop's nodes are on the first trip
	words      map[nodes.ID]nodes.ID // the addresses of references
	trips      nodes.ID              // an I64 bound on the whole trips, at least 1; None without a counter
}

func newGate(p *plan) *gate {
	g := p.g
	t := &gate{plan: p, maker: maker{g}, start: g.NewBlock(), failed: g.NewBlock(), initials: argsFrom(g, p.preheader)}
	t.end, t.words = t.start, map[nodes.ID]nodes.ID{}
	t.values.Reset(g, nil)
	for i, phi := range p.phis {
		t.values.Define(phi, t.initials[i])
	}
	for _, step := range p.steps {
		switch n := step.node; {
		case step.condition != nodes.None:
			if !t.isCoveredRange(n) {
				t.require(t.is(t.first(step.condition), step.stays))
			}
		case g.Op(n) != nodes.Load:
			t.values.Define(n, g.Begin(t.end))
		case p.hoistedTwin(n) != nodes.None:
			t.values.Define(n, t.first(p.hoistedTwin(n)))
		default:
			t.values.Define(n, g.Append(t.end, g.Spec(n), t.first(g.Arg(n, 0)), t.first(g.Arg(n, 1))))
		}
	}
	t.countTrips()
	for _, r := range p.ranges {
		t.checkLastTrip(r)
	}
	for _, h := range p.hazards {
		t.require(t.misses(h))
	}
	return t
}

// first returns n's value on the first trip. n is invariant, or computed from
// the phis without dividing. Pi nodes that hold only inside the loop are dropped.
func (t *gate) first(n nodes.ID) nodes.ID {
	if value := t.values.Lookup(n); value != nodes.None {
		return value
	}
	if n == nodes.None || !t.Floats(n) || t.NumArgs(n) == 0 {
		return n
	}
	var buffer [4]nodes.ID
	args := buffer[:0]
	for i := range t.NumArgs(n) {
		args = append(args, t.first(t.Arg(n, i)))
	}
	value, spec := n, t.Spec(n)
	if spec.Op == nodes.Pi && t.variant(spec.Anchor) {
		value = args[0]
	} else if spec.Anchor = t.first(spec.Anchor); spec.Anchor != t.Anchor(n) || !slices.Equal(args, t.Args(n)) {
		value = t.Make(spec, args...)
	}
	t.values.Define(n, value)
	return value
}

func (t *gate) require(condition nodes.ID) {
	if t.switching {
		t.requireWith(t.Probability(t.steps[0].node), condition)
	} else {
		t.requireWith(1-nodes.Unlikely*nodes.Unlikely, condition)
	}
}

func (t *gate) requireWith(probability float64, condition nodes.ID) {
	if !t.isTrue(condition) {
		pass, fail := t.Branch(t.end, condition, probability, t.position())
		t.Jump(fail, t.failed)
		t.end = pass
	}
}

func (t *gate) countTrips() {
	for _, c := range t.counters {
		high := t.first(c.high)
		trips, valid := c.trips(t.maker, t.first(c.low), high)
		t.require(valid)
		if t.skipping != nodes.None {
			step := t.first(t.step(t.skipping))
			t.require(t.test(nodes.Lt, t.like(step, 0), step))
			t.require(t.not(t.test(nodes.AddOverflows, high, step)))
		}
		if t.trips != nodes.None {
			trips = t.op(nodes.UMin, t.trips, trips)
		}
		t.trips = trips
	}
}

// neighbors reports whether other range checks of the same length have indices
// a constant below and above r's.
func (t *gate) neighbors(r rangeCheck) (lower, higher bool) {
	const near = 1 << 16
	own := linear.Split(t.View, r.index)
	for _, other := range t.ranges {
		offset := linear.Split(t.View, other.index)
		distance := offset.Const - own.Const
		if other.length == r.length && t.Stamp(r.length).Min() >= 0 && offset.Base == own.Base && other.counters == r.counters &&
			-near < distance && distance < near {
			lower, higher = lower || distance < 0, higher || distance > 0
		}
	}
	return lower, higher
}

// isCoveredRange reports whether a test is a range check between two others, and
// the gate has nothing left to do that could rely on it sooner.
func (t *gate) isCoveredRange(n nodes.ID) bool {
	i := slices.IndexFunc(t.ranges, func(r rangeCheck) bool { return r.node == n })
	if i < 0 {
		return false
	}
	later := t.steps[slices.IndexFunc(t.steps, func(step test) bool { return step.node == n }):]
	lower, higher := t.neighbors(t.ranges[i])
	return lower && higher && !slices.ContainsFunc(later, func(step test) bool {
		return t.Op(step.node) == nodes.Load || t.Is(step.node, nodes.Anchoring) && t.Uses(step.node) > 0
	})
}

// checkLastTrip relies on the first trip's index being in range.
func (t *gate) checkLastTrip(r rangeCheck) {
	visits, index := t.trips, t.first(r.index)
	if r.counters < len(t.counters) {
		visits = t.plus(visits, 1)
	}
	if r.growth != nodes.None {
		if t.Stamp(visits).UMax() > 1<<32 { // So that the product cannot overflow.
			t.require(t.below(visits, t.i64(1<<32)))
		}
		last := t.advanced(t.widen(index, false), t.widen(t.first(r.growth), true), t.plus(visits, -1))
		t.require(t.below(last, t.widen(t.first(r.length), false)))
		return
	}
	if lower, higher := t.neighbors(r); r.stride == 0 || r.stride > 0 && higher || r.stride < 0 && lower {
		return
	}
	room := t.plus(t.widen(index, false), 1)
	if r.stride > 0 {
		room = t.widen(t.op(nodes.Sub, t.first(r.length), index), false)
	}
	span := t.plus(t.times(t.plus(visits, -1), max(r.stride, -r.stride)), 1)
	t.require(t.not(t.below(room, span)))
}

// install puts the gate before the loop, which is left to run when a check fails.
func (t *gate) install() {
	t.Reopen(t.preheader)
	t.Jump(t.preheader, t.start)
	t.Jump(t.failed, t.Header, t.initials...)
	t.SetFlags(t.Header, t.Flags(t.Header)|t.finished())
}
