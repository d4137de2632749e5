// Package eval is the reference evaluator: the meaning of a graph, which every
// rewrite, phase and back end must keep. It is also the engine on platforms
// without a back end.
//
// A scalar travels as a uint64 of its bits, zero-extended, and a vector as one
// such word for each lane.
package eval

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/goblet-jit/goblet/nodes"
)

// Runtime is the world around a running graph. An error from any method ends
// the run and is returned as it is, except for a *Thrown that a Catch awaits.
type Runtime interface {
	// Call runs the function of a cell. It may move objects, after which the
	// references in args are stale.
	Call(caller *Frame, cell uint64, args, results []uint64) error
	// Allocate returns a zeroed object. The length is 0 if the node has none. It may move objects.
	Allocate(caller *Frame, class uint64, length int64) (uint64, error)
	// Poll is called every so many jumps, so that an endless loop can be stopped.
	Poll() error
}

// Config holds what is fixed when a graph is prepared. Its zero value suits built-in ops.
type Config struct {
	Meanings Meanings
	// Memory returns the bytes at an address, for loads, stores and handles.
	// If it is nil, addresses are those of this process, and are not checked.
	Memory func(address uint64, size int) ([]byte, error)
	// CheckStamps makes it a Fault for a value to lie outside its node's stamp.
	CheckStamps bool
	// AtState, if set, is shown the frame before each node that has a frame state.
	AtState func(*Frame)
}

func processMemory(address uint64, size int) ([]byte, error) {
	word := uintptr(address)
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&word)), size), nil
}

// Trap is the error of a failed Guard, or of a Trap.
type Trap struct {
	Reason      nodes.Reason
	Details     []uint64
	DetailTypes []nodes.Type // one for each of Details
	Pos         nodes.Pos
}

func (t *Trap) Error() string {
	if len(t.Details) == 0 {
		return "trap: " + t.Reason.String()
	}
	return fmt.Sprintf("trap: %v %v", t.Reason, t.Details)
}

// Thrown is the error of an exception that no handler of the graph caught.
type Thrown struct{ Ref uint64 }

func (t *Thrown) Error() string { return fmt.Sprintf("uncaught exception %#x", t.Ref) }

// Deoptimized is the error of a failed Speculate, or of a Deoptimize. The frame
// holds the values of the node's state.
type Deoptimized struct {
	Frame *Frame
	Node  nodes.ID
}

func (d *Deoptimized) Error() string {
	return "deoptimized: " + d.Frame.Graph().Reason(d.Node).String()
}

// Fault is the error of a graph that does what has no meaning, such as dividing
// by zero with no guard before it. Whoever made or changed the graph is at fault.
type Fault struct {
	Function string
	Node     nodes.ID
	Op       string
	Err      error
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s: %v (%s): %v", f.Function, f.Node, f.Op, f.Err)
}

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Err }

func fault(g *nodes.Graph, n nodes.ID, err error) error {
	return &Fault{Function: g.Name, Node: n, Op: g.Info(n).Name, Err: err}
}

var (
	errZeroDivisor = errors.New("no guard kept a zero divisor away")
	errUnreachable = errors.New("it was reached")
	errNoRuntime   = errors.New("it needs a Runtime")
)

// Run prepares a graph of built-in ops, runs it once and returns its results.
// rt may be nil if the graph neither calls nor allocates.
func Run(g *nodes.Graph, rt Runtime, args ...uint64) ([]uint64, error) {
	p, err := Prepare(g, Config{})
	if err != nil {
		return nil, err
	}
	results := make([]uint64, p.resultWords)
	if err := p.Run(rt, args, results); err != nil {
		return nil, err
	}
	return results, nil
}
