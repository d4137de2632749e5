package program

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
)

// twins combines two results that a machine may get from one instruction.
func (f *function) twins(t nodes.Type, depth int) nodes.ID {
	ops := draw.Pick(f.Dice, [2]nodes.Op{nodes.Div, nodes.Rem}, [2]nodes.Op{nodes.URem, nodes.UDiv}, [2]nodes.Op{nodes.Mul, nodes.UMulHigh})
	x, y := f.expression(t, depth), f.divisor(f.leaf(t))
	return f.b.Xor(f.b.Op(ops[0], x, y), f.b.Op(ops[1], x, y))
}
