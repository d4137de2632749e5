//go:build linux || darwin

#include "go_asm.h"
#include "textflag.h"

// R15 holds the *registers and R14 the fuel. Go restores its own R14 and X15 after any call of assembly.
// Every routine writes SP, which tells the profiler not to unwind through it.

// LEAVE_GO loads the thread's state. The Go stack may have moved since the last time, so it is saved anew.
#define LEAVE_GO_FOR(sp) \
	MOVQ SP, registers_goSP(R15); \
	MOVQ BP, registers_goFP(R15); \
	MOVQ registers_fuel(R15), R14; \
	MOVQ sp(R15), SP

#define LEAVE_GO LEAVE_GO_FOR(registers_sp)

// BACK_TO_GO clears the upper halves of the vector registers, as they would slow Go's SSE code down.
#define BACK_TO_GO \
	CMPB registers_wideVectors(R15), $0; \
	JEQ  2(PC); \
	VZEROUPPER; \
	MOVQ R14, registers_fuel(R15); \
	MOVQ registers_goSP(R15), SP; \
	MOVQ registers_goFP(R15), BP

#define RETURN_TO_GO(why) \
	MOVQ SP, registers_sp(R15); \
	MOVQ $why, registers_stop(R15); \
	BACK_TO_GO; \
	RET

#define POP_PC \
	MOVQ (SP), CX; \
	MOVQ CX, registers_pc(R15); \
	LEAQ 8(SP), SP

#define EACH_PASSED(F) \
	F(0, AX); F(1, BX); F(2, SI); F(3, DI); F(4, R8); F(5, R9); \
	F(8, X0); F(9, X1); F(10, X2); F(11, X3); F(12, X4); F(13, X5); F(14, X6); F(15, X7)

#define EACH_INT(F) \
	F(0, AX); F(1, CX); F(2, DX); F(3, BX); F(5, BP); F(6, SI); F(7, DI); \
	F(8, R8); F(9, R9); F(10, R10); F(11, R11); F(12, R12); F(13, R13)

#define EACH_VECTOR(F) \
	F(0, X0, Y0, Z0); F(1, X1, Y1, Z1); F(2, X2, Y2, Z2); F(3, X3, Y3, Z3); \
	F(4, X4, Y4, Z4); F(5, X5, Y5, Z5); F(6, X6, Y6, Z6); F(7, X7, Y7, Z7); \
	F(8, X8, Y8, Z8); F(9, X9, Y9, Z9); F(10, X10, Y10, Z10); F(11, X11, Y11, Z11); \
	F(12, X12, Y12, Z12); F(13, X13, Y13, Z13); F(14, X14, Y14, Z14); F(15, X15, Y15, Z15)

#define EACH_MASK(F) F(17, K1); F(18, K2); F(19, K3); F(20, K4); F(21, K5); F(22, K6); F(23, K7)

#define LOAD_PASSED(i, r) MOVQ (registers_passed+8*i)(R15), r
#define SAVE_PASSED(i, r) MOVQ r, (registers_passed+8*i)(R15)
#define LOAD_INT(i, r) MOVQ (registers_ints+8*i)(R15), r
#define SAVE_INT(i, r) MOVQ r, (registers_ints+8*i)(R15)
#define LOAD_XMM(i, x, y, z) MOVUPS (registers_vectors+const_vectorBytes*i)(R15), x
#define SAVE_XMM(i, x, y, z) MOVUPS x, (registers_vectors+const_vectorBytes*i)(R15)
#define LOAD_YMM(i, x, y, z) VMOVDQU (registers_vectors+const_vectorBytes*i)(R15), y
#define SAVE_YMM(i, x, y, z) VMOVDQU y, (registers_vectors+const_vectorBytes*i)(R15)
#define LOAD_ZMM(i, x, y, z) VMOVDQU64 (registers_vectors+const_vectorBytes*i)(R15), z
#define SAVE_ZMM(i, x, y, z) VMOVDQU64 z, (registers_vectors+const_vectorBytes*i)(R15)
#define LOAD_MASK(i, r) KMOVQ (registers_ints+8*i)(R15), r
#define SAVE_MASK(i, r) KMOVQ r, (registers_ints+8*i)(R15)
#define OR_TOP(i, x, y, z) VPOR (registers_vectors+const_vectorBytes*i+32)(R15), Y0, Y0
#define OR_UPPER(i, x, y, z) VPOR (registers_vectors+const_vectorBytes*i+16)(R15), X0, X0

// func enter(r *registers)
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ r+0(FP), R15
	LEAVE_GO
	EACH_PASSED(LOAD_PASSED)
	MOVQ registers_cell(R15), DX
	CALL (DX)
	EACH_PASSED(SAVE_PASSED)
	RETURN_TO_GO(const_stopReturn)

#define LOAD_WORD(i, r) CMPQ R10, $i; JEQ loaded; MOVQ (8*i)(CX), r

// func CallWords(f *Function, words unsafe.Pointer) (result uint64, thread *Thread, returned bool)
TEXT ·CallWords(SB), NOSPLIT|NOFRAME, $0-33
	MOVQ  f+0(FP), DX
	MOVQ  words+8(FP), CX
	MOVB  $0, returned+32(FP)
	MOVQ  Function_machine(DX), BX
	MOVQ  CX, AX
	SHRQ  $const_smallestStackBits, AX
	MOVQ  $const_golden, SI
	IMULQ SI, AX
	SHRQ  $(64-const_residentBits), AX
	MOVQ  (Machine_pool+pool_residents)(BX)(AX*8), R15
	TESTQ R15, R15
	JEQ   declined
	MOVQ  Machine_epoch(BX), SI
	MOVQ  (Machine_stubs+stubs_call)(BX), DI
	CMPQ  DI, Function_entry(DX)
	JEQ   declined
	MOVL  $const_idle, AX
	LOCK
	CMPXCHGQ SI, Thread_epoch(R15)
	JNE   declined

	MOVQ R15, thread+24(FP)
	MOVQ (Function_params+8)(DX), R10 // their number
	LOAD_WORD(0, AX); LOAD_WORD(1, BX); LOAD_WORD(2, SI); LOAD_WORD(3, DI); LOAD_WORD(4, R8); LOAD_WORD(5, R9)

loaded:
	MOVQ Thread_stack(R15), CX
	MOVQ Function_entry(DX), R10
	LEAVE_GO_FOR(Thread_top)
	MOVB $1, const_runningOffset(CX)
	CALL R10

	MOVQ Thread_machine(R15), BX
	MOVQ Thread_epoch(R15), SI
	CMPQ SI, Machine_epoch(BX)
	JNE  stopped
	CMPB Thread_stopped(R15), $0
	JNE  stopped
	MOVQ Thread_stack(R15), CX
	BACK_TO_GO
	MOVB $0, const_runningOffset(CX)
	MOVQ $const_idle, Thread_epoch(R15)
	MOVQ AX, result+16(FP)
	CMPQ SI, Machine_epoch(BX)
	JNE  overtaken

returned:
	MOVB $1, returned+32(FP)
	RET

overtaken:
	MOVQ AX, DX
	MOVL $const_idle, AX
	LOCK
	CMPXCHGQ SI, Thread_epoch(R15)
	JNE  returned
	SAVE_PASSED(0, DX)
	MOVQ $const_stopReturn, registers_stop(R15)
	RET

declined:
	MOVQ $0, thread+24(FP)
	RET

stopped:
	SAVE_PASSED(0, AX)
	RETURN_TO_GO(const_stopReturn)

// func forward(r *registers)
TEXT ·forward(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ r+0(FP), R15
	LEAVE_GO
	EACH_PASSED(LOAD_PASSED)
	MOVQ registers_pc(R15), CX
	LEAQ -8(SP), SP
	MOVQ CX, (SP)
	MOVQ registers_cell(R15), DX
	MOVQ (DX), CX
	JMP  CX

// func resume(r *registers)
TEXT ·resume(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ r+0(FP), R15
	LEAVE_GO
	EACH_PASSED(LOAD_PASSED)
	MOVQ registers_pc(R15), CX
	LEAQ -8(SP), SP
	MOVQ CX, (SP)
	RET // not a jump, which would leave the CPU's return predictor one entry off for every caller

// func resumeAll(r *registers)
TEXT ·resumeAll(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ r+0(FP), R15
	LEAVE_GO
	MOVQ registers_pc(R15), CX
	LEAQ -8(SP), SP
	MOVQ CX, (SP)
	CMPB registers_wideVectors(R15), $0
	JEQ  narrow

	// Loading upper halves that are all zero would mark them dirty, which slows SSE code down.
	CMPB   registers_maskRegisters(R15), $0
	JEQ    wide
	EACH_MASK(LOAD_MASK)
	VPXOR  X0, X0, X0
	EACH_VECTOR(OR_TOP)
	VPTEST Y0, Y0
	VZEROUPPER
	JEQ    wide
	EACH_VECTOR(LOAD_ZMM)
	EACH_INT(LOAD_INT)
	RET

wide:
	VPXOR  X0, X0, X0
	EACH_VECTOR(OR_UPPER)
	VPTEST X0, X0
	JEQ    narrow
	EACH_VECTOR(LOAD_YMM)
	EACH_INT(LOAD_INT)
	RET

narrow:
	EACH_VECTOR(LOAD_XMM)
	EACH_INT(LOAD_INT)
	RET

TEXT callStub<>(SB), NOSPLIT|NOFRAME, $0-0
	EACH_PASSED(SAVE_PASSED)
	MOVQ DX, registers_cell(R15)
	POP_PC
	RETURN_TO_GO(const_stopCall)

TEXT overflowStub<>(SB), NOSPLIT|NOFRAME, $0-0
	POP_PC
	RETURN_TO_GO(const_stopOverflow)

TEXT divertStub<>(SB), NOSPLIT|NOFRAME, $0-0
	EACH_PASSED(SAVE_PASSED)
	RETURN_TO_GO(const_stopDiverted)

TEXT exitStub<>(SB), NOSPLIT|NOFRAME, $0-0
	EACH_INT(SAVE_INT)
	POP_PC
	CMPB registers_wideVectors(R15), $0
	JEQ  narrow
	CMPB registers_maskRegisters(R15), $0
	JEQ  wide
	EACH_MASK(SAVE_MASK)
	EACH_VECTOR(SAVE_ZMM)
	RETURN_TO_GO(const_stopSafepoint)

wide:
	EACH_VECTOR(SAVE_YMM)
	RETURN_TO_GO(const_stopSafepoint)

narrow:
	EACH_VECTOR(SAVE_XMM)
	RETURN_TO_GO(const_stopSafepoint)

// func findStubs(s *stubs)
TEXT ·findStubs(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), AX
	LEAQ callStub<>(SB), CX
	MOVQ CX, stubs_call(AX)
	LEAQ overflowStub<>(SB), CX
	MOVQ CX, stubs_overflow(AX)
	LEAQ divertStub<>(SB), CX
	MOVQ CX, stubs_divert(AX)
	LEAQ exitStub<>(SB), CX
	MOVQ CX, stubs_exit(AX)
	RET
