package rules

import (
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func intervalRule() *Rewrite {
	return Rule("join-intervals", And(p, q)).Also(Or(p, q)).
		Examples(func() []*Term {
			return []*Term{
				And(Not(Lt(x, Int(48))), Lt(x, Int(58))), Or(Lt(x, c), Not(Lt(x, d))), And(Below(x, c), Below(x, d)),
				Or(Eq(x, c), Eq(x, Add(c, one))), And(Below(Add(x, c), d), Lt(x, e)), Or(Below(Add(x, c), d), Ne(x, e)),
				And(Single(And(p, Lt(x, c))), Not(Lt(x, d))),
			}
		}).
		Do("one comparison, if both compare one value with constants", joinIntervals)
}

func impliedTestRule() *Rewrite {
	r := Rule("implied-test", Select(p, Select(q, u, v), w)).Also(Select(p, w, Select(q, u, v)))
	for _, arm := range []*Term{ZeroExtend(q), SignExtend(q), Abs(x), Min(x, c), Max(x, c), signMask, signBit} {
		r.Also(Select(p, arm, y), Select(p, y, arm))
	}
	return r.
		Examples(func() []*Term {
			return []*Term{
				Select(Lt(x, c), Select(Lt(x, d), a, b), y), Select(Lt(x, c), y, Select(Eq(x, d), a, b)),
				Select(Eq(x, c), ZeroExtend(Below(x, d)), y), Select(Lt(x, c), Abs(x), y),
				Select(Lt(x, c), y, Min(x, d)), Select(Below(x, c), Max(x, d), y), Select(Lt(x, c), signMask, signBit),
			}
		}).
		Do("the same with the arm's own choice made, if p decides it", decideImpliedTest)
}

func decideImpliedTest(s nodes.Scratch, m Match) nodes.ID {
	args := [3]nodes.ID{s.Arg(m.Root, 0), s.Arg(m.Root, 1), s.Arg(m.Root, 2)}
	known, ok := intervalOf(s.View, args[0])
	if !ok {
		return m.Root
	}
	t := s.Type(known.subject)
	for i := 1; i < len(args); i, known = i+1, known.complement(t) {
		tested, ok := choiceOf(s.View, args[i])
		if !ok || tested.subject != known.subject {
			continue
		}
		for holds, excluded := range [...]interval{tested, tested.complement(t)} {
			if _, pieces := known.intersect(excluded, t); pieces == 0 {
				args[i] = chosen(s, args[i], holds)
				return s.Like(m.Root, args[:]...)
			}
		}
	}
	return m.Root
}

// choiceOf returns the test by which a node chooses between two values.
func choiceOf(v nodes.View, n nodes.ID) (interval, bool) {
	switch limit, isConstant := constantOperand(v, n); v.Op(n) {
	case nodes.Select, nodes.ZeroExtend, nodes.SignExtend:
		return intervalOf(v, v.Arg(n, 0))
	case nodes.Shr, nodes.UShr:
		least := uint64(1) << (v.Type(n).Width() - 1)
		return interval{v.Arg(n, 0), least, least - 1}, isConstant && limit == uint64(v.Type(n).Width()-1)
	case nodes.Abs, nodes.Min, nodes.Max:
		t := v.Type(n)
		least := uint64(1) << (t.Width() - 1)
		return interval{v.Arg(n, 0), least, t.Truncate(limit - least - 1)}, limit != least && (isConstant || v.Op(n) == nodes.Abs)
	}
	return interval{}, false
}

// chosen returns what a node is when the test of choiceOf gives 1 or 0.
func chosen(s nodes.Scratch, n nodes.ID, holds int) nodes.ID {
	switch s.Op(n) {
	case nodes.Select:
		return s.Arg(n, 2-holds)
	case nodes.Min:
		return s.Arg(n, 1-holds)
	case nodes.Max:
		return s.Arg(n, holds)
	case nodes.Shr:
		return s.Const(s.Type(n), uint64(-holds))
	case nodes.UShr:
		return s.Const(s.Type(n), uint64(holds))
	case nodes.Abs:
		if holds == 0 {
			return s.Arg(n, 0)
		}
		return s.New(nodes.Neg, s.Type(n), s.Arg(n, 0))
	}
	return s.Like(n, s.Const(nodes.Bool, uint64(holds)))
}

// interval says that subject - first is at most span, unsigned. It may wrap around, and is never empty.
type interval struct {
	subject     nodes.ID
	first, span uint64
}

// intervalOf returns the values of an integer for which a condition holds. Some values must make it fail.
func intervalOf(v nodes.View, condition nodes.ID) (in interval, ok bool) {
	negated := v.Op(condition) == nodes.Not
	if negated {
		condition = v.Arg(condition, 0)
	}
	limit, ok := constantOperand(v, condition)
	if !ok || !v.Type(v.Arg(condition, 0)).IsInt() {
		return in, false
	}
	in.subject = v.Arg(condition, 0)
	t := v.Type(in.subject)
	switch v.Op(condition) {
	case nodes.Eq:
		in.first = limit
	case nodes.Lt:
		in.first = 1 << (t.Width() - 1)
		in.span = t.Truncate(limit - in.first - 1)
	case nodes.Below:
		in.span = t.Truncate(limit - 1)
	default:
		return in, false
	}
	if in.span == ones(t.Width()) {
		return in, false
	}
	if offset, ok := constantOperand(v, in.subject); ok && v.Op(in.subject) == nodes.Add {
		in.subject, in.first = v.Arg(in.subject, 0), t.Truncate(in.first-offset)
	}
	if negated {
		in = in.complement(t)
	}
	return in, true
}

func (in interval) complement(t nodes.Type) interval {
	return interval{in.subject, t.Truncate(in.first + in.span + 1), t.Truncate(^in.span - 1)}
}

// intersect returns the first piece of the intersection, and the number of pieces.
func (in interval) intersect(other interval, t nodes.Type) (common interval, pieces int) {
	for _, pair := range [...][2]interval{{in, other}, {other, in}} {
		outer, inner := pair[0], pair[1]
		if start := t.Truncate(inner.first - outer.first); start <= outer.span && (start != 0 || pieces == 0) {
			common = interval{in.subject, inner.first, min(inner.span, outer.span-start)}
			pieces++
		}
	}
	return common, pieces
}

func joinIntervals(s nodes.Scratch, m Match) nodes.ID {
	op := s.Op(m.Root)
	if joined := joinTwoIntervals(s, op, s.Arg(m.Root, 0), s.Arg(m.Root, 1)); joined != nodes.None {
		return joined
	}
	// In (r && p) && q, the two that join are a level apart.
	for side := range 2 {
		chain, other := s.Arg(m.Root, side), s.Arg(m.Root, 1-side)
		if s.Op(chain) != op || !diesWith(s.View, m.Root, chain) {
			continue
		}
		for i := range 2 {
			if joined := joinTwoIntervals(s, op, s.Arg(chain, i), other); joined != nodes.None {
				return s.New(op, nodes.Bool, s.Arg(chain, 1-i), joined)
			}
		}
	}
	return m.Root
}

// joinTwoIntervals returns the And or Or of two conditions as one, or None.
func joinTwoIntervals(s nodes.Scratch, op nodes.Op, p, q nodes.ID) nodes.ID {
	first, ok := intervalOf(s.View, p)
	if !ok {
		return nodes.None
	}
	second, ok := intervalOf(s.View, q)
	if !ok || first.subject != second.subject {
		return nodes.None
	}
	t, isOr := s.Type(first.subject), op == nodes.Or
	if isOr {
		first, second = first.complement(t), second.complement(t)
	}
	switch common, pieces := first.intersect(second, t); {
	case pieces > 1:
		return nodes.None
	case pieces == 0 && isOr:
		return s.Const(nodes.Bool, 1)
	case pieces == 0:
		return s.Const(nodes.Bool, 0)
	case common == first:
		return p
	case common == second:
		return q
	case isOr:
		return common.complement(t).test(s)
	default:
		return common.test(s)
	}
}

// test drafts the condition that the subject is in the interval.
func (in interval) test(s nodes.Scratch) nodes.ID {
	t := s.Type(in.subject)
	d, sign := draft{s: s, t: t}, uint64(1)<<(t.Width()-1)
	compare := func(op nodes.Op, x nodes.ID, bits uint64) nodes.ID { return s.New(op, nodes.Bool, x, d.constant(bits)) }
	switch rest := in.complement(t); {
	case in.span == 0:
		return compare(nodes.Eq, in.subject, in.first)
	case rest.span != 0 && in.first == sign:
		return compare(nodes.Lt, in.subject, rest.first)
	case rest.span != 0 && in.first == 0:
		return compare(nodes.Below, in.subject, rest.first)
	case rest.first == 0 || rest.first == sign || rest.span < in.span:
		return s.New(nodes.Not, nodes.Bool, rest.test(s))
	}
	return compare(nodes.Below, d.with(nodes.Add, in.subject, -in.first), in.span+1)
}
