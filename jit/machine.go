// Package jit runs compiled functions inside a Go process.
//
// A [Machine] holds functions. A [Function] is machine code, a graph that is evaluated, a Go function or a promise
// to supply one of those when it is first called, and its callers cannot tell which. A [Thread] has a stack of its
// own on which functions run; Go's collector and scheduler never see a generated frame.
//
// Values cross this API as their bits in a uint64, zero-extended. Package goblet puts Go types on top.
package jit

import (
	"cmp"
	"errors"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet/internal/live"
)

// Limits and defaults of a Machine.
const (
	DefaultStackSize = 1 << 20
	MaxStackSize     = 1 << 30

	// MaxThreads bounds the calls in progress, and with them a recursion that takes a new thread at each level.
	MaxThreads = 20_000
)

var (
	// ErrClosed reports the use of a machine or thread after Close.
	ErrClosed = errors.New("machine or thread is closed")

	// ErrFreed reports the use of a function after Free.
	ErrFreed = errors.New("function has been freed")

	// ErrNoBody reports a call of a function that was only declared.
	ErrNoBody = errors.New("function is declared but not defined")

	// ErrThrown says that an exception is in flight. [Thread.Exception] returns it.
	ErrThrown = errors.New("uncaught exception")
)

// Config adapts a Machine to a language. Every field is optional. A hook runs like a [Host] function: it may call,
// move objects, throw or fail.
type Config struct {
	// StackSize is the size of each thread's stack in bytes, up to MaxStackSize.
	StackSize int

	// Trap decides what a failed guard or a stack overflow becomes. If it is nil or returns nil, the call fails
	// with the trap.
	Trap func(t *Thread, trap *Trap) error

	// Deoptimize finishes the work of a frame whose code cannot go on, and sets d.Results.
	Deoptimize func(t *Thread, d *Deoptimization) error

	// Allocate gives the evaluator the meaning of an Allocate node that was not lowered.
	Allocate func(t *Thread, class uint64, length int64) (uint64, error)

	// Observers learn of all machine code, as those of package symbols do to name it for perf and gdb. With any,
	// each function takes whole pages of anonymous memory, the only kind for which perf reads a map.
	Observers []CodeObserver
}

// A CodeObserver is told where machine code is. It must not use the machine.
type CodeObserver interface {
	// CodeLoaded is called before the code can run. An error fails the installation.
	CodeLoaded(name string, start, size uint64) error
	CodeUnloaded(start uint64)
}

// A Machine is a set of functions that can call each other, and the memory of their code. It is safe for concurrent
// use. One that is no longer referenced gives its memory back by itself.
type Machine struct {
	config Config
	stubs  stubs
	epoch  atomic.Uint64 // advances whenever code is retired
	pool   pool

	lock      sync.RWMutex
	closed    bool
	functions map[uint64]*Function // by cell
	threads   []*Thread            // parallel to mapped.records.Stacks
	loaded    []*Code              // parallel to mapped.records.Segments
	retired   []*Code              // oldest first
	heap      codeHeap
	mapped    *mappings
}

// mappings is what must be given back when a Machine is collected.
type mappings struct {
	records   live.Machine
	regions   map[uint64]region // by address
	stacks    [][]byte          // parallel to records.Stacks
	observers []CodeObserver
}

func (m *mappings) release() {
	live.Withdraw(&m.records)
	for _, s := range m.records.Segments {
		notifyUnloaded(m.observers, s.Start)
	}
	for _, r := range m.regions {
		_ = r.unmap() // fails only for memory that is not mapped
	}
	for _, stack := range m.stacks {
		_ = unmap(stack)
	}
}

// NewMachine returns a machine without functions. It maps no memory until it needs some.
func NewMachine(config Config) *Machine {
	config.StackSize = min(cmp.Or(max(config.StackSize, 0), DefaultStackSize), MaxStackSize)
	m := &Machine{config: config, functions: map[uint64]*Function{}}
	m.mapped = &mappings{regions: map[uint64]region{}, observers: config.Observers}
	m.heap.mapped, m.heap.memory = m.mapped, defaultMemory()
	if len(config.Observers) > 0 {
		m.heap.memory = pagedMemory()
	}
	m.epoch.Store(idle + 1)
	findStubs(&m.stubs)
	m.mapped.records.DivertStub = m.stubs.divert
	live.Publish(&m.mapped.records)
	runtime.AddCleanup(m, (*mappings).release, m.mapped)
	return m
}

// Close frees every function. Calls in progress keep their code until they end. A thread from NewThread is
// closed by its owner.
func (m *Machine) Close() {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.closed = true
	for _, f := range m.functions {
		f.free()
	}
	m.epoch.Add(1) // so that calls in progress end by closing their threads
	m.pool.closeResidents()
	m.heap.moveTo(nil)
	m.reclaim()
}

// NameClass tells inspectors what to call the objects of a class key that were never allocated, and their fields.
// Call it once for each class.
func (m *Machine) NameClass(key uint64, name string, fields ...string) {
	class := live.Class{Key: key, Name: strings.Clone(name)}
	for _, field := range fields {
		class.Fields = append(class.Fields, strings.Clone(field))
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.mapped.records.Classes = append(m.mapped.records.Classes, class)
}

// Usage is a count of what a Machine holds.
type Usage struct {
	Functions   int
	Threads     int
	CodeBytes   int // machine code, including what is retired but may still be running
	MappedBytes int // executable memory
}

// Usage returns what m holds now.
func (m *Machine) Usage() Usage {
	m.lock.RLock()
	defer m.lock.RUnlock()
	u := Usage{Functions: len(m.functions), Threads: len(m.threads)}
	for _, code := range m.loaded {
		u.CodeBytes += int(code.segment.Size)
	}
	for _, c := range m.heap.all() {
		u.MappedBytes += int(c.size)
	}
	return u
}

// removeAt removes list[i] by moving the last element there.
func removeAt[T any](list []T, i int) []T {
	last := len(list) - 1
	list[i] = list[last]
	clear(list[last:])
	return list[:last]
}
