package parser

import (
	"github.com/goblet-jit/goblet/nodes"
)

// This file makes a Parser the emit.Site of its current instruction.

const checkCacheSize = 32

// A passedCheck is a condition that holds below an anchor.
type passedCheck struct{ condition, anchor nodes.ID }

// Builder returns the builder of the graph.
func (p *Parser) Builder() *nodes.Builder { return p.b }

// Check throws the exception for a reason unless a condition holds, and returns the anchor for what relies on it.
func (p *Parser) Check(holds nodes.ID, reason nodes.Reason, details ...nodes.ID) nodes.ID {
	// The quick tier has no phase that would remove a repeated check.
	passed := &p.checked[holds%checkCacheSize]
	if passed.condition == holds && p.g.BlockOf(passed.anchor) == p.b.Block() {
		return passed.anchor
	}
	if _, known := p.g.Constant(holds); known {
		return p.b.Guard(holds, reason, details...)
	}
	if passed.condition = holds; p.handled && p.speculates() {
		passed.anchor = p.speculate(holds, reasonCheck)
	} else {
		passed.anchor = p.b.Guard(holds, reason, details...)
	}
	return passed.anchor
}

// failCheck builds the failure of a guard under a handler.
func (p *Parser) failCheck(b *nodes.Builder, reason nodes.Reason, details []nodes.ID) {
	if p.speculates() {
		p.deoptimize(reasonCheck)
		return
	}
	args := [...]nodes.ID{p.int32(int32(reason)), p.int32(0), p.int32(0)}
	copy(args[1:], details)
	p.withState(Reexecute, func() { b.Call(p.Runtime.Entries.Throw, args[:]...) })
}

// Call calls a function of the runtime.
func (p *Parser) Call(callee nodes.Callee, args ...nodes.ID) nodes.ID {
	return p.b.Call(callee, args...)
}
