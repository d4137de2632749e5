// Package emit builds the graphs of what Java does with objects: fields, arrays, allocation, type
// checks, dispatch and monitors. It alone knows how the runtime lays those out.
//
// Values come and go as the operand stack has them, so those narrower than int are I32. Each helper
// does its own null, bounds and store checks, all before its first effect.
package emit

import (
	"sync"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// A Site is the place in a method for which nodes are being built.
type Site interface {
	Builder() *nodes.Builder
	// Check goes on only if ok is true, and returns the anchor for what relies on that.
	Check(ok nodes.ID, reason nodes.Reason, details ...nodes.ID) (anchor nodes.ID)
	// Call calls with the site's frame state and exception handlers.
	Call(callee nodes.Callee, args ...nodes.ID) nodes.ID
}

// At returns the site of a builder whose state, failure code and handler are already set.
func At(b *nodes.Builder) Site { return builderSite{b} }

type builderSite struct{ b *nodes.Builder }

func (s builderSite) Builder() *nodes.Builder { return s.b }

func (s builderSite) Check(ok nodes.ID, reason nodes.Reason, details ...nodes.ID) nodes.ID {
	return s.b.Guard(ok, reason, details...)
}

func (s builderSite) Call(callee nodes.Callee, args ...nodes.ID) nodes.ID {
	return s.b.Call(callee, args...)
}

// An Emitter builds for one runtime. It is safe for concurrent use.
type Emitter struct {
	rt           *vm.Runtime
	sharedCopies sync.Map // by the descriptor of their arrays
}

// New returns an emitter.
func New(rt *vm.Runtime) *Emitter { return &Emitter{rt: rt} }

// Thrower returns the function that throws what a failed check would. It takes the reason and two
// details, all I32.
func (e *Emitter) Thrower() nodes.Callee { return e.rt.Entries.Throw }

// Fail raises an error when it is reached, and ends the block.
func (e *Emitter) Fail(s Site, err error) {
	b := s.Builder()
	s.Call(e.rt.Entries.Fail, b.Int(nodes.I32, int64(e.rt.Failure(err))))
	b.Unreachable()
}

// failed is Fail for a helper that yields a reference.
func (e *Emitter) failed(s Site, err error) nodes.ID {
	e.Fail(s, err)
	return s.Builder().Null()
}

// NonNull checks a reference, and returns it with that knowledge.
func (e *Emitter) NonNull(s Site, ref nodes.ID) nodes.ID {
	b := s.Builder()
	if b.Graph().Stamp(ref).IsNonNull() {
		return ref
	}
	s.Check(b.Ne(ref, b.Null()), nodes.NullReference)
	return b.Pi(ref, stamp.NonNull())
}

// Initialize initializes a class when it is reached, unless that is done already.
func (e *Emitter) Initialize(s Site, c *class.Class) {
	if e.rt.TryInitialize(c) {
		return
	}
	b := s.Builder()
	started := b.Load(nodes.I8, address(b, e.rt.StartedFlag(c)), nodes.None, nodes.Access{Location: startedLocation})
	rarely(b, b.Eq(started, b.Int(nodes.I8, 0)), func() { s.Call(e.rt.Entries.Initialize, idOf(b, c)) })
}

// String returns the interned string for a constant in modified UTF-8.
func (e *Emitter) String(s Site, text string) nodes.ID {
	value, err := e.rt.Literal(text)
	if err != nil {
		return e.failed(s, err)
	}
	return object(s.Builder(), value)
}

// Mirror returns a class's java.lang.Class.
func (e *Emitter) Mirror(s Site, c *class.Class) nodes.ID {
	value, err := e.rt.MirrorConstant(c)
	if err != nil {
		return e.failed(s, err)
	}
	return object(s.Builder(), value)
}

// MonitorEnter counts an entry in the object's header. With one thread, that is all a lock is.
func (e *Emitter) MonitorEnter(s Site, ref nodes.ID) {
	b := s.Builder()
	ref = e.NonNull(s, ref)
	locks := b.Add(b.Load(nodes.I16, ref, nodes.None, lockAccess), b.Int(nodes.I16, 1))
	s.Check(b.Ne(locks, b.Int(nodes.I16, 0)), nodes.StackOverflow)
	b.Store(ref, nodes.None, locks, lockAccess)
}

// MonitorExit undoes MonitorEnter.
func (e *Emitter) MonitorExit(s Site, ref nodes.ID) {
	b := s.Builder()
	ref = e.NonNull(s, ref)
	locks := b.Load(nodes.I16, ref, nodes.None, lockAccess)
	s.Check(b.Ne(locks, b.Int(nodes.I16, 0)), vm.NotOwner)
	b.Store(ref, nodes.None, b.Sub(locks, b.Int(nodes.I16, 1)), lockAccess)
}

// Exact returns the stamp of the objects of exactly one class.
func Exact(c *class.Class) stamp.Stamp { return stamp.Exact(uint64(c.ID)) }

// StampOf returns what is known of a variable of a type, which may be nil.
func StampOf(c *class.Class) stamp.Stamp {
	if c == nil || !c.IsLeaf() {
		return stamp.Ref()
	}
	return Exact(c).Union(stamp.Null())
}

// ExactClass returns the class that a reference has unless it is null, or nil if that is not known.
func (e *Emitter) ExactClass(b *nodes.Builder, ref nodes.ID) *class.Class {
	return e.exactClass(b.Graph().View, ref)
}

func (e *Emitter) exactClass(v nodes.View, ref nodes.ID) *class.Class {
	if s := v.Stamp(ref); s.IsRef() && !s.IsEmpty() {
		return e.rt.Loader.ByID(heap.ClassID(s.Class()))
	}
	return nil
}

func address(b *nodes.Builder, a uint64) nodes.ID { return b.Const(nodes.I64, a) }

func idOf(b *nodes.Builder, c *class.Class) nodes.ID { return b.Const(nodes.I32, uint64(c.ID)) }

// constantSpec describes a constant of the type that it has in memory.
func constantSpec(t nodes.Type, value vm.Constant) nodes.Spec {
	if value.Object != 0 {
		return nodes.Spec{Op: nodes.Handle, Type: nodes.Ref, Aux: uint64(value.Object), Stamp: Exact(value.Class)}
	}
	return nodes.Spec{Op: nodes.Const, Type: t, Aux: t.Truncate(value.Bits)}
}

func object(b *nodes.Builder, value vm.Constant) nodes.ID {
	return b.Make(constantSpec(nodes.Ref, value))
}

// when builds then for the case that a condition is true, which it is with a probability.
func when(b *nodes.Builder, condition nodes.ID, probability float64, then func()) {
	yes, done := b.Label(), b.Label()
	b.Branch(condition, probability, yes, done)
	if b.Bind(yes) {
		then()
		b.Jump(done)
	}
	b.Bind(done)
}

// rare is the probability of a slow path that is taken about once.
const rare = 1e-5

func rarely(b *nodes.Builder, condition nodes.ID, then func()) { when(b, condition, rare, then) }

// unless returns usual, or what other builds if a condition is true.
func unless(b *nodes.Builder, usual, condition nodes.ID, probability float64, other func() nodes.ID) nodes.ID {
	result := b.Var(usual)
	defer b.Release(result)
	if when(b, condition, probability, func() { b.Set(result, other()) }); !b.Reachable() {
		return usual
	}
	return b.Get(result)
}
