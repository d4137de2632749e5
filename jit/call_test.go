package jit_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

func TestArgumentsAndResultsOverflowToTheStack(t *testing.T) {
	var forward nodes.Signature
	var args []uint64
	for i := range 40 {
		typ := []nodes.Type{nodes.F64, nodes.I8, nodes.F32, i64, nodes.Bool, nodes.F64, nodes.I32, nodes.I16}[i%8]
		forward.Params = append(forward.Params, typ)
		args = append(args, typ.Truncate(0x3f9e_3779_397f_4a7c*uint64(i+1)>>2))
	}
	forward.Results = slices.Clone(forward.Params)
	slices.Reverse(forward.Results)
	want := slices.Clone(args)
	slices.Reverse(want)

	onEachEngine(t, func(w *world) {
		reverse := w.host("reverse", forward, func(_ *jit.Thread, args, results []uint64) error {
			copy(results, args)
			slices.Reverse(results)
			return nil
		})
		relay := func(to *jit.Function) func(*nodes.Builder) {
			return func(b *nodes.Builder) {
				var params []nodes.ID
				for i := range args {
					params = append(params, b.Param(i))
				}
				b.Return(b.Results(to.Callee(), b.Call(to.Callee(), params...))...)
			}
		}
		lazy := w.machine.Declare("lazy", forward)
		lazy.SetLazy(func(_ *jit.Thread, f *jit.Function) error {
			w.install(f, relay(reverse))
			return nil
		})
		outer := w.define("outer", forward, relay(lazy))
		w.expect(outer, args, want...)
		w.expect(outer, args, want...)
	})
}

// countdown defines n + countdown(n-1), with the recursion going through next.
func countdown(next *jit.Function) func(*nodes.Builder) {
	return func(b *nodes.Builder) {
		n := b.Param(0)
		b.If(b.Eq(n, b.Int(i64, 0)), func() { b.Return(n) })
		b.At("sum.x", 2, 0)
		b.Return(b.Add(n, b.Call(next.Callee(), b.Sub(n, b.Int(i64, 1)))))
	}
}

func TestRecursionOverflowsAndRecovers(t *testing.T) {
	for _, throughGo := range []bool{false, true} {
		onEachEngine(t, func(w *world) {
			sum := w.machine.Declare("sum", takes(i64))
			next := sum
			if throughGo {
				next = w.host("again", takes(i64), func(t *jit.Thread, args, results []uint64) error {
					return t.Call(t.Context(), sum, args, results)
				})
			}
			w.install(sum, countdown(next))
			for range 2 {
				w.expect(sum, words(300), 45150)
				_, err := w.call(sum, 1<<40)
				if _, ok := errors.AsType[*jit.Trap](err); !ok || err.Error() != "stack overflow in sum (sum.x:2)" {
					w.Errorf("got %v", err)
				}
			}
		})
	}
}

func TestOverflowHookHasRoomAndCanThrow(t *testing.T) {
	onEachEngine(t, func(w *world) {
		h, sum := newHeap(), w.machine.Declare("sum", takes(i64))
		w.install(sum, countdown(sum))
		w.onTrap = func(t *jit.Thread, _ *jit.Trap) error {
			result := words(0)
			if err := t.Call(t.Context(), sum, words(100), result); err != nil {
				return err
			}
			return t.Throw(h.allocate(t, result[0]))
		}
		main := w.define("main", takes(), func(b *nodes.Builder) {
			catching(b, func() { b.Return(b.Call(sum.Callee(), b.Int(i64, -1))) }, func(e nodes.ID) nodes.ID { return contents(b, e) })
		})
		w.expect(main, nil, 5050)
		w.expect(main, nil, 5050)
	})
}

func TestTrapHasDetailsAndPosition(t *testing.T) {
	onEachEngine(t, func(w *world) {
		f := w.define("check", takes(nodes.I32), func(b *nodes.Builder) {
			b.At("check.x", 7, 3)
			b.Guard(b.Below(b.Param(0), b.Int(nodes.I32, 10)), nodes.OutOfBounds, b.Param(0), b.Int(nodes.I32, 10))
			b.Return(b.Int(i64, 1))
		})
		w.expect(f, words(9), 1)
		if _, err := w.call(f, 0xffff_fffe); err == nil || err.Error() != "index out of range [-2] with length 10 in check (check.x:7)" {
			w.Errorf("got %v", err)
		}
	})
}

func TestObjectsMoveUnderFramesAndExceptions(t *testing.T) {
	onEachEngine(t, func(w *world) {
		h := newHeap()
		allocate := w.allocator(h).Callee()
		thrower := w.define("thrower", takes(ref), func(b *nodes.Builder) {
			b.Call(allocate, b.Int(i64, 0))
			b.Throw(b.Param(0))
		})
		relay := w.host("relay", takes(ref), func(t *jit.Thread, args, results []uint64) error {
			h.allocate(t, 0)
			err := t.Call(t.Context(), thrower, args, results)
			h.allocate(t, 0)
			return err
		})
		lazy := w.machine.Declare("lazy", takes(ref))
		lazy.SetLazy(func(t *jit.Thread, f *jit.Function) error {
			h.allocate(t, 0)
			w.install(f, func(b *nodes.Builder) { b.Return(b.Call(relay.Callee(), b.Param(0))) })
			return nil
		})
		main := w.define("main", takes(), func(b *nodes.Builder) {
			kept := b.Call(allocate, b.Int(i64, 40))
			thrown := b.Call(allocate, b.Int(i64, 2))
			catching(b, func() { b.Return(b.Call(lazy.Callee(), thrown)) },
				func(e nodes.ID) nodes.ID { return b.Add(contents(b, kept), contents(b, e)) })
		})
		w.expect(main, nil, 42)

		if _, err := w.call(lazy, h.place(7)); !errors.Is(err, jit.ErrThrown) || *h.cell(w.thread.TakeException()) != 7 {
			w.Errorf("an uncaught exception gave %v", err)
		}
	})
}

func TestFramesShowInlinedCallsAndTheTrap(t *testing.T) {
	onEachEngine(t, func(w *world) {
		var trace []string
		w.onTrap = func(t *jit.Thread, _ *jit.Trap) error {
			for p := range t.Frames() {
				trace = append(trace, p.String())
			}
			return nil
		}
		inner := w.define("inner", takes(), func(b *nodes.Builder) {
			b.At("a.x", 1, 0)
			b.Trap(nodes.NullReference)
		})
		relay := w.host("relay", takes(), func(t *jit.Thread, args, results []uint64) error {
			return t.Call(t.Context(), inner, args, results)
		})
		outer := w.define("outer", takes(), func(b *nodes.Builder) {
			b.At("a.x", 3, 0)
			g := b.Graph()
			b.SetPos(g.AddPosition(nodes.Position{Source: g.AddSource(nodes.Source{Name: "inlined", File: "b.x"}), Line: 2, Caller: b.Pos()}))
			b.Return(b.Call(relay.Callee()))
		})
		if _, err := w.call(outer); err == nil || fmt.Sprint(trace) != "[inner (a.x:1) inlined (b.x:2) outer (a.x:3)]" {
			w.Errorf("got %v with the trace %v", err, trace)
		}
	})
}

func TestErrorsAndPanicsPassHandlers(t *testing.T) {
	onEachEngine(t, func(w *world) {
		failure := errors.New("no")
		moody := w.host("moody", takes(i64), func(_ *jit.Thread, args, results []uint64) error {
			if args[0] == 2 {
				panic(failure)
			}
			results[0] = 5
			return []error{nil, failure}[args[0]]
		})
		f := w.define("f", takes(i64), func(b *nodes.Builder) {
			catching(b, func() { b.Return(b.Call(moody.Callee(), b.Param(0))) }, func(nodes.ID) nodes.ID { return b.Int(i64, 0) })
		})
		if _, err := w.call(f, 1); !errors.Is(err, failure) {
			w.Errorf("got %v", err)
		}
		for range 5000 { // enough to use the stack up, if a panic left anything on it
			func() {
				defer func() {
					if got := recover(); got != any(failure) {
						w.Fatalf("recovered %v", got)
					}
				}()
				_, _ = w.call(f, 2)
			}()
		}
		w.expect(f, words(0), 5)
	})
}

func TestEndlessWorkLetsGoRunAndIsCancelled(t *testing.T) {
	bodies := map[string]func(b *nodes.Builder, self nodes.Callee){
		"loop": func(b *nodes.Builder, _ nodes.Callee) {
			head := b.Label()
			b.BindLoop(head)
			b.Jump(head)
		},
		"recursion": func(b *nodes.Builder, self nodes.Callee) {
			b.If(b.Eq(b.Param(0), b.Int(i64, 0)), func() { b.Return(b.Param(0)) })
			less := b.Sub(b.Param(0), b.Int(i64, 1))
			b.Return(b.Add(b.Call(self, less), b.Call(self, less)))
		},
	}
	for name, build := range bodies {
		onEachEngine(t, func(w *world) {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			start := w.host("start", takes(), func(*jit.Thread, []uint64, []uint64) error {
				go func() {
					runtime.GC()
					cancel()
				}()
				return nil
			})
			endless := w.machine.Declare(name, takes(i64))
			w.install(endless, func(b *nodes.Builder) { build(b, endless.Callee()) })
			main := w.define("main", takes(), func(b *nodes.Builder) {
				b.Call(start.Callee())
				b.Return(b.Call(endless.Callee(), b.Int(i64, 100)))
			})
			if err := w.thread.Call(ctx, main, nil, words(0)); !errors.Is(err, context.Canceled) {
				w.Errorf("%s: got %v", name, err)
			}
		})
	}
}

func TestPollsKeepRegisters(t *testing.T) {
	const rounds, accumulators = 100_000, 15
	onEachEngine(t, func(w *world) {
		f := w.define("f", takes(i64), func(b *nodes.Builder) {
			types := []nodes.Type{i64, nodes.F64}
			var sums []nodes.Var
			for i := range 2 * accumulators {
				sums = append(sums, b.Var(b.Int(types[i%2], 0)))
			}
			b.For(b.Int(i64, 0), b.Param(0), func(nodes.ID) {
				for i, sum := range sums {
					b.Set(sum, b.Add(b.Get(sum), b.Int(types[i%2], int64(i+1))))
				}
			})
			total := b.Int(i64, 0)
			for i := 0; i < len(sums); i += 2 {
				total = b.Add(total, b.Add(b.Get(sums[i]), b.Convert(nodes.FloatToInt, i64, b.Get(sums[i+1]))))
			}
			b.Return(total)
		})
		w.expect(f, words(rounds), rounds*accumulators*(2*accumulators+1))
	})
}

func TestMisuseIsAnError(t *testing.T) {
	onEachEngine(t, func(w *world) {
		check := func(err error, want string) {
			w.Helper()
			if err == nil || !strings.Contains(err.Error(), want) {
				w.Errorf("got %v, want %q", err, want)
			}
		}
		callee := w.machine.Declare("callee", takes())
		caller := w.machine.Declare("caller", takes())
		body := w.body(caller, func(b *nodes.Builder) { b.Return(b.Call(callee.Callee())) })
		_, err := w.machine.Declare("other", takes(i64)).Install(body)
		check(err, "has the signature")
		stranger := jit.NewMachine(jit.Config{}).Declare("stranger", takes())
		_, err = stranger.Install(body)
		check(err, "declared elsewhere")
		_, err = w.call(stranger)
		check(err, "another machine")

		if _, err := caller.Install(body); err != nil {
			w.Fatal(err)
		}
		_, err = w.call(caller, 1)
		check(err, "has 0 parameters")
		_, err = w.call(caller)
		check(err, "callee: function is declared but not defined")
		callee.SetLazy(func(*jit.Thread, *jit.Function) error { return nil })
		_, err = w.call(caller)
		check(err, "supplied no body")
		callee.Free()
		runtime.GC()
		_, err = w.call(caller)
		check(err, "callee: function has been freed")
		w.thread.Close()
		_, err = w.call(caller)
		check(err, "closed")
	})
}

func TestTheEvaluatorAllocatesThroughTheHook(t *testing.T) {
	w, h := newWorld(t, evaluated), newHeap()
	w.machine = jit.NewMachine(jit.Config{Allocate: func(t *jit.Thread, class uint64, length int64) (uint64, error) {
		return h.allocate(t, class*uint64(length)), nil
	}})
	f := w.define("f", takes(), func(b *nodes.Builder) {
		first := b.Make(nodes.Spec{Op: nodes.Allocate, Type: ref, Aux: 2}, b.Int(nodes.I32, 3))
		second := b.Make(nodes.Spec{Op: nodes.Allocate, Type: ref, Aux: 4}, b.Int(nodes.I32, 9))
		b.Return(b.Add(contents(b, first), contents(b, second)))
	})
	if got := words(0); w.machine.Call(t.Context(), f, nil, got) != nil || got[0] != 42 {
		t.Errorf("got %d", got[0])
	}
}
