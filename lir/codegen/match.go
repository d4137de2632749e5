package codegen

import (
	"slices"

	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// OperandType returns the type that decides which instructions a node needs.
func OperandType(v nodes.View, n nodes.ID) nodes.Type {
	switch {
	case v.Is(n, nodes.Accesses):
		return v.AccessType(n)
	case v.NumArgs(n) == 0 || v.Op(n) == nodes.State:
		return v.Type(n)
	}
	return v.Type(v.Arg(n, 0))
}

// IsComparison reports whether an op compares its arguments or tests for overflow.
func IsComparison(op nodes.Op) bool { return op >= nodes.Eq && op <= nodes.MulOverflows }

// Use reads a node's value from a register.
func (s *Selector) Use(n nodes.ID) lir.Operand { return lir.Use(s.Value(n)) }

// IsInt reports whether n is the constant that Int would return as want.
func (s *Selector) IsInt(n nodes.ID, want int64) bool {
	c, ok := s.Int(n)
	return ok && c == want
}

// ExtendedConst returns n extended to a wider type, if it is a constant.
func (s *Selector) ExtendedConst(n nodes.ID, signed bool, wide nodes.Type) (lir.Value, bool) {
	bits, ok := s.Constant(n)
	if !ok {
		return lir.NoValue, false
	}
	if signed {
		bits = wide.Truncate(uint64(s.Type(n).Signed(bits)))
	}
	return s.Const(wide, bits), true
}

// ArgStamp returns what is known of an argument of n, where n is computed.
func (s *Selector) ArgStamp(n nodes.ID, i int) stamp.Stamp { return s.Stamp(s.g.Arg(n, i)) }

// Int returns the value of a scalar constant that is not a float, extended by its sign. True is 1.
func (s *Selector) Int(n nodes.ID) (int64, bool) {
	if s.Op(n) != nodes.Const {
		return 0, false
	}
	switch t := s.Type(n); t {
	case nodes.Bool, nodes.Ref:
		return int64(s.Aux(n)), true
	case nodes.I8, nodes.I16, nodes.I32, nodes.I64:
		return t.Signed(s.Aux(n)), true
	}
	return 0, false
}

// Args returns the two arguments of n. If they commute and one is a constant, it comes second.
func (s *Selector) Args(n nodes.ID) (x, y nodes.ID) {
	x, y = s.Arg(n, 0), s.Arg(n, 1)
	if s.Op(x) == nodes.Const && s.Is(n, nodes.Commutative) {
		return y, x
	}
	return x, y
}

// Owns reports whether n has the given op and can be folded into its user without being computed twice, or more
// often than it would be.
func (s *Selector) Owns(n nodes.ID, op nodes.Op) bool {
	return s.Op(n) == op && s.schedule.Uses(n) == 1 && s.schedule.BlockOf(n) == s.block
}

// OwnsLoad reports whether n is a load that the instruction being selected may perform in its stead.
func (s *Selector) OwnsLoad(n nodes.ID) bool {
	return s.Owns(n, nodes.Load) && s.schedule.SeeSameMemory(n, s.node) && !s.Access(n).Volatile
}

// Updates reports whether the load n, which is owned, reads the very place that a store writes.
func (s *Selector) Updates(store, n nodes.ID) bool {
	if !s.OwnsLoad(n) || s.Arg(n, 0) != s.Arg(store, 0) || s.Arg(n, 1) != s.Arg(store, 1) {
		return false
	}
	read, written := s.Access(n), s.Access(store)
	return read.Offset == written.Offset && read.Shift == written.Shift && !written.Volatile
}

// A pair is two nodes that one instruction computes, at the place of the first.
type pair struct{ first, second nodes.ID }

// pairDistance is how many nodes apart the two of a pair may be.
const pairDistance = 24

// Pair is for an instruction with two results, such as a quotient and a remainder. It looks for a node near n that
// applies the other op to the same arguments. If that comes earlier, n is left to it, and Pair reports deferred.
// Otherwise it returns the value to define along with n's, if any.
func (s *Selector) Pair(n nodes.ID, other nodes.Op) (second lir.Value, deferred bool) {
	if i := slices.IndexFunc(s.pairs, func(p pair) bool { return p.first == n }); i >= 0 {
		second = s.Value(s.pairs[i].second)
		s.pairs = slices.Delete(s.pairs, i, i+1)
		return second, false
	}
	x, y := s.Arg(n, 0), s.Arg(n, 1)
	for _, p := range s.earlier[max(0, len(s.earlier)-pairDistance):] {
		if s.Op(p) != other || slices.ContainsFunc(s.pairs, func(taken pair) bool { return taken.first == p }) {
			continue
		}
		if s.Arg(p, 0) == x && s.Arg(p, 1) == y || s.Is(n, nodes.Commutative) && s.Arg(p, 0) == y && s.Arg(p, 1) == x {
			s.Value(p)
			s.pairs = append(s.pairs, pair{p, n})
			return lir.NoValue, true
		}
	}
	return lir.NoValue, false
}

// An Address is Base + Index<<Shift + Offset. Index may be None; if it is an I32, it is unsigned, so take its value
// with [Selector.ZeroExtended] or extend it in the instruction.
type Address struct {
	Base, Index nodes.ID
	Shift       uint8
	Offset      int32
}

// addressSteps bounds the arithmetic that is folded into one address.
const addressSteps = 4

// Address returns the address of a memory access, with as much of its arithmetic folded in as is exact. It raises
// Shift no higher than maxShift.
func (s *Selector) Address(access nodes.ID, maxShift uint8) Address {
	payload := s.Access(access)
	a := Address{Base: s.Arg(access, 0), Shift: payload.Shift, Offset: payload.Offset}
	index := s.g.Arg(access, 1) // with its Pis, for their stamps
	for range addressSteps {
		if s.Op(a.Base) != nodes.Add {
			break
		}
		x, y := s.Args(a.Base)
		if c, ok := s.Int(y); ok && !s.schedule.ReplacesPhi(a.Base) && a.add(c, 0) {
			a.Base = x
		} else if index == nodes.None && s.Owns(a.Base, nodes.Add) {
			if s.Op(x) == nodes.Shl {
				x, y = y, x
			}
			a.Base, index, a.Shift = x, y, 0
		} else {
			break
		}
	}
	for step := 0; step < addressSteps && index != nodes.None; step++ {
		simpler, ok := s.foldIndex(&a, index, maxShift)
		if !ok {
			break
		}
		index = simpler
	}
	a.Index = s.schedule.WithoutPi(index)
	return a
}

// add adds c<<shift to the offset, if the sum fits.
func (a *Address) add(c int64, shift uint8) bool {
	sum := int64(a.Offset) + c<<shift
	if c != int64(int32(c)) || sum != int64(int32(sum)) {
		return false
	}
	a.Offset = int32(sum)
	return true
}

// foldIndex moves the last step in computing an index into a, and returns what is left.
func (s *Selector) foldIndex(a *Address, index nodes.ID, maxShift uint8) (nodes.ID, bool) {
	n := s.schedule.WithoutPi(index)
	wide := s.Type(n) == nodes.I64
	switch s.Op(n) {
	case nodes.Const:
		return nodes.None, a.add(int64(s.Aux(n)), a.Shift)
	case nodes.ZeroExtend, nodes.SignExtend:
		fits := s.Op(n) == nodes.ZeroExtend || s.ArgStamp(n, 0).Min() >= 0
		return s.g.Arg(n, 0), fits && s.Type(s.Arg(n, 0)) == nodes.I32
	case nodes.Add:
		c, ok := s.Int(s.Arg(n, 1))
		if !ok || s.schedule.ReplacesPhi(n) {
			break
		}
		// The 32-bit sum must not wrap, as the address would not.
		x := s.ArgStamp(n, 0)
		exact := wide || x.Min() >= 0 && (c >= 0 || x.Min()+c >= 0 || s.Stamp(index).Min() >= 0)
		return s.g.Arg(n, 0), exact && a.add(c, a.Shift)
	case nodes.Shl:
		c, ok := s.Int(s.Arg(n, 1))
		if ok && c >= 0 && c <= int64(maxShift)-int64(a.Shift) && (wide || s.ArgStamp(n, 0).UMax()<<c < 1<<32) {
			a.Shift += uint8(c)
			return s.g.Arg(n, 0), true
		}
	}
	return nodes.None, false
}

// A Relation is an outcome of comparing two integers. Opposite ones differ in their lowest bit.
type Relation uint8

// The relations. The last four are unsigned.
const (
	Equal Relation = iota
	NotEqual
	Less
	GreaterEqual
	Greater
	LessEqual
	Below
	AboveEqual
	Above
	BelowEqual
)

// Swap returns the relation that holds once the operands have changed places.
func (r Relation) Swap() Relation {
	return [...]Relation{Equal, NotEqual, Greater, LessEqual, Less, GreaterEqual, Above, BelowEqual, Below, AboveEqual}[r]
}

// Comparison reads an Eq, Lt or Below of integers as a relation between x and y. A constant comes second.
func (s *Selector) Comparison(c nodes.ID) (x nodes.ID, r Relation, y nodes.ID) {
	switch s.Op(c) {
	case nodes.Lt:
		r = Less
	case nodes.Below:
		r = Below
	}
	x, y = s.Arg(c, 0), s.Arg(c, 1)
	if s.Op(x) == nodes.Const {
		return y, r.Swap(), x
	}
	return x, r, y
}

// WithoutNot strips negations from a Bool or a mask, and reports whether there was an odd number.
func (s *Selector) WithoutNot(c nodes.ID) (_ nodes.ID, negated bool) {
	c = s.schedule.WithoutPi(c)
	for range 2 { // a canonical graph has one at most, and a long chain must not be walked by each of its links
		if s.Op(c) == nodes.Not {
			c, negated = s.Arg(c, 0), !negated
		}
	}
	return c, negated
}

// Test selects what a jump needs in order to tell whether the Bool c is true.
func (s *Selector) Test(c nodes.ID) Test {
	c, negated := s.WithoutNot(c)
	test := s.backend.Condition(c)
	if negated {
		test.Cond = test.Cond.Not()
	}
	return test
}
