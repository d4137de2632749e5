package amd64_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

const (
	i32 = nodes.I32
	i64 = nodes.I64
	f64 = nodes.F64
)

func build(t *testing.T, params []nodes.Type, result nodes.Type, body func(b *nodes.Builder) nodes.ID) *nodes.Graph {
	t.Helper()
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: params, Results: []nodes.Type{result}}), nodes.FoldOnly{})
	b.Return(body(b))
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func generate(g *nodes.Graph, options codegen.Options) (codegen.Code, error) {
	options.Check = true
	return codegen.NewGenerator(amd64.NewTarget(amd64.Haswell)).Generate(g, options)
}

const selfCell = 0x1000

func TestCodeHasNothingToSpare(t *testing.T) {
	ints := nodes.Access{Offset: 16, Shift: 2}
	for _, c := range []struct {
		name   string
		params []nodes.Type
		result nodes.Type
		body   func(b *nodes.Builder) nodes.ID
		want   string // the mnemonics
	}{
		{"an address's arithmetic", []nodes.Type{i64, i64}, i64, func(b *nodes.Builder) nodes.ID {
			return b.Add(b.Add(b.Param(0), b.Shl(b.Param(1), b.Int(i64, 3))), b.Int(i64, 5))
		}, "lea ret"},
		{"an update of memory", []nodes.Type{i32, nodes.Ref, i64}, i32, func(b *nodes.Builder) nodes.ID {
			b.Store(b.Param(1), b.Param(2), b.Add(b.Load(i32, b.Param(1), b.Param(2), ints), b.Param(0)), ints)
			return b.Param(0)
		}, "add ret"},
		{"a choice, either way round", []nodes.Type{i64, i64}, i64, func(b *nodes.Builder) nodes.ID {
			return b.Select(b.Lt(b.Param(0), b.Param(1)), b.Param(0), b.Param(1))
		}, "cmp cmovge ret"},
		{"floats with a constant", []nodes.Type{f64, f64}, f64, func(b *nodes.Builder) nodes.ID {
			return b.Sub(b.Param(1), b.Mul(b.Param(0), b.Float(f64, 2.5)))
		}, "vmulsd vsubsd ret"},
		{"a guard out of line", []nodes.Type{i64, i64}, i64, func(b *nodes.Builder) nodes.ID {
			b.Guard(b.Below(b.Param(0), b.Param(1)), nodes.OutOfBounds, b.Param(0), b.Param(1))
			return b.Param(0)
		}, "cmp jae ret call"},
		{"a rotated loop with a poll", []nodes.Type{i32, nodes.Ref, i64}, i32, func(b *nodes.Builder) nodes.ID {
			sum := b.Var(b.Int(i32, 0))
			b.For(b.Int(i64, 0), b.Param(2), func(i nodes.ID) { b.Set(sum, b.Add(b.Get(sum), b.Load(i32, b.Param(1), i, ints))) })
			return b.Get(sum)
		}, "xor xor jmp add add sub jl cmp jl ret call jmp"},
		{"an early return without a frame", []nodes.Type{i64}, i64, func(b *nodes.Builder) nodes.ID {
			b.If(b.Lt(b.Param(0), b.Int(i64, 2)), func() { b.Return(b.Param(0)) })
			self := nodes.Callee{Name: "f", Signature: b.Graph().Signature, Cell: selfCell}
			return b.Mul(b.Param(0), b.Call(self, b.Add(b.Param(0), b.Int(i64, -1))))
		}, "cmp jge ret cmp jb sub sub jl mov add call imul add ret call jmp jmp"},
	} {
		code, err := generate(build(t, c.params, c.result, c.body), codegen.Options{Listing: true, Self: selfCell})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, line := range code.Lines {
			if !line.Data {
				got = append(got, strings.Fields(line.Text)[0])
			}
		}
		if !slices.Equal(got, strings.Fields(c.want)) || code.Instructions != len(got) {
			t.Errorf("%s: want %s, got %d instructions:\n%v", c.name, c.want, code.Instructions, code.Lines)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for want, body := range map[string]func(b *nodes.Builder) nodes.ID{
		"no instructions for BitReverse of i64": func(b *nodes.Builder) nodes.ID {
			return b.Op(nodes.BitReverse, b.Convert(nodes.RefToWord, i64, b.Param(0)))
		},
		"must not live across a call": func(b *nodes.Builder) nodes.ID {
			field := b.Add(b.Convert(nodes.RefToWord, i64, b.Param(0)), b.Int(i64, 8))
			b.Call(nodes.Callee{Name: "collect", Cell: selfCell})
			return b.Load(i64, field, nodes.None, nodes.Access{})
		},
	} {
		_, err := generate(build(t, []nodes.Type{nodes.Ref}, i64, body), codegen.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestReuseChangesNothingAndAllocatesOnlyTheTable(t *testing.T) {
	generator := codegen.NewGenerator(amd64.NewTarget(amd64.Haswell))
	text := func(g *nodes.Graph) []byte {
		code, err := generator.Generate(g, codegen.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return code.Text
	}
	small, large := typicalGraph(t, 200), typicalGraph(t, 5000)
	first := slices.Clone(text(small))
	if allocations := testing.AllocsPerRun(3, func() { text(large) }); allocations > 20 {
		t.Errorf("%v allocations for %d nodes", allocations, large.Len())
	}
	if !bytes.Equal(first, text(small)) {
		t.Error("the same graph gave other code")
	}
}

func TestHugeFunctions(t *testing.T) {
	for name, body := range map[string]func(b *nodes.Builder) nodes.ID{
		"a chain of a million nodes": func(b *nodes.Builder) nodes.ID {
			x := b.Param(0)
			for range 500_000 {
				x = b.Xor(b.Mul(x, x), b.Param(0))
			}
			return x
		},
		"ten thousand cases": func(b *nodes.Builder) nodes.ID {
			x, done := b.Var(b.Param(0)), b.Label()
			var cases []nodes.SwitchCase
			for i := range int64(10_000) {
				cases = append(cases, nodes.SwitchCase{Value: i*i/500*7919 + i, Label: b.Label()})
			}
			b.Switch(b.Param(0), cases, done)
			for _, c := range cases {
				b.Bind(c.Label)
				b.Set(x, b.Mul(b.Get(x), b.Int(i64, c.Value)))
				b.Jump(done)
			}
			b.Bind(done)
			return b.Get(x)
		},
		"loops two hundred deep": func(b *nodes.Builder) nodes.ID {
			x := b.Var(b.Param(0))
			var nest func(depth int)
			nest = func(depth int) {
				b.For(b.Int(i64, 0), b.Get(x), func(i nodes.ID) {
					if b.Set(x, b.Xor(b.Get(x), i)); depth > 1 {
						nest(depth - 1)
					}
				})
			}
			nest(200)
			return b.Get(x)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := build(t, []nodes.Type{i64}, i64, body)
			if code, err := generate(g, codegen.Options{}); err != nil || code.Instructions > 3*g.Len() {
				t.Errorf("%d instructions for %d nodes, error %v", code.Instructions, g.Len(), err)
			}
		})
	}
}

func ExampleFeatures_Without() {
	for _, name := range []string{"avx512", "bmi2", "avx2", "sse4.2"} {
		features, _ := amd64.IceLake.Without(name)
		fmt.Println(features)
	}
	// Output:
	// x86-64+sse4.2+popcnt+avx2+fma+bmi1+bmi2+lzcnt+movbe
	// x86-64+sse4.2+popcnt+avx2+fma+bmi1+lzcnt+movbe+avx512
	// x86-64+sse4.2+popcnt
	// x86-64
}
