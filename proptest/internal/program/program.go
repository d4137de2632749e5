// Package program generates random functions that are valid and end soon.
//
// Each function draws a few types and a few kinds of statement and uses only
// those, so that what it has interacts: loads meet their stores, and tests
// their duplicates.
package program

import (
	"slices"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// A Generator makes functions for one world, one at a time.
type Generator struct {
	w          *world.World
	signatures [nodes.Ref + 1][]equation.Signature // by result
	idioms     [][]*equation.Equation              // by rule
	userOps    []nodes.Op
}

// NewGenerator returns a generator that works the rules' patterns into its functions.
func NewGenerator(w *world.World, rules []*rule.Rewrite) (*Generator, error) {
	gen := &Generator{w: w}
	for op := range w.Ops.Registry.All() {
		for _, s := range w.Ops.Signatures(op) {
			gen.signatures[s.Result] = append(gen.signatures[s.Result], s)
		}
		if op >= nodes.NumBuiltinOps {
			gen.userOps = append(gen.userOps, op)
		}
	}
	for _, r := range rules {
		equations, err := equation.All(w.Ops, r)
		if err != nil {
			return nil, err
		}
		if len(equations) > 0 {
			gen.idioms = append(gen.idioms, equations)
		}
	}
	return gen, nil
}

// A function is the state of making one.
type function struct {
	*Generator
	draw.Dice
	b *nodes.Builder
	g *nodes.Graph

	kinds   []func(*function) // of statement
	types   []nodes.Type      // of the variables
	classes []nodes.Type
	favored []nodes.Op // used far more often than their share
	// speculates tells that guards may deoptimize, and that calls have frame states.
	speculates bool
	hasObjects bool

	size int // in nodes, from which on no new statement starts

	known
	loops []loopExits
}

// known is what dominates the current place.
type known struct {
	variables []variable
	recent    []nodes.ID
	tested    []nodes.ID // comparisons
	buffers   []nodes.ID
	elements  []nodes.ID // in an array loop, what this trip has loaded
	nesting   int
}

// A variable of type Ref holds null or objects of one class.
type variable struct {
	nodes.Var
	t, class nodes.Type
}

var (
	integers = []nodes.Type{nodes.I8, nodes.I16, nodes.I32, nodes.I64}
	numbers  = append(slices.Clip(integers), nodes.F32, nodes.F64)
)

// Function returns a graph that no canonicalizer has seen.
func (gen *Generator) Function(d draw.Dice) (*nodes.Graph, error) { return gen.function(d, nil) }

func (gen *Generator) function(d draw.Dice, c nodes.Canonicalizable) (*nodes.Graph, error) {
	f := &function{Generator: gen, Dice: d, favored: gen.userOps, speculates: d.OneIn(5), size: 30 + d.IntN(draw.Pick(d, 60, 60, 60, 250))}
	f.chooseKinds()
	signature := nodes.Signature{}
	f.types = []nodes.Type{nodes.I32}
	for range d.IntN(3) {
		f.types = append(f.types, draw.Pick(d, append(slices.Clip(numbers), nodes.I64, nodes.I64, nodes.Bool)...))
	}
	pressure := draw.Pick(d, 2, 2, 2, 3, 3, 8)
	for _, t := range f.types {
		signature.Results = append(signature.Results, t)
		for range 1 + d.IntN(pressure) {
			signature.Params = append(signature.Params, t)
		}
	}
	f.classes = []nodes.Type{draw.Pick(d, nodes.I8, nodes.I8, nodes.I16, nodes.I32, nodes.I32, nodes.I64, draw.Pick(d, numbers...))}
	if d.OneIn(3) {
		f.classes = append(f.classes, draw.Pick(d, numbers...))
	}
	if f.hasObjects {
		signature.Params = append(signature.Params, nodes.Ref, nodes.Ref, nodes.Ref)
		signature.Results = append(signature.Results, nodes.Ref)
	}
	f.start(signature, c)
	for f.b.Reachable() && f.g.Len() < f.size {
		f.statement()
	}
	f.returnAll()
	return f.b.Finish()
}

// start makes the graph, with a variable for each parameter.
func (f *function) start(signature nodes.Signature, c nodes.Canonicalizable) {
	f.g = nodes.NewGraph(f.w.Ops.Registry, "random", signature)
	f.b = nodes.NewBuilder(f.g, c)
	for i, t := range f.g.Signature.Params {
		v, param := variable{t: t}, nodes.Spec{Op: nodes.Param, Type: t, Aux: uint64(i)}
		if t == nodes.Ref {
			v.class = f.classes[i%len(f.classes)]
			if param.Stamp = stamp.Exact(uint64(v.class)); f.OneIn(2) {
				param.Stamp = param.Stamp.Union(stamp.Null())
			}
		} else if f.OneIn(6) {
			param.Stamp = f.Stamp(t, f.Value(t))
		}
		v.Var = f.b.Var(f.b.Make(param))
		f.variables = append(f.variables, v)
	}
}

// returnAll makes every variable matter to a result.
func (f *function) returnAll() {
	var results []nodes.ID
	for _, t := range f.g.Signature.Results {
		first := f.variable(t)
		result := f.b.Get(first.Var)
		for _, v := range f.variables {
			switch {
			case v.t != t || v == first || t == nodes.Ref:
			case t.IsFloat():
				result = f.b.Add(result, f.b.Get(v.Var))
			default:
				result = f.b.Xor(result, f.b.Get(v.Var))
			}
		}
		results = append(results, result)
	}
	f.b.Return(results...)
}

// variable returns one of type t if there is any, and otherwise one of type I32.
func (f *function) variable(t nodes.Type) variable {
	if v, ok := f.find(func(v variable) bool { return v.t == t }); ok {
		return v
	}
	return f.variable(nodes.I32)
}

func (f *function) find(suits func(variable) bool) (found variable, ok bool) {
	count := 0
	for _, v := range f.variables {
		if suits(v) {
			if count++; f.IntN(count) == 0 {
				found = v
			}
		}
	}
	return found, count > 0
}

// assign makes a value matter: it goes into a variable, mostly along with what that held.
func (f *function) assign(value nodes.ID) {
	t := f.b.Type(value)
	if t == nodes.Void || t == nodes.Ref {
		return
	}
	v := f.variable(t)
	if t != v.t {
		value = f.convert(v.t, value)
	} else if f.OneIn(3) {
		f.b.Set(v.Var, value)
		return
	}
	op := nodes.Add
	if v.t.Lane() == nodes.Bool || v.t.IsInt() && f.OneIn(2) {
		op = nodes.Xor
	}
	f.b.Set(v.Var, f.b.Op(op, f.b.Get(v.Var), value))
}

// scope runs build, and then forgets the values that it made, which dominate nothing afterwards.
func (f *function) scope(build func()) {
	outer, locals := f.known, f.b.Vars(0)
	f.nesting++
	build()
	f.b.Release(locals)
	f.known = outer
}

func (f *function) i32(value int) nodes.ID { return f.b.Int(nodes.I32, int64(value)) }

func (f *function) like(n nodes.ID, value int) nodes.ID { return f.b.Int(f.b.Type(n), int64(value)) }

func (f *function) plus(n nodes.ID, value int) nodes.ID {
	if value == 0 {
		return n
	}
	return f.b.Add(n, f.like(n, value))
}

// small returns an integer from 0 to mask.
func (f *function) small(t nodes.Type, mask int) nodes.ID {
	return f.b.And(f.expression(t, 1), f.b.Int(t, int64(mask)))
}
