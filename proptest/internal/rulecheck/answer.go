// Package rulecheck tests rules, Canonical methods and stamp inference against the evaluator.
package rulecheck

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// A Checker tests one thing at a time.
type Checker struct {
	World *world.World
	// Together, if set, has all the rules that will run with those under test. It is used to find cycles.
	Together *canon.Canonicalizer
	Seed     uint64
	// Effort scales the number of cases. It is at least 1.
	Effort int
}

// The kinds of failure, for errors.Is.
var (
	ErrWrong      = errors.New("changes the meaning")
	ErrNeverFired = errors.New("never fired")
	ErrMutates    = errors.New("changed the graph before its answer was committed")
	ErrUphill     = errors.New("goes uphill")
	ErrCycle      = errors.New("is in a cycle")
)

// A rewriter is a rule or a method.
type rewriter struct {
	nodes.Canonicalizable
	stage rule.Stage
}

// rewritten returns a copy of g with the answer for n in its place, or nil if n is the answer.
func (r rewriter) rewritten(g *nodes.Graph, n nodes.ID) (after *nodes.Graph, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			after, err = nil, fmt.Errorf("panicked: %v", cause)
		}
	}()
	untouched, firstDraft := g.Clone(), nodes.ID(g.Len())
	g.Propose(r, n, func(v nodes.View, answer nodes.ID) {
		switch {
		case !sameNodes(untouched, g):
			err = ErrMutates
		case answer == n:
		case untouched.Floats(n) && (answer == nodes.Delete || answer >= firstDraft && !v.Floats(answer)):
			err = errors.New("answers a floating node with Delete or a new fixed node")
		default:
			after = untouched
			after.SetCanonicalizer(nodes.FoldOnly{})
			if answer == nodes.Delete {
				after.Remove(n)
				return
			}
			made := commit(after, g, n, answer, map[nodes.ID]nodes.ID{}, firstDraft)
			if after.Floats(n) {
				err = r.checkHeight(after, n, made)
			}
			after.Replace(n, made)
		}
	})
	if after != nil {
		after.Sweep()
		if invalid := nodes.Verify(after); invalid != nil {
			return after, fmt.Errorf("leaves an invalid graph: %w", invalid)
		}
	}
	return after, err
}

// commit copies an answer's drafts to another graph.
func commit(to, from *nodes.Graph, n, draft nodes.ID, copies map[nodes.ID]nodes.ID, firstDraft nodes.ID) nodes.ID {
	if draft < firstDraft {
		return draft
	}
	if _, done := copies[draft]; !done {
		args := slices.Clone(from.Args(draft))
		for i, arg := range args {
			args[i] = commit(to, from, n, arg, copies, firstDraft)
		}
		if from.Floats(draft) {
			copies[draft] = to.Make(from.Spec(draft), args...)
		} else {
			copies[draft] = to.InsertBefore(n, from.Spec(draft), args...)
		}
	}
	return copies[draft]
}

// anywhere is rewritten for the last node that has another answer.
func (r rewriter) anywhere(g *nodes.Graph) (after *nodes.Graph, err error) {
	for n := nodes.ID(g.Len() - 1); n > nodes.None && after == nil && err == nil; n-- {
		if g.Floats(n) && g.NumArgs(n) > 0 {
			after, err = r.rewritten(g, n)
		}
	}
	return after, err
}

func (r rewriter) checkHeight(g *nodes.Graph, n, answer nodes.ID) error {
	before, after := canon.Measure(g.View, n, r.stage), canon.Measure(g.View, answer, r.stage)
	if after.Compare(before) > 0 {
		return fmt.Errorf("%w, from %+v to %+v", ErrUphill, before, after)
	}
	return nil
}

// sameNodes reports whether g starts with the very nodes of original.
func sameNodes(original, g *nodes.Graph) bool {
	for n := range nodes.ID(original.Len()) {
		if original.Spec(n) != g.Spec(n) || original.Stamp(n) != g.Stamp(n) || original.Uses(n) != g.Uses(n) ||
			!slices.Equal(original.Inputs(n), g.Inputs(n)) {
			return false
		}
	}
	return true
}

// settled returns a copy of g after all the rules have run, up to a stage.
func (c *Checker) settled(g *nodes.Graph, stage rule.Stage) (*nodes.Graph, error) {
	g = g.Clone()
	err := c.Together.Run(g, stage)
	if cycle, ok := errors.AsType[*canon.CycleError](err); ok {
		return nil, fmt.Errorf("%w with %v", ErrCycle, cycle.Rules)
	}
	return g, err
}

// An inputSource offers inputs for as long as try accepts them.
type inputSource func(shape world.Shape, try func(world.Input) bool)

// compare runs two graphs on each input, and fails at the first difference.
func (c *Checker) compare(before, after *nodes.Graph, inputs inputSource) error {
	comparison, err := c.World.Compare(before)
	if err != nil {
		return err
	}
	subject, err := c.World.Evaluate(after)
	if err != nil {
		return err
	}
	inputs(comparison.Shape, func(in world.Input) bool {
		if comparison.SetInput(in) == nil {
			err = comparison.Check(subject)
		}
		return err == nil
	})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrWrong, err)
	}
	return nil
}

// shown adds to a failure the graphs that show it.
func shown(err error, before, after *nodes.Graph) error {
	switch {
	case err == nil:
		return nil
	case after == nil:
		return fmt.Errorf("%w\n%s", err, nodes.Format(before))
	}
	return fmt.Errorf("%w\n# before\n%s# after\n%s", err, nodes.Format(before), nodes.Format(after))
}
