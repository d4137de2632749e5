package generate

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A loop is a natural loop. Without goto there is no other kind.
type loop struct {
	body     map[*ssa.BasicBlock]bool
	last     *ssa.BasicBlock
	unrolled bool
}

// A layout orders blocks so that each follows its forward predecessors and each loop is contiguous.
// That lets the specializer work in one pass, and repeat a range of blocks to unroll a loop.
type layout struct {
	blocks []*ssa.BasicBlock
	loops  map[*ssa.BasicBlock]*loop // by header
}

func findLoops(fn *ssa.Function) *layout {
	l := &layout{loops: map[*ssa.BasicBlock]*loop{}}
	for _, header := range fn.Blocks {
		for _, latch := range header.Preds {
			if !header.Dominates(latch) {
				continue
			}
			if l.loops[header] == nil {
				l.loops[header] = &loop{body: map[*ssa.BasicBlock]bool{header: true}}
			}
			l.loops[header].include(latch)
		}
	}
	return l
}

func (l *loop) include(block *ssa.BasicBlock) {
	if !l.body[block] {
		l.body[block] = true
		for _, pred := range block.Preds {
			l.include(pred)
		}
	}
}

// place appends the remaining blocks of a loop, or of the function if within is nil.
func (l *layout) place(fn *ssa.Function, within *loop) {
	for {
		next := slices.IndexFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
			return (within == nil || within.body[block]) && l.isReady(block)
		})
		if next < 0 {
			return
		}
		l.blocks = append(l.blocks, fn.Blocks[next])
		if inner := l.loops[fn.Blocks[next]]; inner != nil {
			l.place(fn, inner)
			inner.last = l.blocks[len(l.blocks)-1]
		}
	}
}

func (l *layout) isReady(block *ssa.BasicBlock) bool {
	return !slices.Contains(l.blocks, block) && !slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool {
		return !block.Dominates(pred) && !slices.Contains(l.blocks, pred)
	})
}

// unroll marks the smallest loop around the first block of a loop's body, and reports whether there is one.
// The ways out of the body join the loop, so that each iteration has its own copy of them, with its constants.
func (l *layout) unroll(start *ssa.BasicBlock) bool {
	for header := start; header != nil; header = header.Idom() {
		if around := l.loops[header]; around != nil && around.body[start] {
			around.unrolled = true
			for _, block := range start.Parent().Blocks {
				around.body[block] = around.body[block] || start.Dominates(block)
			}
			return true
		}
	}
	return false
}
