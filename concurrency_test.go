package goblet_test

import (
	"context"
	"flag"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit"
)

var cycles = flag.Int("cycles", 8000, "cycles of compile, call and free in TestChurnLeavesMemoryFlat")

func heapBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second one empties the pools
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestChurnLeavesMemoryFlat(t *testing.T) {
	const goroutines = 8
	c := must(goblet.NewCompiler())
	churn := func(cycles int) {
		var wg sync.WaitGroup
		for g := range goroutines {
			wg.Go(func() {
				for i := range cycles / goroutines {
					f := goblet.NewFunc1[int, int](c, "f")
					check(f.Define(t.Context(), func(b *goblet.Builder) { b.Return(b.Xor(b.Param(0), b.Int(i64, int64(i)))) }))
					if got, err := f.Call(t.Context(), g); err != nil || got != g^i {
						t.Errorf("got %d, %v; want %d", got, err, g^i)
						return
					}
					f.Free()
				}
			})
		}
		wg.Wait()
	}
	churn(*cycles / 4)
	before := heapBytes()
	churn(*cycles * 3 / 4)
	after, usage := heapBytes(), c.Machine().Usage()
	t.Logf("the heap went from %d to %d bytes, with %+v", before, after, usage)
	if after > before+512<<10 || usage.Functions != 0 || usage.CodeBytes != 0 || usage.MappedBytes > 2<<20 {
		t.Fail()
	}
}

func TestReplacingCodeWhileOthersAreInIt(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		yield := goblet.Callback1(c, "yield", func(_ context.Context, x int64) (int64, error) {
			runtime.Gosched()
			return x, nil
		})
		inner := goblet.NewFunc0[int64](c, "inner")
		version := func(v int64) func(*goblet.Builder) {
			return func(b *goblet.Builder) { b.Return(b.Add(b.Call(yield, b.Int(i64, v)).Get(), b.Int(i64, v<<32))) }
		}
		define(t, inner, version(0))
		outer := define(t, goblet.NewFunc0[int64](c, "outer"), func(b *goblet.Builder) { b.Return(b.Call(inner).Get()) })

		var done atomic.Bool
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				for latest := int64(0); !done.Load(); {
					got, err := outer.Call(t.Context())
					if err != nil || got>>32 != got&0xffff_ffff || got < latest {
						t.Errorf("got %#x, %v after %#x", got, err, latest)
						return
					}
					latest = got
				}
			})
		}
		for v := range int64(3000) {
			check(inner.Define(t.Context(), version(v)))
		}
		done.Store(true)
		wg.Wait()
		if u := c.Machine().Usage(); u.CodeBytes > 512 {
			t.Errorf("replaced code is left: %+v", u)
		}
	})
}

func TestClosingDuringACallLeavesNothing(t *testing.T) {
	onEachEngine(t, func(t *testing.T, c *goblet.Compiler) {
		closing := goblet.Callback1(c, "closing", func(_ context.Context, x int64) (int64, error) {
			c.Machine().Close()
			return x + 1, nil
		})
		f := define(t, goblet.NewFunc1[int64, int64](c, "f"), func(b *goblet.Builder) { b.Return(b.Call(closing, b.Param(0)).Get()) })
		if got, err := f.Call(t.Context(), 4); got != 5 || err != nil {
			t.Errorf("got %d, %v; want 5", got, err)
		}
		if u := c.Machine().Usage(); u != (jit.Usage{}) {
			t.Errorf("left: %+v", u)
		}
	})
}
