package parser

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/nodes"
)

// enterMethod puts the arguments in the locals, and takes a synchronized method's monitor.
func (p *Parser) enterMethod(args []nodes.ID) {
	f, local := p.f, 0
	for _, arg := range args {
		local += p.store(local, arg)
	}
	if m := f.Declared; m.IsSynchronized() {
		lock := p.b.Get(f.local(0))
		if m.IsStatic() {
			lock = p.Emitter.Mirror(p, m.Holder)
		}
		p.b.Set(f.lock(), lock)
		p.Emitter.MonitorEnter(p, lock)
	}
}

// parseFrame builds the innermost frame's blocks, and goes on where it returns.
func (p *Parser) parseFrame() (result nodes.ID) {
	f, b := p.f, p.b
	p.jump(0)
	// In an irreducible loop, a block may be reached only after its turn has passed.
	for again := true; again; {
		again = false
		for i := range f.blocks {
			if b.Pending(f.blocks[i].label) {
				p.parseBlock(i)
				again = f.graph.Irreducible
			}
		}
	}
	if b.Err() != nil {
		return nodes.None
	}
	f.block = nil
	p.setHandler(f.outerHandler)
	if exception, reached := p.leaveMethod(f.unwind); reached {
		b.Throw(exception)
	}
	result, _ = p.leaveMethod(f.exit)
	return result
}

// leaveMethod goes on at the label of returns or of exceptions, and gives the value that they bring.
func (p *Parser) leaveMethod(at nodes.Label) (value nodes.ID, reached bool) {
	f, b := p.f, p.b
	if !b.Bind(at) {
		return nodes.None, false
	}
	value = b.Get(f.stackVar(0))
	if f.Declared.IsSynchronized() {
		p.Emitter.MonitorExit(p, b.Get(f.lock()))
	}
	return value, true
}

func (p *Parser) parseBlock(i int) {
	f, b := p.f, p.b
	block := &f.graph.Blocks[i]
	p.bind(block, f.blocks[i])
	f.block = block
	p.moveTo(block.First)
	if block.IsDispatch() {
		p.dispatch(block)
		return
	}
	if p.postpone() {
		return
	}
	p.useHandlerOf(block)
	p.countBlock()
	if block.Reentered() && p.prune() {
		return
	}
	p.stress()
	for next := block.First; next < block.End && b.Reachable(); {
		first := next
		next = p.parseInstruction(next)
		p.result.Bytes += int(f.Instructions[next-1].Next - f.Instructions[first].PC)
	}
	if b.Reachable() {
		p.jump(block.Successors[0])
	}
}

// bind goes on at a block's label, with the stack that was brought there.
func (p *Parser) bind(block *flow.Block, state blockState) {
	f, b := p.f, p.b
	if block.Reentered() {
		p.carried = p.carried[:0]
		for local := range f.MaxLocals {
			if block.Changed.Has(local) && block.Live.Has(local) {
				p.carried = append(p.carried, f.local(local))
			}
		}
		for i := range int(state.stackDepth) {
			p.carried = append(p.carried, f.stackVar(i))
		}
		b.BindLoopOver(state.label, p.carried...)
	} else {
		b.Bind(state.label)
	}
	f.stack = f.stack[:0]
	for i := range int(state.stackDepth) {
		f.stack = append(f.stack, b.Get(f.stackVar(i)))
		b.Set(f.stackVar(i), nodes.None)
	}
}

// depart readies the builder's variables for jumps to the given blocks.
func (p *Parser) depart(successors ...int32) {
	f, b := p.f, p.b
	for i, value := range f.stack {
		b.Set(f.stackVar(i), value)
	}
	merges := false
	for _, s := range successors {
		if s != flow.Unwind {
			f.blocks[s].stackDepth = int32(len(f.stack))
			merges = merges || f.graph.Blocks[s].Entries > 1
		}
	}
	if !merges || len(successors) > 2 {
		return
	}
	// Dead locals would only get phis for nothing.
	for local := range f.MaxLocals {
		live := false
		for _, s := range successors {
			live = live || s != flow.Unwind && f.graph.Blocks[s].Live.Has(local)
		}
		if !live {
			b.Set(f.local(local), nodes.None)
		}
	}
}

func (f *frame) label(block int32) nodes.Label {
	if block == flow.Unwind {
		return f.unwind
	}
	return f.blocks[block].label
}

func (p *Parser) jump(block int32) {
	if p.b.Reachable() {
		p.depart(block)
		p.b.Jump(p.f.label(block))
	}
}

func (p *Parser) branch(condition nodes.ID, probability float64) {
	f := p.f
	p.depart(f.block.Successors...)
	p.b.Branch(condition, probability, f.label(f.block.Successors[0]), f.label(f.block.Successors[1]))
}

func (p *Parser) returnFromMethod() {
	f, b := p.f, p.b
	if kind := f.Declared.Result; kind != class.Void {
		b.Set(f.stackVar(0), p.confine(kind, p.pop()))
	}
	for local := range f.MaxLocals {
		b.Set(f.local(local), nodes.None)
	}
	b.Jump(f.exit)
}

// dispatch tries one handler on the exception that is on the stack.
func (p *Parser) dispatch(block *flow.Block) {
	if block.CatchType == 0 {
		p.jump(block.Successors[0])
		return
	}
	caught, err := p.f.pool.Class(block.CatchType)
	if err != nil {
		// No exception can be of a class that does not load.
		p.jump(block.Successors[1])
		return
	}
	p.branch(p.Emitter.InstanceOf(p, p.f.stack[0], caught), nodes.Unknown)
}

// useHandlerOf sends the exceptions of what follows where those of a block go.
func (p *Parser) useHandlerOf(block *flow.Block) {
	f := p.f
	if block.Catch == flow.Unwind && !f.Declared.IsSynchronized() {
		p.setHandler(f.outerHandler)
	} else {
		p.setHandler(nodes.Handler{Label: f.label(block.Catch), Exception: f.stackVar(0)})
	}
}

// setHandler also keeps guards from trapping under a handler, since a trap leaves the whole function.
func (p *Parser) setHandler(h nodes.Handler) (previous nodes.Handler) {
	if p.handled = h.Label != nodes.NoLabel; p.handled {
		p.b.OnFailure(p.onFail)
	} else {
		p.b.OnFailure(nil)
	}
	return p.b.OnException(h)
}
