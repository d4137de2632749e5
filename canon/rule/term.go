package rule

import (
	"math"

	"github.com/goblet-jit/goblet/nodes"
)

// Kind says what a [Term] or an [Expr] is.
type Kind uint8

const (
	KindOp       Kind = iota // Op applied to Args
	KindVar                  // any value
	KindConstVar             // any constant
	KindInt                  // the low bits of Value; at type Ref, null
	KindFloat                // the float64 whose bits are Value, rounded to the type
	KindMinValue             // the integer with only its sign bit set
	KindWidth                // the number of bits in the type of Args[0], or in its own type if there is no operand
	KindFact                 // Fact(Value) about the stamp of the variable Args[0]
	KindComputed             // a Go function of constant Args

	// The remaining kinds occur in terms only: a Form has resolved them.

	KindDefined // Symbol.Expand applied to Args
	KindAs      // Args[0], restricted to Types
	KindLike    // Args[1], with the type of the pattern's subterm Args[0]
	KindSingle  // Args[0], if nothing else uses it
)

// Term is a pattern, a side condition or a result. Terms are immutable and may be shared between rules.
//
// A term made of constant variables, literals, facts and ops on them is a constant expression. In a result it
// becomes one constant node. In a pattern it matches one constant node with that value.
type Term struct {
	Kind   Kind
	Types  TypeSet // the types that a variable, a literal or a KindAs term may have
	Op     nodes.Op
	Value  uint64
	Args   [3]*Term // the unused ones are nil
	Symbol *Symbol
}

// Symbol names a variable, or a function of terms.
type Symbol struct {
	// Name is a variable's name. For a function it is how a call prints, with $1, $2 and $3 for the operands.
	Name string
	// Expand gives the meaning of a KindDefined term.
	Expand func(a, b, c *Term) *Term
	// Compute gives the value of a KindComputed term, which has the type t of its operands.
	Compute func(t nodes.Type, a, b uint64) uint64
}

// Operands returns the Args that are in use.
func (t *Term) Operands() []*Term {
	n := 0
	for n < len(t.Args) && t.Args[n] != nil {
		n++
	}
	return t.Args[:n]
}

// Bare returns the term without the wrappers and definitions around it.
func (t *Term) Bare() *Term {
	for {
		switch t.Kind {
		case KindAs, KindSingle:
			t = t.Args[0]
		case KindLike:
			t = t.Args[1]
		case KindDefined:
			t = t.expand()
		default:
			return t
		}
	}
}

// IsConstant reports whether the term is a constant expression.
func (t *Term) IsConstant() bool {
	switch t = t.Bare(); t.Kind {
	case KindVar:
		return false
	case KindOp:
		for _, arg := range t.Operands() {
			if !arg.IsConstant() {
				return false
			}
		}
	}
	return true
}

func (t *Term) expand() *Term { return t.Symbol.Expand(t.Args[0], t.Args[1], t.Args[2]) }

// Var returns a variable for any integer or Bool. Variables of one name in a rule are the same variable.
func Var(name string) *Term { return VarOf(Integers|Bools, name) }

// VarOf returns a variable for any value of the given types.
//
//go:noinline
func VarOf(types TypeSet, name string) *Term {
	return &Term{Kind: KindVar, Types: types, Symbol: &Symbol{Name: name}}
}

// ConstVar returns a variable for any integer constant.
func ConstVar(name string) *Term { return ConstVarOf(Integers, name) }

// ConstVarOf returns a variable for any constant of the given types.
//
//go:noinline
func ConstVarOf(types TypeSet, name string) *Term {
	return &Term{Kind: KindConstVar, Types: types, Symbol: &Symbol{Name: name}}
}

// Int returns an integer literal, wrapped to the type where it is used. As a Bool, 0 is false and -1 is true.
//
//go:noinline
func Int(value int64) *Term {
	return &Term{Kind: KindInt, Types: Integers | Bools, Value: uint64(value)}
}

// Float returns a floating-point literal. In a pattern it matches by bits.
//
//go:noinline
func Float(value float64) *Term {
	return &Term{Kind: KindFloat, Types: Floats, Value: math.Float64bits(value)}
}

// True is the Bool literal.
func True() *Term { return &Term{Kind: KindInt, Types: Bools, Value: 1} }

// False is the Bool literal.
func False() *Term { return &Term{Kind: KindInt, Types: Bools} }

// MinValue is the least signed integer of the type where it is used.
func MinValue() *Term { return &Term{Kind: KindMinValue, Types: Integers} }

// Width is the number of bits in the type where it is used.
func Width() *Term { return &Term{Kind: KindWidth, Types: Integers} }

// WidthOf is the number of bits in the type of a subterm of the pattern.
func WidthOf(subterm *Term) *Term {
	return &Term{Kind: KindWidth, Types: Integers, Args: [3]*Term{subterm}}
}

// As restricts a term to some types.
//
//go:noinline
func As(types TypeSet, t *Term) *Term { return &Term{Kind: KindAs, Types: types, Args: [3]*Term{t}} }

// Like gives t the type of a subterm of the pattern. It settles the type of a conversion or a literal.
//
//go:noinline
func Like(subterm, t *Term) *Term { return &Term{Kind: KindLike, Args: [3]*Term{subterm, t}} }

// Single matches what t matches, provided that the node has no other user and so dies with the rewrite.
// Such a rule waits for the driver, since a builder cannot know a node's future users.
//
//go:noinline
func Single(t *Term) *Term { return &Term{Kind: KindSingle, Args: [3]*Term{t}} }

// Of applies a symbol that has an Expand or a Compute function to at most three operands.
//
//go:noinline
func (s *Symbol) Of(args ...*Term) *Term {
	t := &Term{Kind: KindDefined, Symbol: s}
	if s.Compute != nil {
		t.Kind = KindComputed
	}
	return t.with(args)
}

// Apply returns the term for any op of one to three operands. An op that this package does not know is taken
// to have operands of its own type, except for those wrapped in [As] or [Like].
//
//go:noinline
func Apply(op nodes.Op, args ...*Term) *Term {
	return (&Term{Op: op}).with(args)
}

// with sets the operands. Given too many it sets none, which Form reports.
func (t *Term) with(args []*Term) *Term {
	if len(args) <= len(t.Args) {
		copy(t.Args[:], args)
	}
	return t
}
