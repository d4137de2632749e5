package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir/abi"
)

// returnAddressBytes is the size of the link register's slot, at the top of the frame.
const returnAddressBytes = 8

// loadFromContext loads a word of the thread's context to the scratch register.
func (e *emitter) loadFromContext(offset int32) {
	e.a.Emit(asm.LDR, asm.Double, scratch, asm.Mem(register(abi.ARM64.Convention().Context), offset))
}

// slot returns the address of bytes in the frame. A far one takes the scratch register.
func (e *emitter) slot(offset int32, bytes int) asm.Operand {
	if asm.FitsOffset(bytes, int64(offset)) {
		return asm.Mem(asm.SP, offset)
	}
	e.a.MoveImm(scratch, int64(offset))
	return asm.Indexed(asm.SP, scratch, asm.Unsigned64, 0)
}

// source returns a constant as the operand of ADD, SUB or CMP, in the register spare if they cannot hold it.
func (e *emitter) source(value int64, spare asm.Operand) asm.Operand {
	if asm.FitsArithmetic(value) {
		return asm.Imm(value)
	}
	e.a.MoveImm(spare, value)
	return spare
}

// CheckStack jumps to overflow if there is no room for the frame.
func (e *emitter) CheckStack(frame int32, overflow asm.Label) {
	e.loadFromContext(abi.StackLimitOffset)
	if frame > abi.SmallFrame { // checked on entry, when the cell's register is free
		e.a.Emit(asm.ADD, asm.Double, scratch, scratch, e.source(int64(frame), register(abi.ARM64.Convention().Cell)))
	}
	e.a.Emit(asm.CMP, asm.Double, asm.SP, scratch)
	e.a.JumpIf(asm.Below, overflow)
}

// JumpToOverflow jumps to the runtime's handler.
func (e *emitter) JumpToOverflow() {
	e.loadFromContext(abi.OverflowOffset)
	e.a.Emit(asm.BR, asm.NoSize, scratch)
}

// BuildFrame lowers the stack pointer and saves the link register.
func (e *emitter) BuildFrame(frame int32) {
	e.a.Emit(asm.SUB, asm.Double, asm.SP, asm.SP, e.source(int64(frame), scratch))
	e.e.MarkFrame(debuginfo.FrameReserved)
	e.a.Emit(asm.STR, asm.Double, asm.LR, e.slot(frame-returnAddressBytes, returnAddressBytes))
	e.e.MarkFrame(debuginfo.FrameBuilt)
}

// DropFrame undoes that. The slot stays valid until the stack pointer rises.
func (e *emitter) DropFrame(frame int32) {
	e.a.Emit(asm.LDR, asm.Double, asm.LR, e.slot(frame-returnAddressBytes, returnAddressBytes))
	e.a.Emit(asm.ADD, asm.Double, asm.SP, asm.SP, e.source(int64(frame), scratch))
	e.e.MarkFrame(debuginfo.FrameAbsent)
}

// Return returns.
func (e *emitter) Return() { e.a.Emit(asm.RET, asm.NoSize) }

// Call calls through a cell.
func (e *emitter) Call(cell uint64) {
	r := register(abi.ARM64.Convention().Cell)
	if cell != 0 {
		e.a.MoveImm(r, int64(cell))
	}
	e.a.Emit(asm.LDR, asm.Double, scratch, asm.Mem(r, 0))
	e.a.Emit(asm.BLR, asm.NoSize, scratch)
}

// CallLabel calls the function itself.
func (e *emitter) CallLabel(entry asm.Label) { e.a.Call(entry) }

// CallExit calls the runtime's exit.
func (e *emitter) CallExit() {
	e.loadFromContext(abi.ExitOffset)
	e.a.Emit(asm.BLR, asm.NoSize, scratch)
}

// SpendFuel subtracts from the fuel, and jumps if that becomes negative.
func (e *emitter) SpendFuel(cost int32, empty asm.Label) {
	fuel := register(abi.ARM64.Convention().Fuel)
	e.a.Emit(asm.SUBS, asm.Double, fuel, fuel, asm.Imm(int64(cost)))
	e.a.JumpIf(asm.Less, empty)
}
