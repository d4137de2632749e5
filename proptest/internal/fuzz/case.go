// Package fuzz puts graphs through a whole compiler, and explains what goes wrong.
package fuzz

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// A Case is a graph, the way to compile it, and what to run it on.
type Case struct {
	Graph *nodes.Graph `json:"-"`
	// Rebuild passes the graph through a canonicalizing builder first, as a front end would.
	Rebuild bool `json:"rebuild,omitzero"`
	// Quick skips optimization.
	Quick bool `json:"quick,omitzero"`
	Slack bool `json:"slack,omitzero"`
	// Schedule, unless 0, is the seed of a random schedule.
	Schedule  uint64 `json:"schedule,omitzero"`
	Registers int    `json:"registers,omitzero"`
	// Without is a CPU feature to leave out, with those above it.
	Without string        `json:"without,omitzero"`
	Inputs  []world.Input `json:"inputs"`
}

const (
	inputsPerCase   = 4
	fewestRegisters = 5
	settingsPrefix  = "# case "
)

// Draw returns the case that a seed has under a number.
func (f *Fuzzer) Draw(seed, number uint64) (Case, error) {
	d := draw.Seeded(seed, number)
	g, err := f.generator.Function(d)
	if err != nil {
		return Case{}, fmt.Errorf("generating graph %d: %w", number, err)
	}
	c := Case{Graph: g, Rebuild: d.OneIn(2), Quick: d.OneIn(10), Slack: d.OneIn(2), Inputs: drawInputs(d, g, inputsPerCase)}
	if d.OneIn(2) {
		c.Schedule = 1 + d.Uint64N(1000)
	}
	if d.OneIn(3) {
		c.Registers = fewestRegisters + d.IntN(3)
	}
	if features := optionalFeatures(); len(features) > 0 && d.OneIn(3) {
		c.Without = draw.Pick(d, features...)
	}
	return c, nil
}

func drawInputs(d draw.Dice, g *nodes.Graph, count int) []world.Input {
	shape, inputs := world.ShapeOf(g), make([]world.Input, count)
	for i := range inputs {
		inputs[i] = shape.Draw(d)
	}
	return inputs
}

// Text returns the graph's text form, with the rest in a comment.
func (c Case) Text() string {
	settings, _ := json.Marshal(c) // It has only numbers, strings and booleans.
	return settingsPrefix + string(settings) + "\n" + nodes.Format(c.Graph)
}

// Parse reads what Text wrote. A graph without the comment gets random inputs.
func (f *Fuzzer) Parse(text string) (c Case, err error) {
	if c.Graph, err = f.world.Parse(text); err != nil {
		return c, err
	}
	for line := range strings.Lines(text) {
		if settings, ok := strings.CutPrefix(line, settingsPrefix); ok {
			if err := json.Unmarshal([]byte(settings), &c); err != nil {
				return c, fmt.Errorf("the line %q: %w", strings.TrimSpace(settingsPrefix), err)
			}
		}
	}
	if len(c.Inputs) == 0 {
		c.Inputs = drawInputs(draw.Seeded(0, 0), c.Graph, 100*inputsPerCase)
	}
	comparison, err := f.world.Compare(c.Graph)
	if err != nil {
		return c, err
	}
	for _, in := range c.Inputs {
		// A graph that never ends can still crash a compiler.
		if err = comparison.SetInput(in); err == nil || errors.Is(err, world.ErrTooLong) {
			return c, nil
		}
	}
	return c, errors.Join(errors.New("the graph has no meaning on its inputs"), err)
}
