package goblet

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"unsafe"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// Trap is the error of a call that failed a guard or overflowed its stack.
type Trap = jit.Trap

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
	compiler        *Compiler
	raw             *jit.Function
	in, out         reflect.Type // in has a field for each parameter
	params, results []part
	err             error // about the signature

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
	var paramsErr, resultsErr error
	f.params, paramsErr = appendParts(nil, f.in, 0)
	f.results, resultsErr = appendParts(nil, f.out, 0)
	f.raw = c.Machine().Declare(name, nodes.Signature{Params: typesOf(f.params), Results: typesOf(f.results)})
	if err := errors.Join(paramsErr, resultsErr); err != nil {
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

func call[Out, In any](ctx context.Context, f *Function, in In) (out Out, err error) {
	escape(f, in)
	err = f.call(ctx, unsafe.Pointer(&in), unsafe.Pointer(&out))
	return out, err
}

// escape makes Go's compiler put whatever value points at on the heap. A goroutine's stack may move during a call.
func escape[T any](f *Function, value T) {
	if f.never {
		f.sink = value
	}
}

func (f *Function) call(ctx context.Context, in, out unsafe.Pointer) error {
	t, err := f.compiler.Machine().Borrow()
	if err != nil {
		return err
	}
	words := t.Buffer(len(f.params) + len(f.results))
	args, results := words[:len(f.params)], words[len(f.params):]
	encode(t.Thread, f.params, in, args)
	if err = t.Call(ctx, f.raw, args, results); err == nil {
		decode(f.results, results, out)
	} else if errors.Is(err, jit.ErrThrown) {
		// The exception is lost with the thread, so a callback that passes this error on must not throw.
		err = fmt.Errorf("%s threw an exception that nothing caught", f.raw.Name())
	}
	t.Return()
	runtime.KeepAlive(in)
	return err
}

func implement[In, Out any](f *Function, body func(context.Context, In) (Out, error)) {
	if f.err != nil {
		return
	}
	returnsPointers := slices.Contains(f.raw.Signature().Results, nodes.Ref)
	f.raw.SetHost(func(t *jit.Thread, args, results []uint64) error {
		f.compiler.host.beforeGo(t)
		var in In
		decode(f.params, args, unsafe.Pointer(&in))
		out, err := body(t.Context(), in)
		if err != nil {
			return err
		}
		encode(t, f.results, unsafe.Pointer(&out), results)
		if returnsPointers {
			keepPointers(t, f.results, unsafe.Pointer(&out))
		}
		return nil
	})
}

func keepPointers(t *jit.Thread, parts []part, value unsafe.Pointer) {
	for _, p := range parts {
		if p.role == pointer {
			t.KeepAlive(*(*unsafe.Pointer)(unsafe.Add(value, p.offset)))
		}
	}
}
