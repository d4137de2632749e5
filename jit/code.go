package jit

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/internal/live"
	"github.com/goblet-jit/goblet/nodes"
)

// A Body is what a compiler makes of a function: machine code if it has Text, and otherwise a graph to evaluate.
// It may be installed any number of times, and must not be changed after the first.
type Body struct {
	Graph    *nodes.Graph
	Meanings eval.Meanings // of the ops that are not built in

	Text      []byte
	Info      *debuginfo.Table
	Signature nodes.Signature
	Callees   []nodes.Callee // the functions that Text calls directly
}

// Callees returns the functions that a graph calls directly.
func Callees(g *nodes.Graph) []nodes.Callee {
	var callees []nodes.Callee
	for n := range g.Nodes() {
		if g.Op(n) == nodes.Call && !g.Callee(n).Indirect() {
			callees = append(callees, g.Callee(n))
		}
	}
	return callees
}

// Code is an installed Body.
type Code struct {
	function *Function
	callees  []*Function // kept alive, since a cell is part of its Function
	invalid  atomic.Bool

	// Evaluated code has these.
	graph   *nodes.Graph
	program *eval.Program

	// Machine code has these.
	chunk   *chunk
	segment *live.Segment

	// These are guarded by the machine's lock.
	index     int // in machine.loaded
	retiredAt uint64
	pins      int
}

// Install makes body the body of f. Calls in progress finish in the old code, which is then released.
func (f *Function) Install(body Body) (*Code, error) {
	code, err := f.install(body)
	if err != nil {
		return nil, fmt.Errorf("installing %s: %w", f.name, err)
	}
	return code, nil
}

func (f *Function) install(body Body) (*Code, error) {
	code := &Code{function: f}
	switch {
	case len(body.Text) > 0 && body.Info != nil:
		if body.Info.Arch != Arch {
			return nil, fmt.Errorf("this process cannot run %v code", body.Info.Arch)
		}
	case body.Graph != nil:
		var err error
		code.graph = body.Graph
		if code.program, err = eval.Prepare(body.Graph, eval.Config{Meanings: body.Meanings}); err != nil {
			return nil, err
		}
		body.Signature, body.Callees = body.Graph.Signature, Callees(body.Graph)
	default:
		return nil, errors.New("the body has neither machine code nor a graph")
	}
	if !sameSignature(body.Signature, f.signature) {
		return nil, fmt.Errorf("the body has the signature %v, not %v", body.Signature, f.signature)
	}
	if slices.ContainsFunc(slices.Concat(f.signature.Params, f.signature.Results), nodes.Type.IsVector) {
		return nil, errors.New("vectors cannot be passed or returned")
	}

	m := f.machine
	m.lock.Lock()
	defer m.lock.Unlock()
	state := f.state.Load()
	if state.freed {
		return nil, ErrFreed
	}
	if err := m.link(code, body.Callees); err != nil {
		return nil, err
	}
	if code.program == nil {
		if err := m.loadText(code, body); err != nil {
			return nil, err
		}
	}
	f.become(functionState{code: code, loader: state.loader})
	return code, nil
}

func sameSignature(a, b nodes.Signature) bool {
	return slices.Equal(a.Params, b.Params) && slices.Equal(a.Results, b.Results)
}

// link finds the functions that code calls. It needs the lock.
func (m *Machine) link(code *Code, callees []nodes.Callee) error {
	code.callees = make([]*Function, len(callees))
	for i, callee := range callees {
		f := m.functions[uint64(callee.Cell)]
		switch {
		case f == nil:
			return fmt.Errorf("it calls %s, which has been freed or was declared elsewhere", callee.Name)
		case !sameSignature(callee.Signature, f.signature):
			return fmt.Errorf("it calls %s as %v, but that is %v", callee.Name, callee.Signature, f.signature)
		}
		code.callees[i] = f
	}
	return nil
}

// loadText puts machine code where it can run and be seen. It needs the lock.
func (m *Machine) loadText(code *Code, body Body) error {
	code.segment = &live.Segment{Table: body.Info}
	if err := m.heap.place(code, body.Text); err != nil {
		return err
	}
	observers := m.config.Observers
	for i, o := range observers {
		if err := o.CodeLoaded(body.Info.Name, code.segment.Start, code.segment.Size); err != nil {
			notifyUnloaded(observers[:i], code.segment.Start)
			m.heap.release(code)
			return err
		}
	}
	code.index = len(m.loaded)
	m.loaded = append(m.loaded, code)
	m.mapped.records.Segments = append(m.mapped.records.Segments, code.segment)
	return nil
}

// unload undoes loadText. It needs the lock.
func (m *Machine) unload(code *Code) {
	m.loaded[len(m.loaded)-1].index = code.index
	m.loaded = removeAt(m.loaded, code.index)
	m.mapped.records.Segments = removeAt(m.mapped.records.Segments, code.index)
	notifyUnloaded(m.config.Observers, code.segment.Start)
	m.heap.release(code)
	code.callees = nil
}

func notifyUnloaded(observers []CodeObserver, start uint64) {
	for _, o := range observers {
		o.CodeUnloaded(start)
	}
}

// Function returns the function that c was installed in.
func (c *Code) Function() *Function { return c.function }

// Invalidate says that an assumption of c no longer holds. If c is still its function's body, the function goes back
// to its Loader. A frame of c that waits in a call with a frame state is deoptimized when that call ends, in place
// of going on. A host function that invalidates can rely on this for its own thread. Other threads do the same for
// the frames that they have at their next poll or call of Go.
func (c *Code) Invalidate() {
	f := c.function
	f.machine.lock.Lock()
	defer f.machine.lock.Unlock()
	if c.invalid.Swap(true) {
		return
	}
	if state := f.state.Load(); state.code == c {
		f.become(functionState{loader: state.loader})
	} else {
		f.machine.epoch.Add(1)
	}
}
