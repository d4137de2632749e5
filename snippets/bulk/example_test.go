package bulk_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/bulk"
)

func Example() {
	compiler, err := goblet.NewCompiler()
	if err != nil {
		log.Fatal(err)
	}
	search := goblet.NewFunc2[string, string, int](compiler, "search")
	err = search.Define(context.Background(), func(b *goblet.Builder) {
		width := snippets.Const(compiler.Target().VectorBytes())
		b.Return(b.Snippet(bulk.SearchSnippet, b.Arg(0).Elements().Arg(), b.Arg(1).Elements().Arg(), width)...)
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(search.Call(context.Background(), "a needle in a haystack", "hay"))
	// Output: 14 <nil>
}

// benchmarkAgainstGo searches for what is at the end of a text. Each operation covers 1 MB: in one search,
// or in 1,024 of them, which goblet's code makes in a loop of its own.
func benchmarkAgainstGo(bench *testing.B, needle string, inGo func(text, needle []byte) int,
	search func(b *goblet.Builder, text, width snippets.Arg) nodes.ID,
) {
	compiler, err := goblet.NewCompiler()
	if err != nil {
		bench.Fatal(err)
	}
	f := goblet.NewFunc3[[]byte, []byte, int, int](compiler, "search")
	err = f.Define(bench.Context(), func(b *goblet.Builder) {
		sum := b.Var(b.Int(nodes.I64, 0))
		b.For(b.Int(nodes.I64, 0), b.Param(2), func(i nodes.ID) {
			text := b.Arg(0).Elements()
			text.Start = b.And(i, b.Int(nodes.I64, 1))
			text.Length = b.Sub(text.Length, text.Start)
			b.Set(sum, b.Add(b.Get(sum), search(b, text.Arg(), snippets.Const(compiler.Target().VectorBytes()))))
		})
		b.Return(b.Get(sum))
	})
	if err != nil {
		bench.Fatal(err)
	}
	const total, prose = 1 << 20, "the quick brown fox jumps over the lazy dog and the slow red hen "
	for _, size := range []int{1 << 10, total} {
		wanted := []byte(needle)
		text := append(bytes.Repeat([]byte(prose), size/len(prose)+1)[:size-len(wanted)], wanted...)
		reference := func() (sum int) {
			for i := range total / size {
				sum += inGo(text[i&1:], wanted)
			}
			return sum
		}
		want := reference()
		bench.Run(fmt.Sprintf("%dKB/goblet", size>>10), func(bench *testing.B) {
			for bench.SetBytes(total); bench.Loop(); {
				if got, err := f.Call(bench.Context(), text, wanted, total/size); got != want {
					bench.Fatalf("got %d with error %v, want %d", got, err, want)
				}
			}
		})
		bench.Run(fmt.Sprintf("%dKB/go", size>>10), func(bench *testing.B) {
			for bench.SetBytes(total); bench.Loop(); {
				reference()
			}
		})
	}
}

func BenchmarkIndexByte(bench *testing.B) {
	benchmarkAgainstGo(bench, "!", func(text, needle []byte) int { return bytes.IndexByte(text, needle[0]) },
		func(b *goblet.Builder, text, width snippets.Arg) nodes.ID {
			return b.Snippet(bulk.IndexSnippet, text, snippets.Value(b.Arg(1).Index(b.Int(nodes.I64, 0)).Get()), width)[0]
		})
}

func BenchmarkIndex(bench *testing.B) {
	benchmarkAgainstGo(bench, "the lazy cat", bytes.Index, func(b *goblet.Builder, text, width snippets.Arg) nodes.ID {
		return b.Snippet(bulk.SearchSnippet, text, b.Arg(1).Elements().Arg(), width)[0]
	})
}
