package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// selectAccess selects a load or a store. A load extends a narrow integer with zeros.
func (s *selector) selectAccess(n nodes.ID) {
	t, isLoad := s.AccessType(n), s.Op(n) == nodes.Load
	op := either(isLoad, asm.LDR, asm.STR)
	switch t {
	case nodes.I8:
		op = either(isLoad, asm.LDRB, asm.STRB)
	case nodes.I16:
		op = either(isLoad, asm.LDRH, asm.STRH)
	}
	s.emitAt(op, sizeOfBytes(t.Size()), n, s.transferred(n))
}

// transferred returns the register that an access loads or stores.
func (s *selector) transferred(n nodes.ID) lir.Operand {
	if s.Op(n) == nodes.Load {
		return s.def(n)
	}
	return s.useOrZero(s.Arg(n, 2))
}

// address returns the address of an access, in which an index is shifted no more than the instruction can.
func (s *selector) address(n nodes.ID) codegen.Address {
	return s.Address(n, uint8(log2(s.AccessType(n).Size())))
}

// emitAt emits op with a register and the address of an access. An address has an index or an offset, not both.
func (s *selector) emitAt(op asm.Op, size asm.Size, access nodes.ID, register lir.Operand) {
	a, bytes := s.address(access), s.AccessType(access).Size()
	if a.Index != nodes.None && a.Offset == 0 && (a.Shift == 0 || 1<<a.Shift == bytes) {
		inst := form(opIndexed, op, size, 0, int32(a.Shift))
		inst.Scale = uint8(extension(s.Type(a.Index), false))
		s.Emit(inst, register, s.Use(a.Base), s.Use(a.Index))
		return
	}
	if asm.FitsOffset(bytes, int64(a.Offset)) {
		inst := form(opAddress, op, size, 0, a.Offset)
		if (op == asm.LDR || op == asm.STR) && bytes >= 4 && !s.Access(access).Volatile {
			inst.Imm = pairable
		}
		s.Emit(inst, register, lir.Use(s.indexedBase(a, addressSum)))
		return
	}
	inst := form(opIndexed, op, size, 0, 0)
	inst.Scale = uint8(asm.Unsigned64)
	s.Emit(inst, register, lir.Use(s.indexedBase(a, 0)), lir.Use(s.Const(nodes.I64, uint64(a.Offset))))
}

// indexedBase returns an address without its offset. The sum has the given mark.
func (s *selector) indexedBase(a codegen.Address, mark int64) lir.Value {
	if a.Index == nodes.None {
		return s.Value(a.Base)
	}
	inst := form(opShifted, asm.ADD, asm.Double, mark, int32(a.Shift))
	if s.Type(a.Index) == nodes.I64 || a.Shift > maxExtendedShift {
		return s.compute(nodes.I64, inst, s.Value(a.Base), s.ZeroExtended(a.Index))
	}
	inst.Op, inst.Scale = opExtended, uint8(asm.Unsigned32)
	return s.compute(nodes.I64, inst, s.Value(a.Base), s.Value(a.Index))
}
