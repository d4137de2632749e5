package equation

import (
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
)

// related draws a value for a variable, often close to that of another expression.
func (q *Equation) related(d draw.Dice, variable int) uint64 {
	other := d.IntN(len(q.Exprs))
	switch d.IntN(4) {
	case 0, 1:
		return d.Value(q.Types[variable])
	case 2:
		other = draw.Pick(d, q.Variables...)
	}
	return d.Near(q.Types[variable], q.Types[other], q.Values[other])
}

func (q *Equation) redraw(d draw.Dice, variable int) {
	t := q.Types[variable]
	q.Values[variable] = q.related(d, variable)
	switch {
	case q.Exprs[variable].Kind == rule.KindConstVar:
		if t == nodes.Ref {
			q.Values[variable] = 0
		}
		q.Stamps[variable] = t.Stamp().Only(q.Values[variable])
	case q.HasFacts(variable) || q.Result < 0 && d.OneIn(4):
		q.Stamps[variable] = d.Stamp(t, q.Values[variable])
	default:
		q.Stamps[variable] = t.Stamp()
	}
}

// Satisfy draws constants and stamps at which the rule applies, and reports
// whether it found any within so many steps. Each step redraws one variable,
// and is mostly undone if it leaves more conditions unmet.
func (q *Equation) Satisfy(d draw.Dice, steps int) bool {
	copy(q.Values, q.literals) // so that the dice alone decide
	for _, variable := range q.Variables {
		q.redraw(d, variable)
	}
	q.ReadStamps()
	for unmet := q.Unmet(); unmet > 0; steps-- {
		if steps == 0 {
			return false
		}
		variable := draw.Pick(d, q.Variables...)
		value, known := q.Values[variable], q.Stamps[variable]
		q.redraw(d, variable)
		q.ReadStamps()
		if now := q.Unmet(); now <= unmet || d.OneIn(16) {
			unmet = now
		} else {
			q.Values[variable], q.Stamps[variable] = value, known
		}
	}
	return true
}

// Vary gives the variables that are not constants other members of their stamps.
func (q *Equation) Vary(d draw.Dice) {
	for _, variable := range q.Variables {
		switch s := q.Stamps[variable]; {
		case q.Exprs[variable].Kind == rule.KindConstVar:
		case d.OneIn(3):
			q.Values[variable] = d.Member(q.Types[variable], s)
		default:
			q.Values[variable] = s.Nearest(q.related(d, variable))
		}
	}
}

// Refute looks for a counterexample, and stops there. After every value if so
// asked, it tries some cases of constants and stamps with some values each.
func (q *Equation) Refute(d draw.Dice, exhaustively bool, cases, steps, values int) bool {
	if exhaustively && q.enumerate(q.Variables, false) {
		return true
	}
	const patience = 3
	for found, missed := 0, 0; found < cases; found++ {
		for !q.Satisfy(d, steps) || !q.ComputeResultConstants() {
			if missed++; missed > patience+found {
				return false
			}
		}
		for range values {
			if q.SidesDiffer() {
				return true
			}
			q.Vary(d)
		}
	}
	return false
}

// Bits returns the number of bits in all the variables together.
func (q *Equation) Bits() (count int) {
	for _, variable := range q.Variables {
		count += q.Types[variable].Width()
	}
	return count
}

// enumerate gives each variable the stamp of just its value, which tells a rule the most.
// It is told whether the constant expressions are computed and let the rule apply.
func (q *Equation) enumerate(variables []int, applies bool) bool {
	if !applies && !q.anyMattersToConditions(variables) {
		q.ReadStamps()
		if applies = q.Unmet() == 0 && q.ComputeResultConstants(); !applies {
			return false
		}
	}
	if len(variables) == 0 {
		return q.SidesDiffer()
	}
	variable, t := variables[0], q.Types[variables[0]]
	for value := range uint64(1) << t.Width() {
		q.Values[variable] = value
		if !applies {
			q.Stamps[variable] = stamp.Int(t.Width()).Only(value)
		}
		if q.enumerate(variables[1:], applies) {
			return true
		}
	}
	return false
}

func (q *Equation) anyMattersToConditions(variables []int) bool {
	for _, variable := range variables {
		if q.Exprs[variable].Kind == rule.KindConstVar || q.HasFacts(variable) {
			return true
		}
	}
	return false
}

// Build makes the pattern with the current constants. operand gives the node
// of each other variable, and shape turns each scalar type into the one to use.
func (q *Equation) Build(b *nodes.Builder, shape func(nodes.Type) nodes.Type, operand func(variable int) nodes.ID) nodes.ID {
	made := make([]nodes.ID, q.Pattern+1)
	var build func(i int) nodes.ID
	build = func(i int) nodes.ID {
		e, t := &q.Exprs[i], shape(q.Types[i])
		switch {
		case made[i] != nodes.None:
		case e.Constant:
			made[i] = b.Const(t, q.Values[i])
		case e.Kind == rule.KindVar:
			made[i] = operand(i)
		default:
			var args [3]nodes.ID
			for j, arg := range e.Args {
				args[j] = build(arg)
			}
			if q.Divides(i) {
				made[i] = b.Op(e.Op, args[:len(e.Args)]...)
			} else {
				made[i] = b.Make(nodes.Spec{Op: e.Op, Type: t}, args[:len(e.Args)]...)
			}
		}
		return made[i]
	}
	return build(q.Pattern)
}
