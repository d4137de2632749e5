// Package rules holds the built-in rewrite rules, a file per family.
//
// The normal form that the Simplify rules lead to has constants on the right and outermost, negations of
// conditions outermost, masks where their constants are smallest, and idioms as single ops. docs/rules.md has more.
package rules

import (
	"slices"
	"sync"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// All returns the built-in rules. Where several match a node, the first one wins.
func All() []*Rewrite { return slices.Clone(all()) }

var all = sync.OnceValue(build)

func build() []*Rewrite {
	return slices.Concat(
		additionRules(),
		multiplicationRules(),
		divisionRules(),
		bitwiseRules(),
		shiftRules(),
		conversionRules(),
		equalityRules(),
		orderRules(),
		logicRules(),
		minMaxRules(),
		selectRules(),
		countRules(),
		floatRules(),
		mechanismRules(),
		reassociationRules(),
		strengthRules(),
		magicDivisionRules(),
	)
}

// The variables and literals that the tables share.
var (
	a, b, x, y = Var("a"), Var("b"), Var("x"), Var("y")
	c, d, e    = ConstVar("c"), ConstVar("d"), ConstVar("e")
	n, m       = Var("n"), Var("m")           // any shift counts
	j, k       = ConstVar("j"), ConstVar("k") // constant shift counts
	p, q       = VarOf(Bools, "p"), VarOf(Bools, "q")
	f, g       = VarOf(Floats, "f"), VarOf(Floats, "g")
	u, v, w    = VarOf(AnyType, "u"), VarOf(AnyType, "v"), VarOf(AnyType, "w")

	zero, one, minusOne = Int(0), Int(1), Int(-1)
	yes, no             = True(), False()
	minValue, maxValue  = MinValue(), MaxValue()
	width               = Width()
	topBit              = Sub(width, one)

	signMask = Shr(x, topBit)  // -1 if x is negative, else 0
	signBit  = UShr(x, topBit) // 1 if x is negative, else 0
	negative = Lt(x, zero)
	signum   = Select(Lt(x, one), signMask, one)
)

// operator lets one line of a table serve several ops.
type operator struct {
	name string
	op   nodes.Op
}

//go:noinline
func (o operator) of(args ...*Term) *Term { return Apply(o.op, args...) }

var (
	opAdd  = operator{"add", nodes.Add}
	opSub  = operator{"sub", nodes.Sub}
	opMul  = operator{"mul", nodes.Mul}
	opAnd  = operator{"and", nodes.And}
	opOr   = operator{"or", nodes.Or}
	opXor  = operator{"xor", nodes.Xor}
	opNeg  = operator{"neg", nodes.Neg}
	opNot  = operator{"not", nodes.Not}
	opShl  = operator{"shl", nodes.Shl}
	opShr  = operator{"shr", nodes.Shr}
	opUShr = operator{"ushr", nodes.UShr}
	opRol  = operator{"rol", nodes.Rol}

	opByteSwap   = operator{"byte-swap", nodes.ByteSwap}
	opBitReverse = operator{"bit-reverse", nodes.BitReverse}

	opEq    = operator{"eq", nodes.Eq}
	opLt    = operator{"lt", nodes.Lt}
	opBelow = operator{"below", nodes.Below}

	opSignExtend = operator{"sign-extend", nodes.SignExtend}
	opZeroExtend = operator{"zero-extend", nodes.ZeroExtend}
	opNarrow     = operator{"narrow", nodes.Narrow}
)

// subwords are the types that a wider integer can be narrowed to.
var subwords = [...]struct {
	name  string
	types TypeSet
	bits  int64
}{{"8", Int8s, 8}, {"16", Int16s, 16}, {"32", Int32s, 32}}

// Conditions that several families use.
var (
	// varies keeps a variable from matching a constant, which another rule is for.
	varies = Symbol{Name: "varies($1)", Expand: func(x, _, _ *Term) *Term { return Ne(Lo(x), Hi(x)) }}
	// isCount holds of a shift count that needs no masking.
	isCount = Symbol{Name: "isCount($1)", Expand: func(k, _, _ *Term) *Term { return Below(k, width) }}
	// ascending holds of two such counts of which the first is smaller.
	ascending = Symbol{Name: "$1 < $2 < W", Expand: func(j, k, _ *Term) *Term {
		return And(Below(j, k), Below(k, width))
	}}
	zeroOrOne = Symbol{Name: "zeroOrOne($1)", Expand: func(x, _, _ *Term) *Term { return UAtMost(UHi(x), one) }}
	// fitsSigned and fitsUnsigned hold if x keeps its value in the type of the subterm.
	fitsSigned = Symbol{Name: "fitsSigned($1, $2)", Expand: func(x, subterm, _ *Term) *Term {
		return ShlFits(x, Sub(width, WidthOf(subterm)))
	}}
	fitsUnsigned = Symbol{Name: "fitsUnsigned($1, $2)", Expand: func(x, subterm, _ *Term) *Term {
		return UAtMost(UHi(x), LowMask(WidthOf(subterm)))
	}}
)
