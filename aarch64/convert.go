package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// extender returns the instruction that extends an integer of type t to size. A word has zeros above it.
func extender(t nodes.Type, signed bool, size asm.Size) lir.Inst {
	switch {
	case t == nodes.I64 || t == nodes.I32 && !signed:
		return plain(asm.MOV, sizeOf(t))
	case t == nodes.Bool:
		return field(either(signed, asm.SBFX, asm.UBFX), size, 0, 1)
	case signed:
		return plain([...]asm.Op{asm.SXTB, asm.SXTH, asm.SXTW}[log2(t.Size())], size)
	}
	return plain(either(t == nodes.I8, asm.UXTB, asm.UXTH), asm.Word)
}

// Extend defines to as the integer from, of type t, extended to 64 bits.
func (s *selector) Extend(to, from lir.Value, t nodes.Type, signed bool) {
	s.define(to, extender(t, signed, asm.Double), from)
}

// extended returns the integer n extended to size, unless it is as wide already.
func (s *selector) extended(n nodes.ID, signed bool, size asm.Size) lir.Value {
	t, wide := s.Type(n), either(size == asm.Word, nodes.I32, nodes.I64)
	if t.Size() >= wide.Size() {
		return s.Value(n)
	}
	if constant, ok := s.ExtendedConst(n, signed, wide); ok {
		return constant
	}
	switch op := s.Op(n); {
	case !signed && (t == nodes.I32 || op == nodes.Load || s.isCondition(n)):
		return s.ZeroExtended(n)
	case s.isCondition(n):
		return s.compute(wide, conditional(asm.CSETM, size, s.flags(n)))
	case s.OwnsLoad(n):
		s.Count(extendingLoad)
		result := s.Temp(wide)
		s.emitAt([...]asm.Op{asm.LDRSB, asm.LDRSH, asm.LDRSW}[log2(t.Size())], size, n, lir.Def(result))
		return result
	}
	return s.compute(wide, extender(t, signed, size), s.Value(n))
}

func (s *selector) selectConversion(n nodes.ID) {
	x := s.Arg(n, 0)
	to, from, result := s.Type(n), s.Type(x), s.Value(n)
	switch op := s.Op(n); op {
	case nodes.SignExtend, nodes.ZeroExtend:
		signed := op == nodes.SignExtend && (from == nodes.Bool || s.ArgStamp(n, 0).Min() < 0)
		s.Alias(result, s.extended(x, signed, sizeOf(to)))
	case nodes.Narrow:
		if to == nodes.Bool || s.MustZeroExtend(n) && s.Stamp(x).UMax()>>32 != 0 {
			s.Extend(result, s.Value(x), to, false)
		} else {
			s.Alias(result, s.Value(x))
		}
	case nodes.IntToFloat:
		s.define(result, plain(either(to == nodes.F32, asm.SCVTFS, asm.SCVTFD), sizeOf(from)), s.extended(x, true, sizeOf(from)))
	case nodes.FloatToInt:
		s.selectFloatToInt(n)
	case nodes.FloatConvert:
		s.selectPlain(n, asm.FCVT, sizeOf(to))
	default:
		s.selectPlain(n, asm.FMOV, sizeOf(to))
	}
}

// selectFloatToInt relies on the instruction, which saturates and gives 0 for NaN as the op does. For a narrow
// integer it goes through a vector's lane, which can be narrowed with saturation.
func (s *selector) selectFloatToInt(n nodes.ID) {
	x := s.Arg(n, 0)
	to, from := s.Type(n), s.Type(x)
	if !isNarrow(to) {
		s.selectPlain(n, either(from == nodes.F32, asm.FCVTZSS, asm.FCVTZSD), sizeOf(to))
		return
	}
	s.define(s.Value(n), fromLane(asm.UMOV, laneSize(to), 0), s.floatsToInts(s.Value(x), from, to))
}
