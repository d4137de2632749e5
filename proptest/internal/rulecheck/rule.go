package rulecheck

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"pgregory.net/rapid"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// How much is tried for each equation, at an Effort of 1.
const (
	searchSteps    = 400 // toward constants and stamps that meet the conditions
	equationCases  = 40  // of constants and stamps, with the two sides computed directly
	equationValues = 12  // for each of those
	graphCases     = 6   // of constants and stamps, put to the matcher as graphs
	graphInputs    = 12  // for each of those
	// Equations are tried exhaustively up to so many bits of variables, and graphs up to so many bits of parameters.
	equationBits, graphBits = 16, 8
	// With this Effort or more, both go one byte further.
	thoroughEffort = 100
)

func (c *Checker) stream(name string, index int) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, c.Seed, name, index)
	return h.Sum64()
}

func (c *Checker) exhaustible(bits, limit int) bool {
	return bits <= limit || c.Effort >= thoroughEffort && bits <= limit+8
}

// Rule tests a rule at every type. It returns the first failure.
func (c *Checker) Rule(r *rule.Rewrite) error {
	single, err := canon.Single(c.World.Ops.Registry, r)
	if err != nil {
		return err
	}
	equations, err := equation.All(c.World.Ops, r)
	if err != nil {
		return err
	}
	if err := c.checkEquations(rewriter{single, r.Stage}, equations); err != nil {
		return fmt.Errorf("rule %v\n%w", r, err)
	}
	return nil
}

func (c *Checker) checkEquations(r rewriter, equations []*equation.Equation) error {
	fired := map[*rule.Form]bool{}
	hasByteForm := slices.ContainsFunc(equations, func(q *equation.Equation) bool { return slices.Contains(q.Typing, nodes.I8) })
	var misfit error // matters less than a wrong result at another type
	for i, q := range equations {
		t := trial{Checker: c, rewriter: r, Equation: q, stream: c.stream(q.Rule.Name, i), hasNoByteForm: !hasByteForm}
		switch err := t.run(); {
		case !errors.Is(err, ErrWrong) && (errors.Is(err, ErrUphill) || errors.Is(err, ErrCycle)):
			misfit = err
		case err != nil:
			return err
		}
		fired[q.Form] = fired[q.Form] || t.firings > 0
	}
	if len(equations) == 0 {
		return fmt.Errorf("%w: it fits no type", ErrNeverFired)
	}
	for _, q := range equations {
		if !fired[q.Form] {
			return fmt.Errorf("%w on %v: its conditions cannot be met, or folding and stamps always get there first", ErrNeverFired, q)
		}
	}
	return misfit
}

// A trial tests one equation.
type trial struct {
	*Checker
	rewriter
	*equation.Equation
	stream  uint64
	firings int
	// hasNoByteForm tells that nothing of the rule is tried at 8 bits, where faults are hard to miss.
	hasNoByteForm bool
}

func (t *trial) run() error {
	d := draw.Seeded(t.stream, 0)
	samples := t.Effort * equationCases
	if t.hasNoByteForm {
		samples *= 16
	}
	if t.Result >= 0 && t.Refute(d, t.exhaustible(t.Bits(), equationBits), samples, searchSteps, equationValues) {
		return fmt.Errorf("%w: %s", ErrWrong, t.Counterexample())
	}
	// A pattern may fold away for most constants, so the search for a first firing goes on for longer.
	const persistence = 12
	cases := rapid.Custom(func(r *rapid.T) bool { return t.Satisfy(draw.Rapid(r), searchSteps) })
	for i := 0; t.firings < t.Effort*graphCases && i < t.Effort*graphCases*persistence; i++ {
		if !cases.Example(int(t.stream>>2) + i) {
			i += persistence / 2
			continue
		}
		lanes := 1
		if t.Lanewise && t.firings%graphCases == graphCases-1 && !slices.Contains(t.Types, nodes.Ref) {
			lanes = draw.Pick(d, 2, 4)
		}
		if err := t.tryGraph(d, lanes); err != nil {
			return err
		}
	}
	return nil
}

// graph returns a function of the pattern with the current constants and stamps, or nil.
// Its parameters come in a random order, which decides that of commuted operands.
func (t *trial) graph(d draw.Dice, lanes int) (g *nodes.Graph, params []int) {
	vector := nodes.I32.Vector(lanes)
	if i := slices.IndexFunc(t.Types, nodes.Numbers.Has); i >= 0 {
		vector = t.Types[i].Vector(lanes)
	}
	shape := func(lane nodes.Type) nodes.Type {
		if lane == nodes.Bool {
			return vector.Mask()
		}
		return lane.Vector(lanes)
	}
	params = slices.DeleteFunc(slices.Clone(t.Variables), func(i int) bool { return t.Exprs[i].Constant })
	d.Shuffle(len(params), func(i, j int) { params[i], params[j] = params[j], params[i] })
	signature := nodes.Signature{Results: []nodes.Type{shape(t.Types[t.Pattern])}}
	for _, i := range params {
		signature.Params = append(signature.Params, shape(t.Types[i]))
	}
	b := nodes.NewBuilder(nodes.NewGraph(t.Ops.Registry, t.Form.Rule.Name, signature), nodes.FoldOnly{})
	operands := make([]nodes.ID, len(t.Exprs))
	for index, i := range params {
		operands[i] = b.Make(nodes.Spec{Op: nodes.Param, Type: shape(t.Types[i]), Aux: uint64(index), Stamp: t.Stamps[i]})
	}
	b.Return(t.Build(b, shape, func(i int) nodes.ID { return operands[i] }))
	g, err := b.Finish()
	if err != nil { // Not every choice of vectors and masks is well typed.
		return nil, nil
	}
	return g, params
}

func (t *trial) tryGraph(d draw.Dice, lanes int) error {
	before, params := t.graph(d, lanes)
	if before == nil {
		return nil
	}
	after, err := t.anywhere(before)
	if after == nil && err == nil {
		return nil
	}
	t.firings++
	return t.judge(t.rewriter, before, after, err, func(_ world.Shape, try func(world.Input) bool) { t.inputs(d, params, lanes, try) })
}

// inputs offers members of the parameters' stamps: all of them, if they are few.
func (t *trial) inputs(d draw.Dice, params []int, lanes int, try func(world.Input) bool) {
	in := world.Input{Args: make([]uint64, len(params)*lanes)}
	bits := 0
	for _, i := range params {
		bits += t.Types[i].Width()
	}
	if lanes == 1 && t.exhaustible(bits, graphBits) && t.Result < 0 {
		for all := range uint64(1) << bits {
			for index, i := range params {
				in.Args[index] = member(t.Types[i], t.Stamps[i], all)
				all >>= t.Types[i].Width()
			}
			if !try(in) {
				return
			}
		}
		return
	}
	count := graphInputs
	if t.Result < 0 { // There is no equation to have tried more on.
		count *= 4
	}
	for range count {
		for lane := range lanes {
			t.Vary(d)
			for index, i := range params {
				in.Args[index*lanes+lane] = t.Values[i]
			}
		}
		if !try(in) {
			return
		}
	}
}

func member(t nodes.Type, s stamp.Stamp, bits uint64) uint64 { return s.Nearest(t.Truncate(bits)) }
