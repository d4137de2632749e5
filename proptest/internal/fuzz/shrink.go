package fuzz

import (
	"context"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// Shrink returns a smaller case with a fault in the same stage. It stops early once ctx is done.
func (f *Fuzzer) Shrink(ctx context.Context, c Case, fault *Fault) (Case, *Fault) {
	s := shrinker{f, c, fault}
	s.best.Inputs = c.Inputs[:1]
	if fault.input != nil {
		s.best.Inputs = []world.Input{*fault.input}
	}
	for smaller := true; smaller && ctx.Err() == nil; {
		s.simplifySettings()
		smaller = s.pass(ctx, controlEdits)
		smaller = s.pass(ctx, valueEdits) || smaller
	}
	return s.best, s.fault
}

type shrinker struct {
	*Fuzzer
	best  Case
	fault *Fault
}

// try keeps a case that fails as the best one does.
func (s *shrinker) try(c Case) bool {
	fault := s.check(c, nil)
	if fault == nil || fault.Stage != s.fault.Stage || (fault.input == nil) != (s.fault.input == nil) {
		return false
	}
	s.best, s.fault = c, fault
	return true
}

func (s *shrinker) simplifySettings() {
	for _, simplify := range []func(*Case){
		func(c *Case) { c.Rebuild = false }, func(c *Case) { c.Slack = false }, func(c *Case) { c.Schedule = 0 },
		func(c *Case) { c.Registers = 0 }, func(c *Case) { c.Without = "" },
	} {
		c := s.best
		simplify(&c)
		s.try(c)
	}
}

// An edit changes a copy of the graph that it was made for.
type edit func(g *nodes.Graph)

// pass tries the edits of each node, the last first, and reports whether any helped.
func (s *shrinker) pass(ctx context.Context, edits func(g *nodes.Graph, n nodes.ID) []edit) (helped bool) {
	for n := nodes.ID(s.best.Graph.Len() - 1); n > nodes.None && ctx.Err() == nil; n-- {
		if s.best.Graph.Op(n) == nodes.Invalid {
			continue
		}
		for _, edit := range edits(s.best.Graph, n) {
			c := s.best
			c.Graph = c.Graph.Clone()
			edit(c.Graph)
			c.Graph.Sweep()
			if weight(c.Graph) < weight(s.best.Graph) && nodes.Verify(c.Graph) == nil && s.try(c) {
				helped = true
				break
			}
		}
	}
	return helped
}

// weight falls with every edit that is kept, so shrinking ends.
func weight(g *nodes.Graph) (sum int) {
	for n := range g.Nodes() {
		switch g.Op(n) {
		case nodes.Const:
		case nodes.Param:
			sum += g.Uses(n)
		default:
			sum += 4 + g.NumArgs(n) + g.Uses(n)
		}
	}
	return sum
}

// anchors reports whether something relies on a guard or on a way out of a
// branch. The test must then stay as it is, or a right compiler could fail.
func anchors(g *nodes.Graph, n nodes.ID) bool {
	if g.Is(n, nodes.Terminator) {
		return slices.ContainsFunc(g.Succs(g.BlockOf(n)), func(b nodes.Block) bool { return g.Uses(g.Begin(b)) > 0 })
	}
	return g.Is(n, nodes.Anchoring) && g.Uses(n) > 0
}

func isReliedOn(g *nodes.Graph, condition nodes.ID) bool {
	for user := range g.Users(condition) {
		if g.Op(user) == nodes.If && anchors(g, user) || g.Is(user, nodes.Anchoring) && g.Arg(user, 0) == condition && anchors(g, user) {
			return true
		}
		testsDivisor := g.Op(user) == nodes.Not || g.Op(user) == nodes.MaskBits || g.Op(user) == nodes.Eq && g.Op(condition) == nodes.MaskBits
		if testsDivisor && isReliedOn(g, user) {
			return true
		}
	}
	return false
}

func controlEdits(g *nodes.Graph, n nodes.ID) (edits []edit) {
	b := g.BlockOf(n)
	switch op := g.Op(n); {
	case op == nodes.Jump:
		if succ := g.Succs(b)[0]; len(g.Preds(succ)) == 1 {
			edits = append(edits, func(g *nodes.Graph) { g.Absorb(b) })
		}
	case op == nodes.If || op == nodes.Switch || op == nodes.Catch:
		for i, succ := range g.Succs(b) {
			if g.Uses(g.Begin(succ)) == 0 && (op != nodes.Catch || i == 0) {
				edits = append(edits, func(g *nodes.Graph) { g.KeepSuccessor(b, i) })
			}
		}
	case op == nodes.Begin || !g.Is(n, nodes.Fixed) || g.Is(n, nodes.Terminator) || g.Op(g.Next(n)) == nodes.Catch:
	case g.Uses(n) == 0:
		edits = append(edits, func(g *nodes.Graph) { g.Remove(n) })
	}
	if g.State(n) != nodes.None && g.Op(n) != nodes.Speculate && g.Op(n) != nodes.Deoptimize {
		edits = append(edits, func(g *nodes.Graph) { g.SetState(n, nodes.None) })
	}
	return edits
}

func valueEdits(g *nodes.Graph, n nodes.ID) (edits []edit) {
	t, args := g.Type(n), g.Args(n)
	if op := g.Op(n); op == nodes.Return || op == nodes.State || op == nodes.Call || op == nodes.Phi {
		for i, arg := range args {
			if arg != nodes.None && g.Op(arg) != nodes.Const && g.Type(arg) != nodes.Ref {
				edits = append(edits, func(g *nodes.Graph) { g.SetArg(n, i, g.Const(g.Type(arg), 0)) })
			}
		}
	}
	if t == nodes.Void || g.Op(n) == nodes.Const || g.Uses(n) == 0 || isReliedOn(g, n) || hidesNaN(g, n) {
		return edits
	}
	replaceBy := func(value func(g *nodes.Graph) nodes.ID) {
		edits = append(edits, func(g *nodes.Graph) { g.ReplaceUses(n, value(g)) })
	}
	if t != nodes.Ref { // References of different classes must not meet.
		for _, bits := range []uint64{0, 1} {
			replaceBy(func(g *nodes.Graph) nodes.ID { return g.Const(t, bits) })
		}
	}
	for _, arg := range args {
		if arg != n && g.Type(arg) == t {
			replaceBy(func(*nodes.Graph) nodes.ID { return arg })
		}
	}
	if i := slices.Index(g.Signature.Params, t); i >= 0 && t != nodes.Ref && g.Op(n) != nodes.Param {
		replaceBy(func(g *nodes.Graph) nodes.ID { return g.Make(nodes.Spec{Op: nodes.Param, Type: t, Aux: uint64(i)}) })
	}
	return edits
}

// hidesNaN reports whether n is part of a test that keeps a payload from being read.
func hidesNaN(g *nodes.Graph, n nodes.ID) bool {
	if g.Op(n) == nodes.Select {
		n = g.Arg(n, 0)
	}
	return g.Op(n) == nodes.Eq && g.Arg(n, 0) == g.Arg(n, 1) && g.Type(g.Arg(n, 0)).IsFloat()
}
