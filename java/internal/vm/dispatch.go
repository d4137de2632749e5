package vm

import (
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/jit"
)

// Virtual and interface calls dispatch alike, in two loads and with no search. A class or interface
// whose methods are called has a table, indexed by the receiver's class ID, of rows that hold the
// cell to call for each of those methods:
//
//	cell = table[receiver's class ID][method's index]
//
// A slot is filled once compiled code calls the method and the receiver's class can have instances,
// so selection is never done for the many methods that nothing calls.
type dispatch struct {
	mu       sync.Mutex
	tables   map[*class.Class]*dispatchTable
	prepared []*class.Class
}

type dispatchTable struct {
	address   uint64
	called    []*class.Method
	receivers []*class.Class
}

// DispatchTable returns the address of the table through which a method is dispatched. The word for
// a class that lacks the method's holder is 0. Any goroutine may ask.
func (rt *Runtime) DispatchTable(m *class.Method) uint64 {
	d := &rt.dispatch
	d.mu.Lock()
	defer d.mu.Unlock()
	table := d.tables[m.Holder]
	if table == nil {
		table = &dispatchTable{address: rt.Heap.Metadata.Allocate(heap.MaxClasses * 8)}
		for _, c := range d.prepared {
			if c.IsSubtypeOf(m.Holder) {
				rt.addRow(table, m.Holder, c)
			}
		}
		if d.tables == nil {
			d.tables = map[*class.Class]*dispatchTable{}
		}
		d.tables[m.Holder] = table
	}
	if !slices.Contains(table.called, m) {
		table.called = append(table.called, m)
		for _, c := range table.receivers {
			rt.fillSlot(table, c, m)
		}
	}
	return table.address
}

// Prepare readies a class for having instances. Initialization does so for all but array classes.
// Any goroutine may call it.
func (rt *Runtime) Prepare(c *class.Class) {
	if c.Prepared.Load() || !c.IsInstantiable() {
		return
	}
	d := &rt.dispatch
	d.mu.Lock()
	defer d.mu.Unlock()
	if c.Prepared.Load() {
		return
	}
	defer c.Prepared.Store(true)
	d.prepared = append(d.prepared, c)
	for holder := range c.Supertypes {
		if table := d.tables[holder]; table != nil {
			rt.addRow(table, holder, c)
		}
	}
}

func (t *dispatchTable) row(c *class.Class) *uint64 {
	return offheap.At[uint64](t.address + uint64(c.ID)*8)
}

func (rt *Runtime) addRow(table *dispatchTable, holder, c *class.Class) {
	*table.row(c) = rt.Heap.Metadata.Allocate(uint64(len(holder.Methods)) * 8)
	table.receivers = append(table.receivers, c)
	for _, m := range table.called {
		rt.fillSlot(table, c, m)
	}
}

func (rt *Runtime) fillSlot(table *dispatchTable, c *class.Class, m *class.Method) {
	var f *jit.Function
	if target, err := c.Select(m); err == nil {
		f = rt.Function(target)
	} else {
		f = rt.Machine.Declare(m.String(), Signature(m))
		f.SetHost(rt.host(func(Args) (Value, error) { return 0, err }))
	}
	*offheap.At[uint64](*table.row(c) + uint64(m.Index())*8) = f.Cell()
}
