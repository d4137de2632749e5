package plugins_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
)

var half = plugins.Method{Owner: "Math", Name: "half", Signature: "(I)I"}

func decline(*plugins.Call) bool { return false }

func adding(all ...plugins.Plugin) func(*plugins.Registrar) {
	return func(r *plugins.Registrar) {
		for _, p := range all {
			r.Add(p)
		}
	}
}

func TestFaultyRegistrationsAreReportedTogether(t *testing.T) {
	declare := func(m plugins.Method, _ bool) ([]plugins.Param, nodes.Type, error) {
		if m.Name == "unknown" {
			return nil, nodes.Void, errors.New("no such method")
		}
		return []plugins.Param{{Type: nodes.Ref, Element: nodes.I8}}, nodes.I32, nil
	}
	_, err := plugins.NewRegistry(plugins.Config{Declare: declare}, adding(
		plugins.Plugin{Method: half, Origin: "first", Build: decline},
		plugins.Plugin{Method: half, Origin: "second", Build: decline},
		plugins.Plugin{Method: plugins.Method{Name: "empty"}},
		plugins.Plugin{Method: plugins.Method{Name: "unknown"}, Build: decline},
		plugins.Plugin{Method: plugins.Method{Name: "params"}, Params: []plugins.Param{{Type: nodes.Ref, Element: nodes.I16}}, Build: decline},
		plugins.Plugin{Method: plugins.Method{Name: "result"}, Result: nodes.F64, Build: decline},
	))
	for _, want := range []string{
		"5 errors", "Math.half(I)I from second: the method already has one from first", "needs a name and a Build",
		"no such method", "it takes [[]i16], but the method takes [[]i8]", "it returns f64, but the method returns i32",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in %v", want, err)
		}
	}
}

func TestDisabling(t *testing.T) {
	long := plugins.Method{Owner: "Math", Name: "half", Signature: "(J)J"}
	for name, want := range map[string][2]bool{
		"a-rule": {true, true}, "Math.half": {false, false}, "Math.half(J)J": {true, false},
		"p.half32": {false, true}, plugins.Optional: {false, true},
	} {
		registry, err := plugins.NewRegistry(plugins.Config{Disable: []string{name}}, adding(
			plugins.Plugin{Method: half, Origin: "p.half32", Build: decline},
			plugins.Plugin{Method: long, Required: true, Build: decline},
		))
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]bool{registry.Lookup(half) != nil, registry.Lookup(long) != nil}; got != want || len(registry.All()) != 2 {
			t.Errorf("without %s, installed: %v, want %v", name, got, want)
		}
		missing := registry.Missing(long)
		if registry.Missing(half) != nil || (missing == nil) != want[1] || missing != nil && missing.Error() != "intrinsic not installed: Math.half(J)J" {
			t.Errorf("without %s, missing: %v and %v", name, registry.Missing(half), missing)
		}
	}
}

// minusOne is a front end whose ordinary calls give -1.
type minusOne struct{ b *nodes.Builder }

func (f minusOne) Ordinary() nodes.ID                      { return f.b.Int(nodes.I32, -1) }
func (minusOne) Array(nodes.ID, nodes.Type) snippets.Slice { return snippets.Slice{} }

// apply builds a function that returns half(x).
func apply(t *testing.T, build func(*plugins.Call) bool) (g *nodes.Graph, applied bool, err error) {
	registry, err := plugins.NewRegistry(plugins.Config{}, adding(plugins.Plugin{Method: half, Origin: "test", Build: build}))
	if err != nil {
		t.Fatal(err)
	}
	types := []nodes.Type{nodes.I32}
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: types, Results: types}), nodes.FoldOnly{})
	site := plugins.Site{Builder: b, Args: []nodes.ID{b.Param(0)}, Result: nodes.I32, Frontend: minusOne{b}}
	result, applied, err := registry.Lookup(half).Apply(site)
	if !applied {
		return b.Graph(), false, err
	}
	b.Return(result)
	g, err = b.Finish()
	return g, true, err
}

func TestDecliningLeavesTheGraphAlone(t *testing.T) {
	var size int
	g, applied, err := apply(t, func(call *plugins.Call) bool {
		size = call.Builder.Graph().Len()
		_, constant := plugins.Constant[int32](call, 0)
		return constant || call.Stamp(0).Min() >= 0
	})
	if applied || err != nil || g.Len() != size {
		t.Errorf("applied: %v, error: %v, %d nodes after %d", applied, err, g.Len(), size)
	}
}

func TestGuardsAndTheOrdinaryCall(t *testing.T) {
	g, _, err := apply(t, func(call *plugins.Call) bool {
		b, x := call.Builder, call.Arg(0)
		b.Guard(b.Ne(x, b.Int(nodes.I32, 13)), nodes.FirstUserReason)
		call.Require(b.Lt(x, b.Int(nodes.I32, 100)))
		call.Push(b.Shr(x, b.Int(nodes.I32, 1)))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range map[uint64]uint64{10: 5, 100: 0xffffffff} {
		if got, err := eval.Run(g, nil, x); err != nil || got[0] != want {
			t.Errorf("half(%d) = %v with error %v, want %d", x, got, err, want)
		}
	}
	if _, err := eval.Run(g, nil, 13); !errors.As(err, new(*eval.Trap)) {
		t.Errorf("half(13) ends with %v, want a trap", err)
	}
}

func TestAFaultyPluginIsNamed(t *testing.T) {
	for want, build := range map[string]func(*plugins.Call) bool{
		"panic: oops":                     func(*plugins.Call) bool { panic("oops") },
		"declined after it had begun":     func(call *plugins.Call) bool { call.Builder.Neg(call.Arg(0)); return false },
		"pushed void where the call":      func(*plugins.Call) bool { return true },
		"pushed f64 where the call":       func(call *plugins.Call) bool { call.Push(call.Builder.Float(nodes.F64, 1)); return true },
		"panic: the site has no Snippets": func(call *plugins.Call) bool { call.Inline(nil); return true },
	} {
		_, _, err := apply(t, build)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "plugin Math.half(I)I from test: ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
