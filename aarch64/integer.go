package aarch64

import (
	"math"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

func (s *selector) selectInteger(n nodes.ID) {
	t, x := s.Type(n), s.Arg(n, 0)
	size := sizeOf(t)
	switch op := s.Op(n); op {
	case nodes.Add:
		s.selectAdd(n, size)
	case nodes.Sub:
		s.selectSubtract(n, size)
	case nodes.And:
		s.selectLogical(n, asm.AND, asm.BIC)
	case nodes.Or:
		s.selectLogical(n, asm.ORR, asm.ORN)
	case nodes.Xor:
		s.selectLogical(n, asm.EOR, asm.EON)
	case nodes.Mul:
		s.emitProduct(n, n, lir.NoValue, false)
	case nodes.MulHigh, nodes.UMulHigh:
		s.selectMultiplyHigh(n, op == nodes.MulHigh)
	case nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem:
		s.selectDivide(n, op == nodes.Div || op == nodes.Rem, op == nodes.Rem || op == nodes.URem)
	case nodes.Neg:
		s.emitNegation(n, x)
	case nodes.Not:
		s.selectNot(n, size)
	case nodes.Abs:
		v := s.extended(x, true, size)
		s.Emit(immediate(asm.CMP, size, 0), lir.Use(v))
		s.define(s.Value(n), conditional(asm.CNEG, size, asm.Less), v)
	case nodes.Min, nodes.Max, nodes.UMin, nodes.UMax:
		s.selectExtreme(n, size)
	case nodes.Shl, nodes.Shr, nodes.UShr, nodes.Rol:
		s.selectShift(n)
	default:
		s.selectBits(n)
	}
}

func (s *selector) selectAdd(n nodes.ID, size asm.Size) {
	x, y := s.Args(n)
	if inst, ok := s.arithmeticImmediate(asm.ADD, asm.SUB, y); ok {
		s.Emit(inst, s.def(n), s.Use(x))
		return
	}
	switch {
	case s.Owns(y, nodes.Mul):
		s.emitProduct(n, y, s.Value(x), false)
	case s.Owns(x, nodes.Mul):
		s.emitProduct(n, x, s.Value(y), false)
	case s.isCounted(y):
		s.emitCount(n, x, y)
	case s.isCounted(x):
		s.emitCount(n, y, x)
	default:
		first, last, _ := s.flexibleLast(x, y, canExtend)
		s.emitFlexible(asm.ADD, size, last, s.def(n), s.Use(first))
	}
}

// isCounted reports whether n is a condition as 0 or 1.
func (s *selector) isCounted(n nodes.ID) bool {
	return s.Owns(n, nodes.ZeroExtend) && s.Type(s.Arg(n, 0)) == nodes.Bool
}

// emitCount defines n as x plus such a condition.
func (s *selector) emitCount(n, x, counted nodes.ID) {
	s.Count(modifyingSelect)
	s.Emit(conditional(asm.CINC, sizeOf(s.Type(n)), s.flags(s.Arg(counted, 0))), s.def(n), s.Use(x))
}

func (s *selector) selectSubtract(n nodes.ID, size asm.Size) {
	x, y := s.Args(n)
	switch inst, ok := s.arithmeticImmediate(asm.SUB, asm.ADD, y); {
	case ok:
		s.Emit(inst, s.def(n), s.Use(x))
	case s.IsInt(x, 0):
		s.emitNegation(n, y)
	case s.Owns(y, nodes.Mul):
		s.emitProduct(n, y, s.Value(x), true)
	default:
		s.emitFlexible(asm.SUB, size, s.flexible(y, canExtend), s.def(n), s.Use(x))
	}
}

func (s *selector) emitNegation(n, x nodes.ID) {
	if s.Owns(x, nodes.Mul) {
		s.emitProduct(n, x, lir.NoValue, true)
		return
	}
	s.emitFlexible(asm.NEG, sizeOf(s.Type(n)), s.flexible(x, canShift), s.def(n))
}

// emitProduct defines n as base, which may be absent, plus or minus a product.
func (s *selector) emitProduct(n, product nodes.ID, base lir.Value, subtract bool) {
	ops := [...]asm.Op{asm.MUL, asm.MADD, asm.MSUB}
	x, y := s.Args(product)
	var left, right lir.Value
	if narrow, signed, ok := s.extensionOf(x); ok && s.Type(narrow) == nodes.I32 {
		if right = s.lowWord(y, signed); right != lir.NoValue {
			s.Count(multiplyLong)
			left, ops = s.Value(narrow), [...]asm.Op{asm.UMULL, asm.UMADDL, asm.UMSUBL}
			if signed {
				ops = [...]asm.Op{asm.SMULL, asm.SMADDL, asm.SMSUBL}
			}
		}
	}
	if left == lir.NoValue {
		left, right = s.Value(x), s.Value(y)
	}
	size := sizeOf(s.Type(n))
	if n == product {
		s.define(s.Value(n), plain(ops[0], size), left, right)
		return
	}
	s.Count(multiplyAdd)
	s.define(s.Value(n), plain(either(subtract, ops[2], ops[1]), size), left, right, base)
}

// lowWord returns a value whose low word, extended as given, is the I64 n. It returns NoValue if there is none.
func (s *selector) lowWord(n nodes.ID, signed bool) lir.Value {
	if narrow, alike, ok := s.extensionOf(n); ok && alike == signed && s.Type(narrow) == nodes.I32 {
		return s.Value(narrow)
	}
	switch known := s.Stamp(n); {
	case known.IsEmpty():
	case signed && known.Min() >= math.MinInt32 && known.Max() <= math.MaxInt32, !signed && known.UMax() <= math.MaxUint32:
		return s.Value(n)
	}
	return lir.NoValue
}

func either[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// selectLogical selects op, or inverting if that saves a Not.
func (s *selector) selectLogical(n nodes.ID, op, inverting asm.Op) {
	if op == asm.AND && s.selectMaskedField(n) || op == asm.ORR && s.selectMerge(n) {
		return
	}
	t := s.Type(n)
	x, y := s.Args(n)
	if inst, ok := s.logicalImmediate(op, y); ok {
		s.Emit(inst, s.def(n), s.Use(x))
		return
	}
	if s.Owns(x, nodes.Not) {
		x, y = y, x
	}
	// Inverting all bits of a Bool leaves it 0 or 1 only after an And.
	if s.Owns(y, nodes.Not) && (t != nodes.Bool || op == asm.AND) {
		s.Count(invertedOperand)
		s.emitFlexible(inverting, sizeOf(t), s.flexible(s.Arg(y, 0), canRotate), s.def(n), s.Use(x))
		return
	}
	first, last, _ := s.flexibleLast(x, y, canRotate)
	s.emitFlexible(op, sizeOf(t), last, s.def(n), s.Use(first))
}

func (s *selector) selectNot(n nodes.ID, size asm.Size) {
	switch x := s.Arg(n, 0); {
	case s.Type(n) == nodes.Bool:
		s.Emit(immediate(asm.EOR, size, 1), s.def(n), s.Use(x))
	case s.Owns(x, nodes.Xor):
		s.Count(invertedOperand)
		first, last, _ := s.flexibleLast(s.Arg(x, 0), s.Arg(x, 1), canRotate)
		s.emitFlexible(asm.EON, size, last, s.def(n), s.Use(first))
	default:
		s.emitFlexible(asm.MVN, size, s.flexible(x, canRotate), s.def(n))
	}
}

func (s *selector) selectMultiplyHigh(n nodes.ID, signed bool) {
	t := s.Type(n)
	if t == nodes.I64 {
		s.selectPlain(n, either(signed, asm.SMULH, asm.UMULH), asm.Double)
		return
	}
	x, y := s.extended(s.Arg(n, 0), signed, asm.Word), s.extended(s.Arg(n, 1), signed, asm.Word)
	product := s.compute(nodes.I64, plain(either(signed, asm.SMULL, asm.UMULL), asm.Double), x, y)
	s.define(s.Value(n), immediate(asm.LSR, asm.Double, int64(t.Width())), product)
}

// selectDivide needs no test for the lowest integer over -1, which the instruction wraps as the op does.
func (s *selector) selectDivide(n nodes.ID, signed, remainder bool) {
	t := s.Type(n)
	size := sizeOf(t)
	x, y := s.extended(s.Arg(n, 0), signed, size), s.extended(s.Arg(n, 1), signed, size)
	divide := plain(either(signed, asm.SDIV, asm.UDIV), size)
	if remainder {
		s.define(s.Value(n), plain(asm.MSUB, size), s.compute(t, divide, x, y), y, x)
		return
	}
	s.define(s.Value(n), divide, x, y)
}

func (s *selector) selectExtreme(n nodes.ID, size asm.Size) {
	op := s.Op(n)
	signed := op == nodes.Min || op == nodes.Max
	keep := either(signed, asm.Less, asm.Below)
	if op == nodes.Max || op == nodes.UMax {
		keep = keep.Swap()
	}
	x, y := s.Args(n)
	left, right := s.extended(x, signed, size), lir.NoValue
	if !s.IsInt(y, 0) {
		right = s.extended(y, signed, size)
	}
	s.Emit(plain(asm.CMP, size), lir.Use(left), lir.Use(right))
	s.define(s.Value(n), conditional(asm.CSEL, size, keep), left, right)
}
