package codegen

import (
	"slices"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/nodes"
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
	// smallLoop is the number of instructions that may well fit in a cache line.
	smallLoop = 20
	// A block that ends in a switch is copied to the ends of its cases if it has no more instructions than
	// smallDispatch, and the copies of its table no more entries than copiedCases.
	smallDispatch = 14
	copiedCases   = 4096
)

// A placement is what the layout decided for a block.
type placement struct {
	label     codebuf.Label
	target    int32 // where a jump to it goes: itself, unless it has no code of its own
	position  int32 // in the order
	firstMove int32
	section   section
	alignment uint8
	framed    bool // the frame exists while it runs
	builds    bool // it starts by building the frame
	copied    bool // it returns, and each predecessor has a copy of it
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
			if p := &e.blocks[b]; p.section == s && p.target == b && !p.copied {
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

// skipEmptyBlocks sends jumps past the blocks that would only jump on.
func (e *Emitter) skipEmptyBlocks() {
	const unknown, pending = -1, -2
	f := e.f
	for b := range int32(len(f.Blocks)) {
		if e.blocks[b].target = b; e.isEmpty(b) {
			e.blocks[b].target = unknown
		}
	}
	for b := range int32(len(f.Blocks)) {
		end := b
		for ; e.blocks[end].target == unknown; end = f.Successors(end)[0] {
			e.blocks[end].target = pending
		}
		if e.blocks[end].target == pending { // an endless loop needs one jump
			e.blocks[end].target = end
		}
		for on := b; e.blocks[on].target == pending; on = f.Successors(on)[0] {
			e.blocks[on].target = e.blocks[end].target
		}
	}
}

func (e *Emitter) isEmpty(b int32) bool {
	f := e.f
	blk := &f.Blocks[b]
	size := blk.End - blk.First
	if f.Last(b).Op != lir.Jump || size > 2 || size == 2 && f.Insts[blk.First].Op != lir.Phis {
		return false
	}
	isHeader := blk.Loop != lir.NoLoop && f.Loops[blk.Loop].First == b
	return len(e.movesIn(b)) == 0 && !e.blocks[b].builds && !isHeader && !e.blocks[f.Successors(b)[0]].copied
}

// dispatches reports whether b, which jumps to the block to, should have its own copy of that: the switch of an
// interpreter's loop. That saves a jump, and gives each case its own prediction.
func (e *Emitter) dispatches(b, to int32) bool {
	f := e.f
	blk := &f.Blocks[to]
	if to >= b || f.Blocks[b].Cold || f.Last(to).Op != lir.Switch || blk.End-blk.First > smallDispatch {
		return false
	}
	cases := e.g.Cases(nodes.ID(f.Last(to).Node))
	return len(cases) >= minTableCases && len(cases)*len(f.Successors(to)) <= copiedCases && e.sharedOps(to)&(1<<lir.Call) == 0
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
		alignment := e.backend.LoopAlignment()
		if size := f.Blocks[loop.End-1].End - f.Blocks[loop.First].First; run[0] != loop.First && size <= smallLoop {
			alignment *= 2 // the padding is jumped over
		}
		e.blocks[run[0]].alignment = uint8(min(alignment, codebuf.MaxAlign))
	}
}

// successor returns the block that the i-th way out of b really goes to.
func (e *Emitter) successor(b int32, i int) int32 { return e.blocks[e.f.Successors(b)[i]].target }
