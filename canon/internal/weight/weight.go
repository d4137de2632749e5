// Package weight ranks ops for the measure that rewrites must not increase.
package weight

import "github.com/goblet-jit/goblet/nodes"

// PerCycle is the weight of a one-cycle op. Those of the common ops differ a little from it,
// which decides between forms that a machine runs equally fast.
const PerCycle = 10

var preferred = [nodes.NumBuiltinOps]int{
	nodes.Narrow: 3, nodes.Not: 6, nodes.Neg: 8, nodes.ZeroExtend: 10, nodes.SignExtend: 11,
	nodes.And: 9, nodes.Or: 13, nodes.Xor: 13,
	nodes.Shl: 11, nodes.UShr: 11, nodes.Shr: 12, nodes.Rol: 12,
	nodes.Add: 12, nodes.Sub: 14, nodes.Mul: 15, nodes.MulHigh: 20, nodes.UMulHigh: 20,
	nodes.Eq: 9, nodes.Below: 11, nodes.Lt: 12, nodes.Le: 12, nodes.Select: 14,
	nodes.Abs: 15, nodes.Min: 15, nodes.Max: 15, nodes.UMin: 15, nodes.UMax: 15,
	nodes.PopCount: 15, nodes.LeadingZeros: 15, nodes.TrailingZeros: 15, nodes.ByteSwap: 12, nodes.BitReverse: 15,
	nodes.Div: 300, nodes.UDiv: 280, nodes.Rem: 302, nodes.URem: 282,
}

// Of returns the weight of an op that is common in the normal form, or 0 for any other.
// Negating a condition is free: it swaps the arms of a branch or a select.
func Of(op nodes.Op, t nodes.Type) int {
	switch isCondition := t.Lane() == nodes.Bool; {
	case op >= nodes.NumBuiltinOps || op == nodes.Not && isCondition:
		return 0
	case op == nodes.Or && isCondition:
		return preferred[nodes.And]
	}
	return preferred[op]
}
