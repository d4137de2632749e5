package opt

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// facts is what the tests that dominate a place tell about values. It grows on
// the way down the dominator tree, and is cut back on the way up.
type facts struct {
	g      *nodes.Graph
	latest []int32 // for each node, its newest entry of log, plus 1
	log    []fact
	stamps []stamp.Stamp
	bounds *relations // nil unless comparisons between variables are wanted
}

type fact struct {
	stamp    stamp.Stamp
	value    nodes.ID
	anchor   nodes.ID // the test that completed the proof
	shadowed int32
}

// searchDepth is how far below a condition facts are looked for, or learned.
const searchDepth = 3

func (f *facts) forget(size int) {
	for i := len(f.log) - 1; i >= size; i-- {
		f.latest[f.log[i].value] = f.log[i].shadowed
	}
	f.log = f.log[:size]
}

// knowledge is a stamp, and the newest entry of the log that it rests on, plus 1.
type knowledge struct {
	stamp stamp.Stamp
	since int32
}

func (f *facts) recorded(n nodes.ID) knowledge {
	if int(n) < len(f.latest) && f.latest[n] != 0 {
		return knowledge{f.log[f.latest[n]-1].stamp, f.latest[n]}
	}
	return knowledge{stamp: f.g.Stamp(n)}
}

// knowsBelow reports whether there is a fact about what n is computed from, down to a depth.
func (f *facts) knowsBelow(n nodes.ID, depth int) bool {
	if g := f.g; depth > 0 && g.NumArgs(n) <= 3 && g.Floats(n) {
		for _, arg := range g.Args(n) {
			if int(arg) < len(f.latest) && f.latest[arg] != 0 || f.knowsBelow(arg, depth-1) {
				return true
			}
		}
	}
	return false
}

// about returns what is known of n, inferring it from arguments down to a depth.
func (f *facts) about(n nodes.ID, depth int) knowledge {
	if !f.knowsBelow(n, depth) {
		return f.recorded(n)
	}
	g, known, count := f.g, f.recorded(n), f.g.NumArgs(n)
	var args [3]stamp.Stamp
	since := int32(0)
	for i := range count {
		arg := f.about(g.Arg(n, i), depth-1)
		if args[i], since = arg.stamp, max(since, arg.since); arg.stamp.IsEmpty() {
			return known
		}
	}
	if since == 0 {
		return known
	}
	inferred := args[0]
	if g.Op(n) != nodes.Pi {
		infer := g.Info(n).Infer
		if infer == nil {
			return known
		}
		f.stamps = append(f.stamps[:0], args[:count]...)
		inferred = infer(g.Type(n).Stamp(), f.stamps)
	}
	if inferred = inferred.Intersect(known.stamp); inferred == known.stamp {
		return known
	}
	return knowledge{inferred, max(since, known.since)}
}

func (f *facts) stampOf(n nodes.ID) stamp.Stamp { return f.about(n, 1).stamp }

// decide returns a condition's value, if the facts settle it.
func (f *facts) decide(condition nodes.ID) (value, ok bool) {
	if bits, ok := f.about(condition, searchDepth).stamp.Constant(); ok {
		return bits != 0, true
	}
	if f.bounds != nil {
		return f.bounds.decide(condition)
	}
	return false, false
}

// learn records that n has a stamp, and what follows for its arguments.
func (f *facts) learn(n nodes.ID, s stamp.Stamp, anchor nodes.ID, depth int) {
	g, old := f.g, f.recorded(n).stamp
	if s = s.Intersect(old); s == old || s.IsEmpty() || int(n) >= len(f.latest) {
		return
	}
	f.log = append(f.log, fact{s, n, anchor, f.latest[n]})
	f.latest[n] = int32(len(f.log))
	if g.Op(n) == nodes.Pi {
		f.learn(g.Arg(n, 0), s, anchor, depth)
		return
	}
	if depth == 0 {
		return
	}
	if bits, ok := s.Constant(); ok && g.Type(n) == nodes.Bool {
		f.learnCondition(n, bits != 0, anchor, depth)
		return
	}
	switch g.Op(n) {
	case nodes.Add:
		if x, c := g.Arg(n, 0), g.Arg(n, 1); g.Op(c) == nodes.Const && s.IsInt() {
			f.learn(x, stamp.Sub(s, g.Stamp(c)), anchor, depth-1)
		}
	case nodes.Min, nodes.Max:
		bound := stamp.Signed(s.Width(), s.Min(), s.Full().Max())
		if g.Op(n) == nodes.Max {
			bound = stamp.Signed(s.Width(), s.Full().Min(), s.Max())
		}
		if s.IsInt() {
			f.learn(g.Arg(n, 0), bound, anchor, depth-1)
			f.learn(g.Arg(n, 1), bound, anchor, depth-1)
		}
	case nodes.And:
		if x, c := g.Arg(n, 0), g.Arg(n, 1); g.Op(c) == nodes.Const {
			f.learn(x, stamp.Bits(s.Width(), s.Zeros()&g.Aux(c), s.Ones()), anchor, depth-1)
		}
	case nodes.SignExtend, nodes.ZeroExtend:
		x := g.Arg(n, 0)
		f.learn(x, stamp.Narrow(s, g.Type(x).Width()), anchor, depth-1)
	}
}

// assume records a condition's value below an anchor.
func (f *facts) assume(condition nodes.ID, value bool, anchor nodes.ID) {
	f.learnTruth(condition, value, anchor, searchDepth)
}

// learnTruth is learn for a condition, which is either known already or not at all.
func (f *facts) learnTruth(n nodes.ID, value bool, anchor nodes.ID, depth int) {
	g := f.g
	if int(n) >= len(f.latest) || f.latest[n] != 0 || g.Stamp(n).UMin() == g.Stamp(n).UMax() {
		return
	}
	f.log = append(f.log, fact{truth(value), n, anchor, 0})
	f.latest[n] = int32(len(f.log))
	if g.Op(n) == nodes.Pi {
		f.learnTruth(g.Arg(n, 0), value, anchor, depth)
	} else if depth > 0 {
		f.learnCondition(n, value, anchor, depth)
	}
}

var truths = [2]stamp.Stamp{stamp.Int(1).Only(0), stamp.Int(1).Only(1)}

func truth(value bool) stamp.Stamp {
	if value {
		return truths[1]
	}
	return truths[0]
}

func (f *facts) learnCondition(n nodes.ID, holds bool, anchor nodes.ID, depth int) {
	g := f.g
	switch op := g.Op(n); op {
	case nodes.Not:
		f.learnTruth(g.Arg(n, 0), !holds, anchor, depth)
	case nodes.And, nodes.Or:
		if holds == (op == nodes.And) {
			f.learnTruth(g.Arg(n, 0), holds, anchor, depth)
			f.learnTruth(g.Arg(n, 1), holds, anchor, depth)
		}
	case nodes.Eq, nodes.Lt, nodes.Below:
		a, b := g.Arg(n, 0), g.Arg(n, 1)
		if g.Type(a).IsFloat() {
			return
		}
		if g.Type(a) == nodes.Ref && g.Op(b) == nodes.Const && !holds { // the commonest test of all
			f.learn(a, stamp.NonNull(), anchor, depth-1)
			return
		}
		sides := linear.Constrain(op, holds, f.stampOf(a), f.stampOf(b))
		f.learn(a, sides[0], anchor, depth-1)
		if g.Op(b) != nodes.Const {
			f.learn(b, sides[1], anchor, depth-1)
		}
		if f.bounds != nil && g.Type(a).IsInt() {
			f.bounds.learn(op, holds, a, b)
		}
	}
}
