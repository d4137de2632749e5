// Package equation gives values to the two sides of a rule, and looks for
// values at which they differ.
package equation

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Ops is the ops that rules and graphs may use, with their meanings.
type Ops struct {
	Registry *nodes.Registry
	Meanings eval.Meanings
}

// Equation is a rule's form at one choice of types, with a current value for
// every expression. It is not safe for concurrent use.
type Equation struct {
	*rule.Form
	Ops Ops
	// Typing has the type of each class.
	Typing []nodes.Type
	// Types, Values and Stamps are indexed as Exprs is. Only variables have stamps.
	Types  []nodes.Type
	Values []uint64
	Stamps []stamp.Stamp
	// Variables lists the constant variables and then the others.
	Variables []int

	meanings           []eval.Meaning
	constants, varying []int // the ops, by whether they are constant expressions
	facts              []int
	literals           []uint64 // Values, before any variable has one
	args               [3]uint64
}

// All returns a rule's equations, one for each form and typing.
func All(ops Ops, r *rule.Rewrite) ([]*Equation, error) {
	forms, err := r.TestForms()
	if err != nil {
		return nil, err
	}
	var all []*Equation
	for _, form := range forms {
		for _, typing := range form.Typings() {
			q, err := New(ops, form, typing)
			if err != nil {
				return nil, fmt.Errorf("rule %s: %w", r.Name, err)
			}
			if q != nil {
				all = append(all, q)
			}
		}
	}
	return all, nil
}

// New returns the equation of a form with a type for each of its classes, or
// nil if one of a user's ops does not take its type there.
func New(ops Ops, form *rule.Form, typing []nodes.Type) (*Equation, error) {
	n := len(form.Exprs)
	q := &Equation{
		Form: form, Ops: ops, Typing: typing,
		Types: make([]nodes.Type, n), Values: make([]uint64, n), Stamps: make([]stamp.Stamp, n), meanings: make([]eval.Meaning, n),
	}
	for i := range form.Exprs {
		e := &form.Exprs[i]
		q.Types[i] = typing[e.Class]
		switch e.Kind {
		case rule.KindVar:
			q.Variables, q.Stamps[i] = append(q.Variables, i), q.Types[i].Stamp()
		case rule.KindConstVar:
			q.Variables, q.Stamps[i] = slices.Insert(q.Variables, 0, i), q.Types[i].Stamp().Only(0)
		case rule.KindFact:
			q.facts = append(q.facts, i)
		case rule.KindWidth:
			q.Values[i] = uint64(q.Types[slices.Concat(e.Args, []int{i})[0]].Width())
		case rule.KindOp, rule.KindComputed:
			if ok, err := q.addOp(i); !ok {
				return nil, err
			}
		default:
			q.Values[i] = e.Literal(q.Types[i])
		}
	}
	q.literals = slices.Clone(q.Values)
	return q, nil
}

func (q *Equation) addOp(i int) (ok bool, err error) {
	e, operand := &q.Exprs[i], q.Types[q.Exprs[i].Args[0]]
	if e.Kind == rule.KindOp {
		if info, _ := q.Ops.Registry.Lookup(e.Op); info.Types != 0 && !info.Types.Has(operand) {
			return false, nil
		}
		if q.meanings[i] = q.Ops.Meanings.Lookup(q.Ops.Registry, e.Op, operand); q.meanings[i] == nil {
			return false, fmt.Errorf("op %s has no meaning for the evaluator", q.Ops.Registry.Name(e.Op))
		}
	}
	if e.Constant {
		q.constants = append(q.constants, i)
	} else {
		q.varying = append(q.varying, i)
	}
	return true, nil
}

// Fact returns what a stamp tells a rule.
func Fact(fact rule.Fact, t nodes.Type, s stamp.Stamp) uint64 {
	lo, hi := uint64(s.Min()), uint64(s.Max())
	if t.IsFloat() {
		least, greatest := s.FloatRange()
		least, greatest = min(least, greatest), max(least, greatest) // They are crossed if there is only NaN.
		lo, hi = t.FloatBits(least), t.FloatBits(greatest)
	}
	switch fact {
	case rule.FactLo:
		return t.Truncate(lo)
	case rule.FactHi:
		return t.Truncate(hi)
	case rule.FactULo:
		return s.UMin()
	case rule.FactUHi:
		return s.UMax()
	case rule.FactOnes:
		return s.Ones()
	case rule.FactMayOnes:
		return t.Truncate(^s.Zeros())
	}
	if s.CanBeNaN() {
		return 0
	}
	return 1
}

// HasFacts reports whether the rule looks at a variable's stamp.
func (q *Equation) HasFacts(variable int) bool {
	return slices.ContainsFunc(q.facts, func(fact int) bool { return q.Exprs[fact].Args[0] == variable })
}

// ReadStamps sets the values of the facts from the variables' stamps.
func (q *Equation) ReadStamps() {
	for _, i := range q.facts {
		variable := q.Exprs[i].Args[0]
		q.Values[i] = Fact(rule.Fact(q.Exprs[i].Value), q.Types[variable], q.Stamps[variable])
	}
}

// Compute sets an op's value, and reports whether it has one.
func (q *Equation) Compute(i int) bool {
	e, t := &q.Exprs[i], q.Types[i]
	for j, arg := range e.Args {
		q.args[j] = q.Values[arg]
	}
	if e.Kind == rule.KindComputed {
		q.Values[i] = t.Truncate(e.Compute(t, q.args[0], q.args[1]))
		return true
	}
	value, err := q.meanings[i](eval.Operation{Type: t, Operand: q.Types[e.Args[0]], Args: q.args[:len(e.Args)]})
	q.Values[i] = t.Truncate(value)
	return err == nil
}

// Uses reports whether any of the ops occurs in the rule.
func (q *Equation) Uses(ops ...nodes.Op) bool {
	return slices.ContainsFunc(q.Exprs, func(e rule.Expr) bool { return e.Kind == rule.KindOp && slices.Contains(ops, e.Op) })
}

// Divides reports whether an expression is an integer division, which has no value for a zero divisor.
func (q *Equation) Divides(i int) bool {
	info, _ := q.Ops.Registry.Lookup(q.Exprs[i].Op)
	return q.Exprs[i].Kind == rule.KindOp && info.Traits&nodes.Divides != 0 && q.Types[i].IsInt()
}

// LastAssumed returns the last expression of the pattern and the conditions.
// Those after it belong to the result alone.
func (q *Equation) LastAssumed() int {
	last := q.Pattern
	for _, condition := range q.Conditions {
		last = max(last, condition)
	}
	return last
}

// Unmet computes the constant expressions of the pattern and the conditions,
// and returns the number of things that keep the rule from applying.
func (q *Equation) Unmet() (count int) {
	last := q.LastAssumed()
	for _, i := range q.constants {
		if i <= last && !q.Compute(i) {
			count++
		}
	}
	for _, condition := range q.Conditions {
		count += int(1 - q.Values[condition])
	}
	return count
}

// ComputeResultConstants computes the remaining constant expressions, after
// Unmet, and reports whether each has a value.
func (q *Equation) ComputeResultConstants() bool {
	last, ok := q.LastAssumed(), true
	for _, i := range q.constants {
		ok = (i <= last || q.Compute(i)) && ok
	}
	return ok
}

// SidesDiffer computes the rest, after the constants, and reports whether the
// pattern has a value and the result has another or none.
func (q *Equation) SidesDiffer() bool {
	for _, i := range q.varying {
		if !q.Compute(i) {
			return i > q.Pattern
		}
	}
	return q.Result >= 0 && !Same(q.Types[q.Pattern], q.Values[q.Pattern], q.Values[q.Result])
}

// Refuted reports whether the variables and facts are a counterexample.
func (q *Equation) Refuted() bool {
	return !slices.ContainsFunc(q.facts, q.isFalse) && q.Unmet() == 0 && q.ComputeResultConstants() && q.SidesDiffer()
}

// isFalse reports whether a fact's value contradicts its variable's.
func (q *Equation) isFalse(i int) bool {
	variable := q.Exprs[i].Args[0]
	t, x, fact := q.Types[variable], q.Values[variable], q.Values[i]
	less := func(a, b uint64) bool {
		if t.IsFloat() {
			return t.Float(a) < t.Float(b)
		}
		return t.Signed(a) < t.Signed(b)
	}
	return [...]bool{
		rule.FactLo: less(x, fact), rule.FactHi: less(fact, x), rule.FactULo: x < fact, rule.FactUHi: fact < x,
		rule.FactOnes: fact&^x != 0, rule.FactMayOnes: x&^fact != 0, rule.FactNotNaN: fact != 0 && math.IsNaN(t.Float(x)),
	}[q.Exprs[i].Value]
}

// Same compares by bits, but takes all NaNs for one: their payloads may change.
func Same(t nodes.Type, x, y uint64) bool {
	return x == y || t.IsFloat() && math.IsNaN(t.Float(x)) && math.IsNaN(t.Float(y))
}

// Show returns a value as a reader expects it.
func Show(t nodes.Type, bits uint64) string {
	switch t = t.Lane(); t {
	case nodes.Bool:
		return fmt.Sprint(bits != 0)
	case nodes.F32:
		return fmt.Sprint(float32(t.Float(bits)))
	case nodes.F64:
		return fmt.Sprint(t.Float(bits))
	case nodes.Ref:
		return fmt.Sprintf("%#x", bits)
	}
	return fmt.Sprint(t.Signed(bits))
}

// String returns the pattern, in a plain notation.
func (q *Equation) String() string { return q.spell(q.Pattern) }

func (q *Equation) spell(i int) string {
	e := &q.Exprs[i]
	if e.Name != "" {
		return e.Name
	}
	if e.Kind != rule.KindOp {
		return Show(q.Types[i], q.Values[i])
	}
	args := make([]string, len(e.Args))
	for j, arg := range e.Args {
		args[j] = q.spell(arg)
	}
	return q.Ops.Registry.Name(e.Op) + "(" + strings.Join(args, ", ") + ")"
}

// Counterexample describes the current values, at which the sides differ.
func (q *Equation) Counterexample() string {
	var parts []string
	for _, i := range slices.Sorted(slices.Values(q.Variables)) {
		parts = append(parts, fmt.Sprintf("%s = %v %s", q.Exprs[i].Name, q.Types[i], Show(q.Types[i], q.Values[i])))
	}
	t, result := q.Types[q.Pattern], "divides by zero"
	if !slices.ContainsFunc(q.varying, func(i int) bool { return !q.Compute(i) }) {
		result = "is " + Show(t, q.Values[q.Result])
	}
	return fmt.Sprintf("with %s the pattern is %s, but the result %s", strings.Join(parts, ", "), Show(t, q.Values[q.Pattern]), result)
}
