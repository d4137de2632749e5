package vm

import (
	"context"
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/jit"
)

// The exceptions that the runtime throws most.
const (
	ArithmeticException            = "java/lang/ArithmeticException"
	ArrayIndexOutOfBoundsException = "java/lang/ArrayIndexOutOfBoundsException"
	ArrayStoreException            = "java/lang/ArrayStoreException"
	ClassCastException             = "java/lang/ClassCastException"
	ExceptionInInitializerError    = "java/lang/ExceptionInInitializerError"
	IllegalArgumentException       = "java/lang/IllegalArgumentException"
	IllegalMonitorStateException   = "java/lang/IllegalMonitorStateException"
	NegativeArraySizeException     = "java/lang/NegativeArraySizeException"
	NullPointerException           = "java/lang/NullPointerException"
	OutOfMemoryError               = "java/lang/OutOfMemoryError"
	StackOverflowError             = "java/lang/StackOverflowError"
)

// A Fault is a Java exception that has yet to be made.
type Fault struct {
	Class   string
	Message string // empty for null
}

func (f *Fault) Error() string {
	if f.Message == "" {
		return classfile.SourceName(f.Class)
	}
	return classfile.SourceName(f.Class) + ": " + f.Message
}

// Exception returns a *Fault.
func Exception(className, format string, args ...any) error {
	return &Fault{Class: className, Message: fmt.Sprintf(format, args...)}
}

// Raise turns a *Fault or a *class.LinkError into an exception in flight, and returns jit.ErrThrown.
// Without a JDK there are no exception classes, and it returns them as they are, like other errors.
// A *class.UnsupportedError gets its caller. Objects may move.
func (rt *Runtime) Raise(err error) error {
	if err == nil {
		return nil
	}
	if unsupported, ok := errors.AsType[*class.UnsupportedError](err); ok && unsupported.Caller == "" {
		return &class.UnsupportedError{Feature: unsupported.Feature, Caller: rt.describeCaller()}
	}
	fault, _ := errors.AsType[*Fault](err)
	link, _ := errors.AsType[*class.LinkError](err)
	if link != nil {
		fault = &Fault{Class: link.Exception, Message: link.Message}
	}
	if fault == nil || rt.Path.JDK == nil {
		return err
	}
	ctx := rt.Thread.Context()
	if link != nil && link.Missing != "" {
		notFound := &Fault{"java/lang/ClassNotFoundException", classfile.SourceName(link.Missing)}
		if err := rt.throw(ctx, notFound, 0); !errors.Is(err, jit.ErrThrown) {
			return err
		}
		return rt.causedByPending(ctx, fault)
	}
	return rt.throw(ctx, fault, 0)
}

// wrapPending replaces the exception in flight by one that has it as its cause.
func (rt *Runtime) wrapPending(ctx context.Context, className string) error {
	return rt.causedByPending(ctx, &Fault{Class: className})
}

func (rt *Runtime) causedByPending(ctx context.Context, fault *Fault) error {
	cause := rt.Heap.NewCell(heap.Ref(rt.Thread.TakeException()))
	defer rt.Heap.FreeCell(cause)
	return rt.throw(ctx, fault, cause)
}

// throw fills the exception in as Throwable's constructor would. That is faster than calling it,
// and needs neither stack nor room in the heap.
func (rt *Runtime) throw(ctx context.Context, fault *Fault, cause heap.Cell) error {
	c, err := rt.Loader.Load(fault.Class)
	if err != nil {
		// Neither error is wrapped, or the next Raise would try again.
		return errors.New("cannot throw " + fault.Error() + ": " + err.Error())
	}
	if !c.Initialized() {
		rt.PastHeapLimit(func() { err = rt.Initialize(ctx, c) })
	}
	if err != nil {
		return err
	}
	rt.Heap.CatchUp()
	exception := rt.NewObject(c)
	if fault.Message != "" {
		message, err := rt.NewString(fault.Message)
		if err != nil {
			return err
		}
		rt.SetRef(exception, "detailMessage", message)
	}
	rt.SetRef(exception, "cause", exception)
	if cause != 0 {
		rt.SetRef(exception, "cause", cause.Get())
	}
	rt.SetRef(exception, "stackTrace", heap.Cell(c.Field("UNASSIGNED_STACK").Address).Get())
	rt.SetRef(exception, "suppressedExceptions", heap.Cell(c.Field("SUPPRESSED_SENTINEL").Address).Get())
	if err := rt.FillInStackTrace(exception); err != nil {
		return err
	}
	return rt.Thread.Throw(uint64(exception))
}

// isPending reports whether the exception in flight is an instance of a class.
func (rt *Runtime) isPending(className string) bool {
	c, err := rt.Loader.Load(className)
	return err == nil && rt.ClassOf(heap.Ref(rt.Thread.Exception())).IsSubtypeOf(c)
}

// offsetOf passes over the fields of the same name in classes from outside the JDK.
func (rt *Runtime) offsetOf(object heap.Ref, name string) int {
	f := rt.ClassOf(object).Field(name)
	for !f.Holder.FromJDK {
		f = f.Holder.Super.Field(name)
	}
	return f.Offset
}

// GetRef returns a reference field that a JDK class of the object declares.
func (rt *Runtime) GetRef(object heap.Ref, field string) heap.Ref {
	return object.Ref(rt.offsetOf(object, field))
}

// SetRef sets a reference field that a JDK class of the object declares.
func (rt *Runtime) SetRef(object heap.Ref, field string, value heap.Ref) {
	rt.Heap.Store(object, rt.offsetOf(object, field), value)
}

// IntField returns a pointer to an int field that a JDK class of the object declares.
func (rt *Runtime) IntField(object heap.Ref, field string) *int32 {
	return heap.Field[int32](object, rt.offsetOf(object, field))
}
