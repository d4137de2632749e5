// Command rule writes a tempting rewrite rule, has it refuted, fixes it and compiles with it. It needs z3 on the PATH.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest"
)

func main() {
	ctx := context.Background()
	x := VarOf(nodes.Ints, "x")

	// Doubling and then halving looks like nothing, but the doubling can overflow.
	tempting := Rule("halve-double", Shr(Shl(x, Int(1)), Int(1))).To(x)
	fixed := Rule("halve-double", Shr(Shl(x, Int(1)), Int(1))).When(AddFits(x, x)).To(x)

	var tester proptest.Tester
	for _, r := range []*Rewrite{tempting, fixed} {
		err := tester.CheckRules(r)
		if err != nil && !errors.Is(err, proptest.ErrWrong) {
			log.Fatal(err)
		}
		proofs, proofErr := tester.Prove(ctx, nil, r)
		check(proofErr)
		fmt.Printf("%v\n  passes the tests: %v, z3: %v\n", r, err == nil, proofs[0].Verdict)
		if err != nil {
			log.Print(err)
		}
	}

	compiler, err := goblet.NewCompiler(goblet.WithRules(fixed), goblet.WithObserver(goblet.Observer{
		Rewrite: func(f canon.Firing) { fmt.Println("fired:", f.Name) },
	}))
	check(err)
	f := goblet.NewFunc1[int32, int64](compiler, "f")
	check(f.Define(ctx, func(b *goblet.Builder) {
		wide, one := b.Resize(nodes.I64, b.Param(0), true), b.Int(nodes.I64, 1)
		b.Return(b.Shr(b.Shl(wide, one), one))
	}))
	fmt.Println(f.Call(ctx, -21))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
