package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// floatOps holds the instructions that serve scalars and vectors alike. FMIN and FMAX treat NaN and the two zeros as
// the ops do.
var floatOps = [nodes.NumBuiltinOps]asm.Op{
	nodes.Add: asm.FADD, nodes.Sub: asm.FSUB, nodes.Mul: asm.FMUL, nodes.Div: asm.FDIV,
	nodes.Neg: asm.FNEG, nodes.Abs: asm.FABS, nodes.Min: asm.FMIN, nodes.Max: asm.FMAX, nodes.Sqrt: asm.FSQRT,
	nodes.Floor: asm.FRINTM, nodes.Ceil: asm.FRINTP, nodes.Trunc: asm.FRINTZ, nodes.RoundEven: asm.FRINTN,
}

func (s *selector) selectFloat(n nodes.ID, size asm.Size) {
	switch op := s.Op(n); {
	case op != nodes.FMA:
		s.selectPlain(n, floatOps[op], size)
	case s.Type(n).IsVector():
		s.Emit(plain(asm.FMLA, size), lir.DefTied(s.Value(n)), s.Use(s.Arg(n, 2)), s.Use(s.Arg(n, 0)), s.Use(s.Arg(n, 1)))
	default:
		s.selectPlain(n, asm.FMADD, size)
	}
}
