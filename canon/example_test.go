package canon_test

import (
	"fmt"

	"github.com/goblet-jit/goblet/canon"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/nodes"
)

// A rule of one's own joins the built-in ones. Here it finishes what they start.
func Example() {
	x := Var("x")
	squareParity := Rule("square-keeps-parity", And(Mul(x, x), Int(1))).To(And(x, Int(1)))
	fmt.Println(squareParity)

	c, err := canon.New(nil, canon.Config{
		Rules:    append(rules.All(), squareParity),
		Observer: func(f canon.Firing) { fmt.Println("fired", f.Name) },
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	word := []nodes.Type{nodes.I32}
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: word, Results: word}), c.Stage(Simplify))
	b.Return(b.Op(nodes.URem, b.Mul(b.Param(0), b.Param(0)), b.Int(nodes.I32, 2)))
	g, err := b.Finish()
	if err == nil {
		err = c.Run(g, Simplify)
	}
	fmt.Print(nodes.Format(g), err)
	// Output:
	// square-keeps-parity: (x * x) & 1 -> x & 1
	// fired urem-by-power-of-two
	// fired square-keeps-parity
	// goblet-ir 1
	// func "f" (i32) -> (i32)
	// b1:
	//   v2 = Param i32 aux=0
	//   v3 = Const i32 1
	//   v4 = And i32 v2 v3
	//   Return v4
	// <nil>
}
