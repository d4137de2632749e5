package goblet_test

import (
	"context"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/bulk"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx := context.Background()
	compiler := must(goblet.NewCompiler())

	fib := goblet.NewFunc1[int64, int64](compiler, "fib")
	check(fib.Define(ctx, func(b *goblet.Builder) {
		n, one, two := b.Param(0), b.Int(nodes.I64, 1), b.Int(nodes.I64, 2)
		b.If(b.Lt(n, two), func() { b.Return(n) })
		b.Return(b.Add(b.Call(fib, b.Sub(n, one)).Get(), b.Call(fib, b.Sub(n, two)).Get()))
	}))
	fmt.Println(fib.Call(ctx, 20))
	// Output: 6765 <nil>
}

func ExampleValue() {
	type item struct {
		Name  string
		Price float64
	}
	type summary struct {
		Total   float64
		Longest string
	}
	ctx := context.Background()
	discount := goblet.NewFunc2[[]item, float64, summary](must(goblet.NewCompiler()), "discount")
	check(discount.Define(ctx, func(b *goblet.Builder) {
		items, factor := b.Arg(0), b.Param(1)
		total := b.Var(b.Float(nodes.F64, 0))
		longest := b.Local(items.Index(b.Int(nodes.I64, 0)).Field("Name"))
		b.For(b.Int(nodes.I64, 0), items.Len(), func(i nodes.ID) {
			price, name := items.Index(i).Field("Price"), items.Index(i).Field("Name")
			price.Set(b.Mul(price.Get(), factor))
			b.Set(total, b.Add(b.Get(total), price.Get()))
			b.If(b.Gt(name.Len(), longest.Len()), func() { longest.Set(name.Parts()...) })
		})
		b.Return(append([]nodes.ID{b.Get(total)}, longest.Parts()...)...)
	}))

	items := []item{{"tea", 4}, {"biscuits", 3}, {"milk", 1}}
	fmt.Println(discount.Call(ctx, items, 0.5))
	fmt.Println(items)
	// Output:
	// {4 biscuits} <nil>
	// [{tea 2} {biscuits 1.5} {milk 0.5}]
}

func ExampleCallback2() {
	ctx := context.Background()
	compiler := must(goblet.NewCompiler())
	lookUp := goblet.Callback2(compiler, "lookUp", func(_ context.Context, table map[string]int, key string) (int, error) {
		return table[key], nil
	})
	twice := goblet.NewFunc2[map[string]int, string, int](compiler, "twice")
	check(twice.Define(ctx, func(b *goblet.Builder) {
		found := b.Call(lookUp, append(b.Arg(0).Parts(), b.Arg(1).Parts()...)...).Get()
		b.Return(b.Add(found, found))
	}))
	fmt.Println(twice.Call(ctx, map[string]int{"a": 21}, "a"))
	// Output: 42 <nil>
}

func ExampleBuilder_Snippet() {
	ctx := context.Background()
	compiler := must(goblet.NewCompiler())
	find := goblet.NewFunc2[string, byte, int](compiler, "find")
	check(find.Define(ctx, func(b *goblet.Builder) {
		width := snippets.Const(compiler.Target().VectorBytes())
		b.Return(b.Snippet(bulk.IndexSnippet, b.Arg(0).Elements().Arg(), snippets.Value(b.Param(1)), width)...)
	}))
	fmt.Println(find.Call(ctx, "a needle in a haystack of more than one vector", 'v'))
	// Output: 40 <nil>
}

func ExampleCompiler_Listing() {
	ctx := context.Background()
	compiler := must(goblet.NewCompiler(goblet.WithTarget(abi.ARM64)))
	g := must(goblet.NewFunc1[int64, int64](compiler, "times9").Graph(func(b *goblet.Builder) {
		b.Return(b.Mul(b.Param(0), b.Int(nodes.I64, 9)))
	}))
	check(compiler.Optimize(ctx, g))
	for _, line := range must(compiler.Listing(ctx, g)).Lines {
		fmt.Println(line.Text)
	}
	// Output:
	// add x0, x0, x0, lsl #3
	// ret
}

func ExampleTrap() {
	ctx := context.Background()
	ratio := goblet.NewFunc2[int32, int32, int32](must(goblet.NewCompiler()), "ratio")
	check(ratio.Define(ctx, func(b *goblet.Builder) {
		b.At("report.calc", 12, 5)
		b.Return(b.Div(b.Param(0), b.Param(1)))
	}))
	fmt.Println(ratio.Call(ctx, 1, 0))
	// Output: 0 division by zero in ratio (report.calc:12)
}

func ExampleWithPhases() {
	count := goblet.Phase{Name: "count-divisions", Run: func(u *goblet.Unit) error {
		for n := range u.Graph.Nodes() {
			if u.Graph.Op(n) == nodes.Div {
				fmt.Println("a division in", u.Graph.Name)
			}
		}
		u.Unchanged()
		return nil
	}}
	third := goblet.NewFunc1[int, int](must(goblet.NewCompiler(goblet.WithPhases(count))), "third")
	check(third.Define(context.Background(), func(b *goblet.Builder) { b.Return(b.Div(b.Param(0), b.Int(nodes.I64, 3))) }))
	// Output: a division in third
}

func ExampleCompiler_Compile() {
	ctx := context.Background()
	compiler := must(goblet.NewCompiler())
	signature := nodes.Signature{Params: []nodes.Type{nodes.I32}, Results: []nodes.Type{nodes.I32}}

	machine := jit.NewMachine(jit.Config{})
	defer machine.Close()
	square := machine.Declare("square", signature)
	square.SetLazy(func(t *jit.Thread, f *jit.Function) error {
		fmt.Println("compiling", f.Name())
		g := must(compiler.Build(f.Name(), signature, func(b *nodes.Builder) { b.Return(b.Mul(b.Param(0), b.Param(0))) }))
		_, err := f.Install(must(compiler.Compile(t.Context(), g)))
		return err
	})

	results := make([]uint64, 1)
	for _, x := range []uint64{3, 4} {
		check(machine.Call(ctx, square, []uint64{x}, results))
		fmt.Println(results)
	}
	// Output:
	// compiling square
	// [9]
	// [16]
}
