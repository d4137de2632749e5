// Package snippets inlines Go functions into graphs.
//
// A snippet is a Go function in a restricted subset, which goblet-gen turns into a [Snippet]. A [Cache]
// specializes it on its type arguments and constant arguments, canonicalizes the graph once, and inlines
// it wherever a front end or a phase asks. See docs/plugins.md.
package snippets

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/nodes"
)

// A Snippet is the generated form of a Go function. It is safe for concurrent use.
type Snippet struct {
	name, text string
	callees    []*Snippet
	op         nodes.Op // of a node intrinsic

	parsing sync.Once
	code    *function
	err     error
}

// Define is for generated code. The text is parsed when the snippet is first used.
func Define(name, text string, callees ...*Snippet) *Snippet {
	return &Snippet{name: name, text: text, callees: callees}
}

// DefineNode is for generated code. It returns the snippet that makes one node of an op.
func DefineNode(name string, op nodes.Op, text string) *Snippet {
	return &Snippet{name: name, text: text, op: op}
}

// Name returns the Go function's package and name.
func (s *Snippet) Name() string { return s.name }

// IsConstant reports whether the function's i-th parameter needs a constant argument.
func (s *Snippet) IsConstant(i int) bool {
	code, err := s.function()
	return err == nil && i >= 0 && i < len(code.params) && code.params[i].constant
}

// TypeArgs returns the type arguments of the instance of the Go function that has a signature.
// It stops at the first type parameter that the signature does not mention.
func (s *Snippet) TypeArgs(signature reflect.Type) ([]Arg, error) {
	f, err := s.function()
	if err != nil {
		return nil, err
	}
	if signature.Kind() != reflect.Func || signature.NumIn() != len(f.params) || signature.NumOut() != len(f.results) {
		return nil, fmt.Errorf("%s has %d parameters and %d results, unlike %v", s.name, len(f.params), len(f.results), signature)
	}
	args := make([]Arg, len(f.typeSets)+1)
	match := func(declared goType, actual reflect.Type) {
		if actual.Kind() == reflect.Slice {
			actual = actual.Elem()
		}
		if declared.kind == reflect.Invalid {
			args[declared.parameter] = TypeOf(actual.Kind())
		}
	}
	for i, p := range f.params {
		match(p.goType, signature.In(i))
	}
	for i, result := range f.results {
		match(result, signature.Out(i))
	}
	return args[:slices.Index(args, Arg{})], nil
}

func (s *Snippet) function() (*function, error) {
	s.parsing.Do(func() { s.code, s.err = parse(s) })
	return s.code, s.err
}

// Scalar allows the Go types of constants and of type arguments.
type Scalar interface {
	~bool | ~float32 | ~float64 |
		~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// An Arg is an argument of a snippet. Type arguments come first, then one Arg for each parameter.
type Arg struct {
	form   form
	kind   reflect.Kind // of a type argument or a constant
	bits   uint64       // of a constant, sign-extended
	slice  Slice        // a node is in Base
	callee *nodes.Callee
}

type form uint8

const (
	nodeForm form = iota + 1
	constantForm
	sliceForm
	calleeForm
	typeForm
)

// Type gives a type parameter. Those that are left out are inferred from the arguments, as the first
// type of their constraint that fits; graphs do not tell signed from unsigned.
func Type[T Scalar]() Arg { return TypeOf(reflect.TypeFor[T]().Kind()) }

// TypeOf is Type for a type that is chosen at run time.
func TypeOf(kind reflect.Kind) Arg { return Arg{form: typeForm, kind: kind} }

// Value passes a node of the graph. For a constant parameter it must be a Const.
func Value(n nodes.ID) Arg { return Arg{form: nodeForm, slice: Slice{Base: n}} }

// Const passes a constant, on which the snippet is specialized. Like an untyped constant,
// an integer suits any integer parameter, and a float any float parameter.
func Const[T Scalar](x T) Arg { return ConstOf(reflect.ValueOf(x)) }

// ConstOf is Const for a value whose type is chosen at run time.
func ConstOf(x reflect.Value) Arg {
	arg := Arg{form: constantForm, kind: x.Kind()}
	switch {
	case x.CanInt():
		arg.bits = uint64(x.Int())
	case x.CanUint():
		arg.bits = x.Uint()
	case x.CanFloat():
		arg.bits = nodes.F64.FloatBits(x.Float())
	case arg.kind == reflect.Bool && x.Bool():
		arg.bits = 1
	}
	return arg
}

// Func passes the function that a func parameter calls.
func Func(callee nodes.Callee) Arg { return Arg{form: calleeForm, callee: &callee} }

// A Slice is a run of elements in memory. Element i is at Base + Access.Offset + (Start+i) × the element's size.
type Slice struct {
	// Base is a Ref or an I64 address.
	Base nodes.ID
	// Start, which may be None, and Length are I32 or I64, and not negative.
	Start, Length nodes.ID
	Element       nodes.Type
	// Access gives the offset and the location of every load and store. Its Shift is ignored.
	Access nodes.Access
}

// Arg passes the slice.
func (s Slice) Arg() Arg { return Arg{form: sliceForm, slice: s} }

// GraphType returns the type of the nodes that hold a kind of Go value, or Void if there is none.
// An unsafe.Pointer stands for a Ref.
func GraphType(kind reflect.Kind) nodes.Type {
	switch kind {
	case reflect.Bool:
		return nodes.Bool
	case reflect.Int8, reflect.Uint8:
		return nodes.I8
	case reflect.Int16, reflect.Uint16:
		return nodes.I16
	case reflect.Int32, reflect.Uint32:
		return nodes.I32
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return nodes.I64
	case reflect.Float32:
		return nodes.F32
	case reflect.Float64:
		return nodes.F64
	case reflect.UnsafePointer:
		return nodes.Ref
	}
	return nodes.Void
}

func isUnsigned(kind reflect.Kind) bool { return kind >= reflect.Uint && kind <= reflect.Uintptr }
