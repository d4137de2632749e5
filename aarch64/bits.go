package aarch64

import (
	"math/bits"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

func (s *selector) selectShift(n nodes.ID) {
	t, op, x := s.Type(n), s.Op(n), s.Arg(n, 0)
	size, result := sizeOf(t), s.Value(n)
	count, isConstant := s.shiftCount(n)
	switch {
	case op == nodes.Rol:
		s.selectRotate(n)
	case !isConstant && op == nodes.Shl:
		s.define(result, plain(asm.LSL, size), s.Value(x), s.variableCount(n))
	case !isConstant:
		signed := op == nodes.Shr
		s.define(result, plain(either(signed, asm.ASR, asm.LSR), size), s.extended(x, signed, size), s.variableCount(n))
	case op == nodes.Shl:
		s.selectLeftShift(n, count)
	default:
		s.selectRightShift(n, count)
	}
}

// variableCount returns the count of a shift. The instruction masks it only for a full word or more.
func (s *selector) variableCount(n nodes.ID) lir.Value {
	t, count := s.Type(n), s.Value(s.Arg(n, 1))
	if isNarrow(t) {
		return s.compute(t, immediate(asm.AND, asm.Word, int64(t.Width()-1)), count)
	}
	return count
}

// selectRotate rotates right, as there is no instruction for left. A narrow integer is repeated to fill the word.
func (s *selector) selectRotate(n nodes.ID) {
	t, by := s.Type(n), s.Arg(n, 1)
	size, x := sizeOf(t), s.extended(s.Arg(n, 0), false, asm.Word)
	for width := t.Width(); width < 32; width *= 2 {
		inst := form(opShifted, asm.ORR, size, 0, int32(width))
		x = s.compute(t, inst, x, x)
	}
	switch count, isConstant := s.shiftCount(n); {
	case isConstant:
		s.define(s.Value(n), immediate(asm.ROR, size, int64(-count&(t.Width()-1))), x)
	case s.Op(by) == nodes.Neg:
		s.define(s.Value(n), plain(asm.ROR, size), x, s.Value(s.Arg(by, 0)))
	default:
		s.define(s.Value(n), plain(asm.ROR, size), x, s.compute(t, plain(asm.NEG, size), s.Value(by)))
	}
}

// A run is a field of adjacent bits.
type run struct{ low, width int }

func (r run) mask() uint64 { return (1<<r.width - 1) << r.low }

func runOf(mask uint64) (run, bool) {
	r := run{bits.TrailingZeros64(mask), bits.OnesCount64(mask)}
	return r, mask != 0 && r.mask() == mask
}

// maskOf reads n as x and a constant, if n's user can do the And.
func (s *selector) maskOf(n nodes.ID) (x nodes.ID, mask uint64, ok bool) {
	if !s.Owns(n, nodes.And) {
		return nodes.None, 0, false
	}
	x, y := s.Args(n)
	mask, ok = s.Constant(y)
	return x, mask, ok
}

// lowBitsOf reads n as the low bits of x, extended with zeros or by their sign.
func (s *selector) lowBitsOf(n nodes.ID) (x nodes.ID, width int, signed, ok bool) {
	if x, signed, ok := s.extensionOf(n); ok {
		return x, s.Type(x).Width(), signed, true
	}
	x, mask, ok := s.maskOf(n)
	r, isRun := runOf(mask)
	return x, r.width, false, ok && isRun && r.low == 0
}

func (s *selector) selectLeftShift(n nodes.ID, count int) {
	t, x := s.Type(n), s.Arg(n, 0)
	if from, width, signed, ok := s.lowBitsOf(x); ok {
		s.Count(fieldPlacement)
		s.Emit(field(either(signed, asm.SBFIZ, asm.UBFIZ), sizeOf(t), count, min(width, t.Width()-count)), s.def(n), s.Use(from))
		return
	}
	s.Emit(immediate(asm.LSL, sizeOf(t), int64(count)), s.def(n), s.Use(x))
}

func (s *selector) selectRightShift(n nodes.ID, count int) {
	t, x, signed := s.Type(n), s.Arg(n, 0), s.Op(n) == nodes.Shr
	size, op := sizeOf(t), either(signed, asm.SBFX, asm.UBFX)
	if from, left, ok := s.shiftBy(x, nodes.Shl); ok && left <= count {
		s.emitExtraction(n, op, from, run{count - left, t.Width() - count})
		return
	}
	if from, mask, ok := s.maskOf(x); ok && !signed {
		if r, ok := runOf(mask >> count); ok && r.low == 0 {
			s.emitExtraction(n, op, from, run{count, r.width})
			return
		}
	}
	if isNarrow(t) {
		s.Emit(field(op, size, count, t.Width()-count), s.def(n), s.Use(x))
		return
	}
	s.Emit(immediate(either(signed, asm.ASR, asm.LSR), size, int64(count)), s.def(n), s.Use(x))
}

func (s *selector) emitExtraction(n nodes.ID, op asm.Op, from nodes.ID, r run) {
	s.Count(fieldExtraction)
	s.Emit(field(op, sizeOf(s.Type(n)), r.low, r.width), s.def(n), s.Use(from))
}

// selectMaskedField selects the And n, if it keeps one field of a shifted value.
func (s *selector) selectMaskedField(n nodes.ID) bool {
	t := s.Type(n)
	x, y := s.Args(n)
	mask, isConstant := s.Constant(y)
	r, isRun := runOf(mask)
	if !isConstant || !isRun {
		return false
	}
	if from, count, ok := s.shiftBy(x, nodes.UShr); ok && r.low == 0 {
		s.emitExtraction(n, asm.UBFX, from, run{count, min(r.width, t.Width()-count)})
	} else if from, count, ok := s.shiftBy(x, nodes.Shr); ok && r.low == 0 && count+r.width <= t.Width() {
		s.emitExtraction(n, asm.UBFX, from, run{count, r.width})
	} else if from, count, ok := s.shiftBy(x, nodes.Shl); ok && r.low == count {
		s.Count(fieldPlacement)
		s.Emit(field(asm.UBFIZ, sizeOf(t), r.low, r.width), s.def(n), s.Use(from))
	} else {
		return false
	}
	return true
}

// selectMerge selects the Or n, if its sides are complementary fields.
func (s *selector) selectMerge(n nodes.ID) bool {
	x, y := s.Args(n)
	return s.selectInsertion(n, x, y) || s.selectInsertion(n, y, x) || s.selectDoubleShift(n, x, y) || s.selectDoubleShift(n, y, x)
}

// selectInsertion selects n, which is x | y, if x has a field cleared and y has nothing but that field.
func (s *selector) selectInsertion(n, x, y nodes.ID) bool {
	t := s.Type(n)
	into, kept, ok := s.maskOf(x)
	hole, isRun := runOf(t.Truncate(^kept))
	if !ok || !isRun || t == nodes.Bool {
		return false
	}
	from, filled, ok := s.placedField(y)
	if !ok || filled != hole {
		return false
	}
	s.Count(fieldInsertion)
	s.Emit(field(asm.BFI, sizeOf(t), hole.low, hole.width), lir.DefTied(s.Value(n)), s.Use(into), s.Use(from))
	return true
}

// placedField reads n as the low bits of x at some place, among zeros.
func (s *selector) placedField(n nodes.ID) (x nodes.ID, at run, ok bool) {
	if shifted, mask, ok := s.maskOf(n); ok {
		at, isRun := runOf(mask)
		if x, count, ok := s.shiftBy(shifted, nodes.Shl); ok && count == at.low {
			return x, at, isRun
		}
		return shifted, at, isRun && at.low == 0
	}
	x, at.low, ok = s.shiftBy(n, nodes.Shl)
	at.width = s.Type(n).Width() - at.low
	if !ok {
		return nodes.None, run{}, false
	}
	if narrow, width, signed, ok := s.lowBitsOf(x); ok && !signed {
		x, at.width = narrow, min(width, at.width)
	}
	return x, at, true
}

// selectDoubleShift selects n, which is x | y, if those are the two halves of a shift across two registers.
func (s *selector) selectDoubleShift(n, x, y nodes.ID) bool {
	t := s.Type(n)
	high, left, isLeft := s.shiftBy(x, nodes.Shl)
	low, right, isRight := s.shiftBy(y, nodes.UShr)
	if !isLeft || !isRight || left+right != t.Width() || isNarrow(t) {
		return false
	}
	s.Count(doubleShift)
	s.Emit(immediate(asm.EXTR, sizeOf(t), int64(right)), s.def(n), s.Use(high), s.Use(low))
	return true
}

// selectBits selects the counts and reversals of bits.
func (s *selector) selectBits(n nodes.ID) {
	t, x, result := s.Type(n), s.Arg(n, 0), s.Value(n)
	size := sizeOf(t)
	spare := int64(max(32-t.Width(), 0))
	switch op := s.Op(n); op {
	case nodes.PopCount: // only vectors can count
		bytes := s.compute(nodes.F64, plain(asm.FMOV, size), s.extended(x, false, size))
		counts := s.compute(nodes.F64, plain(asm.CNT, asm.V8B), bytes)
		s.define(result, plain(asm.FMOV, asm.Word), s.compute(nodes.F64, plain(asm.ADDV, asm.V8B), counts))
	case nodes.LeadingZeros:
		s.defineAdjusted(result, plain(asm.CLZ, size), s.extended(x, false, size), asm.SUB, spare)
	case nodes.TrailingZeros:
		v := s.Value(x)
		if isNarrow(t) {
			v = s.compute(t, immediate(asm.ORR, size, 1<<t.Width()), v)
		}
		s.define(result, plain(asm.CLZ, size), s.compute(t, plain(asm.RBIT, size), v))
	case nodes.ByteSwap, nodes.BitReverse:
		s.defineAdjusted(result, plain(either(op == nodes.ByteSwap, asm.REV, asm.RBIT), size), s.Value(x), asm.LSR, spare)
	default:
		s.Unsupported(n)
	}
}

// defineAdjusted defines result by inst, and corrects it by adjust for the spare bits above a narrow integer.
func (s *selector) defineAdjusted(result lir.Value, inst lir.Inst, x lir.Value, adjust asm.Op, spare int64) {
	if spare != 0 {
		inst, x = immediate(adjust, asm.Word, spare), s.compute(nodes.I32, inst, x)
	}
	s.define(result, inst, x)
}
