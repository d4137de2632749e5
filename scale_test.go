package goblet_test

import (
	"context"
	"flag"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

var scale = flag.Int("scale", 1, "multiplies the sizes of the huge functions; 20 gives those of docs/limits.md")

// huge builds a function of an integer and a slice, which returns x.
type huge struct {
	*goblet.Builder
	x        nodes.Var
	callback goblet.Func1[int64, int64]
}

const hugeSlice = 8

func (h huge) number(i int) nodes.ID { return h.Int(i64, int64(i)) }

func (h huge) element(i int) goblet.Value { return h.Arg(1).Index(h.number(i % hugeSlice)) }

// mix changes x in a way that no rule shortens.
func (h huge) mix(value nodes.ID) { h.Set(h.x, h.Xor(h.Mul(h.Get(h.x), h.Get(h.x)), value)) }

func (h huge) times(count int, body func(i int)) {
	for i := range count {
		body(i)
	}
}

func (h huge) overSlice(body func(i nodes.ID)) { h.For(h.number(0), h.Arg(1).Len(), body) }

func (h huge) chain(count int) { h.times(count/2, func(int) { h.mix(h.Param(0)) }) }

func (h huge) variables(count int) []nodes.Var {
	vars := make([]nodes.Var, count)
	for i := range vars {
		h.mix(h.number(i))
		vars[i] = h.Var(h.Get(h.x))
	}
	return vars
}

func (h huge) cases(count int, value nodes.ID, body func(i int)) {
	done, cases := h.Label(), make([]nodes.SwitchCase, count)
	for i := range cases {
		cases[i] = nodes.SwitchCase{Value: int64(i*i/500*7919 + i), Label: h.Label()}
	}
	h.Switch(value, cases, done)
	for i, c := range cases {
		if h.Bind(c.Label) {
			body(i)
			h.Jump(done)
		}
	}
	h.Bind(done)
}

func (h huge) nest(depth int, level func(inside func())) {
	if depth > 0 {
		level(func() { h.nest(depth-1, level) })
	}
}

// unknownTrue is true, which the builder cannot tell and the optimizer can.
func (h huge) unknownTrue() nodes.ID {
	h.element(0).Set(h.number(1))
	return h.Eq(h.element(0).Get(), h.number(1))
}

var hugeFunctions = []struct {
	name  string
	size  int
	build func(h huge, size int)
}{
	{"chain", 50_000, huge.chain},
	{"chain in a loop", 5_000, func(h huge, size int) {
		h.overSlice(func(i nodes.ID) { h.chain(size); h.Arg(1).Index(i).Set(h.Get(h.x)) })
	}},
	{"sum", 2_000, func(h huge, size int) {
		h.times(size, func(i int) { h.Set(h.x, h.Add(h.Add(h.Get(h.x), h.number(i)), h.Div(h.number(i), h.Param(0)))) })
	}},
	{"sum in a loop", 1_000, func(h huge, size int) {
		h.overSlice(func(at nodes.ID) {
			h.times(size, func(i int) { h.Set(h.x, h.Add(h.Get(h.x), h.Xor(h.Arg(1).Index(at).Get(), h.number(i)))) })
		})
	}},
	{"accesses", 1_000, func(h huge, size int) {
		h.times(size, func(i int) {
			at := h.Arg(1).Index(h.And(h.Get(h.x), h.number(hugeSlice-1)))
			h.mix(at.Get())
			h.element(i).Set(h.Get(h.x))
		})
	}},
	{"needless guards", 1_000, func(h huge, size int) {
		h.times(size, func(i int) {
			h.mix(h.Div(h.Get(h.x), h.Param(0)))
			h.Store(h.Arg(1).Parts()[0], h.And(h.Get(h.x), h.number(0)), h.Get(h.x), nodes.Access{Volatile: true})
		})
	}},
	{"switch", 500, func(h huge, size int) {
		h.cases(size, h.Param(0), func(i int) { h.mix(h.element(i).Get()); h.mix(h.number(i)) })
	}},
	{"switch in a loop", 500, func(h huge, size int) {
		h.overSlice(func(at nodes.ID) { h.cases(size, h.Arg(1).Index(at).Get(), func(i int) { h.mix(h.number(i)) }) })
	}},
	{"state machine", 500, func(h huge, size int) {
		state := h.Var(h.number(0))
		h.While(func() nodes.ID { return h.Lt(h.Get(state), h.number(9)) }, func() {
			h.cases(size, h.Get(state), func(i int) { h.mix(h.number(i)); h.Set(state, h.number(i+1)) })
		})
	}},
	{"equality tests", 500, func(h huge, size int) {
		h.times(size, func(i int) { h.If(h.Eq(h.Param(0), h.number(3*i)), func() { h.Return(h.element(i).Get()) }) })
	}},
	{"selects", 500, func(h huge, size int) {
		h.times(size, func(i int) { h.If(h.Lt(h.Get(h.x), h.number(i)), func() { h.mix(h.number(i)) }) })
	}},
	{"diamonds", 500, func(h huge, size int) {
		h.times(size, func(i int) {
			h.IfElse(h.Lt(h.Get(h.x), h.number(i)), func() { h.mix(h.element(i).Get()) }, func() { h.element(i).Set(h.Get(h.x)) })
		})
	}},
	{"decided diamonds", 500, func(h huge, size int) {
		h.times(size, func(i int) {
			h.If(h.unknownTrue(), func() { h.mix(h.element(1 + i%7).Get()); h.element(2).Set(h.Get(h.x)) })
		})
	}},
	{"flags", 500, func(h huge, size int) {
		flag := h.Var(h.Lt(h.Param(0), h.number(5)))
		h.times(size, func(i int) {
			h.IfElse(h.Get(flag),
				func() { h.element(i).Set(h.Param(0)); h.Set(flag, h.Eq(h.element(i+1).Get(), h.number(i))) },
				func() { h.element(i).Set(h.number(i)); h.Set(flag, h.Int(nodes.Bool, 1)) })
		})
	}},
	{"loops in a row", 150, func(h huge, size int) {
		h.times(size, func(int) { h.overSlice(func(i nodes.ID) { h.Set(h.x, h.Add(h.Get(h.x), h.Arg(1).Index(i).Get())) }) })
	}},
	{"dead loops", 150, func(h huge, size int) {
		h.times(size, func(i int) {
			h.If(h.Not(h.unknownTrue()), func() { h.overSlice(func(i nodes.ID) { h.mix(h.Arg(1).Index(i).Get()) }) })
			h.mix(h.number(i))
		})
	}},
	{"nested loops", 10, func(h huge, size int) {
		h.nest(size, func(inside func()) {
			h.For(h.number(0), h.And(h.Param(0), h.number(1)), func(i nodes.ID) { h.mix(h.Arg(1).Index(i).Get()); inside() })
		})
	}},
	{"nested counted loops", 10, func(h huge, size int) {
		h.nest(size, func(inside func()) {
			h.For(h.number(0), h.element(1).Get(), func(i nodes.ID) { h.mix(h.Arg(1).Index(i).Get()); inside() })
		})
	}},
	{"nested branches", 250, func(h huge, size int) {
		h.nest(size, func(inside func()) {
			h.If(h.Not(h.Eq(h.element(4).Get(), h.Get(h.x))), func() { h.mix(h.element(3).Get()); inside(); h.element(2).Set(h.Get(h.x)) })
		})
	}},
	{"loops with two entries", 150, func(h huge, size int) {
		h.times(size, func(int) {
			top, middle, done, i := h.Label(), h.Label(), h.Label(), h.Var(h.number(0))
			h.Branch(h.Lt(h.Get(h.x), h.number(0)), nodes.Unknown, top, middle)
			h.BindLoop(top)
			h.mix(h.Get(i))
			h.Bind(middle)
			h.Set(i, h.Add(h.Get(i), h.number(1)))
			h.Branch(h.Lt(h.Get(i), h.Param(0)), nodes.Unknown, top, done)
			h.Bind(done)
			h.Release(i)
		})
	}},
	{"jumps between states", 500, func(h huge, size int) {
		done, states, steps := h.Label(), make([]nodes.Label, size), h.Var(h.number(0))
		for i := range states {
			states[i] = h.Label()
		}
		for i, state := range states {
			h.BindLoop(state)
			h.mix(h.element(i).Get())
			h.Set(steps, h.Add(h.Get(steps), h.number(1)))
			h.If(h.Lt(h.number(50), h.Get(steps)), func() { h.Jump(done) })
			h.If(h.Lt(h.Get(h.x), h.number(0)), func() { h.Jump(states[(i*i+7919*i+size/2)%size]) })
		}
		h.Bind(done)
	}},
	{"variables", 250, func(h huge, size int) {
		vars := h.variables(size)
		h.overSlice(func(at nodes.ID) {
			h.If(h.Lt(h.Arg(1).Index(at).Get(), h.Get(h.x)), func() {
				for _, v := range vars {
					h.mix(h.Get(v))
					h.Set(v, h.Get(h.x))
				}
			})
		})
	}},
	{"variables and diamonds", 100, func(h huge, size int) {
		vars := h.variables(size)
		for i, v := range vars {
			h.If(h.Lt(h.Get(v), h.element(i).Get()), func() { h.element(i).Set(h.Get(v)); h.Set(v, h.number(i)) })
		}
		for _, v := range vars {
			h.mix(h.Get(v))
		}
	}},
	{"variables and calls", 100, func(h huge, size int) {
		vars := h.variables(size)
		for _, v := range vars {
			h.Set(v, h.Call(h.callback, h.Get(v)).Get())
		}
		for _, v := range vars {
			h.mix(h.Get(v))
		}
	}},
	{"guards with dependents", 1_000, func(h huge, size int) {
		holds := h.unknownTrue()
		h.times(size, func(int) {
			h.Guard(holds, nodes.Panic)
			h.mix(h.Pi(h.Call(h.callback, h.And(h.Get(h.x), h.number(7))).Get(), stamp.Signed(64, 0, 7)))
		})
	}},
	{"expansions", 250, func(h huge, size int) {
		h.times(size, func(i int) {
			x := h.Make(nodes.Spec{Op: nodes.IntToFloat, Type: nodes.F64}, h.Get(h.x))
			h.mix(h.Make(nodes.Spec{Op: nodes.Reinterpret, Type: i64}, h.Op(nodes.Rem, x, h.Float(nodes.F64, float64(i+1)))))
		})
	}},
	{"exits of a loop", 500, func(h huge, size int) {
		done := h.Label()
		h.overSlice(func(at nodes.ID) {
			h.times(size, func(i int) {
				h.mix(h.Arg(1).Index(at).Get())
				h.If(h.Eq(h.Get(h.x), h.number(i)), func() { h.Jump(done) })
			})
		})
		h.Bind(done)
	}},
	{"latches of a loop", 500, func(h huge, size int) {
		head, done, at := h.Label(), h.Label(), h.Var(h.number(0))
		h.BindLoop(head)
		h.If(h.Lt(h.Param(0), h.Get(at)), func() { h.Jump(done) })
		h.Set(at, h.Add(h.Get(at), h.number(1)))
		h.times(size, func(i int) {
			h.mix(h.element(i).Get())
			h.If(h.Eq(h.Get(h.x), h.number(i)), func() { h.Jump(head) })
		})
		h.Jump(head)
		h.Bind(done)
	}},
	{"cases that fall through", 500, func(h huge, size int) {
		done, cases := h.Label(), make([]nodes.SwitchCase, size)
		for i := range cases {
			cases[i] = nodes.SwitchCase{Value: int64(i), Label: h.Label()}
		}
		h.Switch(h.Param(0), cases, done)
		for i, c := range cases {
			h.Bind(c.Label)
			h.mix(h.number(i))
		}
		h.Bind(done)
	}},
	{"cascade of constants", 250, func(h huge, size int) {
		holds := h.Var(h.unknownTrue())
		h.times(size, func(i int) {
			h.IfElse(h.Get(holds),
				func() { h.element(1 + i%7).Set(h.number(i)) },
				func() { h.Set(holds, h.Eq(h.Call(h.callback, h.number(i)).Get(), h.Param(0))) })
		})
	}},
	{"rotating variables", 250, func(h huge, size int) {
		vars := h.variables(size)
		h.overSlice(func(nodes.ID) {
			for i, v := range vars {
				h.Set(v, h.Get(vars[(i+1)%size]))
			}
		})
		h.mix(h.Get(vars[0]))
	}},
}

// runHuge compiles and calls a huge function. It returns the slice, the result, and the bytes that all this allocated.
func runHuge(t *testing.T, c *goblet.Compiler, build func(huge, int), size int) (outcome []int64, allocated uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f := goblet.NewFunc2[int64, []int64, int64](c, "huge")
	defer f.Free()
	identity := goblet.Callback1(c, "identity", func(_ context.Context, x int64) (int64, error) { return x, nil })
	err := f.Define(t.Context(), func(b *goblet.Builder) {
		h := huge{b, b.Var(b.Param(0)), identity}
		build(h, size)
		b.Return(b.Get(h.x))
	})
	if err != nil {
		t.Fatal(err)
	}
	slice := []int64{3, 1, 4, 1, 5, 9, 2, 6}
	result, err := f.Call(t.Context(), 3, slice)
	if err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return append(slice, result), after.TotalAlloc - before.TotalAlloc
}

func TestHugeFunctionsRunRight(t *testing.T) {
	optimizing := must(goblet.NewCompiler())
	reference := must(optimizing.With(goblet.Quick(), goblet.WithEvaluator()))
	for _, f := range hugeFunctions {
		t.Run(f.name, func(t *testing.T) {
			size := f.size * *scale
			got, allocated := runHuge(t, optimizing, f.build, size)
			if want, _ := runHuge(t, reference, f.build, size); !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
			if limit := uint64(*scale) << 26; allocated > limit {
				t.Errorf("compiling allocated %d bytes, which is over %d", allocated, limit)
			}
		})
	}
}

func TestLoopsThatNestTooDeepAreRefused(t *testing.T) {
	f := goblet.NewFunc1[int64, int64](must(goblet.NewCompiler()), "deep")
	err := f.Define(t.Context(), func(b *goblet.Builder) {
		h := huge{Builder: b, x: b.Var(b.Param(0))}
		h.nest(nodes.MaxLoopDepth+1, func(inside func()) {
			h.While(func() nodes.ID { return h.Lt(h.Get(h.x), h.Param(0)) }, func() { h.mix(h.Param(0)); inside() })
		})
		b.Return(b.Get(h.x))
	})
	if err == nil || !strings.Contains(err.Error(), "loops nest 1025 deep, and the limit is 1024") {
		t.Errorf("got %v", err)
	}
}
