package policy

import (
	"context"
	"time"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// A task is one compile. Any goroutine may do it, but only the running one installs it.
type task struct {
	owner    *method // of a task for the optimizer
	entry    parser.Entry
	options  parser.Options
	function *jit.Function

	parsed parser.Result
	body   jit.Body
	err    error
	spent  time.Duration
}

// A workspace is storage that one compile leaves to the next.
type workspace struct {
	parser  *parser.Parser
	builder nodes.Builder
	graph   *nodes.Graph
}

// takeWorkspace does not use a sync.Pool, which would let every collection drop the grown arenas.
func (p *Policy) takeWorkspace() *workspace {
	select {
	case w := <-p.workspaces:
		return w
	default:
		return &workspace{parser: parser.New(&p.env), graph: new(nodes.Graph)}
	}
}

func (p *Policy) returnWorkspace(w *workspace) {
	select {
	case p.workspaces <- w:
	default:
	}
}

// ParsePhase is the name under which an observer sees the parser's graph and notes.
const ParsePhase = "parse"

// A generator makes code of a graph. It reports whether it keeps the graph.
type generator func(*goblet.Compiler, *nodes.Graph) (kept bool, err error)

// build parses a task's method and hands the graph to generate. Any goroutine may call it.
func (p *Policy) build(t *task, name string, signature nodes.Signature, observer *goblet.Observer, generate generator) (err error) {
	compiler, counter := p.quick, &p.stats.quick
	if t.options.Optimize {
		compiler, counter = p.optimizing, &p.stats.optimizing
	}
	start, w := time.Now(), p.takeWorkspace()
	defer func() {
		p.returnWorkspace(w)
		t.spent = time.Since(start)
		counter.add(t.parsed.Bytes, t.spent)
	}()
	if observer != nil {
		if compiler, err = compiler.With(goblet.WithObserver(*observer)); err != nil {
			return err
		}
		if observer.Note != nil {
			t.options.Note = func(at nodes.Pos, text string) { observer.Note(ParsePhase, w.graph, at, text) }
		}
	}
	w.graph.Reset(compiler.Registry(), name, signature)
	w.builder.Reset(w.graph, compiler.Canonicalizer())
	if t.parsed, err = w.parser.Parse(&w.builder, t.entry, t.options); err != nil {
		return err
	}
	if observer != nil && observer.Phase != nil {
		observer.Phase(ParsePhase, w.graph)
	}
	kept, err := generate(compiler, w.graph)
	if kept {
		w.graph = new(nodes.Graph)
	}
	return err
}

// compile fills in the rest of a task. Any goroutine may call it.
func (p *Policy) compile(ctx context.Context, t *task) {
	var observer *goblet.Observer
	if t.options.Optimize && matches(p.options.Watch, t.entry.Method.Declared) {
		observer = new(p.options.Observer())
	}
	t.err = p.build(t, t.function.Name(), t.function.Signature(), observer, func(c *goblet.Compiler, g *nodes.Graph) (kept bool, err error) {
		t.body, err = c.CompileFor(ctx, t.function, g)
		return t.body.Graph != nil, err
	})
}

// An Outcome describes code that was compiled but not installed.
type Outcome struct {
	Instructions int
	// Unlinked holds the errors that the code raises where a reference could not be resolved.
	Unlinked []error
}

// Assemble compiles a method without running or installing anything. It takes classes as initialized
// and prunes no path. The method must have bytecode; the observer may be nil. Any goroutine may call it.
func (p *Policy) Assemble(ctx context.Context, declared *class.Method, observer *goblet.Observer) (outcome Outcome, err error) {
	t := &task{options: parser.Options{Optimize: p.options.Tier != Quick, Initialized: true}}
	if t.entry.Method, err = p.env.Methods.Of(declared); err != nil {
		return outcome, err
	}
	err = p.build(t, t.entry.String(), t.entry.Signature(), observer, func(c *goblet.Compiler, g *nodes.Graph) (bool, error) {
		if err := c.Optimize(ctx, g); err != nil {
			return false, err
		}
		code, err := c.Assemble(ctx, g)
		outcome = Outcome{Instructions: code.Instructions, Unlinked: t.parsed.Unlinked}
		return false, err
	})
	return outcome, err
}

// install reports false if what the code assumes is no longer so.
func (p *Policy) install(t *task) (installed bool, err error) {
	if t.err != nil {
		return false, t.err
	}
	// New code may be the first to make objects of a class that was loaded meanwhile.
	p.checkNewClasses()
	if !p.stillHolds(&t.parsed) {
		return false, nil
	}
	code, err := t.function.Install(t.body)
	if err != nil {
		return false, err
	}
	p.dependents.add(code, &t.parsed)
	if t.options.Optimize && t.entry.Mode == parser.Start {
		t.entry.Method.CodeSize.Store(int32(len(t.body.Text)))
	}
	if p.options.Log != nil {
		tier := map[bool]string{false: "quick", true: "optimized"}[t.options.Optimize]
		p.log(tier, "%v: %d bytes of bytecode, %d of code, %v", t.entry, t.parsed.Bytes, len(t.body.Text), t.spent.Round(time.Microsecond))
	}
	return true, nil
}
