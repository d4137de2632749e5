package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/codegen"
)

type emitter struct {
	a         asm.Assembler
	e         *codegen.Emitter
	target    *Target
	registers []asm.Operand
}

// Start begins a function.
func (e *emitter) Start() *codebuf.Buffer {
	e.a.Reset()
	return &e.a.Buffer
}

// Finish returns the code.
func (e *emitter) Finish() ([]byte, error) { return e.a.Finish() }

func register(r abi.Register) asm.Operand {
	if r.IsVector() {
		return asm.Vector(r.Number())
	}
	return asm.GPR(r.Number())
}

// Emit emits one of the back end's own instructions.
func (e *emitter) Emit(inst *lir.Inst, operands []lir.Operand) {
	if inst.Op == opCustom {
		e.target.custom.Emit(e.e, &e.a, inst, register, &e.registers)
		return
	}
	all := make([]asm.Operand, 0, 5)
	for i, o := range operands {
		switch {
		case i == 1 && operands[0].Role == lir.RoleDefTied:
		case o.Value == lir.NoValue:
			all = append(all, asm.ZR)
		default:
			all = append(all, register(o.Register()))
		}
	}
	last, disp, cond := len(all)-1, int(inst.Disp), asm.If(asm.Cond(inst.Cond))
	switch inst.Op {
	case opImm:
		all = append(all, asm.Imm(inst.Imm))
	case opField:
		all = append(all, asm.Imm(inst.Imm), asm.Imm(int64(disp)))
	case opCond:
		all = append(all, cond)
	case opShifted:
		all[last] = asm.Shifted(all[last], asm.Shift(inst.Scale), disp)
	case opExtended:
		all[last] = asm.Extended(all[last], asm.Extension(inst.Scale), disp)
	case opAddress:
		all[last] = asm.Mem(all[last], inst.Disp)
	case opIndexed:
		all = append(all[:last-1], asm.Indexed(all[last-1], all[last], asm.Extension(inst.Scale), disp))
	case opFromLane:
		all[last] = asm.Lane(all[last], disp)
	case opToLane:
		all[0] = asm.Lane(all[0], disp)
		if all[last].IsVector() {
			all[last] = asm.Lane(all[last], 0)
		}
	case opChain:
		all = append(all, asm.Imm(int64(disp)), cond)
	case opChainImm:
		all = append(all, asm.Imm(inst.Imm), asm.Imm(int64(disp)), cond)
	}
	e.a.Emit(asm.Op(inst.Code), sizeOfInst(inst), all...)
}
