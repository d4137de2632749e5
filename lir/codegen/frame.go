package codegen

import (
	"slices"

	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

const (
	// maxPrologues is in how many places a frame may be built.
	maxPrologues = 3
	// smallReturn is the most instructions and moves in a block that returns and is copied to its predecessors.
	smallReturn = 4
)

// placeFrame puts off building the frame until a block needs it, so that an early return pays nothing for it.
func (e *Emitter) placeFrame() {
	f := e.f
	align := int32(e.convention.StackAlign)
	e.frame = (f.FrameBytes + 8 + align - 1) &^ (align - 1)
	e.calls = false
	work := e.order[:0]
	need := func(b int32) {
		if p := &e.blocks[b]; !p.framed && !p.copied {
			p.framed = true
			work = append(work, b)
		}
	}
	for b := range int32(len(f.Blocks)) {
		ops := e.sharedOps(b)
		calls := ops&(1<<lir.Call) != 0
		// Whatever is in a slot was moved there, in this block or an earlier one.
		if calls || ops&(1<<lir.LoadFrame|1<<lir.StoreFrame) != 0 || slices.ContainsFunc(e.movesIn(b), touchesSlot) {
			need(b)
		} else {
			e.blocks[b].copied = e.isSmallReturn(b)
		}
		e.calls = e.calls || calls
	}
	anyFramed := len(work) > 0
	// Once built, the frame stays; and all ways into a merge must agree.
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for _, succ := range f.Successors(b) {
			need(succ)
		}
		if preds := f.Predecessors(b); len(preds) > 1 {
			for _, pred := range preds {
				need(pred)
			}
		}
	}
	e.order = work
	prologues := 0
	for b := range int32(len(f.Blocks)) {
		p := &e.blocks[b]
		if p.builds = p.framed && (b == 0 || !e.blocks[f.Predecessors(b)[0]].framed); p.builds {
			prologues++
		}
	}
	// Without calls a prologue costs next to nothing, and an exit could not build a large frame unchecked.
	if prologues > maxPrologues || anyFramed && !e.calls || e.frame > abi.SmallFrame {
		for b := range f.Blocks {
			e.blocks[b].framed, e.blocks[b].builds = true, b == 0
		}
	}
}

func touchesSlot(m lir.Move) bool { return m.To.IsSlot() || m.From.IsSlot() }

// sharedOps has a bit for each op in b that is not the back end's own.
func (e *Emitter) sharedOps(b int32) (ops uint32) {
	insts := e.f.Insts[e.f.Blocks[b].First:e.f.Blocks[b].End]
	for i := range insts {
		ops |= 1 << min(insts[i].Op, lir.FirstTargetOp)
	}
	return ops
}

func (e *Emitter) isSmallReturn(b int32) bool {
	blk := &e.f.Blocks[b]
	return e.f.Last(b).Op == lir.Return && len(e.f.Predecessors(b)) > 1 && int(blk.End-blk.First)+len(e.movesIn(b)) <= smallReturn
}
