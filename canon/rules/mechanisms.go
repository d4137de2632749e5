package rules

import (
	"github.com/goblet-jit/goblet/canon/internal/weight"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// mechanismRules are written in Go. Each works out what an expression means in some small domain, and so finds
// an idiom however it is spelled.
func mechanismRules() []*Rewrite {
	return []*Rewrite{
		orderingRule(),
		intervalRule(),
		impliedTestRule(),
		demandedBitsRule(),
		truthTableRule(),
		linearFormRule(),
		bitSumRule(),
		bitSearchRule(),
		smearRule(),
		parityRule(),
		mulHighRule(),
		sharedQuotientRule(),
	}
}

func ones(width int) uint64 { return 1<<width - 1 }

// mayOnes returns the bits that can be set in an integer.
func mayOnes(v nodes.View, n nodes.ID) uint64 { return v.Type(n).Truncate(^v.Stamp(n).Zeros()) }

// constantOperand returns the second operand of n, if it has one that is constant. A shift count is masked.
func constantOperand(v nodes.View, n nodes.ID) (uint64, bool) {
	if v.NumArgs(n) != 2 {
		return 0, false
	}
	bits, ok := v.Constant(v.Arg(n, 1))
	switch v.Op(n) {
	case nodes.Shl, nodes.Shr, nodes.UShr, nodes.Rol:
		bits &= uint64(v.Type(n).Width() - 1)
	}
	return bits, ok
}

// hasConstant reports whether n is the op with that constant as its second operand.
func hasConstant(v nodes.View, n nodes.ID, op nodes.Op, want uint64) bool {
	if v.Op(n) != op {
		return false
	}
	bits, ok := constantOperand(v, n)
	return ok && bits == want
}

// diesWith reports whether nothing but its user keeps an operand alive. A node being made has no operand like that.
func diesWith(v nodes.View, user, operand nodes.ID) bool {
	return v.Uses(operand) == 1 && v.Uses(user) > 0
}

func weightOf(v nodes.View, n nodes.ID) int { return weight.Of(v.Op(n), v.Type(n)) }

// draft makes the nodes of an answer, of one type, and weighs them.
type draft struct {
	s      nodes.Scratch
	t      nodes.Type
	weight int
	ops    int
}

func (d *draft) op(op nodes.Op, args ...nodes.ID) nodes.ID { return d.typed(op, d.t, args...) }

func (d *draft) typed(op nodes.Op, t nodes.Type, args ...nodes.ID) nodes.ID {
	d.weight += weight.Of(op, t)
	d.ops++
	return d.s.New(op, t, args...)
}

func (d *draft) constant(bits uint64) nodes.ID { return d.s.Const(d.t, bits) }

// with applies an op to x and a constant.
func (d *draft) with(op nodes.Op, x nodes.ID, bits uint64) nodes.ID {
	return d.op(op, x, d.constant(bits))
}

// resized returns x at the draft's type, extended with zeros or narrowed.
func (d *draft) resized(x nodes.ID) nodes.ID {
	switch from := d.s.Type(x).Width(); {
	case from < d.t.Width():
		return d.op(nodes.ZeroExtend, x)
	case from > d.t.Width():
		return d.op(nodes.Narrow, x)
	}
	return x
}

// savings weighs the nodes that a mechanism has looked through.
type savings struct {
	dying int // those that go if the root does
	total int
}

func (s *savings) add(v nodes.View, n nodes.ID, dies bool) {
	s.total += weightOf(v, n)
	if dies {
		s.dying += weightOf(v, n)
	}
}

// exceed reports whether a draft is better. One op can always stand in for the root, whatever else stays alive.
func (s savings) exceed(d *draft) bool { return d.weight < s.dying || d.ops <= 1 && d.weight < s.total }
