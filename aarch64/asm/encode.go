package asm

import "math"

// encode returns the instruction word, if the form takes the size and operands.
func (f *form) encode(size Size, operands []Operand) (word uint32, ok bool) {
	n := len(operands)
	if n > len(f.args) || n < len(f.args) && f.args[n] != 0 {
		return 0, false
	}
	word = f.bits
	if f.sizes != NoSize {
		if f.sizes&size == 0 || size&(size-1) != 0 {
			return 0, false
		}
		word |= f.sizing.encode(size)
	}
	for i, o := range operands {
		field, ok := f.args[i].encode(o, size, word)
		if !ok {
			return 0, false
		}
		word |= field
	}
	return word, true
}

// encode returns the bits that stand for o. Some depend on the word so far.
func (a arg) encode(o Operand, size Size, word uint32) (field uint32, ok bool) {
	switch a & argKinds {
	case gprOrZR:
		return o.number() << a.position(), o.IsGPR() && o != SP
	case gprOrSP:
		return o.number() << a.position(), o.IsGPR() && o != ZR
	case gprTwice:
		return o.number()<<16 | o.number()<<5, o.IsGPR() && o != SP
	case vector, vectorList:
		return o.number() << a.position(), o.IsVector()
	case vectorTwice:
		return o.number()<<16 | o.number()<<5, o.IsVector()
	case lane, sourceLane:
		at := uint32(17)
		if a&argKinds == sourceLane {
			at = 11
		}
		byteOffset := uint32(o.amount()) << size.logLane()
		return o.number()<<a.position() | byteOffset<<at, o.kind() == kindLane && byteOffset < 16
	case shifted, rotated:
		ok = o.IsGPR() && o != SP || o.kind() == kindShifted && int(o.amount()) < size.bits()
		return o.modifier()<<22 | o.number()<<16 | uint32(o.amount())<<10, ok && (a == rotated || Shift(o.modifier()) != RotateRight)
	case extended:
		if o.IsGPR() { // beside SP, which the shifted form cannot name
			o = Extended(o, Extension(size.logLane()), 0)
		}
		return o.number()<<16 | o.modifier()<<13 | uint32(o.amount())<<10, o.kind() == kindExtended
	case floatValue:
		return floatByte(o) << 13, o.kind() == kindFloat
	case laneFloat:
		return splitByte(floatByte(o)), o.kind() == kindFloat
	case condition:
		return uint32(o.amount()) << 12, o.kind() == kindCond
	case inverted:
		return uint32(o.amount()^1) << 12, o.kind() == kindCond
	case anyAddress:
		return encodeAddress(o, word)
	case pairAddress:
		return encodePairAddress(o, word)
	case baseOnly:
		return o.number() << 5, o.kind() == kindOffset && o.amount() == 0
	}
	if !o.isImm() {
		return 0, false
	}
	return a.encodeImmediate(o.value(), size, word)
}

func (a arg) encodeImmediate(value int64, size Size, word uint32) (field uint32, ok bool) {
	if a == logical {
		field, ok = logicalImmediate(size, value)
		return field << 10, ok
	}
	if value < 0 || value > math.MaxInt32 {
		return 0, false
	}
	v, width, immr := uint32(value), uint32(size.bits()), word>>16&63
	switch a & argKinds {
	case arithmetic:
		if v > 0xfff {
			return 1<<22 | v>>12<<10, FitsArithmetic(value)
		}
		return v << 10, true
	case piece:
		return v << 5, v <= math.MaxUint16
	case pieceShift:
		return v / 16 << 21, v%16 == 0 && v < width
	case bitIndex:
		return v << a.position(), v < width
	case leftShift:
		return -v%width<<16 | (width-1-v)<<10, v < width
	case rightShift:
		return v<<16 | (width-1)<<10, v < width
	case insertAt:
		return -v % width << 16, v < width
	case insertWidth:
		return (v - 1) << 10, v > 0 && -immr%width+v <= width
	case extractWidth:
		return (immr + v - 1) << 10, v > 0 && immr+v <= width
	case laneLeft:
		return v << 16, v < width
	case laneRight:
		return (width - v) << 16, v > 0 && v <= width
	case byteIndex:
		return v << 11, v < 8 || v < 16 && size == V16B
	case small:
		return v << 16, v < 32
	case nzcv:
		return v, v < 16
	case byteValue:
		return splitByte(v), v < 256
	case zero, floatZero:
		return 0, v == 0
	}
	return 0, false
}

// floatByte returns the sign, the exponent's low three bits and the top four
// of the fraction.
func floatByte(o Operand) uint32 {
	single := uint32(o.amount())
	return single>>31<<7 | single>>19&0x7f
}

func splitByte(v uint32) uint32 { return v>>5<<16 | v&31<<5 }

const vectorAccess = 1 << 26

// overwritesBase reports whether an address that writes its base back meets
// that register at the given position, which has no defined meaning.
func overwritesBase(o Operand, word, position uint32) bool {
	return o.kind() != kindOffset && word&vectorAccess == 0 && o.register() != SP && o.number() == word>>position&31
}

func encodeAddress(o Operand, word uint32) (field uint32, ok bool) {
	log := word >> 30
	if word&vectorAccess != 0 {
		log |= word >> 23 & 1 << 2
	}
	field = o.number() << 5
	disp := o.amount()
	unscaled := field | uint32(disp)&0x1ff<<12
	switch o.kind() {
	case kindOffset:
		if scaled := uint32(disp) >> log; scaled < 1<<12 && scaled<<log == uint32(disp) {
			return field | 1<<24 | scaled<<10, true
		}
		return unscaled, fitsSigned(int64(disp), 9)
	case kindPreIndex:
		return unscaled | 3<<10, fitsSigned(int64(disp), 9) && !overwritesBase(o, word, 0)
	case kindPostIndex:
		return unscaled | 1<<10, fitsSigned(int64(disp), 9) && !overwritesBase(o, word, 0)
	case kindIndexed:
		return field | 1<<21 | o.index()<<16 | o.modifier()<<13 | bit(disp != 0)<<12 | 2<<10, disp == 0 || uint32(disp) == log
	}
	return 0, false
}

func encodePairAddress(o Operand, word uint32) (field uint32, ok bool) {
	log := 2 + word>>31
	if word&vectorAccess != 0 {
		log = 2 + word>>30
	}
	switch o.kind() {
	case kindOffset:
		field = 2 << 23
	case kindPreIndex:
		field = 3 << 23
	case kindPostIndex:
		field = 1 << 23
	default:
		return 0, false
	}
	loadsOneRegisterTwice := word&(1<<22) != 0 && word&31 == word>>10&31
	ok = FitsPair(1<<log, int64(o.amount())) && !loadsOneRegisterTwice && !overwritesBase(o, word, 0) && !overwritesBase(o, word, 10)
	return field | uint32(o.amount()>>log)&0x7f<<15 | o.number()<<5, ok
}
