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
	// Bits sums the widths at which the ops other than conversions work.
	Bits int
	// LeftConstants counts the constants that are the first operand of a comparison.
	LeftConstants int
	// ConstantDepth sums the distances of the constants from the root. Those that are added or or-ed count twice.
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
		cmp.Compare(h.Bits, other.Bits),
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
	type visit struct {
		node  nodes.ID
		depth int
	}
	for queue := []visit{{n, 0}}; len(queue) > 0; queue = queue[1:] {
		n, depth := queue[0].node, queue[0].depth
		if seen[n] {
			continue
		}
		seen[n] = true
		if h.add(v, n, depth, stage); v.Op(n) != nodes.Not {
			depth++
		}
		for i := range v.NumArgs(n) {
			if arg := v.Arg(n, i); arg != nodes.None && v.Floats(arg) {
				queue = append(queue, visit{arg, depth})
			}
		}
	}
	return h
}

func (h *Height) add(v nodes.View, n nodes.ID, depth int, stage rule.Stage) {
	h.Weight += weigh(v, n, stage)
	op := v.Op(n)
	if count := v.NumArgs(n); count > 0 && v.Info(n).Shape != nodes.Conversion && v.Type(v.Arg(n, count-1)).Lane() != nodes.Bool {
		h.Bits += v.Type(v.Arg(n, count-1)).Width()
	}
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
		if h.ConstantDepth += depth + 1; op == nodes.Add || op == nodes.Or {
			h.ConstantDepth += depth
		}
		isCount := i == 1 && (op == nodes.Shl || op == nodes.Shr || op == nodes.UShr || op == nodes.Rol)
		switch t := v.Type(v.Arg(n, i)); {
		case !t.IsInt():
		case isCount && bits == uint64(t.Width()-1): // the usual way to take the sign
		case isCount || t.Signed(bits) >= 0:
			h.Magnitude += float64(bits)
		default:
			h.Magnitude += 0.5 - float64(t.Signed(bits))
		}
	}
}

// weigh returns a node's weight. Lowering weighs multiplications, remainders and the values of conditions by their true cost.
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
	if op == nodes.Lt && isConstant && operand == 0 {
		return w - 2 // a test of one bit
	}
	if stage != rule.Lower {
		return w
	}
	switch op {
	case nodes.Select:
		return 2 * w
	case nodes.ZeroExtend, nodes.SignExtend:
		if v.Type(v.Arg(n, 0)) == nodes.Bool {
			return w + 3
		}
	case nodes.Mul:
		return 30
	case nodes.MulHigh, nodes.UMulHigh:
		return 60
	case nodes.Rem, nodes.URem:
		return w + 60
	case nodes.Div:
		if isConstant && t.Signed(operand) < 0 {
			return w + weight.PerCycle
		}
	}
	return w
}
