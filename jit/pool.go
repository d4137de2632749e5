package jit

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/goblet-jit/goblet/internal/golayout"
)

// A pool lends threads to calls that bring none.
//
// A sync.Pool alone would take half the time of a short call. So a goroutine first tries the resident thread that the
// address of its stack picks, where one atomic operation both takes the thread and announces its epoch.
type pool struct {
	residents [1 << residentBits]atomic.Pointer[Thread]
	spares    sync.Pool
}

// An address picks a resident by Fibonacci hashing, without the bits that vary within the smallest goroutine stack.
const residentBits, smallestStackBits, golden = 6, 11, 0x9e3779b97f4a7c15

// A spare is a thread that is closed once the sync.Pool has dropped it.
type spare struct{ *Thread }

func (p *pool) resident(onStack unsafe.Pointer) *atomic.Pointer[Thread] {
	return &p.residents[uint64(uintptr(onStack))>>smallestStackBits*golden>>(64-residentBits)]
}

// closeResidents needs the machine's lock. It passes over those that are in a call.
func (p *pool) closeResidents() {
	for i := range p.residents {
		if t := p.residents[i].Load(); t != nil {
			t.close()
		}
	}
}

// claim takes a thread that may be nil, busy or closed.
func (t *Thread) claim(epoch uint64) bool { return t != nil && t.epoch.CompareAndSwap(idle, epoch) }

// borrow runs a call on a thread of the pool.
func (m *Machine) borrow(resident *atomic.Pointer[Thread], call func(*Thread) error) error {
	epoch := m.epoch.Load()
	if t := resident.Load(); t.claim(epoch) {
		defer t.release(epoch)
		return call(t)
	}
	s, ok := m.pool.spares.Get().(*spare)
	if !ok {
		t, err := m.NewThread()
		if err != nil {
			return err
		}
		t.epoch.Store(epoch)
		if resident.CompareAndSwap(nil, t) {
			defer t.release(epoch)
			return call(t)
		}
		s = &spare{t}
		runtime.AddCleanup(s, (*Thread).Close, t)
	}
	s.epoch.Store(epoch)
	defer m.pool.spares.Put(s)
	defer s.release(epoch)
	return call(s.Thread)
}

// release ends a loan that began at an epoch.
func (t *Thread) release(began uint64) {
	t.exception, t.used, t.stopped = 0, 0, false
	t.goPointers.drop()
	t.becomeIdle(began)
}

// Call calls f on a thread from the machine's pool. See [Thread.Call].
func (m *Machine) Call(ctx context.Context, f *Function, args, results []uint64) error {
	return m.borrow(m.pool.resident(unsafe.Pointer(&args)), func(t *Thread) error { return t.Call(ctx, f, args, results) })
}

// CallGo is how package goblet's typed functions call f, with its arguments and results as Go values. The thread is
// nil, or one on which [CallWords] has begun the call.
// It spells out the common case: machine code, with everything in registers, that just returns.
func (f *Function) CallGo(ctx context.Context, t *Thread, s *golayout.Signature, in, out unsafe.Pointer) error {
	if t != nil {
		return t.finishGoCall(ctx, f, s, in, out, t.epoch.Load())
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	m := f.machine
	resident := m.pool.resident(in)
	epoch := m.epoch.Load()
	if t = resident.Load(); f.stackBytes != 0 || s.Boxes || f.entry.Load() == m.stubs.call || !t.claim(epoch) {
		return f.callGoSlowly(ctx, resident, s, in, out)
	}
	r := &t.registers
	r.sp, r.cell, t.stack.Running = t.top, f.Cell(), true
	for i, p := range f.params {
		r.passed[p.word%passedWords] = s.Params[i].Load(in)
	}
	if enter(r); r.stop != stopReturn {
		return t.finishGoCall(ctx, f, s, in, out, epoch)
	}
	for i, p := range f.results {
		s.Results[i].Store(out, r.passed[p.word%passedWords])
	}
	runtime.KeepAlive(in)
	t.stack.Running = false
	t.becomeIdle(epoch)
	return nil
}

func (f *Function) callGoSlowly(ctx context.Context, resident *atomic.Pointer[Thread], s *golayout.Signature, in, out unsafe.Pointer) error {
	return f.machine.borrow(resident, func(t *Thread) error {
		args, results := t.scratch(len(s.Params)), t.scratch(len(s.Results))
		golayout.Encode(s.Params, in, args, t.KeepAlive)
		return f.returnToGo(t.Call(ctx, f, args, results), s, results, out)
	})
}

func (t *Thread) finishGoCall(ctx context.Context, f *Function, s *golayout.Signature, in, out unsafe.Pointer, epoch uint64) error {
	defer runtime.KeepAlive(in)
	defer t.release(epoch)
	t.stopped = true
	results := t.scratch(len(s.Results))
	return f.returnToGo(t.withinGo(ctx, idle, func() error { return t.serve(f, results) }), s, results, out)
}

func (f *Function) returnToGo(err error, s *golayout.Signature, results []uint64, out unsafe.Pointer) error {
	switch {
	case err == nil:
		golayout.Decode(s.Results, results, out)
	case errors.Is(err, ErrThrown):
		// The exception is lost with the thread, so a callback that passes this error on must not throw.
		return fmt.Errorf("%s threw an exception that nothing caught", f.name)
	}
	return err
}
