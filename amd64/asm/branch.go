package asm

import (
	"encoding/binary"
	"fmt"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// The kinds of reference to a label.
const (
	jump         = iota
	jumpIf       // Bits is the condition
	displacement // Bits counts the instruction's bytes after it
)

const shortJumpSize = 2

// Jump jumps to a label, by the short form if that reaches. To jump through a
// register or memory, emit [JMP].
func (a *Assembler) Jump(target Label) {
	a.Instruction()
	a.Refer(codebuf.Reference{Kind: jump, Target: target})
	if a.KeepsText() {
		a.Describe("jmp " + target.String())
	}
}

// JumpIf jumps to a label if c holds, by the short form if that reaches.
func (a *Assembler) JumpIf(c Cond, target Label) {
	if c > Greater {
		a.Fail(fmt.Errorf("amd64: %d is not a condition", c))
		return
	}
	a.Instruction()
	a.Refer(codebuf.Reference{Kind: jumpIf, Target: target, Bits: uint32(c)})
	if a.KeepsText() {
		a.Describe("j" + c.String() + " " + target.String())
	}
}

// Call calls a label. To call through a register or memory, emit [CALL].
func (a *Assembler) Call(target Label) {
	a.Instruction(0xe8)
	a.Refer(codebuf.Reference{Kind: displacement, Target: target})
	if a.KeepsText() {
		a.Describe("call " + target.String())
	}
}

type linker struct{}

func (linker) Size(r codebuf.Reference, distance int) int {
	short := distance - shortJumpSize
	switch {
	case r.Kind == displacement:
		return 4
	case short == int(int8(short)):
		return shortJumpSize
	case r.Kind == jump:
		return 5
	}
	return 6
}

func (linker) Encode(dst []byte, r codebuf.Reference, distance int) bool {
	distance -= len(dst) // the CPU counts from the instruction's end
	switch {
	case r.Kind == displacement:
		distance -= int(r.Bits)
	case len(dst) == shortJumpSize:
		dst[0], dst[1] = 0xeb, byte(distance)
		if r.Kind == jumpIf {
			dst[0] = 0x70 + byte(r.Bits)
		}
		return distance == int(int8(distance))
	case r.Kind == jump:
		dst[0] = 0xe9
	default:
		dst[0], dst[1] = 0x0f, 0x80+byte(r.Bits)
	}
	binary.LittleEndian.PutUint32(dst[len(dst)-4:], uint32(distance))
	return distance == int(int32(distance))
}

// nops are the no-ops that the CPU makers recommend, by length.
var nops = [...]string{
	1: "\x90",
	2: "\x66\x90",
	3: "\x0f\x1f\x00",
	4: "\x0f\x1f\x40\x00",
	5: "\x0f\x1f\x44\x00\x00",
	6: "\x66\x0f\x1f\x44\x00\x00",
	7: "\x0f\x1f\x80\x00\x00\x00\x00",
	8: "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	9: "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

func (linker) Pad(dst []byte) {
	for len(dst) > 0 {
		dst = dst[copy(dst, nops[min(len(dst), len(nops)-1)]):]
	}
}
