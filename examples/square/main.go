// Command square is the smallest use of goblet: it compiles one function and calls it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet"
)

func main() {
	ctx := context.Background()
	compiler, err := goblet.NewCompiler()
	if err != nil {
		log.Fatal(err)
	}
	square := goblet.NewFunc1[int64, int64](compiler, "square")
	err = square.Define(ctx, func(b *goblet.Builder) {
		b.Return(b.Mul(b.Param(0), b.Param(0)))
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(square.Call(ctx, 12))
}
