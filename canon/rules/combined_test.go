package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/internal/differ"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/nodes"
)

// TestRulesWorkTogether runs all rules on each rule's pattern and on near misses of it. Package proptest checks
// the rules one by one; this finds cycles between them, and Go code that accepts too much.
func TestRulesWorkTogether(t *testing.T) {
	c, err := canon.New(nil, canon.Config{Rules: rules.All()})
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(*differ.Seed, 0))
	for _, rewrite := range rules.All() {
		forms, err := rewrite.TestForms()
		if err != nil {
			t.Fatal(err)
		}
		trials := 10 * *differ.Effort
		if rewrite.Procedure != nil {
			trials *= 10 * len(forms)
		}
		for trial := range trials {
			if err := differ.Compare(c, nearMiss(t, r, forms[trial%len(forms)]), r, 24); err != nil {
				t.Errorf("near %s: %v", rewrite.Name, err)
				break
			}
		}
	}
}

// nearMiss builds a form's pattern, now and then with another op, constant or operand.
func nearMiss(t *testing.T, r *rand.Rand, form *rule.Form) *nodes.Graph {
	typings := form.Typings()
	types, pattern := typings[r.IntN(len(typings))], form.Exprs[:form.Pattern+1]
	signature := nodes.Signature{Results: []nodes.Type{types[pattern[form.Pattern].Class]}}
	for _, e := range pattern {
		if e.Kind == rule.KindVar {
			signature.Params = append(signature.Params, types[e.Class])
		}
	}
	b := nodes.NewBuilder(nodes.NewGraph(nil, form.Rule.Name, signature), nil)
	made, params := make([]nodes.ID, len(pattern)), 0
	for i, e := range pattern {
		typ, mutate := types[e.Class], r.IntN(2*len(pattern)) == 0
		switch {
		case e.Kind == rule.KindVar:
			made[i] = narrowed(r, b, b.Param(params))
			params++
		case e.Kind == rule.KindConstVar || e.Constant && mutate:
			made[i] = b.Const(typ, differ.Value(r, typ))
		case e.Kind == rule.KindWidth:
			made[i] = b.Const(typ, uint64(typ.Width()))
		case e.Kind != rule.KindOp:
			made[i] = b.Const(typ, e.Literal(typ))
		default:
			var args []nodes.ID
			for _, arg := range e.Args {
				if other := r.IntN(i); r.IntN(6*len(pattern)) == 0 && pattern[other].Class == pattern[arg].Class {
					arg = other
				}
				args = append(args, made[arg])
			}
			made[i] = apply(r, b, e.Op, typ, args, mutate)
		}
	}
	b.Return(made[form.Pattern])
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var interchangeable = [][]nodes.Op{
	{nodes.Add, nodes.Sub, nodes.And, nodes.Or, nodes.Xor, nodes.Mul},
	{nodes.Shl, nodes.Shr, nodes.UShr, nodes.Rol},
	{nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem},
	{nodes.Eq, nodes.Lt, nodes.Below},
	{nodes.SignExtend, nodes.ZeroExtend},
}

func apply(r *rand.Rand, b *nodes.Builder, op nodes.Op, t nodes.Type, args []nodes.ID, mutate bool) nodes.ID {
	for _, group := range interchangeable {
		if mutate && b.Type(args[0]).IsInt() && slices.Contains(group, op) {
			op = group[r.IntN(len(group))]
		}
	}
	if info, _ := b.Graph().Registry().Lookup(op); info.Shape == nodes.Conversion {
		return b.Convert(op, t, args[0])
	}
	if op == nodes.Select {
		return b.Select(args[0], args[1], args[2])
	}
	return b.Op(op, args...)
}

// narrowed gives some integers a narrower stamp, and makes some constant.
func narrowed(r *rand.Rand, b *nodes.Builder, x nodes.ID) nodes.ID {
	t := b.Type(x)
	if !t.IsInt() || r.IntN(2) == 0 {
		return x
	}
	ops := [...]nodes.Op{nodes.And, nodes.And, nodes.Or, nodes.UShr, nodes.Shr, nodes.Shl, nodes.Min, nodes.Add, nodes.Mul}
	return b.Op(ops[r.IntN(len(ops))], x, b.Const(t, differ.Value(r, t)))
}
