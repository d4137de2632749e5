package goblet

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/goblet-jit/goblet/internal/golayout"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// Trap is the error of a call that failed a guard or overflowed its stack.
type Trap = jit.Trap

// MaxParts is the most parts that a function's parameters, or its result, may have.
const MaxParts = golayout.MaxParts

type part = golayout.Part

// TypeFor returns the type that a Go bool or number has in graphs, or Void for any other T.
func TypeFor[T any]() nodes.Type { return golayout.ScalarType(reflect.TypeFor[T]()) }

// A Function is what [Func0] to [Func4] have in common: a function with a Go signature, whose body is compiled code
// or a callback. It is safe for concurrent use.
//
// In a graph, a Go value is a list of parts:
//
//	bool, integers, floats         one value of that width
//	pointer                        a Ref
//	string, slice                  a Ref to the elements, and the length as an I64
//	struct                         the parts of its fields; this is how to have no result, several results, or
//	                               more than four parameters
//	map, channel, func, interface  a handle: a Ref that can only be passed on
//
// Go memory that enters a call stays alive until that call returns.
type Function struct {
	compiler *Compiler
	raw      *jit.Function
	in, out  reflect.Type // in has a field for each parameter
	layout   golayout.Signature
	err      error // about the signature

	// See escape.
	never bool
	sink  any
}

// A Callable is a [Function] or one of its typed forms.
type Callable interface {
	function() *Function
}

func (f *Function) function() *Function { return f }

func declare[In, Out any](c *Compiler, name string) *Function {
	f := &Function{compiler: c, in: reflect.TypeFor[In](), out: reflect.TypeFor[Out]()}
	var err error
	f.layout, err = golayout.NewSignature(f.in, f.out)
	f.raw = c.Machine().Declare(name, nodes.Signature{Params: golayout.Types(f.layout.Params), Results: golayout.Types(f.layout.Results)})
	if err != nil {
		f.err = fmt.Errorf("the signature of %s: %w", name, err)
		f.raw.SetHost(func(*jit.Thread, []uint64, []uint64) error { return f.err })
	}
	return f
}

// Raw returns the function beneath the Go types.
func (f *Function) Raw() *jit.Function { return f.raw }

// Define builds and compiles the function's body. It may be called again at any time: calls in progress finish in
// the old code, which is then freed. If it fails, or ctx is done first, the old body stays.
func (f *Function) Define(ctx context.Context, build func(b *Builder)) error {
	b := builders.Get().(*Builder)
	g, err := b.build(f, build)
	if err != nil {
		return err
	}
	body, err := f.compiler.CompileFor(ctx, f.raw, g)
	if err != nil {
		return err
	}
	if body.Graph == nil {
		b.recycle()
	}
	_, err = f.raw.Install(body)
	return err
}

// Graph builds a body for the function and returns it without compiling, to be printed or given to [Compiler.Listing].
func (f *Function) Graph(build func(b *Builder)) (*nodes.Graph, error) {
	return newBuilder().build(f, build)
}

// Free gives the function's code back once no call is inside it. Later calls fail with [jit.ErrFreed]. Without Free,
// the code goes when the Compiler and all its functions are unreachable.
func (f *Function) Free() { f.raw.Free() }

// typed is what Func0 to Func4 are made of. Converting to it, unlike selecting the field, lets Go inline Func2.Call.
type typed struct{ *Function }

func call[Out, In any](ctx context.Context, f typed, in In) (Out, error) {
	var thread *jit.Thread
	if f.layout.Words && ctx.Err() == nil {
		result, begun, returned := jit.CallWords(f.raw, unsafe.Pointer(&in))
		if returned {
			out := *(*Out)(unsafe.Pointer(&result))
			runtime.KeepAlive(&in)
			return out, nil
		}
		thread = begun
	}
	var out Out
	escape(f.Function, in)
	err := f.raw.CallGo(ctx, thread, &f.layout, unsafe.Pointer(&in), unsafe.Pointer(&out))
	return out, err
}

// escape makes Go's compiler put whatever value points at on the heap. A goroutine's stack may move during a call.
func escape[T any](f *Function, value T) {
	if f.never {
		f.sink = value
	}
}

func implement[In, Out any](f *Function, body func(context.Context, In) (Out, error)) {
	if f.err != nil {
		return
	}
	f.raw.SetHost(func(t *jit.Thread, args, results []uint64) error {
		f.compiler.host.beforeGo(t)
		var in In
		golayout.Decode(f.layout.Params, args, unsafe.Pointer(&in))
		out, err := body(t.Context(), in)
		if err == nil {
			golayout.Encode(f.layout.Results, unsafe.Pointer(&out), results, t.KeepAlive)
		}
		return err
	})
}
