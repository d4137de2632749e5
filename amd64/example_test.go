package amd64_test

import (
	"fmt"

	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

func ExampleInstruction() {
	crc := nodes.OpNamed("CRC32C")
	registry, err := nodes.NewRegistry(nodes.OpInfo{Name: "CRC32C", Arity: 2, Types: nodes.TypesOf(nodes.I32), Cost: 3})
	if err != nil {
		fmt.Println(err)
		return
	}
	target := amd64.NewTarget(amd64.Nehalem, amd64.Instruction{
		Op: crc, Needs: amd64.SSE42, InPlace: true,
		Emit: func(a *asm.Assembler, r amd64.Registers) { a.Emit(asm.CRC32, asm.Dword, r.Result, r.Args[1]) },
	})

	words := []nodes.Type{nodes.I32, nodes.I32}
	b := nodes.NewBuilder(nodes.NewGraph(registry, "step", nodes.Signature{Params: words, Results: words[:1]}), nil)
	b.Return(b.Op(crc, b.Param(0), b.Param(1)))
	g, err := b.Finish()
	if err != nil {
		fmt.Println(err)
		return
	}
	code, err := codegen.NewGenerator(target).Generate(g, codegen.Options{Listing: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, line := range code.Lines {
		fmt.Println(line.Text)
	}
	// Output:
	// crc32 eax, ebx
	// ret
}
