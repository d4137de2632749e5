package proptest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// A goComparison calls a Go function and the code that stands for it with the same arguments.
type goComparison struct {
	GoFunction
	Tester
	name       string
	isConstant func(parameter int) bool
	build      func(b *nodes.Builder, arguments []goArgument) (results []nodes.ID, applied bool)
	partial    bool // Func's last result says whether the code should do the job itself

	variants map[string]*goVariant // by their constant arguments
}

// A goVariant is the code for one choice of constant arguments. A nil one was declined.
type goVariant struct {
	evaluated *eval.Program
	compiled  *jit.Function
	memory    []goArgument
}

// A goOutcome is all that a call does.
type goOutcome struct {
	failure string // how it ended, unless by returning
	results []uint64
	slices  []reflect.Value
}

const (
	panicked  = "a panic or a trap"
	notItself = "the ordinary call"
)

func (c *goComparison) run() error {
	signature := reflect.TypeOf(c.Func)
	if err := checkGoSignature(signature); err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	c.variants = map[string]*goVariant{}
	defer c.free()
	calls, compared := 1000*c.Effort, 0
	for call := range calls {
		arguments, err := c.drawArguments(draw.Seeded(c.Seed, uint64(call)), call)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		counted, err := c.compare(arguments)
		if err != nil {
			return fmt.Errorf("%s(%s): %w", c.name, showGoArguments(arguments), err)
		}
		if counted {
			compared++
		}
	}
	if compared == 0 {
		return fmt.Errorf("%s returned in none of %d calls", c.name, calls)
	}
	return nil
}

func (c *goComparison) free() {
	for _, v := range c.variants {
		if v != nil {
			v.compiled.Free()
		}
	}
}

// compare makes one call in every way, and reports whether it ran to its end.
func (c *goComparison) compare(arguments []goArgument) (returned bool, err error) {
	v, err := c.variantFor(arguments)
	if v == nil {
		return false, err
	}
	want := c.callGo(arguments)
	engines := []struct {
		name string
		call func(args, results []uint64) error
	}{
		{"the evaluator", func(args, results []uint64) error { return v.evaluated.Run(nil, args, results) }},
		{"the compiled code", func(args, results []uint64) error {
			return c.Compiler.Machine().Call(context.Background(), v.compiled, args, results)
		}},
	}
	types := v.evaluated.Graph().Signature.Results
	for _, engine := range engines {
		got, err := v.call(arguments, engine.call)
		switch {
		case err != nil:
			return false, fmt.Errorf("%s: %w", engine.name, err)
		case got.failure == notItself && !c.partial:
			return false, nil
		case !got.equals(want, types):
			return false, fmt.Errorf("%s gives %s, but Go gives %s", engine.name, got.show(types), want.show(types))
		}
	}
	return want.failure == "", nil
}

func (c *goComparison) variantFor(arguments []goArgument) (v *goVariant, err error) {
	var key strings.Builder
	for i, a := range arguments {
		if a.constant {
			fmt.Fprintf(&key, "%d=%x ", i, bitsOfGo(a.value))
		}
	}
	v, known := c.variants[key.String()]
	if !known {
		v, err = c.newVariant(arguments)
		c.variants[key.String()] = v
	}
	return v, err
}

func (c *goComparison) newVariant(arguments []goArgument) (*goVariant, error) {
	var signature nodes.Signature
	for _, a := range arguments {
		signature.Params = append(signature.Params, graphTypeOf(a.value.Type()))
	}
	applied := false
	g, err := c.Compiler.Build(c.name, signature, func(b *nodes.Builder) {
		for i, a := range arguments {
			if arguments[i].node = b.Param(i); a.constant {
				arguments[i].node = b.Const(signature.Params[i], bitsOfGo(a.value))
			}
		}
		var results []nodes.ID
		results, applied = c.build(b, arguments)
		if !applied {
			b.Unreachable()
		}
		for _, result := range results {
			b.Graph().Signature.Results = append(b.Graph().Signature.Results, b.Type(result))
		}
		b.Return(results...)
	})
	if err != nil || !applied {
		return nil, err
	}
	if err := nodes.Verify(g); err != nil {
		return nil, err
	}
	v := new(goVariant)
	if v.evaluated, err = eval.Prepare(g, eval.Config{Meanings: c.Compiler.Meanings(), Memory: v.access, CheckStamps: true}); err != nil {
		return nil, err
	}
	body, err := c.Compiler.Compile(context.Background(), g.Clone())
	if err != nil {
		return nil, err
	}
	v.compiled = c.Compiler.Machine().Declare(c.name, g.Signature)
	_, err = v.compiled.Install(body)
	return v, err
}

func (c *goComparison) callGo(arguments []goArgument) (outcome goOutcome) {
	var values []reflect.Value
	for _, a := range arguments {
		if a = a.copied(); a.memory != nil {
			outcome.slices = append(outcome.slices, a.value)
		}
		values = append(values, a.value)
	}
	defer func() {
		if recover() != nil {
			outcome.failure = panicked
		}
	}()
	results := reflect.ValueOf(c.Func).Call(values)
	if last := len(results) - 1; c.partial {
		if !results[last].Bool() {
			outcome.failure = notItself
		}
		results = results[:last]
	}
	for _, result := range results {
		outcome.results = append(outcome.results, bitsOfGo(result))
	}
	return outcome
}

func (v *goVariant) call(arguments []goArgument, run func(args, results []uint64) error) (outcome goOutcome, err error) {
	var args []uint64
	v.memory = nil
	for _, a := range arguments {
		if a = a.copied(); a.memory != nil {
			v.memory, outcome.slices = append(v.memory, a), append(outcome.slices, a.value)
		}
		args = append(args, a.bits())
	}
	outcome.results = make([]uint64, len(v.evaluated.Graph().Signature.Results))
	err = run(args, outcome.results)
	runtime.KeepAlive(v.memory)
	var reason nodes.Reason
	if trap, ok := errors.AsType[*eval.Trap](err); ok {
		reason = trap.Reason
	} else if trap, ok := errors.AsType[*jit.Trap](err); ok {
		reason = trap.Reason
	} else {
		return outcome, err
	}
	if outcome.failure = panicked; reason == fellBack {
		outcome.failure = notItself
	}
	return outcome, nil
}

// access lets the evaluator reach an array's length and its elements, but not both at once.
func (v *goVariant) access(address uint64, size int) ([]byte, error) {
	for _, a := range v.memory {
		offset := address - a.bits()
		if offset == 0 && size == 4 || offset >= testArrayHeader && offset < uint64(len(a.memory)) && int(offset)+size <= len(a.memory) {
			return a.memory[offset:][:size], nil
		}
	}
	return nil, fmt.Errorf("an access of %d bytes is outside the slices", size)
}

func (o goOutcome) equals(other goOutcome, types []nodes.Type) bool {
	if o.failure != other.failure || !slices.EqualFunc(o.slices, other.slices, sameGoElements) {
		return false
	}
	for i, t := range types {
		if o.failure == "" && !equation.Same(t, o.results[i], other.results[i]) {
			return false
		}
	}
	return true
}

func sameGoElements(x, y reflect.Value) bool {
	t := graphTypeOf(x.Type().Elem())
	for i := range x.Len() {
		if !equation.Same(t, bitsOfGo(x.Index(i)), bitsOfGo(y.Index(i))) {
			return false
		}
	}
	return true
}

func (o goOutcome) show(types []nodes.Type) string {
	text := o.failure
	if text == "" {
		var results []string
		for i, t := range types {
			results = append(results, equation.Show(t, o.results[i]))
		}
		text = "(" + strings.Join(results, ", ") + ")"
	}
	if len(o.slices) > 0 {
		text += fmt.Sprintf(" and leaves %v", o.slices)
	}
	return text
}
