package asm

// The instructions, by their names in Arm's manual.
const (
	_ Op = iota

	// Integer arithmetic. The last operand of ADD, SUB and their kin is a register,
	// [Shifted], [Extended] or an immediate; that of AND and its kin a register,
	// [Shifted] or, where it is not inverted, an immediate.

	ADD
	ADDS
	SUB
	SUBS
	CMP
	CMN
	NEG
	NEGS
	ADC
	ADCS
	SBC
	SBCS
	AND
	BIC
	ORR
	ORN
	EOR
	EON
	ANDS
	BICS
	TST
	MVN
	MOV  // between registers; see [Assembler.MoveImm]
	MOVZ // dst, 16 bits, their shift
	MOVN
	MOVK
	MUL
	MNEG
	MADD
	MSUB
	SMULL
	SMADDL
	SMSUBL
	SMULH
	UMULL
	UMADDL
	UMSUBL
	UMULH
	SDIV
	UDIV

	// Shifts and bit fields. A field is given by its low bit and its width.

	LSL
	LSR
	ASR
	ROR
	EXTR
	UBFX
	UBFIZ
	SBFX
	SBFIZ
	BFXIL
	BFI
	SXTB
	SXTH
	SXTW
	UXTB
	UXTH
	RBIT
	REV16
	REV32
	REV
	CLZ
	CLS
	CRC32B
	CRC32H
	CRC32W
	CRC32X
	CRC32CB
	CRC32CH
	CRC32CW
	CRC32CX

	// Conditional instructions, whose last operand is [If].

	CSEL
	CSINC
	CSINV
	CSNEG
	CSET
	CSETM
	CINC
	CNEG
	CCMP
	CCMN

	// Loads and stores. The size is the register's. LDR and STR stand for LDUR and
	// STUR too.

	LDR
	LDRB
	LDRH
	STR
	STRB
	STRH
	LDRSB
	LDRSH
	LDRSW
	LDP
	STP
	LDPSW
	LDAR
	LDARB
	LDARH
	STLR
	STLRB
	STLRH
	LD1R

	// Control and memory order. For labels see [Assembler.Jump].

	BR
	BLR
	RET
	BRK
	NOP
	YIELD
	ISB
	DMBISH
	DMBISHLD
	DMBISHST

	// Floating point, scalar and vector.

	FMOV // between any two registers, or from [FloatImm]
	FADD
	FSUB
	FMUL
	FDIV
	FMAX
	FMIN
	FMAXNM
	FMINNM
	FNMUL
	FABD
	FABS
	FNEG
	FSQRT
	FRINTN
	FRINTP
	FRINTM
	FRINTZ
	FMADD
	FMSUB
	FNMADD
	FNMSUB
	FCMP // with a register or Imm(0)
	FCSEL
	FMLA
	FMLS
	FCMEQ
	FCMGE
	FCMGT
	FADDP
	FMAXP
	FMINP
	FMAXV
	FMINV

	// Conversions. Between an integer register and a float, the size is the
	// integer's and the name ends in S or D for the float's.

	FCVT // the size is the destination's
	SCVTF
	SCVTFS
	SCVTFD
	UCVTF
	UCVTFS
	UCVTFD
	FCVTZS
	FCVTZSS
	FCVTZSD
	FCVTZU
	FCVTZUS
	FCVTZUD

	// Integer vectors. ADD, MUL, AND, MOV and others above take vectors too.

	MLA
	MLS
	SMAX
	SMIN
	UMAX
	UMIN
	SABD
	UABD
	SQADD
	UQADD
	SQSUB
	UQSUB
	URHADD
	SSHL
	USHL
	CMEQ
	CMGT
	CMGE
	CMHI
	CMHS
	CMTST
	ADDP
	SMAXP
	SMINP
	UMAXP
	UMINP
	UZP1
	UZP2
	ZIP1
	ZIP2
	TRN1
	TRN2
	CMLT
	CMLE
	BSL
	BIT
	BIF
	ABS
	CNT
	REV64
	SHL
	SLI
	SSHR
	USHR
	SSRA
	USRA
	SRI
	ADDV
	SMAXV
	SMINV
	UMAXV
	UMINV
	SADDLV
	SADDLP
	SADALP
	UADDLV
	UADDLP
	UADALP
	MOVI // 0 to 255 in each lane
	MVNI
	DUP // from an integer register or a [Lane]
	INS // the size is the lane's, also for UMOV
	UMOV
	SMOV // to all 64 bits
	EXT
	TBL
	TBX

	// Widening and narrowing; SMULL and UMULL above are such too. The size is the
	// narrow side's, and a full one means its upper half: UXTL at V16B is UXTL2.

	SXTL
	SSHLL
	SADDL
	SSUBL
	SMLAL
	SADDW
	UXTL
	USHLL
	UADDL
	USUBL
	UMLAL
	UADDW
	XTN
	SQXTN
	UQXTN
	SHRN
	FCVTL
	FCVTN
)
