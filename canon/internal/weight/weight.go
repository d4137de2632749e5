// Package weight ranks ops for the measure that rewrites must not increase.
package weight

import "github.com/goblet-jit/goblet/nodes"

// PerCycle is the weight of a one-cycle op. Those of the common ops differ a little from it,
// which decides between forms that a machine runs equally fast.
const PerCycle = 10

var preferred = [nodes.NumBuiltinOps]int{
	nodes.Narrow: 3, nodes.Not: 6, nodes.Neg: 8, nodes.ZeroExtend: 8, nodes.SignExtend: 9,
	nodes.And: 9, nodes.Or: 12, nodes.Xor: 12,
	nodes.Shl: 10, nodes.UShr: 11, nodes.Shr: 12, nodes.Rol: 12,
	nodes.Add: 11, nodes.Sub: 13, nodes.Mul: 14, nodes.MulHigh: 20, nodes.UMulHigh: 20,
	nodes.Eq: 9, nodes.Below: 11, nodes.Lt: 12, nodes.Le: 12, nodes.Select: 13,
	nodes.Abs: 14, nodes.Min: 14, nodes.Max: 14, nodes.UMin: 14, nodes.UMax: 14,
	nodes.PopCount: 14, nodes.LeadingZeros: 14, nodes.TrailingZeros: 14, nodes.ByteSwap: 12, nodes.BitReverse: 14,
	nodes.Div: 300, nodes.UDiv: 280, nodes.Rem: 330, nodes.URem: 310,
}

// Of returns the weight of an op that is common in the normal form, or 0 for any other.
func Of(op nodes.Op, t nodes.Type) int {
	if op >= nodes.NumBuiltinOps || op == nodes.Not && t.Lane() == nodes.Bool {
		return 0
	}
	return preferred[op]
}
