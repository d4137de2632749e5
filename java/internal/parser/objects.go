package parser

import (
	"slices"

	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
)

// performOnObjects builds constants, allocations, type checks, throws and monitors.
func (p *Parser) performOnObjects(in *cf.Instruction) {
	switch e := p.Emitter; in.Op {
	case cf.OpLdc, cf.OpLdc2W:
		p.loadConstant(in.Index)
	case cf.OpNew, cf.OpNewarray, cf.OpAnewarray, cf.OpMultianewarray:
		if !p.prune() {
			p.allocate(in)
		}
	case cf.OpArraylength:
		p.push(e.ArrayLength(p, p.pop()))
	case cf.OpAthrow:
		if !p.prune() {
			p.b.Throw(e.NonNull(p, p.pop()))
		}
	case cf.OpCheckcast, cf.OpInstanceof:
		p.checkType(in)
	case cf.OpMonitorenter:
		e.MonitorEnter(p, p.pop())
	case cf.OpMonitorexit:
		e.MonitorExit(p, p.pop())
	}
}

// linked reports whether a reference was resolved. If not, the code raises the error here.
func (p *Parser) linked(err error) bool {
	if err != nil {
		p.result.Unlinked = append(p.result.Unlinked, err)
		p.withState(Reexecute, func() { p.Emitter.Fail(p, err) })
	}
	return err == nil
}

func (p *Parser) loadConstant(index uint16) {
	pool := p.f.pool
	constants := &pool.File.Pool
	switch constants.Tag(index) {
	case cf.TagString:
		if text, err := constants.StringLiteral(index); p.linked(err) {
			p.push(p.Emitter.String(p, text))
		}
	case cf.TagClass:
		if c, err := pool.Class(index); p.linked(err) {
			p.push(p.Emitter.Mirror(p, c))
		}
	case cf.TagMethodHandle, cf.TagMethodType:
		p.linked(class.Unsupported("method handles as constants"))
	case cf.TagDynamic:
		p.linked(class.Unsupported("dynamic constants"))
	default:
		if kind, bits, err := constants.Number(index); p.linked(err) {
			p.push(p.b.Const(vm.TypeOf(kind), bits))
		}
	}
}

func (p *Parser) allocate(in *cf.Instruction) {
	e := p.Emitter
	c, err := p.allocatedClass(in)
	switch {
	case !p.linked(err):
	case in.Op == cf.OpNew:
		if p.initialize(c) {
			p.reserve(c, nodes.None)
			p.push(e.New(p, c))
		}
	case in.Op == cf.OpMultianewarray:
		p.push(e.NewMultiArray(p, c, p.popInto(nil, int(in.Value))))
	default:
		length := p.pop()
		p.reserve(c, length)
		p.push(e.NewArray(p, c, length))
	}
}

// reserve lets a handler see the failure of the allocation that follows, if one could catch it.
func (p *Parser) reserve(c *class.Class, length nodes.ID) {
	for f := p.f; f != nil; f = f.caller {
		if f.catchesOutOfMemory() {
			p.Emitter.Reserve(p, c, length)
			return
		}
	}
}

func (f *frame) catchesOutOfMemory() bool {
	for next := f.block.Catch; next != flow.Unwind; next = f.graph.Blocks[next].Successors[1] {
		switch name, _ := f.pool.File.Pool.ClassName(f.graph.Blocks[next].CatchType); name {
		case "", "java/lang/Throwable", "java/lang/Error", "java/lang/VirtualMachineError", "java/lang/OutOfMemoryError":
			return true
		}
	}
	return f.Declared.IsSynchronized()
}

func (p *Parser) allocatedClass(in *cf.Instruction) (*class.Class, error) {
	loader := p.Runtime.Loader
	if in.Op == cf.OpNewarray {
		return loader.ArrayOf(loader.Primitive(in.ElementKind()))
	}
	c, err := p.f.pool.Class(in.Index)
	switch {
	case err != nil:
		return nil, err
	case in.Op == cf.OpAnewarray:
		return loader.ArrayOf(c)
	}
	return c, nil
}

func (p *Parser) checkType(in *cf.Instruction) {
	b, object := p.b, p.pop()
	c, err := p.f.pool.Class(in.Index)
	if err != nil {
		// Null passes without the class being resolved.
		b.If(b.Ne(object, b.Null()), func() { p.linked(err) })
	}
	switch {
	case in.Op == cf.OpCheckcast && err != nil:
		p.push(b.Null())
	case in.Op == cf.OpCheckcast:
		p.push(p.Emitter.CheckCast(p, p.profileCast(object), c))
	case err != nil:
		p.push(p.int32(0))
	default:
		p.push(b.Resize(vm.TypeOf(class.Int), p.Emitter.InstanceOf(p, object, c), false))
	}
}

func (p *Parser) accessField(in *cf.Instruction) {
	e, static := p.Emitter, in.Op <= cf.OpPutstatic
	field, err := p.f.pool.Field(in.Index, static)
	if !p.linked(err) || static && !p.initialize(field.Holder) {
		return
	}
	// A store that never ran would still make its object escape.
	if stores := in.Op == cf.OpPutstatic || in.Op == cf.OpPutfield; stores && field.Kind == class.Reference && p.prune() {
		return
	}
	switch in.Op {
	case cf.OpGetstatic:
		if field.Flags.Has(cf.Final) {
			p.awaitInitialization(field.Holder)
		}
		p.push(e.GetStatic(p, field))
	case cf.OpPutstatic:
		e.PutStatic(p, field, p.pop())
	case cf.OpGetfield:
		p.push(e.GetField(p, field, p.pop()))
	case cf.OpPutfield:
		object, value := p.popTwo()
		e.PutField(p, field, object, value)
	}
}

// initialize makes sure that a class's initialization has begun, and reports whether the code goes on.
func (p *Parser) initialize(c *class.Class) bool {
	switch {
	case p.Initialized || c.Initialized() || p.runsCodeOf(c) || p.Runtime.TryInitialize(c):
	case c.State() == class.Linked && p.speculates():
		p.deoptimize(reasonNeverRun)
	default:
		p.awaitInitialization(c)
		p.withState(Reexecute, func() { p.Emitter.Initialize(p, c) })
	}
	return p.b.Reachable()
}

// runsCodeOf reports whether a method being parsed could not be running unless c's initialization had begun.
func (p *Parser) runsCodeOf(c *class.Class) bool {
	for f := p.f; f != nil; f = f.caller {
		if holder := f.Declared.Holder; holder == c || !c.IsInterface() && holder.IsSubtypeOf(c) {
			return true
		}
	}
	return false
}

func (p *Parser) awaitInitialization(c *class.Class) {
	if p.Optimize && !c.Initialized() && !slices.Contains(p.result.Uninitialized, c) {
		p.result.Uninitialized = append(p.result.Uninitialized, c)
	}
}
