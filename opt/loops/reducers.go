package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// reducer carries a reduction through the vector code, in one or two values.
type reducer interface {
	start() []nodes.ID
	add(state []nodes.ID, steps []*step) []nodes.ID
	// finish gives the reduction's phis their values after done trips.
	finish(state []nodes.ID, done nodes.ID, set func(phi, value nodes.ID))
}

func accumulate(reducers []reducer, sums []nodes.ID, steps []*step) (next []nodes.ID) {
	for _, r := range reducers {
		next = append(next, r.add(sums[len(next):len(next)+len(r.start())], steps)...)
	}
	return next
}

func (v *vectorizer) newReducers() (reducers []reducer) {
	for _, r := range v.body.reductions {
		switch made := v.newReducer(r); {
		case made == nil:
		case r.truncates():
			reducers = append(reducers, truncator{made, v, r.truncation})
		default:
			reducers = append(reducers, made)
		}
	}
	return reducers
}

// startOf returns the value that a reduction starts from, in the type that it is computed in.
func (v *vectorizer) startOf(r reduction) nodes.ID {
	return v.resize(v.first(r.phi), v.Type(r.next), false)
}

// truncator keeps the low bits of a reduction once, where the loop does so on each trip.
type truncator struct {
	reducer
	v          *vectorizer
	truncation nodes.ID
}

func (t truncator) finish(state []nodes.ID, done nodes.ID, set func(phi, value nodes.ID)) {
	v := t.v
	t.reducer.finish(state, done, func(phi, value nodes.ID) {
		args := slices.Clone(v.Args(t.truncation))
		args[0] = value
		set(phi, v.choose(v.test(nodes.Eq, done, v.i64(0)), v.first(phi), v.Make(v.Spec(t.truncation), args...)))
	})
}

func (v *vectorizer) newReducer(r reduction) reducer {
	t := v.Type(r.term)
	switch condition, weight := v.countedCondition(r); {
	case r.byTest && t.Width() > v.width:
	case r.byTest && r.places == nil && !v.body.stores:
		return &champion{v, r}
	case r.takesNaN:
		v.refuse("it stores, and a NaN would restart its search for an extreme")
	case r.places != nil || r.byTest:
		if v.width < 32 || t.Width() > v.width {
			break
		}
		v.require(v.below(v.trips, v.i64(nodes.I32.Stamp().Max()-int64(v.lanes))))
		return &locator{v, r}
	case r.running && t.Width() <= v.width && r.scales():
		return &sequence{polynomial{v, r}}
	case r.running && t.Width() <= v.width:
		return &scanner{v, r}
	case r.running:
	case condition != nodes.None:
		return &tally{v, r, condition, weight}
	case t == nodes.Bool:
		v.refuse("it gathers conditions")
	case t.Width() <= v.width && r.scales():
		return &polynomial{v, r}
	case r.op == nodes.Add && v.Op(r.term) == nodes.Narrow && v.Type(v.Arg(r.term, 0)).Width() == v.width:
		r.term = v.Arg(r.term, 0) // Narrowing once at the end comes to the same.
		return &gatherer{v, r, r.op, false}
	case t.Width() <= v.width:
		return &gatherer{v, r, r.op, false}
	case r.op == nodes.Add || r.op == nodes.Mul || t.IsFloat():
	case v.fit(true, r.term):
		return &gatherer{v, r, r.op, true}
	case v.fit(false, r.term):
		return &gatherer{v, r, unsignedForm(r.op), false}
	}
	v.refuse("it needs more bits than the lanes have")
	return nil
}

// countedCondition reads the term of a sum as an invariant weight on the trips
// where a condition holds, if the sum is wider than the lanes.
func (v *vectorizer) countedCondition(r reduction) (condition, weight nodes.ID) {
	n := r.term
	if !v.Type(n).IsInt() {
		return nodes.None, nodes.None
	}
	for (v.Op(n) == nodes.ZeroExtend || v.Op(n) == nodes.SignExtend) && v.Stamp(n).UMax() == 1 && v.Type(v.Arg(n, 0)) != nodes.Bool {
		n = v.Arg(n, 0)
	}
	switch op := v.Op(n); {
	case r.op != nodes.Add || r.scales() || v.Type(r.term).Width() <= v.width:
	case (op == nodes.ZeroExtend || op == nodes.SignExtend) && v.Type(v.Arg(n, 0)) == nodes.Bool:
		return v.Arg(n, 0), v.resize(v.Const(nodes.Bool, 1), v.Type(r.term), op == nodes.SignExtend)
	case v.Stamp(n).UMax() == 1:
		return v.not(v.test(nodes.Eq, n, v.like(n, 0))), v.like(r.term, 1)
	case op == nodes.Select && v.Arg(n, 2) == v.like(n, 0) && !v.variant(v.Arg(n, 1)):
		return v.Arg(n, 0), v.first(v.Arg(n, 1))
	case op == nodes.Select && v.Arg(n, 1) == v.like(n, 0) && !v.variant(v.Arg(n, 2)):
		return v.not(v.Arg(n, 0)), v.first(v.Arg(n, 2))
	}
	return nodes.None, nodes.None
}

func (v *vectorizer) reduce(op nodes.Op, vector nodes.ID) nodes.ID {
	if v.Type(vector).IsFloat() { // Min and Max
		return v.reduceInHalves(vector, func(a, b nodes.ID) nodes.ID { return v.op(op, a, b) })
	}
	return v.Make(nodes.Spec{Op: nodes.Reduce, Type: v.Type(vector).Lane(), Aux: uint64(op)}, vector)
}

func (v *vectorizer) reduceInHalves(vector nodes.ID, join func(a, b nodes.ID) nodes.ID) nodes.ID {
	t := v.Type(vector)
	for lanes := t.Lanes() / 2; lanes > 0; lanes /= 2 {
		half := nodes.Spec{Op: nodes.Part, Type: t.Vector(lanes)}
		if lanes == 1 {
			half.Op = nodes.ExtractLane
		}
		low := v.Make(half, vector)
		half.Aux = 1
		vector = join(low, v.Make(half, vector))
	}
	return vector
}

// ifActive keeps the old value in the lanes that have no trip.
func (s *step) ifActive(value, old nodes.ID) nodes.ID {
	if s.active == nodes.None {
		return value
	}
	return s.choose(s.active, value, old)
}

// tally counts the set lanes of a mask in a scalar, so the lanes can stay narrow.
type tally struct {
	*vectorizer
	reduction
	condition, weight nodes.ID
}

func (t *tally) start() []nodes.ID { return []nodes.ID{t.i64(0)} }

func (t *tally) add(state []nodes.ID, steps []*step) []nodes.ID {
	count := state[0]
	for _, s := range steps {
		bits := t.New(nodes.MaskBits, nodes.I64, s.both(s.mask(t.condition), s.active))
		count = t.maker.op(nodes.Add, count, t.maker.op(nodes.PopCount, bits))
	}
	return []nodes.ID{count}
}

func (t *tally) finish(state []nodes.ID, _ nodes.ID, set func(phi, value nodes.ID)) {
	set(t.phi, t.advanced(t.startOf(t.reduction), t.weight, state[0]))
}

// gatherer applies the reduction's op lane by lane, and across the lanes at the end.
type gatherer struct {
	*vectorizer
	reduction
	laneOp nodes.Op
	signed bool // how the lanes extend to the phi's type
}

func (g *gatherer) start() []nodes.ID {
	t := g.laneType(g.Type(g.term)).Vector(g.lanes)
	return []nodes.ID{g.Const(t, identity(g.laneOp, t))}
}

func (g *gatherer) add(state []nodes.ID, steps []*step) []nodes.ID {
	terms := g.start()[0]
	for _, s := range steps {
		terms = g.maker.op(g.laneOp, terms, s.ifActive(s.vector(g.term), g.start()[0]))
	}
	return []nodes.ID{g.maker.op(g.laneOp, state[0], terms)}
}

func (g *gatherer) finish(state []nodes.ID, done nodes.ID, set func(phi, value nodes.ID)) {
	start := g.startOf(g.reduction)
	value := g.maker.op(g.reduction.op, start, g.resize(g.reduce(g.laneOp, state[0]), g.Type(start), g.signed))
	if g.body.exits && g.Type(state[0]).Width() < g.Type(start).Width() { // The lanes' identity is not the phi's.
		value = g.choose(g.test(nodes.Eq, done, g.i64(0)), start, value)
	}
	set(g.phi, value)
}

// polynomial evaluates h = factor*h + term. Each lane has every lanes-th term,
// and is weighed at the end by how long before the last trip its own last came.
type polynomial struct {
	*vectorizer
	reduction
}

func (p *polynomial) start() []nodes.ID {
	start := p.startOf(p.reduction)
	last := p.table(p.Type(start).Vector(p.lanes), func(lane int) int64 { return -int64(p.tripOfLane(lane) / (p.lanes - 1)) })
	return []nodes.ID{p.maker.op(nodes.And, p.spread(start, p.lanes), last)}
}

// power returns the factor to a power, which is a constant if the factor is.
func (p *polynomial) power(exponent int) nodes.ID {
	t := p.Type(p.term)
	switch {
	case exponent == 0:
		return p.Const(t, 1)
	case exponent > 1 && exponent%2 == 0:
		root := p.power(exponent / 2)
		return p.maker.op(nodes.Mul, root, root)
	case exponent > 1:
		return p.maker.op(nodes.Mul, p.power(exponent-1), p.power(1))
	}
	factor := p.Const(t, uint64(p.factor.constant))
	if p.factor.invariant != nodes.None {
		factor = p.maker.op(nodes.Mul, p.resize(p.first(p.factor.invariant), t, false), factor)
	}
	return factor
}

func (p *polynomial) add(state []nodes.ID, steps []*step) []nodes.ID {
	aged := func(value nodes.ID, steps int) nodes.ID {
		return p.maker.op(nodes.Mul, value, p.spread(p.power(steps*p.lanes), p.lanes))
	}
	terms := p.like(state[0], 0)
	for i, s := range slices.Backward(steps) {
		terms = p.maker.op(nodes.Add, terms, aged(s.vector(p.term), len(steps)-1-i))
	}
	return []nodes.ID{steps[0].ifActive(p.maker.op(nodes.Add, aged(state[0], len(steps)), terms), state[0])}
}

func (p *polynomial) finish(state []nodes.ID, done nodes.ID, set func(phi, value nodes.ID)) {
	t := p.Type(state[0])
	weights := p.lanesOf(t, func(lane int) nodes.ID { return p.power(p.lanes - 1 - p.tripOfLane(lane)) })
	if p.body.maskedTail {
		ages := p.maker.op(nodes.Sub, p.spread(p.resize(p.plus(done, -1), t, false), p.lanes), p.tripsOfLanes(t.Lane()))
		weights = p.New(nodes.Shuffle, t, p.lanesOf(t, p.power), ages)
	}
	set(p.phi, p.reduce(nodes.Add, p.maker.op(nodes.Mul, state[0], weights)))
}
