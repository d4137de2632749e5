package aarch64

import (
	"math/bits"
	"strconv"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

// A LIR instruction is one machine instruction. Code is the mnemonic, and Size the number of the asm.Size's bit. The
// operands are the machine's in order, but for the input of a tied result, and an absent one is ZR. The op says
// what becomes of the last operand, or what follows it.
const (
	opPlain    = lir.FirstTargetOp + iota
	opImm      // Imm follows
	opField    // Imm and Disp follow
	opCond     // Cond follows
	opShifted  // it is shifted in the way Scale, by Disp
	opExtended // it is extended in the way Scale, and shifted left by Disp
	opAddress  // it is a base, with the offset Disp
	opIndexed  // it is an index as in opExtended, and the one before it a base
	opFromLane // it stands for its lane Disp
	opToLane   // the result stands for its lane Disp; a vector operand for its lane 0
	opChain    // the flags Disp and Cond follow
	opChainImm // Imm, the flags Disp and Cond follow
	opCustom   // no one instruction, but the user's numbered Imm
)

// Conditions are the assembler's, and these on a register. A bit's number is the Imm of the jump.
const (
	isZero lir.Cond = 16 + iota
	isNotZero
	bitClear
	bitSet
)

func form(kind lir.Op, op asm.Op, size asm.Size, imm int64, disp int32) lir.Inst {
	return lir.Inst{Op: kind, Code: uint16(op), Size: uint8(bits.TrailingZeros16(uint16(size))), Imm: imm, Disp: disp}
}

func plain(op asm.Op, size asm.Size) lir.Inst { return form(opPlain, op, size, 0, 0) }

func immediate(op asm.Op, size asm.Size, imm int64) lir.Inst { return form(opImm, op, size, imm, 0) }

func field(op asm.Op, size asm.Size, low, width int) lir.Inst {
	return form(opField, op, size, int64(low), int32(width))
}

func conditional(op asm.Op, size asm.Size, c asm.Cond) lir.Inst {
	inst := form(opCond, op, size, 0, 0)
	inst.Cond, inst.Flags = lir.Cond(c), lir.ReadsFlags
	return inst
}

func fromLane(op asm.Op, size asm.Size, lane int) lir.Inst {
	return form(opFromLane, op, size, 0, int32(lane))
}

func sizeOfInst(inst *lir.Inst) asm.Size { return 1 << inst.Size }

// Arch returns abi.ARM64.
func (e *emitter) Arch() abi.Arch { return abi.ARM64 }

// Describe names an instruction in the text of LIR.
func (e *emitter) Describe(inst *lir.Inst) string {
	text := asm.Op(inst.Code).String() + "." + sizeOfInst(inst).String()
	imm, disp := strconv.FormatInt(inst.Imm, 10), strconv.Itoa(int(inst.Disp))
	switch inst.Op {
	case opCustom:
		return "custom"
	case opImm:
		return text + " #" + imm
	case opField:
		return text + " #" + imm + ":" + disp
	case opCond, opChain, opChainImm:
		return text + " if " + asm.Cond(inst.Cond).String()
	case opShifted, opExtended, opIndexed:
		return text + " shift " + disp
	case opAddress, opFromLane, opToLane:
		return text + " [" + disp + "]"
	}
	return text
}
