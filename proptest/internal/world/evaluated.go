package world

import (
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
)

// A Subject is a function that can run in its world. Run fails if the function
// does what has no meaning, or takes too long.
type Subject interface {
	Run(shape Shape, in Input, out *Outcome) error
}

// Evaluated is a graph on the evaluator, which checks its stamps and addresses.
type Evaluated struct {
	w       *World
	program *eval.Program
	// Polls is how long a run may take, in thousands of jumps.
	Polls int
	// Slack lets it read around objects, and write back what it read there.
	Slack bool
}

// Evaluate prepares a graph, which must not change afterwards.
func (w *World) Evaluate(g *nodes.Graph) (*Evaluated, error) { return w.evaluate(g, nil) }

func (w *World) evaluate(g *nodes.Graph, atState func(*eval.Frame)) (*Evaluated, error) {
	const defaultPolls = 500
	program, err := eval.Prepare(g, eval.Config{Meanings: w.Ops.Meanings, Memory: w.access, CheckStamps: true, AtState: atState})
	return &Evaluated{w: w, program: program, Polls: defaultPolls}, err
}

// Run implements Subject.
func (e *Evaluated) Run(shape Shape, in Input, out *Outcome) error {
	w, signature := e.w, e.program.Graph().Signature
	if err := w.prepare(shape, in, signature); err != nil {
		return err
	}
	w.polls, w.hasSlack = e.Polls, e.Slack
	if err := e.program.Run(runtime{w}, w.args, w.results); err == nil {
		w.ending.begin(returned, 0)
		w.ending.addAll(signature.Results, w.results)
	} else if trap, ok := errors.AsType[*eval.Trap](err); ok {
		w.ending.begin(trapped, trap.Reason)
		w.ending.addAll(trap.DetailTypes, trap.Details)
	} else if thrown, ok := errors.AsType[*eval.Thrown](err); ok {
		w.ending.begin(threw, 0)
		w.ending.add(nodes.Ref, thrown.Ref)
	} else if left, ok := errors.AsType[*eval.Deoptimized](err); ok {
		if err := w.endAtState(left.Frame); err != nil {
			return err
		}
	} else {
		return err
	}
	w.record(out)
	return nil
}

func (w *World) endAtState(f *eval.Frame) error {
	g := f.Graph()
	objects := map[nodes.ID]uint64{} // by Virtual
	var descriptions []nodes.ID
	for state := g.State(f.Node()); state != nodes.None; state = g.State(state) {
		for _, n := range g.Args(state) {
			if g.Op(n) != nodes.Fields || objects[g.Arg(n, 0)] != 0 {
				continue
			}
			object, err := w.allocate(nodes.Type(g.Aux(g.Arg(n, 0))), g.Aux(n))
			if err != nil {
				return err
			}
			objects[g.Arg(n, 0)], descriptions = object, append(descriptions, n)
		}
	}
	// A virtual object's Value is 0.
	value := func(n nodes.ID) uint64 { return f.Value(n) | objects[n] }
	for _, n := range descriptions {
		w.fillVirtual(objects[g.Arg(n, 0)], func(field int) uint64 { return value(g.Arg(n, 1+field)) })
	}
	w.ending.begin(deoptimized, 0)
	for state := g.State(f.Node()); state != nodes.None; state = g.State(state) {
		w.ending.add(nodes.I64, g.Aux(state))
		for _, n := range g.Args(state) {
			if g.Op(n) == nodes.Virtual {
				w.ending.add(nodes.Ref, value(n))
			} else if n != nodes.None && g.Op(n) != nodes.Fields {
				w.ending.add(g.Type(n), f.Lanes(n)...)
			}
		}
	}
	return nil
}

// Passes reports whether a run of the graph comes by the very frame state,
// memory and calls with which another run deoptimized. That is all a right
// deoptimization needs, as a speculation may be moved to an earlier state.
func (e *Evaluated) Passes(shape Shape, in Input, left *Outcome) (passes bool) {
	var here Outcome
	traced, err := e.w.evaluate(e.program.Graph(), func(f *eval.Frame) {
		if !passes && e.w.endAtState(f) == nil {
			e.w.record(&here)
			passes = here.Equal(left)
		}
	})
	return err == nil && traced.Run(shape, in, &here) == nil && passes
}

// runtime is the evaluator's side of a world.
type runtime struct{ *World }

func (r runtime) Call(caller *eval.Frame, cell uint64, args, results []uint64) error {
	for host := range numHosts {
		if r.hosts[host].Cell() == cell && r.fits(host, caller) {
			return r.call(host, func(visit func(*uint64)) {
				caller.VisitRefs(visit)
				for i, t := range hosts[host].params {
					if t == nodes.Ref {
						visit(&args[i])
					}
				}
			}, args, results)
		}
	}
	return fmt.Errorf("a call goes to %#x, which is not its function", cell)
}

// fits guards against a shrunk graph whose indirect call has come to name another host.
func (r runtime) fits(host Host, caller *eval.Frame) bool {
	return caller.Graph().Callee(caller.Node()).Name == hosts[host].name
}

func (r runtime) Allocate(caller *eval.Frame, class uint64, length int64) (uint64, error) {
	return r.newObject(caller.VisitRefs, class, uint64(length))
}

func (r runtime) Poll() error {
	if r.polls--; r.polls < 0 {
		return ErrTooLong
	}
	return nil
}

// A Comparison holds a function to the meaning of a graph.
type Comparison struct {
	Reference *Evaluated
	Shape     Shape
	input     Input
	want, got Outcome
}

// Compare starts a comparison with a graph, which must not change afterwards.
func (w *World) Compare(g *nodes.Graph) (*Comparison, error) {
	const referencePolls = 20 // leaves others room to take longer
	reference, err := w.Evaluate(g)
	reference.Polls = referencePolls
	return &Comparison{Reference: reference, Shape: ShapeOf(g)}, err
}

// SetInput runs the reference. An error means that the input proves nothing.
func (c *Comparison) SetInput(in Input) error {
	c.input = in
	return c.Reference.Run(c.Shape, in, &c.want)
}

// Check runs a subject on the current input, and says how it differs from the reference.
func (c *Comparison) Check(subject Subject) error {
	err := subject.Run(c.Shape, c.input, &c.got)
	switch {
	case err != nil:
		return fmt.Errorf("on %s: %w", c.Shape.Show(c.input), err)
	case c.got.Equal(&c.want), c.got.Deoptimized() && c.Reference.Passes(c.Shape, c.input, &c.got):
		return nil
	}
	return fmt.Errorf("on %s it has %s", c.Shape.Show(c.input), c.got.Difference(&c.want))
}
