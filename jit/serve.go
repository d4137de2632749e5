package jit

import (
	"errors"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/internal/live"
)

// base returns the stack pointer with which Go calls f.
func (t *Thread) base(f *Function) uint64 { return (t.top - f.stackBytes) &^ 15 }

// start runs f's machine code until it first stops.
func (t *Thread) start(f *Function, args []uint64) {
	r := &t.registers
	r.sp, r.cell = t.base(f), f.Cell()
	t.pass(f.params, r.sp, args)
	t.stack.Running = true
	enter(r)
}

// finish ends a run whose function f has returned.
func (t *Thread) finish(f *Function, results []uint64) {
	t.stack.Running = false
	t.receive(f.results, t.registers.sp, results)
}

// serve does what generated code stopped for, and runs it again, until f has returned or failed.
func (t *Thread) serve(f *Function, results []uint64) error {
	r, mark := &t.registers, t.mark()
	for r.stop != stopReturn {
		if r.stop == stopDiverted {
			r.pc = t.machine.stubs.divert
		}
		t.suspend(live.Frame{PC: r.pc, SP: r.sp})
		next, err := t.serveStop(f)
		if err != nil {
			if next, err = t.unwind(mark, err); err != nil {
				return err
			}
		}
		t.checkpoint()
		at := t.innermost()
		r.pc, r.sp = at.PC, at.SP
		t.stack.Running = true
		t.reset(mark)
		next(r)
	}
	t.finish(f, results)
	return nil
}

// A continuation is one of the routines that switch back to generated code. The registers are ready for it.
type continuation func(*registers)

func (t *Thread) suspend(f live.Frame) {
	t.stack.Suspended = append(t.stack.Suspended, f)
	t.stack.Running = false
	t.top = f.SP - goCallBytes
}

// innermost returns the frame that will continue. A checkpoint may change its PC, and unwinding replaces it.
func (t *Thread) innermost() *live.Frame { return &t.stack.Suspended[len(t.stack.Suspended)-1] }

func (t *Thread) serveStop(entered *Function) (continuation, error) {
	switch t.registers.stop {
	case stopCall:
		return t.serveCall()
	case stopOverflow:
		return nil, t.overflow(entered)
	}
	f, _ := t.innermostFrame()
	switch f.safepoint.Kind {
	case debuginfo.Poll:
		t.registers.fuel = fuelPerPoll
		return resumeAll, t.ctx.Err()
	case debuginfo.Throw:
		return nil, t.Throw(t.details(&f)[0])
	case debuginfo.Trap:
		return nil, t.raise(t.trapAt(&f))
	case debuginfo.Deoptimize:
		return resume, t.deoptimizeFrame(&f, Reexecute)
	}
	return resume, t.deoptimizeFrame(&f, TakeResults)
}

// serveCall runs a callee that has no machine code, or none yet.
func (t *Thread) serveCall() (continuation, error) {
	// The calling code keeps its callees alive.
	callee := pointerAt[Function](t.registers.cell)
	sp := t.registers.sp
	args := t.scratch(len(callee.params))
	t.receive(callee.params, sp, args)
	// A slow callee could go on for long without using up the fuel.
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	t.roots = append(t.roots, rootSet{callee.signature.Params, args})
	state, err := t.load(callee)
	if err != nil {
		return nil, err
	}
	if state.isNative() {
		t.pass(callee.params, sp, args)
		t.registers.cell = callee.Cell()
		return forward, nil
	}
	results := t.scratch(len(callee.results))
	if err := t.runInGo(state, args, results); err != nil {
		return nil, err
	}
	t.pass(callee.results, sp, results)
	return resume, nil
}

// unwind pops frames of the innermost run until one catches the exception. If none does, or err is no exception, it
// returns the error that ends the run.
func (t *Thread) unwind(run mark, err error) (continuation, error) {
	run.suspended++
	for errors.Is(err, ErrThrown) {
		t.reset(run)
		t.checkpoint()
		f, ok := t.innermostFrame()
		for ok && f.safepoint.Handler == 0 {
			t.pop(&f)
			f, ok = t.innermostFrame()
		}
		if !ok {
			break
		}
		if !f.mustDeoptimize() {
			*t.innermost() = live.Frame{PC: f.code.segment.Start + uint64(f.safepoint.Handler), SP: f.SP}
			t.registers.passed[0] = t.TakeException()
			return resume, nil
		}
		if err = t.deoptimizeFrame(&f, TakeException); err == nil {
			return resume, nil
		}
	}
	return nil, err
}
