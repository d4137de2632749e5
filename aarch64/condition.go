package aarch64

import (
	"math/bits"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

var relations = [...]asm.Cond{
	codegen.Equal: asm.Equal, codegen.NotEqual: asm.NotEqual,
	codegen.Less: asm.Less, codegen.GreaterEqual: asm.GreaterEqual, codegen.Greater: asm.Greater, codegen.LessEqual: asm.LessEqual,
	codegen.Below: asm.Below, codegen.AboveEqual: asm.AboveEqual, codegen.Above: asm.Above, codegen.BelowEqual: asm.BelowEqual,
}

// Condition selects a test of a register for the Bool c, or else sets the flags by it.
func (s *selector) Condition(c nodes.ID) codegen.Test {
	if s.comparesIntegers(c) {
		if test, ok := s.testRegister(c); ok {
			return test
		}
	} else if !s.isCondition(c) {
		return codegen.Test{Cond: bitSet, Value: s.Value(c)}
	}
	return codegen.Test{Cond: lir.Cond(s.flags(c))}
}

// isCondition reports whether a scalar is made from the flags, and so is 0 or 1 in all 64 bits.
func (s *selector) isCondition(n nodes.ID) bool {
	n, _ = s.WithoutNot(n)
	return codegen.IsComparison(s.Op(n)) || s.isChain(n)
}

func (s *selector) comparesIntegers(c nodes.ID) bool {
	op := s.Op(c)
	return (op == nodes.Eq || op == nodes.Lt || op == nodes.Below) && !s.Type(s.Arg(c, 0)).IsFloat()
}

// testRegister returns the test for a comparison that asks only for a sign, one bit, or zero.
func (s *selector) testRegister(c nodes.ID) (codegen.Test, bool) {
	x, r, y := s.Comparison(c)
	t := s.Type(x)
	bit, cond := t.Width()-1, bitClear
	switch from, mask, isMasked := s.maskOf(x); {
	case r == codegen.Less && s.IsInt(y, 0):
		cond = bitSet
	case r == codegen.Greater && s.IsInt(y, -1):
	case r != codegen.Equal || !s.IsInt(y, 0):
		return codegen.Test{}, false
	case isMasked && bits.OnesCount64(mask) == 1:
		x, bit = from, bits.TrailingZeros64(mask)
	case s.Owns(x, nodes.And):
		return codegen.Test{}, false
	default:
		s.Count(jumpOnZero)
		return codegen.Test{Cond: isZero, Size: uint8(max(t.Size(), 4)), Value: s.zeroTested(x)}, true
	}
	s.Count(jumpOnBit)
	return codegen.Test{Cond: cond, Value: s.Value(x), Imm: int64(bit)}, true
}

// zeroTested returns a register that is zero just when n is.
func (s *selector) zeroTested(n nodes.ID) lir.Value {
	if s.Op(n) == nodes.MaskBits && s.Type(s.Arg(n, 0)).Size() == vectorBytes {
		s.Count(testedLanes)
		return s.laneNibbles(s.Arg(n, 0))
	}
	return s.extended(n, false, sizeOf(s.Type(n)))
}

// flags sets the flags by the Bool c, and returns the condition that stands for true.
func (s *selector) flags(c nodes.ID) asm.Cond {
	c, negated := s.WithoutNot(c)
	cond := asm.NotEqual
	switch op := s.Op(c); {
	case s.isChain(c):
		cond = s.compareTwice(c)
	case !codegen.IsComparison(op):
		s.Emit(immediate(asm.TST, asm.Word, 1), s.Use(c))
	case op >= nodes.AddOverflows:
		cond = s.checkOverflow(c)
	case s.comparesIntegers(c):
		cond = s.compareIntegers(c)
	default:
		cond = s.compareFloats(c)
	}
	return either(negated, cond.Not(), cond)
}

func (s *selector) compareIntegers(c nodes.ID) asm.Cond {
	x, r, y := s.Comparison(c)
	t, cond := s.Type(x), relations[r]
	size := sizeOf(t)
	if r == codegen.Equal && s.IsInt(y, 0) && s.Owns(x, nodes.And) && s.testMask(x) {
		return cond
	}
	if isNarrow(t) {
		signed := r == codegen.Less || r == codegen.Greater
		left := lir.Use(s.extended(x, signed, size))
		if value, ok := s.Constant(y); ok && t.Signed(value) >= 0 && asm.FitsArithmetic(int64(value)) {
			s.Emit(immediate(asm.CMP, size, int64(value)), left)
		} else if ok || t == nodes.Bool || s.Op(y) == nodes.Load && !signed {
			s.Emit(plain(asm.CMP, size), left, lir.Use(s.extended(y, signed, size)))
		} else {
			s.emitFlexible(asm.CMP, size, flexible{y, opExtended, uint8(extension(t, signed)), 0}, left)
		}
		return cond
	}
	if inst, ok := s.arithmeticImmediate(asm.CMP, asm.CMN, y); ok {
		s.Emit(inst, s.Use(x))
		return cond
	}
	first, last, swapped := s.flexibleLast(x, y, canExtend)
	s.emitFlexible(asm.CMP, size, last, s.Use(first))
	return either(swapped, cond.Swap(), cond)
}

// testMask sets the flags by the And n without computing it, if no undefined bit can get through.
func (s *selector) testMask(n nodes.ID) bool {
	t := s.Type(n)
	x, y := s.Args(n)
	if inst, ok := s.logicalImmediate(asm.TST, y); ok {
		s.Emit(inst, s.Use(x))
	} else if isNarrow(t) {
		return false
	} else {
		first, last, _ := s.flexibleLast(x, y, canRotate)
		s.emitFlexible(asm.TST, sizeOf(t), last, s.Use(first))
	}
	s.Count(testedMask)
	return true
}

func (s *selector) compareFloats(c nodes.ID) asm.Cond {
	x, y := s.Arg(c, 0), s.Arg(c, 1)
	size, cond := sizeOf(s.Type(x)), asm.Equal
	isZero := func(n nodes.ID) bool { return s.Op(n) == nodes.Const && s.Aux(n) == 0 }
	// Of the ways to say less and greater, these are the ones that NaN fails.
	swapped := isZero(x)
	switch s.Op(c) {
	case nodes.Lt:
		cond = either(swapped, asm.Greater, asm.Below)
	case nodes.Le:
		cond = either(swapped, asm.GreaterEqual, asm.BelowEqual)
	}
	if swapped {
		x, y = y, x
	}
	if isZero(y) {
		s.Emit(immediate(asm.FCMP, size, 0), s.Use(x))
	} else {
		s.Emit(plain(asm.FCMP, size), s.Use(x), s.Use(y))
	}
	return cond
}

func (s *selector) checkOverflow(c nodes.ID) asm.Cond {
	x, y := s.Args(c)
	t := s.Type(x)
	size := sizeOf(t)
	op, opposite := asm.CMN, asm.CMP
	switch s.Op(c) {
	case nodes.MulOverflows:
		return s.checkProduct(x, y)
	case nodes.SubOverflows:
		op, opposite = opposite, op
	}
	if isNarrow(t) { // at the top of a word, they overflow alike
		spare := 32 - t.Width()
		top := s.compute(nodes.I32, immediate(asm.LSL, size, int64(spare)), s.Value(x))
		s.emitFlexible(op, size, flexible{y, opShifted, uint8(asm.Left), spare}, lir.Use(top))
	} else if inst, ok := s.arithmeticImmediate(op, opposite, y); ok {
		s.Emit(inst, s.Use(x))
	} else {
		s.Emit(plain(op, size), s.Use(x), s.Use(y))
	}
	return asm.Overflow
}

// checkProduct compares the exact product with its low part, extended by its sign.
func (s *selector) checkProduct(x, y nodes.ID) asm.Cond {
	t := s.Type(x)
	left, right := s.extended(x, true, asm.Word), s.extended(y, true, asm.Word)
	if t == nodes.I64 {
		inst := form(opShifted, asm.CMP, asm.Double, 0, 63)
		inst.Scale = uint8(asm.RightSigned)
		high := s.compute(t, plain(asm.SMULH, asm.Double), left, right)
		s.Emit(inst, lir.Use(high), lir.Use(s.compute(t, plain(asm.MUL, asm.Double), left, right)))
		return asm.NotEqual
	}
	inst := form(opExtended, asm.CMP, asm.Double, 0, 0)
	inst.Scale = uint8(extension(t, true))
	product := s.compute(nodes.I64, plain(asm.SMULL, asm.Double), left, right)
	s.Emit(inst, lir.Use(product), lir.Use(product))
	return asm.NotEqual
}

// isChain reports whether c is an And or Or of two comparisons, of which the second can be made conditional.
func (s *selector) isChain(c nodes.ID) bool {
	if s.Type(c) != nodes.Bool || s.Op(c) != nodes.And && s.Op(c) != nodes.Or {
		return false
	}
	first, _ := s.WithoutNot(s.Arg(c, 0))
	second, _ := s.WithoutNot(s.Arg(c, 1))
	return codegen.IsComparison(s.Op(first)) && s.comparesIntegers(second) && !isNarrow(s.Type(s.Arg(second, 0)))
}

// flagsWhere gives, for each condition on integers, a value of NZCV for which it holds.
var flagsWhere = [...]int32{
	asm.Equal: 4, asm.NotEqual: 0, asm.AboveEqual: 2, asm.Below: 0, asm.Above: 2, asm.BelowEqual: 0,
	asm.GreaterEqual: 0, asm.Less: 8, asm.Greater: 0, asm.LessEqual: 4,
}

// compareTwice makes the second comparison of a chain only if the first leaves the answer open.
func (s *selector) compareTwice(c nodes.ID) asm.Cond {
	s.Count(chainedCompare)
	open := s.flags(s.Arg(c, 0))
	second, negated := s.WithoutNot(s.Arg(c, 1))
	x, r, y := s.Comparison(second)
	cond := either(negated, relations[r].Not(), relations[r])
	settled := cond.Not()
	if s.Op(c) == nodes.Or {
		open, settled = open.Not(), cond
	}
	inst := conditional(asm.CCMP, sizeOf(s.Type(x)), open)
	inst.Op, inst.Disp = opChain, flagsWhere[settled]
	if value, ok := s.Int(y); ok && value >= 0 && value < 32 {
		inst.Op, inst.Imm = opChainImm, value
		s.Emit(inst, s.Use(x))
	} else {
		s.Emit(inst, s.Use(x), s.Use(y))
	}
	return cond
}

func (s *selector) selectSelect(n nodes.ID) {
	t, then, otherwise := s.Type(n), s.Arg(n, 1), s.Arg(n, 2)
	size, cond := sizeOf(t), s.flags(s.Arg(n, 0))
	if t.IsFloat() {
		s.Emit(conditional(asm.FCSEL, size, cond), s.def(n), s.Use(then), s.Use(otherwise))
		return
	}
	op, source := s.modified(otherwise)
	if other, from := s.modified(then); op == asm.CSEL && other != asm.CSEL {
		op, source, then, cond = other, from, otherwise, cond.Not()
	}
	if op != asm.CSEL {
		s.Count(modifyingSelect)
	}
	last := zeroRegister()
	if source != nodes.None {
		last = s.useOrZero(source)
	}
	s.Emit(conditional(op, size, cond), s.def(n), s.useOrZero(then), last)
}

// modified returns the selecting instruction that makes n from x on the way. None stands for zero.
func (s *selector) modified(n nodes.ID) (op asm.Op, x nodes.ID) {
	switch {
	case s.IsInt(n, 1):
		return asm.CSINC, nodes.None
	case s.IsInt(n, -1):
		return asm.CSINV, nodes.None
	case s.Owns(n, nodes.Add) && s.IsInt(s.Arg(n, 1), 1):
		return asm.CSINC, s.Arg(n, 0)
	case s.Owns(n, nodes.Not) && s.Type(n) != nodes.Bool:
		return asm.CSINV, s.Arg(n, 0)
	case s.Owns(n, nodes.Neg):
		return asm.CSNEG, s.Arg(n, 0)
	}
	return asm.CSEL, n
}
