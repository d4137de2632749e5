package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// selectMaskedAccess selects a masked load or store. NEON has neither, so they go lane by lane.
func (s *selector) selectMaskedAccess(n nodes.ID) {
	t, a := s.AccessType(n), s.address(n)
	selected := lir.Use(s.maskBits(t.Mask(), s.Value(s.Arg(n, s.NumArgs(n)-1))))
	start := lir.Use(s.compute(nodes.I64, plain(asm.ADD, asm.Double), s.indexedBase(a, 0), s.Const(nodes.I64, uint64(a.Offset))))
	inst := form(opByLanes, asm.STR, laneSize(t), int64(t.Lanes()), 0)
	if s.Op(n) == nodes.StoreMasked {
		s.Emit(inst, s.Use(s.Arg(n, 2)), start, selected)
		return
	}
	inst.Code = uint16(asm.LDR)
	s.Emit(inst, s.def(n), start, selected)
}

func (e *emitter) emitByLanes(inst *lir.Inst, vector, start, selected asm.Operand) {
	a, size, isLoad := &e.a, sizeOfInst(inst), asm.Op(inst.Code) == asm.LDR
	if isLoad {
		a.Emit(asm.MOVI, asm.V16B, vector, asm.Imm(0))
	}
	for i := range int(inst.Imm) {
		skip, place := a.NewLabel(), asm.Mem(start, int32(i)<<inst.Size)
		a.JumpIfBit(selected, i, false, skip)
		if isLoad {
			a.Emit(asm.LDR, size, vectorScratch, place)
			a.Emit(asm.INS, size, asm.Lane(vector, i), asm.Lane(vectorScratch, 0))
		} else {
			a.Emit(asm.DUP, size, vectorScratch, asm.Lane(vector, i))
			a.Emit(asm.STR, size, vectorScratch, place)
		}
		a.Bind(skip)
	}
}
