package parser

import (
	"math"
	"slices"

	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/nodes"
)

// An allowance bounds inlining: the callee's bytes, the nodes made so far, and the depth of inlined calls.
type allowance struct{ bytes, nodes, depth int }

// The hotter a call is, the later it is refused, so that cool calls do not use up what hot ones need.
var (
	quickAllowance   = allowance{bytes: trivialBytes, nodes: 20_000, depth: 3}
	trivialAllowance = allowance{bytes: trivialBytes, nodes: 12_000, depth: 24}
	forcedAllowance  = allowance{bytes: cf.MaxCodeSize, nodes: 30_000, depth: 48}
	coolAllowance    = allowance{bytes: 40, nodes: 2_500, depth: 8}
	warmAllowance    = allowance{bytes: 120, nodes: 4_000, depth: 12}
	hotAllowance     = allowance{bytes: 400, nodes: 8_000, depth: 18}
)

const (
	trivialBytes = 30
	// Only the bytes that ran count against an allowance, and the whole may be this many times more.
	coldShare = 4

	coolHeat = 1.0 / 2000
	warmHeat = 1.0 / 100
	hotHeat  = 1.0 / 12

	// A recursive method is unrolled only if it is small.
	recursiveBytes  = 80
	recursiveCopies = 2

	// A method that has compiled to this many bytes would cost more to compile again than a call of it does.
	largeCode = 2500

	// A call costs next to nothing beside a loop of this many turns.
	longLoop = 24
)

// isTrivial reports whether a method is so small that it needs no profile, and is inlined in every tier.
func isTrivial(m *class.Method, body *flow.Body) bool {
	return len(body.Bytes) <= trivialBytes && body.SpanCount() == 1 && !body.Graph.HasLoops && !m.IsSynchronized() &&
		!slices.ContainsFunc(body.Instructions, func(in flow.Instruction) bool { return isVirtual(in.Op) || in.Op == cf.OpAthrow })
}

// calibrate sets the scale of the frame's heat.
func (f *frame) calibrate(heatOfEntry float64) {
	f.heatOfEntry = heatOfEntry
	profile := f.profile.Load()
	switch {
	case profile == nil || profile.Calls() == 0:
	case f.caller == nil:
		f.seen, f.heatOfOneCount = profile, 1/float64(profile.Hottest())
	default:
		f.seen, f.heatOfOneCount = profile, heatOfEntry/float64(profile.Calls())
	}
	if f.seen == nil && f.caller == nil {
		f.heatOfEntry = warmHeat
	}
}

// heat estimates how often the current instruction runs, relative to the hottest place so far, in the compiled
// method or in what it calls.
func (p *Parser) heat() float64 { return p.runs() / p.hottest }

// noteLoops cools what is yet to be parsed, if the loops of a callee take most of the time.
func (p *Parser) noteLoops(callee *Method) {
	const turnsPerCall = 8 // A call costs as much as this many.
	if profile := callee.Profile(); p.Optimize && callee.Graph.HasLoops && profile != nil && profile.Calls() > 0 {
		p.hottest = max(p.hottest, p.runs()*float64(profile.Hottest())/float64(profile.Calls())/turnsPerCall)
	}
}

// runs is heat, relative to the compiled method's own hottest block.
func (p *Parser) runs() float64 {
	const turnsPerLoop = 10
	switch f := p.f; {
	case !p.Optimize:
		return 0
	case f.seen != nil:
		return f.heatOfOneCount * f.seen.count(f.in.Span)
	case f.throws(f.block):
		return 0
	case f.caller == nil || f.trivial || f.forceInline || f.block.LoopDepth > 0:
		return f.heatOfEntry * math.Pow(turnsPerLoop, float64(f.block.LoopDepth))
	default:
		return f.heatOfEntry / 2
	}
}

func (f *frame) throws(block *flow.Block) bool {
	return !block.IsDispatch() && f.Instructions[block.End-1].Op == cf.OpAthrow
}

func (p *Parser) allowanceFor(forced bool, heat float64) allowance {
	switch {
	case !p.Optimize:
		return quickAllowance
	case forced && heat > 0:
		return forcedAllowance
	case heat >= hotHeat, heat >= warmHeat && p.passesFreshObject():
		return hotAllowance
	case heat >= warmHeat, heat > 0 && p.passesFreshObject():
		return warmAllowance
	case heat >= coolHeat:
		return coolAllowance
	}
	return allowance{}
}

// inlinable returns the method to inline for a call, or the reason not to.
func (p *Parser) inlinable(target *class.Method, heat float64) (callee *Method, refusal string) {
	body, err := target.Body()
	if err != nil || body.Code == nil {
		return nil, "it has no bytecode"
	}
	if known := p.Methods.analysisOf(target); known != nil {
		defer p.noteLoops(known)
	}
	// A rough test first spares the analysis of most methods that are only called.
	limit := p.allowanceFor(body.ForceInline, heat)
	if len(body.Code.Bytes) > max(limit.bytes*coldShare, trivialBytes) || !p.Optimize && len(body.Code.Bytes) > trivialBytes {
		return nil, "it is too large for how often it runs"
	}
	if plugin := p.Plugins.Lookup(pluginKey(target)); plugin != nil && heat < leastHeat(plugin) {
		return nil, "its own code has a plugin"
	}
	if p.Methods.Verify(target.Holder) != nil {
		return nil, "its class does not verify"
	}
	if callee, err = p.Methods.Of(target); err != nil || callee.dontInline {
		return nil, "it is never inlined"
	}
	if p.Optimize && !callee.forceInline && (callee.trivial || heat >= coolHeat && callee.bytesThatRan() <= trivialBytes) {
		limit = trivialAllowance
	}
	if refusal = p.refusal(callee, limit); refusal != "" {
		return nil, refusal
	}
	return callee, ""
}

func (p *Parser) refusal(callee *Method, limit allowance) string {
	size, copies := callee.bytesThatRan(), 0
	for f := p.f; f != nil; f = f.caller {
		if f.Method == callee {
			copies++
		}
	}
	switch {
	case size > limit.bytes || !p.Optimize && !callee.trivial:
		return "it is too large for how often it runs"
	case callee.CodeSize.Load() > largeCode && !callee.forceInline:
		return "its own code is large"
	case p.g.Len() > limit.nodes:
		return "the graph is large enough"
	case p.f.depth >= limit.depth:
		return "calls nest too deeply"
	case copies > recursiveCopies || copies > 0 && size > recursiveBytes && !callee.forceInline:
		return "it is recursive"
	case callee.Graph.HasLoops && size > trivialBytes && !callee.forceInline && callee.loopsLong() && !p.knowsAnArgument():
		return "it spends its time in a loop"
	}
	return ""
}

// passesFreshObject reports whether a call would make an object escape that might otherwise never be allocated.
func (p *Parser) passesFreshObject() bool {
	return slices.ContainsFunc(p.f.call.args, func(arg nodes.ID) bool {
		arg = p.g.WithoutPi(arg)
		return p.g.Op(arg) == nodes.Allocate && p.g.NumArgs(arg) == 0
	})
}

// knowsAnArgument reports whether inlining would give the callee a constant or an object of a known class.
func (p *Parser) knowsAnArgument() bool {
	args := p.f.call.args
	if !p.f.call.method.IsStatic() {
		args = args[1:]
	}
	return slices.ContainsFunc(args, func(arg nodes.ID) bool {
		if c := p.Emitter.ExactClass(p.b, arg); c != nil {
			return !c.IsArray()
		}
		return p.g.Op(arg) == nodes.Const
	})
}

func (p *Parser) inline(callee *Method, args []nodes.ID) nodes.ID {
	state := p.state(TakeResult)
	p.pushFrame(callee, callee.Graph, p.runs()).outerState = state
	p.moveTo(0)
	p.enterMethod(args)
	result := p.parseFrame()
	p.popFrame()
	return result
}
