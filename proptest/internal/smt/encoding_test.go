package smt

import (
	"testing"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// A proof is worth only as much as the encodings: one that ruled out a true
// value would prove false rules. So with its operands pinned, each op must be
// able to have the evaluator's value, and in the exact encodings no other.
func TestEncodingsAgreeWithTheEvaluator(t *testing.T) {
	err := With(t.Context(), func(solver *Solver) error {
		d := draw.Seeded(1, 1)
		for op := range nodes.Pi {
			for _, s := range (equation.Ops{}).Signatures(op) {
				if err := solver.Reset(); err != nil {
					return err
				}
				for range 3 {
					checkEncodings(t, solver, d, s)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkEncodings(t *testing.T, solver *Solver, d draw.Dice, s equation.Signature) {
	var operands []*rule.Term
	for i, operand := range s.Operands {
		operands = append(operands, rule.VarOf(1<<operand, string(rune('a'+i))))
	}
	pattern := rule.As(1<<s.Result, rule.Apply(s.Op, operands...))
	equations, err := equation.All(equation.Ops{}, rule.Rule("r", pattern).To(pattern))
	if err != nil || len(equations) == 0 {
		return // Rules convert only between floats and whole words.
	}
	q := equations[0]
	if q.Satisfy(d, 0); !q.Compute(q.Pattern) {
		return
	}
	values, isFloat := append([]uint64{}, q.Values...), s.Result.IsFloat() || s.Operands[len(s.Operands)-1].IsFloat()
	for i, way := range []attempt{byCircuits, byPolynomials, byIntegers} {
		if isFloat && i > 0 {
			break
		}
		for relation, want := range map[string]answer{"=": satisfiable, "distinct": unsatisfiable} {
			loose := i == 2 || isFloat && (s.Op == nodes.Rem || s.Op == nodes.Reinterpret)
			if loose && relation == "distinct" {
				continue
			}
			// A known second operand brings out the arithmetic forms of masks, shifts and products.
			p := newProblem(q, nil, split{})
			if len(operands) == 2 && d.OneIn(2) {
				p.known[1] = true
			}
			copy(q.Values, values)
			in := way.encode(p)
			p.encode(in)
			for _, variable := range q.Variables {
				p.assert(apply("=", p.terms[variable], in.literal(variable, values[variable])))
			}
			p.assert(apply(relation, p.terms[q.Pattern], in.literal(q.Pattern, values[q.Pattern])))
			if got, err := solver.check(p.text.String(), "(then simplify propagate-values solve-eqs simplify smt)", 1e8); got != want || err != nil {
				t.Errorf("%v of %#x: got answer %d, %v, want %d, for\n%s", s, values, got, err, want, p.text.String())
			}
		}
	}
}
