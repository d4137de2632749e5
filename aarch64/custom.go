package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// An Instruction is the machine code for a user's op.
type Instruction struct {
	Op nodes.Op
	// Type is that of the op's first argument. Void stands for any.
	Type nodes.Type
	// Needs has the features without which the op is expanded instead.
	Needs Features
	// InPlace makes the result's register start with the first argument. Otherwise it is no argument's.
	InPlace bool
	// Temps is the number of general registers that the code may destroy, besides the flags, X16 and V31.
	Temps int
	// Emit writes the code. Bits above an argument's width are undefined. An I32 result must be written at
	// size Word, and a Bool as 0 or 1 in the low byte.
	Emit func(a *asm.Assembler, r Registers)
}

// Registers are those of one use of an Instruction.
type Registers struct {
	Result      asm.Operand
	Args, Temps []asm.Operand
	// Type is the result's.
	Type nodes.Type
}

// customFor returns the index of the user's instruction for an op, or -1.
func (t *Target) customFor(op nodes.Op, typ nodes.Type) int {
	for i := range t.custom {
		if in := &t.custom[i]; in.Op == op && (in.Type == nodes.Void || in.Type == typ) && in.Emit != nil {
			return i
		}
	}
	return -1
}

func (s *selector) selectCustom(n nodes.ID) bool {
	i := s.target.customFor(s.Op(n), codegen.OperandType(s.View, n))
	if i >= 0 {
		in := &s.target.custom[i]
		s.SelectCustom(n, lir.Inst{Op: opCustom, Imm: int64(i)}, in.InPlace, in.Temps)
	}
	return i >= 0
}

func (e *emitter) emitCustom(inst *lir.Inst, operands []lir.Operand) {
	in := &e.target.custom[inst.Imm]
	e.registers = e.registers[:0]
	for _, o := range operands {
		e.registers = append(e.registers, register(o.Register()))
	}
	temps := len(operands) - in.Temps
	in.Emit(&e.a, Registers{e.registers[0], e.registers[1:temps], e.registers[temps:], e.e.Type(inst)})
}
