package goblet_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

type none = struct{}

const i64 = nodes.I64

func onEachEngine(t *testing.T, test func(t *testing.T, c *goblet.Compiler)) {
	for name, option := range map[string]goblet.Option{
		"optimizing": goblet.Options(), "quick": goblet.Quick(), "evaluator": goblet.WithEvaluator(),
	} {
		t.Run(name, func(t *testing.T) { test(t, must(goblet.NewCompiler(option, goblet.WithChecks()))) })
	}
}

type definable interface {
	Define(context.Context, func(*goblet.Builder)) error
}

func define[F definable](t testing.TB, f F, build func(b *goblet.Builder)) F {
	t.Helper()
	if err := f.Define(t.Context(), build); err != nil {
		t.Fatal(err)
	}
	return f
}

func expect[T any](t *testing.T, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

type everything struct {
	B    bool
	I8   int8
	U8   uint8
	I16  int16
	U16  uint16
	I32  int32
	U32  uint32
	I    int
	U64  uint64
	F32  float32
	F64  float64
	S    string
	none none
	L    []int16
	P    *node
	M    map[int]int
	E, N error
}

type node struct {
	Next  *node
	Value int64
}

func TestEveryTypeSurvivesACallAndACallback(t *testing.T) {
	value := everything{
		true, -8, 200, -1600, 60000, -1 << 31, 1<<32 - 1, -5, math.MaxUint64, 1.5, math.Inf(-1), "text", none{},
		[]int16{1, 2}, &node{Value: 3}, map[int]int{4: 5}, io.EOF, nil,
	}
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		echo := goblet.Callback1(c, "echo", func(_ context.Context, e everything) (everything, error) {
			runtime.GC()
			return e, nil
		})
		f := define(t, goblet.NewFunc1[everything, everything](c, "f"), func(b *goblet.Builder) {
			b.Return(b.Local(b.Call(echo, b.Arg(0).Parts()...)).Parts()...)
		})
		expect(t, value)(f.Call(t.Context(), value))
		expect(t, everything{})(f.Call(t.Context(), everything{}))
		expect(t, value)(echo.Call(t.Context(), value))
	})
}

func TestEachArity(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		zero := goblet.Callback0(c, "zero", func(context.Context) (int8, error) { return -1, nil })
		three := goblet.Callback3(c, "three", func(_ context.Context, a int8, b float32, c bool) (string, error) {
			return fmt.Sprint(a, b, c), nil
		})
		four := goblet.Callback4(c, "four", func(_ context.Context, a none, b string, c uint8, d float64) (string, error) {
			return fmt.Sprint(b, " ", c, d), nil
		})
		f := define(t, goblet.NewFunc4[float32, none, bool, float64, string](c, "f"), func(b *goblet.Builder) {
			n := b.Call(zero).Get()
			b.Return(b.Call(four, append(b.Call(three, n, b.Param(0), b.Param(2)).Parts(), n, b.Param(3))...).Parts()...)
		})
		expect(t, "-1 0.5 true 255 2.25")(f.Call(t.Context(), 0.5, none{}, true, 2.25))
	})
}

func TestNestedFieldsAndElements(t *testing.T) {
	type cell struct {
		Flag bool
		RGB  [3]uint8
		Wide [2]int16
	}
	type inner struct{ Grid [3][5]cell }
	type outer struct {
		Pad int8
		*inner
	}
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		f := define(t, goblet.NewFunc3[[]outer, int8, string, none](c, "f"), func(b *goblet.Builder) {
			i, one := b.Param(1), b.Int(nodes.I32, 1)
			at := b.Arg(0).Index(one).Field("Grid").Index(i).Index(b.Add(i, i))
			at.Field("RGB").Index(i).Set(b.Arg(2).Index(i).Get())
			at.Field("Wide").Index(one).Set(b.Int(nodes.I16, -7))
			at.Field("Flag").Set(b.Not(at.Field("Flag").Get()))
		})
		var got, want inner
		want.Grid[2][4] = cell{true, [3]uint8{2: 'c'}, [2]int16{1: -7}}
		list := []outer{{}, {inner: &got}}
		if _, err := f.Call(t.Context(), list, 2, "abc"); err != nil || got != want {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
		expectError(t, errorOf(f.Call(t.Context(), list[:1], 2, "abc")), "index out of range [1] with length 1 in f")
		expectError(t, errorOf(f.Call(t.Context(), list, -1, "abc")), "[-1] with length 3")
		expectError(t, errorOf(f.Call(t.Context(), list, 2, "ab")), "[2] with length 2")
		expectError(t, errorOf(f.Call(t.Context(), make([]outer, 2), 0, "abc")), "null reference")
	})
}

// The callback cuts the list, so that only the generated frame still has the rest.
func TestPointersThatOnlyGeneratedCodeHasStayAlive(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		var watched weak.Pointer[node]
		collect := goblet.Callback1(c, "collect", func(_ context.Context, cut *node) (none, error) {
			if cut != nil {
				watched, cut.Next = weak.Make(cut.Next), nil
			}
			if runtime.GC(); watched.Value() == nil {
				return none{}, errors.New("collected too early")
			}
			return none{}, nil
		})
		fresh := goblet.Callback0(c, "fresh", func(context.Context) (*node, error) {
			n := &node{Value: 100}
			watched = weak.Make(n)
			return n, nil
		})
		made := define(t, goblet.NewFunc0[int64](c, "made"), func(b *goblet.Builder) {
			n := b.Call(fresh)
			b.Call(collect, b.Null())
			b.Return(n.Field("Value").Get())
		})
		expect(t, int64(100))(made.Call(t.Context()))
		if runtime.GC(); watched.Value() != nil {
			t.Error("a callback's result outlives the call")
		}

		sum := define(t, goblet.NewFunc1[*node, int64](c, "sum"), func(b *goblet.Builder) {
			total, at := b.Var(b.Int(i64, 0)), b.Local(b.Arg(0))
			b.While(func() nodes.ID { return b.Not(at.Field("Next").IsNil()) }, func() {
				next := at.Field("Next").Get()
				b.Call(collect, at.Get())
				at.Set(next)
				b.Set(total, b.Add(b.Get(total), at.Field("Value").Get()))
			})
			b.Return(b.Get(total))
		})
		expect(t, int64(7))(sum.Call(t.Context(), &node{Next: &node{&node{&node{Value: 4}, 2}, 1}}))
	})
}

func growStack(depth int) int {
	var padding [1024]byte
	if depth == 0 {
		return 0
	}
	return growStack(depth-1) + int(padding[depth])
}

func TestArgumentsDoNotLiveOnAStackThatMoves(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		grow := goblet.Callback0(c, "grow", func(context.Context) (int, error) { return growStack(500), nil })
		f := define(t, goblet.NewFunc1[[]int64, none](c, "f"), func(b *goblet.Builder) {
			b.Call(grow)
			b.Arg(0).Index(b.Int(i64, 0)).Set(b.Int(i64, 9))
		})
		var local [1]int64
		if _, err := f.Call(t.Context(), local[:]); err != nil || local[0] != 9 {
			t.Errorf("got %d, %v", local[0], err)
		}
	})
}

func TestCallbacksReenterFailAndPanic(t *testing.T) {
	type key struct{}
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		f := goblet.NewFunc1[int, int](c, "f")
		again := goblet.Callback1(c, "again", func(ctx context.Context, n int) (int, error) {
			switch n {
			case 0:
				return ctx.Value(key{}).(int), nil
			case -10:
				return 0, io.EOF
			case -20:
				panic("in a callback")
			}
			return f.Call(ctx, n-1)
		})
		define(t, f, func(b *goblet.Builder) { b.Return(b.Add(b.Param(0), b.Call(again, b.Param(0)).Get())) })
		ctx := context.WithValue(t.Context(), key{}, 1000)
		if _, err := f.Call(ctx, -1); !errors.Is(err, io.EOF) {
			t.Errorf("got %v", err)
		}
		func() {
			defer func() { expect[any](t, "in a callback")(recover(), nil) }()
			_, _ = f.Call(ctx, -11)
		}()
		expect(t, 1055)(f.Call(ctx, 10))
	})
}

func TestRunawayRecursionIsATrap(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		f := goblet.NewFunc1[int, int](c, "f")
		define(t, f, func(b *goblet.Builder) {
			b.At("f.x", 4, 0)
			b.Return(b.Neg(b.Call(f, b.Param(0)).Get()))
		})
		expectError(t, errorOf(f.Call(t.Context(), 0)), "stack overflow in f (f.x:4)")
	})
}

func TestFreeAndReplace(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		f := goblet.NewFunc0[int](c, "f")
		if _, err := f.Call(t.Context()); !errors.Is(err, jit.ErrNoBody) {
			t.Errorf("got %v", err)
		}
		replace := goblet.Callback0(c, "replace", func(ctx context.Context) (none, error) {
			return none{}, f.Define(ctx, func(b *goblet.Builder) { b.Return(b.Int(i64, 2)) })
		})
		define(t, f, func(b *goblet.Builder) {
			b.Call(replace)
			b.Return(b.Int(i64, 1))
		})
		expect(t, 1)(f.Call(t.Context()))
		expectError(t, f.Define(t.Context(), func(*goblet.Builder) {}), "without a Return")
		expect(t, 2)(f.Call(t.Context()))
		f.Free()
		if _, err := f.Call(t.Context()); !errors.Is(err, jit.ErrFreed) || c.Machine().Usage().CodeBytes != 0 {
			t.Errorf("got %v with %+v", err, c.Machine().Usage())
		}
	})
}

func TestMisuseIsReportedWhereItIsMade(t *testing.T) {
	type params struct {
		List  *node
		Text  string
		Other *everything
	}
	c := must(goblet.NewCompiler())
	stranger := goblet.NewFunc0[int](must(goblet.NewCompiler()), "stranger")
	f := goblet.NewFunc1[params, *node](c, "f")
	list := func(b *goblet.Builder) goblet.Value { return b.Arg(0).Field("List") }
	for want, build := range map[string]func(b *goblet.Builder){
		"pointer cannot be stored":          func(b *goblet.Builder) { list(b).Field("Next").Set(list(b).Get()) },
		"has no field Prev":                 func(b *goblet.Builder) { list(b).Field("Prev").Field("X").Index(0).Set(list(b).Len()) },
		"a string cannot be changed":        func(b *goblet.Builder) { b.Arg(0).Field("Text").Index(b.Int(i64, 0)).Set(b.Int(nodes.I8, 0)) },
		"needs i64 as value 0, but got i32": func(b *goblet.Builder) { list(b).Field("Value").Set(b.Int(nodes.I32, 0)) },
		"but got *goblet_test.everything":   func(b *goblet.Builder) { b.Return(b.Arg(0).Field("Other").Get()) },
		"a Ref of unknown type":             func(b *goblet.Builder) { b.Return(b.Load(nodes.Ref, list(b).Get(), nodes.None, nodes.Access{})) },
		"there is no parameter 1":           func(b *goblet.Builder) { b.Local(b.Arg(1)).IsNil() },
		"has 4 parts":                       func(b *goblet.Builder) { b.Param(0) },
		"is a copy":                         func(b *goblet.Builder) { list(b).Set(b.Null()) },
		"Len does not apply":                func(b *goblet.Builder) { list(b).Len() },
		"an index must be an integer":       func(b *goblet.Builder) { b.Arg(0).Field("Text").Index(b.Bool(true)) },
		"in memory cannot be read":          func(b *goblet.Builder) { b.Arg(0).Field("Other").Field("E").Get() },
		"f needs 4 values":                  func(b *goblet.Builder) { b.Call(f).Get() },
		"belongs to another Compiler":       func(b *goblet.Builder) { b.Call(stranger) },
		"has not been declared":             func(b *goblet.Builder) { b.Call(goblet.Func0[int]{}) },
	} {
		expectError(t, f.Define(t.Context(), build), "building f: ", "function_test.go:", want)
	}
	expectError(t, f.Define(t.Context(), func(b *goblet.Builder) {
		b.Builder.Store(list(b).Get(), nodes.None, list(b).Get(), nodes.Access{})
		b.Return(b.Null())
	}), "pointer cannot be stored")

	expectError(t, goblet.NewFunc1[int, int](must(c.With(goblet.WithSlack())), "f").Define(t.Context(), increment), "WithSlack")

	odd := goblet.NewFunc1[complex128, int](c, "odd")
	expectError(t, odd.Define(t.Context(), nil), "the signature of odd: complex128 cannot be passed")
	expectError(t, errorOf(odd.Call(t.Context(), 1i)), "the signature of odd")
}

func TestRunawayRecursionThroughGoIsATrap(t *testing.T) {
	c := must(goblet.NewCompiler())
	defer c.Machine().Close()
	f := goblet.NewFunc0[int](c, "f")
	again := goblet.Callback0(c, "again", f.Call)
	define(t, f, func(b *goblet.Builder) { b.Return(b.Call(again).Get()) })
	if trap, ok := errors.AsType[*goblet.Trap](errorOf(f.Call(t.Context()))); !ok || trap.Reason != nodes.StackOverflow {
		t.Errorf("got %v", trap)
	}
}

func TestAnUncaughtThrowIsAnError(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		f := define(t, goblet.NewFunc1[*node, none](c, "f"), func(b *goblet.Builder) { b.Throw(b.Param(0)) })
		expectError(t, errorOf(f.Call(t.Context(), new(node))), "f threw an exception that nothing caught")
	})
}
