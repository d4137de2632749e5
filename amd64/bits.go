package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

func (s *selector) selectShift(n nodes.ID) {
	t, result := s.Type(n), s.Value(n)
	size, mask := sizeOf(t), int64(t.Width()-1)
	op, flagless := asm.SHL, asm.SHLX
	var x lir.Value
	switch s.Op(n) {
	case nodes.Shl:
		x = s.Value(s.Arg(n, 0))
	case nodes.Shr:
		op, flagless, x = asm.SAR, asm.SARX, s.extended(s.Arg(n, 0), true, size)
	case nodes.UShr:
		op, flagless, x = asm.SHR, asm.SHRX, s.extended(s.Arg(n, 0), false, size)
	default:
		op, flagless, x, size = asm.ROL, 0, s.Value(s.Arg(n, 0)), asm.Size(t.Size())
	}
	bmi2 := s.features.has(BMI2)
	c, isConstant := s.Int(s.Arg(n, 1))
	switch c &= mask; {
	case isConstant && op == asm.SHL && c == 1:
		s.Emit(lir.Inst{Op: opAdd, Code: uint16(asm.ADD), Size: uint8(size)}, lir.DefReuse(result), lir.Use(x), lir.Use(x))
	case isConstant && op == asm.ROL && bmi2 && size >= asm.Dword:
		s.Emit(immediate(asm.RORX, size, -c&mask), lir.Def(result), lir.UseAny(x))
	case isConstant:
		s.Emit(immediate(op, size, c), lir.DefTied(result), lir.Use(x))
	default:
		count := s.Value(s.Arg(n, 1))
		if t.Size() < 4 && op != asm.ROL {
			count = s.apply(immediate(asm.AND, asm.Dword, mask), count)
		}
		if bmi2 && flagless != 0 {
			s.Emit(plain(flagless, size), lir.Def(result), lir.UseAny(x), lir.Use(count))
		} else {
			s.Emit(plain(op, size), lir.DefTied(result), lir.Use(x), lir.UseFixed(count, rcx))
		}
	}
}

// selectBits selects the ops that count or move bits.
func (s *selector) selectBits(n nodes.ID) {
	t, result, x := s.Type(n), s.Value(n), s.Arg(n, 0)
	size := sizeOf(t)
	switch s.Op(n) {
	case nodes.PopCount:
		s.emitCount(asm.POPCNT, result, x, size)
	case nodes.LeadingZeros:
		s.selectLeadingZeros(n)
	case nodes.TrailingZeros:
		s.selectTrailingZeros(n)
	case nodes.ByteSwap:
		switch {
		case t == nodes.I8:
			s.Alias(result, s.Value(x))
		case t == nodes.I16:
			s.Emit(immediate(asm.ROL, asm.Word, 8), lir.DefTied(result), s.Use(x))
		case s.features.has(MOVBE) && s.folds(x, size):
			s.Count(swappingAccess)
			s.emitAt(plain(asm.MOVBE, size), x, lir.Def(result))
		default:
			s.Emit(plain(asm.BSWAP, size), lir.DefTied(result), s.Use(x))
		}
	case nodes.Compress:
		s.Emit(plain(asm.PEXT, size), lir.Def(result), s.Use(x), lir.UseAny(s.extended(s.Arg(n, 1), false, size)))
	case nodes.Expand:
		s.Emit(plain(asm.PDEP, size), lir.Def(result), s.Use(x), lir.UseAny(s.Value(s.Arg(n, 1))))
	default:
		s.Unsupported(n)
	}
}

// emitCount counts bits of x, extended with zeros. Some CPUs wait for the old contents of the destination, so the
// source's register is the best.
func (s *selector) emitCount(op asm.Op, result lir.Value, x nodes.ID, size asm.Size) {
	s.Emit(plain(op, size), lir.DefReuse(result), lir.UseAny(s.extended(x, false, size)))
}

func (s *selector) selectLeadingZeros(n nodes.ID) {
	t, result, x := s.Type(n), s.Value(n), s.Arg(n, 0)
	size, width := sizeOf(t), int64(t.Width())
	if s.features.has(LZCNT) && t.Size() >= 4 {
		s.emitCount(asm.LZCNT, result, x, size)
		return
	}
	highest := s.Temp(t)
	s.emitCount(asm.BSR, highest, x, size)
	if s.ArgStamp(n, 0).Contains(0) {
		found := highest
		highest = s.Temp(t)
		s.moveIf(highest, lir.Cond(asm.Equal), size, found, s.Const(t, uint64(2*width-1)))
	}
	s.Emit(immediate(asm.XOR, asm.Dword, width-1), lir.DefTied(result), lir.Use(highest))
}

func (s *selector) selectTrailingZeros(n nodes.ID) {
	t, result, x := s.Type(n), s.Value(n), s.Value(s.Arg(n, 0))
	size, op := sizeOf(t), asm.BSF
	if s.features.has(BMI1) {
		op = asm.TZCNT
	}
	switch {
	case t.Size() < 4:
		x = s.apply(immediate(asm.OR, size, 1<<t.Width()), x)
	case op == asm.BSF && s.ArgStamp(n, 0).Contains(0):
		lowest := s.Temp(t)
		s.Emit(plain(op, size), lir.DefReuse(lowest), lir.UseAny(x))
		s.moveIf(result, lir.Cond(asm.Equal), size, lowest, s.Const(t, uint64(t.Width())))
		return
	}
	s.Emit(plain(op, size), lir.DefReuse(result), lir.UseAny(x))
}
