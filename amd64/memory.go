package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

const (
	maxScaleShift = 3
	regionBytes   = 1 << 30
)

// emitAt emits inst with the given operands and then the address of an access.
func (s *selector) emitAt(inst lir.Inst, access nodes.ID, operands ...lir.Operand) {
	a := s.Address(access, maxScaleShift)
	index := s.ZeroExtended(a.Index)
	if a.Shift > maxScaleShift && index != lir.NoValue {
		// A multiplication would change the flags, which the instruction may be about to read.
		for ; a.Shift > maxScaleShift; a.Shift -= maxScaleShift {
			scaled := s.Temp(nodes.I64)
			s.emitLEA(scaled, asm.Qword, lir.NoValue, index, maxScaleShift, 0)
			index = scaled
		}
	}
	inst.Op += withAddress
	inst.Scale, inst.Disp = 1<<a.Shift, a.Offset
	var base lir.Value
	if address, ok := s.Constant(a.Base); ok && a.Offset < regionBytes {
		// Variables at fixed addresses share a register with the start of their region, or need none.
		start := address &^ (regionBytes - 1)
		if int64(address)+int64(a.Offset) == int64(int32(address)+a.Offset) {
			start = 0
		} else {
			base = s.Const(nodes.I64, start)
		}
		inst.Disp += int32(address - start)
	} else {
		base = s.Value(a.Base)
	}
	var all [5]lir.Operand
	s.Emit(inst, append(append(all[:0], operands...), lir.Use(base), lir.Use(index))...)
}

// emitInto is emitAt for an instruction whose first operand is the address.
func (s *selector) emitInto(inst lir.Inst, access nodes.ID, operands ...lir.Operand) {
	inst.Op += addressFirst
	s.emitAt(inst, access, operands...)
}

func (s *selector) emitLEA(result lir.Value, size asm.Size, base, index lir.Value, shift, offset int64) {
	inst := plain(asm.LEA, size)
	inst.Op += withAddress
	inst.Scale, inst.Disp = 1<<shift, int32(offset)
	s.Emit(inst, lir.Def(result), lir.Use(base), lir.Use(index))
}

// transfer returns the instruction that loads or stores a float or vector of 4 bytes or more.
func (s *selector) transfer(t nodes.Type) lir.Inst {
	switch t.Size() {
	case 4:
		return plain(s.simd(asm.MOVSS), asm.NoSize)
	case 8:
		return plain(s.simd(asm.MOVSD), asm.NoSize)
	}
	return plain(s.simd(asm.MOVUPS), asm.Size(t.Size()))
}

// selectLoad extends a narrow integer with zeros.
func (s *selector) selectLoad(n nodes.ID) {
	t, result := s.Type(n), s.Value(n)
	switch {
	case t.IsVector() && t.Size() == 2:
		word := s.Temp(nodes.I32)
		s.emitAt(extension(nodes.I16, false, asm.Dword), n, lir.Def(word))
		s.Emit(plain(s.simd(asm.MOVD), asm.NoSize), lir.Def(result), lir.Use(word))
	case t.IsVector() || t.IsFloat():
		s.emitAt(s.transfer(t), n, lir.Def(result))
	default:
		s.emitAt(extension(t, false, asm.Qword), n, lir.Def(result))
	}
}

func (s *selector) selectStore(n nodes.ID) {
	value := s.Arg(n, 2)
	t := s.Type(value)
	size := asm.Size(t.Size())
	bits, isConstant := s.Constant(value)
	switch c := t.Signed(bits); {
	case t.IsVector() && size == 2:
		word := s.Temp(nodes.I32)
		s.Emit(plain(s.simd(asm.MOVD), asm.NoSize), lir.Def(word), s.Use(value))
		s.emitInto(plain(asm.MOV, size), n, lir.Use(word))
	case isConstant && !t.IsVector() && c == int64(int32(c)):
		s.Count(storedImmediate)
		s.emitInto(immediate(asm.MOV, size, c), n)
	case t.IsVector() || t.IsFloat():
		s.emitInto(s.transfer(t), n, s.Use(value))
	case s.Owns(value, nodes.ByteSwap) && s.features.has(MOVBE) && size > asm.Byte:
		s.Count(swappingAccess)
		s.emitInto(plain(asm.MOVBE, size), n, s.Use(s.Arg(value, 0)))
	case !s.selectUpdate(n, value):
		s.emitInto(plain(asm.MOV, size), n, s.Use(value))
	}
}

// selectUpdate selects one instruction for a store of what is computed from the place stored to.
func (s *selector) selectUpdate(store, value nodes.ID) bool {
	op := arithmetic(s.Op(value))
	if op == 0 || !s.Owns(value, s.Op(value)) {
		return false
	}
	x, y := s.Args(value)
	if op != asm.SUB && s.Updates(store, y) {
		x, y = y, x
	}
	if !s.Updates(store, x) {
		return false
	}
	s.Count(updatedMemory)
	size := asm.Size(s.Type(value).Size())
	if c, ok := s.imm32(y); ok {
		s.emitInto(immediate(op, size, c), store)
	} else {
		s.emitInto(plain(op, size), store, s.Use(y))
	}
	return true
}
