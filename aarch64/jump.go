package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
)

// LoopAlignment is what common cores fetch at once.
func (e *emitter) LoopAlignment() int { return 16 }

// Unreachable emits an instruction that faults.
func (e *emitter) Unreachable() { e.a.Emit(asm.BRK, asm.NoSize, asm.Imm(0)) }

// Jump jumps.
func (e *emitter) Jump(to asm.Label) { e.a.Jump(to) }

// JumpIf jumps by the flags or by a register.
func (e *emitter) JumpIf(c lir.Cond, inst *lir.Inst, tested lir.Location, to asm.Label) {
	switch c {
	case isZero, isNotZero:
		e.a.JumpIfZero(sizeOfBytes(int(inst.Size)), register(tested.Register()), c == isZero, to)
	case bitClear, bitSet:
		e.a.JumpIfBit(register(tested.Register()), int(inst.Imm), c == bitSet, to)
	default:
		e.a.JumpIf(asm.Cond(c), to)
	}
}

// JumpIfCase compares a switch's key with one case.
func (e *emitter) JumpIfCase(key codegen.SwitchKey, r codegen.Relation, value int64, to asm.Label) {
	size, reg := sizeOfBytes(int(key.Size)), register(key.Register)
	switch {
	case value == 0 && r == codegen.Equal:
		e.a.JumpIfZero(size, reg, true, to)
		return
	case value < 0 && asm.FitsArithmetic(-value):
		e.a.Emit(asm.CMN, size, reg, asm.Imm(-value))
	default:
		e.a.Emit(asm.CMP, size, reg, e.source(value, scratch))
	}
	e.a.JumpIf(relations[r], to)
}

// JumpByTable jumps through a table of distances.
func (e *emitter) JumpByTable(key codegen.SwitchKey, low int64, targets []asm.Label, otherwise asm.Label) {
	a, size := &e.a, sizeOfBytes(int(key.Size))
	index, entry := register(key.Register), register(key.Temps[0])
	if low != 0 {
		a.Emit(asm.SUB, size, entry, index, e.source(low, scratch))
		index = entry
	}
	a.Emit(asm.CMP, size, index, e.source(int64(len(targets)), scratch))
	a.JumpIf(asm.AboveEqual, otherwise)
	a.Address(scratch, a.JumpTable(targets))
	a.Emit(asm.LDRSW, asm.Double, entry, asm.Indexed(scratch, index, asm.Unsigned32, 2))
	a.Emit(asm.ADD, asm.Double, scratch, scratch, entry)
	a.Emit(asm.BR, asm.NoSize, scratch)
}
