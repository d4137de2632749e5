package smt

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

// A Bool is a vector of one bit, and a reference one of 64.

func vectorSort(width int) string { return fmt.Sprintf("(_ BitVec %d)", width) }

func vector(width int, v uint64) string { return fmt.Sprintf("(_ bv%d %d)", v, width) }

func apply(f string, args ...string) string { return "(" + f + " " + strings.Join(args, " ") + ")" }

func indexed(f string, indices ...int) string {
	return "(_ " + f + " " + strings.Trim(fmt.Sprint(indices), "[]") + ")"
}

func extract(x string, hi, lo int) string { return apply(indexed("extract", hi, lo), x) }

func isSet(bit string) string { return apply("=", bit, "#b1") }

func toBit(condition string) string { return apply("ite", condition, "#b1", "#b0") }

func extend(how string, by int, x string) string { return apply(indexed(how, by), x) }

// vectorFunctions are the ops that SMT-LIB has as they are.
var vectorFunctions = map[nodes.Op]string{
	nodes.Add: "bvadd", nodes.Sub: "bvsub", nodes.Mul: "bvmul", nodes.Neg: "bvneg",
	nodes.Div: "bvsdiv", nodes.Rem: "bvsrem", nodes.UDiv: "bvudiv", nodes.URem: "bvurem",
	nodes.And: "bvand", nodes.Or: "bvor", nodes.Xor: "bvxor", nodes.Not: "bvnot",
}

// vectorOp returns the term of an op on integers of width from, or "" if it has none.
func vectorOp(op nodes.Op, from, to int, args []string) string {
	if f, ok := vectorFunctions[op]; ok {
		return apply(f, args...)
	}
	if len(args) == 1 {
		return unaryVectorOp(op, from, to, args[0])
	}
	a, b := args[0], args[1]
	count := func(n string) string { return apply("bvand", n, vector(from, uint64(from-1))) }
	doubled := func(f, how string) string { return apply(f, extend(how, from, a), extend(how, from, b)) }
	overflows := func(f string) string {
		return toBit(apply("distinct", doubled(f, "sign_extend"), extend("sign_extend", from, apply(f, a, b))))
	}
	switch op {
	case nodes.Min:
		return apply("ite", apply("bvslt", a, b), a, b)
	case nodes.Max:
		return apply("ite", apply("bvslt", a, b), b, a)
	case nodes.UMin:
		return apply("ite", apply("bvult", a, b), a, b)
	case nodes.UMax:
		return apply("ite", apply("bvult", a, b), b, a)
	case nodes.MulHigh:
		return extract(doubled("bvmul", "sign_extend"), 2*from-1, from)
	case nodes.UMulHigh:
		return extract(doubled("bvmul", "zero_extend"), 2*from-1, from)
	case nodes.Shl:
		return apply("bvshl", a, count(b))
	case nodes.Shr:
		return apply("bvashr", a, count(b))
	case nodes.UShr:
		return apply("bvlshr", a, count(b))
	case nodes.Rol:
		return apply("bvor", apply("bvshl", a, count(b)), apply("bvlshr", a, count(apply("bvneg", b))))
	case nodes.Compress:
		return compress(from, a, b)
	case nodes.Expand:
		return expand(from, a, b)
	case nodes.Eq:
		return toBit(apply("=", a, b))
	case nodes.Lt:
		return toBit(apply("bvslt", a, b))
	case nodes.Below:
		return toBit(apply("bvult", a, b))
	case nodes.AddOverflows:
		return overflows("bvadd")
	case nodes.SubOverflows:
		return overflows("bvsub")
	case nodes.MulOverflows:
		return overflows("bvmul")
	}
	return ""
}

func unaryVectorOp(op nodes.Op, from, to int, a string) string {
	switch op {
	case nodes.Abs:
		return apply("ite", apply("bvslt", a, vector(from, 0)), apply("bvneg", a), a)
	case nodes.PopCount:
		term, width := popCount(a, from-1, 0)
		return extend("zero_extend", from-width, term)
	case nodes.LeadingZeros:
		return firstOne(from, a, func(n int) int { return from - 1 - n })
	case nodes.TrailingZeros:
		return firstOne(from, a, func(n int) int { return n })
	case nodes.ByteSwap:
		return reversed(from, 8, a)
	case nodes.BitReverse:
		return reversed(from, 1, a)
	case nodes.SignExtend:
		return extend("sign_extend", to-from, a)
	case nodes.ZeroExtend:
		return extend("zero_extend", to-from, a)
	case nodes.Narrow:
		return extract(a, to-1, 0)
	}
	return ""
}

// popCount adds bits in a tree of narrow sums, which solvers take far better than a chain of wide ones.
func popCount(x string, hi, lo int) (term string, width int) {
	if hi == lo {
		return extract(x, hi, lo), 1
	}
	middle := (hi + lo) / 2
	upper, width := popCount(x, hi, middle+1)
	lower, _ := popCount(x, middle, lo)
	return apply("bvadd", extend("zero_extend", 1, upper), extend("zero_extend", 1, lower)), width + 1
}

// firstOne returns the least n for which bit place(n) of x is set, or the width if there is none.
func firstOne(width int, x string, place func(n int) int) string {
	isClear := func(from, count int) string {
		ends := []int{place(from), place(from + count - 1)}
		return apply("=", extract(x, slices.Max(ends), slices.Min(ends)), vector(count, 0))
	}
	// Each halving gives one bit of the answer.
	var search func(from, count int) string
	search = func(from, count int) string {
		half := count / 2
		if half == 1 {
			return toBit(isClear(from, 1))
		}
		return apply("ite", isClear(from, half), apply("concat", "#b1", search(from+half, half)), apply("concat", "#b0", search(from, half)))
	}
	found := extend("zero_extend", width-bits.TrailingZeros(uint(width)), search(0, width))
	return apply("ite", isClear(0, width), vector(width, uint64(width)), found)
}

func reversed(width, unit int, x string) string {
	term := extract(x, unit-1, 0)
	for lo := unit; lo < width; lo += unit {
		term = apply("concat", term, extract(x, lo+unit-1, lo))
	}
	return term
}

// compress pushes the selected bits in at the low end, highest first.
func compress(width int, x, selection string) string {
	var term strings.Builder
	fmt.Fprintf(&term, "(let ((packed %s)) ", vector(width, 0))
	for i := width - 1; i >= 0; i-- {
		pushed := apply("concat", extract("packed", width-2, 0), extract(x, i, i))
		fmt.Fprintf(&term, "(let ((packed (ite %s %s packed))) ", isSet(extract(selection, i, i)), pushed)
	}
	return term.String() + "packed" + strings.Repeat(")", width+1)
}

// expand pops a bit off the low end for each selected place, lowest first.
func expand(width int, x, selection string) string {
	var term strings.Builder
	fmt.Fprintf(&term, "(let ((rest %s) (spread %s)) ", x, vector(width, 0))
	for i := range width {
		selected := extract(selection, i, i)
		fmt.Fprintf(&term, "(let ((rest (ite %s %s rest)) (spread %s)) ", isSet(selected),
			apply("bvlshr", "rest", vector(width, 1)),
			apply("concat", apply("bvand", selected, extract("rest", 0, 0)), extract("spread", width-1, 1)))
	}
	return term.String() + "spread" + strings.Repeat(")", width+1)
}
