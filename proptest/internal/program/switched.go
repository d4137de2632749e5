package program

import "github.com/goblet-jit/goblet/nodes"

// switchedLoop takes the same arm of a branch on every trip.
func (f *function) switchedLoop() {
	if len(f.loops) >= maxLoopNesting {
		f.compute()
		return
	}
	choice := f.condition()
	f.count(f.i32(0), f.small(nodes.I32, 15), 1, func(nodes.ID) { f.b.IfElse(choice, f.block, f.block) })
}
