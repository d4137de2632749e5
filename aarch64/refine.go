package aarch64

import (
	"slices"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
)

// An address has an index or an offset, never both, so selection gives an array element two instructions: a sum of
// base and index, and right after it the access. A refiner wins most of those back. Its sums may point into objects,
// so it lets none live across a call.
type refiner struct {
	f     *lir.Func
	count func(pattern int)

	recent   []int32 // instructions that a later one may be combined with
	shared   []bool  // by value: a sum that serves several accesses
	defined  []int32 // by value: its instruction
	hoisted  []hoist
	reworked []lir.Inst
}

// The marks that selection leaves in Imm for the refiner.
const (
	addressSum = 1 // on an ADD
	pairable   = 1 // on an LDR or STR with an offset
)

// window is how many earlier instructions are remembered, which bounds the time and the lifetimes that are added.
const window = 8

// Refine shares and hoists the arithmetic of addresses, and pairs adjacent accesses.
func (r *refiner) Refine(f *lir.Func) {
	r.f = f
	r.shareSums()
	for b := range f.Blocks {
		r.pairAccesses(&f.Blocks[b])
	}
	if len(f.Loops) > 0 {
		r.hoistOffsets()
	}
}

func isSum(inst *lir.Inst) bool {
	return (inst.Op == opShifted || inst.Op == opExtended) && inst.Imm == addressSum
}

func (r *refiner) remember(i int32) {
	if len(r.recent) == window {
		r.recent = slices.Delete(r.recent, 0, 1)
	}
	r.recent = append(r.recent, i)
}

// build returns an instruction that is yet to be placed.
func (r *refiner) build(inst lir.Inst, operands ...lir.Operand) lir.Inst {
	last := len(r.f.Insts)
	r.f.Append(inst, operands...)
	inst, r.f.Insts = r.f.Insts[last], r.f.Insts[:last]
	return inst
}

// remove leaves an instruction that has no operands and no code.
func (r *refiner) remove(i int32) { r.f.Insts[i] = lir.Inst{Op: lir.Define, Node: r.f.Insts[i].Node} }

// baseOf returns the base of an access with an offset.
func (r *refiner) baseOf(access *lir.Inst) *lir.Operand {
	operands := r.f.Operands(access)
	return &operands[len(operands)-1]
}

// shareSums reuses a recent sum for an equal one, along straight runs of blocks.
func (r *refiner) shareSums() {
	f := r.f
	r.shared = append(r.shared[:0], make([]bool, len(f.Values))...)
	for b := range int32(len(f.Blocks)) {
		if preds := f.Predecessors(b); len(preds) != 1 || preds[0] != b-1 {
			r.recent = r.recent[:0]
		}
		for i := f.Blocks[b].First; i < f.Blocks[b].End; i++ {
			if inst := &f.Insts[i]; inst.Op == lir.Call {
				r.recent = r.recent[:0]
			} else if isSum(inst) && !r.share(i) {
				r.remember(i)
			}
		}
	}
}

func (r *refiner) share(i int32) bool {
	f := r.f
	inst := &f.Insts[i]
	for _, j := range r.recent {
		earlier := &f.Insts[j]
		if earlier.Op == inst.Op && earlier.Disp == inst.Disp && slices.Equal(f.Operands(earlier)[1:], f.Operands(inst)[1:]) {
			sum := f.Operands(earlier)[0].Value
			r.baseOf(&f.Insts[i+1]).Value, r.shared[sum] = sum, true
			f.Values[sum].Interior = true
			r.count(sharedSum)
			r.remove(i)
			return true
		}
	}
	return false
}

// pairAccesses moves a load up to its neighbor, or a store down to its own, if nothing between them can tell.
func (r *refiner) pairAccesses(b *lir.Block) {
	r.recent = r.recent[:0]
	for i := b.First; i < b.End; i++ {
		inst := &r.f.Insts[i]
		isAccess := inst.Op == opAddress || inst.Op == opIndexed
		if inst.Op == opAddress && inst.Imm == pairable && r.pair(i) {
			continue
		}
		// Only loads may pass each other.
		afterStore := len(r.recent) > 0 && isStore(&r.f.Insts[r.recent[0]])
		if isAccess && (afterStore || isStore(inst)) || !isAccess && hasEffects(inst) {
			r.recent = r.recent[:0]
		}
		if inst.Op == opAddress && inst.Imm == pairable {
			r.remember(i)
		}
	}
}

func isStore(access *lir.Inst) bool {
	op := asm.Op(access.Code)
	return op == asm.STR || op == asm.STRB || op == asm.STRH
}

func hasEffects(inst *lir.Inst) bool {
	return inst.Op < lir.FirstTargetOp && inst.Op != lir.Define && inst.Op != lir.Copy || inst.Op == opCustom
}

// pair joins the access i with a recent one, if they are neighbors.
func (r *refiner) pair(i int32) bool {
	f := r.f
	for k, j := range r.recent {
		low, high := &f.Insts[j], &f.Insts[i]
		if low.Disp > high.Disp {
			low, high = high, low
		}
		first, second, bytes := f.Operands(low)[0], f.Operands(high)[0], 1<<low.Size
		if low.Code != high.Code || low.Size != high.Size || int(high.Disp-low.Disp) != bytes || *r.baseOf(low) != *r.baseOf(high) ||
			f.Values[first.Value].Class != f.Values[second.Value].Class || !asm.FitsPair(bytes, int64(low.Disp)) {
			continue
		}
		inst, kept, dropped, pattern := *low, j, i, loadedPair
		inst.Code, inst.Imm = uint16(asm.LDP), 0
		if isStore(low) {
			inst.Code, kept, dropped, pattern = uint16(asm.STP), i, j, storedPair
		}
		r.count(pattern)
		inst = r.build(inst, first, second, *r.baseOf(low))
		f.Insts[kept] = inst
		r.remove(dropped)
		r.recent = slices.Delete(r.recent, k, k+1)
		return true
	}
	return false
}
