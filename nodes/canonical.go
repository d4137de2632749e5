package nodes

import "github.com/goblet-jit/goblet/nodes/stamp"

// maxRewrites bounds the rewrites that one node sets off, so that rules which
// undo each other cannot hang a builder.
const maxRewrites = 512

// SetCanonicalizer chooses what canonicalizes the nodes that are made or
// revisited from now on. With nil they are only value-numbered.
func (g *Graph) SetCanonicalizer(c Canonicalizable) {
	g.canonicalizer, g.madeFrom = c, ID(len(g.nodes))
}

// WrapCanonicalizer is SetCanonicalizer for one that gives the same answers as the last.
func (g *Graph) WrapCanonicalizer(c Canonicalizable) { g.canonicalizer = c }

// IsAsMade reports whether the canonicalizer found nothing better when it made n, and n was never enqueued since.
func (g *Graph) IsAsMade(n ID) bool { return g.nodes[n].asMade && n >= g.madeFrom }

// Canonicalizer returns the graph's canonicalizer, or nil.
func (g *Graph) Canonicalizer() Canonicalizable { return g.canonicalizer }

// Const returns a constant, keeping the bits that fit.
func (g *Graph) Const(t Type, bits uint64) ID {
	if n := g.findConst(t, t.Truncate(bits)); n != None {
		return n
	}
	return g.settle(g.mark(), &Spec{Op: Const, Type: t, Aux: t.Truncate(bits)}, nil)
}

// New returns the canonical node for a pure op that needs no payload or anchor.
func (g *Graph) New(op Op, t Type, args ...ID) ID {
	return g.settle(g.mark(), &Spec{Op: op, Type: t}, args)
}

// Make returns the canonical node for any floating op.
func (g *Graph) Make(spec Spec, args ...ID) ID { return g.settle(g.mark(), &spec, args) }

// Pi returns value with a stamp that holds below an anchor.
func (g *Graph) Pi(value, anchor ID, s stamp.Stamp) ID {
	return g.Make(Spec{Op: Pi, Type: g.Type(value), Anchor: anchor, Stamp: s}, value)
}

// settle makes a node or finds its better. A new fixed node is in no block yet.
func (g *Graph) settle(before mark, spec *Spec, args []ID) ID {
	return g.accept(before, g.push(spec, args))
}

// accept is settle for a node that is provisional already.
func (g *Graph) accept(before mark, n ID) ID {
	if g.canonicalizer != nil {
		g.normalize(n)
	}
	if twin := g.twin(n); twin != None {
		g.rollBack(before)
		return twin
	}
	if g.canonicalizer != nil && g.Op(n) != Const {
		g.restamp(n)
		if answer, changed := g.improve(n, before); changed {
			return answer
		}
		g.nodes[n].asMade = g.rewrites > 0
	}
	g.attach(n)
	g.number(n)
	return n
}

// normalize orders commutative arguments, constants last, and frees a division
// that needs no guard. It works on provisional nodes, whose inputs are not linked.
func (g *Graph) normalize(n ID) {
	if g.misordered(n) {
		args := g.Args(n)
		args[0], args[1] = args[1], args[0]
	}
	if g.needlesslyAnchored(n) {
		g.Inputs(n)[2] = None
	}
}

func (g *Graph) misordered(n ID) bool {
	if !g.Is(n, Commutative) {
		return false
	}
	a, b := g.Arg(n, 0), g.Arg(n, 1)
	if aConst, bConst := g.Op(a) == Const, g.Op(b) == Const; aConst != bConst {
		return aConst
	}
	return a > b
}

func (g *Graph) needlesslyAnchored(n ID) bool {
	if !g.Is(n, Divides) || g.Anchor(n) == None {
		return false
	}
	divisor := g.Stamp(g.Arg(n, 1))
	return g.Type(n).IsFloat() || !divisor.IsEmpty() && !divisor.Contains(0)
}

func (g *Graph) infer(n ID) stamp.Stamp {
	stamps := extended(g.work.stamps[:0], g.NumArgs(n))
	for i, arg := range g.Args(n) {
		if stamps[i] = g.stamps[g.nodes[arg].stamp]; stamps[i].IsEmpty() {
			return g.Type(n).Stamp().Empty()
		}
	}
	g.work.stamps = stamps
	return g.info(n).Infer(g.Type(n).Stamp(), stamps)
}

// restamp infers a node's stamp anew, and reports whether it changed. It does
// not keep what the old one knew, which may have come from a Pi that is gone.
func (g *Graph) restamp(n ID) bool {
	var s stamp.Stamp
	switch {
	case g.Op(n) == Pi:
		s = g.Stamp(n).Intersect(g.Stamp(g.Arg(n, 0)))
	case g.declaresStamp(n):
		return false
	default:
		s = g.infer(n)
	}
	r := &g.nodes[n]
	if s == g.stamps[r.stamp] {
		return false
	}
	*g.ownStamp(r) = s
	return true
}

// improve looks for a better node than n. If there is one, it drops all since
// before and commits the answer.
func (g *Graph) improve(n ID, before mark) (answer ID, changed bool) {
	if g.depth == 0 {
		g.rewrites = maxRewrites
	}
	if g.rewrites == 0 || g.Is(n, Terminator) {
		return n, false
	}
	drafts, s := g.mark(), Scratch{g.View}
	g.subject = n
	if answer = s.obvious(n); answer == n {
		answer = g.canonicalizer.Canonical(s, n)
	}
	if answer == n {
		g.rollBack(drafts)
		return n, false
	}
	g.rewrites--
	g.depth++
	answer = g.commit(answer, before)
	g.depth--
	return answer, true
}

// obvious answers what follows from the op table and the stamps alone.
func (s Scratch) obvious(n ID) ID {
	switch s.Op(n) {
	case Guard, Speculate:
		if bits, ok := s.Constant(s.Arg(n, 0)); ok && bits != 0 {
			return Delete
		}
		return n
	case Pi:
		if arg := s.Arg(n, 0); s.Stamp(n).Covers(s.Stamp(arg)) {
			return arg
		}
	}
	if !s.g.removable(n) {
		return n
	}
	if bits, ok := s.fold(n, everyLane); ok {
		return s.Const(s.Type(n), bits)
	}
	if folded := s.foldLanes(n); folded != n {
		return folded
	}
	if r := &s.g.nodes[n]; r.hasOwnStamp() {
		if bits, ok := s.g.stamps[r.stamp].Constant(); ok {
			return s.Const(s.Type(n), bits)
		}
	}
	return n
}

// everyLane asks for the value that all the lanes of a Const have.
const everyLane = -1

func (v View) constantLane(n ID, lane int) (uint64, bool) {
	if lane != everyLane && v.Op(n) == Lanes {
		n = v.Arg(n, lane)
	}
	return v.Constant(n)
}

func (v View) fold(n ID, lane int) (uint64, bool) {
	fold := v.g.info(n).Fold
	if fold == nil || v.NumArgs(n) == 0 {
		return 0, false
	}
	var values [3]uint64
	for i, arg := range v.g.Args(n) {
		bits, ok := v.constantLane(arg, lane)
		if !ok {
			return 0, false
		}
		values[i] = bits
	}
	return fold(v.Type(n).Lane(), v.argType(n, 0).Lane(), values)
}

// foldLanes folds an op on constant vectors whose lanes differ, or returns n.
func (s Scratch) foldLanes(n ID) ID {
	t := s.Type(n)
	if s.Op(n) == MaskBits {
		var word uint64
		for lane := range s.argType(n, 0).Lanes() {
			bit, ok := s.constantLane(s.Arg(n, 0), lane)
			if !ok {
				return n
			}
			word |= bit << lane
		}
		return s.Const(t, word)
	}
	if !t.IsVector() {
		return n
	}
	var lanes [MaxLanes]ID
	for lane := range t.Lanes() {
		bits, ok := s.fold(n, lane)
		if !ok {
			return n
		}
		lanes[lane] = s.Const(t.Lane(), bits)
	}
	return s.New(Lanes, t, lanes[:t.Lanes()]...)
}

// Revisit does for a node of the graph what making it did, after its inputs
// changed, and removes it if it is unused. It returns what stands for the node
// now: itself, its replacement, or None. Phis and terminators are only removed
// if unused: they are the business of control-flow simplification.
func (g *Graph) Revisit(n ID) ID {
	switch {
	case g.Op(n) == Invalid:
		return None
	case g.Uses(n) == 0 && g.removable(n):
		g.Remove(n)
		return None
	case g.canonicalizer == nil || g.Op(n) == Phi || g.Op(n) == Const || g.Op(n) == Begin:
		return n
	}
	if g.misordered(n) {
		a, b := g.Arg(n, 0), g.Arg(n, 1)
		g.SetArg(n, 0, b)
		g.SetArg(n, 1, a)
	}
	if g.needlesslyAnchored(n) {
		g.SetAnchor(n, None)
	}
	if twin := g.twin(n); twin != None {
		g.Replace(n, twin)
		return twin
	}
	g.number(n)
	if g.restamp(n) {
		g.EnqueueUsers(n)
	}
	uses, firstNew := g.Uses(n), ID(g.Len())
	answer, _ := g.improve(n, g.mark())
	switch {
	case answer == Delete:
		g.Remove(n)
		return None
	case answer == n || g.Uses(n) > uses && g.builtOn(answer, n, firstNew):
		return n
	case g.unplaced(answer):
		g.chainBefore(answer, n)
	}
	g.Replace(n, answer)
	return answer
}

// builtOn reports whether an answer's new nodes use n, which they then cannot replace.
func (g *Graph) builtOn(answer, n, firstNew ID) bool {
	if answer < firstNew {
		return answer == n
	}
	for _, input := range g.Inputs(answer) {
		if g.builtOn(input, n, firstNew) {
			return true
		}
	}
	return false
}

func (g *Graph) unplaced(n ID) bool { return g.Is(n, Fixed) && g.BlockOf(n) == NoBlock }
