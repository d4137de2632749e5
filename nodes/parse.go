package nodes

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Parse reads the text form exactly as it stands, without numbering or folding
// a node, and verifies it. Its errors give the line.
func Parse(registry *Registry, text string) (*Graph, error) {
	p := parser{registry: registry, names: map[string]ID{"_": None}, blocks: map[string]*parsedBlock{}, ops: map[string]Op{}}
	for op, info := range registry.All() {
		p.ops[info.Name] = op
	}
	var buffer []string
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		p.line++
		p.tokens = tokenize(line, buffer)
		if buffer = p.rest; p.more() {
			p.statement()
		}
		if p.more() {
			p.unexpected("the end of the line", p.peek(0))
		}
		if p.err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, p.err)
		}
	}
	if p.finish(); p.err != nil {
		return nil, fmt.Errorf("line %d: %w", p.line, p.err)
	}
	var faults *multierror.Error
	if !errors.As(Verify(p.g), &faults) {
		return p.g, nil
	}
	for i, err := range faults.Errors {
		if fault := (*NodeError)(nil); errors.As(err, &fault) {
			faults.Errors[i] = fmt.Errorf("line %d: %s: %w", p.lines[fault.Node], fault.Op, fault.Err)
		}
	}
	return nil, faults
}

type parser struct {
	tokens
	registry  *Registry
	g         *Graph
	versioned bool
	line      int
	lines     []int // of each node
	ops       map[string]Op
	names     map[string]ID
	blocks    map[string]*parsedBlock
	order     []*parsedBlock
	phis      []parsedPhi
}

// parsedBlock and parsedPhi hold the names that may be defined further on.
type parsedBlock struct {
	block        Block
	preds, succs []string
}

type parsedPhi struct {
	phi  ID
	args []string
}

func (p *parser) statement() {
	switch {
	case !p.versioned:
		p.expect(textMagic)
		if version := p.signed(p.next(), 32); version != TextVersion {
			p.fail(fmt.Errorf("the text has version %d, and this goblet reads version %d", version, TextVersion))
		}
		p.versioned = true
	case p.g == nil:
		p.expect("func")
		name := p.quoted()
		p.g = NewGraph(p.registry, name, p.signature())
	case p.peek(1) != "=" && p.take("source"):
		p.expect(fmt.Sprintf("s%d", p.g.NumSources()))
		p.g.AddSource(Source{Name: p.quoted(), File: p.quoted(), Key: p.unsigned(p.next(), 64)})
	case p.peek(1) != "=" && p.take("position"):
		p.expect(fmt.Sprintf("p%d", p.g.NumPositions()))
		p.g.positions = append(p.g.positions, Position{
			Source: SourceID(p.index("s", p.g.NumSources())),
			Line:   int32(p.signed(p.next(), 32)), Index: int32(p.signed(p.next(), 32)),
			Caller: Pos(p.index("p", p.g.NumPositions())),
		})
	case strings.HasSuffix(p.peek(0), ":") || p.peek(1) == ":":
		p.blockHeader()
	case len(p.order) == 0:
		p.unexpected(`a block's name, such as "b1:"`, p.peek(0))
	case p.g.Len() >= MaxNodes:
		p.fail(fmt.Errorf("the graph has more than the limit of %d nodes", MaxNodes))
	default:
		p.node()
	}
	for p.g != nil && len(p.lines) < p.g.Len() {
		p.lines = append(p.lines, p.line)
	}
}

func (p *parser) define(name string, n ID) {
	if _, taken := p.names[name]; taken {
		p.fail(fmt.Errorf("%s is defined twice", name))
	}
	p.names[name] = n
}

func (p *parser) resolve(name string) ID {
	n, ok := p.names[name]
	if !ok {
		p.fail(fmt.Errorf("%.40q is not defined", name))
	}
	return n
}

func (p *parser) blockHeader() {
	name, b := strings.TrimSuffix(p.next(), ":"), &parsedBlock{block: Entry}
	if p.take(":"); len(p.order) > 0 {
		b.block = p.g.NewBlock()
	}
	p.define(name, p.g.Begin(b.block))
	p.blocks[name], p.order = b, append(p.order, b)
	for listing := p.take("from"); p.more(); p.next() {
		if flag := slices.Index(blockFlagNames[:], p.peek(0)); flag >= 0 {
			p.g.SetFlags(b.block, p.g.Flags(b.block)|1<<flag)
		} else if listing {
			b.preds = append(b.preds, p.peek(0))
		} else {
			return
		}
	}
}

func (p *parser) node() {
	var name string
	if p.peek(1) == "=" {
		name = p.next()
		p.next()
	}
	op, known := p.ops[p.peek(0)]
	if !known || op == Begin {
		p.unexpected("an op", p.peek(0))
	}
	p.next()
	spec, block := Spec{Op: op}, p.order[len(p.order)-1]
	if t, ok := parseType(p.peek(0)); ok {
		spec.Type = t
		p.next()
	}
	if op == Const {
		spec.Aux = p.constant(spec.Type.Lane())
	}
	var names []string
	for p.more() && p.peek(0) != "->" && p.peek(1) != "=" {
		names = append(names, p.next())
	}
	p.attributes(&spec)
	n := p.place(spec, names, block.block)
	if p.g.Is(n, Terminator) && p.take("->") {
		block.succs, p.rest = slices.Clone(p.rest), nil
	}
	if name != "" {
		p.define(name, n)
	}
}

func (p *parser) place(spec Spec, names []string, block Block) ID {
	g := p.g
	if spec.Op == Phi {
		phi := g.NewPhi(block, spec.Type)
		if spec.Stamp != (stamp.Stamp{}) {
			g.storeStamp(phi, spec.Stamp)
		}
		g.nodes[phi].pos, p.phis = spec.Pos, append(p.phis, parsedPhi{phi, names})
		return phi
	}
	args := make([]ID, len(names))
	for i, name := range names {
		args[i] = p.resolve(name)
	}
	n := g.push(&spec, args)
	if g.attach(n); g.Is(n, Fixed) {
		g.chain(n, block, g.Last(block), None)
	}
	if g.Anchor(n) != spec.Anchor || g.State(n) != spec.State || !g.declaresStamp(n) && spec.Stamp != (stamp.Stamp{}) {
		p.fail(fmt.Errorf("%s does not take that anchor, state or stamp", g.info(n).Name))
	}
	if p.err == nil { // Now, since Verify passes over what is unused.
		if err := g.checkTypes(n); err != nil {
			p.fail(fmt.Errorf("%s: %w", g.info(n).Name, err))
		}
	}
	return n
}

func (p *parser) attributes(spec *Spec) {
	var (
		access Access
		callee Callee
		cases  []Case
		err    error
	)
	info, _ := p.registry.Lookup(spec.Op)
	accesses := info.Traits&Accesses != 0
	for p.peek(1) == "=" {
		key := p.next()
		p.next()
		switch {
		case key == "anchor":
			spec.Anchor = p.resolve(p.next())
		case key == "state":
			spec.State = p.resolve(p.next())
		case key == "at":
			spec.Pos = Pos(p.index("p", p.g.NumPositions()))
		case key == "stamp":
			spec.Stamp, err = stamp.Parse(p.next())
		case key == "probability" && spec.Op == If:
			var probability float64
			probability, err = strconv.ParseFloat(p.next(), 64)
			spec.Aux = ProbabilityAux(probability)
		case key == "op" && spec.Op == Reduce:
			spec.Aux = uint64(p.ops[p.next()])
		case key == "callee" && spec.Op == Call:
			callee.Name, callee.Signature = p.quoted(), p.signature()
		case key == "cell" && spec.Op == Call:
			callee.Cell = uintptr(p.unsigned(p.next(), 64))
		case key == "case" && spec.Op == Switch:
			value, successor, _ := strings.Cut(p.next(), ":")
			cases = append(cases, Case{p.signed(value, 64), int(p.signed(successor, 32))})
		case accesses && p.accessField(&access, key):
		case key == "aux" && !accesses && !slices.Contains([]Op{Const, Call, Switch}, spec.Op):
			spec.Aux = p.unsigned(p.next(), 64)
		default:
			err = fmt.Errorf("%s has no attribute %.40q", info.Name, key)
		}
		p.fail(err)
	}
	switch {
	case accesses:
		spec.Aux = access.Aux()
	case spec.Op == Call:
		spec.Aux = p.g.AddCallee(callee)
	case spec.Op == Switch:
		spec.Aux = p.g.AddCases(cases)
	}
}

func (p *parser) accessField(access *Access, key string) bool {
	switch key {
	case "shift":
		access.Shift = uint8(p.unsigned(p.next(), accessImmutableAt-accessShiftAt))
	case "offset":
		access.Offset = int32(p.signed(p.next(), 32))
	case "location":
		access.Location = Location(p.unsigned(p.next(), 64-accessLocationAt))
	case "immutable":
		access.Immutable = p.constant(Bool) != 0
	case "peeks":
		access.Peeks = p.constant(Bool) != 0
	case "volatile":
		access.Volatile = p.constant(Bool) != 0
	default:
		return false
	}
	return true
}

// finish resolves the names that point forward.
func (p *parser) finish() {
	if len(p.order) == 0 {
		p.line = max(p.line, 1)
		p.fail(errors.New("the text ends before a function's first block"))
		return
	}
	for _, b := range p.order {
		for _, succ := range p.blocksNamed(b.succs, p.g.Last(b.block)) {
			p.g.Connect(b.block, succ)
		}
	}
	for _, b := range p.order {
		p.orderPreds(b)
	}
	for _, phi := range p.phis {
		p.at(phi.phi)
		for _, name := range phi.args {
			p.g.AppendPhiArg(phi.phi, p.resolve(name))
		}
	}
}

// at makes a node's line that of the next error.
func (p *parser) at(n ID) {
	if p.err == nil {
		p.line = p.lines[n]
	}
}

func (p *parser) blocksNamed(names []string, where ID) (blocks []Block) {
	p.at(where)
	for _, name := range names {
		b := p.blocks[name]
		if b == nil {
			p.fail(fmt.Errorf("there is no block %.40q", name))
			return nil
		}
		blocks = append(blocks, b.block)
	}
	return blocks
}

// orderPreds puts a block's predecessors in the order that its header lists them.
func (p *parser) orderPreds(b *parsedBlock) {
	listed, actual := p.blocksNamed(b.preds, p.g.Begin(b.block)), p.g.Preds(b.block)
	switch {
	case listed == nil && p.g.FirstPhi(b.block) == None:
	case !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(actual))):
		p.fail(errors.New(`"from" must list the blocks that lead here, in the order of the phis' arguments`))
	default:
		for i, pred := range listed {
			actual[i], p.g.blocks[pred].slot = pred, uint32(i)
		}
	}
}
