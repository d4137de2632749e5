package canon_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/nodes"
)

// newCanonicalizer returns one with the built-in rules after those of config.
func newCanonicalizer(t testing.TB, config canon.Config) *canon.Canonicalizer {
	config.Rules = append(config.Rules, rules.All()...)
	c, err := canon.New(nil, config)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// function builds, without any canonicalizing, a function of two values of a type that returns a third.
func function(t testing.TB, registry *nodes.Registry, typ nodes.Type, body func(b *nodes.Builder, x, y nodes.ID) nodes.ID) *nodes.Graph {
	signature := nodes.Signature{Params: []nodes.Type{typ, typ}, Results: []nodes.Type{typ}}
	b := nodes.NewBuilder(nodes.NewGraph(registry, "f", signature), nil)
	if result := body(b, b.Param(0), b.Param(1)); b.Reachable() {
		b.Return(result)
	}
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// opsOf lists a graph's ops in alphabetical order, without those that every graph has.
func opsOf(g *nodes.Graph) string {
	var names []string
	for n := range g.Nodes() {
		if !slices.Contains([]nodes.Op{nodes.Const, nodes.Param, nodes.Begin, nodes.Jump, nodes.Return}, g.Op(n)) {
			names = append(names, g.Registry().Name(g.Op(n)))
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func expectOps(t *testing.T, c *canon.Canonicalizer, g *nodes.Graph, stage Stage, want string) {
	t.Helper()
	if err := errors.Join(c.Run(g, stage), nodes.Verify(g)); err != nil {
		t.Fatal(err)
	}
	if got := opsOf(g); got != want {
		t.Errorf("got %q, want %q:\n%s", got, want, nodes.Format(g))
	}
}

func cancelling(b *nodes.Builder, x, y nodes.ID) nodes.ID { return b.Add(y, b.Sub(x, y)) }

func TestDisabledRulesDoNotFire(t *testing.T) {
	c := newCanonicalizer(t, canon.Config{Disabled: []string{"add-cancels-sub", "linear-form"}})
	expectOps(t, c, function(t, nil, nodes.I32, cancelling), Simplify, "Add Sub")
	if !c.Has("add-cancels-sub") || !c.Has("thread-jump") || c.Has("no-such-rule") {
		t.Error("Has does not know the names")
	}
}

func TestRulesApplyLaneByLane(t *testing.T) {
	c, vector := newCanonicalizer(t, canon.Config{}), nodes.I16.Vector(8)
	expectOps(t, c, function(t, nil, vector, cancelling), Simplify, "")
	least := func(b *nodes.Builder, x, y nodes.ID) nodes.ID { return b.Select(b.Lt(x, y), x, y) }
	expectOps(t, c, function(t, nil, vector, least), Simplify, "Min")
	seventh := func(b *nodes.Builder, x, _ nodes.ID) nodes.ID { return b.Div(x, b.Int(vector, 7)) }
	expectOps(t, c, function(t, nil, vector, seventh), Lower, "Add MulHigh Shr UShr")
}

func TestCycleIsReportedWithItsRules(t *testing.T) {
	x, y := Var("x"), Var("y")
	c := newCanonicalizer(t, canon.Config{Rules: []*Rewrite{
		Rule("there", MulHigh(x, y)).To(UMulHigh(x, y)),
		Rule("back", UMulHigh(x, y)).To(MulHigh(x, y)),
	}})
	g := function(t, nil, nodes.I32, func(b *nodes.Builder, x, y nodes.ID) nodes.ID { return b.Op(nodes.MulHigh, x, y) })
	cycle, ok := errors.AsType[*canon.CycleError](c.Run(g, Simplify))
	if !ok || !slices.Equal(slices.Sorted(slices.Values(cycle.Rules)), []string{"back", "there"}) {
		t.Errorf("got %v", cycle)
	}
}

func TestPanicNamesItsRule(t *testing.T) {
	faulty := Rule("faulty", Sub(Var("x"), Var("y"))).Do("nothing", func(nodes.Scratch, Match) nodes.ID { panic("oops") })
	err := newCanonicalizer(t, canon.Config{Rules: []*Rewrite{faulty}}).Run(function(t, nil, nodes.I32, cancelling), Simplify)
	if fault, ok := errors.AsType[*canon.RuleError](err); !ok || fault.Name != "faulty" || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v", err)
	}
}

// zeroWhenEqual is a hand-written Canonical method.
type zeroWhenEqual struct{}

func (zeroWhenEqual) Canonical(s nodes.Scratch, n nodes.ID) nodes.ID {
	if s.Arg(n, 0) == s.Arg(n, 1) {
		return s.Const(s.Type(n), 0)
	}
	return n
}

func TestUsersOpsTakeRulesAndMethods(t *testing.T) {
	registry, err := nodes.NewRegistry(nodes.OpInfo{Name: "Distance", Arity: 2, Types: nodes.Ints, Traits: nodes.Commutative, Cost: 2})
	if err != nil {
		t.Fatal(err)
	}
	distance, x, y := nodes.OpNamed("Distance"), Var("x"), Var("y")
	dropsNot := Rule("distance-of-nots", Apply(distance, Not(x), Not(y))).Do("Distance(x, y)", func(s nodes.Scratch, m Match) nodes.ID {
		return s.Like(m.Root, m.Node(x), m.Node(y))
	})
	c, err := canon.New(registry, canon.Config{
		Rules:   []*Rewrite{dropsNot, Rule("distance-of-sum", Apply(distance, Add(x, y), x)).To(Abs(y))},
		Methods: []canon.Method{{Name: "distance-to-self", Op: distance, Canonicalizable: zeroWhenEqual{}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for want, body := range map[string]func(b *nodes.Builder, x, y nodes.ID) nodes.ID{
		"":         func(b *nodes.Builder, x, _ nodes.ID) nodes.ID { return b.Op(distance, x, x) },
		"Abs":      func(b *nodes.Builder, x, y nodes.ID) nodes.ID { return b.Op(distance, y, b.Add(x, y)) },
		"Distance": func(b *nodes.Builder, x, y nodes.ID) nodes.ID { return b.Op(distance, b.Not(x), b.Not(y)) },
	} {
		expectOps(t, c, function(t, registry, nodes.I64, body), Simplify, want)
	}
}

func TestCheckExplainsIllFormedRules(t *testing.T) {
	x, y, c := Var("x"), Var("y"), ConstVar("c")
	for want, r := range map[string]*Rewrite{
		"y is not in the pattern":          Rule("r", Neg(x)).To(y),
		"needs either To, or Do":           Rule("r", Neg(x)),
		"must be an op":                    Rule("r", x).To(x),
		"must use only constants":          Rule("r", Neg(x)).When(Lt(x, Int(0))).To(x),
		"no type fits":                     Rule("r", Neg(x)).To(Sqrt(x)),
		"is ambiguous":                     Rule("r", Neg(x)).To(SignExtend(Narrow(x))),
		"only inside constant expressions": Rule("r", Add(x, Neg(c))).To(x),
		"is not a registered op":           Rule("r", Neg(x)).To(Apply(nodes.OpNamed("Missing"), x)),
		"does not take 2 operands":         Rule("r", Apply(nodes.Neg, x, y)).To(x),
		"needs a name":                     Rule("", Neg(Neg(x))).To(x),
	} {
		if err := canon.Check(nil, r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// mix builds some arithmetic on which several rules fire.
func mix(b *nodes.Builder, x, y nodes.ID) nodes.ID {
	for i := range int64(20) {
		x = b.Add(b.Mul(b.Xor(x, b.UShr(y, b.Int(nodes.I32, i+1))), b.Int(nodes.I32, 31)), b.And(y, b.Int(nodes.I32, 255)))
		y = b.Sub(b.Or(b.Shl(x, b.Int(nodes.I32, 5)), b.UShr(x, b.Int(nodes.I32, 27))), b.Int(nodes.I32, i))
		x = b.Select(b.Lt(x, y), b.Add(x, y), x)
	}
	return x
}

func buildAndRun(c *canon.Canonicalizer, b *nodes.Builder, g *nodes.Graph) error {
	g.Reset(nil, "f", g.Signature)
	b.Reset(g, c.Stage(Simplify))
	b.Return(mix(b, b.Param(0), b.Param(1)))
	if _, err := b.Finish(); err != nil {
		return err
	}
	return c.Run(g, Simplify)
}

func TestRewritingDoesNotAllocate(t *testing.T) {
	c, b, g := newCanonicalizer(t, canon.Config{}), new(nodes.Builder), function(t, nil, nodes.I32, mix)
	// A pool may drop the driver now and then.
	if allocations := testing.AllocsPerRun(20, func() { _ = buildAndRun(c, b, g) }); allocations > 2 {
		t.Errorf("%v allocations for %d nodes", allocations, g.Len())
	}
}

func BenchmarkBuildAndRun(b *testing.B) {
	c, builder, g := newCanonicalizer(b, canon.Config{}), new(nodes.Builder), function(b, nil, nodes.I32, mix)
	for b.Loop() {
		if err := buildAndRun(c, builder, g); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*g.Len()), "ns/node")
}
