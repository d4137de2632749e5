package goblet_test

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
)

func adder(t testing.TB) func(context.Context, int64, int64) (int64, error) {
	f := goblet.NewFunc2[int64, int64, int64](must(goblet.NewCompiler()), "add")
	return define(t, f, func(b *goblet.Builder) { b.Return(b.Add(b.Param(0), b.Param(1))) }).Call
}

func BenchmarkCall(b *testing.B) {
	add, ctx := adder(b), b.Context()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := add(ctx, 1, 2); err != nil {
			b.Fatal(err)
		}
	}
}

// The metric ns/call is the time that one call keeps a core busy.
func BenchmarkCallFrom8Goroutines(b *testing.B) {
	const goroutines = 8
	add, ctx := adder(b), b.Context()
	b.ReportAllocs()
	b.ResetTimer()
	var wg sync.WaitGroup
	for range goroutines {
		wg.Go(func() {
			for range b.N / goroutines {
				if _, err := add(ctx, 1, 2); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	wg.Wait()
	b.ReportMetric(float64(b.Elapsed())*float64(min(goroutines, runtime.GOMAXPROCS(0)))/float64(b.N), "ns/call")
}

func callbackLoop(t testing.TB) goblet.Func1[int, int] {
	c := must(goblet.NewCompiler())
	next := goblet.Callback1(c, "next", func(_ context.Context, x int) (int, error) { return x + 1, nil })
	return define(t, goblet.NewFunc1[int, int](c, "loop"), func(b *goblet.Builder) {
		x := b.Var(b.Int(i64, 0))
		b.While(func() nodes.ID { return b.Lt(b.Get(x), b.Param(0)) }, func() { b.Set(x, b.Call(next, b.Get(x)).Get()) })
		b.Return(b.Get(x))
	})
}

func BenchmarkCallback(b *testing.B) {
	loop := callbackLoop(b)
	b.ReportAllocs()
	b.ResetTimer()
	must(loop.Call(b.Context(), b.N))
}

// mixing builds about the given number of nodes that no rule removes. One group in four ends in a branch.
func mixing(count int) func(*goblet.Builder) {
	return func(b *goblet.Builder) {
		x, y := b.Var(b.Param(0)), b.Param(1)
		for i := int64(0); b.Graph().Len() < count; i++ {
			sum := b.Add(b.Mul(b.Get(x), y), b.Int(i64, 3+2*i))
			b.Set(x, b.Xor(sum, b.UShr(b.Get(x), b.Int(i64, 1+i%60))))
			if i%4 == 3 {
				b.If(b.Lt(sum, y), func() { b.Set(x, b.Div(b.Get(x), sum)) })
			}
		}
		b.Return(b.Get(x))
	}
}

// Each round declares, builds, compiles, installs and frees a function.
func BenchmarkCompile(b *testing.B) {
	for _, pipeline := range []struct {
		name   string
		option goblet.Option
	}{{"optimizing", goblet.Options()}, {"quick", goblet.Quick()}} {
		for _, count := range []int{20, 1000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", pipeline.name, count), func(b *testing.B) {
				c, build := must(goblet.NewCompiler(pipeline.option)), mixing(count)
				b.ReportAllocs()
				for b.Loop() {
					define(b, goblet.NewFunc2[int64, int64, int64](c, "mix"), build).Free()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/node")
			})
		}
	}
}

func BenchmarkNewCompiler(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		must(goblet.NewCompiler())
	}
}
