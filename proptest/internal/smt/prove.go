package smt

import (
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
	// Circuits that multiply yield a counterexample at once, and a proof soon or never.
	byMultipliers  = attempt{byCircuits.encode, byCircuits.tactic, 300_000}
	byByteCircuits = attempt{byCircuits.encode, byCircuits.tactic, 4_000_000}
	byFloats       = attempt{byCircuits.encode, "qffp", 2_000_000}
	byIntegers     = attempt{func(p *problem) encoding { return integers{p, new([]product)} }, "(then simplify propagate-values solve-eqs smt)", 300_000}
)

// attempts lists the ways that suit an equation, the likeliest first.
func attempts(q *equation.Equation) []attempt {
	switch {
	case slices.ContainsFunc(q.Types, nodes.Type.IsFloat):
		return []attempt{byFloats}
	case !q.Uses(nodes.Mul, nodes.MulHigh, nodes.UMulHigh, nodes.MulOverflows, nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem):
		return []attempt{byCircuits, byIntegers}
	case slices.Max(q.Types) <= nodes.I8:
		return []attempt{byPolynomials, byIntegers, byByteCircuits}
	}
	return []attempt{byPolynomials, byIntegers, byMultipliers}
}

// Prove decides the equation of a declarative rule. After Refuted, the equation
// holds the counterexample, which the evaluator has confirmed.
func (p Prover) Prove(q *equation.Equation) (Verdict, error) {
	ways := attempts(q)
	// Most equations fall at once. Of the rest, most fall sooner in cases than whole.
	whole := split{values: map[int]uint64{}, counts: map[int]uint64{}}
	verdict, err := p.try(q, whole, ways, glance)
	if verdict != Undecided || err != nil {
		return verdict, err
	}
	axes, err := p.axes(q)
	if len(axes) > 0 && err == nil {
		verdict, err = p.tryCases(q, whole, ways, axes)
	}
	if verdict != Undecided || err != nil {
		return verdict, err
	}
	return p.try(q, whole, ways, 1)
}

// Glance is Prove with little effort, for an equation that is not expected to yield.
func (p Prover) Glance(q *equation.Equation) (Verdict, error) {
	return p.try(q, split{}, attempts(q), glance)
}

// tryCases tries each value of the first axis, and uses the others where that is not enough.
func (p Prover) tryCases(q *equation.Equation, fixed split, ways []attempt, axes []axis) (verdict Verdict, err error) {
	along, haste := fixed.values, glance
	if axes[0].isCount {
		along = fixed.counts
	}
	if len(axes) == 1 {
		haste = 1
	}
	defer delete(along, axes[0].expr)
	divides := false
	for _, value := range axes[0].values {
		along[axes[0].expr] = value
		if !divides {
			verdict, err = p.try(q, fixed, ways, haste)
			divides = verdict == Undecided && err == nil && len(axes) > 1
		}
		if divides {
			verdict, err = p.tryCases(q, fixed, ways, axes[1:])
		}
		if verdict != Proved {
			break
		}
	}
	return verdict, err
}

// glance divides the effort of a first look.
const glance = 10

// try moves an attempt that succeeds to the front of ways, for the next case.
func (p Prover) try(q *equation.Equation, fixed split, ways []attempt, haste int) (Verdict, error) {
	for i, way := range ways {
		problem := newProblem(q, p.Meanings, fixed)
		if problem.isVacuous() {
			return Proved, nil
		}
		answer, err := p.Solver.check(problem.deny(way.encode(problem)), way.tactic, way.effort*p.Effort/haste)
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

// An axis divides an equation into cases that together cover it: by the value
// of a constant, or by a shift count after masking.
type axis struct {
	expr    int
	isCount bool
	values  []uint64
}

// maxCases allows two counts at 64 bits, and maxLargeCases one.
const maxCases, maxLargeCases = 65 * 65, 65

func (p Prover) axes(q *equation.Equation) (axes []axis, err error) {
	cases, fixed := 1, split{values: map[int]uint64{}}
	limit := maxCases
	if q.Uses(nodes.Compress, nodes.Expand) { // Each case is so large that thousands take many minutes.
		limit = maxLargeCases
	}
	add := func(a axis) bool {
		fits := len(a.values) > 0 && cases*len(a.values) <= limit
		if fits {
			axes, cases = append(axes, a), cases*len(a.values)
		}
		return fits
	}
	for _, variable := range q.Variables {
		if q.Exprs[variable].Kind == rule.KindConstVar && q.Types[variable].IsInt() {
			values, err := p.fewValues(q, variable)
			if err != nil {
				return nil, err
			}
			if add(axis{expr: variable, values: values}) {
				fixed.values[variable] = 1
			}
		}
	}
	known := newProblem(q, nil, fixed).known
	for _, e := range q.Exprs {
		if e.Kind == rule.KindOp && isShift(e.Op) && !known[e.Args[1]] {
			known[e.Args[1]] = true
			add(axis{e.Args[1], true, upTo(q.Types[e.Args[1]].Width())})
		}
	}
	return axes, nil
}

func upTo(count int) []uint64 {
	values := make([]uint64, count)
	for i := range values {
		values[i] = uint64(i)
	}
	return values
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
	if len(q.Conditions) == 0 {
		families = nil
	}
	for _, family := range families {
		problem := newProblem(q, p.Meanings, split{})
		problem.encode(vectors{problem, false})
		values := make([]uint64, t.Width()+1)
		for k := range values {
			values[k] = t.Truncate(family(uint64(k)))
			problem.assert(apply("distinct", problem.terms[variable], vector(t.Width(), values[k])))
		}
		if answer, err := p.Solver.check(problem.text.String(), byCircuits.tactic, byCircuits.effort/glance); answer == unsatisfiable || err != nil {
			return values, err
		}
	}
	// A Go function has a value only once its constant has one.
	if t != nodes.I8 || !slices.ContainsFunc(q.Exprs, func(e rule.Expr) bool { return e.Kind == rule.KindComputed }) {
		return nil, nil
	}
	return upTo(1 << 8), nil
}
