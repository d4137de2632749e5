package parser

import (
	"slices"

	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/nodes"
)

// A frame is a method that is being parsed: the compiled one, or an inlined one.
//
// Its locals are variables of the builder. So are the object that a synchronized method locks
// and, only from a jump until its label, the operand stack.
type frame struct {
	*Method
	graph  *flow.Graph
	caller *frame
	depth  int
	first  nodes.Var
	stack  []nodes.ID // a long or double is followed by None

	blocks         []blockState
	exit, unwind   nodes.Label
	bytecode       nodes.Label // where the method's own plugin gives up
	outerHandler   nodes.Handler
	outerState     nodes.ID
	outerPos       nodes.Pos
	sourceID       nodes.SourceID
	seen           *Profile // nil if the method never ran with counters
	heatOfOneCount float64  // with a profile
	heatOfEntry    float64  // without one

	// The instruction being parsed.
	block       *flow.Block // nil before and after the bytecode, where no frame state exists
	index       int32
	in          *flow.Instruction
	stackBefore int
	call        call
}

type blockState struct {
	label      nodes.Label
	stackDepth int32
}

func lockSlots(m *Method) int {
	if m.Declared.IsSynchronized() {
		return 1
	}
	return 0
}

func (f *frame) local(i int) nodes.Var    { return f.first + nodes.Var(i) }
func (f *frame) lock() nodes.Var          { return f.local(f.MaxLocals) }
func (f *frame) stackVar(i int) nodes.Var { return f.local(f.MaxLocals + lockSlots(f.Method) + i) }

// pushFrame starts on a method. heat says how often it is entered, as runs does.
func (p *Parser) pushFrame(m *Method, graph *flow.Graph, heat float64) *frame {
	depth := 0
	if p.f != nil {
		depth = p.f.depth + 1
	}
	if depth == len(p.frames) {
		p.frames = append(p.frames, new(frame))
	}
	b, f := p.b, p.frames[depth]
	*f = frame{
		Method: m, graph: graph, caller: p.f, depth: depth,
		first: b.Vars(m.MaxLocals + lockSlots(m) + max(m.MaxStack, 1)),
		stack: slices.Grow(f.stack[:0], m.MaxStack), blocks: f.blocks[:0], call: call{args: f.call.args},
		exit: b.Label(), unwind: b.Label(),
		outerHandler: p.setHandler(nodes.Handler{}), outerPos: b.Pos(), sourceID: p.g.AddSource(m.source),
	}
	p.setHandler(f.outerHandler)
	for range graph.Blocks {
		f.blocks = append(f.blocks, blockState{label: b.Label(), stackDepth: 1})
	}
	if p.Optimize {
		f.calibrate(heat)
	}
	p.f = f
	return f
}

func (p *Parser) popFrame() {
	p.b.Release(p.f.first)
	p.b.SetPos(p.f.outerPos)
	p.f = p.f.caller
}

// moveTo makes an instruction the current one.
func (p *Parser) moveTo(index int32) {
	f := p.f
	f.index, f.in, f.stackBefore = index, &f.Instructions[index], len(f.stack)
	p.setPosition(f.in.PC)
}

func (p *Parser) setPosition(pc int32) {
	f := p.f
	p.b.SetPos(p.g.AddPosition(nodes.Position{Source: f.sourceID, Line: int32(f.in.Line), Index: pc, Caller: f.outerPos}))
}

func isWide(t nodes.Type) bool { return t == nodes.I64 || t == nodes.F64 }

func (p *Parser) push(value nodes.ID) {
	f := p.f
	if f.stack = append(f.stack, value); isWide(p.g.Type(value)) {
		f.stack = append(f.stack, nodes.None)
	}
}

// pop leaves the value in the stack's storage, where a frame state for the instruction finds it.
func (p *Parser) pop() nodes.ID {
	f := p.f
	top := len(f.stack) - 1
	if f.stack[top] == nodes.None && top > 0 {
		top--
	}
	value := f.stack[top]
	f.stack = f.stack[:top]
	return value
}

func (p *Parser) popTwo() (first, second nodes.ID) {
	second = p.pop()
	return p.pop(), second
}

// popInto fills values from the stack, the last one from its top.
func (p *Parser) popInto(values []nodes.ID, count int) []nodes.ID {
	values = slices.Grow(values[:0], count+1)[:count]
	for i := count - 1; i >= 0; i-- {
		values[i] = p.pop()
	}
	return values
}

// store assigns a local and returns the slots that it takes.
func (p *Parser) store(local int, value nodes.ID) int {
	p.b.Set(p.f.local(local), value)
	if !isWide(p.g.Type(value)) {
		return 1
	}
	p.b.Set(p.f.local(local+1), nodes.None)
	return 2
}

func (f *frame) duplicate(slots, skipped int) {
	n := len(f.stack)
	f.stack = append(f.stack, f.stack[n-slots:]...)
	if skipped > 0 {
		copy(f.stack[n-skipped:n], f.stack[n-slots-skipped:])
		copy(f.stack[n-slots-skipped:], f.stack[n:])
	}
}
