package nodes

import (
	"errors"
	"fmt"
)

// checkTypes reports what is wrong with one node's arguments and type.
func (v View) checkTypes(n ID) error {
	info, t, args := v.g.info(n), v.Type(n), v.g.Args(n)
	switch {
	case v.OpIndex(n) == int(Invalid):
		return errors.New("the op is not in the graph's registry")
	case !t.valid():
		return fmt.Errorf("there is no %v", t)
	case info.Arity != Variadic && len(args) != info.Arity:
		return fmt.Errorf("takes %d arguments, not %d", info.Arity, len(args))
	case len(args) == 0 && (info.Shape != Irregular || info.Types != 0):
		return errors.New("takes at least one argument")
	}
	for i, arg := range args {
		switch {
		case int(arg) >= v.Len() || arg == n && v.Op(n) != Phi:
			return fmt.Errorf("argument %d is not of this graph", i)
		case arg == None && v.Is(n, Sparse):
		case v.Type(arg) == Void:
			return fmt.Errorf("argument %d has no value", i)
		case info.Shape <= Predicate && v.Type(arg) != v.Type(args[0]):
			return fmt.Errorf("mixes %v and %v", v.Type(args[0]), v.Type(arg))
		}
	}
	if len(args) > 0 {
		switch first := v.Type(args[0]); {
		case info.Types != 0 && !info.Types.Has(first):
			return fmt.Errorf("does not take %v", first)
		case info.Shape == Uniform && t != first,
			info.Shape == Predicate && t != first.Mask(),
			info.Shape == Conversion && t.Lanes() != first.Lanes():
			return cannotYield(v, n)
		}
	}
	if info.Check != nil {
		return info.Check(v, n)
	}
	return nil
}

func (v View) argType(n ID, i int) Type { return v.Type(v.Arg(n, i)) }

func (v View) argTypes(n ID) []Type {
	types := make([]Type, v.NumArgs(n))
	for i := range types {
		types[i] = v.argType(n, i)
	}
	return types
}

func cannotYield(v View, n ID) error {
	return fmt.Errorf("cannot make %v from %v", v.Type(n), v.argTypes(n))
}

// typed turns a test of a node's types into its error.
func typed(v View, n ID, ok bool) error {
	if ok {
		return nil
	}
	return cannotYield(v, n)
}

func (v View) argsStartWith(n ID, want []Type) bool {
	if v.NumArgs(n) < len(want) {
		return false
	}
	for i, t := range want {
		if v.argType(n, i) != t {
			return false
		}
	}
	return true
}

func yields(result Type, args ...Type) checker {
	return func(v View, n ID) error { return typed(v, n, v.Type(n) == result && v.argsStartWith(n, args)) }
}

func converts(to TypeSet, related func(from, to Type) bool) checker {
	return func(v View, n ID) error {
		return typed(v, n, to.Has(v.Type(n)) && related(v.argType(n, 0), v.Type(n)))
	}
}

// Masks convert with MaskConvert and Select, not by resizing.
func wider(from, to Type) bool      { return to.Width() > from.Width() && !from.IsMask() }
func narrower(from, to Type) bool   { return wider(to, from) }
func anyWidth(_, _ Type) bool       { return true }
func otherWidth(from, to Type) bool { return to != from }
func otherKind(from, to Type) bool  { return to != from && to.Width() == from.Width() }

func checkConst(v View, n ID) error {
	switch t, bits := v.Type(n), v.Aux(n); {
	case t == Ref && bits != 0:
		return errors.New("null is the only constant reference: use a Handle")
	case t == Void || t.Truncate(bits) != bits:
		return fmt.Errorf("%#x does not fit in %v", bits, t)
	}
	return nil
}

func checkParam(v View, n ID) error {
	if params := v.g.Signature.Params; v.Aux(n) >= uint64(len(params)) || params[v.Aux(n)] != v.Type(n) {
		return fmt.Errorf("the parameters %v have no %v at index %d", params, v.Type(n), int64(v.Aux(n)))
	}
	return nil
}

func checkSelect(v View, n ID) error {
	t, condition := v.Type(n), v.argType(n, 0)
	return typed(v, n, v.argType(n, 1) == t && v.argType(n, 2) == t && condition == t.Mask())
}

func checkResult(v View, n ID) error {
	call := v.Arg(n, 0)
	if v.Op(call) != Call || v.Aux(call) >= uint64(len(v.g.callees)) {
		return errors.New("takes a Call")
	}
	results := v.g.Callee(call).Signature.Results
	if i := v.Aux(n); i == 0 || i >= uint64(len(results)) || results[i] != v.Type(n) {
		return fmt.Errorf("the results %v have no further %v at index %d", results, v.Type(n), int64(i))
	}
	return nil
}

func checkCondition(v View, n ID) error {
	if v.Type(n) != Void || v.NumArgs(n) == 0 || v.argType(n, 0) != Bool {
		return fmt.Errorf("needs a bool condition, not %v", v.argTypes(n))
	}
	return nil
}

func checkSwitch(v View, n ID) error {
	t := v.argType(n, 0)
	return typed(v, n, v.Type(n) == Void && t.IsInt() && !t.IsVector())
}

func checkReturn(v View, n ID) error {
	if want := v.g.Signature.Results; v.Type(n) != Void || v.NumArgs(n) != len(want) || !v.argsStartWith(n, want) {
		return fmt.Errorf("returns %v from a function of %v", v.argTypes(n), want)
	}
	return nil
}

func checkCall(v View, n ID) error {
	if v.Aux(n) >= uint64(len(v.g.callees)) {
		return errors.New("has no callee")
	}
	callee := v.g.Callee(n)
	count := len(callee.Signature.Params)
	if callee.Indirect() {
		count++
	}
	switch {
	case v.NumArgs(n) != count || !v.argsStartWith(n, callee.Signature.Params):
		return fmt.Errorf("passes %v to %s%v", v.argTypes(n), callee.Name, callee.Signature)
	case callee.Indirect() && v.argType(n, count-1) != I64:
		return fmt.Errorf("needs the i64 address of a cell last, to call %s indirectly", callee.Name)
	}
	return typed(v, n, v.Type(n) == callee.Signature.firstResult())
}

func checkAccess(v View, n ID) error {
	base, index, value := v.argType(n, 0), v.argType(n, 1), v.AccessType(n)
	masked := v.Op(n) == LoadMasked || v.Op(n) == StoreMasked
	switch {
	case base != Ref && base != I64:
		return fmt.Errorf("needs a ref or i64 base, not %v", base)
	case index != Void && index != I32 && index != I64:
		return fmt.Errorf("needs an i32 or i64 index, not %v", index)
	case value == Void || value.Lane() == Bool:
		return fmt.Errorf("cannot keep %v in memory", value)
	}
	return typed(v, n, (v.Is(n, Reads) || v.Type(n) == Void) &&
		(!masked || value.IsVector() && v.argType(n, v.NumArgs(n)-1) == value.Mask()))
}

func checkLanes(v View, n ID) error {
	t := v.Type(n)
	ok := t.IsVector() && (v.Op(n) == Broadcast || v.NumArgs(n) == t.Lanes())
	for i := range v.NumArgs(n) {
		ok = ok && v.argType(n, i) == t.Lane()
	}
	return typed(v, n, ok)
}

func checkPart(v View, n ID) error {
	t, whole := v.Type(n), v.argType(n, 0)
	return typed(v, n, t == whole.Vector(t.Lanes()) && t.IsVector() == (v.Op(n) == Part) &&
		t.Lanes() < whole.Lanes() && v.Aux(n) < uint64(whole.Lanes()/t.Lanes()))
}

func checkInsertLane(v View, n ID) error {
	t := v.Type(n)
	return typed(v, n, t.IsVector() && v.argType(n, 0) == t && v.argType(n, 1) == t.Lane() && v.Aux(n) < uint64(t.Lanes()))
}

func checkConcat(v View, n ID) error {
	half := v.argType(n, 0)
	return typed(v, n, half.IsVector() && v.argType(n, 1) == half && v.Type(n) == half.Vector(2*half.Lanes()))
}

func checkShuffle(v View, n ID) error {
	t := v.Type(n)
	return typed(v, n, t.IsVector() && v.argType(n, 0) == t && v.argType(n, 1) == t.Integers())
}

func checkReduce(v View, n ID) error {
	if op := v.Aux(n); op >= uint64(NumBuiltinOps) || v.g.infos[op].Traits&monoid != monoid {
		return errors.New("needs a commutative and associative op")
	}
	t := v.argType(n, 0)
	return typed(v, n, t.IsVector() && v.Type(n) == t.Lane())
}

func checkRepack(v View, n ID) error {
	t, from := v.Type(n), v.argType(n, 0)
	return typed(v, n, t.IsVector() && from.IsVector() && !t.IsMask() && t.Size() == from.Size())
}

func checkMaskBits(v View, n ID) error {
	return typed(v, n, v.argType(n, 0).IsMask() && v.Type(n) == I64)
}

func checkMaskConvert(v View, n ID) error {
	t, from := v.Type(n), v.argType(n, 0)
	return typed(v, n, t.IsMask() && from.IsMask() && t.Lanes() == from.Lanes())
}
