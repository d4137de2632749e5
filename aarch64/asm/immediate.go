package asm

import (
	"fmt"
	"math"
	"math/bits"
)

// FitsArithmetic reports whether ADD, SUB and CMP take the immediate: 12 bits,
// perhaps shifted left by 12.
func FitsArithmetic(value int64) bool { return value&^0xfff == 0 || value&^0xfff000 == 0 }

// FitsLogical reports whether AND, ORR, EOR and TST take the immediate at size
// Word or Double: a rotated run of ones, repeated to fill the register.
func FitsLogical(size Size, value int64) bool {
	_, ok := logicalImmediate(size, value)
	return ok
}

// FitsFloat reports whether FMOV takes the immediate: ±n/16 × 2^e, with n from
// 16 to 31 and e from -3 to 4.
func FitsFloat(value float64) bool {
	magnitude := math.Abs(value)
	return magnitude >= 0.125 && magnitude <= 31 && math.Float64bits(value)<<16 == 0
}

// FitsOffset reports whether a load or store of that many bytes reaches disp
// from its base: 9 signed bits, or 12 unsigned ones times the size.
func FitsOffset(bytes int, disp int64) bool {
	return fitsSigned(disp, 9) || disp >= 0 && disp&int64(bytes-1) == 0 && disp < int64(bytes)<<12
}

// FitsPair reports whether LDP and STP of registers of that many bytes reach disp.
func FitsPair(bytes int, disp int64) bool {
	return disp&int64(bytes-1) == 0 && fitsSigned(disp/int64(bytes), 7)
}

func fitsSigned(value int64, width int) bool { return value<<(64-width)>>(64-width) == value }

func logicalImmediate(size Size, value int64) (code uint32, ok bool) {
	if size == Word {
		if value < math.MinInt32 || value > math.MaxUint32 {
			return 0, false
		}
		value = value<<32 | value&math.MaxUint32
	}
	return encodeBitmask(uint64(value))
}

// encodeBitmask returns the fields N:immr:imms that stand for value.
func encodeBitmask(value uint64) (code uint32, ok bool) {
	if value == 0 || value == math.MaxUint64 {
		return 0, false
	}
	// Rotate the start of a run of ones down to bit 0. That run and the zeros
	// at the top then add up to the only period that can work.
	start := bits.TrailingZeros64(value &^ bits.RotateLeft64(value, 1))
	aligned := bits.RotateLeft64(value, -start)
	ones := bits.TrailingZeros64(^aligned)
	period := ones + bits.LeadingZeros64(aligned)
	if bits.RotateLeft64(value, period) != value {
		return 0, false
	}
	return uint32(period>>6<<12 | -start&(period-1)<<6 | (-2*period|(ones-1))&63), true
}

func decodeBitmask(code uint32) uint64 {
	period := 1 << (bits.Len32(code>>12<<6|^code&63) - 1)
	value := uint64(1)<<(int(code)&(period-1)+1) - 1
	for ; period < 64; period *= 2 {
		value |= value << period
	}
	return bits.RotateLeft64(value, -int(code>>6&63))
}

// MoveLength returns how many instructions [Assembler.MoveImm] takes for value.
func MoveLength(value int64) int {
	size, _, differing := planMove(value)
	if differing > 1 && FitsLogical(size, value) {
		return 1
	}
	return max(differing, 1)
}

// planMove chooses the 16-bit filler that leaves the fewest pieces to be set.
func planMove(value int64) (size Size, filler uint16, differing int) {
	size = Double
	if uint64(value) <= math.MaxUint32 {
		size = Word
	}
	var notZeros, notOnes int
	for shift := 0; shift < size.bits(); shift += 16 {
		notZeros += int(bit(uint16(value>>shift) != 0))
		notOnes += int(bit(uint16(value>>shift) != math.MaxUint16))
	}
	if notOnes < notZeros {
		return size, math.MaxUint16, notOnes
	}
	return size, 0, notZeros
}

// MoveImm sets all 64 bits of a general-purpose register, in one to four
// instructions. It leaves the flags alone.
func (a *Assembler) MoveImm(dst Operand, value int64) {
	if !dst.IsGPR() || dst >= ZR {
		a.Fail(fmt.Errorf("aarch64: cannot move an immediate to %v", dst))
		return
	}
	size, filler, differing := planMove(value)
	if differing > 1 && FitsLogical(size, value) {
		a.Emit(ORR, size, dst, ZR, Imm(value))
		return
	}
	op := MOVZ
	if filler != 0 {
		op = MOVN
	}
	if differing == 0 {
		a.Emit(op, size, dst, Imm(0), Imm(0))
	}
	for shift := int64(0); shift < int64(size.bits()); shift += 16 {
		piece := uint16(value >> shift)
		if piece == filler {
			continue
		}
		if op == MOVN {
			piece = ^piece
		}
		a.Emit(op, size, dst, Imm(int64(piece)), Imm(shift))
		op = MOVK
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
