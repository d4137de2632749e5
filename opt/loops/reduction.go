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
}

// place is a phi that takes the value of an expression with a constant stride on some trips.
type place struct {
	phi, value nodes.ID
	stride     int64
}

func (b *body) findReductions() error {
	var others []nodes.ID
	for _, phi := range b.phis {
		if b.step(phi) != nodes.None {
			continue
		}
		if r, ok := b.recurrenceOf(phi); ok && r.factor != 0 {
			b.reductions = append(b.reductions, reduction{recurrence: r, term: r.term(b.loop, r.next, b.selectByPath)})
		} else {
			others = append(others, phi)
		}
	}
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

func (b *body) addPlace(phi nodes.ID) bool {
	g, next := b.g, b.g.WithoutPi(b.next(phi))
	if g.Op(next) == nodes.Phi && b.variant(next) && !b.isPhi(next) {
		next = b.selectByPath(next, slices.Clone(g.Args(next)))
	}
	if g.Op(next) != nodes.Select || !g.Type(phi).IsInt() {
		return false
	}
	condition, value, takes := g.Arg(next, 0), g.Arg(next, 1), true
	if value == phi {
		value, takes = g.Arg(next, 2), false
	} else if g.Arg(next, 2) != phi {
		return false
	}
	stride, ok := b.stride(value, b.constantStep)
	if !ok {
		return false
	}
	for ; g.Op(condition) == nodes.Not; takes = !takes {
		condition = g.Arg(condition, 0)
	}
	p := place{phi, value, stride}
	for i := range b.reductions {
		if r := &b.reductions[i]; b.improves(r, condition, takes) && (r.places == nil || r.latest == !takes) {
			r.places, r.latest = append(r.places, p), !takes
			return true
		}
	}
	b.reductions = append(b.reductions, reduction{term: maker{g}.is(condition, takes), places: []place{p}, latest: true})
	return true
}

// improves reports whether a condition has the value takes when r's term beats
// its phi: strictly if takes is true, and otherwise also when they are equal.
func (b *body) improves(r *reduction, condition nodes.ID, takes bool) bool {
	less, smaller := comparisonOf(r.op)
	if less == nodes.Invalid || b.g.Type(r.term).IsFloat() || b.g.Op(condition) != less {
		return false
	}
	x, y := b.g.WithoutPi(b.g.Arg(condition, 0)), b.g.WithoutPi(b.g.Arg(condition, 1))
	if smaller != takes {
		x, y = y, x
	}
	return x == b.g.WithoutPi(r.term) && y == r.phi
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
