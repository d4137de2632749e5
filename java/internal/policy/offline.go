package policy

import (
	"context"
	"time"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/nodes"
)

// ParsePhase is the name under which an observer sees the parser's graph and notes.
const ParsePhase = "parse"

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
	compiler, counter := p.compilerFor(t)
	start, w := time.Now(), p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(w)
	if observer != nil {
		if compiler, err = compiler.With(goblet.WithObserver(*observer)); err != nil {
			return outcome, err
		}
		if observer.Note != nil {
			t.options.Note = func(at nodes.Pos, text string) { observer.Note(ParsePhase, w.graph, at, text) }
		}
	}
	parsed, err := w.parse(compiler, t.entry.String(), t.entry.Signature(), t)
	if err != nil {
		return outcome, err
	}
	if observer != nil && observer.Phase != nil {
		observer.Phase(ParsePhase, parsed.Graph)
	}
	if err := compiler.Optimize(ctx, parsed.Graph); err != nil {
		return outcome, err
	}
	code, err := compiler.Assemble(ctx, parsed.Graph)
	counter.add(parsed.Bytes, time.Since(start))
	return Outcome{Instructions: code.Instructions, Unlinked: parsed.Unlinked}, err
}
