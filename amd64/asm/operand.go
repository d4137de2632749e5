package asm

import (
	"math/bits"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// A Label names a place in the code.
type Label = codebuf.Label

// Size is an instruction's operand size in bytes: the width of its integers or
// of its widest vector.
type Size uint8

// The sizes. An instruction that has only one, such as RET, PUSH, SETcc or a
// scalar float operation, ignores its Size; NoSize says so to the reader.
const (
	NoSize Size = 0
	Byte   Size = 1
	Word   Size = 2
	Dword  Size = 4
	Qword  Size = 8
	V128   Size = 16
	V256   Size = 32
)

// An Operand is a register, an address or an immediate. A register has no width
// of its own: RAX is AL, AX or EAX too, and X0 is XMM0 or YMM0, as the
// instruction and its [Size] say.
//
// A constructor given something that no instruction can encode returns an
// operand that every instruction refuses, as it does the zero Operand.
type Operand uint64

// An operand's kind is in its low byte. Above that, a register has its number;
// an immediate its value; an address its base, index, log2 of its scale and,
// in the high half, its displacement or label.
const (
	kindInvalid = iota
	kindGPR
	kindVector
	kindMemory
	kindRelative
	kindImmediate
	kindMask

	noRegister = 0xff
)

// The general-purpose registers, in the order of their numbers.
const (
	RAX Operand = kindGPR | iota<<8
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
)

// The vector registers.
const (
	X0 Operand = kindVector | iota<<8
	X1
	X2
	X3
	X4
	X5
	X6
	X7
	X8
	X9
	X10
	X11
	X12
	X13
	X14
	X15
)

// NoBase stands for the missing base of an address.
const NoBase Operand = noRegister << 8

// GPR returns the general-purpose register with the given number.
func GPR(n int) Operand { return register(kindGPR, n) }

// Vector returns the vector register with the given number.
func Vector(n int) Operand { return register(kindVector, n) }

func register(kind Operand, n int) Operand {
	if uint(n) >= 16 {
		return kindInvalid
	}
	return kind | Operand(n)<<8
}

// Imm returns an immediate. Up to Dword it may be written signed or unsigned;
// a Qword instruction extends it from 32 bits by its sign. For anything wider
// see [Assembler.MoveImm].
func Imm(value int64) Operand {
	if value<<8>>8 != value {
		return kindInvalid
	}
	return kindImmediate | Operand(value)<<8
}

// Mem returns the address base+disp.
func Mem(base Operand, disp int32) Operand {
	if !base.IsGPR() && base != NoBase {
		return kindInvalid
	}
	return kindMemory | base&0xff00 | noRegister<<16 | Operand(disp)<<32
}

// Indexed returns the address base+index*scale+disp. The scale is 1, 2, 4 or 8,
// and RSP cannot be the index.
func Indexed(base, index Operand, scale int, disp int32) Operand {
	m := Mem(base, disp)
	if m == kindInvalid || !index.IsGPR() || index == RSP || uint(scale) > 8 || bits.OnesCount(uint(scale)) != 1 {
		return kindInvalid
	}
	return m&^(0xff<<16) | index&0xff00<<8 | Operand(bits.TrailingZeros(uint(scale)))<<24
}

// At returns the address of a label, relative to RIP.
func At(l Label) Operand { return kindRelative | Operand(l)<<32 }

// IsGPR reports whether o is a general-purpose register.
func (o Operand) IsGPR() bool { return o&^0xf00 == kindGPR }

// IsVector reports whether o is a vector register.
func (o Operand) IsVector() bool { return o&^0xf00 == kindVector }

// IsMemory reports whether o is an address.
func (o Operand) IsMemory() bool { return o.kind() == kindMemory || o.kind() == kindRelative }

// IsImm reports whether o is an immediate.
func (o Operand) IsImm() bool { return o.kind() == kindImmediate }

// Uses reports whether o is the register reg, or an address formed with it.
func (o Operand) Uses(reg Operand) bool {
	return o == reg || o.kind() == kindMemory && reg.IsGPR() && (o.number() == reg.number() || o.index() == reg.number())
}

func (o Operand) kind() byte     { return byte(o) }
func (o Operand) number() byte   { return byte(o >> 8) } // of a register, or of an address's base
func (o Operand) index() byte    { return byte(o >> 16) }
func (o Operand) logScale() byte { return byte(o >> 24) }
func (o Operand) disp() int32    { return int32(o >> 32) }
func (o Operand) label() Label   { return Label(o >> 32) }
func (o Operand) value() int64   { return int64(o) >> 8 }

// A Cond is a condition on the flags.
type Cond uint8

// The conditions, in the order of their encodings. Below and Above compare
// unsigned integers and floats, Less and Greater signed integers.
const (
	Overflow Cond = iota
	NoOverflow
	Below
	AboveEqual
	Equal
	NotEqual
	BelowEqual
	Above
	Sign
	NoSign
	Parity
	NoParity
	Less
	GreaterEqual
	LessEqual
	Greater
)

// Not returns the condition that holds when c does not.
func (c Cond) Not() Cond { return c ^ 1 }

// Swap returns the condition that tests the same once a comparison's operands
// have changed places.
func (c Cond) Swap() Cond {
	switch c {
	case Below, Above:
		return Below + Above - c
	case BelowEqual, AboveEqual:
		return BelowEqual + AboveEqual - c
	case Less, Greater:
		return Less + Greater - c
	case LessEqual, GreaterEqual:
		return LessEqual + GreaterEqual - c
	}
	return c
}
