package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/escape"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/program"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// A Fuzzer checks one case at a time.
type Fuzzer struct {
	// Firings counts rules, simplifications, phases that changed a graph, and selection patterns.
	Firings map[string]uint64

	world     *world.World
	generator *program.Generator
	compilers map[string]*goblet.Compiler // by the feature that they lack
	fired     []string                    // in the last compilation, in order
}

// PatternPrefix keeps the names of selection patterns apart from those of rules in Firings.
const PatternPrefix = "select:"

func optionalFeatures() []string {
	if jit.Arch == abi.AMD64 {
		return amd64.FeatureNames()
	}
	return nil
}

// New returns a fuzzer of a compiler. Close it after use.
func New(c *goblet.Compiler) (*Fuzzer, error) {
	f := &Fuzzer{Firings: map[string]uint64{}, world: world.New(equation.Ops{Registry: c.Registry(), Meanings: c.Meanings()})}
	base, err := c.With(goblet.WithChecks(),
		goblet.WithPhases(goblet.Phase{Name: escapePhase, Run: removeAllocations}),
		goblet.WithLowering(goblet.Phase{Name: "fuzz-allocation", Run: f.lowerAllocations}),
		goblet.WithObserver(goblet.Observer{
			Rewrite: func(firing canon.Firing) { f.fired = append(f.fired, firing.Name) },
			Phase:   func(phase string, _ *nodes.Graph) { f.fired = append(f.fired, phase) },
			Pattern: func(name string, count uint64) { f.Firings[PatternPrefix+name] += count },
		}))
	if err == nil {
		f.compilers = map[string]*goblet.Compiler{"": base}
		f.generator, err = program.NewGenerator(f.world, c.Rules())
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close frees the fuzzer's machine code.
func (f *Fuzzer) Close() { f.world.Close() }

// Escape analysis and allocation are a front end's to add, and the fuzzer is one.
const escapePhase = "fuzz-escape"

func removeAllocations(u *goblet.Unit) error {
	if !escape.Run(u.Graph, world.Layout) {
		u.Unchanged()
	}
	return nil
}

func (f *Fuzzer) lowerAllocations(u *goblet.Unit) error {
	g := u.Graph
	var b nodes.Builder
	for n := range g.Nodes() {
		if g.Op(n) != nodes.Allocate {
			continue
		}
		err := b.Expand(g, n, n, func(b *nodes.Builder) nodes.ID {
			return b.Call(f.world.Callee(world.Allocate), b.Const(nodes.I64, g.Aux(n)), g.Arg(n, 0))
		})
		if err != nil {
			return err
		}
	}
	if b.Graph() == nil {
		u.Unchanged()
	}
	return nil
}

func (f *Fuzzer) compiler(c Case, disabled []string) (*goblet.Compiler, error) {
	if f.compilers[c.Without] == nil {
		lesser, err := f.compilers[""].With(goblet.Disable(c.Without))
		if err != nil {
			return nil, err
		}
		f.compilers[c.Without] = lesser
	}
	options := []goblet.Option{goblet.WithRegisters(c.Registers)}
	if c.Quick {
		options = append(options, goblet.Quick())
	}
	if c.Slack {
		options = append(options, goblet.WithSlack())
	}
	if c.Schedule != 0 {
		options = append(options, goblet.WithRandomSchedules(c.Schedule))
	}
	if len(disabled) > 0 {
		options = append(options, goblet.Disable(disabled...))
	}
	return f.compilers[c.Without].With(options...)
}

// A Stage is a part of the pipeline whose output is run.
type Stage string

// The stages.
const (
	Optimizer     Stage = "the optimizer"
	Lowering      Stage = "lowering"
	CodeGenerator Stage = "the code generator"
)

// A Fault is a stage that failed, or whose output is wrong.
type Fault struct {
	Stage Stage
	Err   error
	input *world.Input // nil if it failed to compile
}

// Kind tells faults of one culprit apart: by the words of the error, if nothing could be run.
func (f *Fault) Kind() string {
	if f.input != nil {
		return ""
	}
	const enough = 12
	words := slices.DeleteFunc(strings.Fields(f.Err.Error()), func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	return strings.Join(words[:min(len(words), enough)], " ")
}

// Check compiles and runs a case, and counts what fires. It returns nil if all is well.
func (f *Fuzzer) Check(c Case) *Fault {
	fault := f.check(c, nil)
	for _, name := range f.fired {
		f.Firings[name]++
	}
	return fault
}

func (f *Fuzzer) check(c Case, disabled []string) *Fault {
	f.fired = f.fired[:0]
	comparison, err := f.world.Compare(c.Graph)
	if err != nil {
		return &Fault{Stage: Optimizer, Err: err}
	}
	compiler, err := f.compiler(c, disabled)
	if err != nil {
		return &Fault{Stage: Optimizer, Err: err}
	}
	g, err := optimize(compiler, c)
	if err != nil {
		return &Fault{Stage: Optimizer, Err: err}
	}
	optimized := f.evaluated(g.Clone(), c)
	body, err := compiler.Generate(context.Background(), g)
	if err != nil {
		return &Fault{Stage: stageOf(err), Err: err}
	}
	code, err := f.world.Install(g.Signature, body)
	if err != nil {
		return &Fault{Stage: CodeGenerator, Err: err}
	}
	defer code.Free()
	for i, in := range c.Inputs {
		if comparison.SetInput(in) != nil {
			continue
		}
		// The evaluator goes first, since it survives a stray access.
		if err := comparison.Check(optimized); err != nil {
			return &Fault{Optimizer, err, &c.Inputs[i]}
		}
		if err := comparison.Check(code); err != nil {
			if earlier := comparison.Check(f.evaluated(g, c)); earlier != nil {
				return &Fault{Lowering, earlier, &c.Inputs[i]}
			}
			return &Fault{CodeGenerator, err, &c.Inputs[i]}
		}
	}
	return nil
}

func (f *Fuzzer) evaluated(g *nodes.Graph, c Case) world.Subject {
	subject, err := f.world.Evaluate(g)
	if err != nil {
		return unrunnable{err}
	}
	subject.Slack = c.Slack
	return subject
}

type unrunnable struct{ err error }

func (u unrunnable) Run(world.Shape, world.Input, *world.Outcome) error { return u.err }

func stageOf(err error) Stage {
	if failed, ok := errors.AsType[*goblet.PhaseError](err); ok && failed.Phase == "generate" {
		return CodeGenerator
	}
	return Lowering
}

// optimize leaves the case's graph as it is.
func optimize(compiler *goblet.Compiler, c Case) (g *nodes.Graph, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the builder panicked: %v", cause)
		}
	}()
	g = c.Graph.Clone()
	if template, irreducible := nodes.NewTemplate(g); c.Rebuild && irreducible == nil {
		signature := g.Signature
		g, err = compiler.Build(g.Name, signature, func(b *nodes.Builder) {
			b.Return(b.Inline(template, params(b, c.Graph)...)...)
		})
		if err != nil {
			return nil, err
		}
	}
	return g, compiler.Optimize(context.Background(), g)
}

// params makes the parameters of g in another graph, with their stamps.
func params(b *nodes.Builder, g *nodes.Graph) []nodes.ID {
	made := make([]nodes.ID, len(g.Signature.Params))
	for n := range g.Nodes() {
		if g.Op(n) == nodes.Param {
			made[g.Aux(n)] = b.Make(g.Spec(n))
		}
	}
	for i := range made {
		if made[i] == nodes.None {
			made[i] = b.Param(i)
		}
	}
	return made
}

// Required lists what a long run must have seen fire.
func Required(c *goblet.Compiler) []string {
	names := slices.DeleteFunc(slices.Concat(canon.Simplifications(), c.Phases(), []string{escapePhase}), c.Disabled)
	for _, pattern := range c.Patterns() {
		if pattern != "" {
			names = append(names, PatternPrefix+pattern)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
