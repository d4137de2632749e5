package codegen

import (
	"slices"

	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/internal/arena"
)

// A section is a part of the code. They come in this order.
type section uint8

const (
	mainLine section = iota
	aside            // the less likely arms of branches, so that the likely ones fall through
	coldCode
)

const (
	// asideShare is the probability below which an arm is set aside.
	asideShare = 0.2
	// alignedFrequency is how often per call a loop must run to be worth padding.
	alignedFrequency = 4
	// maxPrologues is in how many places a frame may be built.
	maxPrologues = 3
)

// A placement is what the layout decided for a block.
type placement struct {
	label     codebuf.Label
	target    int32 // where a jump to it goes: itself, unless it has no code of its own
	position  int32 // in the order
	firstMove int32
	section   section
	aligned   bool
	framed    bool // the frame exists while it runs
	builds    bool // it starts by building the frame
}

func (e *Emitter) layOut() {
	f := e.f
	e.blocks = arena.Zeroed(e.blocks, len(f.Blocks)+1)
	next := 0
	for b := range f.Blocks {
		for next < len(f.Moves) && f.Moves[next].Before < f.Blocks[b].First {
			next++
		}
		e.blocks[b].firstMove = int32(next)
	}
	e.blocks[len(f.Blocks)].firstMove = int32(len(f.Moves))
	e.placeFrame()
	e.skipEmptyBlocks()
	e.chooseSections()
	e.order = e.order[:0]
	for s := mainLine; s <= coldCode; s++ {
		for b := range int32(len(f.Blocks)) {
			if p := &e.blocks[b]; p.section == s && p.target == b {
				p.position, p.label = int32(len(e.order)), e.buffer.NewLabel()
				e.order = append(e.order, b)
			}
		}
	}
	for l := int32(len(f.Loops)) - 1; l >= 0; l-- {
		e.rotate(l)
	}
}

func (e *Emitter) movesIn(b int32) []lir.Move {
	return e.f.Moves[e.blocks[b].firstMove:e.blocks[b+1].firstMove]
}

// placeFrame puts off building the frame until a block needs it, so that an early return pays nothing for it.
func (e *Emitter) placeFrame() {
	f := e.f
	align := int32(e.convention.StackAlign)
	e.frame = (f.FrameBytes + 8 + align - 1) &^ (align - 1)
	e.calls = false
	work := e.order[:0]
	need := func(b int32) {
		if !e.blocks[b].framed {
			e.blocks[b].framed = true
			work = append(work, b)
		}
	}
	for b := range int32(len(f.Blocks)) {
		if e.usesFrame(b) {
			need(b)
		}
	}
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
	if prologues > maxPrologues || e.frame > abi.SmallFrame { // an exit could not build a large frame unchecked
		for b := range f.Blocks {
			e.blocks[b].framed, e.blocks[b].builds = true, b == 0
		}
	}
}

func (e *Emitter) usesFrame(b int32) bool {
	f := e.f
	uses := slices.ContainsFunc(e.movesIn(b), func(m lir.Move) bool { return m.To.IsSlot() || m.From.IsSlot() })
	for i := f.Blocks[b].First; i < f.Blocks[b].End; i++ {
		switch f.Insts[i].Op {
		case lir.Call:
			e.calls = true
			return true
		case lir.LoadFrame, lir.StoreFrame:
			uses = true
		}
	}
	return uses // whatever is in a slot was moved there, in this block or an earlier one
}

// skipEmptyBlocks sends jumps past the blocks that would only jump on.
func (e *Emitter) skipEmptyBlocks() {
	f := e.f
	for b := int32(len(f.Blocks)) - 1; b >= 0; b-- {
		e.blocks[b].target = b
	}
	for b := int32(len(f.Blocks)) - 1; b > 0; b-- {
		blk := &f.Blocks[b]
		size := blk.End - blk.First
		if f.Last(b).Op != lir.Jump || size > 2 || size == 2 && f.Insts[blk.First].Op != lir.Phis ||
			len(e.movesIn(b)) > 0 || e.blocks[b].builds {
			continue
		}
		// The target of a back edge stays, so no chain is a cycle.
		if preds := f.Predecessors(b); preds[len(preds)-1] < b {
			e.blocks[b].target = e.blocks[f.Successors(b)[0]].target
		}
	}
}

func (e *Emitter) chooseSections() {
	f := e.f
	for b := int32(1); b < int32(len(f.Blocks)); b++ {
		blk, preds := &f.Blocks[b], f.Predecessors(b)
		s := coldCode
		for _, pred := range preds {
			if pred < b {
				s = min(s, e.blocks[pred].section)
			}
		}
		from := &f.Blocks[preds[0]]
		if blk.Cold {
			s = coldCode
		} else if f.Last(preds[0]).Op == lir.Branch && from.Loop == blk.Loop && blk.Frequency < asideShare*from.Frequency {
			s = aside
		}
		e.blocks[b].section = s
	}
}

// rotate moves a test that leaves loop l to the loop's bottom, so that an iteration takes one jump less.
func (e *Emitter) rotate(l int32) {
	f := e.f
	loop := f.Loops[l]
	header := &e.blocks[loop.First]
	inside := func(b int32) bool { return loop.First <= b && b < loop.End }
	first, end, innermost := header.position, header.position, true
	for ; int(end) < len(e.order) && inside(e.order[end]) && e.blocks[e.order[end]].section == header.section; end++ {
		innermost = innermost && f.Blocks[e.order[end]].Loop == l
	}
	run := e.order[first:end]
	if last := run[len(run)-1]; f.Last(last).Op == lir.Jump && e.successor(last, 0) == loop.First {
		bottom, best := -1, float32(0)
		for i, b := range run[:len(run)-1] {
			if f.Blocks[b].Loop != l || f.Last(b).Op != lir.Branch {
				continue
			}
			for side, exit := range f.Successors(b) {
				score := f.Blocks[exit].Frequency
				if int(end) < len(e.order) && e.successor(b, side) == e.order[end] {
					score *= 2 // it falls through
				}
				if !inside(exit) && e.successor(b, 1-side) == run[i+1] && score > best {
					bottom, best = i, score
				}
			}
		}
		slices.Reverse(run[:bottom+1])
		slices.Reverse(run[bottom+1:])
		slices.Reverse(run)
	}
	if innermost && header.section != coldCode && f.Blocks[loop.First].Frequency >= alignedFrequency {
		e.blocks[run[0]].aligned = true
	}
}

// successor returns the block that the i-th way out of b really goes to.
func (e *Emitter) successor(b int32, i int) int32 { return e.blocks[e.f.Successors(b)[i]].target }
