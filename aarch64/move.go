package aarch64

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// Move copies a value between any two locations, or makes it if from is Nowhere. It never changes the flags.
func (e *emitter) Move(to, from lir.Location, v *lir.ValueInfo, _ bool) {
	if to.IsRegister() {
		e.moveToRegister(register(to.Register()), from, v)
		return
	}
	size, src := sizeOfBytes(int(v.Bytes)), vectorScratch
	switch {
	case from.IsRegister():
		src = register(from.Register())
	case from.IsSlot() || v.Class != lir.General:
		e.moveToRegister(src, from, v)
	case v.Origin == lir.Constant && v.Bits == 0:
		src = asm.ZR
	case asm.FitsOffset(int(v.Bytes), int64(to.Offset())):
		src = scratch
		e.makeWord(src, v)
	default: // the address needs the scratch register too
		e.makeWord(scratch, v)
		e.a.Emit(asm.FMOV, size, src, scratch)
	}
	e.a.Emit(asm.STR, size, src, e.slot(to.Offset(), int(v.Bytes)))
}

func (e *emitter) moveToRegister(dst asm.Operand, from lir.Location, v *lir.ValueInfo) {
	switch {
	case from.IsSlot():
		e.a.Emit(asm.LDR, sizeOfBytes(int(v.Bytes)), dst, e.slot(from.Offset(), int(v.Bytes)))
	case from.IsRegister() && dst.IsGPR():
		e.a.Emit(asm.MOV, asm.Double, dst, register(from.Register()))
	case from.IsRegister():
		e.a.Emit(asm.MOV, asm.V16B, dst, register(from.Register()))
	case dst.IsGPR():
		e.makeWord(dst, v)
	case v.Origin == lir.Pooled:
		e.a.LoadLiteral(asm.Quad, dst, asm.Label(v.Bits))
	default:
		e.makeVector(dst, v)
	}
}

func (e *emitter) makeWord(dst asm.Operand, v *lir.ValueInfo) {
	e.a.MoveImm(dst, int64(v.Bits))
	if v.Origin == lir.Handle {
		e.a.Emit(asm.LDR, asm.Double, dst, asm.Mem(dst, 0))
	}
}

// makeVector makes a float or a vector from an immediate, if there is one with its bits.
func (e *emitter) makeVector(dst asm.Operand, v *lir.ValueInfo) {
	a, word := &e.a, v.Bits
	for t := nodes.I8; t <= nodes.I32; t++ {
		if lane := t.Truncate(word); bits.RotateLeft64(word, t.Width()) == word && lane <= math.MaxUint8 {
			a.Emit(asm.MOVI, arrangement(t), dst, asm.Imm(int64(lane)))
			return
		}
	}
	single, double := float64(math.Float32frombits(uint32(word))), math.Float64frombits(word)
	switch {
	case asm.FitsFloat(double):
		a.Emit(asm.FMOV, asm.V2D, dst, asm.FloatImm(double))
	case asm.FitsFloat(single) && word>>32 == word&math.MaxUint32:
		a.Emit(asm.FMOV, asm.V4S, dst, asm.FloatImm(single))
	case asm.FitsFloat(single) && word>>32 == 0 && v.Bytes == 8:
		a.Emit(asm.FMOV, asm.Word, dst, asm.FloatImm(single))
	case v.Bytes == 8:
		a.LoadLiteral(asm.Double, dst, a.Words(word))
	default:
		a.LoadLiteral(asm.Quad, dst, a.Words(word, word))
	}
}
