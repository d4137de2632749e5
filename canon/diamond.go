package canon

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

const (
	// maxSelectCost is the most cycles of selects, and of work done in vain, that are spent to be rid of a branch.
	maxSelectCost = 12
	// predictableSelectCost is the same for a branch that is known to go one way nearly always.
	predictableSelectCost = 3
	predictable           = 0.03
	selectCostPerArm      = 1
)

// makeSelects replaces an If whose arms only choose values, for a merge or to return them, by selects.
func (d *driver) makeSelects(n nodes.ID) bool {
	g := d.g
	b := g.BlockOf(n)
	yes, no := g.Succs(b)[0], g.Succs(b)[1]
	if !d.findChoices(yes, no) || slices.ContainsFunc(d.args, d.mayBeNewObject) {
		return false
	}
	op, edit := g.Op(g.Last(yes)), diamondToSelect
	if op == nodes.Return {
		edit = returnsToSelect
	}
	if !d.findArmNodes(yes, no) || !d.worthSelecting(n) || !d.allow(edit, n) {
		return false
	}

	d.selects++
	values := d.args[:0]
	for i := 0; i < len(d.args); i += 2 {
		values = append(values, d.choose(n, d.args[i], d.args[i+1]))
	}
	if op == nodes.Return {
		g.EndAt(n, g.Spec(g.Last(yes)), values...)
		return true
	}
	merge := g.Succs(yes)[0]
	g.Reopen(b)
	g.Jump(b, merge, values...)
	g.Prune(yes, no)
	return true
}

// mayBeNewObject tells what had better stay with a phi, which escape analysis can follow, unlike a Select.
func (d *driver) mayBeNewObject(n nodes.ID) bool {
	g := d.g
	if g.Type(n) != nodes.Ref {
		return false
	}
	isNew := func(n nodes.ID) bool { return g.Op(g.WithoutPi(n)) == nodes.Allocate }
	n = g.WithoutPi(n)
	return isNew(n) || g.Op(n) == nodes.Phi && g.NumArgs(n) <= fewUses && slices.ContainsFunc(g.Args(n), isNew)
}

// findChoices sets d.args to the values of two arms in turn, if these do nothing but return them or carry them to one merge.
func (d *driver) findChoices(yes, no nodes.Block) bool {
	g := d.g
	d.args = d.args[:0]
	switch op := g.Op(g.Last(yes)); {
	case !d.isEmpty(yes) || !d.isEmpty(no) || op != g.Op(g.Last(no)):
		return false
	case op == nodes.Return:
		for i, result := range g.Args(g.Last(yes)) {
			d.args = append(d.args, result, g.Arg(g.Last(no), i))
		}
	case op == nodes.Jump && g.Succs(yes)[0] == g.Succs(no)[0]:
		for phi := range g.Phis(g.Succs(yes)[0]) {
			d.args = append(d.args, g.Arg(phi, g.PredIndex(yes)), g.Arg(phi, g.PredIndex(no)))
		}
	default:
		return false
	}
	return true
}

// maxArmNodes is the most nodes that are made anew because they depend on a Pi in an arm.
const maxArmNodes = 16

// findArmNodes lists in d.inArms what depends on having entered either arm. It fails if any of that may trap.
func (d *driver) findArmNodes(yes, no nodes.Block) bool {
	g := d.g
	d.inArms = append(d.inArms[:0], g.Begin(yes), g.Begin(no))
	for i := 0; i < len(d.inArms); i++ {
		for user := range g.Users(d.inArms[i]) {
			if !g.Floats(user) || slices.Contains(d.inArms, user) {
				continue
			}
			if g.Is(user, nodes.Anchored) && g.Op(user) != nodes.Pi || g.Cost(user) > maxSelectCost || len(d.inArms) == maxArmNodes {
				return false
			}
			d.inArms = append(d.inArms, user)
		}
	}
	return true
}

// outsideArms computes a value without what is known only in the arms.
func (d *driver) outsideArms(n nodes.ID) nodes.ID {
	g := d.g
	switch {
	case !slices.Contains(d.inArms, n):
		return n
	case g.Op(n) == nodes.Pi:
		return d.outsideArms(g.Arg(n, 0))
	}
	var storage [3]nodes.ID
	args := storage[:0]
	for i := range g.NumArgs(n) {
		args = append(args, d.outsideArms(g.Arg(n, i)))
	}
	return g.Make(g.Spec(n), args...)
}

func (d *driver) choose(branch, yes, no nodes.ID) nodes.ID {
	g := d.g
	if yes == no {
		return yes
	}
	x, y := d.outsideArms(yes), d.outsideArms(no)
	choice := x
	if x != y {
		choice = g.Make(nodes.Spec{Op: nodes.Select, Type: g.Type(x), Pos: g.Pos(branch)}, g.Arg(branch, 0), x, y)
	}
	if x == yes && y == no {
		return choice
	}
	// The arms may have known what holds only this far down.
	return g.Pi(choice, g.AnchorBefore(branch), g.Stamp(yes).Union(g.Stamp(no)))
}

func (d *driver) worthSelecting(branch nodes.ID) bool {
	g := d.g
	budget := maxSelectCost
	switch rarer := min(g.Probability(branch), 1-g.Probability(branch)); {
	case rarer == nodes.Never:
		budget = 0
	case rarer < predictable:
		budget = predictableSelectCost
	}
	for arm := range 2 { // One at a time, since what both need is no waste.
		waste := speculation{View: g.View, budget: budget}
		for i := 0; i < len(d.args) && waste.budget >= 0; i += 2 {
			switch {
			case g.WithoutPi(d.args[i]) == g.WithoutPi(d.args[i+1]):
			case g.Type(d.args[i]).IsVector():
				return false
			default:
				waste.budget -= selectCostPerArm
				waste.use(d.args[i+arm])
			}
		}
		budget = waste.budget
	}
	return budget >= 0
}

// speculation charges for the floating nodes that only some given uses need, which a branch would have skipped.
type speculation struct {
	nodes.View
	budget int
	count  int
	seen   [4 * maxSelectCost]struct {
		node nodes.ID
		uses int
	}
}

func (s *speculation) use(n nodes.ID) {
	if s.budget < 0 || !s.Floats(n) || s.NumArgs(n) == 0 {
		return
	}
	i := 0
	for i < s.count && s.seen[i].node != n {
		i++
	}
	if i == len(s.seen) {
		s.budget = -1
		return
	}
	s.count = max(s.count, i+1)
	s.seen[i].node = n
	if s.seen[i].uses++; s.seen[i].uses == s.Uses(n) {
		s.budget -= s.Cost(n)
		for arg := range s.NumArgs(n) {
			s.use(s.Arg(n, arg))
		}
	}
}
