package asm

import "math/bits"

// An instruction is a row of the table. Its first form that fits is taken.
type instruction struct {
	name  string
	forms []form
}

// A form is one encoding of an instruction.
type form struct {
	bits   uint32 // with every field zero
	sizes  Size   // a set; none if the form ignores its size
	sizing sizing
	args   args
}

// sizing is the set of places where a form encodes its size.
type sizing uint16

const (
	sf          sizing = 1 << iota // bit 31: the integers are Double
	sz                             // bit 22: the scalars or lanes are Double
	q                              // bit 30: the vectors are full
	lanes                          // bits 22 and 23: log2 of a lane's bytes
	immh                           // one of bits 19 to 22, by a lane's size
	imm5                           // one of bits 16 to 19, likewise
	access                         // bits 30 and 31: log2 of the bytes; bit 23 for Quad
	pairAccess                     // bits 30 and 31: 0, 1 and 2 for Word, Double and Quad
	elementSize                    // bits 10 and 11: log2 of a lane's bytes
	upper                          // no bits: with full vectors the name ends in 2
)

func (s sizing) encode(size Size) (word uint32) {
	log := size.logLane()
	for ; s != 0; s &= s - 1 {
		switch s & -s {
		case sf:
			word |= bit(log == 3) << 31
		case sz:
			word |= bit(log == 3) << 22
		case q:
			word |= bit(size&full != 0) << 30
		case lanes:
			word |= log << 22
		case immh:
			word |= 1 << log << 19
		case imm5:
			word |= 1 << log << 16
		case access:
			word |= log<<30 | log>>2<<23
		case pairAccess:
			word |= (log - 2) << 30
		case elementSize:
			word |= log << 10
		}
	}
	return word
}

// Sets of sizes.
const (
	scalars     = Word | Double
	full        = V16B | V8H | V4S | V2D
	bytes       = V8B | V16B
	upToHalves  = bytes | V4H | V8H
	upToWords   = upToHalves | V2S | V4S
	vectors     = upToWords | V2D
	floatLanes  = V2S | V4S | V2D
	acrossLanes = upToHalves | V4S
)

// logLane returns log2 of the bytes in a scalar or in a vector's lane.
func (s Size) logLane() uint32 {
	n := uint32(bits.TrailingZeros16(uint16(s)))
	if s >= V8B {
		return (n - 5) / 2
	}
	return n
}

func (s Size) bits() int { return 8 << s.logLane() }

type args = [4]arg

// An arg says what an operand may be and how it is encoded. A register's also
// has its position and how its size relates to the instruction's.
type arg uint16

const (
	gprOrZR arg = iota + 1
	gprOrSP
	vector
	vectorList   // in braces
	vectorTwice  // at bits 5 and 16
	gprTwice     // likewise
	lane         // its index in imm5
	sourceLane   // its index in imm4
	shifted      // a register, perhaps shifted
	rotated      // or rotated
	extended     // a register, extended
	arithmetic   // an immediate: see FitsArithmetic
	logical      // an immediate: see FitsLogical
	piece        // 16 bits
	pieceShift   // a multiple of 16
	bitIndex     // below the size, at its position
	leftShift    // as the rotation and width of a bit field
	rightShift   // likewise
	insertAt     // the low bit of a field to be inserted
	insertWidth  // and its width
	extractWidth // the width of a field whose low bit is in immr
	laneLeft     // a shift count for lanes
	laneRight    // likewise
	byteIndex    // into a vector
	small        // 5 bits
	nzcv         // 4 bits
	byteValue    // 8 bits, split as MOVI has them
	floatValue   // see FitsFloat
	laneFloat    // the same, split
	zero         // the immediate 0
	floatZero    // the same, written as a float
	condition
	inverted // a condition, encoded as its opposite
	anyAddress
	pairAddress
	baseOnly // an address with no displacement

	argKinds arg = 1<<6 - 1
)

// Positions, as the numbers of their low bits.
const (
	at0  arg = 0 << 6
	at5  arg = 5 << 6
	at10 arg = 10 << 6
	at16 arg = 16 << 6
)

// Sizes of registers that differ from the instruction's.
const (
	asWord arg = (iota + 1) << 11
	asDouble
	asScalar     // one lane
	asWideScalar // twice one lane
	asWide       // a full vector of lanes twice as wide
	asPairs      // as long a vector of lanes twice as wide
	asTable      // V16B

	argShapes arg = 7 << 11
)

func (a arg) position() uint32 { return uint32(a>>6) & 31 }

func (a arg) size(s Size) Size {
	switch a & argShapes {
	case asWord:
		return Word
	case asDouble:
		return Double
	case asScalar:
		return 1 << s.logLane()
	case asWideScalar:
		return 2 << s.logLane()
	case asWide:
		return V8H << (2 * s.logLane())
	case asPairs:
		return s << 2
	case asTable:
		return V16B
	}
	return s
}

// The usual registers, named as in Arm's manual.
const (
	rd   = gprOrZR | at0
	rn   = gprOrZR | at5
	ra   = gprOrZR | at10
	rm   = gprOrZR | at16
	rdSP = gprOrSP | at0
	rnSP = gprOrSP | at5
	vd   = vector | at0
	vn   = vector | at5
	va   = vector | at10
	vm   = vector | at16
)
