package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// extension returns the instruction that extends a value of type t to at least size bytes.
func extension(t nodes.Type, signed bool, size asm.Size) lir.Inst {
	switch from := t.Size(); {
	case from == 1 && signed:
		return plain(asm.MOVSXB, size)
	case from == 2 && signed:
		return plain(asm.MOVSXW, size)
	case from == 4 && signed:
		return plain(asm.MOVSXD, asm.Qword)
	case from == 1:
		return plain(asm.MOVZXB, asm.Dword)
	case from == 2:
		return plain(asm.MOVZXW, asm.Dword)
	default:
		return plain(asm.MOV, asm.Size(from))
	}
}

// Extend defines to as the integer from, of type t, extended to 64 bits.
func (s *selector) Extend(to, from lir.Value, t nodes.Type, signed bool) {
	s.Emit(extension(t, signed, asm.Qword), lir.Def(to), lir.UseAny(from))
}

// extended returns the integer n extended to size bytes. A doubleword has zeros above it.
func (s *selector) extended(n nodes.ID, signed bool, size asm.Size) lir.Value {
	t := s.Type(n)
	if t.Size() >= int(size) {
		return s.Value(n)
	}
	wide := nodes.IntType(8 * int(size))
	if c, ok := s.ExtendedConst(n, signed, wide); ok {
		return c
	}
	switch {
	case signed && t == nodes.Bool:
		return s.apply(plain(asm.NEG, size), s.extended(n, false, size))
	case !signed && (t == nodes.I32 || s.Op(n) == nodes.Load || s.isSetByFlags(n)):
		return s.ZeroExtended(n)
	}
	result := s.Temp(wide)
	if s.OwnsLoad(n) {
		s.Count(extendingLoad)
		s.emitAt(extension(t, signed, size), n, lir.Def(result))
	} else {
		s.Emit(extension(t, signed, size), lir.Def(result), lir.UseAny(s.Value(n)))
	}
	return result
}

func (s *selector) selectConversion(n nodes.ID) {
	x := s.Arg(n, 0)
	to, from, result := s.Type(n), s.Type(x), s.Value(n)
	switch op := s.Op(n); op {
	case nodes.SignExtend, nodes.ZeroExtend:
		signed := op == nodes.SignExtend && (from == nodes.Bool || s.ArgStamp(n, 0).Min() < 0)
		s.Alias(result, s.extended(x, signed, sizeOf(to)))
	case nodes.Narrow:
		switch {
		case to == nodes.Bool:
			s.Emit(immediate(asm.AND, asm.Dword, 1), lir.DefTied(result), s.Use(x))
		case s.MustZeroExtend(n) && s.Stamp(x).UMax()>>32 != 0:
			s.Extend(result, s.Value(x), to, false)
		default:
			s.Alias(result, s.Value(x))
		}
	case nodes.IntToFloat:
		// The instruction keeps the rest of its destination: merging into zero spares it the wait for an old value.
		size := sizeOf(from)
		inst := plain(byFloat(to, asm.CVTSI2SS, asm.CVTSI2SD), size)
		s.emitDyadic(inst, result, s.Const(to, 0), lir.UseAny(s.extended(x, true, size)))
	case nodes.FloatToInt:
		s.emitFloatToInt(result, to, from, s.Value(x))
	case nodes.FloatConvert:
		s.emitDyadic(plain(byFloat(from, asm.CVTSS2SD, asm.CVTSD2SS), asm.NoSize), result, s.Value(x), s.Use(x))
	default:
		s.Emit(plain(s.simd(wordMove(to)), asm.NoSize), lir.Def(result), s.Use(x))
	}
}

func (s *selector) emitFloatToInt(result lir.Value, to, from nodes.Type, x lir.Value) {
	inst := plain(s.simd(byFloat(from, asm.CVTTSS2SI, asm.CVTTSD2SI)), sizeOf(to))
	inst.Op, inst.Imm = opFloatToInt, int64(from.Size())
	if to.Size() >= 4 {
		s.Emit(inst, lir.Def(result), lir.Use(x))
		return
	}
	const wide = nodes.I32
	whole, capped, highest := s.Temp(wide), s.Temp(wide), signBit(to)-1
	s.Emit(inst, lir.Def(whole), lir.Use(x))
	s.emitExtreme(capped, nodes.Min, wide, whole, s.Const(wide, highest))
	s.emitExtreme(result, nodes.Max, wide, capped, s.Const(wide, wide.Truncate(^highest)))
}
