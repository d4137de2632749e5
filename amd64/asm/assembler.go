// Package asm assembles x86-64 machine code: the integer instructions, SSE
// through SSE4.2, AVX, AVX2, FMA, BMI and the core of AVX-512. It stands alone, and
// does not allocate once its buffers have grown.
//
// Operands are in Intel's order, destination first. What cannot be encoded emits
// nothing and makes [Assembler.Finish] fail. Whether the CPU has an instruction
// is the caller's concern.
package asm

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// An Assembler builds one piece of code at a time. The zero value is ready.
// Labels, alignment, constants, jump tables and listings come from its Buffer.
type Assembler struct {
	codebuf.Buffer
}

// An Op is an instruction's mnemonic.
type Op uint16

const (
	opIndex   Op = 1<<10 - 1
	opVEX     Op = 1 << 10
	condShift    = 11
)

// VEX returns the AVX form of an SSE instruction: PADDD.VEX() is VPADDD. It
// takes V256 where the instruction is packed, and a separate first source where
// the SSE form reads its destination.
func (op Op) VEX() Op { return op | opVEX }

// SET returns the instruction that sets a byte to whether c holds.
func SET(c Cond) Op { return setcc.when(c) }

// CMOV returns the instruction that moves if c holds.
func CMOV(c Cond) Op { return cmovcc.when(c) }

func (op Op) when(c Cond) Op {
	if c > Greater {
		return 0
	}
	return op | Op(c)<<condShift
}

func (op Op) cond() Cond { return Cond(op>>condShift) & 15 }

// row returns the table's entry, which for an unknown op has no forms.
func (op Op) row() *instruction {
	if int(op&opIndex) >= len(instructions) {
		return &instructions[0]
	}
	return &instructions[op&opIndex]
}

// Emit adds one instruction, in its shortest encoding.
func (a *Assembler) Emit(op Op, size Size, operands ...Operand) {
	in := op.row()
	if in.sizes == NoSize {
		size = NoSize
	}
	f := in.match(op, size, operands)
	switch {
	case f == nil:
		a.Fail(fmt.Errorf("amd64: cannot encode %s at size %d", text(op, &form{}, Qword, operands, WriteMask{}), size))
		return
	case op == MOV && size < Qword && operands[0].IsGPR() && operands[1].IsImm():
		a.moveEmbedded(size, operands[0], operands[1].value())
	default:
		a.encode(op, f, size, operands, WriteMask{})
	}
	if a.KeepsText() {
		a.Describe(text(op, f, size, operands, WriteMask{}))
	}
}

// MoveImm sets all 64 bits of a general-purpose register by the shortest move.
// It leaves the flags alone.
func (a *Assembler) MoveImm(dst Operand, value int64) {
	switch {
	case !dst.IsGPR():
		a.Fail(fmt.Errorf("amd64: cannot move a 64-bit immediate to %v", dst))
	case uint64(value) <= math.MaxUint32:
		a.Emit(MOV, Dword, dst, Imm(value))
	case value == int64(int32(value)):
		a.Emit(MOV, Qword, dst, Imm(value))
	default:
		a.moveEmbedded(Qword, dst, value)
		if a.KeepsText() {
			a.Describe(fmt.Sprintf("movabs %v, %#x", dst, uint64(value)))
		}
	}
}

// moveEmbedded emits the move that has its register in the opcode, and an
// immediate of the full size.
func (a *Assembler) moveEmbedded(size Size, dst Operand, value int64) {
	e := fields{opcode: 0xb8, size: size, w: size == Qword, b: dst.number() >> 3}
	if size == Byte {
		e.opcode, e.needsREX = 0xb0, dst >= RSP
	}
	e.opcode += opcode(dst.number() & 7)
	var buf [16]byte
	code := e.appendLegacyOpcode(buf[:0])
	a.Instruction(binary.LittleEndian.AppendUint64(code, uint64(value))[:len(code)+int(size)]...)
}

// Finish resolves the labels and returns the code, which is valid until Reset,
// or the first error.
func (a *Assembler) Finish() ([]byte, error) { return a.Buffer.Finish(linker{}) }
