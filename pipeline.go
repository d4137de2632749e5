package goblet

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/lir/legalize"
	"github.com/goblet-jit/goblet/nodes"
)

// The steps around the phases, by the names that errors and observers give them.
const (
	canonicalizePhase = "canonicalize"
	lowerPhase        = "lower"
	expandPhase       = "expand"
	generatePhase     = "generate"
)

// A PhaseError is the failure or panic of one step of a compilation.
type PhaseError struct {
	Function, Phase string
	Err             error
}

func (e *PhaseError) Error() string {
	return fmt.Sprintf("compiling %s: %s: %v", e.Function, e.Phase, e.Err)
}

func (e *PhaseError) Unwrap() error { return e.Err }

// Phases returns the names of the phases that Optimize runs, in order. A name may come more than once.
func (c *Compiler) Phases() []string {
	if c.config.quick {
		return nil
	}
	names := make([]string, len(c.phases))
	for i, p := range c.phases {
		names[i] = p.Name
	}
	return names
}

// Compile optimizes g in place and generates its code, for [jit.Function.Install]. Like the other steps, it ends with
// ctx's error at the next phase once ctx is done, and g is then of no use.
func (c *Compiler) Compile(ctx context.Context, g *nodes.Graph) (jit.Body, error) {
	return c.CompileFor(ctx, nil, g)
}

// CompileFor is Compile for a body that will be installed in f. Unless the compiler is [Quick], recursive calls then
// go straight to the new code, whatever f's body becomes later.
func (c *Compiler) CompileFor(ctx context.Context, f *jit.Function, g *nodes.Graph) (jit.Body, error) {
	if err := c.Optimize(ctx, g); err != nil {
		return jit.Body{}, err
	}
	var options codegen.Options
	if f != nil && !c.config.quick {
		options.Self = f.Cell()
	}
	return c.body(ctx, g, options)
}

// Optimize canonicalizes g and runs the phases on it.
func (c *Compiler) Optimize(ctx context.Context, g *nodes.Graph) error {
	u := &Unit{Graph: g, Compiler: c, Context: ctx}
	if err := checkNesting(g); err != nil {
		return err
	}
	if err := u.verify("input"); err != nil || c.config.quick {
		return err
	}
	if err := u.step(canonicalizePhase, (*Unit).simplify); err != nil {
		return err
	}
	return u.run(c.phases)
}

func checkNesting(g *nodes.Graph) error {
	if g.NumBlocks() <= nodes.MaxLoopDepth {
		return nil
	}
	var flow nodes.Flow
	if flow.Compute(g); flow.Deepest() > nodes.MaxLoopDepth {
		return &PhaseError{g.Name, "input", fmt.Errorf("loops nest %d deep, and the limit is %d", flow.Deepest(), nodes.MaxLoopDepth)}
	}
	return nil
}

// Generate lowers g in place and generates its code, without optimizing it first. A body that is to be evaluated keeps g.
func (c *Compiler) Generate(ctx context.Context, g *nodes.Graph) (jit.Body, error) {
	return c.body(ctx, g, codegen.Options{})
}

// Listing is Generate for readers: the result has the allocated LIR, and each instruction with its safepoint records.
func (c *Compiler) Listing(ctx context.Context, g *nodes.Graph) (codegen.Code, error) {
	return c.generate(ctx, g, codegen.Options{Listing: true})
}

// Assemble is Generate for any target, even under [WithEvaluator]. The result has a count of the instructions.
func (c *Compiler) Assemble(ctx context.Context, g *nodes.Graph) (codegen.Code, error) {
	return c.generate(ctx, g, codegen.Options{})
}

func (c *Compiler) evaluates() bool { return c.config.evaluate || c.tools.backend == nil }

func (c *Compiler) body(ctx context.Context, g *nodes.Graph, options codegen.Options) (jit.Body, error) {
	if !c.evaluates() {
		code, err := c.generate(ctx, g, options)
		if err != nil {
			return jit.Body{}, err
		}
		return jit.Body{Text: code.Text, Info: code.Table, Signature: g.Signature, Callees: jit.Callees(g)}, nil
	}
	if c.config.lowerAll {
		u := &Unit{Graph: g, Compiler: c, Context: ctx}
		if err := u.run(c.lowerings); err != nil {
			return jit.Body{}, err
		}
	}
	return jit.Body{Graph: g, Meanings: c.config.meanings}, ctx.Err()
}

func (c *Compiler) generate(ctx context.Context, g *nodes.Graph, options codegen.Options) (code codegen.Code, err error) {
	if c.tools.backend == nil {
		return code, errors.New("this platform has no back end: choose a target to list code for")
	}
	u := &Unit{Graph: g, Compiler: c, Context: ctx}
	if err := u.run(c.lowerings); err != nil {
		return code, err
	}
	if !c.config.quick && !c.Disabled(lowerPhase) {
		if err := u.step(lowerPhase, func(u *Unit) error { return c.canon.Run(g, rule.Lower) }); err != nil {
			return code, err
		}
	}
	if err := u.step(expandPhase, (*Unit).expand); err != nil {
		return code, err
	}
	err = u.step(generatePhase, func(u *Unit) (err error) {
		u.Unchanged()
		code, err = c.emit(g, options)
		return err
	})
	return code, err
}

func (c *Compiler) emit(g *nodes.Graph, options codegen.Options) (codegen.Code, error) {
	backend, observer := c.tools.backend, &c.config.observer
	options.Check, options.ScheduleSeed, options.Registers = c.config.check, c.config.scheduleSeed, c.config.registers
	options.Listing = options.Listing || observer.Code != nil
	if observer.Pattern != nil {
		options.PatternCounts = make([]uint64, len(backend.target.Patterns()))
	}
	generator := backend.generators.Get().(*codegen.Generator)
	code, err := generator.Generate(g, options)
	if err != nil {
		return code, err
	}
	code.Text = slices.Clone(code.Text)
	backend.generators.Put(generator)
	for i, count := range options.PatternCounts {
		if count > 0 {
			observer.Pattern(backend.target.Patterns()[i], count)
		}
	}
	if observer.Code != nil {
		observer.Code(g, code)
	}
	return code, nil
}

func (u *Unit) simplify() error { return u.Compiler.canon.Run(u.Graph, rule.Simplify) }

func (u *Unit) expand() error {
	tools, before := u.Compiler.tools, u.Graph.Len()
	split, err := legalize.Vectors(u.Graph, tools.backend.target)
	if err != nil {
		return err
	}
	err = tools.expansions.Lower(u.Graph, tools.backend.target.SupportsNode)
	u.unchanged = !split && u.Graph.Len() == before
	return err
}

func (u *Unit) run(phases []Phase) error {
	for _, p := range phases {
		err := u.step(p.Name, func(u *Unit) error {
			if err := p.Run(u); err != nil || u.unchanged {
				return err
			}
			if u.Compiler.config.quick {
				u.Graph.Sweep()
				return nil
			}
			return u.simplify()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// step runs one named step, and then has the graph checked and observed.
func (u *Unit) step(name string, run func(*Unit) error) (err error) {
	if err := u.Context.Err(); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = &PhaseError{u.Graph.Name, name, panicError(cause)}
		}
	}()
	u.phase, u.unchanged = name, false
	if err := run(u); err != nil {
		return &PhaseError{u.Graph.Name, name, err}
	}
	if u.unchanged {
		return nil
	}
	if observe := u.Compiler.config.observer.Phase; observe != nil {
		observe(name, u.Graph)
	}
	return u.verify(name)
}

func (u *Unit) verify(after string) error {
	if !u.Compiler.config.check {
		return nil
	}
	if err := nodes.Verify(u.Graph); err != nil {
		return &PhaseError{u.Graph.Name, after, fmt.Errorf("the graph is ill-formed: %w", err)}
	}
	return nil
}

// panicError names the place of a panic. It must be called from the function that recovered.
func panicError(cause any) error {
	if fault, ok := cause.(*canon.RuleError); ok {
		return fault
	}
	var calls [16]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(3, calls[:])])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	return fmt.Errorf("panic at %s:%d: %v", filepath.Base(frame.File), frame.Line, cause)
}
