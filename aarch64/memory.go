package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// A pairing is two adjacent accesses that become one instruction. It is made when the later one is selected, and
// is waiting for the earlier one.
type pairing struct{ earlier, later nodes.ID }

// selectAccess selects a load or a store. A load extends a narrow integer with zeros.
func (s *selector) selectAccess(n nodes.ID) {
	t, isLoad := s.AccessType(n), s.Op(n) == nodes.Load
	if s.paired.earlier == n {
		if isLoad { // a pair of loads takes the place of the earlier one, a pair of stores that of the later
			s.emitPair(s.paired)
		}
		return
	}
	if p := (pairing{s.Prev(n), n}); s.canPair(p) {
		if s.paired = p; isLoad {
			s.Value(p.earlier)
		} else {
			s.emitPair(p)
		}
		return
	}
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
	value := s.Arg(n, 2)
	if bits, ok := s.Constant(value); ok && bits == 0 && s.Type(value).Size() <= 8 && !inVectorRegister(s.Type(value)) {
		return zeroRegister()
	}
	return s.Use(value)
}

func inVectorRegister(t nodes.Type) bool { return t.IsVector() || t.IsFloat() }

// address returns the address of an access, in which an index is shifted no more than the instruction can.
func (s *selector) address(n nodes.ID) codegen.Address {
	return s.Address(n, uint8(log2(s.AccessType(n).Size())))
}

func (s *selector) canPair(p pairing) bool {
	if s.Op(p.earlier) != s.Op(p.later) || s.Access(p.earlier).Volatile || s.Access(p.later).Volatile {
		return false
	}
	t, other := s.AccessType(p.later), s.AccessType(p.earlier)
	if t.Size() < 4 || t.Size() != other.Size() || inVectorRegister(t) != inVectorRegister(other) {
		return false
	}
	if s.Op(p.earlier) == nodes.Load && !s.needsRegister(p.earlier) {
		return false
	}
	a, b := s.address(p.earlier), s.address(p.later)
	low, distance := min(a.Offset, b.Offset), int64(a.Offset)-int64(b.Offset)
	a.Offset = b.Offset
	return a == b && max(distance, -distance) == int64(t.Size()) && asm.FitsPair(t.Size(), int64(low))
}

// needsRegister reports whether a load has a user which will not perform it by itself.
func (s *selector) needsRegister(load nodes.ID) bool {
	for user := range s.Users(load) {
		return s.Uses(load) > 1 || s.Op(user) != nodes.SignExtend
	}
	return false
}

func (s *selector) emitPair(p pairing) {
	low, high := p.earlier, p.later
	a := s.address(low)
	if other := s.address(high); other.Offset < a.Offset {
		low, high, a = high, low, other
	}
	isLoad := s.Op(low) == nodes.Load
	s.Count(either(isLoad, loadedPair, storedPair))
	inst := form(opAddress, either(isLoad, asm.LDP, asm.STP), sizeOfBytes(s.AccessType(low).Size()), 0, a.Offset)
	s.Emit(inst, s.transferred(low), s.transferred(high), lir.Use(s.indexedBase(a)))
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
	base := lir.Use(s.indexedBase(a))
	if asm.FitsOffset(bytes, int64(a.Offset)) {
		s.Emit(form(opAddress, op, size, 0, a.Offset), register, base)
		return
	}
	inst := form(opIndexed, op, size, 0, 0)
	inst.Scale = uint8(asm.Unsigned64)
	s.Emit(inst, register, base, lir.Use(s.Const(nodes.I64, uint64(a.Offset))))
}

// indexedBase returns an address without its offset.
func (s *selector) indexedBase(a codegen.Address) lir.Value {
	switch {
	case a.Index == nodes.None:
		return s.Value(a.Base)
	case a.Shift > maxExtendedShift:
		return s.compute(nodes.I64, form(opShifted, asm.ADD, asm.Double, 0, int32(a.Shift)), s.Value(a.Base), s.ZeroExtended(a.Index))
	}
	// The shifted form is the faster on some cores, but it needs all 64 bits.
	inst := form(opShifted, asm.ADD, asm.Double, 0, int32(a.Shift))
	if s.Type(a.Index) == nodes.I32 {
		inst.Op, inst.Scale = opExtended, uint8(asm.Unsigned32)
	}
	return s.compute(nodes.I64, inst, s.Value(a.Base), s.Value(a.Index))
}
