package goblet

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/internal/golayout"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// A Builder writes the body of a [Function]. It adds Go's types to a [nodes.Builder], and reports a misuse in the
// same way: from [Function.Define], with the file and line of the call that made it. It is valid only during Define.
//
// What goes through [Value] is checked for bounds, nil and types. Load and Store are not.
type Builder struct {
	nodes.Builder
	graph    nodes.Graph
	function *Function
	refTypes map[nodes.ID]reflect.Type // the Go type that each known Ref is part of
}

var builders = sync.Pool{New: func() any { return newBuilder() }}

func newBuilder() *Builder { return &Builder{refTypes: map[nodes.ID]reflect.Type{}} }

func (b *Builder) recycle() {
	b.function = nil
	clear(b.refTypes)
	builders.Put(b)
}

var errPointerStore = errors.New("a pointer cannot be stored into Go memory, as Go's collector would not see it: use a callback")

func (b *Builder) build(f *Function, build func(*Builder)) (*nodes.Graph, error) {
	if f.err != nil {
		return nil, f.err
	}
	if f.compiler.config.slack {
		return nil, fmt.Errorf("building %s: typed functions work on Go's memory, which does not keep the promise of WithSlack", f.raw.Name())
	}
	b.function = f
	b.graph.Reset(f.compiler.Registry(), f.raw.Name(), f.raw.Signature())
	b.Reset(&b.graph, f.compiler.Canonicalizer())
	g, err := finish(&b.Builder, func() {
		if build(b); b.Reachable() && len(f.layout.Results) == 0 {
			b.Return()
		}
	})
	if err == nil {
		err = b.checkMemory(g)
	}
	return g, err
}

// checkMemory looks at what the graph does with pointers in memory, whichever way it was built.
func (b *Builder) checkMemory(g *nodes.Graph) error {
	for n := range g.Nodes() {
		switch {
		case !g.Is(n, nodes.Accesses) || g.AccessType(n) != nodes.Ref:
		case g.Is(n, nodes.Writes):
			return fmt.Errorf("building %s: %w", g.Name, errPointerStore)
		default:
			b.function.compiler.host.loadsPointers.Store(true)
		}
	}
	return nil
}

// failf records a misuse and returns the Value that stands for anything from then on.
func (b *Builder) failf(format string, args ...any) Value {
	b.Fail(fmt.Errorf(format, args...))
	return Value{b: b}
}

// Arg returns the i-th parameter of the Go signature.
func (b *Builder) Arg(i int) Value {
	f := b.function
	if i < 0 || i >= f.in.NumField() {
		return b.failf("%s has %d parameters, so there is no parameter %d", f.raw.Name(), f.in.NumField(), i)
	}
	field := f.in.Field(i)
	v := Value{b: b, typ: field.Type}
	for index, p := range f.layout.Params {
		if p.Within(field) {
			spec := nodes.Spec{Op: nodes.Param, Type: p.Type, Aux: uint64(index), Stamp: stampOf(p)}
			v.parts = append(v.parts, b.typed(b.Make(spec), p))
		}
	}
	return v
}

// Param returns the i-th parameter of the Go signature, which has one part. It is short for Arg(i).Get().
func (b *Builder) Param(i int) nodes.ID { return b.Arg(i).Get() }

func stampOf(p part) stamp.Stamp {
	if p.IsLength() {
		return stamp.Signed(64, 0, math.MaxInt64)
	}
	return stamp.Stamp{}
}

// typed notes that n holds the part p.
func (b *Builder) typed(n nodes.ID, p part) nodes.ID {
	if p.Type == nodes.Ref {
		b.refTypes[n] = p.Owner
	}
	return n
}

// fits reports whether values can be the given parts, and records a misuse if not.
func (b *Builder) fits(what string, values []nodes.ID, parts []part) bool {
	if b.Err() == nil && len(values) != len(parts) {
		b.failf("%s needs %d values %v, but got %d", what, len(parts), golayout.Types(parts), len(values))
	}
	for i := 0; b.Err() == nil && i < len(parts); i++ {
		switch n, p := values[i], parts[i]; {
		case b.Type(n) != p.Type:
			b.failf("%s needs %v as value %d, but got %v", what, p.Type, i, b.Type(n))
		case p.Type == nodes.Ref:
			b.checkRef(what, n, p.Owner)
		}
	}
	return b.Err() == nil
}

func (b *Builder) checkRef(what string, n nodes.ID, want reflect.Type) {
	switch got, known := b.refTypes[n]; {
	case b.graph.Stamp(n).IsNull():
	case !known:
		b.failf("%s needs %v, but got a Ref of unknown type: keep pointers in a Local", what, want)
	case got != want:
		b.failf("%s needs %v, but got %v", what, want, got)
	}
}

// Return leaves the function with the parts of its result. A function without any may just end.
func (b *Builder) Return(parts ...nodes.ID) {
	if b.fits("the result", parts, b.function.layout.Results) {
		b.Builder.Return(parts...)
	}
}

// Call calls a function of the same Compiler with the parts of its arguments, and returns its result.
func (b *Builder) Call(callee Callable, parts ...nodes.ID) Value {
	f := callee.function()
	switch {
	case f == nil:
		return b.failf("the callee has not been declared")
	case f.err != nil:
		return b.failf("%w", f.err)
	case f.compiler.host != b.function.compiler.host:
		return b.failf("%s belongs to another Compiler", f.raw.Name())
	case !b.fits(f.raw.Name(), parts, f.layout.Params):
		return Value{b: b}
	}
	target := f.raw.Callee()
	results := b.Results(target, b.Builder.Call(target, parts...))
	for i, p := range f.layout.Results {
		b.typed(results[i], p)
	}
	return Value{b: b, typ: f.out, parts: results}
}

// Store is [nodes.Builder.Store], but refuses a Ref.
func (b *Builder) Store(base, index, value nodes.ID, access nodes.Access) {
	if b.Type(value) == nodes.Ref {
		b.Fail(errPointerStore)
	}
	b.Builder.Store(base, index, value, access)
}

// Local returns a variable that has the type of initial and starts with its value. Unlike a Var it keeps the Go type,
// so a loop can walk a linked list with it.
func (b *Builder) Local(initial Value) Value {
	values := slices.Clone(initial.Parts())
	v := Value{b: b, typ: initial.typ, storage: inVariables, variable: b.Vars(len(values))}
	v.Set(values...)
	return v
}
