package parser

import (
	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// A call is the invoke instruction that a frame is at.
type call struct {
	method *class.Method // as resolved
	named  *class.Class  // the class that the instruction names
	target *class.Method // the method that is being built as a direct call
	args   []nodes.ID
}

func (p *Parser) invoke(in *cf.Instruction) {
	if p.prune() {
		return
	}
	p.stress()
	c := &p.f.call
	if !p.linked(p.resolve(c, in)) {
		return
	}
	c.args = p.popInto(c.args, len(c.method.Params))
	for i, kind := range c.method.Params {
		c.args[i] = p.confine(kind, c.args[i])
	}
	if !c.method.IsStatic() {
		c.args[0] = p.Emitter.NonNull(p, c.args[0])
	}
	var result nodes.ID
	switch {
	case !p.b.Reachable():
	case isVirtual(in.Op) && !c.method.CanBindStatically():
		result = p.callVirtual(c)
	default:
		result = p.callDirect(c, c.method)
	}
	if c.method.Result == class.Void || !p.b.Reachable() {
		return
	}
	if c.method.Result == class.Reference && p.Optimize {
		if s := p.stampOf(cf.Result(c.method.Descriptor)); !s.Covers(p.g.Stamp(result)) {
			result = p.b.Pi(result, s)
		}
	}
	p.push(result)
}

func isVirtual(op cf.Opcode) bool { return op == cf.OpInvokevirtual || op == cf.OpInvokeinterface }

func (p *Parser) resolve(c *call, in *cf.Instruction) (err error) {
	switch pool := p.f.pool; in.Op {
	case cf.OpInvokedynamic:
		c.method, err = pool.Dynamic(in.Index)
	case cf.OpInvokespecial:
		c.method, err = pool.Special(in.Index)
	default:
		c.method, c.named, err = pool.Method(in.Index, in.Op == cf.OpInvokestatic)
	}
	return err
}

// callDirect builds a call whose target is known: by its plugin, by inlining, or as it is.
func (p *Parser) callDirect(c *call, target *class.Method) nodes.ID {
	c.target = target
	if result, done := p.callByPlugin(c); done {
		return result
	}
	if !p.initializeHolder() {
		return nodes.None
	}
	callee, refusal := p.inlinable(target, p.heat())
	if callee != nil {
		p.note("inlined %v", callee)
		return p.inline(callee, c.args)
	}
	if p.Note != nil {
		p.note("called %v: "+refusal, target)
	}
	return p.callOut(p.Runtime.Callee(target), c.args)
}

// initializeHolder comes after the plugins: one that does all of a method's work needs nothing of its class.
func (p *Parser) initializeHolder() bool {
	return p.f.in.Op != cf.OpInvokestatic || p.initialize(p.f.call.target.Holder)
}

func (p *Parser) callOut(callee nodes.Callee, args []nodes.ID) (result nodes.ID) {
	p.withState(TakeResult, func() { result = p.b.Call(callee, args...) })
	if len(callee.Signature.Results) == 0 {
		return nodes.None
	}
	return result
}

// selectFor returns what a virtual call runs for objects of one class, or nil if it throws.
func (c *call) selectFor(receiver *class.Class) *class.Method {
	if receiver == nil || !receiver.IsSubtypeOf(c.named) {
		return nil
	}
	target, _ := receiver.Select(c.method)
	return target
}

func (p *Parser) callVirtual(c *call) nodes.ID {
	// Even a known class is counted: code that starts in a loop will not know it.
	p.countReceiver(c.args[0])
	exact := p.Emitter.ExactClass(p.b, c.args[0])
	if c.named.IsLeaf() {
		exact = c.named
	}
	if target := c.selectFor(exact); target != nil {
		return p.callDirect(c, target)
	}
	// The verifier does not prove that a receiver implements an interface, so only a class will do.
	if p.Assume && !c.named.IsInterface() {
		if target := p.Runtime.Loader.UniqueTarget(c.named, c.method); target != nil {
			p.result.Assumptions = append(p.result.Assumptions, Assumption{c.named, c.method, target})
			return p.callDirect(c, target)
		}
	}
	if p.f.seen != nil {
		return p.callByProfile(c)
	}
	return p.callThroughTable(c)
}

func (p *Parser) callThroughTable(c *call) nodes.ID {
	if !p.b.Reachable() {
		return nodes.None
	}
	p.note("dispatched %v", c.method)
	callee := p.Runtime.Callee(c.method)
	callee.Cell = 0
	return p.callOut(callee, append(c.args, p.Emitter.Dispatch(p, c.method, c.args[0])))
}

// maxReceivers bounds the classes that one call tests for.
const maxReceivers = 4

// callByProfile tests for the receiver's likeliest classes, and inlines the target of each.
func (p *Parser) callByProfile(c *call) nodes.ID {
	b, receiver := p.b, c.args[0]
	var storage [receiverSlots]receiverCount
	seen, remaining := p.f.seen.receivers(p.f.index, &storage)
	heatOfOne := p.heat() / max(remaining, 1)
	result, done := b.Var(nodes.None), b.Label()
	defer b.Release(result)
	for _, candidate := range seen[:min(len(seen), maxReceivers)] {
		target := c.selectFor(p.Runtime.Loader.ByID(candidate.class))
		if !b.Reachable() || target == nil || !p.paysToBind(target, heatOfOne*candidate.count) {
			continue
		}
		matches, others := b.Eq(p.Emitter.ClassID(p, receiver), p.int32(int32(candidate.class))), b.Label()
		if candidate.count == remaining && p.speculates() {
			p.speculate(matches, reasonReceiver)
		} else {
			same := b.Label()
			b.Branch(matches, likelihood(candidate.count, remaining), same, others)
			b.Bind(same)
		}
		if remaining -= candidate.count; b.Reachable() {
			c.args[0] = b.Pi(receiver, stamp.Exact(uint64(candidate.class)))
			b.Set(result, p.callDirect(c, target))
			b.Jump(done)
		}
		b.Bind(others)
	}
	c.args[0] = receiver
	b.Set(result, p.callThroughTable(c))
	b.Bind(done)
	return b.Get(result)
}

func (p *Parser) paysToBind(target *class.Method, heat float64) bool {
	callee, _ := p.inlinable(target, heat)
	return callee != nil || p.pluginFor(target, heat) != nil
}
