package jit

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// An evaluation is one call of an evaluated graph, and its eval.Runtime.
type evaluation struct {
	t       *Thread
	code    *Code
	frame   *eval.Frame
	pending *Deoptimization
}

// errInvalidated ends an evaluation that has a pending deoptimization.
var errInvalidated = errors.New("invalidated")

func (t *Thread) evaluate(code *Code, args, results []uint64) error {
	e := &evaluation{t: t, code: code}
	own := t.scratch(len(results)) // so that callers' slices need not be on the heap
	err := code.program.Run(e, args, own)
	if err == nil {
		copy(results, own)
		return nil
	}
	if thrown, ok := errors.AsType[*eval.Thrown](err); ok {
		return t.Throw(thrown.Ref)
	}
	if trap, ok := errors.AsType[*eval.Trap](err); ok {
		positions := slices.Collect(debuginfo.Inlined(code.graph, code.graph.Name, trap.Pos))
		t.pushGoFrame(goFrame{positions: positions})
		return t.raise(&Trap{trap.Reason, trap.Details, trap.DetailTypes, positions})
	}
	if failed, ok := errors.AsType[*eval.Deoptimized](err); ok {
		e.frame = failed.Frame
		err = e.deoptimizeLater(Deoptimization{Entry: Reexecute, Reason: code.graph.Reason(failed.Node)})
	}
	if e.pending == nil {
		return err
	}
	if err := t.deoptimize(e.pending); err != nil {
		return err
	}
	copy(results, e.pending.Results)
	return nil
}

// suspended runs Go code with the frame visible to the collector and in stack traces.
func (e *evaluation) suspended(frame *eval.Frame, run func() error) error {
	t, mark := e.t, e.t.mark()
	e.frame = frame
	t.pushGoFrame(goFrame{evaluator: e})
	err := run()
	t.checkpoint()
	t.reset(mark)
	return err
}

// Call implements eval.Runtime.
func (e *evaluation) Call(caller *eval.Frame, cell uint64, args, results []uint64) error {
	t, g, call := e.t, e.code.graph, caller.Node()
	callee := t.machine.FunctionAt(cell)
	if callee == nil {
		return fmt.Errorf("%s: %w", g.Callee(call).Name, ErrFreed)
	}
	err := e.suspended(caller, func() error { return t.Call(t.ctx, callee, args, results) })
	switch thrown := errors.Is(err, ErrThrown); {
	case !e.code.invalid.Load() || g.State(call) == nodes.None:
	case err == nil:
		carried := t.rootedValues(callee.signature.Results, slices.Clone(results))
		return e.deoptimizeLater(Deoptimization{Entry: TakeResults, Carried: carried})
	case thrown && g.Op(g.Next(call)) == nodes.Catch:
		return e.deoptimizeLater(Deoptimization{Entry: TakeException, Carried: t.carriedException()})
	}
	return e.translate(err)
}

// Allocate implements eval.Runtime.
func (e *evaluation) Allocate(caller *eval.Frame, class uint64, length int64) (ref uint64, err error) {
	hook := e.t.machine.config.Allocate
	if hook == nil {
		return 0, fmt.Errorf("%s allocates, but no allocator was configured", e.code.graph.Name)
	}
	err = e.suspended(caller, func() (err error) {
		ref, err = hook(e.t, class, length)
		return err
	})
	return ref, e.translate(err)
}

// Poll implements eval.Runtime.
func (e *evaluation) Poll() error {
	e.t.checkpoint()
	return e.t.ctx.Err()
}

func (e *evaluation) translate(err error) error {
	if err != nil && errors.Is(err, ErrThrown) {
		return &eval.Thrown{Ref: e.t.TakeException()}
	}
	return err
}

// deoptimizeLater decodes the current node's state. It lays the values out as a stack frame and describes that in a
// table, so that both engines share one decoder.
func (e *evaluation) deoptimizeLater(d Deoptimization) error {
	g := e.code.graph
	state := g.State(e.frame.Node())
	var stack spilledFrame
	var leaves []debuginfo.Value
	for _, n := range debuginfo.AppendLeaves(nil, g, state) {
		typ := g.Type(n)
		leaves = append(leaves, debuginfo.StackValue(typ, len(stack)))
		for _, lane := range e.frame.Lanes(n) {
			stack = binary.LittleEndian.AppendUint64(stack, lane)[:len(stack)+typ.Size()/typ.Lanes()]
		}
	}
	var b debuginfo.Builder
	b.Reset(g, Arch)
	b.Safepoint(0, debuginfo.Deoptimize, nodes.NoPos)
	b.State(state, leaves)
	table := b.Finish(len(stack))

	d.Code, e.pending = e.code, &d
	e.t.decode(&d, table, &table.Safepoints[0], stack)
	return errInvalidated
}

type spilledFrame []byte

func (f spilledFrame) Stack(offset, size int) []byte   { return f[offset:][:size] }
func (spilledFrame) Register(abi.Register, int) []byte { return nil }
func (spilledFrame) Memory(uint64, int) []byte         { return nil }
