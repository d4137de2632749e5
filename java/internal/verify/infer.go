package verify

import (
	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/flow"
)

// An inference is verification by type inference (JVMS 4.10.2). It works on
// the same graph as the compiler, where each jsr has its own copy of its subroutine.
type inference struct {
	*checker
	frames  []*frame // by block: the types at its start
	pending []bool
	next    int32 // no earlier block is pending
}

func (c *checker) infer() {
	blocks := c.body.Graph.Blocks
	f := &inference{checker: c, frames: make([]*frame, len(blocks)), pending: make([]bool, len(blocks))}
	entry := c.entryFrame()
	c.assign(&entry)
	f.flowTo(0, nil)
	for int(f.next) < len(blocks) && !c.failed() {
		i := f.next
		f.next++
		if f.pending[i] {
			f.pending[i] = false
			c.assign(f.frames[i])
			f.visit(&blocks[i])
		}
	}
}

func (f *inference) visit(block *flow.Block) {
	if block.IsDispatch() {
		f.checkDepth(1)
		f.flowTo(block.Successors[0], []vtype{f.caught(block.CatchType)})
		f.flowTo(block.Successors[1], nil)
		return
	}
	for _, in := range f.body.Instructions[block.First:block.End] {
		f.in = in.Instruction
		f.flowTo(block.Catch, nil)
		if f.step(); f.failed() {
			return
		}
		if in.Op == cf.OpInvokespecial {
			f.flowTo(block.Catch, nil)
		}
	}
	if f.in.Op == cf.OpRet {
		resumed := f.body.Instructions[f.body.Graph.Blocks[block.Successors[0]].First]
		if found := f.local(int(f.in.Index)); found != firstReturnAddress+vtype(resumed.PC) {
			f.mismatch(found, "the address that its jsr left")
		}
	}
	for _, successor := range block.Successors {
		f.flowTo(successor, f.stack)
	}
}

// flowTo merges the current locals and the given stack into a block's frame.
func (f *inference) flowTo(block int32, stack []vtype) {
	if block == flow.Unwind {
		return
	}
	incoming := frame{locals: f.locals, stack: stack, thisIsRaw: f.thisIsRaw}
	if f.frames[block] == nil {
		f.frames[block] = incoming.clone()
	} else if !f.mergeInto(f.frames[block], &incoming) {
		return
	}
	f.pending[block], f.next = true, min(f.next, block)
}

func (f *inference) mergeInto(known, incoming *frame) (changed bool) {
	if len(known.stack) != len(incoming.stack) {
		f.fail("paths meet with %d and %d stack slots", len(known.stack), len(incoming.stack))
		return false
	}
	widen := func(slot *vtype, t vtype) {
		if merged := f.merge(*slot, t); merged != *slot {
			*slot, changed = merged, true
		}
	}
	for i := range known.locals {
		widen(&known.locals[i], incoming.local(i))
	}
	for i, t := range incoming.stack {
		before := known.stack[i]
		if widen(&known.stack[i], t); known.stack[i] == top && before != t {
			f.fail("paths meet with %s and %s on the stack", f.describe(before), f.describe(t))
		}
	}
	if incoming.thisIsRaw && !known.thisIsRaw {
		known.thisIsRaw, changed = true, true
	}
	return changed
}
