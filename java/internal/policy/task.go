package policy

import (
	"context"
	"time"

	"github.com/goblet-jit/goblet"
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
}

// A workspace is storage that one compile leaves to the next.
type workspace struct {
	parser  *parser.Parser
	builder nodes.Builder
	graph   *nodes.Graph
}

func (w *workspace) parse(compiler *goblet.Compiler, name string, signature nodes.Signature, t *task) (parser.Result, error) {
	if w.graph == nil {
		w.graph = new(nodes.Graph)
	}
	w.graph.Reset(compiler.Registry(), name, signature)
	w.builder.Reset(w.graph, compiler.Canonicalizer())
	return w.parser.Parse(&w.builder, t.entry, t.options)
}

func (p *Policy) compilerFor(t *task) (*goblet.Compiler, *tierCounter) {
	if t.options.Optimize {
		return p.optimizing, &p.stats.optimizing
	}
	return p.quick, &p.stats.quick
}

// compile fills in the rest of a task. Any goroutine may call it.
func (p *Policy) compile(ctx context.Context, t *task) {
	compiler, counter := p.compilerFor(t)
	start, w := time.Now(), p.workspaces.Get().(*workspace)
	if t.parsed, t.err = w.parse(compiler, t.function.Name(), t.function.Signature(), t); t.err == nil {
		t.body, t.err = compiler.CompileFor(ctx, t.function, w.graph)
	}
	if t.body.Graph != nil {
		w.graph = nil // the evaluator keeps it
	}
	p.workspaces.Put(w)
	counter.add(t.parsed.Bytes, time.Since(start))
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
	return true, nil
}
