package smt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// A script is an SMT-LIB problem being written. Equal terms get one name.
type script struct {
	text  strings.Builder
	names map[string]string
}

func newScript() *script { return &script{names: map[string]string{}} }

func (s *script) assert(condition string) { fmt.Fprintf(&s.text, "(assert %s)\n", condition) }

// unknown returns the constant that stands for a key, and whether it is new.
func (s *script) unknown(sort, key string) (name string, isNew bool) {
	if name, ok := s.names[sort+key]; ok {
		return name, false
	}
	name = fmt.Sprintf("t%d", len(s.names))
	s.names[sort+key] = name
	fmt.Fprintf(&s.text, "(declare-const %s %s)\n", name, sort)
	return name, true
}

func (s *script) define(sort, term string) string {
	if name, ok := s.names[term]; ok {
		return name
	}
	name := fmt.Sprintf("t%d", len(s.names))
	s.names[term] = name
	fmt.Fprintf(&s.text, "(define-fun %s () %s %s)\n", name, sort, term)
	return name
}

// An encoding expresses values in one theory.
type encoding interface {
	// leaf returns a variable or a fact, and the name under which a model has its bits.
	leaf(i int, key string) (term, bits string)
	literal(i int, bits uint64) string
	op(i int) string
	// fact returns what a fact says about its variable.
	fact(i int) string
	isZero(i int) string
}

// A problem is one case of an equation, in one encoding.
type problem struct {
	*script
	*equation.Equation
	meanings Meanings
	// known marks the expressions whose values, in Equation.Values, hold throughout the case.
	known []bool
	// counts has, for the expressions that it fixes, their values modulo the width.
	counts      map[int]uint64
	terms, bits []string
}

// A split fixes some constant variables and shift counts, by expression.
type split struct{ values, counts map[int]uint64 }

func newProblem(q *equation.Equation, meanings Meanings, fixed split) *problem {
	n := len(q.Exprs)
	p := &problem{
		script: newScript(), Equation: q, meanings: meanings,
		known: make([]bool, n), counts: fixed.counts, terms: make([]string, n), bits: make([]string, n),
	}
	for i, e := range q.Exprs {
		value, isFixed := fixed.values[i]
		switch e.Kind {
		case rule.KindVar, rule.KindFact:
		case rule.KindConstVar:
			p.known[i], q.Values[i] = isFixed, value
		case rule.KindOp, rule.KindComputed:
			p.known[i] = !slices.ContainsFunc(e.Args, func(arg int) bool { return !p.known[arg] }) && q.Compute(i)
		default:
			p.known[i] = true
		}
	}
	return p
}

// isVacuous reports whether a condition is plainly false in this case.
func (p *problem) isVacuous() bool {
	return slices.ContainsFunc(p.Conditions, func(i int) bool { return p.known[i] && p.Values[i] == 0 })
}

func (p *problem) args(i int) []string {
	args := make([]string, len(p.Exprs[i].Args))
	for j, arg := range p.Exprs[i].Args {
		args[j] = p.terms[arg]
	}
	return args
}

// count returns a shift's count after masking, if it is one number in this case.
func (p *problem) count(shift int) (uint64, bool) {
	arg := p.Exprs[shift].Args[1]
	if p.known[arg] {
		return p.Values[arg] % uint64(p.Types[arg].Width()), true
	}
	count, ok := p.counts[arg]
	return count, ok
}

// encode names every expression, and states the facts and the conditions.
func (p *problem) encode(in encoding) {
	for i, e := range p.Exprs {
		switch {
		case p.known[i]:
			p.terms[i] = in.literal(i, p.Values[i])
		case e.Kind == rule.KindFact:
			p.terms[i], p.bits[i] = in.leaf(i, fmt.Sprint(e.Value, e.Args))
			p.assert(in.fact(i))
		case len(e.Args) == 0:
			p.terms[i], p.bits[i] = in.leaf(i, e.Name)
		default:
			p.terms[i] = in.op(i)
		}
	}
	for _, condition := range p.Conditions {
		p.assert(apply("not", in.isZero(condition)))
	}
}

// deny returns the script which says that the rule applies and is wrong. A
// match excludes zero divisors, except for those that the result adds to the graph.
func (p *problem) deny(in encoding) string {
	p.encode(in)
	wrong := []string{"false", apply("distinct", p.terms[p.Pattern], p.terms[p.Result])}
	for i, e := range p.Exprs {
		switch {
		case !p.Divides(i):
		case i <= p.LastAssumed() || e.Constant:
			p.assert(apply("not", in.isZero(e.Args[1])))
		default:
			wrong = append(wrong, in.isZero(e.Args[1]))
		}
	}
	p.assert(apply("or", wrong...))
	return p.text.String()
}

// key names the value of an op that has no term. Go functions cannot be
// compared, so each call of one is taken for a different function.
func (p *problem) key(i int, args []string) string {
	if p.Exprs[i].Kind == rule.KindComputed {
		return fmt.Sprint("computed", i)
	}
	return fmt.Sprint(p.Exprs[i].Op, p.Types[i], args)
}
