package vm

import (
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/nodes"
)

// Entries are the functions through which generated code asks the runtime for help.
type Entries struct {
	// Initialize takes a class ID.
	Initialize nodes.Callee
	// Allocate takes a class ID and a length, which is 0 for an instance, when the nursery is full.
	Allocate nodes.Callee
	// Reserve takes the same, and throws OutOfMemoryError if Allocate would.
	Reserve nodes.Callee
	// MultiArray takes the ID of an array class and an int[] of dimensions.
	MultiArray nodes.Callee
	// Mirror takes a class ID, when the class has no java.lang.Class yet.
	Mirror nodes.Callee
	// Hash takes an object that has no identity hash yet.
	Hash nodes.Callee
	// Throw takes a reason and two details, and throws what that trap would.
	Throw nodes.Callee
	// Fail takes a number from Runtime.Failure, and raises that error.
	Fail nodes.Callee
}

func (rt *Runtime) declareEntries() {
	const i32, ref, void = nodes.I32, nodes.Ref, nodes.Void
	declare := func(name string, result nodes.Type, params []nodes.Type, native Native) nodes.Callee {
		signature := nodes.Signature{Params: params}
		if result != void {
			signature.Results = []nodes.Type{result}
		}
		f := rt.Machine.Declare("java."+name, signature)
		f.SetHost(rt.host(native))
		return f.Callee()
	}
	rt.Entries = Entries{
		Initialize: declare("initialize", void, []nodes.Type{i32}, func(a Args) (Value, error) {
			return 0, rt.Initialize(rt.Thread.Context(), rt.Loader.ByID(heap.ClassID(a[0])))
		}),
		Allocate: declare("allocate", ref, []nodes.Type{i32, i32}, func(a Args) (Value, error) {
			r, err := rt.Allocate(heap.ClassID(a[0]), a.Int(1))
			return Value(r), err
		}),
		Reserve: declare("reserve", void, []nodes.Type{i32, i32}, func(a Args) (Value, error) {
			return 0, rt.reserveFor(heap.ClassID(a[0]), a.Int(1))
		}),
		MultiArray: declare("multiArray", ref, []nodes.Type{i32, ref}, func(a Args) (Value, error) {
			r, err := rt.NewMultiArray(rt.Loader.ByID(heap.ClassID(a[0])), heap.Elements[int32](a.Ref(1)))
			return Value(r), err
		}),
		Mirror: declare("mirror", ref, []nodes.Type{i32}, func(a Args) (Value, error) {
			r, err := rt.Mirror(rt.Loader.ByID(heap.ClassID(a[0])))
			return Value(r), err
		}),
		Hash: declare("hash", i32, []nodes.Type{ref}, func(a Args) (Value, error) {
			return Value(rt.Heap.IdentityHash(a.Ref(0))), nil
		}),
		Throw: declare("throw", void, []nodes.Type{i32, i32, i32}, func(a Args) (Value, error) {
			return 0, rt.trapError(nodes.Reason(a[0]), a[1:])
		}),
		Fail: declare("fail", void, []nodes.Type{i32}, func(a Args) (Value, error) {
			rt.mu.Lock()
			defer rt.mu.Unlock()
			return 0, rt.failures[a.Int(0)]
		}),
	}
}

// Failure returns the number under which Entries.Fail raises an error. Any goroutine may ask.
func (rt *Runtime) Failure(err error) int {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	number, known := rt.failureOf[err]
	if !known {
		number, rt.failures = len(rt.failures), append(rt.failures, err)
		rt.failureOf[err] = number
	}
	return number
}
