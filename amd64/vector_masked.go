package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

func (s *selector) selectMaskedAccess(n nodes.ID) {
	t, mask := s.AccessType(n), s.Value(s.Arg(n, s.NumArgs(n)-1))
	if !s.features.has(AVX2) || laneBytes(t) < 4 {
		s.selectAccessByLanes(n, t.Integers(), s.maskBits(t.Mask(), mask))
		return
	}
	if t.Size() < 16 { // the rest of the register must not select anything
		mask = s.combine(asm.PUNPCKLQDQ, t, mask, s.Const(t, 0))
	}
	inst := plain(asm.VPMASKMOVD, vectorSize(t))
	if s.Op(n) == nodes.LoadMasked {
		s.emitAt(inst, n, lir.Def(s.Value(n)), lir.Use(mask))
	} else {
		s.emitInto(inst, n, lir.Use(mask), s.Use(s.Arg(n, 2)))
	}
}

// selectAccessByLanes reads or writes one lane at a time, skipping those whose bit is clear.
func (s *selector) selectAccessByLanes(n nodes.ID, t nodes.Type, selected lir.Value) {
	start, lane := s.Temp(nodes.I64), t.Lane()
	s.emitAt(plain(asm.LEA, asm.Qword), n, lir.Def(start))
	ifSelected := func(inst lir.Inst, i int) lir.Inst {
		s.Emit(immediate(asm.BT, asm.Dword, int64(i)), lir.Use(selected))
		inst.Op += withAddress + conditional
		inst.Cond, inst.Disp, inst.Flags = lir.Cond(asm.Below), int32(i*lane.Size()), lir.ReadsFlags
		return inst
	}
	if s.Op(n) == nodes.LoadMasked {
		s.Alias(s.Value(n), s.assemble(t, func(i int) lir.Value {
			x := s.Temp(lane)
			s.Emit(ifSelected(extension(lane, false, asm.Qword), i),
				lir.DefTied(x), lir.Use(s.Const(lane, 0)), lir.Use(start), lir.Use(lir.NoValue))
			return x
		}))
		return
	}
	store := plain(asm.MOV, asm.Size(lane.Size()))
	store.Op += addressFirst
	for i := range t.Lanes() {
		x := s.extractLane(t, s.Value(s.Arg(n, 2)), i)
		s.Emit(ifSelected(store, i), lir.Use(x), lir.Use(start), lir.Use(lir.NoValue))
	}
}
