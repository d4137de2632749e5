package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/examples/filter/query"
)

const filter, projection = "Price > 3.0 && Quantity < 5.0", "Price * Quantity"

// orders holds two columns, and room for what a query makes of them.
type orders struct {
	price, quantity, projected []float64
	passes                     []bool
}

func newOrders(rows int) *orders {
	o := &orders{make([]float64, rows), make([]float64, rows), make([]float64, rows), make([]bool, rows)}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range rows {
		o.price[i], o.quantity[i] = 10*random.Float64(), float64(random.IntN(10))
	}
	return o
}

// filterers prepare a function that runs the query and returns how many rows pass.
var filterers = []struct {
	name    string
	prepare func(testing.TB, *orders) func() int
}{{"go", inGo}, {"goblet", inGoblet}, {"expr", inExpr}, {"cel", inCEL}}

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

func (o *orders) record(row int, passes bool, projected float64) (count int) {
	if o.passes[row], o.projected[row] = passes, projected; passes {
		return 1
	}
	return 0
}

func inGo(_ testing.TB, o *orders) func() int {
	return func() (count int) {
		quantity, projected, passes := o.quantity[:len(o.price)], o.projected[:len(o.price)], o.passes[:len(o.price)]
		for i, price := range o.price {
			passes[i], projected[i] = price > 3 && quantity[i] < 5, price*quantity[i]
			if passes[i] {
				count++
			}
		}
		return count
	}
}

func inGoblet(tb testing.TB, o *orders) func() int {
	compiler, err := goblet.NewCompiler()
	check(tb, err)
	q, err := query.Compile[float64](context.Background(), compiler, []string{"Price", "Quantity"}, filter, projection)
	check(tb, err)
	columns := [][]float64{o.price, o.quantity}
	return func() int {
		count, err := q.Call(context.Background(), columns, o.passes, o.projected)
		check(tb, err)
		return count
	}
}

type order struct{ Price, Quantity float64 }

func inExpr(tb testing.TB, o *orders) func() int {
	var current order
	where, err := expr.Compile(filter, expr.Env(&current), expr.AsBool())
	check(tb, err)
	value, err := expr.Compile(projection, expr.Env(&current), expr.AsFloat64())
	check(tb, err)
	var machine vm.VM
	return func() (count int) {
		for i := range o.price {
			current = order{o.price[i], o.quantity[i]}
			passes, err := machine.Run(where, &current)
			check(tb, err)
			projected, err := machine.Run(value, &current)
			check(tb, err)
			count += o.record(i, passes.(bool), projected.(float64))
		}
		return count
	}
}

// ResolveName and Parent make an order a CEL activation, which is faster than a map.
func (o *order) ResolveName(name string) (any, bool) {
	if name == "Price" {
		return types.Double(o.Price), true
	}
	return types.Double(o.Quantity), true
}

func (o *order) Parent() interpreter.Activation { return nil }

func inCEL(tb testing.TB, o *orders) func() int {
	env, err := cel.NewEnv(cel.Variable("Price", cel.DoubleType), cel.Variable("Quantity", cel.DoubleType))
	check(tb, err)
	compile := func(text string) cel.Program {
		tree, issues := env.Compile(text)
		check(tb, issues.Err())
		program, err := env.Program(tree, cel.EvalOptions(cel.OptOptimize))
		check(tb, err)
		return program
	}
	where, value := compile(filter), compile(projection)
	var current order
	return func() (count int) {
		for i := range o.price {
			current = order{o.price[i], o.quantity[i]}
			passes, _, err := where.Eval(&current)
			check(tb, err)
			projected, _, err := value.Eval(&current)
			check(tb, err)
			count += o.record(i, passes == types.True, float64(projected.(types.Double)))
		}
		return count
	}
}

func TestFiltersAgree(t *testing.T) {
	want := newOrders(1003)
	wantCount := inGo(t, want)()
	for _, f := range filterers[1:] {
		got := newOrders(1003)
		if count := f.prepare(t, got)(); count != wantCount || !slices.Equal(got.passes, want.passes) || !slices.Equal(got.projected, want.projected) {
			t.Errorf("%s differs from Go: %d rows pass, want %d", f.name, count, wantCount)
		}
	}
}

func BenchmarkFilter(b *testing.B) {
	for _, rows := range []int{1000, 10_000_000} {
		o := newOrders(rows)
		for _, f := range filterers {
			b.Run(fmt.Sprint(rows, "/", f.name), func(b *testing.B) {
				run := f.prepare(b, o)
				run()
				for b.Loop() {
					run()
				}
			})
		}
	}
}
