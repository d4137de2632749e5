package manual

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/proptest"
	"github.com/goblet-jit/goblet/snippets"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example_inlining() {
	ctx := context.Background()
	compiler, err := goblet.NewCompiler()
	check(err)
	fifth := goblet.NewFunc1[uint64, uint64](compiler, "fifth")
	check(fifth.Define(ctx, func(b *goblet.Builder) {
		b.Return(b.Snippet(powerSnippet, snippets.Value(b.Param(0)), snippets.Const(5))...)
	}))
	fmt.Println(fifth.Call(ctx, 3))
	// Output: 243 <nil>
}

func Example_frontEnd() {
	ctx := context.Background()
	compiler, err := goblet.NewCompiler(goblet.WithPlugins(RegisterPlugins))
	check(err)
	plugin := compiler.Plugins().Lookup(plugins.Method{Owner: "Math", Name: "clamp", Signature: "(III)I"})
	digit := goblet.NewFunc1[int32, int32](compiler, "digit")
	check(digit.Define(ctx, func(b *goblet.Builder) {
		args := []nodes.ID{b.Param(0), b.Int(nodes.I32, 0), b.Int(nodes.I32, 9)}
		site := plugins.Site{Builder: &b.Builder, Args: args, Result: nodes.I32, Snippets: compiler.Snippets()}
		result, applied, err := plugin.Apply(site)
		if !applied { // A front end would make the ordinary call.
			b.Fail(errors.Join(errors.New("the plugin declined"), err))
		}
		b.Return(result)
	}))
	fmt.Println(digit.Call(ctx, 42))

	tester := proptest.Tester{Compiler: compiler}
	check(tester.CheckSnippet(powerSnippet, proptest.GoFunction{Func: power}))
	check(tester.CheckPlugin(plugin, proptest.GoFunction{Func: clamp}))
	// Output: 9 <nil>
}
