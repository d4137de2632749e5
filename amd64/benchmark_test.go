package amd64_test

import (
	"fmt"
	"testing"

	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// typicalGraph repeats what most code is made of, checked accesses, branches, loops and calls, up to about a size.
func typicalGraph(tb testing.TB, size int) *nodes.Graph {
	signature := nodes.Signature{Params: []nodes.Type{nodes.Ref, i32}, Results: []nodes.Type{i32}}
	b := nodes.NewBuilder(nodes.NewGraph(nil, "typical", signature), nodes.FoldOnly{})
	array, element := b.Param(0), nodes.Access{Offset: 16, Shift: 2}
	x, sum := b.Var(b.Param(1)), b.Var(b.Int(i32, 0))
	read := func(i nodes.ID) nodes.ID {
		length := b.Load(i32, array, nodes.None, nodes.Access{Offset: 8})
		b.Guard(b.Below(i, length), nodes.OutOfBounds, i, length)
		return b.Load(i32, array, i, element)
	}
	for step := int64(0); b.Graph().Len() < size; step++ {
		b.At("typical.x", int(step), 0)
		switch step % 4 {
		case 0:
			b.Set(x, b.Xor(read(b.Get(x)), b.Mul(b.Get(x), b.Int(i32, 7+step))))
		case 1:
			b.IfElse(b.Lt(b.Get(x), b.Int(i32, step)),
				func() { b.Set(x, b.Shl(b.Get(x), b.Int(i32, 5))) },
				func() { b.Store(array, b.Get(x), b.Param(1), element) })
		case 2:
			b.For(b.Int(i32, 0), b.Get(x), func(i nodes.ID) { b.Set(x, b.Add(b.Get(x), read(i))) })
		default:
			b.Set(x, b.Call(nodes.Callee{Name: "other", Signature: signature, Cell: 0x1000}, array, b.Get(x)))
		}
		b.Set(sum, b.Add(b.Mul(b.Get(sum), b.Int(i32, 31)), b.Get(x)))
	}
	b.Return(b.Get(sum))
	g, err := b.Finish()
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func BenchmarkGenerate(b *testing.B) {
	for _, size := range []int{20, 1000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			g, generator := typicalGraph(b, size), codegen.NewGenerator(amd64.NewTarget(amd64.Haswell))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := generator.Generate(g, codegen.Options{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*g.Len()), "ns/node")
		})
	}
}
