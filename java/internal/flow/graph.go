package flow

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
)

// Unwind stands for a block where an exception leaves the method.
const Unwind = -1

// A Graph is the control flow from one instruction on.
type Graph struct {
	// Blocks are in reverse postorder, from the entry.
	Blocks   []Block
	HasLoops bool
	// Irreducible says that some loop has two entries.
	Irreducible bool
}

// A Block is a run of instructions, or a dispatch block: one test of an exception's class.
type Block struct {
	// First and End bound the block's instructions. A dispatch block has none;
	// there both are the first instruction of its handler.
	First, End int32
	// Successors are: after a conditional branch, its target and the next block; after a switch,
	// the default and each case; after a dispatch block, the handler and what to try next.
	Successors []int32
	// Catch is where the block's exceptions go: a dispatch block, or Unwind.
	Catch int32
	// CatchType is the pool index of the class that a dispatch block tests for, or 0 for any.
	CatchType uint16
	// LoopDepth counts the loops around the block.
	LoopDepth uint16
	// Entries counts the edges that lead here.
	Entries int32
	// Live holds the locals whose values at the block's start may be read.
	Live Set
	// Changed is not nil if control may come back here from a later block.
	// It then holds the locals that may be different by then.
	Changed Set
}

// IsDispatch reports whether the block tests an exception.
func (b *Block) IsDispatch() bool { return b.First == b.End }

// Reentered reports whether control may come to the block from a later one.
func (b *Block) Reentered() bool { return b.Changed != nil }

// eachSuccessor visits the blocks that may follow, by an exception too.
func (b *Block) eachSuccessor(visit func(int32)) {
	for _, s := range b.Successors {
		if s != Unwind {
			visit(s)
		}
	}
	if b.Catch != Unwind {
		visit(b.Catch)
	}
}

// From returns the control flow from an instruction that is not inside a subroutine.
func (b *Body) From(instruction int32) (*Graph, error) {
	return b.build(instruction, nil)
}

// FromLoop is like From for the header of a loop. It copies the rest of each outer loop's current
// iteration, so that the loops keep their nesting instead of sharing one header.
func (b *Body) FromLoop(header int32) (*Graph, error) {
	return b.build(header, b.nestAround(header))
}

// A variant tells apart the copies of one span or handler.
type variant struct {
	call  int32 // the innermost active jsr, as an index into builder.calls
	level int32 // see nest
}

// A call is an active jsr.
type call struct {
	outer    int32
	returnPC int32
	local    int32 // where the subroutine keeps its return address, or -1
}

type draft struct {
	variant
	sibling int32 // one more than the next copy of the same span or handler
	next    int32 // for a dispatch block, what to try next
}

type builder struct {
	*Body
	nest   *nest
	blocks []Block
	drafts []draft
	copies []int32 // by span, then by handler: one more than the newest copy's block
	calls  []call
	edges  []int32
	work   int
	err    error
}

func (b *Body) build(entry int32, nest *nest) (*Graph, error) {
	size := b.SpanCount() + len(b.Handlers)
	g := builder{
		Body: b, nest: nest, calls: []call{{}},
		blocks: make([]Block, 0, size), drafts: make([]draft, 0, size),
		copies: make([]int32, size), edges: make([]int32, 0, 2*size-2),
	}
	first := variant{level: nest.innermost()}
	if span := b.Instructions[entry].Span; b.Spans[span] == entry {
		g.blockAt(b.Instructions[entry].PC, first)
	} else {
		g.add(Block{First: entry, End: b.Spans[span+1]}, draft{variant: first})
	}
	for i := 0; i < len(g.blocks) && g.err == nil; i++ {
		g.connect(int32(i))
	}
	if g.err != nil {
		return nil, g.err
	}
	graph := &Graph{Blocks: reversePostorder(g.blocks)}
	b.analyzeLocals(graph)
	return graph, nil
}

func (g *builder) add(block Block, d draft) int32 {
	g.blocks, g.drafts = append(g.blocks, block), append(g.drafts, d)
	const workPerBlock = 64
	g.charge(workPerBlock + g.MaxLocals + g.MaxStack + int(block.End-block.First))
	return int32(len(g.blocks) - 1)
}

func (g *builder) charge(work int) {
	if g.work += work; g.work > maxWork {
		g.err = ErrTooComplex
	}
}

// intern returns the copy of a span or handler that d describes, and makes it if need be.
func (g *builder) intern(original int, block Block, d draft) int32 {
	for i := g.copies[original]; i != 0; i = g.drafts[i-1].sibling {
		if other := g.drafts[i-1]; other.variant == d.variant && other.next == d.next {
			return i - 1
		}
		g.charge(1)
	}
	d.sibling = g.copies[original]
	g.copies[original] = g.add(block, d) + 1
	return g.copies[original] - 1
}

func (g *builder) blockAt(pc int32, from variant) int32 {
	i := g.At(pc)
	if i < 0 {
		g.err = fmt.Errorf("control runs off the end of the code, at %d", pc)
		return 0
	}
	span := int(g.Instructions[i].Span)
	from.level = g.nest.levelAt(span, from.level)
	return g.intern(span, Block{First: i, End: g.Spans[span+1]}, draft{variant: from})
}

// dispatchAt returns the chain of tests for an exception thrown at pc.
func (g *builder) dispatchAt(pc int, from variant) int32 {
	end := len(g.Handlers)
	for i, h := range g.Handlers {
		if h.CatchType == 0 && h.Covers(pc) {
			end = i + 1
			break
		}
	}
	chain := int32(Unwind)
	for i := end - 1; i >= 0; i-- {
		if h := g.Handlers[i]; h.Covers(pc) {
			g.charge(1)
			first := g.At(int32(h.Target))
			chain = g.intern(g.SpanCount()+i, Block{First: first, End: first, CatchType: h.CatchType}, draft{variant: from, next: chain})
		}
	}
	const handlersPerStep = 16 // Those that do not cover pc cost only a comparison.
	g.charge(end / handlersPerStep)
	return chain
}

func (g *builder) connect(i int32) {
	block, d := g.blocks[i], g.drafts[i]
	start, catch := len(g.edges), int32(Unwind)
	goTo := func(pc int32) { g.edges = append(g.edges, g.blockAt(pc, d.variant)) }
	if block.IsDispatch() {
		goTo(g.Instructions[block.First].PC)
		g.edges = append(g.edges, d.next)
	} else {
		catch = g.dispatchAt(int(g.Instructions[block.First].PC), d.variant)
		last := g.Instructions[block.End-1].Instruction
		switch last.Op {
		case classfile.OpJsr:
			d.call = g.enterSubroutine(d.call, last)
		case classfile.OpRet:
			left := g.leaveSubroutine(d.call, last)
			d.call = left.outer
			goTo(left.returnPC)
		}
		g.EachTarget(last, goTo)
		if last.Op.FallsThrough() {
			goTo(last.Next)
		}
	}
	g.charge(len(g.edges) - start)
	g.blocks[i].Successors, g.blocks[i].Catch = g.edges[start:len(g.edges):len(g.edges)], catch
}

func (g *builder) enterSubroutine(active int32, jsr classfile.Instruction) int32 {
	// Subroutines do not recurse: if this jsr seems active, its subroutine was left by a jump.
	for c := active; c != 0; c = g.calls[c].outer {
		if g.calls[c].returnPC == jsr.Next {
			return c
		}
	}
	entered := call{outer: active, returnPC: jsr.Next, local: -1}
	if first := g.Instructions[g.At(jsr.Value)]; first.Op == classfile.OpAstore {
		entered.local = int32(first.Index)
	}
	g.charge(len(g.calls))
	g.calls = append(g.calls, entered)
	return int32(len(g.calls) - 1)
}

// leaveSubroutine finds the jsr that a ret returns to, which need not be the innermost.
func (g *builder) leaveSubroutine(active int32, ret classfile.Instruction) call {
	for c := active; c != 0; c = g.calls[c].outer {
		if g.calls[c].local == int32(ret.Index) {
			return g.calls[c]
		}
	}
	if active == 0 {
		g.err = fmt.Errorf("ret at %d is outside any subroutine", ret.PC)
	}
	return g.calls[active]
}

// reversePostorder sorts blocks that are all reachable from the first, and counts their entries.
func reversePostorder(blocks []Block) []Block {
	if len(blocks) == 1 && len(blocks[0].Successors) == 0 {
		return blocks
	}
	type visit struct{ block, edge int32 }
	const unseen, pending = 0, -1
	place := make([]int32, len(blocks)) // one more than the new index
	stack := append(make([]visit, 0, 32), visit{})
	place[0] = pending
	for free := int32(len(blocks)); len(stack) > 0; {
		top := &stack[len(stack)-1]
		block := &blocks[top.block]
		if int(top.edge) > len(block.Successors) {
			place[top.block] = free
			free--
			stack = stack[:len(stack)-1]
			continue
		}
		// Handlers are visited first, and so come last.
		next := block.Catch
		if top.edge > 0 {
			next = block.Successors[top.edge-1]
		}
		top.edge++
		if next == Unwind {
			continue
		}
		blocks[next].Entries++
		if place[next] == unseen {
			place[next] = pending
			stack = append(stack, visit{block: next})
		}
	}
	renumber := func(block *int32) {
		if *block != Unwind {
			*block = place[*block] - 1
		}
	}
	sorted := make([]Block, len(blocks))
	for i, block := range blocks {
		renumber(&block.Catch)
		for s := range block.Successors {
			renumber(&block.Successors[s])
		}
		sorted[place[i]-1] = block
	}
	return sorted
}
