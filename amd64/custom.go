package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir/codegen"
)

// An Instruction is the machine code for a user's op. Besides its Temps, it may destroy the flags and X15.
type Instruction = codegen.Instruction[Features, asm.Assembler, asm.Operand]

// Registers are those of one use of an Instruction.
type Registers = codegen.Registers[asm.Operand]
