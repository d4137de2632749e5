package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// Promote keeps in a phi each number that an innermost loop stores in one place, such as a field that counts.
// The store is made on the ways out instead, traps included. It is made even if the value is unchanged,
// so Promote needs the promise of [Target.Slack].
func Promote(g *nodes.Graph) bool { return eachLoop(g, promote) }

// cell is a place in memory that a loop reaches by one address only.
type cell struct {
	base nodes.ID
	aux  uint64
	t    nodes.Type
}

func (l *loop) cellOf(access nodes.ID) cell {
	g := l.g
	if g.Arg(access, 1) != nodes.None || g.Access(access).Peeks {
		return cell{}
	}
	return cell{g.WithoutPi(g.Arg(access, 0)), g.Aux(access), g.AccessType(access)}
}

func promote(l *loop) bool {
	const fewestTrips, mostStores = 3, 48
	if l.writesAnything || len(l.stores) == 0 || l.size > maxLoopSize || l.Trips < fewestTrips {
		return false
	}
	var accesses, conditions []nodes.ID
	for _, b := range l.Blocks {
		for n := range l.g.Chain(b) {
			switch l.g.Op(n) {
			case nodes.Begin, nodes.Jump:
			case nodes.Load, nodes.Store:
				accesses = append(accesses, n)
			case nodes.If, nodes.Switch, nodes.Guard, nodes.Speculate:
				conditions = append(conditions, l.g.Arg(n, 0))
			default:
				return false
			}
		}
	}
	p := promotion{loop: l}
	for _, store := range l.stores {
		c := l.cellOf(store)
		if !slices.Contains(p.cells, c) && (len(p.cells)+1)*len(conditions) <= mostStores && l.isAlwaysSafe(c, conditions) &&
			!slices.ContainsFunc(accesses, func(n nodes.ID) bool {
				return l.g.Access(n).Location.Overlaps(l.g.Access(store).Location) && l.cellOf(n) != c
			}) {
			p.cells = append(p.cells, c)
		}
	}
	if len(p.cells) > 0 {
		p.run()
	}
	return len(p.cells) > 0
}

// isAlwaysSafe reports whether a cell may be read before the loop and written after any part of it.
func (l *loop) isAlwaysSafe(c cell, conditions []nodes.ID) bool {
	if c.base == nodes.None || !nodes.Numbers.Has(c.t) || c.t.IsVector() || l.variant(c.base) {
		return false
	}
	if address, fixed := l.g.Constant(c.base); fixed {
		return address >= lowestAddress
	}
	return l.g.Type(c.base) == nodes.Ref && !l.concerns(conditions, c.base)
}

type promotion struct {
	*loop
	cells  []cell
	atEnd  map[nodes.Block][]nodes.ID // what the cells hold
	guards []heldAt
}

type heldAt struct {
	guard  nodes.ID
	values []nodes.ID
}

func (p *promotion) run() {
	g := p.g
	p.atEnd = map[nodes.Block][]nodes.ID{}
	var phis []nodes.ID
	for _, c := range p.cells {
		initial := g.InsertBefore(g.Last(p.preheader), nodes.Spec{Op: nodes.Load, Type: c.t, Aux: c.aux, Pos: p.position()}, c.base, nodes.None)
		phis = append(phis, g.NewPhi(p.Header, c.t, initial, initial))
	}
	for _, b := range p.Blocks {
		if b == p.Header {
			p.visit(b, slices.Clone(phis))
		} else {
			p.visit(b, p.merged(b))
		}
	}
	for i, phi := range phis {
		g.SetArg(phi, g.PredIndex(p.latch), p.atEnd[p.latch][i])
	}
	for _, b := range p.Blocks {
		for _, succ := range g.Succs(b) {
			if !p.contains(succ) {
				p.storeBefore(g.Next(g.Begin(succ)), p.atEnd[b])
			}
		}
	}
	for _, held := range slices.Backward(p.guards) {
		p.storeBefore(branchOut(g, held.guard), held.values)
	}
}

func (p *promotion) merged(b nodes.Block) []nodes.ID {
	preds := p.g.Preds(b)
	values := slices.Clone(p.atEnd[preds[0]])
	for i, c := range p.cells {
		if slices.ContainsFunc(preds, func(pred nodes.Block) bool { return p.atEnd[pred][i] != values[i] }) {
			values[i] = p.g.NewPhi(b, c.t)
			for _, pred := range preds {
				p.g.AppendPhiArg(values[i], p.atEnd[pred][i])
			}
		}
	}
	return values
}

// visit takes the cells' loads and stores out of a block.
func (p *promotion) visit(b nodes.Block, values []nodes.ID) {
	g := p.g
	for _, n := range slices.Collect(g.Chain(b)) {
		switch op := g.Op(n); op {
		case nodes.Guard, nodes.Speculate:
			p.guards = append(p.guards, heldAt{n, slices.Clone(values)})
		case nodes.Load, nodes.Store:
			if i := slices.Index(p.cells, p.cellOf(n)); i >= 0 && op == nodes.Load {
				g.Replace(n, values[i])
			} else if i >= 0 {
				values[i] = g.Arg(n, 2)
				g.Remove(n)
			}
		}
	}
	p.atEnd[b] = values
}

func (p *promotion) storeBefore(at nodes.ID, values []nodes.ID) {
	for i, c := range p.cells {
		p.g.InsertBefore(at, nodes.Spec{Op: nodes.Store, Aux: c.aux, Pos: p.g.Pos(at)}, c.base, nodes.None, values[i])
	}
}

// branchOut makes a guard a branch, and returns the node that ends its failing side.
func branchOut(g *nodes.Graph, guard nodes.ID) nodes.ID {
	head, spec, args := g.BlockOf(guard), g.Spec(guard), slices.Clone(g.Args(guard))
	rest := g.SplitBefore(guard)
	pass, fail := g.Branch(head, args[0], nodes.Always, spec.Pos)
	g.Jump(pass, rest)
	if spec.Op = nodes.Trap; g.Op(guard) == nodes.Speculate {
		spec.Op = nodes.Deoptimize
	}
	failure := g.Append(fail, spec, args[1:]...)
	g.ReplaceUses(guard, g.Begin(pass))
	g.Remove(guard)
	return failure
}
