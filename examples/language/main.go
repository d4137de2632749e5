// Command language runs a small language in two tiers. An interpreter notes which lines run. A function that is
// called often is compiled on the bet that its other lines never will, and goes back to the interpreter if it loses.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
)

//go:embed collatz.tiny
var source string

func main() {
	p, err := load("collatz.tiny", source)
	if err != nil {
		log.Fatal(err)
	}
	// The program ends by dividing by zero, to show what an error in compiled or interpreted code looks like.
	_, err = p.callable["main"].Call(context.Background(), 1000)
	fmt.Println(err)
}
