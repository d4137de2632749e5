package opt

import "github.com/goblet-jit/goblet/nodes"

// relations holds the signed bounds x <= y + slack that dominating tests give,
// in arithmetic that does not wrap. Its methods accept a nil receiver where the
// walk calls them.
type relations struct {
	facts  *facts
	latest []int32 // for each node, its newest upper bound in log, plus 1
	log    []relation
	budget int // steps left to the current proof
}

type relation struct {
	lower, upper nodes.ID
	slack        int64
	older        int32
}

const (
	proofSteps = 48
	maxSlack   = 1 << 32
)

func (r *relations) size() int {
	if r == nil {
		return 0
	}
	return len(r.log)
}

func (r *relations) forget(size int) {
	for i := r.size() - 1; i >= size; i-- {
		r.latest[r.log[i].lower] = r.log[i].older
		r.log = r.log[:i]
	}
}

func (r *relations) nonNegative(n nodes.ID) bool {
	s := r.facts.about(n, searchDepth).stamp
	return !s.IsEmpty() && s.Min() >= 0
}

func (r *relations) learn(op nodes.Op, holds bool, a, b nodes.ID) {
	switch {
	case op == nodes.Eq:
		if holds {
			r.record(a, b, 0)
			r.record(b, a, 0)
		}
	case holds && (op == nodes.Lt || r.nonNegative(b)):
		r.record(a, b, -1)
	case !holds && (op == nodes.Lt || r.nonNegative(a)):
		r.record(b, a, 0)
	}
}

func (r *relations) record(lower, upper nodes.ID, slack int64) {
	lower, below := r.split(lower)
	upper, above := r.split(upper)
	if g := r.facts.g; int(lower) < len(r.latest) && g.Op(lower) != nodes.Const && g.Op(upper) != nodes.Const {
		r.log = append(r.log, relation{lower, upper, slack + above - below, r.latest[lower]})
		r.latest[lower] = int32(len(r.log))
	}
}

// split takes from n the constant that is added to it without wrapping, and the
// extensions that keep its value.
func (r *relations) split(n nodes.ID) (nodes.ID, int64) {
	g := r.facts.g
	switch n = g.WithoutPi(n); g.Op(n) {
	case nodes.SignExtend, nodes.ZeroExtend:
		if x := g.Arg(n, 0); g.Type(x).IsInt() && (g.Op(n) == nodes.SignExtend || r.nonNegative(x)) {
			return r.split(x)
		}
	case nodes.Add:
		x, t := g.Arg(n, 0), g.Type(n)
		bits, ok := g.Constant(g.Arg(n, 1))
		if c, s := t.Signed(bits), r.facts.stampOf(x); ok && -maxSlack < c && c < maxSlack && !s.IsEmpty() &&
			(c >= 0 && s.Max() <= t.Stamp().Max()-c || c < 0 && s.Min() >= t.Stamp().Min()-c) {
			return g.WithoutPi(x), c
		}
	}
	return n, 0
}

func (r *relations) decide(condition nodes.ID) (value, ok bool) {
	g := r.facts.g
	op := g.Op(condition)
	if op == nodes.Not {
		value, ok = r.decide(g.Arg(condition, 0))
		return !value, ok
	}
	if op != nodes.Lt && op != nodes.Below && op != nodes.Eq || !g.Type(g.Arg(condition, 0)).IsInt() {
		return false, false
	}
	a, b := g.Arg(condition, 0), g.Arg(condition, 1)
	switch {
	case op == nodes.Eq:
		return false, r.proves(a, b, -1) || r.proves(b, a, -1)
	case r.proves(a, b, -1):
		return true, op == nodes.Lt || r.provesNonNegative(a)
	case r.proves(b, a, 0):
		return false, op == nodes.Lt || r.provesNonNegative(b)
	}
	return false, false
}

func (r *relations) provesNonNegative(n nodes.ID) bool {
	if r.nonNegative(n) {
		return true
	}
	g := r.facts.g
	if n = g.WithoutPi(n); g.Op(n) == nodes.Sub {
		return r.nonNegative(g.Arg(n, 1)) && r.proves(g.Arg(n, 1), g.Arg(n, 0), 0)
	}
	return false
}

// proves reports whether x <= y + slack follows.
func (r *relations) proves(x, y nodes.ID, slack int64) bool {
	r.budget = proofSteps
	y, above := r.split(y)
	return r.reaches(x, y, slack+above)
}

func (r *relations) reaches(x, y nodes.ID, slack int64) bool {
	if r.budget--; r.budget < 0 {
		return false
	}
	g := r.facts.g
	x, below := r.split(x)
	if slack -= below; x == y {
		return slack >= 0
	}
	if low, high := r.facts.recorded(x).stamp, r.facts.recorded(y).stamp; !low.IsEmpty() && !high.IsEmpty() &&
		low.Max() < maxSlack && high.Min() > -maxSlack && high.Min() < maxSlack && low.Max() <= high.Min()+slack {
		return true
	}
	if int(x) < len(r.latest) {
		for i := r.latest[x]; i != 0 && r.budget > 0; i = r.log[i-1].older {
			if bound := r.log[i-1]; r.reaches(bound.upper, y, slack-bound.slack) {
				return true
			}
		}
	}
	via := func(i int, gap int64) bool { return r.reaches(g.Arg(x, i), y, slack+gap) }
	nonNegative := func(i int) bool { return r.nonNegative(g.Arg(x, i)) }
	switch g.Op(x) {
	case nodes.Min:
		return via(0, 0) || via(1, 0)
	case nodes.Max:
		return via(0, 0) && via(1, 0)
	case nodes.And, nodes.UMin:
		return nonNegative(0) && via(0, 0) || nonNegative(1) && via(1, 0)
	case nodes.UShr, nodes.Shr, nodes.UDiv:
		return nonNegative(0) && via(0, 0)
	case nodes.Rem, nodes.URem:
		return nonNegative(1) && via(1, 1)
	case nodes.Sub:
		return nonNegative(0) && nonNegative(1) && via(0, 0)
	}
	return false
}
