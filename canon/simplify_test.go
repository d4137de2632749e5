package canon_test

import (
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// code adds to a builder of I32 functions what these tests need.
type code struct{ *nodes.Builder }

func (b code) int(value int64) nodes.ID { return b.Int(nodes.I32, value) }

// effect keeps a branch from becoming a select.
func (b code) effect(id int64) func() {
	return func() { b.Store(b.Int(nodes.I64, 8), nodes.None, b.int(id), nodes.Access{}) }
}

func (b code) choose(condition nodes.ID, yes, no func() nodes.ID) nodes.ID {
	v := b.Var(b.int(0))
	b.IfElse(condition, func() { b.Set(v, yes()) }, func() { b.Set(v, no()) })
	return b.Get(v)
}

func (b code) after(effect func(), value nodes.ID) func() nodes.ID {
	return func() nodes.ID {
		effect()
		return value
	}
}

func just(value nodes.ID) func() nodes.ID { return func() nodes.ID { return value } }

var simplifications = []struct {
	name  string
	build func(b code, x, y nodes.ID) nodes.ID
	want  string
}{
	{"constant-branch", func(b code, x, _ nodes.ID) nodes.ID {
		b.If(b.Lt(b.And(x, b.int(7)), b.int(0)), b.effect(1))
		return x
	}, ""},
	{"merge-blocks", func(b code, x, _ nodes.ID) nodes.ID {
		b.If(b.Eq(x, x), b.effect(1))
		return x
	}, "Store"},
	{"negated-branch", func(b code, x, y nodes.ID) nodes.ID {
		b.If(b.Lt(b.int(3), x), b.effect(1))
		return y
	}, "If Lt Store"},
	{"failing-guard", func(b code, x, y nodes.ID) nodes.ID {
		quotient := b.Div(x, b.Sub(y, y))
		b.effect(1)()
		return quotient
	}, "Trap"},
	{"empty-value", func(b code, x, _ nodes.ID) nodes.ID {
		return b.Pi(b.And(x, b.int(7)), stamp.Signed(32, 8, 9))
	}, "Unreachable"},
	{"dead-end", func(b code, x, y nodes.ID) nodes.ID {
		b.If(b.Lt(x, y), b.Unreachable)
		return x
	}, ""},
	{"impossible-cases", func(b code, x, _ nodes.ID) nodes.ID {
		one, nine, rest := b.Label(), b.Label(), b.Label()
		b.Switch(b.And(x, b.int(7)), []nodes.SwitchCase{{Value: 1, Label: one}, {Value: 9, Label: nine}}, rest)
		for i, label := range []nodes.Label{one, nine} {
			b.Bind(label)
			b.effect(int64(i))()
			b.Jump(rest)
		}
		b.Bind(rest)
		return x
	}, "And Eq If Store"},
	{"hoist-load", func(b code, x, y nodes.ID) nodes.ID {
		load := func() nodes.ID { return b.Load(nodes.I32, b.Int(nodes.I64, 8), nodes.None, nodes.Access{}) }
		return b.choose(b.Lt(x, y), load, load)
	}, "Load"},
	{"retype-access", func(b code, _, _ nodes.ID) nodes.ID {
		return b.Convert(nodes.Reinterpret, nodes.I32, b.Load(nodes.F32, b.Int(nodes.I64, 8), nodes.None, nodes.Access{}))
	}, "Load"},
	{"diamond-to-select", func(b code, x, y nodes.ID) nodes.ID { return b.choose(b.Lt(x, y), just(x), just(y)) }, "Min"},
	{"diamond-to-select", func(b code, x, y nodes.ID) nodes.ID {
		return b.choose(b.Eq(x, b.int(0)), just(b.int(32)), func() nodes.ID {
			return b.Op(nodes.LeadingZeros, b.Pi(x, stamp.Int(32).Without(0)))
		})
	}, "LeadingZeros"},
	{"returns-to-select", func(b code, x, y nodes.ID) nodes.ID {
		b.If(b.Lt(x, y), func() { b.Return(y) })
		return x
	}, "Max"},
	{"join-tests", func(b code, x, _ nodes.ID) nodes.ID {
		b.If(b.Ge(x, b.int('0')), func() {
			b.If(b.Le(x, b.int('9')), func() {
				b.effect(1)()
				b.Return(b.int(0))
			})
		})
		return x
	}, "Add Below If Store"},
	{"thread-jump", func(b code, x, y nodes.ID) nodes.ID {
		found := b.choose(b.Lt(x, y), b.after(b.effect(1), b.int(-1)), b.after(b.effect(2), b.And(x, b.int(7))))
		b.If(b.Lt(found, b.int(0)), func() {
			b.effect(3)()
			b.Return(y)
		})
		return found
	}, "And If Lt Store Store Store"},
	{"tests-to-switch", func(b code, x, _ nodes.ID) nodes.ID {
		for key := range int64(4) {
			b.If(b.Eq(x, b.int(3*key)), func() {
				b.effect(key)()
				b.Return(x)
			})
		}
		return x
	}, "Store Store Store Store Switch"},
	{"redundant-phi", func(b code, x, y nodes.ID) nodes.ID {
		return b.choose(b.Lt(x, y), b.after(b.effect(1), b.Add(x, b.int(0))), just(x))
	}, "If Lt Store"},
	{"duplicate-phi", func(b code, x, y nodes.ID) nodes.ID {
		first, second := b.Var(x), b.Var(x)
		b.If(b.Lt(x, y), func() {
			b.effect(1)()
			b.Set(first, y)
			b.Set(second, y)
		})
		return b.Sub(b.Get(first), b.Get(second))
	}, "If Lt Store"},
	{"constant-phi", func(b code, x, _ nodes.ID) nodes.ID {
		one := b.Var(b.int(1))
		b.For(b.int(0), x, func(nodes.ID) { b.Set(one, b.Mul(b.Get(one), b.Get(one))) })
		return b.Get(one)
	}, "Add If Lt Phi"},
	{"select-in-arms", func(b code, x, y nodes.ID) nodes.ID {
		flag := b.choose(b.Lt(x, y), b.after(b.effect(1), b.int(0)), just(b.int(1)))
		return b.Select(b.Eq(flag, b.int(0)), b.int(700), b.int(35))
	}, "If Lt Phi Store"},
	{"loop-phi-stamp", func(b code, x, _ nodes.ID) nodes.ID {
		even := b.Var(b.int(0))
		b.For(b.int(0), x, func(nodes.ID) { b.Set(even, b.Add(b.Get(even), b.int(6))) })
		return b.And(b.Get(even), b.int(1))
	}, "Add If Lt Phi"},
}

func TestSimplifications(t *testing.T) {
	untested := canon.Simplifications()
	for _, test := range simplifications {
		untested = slices.DeleteFunc(untested, func(name string) bool { return name == test.name })
		t.Run(test.name, func(t *testing.T) {
			for _, disabled := range [][]string{nil, {test.name}} {
				fired := false
				c := newCanonicalizer(t, canon.Config{Disabled: disabled, Observer: func(f canon.Firing) { fired = fired || f.Name == test.name }})
				g := function(t, nil, nodes.I32, func(b *nodes.Builder, x, y nodes.ID) nodes.ID { return test.build(code{b}, x, y) })
				if err := c.Run(g, rule.Simplify); err != nil {
					t.Fatal(err)
				}
				if disabled == nil {
					expectOps(t, c, g, rule.Lower, test.want)
				}
				if fired != (disabled == nil) {
					t.Errorf("with %q disabled, fired is %v", disabled, fired)
				}
			}
		})
	}
	if len(untested) > 0 {
		t.Errorf("no test for %q", untested)
	}
}

func TestDivisionKeepsItsGuardUntilZeroIsExcluded(t *testing.T) {
	for want, build := range map[string]func(b code, x, y nodes.ID) nodes.ID{
		"Eq Guard Not":     func(b code, x, _ nodes.ID) nodes.ID { return b.Div(x, x) },
		"Eq Guard Not Rem": func(b code, x, y nodes.ID) nodes.ID { return b.Sub(x, b.Mul(y, b.Div(x, y))) },
		"Div Or":           func(b code, x, y nodes.ID) nodes.ID { return b.Div(x, b.Or(y, b.int(1))) },
		"Div Eq If Phi Pi": func(b code, x, y nodes.ID) nodes.ID {
			return b.choose(b.Eq(y, b.int(0)), just(x), func() nodes.ID { return b.Div(x, b.Pi(y, stamp.Int(32).Without(0))) })
		},
	} {
		g := function(t, nil, nodes.I32, func(b *nodes.Builder, x, y nodes.ID) nodes.ID { return build(code{b}, x, y) })
		expectOps(t, newCanonicalizer(t, canon.Config{}), g, rule.Simplify, want)
	}
}
