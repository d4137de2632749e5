package proptest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
)

// GoFunction is the function that a snippet or a plugin stands for, and says how to call it.
type GoFunction struct {
	// Func takes booleans, numbers and slices of numbers, and returns booleans and numbers.
	Func any
	// Inputs, if set, returns the arguments of one call, apart from a node.Width. It is for functions that
	// do not accept all arguments, such as unchecked snippets.
	Inputs func(r *rand.Rand) []any
}

// CheckSnippet compares a snippet with its Go function: results, the contents of slices, and traps against
// panics. Each call runs on the evaluator as built, where an access outside a slice is a failure unless it
// peeks, and then as the compiler compiles it. Some calls have constant arguments.
func (t Tester) CheckSnippet(s *snippets.Snippet, f GoFunction) error {
	if err := t.complete(); err != nil {
		return err
	}
	if s == nil || reflect.ValueOf(f.Func).Kind() != reflect.Func {
		return errors.New("CheckSnippet needs a snippet and a Go function")
	}
	typeArgs, err := s.TypeArgs(reflect.TypeOf(f.Func))
	if err != nil {
		return err
	}
	comparison := goComparison{Tester: t, name: s.Name(), GoFunction: f, isConstant: s.IsConstant}
	comparison.build = func(b *nodes.Builder, arguments []goArgument) ([]nodes.ID, bool) {
		args := append([]snippets.Arg(nil), typeArgs...)
		for _, a := range arguments {
			if a.value.Kind() == reflect.Slice {
				args = append(args, testArrays{b}.Array(a.node, graphTypeOf(a.value.Type().Elem())).Arg())
			} else {
				args = append(args, snippets.Value(a.node))
			}
		}
		return t.Compiler.Snippets().Inline(b, s, args...), true
	}
	return comparison.run()
}

// CheckPlugin is CheckSnippet for a plugin, which may decline some calls but not all. Arrays are slices in Go.
// If the Go function has a last bool result that the method lacks, it must be false exactly when the plugin
// falls back on the ordinary call. Otherwise such calls are left out.
func (t Tester) CheckPlugin(p *plugins.Entry, f GoFunction) error {
	if err := t.complete(); err != nil {
		return err
	}
	if p == nil || reflect.ValueOf(f.Func).Kind() != reflect.Func {
		return errors.New("CheckPlugin needs an installed plugin and a Go function")
	}
	signature, result := reflect.TypeOf(f.Func), nodes.Void
	comparison := goComparison{Tester: t, name: "plugin " + p.String(), GoFunction: f, isConstant: func(int) bool { return false }}
	switch results := signature.NumOut(); {
	case results > 2 || results == 2 && signature.Out(1).Kind() != reflect.Bool:
		return fmt.Errorf("%s cannot stand for a %v", comparison.name, signature)
	case results == 1 && p.Result == nodes.Void && p.Params != nil && signature.Out(0).Kind() == reflect.Bool:
		comparison.partial = true
	case results > 0:
		result, comparison.partial = graphTypeOf(signature.Out(0)), results == 2
	}
	comparison.build = func(b *nodes.Builder, arguments []goArgument) ([]nodes.ID, bool) {
		site := plugins.Site{Builder: b, Result: result, Snippets: t.Compiler.Snippets(), Frontend: testArrays{b}}
		for _, a := range arguments {
			if a.value.Type() != widthType {
				site.Args = append(site.Args, a.node)
			}
		}
		value, applied, err := p.Apply(site)
		if err != nil && b.Err() == nil {
			b.Fail(err)
		}
		if result == nodes.Void {
			return nil, applied
		}
		return []nodes.ID{value}, applied
	}
	return comparison.run()
}

// fellBack is the trap that stands for the ordinary call.
const fellBack = ^nodes.Reason(1)

// testArrays is a front end whose arrays have their length in the word before their elements.
type testArrays struct{ b *nodes.Builder }

const testArrayHeader = 8

func (t testArrays) Ordinary() nodes.ID {
	t.b.Trap(fellBack)
	return nodes.None
}

func (t testArrays) Array(array nodes.ID, element nodes.Type) snippets.Slice {
	length := t.b.Load(nodes.I32, array, nodes.None, nodes.Access{Immutable: true})
	return snippets.Slice{Base: array, Length: length, Element: element, Access: nodes.Access{Offset: testArrayHeader}}
}
