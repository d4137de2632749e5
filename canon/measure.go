package canon

import (
	"cmp"

	"github.com/goblet-jit/goblet/canon/internal/weight"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// Height is the measure that no rule may increase. Its fields count in order, each breaking the ties of those before.
type Height struct {
	// Weight sums the ops' weights: ten to a cycle, with small differences that pick the normal form.
	Weight int
	// LeftConstants counts the constants that are the first operand of a comparison.
	LeftConstants int
	// ConstantDepth sums the distances of the constants from the root.
	ConstantDepth int
	// Magnitude sums the sizes of the integer constants.
	Magnitude float64
	// NegationDepth sums the distances of the negations from the root, each plus one.
	NegationDepth int
}

// Compare returns a negative number if h is lower than other, a positive one if it is higher, and otherwise 0.
func (h Height) Compare(other Height) int {
	return cmp.Or(
		cmp.Compare(h.Weight, other.Weight),
		cmp.Compare(h.LeftConstants, other.LeftConstants),
		cmp.Compare(h.ConstantDepth, other.ConstantDepth),
		cmp.Compare(h.Magnitude, other.Magnitude),
		cmp.Compare(h.NegationDepth, other.NegationDepth),
	)
}

// Measure returns the height of n and the floating nodes that it is computed from. A shared node counts once.
// It is meant for tests: no rewrite calls it.
func Measure(v nodes.View, n nodes.ID, stage rule.Stage) Height {
	var h Height
	seen := make([]bool, v.Len())
	for depth, level := 0, []nodes.ID{n}; len(level) > 0; depth++ {
		var next []nodes.ID
		for _, n := range level {
			if seen[n] {
				continue
			}
			seen[n] = true
			h.add(v, n, depth, stage)
			for i := range v.NumArgs(n) {
				if arg := v.Arg(n, i); arg != nodes.None && v.Floats(arg) {
					next = append(next, arg)
				}
			}
		}
		level = next
	}
	return h
}

func (h *Height) add(v nodes.View, n nodes.ID, depth int, stage rule.Stage) {
	h.Weight += weigh(v, n, stage)
	op := v.Op(n)
	if op == nodes.Not || op == nodes.Neg {
		h.NegationDepth += depth + 1
	}
	for i := range v.NumArgs(n) {
		bits, isConstant := v.Constant(v.Arg(n, i))
		if !isConstant {
			continue
		}
		if i == 0 && (op == nodes.Lt || op == nodes.Below) {
			h.LeftConstants++
		}
		h.ConstantDepth += depth + 1
		isCount := i == 1 && (op == nodes.Shl || op == nodes.Shr || op == nodes.UShr || op == nodes.Rol)
		switch t := v.Type(v.Arg(n, i)); {
		case !t.IsInt():
		case isCount || t.Signed(bits) >= 0:
			h.Magnitude += float64(bits)
		default:
			h.Magnitude += 0.5 - float64(t.Signed(bits))
		}
	}
}

// weigh returns a node's weight. Lowering weighs multiplications, remainders and selects by their true cost.
func weigh(v nodes.View, n nodes.ID, stage rule.Stage) int {
	op, t := v.Op(n), v.Type(n)
	w := weight.Of(op, t)
	if w == 0 && op != nodes.Not {
		w = weight.PerCycle * v.Cost(n)
	}
	var operand uint64
	var isConstant bool
	if v.NumArgs(n) == 2 && v.Type(v.Arg(n, 1)).IsInt() {
		operand, isConstant = v.Constant(v.Arg(n, 1))
	}
	switch {
	case op == nodes.Lt && isConstant && operand == 0:
		return w - 2 // a test of one bit
	case v.Is(n, nodes.Divides):
		w += t.Width()
	case t.IsFloat() && (op == nodes.Floor || op == nodes.Ceil || op == nodes.Trunc || op == nodes.RoundEven):
		w += t.Width() / 32
	}
	if stage != rule.Lower {
		return w
	}
	switch op {
	case nodes.Select:
		return 2 * w
	case nodes.Mul:
		return 30
	case nodes.MulHigh, nodes.UMulHigh:
		return 60
	case nodes.Rem, nodes.URem:
		return w + 40
	case nodes.Div:
		if isConstant && t.Signed(operand) < 0 {
			return w + weight.PerCycle
		}
	}
	return w
}
