package jit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/goblet-jit/goblet/internal/live"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// From the bottom up, a stack has room for unchecked frames, a reserve for the hook that reports an overflow, a
// reserve for deoptimization, and then the configured size.
const (
	uncheckedBytes = 4 * abi.SmallFrame
	reserveBytes   = 64 << 10

	// A call that passes through Go is charged this much, so that the stack size limits the evaluator too.
	goCallBytes = 64

	// maxGoCalls keeps nested calls through Go well below the size at which a goroutine's stack is fatal.
	maxGoCalls = 100_000

	// fuelPerPoll lasts for some 100 µs.
	fuelPerPoll = 1 << 16
)

// A Thread is a stack on which functions run. It is not tied to a goroutine, but only one may use it at a time.
type Thread struct {
	registers  registers // first, as assembly finds the thread by it
	stopped    bool      // the loan's call has needed Go, so CallWords must leave its end to Go
	epoch      atomic.Uint64
	parking    atomic.Uint32
	machine    *Machine
	top        uint64 // the stack is free below this address
	exception  uint64
	goPointers goPointers

	ctx      context.Context
	depth    int // calls in progress that pass through Go
	memory   []uint64
	stack    *live.Stack
	goFrames []goFrame
	roots    []rootSet
	values   []uint64 // hands out argument and result slices; see scratch
	used     int

	// These are guarded by the machine's lock.
	pinned    []*Code
	scannedAt uint64
	index     int // in machine.threads
}

// What a thread writes on every call fills whole cache lines, so that threads do not slow each other down.
type paddedStack struct {
	live.Stack
	_ [128 - unsafe.Sizeof(live.Stack{})]byte
}

const runningOffset = unsafe.Offsetof(live.Stack{}.Running) //nolint:unused // only assembly uses it

// A rootSet is a list of values of which those of type Ref are roots.
type rootSet struct {
	types  []nodes.Type
	values []uint64
}

// NewThread returns a thread with a new stack.
func (m *Machine) NewThread() (*Thread, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	switch {
	case m.closed:
		return nil, ErrClosed
	case len(m.threads) >= MaxThreads:
		return nil, fmt.Errorf("%w: more than %d calls are in progress", &Trap{Reason: nodes.StackOverflow}, MaxThreads)
	}
	size := uncheckedBytes + 2*reserveBytes + m.config.StackSize&^15
	t := &Thread{machine: m, index: len(m.threads), stack: &new(paddedStack).Stack}
	t.stack.Suspended, t.roots = make([]live.Frame, 0, 8), make([]rootSet, 0, 8)
	var memory []byte
	if Native {
		var err error
		if memory, err = mapStack(size); err != nil {
			return nil, fmt.Errorf("mapping a stack: %w", err)
		}
		t.memory = unsafe.Slice((*uint64)(unsafe.Pointer(&memory[0])), size/8)
	}
	t.top = addressOf(memory) + uint64(size)
	t.stack.Low, t.stack.High = addressOf(memory), t.top
	t.registers.Context = abi.Context{StackLimit: t.limit(2), Exit: m.stubs.exit, Overflow: m.stubs.overflow}
	t.registers.fuel, t.registers.wideVectors = fuelPerPoll, hasWideVectors()
	t.registers.maskRegisters = hasMaskRegisters()

	m.threads = append(m.threads, t)
	m.mapped.stacks = append(m.mapped.stacks, memory)
	m.mapped.records.Stacks = append(m.mapped.records.Stacks, t.stack)
	return t, nil
}

// Close gives back the thread's stack. It does nothing while the thread is in a call.
func (t *Thread) Close() {
	t.machine.lock.Lock()
	defer t.machine.lock.Unlock()
	t.close()
}

func (t *Thread) close() {
	if !t.claim(closed) {
		return
	}
	m, i := t.machine, t.index
	_ = unmap(m.mapped.stacks[i]) // fails only for memory that is not mapped
	m.threads[len(m.threads)-1].index = i
	m.threads = removeAt(m.threads, i)
	m.mapped.stacks = removeAt(m.mapped.stacks, i)
	m.mapped.records.Stacks = removeAt(m.mapped.records.Stacks, i)
	t.goPointers.drop()
	t.memory, t.registers.StackLimit = nil, math.MaxInt64
}

// limit returns the stack limit that leaves the given number of reserves untouched.
func (t *Thread) limit(reserves uint64) uint64 {
	return t.stack.Low + uncheckedBytes + reserves*reserveBytes
}

func (t *Thread) word(address uint64) *uint64 { return &t.memory[(address-t.stack.Low)/8] }

// Machine returns the machine that t belongs to.
func (t *Thread) Machine() *Machine { return t.machine }

// Context returns, to a host function or hook, the context of the innermost call.
func (t *Thread) Context() context.Context {
	if t.ctx == nil {
		return context.Background()
	}
	return t.ctx
}

// Throw makes ref the exception in flight and returns ErrThrown, for a host function or hook to return.
func (t *Thread) Throw(ref uint64) error {
	t.exception = ref
	return ErrThrown
}

// Exception returns the exception of a call that failed with ErrThrown. It stays a root until it is caught or taken.
func (t *Thread) Exception() uint64 { return t.exception }

// TakeException is like Exception, but the thread forgets it.
func (t *Thread) TakeException() uint64 {
	ref := t.exception
	t.exception = 0
	return ref
}

// Call calls f and stores its results. A host function or hook may use it to call back in. It fails with ErrThrown,
// with a *Trap, with the error of a host function or hook, or with the context's error soon after the context is
// done. A panic of a host function passes through it, and the thread remains usable.
func (t *Thread) Call(ctx context.Context, f *Function, args, results []uint64) error {
	m := t.machine
	if f.machine != m || len(args) != len(f.signature.Params) || len(results) != len(f.signature.Results) {
		return t.badCall(f, len(args), len(results))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	t.unpark()
	began := uint64(idle)
	if t.epoch.Load() == idle {
		began = m.epoch.Load()
		t.epoch.Store(began)
	}
	if f.entry.Load() == m.stubs.call || !t.hasRoom(f.stackBytes) {
		return t.withinGo(ctx, began, func() error { return t.callFromGo(f, args, results) })
	}
	t.start(f, args)
	if t.registers.stop != stopReturn {
		return t.withinGo(ctx, began, func() error { return t.serve(f, results) })
	}
	t.finish(f, results)
	if began != idle {
		t.becomeIdle(began)
	}
	return nil
}

func (t *Thread) badCall(f *Function, args, results int) error {
	if f.machine != t.machine {
		return fmt.Errorf("%s belongs to another machine", f.name)
	}
	return fmt.Errorf("%s has %d parameters and %d results, but was called with %d and %d",
		f.name, len(f.signature.Params), len(f.signature.Results), args, results)
}

// withinGo runs the part of a call that needs Go code, and leaves the thread as it was however that ends. If the
// call is the outermost, began is its epoch.
func (t *Thread) withinGo(ctx context.Context, began uint64, run func() error) error {
	outer, mark := t.ctx, t.mark()
	t.ctx = ctx
	t.depth++
	defer func() {
		t.unpark()
		t.depth--
		t.ctx = outer
		t.reset(mark)
		if began != idle {
			t.becomeIdle(began)
		}
	}()
	return run()
}

// callFromGo calls a function that may have no machine code.
func (t *Thread) callFromGo(f *Function, args, results []uint64) error {
	if t.epoch.Load() == closed {
		return ErrClosed
	}
	if !t.hasRoom(goCallBytes + f.stackBytes) {
		return t.overflow(f)
	}
	t.top -= goCallBytes
	rooted := t.scratch(len(args))
	copy(rooted, args)
	roots := len(t.roots)
	t.roots = append(t.roots, rootSet{f.signature.Params, rooted})
	state, err := t.load(f)
	switch {
	case err != nil:
		return err
	case !state.isNative():
		return t.runInGo(state, rooted, results)
	}
	t.roots = t.roots[:roots]
	t.start(f, rooted)
	return t.serve(f, results)
}

func (s *functionState) isNative() bool { return s.code != nil && s.code.chunk != nil }

// runInGo runs a host function or a graph. The arguments must be the latest root set.
func (t *Thread) runInGo(state *functionState, args, results []uint64) error {
	if state.host == nil {
		t.roots = t.roots[:len(t.roots)-1]
		return t.evaluate(state.code, args, results)
	}
	// The caller's slice may overlap its arguments, and need not escape to the heap.
	own := t.scratch(len(results))
	clear(own)
	t.parking.Store(parked)
	err := state.host(t, args, own)
	t.unpark()
	if err == nil {
		copy(results, own)
	}
	return err
}

// scratch returns n words that stay in place until reset.
func (t *Thread) scratch(n int) []uint64 {
	end := t.used + n
	if end > len(t.values) {
		t.values = make([]uint64, 2*end&^15+16) // the slices in use keep the old array
	}
	words := t.values[t.used:end:end]
	t.used = end
	return words
}

// A mark is the height of all that a thread stacks up.
type mark struct {
	top, limit                       uint64
	suspended, goFrames, roots, used int
}

func (t *Thread) mark() mark {
	return mark{t.top, t.registers.StackLimit, len(t.stack.Suspended), len(t.goFrames), len(t.roots), t.used}
}

func (t *Thread) reset(to mark) {
	t.top, t.registers.StackLimit, t.used = to.top, to.limit, to.used
	t.stack.Suspended = t.stack.Suspended[:to.suspended]
	t.roots = t.roots[:to.roots]
	t.goFrames = slices.Delete(t.goFrames, to.goFrames, len(t.goFrames))
}
