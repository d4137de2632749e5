package smt

import (
	"slices"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// vectors is the encoding over bit vectors and floats. An op without
// a term, such as a Go function of constants, stands for any value.
type vectors struct {
	*problem
	// ring spells shifts, complements and remainders as products and sums, so
	// that normalizing polynomials proves what multiplier circuits would hide.
	ring bool
}

func sortOf(t nodes.Type) string {
	if t.IsFloat() {
		return floatSort(t.Width())
	}
	return vectorSort(t.Width())
}

// fromBits gives expression i the value of some bits.
func (v vectors) fromBits(i int, bits string) string {
	if t := v.Types[i]; t.IsFloat() {
		v.bits[i] = bits
		return floatOfBits(t.Width(), bits)
	}
	return bits
}

func (v vectors) leaf(i int, key string) (term, bits string) {
	width := v.Types[i].Width()
	bits, _ = v.unknown(vectorSort(width), key)
	return v.fromBits(i, bits), bits
}

func (v vectors) literal(i int, bits uint64) string {
	return v.fromBits(i, vector(v.Types[i].Width(), bits))
}

func (v vectors) isZero(i int) string { return apply("=", v.terms[i], vector(v.Types[i].Width(), 0)) }

func (v vectors) fact(i int) string {
	variable := v.Exprs[i].Args[0]
	x, fact := v.terms[variable], v.terms[i]
	if v.Exprs[variable].Kind == rule.KindConstVar && !v.Types[variable].IsFloat() {
		return apply("=", fact, x)
	}
	atMost := func(a, b string) string {
		if v.Types[variable].IsFloat() {
			return apply("and", apply("not", isNaN(fact)), apply("or", isNaN(x), apply("fp.leq", a, b)))
		}
		return apply("bvsle", a, b)
	}
	switch rule.Fact(v.Exprs[i].Value) {
	case rule.FactLo:
		return atMost(fact, x)
	case rule.FactHi:
		return atMost(x, fact)
	case rule.FactULo:
		return apply("bvule", fact, x)
	case rule.FactUHi:
		return apply("bvule", x, fact)
	case rule.FactOnes:
		return apply("=", apply("bvand", x, fact), fact)
	case rule.FactMayOnes:
		return apply("=", apply("bvand", x, fact), x)
	}
	return apply("=>", isSet(fact), apply("not", isNaN(x)))
}

func (v vectors) op(i int) string {
	e, args := &v.Exprs[i], v.args(i)
	sort, term := sortOf(v.Types[i]), ""
	if e.Kind == rule.KindOp {
		term = v.term(i, args)
	}
	if term == "" {
		name, _ := v.unknown(sort, v.key(i, args))
		return name
	}
	return v.define(sort, term)
}

func (v vectors) term(i int, args []string) string {
	e := &v.Exprs[i]
	t, operand := v.Types[i], v.Types[e.Args[0]]
	from, to := operand.Width(), t.Width()
	if info, _ := v.Ops.Registry.Lookup(e.Op); info.Traits&nodes.Commutative != 0 {
		slices.Sort(args)
	}
	if isShift(e.Op) {
		if count, ok := v.count(i); ok {
			v.assert(apply("=", apply("bvand", args[1], vector(from, uint64(from-1))), vector(from, count)))
			args[1] = vector(from, count)
		}
	}
	switch meaning := v.meanings[e.Op]; {
	case meaning != nil:
		return meaning(t, args)
	case e.Op == nodes.Select:
		return apply("ite", isSet(args[0]), args[1], args[2])
	case e.Op == nodes.IntToFloat:
		return apply(floatIndexed("to_fp", to), "RNE", args[0])
	case e.Op == nodes.Reinterpret && t.IsFloat():
		return v.fromBits(i, args[0])
	case e.Op == nodes.Reinterpret:
		return v.bitsOfFloat(e.Args[0])
	case operand.IsFloat():
		return floatOp(e.Op, from, to, args)
	case v.ring:
		return ringOp(e.Op, from, to, args)
	}
	return vectorOp(e.Op, from, to, args)
}

// bitsOfFloat allows any payload to a NaN that was computed.
func (v vectors) bitsOfFloat(i int) string {
	if v.bits[i] != "" {
		return v.bits[i]
	}
	width := v.Types[i].Width()
	bits, _ := v.unknown(vectorSort(width), v.terms[i])
	v.assert(apply("=", floatOfBits(width, bits), v.terms[i]))
	return bits
}

func isShift(op nodes.Op) bool {
	return op == nodes.Shl || op == nodes.Shr || op == nodes.UShr || op == nodes.Rol
}

func ringOp(op nodes.Op, from, to int, args []string) string {
	switch op {
	case nodes.Shl:
		return apply("bvmul", args[0], vectorOp(op, from, to, []string{vector(from, 1), args[1]}))
	case nodes.Not:
		return apply("bvsub", apply("bvneg", args[0]), vector(from, 1))
	case nodes.Rem:
		return apply("bvsub", args[0], apply("bvmul", apply("bvsdiv", args...), args[1]))
	case nodes.URem:
		return apply("bvsub", args[0], apply("bvmul", apply("bvudiv", args...), args[1]))
	}
	return vectorOp(op, from, to, args)
}
