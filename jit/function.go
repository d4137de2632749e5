package jit

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/goblet-jit/goblet/nodes"
)

// A Host is a function written in Go. It may call other functions on t, which may move objects: its Ref arguments
// are updated in place, but its results are not roots, so it sets them last. It throws by returning the error of
// [Thread.Throw]. Any other error unwinds all frames up to the nearest [Thread.Call]. It must not keep the slices.
type Host func(t *Thread, args, results []uint64) error

// A Loader gives f a body when f is called without one. It runs like a Host, and again on the next call if it fails.
type Loader func(t *Thread, f *Function) error

// A Function is something that can be called, whatever its body is at the moment. It is safe for concurrent use.
type Function struct {
	entry atomic.Uint64 // the cell: generated code calls the address here

	machine         *Machine
	name            string
	signature       nodes.Signature
	params, results []slot
	stackBytes      uint64 // for arguments and results that do not fit in registers

	state atomic.Pointer[functionState]
}

// A functionState is immutable. It has at most one of code and host, and the loader is for when it has neither.
type functionState struct {
	code   *Code
	host   Host
	loader Loader
	freed  bool
}

// Declare returns a new function without a body. Names need not be unique.
func (m *Machine) Declare(name string, signature nodes.Signature) *Function {
	f := &Function{machine: m, name: name, signature: signature}
	var paramBytes, resultBytes uint64
	f.params, paramBytes = assignSlots(signature.Params)
	f.results, resultBytes = assignSlots(signature.Results)
	f.stackBytes = max(paramBytes, resultBytes)
	f.entry.Store(m.stubs.call)

	m.lock.Lock()
	defer m.lock.Unlock()
	f.state.Store(&functionState{freed: m.closed})
	if !m.closed {
		m.functions[f.Cell()] = f
	}
	return f
}

// FunctionAt returns the function with the given cell, or nil if there is none or it has been freed.
func (m *Machine) FunctionAt(cell uint64) *Function {
	m.lock.RLock()
	defer m.lock.RUnlock()
	return m.functions[cell]
}

// Name returns the name that f was declared with.
func (f *Function) Name() string { return f.name }

// Signature returns the signature that f was declared with.
func (f *Function) Signature() nodes.Signature { return f.signature }

// Cell returns the address by which generated code calls f. Code that calls it indirectly must not outlive f.Free.
func (f *Function) Cell() uint64 { return uint64(uintptr(unsafe.Pointer(f))) }

// Callee returns f as the target of a Call node.
func (f *Function) Callee() nodes.Callee {
	return nodes.Callee{Name: f.name, Signature: f.signature, Cell: uintptr(f.Cell())}
}

// Code returns the installed code, or nil.
func (f *Function) Code() *Code { return f.state.Load().code }

// SetHost makes a Go function the body of f.
func (f *Function) SetHost(host Host) { f.reset(functionState{host: host}) }

// SetLazy drops the body of f. The loader supplies one on the next call, and after any invalidation.
func (f *Function) SetLazy(loader Loader) { f.reset(functionState{loader: loader}) }

// Free makes all later calls of f fail with ErrFreed. Its code is released once no call is inside it.
func (f *Function) Free() {
	f.machine.lock.Lock()
	defer f.machine.lock.Unlock()
	f.free()
}

func (f *Function) free() {
	if !f.state.Load().freed {
		delete(f.machine.functions, f.Cell())
		f.become(functionState{freed: true})
	}
}

func (f *Function) reset(next functionState) {
	f.machine.lock.Lock()
	defer f.machine.lock.Unlock()
	if !f.state.Load().freed {
		f.become(next)
	}
}

// become switches f to another body and retires the old one. It needs the lock.
func (f *Function) become(next functionState) {
	m := f.machine
	entry := m.stubs.call
	if next.code != nil && next.code.chunk != nil {
		entry = next.code.segment.Start
	}
	previous := f.state.Swap(&next)
	f.entry.Store(entry)
	if previous.code != nil {
		m.retire(previous.code)
		m.reclaim()
	}
}

func (f *Function) fail(cause error) error { return fmt.Errorf("%s: %w", f.name, cause) }

// load returns a state of f that has a body.
func (t *Thread) load(f *Function) (*functionState, error) {
	for {
		state := f.state.Load()
		switch {
		case state.code != nil || state.host != nil:
			return state, nil
		case state.freed:
			return nil, f.fail(ErrFreed)
		case state.loader == nil:
			return nil, f.fail(ErrNoBody)
		}
		if err := state.loader(t, f); err != nil {
			return nil, err
		}
		if f.state.Load() == state {
			return nil, f.fail(errors.New("its loader supplied no body"))
		}
	}
}
