package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
)

// LoopAlignment is half a cache line, which keeps a small loop within one.
func (e *emitter) LoopAlignment() int { return 32 }

// Unreachable emits an instruction that faults.
func (e *emitter) Unreachable() { e.a.Emit(asm.UD2, asm.NoSize) }

// Jump jumps.
func (e *emitter) Jump(to asm.Label) { e.a.Jump(to) }

// JumpIf jumps by the flags.
func (e *emitter) JumpIf(c lir.Cond, _ *lir.Inst, _ lir.Location, to asm.Label) {
	switch a := &e.a; c {
	case floatNotEqual:
		a.JumpIf(asm.NotEqual, to)
		a.JumpIf(asm.Parity, to)
	case floatEqual:
		unordered := a.NewLabel()
		a.JumpIf(asm.Parity, unordered)
		a.JumpIf(asm.Equal, to)
		a.Bind(unordered)
	default:
		a.JumpIf(asm.Cond(c), to)
	}
}

// source returns a constant as an operand, in the register spare if no instruction can hold it.
func (e *emitter) source(value int64, spare asm.Operand) asm.Operand {
	if value == int64(int32(value)) {
		return asm.Imm(value)
	}
	e.a.MoveImm(spare, value)
	return spare
}

// JumpIfCase compares a switch's key with one case.
func (e *emitter) JumpIfCase(key codegen.SwitchKey, r codegen.Relation, value int64, to asm.Label) {
	e.a.Emit(asm.CMP, asm.Size(key.Size), register(key.Register), e.source(value, register(key.Temps[0])))
	e.a.JumpIf(relations[r], to)
}

// JumpByTable jumps through a table of distances.
func (e *emitter) JumpByTable(key codegen.SwitchKey, low int64, targets []asm.Label, otherwise asm.Label) {
	a, size := &e.a, asm.Size(key.Size)
	index, entry, table := register(key.Register), register(key.Temps[0]), register(key.Temps[1])
	if low != 0 {
		a.Emit(asm.MOV, size, entry, index)
		a.Emit(asm.SUB, size, entry, e.source(low, table))
		index = entry
	}
	a.Emit(asm.CMP, size, index, asm.Imm(int64(len(targets))))
	a.JumpIf(asm.AboveEqual, otherwise)
	a.Emit(asm.LEA, asm.Qword, table, asm.At(a.JumpTable(targets)))
	a.Emit(asm.MOVSXD, asm.Qword, entry, asm.Indexed(table, index, 4, 0))
	a.Emit(asm.ADD, asm.Qword, entry, table)
	a.Emit(asm.JMP, asm.NoSize, entry)
}
