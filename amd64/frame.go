package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir/abi"
)

// returnAddressBytes is the part of a frame that the call has built.
const returnAddressBytes = 8

func inContext(offset int32) asm.Operand {
	return asm.Mem(register(abi.AMD64.Convention().Context), offset)
}

// CheckStack jumps to overflow if there is no room for the frame.
func (e *emitter) CheckStack(frame int32, overflow asm.Label) {
	lowest := asm.RSP
	if frame > abi.SmallFrame { // checked on entry, when the cell's register is free
		lowest = register(abi.AMD64.Convention().Cell)
		e.a.Emit(asm.LEA, asm.Qword, lowest, asm.Mem(asm.RSP, -frame))
	}
	e.a.Emit(asm.CMP, asm.Qword, lowest, inContext(abi.StackLimitOffset))
	e.a.JumpIf(asm.Below, overflow)
}

// JumpToOverflow jumps to the runtime's handler.
func (e *emitter) JumpToOverflow() { e.a.Emit(asm.JMP, asm.NoSize, inContext(abi.OverflowOffset)) }

// BuildFrame lowers the stack pointer.
func (e *emitter) BuildFrame(frame int32) { e.moveStack(asm.SUB, frame, debuginfo.FrameBuilt) }

// DropFrame raises it again.
func (e *emitter) DropFrame(frame int32) { e.moveStack(asm.ADD, frame, debuginfo.FrameAbsent) }

func (e *emitter) moveStack(op asm.Op, frame int32, phase debuginfo.FramePhase) {
	if frame > returnAddressBytes {
		e.a.Emit(op, asm.Qword, asm.RSP, asm.Imm(int64(frame-returnAddressBytes)))
	}
	e.e.MarkFrame(phase)
}

// Return returns.
func (e *emitter) Return() { e.a.Emit(asm.RET, asm.NoSize) }

// Call calls through a cell.
func (e *emitter) Call(cell uint64) {
	r := register(abi.AMD64.Convention().Cell)
	if cell != 0 {
		e.a.MoveImm(r, int64(cell))
	}
	e.a.Emit(asm.CALL, asm.NoSize, asm.Mem(r, 0))
}

// CallLabel calls the function itself.
func (e *emitter) CallLabel(entry asm.Label) { e.a.Call(entry) }

// CallExit calls the runtime's exit.
func (e *emitter) CallExit() { e.a.Emit(asm.CALL, asm.NoSize, inContext(abi.ExitOffset)) }

// SpendFuel tests for "less" rather than the sign, because CPUs fuse that jump with the subtraction.
func (e *emitter) SpendFuel(cost int32, empty asm.Label) {
	e.a.Emit(asm.SUB, asm.Qword, register(abi.AMD64.Convention().Fuel), asm.Imm(int64(cost)))
	e.a.JumpIf(asm.Less, empty)
}
