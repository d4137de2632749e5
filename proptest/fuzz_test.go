package proptest_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest"
)

func TestPipeline(t *testing.T) {
	report, err := proptest.Tester{Seed: 1}.Fuzz(t.Context(), proptest.FuzzPlan{Graphs: 12_000})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Silent) > 0 {
		t.Errorf("never fired: %v", report.Silent)
	}
	if report.Nodes < 50*report.Graphs {
		t.Errorf("the graphs are too small: %v", report)
	}
}

func TestShardsAddUpToTheSameRun(t *testing.T) {
	fuzz := func(plan proptest.FuzzPlan) proptest.FuzzReport {
		report, err := proptest.Tester{Seed: 2}.Fuzz(t.Context(), plan)
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	whole, sum := fuzz(proptest.FuzzPlan{First: 7, Graphs: 90}), map[string]uint64{}
	for shard := range uint64(3) {
		for name, count := range fuzz(proptest.FuzzPlan{First: 7, Graphs: 30, Shard: proptest.Shard{Index: shard, Count: 3}}).Firings {
			sum[name] += count
		}
	}
	if len(sum) == 0 || !maps.Equal(sum, whole.Firings) {
		t.Errorf("the shards fire %v, and the whole %v", sum, whole.Firings)
	}
}

// sabotage returns a phase that edits each node of an op.
func sabotage(op nodes.Op, edit func(g *nodes.Graph, n nodes.ID)) goblet.Option {
	return goblet.WithPhases(goblet.Phase{Name: "planted", Run: func(u *goblet.Unit) error {
		for n := range u.Graph.Nodes() {
			if u.Graph.Op(n) == op {
				edit(u.Graph, n)
			}
		}
		return nil
	}})
}

func TestPlantedFaultsAreFoundShrunkAndBlamed(t *testing.T) {
	x, y := Var("x"), Var("y")
	for name, fault := range map[string]goblet.Option{
		"wrong rule": goblet.WithRules(Rule("planted", Lt(Sub(x, y), Int(0))).To(Lt(x, y))),
		"panic":      sabotage(nodes.Switch, func(*nodes.Graph, nodes.ID) { panic("oops") }),
		"lost guard": sabotage(nodes.Guard, func(g *nodes.Graph, n nodes.ID) {
			if g.Reason(n) == nodes.OutOfBounds {
				g.Remove(n)
			}
		}),
		"missed alias": sabotage(nodes.Load, func(g *nodes.Graph, n nodes.ID) {
			for earlier := g.Prev(n); earlier != nodes.None && g.Op(earlier) != nodes.Call; earlier = g.Prev(earlier) {
				if g.Op(earlier) == nodes.Load && g.Spec(earlier) == g.Spec(n) && slices.Equal(g.Args(earlier), g.Args(n)) {
					g.Replace(n, earlier)
					return
				}
			}
		}),
		"wrong stamp": sabotage(nodes.Phi, func(g *nodes.Graph, n nodes.ID) { g.SetStamp(n, g.Stamp(g.Arg(n, 0))) }),
		"stale frame state": sabotage(nodes.State, func(g *nodes.Graph, n nodes.ID) {
			for i, value := range g.Args(n) {
				if g.Op(value) == nodes.Xor {
					g.SetArg(n, i, g.Arg(value, 0))
				}
			}
		}),
	} {
		t.Run(name, func(t *testing.T) {
			faulty := proptest.Tester{Compiler: newCompiler(t, fault), Seed: 3}
			_, err := faulty.Fuzz(t.Context(), proptest.FuzzPlan{Graphs: 20_000})
			failure, ok := errors.AsType[*proptest.Failure](err)
			if !ok || failure.Guilty != "planted" || strings.Count(failure.Text, "\n") > 50 {
				t.Fatalf("got %v", err)
			}
			if again, ok := errors.AsType[*proptest.Failure](faulty.Replay(t.Context(), failure.Text)); !ok || again.Guilty != "planted" {
				t.Errorf("the replay gives %v", again)
			}
			if err := (proptest.Tester{}).Replay(t.Context(), failure.Text); err != nil {
				t.Errorf("without the fault, the replay gives %v", err)
			}
		})
	}
}

func TestAStateOfConstantsWiderThanTheRegisters(t *testing.T) {
	const text = `# case {"without":"%s","inputs":[{"args":[7],"memory":1}]}
goblet-ir 1
func "wide" (i32) -> (i32)
b1:
  four = Const i32 4
  low = Const i64x4 3
  high = Const i64x4 -5
  both = Concat i64x8 low high
  state = State _ both aux=27
  x = Param i32 aux=0
  small = Lt bool x four
  Speculate small state=state
  Return x
`
	for _, feature := range []string{"avx2", "sse4.2"} {
		if err := (proptest.Tester{}).Replay(t.Context(), fmt.Sprintf(text, feature)); err != nil {
			t.Error(err)
		}
	}
}

func TestAnEndlessGraphStillReplaysACrash(t *testing.T) {
	const endless = "goblet-ir 1\nfunc \"f\" () -> ()\nb1:\n Jump -> b2\nb2: from b1 b2\n Jump -> b2\n"
	crashing := proptest.Tester{Compiler: newCompiler(t, sabotage(nodes.Jump, func(*nodes.Graph, nodes.ID) { panic("oops") }))}
	if failure, ok := errors.AsType[*proptest.Failure](crashing.Replay(t.Context(), endless)); !ok || failure.Guilty != "planted" {
		t.Errorf("got %v", failure)
	}
}
