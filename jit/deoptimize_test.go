package jit_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

func TestFailedSpeculationHandsOverItsFrames(t *testing.T) {
	onEachEngine(t, func(w *world) {
		h := newHeap()
		f := w.define("f", takes(nodes.I32, ref, nodes.F64), func(b *nodes.Builder) {
			b.At("f.x", 5, 0)
			outer := b.NewState(11, nodes.None, b.Param(1), b.Int(nodes.I8, -1))
			b.At("f.x", 6, 0)
			b.SetState(b.NewState(22, outer, b.Neg(b.Param(0)), nodes.None, b.Param(2)))
			b.Speculate(b.Lt(b.Param(0), b.Int(nodes.I32, 10)), nodes.FirstUserReason)
			b.Return(b.Int(i64, 1))
		})
		caller := w.define("caller", takes(nodes.I32, ref), func(b *nodes.Builder) {
			result := b.Call(f.Callee(), b.Param(0), b.Param(1), b.Const(nodes.F64, 0x4000))
			b.Return(b.Add(result, contents(b, b.Param(1))))
		})
		w.onDeoptimize = func(t *jit.Thread, d *jit.Deoptimization) error {
			h.allocate(t, 0)
			inner, outer := d.Frames[0], d.Frames[1]
			got := fmt.Sprintf("%v %v %d %x %v %x, %v %d %x", d.Reason, inner.Position, inner.Aux,
				inner.Values[0].Bits(), inner.Values[1].Type, inner.Values[2].Bits(), outer.Position, outer.Aux, outer.Values[1].Bits())
			if want := "reason 16 f (f.x:6) 22 fffffff0 void 4000, f (f.x:5) 11 ff"; got != want || d.Code != f.Code() {
				w.Errorf("got %s, want %s", got, want)
			}
			d.Results[0] = 2 * *h.cell(outer.Values[0].Bits())
			return nil
		}
		w.expect(caller, words(3, h.place(100)), 101)
		w.expect(caller, words(16, h.place(100)), 300)
	})
}

// Every frame of a recursion is invalidated at once, and then gets a result or an exception.
func TestInvalidatedFramesGoOnInContinuations(t *testing.T) {
	for _, throws := range []bool{false, true} {
		onEachEngine(t, func(w *world) {
			h := newHeap()
			allocate := w.allocator(h).Callee()
			f := w.machine.Declare("f", takes(i64))
			invalidate := w.host("invalidate", takes(), func(t *jit.Thread, _, results []uint64) error {
				f.Code().Invalidate()
				results[0] = *h.cell(h.allocate(t, 1000))
				if throws {
					return t.Throw(h.allocate(t, 2000))
				}
				return nil
			})
			f.SetLazy(func(_ *jit.Thread, f *jit.Function) error {
				w.install(f, func(b *nodes.Builder) {
					n := b.Param(0)
					b.If(b.Eq(n, b.Int(i64, 0)), func() { b.Return(b.Call(invalidate.Callee())) })
					boxed := b.Call(allocate, n)
					b.SetState(b.NewState(0, b.NewState(0, nodes.None, boxed), nodes.None))
					catching(b, func() {
						b.Call(f.Callee(), b.Sub(n, b.Int(i64, 1)))
						b.Return(b.Int(i64, -1))
					}, func(nodes.ID) nodes.ID { return b.Int(i64, -1) })
				})
				return nil
			})
			passOn := w.define("passOn", takes(i64), func(b *nodes.Builder) {
				b.Call(allocate, b.Param(0))
				b.Return(b.Param(0))
			})
			add := w.define("add", takes(ref, i64), func(b *nodes.Builder) { b.Return(b.Add(contents(b, b.Param(0)), b.Param(1))) })
			handle := w.define("handle", takes(ref, ref), func(b *nodes.Builder) {
				b.Return(b.Add(contents(b, b.Param(0)), contents(b, b.Param(1))))
			})
			w.onDeoptimize = func(t *jit.Thread, d *jit.Deoptimization) error {
				return d.Continue(t, func(frame *jit.Frame, entry jit.Entry) (*jit.Function, error) {
					if frame == &d.Frames[0] {
						return map[jit.Entry]*jit.Function{jit.TakeResults: passOn}[entry], nil
					}
					return map[jit.Entry]*jit.Function{jit.TakeResults: add, jit.TakeException: handle}[entry], nil
				})
			}
			want := map[bool]uint64{false: 1010, true: 2010}[throws]
			w.expect(f, words(4), want)
			w.expect(f, words(4), want)
		})
	}
}

func TestUnallocatedObjectsAndVectorsAreHandedOver(t *testing.T) {
	onEachEngine(t, func(w *world) {
		h := newHeap()
		f := w.define("f", takes(ref, nodes.I16), func(b *nodes.Builder) {
			virtual := func(class uint64) nodes.ID { return b.Make(nodes.Spec{Op: nodes.Virtual, Type: ref, Aux: class}) }
			fields := func(args ...nodes.ID) nodes.ID {
				return b.Make(nodes.Spec{Op: nodes.Fields, Type: ref, Aux: 3}, args...)
			}
			first, second := virtual(1), virtual(2)
			lanes := b.Convert(nodes.Broadcast, nodes.I16.Vector(8), b.Param(1))
			b.SetState(b.NewState(0, nodes.None, first, first, lanes, fields(first, second), fields(second, first, b.Param(0))))
			b.Deoptimize(nodes.FirstUserReason)
		})
		w.onDeoptimize = func(t *jit.Thread, d *jit.Deoptimization) error {
			for _, o := range d.Objects {
				o.Materialize(h.allocate(t, 10*o.Class+o.Aux))
			}
			h.allocate(t, 0)
			values := d.Frames[0].Values
			second := values[0].Object.Fields[0]
			got := fmt.Sprint(*h.cell(values[0].Bits()), values[1].Bits() == values[0].Object.Ref(), values[2].Lanes,
				*h.cell(second.Bits()), second.Object.Fields[0].Bits() == values[0].Bits(), *h.cell(second.Object.Fields[1].Bits()))
			if want := "13 true [9 9 9 9 9 9 9 9] 23 true 100"; got != want {
				w.Errorf("got %s, want %s", got, want)
			}
			return nil
		}
		w.expect(f, words(h.place(100), 9), 0)
	})
}

func TestInvalidationReachesAnotherThread(t *testing.T) {
	onEachEngine(t, func(w *world) {
		f := w.machine.Declare("f", takes())
		wait := w.host("wait", takes(), func(_ *jit.Thread, _, results []uint64) error {
			done := make(chan bool)
			go func() {
				f.Code().Invalidate()
				close(done)
			}()
			<-done
			results[0] = 5
			return nil
		})
		w.install(f, func(b *nodes.Builder) {
			b.SetState(b.NewState(0, nodes.None))
			b.Return(b.Call(wait.Callee()))
		})
		w.onDeoptimize = func(_ *jit.Thread, d *jit.Deoptimization) error {
			d.Results[0] = 100 + d.Carried[0].Bits()
			return nil
		}
		w.expect(f, nil, 105)
		if _, err := w.call(f); !errors.Is(err, jit.ErrNoBody) || w.machine.Usage().CodeBytes != 0 {
			w.Errorf("got %v with %+v", err, w.machine.Usage())
		}
	})
}
