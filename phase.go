package goblet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dominikbraun/graph"
	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// A Phase is a step that sees a whole graph. The graph is canonical before it, and is made so again after it.
type Phase struct {
	Name string

	// After and Before name other phases, such as those of [Compiler.Phases]. A phase runs as early as they allow.
	After, Before []string

	Run func(*Unit) error
}

// A Unit is a graph on its way through a compiler.
type Unit struct {
	Graph    *nodes.Graph
	Compiler *Compiler
	Context  context.Context // a phase that takes long returns its error

	phase     string
	unchanged bool
}

// Unchanged says that the running phase has left the graph as it was, which spares a pass over it.
func (u *Unit) Unchanged() { u.unchanged = true }

// Notef tells the observer, if there is one, what the running phase did or could not do at a position.
func (u *Unit) Notef(pos nodes.Pos, format string, args ...any) {
	if note := u.Compiler.config.observer.Note; note != nil {
		note(u.phase, u.Graph, pos, fmt.Sprintf(format, args...))
	}
}

// An Observer is told what a compiler does, on the goroutine that compiles. Every field is optional. It must not
// change the graph or keep it.
type Observer struct {
	// Rewrite is told of each rule, method and simplification that fires, from the builder on.
	Rewrite canon.Observer

	// Phase is shown the graph after each phase that may have changed it.
	Phase func(phase string, g *nodes.Graph)

	// Note gets the remarks of phases, such as why a loop was not vectorized.
	Note func(phase string, g *nodes.Graph, pos nodes.Pos, text string)

	// Pattern is told how often each of [Compiler.Patterns] was selected in a function, unless that is never.
	Pattern func(name string, count uint64)

	// Code is shown the machine code with its listing.
	Code func(g *nodes.Graph, code codegen.Code)
}

// transform makes a phase of a function that reports whether it changed the graph.
func transform(name string, run func(*nodes.Graph) bool) Phase {
	return Phase{Name: name, Run: func(u *Unit) error {
		u.unchanged = !run(u.Graph)
		return nil
	}}
}

// orderPhases merges added phases into the built-in ones, which keep their order and may repeat a name.
func orderPhases(builtin, added []Phase) ([]Phase, error) {
	all := slices.Concat(added, builtin) // an added phase wins a tie
	if len(added) == 0 {
		return all, nil
	}
	var errs *multierror.Error
	constraints := graph.New(graph.IntHash, graph.Directed())
	for i := range all {
		errs = multierror.Append(errs, constraints.AddVertex(i))
	}
	precede := func(first, second int) {
		if err := constraints.AddEdge(first, second); !errors.Is(err, graph.ErrEdgeAlreadyExists) {
			errs = multierror.Append(errs, err)
		}
	}
	for i := len(added) + 1; i < len(all); i++ {
		precede(i-1, i)
	}
	for i, p := range added {
		named := func(name string) (indices []int) {
			for j, other := range all {
				if other.Name == name {
					indices = append(indices, j)
				}
			}
			if len(indices) == 0 {
				errs = multierror.Append(errs, fmt.Errorf("phase %q is ordered by %q, but no phase has that name", p.Name, name))
			}
			return indices
		}
		if p.Name == "" || p.Run == nil || len(named(p.Name)) > 1 {
			errs = multierror.Append(errs, fmt.Errorf("phase %q needs a name of its own and a Run function", p.Name))
		}
		for _, name := range p.After {
			for _, j := range named(name) {
				precede(j, i)
			}
		}
		for _, name := range p.Before {
			for _, j := range named(name) {
				precede(i, j)
			}
		}
	}
	order, err := graph.StableTopologicalSort(constraints, cmp.Less[int])
	if err != nil {
		return all, multierror.Append(errs, cycleError(added, constraints))
	}
	sorted := make([]Phase, len(order))
	for i, j := range order {
		sorted[i] = all[j]
	}
	return sorted, errs.ErrorOrNil()
}

func cycleError(added []Phase, constraints graph.Graph[int, int]) error {
	successors, err := constraints.AdjacencyMap()
	if err != nil {
		return err
	}
	var names []string
	for i, p := range added {
		for next := range successors[i] {
			if back, _ := graph.CreatesCycle(constraints, i, next); back {
				names = append(names, p.Name)
				break
			}
		}
	}
	return fmt.Errorf("no order satisfies the constraints of the phases %q", names)
}
