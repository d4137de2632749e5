package rulecheck

import (
	"errors"
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// At an Effort of 1, each signature of an op gets so many choices of stamps, with so many values each.
const stampCases, stampValues = 150, 6

// ErrNotMonotone is the failure of inference that knows less when it is told more.
var ErrNotMonotone = errors.New("is not monotone")

// Op holds what an op's description claims to its meaning: its stamps, its folding and its algebra.
func (c *Checker) Op(op nodes.Op) (err error) {
	ops := c.World.Ops
	info, known := ops.Registry.Lookup(op)
	signatures := ops.Signatures(op)
	if !known || len(signatures) == 0 {
		return fmt.Errorf("op %s cannot be tested: it must compute a scalar from one to three others", ops.Registry.Name(op))
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("op %s panicked: %v", info.Name, cause)
		}
	}()
	for i, s := range signatures {
		o := opTrial{info, s, ops.Meanings.Lookup(ops.Registry, op, s.Operands[0])}
		if err := o.run(c, c.stream(info.Name, i)); err != nil {
			return fmt.Errorf("op %s%v: %w", info.Name, nodes.Signature{Params: s.Operands, Results: []nodes.Type{s.Result}}, err)
		}
	}
	return nil
}

type opTrial struct {
	nodes.OpInfo
	equation.Signature
	meaning eval.Meaning
}

func (o *opTrial) run(c *Checker, stream uint64) error {
	d := draw.Seeded(stream, 0)
	cases := rapid.Custom(func(r *rapid.T) (stamps []stamp.Stamp) {
		d := draw.Rapid(r)
		for _, t := range o.Operands {
			stamps = append(stamps, d.Stamp(t, d.Value(t)))
		}
		return stamps
	})
	args := make([]uint64, len(o.Operands))
	for i := range c.Effort * stampCases {
		stamps := cases.Example(int(stream>>2) + i)
		inferred, err := o.infer(d, stamps)
		for j := 0; j < stampValues && err == nil; j++ {
			for k, t := range o.Operands {
				args[k] = d.Member(t, stamps[k])
			}
			err = errors.Join(o.checkValue(args, stamps, inferred), o.checkAlgebra(args, d.Value(o.Result)))
		}
		if err != nil {
			return err
		}
	}
	return o.enumerate(c, args)
}

// enumerate tries every constant, if there are few. With monotony, that shows the stamps to be sound.
func (o *opTrial) enumerate(c *Checker, args []uint64) error {
	bits := 0
	for _, t := range o.Operands {
		bits += t.Width()
	}
	if !c.exhaustible(bits, equationBits) {
		return nil
	}
	stamps := make([]stamp.Stamp, len(args))
	for all := range uint64(1) << bits {
		for i, t := range o.Operands {
			args[i], all = t.Truncate(all), all>>t.Width()
			stamps[i] = t.Stamp().Only(args[i])
		}
		if err := o.checkValue(args, stamps, o.stampOf(stamps)); err != nil {
			return err
		}
	}
	return nil
}

func (o *opTrial) stampOf(operands []stamp.Stamp) stamp.Stamp {
	if o.Infer == nil {
		return o.Result.Stamp()
	}
	return o.Infer(o.Result.Stamp(), operands)
}

// infer returns the result's stamp, after checking it against that of wider operands.
func (o *opTrial) infer(d draw.Dice, stamps []stamp.Stamp) (stamp.Stamp, error) {
	wider, i := slices.Clone(stamps), d.IntN(len(stamps))
	wider[i] = wider[i].Union(wider[i].Only(d.Value(o.Operands[i])))
	inferred := o.stampOf(stamps)
	if !o.Result.Stamp().Covers(inferred) {
		return inferred, fmt.Errorf("its inference %w: %v give %v, which is of another type", ErrWrong, stamps, inferred)
	}
	if loose := o.stampOf(wider); !loose.Covers(inferred) {
		return inferred, fmt.Errorf("its inference %w: %v give %v, but %v give %v", ErrNotMonotone, stamps, inferred, wider, loose)
	}
	return inferred, nil
}

func (o *opTrial) value(args ...uint64) (uint64, bool) {
	value, err := o.meaning(eval.Operation{Type: o.Result, Operand: o.Operands[0], Args: args})
	return o.Result.Truncate(value), err == nil
}

func (o *opTrial) show(args []uint64) []string {
	shown := make([]string, len(args))
	for i, t := range o.Operands {
		shown[i] = equation.Show(t, args[i])
	}
	return shown
}

func (o *opTrial) checkValue(args []uint64, stamps []stamp.Stamp, inferred stamp.Stamp) error {
	value, defined := o.value(args...)
	if defined && !inferred.Contains(value) {
		return fmt.Errorf("its inference %w: %v give %v, but %v give %s", ErrWrong, stamps, inferred, o.show(args), equation.Show(o.Result, value))
	}
	if o.Fold == nil {
		return nil
	}
	var padded [3]uint64
	copy(padded[:], args)
	folded, folds := o.Fold(o.Result, o.Operands[0], padded)
	if folds && (!defined || !equation.Same(o.Result, o.Result.Truncate(folded), value)) {
		return fmt.Errorf("its Fold %w: %v give %s, not %s", ErrWrong, o.show(args), equation.Show(o.Result, value), equation.Show(o.Result, folded))
	}
	return nil
}

func (o *opTrial) checkAlgebra(args []uint64, third uint64) error {
	if len(args) != 2 {
		return nil
	}
	apply := func(x, y uint64) uint64 {
		value, _ := o.value(x, y)
		return value
	}
	x, y := args[0], args[1]
	switch {
	case o.Traits&nodes.Commutative != 0 && !equation.Same(o.Result, apply(x, y), apply(y, x)):
		return fmt.Errorf("its trait Commutative %w at %v", ErrWrong, o.show(args))
	case o.Traits&nodes.Associative != 0 && !o.Result.IsFloat() && apply(apply(x, y), third) != apply(x, apply(y, third)):
		return fmt.Errorf("its trait Associative %w at %v and %s", ErrWrong, o.show(args), equation.Show(o.Result, third))
	}
	return nil
}
