// Package asm assembles A64 machine code: the integer, float and NEON
// instructions of ARMv8.0, and CRC32. It stands alone, and does not allocate
// once its buffers have grown.
//
// Operands are in the order of Arm's manual. What cannot be encoded emits
// nothing and makes [Assembler.Finish] fail.
package asm

import (
	"fmt"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// An Assembler builds one piece of code at a time. The zero value is ready.
// Labels, alignment, constants, jump tables and listings come from its Buffer.
type Assembler struct {
	codebuf.Buffer
}

// An Op is an instruction's mnemonic. As in Arm's syntax, one Op serves
// integers, floats and vectors where the name is the same.
type Op uint16

// row returns the table's entry, which for an unknown op has no forms.
func (op Op) row() *instruction {
	if int(op) >= len(instructions) {
		return &instructions[0]
	}
	return &instructions[op]
}

// encode returns the first form that fits and its word, or nil and 0.
func (op Op) encode(size Size, operands []Operand) (*form, uint32) {
	forms := op.row().forms
	for i := range forms {
		if word, ok := forms[i].encode(size, operands); ok {
			return &forms[i], word
		}
	}
	return nil, 0
}

// Emit adds one instruction.
func (a *Assembler) Emit(op Op, size Size, operands ...Operand) {
	f, word := op.encode(size, operands)
	if f == nil {
		a.Fail(fmt.Errorf("aarch64: cannot encode %s at size %v", text(op, &form{}, Double, operands), size))
		return
	}
	a.Instruction(byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
	if a.KeepsText() {
		a.Describe(text(op, f, size, operands))
	}
}

// Finish resolves the labels and returns the code, which is valid until Reset,
// or the first error.
func (a *Assembler) Finish() ([]byte, error) { return a.Buffer.Finish(linker{}) }
