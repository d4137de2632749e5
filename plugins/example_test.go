package plugins_test

import (
	"fmt"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

// A front end offers each call to its method's plugin before it builds the call itself.
func Example() {
	abs := plugins.Method{Owner: "math", Name: "abs", Signature: "(int)"}
	registry, err := plugins.NewRegistry(plugins.Config{}, func(r *plugins.Registrar) {
		r.Add(plugins.Plugin{Method: abs, Build: func(call *plugins.Call) bool {
			call.Push(call.Builder.Op(nodes.Abs, call.Arg(0)))
			return true
		}})
	})
	if err != nil {
		panic(err)
	}

	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Results: []nodes.Type{nodes.I64}}), nil)
	site := plugins.Site{Builder: b, Args: []nodes.ID{b.Int(nodes.I64, -42)}, Result: nodes.I64}
	result, applied, err := registry.Lookup(abs).Apply(site)
	fmt.Println(applied, err)

	b.Return(result)
	fmt.Println(eval.Run(b.Graph(), nil))
	// Output:
	// true <nil>
	// [42] <nil>
}
