package asm

import (
	"math"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// A Label names a place in the code.
type Label = codebuf.Label

// Size is the width of an instruction's scalars, integer or float, or the
// arrangement of its vectors.
type Size uint16

// The sizes. An instruction whose name says it all, such as RET or LDRB, ignores
// its Size; NoSize says so to the reader.
const (
	Byte Size = 1 << iota
	Half
	Word
	Double
	Quad
	V8B
	V16B
	V4H
	V8H
	V2S
	V4S
	v1D
	V2D

	NoSize Size = 0
)

// An Operand is a register, perhaps shifted, extended or narrowed to a lane, an
// address, an immediate or a condition. A register has no width of its own: R0
// is W0 or X0, and V0 is S0, D0 or V0.4S, as the instruction and its [Size] say.
//
// A constructor given something that no instruction can encode returns an
// operand that every instruction refuses, as it does the zero Operand.
type Operand uint64

// An operand's kind is in its low byte. An immediate has its value above that.
// The others have a register's number, a second one, a modifier and, in the
// high half, an amount or displacement.
const (
	kindInvalid = iota
	kindGPR
	kindVector
	kindShifted
	kindExtended
	kindLane
	kindOffset
	kindPreIndex
	kindPostIndex
	kindIndexed
	kindImmediate
	kindPattern // an immediate too wide for kindImmediate, as a bitmask
	kindFloat
	kindCond
)

// The general-purpose registers. ZR and SP share a number, and each operand of
// an instruction takes only one of them.
const (
	R0 Operand = kindGPR | iota<<8
	R1
	R2
	R3
	R4
	R5
	R6
	R7
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	R16
	R17
	R18
	R19
	R20
	R21
	R22
	R23
	R24
	R25
	R26
	R27
	R28
	R29
	R30
	ZR
	SP

	LR = R30
)

// The float and vector registers.
const (
	V0 Operand = kindVector | iota<<8
	V1
	V2
	V3
	V4
	V5
	V6
	V7
	V8
	V9
	V10
	V11
	V12
	V13
	V14
	V15
	V16
	V17
	V18
	V19
	V20
	V21
	V22
	V23
	V24
	V25
	V26
	V27
	V28
	V29
	V30
	V31
)

// GPR returns the general-purpose register with the given number, up to 30.
func GPR(n int) Operand {
	if uint(n) > 30 {
		return kindInvalid
	}
	return R0 | Operand(n)<<8
}

// Vector returns the float and vector register with the given number.
func Vector(n int) Operand {
	if uint(n) > 31 {
		return kindInvalid
	}
	return V0 | Operand(n)<<8
}

// A Shift moves the bits of an instruction's last register.
type Shift uint8

// The shifts. Only the logical instructions can rotate.
const (
	Left Shift = iota
	Right
	RightSigned
	RotateRight
)

// Shifted returns a register shifted by a constant.
func Shifted(reg Operand, shift Shift, amount int) Operand {
	if !reg.IsGPR() || reg == SP || shift > RotateRight || uint(amount) > 63 {
		return kindInvalid
	}
	return reg.as(kindShifted, uint8(shift), int32(amount))
}

// An Extension widens the low part of a register.
type Extension uint8

// The extensions. Unsigned64 takes the register as it is.
const (
	Unsigned8 Extension = iota
	Unsigned16
	Unsigned32
	Unsigned64
	Signed8
	Signed16
	Signed32
	Signed64
)

// Extended returns a register extended and then shifted left by up to 4.
func Extended(reg Operand, extension Extension, shift int) Operand {
	if !reg.IsGPR() || reg == SP || extension > Signed64 || uint(shift) > 4 {
		return kindInvalid
	}
	return reg.as(kindExtended, uint8(extension), int32(shift))
}

// Lane returns one element of a vector register.
func Lane(reg Operand, index int) Operand {
	if !reg.IsVector() || uint(index) > 15 {
		return kindInvalid
	}
	return reg.as(kindLane, 0, int32(index))
}

// Mem returns the address base+disp. See [FitsOffset] for its reach.
func Mem(base Operand, disp int32) Operand { return base.address(kindOffset, 0, disp) }

// PreIndex returns the address base+disp, which is also written to base.
func PreIndex(base Operand, disp int32) Operand { return base.address(kindPreIndex, 0, disp) }

// PostIndex returns the address base, to which disp is added afterwards.
func PostIndex(base Operand, disp int32) Operand { return base.address(kindPostIndex, 0, disp) }

// Indexed returns the address base+index<<shift. The index is extended from 32
// or 64 bits, and shifted by 0 or by log2 of the size of the access.
func Indexed(base, index Operand, extension Extension, shift int) Operand {
	m := base.address(kindIndexed, uint8(extension), int32(shift))
	if m == kindInvalid || Extended(index, extension, shift) == kindInvalid || extension&Unsigned32 == 0 {
		return kindInvalid
	}
	return m | Operand(index.number())<<16
}

// Imm returns an immediate. For one that no instruction takes see
// [Assembler.MoveImm].
func Imm(value int64) Operand {
	if value<<8>>8 == value {
		return kindImmediate | Operand(value)<<8
	}
	if code, ok := encodeBitmask(uint64(value)); ok {
		return kindPattern | Operand(code)<<32
	}
	return kindInvalid
}

// FloatImm returns an immediate for FMOV. See [FitsFloat].
func FloatImm(value float64) Operand {
	if !FitsFloat(value) {
		return kindInvalid
	}
	return kindFloat | Operand(math.Float32bits(float32(value)))<<32
}

// If returns a condition as an operand.
func If(c Cond) Operand {
	if c > LessEqual {
		return kindInvalid
	}
	return kindCond | Operand(c)<<32
}

// IsGPR reports whether o is a general-purpose register, ZR or SP.
func (o Operand) IsGPR() bool { return o&^0x1f00 == kindGPR || o == SP }

// IsVector reports whether o is a float and vector register.
func (o Operand) IsVector() bool { return o&^0x1f00 == kindVector }

func (o Operand) isImm() bool { return o.kind() == kindImmediate || o.kind() == kindPattern }

func (o Operand) as(kind Operand, modifier uint8, amount int32) Operand {
	return kind | o&0xff00 | Operand(modifier)<<24 | Operand(amount)<<32
}

func (o Operand) address(kind Operand, modifier uint8, amount int32) Operand {
	if !o.IsGPR() || o == ZR {
		return kindInvalid
	}
	return o.as(kind, modifier, amount)
}

func (o Operand) kind() byte        { return byte(o) }
func (o Operand) register() Operand { return kindGPR | o&0xff00 }
func (o Operand) number() uint32    { return min(uint32(o>>8)&0xff, 31) }
func (o Operand) index() uint32     { return uint32(o>>16) & 31 }
func (o Operand) modifier() uint32  { return uint32(o>>24) & 7 }
func (o Operand) amount() int32     { return int32(o >> 32) }

func (o Operand) value() int64 {
	if o.kind() == kindPattern {
		return int64(decodeBitmask(uint32(o.amount())))
	}
	return int64(o) >> 8
}

// A Cond is a condition on the flags.
type Cond uint8

// The conditions, in the order of their encodings. Below and Above compare
// unsigned integers, Less and Greater signed ones. After FCMP, Equal, Below,
// BelowEqual, Greater and GreaterEqual are false on NaN, and Overflow is true.
const (
	Equal Cond = iota
	NotEqual
	AboveEqual
	Below
	Sign
	NoSign
	Overflow
	NoOverflow
	Above
	BelowEqual
	GreaterEqual
	Less
	Greater
	LessEqual
)

// Not returns the condition that holds when c does not.
func (c Cond) Not() Cond { return c ^ 1 }

// Swap returns the condition that tests the same once the operands of an
// integer comparison have changed places.
func (c Cond) Swap() Cond {
	for _, pair := range [...][2]Cond{{Below, Above}, {BelowEqual, AboveEqual}, {Less, Greater}, {LessEqual, GreaterEqual}} {
		if c == pair[0] || c == pair[1] {
			return pair[0] + pair[1] - c
		}
	}
	return c
}
