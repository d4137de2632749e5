package goblet_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/nodes"
)

func increment(b *goblet.Builder) { b.Return(b.Add(b.Param(0), b.Int(i64, 1))) }

func TestPhasesRunInTheOrderOfTheirConstraints(t *testing.T) {
	var ran []string
	phase := func(name string, after, before []string) goblet.Phase {
		return goblet.Phase{Name: name, After: after, Before: before, Run: func(*goblet.Unit) error {
			ran = append(ran, name)
			return nil
		}}
	}
	builtin := must(goblet.NewCompiler()).Phases()
	c := must(goblet.NewCompiler(
		goblet.WithLowering(phase("lowering", nil, nil)),
		goblet.WithPhases(phase("c", append(builtin, "b"), nil), phase("b", nil, nil), phase("a", nil, []string{"b"}), phase("off", nil, nil)),
		goblet.Disable("off"), goblet.LowerForEvaluator()))
	define(t, goblet.NewFunc1[int, int](c, "f"), increment)
	define(t, goblet.NewFunc1[int, int](must(c.With(goblet.Quick())), "f"), increment)
	if got := fmt.Sprint(ran); got != "[a b c lowering lowering]" || slices.Index(c.Phases(), "c") != len(builtin)+2 {
		t.Errorf("ran %s of %v", got, c.Phases())
	}

	_, err := goblet.NewCompiler(goblet.WithPhases(phase("x", []string{"y"}, nil), phase("y", []string{"x"}, nil), phase("z", []string{"w"}, nil)))
	expectError(t, err, `constraints of the phases ["x" "y"]`, `ordered by "w"`)
}

func TestEveryFaultyOptionIsReported(t *testing.T) {
	_, err := goblet.NewCompiler(goblet.Disable("nonsense"), goblet.WithPhases(goblet.Phase{Name: "idle"}),
		goblet.WithOps(nodes.OpInfo{Name: "Mystery", Arity: 1}))
	expectError(t, err, `cannot disable "nonsense"`, `phase "idle" needs`, "Mystery")
}

type panicking struct{}

func (panicking) Canonical(nodes.Scratch, nodes.ID) nodes.ID { panic("oops") }

func TestPanicsOfExtensionsBecomeErrors(t *testing.T) {
	for want, option := range map[string]goblet.Option{
		"rule bad-add panicked: oops": goblet.WithMethods(canon.Method{Name: "bad-add", Op: nodes.Add, Canonicalizable: panicking{}}),
		"compiling f: bad-phase: panic at compiler_test.go:": goblet.WithPhases(goblet.Phase{Name: "bad-phase", Run: func(u *goblet.Unit) error {
			return []error{}[u.Graph.Len()]
		}}),
	} {
		expectError(t, goblet.NewFunc1[int, int](must(goblet.NewCompiler(option)), "f").Define(t.Context(), increment), want)
	}
}

func TestChecksNameThePhaseThatBrokeTheGraph(t *testing.T) {
	c := must(goblet.NewCompiler(goblet.WithChecks(), goblet.WithPhases(goblet.Phase{Name: "vandal", Run: func(u *goblet.Unit) error {
		u.Graph.SetArg(u.Graph.Last(nodes.Entry), 0, u.Graph.Const(nodes.F32, 0))
		return nil
	}})))
	err := goblet.NewFunc1[int, int](c, "f").Define(t.Context(), increment)
	if failure, ok := errors.AsType[*goblet.PhaseError](err); !ok || failure.Phase != "vandal" {
		t.Errorf("got %v", err)
	}
}

func TestCompilationIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := must(goblet.NewCompiler(goblet.WithPhases(
		goblet.Phase{Name: "cancel", Run: func(*goblet.Unit) error { cancel(); return nil }},
		goblet.Phase{Name: "later", After: []string{"cancel"}, Run: func(*goblet.Unit) error { return errors.New("ran") }})))
	if err := goblet.NewFunc1[int, int](c, "f").Define(ctx, increment); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestObserverHearsRulesUnlessTheyAreDisabled(t *testing.T) {
	var fired []string
	observed := must(goblet.NewCompiler(goblet.WithObserver(goblet.Observer{Rewrite: func(f canon.Firing) { fired = append(fired, f.Name) }})))
	optimized := func(c *goblet.Compiler) string {
		g := must(goblet.NewFunc2[int, int, int](c, "f").Graph(func(b *goblet.Builder) { b.Return(b.Add(b.Sub(b.Param(0), b.Param(1)), b.Param(1))) }))
		check(c.Optimize(t.Context(), g))
		return nodes.Format(g)
	}
	if text := optimized(observed); len(fired) == 0 || strings.Contains(text, "Sub") {
		t.Fatalf("%v fired and left\n%s", fired, text)
	}
	first := fired[0]
	fired = nil
	if optimized(must(observed.With(goblet.Disable(first)))); slices.Contains(fired, first) {
		t.Errorf("%s fired though it is disabled", first)
	}
}
