package jit_test

import (
	"context"
	"slices"
	"testing"
	"unsafe"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

const (
	i64 = nodes.I64
	ref = nodes.Ref
)

// An engine turns the n-th graph of a test into a body.
type engine func(g *nodes.Graph, n int) (jit.Body, error)

func evaluated(g *nodes.Graph, _ int) (jit.Body, error) { return jit.Body{Graph: g}, nil }

var engines = map[string]engine{"evaluated": evaluated}

// A world is a machine with one thread.
type world struct {
	*testing.T
	machine *jit.Machine
	thread  *jit.Thread
	engine  engine
	graphs  int

	// The machine's hooks, which a test may set at any time.
	onTrap       func(*jit.Thread, *jit.Trap) error
	onDeoptimize func(*jit.Thread, *jit.Deoptimization) error
}

func onEachEngine(t *testing.T, test func(w *world)) {
	for name, e := range engines {
		t.Run(name, func(t *testing.T) { test(newWorld(t, e)) })
	}
}

func newWorld(t *testing.T, e engine) *world {
	w := &world{T: t, engine: e, onTrap: func(*jit.Thread, *jit.Trap) error { return nil }}
	w.machine = jit.NewMachine(jit.Config{
		StackSize:  128 << 10,
		Trap:       func(t *jit.Thread, trap *jit.Trap) error { return w.onTrap(t, trap) },
		Deoptimize: func(t *jit.Thread, d *jit.Deoptimization) error { return w.onDeoptimize(t, d) },
	})
	var err error
	if w.thread, err = w.machine.NewThread(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.thread.Close)
	t.Cleanup(w.machine.Close)
	return w
}

func takes(params ...nodes.Type) nodes.Signature {
	return nodes.Signature{Params: params, Results: []nodes.Type{i64}}
}

func (w *world) body(f *jit.Function, build func(b *nodes.Builder)) jit.Body {
	w.Helper()
	b := nodes.NewBuilder(nodes.NewGraph(nil, f.Name(), f.Signature()), nodes.FoldOnly{})
	build(b)
	g, err := b.Finish()
	if err != nil {
		w.Fatal(err)
	}
	w.graphs++
	body, err := w.engine(g, w.graphs)
	if err != nil {
		w.Fatal(err)
	}
	return body
}

func (w *world) install(f *jit.Function, build func(b *nodes.Builder)) *jit.Code {
	w.Helper()
	code, err := f.Install(w.body(f, build))
	if err != nil {
		w.Fatal(err)
	}
	return code
}

func (w *world) define(name string, s nodes.Signature, build func(b *nodes.Builder)) *jit.Function {
	w.Helper()
	f := w.machine.Declare(name, s)
	w.install(f, build)
	return f
}

func (w *world) host(name string, s nodes.Signature, body jit.Host) *jit.Function {
	f := w.machine.Declare(name, s)
	f.SetHost(body)
	return f
}

func (w *world) call(f *jit.Function, args ...uint64) ([]uint64, error) {
	results := make([]uint64, len(f.Signature().Results))
	return results, w.thread.Call(context.Background(), f, args, results)
}

func (w *world) expect(f *jit.Function, args []uint64, want ...uint64) {
	w.Helper()
	if got, err := w.call(f, args...); err != nil || !slices.Equal(got, want) {
		w.Errorf("%s%v = %v, %v; want %v", f.Name(), args, got, err, want)
	}
}

func words(values ...uint64) []uint64 { return values }

// catching builds body with a handler that returns what handle makes of the exception.
func catching(b *nodes.Builder, body func(), handle func(exception nodes.ID) nodes.ID) {
	h := nodes.Handler{Label: b.Label(), Exception: b.Var(nodes.None)}
	outer := b.OnException(h)
	body()
	b.OnException(outer)
	b.Bind(h.Label)
	b.Return(handle(b.Get(h.Exception)))
}

// A heap has objects of one word, and moves all that are reachable whenever it allocates.
type heap struct {
	space [4096]uint64
	next  int
}

var heaps []*heap // keeps them off goroutine stacks, which move

func newHeap() *heap {
	heaps = append(heaps, new(heap))
	return heaps[len(heaps)-1]
}

func (h *heap) cell(address uint64) *uint64 {
	return &h.space[(uintptr(address)-uintptr(unsafe.Pointer(h)))/8]
}

func (h *heap) place(value uint64) uint64 {
	h.space[h.next] = value
	h.next++
	return uint64(uintptr(unsafe.Pointer(&h.space[h.next-1])))
}

func (h *heap) allocate(t *jit.Thread, value uint64) uint64 {
	old := h.next
	t.VisitRoots(func(ref *uint64) { *ref = h.place(*h.cell(*ref)) })
	for i := range old {
		h.space[i] = 0xdead
	}
	return h.place(value)
}

func contents(b *nodes.Builder, object nodes.ID) nodes.ID {
	return b.Load(i64, object, nodes.None, nodes.Access{})
}

func (w *world) allocator(h *heap) *jit.Function {
	return w.host("new", nodes.Signature{Params: []nodes.Type{i64}, Results: []nodes.Type{ref}},
		func(t *jit.Thread, args, results []uint64) error {
			results[0] = h.allocate(t, args[0])
			return nil
		})
}
