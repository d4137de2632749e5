package canon_test

import (
	"math/rand/v2"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/internal/differ"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

func TestRandomProgramsKeepTheirMeaning(t *testing.T) {
	c := newCanonicalizer(t, canon.Config{})
	r := rand.New(rand.NewPCG(*differ.Seed, 0))
	for range 2000 * *differ.Effort {
		if err := differ.Compare(c, randomProgram(t, r), r, 24); err != nil {
			t.Fatal(err)
		}
	}
}

// program writes the control flow that a front end does: short-circuit tests, early returns, switches and loops.
type program struct {
	*nodes.Builder
	r    *rand.Rand
	t    nodes.Type
	vars []nodes.Var
}

func randomProgram(t *testing.T, r *rand.Rand) *nodes.Graph {
	typ := [...]nodes.Type{nodes.I8, nodes.I32, nodes.I32, nodes.I64}[r.IntN(4)]
	signature := nodes.Signature{Params: []nodes.Type{typ, typ, typ}, Results: []nodes.Type{typ}}
	p := program{Builder: nodes.NewBuilder(nodes.NewGraph(nil, "random", signature), nil), r: r, t: typ}
	for i := range signature.Params {
		p.vars = append(p.vars, p.Var(p.Param(i)))
	}
	for range 1 + r.IntN(3) {
		p.statement(3)
	}
	p.Return(p.Xor(p.Get(p.vars[0]), p.value(2)))
	g, err := p.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func (p *program) variable() nodes.Var { return p.vars[p.r.IntN(len(p.vars))] }

func (p *program) value(depth int) nodes.ID {
	ops := [...]nodes.Op{
		nodes.Add, nodes.Add, nodes.Sub, nodes.Sub, nodes.Mul, nodes.And, nodes.And, nodes.Or, nodes.Xor,
		nodes.Shl, nodes.Shr, nodes.UShr, nodes.Min, nodes.Max, nodes.Div, nodes.Rem,
	}
	switch choice := p.r.IntN(10); {
	case choice < 2:
		return p.Const(p.t, differ.Value(p.r, p.t))
	case choice < 5 || depth == 0:
		return p.Get(p.variable())
	case choice == 5 && p.r.IntN(2) == 0:
		return p.Op([...]nodes.Op{nodes.Neg, nodes.Not, nodes.Abs}[p.r.IntN(3)], p.value(depth-1))
	case choice == 5:
		return p.Resize(p.t, p.comparison(), p.r.IntN(2) == 0)
	}
	return p.Op(ops[p.r.IntN(len(ops))], p.value(depth-1), p.value(depth-1))
}

func (p *program) comparison() nodes.ID {
	compare := [...]func(x, y nodes.ID) nodes.ID{p.Eq, p.Ne, p.Lt, p.Le, p.Gt, p.Ge, p.Below}[p.r.IntN(7)]
	if p.r.IntN(2) == 0 {
		return compare(p.Get(p.variable()), p.Int(p.t, p.r.Int64N(5)-1))
	}
	return compare(p.value(p.r.IntN(2)), p.value(0))
}

func (p *program) branch(depth int, yes, no nodes.Label) {
	if depth == 0 || p.r.IntN(2) == 0 {
		p.Branch(p.comparison(), nodes.Unknown, yes, no)
		return
	}
	rest := p.Label()
	if p.r.IntN(2) == 0 {
		p.branch(depth-1, rest, no)
	} else {
		p.branch(depth-1, yes, rest)
	}
	p.Bind(rest)
	p.branch(depth-1, yes, no)
}

func (p *program) statement(depth int) {
	switch choice := p.r.IntN(12); {
	case !p.Reachable():
	case choice < 3 || depth == 0:
		p.Set(p.variable(), p.value(p.r.IntN(3)))
	case choice < 7:
		yes, no, end := p.Label(), p.Label(), p.Label()
		p.branch(2, yes, no)
		for _, arm := range []nodes.Label{yes, no} {
			p.Bind(arm)
			for range p.r.IntN(3) {
				p.statement(depth - 1)
			}
			p.Jump(end)
		}
		p.Bind(end)
	case choice == 7:
		p.If(p.comparison(), func() { p.Return(p.value(1)) })
	case choice == 8:
		p.For(p.Int(p.t, 0), p.And(p.value(1), p.Int(p.t, 7)), func(nodes.ID) { p.statement(depth - 1) })
	case choice == 9:
		v, limit := p.variable(), p.r.Int64N(5)
		p.If(p.Lt(p.Get(v), p.Int(p.t, limit)), func() {
			p.Set(v, p.Pi(p.Get(v), stamp.Signed(p.t.Width(), p.t.Stamp().Min(), limit-1)))
			p.statement(depth - 1)
		})
	default:
		p.cases(depth, choice == 10)
	}
}

// cases chooses by a value, with a Switch or with a chain of tests.
func (p *program) cases(depth int, chain bool) {
	value, otherwise, end := p.value(1), p.Label(), p.Label()
	cases := make([]nodes.SwitchCase, 1+p.r.IntN(5))
	for i, key := range p.r.Perm(8)[:len(cases)] {
		cases[i] = nodes.SwitchCase{Value: int64(key - 2), Label: p.Label()}
		if chain {
			next := p.Label()
			p.Branch(p.Eq(value, p.Int(p.t, cases[i].Value)), nodes.Unknown, cases[i].Label, next)
			p.Bind(next)
		}
	}
	if chain {
		p.Jump(otherwise)
	} else {
		p.Switch(value, cases, otherwise)
	}
	for _, c := range append(cases, nodes.SwitchCase{Label: otherwise}) {
		p.Bind(c.Label)
		p.statement(depth / 2)
		p.Jump(end)
	}
	p.Bind(end)
}
