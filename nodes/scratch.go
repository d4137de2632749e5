package nodes

import "math"

// Canonicalizable finds a better form for a node, without changing the graph.
type Canonicalizable interface {
	// Canonical answers with n, another node, a node made with s, or Delete for
	// a fixed node that has no effect. n may be hypothetical: made up from
	// would-be inputs, to ask before it enters the graph. Only a fixed node may
	// be answered with a new fixed one.
	Canonical(s Scratch, n ID) ID
}

// Delete is the answer that removes a fixed node.
const Delete ID = math.MaxUint32

// FoldOnly is a canonicalizer without rules. A graph that has it still folds
// constants, infers stamps and drops guards that hold.
type FoldOnly struct{}

// Canonical answers n.
func (FoldOnly) Canonical(_ Scratch, n ID) ID { return n }

// Scratch reads a graph and drafts nodes beside it. A draft can be read like
// any node, and vanishes unless it is part of a committed answer.
type Scratch struct{ View }

// Const drafts a constant, keeping the bits that fit.
func (s Scratch) Const(t Type, bits uint64) ID {
	if n := s.g.findConst(t, t.Truncate(bits)); n != None {
		return n
	}
	return s.Make(Spec{Op: Const, Type: t, Aux: t.Truncate(bits)})
}

// New drafts a node. A division takes its anchor from the node in question, or
// from the division by the same value that this node is computed from.
func (s Scratch) New(op Op, t Type, args ...ID) ID {
	spec := Spec{Op: op, Type: t}
	if info := &s.g.infos[s.g.registry.Index(op)]; info.Traits&Divides != 0 && len(args) == 2 {
		const reach = 4
		if spec.Anchor = s.guardOf(args[1], s.g.subject, reach); spec.Anchor == None {
			spec.Anchor = s.Anchor(s.g.subject)
		}
	}
	return s.Make(spec, args...)
}

func (s Scratch) guardOf(divisor, n ID, reach int) ID {
	if s.Is(n, Divides) && s.Arg(n, 1) == divisor {
		return s.Anchor(n)
	}
	if reach > 0 && s.Floats(n) {
		for _, arg := range s.g.Args(n) {
			if anchor := s.guardOf(divisor, arg, reach-1); anchor != None {
				return anchor
			}
		}
	}
	return None
}

// Like drafts a node that differs from n only in its arguments.
func (s Scratch) Like(n ID, args ...ID) ID { return s.Make(s.Spec(n), args...) }

// Make drafts any node but a phi or a terminator. If the graph has the node
// already, it returns that one.
func (s Scratch) Make(spec Spec, args ...ID) ID {
	g, before := s.g, s.g.mark()
	spec.Pos = s.Pos(g.subject)
	n := g.push(&spec, args)
	g.normalize(n)
	if twin := g.twin(n); twin != None {
		g.rollBack(before)
		return twin
	}
	if !s.declaresStamp(n) {
		g.storeStamp(n, g.infer(n))
	}
	return n
}

// Propose asks c about a node and shows its answer to inspect, while the drafts
// still exist. It commits nothing, so tests can weigh an answer.
func (g *Graph) Propose(c Canonicalizable, n ID, inspect func(v View, answer ID)) {
	defer g.rollBack(g.mark())
	g.subject = n
	inspect(g.View, c.Canonical(Scratch{g.View}, n))
}

// pendingNode is a draft that was set aside to be committed.
type pendingNode struct {
	spec     Spec
	from, to int // its arguments in workspace.args
	needed   bool
	made     ID
}

// commit drops the drafts since before, then makes for real those that the
// answer needs, bottom-up. If the answer is a new fixed node, it is not yet in a block.
func (g *Graph) commit(answer ID, before mark) ID {
	first := ID(before.nodes)
	if answer < first || answer == Delete {
		g.rollBack(before)
		return answer
	}
	w := &g.work
	base, argsBase := len(w.pending), len(w.args)
	for n := first; n <= answer; n++ {
		from := len(w.args)
		w.args = append(w.args, g.Args(n)...)
		w.pending = append(w.pending, pendingNode{spec: g.Spec(n), from: from, to: len(w.args), needed: n == answer})
	}
	g.rollBack(before)
	end := len(w.pending)
	for i := end - 1; i >= base; i-- {
		if p := &w.pending[i]; p.needed {
			for _, arg := range w.args[p.from:p.to] {
				if arg >= first {
					w.pending[base+int(arg-first)].needed = true
				}
			}
		}
	}
	for i := base; i < end; i++ {
		p := w.pending[i]
		if !p.needed {
			continue
		}
		args := w.args[p.from:p.to]
		for j, arg := range args {
			if arg >= first {
				args[j] = w.pending[base+int(arg-first)].made
			}
		}
		answer = g.settle(g.mark(), &p.spec, args)
		w.pending[i].made = answer
	}
	w.pending, w.args = w.pending[:base], w.args[:argsBase]
	return answer
}
