package amd64

import (
	"strconv"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

// Most LIR instructions are one machine instruction: opPlain, plus a set of these bits. Code is the mnemonic, and
// the operands are the machine's in order, but for the input of a two-address instruction.
const (
	withImm      = 1 << iota // Imm follows the operands
	withAddress              // the last two operands are a base and an index, with Scale and Disp
	addressFirst             // and that address is the destination
	withMask                 // the last register is a write mask; a load clears the other lanes
	plainForms   = 1 << iota
)

const opPlain = lir.FirstTargetOp

// The others take their form only once registers are known, or have branches inside.
const (
	opAdd         = opPlain + plainForms + iota // ADD or LEA, of operand 2 or else Imm
	opWide                                      // Code on RDX:RAX and operand 2: MUL or IMUL1
	opDivide                                    // likewise DIV or IDIV; Imm is 1 if the division may overflow
	opFloatToInt                                // Code, saturating; Imm is the float's size
	opSetIf                                     // 1 if Cond holds, else 0
	opMoveIf                                    // operand 2 replaces operand 1 if Cond holds
	opFloatSelect                               // likewise, by a branch
	opCustom                                    // the user's instruction numbered Imm
)

// Conditions are the assembler's, and two more that take two flags to tell.
const (
	floatEqual lir.Cond = 16 + iota
	floatNotEqual
)

func plain(op asm.Op, size asm.Size) lir.Inst {
	return lir.Inst{Op: opPlain, Code: uint16(op), Size: uint8(size)}
}

func immediate(op asm.Op, size asm.Size, imm int64) lir.Inst {
	return lir.Inst{Op: opPlain + withImm, Code: uint16(op), Size: uint8(size), Imm: imm}
}

func flagged(inst lir.Inst, flags lir.Flags) lir.Inst {
	inst.Flags |= flags
	return inst
}

// Arch returns abi.AMD64.
func (e *emitter) Arch() abi.Arch { return abi.AMD64 }

// Describe names an instruction in the text of LIR.
func (e *emitter) Describe(inst *lir.Inst) string {
	switch inst.Op {
	case opSetIf, opMoveIf, opFloatSelect:
		return "select"
	case opCustom:
		return "custom"
	}
	text := asm.Op(inst.Code).String()
	if inst.Size != 0 {
		text += "." + strconv.Itoa(8*int(inst.Size))
	}
	form := inst.Op - opPlain
	if form < plainForms && form&withAddress != 0 {
		text += " [*" + strconv.Itoa(int(inst.Scale)) + "+" + strconv.Itoa(int(inst.Disp)) + "]"
	}
	if form < plainForms && form&withImm != 0 || inst.Op == opAdd && inst.Imm != 0 {
		text += " #" + strconv.FormatInt(inst.Imm, 10)
	}
	return text
}
