package rulecheck

import (
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/program"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// At an Effort of 1, a method sees graphs until it has fired so often, or has seen so many.
const methodFirings, methodGraphs = 150, 2000

// Method tests a hand-written canonicalization on every node of its op in random graphs.
func (c *Checker) Method(m canon.Method) error {
	if err := c.checkMethod(m); err != nil {
		return fmt.Errorf("method %s\n%w", m.Name, err)
	}
	return nil
}

func (c *Checker) checkMethod(m canon.Method) error {
	gen, err := program.NewGenerator(c.World, nil)
	if err != nil {
		return err
	}
	r, firings := rewriter{m, m.Stage}, 0
	for i := 0; i < c.Effort*methodGraphs && firings < c.Effort*methodFirings; i++ {
		d := draw.Seeded(c.stream(m.Name, i), 0)
		before, err := gen.Around(d, m.Op)
		if err != nil {
			return err
		}
		inputs := func(shape world.Shape, try func(world.Input) bool) {
			for i := 0; i < 4*graphInputs && try(shape.Draw(d)); {
				i++
			}
		}
		for n := range before.Nodes() {
			if before.Op(n) != m.Op {
				continue
			}
			after, err := r.rewritten(before, n)
			if after != nil || err != nil {
				firings++
				if err := c.judge(r, before, after, err, inputs); err != nil {
					return err
				}
			}
		}
	}
	if firings == 0 {
		return fmt.Errorf("%w on random graphs: as a rule with Do and Examples, it can say what it needs", ErrNeverFired)
	}
	return nil
}

// judge returns what is wrong with a rewrite, given what came up in making it.
func (c *Checker) judge(r rewriter, before, after *nodes.Graph, found error, inputs inputSource) error {
	if found == nil || errors.Is(found, ErrUphill) {
		found = errors.Join(c.compare(before, after, inputs), found)
	}
	if found != nil || c.Together == nil {
		return shown(found, before, after)
	}
	settled, err := c.settled(before, r.stage)
	if err == nil {
		err = c.compare(before, settled, inputs)
	}
	if err != nil {
		err = fmt.Errorf("together with the other rules, it %w", err)
	}
	return shown(err, before, settled)
}
