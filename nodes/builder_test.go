package nodes_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/nodes"
)

var binary = nodes.Signature{Params: []nodes.Type{nodes.I32, nodes.I32}, Results: []nodes.Type{nodes.I32}}

func newBuilder() *nodes.Builder {
	return nodes.NewBuilder(nodes.NewGraph(nil, "f", binary), nodes.FoldOnly{})
}

func build(t *testing.T, write func(b *nodes.Builder, x, y nodes.ID)) *nodes.Graph {
	t.Helper()
	b := newBuilder()
	write(b, b.Param(0), b.Param(1))
	g, err := b.Finish()
	if err == nil {
		err = nodes.Verify(g)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func find(g *nodes.Graph, op nodes.Op) (found []nodes.ID) {
	for n := range g.Nodes() {
		if g.Op(n) == op {
			found = append(found, n)
		}
	}
	return found
}

func TestBuilderFoldsNumbersAndGuards(t *testing.T) {
	g := build(t, func(b *nodes.Builder, x, y nodes.ID) {
		if b.Add(x, y) != b.Add(y, x) {
			t.Error("x+y and y+x are two nodes")
		}
		if b.Shl(b.Int(nodes.I32, 3), b.Int(nodes.I32, 33)) != b.Int(nodes.I32, 6) {
			t.Error("3<<33 is not 6")
		}
		b.Return(b.Add(b.Div(x, y), b.Div(x, b.Or(y, b.Int(nodes.I32, 1)))))
	})
	guards, divisions := find(g, nodes.Guard), find(g, nodes.Div)
	if len(guards) != 1 || g.Anchor(divisions[0]) != guards[0] || g.Anchor(divisions[1]) != nodes.None {
		t.Errorf("only the first division needs a guard:\n%v", g)
	}
}

func TestMisuseIsReportedAtItsCall(t *testing.T) {
	for want, misuse := range map[string]func(b *nodes.Builder){
		"Add: mixes i32 and f64":     func(b *nodes.Builder) { b.Add(b.Param(0), b.Float(nodes.F64, 1)) },
		"there is no parameter 2":    func(b *nodes.Builder) { b.Param(2) },
		"needs a bool condition":     func(b *nodes.Builder) { b.If(b.Param(0), func() {}) },
		"is not of this graph":       func(b *nodes.Builder) { b.Neg(1000) },
		"Return: returns []":         func(b *nodes.Builder) { b.Return() },
		"without a Return":           func(*nodes.Builder) {},
		"jumped to but never bound":  func(b *nodes.Builder) { b.Jump(b.Label()) },
		"that BindLoop did not bind": func(b *nodes.Builder) { l := b.Label(); b.Bind(l); b.Jump(l) },
		"goes round as i64": func(b *nodes.Builder) {
			v := b.Var(b.Param(0))
			b.For(b.Param(0), b.Param(1), func(nodes.ID) { b.Set(v, b.Int(nodes.I64, 1)) })
		},
	} {
		b := newBuilder()
		misuse(b)
		if _, err := b.Finish(); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "builder_test.go:") {
			t.Errorf("got %v, want %q at this file", err, want)
		}
	}
}

func TestVerifyReportsEveryFault(t *testing.T) {
	g := build(t, func(b *nodes.Builder, x, y nodes.ID) { b.Return(b.Mul(b.Sub(x, y), b.Neg(y))) })
	sub, neg := find(g, nodes.Sub)[0], find(g, nodes.Neg)[0]
	g.SetArg(sub, 0, g.Const(nodes.I64, 1))
	g.SetArg(neg, 0, nodes.None)
	var faults *multierror.Error
	if !errors.As(nodes.Verify(g), &faults) || faults.Len() != 2 {
		t.Fatalf("want two faults, got %v", faults)
	}
	for i, want := range []nodes.ID{sub, neg} {
		if fault := (*nodes.NodeError)(nil); !errors.As(faults.Errors[i], &fault) || fault.Node != want {
			t.Errorf("%v is not about %v", faults.Errors[i], want)
		}
	}
}

func TestInlineFoldsConstantArguments(t *testing.T) {
	template, err := nodes.NewTemplate(build(t, func(b *nodes.Builder, x, y nodes.ID) {
		b.If(b.Eq(y, b.Int(nodes.I32, 0)), func() { b.Return(x) })
		sum := b.Var(x)
		b.For(x, y, func(i nodes.ID) { b.Set(sum, b.Add(b.Get(sum), b.Div(i, x))) })
		b.Return(b.Get(sum))
	}))
	if err != nil {
		t.Fatal(err)
	}
	whole := build(t, func(b *nodes.Builder, x, y nodes.ID) { b.Return(b.Inline(template, x, y)...) })
	if len(find(whole, nodes.If)) != 2 || len(find(whole, nodes.Guard)) != 1 {
		t.Errorf("the copy lacks a test:\n%v", whole)
	}
	folded := build(t, func(b *nodes.Builder, x, _ nodes.ID) { b.Return(b.Inline(template, x, b.Int(nodes.I32, 0))...) })
	if len(find(folded, nodes.If)) != 0 {
		t.Errorf("the loop was not left out:\n%v", folded)
	}
}

func TestRemovingAGuardKeepsItsDependentsDown(t *testing.T) {
	g := build(t, func(b *nodes.Builder, x, y nodes.ID) {
		b.If(b.Eq(y, b.Int(nodes.I32, 0)), func() { b.Return(x) })
		b.Return(b.Div(x, y))
	})
	guard := find(g, nodes.Guard)[0]
	want := g.Begin(g.BlockOf(guard))
	if g.Remove(guard); g.Anchor(find(g, nodes.Div)[0]) != want {
		t.Errorf("the division is not below the test:\n%v", g)
	}
}

func TestRegistryReportsEveryFault(t *testing.T) {
	good := nodes.OpInfo{Name: "Twice", Arity: 1}
	_, err := nodes.NewRegistry(good, good, nodes.OpInfo{Name: "Add", Arity: 2}, nodes.OpInfo{Name: "a b", Arity: 1})
	if faults := (*multierror.Error)(nil); !errors.As(err, &faults) || faults.Len() != 3 {
		t.Errorf("want three faults, got %v", err)
	}
	registry, err := nodes.NewRegistry(good)
	if err != nil || registry.Name(nodes.OpNamed("Twice")) != "Twice" {
		t.Errorf("the op is missing: %v", err)
	}
}
