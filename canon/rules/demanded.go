package rules

import (
	"math/bits"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func demandedBitsRule() *Rewrite {
	return Rule("demanded-bits", And(x, c)).Also(Or(x, c), Narrow(x), Shl(x, n), Shr(x, n), UShr(x, n), Rol(x, n)).
		Examples(func() []*Term {
			low := Int(15)
			return []*Term{
				And(Add(a, Shl(b, Int(4))), low), And(Add(Rem(x, Int(16)), Int(16)), low), And(Xor(x, Int(48)), low),
				And(Single(Mul(Single(Add(And(x, Int(63)), a)), b)), low), Shl(x, Add(n, Int(64))), And(Abs(x), one),
				UShr(Or(Shl(a, Int(4)), And(b, low)), Int(4)), Shr(Add(Shl(a, Int(4)), And(b, low)), Int(4)),
				And(Single(Or(Single(Shr(x, Int(2))), y)), low), Or(Single(Sub(a, And(b, Int(31)))), Not(low)),
				Narrow(Single(Add(SignExtend(As(Int16s, Narrow(x))), As(Int32s, Or(x, Int(1<<20)))))),
				And(Single(Select(p, Or(a, Int(32)), Single(Not(And(b, low))))), low),
			}
		}).
		Do("the same, without the ops on bits of an operand that it ignores", dropUndemandedBits)
}

// maxDemandDepth is how many levels of ops are rebuilt over a simpler operand.
const maxDemandDepth = 4

func dropUndemandedBits(s nodes.Scratch, m Match) nodes.ID {
	root := m.Root
	all := ones(s.Type(root).Width())
	if s.Op(root) == nodes.And || s.Op(root) == nodes.Or || s.Op(root) == nodes.Narrow || s.Op(s.Arg(root, 1)) == nodes.Const {
		return withSimplerOperands(s, root, all, maxDemandDepth, s.Uses(root) > 0)
	}
	count := s.Arg(root, 1)
	demanded := uint64(s.Type(root).Width() - 1)
	if simpler := simplerValue(s, count, demanded, maxDemandDepth, diesWith(s.View, root, count)); simpler != count {
		return s.Like(root, s.Arg(root, 0), simpler)
	}
	return root
}

// lowBitsThrough returns the bits that can carry into any of the demanded ones.
func lowBitsThrough(demanded uint64) uint64 { return ones(bits.Len64(demanded)) }

// simplerValue returns n, or a lighter node that agrees with it on the demanded bits. It builds on n's operands
// only if n dies.
func simplerValue(s nodes.Scratch, n nodes.ID, demanded uint64, depth int, dies bool) nodes.ID {
	if s.NumArgs(n) == 0 || !s.Floats(n) {
		return n
	}
	if operand := bypass(s.View, n, demanded); operand != n {
		return operand
	}
	if !dies || depth == 0 {
		return n
	}
	t := s.Type(n)
	switch count, isConstant := constantOperand(s.View, n); {
	case s.Op(n) == nodes.Shr && isConstant && demanded&^(ones(t.Width())>>count) == 0:
		return s.New(nodes.UShr, t, s.Arg(n, 0), s.Arg(n, 1))
	case s.Op(n) == nodes.Sub && mayOnes(s.View, s.Arg(n, 0))&lowBitsThrough(demanded) == 0:
		return s.New(nodes.Neg, t, s.Arg(n, 1))
	case s.Op(n) == nodes.SignExtend && demanded>>s.Type(s.Arg(n, 0)).Width() == 0:
		return s.New(nodes.ZeroExtend, t, s.Arg(n, 0))
	}
	return withSimplerOperands(s, n, demanded, depth-1, true)
}

// bypass returns an operand of n that agrees with it on the demanded bits, or else n.
func bypass(v nodes.View, n nodes.ID, demanded uint64) nodes.ID {
	x := v.Arg(n, 0)
	switch op := v.Op(n); op {
	case nodes.And, nodes.Or, nodes.Xor, nodes.Add, nodes.Sub:
		y := v.Arg(n, 1)
		if leavesAlone(v, op, x, y, demanded) {
			return x
		}
		if op != nodes.Sub && leavesAlone(v, op, y, x, demanded) {
			return y
		}
	case nodes.Neg, nodes.Abs:
		if demanded == 1 {
			return x
		}
	case nodes.Rem:
		if divisor, ok := constantOperand(v, n); ok && divisor&(divisor-1) == 0 && demanded < divisor {
			return x
		}
	case nodes.SignExtend:
		if v.Op(x) == nodes.Narrow && v.Type(v.Arg(x, 0)) == v.Type(n) && demanded>>v.Type(x).Width() == 0 {
			return v.Arg(x, 0)
		}
	case nodes.Shr:
		count, ok := constantOperand(v, n)
		if ok && hasConstant(v, x, nodes.Shl, count) && demanded&^(ones(v.Type(n).Width())>>count) == 0 {
			return v.Arg(x, 0)
		}
	}
	return n
}

// leavesAlone reports whether applying an op with y changes none of the demanded bits of x.
func leavesAlone(v nodes.View, op nodes.Op, x, y nodes.ID, demanded uint64) bool {
	switch op {
	case nodes.And:
		return demanded&mayOnes(v, x)&^v.Stamp(y).Ones() == 0
	case nodes.Or:
		return demanded&mayOnes(v, y)&^v.Stamp(x).Ones() == 0
	case nodes.Xor:
		return demanded&mayOnes(v, y) == 0
	}
	added := mayOnes(v, y) & lowBitsThrough(demanded)
	return added == 0 || op == nodes.Add && added&demanded == 0 && added&mayOnes(v, x) == 0
}

// withSimplerOperands passes the demand on to n's operands, and rebuilds n if one of them gets simpler.
func withSimplerOperands(s nodes.Scratch, n nodes.ID, demanded uint64, depth int, dies bool) nodes.ID {
	demanded, first, last := operandDemand(s.View, n, demanded)
	for i := first; i <= last; i++ {
		operand := s.Arg(n, i)
		if simpler := simplerValue(s, operand, demanded, depth, dies && s.Uses(operand) == 1); simpler != operand {
			var args [3]nodes.ID
			for j := range s.NumArgs(n) {
				args[j] = s.Arg(n, j)
			}
			args[i] = simpler
			return s.Like(n, args[:s.NumArgs(n)]...)
		}
	}
	return n
}

// operandDemand returns the bits that n needs of its operands from first to last. It needs all of the others.
func operandDemand(v nodes.View, n nodes.ID, demanded uint64) (ofOperands uint64, first, last int) {
	t := v.Type(n)
	constant, isConstant := constantOperand(v, n)
	switch op := v.Op(n); {
	case op == nodes.And && isConstant:
		return demanded & constant, 0, 0
	case op == nodes.Or && isConstant:
		return demanded &^ constant, 0, 0
	case isBitwise(op):
		return demanded, 0, 1
	case op == nodes.Add || op == nodes.Sub || op == nodes.Mul:
		return lowBitsThrough(demanded), 0, 1
	case op == nodes.Select:
		return demanded, 1, 2
	case op == nodes.Not || op == nodes.Narrow:
		return demanded, 0, 0
	case op == nodes.ZeroExtend && v.Type(v.Arg(n, 0)).IsInt():
		return v.Type(v.Arg(n, 0)).Truncate(demanded), 0, 0
	case op == nodes.Neg || op == nodes.Shl && !isConstant:
		return lowBitsThrough(demanded), 0, 0
	case op == nodes.Shl:
		return demanded >> constant, 0, 0
	case op == nodes.UShr && isConstant:
		return t.Truncate(demanded << constant), 0, 0
	case op == nodes.Shr && isConstant:
		return t.Truncate(demanded<<constant) | 1<<(t.Width()-1), 0, 0
	}
	return 0, 0, -1
}
