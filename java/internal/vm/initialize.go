package vm

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/jit"
)

type initialization struct {
	mu        sync.Mutex // held while a class leaves the state Linked
	started   uint64     // the address of a byte per class ID
	announced [heap.MaxClasses]bool
}

// StartedFlag returns the address of a byte that is 1 while a class is initialized or being
// initialized. With one thread, both mean that code may go ahead and use it.
func (rt *Runtime) StartedFlag(c *class.Class) uint64 {
	return rt.initialization.started + uint64(c.ID)
}

func (rt *Runtime) setState(c *class.Class, s class.State) {
	*offheap.At[bool](rt.StartedFlag(c)) = s == class.Initializing || s == class.Initialized
	c.SetState(s)
}

// TryInitialize initializes a class if that takes no Java code, and reports whether the class is
// initialized. Any goroutine may call it.
func (rt *Runtime) TryInitialize(c *class.Class) bool {
	if state := c.State(); state != class.Linked {
		return state == class.Initialized
	}
	if initializer(c) != nil || slices.ContainsFunc(prerequisites(c), func(p *class.Class) bool { return !rt.TryInitialize(p) }) {
		return false
	}
	_, err := rt.begin(c, class.Initialized)
	return err == nil && c.Initialized()
}

// Initialize initializes a class as JVMS 5.5 says, unless that has begun. Objects may move.
func (rt *Runtime) Initialize(ctx context.Context, c *class.Class) error {
	if c.State() == class.Erroneous {
		return Exception(class.NoClassDefFoundError, "Could not initialize class %v", c)
	}
	if rt.TryInitialize(c) {
		return nil
	}
	if began, err := rt.begin(c, class.Initializing); !began {
		return err
	}
	rt.Compiler.ClassInitializing(c)
	outcome := class.Linked
	defer func() {
		if rt.setState(c, outcome); outcome == class.Initialized {
			rt.Compiler.ClassInitialized(c)
		}
	}()
	err := rt.Raise(rt.runInitializers(ctx, c))
	if err == nil {
		outcome = class.Initialized
	} else if rt.failsForGood(c, err) {
		outcome = class.Erroneous
	}
	return err
}

// failsForGood is false for what is not the class's doing, such as cancellation. That includes a
// JDK class running out of stack or heap, since a JVM initializes many of them before it starts.
func (rt *Runtime) failsForGood(c *class.Class, err error) bool {
	return errors.Is(err, jit.ErrThrown) && !(c.FromJDK && rt.isPending("java/lang/VirtualMachineError"))
}

// begin moves a linked class to a later state, and reports whether it was the one to do so.
func (rt *Runtime) begin(c *class.Class, next class.State) (bool, error) {
	if c.State() != class.Linked {
		return false, nil
	}
	if !c.FromJDK && !c.Hidden {
		if err := rt.Compiler.Verify(c); err != nil {
			return false, err
		}
	}
	for _, f := range c.Fields {
		if err := rt.setConstantValue(f); err != nil {
			return false, err
		}
	}
	rt.Prepare(c)
	rt.initialization.mu.Lock()
	defer rt.initialization.mu.Unlock()
	if c.State() != class.Linked {
		return false, nil
	}
	rt.setState(c, next)
	return true, nil
}

func (rt *Runtime) runInitializers(ctx context.Context, c *class.Class) error {
	for _, p := range prerequisites(c) {
		if err := rt.Initialize(ctx, p); err != nil {
			return err
		}
	}
	m := initializer(c)
	if m == nil {
		return nil
	}
	_, err := rt.Invoke(ctx, m)
	if !errors.Is(err, jit.ErrThrown) || rt.isPending("java/lang/Error") {
		return err
	}
	return rt.wrapPending(ctx, ExceptionInInitializerError)
}

// initializer returns a class's static initializer, or nil if it has none that does anything.
func initializer(c *class.Class) *class.Method {
	m := c.Method("<clinit>", "()V")
	if m == nil || !m.IsStatic() {
		return nil
	}
	if body, err := m.Body(); err == nil && body.Code != nil && classfile.Opcode(body.Code.Bytes[0]) == classfile.OpReturn {
		return nil
	}
	return m
}

// prerequisites returns what is initialized before a class: its superclass, and then its interfaces
// that have default methods, each after its own.
func prerequisites(c *class.Class) []*class.Class {
	if c.IsInterface() || c.Super == nil {
		return nil
	}
	return appendDefaultInterfaces([]*class.Class{c.Super}, c, map[*class.Class]bool{})
}

func appendDefaultInterfaces(list []*class.Class, c *class.Class, seen map[*class.Class]bool) []*class.Class {
	for _, i := range c.Interfaces {
		if seen[i] {
			continue
		}
		seen[i], list = true, appendDefaultInterfaces(list, i, seen)
		if slices.ContainsFunc(i.Methods, func(m *class.Method) bool { return !m.IsAbstract() && !m.IsStatic() }) {
			list = append(list, i)
		}
	}
	return list
}

func (rt *Runtime) setConstantValue(f *class.Field) error {
	if !f.IsStatic() {
		return nil
	}
	constant, found, err := rt.constantValue(f)
	switch {
	case !found:
	case f.Kind == class.Reference:
		rt.Heap.WithoutMoves(func(heap.Still) { heap.Cell(f.Address).Set(constant.Object.Get()) })
	default:
		*offheap.At[uint64](f.Address) = constant.Bits
	}
	return err
}

// constantValue returns the value in a static field's ConstantValue attribute, if it has one.
func (rt *Runtime) constantValue(f *class.Field) (value Constant, found bool, err error) {
	index, err := f.ConstantValue()
	if index == 0 && err == nil {
		return value, false, nil
	}
	pool := &f.Pool().File.Pool
	if text, err := pool.StringLiteral(index); err == nil && f.Descriptor == "Ljava/lang/String;" {
		value, err = rt.Literal(text)
		return value, err == nil, err
	}
	if kind, bits, err := pool.Number(index); err == nil && kind == f.Kind.OnStack() {
		return Constant{Bits: bits}, true, nil
	}
	return value, false, Exception(class.ClassFormatError, "%v has a constant value of the wrong type", f)
}
