package smt

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// integers is the encoding over mathematical integers, in which products and
// quotients cost the same at every width. A value is its signed reading, so
// true is -1. A bitwise op that has no arithmetic form stands for any value.
type integers struct {
	*problem
	products *[]product
}

// A product of two unknowns is itself an unknown, of which a few things are
// stated. That keeps the problem linear, where z3 is quick and predictable.
type product struct{ x, y, value string }

func isNumeral(term string) bool { return term[0] != 't' }

func (n integers) times(x, y string) string {
	if isNumeral(x) || isNumeral(y) {
		return apply("*", x, y)
	}
	value, isNew := n.unknown("Int", apply("*", min(x, y), max(x, y)))
	if !isNew {
		return value
	}
	// Multiples of 1 and of 0 are known, and are compared like any others.
	for _, p := range []product{{x, y, value}, {y, x, value}} {
		for _, q := range append([]product{{p.x, "0", "0"}, {p.x, "1", p.x}, {p.x, "(- 1)", apply("-", p.x)}}, *n.products...) {
			n.compareMultiples(p, q)
			n.compareMultiples(p, product{apply("-", q.x), apply("-", q.y), q.value})
		}
	}
	*n.products = append(*n.products, product{x, y, value}, product{y, x, value})
	return value
}

// compareMultiples states that two multiples of one number are equal, opposite, or at least that number apart.
func (n integers) compareMultiples(p, q product) {
	gain := apply("ite", apply(">", p.y, q.y), apply("-", p.value, q.value), apply("-", q.value, p.value))
	n.assert(apply("=>", apply("=", p.x, q.x), apply("and",
		apply("=>", apply("=", p.y, apply("-", q.y)), apply("=", p.value, apply("-", q.value))),
		apply("ite", apply("or", apply("=", p.y, q.y), apply("=", p.x, "0")), apply("=", p.value, q.value),
			apply("ite", isNegative(p.x), apply("<=", gain, p.x), apply(">=", gain, p.x))))))
}

func integer(v int64) string {
	if v < 0 {
		return apply("-", fmt.Sprint(-uint64(v)))
	}
	return fmt.Sprint(v)
}

func power(exponent int) string { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)).String() }

func fits(width int, x string) string {
	return apply("and", apply("<=", apply("-", power(width-1)), x), apply("<", x, power(width-1)))
}

func toTruth(condition string) string { return apply("ite", condition, "(- 1)", "0") }

func isNegative(x string) string { return apply("<", x, "0") }

func (n integers) int(term string) string { return n.define("Int", term) }

func (n integers) unsigned(width int, x string) string {
	if !isNumeral(x) {
		return n.int(apply("ite", isNegative(x), apply("+", x, power(width)), x))
	}
	return apply("mod", x, power(width))
}

// wrapOnce wraps a number that is at most one period out of range.
func (n integers) wrapOnce(width int, x string) string {
	x = n.int(x)
	return apply("ite", fits(width, x), x, apply("ite", isNegative(x), apply("+", x, power(width)), apply("-", x, power(width))))
}

func (n integers) wrap(width int, x string) string {
	x = n.int(x)
	turns, _ := n.unknown("Int", fmt.Sprint("turns", width, x))
	wrapped := n.int(apply("-", x, apply("*", turns, power(width))))
	n.assert(fits(width, wrapped))
	return apply("ite", fits(width, x), x, wrapped)
}

func (n integers) leaf(i int, key string) (term, bits string) {
	width := n.Types[i].Width()
	term, _ = n.unknown("Int", key)
	n.assert(fits(width, term))
	return term, n.unsigned(width, term)
}

func (n integers) literal(i int, bits uint64) string { return integer(n.Types[i].Signed(bits)) }

func (n integers) isZero(i int) string { return apply("=", n.terms[i], "0") }

func (n integers) fact(i int) string {
	variable := n.Exprs[i].Args[0]
	x, fact, width := n.terms[variable], n.terms[i], n.Types[i].Width()
	switch rule.Fact(n.Exprs[i].Value) {
	case rule.FactLo:
		return apply("<=", fact, x)
	case rule.FactHi:
		return apply("<=", x, fact)
	case rule.FactULo, rule.FactOnes:
		return apply("<=", n.unsigned(width, fact), n.unsigned(width, x))
	}
	return apply("<=", n.unsigned(width, x), n.unsigned(width, fact))
}

// divide returns the quotient, rounded toward zero, and the remainder.
func (n integers) divide(x, y string) (quotient, remainder string) {
	quotient, isNew := n.unknown("Int", apply("quotient", x, y))
	remainder, _ = n.unknown("Int", apply("remainder", x, y))
	if isNew {
		n.assert(apply("=>", apply("distinct", y, "0"), apply("and",
			apply("=", x, apply("+", n.times(quotient, y), remainder)),
			apply("<", apply("abs", remainder), apply("abs", y)),
			apply("ite", isNegative(x), apply("<=", x, remainder, "0"), apply("<=", "0", remainder, x)))))
	}
	return quotient, remainder
}

func (n integers) op(i int) string {
	e, args := &n.Exprs[i], n.args(i)
	from, to := n.Types[e.Args[0]].Width(), n.Types[i].Width()
	if info, _ := n.Ops.Registry.Lookup(e.Op); info.Traits&nodes.Commutative != 0 {
		slices.Sort(args)
	}
	var term string
	switch {
	case e.Kind == rule.KindComputed:
	case e.Op == nodes.Select:
		term = apply("ite", isNegative(args[0]), args[1], args[2])
	case e.Op == nodes.And || e.Op == nodes.Or || e.Op == nodes.Xor:
		term = n.bitwise(i)
	case isShift(e.Op):
		if count, ok := n.count(i); ok {
			n.assert(apply("=", apply("mod", args[1], fmt.Sprint(from)), fmt.Sprint(count)))
			term = n.shift(e.Op, from, args[0], int(count))
		}
	case len(args) == 1:
		term = n.unary(e.Op, from, to, args[0])
	case len(args) == 2:
		term = n.binary(e.Op, from, args[0], args[1])
	}
	if term == "" {
		term, _ = n.leaf(i, n.key(i, args))
		return term
	}
	return n.int(term)
}

func (n integers) unary(op nodes.Op, from, to int, a string) string {
	switch op {
	case nodes.Neg:
		return n.wrapOnce(to, apply("-", a))
	case nodes.Abs:
		return n.wrapOnce(to, apply("abs", a))
	case nodes.Not:
		return apply("-", "(- 1)", a)
	case nodes.SignExtend:
		return a
	case nodes.ZeroExtend:
		return n.unsigned(from, a)
	case nodes.Narrow:
		return n.wrap(to, a)
	}
	return ""
}

func (n integers) binary(op nodes.Op, width int, a, b string) string {
	ua, ub := n.unsigned(width, a), n.unsigned(width, b)
	switch op {
	case nodes.Add:
		return n.wrapOnce(width, apply("+", a, b))
	case nodes.Sub:
		return n.wrapOnce(width, apply("-", a, b))
	case nodes.Mul:
		return n.wrap(width, n.times(a, b))
	case nodes.MulHigh:
		return apply("div", n.times(a, b), power(width))
	case nodes.UMulHigh:
		return n.wrapOnce(width, apply("div", n.times(ua, ub), power(width)))
	case nodes.Div, nodes.Rem:
		return n.division(op == nodes.Div, width, a, b)
	case nodes.UDiv, nodes.URem:
		return n.division(op == nodes.UDiv, width, ua, ub)
	case nodes.Min:
		return apply("ite", apply("<", a, b), a, b)
	case nodes.Max:
		return apply("ite", apply("<", a, b), b, a)
	case nodes.UMin:
		return apply("ite", apply("<", ua, ub), a, b)
	case nodes.UMax:
		return apply("ite", apply("<", ua, ub), b, a)
	case nodes.Eq:
		return toTruth(apply("=", a, b))
	case nodes.Lt:
		return toTruth(apply("<", a, b))
	case nodes.Below:
		return toTruth(apply("<", ua, ub))
	case nodes.AddOverflows:
		return toTruth(apply("not", fits(width, apply("+", a, b))))
	case nodes.SubOverflows:
		return toTruth(apply("not", fits(width, apply("-", a, b))))
	case nodes.MulOverflows:
		return toTruth(apply("not", fits(width, n.times(a, b))))
	}
	return ""
}

func (n integers) division(wantQuotient bool, width int, a, b string) string {
	quotient, remainder := n.divide(a, b)
	if wantQuotient {
		return n.wrapOnce(width, quotient)
	}
	return n.wrapOnce(width, remainder)
}

func (n integers) shift(op nodes.Op, width int, a string, count int) string {
	up := func() string { return n.wrap(width, apply("*", a, power(count))) }
	down := func(by int) string { return apply("div", n.unsigned(width, a), power(by)) }
	switch op {
	case nodes.Shl:
		return up()
	case nodes.Shr:
		return apply("div", a, power(count))
	case nodes.UShr:
		return n.wrapOnce(width, down(count))
	}
	return n.wrapOnce(width, apply("+", up(), down(width-count)))
}

// bitwise derives Or and Xor from And.
func (n integers) bitwise(i int) string {
	x, y := n.Exprs[i].Args[0], n.Exprs[i].Args[1]
	if n.known[x] {
		x, y = y, x
	}
	a, b, t := n.terms[x], n.terms[y], n.Types[i]
	var both string
	switch {
	case t == nodes.Bool:
		both = apply("ite", isNegative(a), b, "0")
	case n.known[y]:
		both = masked(a, uint64(t.Signed(n.Values[y])))
	default:
		var bits string
		both, bits = n.leaf(i, apply("and", min(a, b), max(a, b)))
		n.assert(apply("and", apply("<=", bits, n.unsigned(t.Width(), a)), apply("<=", bits, n.unsigned(t.Width(), b)),
			apply("=>", apply("=", a, "(- 1)"), apply("=", both, b)), apply("=>", apply("=", b, "(- 1)"), apply("=", both, a))))
	}
	switch n.Exprs[i].Op {
	case nodes.Or:
		return apply("-", apply("+", a, b), both)
	case nodes.Xor:
		return apply("-", apply("+", a, b), apply("*", "2", both))
	}
	return both
}

// masked adds and subtracts what x has from each edge of a run of ones upward.
func masked(x string, mask uint64) string {
	parts := []string{"0", "0"}
	for edges := mask ^ mask<<1; edges != 0; edges &= edges - 1 {
		at := bits.TrailingZeros64(edges)
		part := apply("*", apply("div", x, power(at)), power(at))
		if mask>>at&1 == 0 {
			part = apply("-", part)
		}
		parts = append(parts, part)
	}
	return apply("+", parts...)
}
