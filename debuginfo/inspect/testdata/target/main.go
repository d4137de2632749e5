// Command target gives the inspector's tests something to look at: one call parked in Go and one that spins, each
// below a frame with a vector and an object that was never allocated. It echoes its input until that ends.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit/symbols"
	"github.com/goblet-jit/goblet/nodes"
)

const spanClass = 77

func main() {
	var options []goblet.Option
	if len(os.Args) > 1 {
		options = append(options, goblet.WithCodeObservers(symbols.GDB{}))
	}
	compiler, err := goblet.NewCompiler(options...)
	check(err)
	compiler.Machine().NameClass(spanClass, "Span", "from", "to")

	ctx, arrived := context.Background(), make(chan bool)
	arrive := goblet.Callback1(compiler, "arrive", func(_ context.Context, park bool) (struct{}, error) {
		if arrived <- true; park {
			select {}
		}
		return struct{}{}, nil
	})
	spin := goblet.NewFunc2[bool, *[4]int32, int32](compiler, "spin<b>")
	check(spin.Define(ctx, func(b *goblet.Builder) {
		b.At("spin.x", 2, 0)
		b.Call(arrive, b.Param(0))
		b.At("spin.x", 3, 0)
		head := b.Label()
		b.BindLoop(head)
		b.Load(nodes.I32, b.Param(1), nodes.None, nodes.Access{Volatile: true})
		b.Jump(head)
	}))
	work := goblet.NewFunc3[*[4]int32, int32, bool, int32](compiler, "work")
	check(work.Define(ctx, func(b *goblet.Builder) {
		g, array, from := b.Graph(), b.Param(0), b.Param(1)
		lanes := b.Load(nodes.I32.Vector(4), array, nodes.None, nodes.Access{})
		span := b.Make(nodes.Spec{Op: nodes.Virtual, Type: nodes.Ref, Aux: spanClass})
		fields := b.Make(nodes.Spec{Op: nodes.Fields, Type: nodes.Ref}, span, from, b.Add(from, b.Int(nodes.I32, 7)))
		b.At("work.x", 10, 0)
		outer := b.NewState(0, nodes.None, array, nodes.None, b.Float(nodes.F64, 2.5))
		b.SetPos(g.AddPosition(nodes.Position{Source: g.AddSource(nodes.Source{Name: "helper", File: "work.x"}), Line: 20, Caller: b.Pos()}))
		b.SetState(b.NewState(0, outer, lanes, span, fields))
		b.Return(b.Call(spin, b.Param(2), array).Get())
	}))

	for _, park := range []bool{true, false} {
		go func() {
			_, err := work.Call(ctx, &[4]int32{1001, 2002, 3003, 4004}, 1000, park)
			check(err)
		}()
		<-arrived
	}
	fmt.Println("ready")
	_, err = io.Copy(os.Stdout, os.Stdin)
	check(err)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
