package java

import (
	"context"
	"runtime"
	"sync"

	"github.com/goblet-jit/goblet/java/internal/heap"
)

// An Object is a handle that keeps a Java object alive, until it is released or Go's collector
// finds the handle unreachable. Null is a nil interface value, never an Object.
type Object struct {
	runtime *Runtime
	cell    heap.Cell // 0 once released
	class   string
	cleanup runtime.Cleanup
}

// droppedCells holds the cells of unreachable handles, until the goroutine that runs Java frees them.
type droppedCells struct {
	mu    sync.Mutex
	cells []heap.Cell
}

func (d *droppedCells) add(cell heap.Cell) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cells = append(d.cells, cell)
}

func (d *droppedCells) free(h *heap.Heap) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, cell := range d.cells {
		h.FreeCell(cell)
	}
	d.cells = nil
}

func (r *Runtime) handle(ref heap.Ref) *Object {
	o := &Object{runtime: r, cell: r.vm.Heap.NewCell(ref), class: r.vm.ClassOf(ref).String()}
	o.cleanup = runtime.AddCleanup(o, r.dropped.add, o.cell)
	return o
}

// Class returns the name of the object's class, as Class.getName does.
func (o *Object) Class() string { return o.class }

// Release lets go of the object at once.
func (o *Object) Release() {
	if o.cell != 0 {
		o.cleanup.Stop()
		o.runtime.dropped.add(o.cell)
		o.cell = 0
	}
}

// Call calls an instance method. The rest is as for [Runtime.Call].
func (o *Object) Call(ctx context.Context, method string, args ...any) (result any, err error) {
	r := o.runtime
	err = r.enter(ctx, func() error {
		if o.cell == 0 {
			return ErrClosed
		}
		m, err := r.choose(r.vm.ClassOf(o.cell.Get()), method, instanceMethod, args)
		if err == nil {
			result, err = r.invoke(ctx, m, o, args)
		}
		return err
	})
	return result, err
}
