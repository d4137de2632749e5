package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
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
	writesAnything   bool
	hasEffects       bool

	variance variance
	reached  map[nodes.Block]nodes.ID // what reaches has returned
}

func (l *loop) analyze(found *nodes.Loop) {
	g := l.g
	*l = loop{Loop: found, g: g, flow: l.flow, phis: l.phis[:0], written: l.written[:0], variance: l.variance}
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
				l.written = append(l.written, g.Access(n).Location)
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
	node      nodes.ID
	condition nodes.ID // not a Not
	stays     bool     // the condition's value that goes on
	fails     bool     // leaving is an error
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
		t.fails = l.flow.IsCold(no) && !l.flow.IsCold(l.Header) && g.Op(g.Last(no)) != nodes.Deoptimize
	default:
		return t, false
	}
	for t.condition = g.Arg(n, 0); g.Op(t.condition) == nodes.Not; t.stays = !t.stays {
		t.condition = g.Arg(t.condition, 0)
	}
	return t, true
}

// step returns the invariant that a phi gains on each trip, or None.
func (l *loop) step(phi nodes.ID) nodes.ID {
	g, t, next := l.g, l.g.Type(phi), l.g.WithoutPi(l.next(phi))
	if !t.IsInt() || t.IsVector() {
		return nodes.None
	}
	if offset := linear.Split(g.View, next); offset.Base == phi {
		return g.Const(t, uint64(offset.Const))
	}
	if op := g.Op(next); op == nodes.Add || op == nodes.Sub {
		switch a, b := g.Arg(next, 0), g.Arg(next, 1); {
		case g.WithoutPi(a) == phi && !l.variant(b) && op == nodes.Sub:
			return g.New(nodes.Neg, t, b)
		case g.WithoutPi(a) == phi && !l.variant(b):
			return b
		case g.WithoutPi(b) == phi && !l.variant(a) && op == nodes.Add:
			return a
		}
	}
	return nodes.None
}

// maxStride keeps products of strides and trips from overflowing.
const maxStride = 1 << 16

// stride returns the constant that n gains on each trip, in wrapping arithmetic.
// phiStride gives that of the header's phis.
func (l *loop) stride(n nodes.ID, phiStride func(nodes.ID) (int64, bool)) (int64, bool) {
	const depth = 8
	s, ok := l.slope(n, depth, phiStride)
	return s, ok && -maxStride <= s && s <= maxStride
}

func (l *loop) slope(n nodes.ID, depth int, phiStride func(nodes.ID) (int64, bool)) (int64, bool) {
	g, t := l.g, l.g.Type(n)
	switch {
	case !l.variant(n):
		return 0, true
	case l.isPhi(n):
		return phiStride(n)
	case depth == 0 || !g.Floats(n) || !t.IsInt() || t.IsVector() || g.NumArgs(n) == 0:
		return 0, false
	}
	a, ok := l.slope(g.Arg(n, 0), depth-1, phiStride)
	other := g.Arg(n, g.NumArgs(n)-1)
	operand, constant := g.Constant(other)
	switch op := g.Op(n); op {
	case nodes.Pi:
	case nodes.Neg, nodes.Not:
		a = -a
	case nodes.Add, nodes.Sub:
		b, known := l.slope(other, depth-1, phiStride)
		if ok = ok && known; op == nodes.Sub {
			b = -b
		}
		a += b
	case nodes.Mul:
		a, ok = a*int64(operand), ok && constant
	case nodes.Shl:
		a, ok = a<<(operand&uint64(t.Width()-1)), ok && constant
	case nodes.Or, nodes.Xor: // An addition, where no bits meet.
		ok = ok && constant && operand&^g.Stamp(g.Arg(n, 0)).Zeros() == 0
	case nodes.Narrow:
	default:
		ok = false
	}
	return t.Signed(uint64(a)), ok
}

func (l *loop) constantStep(phi nodes.ID) (int64, bool) {
	bits, ok := l.g.Constant(l.step(phi))
	return l.g.Type(phi).Signed(bits), ok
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
