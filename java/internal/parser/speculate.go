package parser

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
)

// The reasons for deoptimizing.
const (
	// ReasonPostponed is the one reason of quick code: see Options.Postpone.
	ReasonPostponed = vm.FirstCompilerReason + iota
	reasonNeverRun
	reasonStress
	reasonReceiver
	reasonCheck
	reasonPlugin
)

// Explain says why optimized code deoptimized.
func Explain(reason nodes.Reason) string {
	return cmp.Or(map[nodes.Reason]string{
		reasonNeverRun: "this had never run",
		reasonStress:   "stress",
		reasonReceiver: "a receiver of another class",
		reasonCheck:    "a check failed",
		reasonPlugin:   "a plugin needs the ordinary call",
	}[reason], reason.String())
}

// MayRecur reports whether a speculation would be made again, and fail again, unless it is distrusted.
func MayRecur(reason nodes.Reason) bool { return reason >= reasonReceiver }

// A Resumption is the payload of a frame state: whose frame it is, and where and how it goes on.
type Resumption struct {
	MethodID uint32
	Mode     Mode // Reexecute or TakeResult
	PC       int32
}

const (
	auxModeAt   = 16
	auxMethodAt = 32
)

func (r Resumption) aux() uint64 {
	return uint64(r.MethodID)<<auxMethodAt | uint64(r.Mode)<<auxModeAt | uint64(r.PC)
}

// ResumptionOf decodes the payload of a frame state.
func ResumptionOf(aux uint64) Resumption {
	return Resumption{MethodID: uint32(aux >> auxMethodAt), Mode: Mode(aux >> auxModeAt), PC: int32(uint16(aux))}
}

// frameValues lists the live locals, the lock of a synchronized method, and the bottom of the stack.
func (p *Parser) frameValues(stackDepth int) []nodes.ID {
	f, values := p.f, p.values[:0]
	for local := range f.MaxLocals + lockSlots(f.Method) {
		value := p.b.Get(f.local(local))
		if value != nodes.None && local < f.MaxLocals && !f.LiveAt(f.graph, f.block, f.index, local) {
			value = nodes.None
		}
		values = append(values, value)
	}
	p.values = append(values, f.stack[:stackDepth]...)
	return p.values
}

// state returns the frame state before the current instruction or, for TakeResult, inside its call.
func (p *Parser) state(mode Mode) nodes.ID {
	if !p.Assume || p.f.block == nil {
		return nodes.None
	}
	return p.newState(mode)
}

func (p *Parser) newState(mode Mode) nodes.ID {
	f := p.f
	depth := f.stackBefore
	if mode == TakeResult {
		depth = len(f.stack)
	}
	resumption := Resumption{MethodID: f.Declared.ID, Mode: mode, PC: f.in.PC}
	return p.b.NewState(resumption.aux(), f.outerState, p.frameValues(depth)...)
}

// withState gives a frame state to the nodes that build makes. Other nodes have none: they run no
// Java code, and so cannot break an assumption.
func (p *Parser) withState(mode Mode, build func()) {
	p.b.SetState(p.state(mode))
	build()
	p.b.SetState(nodes.None)
}

// speculates reports whether the current instruction may deoptimize.
func (p *Parser) speculates() bool {
	return p.Speculate && p.f.block != nil && !p.f.distrusts(p.f.in.PC)
}

func (p *Parser) deoptimize(reason nodes.Reason) {
	p.speculated = true
	p.withState(Reexecute, func() { p.b.Deoptimize(reason) })
}

func (p *Parser) speculate(condition nodes.ID, reason nodes.Reason) (anchor nodes.ID) {
	p.speculated = true
	p.withState(Reexecute, func() { anchor = p.b.Speculate(condition, reason) })
	return anchor
}

// lightenRecursion takes the frame states off recursive calls in code that nothing can invalidate.
// They keep values alive across each call, which is much of the cost of a small recursive method.
func (p *Parser) lightenRecursion(entry Entry) {
	if !p.Assume || p.speculated || len(p.result.Assumptions) > 0 {
		return
	}
	self := p.Runtime.Callee(entry.Method.Declared).Cell
	for n := range p.g.Nodes() {
		if p.g.Op(n) == nodes.Call && p.g.Callee(n).Cell == self {
			p.g.SetState(n, nodes.None)
		}
	}
}

// prune ends the path here if it has never run. Only costly instructions ask, so that
// a cheap arm that is rare stays in the graph, where it can become a select or a vector's mask.
func (p *Parser) prune() bool {
	if f := p.f; f.seen == nil || f.seen.count(f.in.Span) > 0 || !p.speculates() {
		return false
	}
	p.deoptimize(reasonNeverRun)
	return true
}

// postpone ends the path at a block that makes and throws an exception. Few ever run, and
// they are costly: they load the exception's class, and build its message.
func (p *Parser) postpone() bool {
	f := p.f
	allocates := func(in flow.Instruction) bool { return in.Op == classfile.OpNew }
	if !p.Postpone || !f.throws(f.block) || f.block == &f.graph.Blocks[0] ||
		!slices.ContainsFunc(f.Instructions[f.block.First:f.block.End], allocates) || f.distrusts(f.in.PC) {
		return false
	}
	p.b.SetState(p.newState(Reexecute))
	p.b.Deoptimize(ReasonPostponed)
	p.b.SetState(nodes.None)
	return true
}

// stress deoptimizes once in 256 times, if asked to.
func (p *Parser) stress() {
	if p.StressSeed == 0 || !p.speculates() {
		return
	}
	const multiplier, increment, lowBits = 1664525, 1013904223, 24
	b, access := p.b, nodes.Access{Location: nodes.MaxLocation, Volatile: true}
	seed := b.Const(nodes.I64, p.StressSeed)
	random := b.Add(b.Mul(b.Load(nodes.I32, seed, nodes.None, access), p.int32(multiplier)), p.int32(increment))
	b.Store(seed, nodes.None, random, access)
	p.speculate(b.Ne(b.UShr(random, p.int32(lowBits)), p.int32(0)), reasonStress)
}
