package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// A flexible operand is the last one of an arithmetic or logical instruction: a register that is shifted or
// extended on the way in.
type flexible struct {
	node   nodes.ID
	form   lir.Op // opPlain, opShifted or opExtended
	way    uint8  // an asm.Shift or an asm.Extension
	amount int
}

// What an instruction can do to its last operand besides shifting it.
type ability uint8

const (
	canShift ability = iota
	canExtend
	canRotate
)

// shiftBy reads n as a shift or rotation of the given kind by a constant other than zero, which n's user can do.
func (s *selector) shiftBy(n nodes.ID, op nodes.Op) (x nodes.ID, count int, ok bool) {
	if !s.Owns(n, op) {
		return nodes.None, 0, false
	}
	count, ok = s.shiftCount(n)
	return s.Arg(n, 0), count, ok && count != 0
}

func (s *selector) shiftCount(n nodes.ID) (int, bool) {
	count, ok := s.Int(s.Arg(n, 1))
	return int(count) & (s.Type(n).Width() - 1), ok
}

// extensionOf reads n as an extension which its user can do, and which no load does for free.
func (s *selector) extensionOf(n nodes.ID) (x nodes.ID, signed, ok bool) {
	signed = s.Owns(n, nodes.SignExtend)
	if !signed && !s.Owns(n, nodes.ZeroExtend) {
		return nodes.None, false, false
	}
	x = s.Arg(n, 0)
	return x, signed, s.Type(x) != nodes.Bool && s.Op(x) != nodes.Load
}

// extension returns the way to extend a value of type t.
func extension(t nodes.Type, signed bool) asm.Extension {
	way := asm.Unsigned8 + asm.Extension(log2(t.Size()))
	if signed {
		way += asm.Signed8
	}
	return way
}

const maxExtendedShift = 4

// flexible returns n as a last operand, with as much of its computation folded in as the instruction can do.
func (s *selector) flexible(n nodes.ID, can ability) flexible {
	t, op := s.Type(n), s.Op(n)
	x, count, isShift := nodes.None, 0, false
	if op >= nodes.Shl && op <= nodes.Rol {
		x, count, isShift = s.shiftBy(n, op)
	}
	if can == canExtend {
		extended := n
		if isShift && op == nodes.Shl && count <= maxExtendedShift {
			extended = x
		}
		if narrow, signed, ok := s.extensionOf(extended); ok {
			return flexible{narrow, opExtended, uint8(extension(s.Type(narrow), signed)), count}
		}
	}
	switch {
	case !isShift:
	case op == nodes.Shl:
		return flexible{x, opShifted, uint8(asm.Left), count}
	case isNarrow(t): // undefined bits would move down
	case op == nodes.UShr:
		return flexible{x, opShifted, uint8(asm.Right), count}
	case op == nodes.Shr:
		return flexible{x, opShifted, uint8(asm.RightSigned), count}
	case can == canRotate:
		return flexible{x, opShifted, uint8(asm.RotateRight), t.Width() - count}
	}
	return flexible{node: n, form: opPlain}
}

// flexibleLast returns x and y in that order, or in the other if only then something folds, and tells which.
func (s *selector) flexibleLast(x, y nodes.ID, can ability) (first nodes.ID, last flexible, swapped bool) {
	last = s.flexible(y, can)
	if last.form == opPlain {
		if other := s.flexible(x, can); other.form != opPlain {
			return y, other, true
		}
	}
	return x, last, false
}

// emitFlexible emits op with the given operands and then last.
func (s *selector) emitFlexible(op asm.Op, size asm.Size, last flexible, operands ...lir.Operand) {
	switch last.form {
	case opShifted:
		s.Count(shiftedOperand)
	case opExtended:
		s.Count(extendedOperand)
	}
	inst := form(last.form, op, size, 0, int32(last.amount))
	inst.Scale = last.way
	s.Emit(inst, append(append(make([]lir.Operand, 0, 3), operands...), s.Use(last.node))...)
}

// arithmeticImmediate returns the instruction that does op, or else its opposite, with the constant n.
func (s *selector) arithmeticImmediate(op, opposite asm.Op, n nodes.ID) (lir.Inst, bool) {
	c, ok := s.Int(n)
	if c < 0 {
		op, c = opposite, -c
	}
	return immediate(op, sizeOf(s.Type(n)), c), ok && asm.FitsArithmetic(c)
}

// logicalImmediate returns the instruction that does op with the constant n.
func (s *selector) logicalImmediate(op asm.Op, n nodes.ID) (lir.Inst, bool) {
	mask, ok := s.Constant(n)
	t := s.Type(n)
	size := sizeOf(t)
	// The bits above a narrow integer do not matter, so its pattern may as well repeat there.
	for width := t.Width(); op != asm.TST && t != nodes.Bool && width < 32; width *= 2 {
		mask |= mask << width
	}
	if !ok || !asm.FitsLogical(size, int64(mask)) {
		return lir.Inst{}, false
	}
	s.Count(bitmaskImmediate)
	return immediate(op, size, int64(mask)), true
}
