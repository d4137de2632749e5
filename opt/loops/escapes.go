package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// escapes holds the uses of a loop's values by the code after it. Once the loop
// has a copy, each needs the value from whichever of the two ran.
type escapes struct {
	*loop
	earliest []nodes.Block
	computed []bool // the floating nodes that the loop needs itself
	uses     []escape
	exits    []nodes.Block
	merged   map[valueAt]nodes.ID
	copies   []*nodes.Substitution
}

type escape struct {
	user  nodes.ID
	input int
	valueAt
}

type valueAt struct {
	value nodes.ID
	block nodes.Block
}

func findEscapes(l *loop) *escapes {
	g := l.g
	e := &escapes{loop: l, earliest: make([]nodes.Block, g.Len()), merged: map[valueAt]nodes.ID{}}
	e.computed = l.eachFloating(func(nodes.ID) {})
	var inside []nodes.ID
	for _, b := range l.Blocks {
		inside = slices.AppendSeq(slices.AppendSeq(inside, g.Phis(b)), g.Chain(b))
		for _, succ := range g.Succs(b) {
			if !l.contains(succ) {
				e.exits = append(e.exits, succ)
			}
		}
	}
	seen := make([]bool, g.Len())
	for i := 0; i < len(inside); i++ {
		for user := range g.Users(inside[i]) {
			if seen[user] {
				continue
			}
			seen[user] = true
			switch home := e.earliestBlock(user); {
			case home == nodes.NoBlock:
			case !l.contains(home):
				e.record(user, home)
			case g.Floats(user):
				inside = append(inside, user)
			}
		}
	}
	return e
}

// earliestBlock returns the first block where n could be computed, and NoBlock
// for what is left of a gate that was given up.
func (e *escapes) earliestBlock(n nodes.ID) nodes.Block {
	g := e.g
	if !g.Floats(n) {
		if b := g.BlockOf(n); int(b) < e.variance.blocks && e.flow.Reachable(b) {
			return b
		}
		return nodes.NoBlock
	}
	if e.earliest[n] == nodes.NoBlock {
		latest := nodes.Entry
		for _, input := range g.Inputs(n) {
			if input == nodes.None {
				continue
			}
			b := e.earliestBlock(input)
			if b == nodes.NoBlock {
				return b
			}
			if e.flow.Depth(b) > e.flow.Depth(latest) {
				latest = b
			}
		}
		e.earliest[n] = latest
	}
	return e.earliest[n]
}

func (e *escapes) isInside(n nodes.ID) bool {
	return n != nodes.None && int(n) < len(e.earliest) && e.contains(e.earliestBlock(n))
}

func (e *escapes) record(user nodes.ID, home nodes.Block) {
	for i, input := range e.g.Inputs(user) {
		if at := home; e.isInside(input) {
			if e.g.Op(user) == nodes.Phi {
				at = e.g.Preds(home)[i]
			}
			e.uses = append(e.uses, escape{user, i, valueAt{input, at}})
		}
	}
}

func (e *escapes) repair(copies []*nodes.Substitution) {
	e.copies = copies
	// All are looked up before any is changed, as the copies are made from the originals.
	values := make([]nodes.ID, len(e.uses))
	for i, use := range e.uses {
		values[i] = e.lookup(use.valueAt)
	}
	for i, use := range e.uses {
		e.g.SetArg(use.user, use.input, values[i])
	}
}

func (e *escapes) lookup(at valueAt) nodes.ID {
	g := e.g
	switch {
	case !e.isInside(at.value):
		return at.value
	case g.Is(at.value, nodes.Anchoring):
		return g.Begin(at.block)
	}
	// Below a dominator that is outside the loop, the value is the same as there.
	for !e.contains(e.flow.IDom(at.block)) {
		at.block = e.flow.IDom(at.block)
	}
	if known, ok := e.merged[at]; ok {
		return known
	}
	if g.Floats(at.value) && (!e.computed[at.value] || g.Type(at.value) == nodes.Bool) {
		return e.rebuild(at)
	}
	phi := g.NewPhi(at.block, g.Type(at.value))
	g.SetStamp(phi, g.Stamp(at.value))
	e.merged[at] = phi
	if slices.Contains(e.exits, at.block) {
		g.AppendPhiArg(phi, at.value)
		for _, trip := range e.copies {
			g.AppendPhiArg(phi, trip.Apply(at.value))
		}
		return phi
	}
	for i := range len(g.Preds(at.block)) {
		g.AppendPhiArg(phi, e.lookup(valueAt{at.value, g.Preds(at.block)[i]}))
	}
	return phi
}

// rebuild serves what cannot go through a phi, as a State, or had better not: each way out would have to compute it.
func (e *escapes) rebuild(at valueAt) nodes.ID {
	args, spec := slices.Clone(e.g.Args(at.value)), e.g.Spec(at.value)
	for i, arg := range args {
		args[i] = e.lookup(valueAt{arg, at.block})
	}
	spec.Anchor, spec.State = e.lookup(valueAt{spec.Anchor, at.block}), e.lookup(valueAt{spec.State, at.block})
	e.merged[at] = e.g.Make(spec, args...)
	return e.merged[at]
}
