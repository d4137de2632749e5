package rule

import (
	"math/bits"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// TypeSet is a set of scalar types. Where a rule applies to vectors, it is the set of their lanes' types.
type TypeSet = nodes.TypeSet

// The common sets.
const (
	Int8s    TypeSet = 1 << nodes.I8
	Int16s   TypeSet = 1 << nodes.I16
	Int32s   TypeSet = 1 << nodes.I32
	Int64s   TypeSet = 1 << nodes.I64
	Float32s TypeSet = 1 << nodes.F32
	Float64s TypeSet = 1 << nodes.F64

	Bools      = nodes.Bools
	Integers   = nodes.Ints
	Floats     = nodes.Floats
	References = nodes.Refs
	AnyType    = nodes.Values
)

// firstType returns the first type in a set that is not empty.
func firstType(s TypeSet) nodes.Type { return nodes.Type(bits.TrailingZeros16(uint16(s))) }

// relation is what a conversion demands of the types of two classes.
type relation struct {
	holds    func(from, to nodes.Type) bool
	from, to int
}

// signature is the typing of an op.
type signature struct {
	operands TypeSet
	result   TypeSet                        // 0 if it is the operands' type
	holds    func(from, to nodes.Type) bool // nil if any operand type goes with any result type
}

func widens(from, to nodes.Type) bool  { return from.Width() < to.Width() }
func narrows(from, to nodes.Type) bool { return from.Width() > to.Width() }
func differs(from, to nodes.Type) bool { return from != to }
func recasts(from, to nodes.Type) bool { return from != to && from.Width() == to.Width() }

// signatureOf returns the typing of an op, and whether it is a regular built-in one.
func signatureOf(op nodes.Op) (s signature, known bool) {
	var builtins *nodes.Registry
	info, known := builtins.Lookup(op)
	switch op {
	case nodes.SignExtend, nodes.ZeroExtend:
		return signature{info.Types, Integers, widens}, true
	case nodes.Narrow:
		return signature{info.Types, Integers | Bools, narrows}, true
	case nodes.IntToFloat:
		return signature{operands: info.Types, result: Floats}, true
	case nodes.FloatToInt:
		return signature{operands: info.Types, result: Integers}, true
	case nodes.FloatConvert:
		return signature{info.Types, Floats, differs}, true
	case nodes.Reinterpret:
		return signature{info.Types, info.Types, recasts}, true
	}
	switch {
	case !known || info.Shape == nodes.Irregular:
		return signature{operands: AnyType}, false
	case info.Shape == nodes.Predicate:
		return signature{operands: info.Types, result: Bools}, true
	}
	return signature{operands: info.Types}, true
}

// Admits reports whether the rule applies when its classes have the given scalar types.
func (f *Form) Admits(types []nodes.Type) bool {
	for class, allowed := range f.Classes {
		if !allowed.Has(types[class]) {
			return false
		}
	}
	for _, r := range f.relations {
		if !r.holds(types[r.from], types[r.to]) {
			return false
		}
	}
	return true
}

// FixedType returns the only type that a class allows, or Void if it allows several.
func (f *Form) FixedType(class int) nodes.Type {
	if allowed := f.Classes[class]; allowed&(allowed-1) == 0 {
		return firstType(allowed)
	}
	return nodes.Void
}

// Typings lists every choice of scalar types, one for each class, at which the rule applies.
func (f *Form) Typings() [][]nodes.Type {
	var all [][]nodes.Type
	types := make([]nodes.Type, len(f.Classes))
	var choose func(class int)
	choose = func(class int) {
		if class == len(types) {
			if f.Admits(types) {
				all = append(all, slices.Clone(types))
			}
			return
		}
		for rest := f.Classes[class]; rest != 0; rest &= rest - 1 {
			types[class] = firstType(rest)
			choose(class + 1)
		}
	}
	choose(0)
	return all
}

// typeSolver finds which expressions must have the same type, by union and find.
type typeSolver struct {
	parent  []int
	allowed []TypeSet
}

func (s *typeSolver) add(allowed TypeSet) {
	s.parent = append(s.parent, len(s.parent))
	s.allowed = append(s.allowed, allowed)
}

func (s *typeSolver) find(e int) int {
	for s.parent[e] != e {
		e = s.parent[e]
	}
	return e
}

func (s *typeSolver) restrict(e int, allowed TypeSet) { s.allowed[s.find(e)] &= allowed }

func (s *typeSolver) unify(a, b int) {
	a, b = s.find(a), s.find(b)
	a, b = min(a, b), max(a, b)
	s.parent[b] = a
	s.allowed[a] &= s.allowed[b]
}
