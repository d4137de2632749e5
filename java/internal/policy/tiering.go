package policy

import (
	"context"

	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// Quick code reports once in a period. Heat counts those reports.
const (
	callPeriod, loopPeriod             = 128, 1024
	stressCallPeriod, stressLoopPeriod = 4, 32

	heatOfCalls, heatOfTurns = 2, 1
	// hotEnough doubles with each failure, so that each new profile is better than the last.
	hotEnough = 8
	// A loop is replaced once a single call has been in it for this many reports,
	// or for the larger number if a later call will run optimized code anyway.
	longFirstCall, longCall = 4, 24

	// After this many failures a method is compiled without speculation.
	maxFailures = 10
	maxDoubling = 5
)

// A method is the state of one method's code.
type method struct {
	*parser.Method
	function *jit.Function

	heat      int
	failures  int  // how often optimized code was dropped
	queued    bool // some task of its is with the optimizer
	optimized bool
	givenUp   bool // the optimizer failed on it

	callsAtLastReport uint32
	reportsInThisCall int
}

func (m *method) isHot() bool { return m.heat >= hotEnough<<min(m.failures, maxDoubling) }

// A loop is a place where quick code can hand its frame over.
type loop struct {
	entry    parser.Entry
	function *jit.Function // nil until it is first compiled
}

type tiering struct {
	triggers   *parser.Triggers // nil unless both tiers are used
	stressSeed uint64
	loops      []loop
	numbers    map[parser.Entry]int32
}

func (p *Policy) startTiering() {
	if p.options.Tier != Auto {
		return
	}
	rt, i32 := p.env.Runtime, []nodes.Type{nodes.I32}
	declare := func(name string, results []nodes.Type, host jit.Host) nodes.Callee {
		f := rt.Machine.Declare(name, nodes.Signature{Params: i32, Results: results})
		f.SetHost(host)
		return f.Callee()
	}
	triggers := &parser.Triggers{
		Called: declare("java.called", nil, p.called), CallPeriod: callPeriod,
		Looped: declare("java.looped", []nodes.Type{nodes.I64}, p.looped), LoopPeriod: loopPeriod,
		Number: p.tiering.number,
	}
	p.tiering = tiering{triggers: triggers, numbers: map[parser.Entry]int32{}}
	if p.options.StressDeopt {
		triggers.CallPeriod, triggers.LoopPeriod = stressCallPeriod, stressLoopPeriod
		p.tiering.stressSeed = rt.Heap.Metadata.Allocate(4)
	}
}

func (t *tiering) number(entry parser.Entry) int32 {
	number, known := t.numbers[entry]
	if !known {
		number = int32(len(t.loops))
		t.loops, t.numbers[entry] = append(t.loops, loop{entry: entry}), number
	}
	return number
}

func (p *Policy) quickOptions() parser.Options {
	return parser.Options{Triggers: p.tiering.triggers, Postpone: true}
}

// stateOf returns the state of a method that has quick code, if only as a continuation.
func (p *Policy) stateOf(parsed *parser.Method) *method {
	f := p.env.Runtime.Function(parsed.Declared)
	if p.methods[f] == nil {
		p.methods[f] = &method{Method: parsed, function: f}
	}
	return p.methods[f]
}

func (p *Policy) called(t *jit.Thread, args, _ []uint64) error {
	rt := p.env.Runtime
	m := p.methods[rt.Function(rt.Loader.MethodByID(args[0]))]
	if m.heat += heatOfCalls; m.isHot() && !m.optimized {
		if err := p.optimize(t.Context(), m, parser.Entry{Method: m.Method}, m.function); err != nil {
			return err
		}
	}
	return p.installFinished()
}

func (p *Policy) looped(t *jit.Thread, args, results []uint64) error {
	l := &p.tiering.loops[args[0]]
	if err := p.heatLoop(t.Context(), l); err != nil {
		return err
	}
	if err := p.installFinished(); err != nil {
		return err
	}
	if results[0] = 0; l.isReady() {
		p.stats.replacements++
		results[0] = l.function.Cell()
	}
	return nil
}

func (l *loop) isReady() bool { return l.function != nil && l.function.Code() != nil }

// heatLoop optimizes a method whose loops are hot, or the rest of a call that stays long in one.
func (p *Policy) heatLoop(ctx context.Context, l *loop) error {
	m := p.stateOf(l.entry.Method)
	calls := m.Profile().Calls()
	if calls != m.callsAtLastReport {
		m.callsAtLastReport, m.reportsInThisCall = calls, 0
	}
	m.heat += heatOfTurns
	m.reportsInThisCall++
	switch {
	case !m.isHot():
	case calls > 1 && !m.optimized:
		return p.optimize(ctx, m, parser.Entry{Method: m.Method}, m.function)
	case l.isReady():
	case m.reportsInThisCall >= longCall, calls <= 1 && m.reportsInThisCall >= longFirstCall:
		if l.function == nil {
			l.function = p.env.Runtime.Machine.Declare(l.entry.String(), l.entry.Signature())
			p.methods[l.function] = m
		}
		return p.optimize(ctx, m, l.entry, l.function)
	}
	return nil
}

func (p *Policy) optimize(ctx context.Context, m *method, entry parser.Entry, f *jit.Function) error {
	if m.queued || m.givenUp || !p.mayOptimize(m.Declared) {
		return nil
	}
	trusted := m.failures < maxFailures
	t := &task{owner: m, entry: entry, function: f, options: parser.Options{
		Optimize: true, Assume: trusted, Speculate: trusted, StressSeed: p.tiering.stressSeed,
	}}
	if p.options.Sync {
		p.compile(ctx, t)
		return p.finish(t)
	}
	m.queued = true
	p.background.submit(t, p.compile)
	return nil
}

func (p *Policy) installFinished() error {
	for _, t := range p.background.takeFinished() {
		if err := p.finish(t); err != nil {
			return err
		}
	}
	return nil
}

// finish installs optimized code. The program can do without it, so a failure of the optimizer is only counted.
func (p *Policy) finish(t *task) error {
	m := t.owner
	if m.queued = false; t.err != nil && !p.options.Sync {
		m.givenUp = true
		p.stats.bailouts++
		p.log("failed", "%v", t.err)
		return nil
	}
	installed, err := p.install(t)
	m.optimized = m.optimized || installed && t.function == m.function
	return err
}
