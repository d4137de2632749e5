package snippets

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// maxLength is more than any slice's length, and far enough from overflow for sums of indices.
const maxLength = 1 << 56

// A mistake is raised as a panic within a specialization, and ends it with an error.
type mistake struct{ error }

func failf(format string, args ...any) { panic(mistake{fmt.Errorf(format, args...)}) }

// specialize builds the graph of a snippet for some arguments.
func (c *Cache) specialize(v nodes.View, f *function, args []Arg, partial bool) (template *nodes.Template, err error) {
	g := nodes.NewGraph(c.registry, f.name, nodes.Signature{})
	b := nodes.NewBuilder(g, c.rules)
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case mistake:
			err = raised.error
		default:
			err = fmt.Errorf("panic: %v", raised)
		}
		if b.Err() != nil { // It came first. Its own place is within this package.
			err = errors.Unwrap(b.Err())
		}
	}()
	typeArgs, ok := f.inferTypes(v, args)
	if !ok {
		return nil, fmt.Errorf("no type arguments among %v fit the arguments", f.typeSets)
	}
	b.SetState(b.NewState(0, nodes.None)) // for speculations, until the graph is inlined
	var params []value
	for i, arg := range args[len(args)-len(f.params):] {
		params = append(params, bind(b, v, f.params[i], f.params[i].resolve(typeArgs), arg))
	}
	if last := len(f.results) - 1; partial && (last < 0 || f.results[last].kind != reflect.Bool || f.op != nodes.Invalid) {
		return nil, errors.New("its last result must be a bool")
	}
	results := call(b, f, typeArgs, params, mode{partial: partial})
	var returned []nodes.ID
	for i, result := range results {
		if f.results[i].container == sliceOf {
			return nil, errors.New("only other snippets can take a slice as a result")
		}
		g.Signature.Results, returned = append(g.Signature.Results, b.Type(result.node)), append(returned, result.node)
	}
	b.Return(returned...)
	if _, err := b.Finish(); err != nil {
		return nil, err
	}
	if c.simplify != nil {
		if err := c.simplify(g); err != nil {
			return nil, err
		}
	}
	for n := range g.Nodes() {
		if g.State(n) != nodes.None {
			g.SetState(n, nodes.None)
		}
	}
	g.Sweep()
	return nodes.NewTemplate(g)
}

// inferTypes returns the given type arguments, and for the rest the first allowed type that fits.
func (f *function) inferTypes(v nodes.View, args []Arg) (typeArgs []reflect.Kind, ok bool) {
	given, values := args[:len(args)-len(f.params)], args[len(args)-len(f.params):]
	for index, set := range f.typeSets {
		first := slices.IndexFunc(set, func(kind reflect.Kind) bool {
			if index < len(given) {
				return kind == given[index].kind
			}
			for i, p := range f.params {
				if p.kind == reflect.Invalid && p.parameter == index && !values[i].fits(v, p.container, kind) {
					return false
				}
			}
			return true
		})
		if first < 0 {
			return nil, false
		}
		typeArgs = append(typeArgs, set[first])
	}
	return typeArgs, true
}

// fits reports whether an argument suits a parameter's type.
func (a Arg) fits(v nodes.View, c container, kind reflect.Kind) bool {
	want, have := GraphType(kind), v.Type(a.slice.Base)
	switch {
	case c == funcOf:
		return a.form == calleeForm
	case c == sliceOf:
		return a.form == sliceForm && a.slice.Element == want && (have == nodes.Ref || have == nodes.I64)
	case a.form == constantForm:
		have = GraphType(a.kind)
		return c == scalarOf && (have == want && have != nodes.Ref || have.IsInt() && want.IsInt() || have.IsFloat() && want.IsFloat())
	case c == scalarOf:
		return a.form == nodeForm && have == want
	case c == maskOf:
		want = want.Vector(have.Lanes()).Mask()
	}
	return a.form == nodeForm && have.IsVector() && have == want.Vector(have.Lanes())
}

// bind returns the value of a parameter in the specialized graph, adding to that graph's signature.
func bind(b *nodes.Builder, v nodes.View, p parameter, kind reflect.Kind, arg Arg) value {
	if !arg.fits(v, p.container, kind) {
		failf("the argument for %s does not fit its type, %s%v", p.name,
			[...]string{sliceOf: "[]", vectorOf: "a vector of ", maskOf: "a mask of ", funcOf: ""}[p.container], kind)
	}
	param := func(t nodes.Type, known stamp.Stamp) nodes.ID {
		params := &b.Graph().Signature.Params
		*params = append(*params, t)
		return b.Make(nodes.Spec{Op: nodes.Param, Type: t, Aux: uint64(len(*params) - 1), Stamp: known})
	}
	result, t := value{kind: kind}, GraphType(kind)
	switch {
	case arg.form == calleeForm:
		result.callee = arg.callee
	case arg.form == sliceForm:
		result.node, result.access = param(v.Type(arg.slice.Base), stamp.Stamp{}), arg.slice.Access
		result.length, result.start = param(nodes.I64, stamp.Signed(64, 0, maxLength)), b.Const(nodes.I64, 0)
		if arg.slice.Start != nodes.None {
			result.start = param(nodes.I64, stamp.Signed(64, 0, maxLength))
		}
	case arg.form == constantForm && t.IsFloat():
		result.node = b.Float(t, nodes.F64.Float(arg.bits))
	case arg.form == constantForm:
		result.node = b.Const(t, arg.bits)
	case p.constant:
		result.node = b.Const(t, v.Aux(arg.slice.Base))
	default:
		result.node = param(v.Type(arg.slice.Base), stamp.Stamp{})
	}
	return result
}
