package nodes

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	textMagic = "goblet-ir"
	// TextVersion is the version of the text form that Format writes.
	TextVersion = 1
)

// Format returns the text form of a graph's reachable part, which Parse reads.
// Nodes and blocks are numbered in reading order, so graphs that differ only in
// their IDs have the same text.
func Format(g *Graph) string { return format(g, true) }

// String is like Format, but keeps the IDs by which errors name nodes.
func (g *Graph) String() string { return format(g, false) }

type printer struct {
	strings.Builder
	g      *Graph
	nodes  []ID
	blocks []Block
}

func format(g *Graph, renumber bool) string {
	var flow Flow
	flow.Compute(g)
	order := g.Linear(&flow)
	p := printer{g: g}
	if renumber {
		p.nodes, p.blocks = make([]ID, g.Len()), make([]Block, g.NumBlocks())
		for i, n := range order {
			p.nodes[n] = ID(i + 1)
		}
		for i, b := range flow.Order {
			p.blocks[b] = Block(i + 1)
		}
	}
	p.printf("%s %d\nfunc %q %v\n", textMagic, TextVersion, g.Name, g.Signature)
	for i, s := range g.sources[1:] {
		p.printf("source s%d %q %q %#x\n", i+1, s.Name, s.File, s.Key)
	}
	for i, at := range g.positions[1:] {
		p.printf("position p%d s%d %d %d p%d\n", i+1, at.Source, at.Line, at.Index, at.Caller)
	}
	for _, n := range order {
		if g.Op(n) == Begin {
			p.blockHeader(g.BlockOf(n), &flow)
		} else {
			p.WriteString("  ")
			p.node(n, &flow)
		}
		p.WriteByte('\n')
	}
	return p.String()
}

// Describe returns one node's line of the text form, with the graph's own IDs.
func (g *Graph) Describe(n ID) string {
	p := printer{g: g}
	p.node(n, nil)
	return p.String()
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *printer) block(b Block) Block {
	if p.blocks != nil {
		return p.blocks[b]
	}
	return b
}

// name names an anchor that is a Begin by its block.
func (p *printer) name(n ID) string {
	switch {
	case n == None:
		return "_"
	case p.g.Op(n) == Begin:
		return p.block(p.g.BlockOf(n)).String()
	case p.nodes != nil:
		return p.nodes[n].String()
	}
	return n.String()
}

var blockFlagNames = [...]string{"nopoll", "finished"}

func (p *printer) blockHeader(b Block, flow *Flow) {
	p.printf("%v:", p.block(b))
	if preds := p.g.Preds(b); len(preds) > 1 || p.g.FirstPhi(b) != None {
		p.WriteString(" from")
		for _, pred := range preds {
			if flow.Reachable(pred) {
				p.printf(" %v", p.block(pred))
			}
		}
	}
	for i, name := range blockFlagNames {
		if p.g.Flags(b)>>i&1 != 0 {
			p.printf(" %s", name)
		}
	}
}

func (p *printer) node(n ID, flow *Flow) {
	g := p.g
	if g.Type(n) != Void || g.Uses(n) > 0 {
		p.printf("%s = ", p.name(n))
	}
	p.WriteString(g.info(n).Name)
	if g.Type(n) != Void {
		p.printf(" %v", g.Type(n))
	}
	preds := g.Preds(g.BlockOf(n))
	for i, arg := range g.Args(n) {
		if g.Op(n) != Phi || flow == nil || i >= len(preds) || flow.Reachable(preds[i]) {
			p.printf(" %s", p.name(arg))
		}
	}
	p.payload(n)
	if anchor := g.Anchor(n); anchor != None {
		p.printf(" anchor=%s", p.name(anchor))
	}
	if state := g.State(n); state != None {
		p.printf(" state=%s", p.name(state))
	}
	if s := g.Stamp(n); g.Op(n) != Const && g.declaresStamp(n) && s != g.Type(n).Stamp() {
		p.printf(" stamp=%v", s)
	}
	if g.Pos(n) != NoPos {
		p.printf(" at=p%d", g.Pos(n))
	}
	if succs := g.Succs(g.BlockOf(n)); g.Is(n, Terminator) && len(succs) > 0 {
		p.WriteString(" ->")
		for _, succ := range succs {
			p.printf(" %v", p.block(succ))
		}
	}
}

func (p *printer) payload(n ID) {
	switch g := p.g; {
	case g.Op(n) == Const:
		p.printf(" %s", formatConstant(g.Type(n).Lane(), g.Aux(n)))
	case g.Op(n) == Call:
		callee := g.Callee(n)
		p.printf(" callee=%q %v cell=%#x", callee.Name, callee.Signature, callee.Cell)
	case g.Op(n) == Switch:
		for _, c := range g.Cases(n) {
			p.printf(" case=%d:%d", c.Value, c.Successor)
		}
	case g.Op(n) == Reduce:
		p.printf(" op=%v", Op(g.Aux(n)))
	case g.Is(n, Accesses):
		p.access(g.Access(n))
	case g.Op(n) == If && g.Aux(n) != 0:
		p.printf(" probability=%v", g.Probability(n))
	case g.Aux(n) != 0 || g.Op(n) == Param:
		p.printf(" aux=%d", g.Aux(n))
	}
}

func (p *printer) access(a Access) {
	field := func(name string, value int64) {
		if value != 0 {
			p.printf(" %s=%d", name, value)
		}
	}
	field("shift", int64(a.Shift))
	field("offset", int64(a.Offset))
	field("location", int64(a.Location))
	field("immutable", int64(boolBits(a.Immutable)))
	field("volatile", int64(boolBits(a.Volatile)))
	field("peeks", int64(boolBits(a.Peeks)))
}

// formatConstant writes a NaN by its bits, to keep its payload.
func formatConstant(t Type, bits uint64) string {
	switch f := t.Float(bits); {
	case t == Bool:
		return strconv.FormatBool(bits != 0)
	case !t.IsFloat():
		return strconv.FormatInt(t.Signed(bits), 10)
	case f != f:
		return fmt.Sprintf("nan:%#x", bits)
	default:
		return strconv.FormatFloat(f, 'g', -1, t.Width())
	}
}
