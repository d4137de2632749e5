package nodes_test

import (
	"fmt"

	"github.com/goblet-jit/goblet/nodes"
)

func ExampleBuilder() {
	one := []nodes.Type{nodes.I32}
	b := nodes.NewBuilder(nodes.NewGraph(nil, "squares", nodes.Signature{Params: one, Results: one}), nodes.FoldOnly{})
	sum := b.Var(b.Int(nodes.I32, 0))
	b.For(b.Int(nodes.I32, 0), b.Param(0), func(i nodes.ID) {
		b.Set(sum, b.Add(b.Get(sum), b.Mul(i, i)))
	})
	b.Return(b.Get(sum))

	g, err := b.Finish()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Print(nodes.Format(g))
	// Output:
	// goblet-ir 1
	// func "squares" (i32) -> (i32)
	// b1:
	//   v2 = Const i32 0
	//   Jump -> b2
	// b2: from b1 b3
	//   v5 = Phi i32 v2 v12
	//   v6 = Phi i32 v2 v14
	//   v7 = Param i32 aux=0
	//   v8 = Lt bool v6 v7
	//   If v8 -> b3 b4
	// b3:
	//   v11 = Mul i32 v6 v6
	//   v12 = Add i32 v5 v11
	//   v13 = Const i32 1
	//   v14 = Add i32 v6 v13
	//   Jump -> b2
	// b4:
	//   Return v5
}
