// Package differ lets tests compare a graph with its canonicalized form on the evaluator.
package differ

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
)

// Seed and Effort vary the random tests.
var (
	Seed   = flag.Uint64("canon.seed", 1, "seed of the random tests")
	Effort = flag.Int("canon.effort", 1, "multiplies the number of random tests")
)

// Value draws the bits of a value, favoring those at which rewrites go wrong.
func Value(r *rand.Rand, t nodes.Type) uint64 {
	switch {
	case t == nodes.Ref:
		return 0
	case t.IsFloat():
		specials := [...]float64{0, math.Copysign(0, -1), 1, -1, 2, 0.1, 8, -2.5, 1e-310, 3e38, 1 << 31, math.Inf(1), math.Inf(-1), math.NaN()}
		return t.FloatBits(specials[r.IntN(len(specials))])
	}
	var bits uint64
	switch r.IntN(6) {
	case 0:
		bits = r.Uint64N(4)
	case 1:
		bits = r.Uint64N(uint64(t.Width()) + 2)
	case 2:
		bits = 1<<r.IntN(t.Width()) + r.Uint64N(3) - 1
	case 3:
		bits = 1<<(t.Width()-1) + r.Uint64N(3) - 1
	default:
		bits = r.Uint64() >> r.IntN(64)
	}
	if r.IntN(4) == 0 {
		bits = -bits
	}
	return t.Truncate(bits)
}

// Compare canonicalizes a copy of a graph of one result through both stages, and reports any input for which
// it then does something else.
func Compare(c *canon.Canonicalizer, g *nodes.Graph, r *rand.Rand, inputs int) error {
	var fired []string
	c = c.Observed(func(f canon.Firing) { fired = append(fired, f.Name) })
	changed := g.Clone()
	for _, stage := range []rule.Stage{rule.Simplify, rule.Lower} {
		err := errors.Join(c.Run(changed, stage), nodes.Verify(changed))
		if err == nil {
			err = compareRuns(g, changed, r, inputs)
		}
		if err != nil {
			return fmt.Errorf("%w\nfired: %v\n%s\nafter the %v stage:\n%s", err, fired[:min(len(fired), 60)], nodes.Format(g), stage, nodes.Format(changed))
		}
	}
	return nil
}

func compareRuns(before, after *nodes.Graph, r *rand.Rand, inputs int) error {
	original, err := eval.Prepare(before, eval.Config{})
	if err != nil {
		return err
	}
	changed, err := eval.Prepare(after, eval.Config{CheckStamps: true})
	if err != nil {
		return err
	}
	args := make([]uint64, len(before.Signature.Params))
	for range inputs {
		for i, t := range before.Signature.Params {
			if args[i] = Value(r, t); i > 0 && t == before.Signature.Params[i-1] && t != nodes.Ref && r.IntN(6) == 0 {
				args[i] = args[i-1]
			}
		}
		t := before.Signature.Results[0]
		if want, got := outcome(original, t, args), outcome(changed, t, args); want != got {
			return fmt.Errorf("on %#x: got %v, want %v", args, got, want)
		}
	}
	return nil
}

type result struct {
	bits uint64
	trap string
}

func outcome(p *eval.Program, t nodes.Type, args []uint64) result {
	results := make([]uint64, 1)
	err := p.Run(nil, args, results)
	switch {
	case err != nil:
		return result{trap: err.Error()}
	case t.IsFloat() && math.IsNaN(t.Float(results[0])):
		return result{bits: t.FloatBits(math.NaN())}
	}
	return result{bits: results[0]}
}
