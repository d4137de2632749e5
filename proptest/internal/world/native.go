package world

import (
	"context"
	"errors"
	"time"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// Installed is a compiled function in the world's machine. Free it after use.
type Installed struct {
	*jit.Function
	w *World
}

// Install loads what a compiler made of a graph.
func (w *World) Install(signature nodes.Signature, body jit.Body) (*Installed, error) {
	if w.thread == nil {
		thread, err := w.machine.NewThread()
		if err != nil {
			return nil, err
		}
		w.thread = thread
	}
	f := w.machine.Declare("subject", signature)
	if _, err := f.Install(body); err != nil {
		f.Free()
		return nil, err
	}
	return &Installed{f, w}, nil
}

// errEnded unwinds a run whose ending a hook has taken down.
var errEnded = errors.New("the run has ended")

// Run implements Subject.
func (f *Installed) Run(shape Shape, in Input, out *Outcome) error {
	const patience = 10 * time.Second // for a run that should take microseconds
	w := f.w
	if err := w.prepare(shape, in, f.Signature()); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	switch err := w.thread.Call(ctx, f.Function, w.args, w.results); {
	case err == nil:
		w.ending.begin(returned, 0)
		w.ending.addAll(f.Signature().Results, w.results)
	case errors.Is(err, jit.ErrThrown):
		w.ending.begin(threw, 0)
		w.ending.add(nodes.Ref, w.thread.TakeException())
	case errors.Is(err, context.DeadlineExceeded):
		return ErrTooLong
	case !errors.Is(err, errEnded):
		return err
	}
	w.record(out)
	return nil
}

func (w *World) nativeHost(host Host) jit.Host {
	return func(t *jit.Thread, args, results []uint64) error {
		err := w.call(host, t.VisitRoots, args, results)
		if thrown, ok := errors.AsType[*eval.Thrown](err); ok {
			return t.Throw(thrown.Ref)
		}
		return err
	}
}

func (w *World) trapped(_ *jit.Thread, trap *jit.Trap) error {
	w.ending.begin(trapped, trap.Reason)
	w.ending.addAll(trap.DetailTypes, trap.Details)
	return errEnded
}

func (w *World) deoptimized(_ *jit.Thread, d *jit.Deoptimization) error {
	for _, o := range d.Objects {
		object, err := w.allocate(nodes.Type(o.Class), o.Aux)
		if err != nil {
			return err
		}
		o.Materialize(object)
	}
	for _, o := range d.Objects {
		w.fillVirtual(o.Ref(), func(field int) uint64 { return o.Fields[field].Bits() })
	}
	w.ending.begin(deoptimized, 0)
	for _, frame := range d.Frames {
		w.ending.add(nodes.I64, frame.Aux)
		for _, value := range frame.Values {
			if value.Type != nodes.Void {
				w.ending.add(value.Type, value.Lanes...)
			}
		}
	}
	return errEnded
}

func (w *World) allocated(t *jit.Thread, class uint64, length int64) (uint64, error) {
	return w.newObject(t.VisitRoots, class, uint64(length))
}
