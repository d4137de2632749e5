// Package vm runs Java methods: it ties classes and the heap to a jit.Machine, initializes classes,
// and turns traps into exceptions.
//
// One goroutine runs Java. A method says so if a compiler may also call it from another.
package vm

import (
	"context"
	"errors"
	"sync"

	"github.com/goblet-jit/goblet/java/classpath"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/link"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/patch"
	"github.com/goblet-jit/goblet/java/internal/synth"
	"github.com/goblet-jit/goblet/jit"
)

// stackSize allows deeper recursion than a JVM does by default.
const stackSize = 8 << 20

// A Compiler gives methods their code. Only Verify may be called off the running goroutine.
type Compiler interface {
	// Compile installs code for a method that has bytecode, when it is called without any.
	Compile(ctx context.Context, m *class.Method, f *jit.Function) error
	// Verify type-checks a class from outside the JDK before it is initialized.
	Verify(c *class.Class) error
	// ClassInitializing comes before a class's initializer runs, and before Go first makes an
	// instance of it. A class that TryInitialize settles may have instances without it, but only
	// from code that is installed afterwards.
	ClassInitializing(c *class.Class)
	// ClassInitialized follows a class's initializer, if that completes.
	ClassInitialized(c *class.Class)
	// Deoptimize is jit.Config.Deoptimize.
	Deoptimize(t *jit.Thread, d *jit.Deoptimization) error
}

// Config sets a runtime up.
type Config struct {
	Path      *classpath.Path
	MaxHeap   uint64
	StressGC  bool
	Observers []jit.CodeObserver
}

// A Runtime is the state of one Java program.
type Runtime struct {
	Path    *classpath.Path
	Heap    *heap.Heap
	Loader  *class.Loader
	Linker  *link.Linker
	Machine *jit.Machine
	Thread  *jit.Thread
	Entries Entries
	// Compiler and Natives must be set before anything runs.
	Compiler Compiler
	// Natives returns the Go function for a native method, or says why there is none.
	Natives func(*class.Method) (Native, error)

	mu        sync.Mutex
	functions map[*class.Method]*jit.Function
	failures  []error // what Entries.Fail raises
	failureOf map[error]int

	initialization initialization
	dispatch       dispatch
	constants      constants
	strings        func() (*stringLayout, error)
	mirrors        func() (*mirrorLayout, error)
	reserveFrom    *uint32
	grace          int  // small allocations that may still pass the heap's limit
	overdraft      bool // allocation may pass the heap's limit, to report that it was reached
}

// New returns a runtime in which only java/lang/Object is loaded.
func New(config Config) (*Runtime, error) {
	rt := &Runtime{
		Path:      config.Path,
		functions: map[*class.Method]*jit.Function{}, failureOf: map[error]int{}, constants: newConstants(),
	}
	rt.strings, rt.mirrors = sync.OnceValues(rt.findStringLayout), sync.OnceValues(rt.findMirrorLayout)
	var err error
	rt.Heap, err = heap.New(heap.Config{Limit: config.MaxHeap, Stress: config.StressGC, Roots: rt.visitRoots, IsRegistered: rt.isRegistered})
	if err != nil {
		return nil, err
	}
	rt.initialization.started = rt.Heap.Metadata.Allocate(heap.MaxClasses)
	rt.reserveFrom = offheap.At[uint32](rt.Heap.Metadata.Allocate(4))
	*rt.reserveFrom = smallArray
	rt.Machine = jit.NewMachine(jit.Config{
		StackSize: stackSize, Observers: config.Observers, Trap: rt.trap,
		Deoptimize: func(t *jit.Thread, d *jit.Deoptimization) error { return rt.Raise(rt.Compiler.Deoptimize(t, d)) },
		Allocate: func(_ *jit.Thread, id uint64, length int64) (uint64, error) {
			r, err := rt.Allocate(heap.ClassID(id), int(length))
			return uint64(r), rt.Raise(err)
		},
	})
	rt.declareEntries()

	loading := class.Config{Heap: rt.Heap, Find: config.Path.Find, Patch: patch.Find, Release: config.Path.JDK.Release()}
	if config.Path.JDK == nil {
		loading.Patch = synth.RootClass
	}
	rt.Linker = &link.Linker{Singleton: rt.singleton, Initialize: rt.TryInitialize}
	loading.Linker = rt.Linker
	if rt.Loader, err = class.NewLoader(loading); err == nil {
		rt.Linker.Loader = rt.Loader
		rt.Thread, err = rt.Machine.NewThread()
	}
	if err != nil {
		return nil, errors.Join(err, rt.Close())
	}
	return rt, nil
}

// Close frees the code and the heap. The class path stays open.
func (rt *Runtime) Close() error {
	if rt.Thread != nil {
		rt.Thread.Close()
	}
	rt.Machine.Close()
	return rt.Heap.Close()
}

func (rt *Runtime) visitRoots(visit func(*heap.Ref)) {
	rt.Thread.VisitRoots(func(root *uint64) { visit((*heap.Ref)(root)) })
}

// isRegistered reports whether a java.lang.ref.Reference has a real queue.
func (rt *Runtime) isRegistered(reference heap.Ref) bool {
	c := rt.ClassOf(reference)
	for c.Super != rt.Loader.Object {
		c = c.Super
	}
	queue := reference.Ref(c.Field("queue").Offset)
	return queue != heap.Null && rt.ClassOf(queue).Name != "java/lang/ref/ReferenceQueue$Null"
}

// ClassOf returns the class of an object.
func (rt *Runtime) ClassOf(r heap.Ref) *class.Class { return rt.Loader.ByID(r.Class()) }
