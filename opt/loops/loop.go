package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// loop is the analysis of one innermost loop with one entry and one latch.
type loop struct {
	*nodes.Loop
	g                *nodes.Graph
	flow             *nodes.Flow
	preheader, latch nodes.Block
	phis             []nodes.ID
	size             int
	written          []nodes.Location
	stores           []nodes.ID
	writesAnything   bool
	hasEffects       bool
	staysHot         bool // a gate that was put before it may well fail

	variance variance
	reached  map[nodes.Block]nodes.ID // what reaches has returned
}

func (l *loop) analyze(found *nodes.Loop) {
	g := l.g
	*l = loop{Loop: found, g: g, flow: l.flow, phis: l.phis[:0], written: l.written[:0], stores: l.stores[:0], variance: l.variance}
	l.preheader, l.latch = g.Preds(l.Header)[0], g.Preds(l.Header)[1]
	if l.flow.InLoop(l.preheader, found) {
		l.preheader, l.latch = l.latch, l.preheader
	}
	l.phis = slices.AppendSeq(l.phis, g.Phis(l.Header))
	l.variance.reset(l)
	l.reached = map[nodes.Block]nodes.ID{}
	for _, b := range l.Blocks {
		for n := range g.Chain(b) {
			l.size++
			op := g.Op(n)
			l.hasEffects = l.hasEffects || op != nodes.Begin && op != nodes.Jump && op != nodes.If && op != nodes.Checkpoint
			switch accesses := g.Is(n, nodes.Accesses); {
			case accesses && g.Access(n).Volatile, !accesses && g.Is(n, nodes.Writes):
				l.writesAnything = true
			case g.Is(n, nodes.Writes):
				l.written, l.stores = append(l.written, g.Access(n).Location), append(l.stores, n)
			}
		}
	}
}

// contains accepts blocks that are newer than the analysis.
func (l *loop) contains(b nodes.Block) bool {
	return int(b) < l.variance.blocks && b != nodes.NoBlock && l.flow.InLoop(b, l.Loop)
}

// onSpine reports whether every whole trip passes through a block.
func (l *loop) onSpine(b nodes.Block) bool { return l.flow.Dominates(b, l.latch) }

func (l *loop) isPhi(n nodes.ID) bool { return l.g.Op(n) == nodes.Phi && l.g.BlockOf(n) == l.Header }

func (l *loop) initial(phi nodes.ID) nodes.ID { return l.g.Arg(phi, l.g.PredIndex(l.preheader)) }

func (l *loop) next(phi nodes.ID) nodes.ID { return l.g.Arg(phi, l.g.PredIndex(l.latch)) }

func (l *loop) variant(n nodes.ID) bool { return l.variance.of(n) }

func (l *loop) position() nodes.Pos {
	for _, b := range l.Blocks {
		for n := range l.g.Chain(b) {
			if pos := l.g.Pos(n); pos != nodes.NoPos {
				return pos
			}
		}
	}
	return nodes.NoPos
}

// test is a guard, or a branch that may leave the loop.
type test struct {
	node       nodes.ID
	condition  nodes.ID // not a Not
	stays      bool     // the condition's value that goes on
	fails      bool     // leaving is an error
	unexpected bool     // the branch leaves by an error or by deoptimizing
}

func (l *loop) testAt(n nodes.ID) (test, bool) {
	g := l.g
	t := test{node: n, stays: true, fails: true}
	switch g.Op(n) {
	case nodes.Guard, nodes.Speculate:
	case nodes.If:
		yes, no := g.Succs(g.BlockOf(n))[0], g.Succs(g.BlockOf(n))[1]
		if l.contains(yes) && l.contains(no) {
			return t, false
		}
		if t.stays = l.contains(yes); !t.stays {
			no = yes
		}
		t.unexpected = l.flow.IsCold(no) && !l.flow.IsCold(l.Header)
		t.fails = t.unexpected && g.Op(g.Last(no)) != nodes.Deoptimize
	default:
		return t, false
	}
	for t.condition = g.Arg(n, 0); g.Op(t.condition) == nodes.Not; t.stays = !t.stays {
		t.condition = g.Arg(t.condition, 0)
	}
	return t, true
}

// eachFloating visits the variant floating nodes that the loop computes, arguments first, and returns their set.
func (l *loop) eachFloating(visit func(nodes.ID)) (seen []bool) {
	g := l.g
	seen = make([]bool, g.Len())
	var search func(n nodes.ID)
	search = func(n nodes.ID) {
		if n == nodes.None || seen[n] || !g.Floats(n) || !l.variant(n) {
			return
		}
		seen[n] = true
		for _, arg := range g.Args(n) {
			search(arg)
		}
		visit(n)
	}
	for _, b := range l.Blocks {
		for phi := range g.Phis(b) {
			for i, pred := range g.Preds(b) {
				if l.contains(pred) {
					search(g.Arg(phi, i))
				}
			}
		}
		for n := range g.Chain(b) {
			for _, arg := range g.Args(n) {
				search(arg)
			}
		}
	}
	return seen
}

// countNodes counts the fixed and the floating ones.
func (l *loop) countNodes() int {
	count := l.size
	l.eachFloating(func(nodes.ID) { count++ })
	return count
}

// variance remembers which nodes may differ from trip to trip.
type variance struct {
	l      *loop
	blocks int
	marks  []uint32 // 2*round if invariant, and one more if variant
	round  uint32
}

func (v *variance) reset(l *loop) {
	v.l = l
	v.blocks = l.g.NumBlocks()
	v.forget()
}

func (v *variance) forget() { v.round++ }

func (v *variance) set(n nodes.ID, variant bool) {
	if missing := v.l.g.Len() - len(v.marks); missing > 0 {
		v.marks = append(v.marks, make([]uint32, missing)...)
	}
	if v.marks[n] = 2 * v.round; variant {
		v.marks[n]++
	}
}

func (v *variance) of(n nodes.ID) bool {
	if int(n) < len(v.marks) && v.marks[n]/2 == v.round {
		return v.marks[n]%2 != 0
	}
	g := v.l.g
	if n == nodes.None || !g.Floats(n) {
		return v.l.contains(g.BlockOf(n))
	}
	inputs := g.Inputs(n)
	if g.Op(n) == nodes.Pi && g.Type(n) == nodes.Ref {
		inputs = inputs[:1] // Only fixed nodes rely on a reference's stamp.
	}
	variant := slices.ContainsFunc(inputs, v.of)
	v.set(n, variant)
	return variant
}
