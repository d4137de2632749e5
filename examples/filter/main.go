// Command filter runs a compiled query over a small table of orders.
//
//	go run ./examples/filter -where 'price > 3 && quantity < 5' -select 'price * quantity'
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/examples/filter/query"
	"github.com/goblet-jit/goblet/nodes"
)

var (
	filter     = flag.String("where", "price > 3 && quantity < 5", "the filter")
	projection = flag.String("select", "price * quantity", "the projection")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	compiler, err := goblet.NewCompiler(goblet.WithObserver(goblet.Observer{
		Note: func(_ string, _ *nodes.Graph, _ nodes.Pos, text string) { log.Print(text) },
	}))
	if err != nil {
		return err
	}
	q, err := query.Compile[float32](ctx, compiler, []string{"price", "quantity"}, *filter, *projection)
	if err != nil {
		return err
	}
	defer q.Free()

	price := []float32{2.5, 4, 9.75, 3, 12, 6.5}
	quantity := []float32{4, 2, 1, 3, 10, 4}
	passes, projected := make([]bool, len(price)), make([]float32, len(price))
	count, err := q.Call(ctx, [][]float32{price, quantity}, passes, projected)
	if err != nil {
		return err
	}
	for row, pass := range passes {
		if pass {
			fmt.Printf("row %d: %v\n", row, projected[row])
		}
	}
	fmt.Printf("%d of %d rows\n", count, len(passes))
	return nil
}
