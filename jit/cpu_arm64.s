//go:build linux || darwin

#include "textflag.h"

#define INNER_SHAREABLE $11

// func cacheType() uint64
TEXT ·cacheType(SB), NOSPLIT, $0-8
	MRS  CTR_EL0, R0
	MOVD R0, ret+0(FP)
	RET

// func cleanData(start, end, line uint64)
TEXT ·cleanData(SB), NOSPLIT, $0-24
	MOVD start+0(FP), R0
	MOVD end+8(FP), R1
	MOVD line+16(FP), R2

next:
	DC  CVAU, R0
	ADD R2, R0
	CMP R1, R0
	BLO next
	DSB INNER_SHAREABLE
	RET

// func invalidateCode(start, end, line uint64)
TEXT ·invalidateCode(SB), NOSPLIT, $0-24
	MOVD start+0(FP), R0
	MOVD end+8(FP), R1
	MOVD line+16(FP), R2

next:
	WORD $0xd50b7520 // IC IVAU, R0, for which Go has no mnemonic
	ADD  R2, R0
	CMP  R1, R0
	BLO  next
	DSB  INNER_SHAREABLE
	ISB  $15
	RET
