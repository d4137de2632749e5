package loops

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// plan says what can be settled before a loop. While it is in use, the loop's
// variance counts the hoisted loads as invariant.
type plan struct {
	*loop
	// steps are what the gate does, in the loop's order: hoisted loads, and tests
	// that it makes for the first trip.
	steps    []test
	settled  []nodes.ID // the tests that pass on every trip behind the gate
	counters []counter
	ranges   []rangeCheck
	loads    []nodes.ID
	// open holds the conditions met so far that the gate cannot vouch for, and
	// mayHaveLeft tells whether one of them can leave the loop.
	open        []nodes.ID
	mayHaveLeft bool
	// skipping is a phi that counts with a step which is not constant. The plan
	// takes the step for 1, which covers all of its values.
	skipping nodes.ID
	// certainLoads stay in the loop, and the first trip is sure to make them.
	certainLoads []nodes.ID
	// countsByChecks tells that only bounds checks limit the trips, as in a search for a sentinel.
	countsByChecks bool
	// A hopeful plan hoists loads in spite of hazards.
	hopeful bool
	hazards []hazard
	// switching tells that the one test is a choice between two loops that are both still to be optimized.
	switching bool
}

// rangeCheck is a test that an index with an invariant stride is below an invariant length.
type rangeCheck struct {
	test
	index, length nodes.ID
	stride        int64
	growth        nodes.ID // stands for the stride if that is an invariant, not a constant
	counters      int      // how many come before it
}

// newPlan settles the tests on the spine, and null checks. An eager plan takes
// the others too, though its gate may then fail where the loop would not.
func newPlan(l *loop, eager bool) *plan {
	attempt := func(p plan) *plan {
		hopeful := p
		hopeful.hopeful = true
		if hopeful.visitAll(eager); hopeful.canCheckHazards() {
			return &hopeful
		}
		p.visitAll(eager)
		return &p
	}
	p := attempt(plan{loop: l})
	if eager && len(p.counters) == 0 && len(p.ranges) > 0 {
		p = attempt(plan{loop: l, countsByChecks: true})
	}
	if len(p.counters) == 0 {
		p.ranges = nil
	}
	for _, r := range p.ranges {
		p.settled = append(p.settled, r.node)
	}
	return p
}

func (p *plan) visitAll(eager bool) {
	p.variance.forget()
	for _, b := range p.Blocks {
		for n := range p.g.Chain(b) {
			p.visit(n, eager)
		}
	}
}

func (p *plan) visit(n nodes.ID, eager bool) {
	g, spine := p.g, p.onSpine(p.g.BlockOf(n))
	if t, ok := p.testAt(n); ok {
		if !p.settle(t, spine, eager) {
			p.open, p.mayHaveLeft = append(p.open, t.condition), true
		}
	} else if op := g.Op(n); op == nodes.If || op == nodes.Switch {
		p.open, p.mayHaveLeft = append(p.open, g.Arg(n, 0)), p.mayHaveLeft || p.switchesOut(n)
	}
	certain := spine && !p.mayHaveLeft
	switch {
	case g.Is(n, nodes.Anchoring) && certain:
		// An invariant that is safe here on the first trip is safe from then on.
		p.variance.set(n, false)
		p.steps = append(p.steps, test{node: n})
	case g.Op(n) == nodes.Load && p.canHoist(n, certain) && p.staysTheSame(n):
		p.variance.set(n, false)
		p.steps, p.loads = append(p.steps, test{node: n}), append(p.loads, n)
	case g.Op(n) == nodes.Load && certain:
		p.certainLoads = append(p.certainLoads, n)
	}
}

func (l *loop) switchesOut(branch nodes.ID) bool {
	return slices.ContainsFunc(l.g.Succs(l.g.BlockOf(branch)), func(b nodes.Block) bool { return !l.contains(b) })
}

// settle reports whether the gate can make a test, for the first trip at least.
func (p *plan) settle(t test, spine, eager bool) bool {
	g := p.g
	if t.unexpected || t.fails { // Unless something on the way to it may be there to make it pass, it passes anyway.
		eager = eager || !p.concerns(p.open, t.condition)
	}
	if !p.variant(t.condition) {
		if spine || eager || t.fails && g.Op(t.condition) == nodes.Eq && g.Type(g.Arg(t.condition, 0)) == nodes.Ref {
			p.steps, p.settled = append(p.steps, t), append(p.settled, t.node)
			return true
		}
		return false
	}
	if unsigned := p.unsignedBound(t, spine); unsigned != nodes.None {
		p.steps, t.condition = append(p.steps, t), unsigned
	}
	c, counts := counter{}, false
	// A second bound that the loop is not expected to reach is worth more as a range check.
	isRange := t.unexpected && t.stays && len(p.counters) > 0 && g.Op(t.condition) == nodes.Below
	if spine && (!t.fails || p.countsByChecks) && !isRange && p.skipping == nodes.None {
		if c, counts = p.counterOf(t, p.phiStride); !counts && len(p.counters)+len(p.ranges) == 0 {
			c, counts = p.skippingCounter(t)
		}
	}
	if counts {
		p.steps, p.counters = append(p.steps, t), append(p.counters, c)
		return true
	}
	if g.Op(t.condition) != nodes.Below || !t.stays || !spine && !eager {
		return false
	}
	r := rangeCheck{test: t, index: g.Arg(t.condition, 0), length: g.Arg(t.condition, 1), counters: len(p.counters)}
	stride, ok := p.stride(r.index, p.phiStride)
	if !ok && p.skipping == nodes.None && g.Type(r.index) == nodes.I32 {
		r.growth = p.growth(r.index, func(nodes.ID) nodes.ID { return nodes.None })
		ok = r.growth != nodes.None
	}
	if r.stride = stride; !ok || p.variant(r.length) || g.Type(r.index).Width() < 32 {
		return false
	}
	p.steps, p.ranges = append(p.steps, t), append(p.ranges, r)
	return true
}

// unsignedBound makes a range check of a second, signed bound that a rising index is not expected to reach, or returns
// None. The two orders agree on every trip if both hold on the first.
func (p *plan) unsignedBound(t test, spine bool) nodes.ID {
	g := p.g
	if !spine || !t.unexpected || !t.stays || len(p.counters) == 0 || g.Op(t.condition) != nodes.Lt || g.Type(g.Arg(t.condition, 0)) != nodes.I32 {
		return nodes.None
	}
	index, limit := g.Args(t.condition)[0], g.Args(t.condition)[1]
	if stride, known := p.stride(index, p.phiStride); !known || stride <= 0 || p.variant(limit) {
		return nodes.None
	}
	if unsigned := g.New(nodes.Below, nodes.Bool, index, limit); g.Op(unsigned) == nodes.Below && g.Arg(unsigned, 0) == index && g.Arg(unsigned, 1) == limit {
		return unsigned
	}
	return nodes.None
}

func (p *plan) phiStride(phi nodes.ID) (int64, bool) {
	if p.skipping != nodes.None {
		return 1, phi == p.skipping
	}
	return p.constantStep(phi)
}

// skippingCounter accepts "for ; i < n; i += step".
func (p *plan) skippingCounter(t test) (counter, bool) {
	for _, arg := range p.g.Args(t.condition) {
		if phi := p.g.WithoutPi(arg); p.isPhi(phi) && p.step(phi) != nodes.None {
			p.skipping = phi
			if c, ok := p.counterOf(t, p.phiStride); ok && c.low == arg && c.highStride == 0 && !c.exact && !c.unsigned {
				return c, true
			}
		}
	}
	p.skipping = nodes.None
	return counter{}, false
}

// lowestAddress is above every address that stands for null.
const lowestAddress = 1 << 16

// canHoist relies on the rule that only tests of its base and index, not what
// other memory holds, make an access through a Ref safe.
func (p *plan) canHoist(load nodes.ID, certain bool) bool {
	g := p.g
	base, index := g.Arg(load, 0), g.Arg(load, 1)
	if p.variant(base) || p.variant(index) {
		return false
	}
	address, fixed := g.Constant(base)
	switch {
	case certain, fixed && index == nodes.None && address >= lowestAddress && !g.Access(load).Peeks, p.hoistedTwin(load) != nodes.None:
		return true
	case !p.staysInObject(load) || fixed:
		return false
	}
	if p.concerns(p.open, base) {
		return false
	}
	return index == nodes.None || slices.ContainsFunc(p.settled, func(n nodes.ID) bool {
		check := g.Arg(n, 0)
		return g.Op(check) == nodes.Below && g.WithoutPi(g.Arg(check, 0)) == g.WithoutPi(index) &&
			p.limitHolds(g.Arg(check, 1), load, p.open)
	})
}

// staysTheSame notes the hazards that it relies on.
func (p *plan) staysTheSame(load nodes.ID) bool {
	if !p.mayChange(p.g.Access(load)) {
		return true
	}
	hazards, ok := p.hazardsOf(load)
	p.hazards = append(p.hazards, hazards...)
	return ok
}

// hoistedTwin returns an earlier hoisted load of the same memory, or None.
func (p *plan) hoistedTwin(load nodes.ID) nodes.ID {
	g := p.g
	for _, other := range p.loads {
		if other == load {
			break
		}
		if g.Aux(other) == g.Aux(load) && g.Type(other) == g.Type(load) &&
			g.WithoutPi(g.Arg(other, 0)) == g.WithoutPi(g.Arg(load, 0)) && g.Arg(other, 1) == g.Arg(load, 1) {
			return other
		}
	}
	return nodes.None
}

func (p *plan) isSettled(n nodes.ID) bool { return slices.Contains(p.settled, n) }

// finished returns the flag that keeps loop phases away from the loop and its copy.
func (p *plan) finished() nodes.BlockFlags {
	if p.switching {
		return 0
	}
	return nodes.Finished
}

func (p *plan) summary() string {
	return fmt.Sprintf("with %d bounds checks, %d other tests and %d loads moved out", len(p.ranges), len(p.settled)-len(p.ranges), len(p.loads))
}
