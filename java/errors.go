package java

import (
	"context"
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/natives"
	"github.com/goblet-jit/goblet/jit"
)

// An Exception is a Java exception that reached Go. A [Native] returns one to throw it, and then
// needs to set only Object, or only Class and Message.
type Exception struct {
	// Class is a name such as "java.lang.ArithmeticException".
	Class   string
	Message string
	// StackTrace is what printStackTrace prints.
	StackTrace string
	// Object is the Throwable.
	Object *Object
}

func (e *Exception) Error() string {
	if e.Message == "" {
		return e.Class
	}
	return e.Class + ": " + e.Message
}

// An ExitError says that the program has ended with a status: by System.exit, after which the
// runtime takes no more calls, or by an uncaught exception in Main.
type ExitError struct {
	Code int
	// Uncaught is the exception, if there was one. Java has reported it already.
	Uncaught *Exception
}

func (e *ExitError) Error() string {
	if e.Uncaught != nil {
		return "uncaught " + e.Uncaught.Error()
	}
	return fmt.Sprintf("exit status %d", e.Code)
}

// A UsageError is a mistake in what was asked for: a missing JDK, class or method, a damaged
// class file, or an argument that does not fit.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *UsageError) Unwrap() error { return e.Err }

func usage(format string, args ...any) error { return &UsageError{fmt.Errorf(format, args...)} }

// An UnsupportedError says that the program reached a feature that goblet lacks, such as threads.
// Java code cannot catch it.
type UnsupportedError struct {
	Feature string
	// Caller is the method that reached it, with its source line.
	Caller string
}

func (e *UnsupportedError) Error() string { return (*class.UnsupportedError)(e).Error() }

// export turns an error of the runtime's into one of this package's.
func (r *Runtime) export(ctx context.Context, err error) error {
	if _, isUsage := errors.AsType[*UsageError](err); isUsage || err == nil {
		return err
	}
	if err = r.vm.Raise(err); errors.Is(err, jit.ErrThrown) {
		return r.takeException(ctx)
	}
	if unsupported, ok := errors.AsType[*class.UnsupportedError](err); ok {
		return (*UnsupportedError)(unsupported)
	}
	if code, ok := errors.AsType[natives.Exit](err); ok {
		r.stopped = &ExitError{Code: int(code)}
		return r.stopped
	}
	return err
}

// takeException describes the exception in flight. If the code that prints it fails too, what the
// Throwable holds must do.
func (r *Runtime) takeException(ctx context.Context) *Exception {
	thrown := heap.Ref(r.vm.Thread.TakeException())
	e := &Exception{Object: r.handle(thrown), Class: r.vm.ClassOf(thrown).String()}
	e.Message = r.vm.GoString(r.vm.GetRef(thrown, "detailMessage"))
	e.StackTrace = e.Error() + "\n"
	for _, frame := range r.vm.Backtrace(r.vm.GetRef(thrown, "backtrace")) {
		e.StackTrace += "\tat " + frame.String() + "\n"
	}
	r.vm.PastHeapLimit(func() {
		texts, err := r.launcher(ctx, "describe", "(Ljava/lang/Throwable;)[Ljava/lang/String;", e.Object)
		if r.vm.Thread.TakeException(); err == nil {
			e.Message, e.StackTrace = r.vm.GoString(texts.Refs()[0]), r.vm.GoString(texts.Refs()[1])
		}
	})
	return e
}

// launcher calls a method of goblet.Launcher.
func (r *Runtime) launcher(ctx context.Context, name, descriptor string, args ...*Object) (heap.Ref, error) {
	m, err := r.vm.StaticMethod(ctx, "goblet/Launcher", name, descriptor)
	if err != nil {
		return heap.Null, err
	}
	refs := make([]uint64, len(args))
	for i, arg := range args {
		refs[i] = uint64(arg.cell.Get())
	}
	result, err := r.vm.Invoke(ctx, m, refs...)
	return heap.Ref(result), err
}
