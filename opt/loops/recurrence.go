package loops

import (
	"math"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// recurrence describes a phi whose next value is op(factor*phi, term), where
// the term does not depend on the phi. The factor is 1 unless op is Add.
type recurrence struct {
	op     nodes.Op
	factor coefficient
	phi    nodes.ID
	// next is the phi's next value, unless that is a truncation, which keeps some of next's low bits.
	next, truncation nodes.ID
}

// coefficient is a constant times an invariant, which is None for 1.
type coefficient struct {
	constant  int64
	invariant nodes.ID
}

func (r recurrence) truncates() bool { return r.truncation != nodes.None }

func (r recurrence) scales() bool { return r.factor != coefficient{constant: 1} }

// dependence tells which nodes of the loop are computed from one phi within a trip.
type dependence struct {
	*loop
	phi   nodes.ID
	known map[nodes.ID]bool
	// lowBits tells that the phi's high bits do not matter, so a Narrow changes nothing.
	lowBits bool
}

func (l *loop) dependenceOn(phi nodes.ID) *dependence {
	return &dependence{loop: l, phi: phi, known: map[nodes.ID]bool{phi: true}}
}

func (d *dependence) has(n nodes.ID) bool {
	if n == nodes.None || !d.variant(n) || d.isPhi(n) {
		return n == d.phi
	}
	depends, ok := d.known[n]
	if !ok {
		depends = slices.ContainsFunc(d.g.Args(n), d.has)
		d.known[n] = depends
	}
	return depends
}

// arms returns the values between which a Select or a phi of the body chooses.
func (d *dependence) arms(n nodes.ID) []nodes.ID {
	switch args := d.g.Args(n); {
	case d.g.Op(n) == nodes.Select && !d.has(args[0]):
		return args[1:]
	case d.g.Op(n) == nodes.Phi && !d.isPhi(n), d.g.Op(n) == nodes.Pi, d.g.Op(n) == nodes.Narrow && d.lowBits:
		return args
	}
	return nil
}

const recurrenceDepth = 12

// recurrenceOf reads a phi's next value. It does not look at the branches that choose among a body's phis.
func (l *loop) recurrenceOf(phi, next nodes.ID) (recurrence, bool) {
	d, t, truncation := l.dependenceOn(phi), l.g.Type(phi), nodes.None
	ops := []nodes.Op{nodes.Xor, nodes.Or, nodes.And, nodes.Mul, nodes.UMin, nodes.UMax, nodes.Min, nodes.Max}
	switch {
	case t.IsVector() || t == nodes.Ref:
		return recurrence{}, false
	case t.IsFloat():
		ops = []nodes.Op{nodes.Min, nodes.Max}
	case l.keepsLowBits(next) && d.has(next):
		next, truncation, ops, d.lowBits = l.g.Arg(next, 0), next, ops[:4], true
	}
	if t.IsInt() {
		if factor, ok := d.factor(next, recurrenceDepth); ok {
			factor.constant = l.g.Type(next).Signed(uint64(factor.constant))
			return recurrence{nodes.Add, factor, phi, next, truncation}, true
		}
	}
	for _, op := range ops {
		if d.joinsBy(op, next, recurrenceDepth) {
			return recurrence{op, coefficient{constant: 1}, phi, next, truncation}, true
		}
	}
	return recurrence{}, false
}

// keepsLowBits reports whether n is how an int variable holds a narrower one.
func (l *loop) keepsLowBits(n nodes.ID) bool {
	switch g := l.g; g.Op(n) {
	case nodes.SignExtend, nodes.ZeroExtend:
		return g.Type(g.Arg(n, 0)).IsInt()
	case nodes.And:
		mask, constant := g.Constant(g.Arg(n, 1))
		return constant && mask&(mask+1) == 0 && g.Type(n).IsInt()
	}
	return false
}

// factor returns the coefficient by which n is linear in the phi.
func (d *dependence) factor(n nodes.ID, depth int) (coefficient, bool) {
	g := d.g
	switch {
	case n == d.phi:
		return coefficient{constant: 1}, true
	case !d.has(n) || depth == 0:
		return coefficient{}, !d.has(n)
	}
	if arms := d.arms(n); arms != nil {
		first, ok := d.factor(arms[0], depth-1)
		for _, arm := range arms[1:] {
			other, linear := d.factor(arm, depth-1)
			ok = ok && linear && other == first
		}
		return first, ok
	}
	x, y := g.Arg(n, 0), g.Arg(n, g.NumArgs(n)-1)
	if g.Op(n) == nodes.Mul && d.has(y) {
		x, y = y, x
	}
	a, ok := d.factor(x, depth-1)
	switch operand, constant := g.Constant(y); g.Op(n) {
	case nodes.Add, nodes.Sub:
		b, linear := d.factor(y, depth-1)
		if g.Op(n) == nodes.Sub {
			b.constant = -b.constant
		}
		alike := a.invariant == b.invariant || !d.has(x) || !d.has(y)
		return coefficient{a.constant + b.constant, max(a.invariant, b.invariant)}, ok && linear && alike
	case nodes.Neg:
		return coefficient{-a.constant, a.invariant}, ok
	case nodes.Mul:
		if constant {
			return coefficient{a.constant * int64(operand), a.invariant}, ok
		}
		return coefficient{a.constant, y}, ok && a.invariant == nodes.None && !d.variant(y)
	case nodes.Shl:
		return coefficient{a.constant << (operand & uint64(g.Type(n).Width()-1)), a.invariant}, ok && constant
	}
	return coefficient{}, false
}

// joinsBy reports whether n is the phi combined by op with other values, on every path.
func (d *dependence) joinsBy(op nodes.Op, n nodes.ID, depth int) bool {
	g := d.g
	if n == d.phi || depth == 0 {
		return n == d.phi
	}
	if arms := d.arms(n); arms != nil {
		return !slices.ContainsFunc(arms, func(arm nodes.ID) bool { return !d.joinsBy(op, arm, depth-1) })
	}
	if g.Op(n) != op {
		return false
	}
	a, b := g.Arg(n, 0), g.Arg(n, 1)
	if d.has(b) {
		a, b = b, a
	}
	return !d.has(b) && d.joinsBy(op, a, depth-1)
}

// identity returns the value that op leaves others unchanged with.
func identity(op nodes.Op, t nodes.Type) uint64 {
	if t.IsFloat() && op == nodes.Min {
		return t.FloatBits(math.Inf(1))
	} else if t.IsFloat() {
		return t.FloatBits(math.Inf(-1))
	}
	switch s := t.Stamp(); op {
	case nodes.And, nodes.UMin:
		return s.UMax()
	case nodes.Min:
		return t.Truncate(uint64(s.Max()))
	case nodes.Max:
		return t.Truncate(uint64(s.Min()))
	case nodes.Mul:
		return 1
	}
	return 0
}

// term rebuilds n, a step of the recurrence, with the identity for its phi.
// choose turns a phi of the body into a Select of the given arguments.
func (r recurrence) term(l *loop, n nodes.ID, choose func(phi nodes.ID, args []nodes.ID) nodes.ID) nodes.ID {
	g, d := l.g, l.dependenceOn(r.phi)
	var rebuild func(n nodes.ID) nodes.ID
	rebuild = func(n nodes.ID) nodes.ID {
		switch {
		case n == r.phi:
			return g.Const(g.Type(n), identity(r.op, g.Type(n)))
		case !d.has(n):
			return n
		}
		args := slices.Clone(g.Args(n))
		for i, arg := range args {
			args[i] = rebuild(arg)
		}
		switch g.Op(n) {
		case nodes.Pi:
			return args[0]
		case nodes.Phi:
			return choose(n, args)
		}
		return g.Make(g.Spec(n), args...)
	}
	return rebuild(n)
}
