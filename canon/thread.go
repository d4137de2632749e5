package canon

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Sides of a branch, besides the indices of its successors.
const (
	noSide    = -1
	bothSides = -2
)

// maxThreadedUses bounds the search for where a merge's phis are used.
const maxThreadedUses = 64

// testedPhi returns the phi on which an If depends, if the If is all that the phi's merge does
// and some predecessor decides it.
func (d *driver) testedPhi(n nodes.ID) nodes.ID {
	g := d.g
	b, phi := g.BlockOf(n), g.Arg(n, 0)
	if len(g.Preds(b)) < 2 || !d.isBare(b) || g.Uses(phi) != 1 {
		return nodes.None
	}
	if op := g.Op(phi); (op == nodes.Eq || op == nodes.Lt || op == nodes.Below) && g.Op(g.Arg(phi, 1)) == nodes.Const {
		phi = g.Arg(phi, 0)
	}
	if g.Op(phi) != nodes.Phi || g.BlockOf(phi) != b {
		return nodes.None
	}
	for _, value := range g.Args(phi) {
		if d.sideTaken(g.Arg(n, 0), value) != noSide {
			return phi
		}
	}
	return nodes.None
}

// sideTaken returns the successor that a test of a phi chooses when the phi is the given value.
func (d *driver) sideTaken(test, value nodes.ID) int {
	g := d.g
	outcome := g.Stamp(value)
	if g.Op(test) != nodes.Phi && !outcome.IsEmpty() {
		d.stamps = append(d.stamps[:0], outcome, g.Stamp(g.Arg(test, 1)))
		outcome = g.Info(test).Infer(stamp.Int(1), d.stamps)
	}
	if holds, known := outcome.Constant(); known {
		return 1 - int(holds)
	}
	return noSide
}

// threadJumps sends the predecessors that decide the test of a phi straight to its outcome.
// That changes no dominance among the other blocks, so one analysis serves all.
func (d *driver) threadJumps() {
	g := d.g
	analyzed := 0
	for _, n := range d.threadable {
		if g.Op(n) != nodes.If || d.disabled[threadJump] || d.testedPhi(n) == nodes.None {
			continue
		}
		if analyzed == 0 {
			d.flow.Compute(g)
			analyzed = g.NumBlocks()
		}
		b := g.BlockOf(n)
		isNew := func(other nodes.Block) bool { return int(other) >= analyzed }
		entersLoop := func(pred nodes.Block) bool { return d.flow.IsBackEdge(pred, b) }
		if slices.ContainsFunc(g.Preds(b), isNew) || slices.ContainsFunc(g.Succs(b), isNew) {
			g.Enqueue(n) // for the next round
		} else if !slices.ContainsFunc(g.Preds(b), entersLoop) && d.findSides(n, analyzed) && d.allow(threadJump, n) {
			d.thread(n)
		}
	}
	d.threadable = d.threadable[:0]
}

// findSides sets d.sides to the side on which each phi of the If's block is used, and fails if one is used on both.
func (d *driver) findSides(n nodes.ID, analyzed int) bool {
	g := d.g
	search := useSearch{driver: d, branch: n, analyzed: analyzed, budget: maxThreadedUses}
	d.sides = d.sides[:0]
	for phi := range g.Phis(g.BlockOf(n)) {
		search.side = noSide
		if search.usersOf(phi); search.side == bothSides {
			return false
		}
		d.sides = append(d.sides, search.side)
	}
	return true
}

// useSearch finds the successor of a branch that dominates every use of a value but the branch's own.
type useSearch struct {
	*driver
	branch                 nodes.ID
	analyzed, budget, side int
}

func (s *useSearch) usersOf(value nodes.ID) {
	g := s.g
	for user := range g.Users(value) {
		if s.budget--; s.budget < 0 {
			s.side = bothSides
		}
		switch {
		case s.side == bothSides:
			return
		case user == s.branch:
		case g.Floats(user):
			s.usersOf(user)
		case g.Op(user) != nodes.Phi:
			s.useIn(g.BlockOf(user))
		default:
			for i, pred := range g.Preds(g.BlockOf(user)) {
				if g.Arg(user, i) == value {
					s.useIn(pred)
				}
			}
		}
	}
}

func (s *useSearch) useIn(b nodes.Block) {
	side := slices.IndexFunc(s.g.Succs(s.g.BlockOf(s.branch)), func(succ nodes.Block) bool {
		return int(b) < s.analyzed && s.flow.Dominates(succ, b)
	})
	if side == noSide || s.side != noSide && s.side != side {
		side = bothSides
	}
	s.side = side
}

// thread turns the If's successors into merges, and moves the deciding predecessors there.
func (d *driver) thread(n nodes.ID) {
	g := d.g
	b, test, tested := g.BlockOf(n), g.Arg(n, 0), d.testedPhi(n)
	targets, probability, pos := [2]nodes.Block(g.Succs(b)), g.Probability(n), g.Pos(n)
	g.Reopen(b)
	yes, no := g.Branch(b, test, probability, pos)
	g.Jump(yes, targets[0])
	g.Jump(no, targets[1])

	i := 0
	for phi := range g.Phis(b) {
		if side := d.sides[i]; side != noSide {
			below := g.NewPhi(targets[side], g.Type(phi))
			g.SetStamp(below, g.Stamp(phi))
			g.ReplaceUses(phi, below)
			g.AppendPhiArg(below, phi)
		}
		i++
	}
	if test != tested {
		g.SetArg(test, 0, tested)
	}

	// Backward, since the last predecessor takes the place of one that leaves.
	for slot := len(g.Preds(b)) - 1; slot >= 0; slot-- {
		pred, side := g.Preds(b)[slot], d.sideTaken(test, g.Arg(tested, slot))
		if side == noSide {
			continue
		}
		d.args, i = d.args[:0], 0
		for phi := range g.Phis(b) {
			if d.sides[i] == side {
				d.args = append(d.args, g.Arg(phi, slot))
			}
			i++
		}
		g.Reopen(pred)
		g.Jump(pred, targets[side], d.args...)
	}
	g.Prune(b)
}
