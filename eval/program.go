package eval

import (
	"errors"
	"math"
	"sync"

	"github.com/goblet-jit/goblet/nodes"
)

// Program is a graph that is ready to run, on any number of goroutines. The
// graph must not change while the program is in use.
//
// Every value has a slot in the frame, or one for each lane. Every block is a
// list of steps in which a floating node comes just before the first fixed
// node that needs it, unless a dominating block has computed it already.
type Program struct {
	g      *nodes.Graph
	config Config
	order  []nodes.Block

	steps    []step
	start    []int32   // each block's first step
	slots    []slot    // each node's first slot
	lists    []slot    // see step.list
	meanings []Meaning // see step.aux

	frameWords, paramWords, resultWords int

	liveOnce sync.Once
	live     liveness
}

// slot is an index into a frame. Slot 0 stands for None, and holds 0.
type slot int32

type stepKind uint8

const (
	scalarStep   stepKind = iota // a built-in op on scalars
	divisionStep                 // likewise, but the divisor must not be zero
	constStep
	copyStep     // from list to the node's slots
	meaningStep  // a user's op, or a built-in one on vectors
	laneMoveStep // an op that relates different lanes
	checkStep    // compares the node's value with its stamp
	stateStep    // calls Config.AtState
	fixedStep    // any other, by its op
)

type step struct {
	kind     stepKind
	from, to uint8 // widths of the first argument and of the result
	op       nodes.Op
	node     nodes.ID
	result   slot
	args     [3]slot
	list     struct{ from, to int32 } // every slot that it reads, in Program.lists
	aux      uint64                   // the payload; of a meaningStep, an index into Program.meanings
	compute  scalarFunc
}

func (p *Program) reads(s *step) []slot { return p.lists[s.list.from:s.list.to] }

// Graph returns the graph that p runs.
func (p *Program) Graph() *nodes.Graph { return p.g }

// Prepare turns a valid graph into a program. It fails if an op has no meaning.
func Prepare(g *nodes.Graph, config Config) (*Program, error) {
	if config.Memory == nil {
		config.Memory = processMemory
	}
	l := linearizer{
		Program: &Program{
			g: g, config: config, frameWords: 1,
			paramWords: words(g.Signature.Params), resultWords: words(g.Signature.Results),
			steps: make([]step, 0, g.Len()), start: make([]int32, g.NumBlocks()),
			slots: make([]slot, g.Len()), lists: make([]slot, 0, 2*g.Len()),
		},
		computedIn: make([]nodes.Block, g.Len()),
	}
	l.flow.Compute(g)
	l.order = l.flow.Order
	l.assignSlots()
	for _, b := range l.order {
		l.addBlock(b)
	}
	if l.frameWords > math.MaxInt32 {
		return nil, errors.New("the graph has too many values to evaluate")
	}
	return l.Program, l.err
}

func words(types []nodes.Type) (count int) {
	for _, t := range types {
		count += t.Lanes()
	}
	return count
}

// size returns the number of a node's slots. A call has those of all its results.
func (p *Program) size(n nodes.ID) int {
	switch {
	case p.g.Op(n) == nodes.Call:
		return words(p.g.Callee(n).Signature.Results)
	case p.g.Type(n) == nodes.Void, p.g.Op(n) == nodes.Virtual, p.g.Op(n) == nodes.Fields:
		return 0
	}
	return p.g.Type(n).Lanes()
}

type linearizer struct {
	*Program
	flow       nodes.Flow
	block      nodes.Block
	computedIn []nodes.Block // of each floating node, the last block to compute it
	stack      []visit
	err        error
}

type visit struct {
	node nodes.ID
	next int // input
}

// assignSlots puts the parameters first, where Run copies the arguments.
func (l *linearizer) assignSlots() {
	l.frameWords += l.paramWords
	for n := range l.g.Nodes() {
		if l.g.Op(n) == nodes.Param {
			l.slots[n] = slot(1 + words(l.g.Signature.Params[:l.g.Aux(n)]))
		} else if size := l.size(n); size > 0 {
			l.slots[n] = slot(l.frameWords)
			l.frameWords += size
		}
	}
}

func (l *linearizer) addBlock(b nodes.Block) {
	g := l.g
	l.block, l.start[b] = b, int32(len(l.steps))
	for phi := range g.Phis(b) {
		l.addCheck(phi)
	}
	for n := range g.Chain(b) {
		switch g.Op(n) {
		case nodes.Begin:
			continue
		case nodes.Checkpoint:
			if l.config.AtState == nil {
				continue
			}
		case nodes.Jump:
			for phi := range g.Phis(g.Succs(b)[0]) {
				l.need(g.Arg(phi, g.PredIndex(b)))
			}
		}
		for _, input := range g.Inputs(n) {
			l.need(input)
		}
		if l.config.AtState != nil && g.State(n) != nodes.None {
			l.steps = append(l.steps, step{kind: stateStep, node: n})
		}
		l.addStep(n)
	}
}

// need adds the steps of a floating node and of its inputs, if they lack.
func (l *linearizer) need(root nodes.ID) {
	l.push(root)
	for len(l.stack) > 0 {
		top := &l.stack[len(l.stack)-1]
		if inputs := l.g.Inputs(top.node); top.next < len(inputs) {
			top.next++
			l.push(inputs[top.next-1])
			continue
		}
		l.stack = l.stack[:len(l.stack)-1]
		l.addStep(top.node)
	}
}

func (l *linearizer) push(n nodes.ID) {
	if n == nodes.None || !l.g.Floats(n) {
		return
	}
	if b := l.computedIn[n]; b == nodes.NoBlock || !l.flow.Dominates(b, l.block) {
		l.computedIn[n] = l.block
		l.stack = append(l.stack, visit{node: n})
	}
}

// read adds the lanes of a value, which start at first, to the list of the step being made.
func (l *linearizer) read(first slot, t nodes.Type) {
	for lane := range slot(t.Lanes()) {
		l.lists = append(l.lists, first+lane)
	}
}

func (l *linearizer) addStep(n nodes.ID) {
	g := l.g
	s := step{kind: fixedStep, op: g.Op(n), node: n, result: l.slots[n], aux: g.Aux(n), to: uint8(g.Type(n).Width())}
	s.list.from = int32(len(l.lists))
	switch s.op {
	case nodes.State, nodes.Checkpoint, nodes.Virtual, nodes.Fields:
		return
	case nodes.Param:
		l.addCheck(n)
		return
	case nodes.Result:
		s.kind = copyStep
		call := g.Arg(n, 0)
		l.read(l.slots[call]+slot(words(g.Callee(call).Signature.Results[:s.aux])), g.Type(n))
	case nodes.Jump:
		for phi := range g.Phis(g.Succs(l.block)[0]) {
			l.read(l.slots[g.Arg(phi, g.PredIndex(l.block))], g.Type(phi))
		}
	default:
		for i, arg := range g.Args(n) {
			l.read(l.slots[arg], g.Type(arg))
			if i < len(s.args) {
				s.args[i] = l.slots[arg]
			}
		}
		l.classify(&s)
	}
	s.list.to = int32(len(l.lists))
	l.steps = append(l.steps, s)
	l.addCheck(n)
}

func (l *linearizer) classify(s *step) {
	g, n := l.g, s.node
	operand := nodes.Void
	if g.NumArgs(n) > 0 {
		operand = g.Type(g.Arg(n, 0))
	}
	s.from = uint8(operand.Width())
	switch s.op {
	case nodes.Const:
		s.kind = constStep
	case nodes.Lanes, nodes.Concat, nodes.MaskConvert:
		s.kind = copyStep
	case nodes.Broadcast, nodes.ExtractLane, nodes.InsertLane, nodes.Part, nodes.Shuffle, nodes.Reduce, nodes.Repack, nodes.MaskBits:
		s.kind = laneMoveStep
	default:
		if s.compute = builtIn(s.op, operand.Lane()); s.compute != nil && !operand.IsVector() {
			s.kind = scalarStep
			if divides(s.op, operand) {
				s.kind = divisionStep
			}
		} else if meaning := l.config.Meanings.Lookup(g.Registry(), s.op, operand.Lane()); meaning != nil {
			s.kind, s.aux = meaningStep, uint64(len(l.meanings))
			l.meanings = append(l.meanings, meaning)
		} else if s.op >= nodes.NumBuiltinOps || g.Floats(n) && s.op != nodes.Handle {
			l.err = fault(g, n, errors.New("the op has no meaning for the evaluator"))
		}
	}
}

func (l *linearizer) addCheck(n nodes.ID) {
	g := l.g
	if l.config.CheckStamps && g.Type(n) != nodes.Void && g.Op(n) != nodes.Const && g.Stamp(n) != g.Type(n).Stamp() && g.Op(g.Next(n)) != nodes.Catch {
		s := step{kind: checkStep, node: n}
		s.list.from = int32(len(l.lists))
		l.read(l.slots[n], g.Type(n))
		s.list.to = int32(len(l.lists))
		l.steps = append(l.steps, s)
	}
}
