package amd64

import (
	"math"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
)

// Move copies a value between any two locations, or makes it if from is Nowhere.
func (e *emitter) Move(to, from lir.Location, v *lir.ValueInfo, keepFlags bool) {
	dst := located(to)
	switch {
	case from == lir.Nowhere && dst.IsMask():
		idiom := asm.KXNORQ
		if v.Bits == 0 {
			idiom = asm.KXORQ
		}
		e.a.Emit(idiom, asm.NoSize, dst, asm.K(0), asm.K(0))
	case from == lir.Nowhere && v.Class != lir.Vector:
		e.makeWord(dst, v, keepFlags)
	case from == lir.Nowhere && to.IsSlot():
		e.makeVector(scratch, v)
		e.moveVector(dst, scratch, v.Bytes)
	case from == lir.Nowhere:
		e.makeVector(dst, v)
	case to.IsSlot() && from.IsSlot():
		e.moveVector(scratch, located(from), v.Bytes)
		e.moveVector(dst, scratch, v.Bytes)
	case v.Class == lir.Mask:
		e.a.Emit(asm.KMOVQ, asm.NoSize, dst, located(from))
	case v.Class == lir.General:
		e.a.Emit(asm.MOV, asm.Qword, dst, located(from))
	default:
		e.moveVector(dst, located(from), v.Bytes)
	}
}

func (e *emitter) moveVector(dst, src asm.Operand, bytes uint8) {
	switch {
	case dst.IsVector() && src.IsVector():
		e.a.Emit(e.simd(asm.MOVAPS), asm.Size(max(bytes, 16)), dst, src)
	case bytes == 8:
		e.a.Emit(e.simd(asm.MOVSD), asm.NoSize, dst, src)
	default:
		e.a.Emit(e.simd(asm.MOVUPS), asm.Size(bytes), dst, src)
	}
}

func (e *emitter) makeWord(dst asm.Operand, v *lir.ValueInfo, keepFlags bool) {
	a, bits := &e.a, int64(v.Bits)
	switch {
	case v.Origin == lir.Handle && dst.IsGPR() && v.Bits <= math.MaxInt32:
		a.Emit(asm.MOV, asm.Qword, dst, asm.Mem(asm.NoBase, int32(bits)))
	case v.Origin == lir.Handle && dst.IsGPR():
		a.MoveImm(dst, bits)
		a.Emit(asm.MOV, asm.Qword, dst, asm.Mem(dst, 0))
	case v.Origin == lir.Handle: // borrows a register
		a.Emit(e.simd(asm.MOVQ), asm.NoSize, scratch, asm.RAX)
		e.makeWord(asm.RAX, v, keepFlags)
		a.Emit(asm.MOV, asm.Qword, dst, asm.RAX)
		a.Emit(e.simd(asm.MOVQ), asm.NoSize, asm.RAX, scratch)
	case dst.IsGPR() && bits == 0 && !keepFlags:
		a.Emit(asm.XOR, asm.Dword, dst, dst)
	case dst.IsGPR():
		a.MoveImm(dst, bits)
	case bits == int64(int32(bits)):
		a.Emit(asm.MOV, asm.Qword, dst, asm.Imm(bits))
	default:
		e.moveVector(scratch, e.pooled(v), 8)
		e.moveVector(dst, scratch, 8)
	}
}

func (e *emitter) makeVector(dst asm.Operand, v *lir.ValueInfo) {
	idiom, size := asm.XORPS, asm.V128
	switch {
	case v.Origin == lir.Constant && v.Bits == math.MaxUint64 && v.Bytes == 64:
		e.a.Emit(asm.VPTERNLOGD, asm.V512, dst, dst, dst, asm.Imm(math.MaxUint8))
		return
	case v.Origin == lir.Constant && v.Bits == math.MaxUint64:
		idiom, size = asm.PCMPEQD, asm.Size(max(v.Bytes, 16))
	case v.Origin != lir.Constant || v.Bits != 0:
		e.moveVector(dst, e.pooled(v), v.Bytes)
		return
	}
	if e.vex {
		e.a.Emit(idiom.VEX(), size, dst, dst, dst)
	} else {
		e.a.Emit(idiom, size, dst, dst)
	}
}

// pooled returns the address of a constant.
func (e *emitter) pooled(v *lir.ValueInfo) asm.Operand {
	if v.Origin == lir.Pooled {
		return asm.At(asm.Label(v.Bits))
	}
	var words [8]uint64
	for i := range words {
		words[i] = v.Bits
	}
	return asm.At(e.a.Words(words[:v.Bytes/8]...))
}
