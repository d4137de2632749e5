package asm

import (
	"encoding/binary"
	"math/bits"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

func (in *instruction) encoding(op Op, size Size) encoding {
	if in.flags&onlyEVEX != 0 || size == V512 {
		return evex
	}
	if op&opVEX != 0 || in.flags&onlyVEX != 0 {
		return vex
	}
	return legacy
}

// takes reports whether the instruction exists in op's encoding at that size.
func (in *instruction) takes(op Op, size Size) bool {
	if size == V512 && in.flags&onlyEVEX == 0 {
		return in.encoding(op, V128) == vex && op.widening(size).exists
	}
	if in.encoding(op, size) == legacy {
		if size == V256 {
			return false
		}
	} else if op&opIndex < firstWithVEX {
		return false
	}
	return in.sizes == NoSize || in.sizes&size != 0 && size&(size-1) == 0
}

// match returns the first form that takes the operands, or nil.
func (in *instruction) match(op Op, size Size, operands []Operand) *form {
	if len(operands) > len(args{}) || !in.takes(op, size) {
		return nil
	}
	var have args
	for i, o := range operands {
		have[i] = classify(o, size)
	}
	encoding := min(in.encoding(op, size), vex) // EVEX has the forms of VEX
forms:
	for i := range in.forms {
		f := &in.forms[i]
		for j := range operands {
			if have[j]&f.args[j] == 0 {
				continue forms
			}
		}
		if (f.only == 0 || f.only == encoding) && (len(operands) == len(f.args) || f.args[len(operands)] == 0) {
			return f
		}
	}
	return nil
}

// classify returns everything that o can serve as.
func classify(o Operand, size Size) arg {
	switch {
	case o == RAX:
		return gpr | accumulator
	case o == RCX:
		return gpr | counter
	case o.IsGPR():
		return gpr
	case o == X0:
		return vec | firstVector
	case o.IsVector():
		return vec
	case o.IsMask():
		return maskRegister
	case o.IsMemory():
		return mem
	case o.IsImm():
		return classifyImmediate(o.value(), size)
	}
	return 0
}

func classifyImmediate(value int64, size Size) (class arg) {
	if value == 1 {
		class |= literalOne
	}
	if value >= -128 && value <= 255 {
		class |= anyByte
	}
	unused := 64 - 8*uint(min(size, Dword))
	extended := value << unused >> unused
	if extended == value || size < Qword && uint64(value)<<unused>>unused == uint64(value) {
		class |= sized
		if size > Byte && extended == int64(int8(extended)) {
			class |= signedByte
		}
	}
	return class
}

// fields are the parts of an instruction up to its opcode.
type fields struct {
	opcode      opcode
	size        Size
	r, x, b     byte // the fourth bits of register numbers
	vvvv        byte
	w, needsREX bool
}

func (a *Assembler) encode(op Op, f *form, size Size, operands []Operand, mask WriteMask) {
	in := op.row()
	e := fields{opcode: in.opcodeOf(op, f, size), size: size, w: size == Qword || in.flags&wide != 0}
	if f.fixed.opcodeMap() != 0 {
		e.opcode, e.w = f.fixed, false
	}
	encoding := in.encoding(op, size)
	var (
		reg     = in.digit
		rm      Operand
		imm     int64
		immSize Size
		unit    = int32(1) // of a short displacement
	)
	for i, o := range operands {
		switch f.args[i] & slots {
		case inReg:
			reg, e.r = o.number()&7, o.number()>>3
		case inRM:
			if rm = o; encoding == evex {
				unit = int32(in.width(f.args[i], size, o))
			}
		case inVVVV:
			e.vvvv = o.number()
		case inOpcode:
			e.opcode, e.b = e.opcode+opcode(o.number()&7), o.number()>>3
		case inByte:
			imm, immSize = o.value(), Byte
		case inSized:
			imm, immSize = o.value(), min(size, Dword)
		case inHighNibble:
			imm, immSize = int64(o.number())<<4, Byte
		}
		// Without REX, these four numbers mean AH, CH, DH and BH.
		if o.IsGPR() && o.number()&^3 == 4 && in.width(f.args[i], size, o) == Byte {
			e.needsREX = true
		}
	}
	if rm.number() != noRegister && rm != 0 {
		e.b = rm.number() >> 3
	}
	if rm.kind() == kindMemory && rm.index() != noRegister {
		e.x = rm.index() >> 3
	}

	var buf [24]byte
	code := buf[:0]
	switch encoding {
	case evex:
		e.w = e.w || op.widening(size).w
		code = e.appendEVEXOpcode(code, mask)
	case vex:
		if in.flags&long != 0 {
			e.size = V256
		}
		code = e.appendVEXOpcode(code)
	default:
		code = e.appendLegacyOpcode(code)
	}
	if rm != 0 {
		code = appendModRM(code, reg, rm, unit)
	}
	n := len(code)
	code = binary.LittleEndian.AppendUint32(code, uint32(imm))[:n+int(immSize)]
	if rm.kind() != kindRelative {
		a.Instruction(code...)
		return
	}
	a.Instruction(code[:n]...)
	a.Refer(codebuf.Reference{Kind: displacement, Target: rm.label(), Bits: uint32(immSize)})
	a.Append(code[n:]...)
}

func (in *instruction) opcodeOf(op Op, f *form, size Size) opcode {
	code := byte(in.opcode) + f.delta
	switch {
	case f.useAlt:
		code = in.alt
	case f.fixed != 0:
		code = byte(f.fixed)
	case in.flags&conditional != 0:
		code += byte(op.cond())
	}
	if size == Byte && in.flags&hasByteForm != 0 {
		code--
	}
	return in.opcode&^0xff | opcode(code)
}

func (e *fields) appendLegacyOpcode(code []byte) []byte {
	if e.size == Word {
		code = append(code, 0x66)
	}
	if p := e.opcode.prefix(); p != 0 {
		code = append(code, "\x66\xf3\xf2"[p-1])
	}
	if rex := bit(e.w)<<3 | e.r<<2 | e.x<<1 | e.b; rex != 0 || e.needsREX {
		code = append(code, 0x40|rex)
	}
	switch e.opcode & m3A {
	case m0F:
		code = append(code, 0x0f)
	case m38:
		code = append(code, 0x0f, 0x38)
	case m3A:
		code = append(code, 0x0f, 0x3a)
	}
	return append(code, byte(e.opcode))
}

func (e *fields) appendVEXOpcode(code []byte) []byte {
	tail := (^e.vvvv&15)<<3 | bit(e.size == V256)<<2 | e.opcode.prefix()
	if e.opcode&m3A == m0F && !e.w && e.x|e.b == 0 {
		return append(code, 0xc5, ^e.r<<7|tail, byte(e.opcode))
	}
	return append(code, 0xc4, ^(e.r<<2|e.x<<1|e.b)<<5|e.opcode.opcodeMap(), bit(e.w)<<7|tail, byte(e.opcode))
}

// appendModRM appends the ModRM byte and any SIB byte and displacement, except
// for a label's. A short displacement counts in the given unit, a power of two.
func appendModRM(code []byte, reg byte, rm Operand, unit int32) []byte {
	const (
		disp8, disp32, direct = 0x40, 0x80, 0xc0
		// The numbers of RSP and RBP are taken to mean these.
		escapeToSIB, noIndex, noBase = 4, 4, 5
	)
	modrm := reg << 3
	switch rm.kind() {
	case kindGPR, kindVector, kindMask:
		return append(code, modrm|direct|rm.number()&7)
	case kindRelative:
		return append(code, modrm|noBase)
	}
	base, index, disp, dispSize := rm.number()&7, rm.index()&7, rm.disp(), 4
	switch {
	case rm.number() == noRegister:
		base = noBase
	case disp == 0 && base != noBase:
		dispSize = 0
	case disp&(unit-1) == 0 && disp >= -128*unit && disp <= 127*unit:
		modrm, disp, dispSize = modrm|disp8, disp>>bits.TrailingZeros32(uint32(unit)), 1
	default:
		modrm |= disp32
	}
	switch {
	case rm.index() != noRegister:
		code = append(code, modrm|escapeToSIB, rm.logScale()<<6|index<<3|base)
	case base == escapeToSIB || rm.number() == noRegister:
		code = append(code, modrm|escapeToSIB, noIndex<<3|base)
	default:
		code = append(code, modrm|base)
	}
	return binary.LittleEndian.AppendUint32(code, uint32(disp))[:len(code)+dispSize]
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
