package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codegen"
)

type emitter struct {
	a      asm.Assembler
	e      *codegen.Emitter
	target *Target
	vex    bool

	registers []asm.Operand
}

// Finish returns the code.
func (e *emitter) Finish() ([]byte, error) { return e.a.Finish() }

func register(r abi.Register) asm.Operand {
	switch {
	case r.IsVector():
		return asm.Vector(r.Number())
	case r >= abi.FirstMask:
		return asm.K(int(r - abi.FirstMask))
	}
	return asm.GPR(r.Number())
}

func located(l lir.Location) asm.Operand {
	if l.IsSlot() {
		return asm.Mem(asm.RSP, l.Offset())
	}
	return register(l.Register())
}

func (e *emitter) operand(o lir.Operand) asm.Operand {
	if o.At == lir.Nowhere {
		return e.pooled(e.e.Value(o.Value))
	}
	return located(o.At)
}

func address(inst *lir.Inst, base, index lir.Operand) asm.Operand {
	if base.Value == lir.NoValue && inst.Scale == 1 {
		base, index = index, base
	}
	from := asm.NoBase
	if base.Value != lir.NoValue {
		from = register(base.Register())
	}
	if index.Value == lir.NoValue {
		return asm.Mem(from, inst.Disp)
	}
	return asm.Indexed(from, register(index.Register()), int(inst.Scale), inst.Disp)
}

// Emit emits one of this back end's instructions.
func (e *emitter) Emit(inst *lir.Inst, operands []lir.Operand) {
	op, size := asm.Op(inst.Code), asm.Size(inst.Size)
	switch inst.Op {
	case opAdd:
		e.emitAdd(inst, operands)
	case opWide:
		e.a.Emit(op, size, e.operand(operands[2]))
	case opDivide:
		e.emitDivide(inst, e.operand(operands[2]))
	case opFloatToInt:
		e.emitSaturation(inst, e.operand(operands[0]), e.operand(operands[1]))
	case opSetIf: // clearing it first spares the wait for the register's old contents
		e.a.MoveImm(e.operand(operands[0]), 0)
		e.a.Emit(asm.SET(asm.Cond(inst.Cond)), asm.NoSize, e.operand(operands[0]))
	case opMoveIf:
		e.a.Emit(asm.CMOV(asm.Cond(inst.Cond)), size, e.operand(operands[0]), e.operand(operands[2]))
	case opFloatSelect:
		done := e.a.NewLabel()
		e.JumpIf(inst.Cond.Not(), inst, lir.Nowhere, done)
		e.Move(operands[0].At, operands[2].At, e.e.Value(operands[2].Value), false)
		e.a.Bind(done)
	case opCustom:
		e.target.custom.Emit(e.e, &e.a, inst, register, &e.registers)
	default:
		e.emitPlain(inst, operands)
	}
}

func (e *emitter) emitPlain(inst *lir.Inst, operands []lir.Operand) {
	var all [5]asm.Operand
	list, form := all[:0], inst.Op-opPlain
	var memory asm.Operand
	if form&withAddress != 0 {
		last := len(operands) - 2
		memory, operands = address(inst, operands[last], operands[last+1]), operands[:last]
	}
	var mask asm.WriteMask
	if form&withMask != 0 {
		last := len(operands) - 1
		mask = asm.WriteMask{Register: e.operand(operands[last]), Zeroing: form&(withAddress|addressFirst) == withAddress}
		operands = operands[:last]
	}
	if form&addressFirst != 0 {
		list = append(list, memory)
	}
	for k, o := range operands {
		if k != 1 || operands[0].Role != lir.RoleDefTied {
			list = append(list, e.operand(o))
		}
	}
	if form&(withAddress|addressFirst) == withAddress {
		list = append(list, memory)
	}
	if form&withImm != 0 {
		list = append(list, asm.Imm(inst.Imm))
	}
	if form&withMask != 0 {
		e.a.EmitMasked(asm.Op(inst.Code), asm.Size(inst.Size), mask, list...)
	} else {
		e.a.Emit(asm.Op(inst.Code), asm.Size(inst.Size), list...)
	}
}

func (e *emitter) emitAdd(inst *lir.Inst, operands []lir.Operand) {
	size := asm.Size(inst.Size)
	result, x, y := e.operand(operands[0]), e.operand(operands[1]), asm.Imm(inst.Imm)
	if len(operands) > 2 {
		y = e.operand(operands[2])
	}
	switch {
	case result == x:
		e.a.Emit(asm.ADD, size, result, y)
	case result == y:
		e.a.Emit(asm.ADD, size, result, x)
	case y.IsImm():
		e.a.Emit(asm.LEA, size, result, asm.Mem(x, int32(inst.Imm)))
	case y.IsGPR():
		e.a.Emit(asm.LEA, size, result, asm.Indexed(x, y, 1, 0))
	default:
		e.a.Emit(asm.MOV, size, result, y)
		e.a.Emit(asm.ADD, size, result, x)
	}
}

func (e *emitter) emitDivide(inst *lir.Inst, divisor asm.Operand) {
	a, op, size := &e.a, asm.Op(inst.Code), asm.Size(inst.Size)
	var done asm.Label
	if inst.Imm != 0 { // MIN / -1 would fault
		usual := a.NewLabel()
		done = a.NewLabel()
		a.Emit(asm.CMP, size, divisor, asm.Imm(-1))
		a.JumpIf(asm.NotEqual, usual)
		a.Emit(asm.NEG, size, asm.RAX)
		a.Emit(asm.XOR, asm.Dword, asm.RDX, asm.RDX)
		a.Jump(done)
		a.Bind(usual)
	}
	switch {
	case op == asm.DIV:
		a.Emit(asm.XOR, asm.Dword, asm.RDX, asm.RDX)
	case size == asm.Qword:
		a.Emit(asm.CQO, asm.NoSize)
	default:
		a.Emit(asm.CDQ, asm.NoSize)
	}
	a.Emit(op, size, divisor)
	if done != 0 {
		a.Bind(done)
	}
}

// emitSaturation mends the instruction, which answers MIN to whatever is out of range.
func (e *emitter) emitSaturation(inst *lir.Inst, result, x asm.Operand) {
	a, size := &e.a, asm.Size(inst.Size)
	compare := asm.UCOMISD
	if inst.Imm == 4 {
		compare = asm.UCOMISS
	}
	notPositive, done := a.NewLabel(), a.NewLabel()
	a.Emit(asm.Op(inst.Code), size, result, x)
	a.Emit(asm.CMP, size, result, asm.Imm(1)) // overflows for MIN alone
	a.JumpIf(asm.NoOverflow, done)
	a.Emit(e.simd(compare), asm.NoSize, x, asm.At(a.Words(0)))
	a.JumpIf(asm.BelowEqual, notPositive)
	a.Emit(asm.NOT, size, result)
	a.Bind(notPositive)
	a.JumpIf(asm.NoParity, done)
	a.MoveImm(result, 0)
	a.Bind(done)
}

func (e *emitter) simd(op asm.Op) asm.Op {
	if e.vex {
		return op.VEX()
	}
	return op
}
