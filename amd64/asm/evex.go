package asm

import "fmt"

// V512 is the size of AVX-512's vectors. It takes the VEX form of an instruction, or one that only AVX-512 has.
// Of the 32 vector registers, only the first 16 can be named.
const V512 Size = 64

// K returns the mask register with the given number.
func K(n int) Operand {
	if uint(n) >= 8 {
		return kindInvalid
	}
	return register(kindMask, n)
}

// IsMask reports whether o is a mask register.
func (o Operand) IsMask() bool { return o&^0x700 == kindMask }

// A WriteMask selects the lanes that an instruction writes. The zero WriteMask selects all.
type WriteMask struct {
	Register Operand // K(1) to K(7)
	Zeroing  bool    // the other lanes become zero, rather than stay
}

func (m WriteMask) String() string {
	switch {
	case m.Register == 0:
		return ""
	case m.Zeroing:
		return fmt.Sprintf(" {%v} {z}", m.Register)
	}
	return fmt.Sprintf(" {%v}", m.Register)
}

// EmitMasked is Emit with a write mask, which the VMOVDQU and VPBLENDM instructions of each lane size take.
func (a *Assembler) EmitMasked(op Op, size Size, mask WriteMask, operands ...Operand) {
	f := op.row().match(op, size, operands)
	if f == nil || op.row().flags&masks == 0 || !mask.Register.IsMask() || mask.Register == K(0) || mask.Zeroing && operands[0].IsMemory() {
		a.Fail(fmt.Errorf("amd64: cannot encode %s at size %d", text(op, &form{}, Qword, operands, mask), size))
		return
	}
	a.encode(op, f, size, operands, mask)
	if a.KeepsText() {
		a.Describe(text(op, f, size, operands, mask))
	}
}

// A widening is how a VEX instruction differs at V512.
type widening struct {
	exists, w bool
	name      string // if that changes
}

var (
	w0 = widening{exists: true}
	w1 = widening{exists: true, w: true}
)

var widenings = [...]widening{
	MOVUPS: w0, MOVAPS: w0, ANDPS: w0, ANDNPS: w0, ORPS: w0, XORPS: w0,
	ADDPS: w0, SUBPS: w0, MULPS: w0, DIVPS: w0, MINPS: w0, MAXPS: w0, SQRTPS: w0, VFMADD231PS: w0,
	ADDPD: w1, SUBPD: w1, MULPD: w1, DIVPD: w1, MINPD: w1, MAXPD: w1, SQRTPD: w1, VFMADD231PD: w1,
	ROUNDPS: {true, false, "vrndscaleps"}, ROUNDPD: {true, true, "vrndscalepd"},
	CVTDQ2PS: w0, CVTTPS2DQ: w0, CVTDQ2PD: w0, CVTPS2PD: w0, CVTPD2PS: w1, CVTTPD2DQ: w1,

	PMOVSXBW: w0, PMOVSXBD: w0, PMOVSXBQ: w0, PMOVSXWD: w0, PMOVSXWQ: w0, PMOVSXDQ: w0,
	PMOVZXBW: w0, PMOVZXBD: w0, PMOVZXBQ: w0, PMOVZXWD: w0, PMOVZXWQ: w0, PMOVZXDQ: w0,
	PADDB: w0, PADDW: w0, PADDD: w0, PADDQ: w1, PSUBB: w0, PSUBW: w0, PSUBD: w0, PSUBQ: w1, PSUBUSW: w0,
	PMULLW: w0, PMULLD: w0, PMULHW: w0, PMULHUW: w0, PMULDQ: w1, PMULUDQ: w1, PMADDWD: w0, PMADDUBSW: w0, PSADBW: w0,
	PAND: {true, false, "vpandd"}, PANDN: {true, false, "vpandnd"}, POR: {true, false, "vpord"}, PXOR: {true, false, "vpxord"},
	PMINSB: w0, PMINSW: w0, PMINSD: w0, PMINUB: w0, PMINUW: w0, PMINUD: w0,
	PMAXSB: w0, PMAXSW: w0, PMAXSD: w0, PMAXUB: w0, PMAXUW: w0, PMAXUD: w0,
	PABSB: w0, PABSW: w0, PABSD: w0, PSHUFB: w0, PSHUFD: w0, VPERMD: w0,
	PSLLW: w0, PSLLD: w0, PSLLQ: w1, PSRLW: w0, PSRLD: w0, PSRLQ: w1, PSRAW: w0, PSRAD: w0,
	VPSLLVD: w0, VPSLLVQ: w1, VPSRLVD: w0, VPSRLVQ: w1, VPSRAVD: w0,
	VPBROADCASTB: w0, VPBROADCASTW: w0, VPBROADCASTD: w0, VPBROADCASTQ: w1,
}

// widening returns how op differs at a size from its row.
func (op Op) widening(size Size) widening {
	if i := int(op & opIndex); size == V512 && i < len(widenings) {
		return widenings[i]
	}
	return widening{}
}

func (e *fields) appendEVEXOpcode(code []byte, mask WriteMask) []byte {
	const lowRegister, fixed, lowVVVV = 0x10, 0x04, 0x08
	length := bit(e.size == V512)<<1 | bit(e.size == V256)
	return append(code, 0x62,
		^(e.r<<2|e.x<<1|e.b)<<5|lowRegister|e.opcode.opcodeMap(),
		bit(e.w)<<7|(^e.vvvv&15)<<3|fixed|e.opcode.prefix(),
		bit(mask.Zeroing)<<7|length<<5|lowVVVV|mask.Register.number(),
		byte(e.opcode))
}

const (
	allVectors = vectors | V512
	argK       = maskRegister | inReg
	argKrm     = maskRegister | inRM
)

var (
	compareToMask = []form{{args: args{argK, argH, argW, argIb}}}
	fromMask      = []form{{args: args{argV, argKrm}}}
	toMask        = []form{{args: args{argK, argU}}}
	truncating    = []form{{args: args{argW, argV}}}
	maskUnary     = []form{{args: args{argK, argKrm}}}
	maskDyadic    = []form{{args: args{argK, maskRegister | inVVVV, argKrm}}}
	maskToInteger = []form{{args: args{argG | asPart, argKrm}}}
	maskMove      = []form{{args: args{argK, argKrm | mem | asPart}}, {args: args{argM | asPart, argK}, delta: 1}}
)
