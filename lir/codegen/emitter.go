package codegen

import (
	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/nodes"
)

// An Emitter drives a back end through an allocated function.
type Emitter struct {
	g          *nodes.Graph
	f          *lir.Func
	backend    Backend
	convention *abi.Convention
	buffer     *codebuf.Buffer
	options    Options

	blocks     []placement
	order      []int32
	frame      int32 // its size
	framed     bool  // in the code being emitted
	calls      bool
	gatherArea int32 // where wide vectors are recorded, or -1 if none is

	entry, overflow codebuf.Label
	stubs           []stub
	targets         []codebuf.Label
	records
}

// A stub is the out-of-line way from an instruction to the runtime's exit.
type stub struct {
	label  codebuf.Label
	resume codebuf.Label // for a poll
	inst   int32
	framed bool
}

// noBlock is what follows the last block.
const noBlock = -1

// Value describes an operand's value.
func (e *Emitter) Value(v lir.Value) *lir.ValueInfo { return &e.f.Values[v] }

// Type returns the type of the node that an instruction was selected for.
func (e *Emitter) Type(inst *lir.Inst) nodes.Type { return e.g.Type(nodes.ID(inst.Node)) }

func (e *Emitter) emitFunction(g *nodes.Graph, buffer *codebuf.Buffer, options *Options) {
	e.g, e.buffer, e.options = g, buffer, *options
	e.stubs, e.entry, e.overflow = e.stubs[:0], buffer.Here(), 0
	e.resetRecords()
	e.layOut()
	for i, b := range e.order {
		next := int32(noBlock)
		if i+1 < len(e.order) {
			next = e.order[i+1]
		}
		e.emitBlock(b, next)
	}
	for _, s := range e.stubs {
		e.emitStub(s)
	}
	if e.overflow != 0 {
		e.buffer.Bind(e.overflow)
		e.markFramed(false)
		e.backend.JumpToOverflow()
	}
}

func (e *Emitter) emitBlock(b, next int32) {
	p := &e.blocks[b]
	if p.alignment > 0 {
		e.buffer.Align(int(p.alignment))
	}
	e.buffer.Bind(p.label)
	e.markFramed(p.framed && !p.builds)
	if e.framed = p.framed; p.builds {
		e.emitPrologue(e.f.Blocks[b].End - 1)
	}
	e.emitBody(b, next)
}

func (e *Emitter) emitBody(b, next int32) {
	f := e.f
	blk, moves := &f.Blocks[b], e.movesIn(b)
	for i := blk.First; i < blk.End; i++ {
		inst := &f.Insts[i]
		e.markNode(nodes.ID(inst.Node))
		for ; len(moves) > 0 && moves[0].Before == i; moves = moves[1:] {
			m := &moves[0]
			e.backend.Move(m.To, m.From, &f.Values[m.Value], inst.Flags&lir.ReadsFlags != 0)
		}
		switch {
		case inst.Op >= lir.FirstTargetOp:
			e.backend.Emit(inst, f.Operands(inst))
		case i == blk.End-1:
			e.emitTerminator(b, next)
		default:
			e.emitShared(b, i)
		}
	}
}

// emitPrologue builds the frame. Its poll takes the position of the given instruction.
func (e *Emitter) emitPrologue(inst int32) {
	if e.calls || e.frame > abi.SmallFrame {
		if e.overflow == 0 {
			e.overflow = e.buffer.NewLabel()
		}
		e.backend.CheckStack(e.frame, e.overflow)
	}
	e.backend.BuildFrame(e.frame)
	if e.calls {
		e.emitPoll(fuelFor(len(e.f.Insts)), inst)
	}
}

func (e *Emitter) emitPoll(cost int64, inst int32) {
	empty := e.buffer.NewLabel()
	e.backend.SpendFuel(int32(cost), empty)
	e.stubs = append(e.stubs, stub{label: empty, resume: e.buffer.Here(), inst: inst, framed: e.framed})
}

func (e *Emitter) emitShared(b, i int32) {
	f := e.f
	inst := &f.Insts[i]
	operands := f.Operands(inst)
	switch inst.Op {
	case lir.Copy:
		if operands[0].At != operands[1].At {
			e.backend.Move(operands[0].At, operands[1].At, e.Value(operands[0].Value), false)
		}
	case lir.LoadFrame:
		e.backend.Move(operands[0].At, e.frameSlot(inst), e.Value(operands[0].Value), false)
	case lir.StoreFrame:
		e.backend.Move(e.frameSlot(inst), operands[0].At, e.Value(operands[0].Value), false)
	case lir.Poll:
		e.emitPoll(inst.Imm, i)
	case lir.ExitIf:
		s := stub{label: e.buffer.NewLabel(), inst: i, framed: e.framed}
		e.backend.JumpIf(inst.Cond, inst, operands[0].At, s.label)
		e.stubs = append(e.stubs, s)
	case lir.Call:
		e.gather(inst)
		if cell := uint64(inst.Imm); cell != 0 && cell == e.options.Self {
			e.backend.CallLabel(e.entry)
		} else {
			e.backend.Call(cell)
		}
		var handler codebuf.Label
		if e.g.Op(e.g.Next(nodes.ID(inst.Node))) == nodes.Catch {
			handler = e.label(b, 1)
		}
		e.markSafepoint(debuginfo.Call, i, handler)
	}
}

func (e *Emitter) frameSlot(inst *lir.Inst) lir.Location {
	if inst.Flags&lir.CallerFrame != 0 {
		return lir.InSlot(inst.Disp + e.frame)
	}
	return lir.InSlot(inst.Disp)
}

// label returns the label of the i-th way out of b.
func (e *Emitter) label(b int32, i int) codebuf.Label { return e.blocks[e.successor(b, i)].label }

func (e *Emitter) emitTerminator(b, next int32) {
	f := e.f
	inst := f.Last(b)
	switch inst.Op {
	case lir.Jump:
		if to := e.successor(b, 0); e.blocks[to].copied || to != next && e.dispatches(b, to) {
			e.emitBody(to, next)
		} else {
			e.jump(b, 0, next)
		}
	case lir.Catch:
		e.jump(b, 0, next)
	case lir.Branch:
		succs := f.Successors(b)
		cond, taken := inst.Cond, 0
		if e.successor(b, 0) == next ||
			e.successor(b, 1) != next && f.Blocks[succs[1]].Frequency > f.Blocks[succs[0]].Frequency {
			cond, taken = cond.Not(), 1
		}
		e.backend.JumpIf(cond, inst, f.Operands(inst)[0].At, e.label(b, taken))
		e.jump(b, 1-taken, next)
	case lir.Switch:
		operands := f.Operands(inst)
		key := SwitchKey{operands[0].Register(), inst.Size, [2]abi.Register{operands[1].Register(), operands[2].Register()}}
		e.emitCases(b, key, e.g.Cases(nodes.ID(inst.Node)), next)
	case lir.Return:
		if e.framed {
			e.backend.DropFrame(e.frame)
		}
		e.backend.Return()
	case lir.Exit:
		e.emitExit(exitKind(e.g, inst), f.Blocks[b].End-1, e.framed)
	case lir.Unreachable:
		e.backend.Unreachable()
	}
}

func (e *Emitter) jump(b int32, i int, next int32) {
	if e.successor(b, i) != next {
		e.backend.Jump(e.label(b, i))
	}
}

func exitKind(g *nodes.Graph, inst *lir.Inst) debuginfo.Kind {
	switch g.Op(nodes.ID(inst.Node)) {
	case nodes.Guard, nodes.Trap:
		return debuginfo.Trap
	case nodes.Throw:
		return debuginfo.Throw
	}
	return debuginfo.Deoptimize
}

func (e *Emitter) emitExit(kind debuginfo.Kind, inst int32, framed bool) {
	if !framed {
		e.backend.BuildFrame(e.frame)
	}
	if kind != debuginfo.Poll {
		e.gather(&e.f.Insts[inst])
	}
	e.backend.CallExit()
	e.markSafepoint(kind, inst, 0)
}

func (e *Emitter) emitStub(s stub) {
	inst := &e.f.Insts[s.inst]
	e.buffer.Bind(s.label)
	e.markFramed(s.framed)
	e.markNode(nodes.ID(inst.Node))
	if s.resume == 0 {
		e.emitExit(exitKind(e.g, inst), s.inst, s.framed)
		return
	}
	e.emitExit(debuginfo.Poll, s.inst, s.framed)
	if !s.framed {
		e.backend.DropFrame(e.frame)
	}
	e.backend.Jump(s.resume)
}

const (
	minTableCases = 5
	// maxTableSpread is how many entries a jump table may have for each case.
	maxTableSpread = 8
	maxLinearCases = 3
)

// emitCases searches by halves until the cases are few, or dense enough for a table.
func (e *Emitter) emitCases(b int32, key SwitchKey, cases []nodes.Case, next int32) {
	if len(cases) <= maxLinearCases {
		for _, c := range cases {
			e.backend.JumpIfCase(key, Equal, c.Value, e.label(b, c.Successor))
		}
		e.jump(b, 0, next)
		return
	}
	low := cases[0].Value
	if span := uint64(cases[len(cases)-1].Value - low); len(cases) >= minTableCases && span < maxTableSpread*uint64(len(cases)) {
		if low > 0 && low <= maxLinearCases { // a few more entries save a subtraction
			span, low = span+uint64(low), 0
		}
		e.targets = e.targets[:0]
		for range span + 1 {
			e.targets = append(e.targets, e.label(b, 0))
		}
		for _, c := range cases {
			e.targets[c.Value-low] = e.label(b, c.Successor)
		}
		e.backend.JumpByTable(key, low, e.targets, e.label(b, 0))
		return
	}
	half, lower := len(cases)/2, e.buffer.NewLabel()
	e.backend.JumpIfCase(key, Less, cases[half].Value, lower)
	e.emitCases(b, key, cases[half:], noBlock)
	e.buffer.Bind(lower)
	e.emitCases(b, key, cases[:half], next)
}
