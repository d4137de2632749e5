package policy

import (
	"context"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/jit"
)

// Deoptimize has quick code do the rest of an optimized frame's work.
func (p *Policy) Deoptimize(t *jit.Thread, d *jit.Deoptimization) error {
	p.env.Emitter.Materialize(d.Objects)
	p.learnFrom(d)
	carried := kindsOf(d.Carried)
	return d.Continue(t, func(frame *jit.Frame, how jit.Entry) (*jit.Function, error) {
		m, at := p.resumed(frame)
		entry := parser.Entry{Method: m, Mode: at.Mode, PC: at.PC, Slots: kindsOf(frame.Values), Carried: carried}
		if how == jit.TakeException {
			entry.Mode, entry.Carried = parser.TakeException, string(rune(class.Reference))
		}
		if carried = ""; m.Declared.Result != class.Void {
			carried = string(rune(m.Declared.Result.OnStack()))
		}
		return p.continuation(t.Context(), entry)
	})
}

// learnFrom keeps a deoptimization from happening over and over.
func (p *Policy) learnFrom(d *jit.Deoptimization) {
	m, at := p.resumed(&d.Frames[0])
	switch f := d.Code.Function(); {
	case d.Entry != jit.Reexecute:
	case d.Reason == parser.ReasonPostponed:
		// One throw is no reason to compile the whole method again.
		if wasReached := m.Distrust(at.PC); wasReached && f.Code() == d.Code {
			p.drop(f)
		}
		return
	default:
		p.log("deoptimized", "%s in %v at bytecode %d: %s", f.Name(), m, at.PC, parser.Explain(d.Reason))
		p.discard(d.Code)
		if parser.MayRecur(d.Reason) {
			m.Distrust(at.PC)
		}
	}
	p.stats.deoptimizations++
}

func (p *Policy) resumed(frame *jit.Frame) (*parser.Method, parser.Resumption) {
	at := parser.ResumptionOf(frame.Aux)
	m, _ := p.env.Methods.Of(p.env.Runtime.Loader.MethodByID(uint64(at.MethodID))) // it was analyzed to be compiled
	return m, at
}

func kindsOf(values []jit.Value) string {
	kinds := make([]byte, len(values))
	for i, value := range values {
		kinds[i] = byte(parser.KindOf(value.Type))
	}
	return string(kinds)
}

func (p *Policy) continuation(ctx context.Context, entry parser.Entry) (*jit.Function, error) {
	f := p.continuations[entry]
	if f == nil {
		f = p.env.Runtime.Machine.Declare(entry.String(), entry.Signature())
		p.continuations[entry] = f
	}
	if f.Code() != nil {
		return f, nil
	}
	return f, p.compileNow(ctx, &task{entry: entry, function: f, options: p.quickOptions()})
}
