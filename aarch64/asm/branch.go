package asm

import (
	"encoding/binary"
	"fmt"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// The kinds of reference to a label. Bits is the instruction with no offset.
// Where that instruction falls short, a longer sequence takes its place, which
// listings and counts show as the one instruction.
const (
	jump     = iota // reaches 128 MB
	flagJump        // reaches 1 MB, or else skips a jump
	zeroJump        // likewise
	bitJump         // reaches 32 KB, or else skips a jump
	address         // reaches 1 MB, or with an addition 16 MB
	literal         // likewise, through R16
)

const (
	opcodeB   = 0x14000000
	opcodeADR = 0x10000000
	opcodeNOP = 0xd503201f
)

// Jump jumps to a label. To jump through a register, emit [BR].
func (a *Assembler) Jump(target Label) { a.refer(jump, opcodeB, target, "b") }

// Call calls a label. To call through a register, emit [BLR].
func (a *Assembler) Call(target Label) { a.refer(jump, 1<<31|opcodeB, target, "bl") }

// JumpIf jumps to a label if c holds.
func (a *Assembler) JumpIf(c Cond, target Label) {
	if c > LessEqual {
		a.Fail(fmt.Errorf("aarch64: %d is not a condition", c))
		return
	}
	a.refer(flagJump, 0x54000000|uint32(c), target, conditionalJumps[c])
}

// JumpIfZero jumps to a label if whether the register is zero equals zero:
// CBZ or CBNZ.
func (a *Assembler) JumpIfZero(size Size, reg Operand, zero bool, target Label) {
	name := [...]string{"cbnz", "cbz"}[bit(zero)]
	if size != Word && size != Double || !reg.IsGPR() || reg == SP {
		a.Fail(fmt.Errorf("aarch64: cannot encode %s %v at size %v", name, reg, size))
		return
	}
	if a.KeepsText() {
		name += " " + reg.text(size) + ","
	}
	a.refer(zeroJump, 0x34000000|sf.encode(size)|bit(!zero)<<24|reg.number(), target, name)
}

// JumpIfBit jumps to a label if one bit of a register equals set: TBNZ or TBZ.
func (a *Assembler) JumpIfBit(reg Operand, index int, set bool, target Label) {
	name := [...]string{"tbz", "tbnz"}[bit(set)]
	if uint(index) > 63 || !reg.IsGPR() || reg == SP {
		a.Fail(fmt.Errorf("aarch64: cannot encode %s %v, #%d", name, reg, index))
		return
	}
	if a.KeepsText() {
		name += fmt.Sprintf(" %s, #%d,", reg.text(Word<<(index/32)), index)
	}
	a.refer(bitJump, 0x36000000|uint32(index)>>5<<31|bit(set)<<24|uint32(index)&31<<19|reg.number(), target, name)
}

// Address sets dst to the address of a label, up to 16 MB away.
func (a *Assembler) Address(dst Operand, target Label) {
	name := "adr"
	if !dst.IsGPR() || dst >= ZR {
		a.Fail(fmt.Errorf("aarch64: cannot encode adr %v", dst))
		return
	}
	if a.KeepsText() {
		name += " " + dst.String() + ","
	}
	a.refer(address, opcodeADR|dst.number(), target, name)
}

// LoadLiteral loads a Word, Double or Quad from a label that is a multiple of 4
// and up to 16 MB away. From 1 MB on, it overwrites R16.
func (a *Assembler) LoadLiteral(size Size, dst Operand, source Label) {
	name := "ldr"
	if size != Word && size != Double && (size != Quad || dst.IsGPR()) || !dst.IsGPR() && !dst.IsVector() || dst == SP {
		a.Fail(fmt.Errorf("aarch64: cannot load a literal of size %v to %v", size, dst))
		return
	}
	if a.KeepsText() {
		name += " " + dst.text(size) + ","
	}
	a.refer(literal, 0x18000000|pairAccess.encode(size)|bit(dst.IsVector())*vectorAccess|dst.number(), source, name)
}

func (a *Assembler) refer(kind uint8, word uint32, target Label, text string) {
	a.Instruction()
	a.Refer(codebuf.Reference{Kind: kind, Bits: word, Target: target})
	if a.KeepsText() {
		a.Describe(text + " " + target.String())
	}
}

type linker struct{}

// reach returns the bits of the signed distance that one instruction spans.
func reach(kind uint8) int {
	switch kind {
	case jump:
		return 28
	case bitJump:
		return 16
	}
	return 21
}

func (linker) Size(r codebuf.Reference, distance int) int {
	switch {
	case r.Kind == jump || fitsSigned(int64(distance), reach(r.Kind)):
		return 4
	case r.Kind == literal:
		return 12
	}
	return 8
}

func (linker) Encode(dst []byte, r codebuf.Reference, distance int) bool {
	if len(dst) == 4 {
		return put(dst, r.Kind, r.Bits, distance)
	}
	switch r.Kind {
	case flagJump:
		return put(dst, r.Kind, r.Bits^1, 8) && put(dst[4:], jump, opcodeB, distance-4)
	case zeroJump, bitJump:
		return put(dst, r.Kind, r.Bits^1<<24, 8) && put(dst[4:], jump, opcodeB, distance-4)
	case address:
		return putFarAddress(dst, GPR(int(r.Bits&31)), distance)
	}
	reg := R0
	if r.Bits&vectorAccess != 0 {
		reg = V0
	}
	reg |= Operand(r.Bits&31) << 8
	return putFarAddress(dst, R16, distance) && putOp(dst[8:], LDR, Word<<(r.Bits>>30), reg, Mem(R16, 0))
}

// put writes one instruction that refers to a label.
func put(dst []byte, kind uint8, word uint32, distance int) bool {
	words := uint32(distance>>2) & (1<<(reach(kind)-2) - 1)
	switch kind {
	case jump:
		word |= words
	case address:
		word |= uint32(distance)&3<<29 | words<<5
	default:
		word |= words << 5
	}
	binary.LittleEndian.PutUint32(dst, word)
	return fitsSigned(int64(distance), reach(kind)) && (kind == address || distance%4 == 0)
}

// putFarAddress does without ADRP, which would tie the code to a page boundary.
func putFarAddress(dst []byte, reg Operand, distance int) bool {
	low := distance & 0xfff
	op, high := ADD, distance-low
	if high < 0 {
		op, high = SUB, -high
	}
	return put(dst, address, opcodeADR|reg.number(), low) && putOp(dst[4:], op, Double, reg, reg, Imm(int64(high)))
}

func putOp(dst []byte, op Op, size Size, operands ...Operand) bool {
	_, word := op.encode(size, operands)
	binary.LittleEndian.PutUint32(dst, word)
	return word != 0
}

func (linker) Pad(dst []byte) {
	odd := len(dst) % 4 // only after data
	clear(dst[:odd])
	for dst = dst[odd:]; len(dst) > 0; dst = dst[4:] {
		binary.LittleEndian.PutUint32(dst, opcodeNOP)
	}
}
