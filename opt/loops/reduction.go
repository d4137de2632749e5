package loops

import (
	"errors"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// reduction is a phi that gathers something from every trip, in an order that does not matter.
type reduction struct {
	recurrence
	term nodes.ID
	// places are the phis that note on which trip a Min or Max was found. Alone,
	// with op Invalid, one notes the last trip on which the term was true.
	places []place
	// latest tells that among equal values the last counts, not the first.
	latest bool
	// byTest marks a Min or Max of floats that the loop finds by comparing, so that no zero beats the
	// other. It passes over NaN, unless it takesNaN.
	byTest, takesNaN bool
	// running marks a sum that trips use as it grows.
	running bool
}

// place is a phi that takes the value of an expression with a constant stride on some trips.
type place struct {
	phi, value nodes.ID
	stride     int64
}

func (b *body) findReductions() error {
	const mostReductions = 24
	others := slices.DeleteFunc(slices.Clone(b.phis), func(phi nodes.ID) bool { return b.step(phi) != nodes.None })
	if len(others) > mostReductions {
		return errors.New("it has more variables than fit in registers")
	}
	for _, phi := range others {
		r, ok := b.reductionOf(phi, b.next(phi))
		if !ok { // Its branches may have been too well predicted to become Selects.
			r, ok = b.reductionOf(phi, b.nextBySelects(phi))
		}
		if ok {
			b.reductions = append(b.reductions, r)
		}
	}
	for _, phi := range others {
		b.findOpposite(phi)
	}
	b.markRunningSums()
	others = slices.DeleteFunc(others, func(phi nodes.ID) bool { return slices.ContainsFunc(b.reductions, reduces(phi)) })
	for _, phi := range others {
		if b.isDelayed(phi) {
			b.delayed = append(b.delayed, phi)
		} else if !b.addPlace(phi) {
			if b.g.Type(phi).IsFloat() {
				return errors.New("the order of its floating-point operations must stay")
			}
			return errors.New("a trip uses a value that the one before it computed")
		}
	}
	return nil
}

func reduces(phi nodes.ID) func(reduction) bool {
	return func(r reduction) bool { return r.phi == phi }
}

func (b *body) reductionOf(phi, next nodes.ID) (reduction, bool) {
	r, ok := b.recurrenceOf(phi, next)
	if !ok || r.factor.constant == 0 {
		return b.floatExtremeOf(phi, next)
	}
	return reduction{recurrence: r, term: r.term(b.loop, r.next, b.selectByPath)}, true
}

func (b *body) addPlace(phi nodes.ID) bool {
	g, next := b.g, b.g.WithoutPi(b.next(phi))
	if g.Op(next) == nodes.Phi && b.variant(next) && !b.isPhi(next) {
		next = b.selectByPath(next, slices.Clone(g.Args(next)))
	}
	c, ok := b.choiceOf(phi, next)
	if !ok || !g.Type(phi).IsInt() {
		return false
	}
	stride, ok := b.stride(c.value, b.constantStep)
	if !ok {
		return false
	}
	p := place{phi, c.value, stride}
	for i := range b.reductions {
		if r := &b.reductions[i]; b.improves(r, c) && (r.places == nil || r.latest == c.latest(g)) {
			r.places, r.latest = append(r.places, p), c.latest(g)
			return true
		}
	}
	b.reductions = append(b.reductions, reduction{term: maker{g}.is(c.condition, c.takes), places: []place{p}, latest: true})
	return true
}

// improves reports whether a choice takes its value when r's term beats r's phi, or also when they are equal.
func (b *body) improves(r *reduction, c choice) bool {
	less, smaller := comparisonOf(r.op)
	if b.g.Type(r.term).IsFloat() {
		if !r.byTest || !c.takes || r.takesNaN || r.latest != c.latest(b.g) {
			return false
		}
	} else if less == nodes.Invalid || b.g.Op(c.condition) != less {
		return false
	}
	low, high, ok := c.order(b.g)
	if !smaller {
		low, high = high, low
	}
	return ok && low == b.g.WithoutPi(r.term) && high == r.phi
}

// comparisonOf returns the order that a Min or Max op uses, and whether it picks the smaller.
func comparisonOf(op nodes.Op) (less nodes.Op, smaller bool) {
	switch op {
	case nodes.Min, nodes.Max:
		return nodes.Lt, op == nodes.Min
	case nodes.UMin, nodes.UMax:
		return nodes.Below, op == nodes.UMin
	}
	return nodes.Invalid, false
}
