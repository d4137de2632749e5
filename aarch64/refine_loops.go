package aarch64

import (
	"slices"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
)

// A hoist is base+offset, computed at the end of the block that enters a loop.
type hoist struct {
	block       int32
	offset      int32
	base, start lir.Value
}

// maxHoists bounds the registers that one loop gives to such starts.
const maxHoists = 8

// hoistOffsets turns (base+index)+offset into (base+offset)+index in innermost loops, where the first sum is then
// invariant and the second is part of the access.
func (r *refiner) hoistOffsets() {
	f := r.f
	r.defined = append(r.defined[:0], make([]int32, len(f.Values))...)
	for i := range f.Insts {
		for _, o := range f.Operands(&f.Insts[i]) {
			if o.Role.Defines() {
				r.defined[o.Value] = int32(i)
			}
		}
	}
	r.hoisted = r.hoisted[:0]
	for i, loop := range f.Loops {
		innermost := i+1 == len(f.Loops) || f.Loops[i+1].First >= loop.End
		if !innermost || f.Blocks[loop.First].Cold {
			continue
		}
		if entry, ok := r.onlyEntry(loop); ok {
			r.hoistFrom(loop, entry)
		}
	}
	if len(r.hoisted) > 0 {
		r.placeHoists()
	}
}

// onlyEntry returns the block before a loop, if every way from there to a block of the loop is free of calls. A cold
// block that returns to the loop looks like a second entry.
func (r *refiner) onlyEntry(loop lir.Loop) (entry int32, ok bool) {
	f, entries := r.f, 0
	for b := loop.First; b < loop.End; b++ {
		for _, pred := range f.Predecessors(b) {
			if pred < loop.First || pred >= loop.End {
				entry, entries = pred, entries+1
			}
		}
	}
	body := f.Insts[f.Blocks[loop.First].First:f.Blocks[loop.End-1].End]
	calls := slices.ContainsFunc(body, func(inst lir.Inst) bool { return inst.Op == lir.Call })
	return entry, entries == 1 && !calls && f.Last(entry).Op == lir.Jump
}

func (r *refiner) hoistFrom(loop lir.Loop, entry int32) {
	f, others := r.f, len(r.hoisted)
	first, end := f.Blocks[loop.First].First, f.Blocks[loop.End-1].End
	for i := first; i < end; i++ {
		sum := f.Insts[i]
		if !isSum(&sum) {
			continue
		}
		operands, access := f.Operands(&sum), f.Insts[i+1]
		base, index := operands[1].Value, operands[2]
		if r.shared[operands[0].Value] || r.defined[base] >= first || access.Op != opAddress ||
			sum.Disp != 0 && sum.Disp != int32(logBytes(&access)) || !asm.FitsArithmetic(int64(max(access.Disp, -access.Disp))) {
			continue
		}
		at := slices.IndexFunc(r.hoisted[others:], func(h hoist) bool { return h.base == base && h.offset == access.Disp })
		if at < 0 {
			if at = len(r.hoisted) - others; at == maxHoists {
				continue
			}
			r.hoisted = append(r.hoisted, hoist{entry, access.Disp, base, f.NewValue(lir.ValueInfo{Bytes: 8, Interior: true})})
		}
		r.count(hoistedOffset)
		register := f.Operands(&access)[0]
		access.Op, access.Imm, access.Disp = opIndexed, 0, sum.Disp
		access.Scale = uint8(either(sum.Op == opExtended, asm.Unsigned32, asm.Unsigned64))
		access = r.build(access, register, lir.Use(r.hoisted[others+at].start), index)
		f.Insts[i+1] = access
		r.remove(i)
	}
}

// logBytes returns log2 of the bytes that an access transfers.
func logBytes(access *lir.Inst) uint8 {
	switch asm.Op(access.Code) {
	case asm.LDRSB:
		return 0
	case asm.LDRSH:
		return 1
	case asm.LDRSW:
		return 2
	}
	return access.Size
}

// placeHoists inserts the hoisted sums, each before the jump that ends its block.
func (r *refiner) placeHoists() {
	f := r.f
	slices.SortStableFunc(r.hoisted, func(a, b hoist) int { return int(a.block - b.block) })
	insts, pending := r.reworked[:0], r.hoisted
	for b := range f.Blocks {
		block, last := &f.Blocks[b], *f.Last(int32(b))
		first := len(insts)
		insts = append(insts, f.Insts[block.First:block.End-1]...)
		for ; len(pending) > 0 && int(pending[0].block) == b; pending = pending[1:] {
			h := pending[0]
			inst := immediate(either(h.offset < 0, asm.SUB, asm.ADD), asm.Double, int64(max(h.offset, -h.offset)))
			inst.Node = last.Node
			insts = append(insts, r.build(inst, lir.Def(h.start), lir.Use(h.base)))
		}
		insts = append(insts, last)
		block.First, block.End = int32(first), int32(len(insts))
	}
	f.Insts, r.reworked = insts, f.Insts
}
