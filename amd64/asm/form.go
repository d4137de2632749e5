package asm

// An instruction is a row of the table: an opcode and the forms that take it.
type instruction struct {
	name   string
	forms  []form
	sizes  Size   // a set; none if the instruction ignores its size
	opcode opcode // the mandatory prefix and opcode map serve every form
	alt    byte   // a second opcode, for the forms that ask for it
	digit  byte   // extends the opcode in ModRM.reg
	part   width  // the width of an operand that differs from the size
	flags  flags
}

// An opcode has the opcode byte, then the map and the mandatory prefix as VEX
// numbers them.
type opcode uint16

const (
	m0F opcode = (iota + 1) << 8
	m38
	m3A
)

const (
	p66 opcode = (iota + 1) << 10
	pF3
	pF2
)

func (o opcode) opcodeMap() byte { return byte(o>>8) & 3 }
func (o opcode) prefix() byte    { return byte(o>>10) & 3 }

type flags uint8

const (
	wide        flags = 1 << iota // sets W whatever the size
	hasByteForm                   // the Byte opcode is one below the others
	onlyVEX
	onlyEVEX
	masks       // takes a write mask
	long        // sets L whatever the size
	conditional // the condition is added to the opcode and the name
)

// A form is one way to encode an instruction. The first that fits is taken, so
// shorter ones come first.
type form struct {
	args   [4]arg
	only   encoding
	useAlt bool
	delta  byte   // added to the opcode
	fixed  opcode // replaces the opcode byte, if not zero; with a map, also the prefix and W
}

type encoding uint8

const (
	legacy encoding = iota + 1
	vex
	evex
)

// An arg says what an operand may be, where it is encoded and how wide it is.
type arg uint32

// What an operand may be: a set.
const (
	gpr arg = 1 << iota
	vec
	mem
	maskRegister
	accumulator
	counter
	firstVector
	literalOne
	signedByte // an immediate that sign extension from a byte gives back
	anyByte
	sized // an immediate as wide as the instruction, or 32 bits at most

	classes arg = 1<<12 - 1
)

// Where an operand is encoded.
const (
	implied arg = iota << 12
	inReg
	inRM
	inVVVV
	inOpcode
	inByte
	inSized
	inHighNibble

	slots arg = 7 << 12
)

// How wide an operand is, if not the instruction's size.
const (
	asPart    arg = 1 << (15 + iota) // instruction.part
	asByte                           // a byte
	asDword                          // as a register, at least 32 bits
	asAddress                        // no width at all
)

// A width is a number of bytes or a fraction of the instruction's size.
type width uint8

const (
	half width = 0x80 + iota + 1
	quarter
	eighth
)

func (in *instruction) width(a arg, size Size, o Operand) Size {
	switch {
	case a&asByte != 0:
		return Byte
	case a&asAddress != 0:
		return NoSize
	case a&asPart != 0 && in.part >= half:
		size >>= in.part - half + 1
	case a&asPart != 0 && in.part != 0:
		size = Size(in.part)
	}
	if a&asDword != 0 && o.IsGPR() {
		return max(size, Dword)
	}
	return size
}

// The usual operands, named after the opcode maps in Intel's manual: G and V
// are an integer and a vector register in ModRM.reg, E and W the same or memory
// in ModRM.rm, B and H the same in VEX.vvvv.
const (
	argG  = gpr | inReg
	argE  = gpr | mem | inRM
	argB  = gpr | inVVVV
	argM  = mem | inRM
	argV  = vec | inReg
	argW  = vec | mem | inRM | asPart
	argU  = vec | inRM
	argH  = vec | inVVVV
	argIb = anyByte | inByte
	argIs = signedByte | inByte
	argIz = sized | inSized
	argEp = argE | asPart
	argEd = argE | asPart | asDword
	argCL = counter | asByte
)

type args = [4]arg

// The forms of integer instructions.
var (
	bare       = []form{{}}
	arithmetic = []form{
		{args: args{argE, argG}, delta: 1},
		{args: args{argG, argM}, delta: 3},
		{args: args{argE, argIs}, fixed: 0x83},
		{args: args{accumulator, argIz}, delta: 5},
		{args: args{argE, argIz}, fixed: 0x81},
	}
	test = []form{
		{args: args{argE, argG}},
		{args: args{accumulator, argIz}, fixed: 0xa9},
		{args: args{argE, argIz}, fixed: 0xf7},
	}
	move = []form{
		{args: args{argE, argG}},
		{args: args{argG, argM}, delta: 2},
		{args: args{argE, argIz}, fixed: 0xc7},
	}
	shift = []form{
		{args: args{argE, literalOne}, fixed: 0xd1},
		{args: args{argE, argIb}},
		{args: args{argE, argCL}, fixed: 0xd3},
	}
	multiplyImm = []form{
		{args: args{argG, argE, argIs}, delta: 2},
		{args: args{argG, argE, argIz}},
	}
	doubleShift = []form{{args: args{argE, argG, argIb}}, {args: args{argE, argG, argCL}, delta: 1}}
	bitTest     = []form{{args: args{argE, argG}}, {args: args{argE, argIb}, fixed: 0xba}}
	swapMove    = []form{{args: args{argG, argM}}, {args: args{argM, argG}, delta: 1}}
	exchange    = []form{{args: args{argG, argE}}, {args: args{argM, argG}}}
	push        = []form{{args: args{gpr | inOpcode | asPart}}, {args: args{argM | asPart}, useAlt: true}}
	single      = []form{{args: args{argEp}}}
	embedded    = []form{{args: args{gpr | inOpcode}}}
	fromRM      = []form{{args: args{argG, argEp}}}
	toRM        = []form{{args: args{argE, argG}}}
	address     = []form{{args: args{argG, argM | asAddress}}}
	hint        = []form{{args: args{argM | asByte}}}
	checksum    = []form{{args: args{argG | asPart, argE}}}
	bmiGBE      = []form{{args: args{argG, argB, argE}}}
	bmiGEB      = []form{{args: args{argG, argE, argB}}}
	bmiBE       = []form{{args: args{argB, argE}}}
	bmiGEI      = []form{{args: args{argG, argE, argIb}}}
)

// The forms of vector instructions.
var (
	unary     = []form{{args: args{argV, argW}}}
	unaryImm  = []form{{args: args{argV, argW, argIb}}}
	narrowing = []form{{args: args{argV | asPart, argW &^ asPart}}}
	dyadic    = []form{
		{args: args{argV, argW}, only: legacy},
		{args: args{argV, argH, argW}, only: vex},
	}
	dyadicImm = []form{
		{args: args{argV, argW, argIb}, only: legacy},
		{args: args{argV, argH, argW, argIb}, only: vex},
	}
	dyadicRegs = []form{
		{args: args{argV, argU}, only: legacy},
		{args: args{argV, argH, argU}, only: vex},
	}
	vectorMove = []form{{args: args{argV, argW}}, {args: args{argM | asPart, argV}, useAlt: true}}
	scalarMove = []form{
		{args: args{argV, argM | asPart}},
		{args: args{argM | asPart, argV}, delta: 1},
		{args: args{argV, argU}, only: legacy},
		{args: args{argV, argH, argU}, only: vex},
	}
	transfer = []form{{args: args{argV, argEp}}, {args: args{argEp, argV}, useAlt: true}}
	quadMove = []form{
		{args: args{argV, argW}, fixed: pF3 | m0F | 0x7e},
		{args: args{argM | asPart, argV}, fixed: p66 | m0F | 0xd6},
		{args: args{argV, argEp}},
		{args: args{argEp, argV}, useAlt: true},
	}
	laneShift = []form{
		{args: args{argU, argIb}, only: legacy},
		{args: args{argH, argU, argIb}, only: vex},
		{args: args{argV, argW}, only: legacy, useAlt: true},
		{args: args{argV, argH, argW}, only: vex, useAlt: true},
	}
	byteShift = []form{
		{args: args{argU, argIb}, only: legacy},
		{args: args{argH, argU, argIb}, only: vex},
	}
	fromInteger = []form{
		{args: args{argV, argE}, only: legacy},
		{args: args{argV, argH, argE}, only: vex},
	}
	insertLane = []form{
		{args: args{argV, argEd, argIb}, only: legacy},
		{args: args{argV, argH, argEd, argIb}, only: vex},
	}
	toInteger   = []form{{args: args{argG, argW}}}
	signMask    = []form{{args: args{argG | asPart, argU}}}
	extractLane = []form{{args: args{argEd, argV, argIb}}}
	extractWord = []form{{args: args{argG | asPart, argU, argIb}}}
	extractHalf = []form{{args: args{argW, argV, argIb}}}
	load        = []form{{args: args{argV, argM | asPart}}}
	maskedMove  = []form{{args: args{argV, argH, argM}}, {args: args{argM, argH, argV}, delta: 2}}
	blendByX0   = []form{{args: args{argV, argW, firstVector}, only: legacy}}
	blendByAny  = []form{{args: args{argV, argH, argW, vec | inHighNibble}}}
)
