package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// ClosedForms replaces loops that only compute, such as sums of their counter and
// counts of bits, with what they come to. A loop that may not end stays, but
// starts from its last trip if it has one.
func ClosedForms(g *nodes.Graph) bool { return eachLoop(g, closeLoop) }

// closer works out the values that a loop's phis have when it ends.
type closer struct {
	*loop
	maker
	exit   test
	search test // a second test, if the loop looks for a bit on a counted number of trips
	first  nodes.Substitution
}

func closeLoop(l *loop) bool {
	c := &closer{loop: l, maker: maker{l.g}}
	for _, b := range l.Blocks {
		if b != l.Header && c.FirstPhi(b) != nodes.None {
			return false
		}
		if last := c.Last(b); c.Op(last) != nodes.Jump {
			exit, ok := l.testAt(last)
			if !ok || c.search.node != nodes.None {
				return false
			}
			c.exit, c.search = exit, c.exit
		}
	}
	if l.hasEffects || c.exit.node == nodes.None || !l.variant(c.exit.condition) {
		return false
	}
	c.valuesAt(&c.first, argsFrom(l.g, l.preheader))
	lastTest := c.BlockOf(c.exit.node)
	finals, ends := c.byFormula()
	if finals == nil && c.search.node == nodes.None {
		finals, ends = c.byUnrolling(), c.Const(nodes.Bool, 1)
	}
	if finals == nil {
		return false
	}
	if !c.isTrue(ends) && !c.testedBefore(ends) {
		for i, phi := range l.phis {
			c.SetArg(phi, c.PredIndex(l.preheader), c.choose(ends, finals[i], l.initial(phi)))
		}
		c.SetFlags(l.Header, c.Flags(l.Header)|nodes.Finished)
		return true
	}
	for i, phi := range l.phis {
		c.Replace(phi, c.Pi(finals[i], c.Begin(l.Header), c.Stamp(phi)))
	}
	c.KeepSuccessor(lastTest, slices.IndexFunc(c.Succs(lastTest), func(succ nodes.Block) bool { return !l.contains(succ) }))
	return true
}

// testedBefore reports whether a branch shortly before the loop found a condition true.
func (c *closer) testedBefore(condition nodes.ID) bool {
	const reach = 16
	opposite := c.not(condition)
	for b, steps := c.preheader, 0; b != nodes.NoBlock && steps < reach; b, steps = c.flow.IDom(b), steps+1 {
		if preds := c.Preds(b); len(preds) == 1 && c.Op(c.Last(preds[0])) == nodes.If {
			tested, holds := c.Arg(c.Last(preds[0]), 0), c.Succs(preds[0])[0] == b
			if holds && tested == condition || !holds && tested == opposite {
				return true
			}
		}
	}
	return false
}

// valuesAt sets s up to give the loop's values on a trip with the given phis.
func (c *closer) valuesAt(s *nodes.Substitution, phis []nodes.ID) {
	s.Reset(c.g, c.variant)
	for i, phi := range c.phis {
		s.Define(phi, phis[i])
	}
}

// apply is Apply without the loop's Pi nodes. It returns None for what divides,
// since that may rely on the loop's test.
func (c *closer) apply(s *nodes.Substitution, n nodes.ID) nodes.ID {
	if value := s.Lookup(n); value != nodes.None {
		return value
	}
	switch {
	case c.Op(n) == nodes.Pi && c.contains(c.BlockOf(c.Anchor(n))):
		return c.apply(s, c.Arg(n, 0))
	case !c.variant(n):
		return n
	case !c.Floats(n), c.Is(n, nodes.Divides) && c.Type(n).IsInt() && (c.Anchor(n) != nodes.None || c.Op(c.Arg(n, 1)) != nodes.Const):
		return nodes.None
	}
	args := slices.Clone(c.Args(n))
	for i, arg := range args {
		if args[i] = c.apply(s, arg); args[i] == nodes.None {
			return nodes.None
		}
	}
	s.Define(n, c.Make(c.Spec(n), args...))
	return s.Lookup(n)
}

// byFormula returns the final values, and the condition on which the loop ends with them.
func (c *closer) byFormula() (finals []nodes.ID, ends nodes.ID) {
	var trips nodes.ID
	if c.search.node != nodes.None {
		trips, ends = c.searchTrips(), c.Const(nodes.Bool, 1)
	} else if trips, ends = c.countedTrips(); trips == nodes.None {
		if trips, ends = c.bitTrips(c.exit); trips == nodes.None {
			trips, ends = c.chosenBitTrips(c.exit, 0)
		}
	}
	if trips == nodes.None {
		return nil, nodes.None
	}
	for _, phi := range c.phis {
		final := c.finalValue(phi, trips)
		if final == nodes.None {
			return nil, nodes.None
		}
		finals = append(finals, final)
	}
	return finals, ends
}

func (c *closer) countedTrips() (trips, ends nodes.ID) {
	count, ok := c.counterOf(c.exit, c.constantStep)
	if !ok {
		return nodes.None, nodes.None
	}
	low, high := c.apply(&c.first, count.low), c.apply(&c.first, count.high)
	switch {
	case count.exact:
		return c.op(nodes.Sub, high, low), c.Const(nodes.Bool, 1)
	case count.wrapsNever() && count.unsigned:
		return c.op(nodes.Sub, c.op(nodes.UMax, high, low), low), c.Const(nodes.Bool, 1)
	case count.wrapsNever():
		return c.op(nodes.Sub, c.op(nodes.Max, high, low), low), c.Const(nodes.Bool, 1)
	}
	enters := c.is(c.apply(&c.first, c.exit.condition), c.exit.stays)
	trips, valid := count.trips(c.maker, low, high)
	return c.choose(enters, trips, c.i64(0)), c.op(nodes.Or, valid, c.not(enters))
}

// finalValue returns a phi's value after an unsigned number of trips, or None.
func (c *closer) finalValue(phi, trips nodes.ID) nodes.ID {
	if final := c.finalBits(phi, trips); final != nodes.None {
		return final
	}
	r, ok := c.recurrenceOf(phi, c.next(phi))
	if !ok || r.scales() && c.variant(r.next) || r.truncates() {
		return nodes.None
	}
	term := r.term(c.loop, c.next(phi), nil)
	start, first := c.initial(phi), c.apply(&c.first, term)
	switch none := c.test(nodes.Eq, trips, c.like(trips, 0)); {
	case first == nodes.None:
		return nodes.None
	case r.scales():
		return c.choose(none, start, first)
	case r.op == nodes.Xor && c.variant(term):
		if bits := c.sumOfBits(term, trips); bits != nodes.None {
			return c.op(nodes.Xor, start, c.resize(c.op(nodes.And, bits, c.like(bits, 1)), c.Type(phi), false))
		}
		return nodes.None
	case r.op == nodes.Xor:
		odd := c.test(nodes.Eq, c.op(nodes.And, trips, c.like(trips, 1)), c.like(trips, 1))
		return c.op(nodes.Xor, start, c.choose(odd, first, c.like(first, 0)))
	case r.op != nodes.Add && r.op != nodes.Mul && !c.variant(term): // Once is as good as often.
		return c.choose(none, start, c.op(r.op, start, first))
	case r.op != nodes.Add:
		return nodes.None
	}
	if bits := c.sumOfBits(term, trips); bits != nodes.None {
		return c.op(nodes.Add, start, c.resize(bits, c.Type(phi), false))
	}
	growth := c.growth(term, c.growthOfExtension)
	if growth == nodes.None {
		return nodes.None
	}
	// 0 + 1 + ... + (trips-1), halving the even factor so that no bit is lost.
	half := c.op(nodes.UShr, trips, c.like(trips, 1))
	odd := c.op(nodes.Or, c.plus(trips, -1), c.like(trips, 1))
	triangle := c.op(nodes.Mul, c.resize(half, c.Type(phi), false), c.resize(odd, c.Type(phi), false))
	return c.op(nodes.Add, c.advanced(start, first, trips), c.op(nodes.Mul, growth, triangle))
}

// growthOfExtension knows that the counter which the test stops does not wrap.
func (c *closer) growthOfExtension(n nodes.ID) nodes.ID {
	x := c.WithoutPi(c.Arg(n, 0))
	count, ok := c.counterOf(c.exit, c.constantStep)
	if ok && c.isPhi(x) && count.wrapsNever() && !count.exact && !count.unsigned &&
		(c.WithoutPi(count.low) == x || c.WithoutPi(count.high) == x) && (c.Op(n) == nodes.SignExtend || c.Stamp(x).Min() >= 0) {
		return c.resize(c.step(x), c.Type(n), true)
	}
	return nodes.None
}

// byUnrolling runs a loop of a few constant trips on symbolic values. The result
// is kept if it is small, as when the trips come to a byte swap or a bit reversal.
func (c *closer) byUnrolling() []nodes.ID {
	const mostTrips, mostNodes, mostWork = 64, 48, 8192
	var trip nodes.Substitution
	phis, before := argsFrom(c.g, c.preheader), c.Len()
	for range mostTrips + 1 {
		c.valuesAt(&trip, phis)
		outcome, known := c.Constant(c.apply(&trip, c.exit.condition))
		if !known || c.Len()-before > mostWork {
			return nil
		}
		if (outcome != 0) != c.exit.stays {
			if countNewNodes(c.g, phis, nodes.ID(before)) > mostNodes {
				return nil
			}
			return phis
		}
		phis = make([]nodes.ID, len(phis))
		for i, phi := range c.phis {
			if phis[i] = c.apply(&trip, c.next(phi)); phis[i] == nodes.None {
				return nil
			}
		}
	}
	return nil
}

func countNewNodes(g *nodes.Graph, roots []nodes.ID, firstNew nodes.ID) (count int) {
	seen := make([]bool, g.Len()-int(firstNew))
	for stack := slices.Clone(roots); len(stack) > 0; {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; n >= firstNew && !seen[n-firstNew] && g.Op(n) != nodes.Const {
			seen[n-firstNew], stack = true, append(stack, g.Args(n)...)
			count++
		}
	}
	return count
}
