package snippets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/nodes"
)

// maxRounds bounds how deeply expansions may use ops that need expanding in turn.
const maxRounds = 16

// An Expansion computes an op with a snippet, for a target that has no instructions for it.
// The snippet takes the node's arguments, and then, if it has one more parameter, the node's Aux as a constant.
type Expansion struct {
	Op      nodes.Op
	Snippet *Snippet
}

// A Lowering replaces the nodes that a target lacks. It is safe for concurrent use.
//
// It builds without rewrite rules, which would recognize an expansion and turn it back into its op.
type Lowering struct {
	expansions []Expansion
	cache      *Cache
}

// NewLowering returns a lowering that gives each node the first of the expansions whose types fit it.
func NewLowering(registry *nodes.Registry, expansions ...Expansion) (*Lowering, error) {
	var errs *multierror.Error
	for _, e := range expansions {
		if e.Snippet == nil {
			errs = multierror.Append(errs, fmt.Errorf("the expansion of %s has no snippet", registry.Name(e.Op)))
		} else if _, known := registry.Lookup(e.Op); !known {
			errs = multierror.Append(errs, fmt.Errorf("%s expands %v, which is not in the registry", e.Snippet.name, e.Op))
		}
	}
	return &Lowering{expansions: slices.Clone(expansions), cache: NewCache(registry, nil, nil)}, errs.ErrorOrNil()
}

// Expands reports whether an op has an expansion.
func (l *Lowering) Expands(op nodes.Op) bool {
	return slices.ContainsFunc(l.expansions, func(e Expansion) bool { return e.Op == op })
}

// Lower expands each node that a target does not support. A vector op is done a lane at a time.
// A node that has no expansion is left for the back end to report.
func (l *Lowering) Lower(g *nodes.Graph, supports func(nodes.View, nodes.ID) bool) error {
	defer g.SetCanonicalizer(g.Canonicalizer())
	g.SetCanonicalizer(nodes.FoldOnly{})
	var b nodes.Builder
	for round, first := 0, nodes.None+1; ; round++ {
		var work []task
		for n := first; int(n) < g.Len(); n++ {
			if computes(g.Op(n)) && !supports(g.View, n) {
				if t, ok := l.taskFor(g, n); ok {
					work = append(work, t)
				}
			}
		}
		if len(work) == 0 {
			return nil
		}
		if round == maxRounds {
			return fmt.Errorf("the expansion of %s never ends", g.Info(work[0].node).Name)
		}
		first = nodes.ID(g.Len())
		for _, t := range place(g, work) {
			if err := l.expand(&b, g, t); err != nil {
				return err
			}
		}
		g.Sweep()
	}
}

// computes leaves out the ops that give a graph its structure, which every target has.
func computes(op nodes.Op) bool {
	return op >= nodes.Add && op <= nodes.Select || op >= nodes.Broadcast && op <= nodes.MaskConvert ||
		op == nodes.Allocate || op >= nodes.NumBuiltinOps
}

// A task is a node to replace.
type task struct {
	node    nodes.ID
	snippet *Snippet // nil to split the node into lanes
	at      nodes.ID // the fixed node that the new code precedes
}

func (l *Lowering) taskFor(g *nodes.Graph, n nodes.ID) (task, bool) {
	for _, e := range l.expansions {
		if e.Op == g.Op(n) && fitsNode(g, n, e.Snippet) {
			return task{node: n, snippet: e.Snippet}, true
		}
	}
	return task{node: n}, g.Type(n).IsVector() && g.Floats(n) && (g.Info(n).Shape != nodes.Irregular || g.Op(n) == nodes.Select)
}

func fitsNode(g *nodes.Graph, n nodes.ID, s *Snippet) bool {
	f, err := s.function()
	if err != nil {
		return true // Inlining reports it.
	}
	args := argsOf(g, n, f)
	if len(args) != len(f.params) {
		return false
	}
	typeArgs, ok := f.inferTypes(g.View, args)
	for i, p := range f.params {
		ok = ok && args[i].fits(g.View, p.container, p.resolve(typeArgs))
	}
	return ok
}

func argsOf(g *nodes.Graph, n nodes.ID, f *function) []Arg {
	args := make([]Arg, 0, len(f.params))
	for _, arg := range g.Args(n) {
		args = append(args, Value(arg))
	}
	if len(args) == len(f.params)-1 && f.params[len(args)].constant {
		args = append(args, Const(g.Aux(n)))
	}
	return args
}

func (l *Lowering) expand(b *nodes.Builder, g *nodes.Graph, t task) error {
	if g.Op(t.node) == nodes.Invalid || g.Op(t.at) == nodes.Invalid { // An earlier expansion never returns.
		return nil
	}
	name := g.Info(t.node).Name
	err := b.Expand(g, t.node, t.at, func(b *nodes.Builder) nodes.ID {
		if t.snippet == nil {
			return byLanes(b, t.node)
		}
		f, err := t.snippet.function()
		if err != nil {
			b.Fail(err)
			return nodes.None
		}
		return append(l.cache.Inline(b, t.snippet, argsOf(g, t.node, f)...), nodes.None)[0]
	})
	if err != nil {
		return fmt.Errorf("expanding %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// byLanes computes a lanewise node with scalars. A mask travels as a vector of zeros and ones.
func byLanes(b *nodes.Builder, n nodes.ID) nodes.ID {
	g := b.Graph()
	t, spec, args := g.Type(n), g.Spec(n), slices.Clone(g.Args(n))
	spec.Type = t.Lane()
	lanes, operands := make([]nodes.ID, t.Lanes()), make([]nodes.ID, len(args))
	for lane := range lanes {
		for i, arg := range args {
			operands[i] = laneOf(b, arg, lane)
		}
		if lanes[lane] = b.Make(spec, operands...); t.IsMask() {
			lanes[lane] = b.Resize(t.Integers().Lane(), lanes[lane], false)
		}
	}
	if t.IsMask() {
		return b.Eq(b.Make(nodes.Spec{Op: nodes.Lanes, Type: t.Integers()}, lanes...), b.Const(t.Integers(), 1))
	}
	return b.Make(nodes.Spec{Op: nodes.Lanes, Type: t}, lanes...)
}

func laneOf(b *nodes.Builder, vector nodes.ID, lane int) nodes.ID {
	switch g, t := b.Graph(), b.Type(vector); {
	case g.Op(vector) == nodes.Const:
		return b.Const(t.Lane(), g.Aux(vector))
	case g.Op(vector) == nodes.Lanes:
		return g.Arg(vector, lane)
	case g.Op(vector) == nodes.Broadcast:
		return g.Arg(vector, 0)
	case t.IsMask():
		return b.Ne(b.And(b.Convert(nodes.MaskBits, nodes.I64, vector), b.Const(nodes.I64, 1<<lane)), b.Const(nodes.I64, 0))
	default:
		return b.Make(nodes.Spec{Op: nodes.ExtractLane, Type: t.Lane(), Aux: uint64(lane)}, vector)
	}
}
