package nodes

import (
	"fmt"
	"slices"
)

// Template is a graph made ready to be inlined, from any number of goroutines.
type Template struct {
	g       *Graph
	order   []ID
	headers []bool
	phis    int // the most that one block has
}

// NewTemplate prepares a finished graph, which must not change afterwards.
func NewTemplate(g *Graph) (*Template, error) {
	var flow Flow
	if flow.Compute(g); flow.Irreducible {
		return nil, fmt.Errorf("%s cannot be inlined: it has a loop with several entries", g.Name)
	}
	t := &Template{g: g, order: g.Linear(&flow), headers: make([]bool, g.NumBlocks())}
	for _, loop := range flow.Loops {
		t.headers[loop.Header] = true
	}
	for _, b := range flow.Order {
		t.phis = max(t.phis, len(slices.Collect(g.Phis(b))))
	}
	return t, nil
}

// Graph returns the template's graph, for reading.
func (t *Template) Graph() *Graph { return t.g }

// Inline builds a template's code here, and returns its results. It goes through
// the builder, so constant arguments fold, and the template's guards and calls
// get the current failure code, handler and state. Its positions and states
// become those of a callee of the current ones.
func (b *Builder) Inline(t *Template, args ...ID) []ID {
	signature := t.g.Signature
	results := make([]ID, len(signature.Results))
	if !slices.EqualFunc(args, signature.Params, func(arg ID, want Type) bool { return b.Type(arg) == want }) {
		b.Fail(fmt.Errorf("the arguments do not fit %s%v", t.g.Name, signature))
	}
	base := len(b.mapped)
	b.mapped = append(b.mapped, make([]ID, t.g.Len())...)
	in := inliner{
		b: b, Template: t, args: args, base: base, pos: b.pos, state: b.state,
		labels: Label(len(b.labels)), carried: b.Vars(max(t.phis, len(results), 1)),
	}
	in.run(results)
	b.Release(in.carried)
	b.mapped, b.pos, b.state = b.mapped[:base], in.pos, in.state
	return results
}

type inliner struct {
	*Template
	b         *Builder
	args      []ID
	base      int   // of the template's nodes in Builder.mapped
	labels    Label // plus a block is its label; alone, that of the returns
	carried   Var   // the first of the variables that carry values to phis and results
	pos       Pos
	state     ID
	positions []Pos
	operands  []ID
}

func (in *inliner) value(n ID) ID        { return in.b.mapped[in.base+int(n)] }
func (in *inliner) define(n, value ID)   { in.b.mapped[in.base+int(n)] = value }
func (in *inliner) label(b Block) Label  { return in.labels + Label(b) }
func (in *inliner) isStraightLine() bool { return in.g.Op(in.g.Last(Entry)) == Return }

func (in *inliner) run(results []ID) {
	b, g := in.b, in.g
	if !in.isStraightLine() {
		b.labels = append(b.labels, make([]label, g.NumBlocks())...)
	}
	in.importPositions()
	for _, n := range in.order {
		switch {
		case b.err != nil:
			return
		case g.Op(n) == Begin:
			in.begin(n)
		case g.Op(n) == Param:
			in.define(n, in.args[g.Aux(n)])
		case g.Op(n) == Phi, g.Op(n) == Caught:
		case g.Floats(n) || b.Reachable():
			in.copyNode(n)
		}
	}
	if !in.isStraightLine() {
		b.Bind(in.labels)
	}
	for i, t := range g.Signature.Results {
		if results[i] = b.Get(in.carried + Var(i)); !b.Reachable() {
			results[i] = b.placeholder(t)
		}
	}
}

func (in *inliner) importPositions() {
	from, to := in.g, in.b.g
	if from.NumPositions() == 1 {
		return
	}
	firstSource := SourceID(to.NumSources())
	to.sources = append(to.sources, from.sources...)
	in.positions = append(make([]Pos, 0, from.NumPositions()), in.pos)
	for _, p := range from.positions[1:] {
		p.Source, p.Caller = firstSource+p.Source, in.positions[p.Caller]
		in.positions = append(in.positions, to.AddPosition(p))
	}
}

func (in *inliner) begin(n ID) {
	b, g, block := in.b, in.g, in.g.BlockOf(n)
	switch {
	case block == Entry:
	case in.headers[block]:
		assigned := make([]Var, 0, 8)
		for range g.Phis(block) {
			assigned = append(assigned, in.carried+Var(len(assigned)))
		}
		if b.BindLoopOver(in.label(block), assigned...) {
			b.g.SetFlags(b.block, g.Flags(block))
		}
	default:
		b.Bind(in.label(block))
	}
	if !b.Reachable() {
		return
	}
	if g.Uses(n) > 0 {
		in.define(n, b.Anchor())
	}
	v := in.carried
	for phi := range g.Phis(block) {
		in.define(phi, b.vars[v])
		v++
	}
	if first := g.Next(n); g.Op(first) == Caught {
		in.define(first, b.vars[v])
		v++
	}
	clear(b.vars[in.carried:v])
}

// copyNode skips a floating node that is computed from code which folded away.
func (in *inliner) copyNode(n ID) {
	b, g := in.b, in.g
	args := in.operands[:0]
	for _, input := range g.Inputs(n) {
		if input != None && in.value(input) == None {
			return
		}
		args = append(args, in.value(input))
	}
	in.operands, args = args, args[:g.NumArgs(n)]
	spec := g.Spec(n)
	spec.Anchor, spec.State, spec.Pos = in.value(spec.Anchor), in.value(spec.State), in.pos
	if in.positions != nil {
		spec.Pos = in.positions[g.Pos(n)]
	}
	if spec.State == None {
		spec.State = in.state
	}
	if b.pos = spec.Pos; g.Is(n, Fixed) {
		b.state = spec.State
	}
	switch {
	case g.Is(n, Terminator):
		in.terminate(n, args)
	case spec.Op == Guard:
		in.define(n, b.Guard(args[0], g.Reason(n), args[1:]...))
	case spec.Op == Speculate:
		in.define(n, b.Speculate(args[0], g.Reason(n)))
	case spec.Op == Call:
		spec.Aux = b.g.AddCallee(g.Callee(n))
		in.define(n, in.call(n, spec, args))
	default:
		in.define(n, b.Make(spec, args...))
	}
}

func (in *inliner) call(n ID, spec Spec, args []ID) ID {
	b, g := in.b, in.g
	if g.Op(g.Next(n)) != Catch {
		return b.call(spec, args)
	}
	handler := in.label(g.Succs(g.BlockOf(n))[1])
	defer b.OnException(b.OnException(Handler{handler, in.carried}))
	return b.call(spec, args)
}

func (in *inliner) terminate(n ID, args []ID) {
	b, g, block := in.b, in.g, in.g.BlockOf(n)
	succs := g.Succs(block)
	switch g.Op(n) {
	case Jump:
		v := in.carried
		for phi := range g.Phis(succs[0]) {
			b.vars[v] = in.value(g.Arg(phi, g.PredIndex(block)))
			v++
		}
		b.Jump(in.label(succs[0]))
	case Catch:
		b.Jump(in.label(succs[0]))
	case If:
		b.Branch(args[0], g.Probability(n), in.label(succs[0]), in.label(succs[1]))
	case Switch:
		var cases []SwitchCase
		for _, c := range g.Cases(n) {
			cases = append(cases, SwitchCase{c.Value, in.label(succs[c.Successor])})
		}
		b.Switch(args[0], cases, in.label(succs[0]))
	case Return:
		if copy(b.vars[in.carried:], args); !in.isStraightLine() {
			b.Jump(in.labels)
		}
	case Throw:
		b.Throw(args[0])
	case Trap:
		b.Trap(g.Reason(n), args...)
	case Deoptimize:
		b.Deoptimize(g.Reason(n))
	default:
		b.Unreachable()
	}
}
