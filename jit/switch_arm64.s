//go:build linux || darwin

#include "go_asm.h"
#include "textflag.h"

// R26 holds the *registers and R25 the fuel. Generated code leaves g and the frame pointer alone, so the word kept
// for the frame pointer holds Go's return address instead.
// Every routine writes RSP, which tells the profiler not to unwind through it.

// LEAVE_GO loads the thread's state. The Go stack may have moved since the last time, so it is saved anew.
#define LEAVE_GO_FOR(sp) \
	MOVD RSP, R16; \
	MOVD R16, registers_goSP(R26); \
	MOVD R30, registers_goFP(R26); \
	MOVD registers_fuel(R26), R25; \
	MOVD sp(R26), R16; \
	MOVD R16, RSP

#define LEAVE_GO LEAVE_GO_FOR(registers_sp)

#define BACK_TO_GO \
	MOVD R25, registers_fuel(R26); \
	MOVD registers_goSP(R26), R16; \
	MOVD R16, RSP; \
	MOVD registers_goFP(R26), R30

#define RETURN_TO_GO(why) \
	MOVD RSP, R16; \
	MOVD R16, registers_sp(R26); \
	MOVD $why, R16; \
	MOVD R16, registers_stop(R26); \
	BACK_TO_GO; \
	RET

#define EACH_PASSED(INTS, FLOATS) \
	INTS(0, R0, R1); INTS(2, R2, R3); INTS(4, R4, R5); INTS(6, R6, R7); \
	FLOATS(8, F0, F1); FLOATS(10, F2, F3); FLOATS(12, F4, F5); FLOATS(14, F6, F7)

// The assembler would borrow R27 for an offset out of reach, so these start from R16.
#define EACH_INT(PAIR, SINGLE) \
	ADD $registers_ints, R26, R16; \
	PAIR(0, R0, R1); PAIR(2, R2, R3); PAIR(4, R4, R5); PAIR(6, R6, R7); \
	PAIR(8, R8, R9); PAIR(10, R10, R11); PAIR(12, R12, R13); PAIR(14, R14, R15); \
	PAIR(19, R19, R20); PAIR(21, R21, R22); PAIR(23, R23, R24); SINGLE(27, R27)

#define EACH_VECTOR(F) \
	ADD $registers_vectors, R26, R16; \
	F(0, F0); F(1, F1); F(2, F2); F(3, F3); F(4, F4); F(5, F5); F(6, F6); F(7, F7); \
	F(8, F8); F(9, F9); F(10, F10); F(11, F11); F(12, F12); F(13, F13); F(14, F14); F(15, F15); \
	F(16, F16); F(17, F17); F(18, F18); F(19, F19); F(20, F20); F(21, F21); F(22, F22); F(23, F23); \
	F(24, F24); F(25, F25); F(26, F26); F(27, F27); F(28, F28); F(29, F29); F(30, F30); F(31, F31)

#define LOAD_PASSED_INTS(i, a, b) LDP (registers_passed+8*i)(R26), (a, b)
#define SAVE_PASSED_INTS(i, a, b) STP (a, b), (registers_passed+8*i)(R26)
#define LOAD_PASSED_FLOATS(i, a, b) FLDPD (registers_passed+8*i)(R26), (a, b)
#define SAVE_PASSED_FLOATS(i, a, b) FSTPD (a, b), (registers_passed+8*i)(R26)
#define LOAD_PASSED EACH_PASSED(LOAD_PASSED_INTS, LOAD_PASSED_FLOATS)
#define SAVE_PASSED EACH_PASSED(SAVE_PASSED_INTS, SAVE_PASSED_FLOATS)
#define LOAD_INTS(i, a, b) LDP (8*i)(R16), (a, b)
#define SAVE_INTS(i, a, b) STP (a, b), (8*i)(R16)
#define LOAD_INT(i, r) MOVD (8*i)(R16), r
#define SAVE_INT(i, r) MOVD r, (8*i)(R16)
#define LOAD_VECTOR(i, r) FMOVQ (const_vectorBytes*i)(R16), r
#define SAVE_VECTOR(i, r) FMOVQ r, (const_vectorBytes*i)(R16)

// func enter(r *registers)
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-8
	MOVD r+0(FP), R26
	LEAVE_GO
	LOAD_PASSED
	MOVD registers_cell(R26), R17
	MOVD (R17), R16
	CALL (R16)
	SAVE_PASSED
	RETURN_TO_GO(const_stopReturn)

#define LOAD_WORD(i, r) CMP $i, R7; BEQ loaded; MOVD (8*i)(R6), r

// func CallWords(f *Function, words unsafe.Pointer) (result uint64, thread *Thread, returned bool)
TEXT ·CallWords(SB), NOSPLIT|NOFRAME, $0-33
	MOVD f+0(FP), R17
	MOVD words+8(FP), R6
	MOVB ZR, returned+32(FP)
	MOVD Function_machine(R17), R0
	LSR  $const_smallestStackBits, R6, R1
	MOVD $const_golden, R2
	MUL  R2, R1
	LSR  $(64-const_residentBits), R1
	ADD  $(Machine_pool+pool_residents), R0, R2
	ADD  R1<<3, R2
	LDAR (R2), R26
	CBZ  R26, declined
	ADD  $Machine_epoch, R0, R1
	LDAR (R1), R1
	MOVD (Machine_stubs+stubs_call)(R0), R2
	MOVD Function_entry(R17), R3
	CMP  R2, R3
	BEQ  declined
	ADD  $Thread_epoch, R26, R2

claim:
	LDAXR (R2), R3
	CMP   $const_idle, R3
	BNE   declined
	STLXR R1, (R2), R3
	CBNZ  R3, claim

	MOVD R26, thread+24(FP)
	MOVD (Function_params+8)(R17), R7 // their number
	LOAD_WORD(0, R0); LOAD_WORD(1, R1); LOAD_WORD(2, R2); LOAD_WORD(3, R3); LOAD_WORD(4, R4); LOAD_WORD(5, R5)

loaded:
	MOVD Thread_stack(R26), R6
	MOVD $1, R7
	MOVB R7, const_runningOffset(R6)
	LEAVE_GO_FOR(Thread_top)
	LDAR (R17), R16
	CALL (R16)

	MOVD  Thread_machine(R26), R1
	ADD   $Machine_epoch, R1
	MOVD  (R1), R6
	MOVD  Thread_epoch(R26), R2
	CMP   R6, R2
	BNE   stopped
	MOVBU Thread_stopped(R26), R6
	CBNZ  R6, stopped
	BACK_TO_GO
	MOVD  Thread_stack(R26), R6
	MOVB  ZR, const_runningOffset(R6)
	ADD   $Thread_epoch, R26, R6
	MOVD  $const_idle, R7
	STLR  R7, (R6)
	MOVD  R0, result+16(FP)
	LDAR  (R1), R1
	CMP   R1, R2
	BNE   overtaken

returned:
	MOVD $1, R7
	MOVB R7, returned+32(FP)
	RET

overtaken:
	LDAXR (R6), R3
	CMP   $const_idle, R3
	BNE   returned
	STLXR R2, (R6), R3
	CBNZ  R3, overtaken
	MOVD  R0, registers_passed(R26)
	MOVD  $const_stopReturn, R7
	MOVD  R7, registers_stop(R26)
	RET

declined:
	MOVD ZR, thread+24(FP)
	RET

stopped:
	MOVD R0, registers_passed(R26)
	RETURN_TO_GO(const_stopReturn)

// func forward(r *registers)
TEXT ·forward(SB), NOSPLIT|NOFRAME, $0-8
	MOVD r+0(FP), R26
	LEAVE_GO
	LOAD_PASSED
	MOVD registers_pc(R26), R30
	MOVD registers_cell(R26), R17
	MOVD (R17), R16
	JMP  (R16)

// func resume(r *registers)
TEXT ·resume(SB), NOSPLIT|NOFRAME, $0-8
	MOVD r+0(FP), R26
	LEAVE_GO
	LOAD_PASSED
	MOVD registers_pc(R26), R30
	RET

// func resumeAll(r *registers)
TEXT ·resumeAll(SB), NOSPLIT|NOFRAME, $0-8
	MOVD r+0(FP), R26
	LEAVE_GO
	MOVD registers_pc(R26), R30
	EACH_VECTOR(LOAD_VECTOR)
	EACH_INT(LOAD_INTS, LOAD_INT)
	RET

TEXT callStub<>(SB), NOSPLIT|NOFRAME, $0-0
	SAVE_PASSED
	MOVD R17, registers_cell(R26)
	MOVD R30, registers_pc(R26)
	RETURN_TO_GO(const_stopCall)

TEXT overflowStub<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD R30, registers_pc(R26)
	RETURN_TO_GO(const_stopOverflow)

TEXT divertStub<>(SB), NOSPLIT|NOFRAME, $0-0
	SAVE_PASSED
	RETURN_TO_GO(const_stopDiverted)

TEXT exitStub<>(SB), NOSPLIT|NOFRAME, $0-0
	EACH_INT(SAVE_INTS, SAVE_INT)
	EACH_VECTOR(SAVE_VECTOR)
	MOVD R30, registers_pc(R26)
	RETURN_TO_GO(const_stopSafepoint)

// func findStubs(s *stubs)
TEXT ·findStubs(SB), NOSPLIT, $0-8
	MOVD s+0(FP), R0
	MOVD $callStub<>(SB), R1
	MOVD R1, stubs_call(R0)
	MOVD $overflowStub<>(SB), R1
	MOVD R1, stubs_overflow(R0)
	MOVD $divertStub<>(SB), R1
	MOVD R1, stubs_divert(R0)
	MOVD $exitStub<>(SB), R1
	MOVD R1, stubs_exit(R0)
	RET
