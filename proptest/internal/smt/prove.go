package smt

import (
	"maps"
	"slices"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// Meanings gives users' ops their SMT-LIB terms, from the result's type and the operands' terms.
type Meanings = map[nodes.Op]func(result nodes.Type, args []string) string

// Verdict is what became of an equation.
type Verdict uint8

// The verdicts, from best to worst.
const (
	Proved Verdict = iota
	Undecided
	Refuted
)

// A Prover decides equations.
type Prover struct {
	Solver   *Solver
	Meanings Meanings
	// Effort scales the work that z3 may do on each attempt. It is at least 1.
	Effort int
}

// An attempt is one way to put a problem to z3.
type attempt struct {
	encode func(*problem) encoding
	tactic string
	effort int
}

var (
	byPolynomials = attempt{
		func(p *problem) encoding { return vectors{p, true} },
		"(then (using-params simplify :som true :bv_sort_ac true :push_ite_bv true) solve-eqs (using-params simplify :som true :bv_sort_ac true) fail-if-undecided)", 200_000,
	}
	byCircuits = attempt{func(p *problem) encoding { return vectors{p, false} }, "qfbv", 1_000_000}
	byFloats   = attempt{byCircuits.encode, "qffp", 2_000_000}
	byIntegers = attempt{func(p *problem) encoding { return integers{p} }, "(then simplify propagate-values solve-eqs smt)", 100_000}
)

// attempts lists the ways that suit an equation, the likeliest first.
func attempts(q *equation.Equation) []attempt {
	switch {
	case slices.ContainsFunc(q.Types, nodes.Type.IsFloat):
		return []attempt{byFloats}
	case q.Uses(nodes.Mul, nodes.MulHigh, nodes.UMulHigh, nodes.MulOverflows, nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem):
		return []attempt{byPolynomials, byIntegers, byCircuits}
	}
	return []attempt{byCircuits, byIntegers}
}

// Prove decides the equation of a declarative rule. After Refuted, the equation
// holds the counterexample, which the evaluator has confirmed.
func (p Prover) Prove(q *equation.Equation) (Verdict, error) {
	ways := attempts(q)
	verdict, err := p.try(q, split{}, ways)
	if verdict != Undecided || err != nil {
		return verdict, err
	}
	cases, err := p.cases(q)
	for _, fixed := range cases {
		if verdict, err = p.try(q, fixed, ways); verdict != Proved {
			break
		}
	}
	return verdict, err
}

// try moves an attempt that succeeds to the front of ways, for the next case.
func (p Prover) try(q *equation.Equation, fixed split, ways []attempt) (Verdict, error) {
	for i, way := range ways {
		problem := newProblem(q, p.Meanings, fixed)
		if problem.isVacuous() {
			return Proved, nil
		}
		answer, err := p.Solver.check(problem.deny(way.encode(problem)), way.tactic, way.effort*p.Effort)
		switch {
		case err != nil:
			return Undecided, err
		case answer == unsatisfiable:
			ways[0], ways[i] = way, ways[0]
			return Proved, nil
		case answer == satisfiable:
			if err := p.readModel(problem); err != nil {
				return Undecided, err
			}
			if q.Refuted() {
				return Refuted, nil
			}
		}
	}
	return Undecided, nil
}

func (p Prover) readModel(problem *problem) (err error) {
	for i, e := range problem.Exprs {
		isLeaf := e.Kind == rule.KindVar || e.Kind == rule.KindConstVar || e.Kind == rule.KindFact
		if isLeaf && !problem.known[i] && err == nil {
			problem.Values[i], err = p.Solver.value(problem.bits[i])
		}
	}
	return err
}

// maxCases allows every byte, or one count and no more at 64 bits.
const maxCases = 256

// cases divides an equation into cases that together cover it: by the values
// of each constant that has few, or else by a shift count. It may return none.
func (p Prover) cases(q *equation.Equation) ([]split, error) {
	cases := []split{{values: map[int]uint64{}}}
	for _, variable := range q.Variables {
		if q.Exprs[variable].Kind != rule.KindConstVar || !q.Types[variable].IsInt() {
			continue
		}
		values, err := p.fewValues(q, variable)
		if err != nil {
			return nil, err
		}
		if len(values) == 0 || len(cases)*len(values) > maxCases {
			continue
		}
		var finer []split
		for _, coarse := range cases {
			for _, value := range values {
				finer = append(finer, split{values: maps.Clone(coarse.values)})
				finer[len(finer)-1].values[variable] = value
			}
		}
		cases = finer
	}
	if len(cases) > 1 {
		return cases, nil
	}
	return casesByCount(q), nil
}

func casesByCount(q *equation.Equation) (cases []split) {
	whole := newProblem(q, nil, split{})
	for _, e := range q.Exprs {
		if e.Kind == rule.KindOp && isShift(e.Op) && !whole.known[e.Args[1]] {
			for count := range uint64(q.Types[e.Args[1]].Width()) {
				cases = append(cases, split{counts: map[int]uint64{e.Args[1]: count}})
			}
			break
		}
	}
	return cases
}

// fewValues returns a short list outside of which, by z3's proof, a constant
// never meets the conditions. It returns nil if it finds none.
func (p Prover) fewValues(q *equation.Equation, variable int) ([]uint64, error) {
	t := q.Types[variable]
	families := []func(k uint64) uint64{
		func(k uint64) uint64 { return k },
		func(k uint64) uint64 { return 1 << k },
		func(k uint64) uint64 { return 1<<k + 1 },
		func(k uint64) uint64 { return 1<<k - 1 },
		func(k uint64) uint64 { return -(1 << k) },
	}
	for _, family := range families {
		problem := newProblem(q, p.Meanings, split{})
		problem.encode(vectors{problem, false})
		values := make([]uint64, t.Width()+1)
		for k := range values {
			values[k] = t.Truncate(family(uint64(k)))
			problem.assert(apply("distinct", problem.terms[variable], vector(t.Width(), values[k])))
		}
		if answer, err := p.Solver.check(problem.text.String(), byCircuits.tactic, byCircuits.effort/10); answer == unsatisfiable || err != nil {
			return values, err
		}
	}
	if t != nodes.I8 {
		return nil, nil
	}
	values := make([]uint64, maxCases)
	for i := range values {
		values[i] = uint64(i)
	}
	return values, nil
}
