package nodes

import "github.com/goblet-jit/goblet/internal/arena"

// MaxLoopDepth is how deep a compiler lets loops nest, as analyses take time for each loop around a block.
const MaxLoopDepth = 1024

// Loop is a natural loop: a cycle that is entered only at its header.
type Loop struct {
	Header Block
	// Blocks is the loop's part of Flow.Order: the header first, inner loops included.
	Blocks []Block
	// Parent is the loop around it, or nil.
	Parent *Loop
	// Depth is 1 for an outermost loop.
	Depth int
	// Innermost tells that no loop is inside it.
	Innermost bool
	// Trips estimates how often the header runs each time the loop is entered.
	Trips float64

	parent, outermost int32 // indices into Flow.Loops, plus 1
	size, placed      int32
}

// LoopOf returns the innermost loop around a block, or nil.
func (f *Flow) LoopOf(b Block) *Loop { return f.loop(f.blocks[b].loop) }

// LoopDepth returns the number of loops around a block.
func (f *Flow) LoopDepth(b Block) int {
	if loop := f.LoopOf(b); loop != nil {
		return loop.Depth
	}
	return 0
}

// Deepest returns the greatest LoopDepth.
func (f *Flow) Deepest() (depth int) {
	for i := range f.Loops {
		depth = max(depth, f.Loops[i].Depth)
	}
	return depth
}

// InLoop reports whether a block is in a loop, or in one inside it.
func (f *Flow) InLoop(b Block, loop *Loop) bool {
	return uint(f.Index(b)-f.Index(loop.Header)) < uint(len(loop.Blocks))
}

func (f *Flow) loop(number int32) *Loop {
	if number == 0 {
		return nil
	}
	return &f.Loops[number-1]
}

// findLoops walks backwards from each back edge, and steps over the inner loops it has found before.
func (f *Flow) findLoops(order []Block) {
	f.Loops = f.Loops[:0]
	for i := len(order) - 1; i >= 0; i-- {
		header, stack := order[i], f.stack[:0]
		for _, pred := range f.g.Preds(header) {
			if f.Reachable(pred) && f.Dominates(header, pred) {
				stack = append(stack, pred)
			}
		}
		if len(stack) == 0 {
			continue
		}
		number := int32(len(f.Loops) + 1)
		f.Loops = append(f.Loops, Loop{Header: header, Innermost: true, Trips: 1, outermost: number, size: 1})
		loop := f.loop(number)
		f.blocks[header].loop = number
		for len(stack) > 0 {
			b := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if r := &f.blocks[b]; r.rank == 0 {
				continue
			} else if r.loop == 0 {
				r.loop = number
				loop.size++
			} else if inner := f.outermostSoFar(r.loop); inner != loop {
				inner.parent, inner.outermost, loop.Innermost = number, number, false
				loop.size += inner.size
				b = inner.Header
			} else {
				continue
			}
			stack = append(stack, f.g.Preds(b)...)
		}
		f.stack = stack
	}
}

func (f *Flow) outermostSoFar(number int32) *Loop {
	for loop := f.loop(number); loop.outermost != number; loop = f.loop(number) {
		loop.outermost = f.loop(loop.outermost).outermost
		number = loop.outermost
	}
	return f.loop(number)
}

// groupLoops fills Order, moving each loop's blocks up behind its header.
func (f *Flow) groupLoops(order []Block) {
	f.Order = arena.Zeroed(f.Order, len(order))
	var outside Loop
	within := func(loop *Loop) *Loop {
		if loop == nil {
			return &outside
		}
		return loop
	}
	for _, b := range order {
		loop := within(f.LoopOf(b))
		if loop.Header == b {
			loop.Parent = f.loop(loop.parent)
			parent := within(loop.Parent)
			loop.Depth, loop.placed = parent.Depth+1, parent.placed
			parent.placed += loop.size
			loop.Blocks = f.Order[loop.placed:parent.placed]
		}
		f.Order[loop.placed] = b
		loop.placed++
		f.blocks[b].rank = loop.placed
	}
}
