package proptest_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest"
)

func ExampleTester_CheckRules() {
	x := Var("x")
	wrong := Rule("halve", Div(x, Int(2))).To(Shr(x, Int(1)))
	right := Rule("halve", Div(x, Int(2))).When(NonNegative(x)).To(Shr(x, Int(1)))
	fmt.Println(proptest.Tester{}.CheckRules(wrong))
	fmt.Println(proptest.Tester{}.CheckRules(right))
	// Output:
	// rule halve: x / 2 -> x >> 1
	// changes the meaning: with x = i8 -127 the pattern is -63, but the result is -64
	// <nil>
}

func ExampleTester_Prove() {
	andNot := nodes.OpNamed("AndNot")
	compiler, err := goblet.NewCompiler(goblet.WithEvaluator(), goblet.WithOps(nodes.OpInfo{
		Name: "AndNot", Arity: 2, Types: nodes.Ints, Cost: 1,
		Fold: func(_, _ nodes.Type, args [3]uint64) (uint64, bool) { return args[0] &^ args[1], true },
	}))
	if err != nil {
		fmt.Println(err)
		return
	}
	tester := proptest.Tester{Compiler: compiler, SMT: map[nodes.Op]proptest.SMTMeaning{
		andNot: func(_ nodes.Type, args []string) string { return "(bvand " + args[0] + " (bvnot " + args[1] + "))" },
	}}
	x, y := Var("x"), Var("y")
	proofs, err := tester.Prove(context.Background(), nil,
		Rule("clear-twice", Apply(andNot, Apply(andNot, x, y), y)).To(Apply(andNot, x, y)),
		Rule("abs-is-not-negative", Lt(Abs(x), Int(0))).To(False()))
	fmt.Println(proofs[0])
	fmt.Println(proofs[1], err)
	// Output:
	// clear-twice: proved
	// abs-is-not-negative: refuted: with x = i8 -128 the pattern is true, but the result is false <nil>
}

func ExampleTester_Fuzz() {
	x, y := Var("x"), Var("y")
	compiler, err := goblet.NewCompiler(goblet.WithRules(Rule("unsigned-is-signed", Below(x, y)).To(Lt(x, y))))
	if err != nil {
		fmt.Println(err)
		return
	}
	_, err = proptest.Tester{Compiler: compiler, Seed: 1}.Fuzz(context.Background(), proptest.FuzzPlan{Graphs: 1000})
	if failure, ok := errors.AsType[*proptest.Failure](err); ok {
		fmt.Println(failure.Guilty)
	}
	// Output: unsigned-is-signed
}

func ExampleTester_Main() {
	compiler, err := goblet.NewCompiler(goblet.WithRules(Rule("mine", Neg(Neg(Var("x")))).To(Var("x"))))
	if err != nil {
		fmt.Println(err)
		return
	}
	// A real main passes os.Args[1:], and gives the result to os.Exit.
	fmt.Println(proptest.Tester{Compiler: compiler}.Main([]string{"prove", "mine"}))
	// Output:
	// mine: proved
	// 1 proved at every type, 0 not decided, 0 refuted; 1 of 1 integer rules (100.0%) proved at 32 and 64 bits
	// 0
}
