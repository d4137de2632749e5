package smt

import (
	"math"

	"github.com/goblet-jit/goblet/nodes"
)

func floatIndexed(f string, width int) string {
	if width == 32 {
		return indexed(f, 8, 24)
	}
	return indexed(f, 11, 53)
}

func floatSort(width int) string { return floatIndexed("FloatingPoint", width) }

func floatOfBits(width int, bits string) string { return apply(floatIndexed("to_fp", width), bits) }

func isNaN(f string) string { return apply("fp.isNaN", f) }

// floatFunctions are the ops that SMT-LIB has, with their rounding modes.
var floatFunctions = map[nodes.Op]string{
	nodes.Add: "fp.add RNE", nodes.Sub: "fp.sub RNE", nodes.Mul: "fp.mul RNE", nodes.Div: "fp.div RNE",
	nodes.Neg: "fp.neg", nodes.Abs: "fp.abs", nodes.Sqrt: "fp.sqrt RNE", nodes.FMA: "fp.fma RNE",
	nodes.Floor: "fp.roundToIntegral RTN", nodes.Ceil: "fp.roundToIntegral RTP",
	nodes.Trunc: "fp.roundToIntegral RTZ", nodes.RoundEven: "fp.roundToIntegral RNE",
}

// floatOp returns the term of an op on floats of width from, or "" if it has none.
func floatOp(op nodes.Op, from, to int, args []string) string {
	if f, ok := floatFunctions[op]; ok {
		return apply(f, args...)
	}
	switch op {
	case nodes.Min:
		return floatChoice(args[0], args[1], floatAtMost(args[0], args[1]))
	case nodes.Max:
		return floatChoice(args[0], args[1], floatAtMost(args[1], args[0]))
	case nodes.Eq:
		return toBit(apply("fp.eq", args...))
	case nodes.Lt:
		return toBit(apply("fp.lt", args...))
	case nodes.Le:
		return toBit(apply("fp.leq", args...))
	case nodes.FloatConvert:
		return apply(floatIndexed("to_fp", to), "RNE", args[0])
	case nodes.FloatToInt:
		return floatToInt(from, to, args[0])
	}
	return ""
}

// floatAtMost is a <= b with -0.0 below 0.0, and false on NaN.
func floatAtMost(a, b string) string {
	return apply("and", apply("fp.leq", a, b), apply("or", apply("fp.isNegative", a), apply("fp.isPositive", b)))
}

// floatChoice is a if it is preferred or NaN, and otherwise b.
func floatChoice(a, b, preferred string) string {
	return apply("ite", apply("or", isNaN(a), preferred), a, b)
}

func floatToInt(from, to int, f string) string {
	least := uint64(1) << (to - 1)
	limit := apply(floatIndexed("to_fp", from), "RNE", floatOfBits(64, vector(64, math.Float64bits(float64(least)))))
	term := apply(indexed("fp.to_sbv", to), "RTZ", f)
	term = apply("ite", apply("fp.geq", f, limit), vector(to, least-1), term)
	term = apply("ite", apply("fp.leq", f, apply("fp.neg", limit)), vector(to, least), term)
	return apply("ite", isNaN(f), vector(to, 0), term)
}
