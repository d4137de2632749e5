package aarch64

import (
	"math/bits"

	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

type selector struct {
	*codegen.Selector
	target *Target
	pool   *codebuf.Buffer
}

// Select defines the value of a pure node, or performs a memory access.
func (s *selector) Select(n nodes.ID) {
	if len(s.target.custom) > 0 && s.target.custom.Select(s.Selector, n, opCustom) {
		return
	}
	switch t, op := codegen.OperandType(s.View, n), s.Op(n); {
	case !s.target.Supports(op, t) || !supportsResult(s.View, n):
		s.Unsupported(n)
	case op == nodes.Load || op == nodes.Store:
		s.selectAccess(n)
	case t.IsVector() || s.Type(n).IsVector():
		s.selectVector(n)
	case op == nodes.Select:
		s.selectSelect(n)
	case s.isCondition(n):
		s.Emit(conditional(asm.CSET, asm.Word, s.flags(n)), s.def(n))
	case op >= nodes.SignExtend && op <= nodes.Reinterpret:
		s.selectConversion(n)
	case t.IsFloat():
		s.selectFloat(n, sizeOf(t))
	default:
		s.selectInteger(n)
	}
}

// sizeOfBytes returns the scalar size of 1 to 16 bytes.
func sizeOfBytes(bytes int) asm.Size { return asm.Size(bytes) }

// sizeOf returns the size of the instructions that compute in a scalar type. Narrow integers use words.
func sizeOf(t nodes.Type) asm.Size { return sizeOfBytes(max(t.Size(), 4)) }

// isNarrow reports whether a register has undefined bits above t within the size that t is computed in.
func isNarrow(t nodes.Type) bool { return t.Size() < 4 }

func log2(n int) int { return bits.TrailingZeros(uint(n)) }

func (s *selector) def(n nodes.ID) lir.Operand { return lir.Def(s.Value(n)) }

// zeroRegister is the operand ZR.
func zeroRegister() lir.Operand { return lir.Use(lir.NoValue) }

// useOrZero reads an integer where the instruction can name ZR.
func (s *selector) useOrZero(n nodes.ID) lir.Operand {
	if s.IsInt(n, 0) {
		return zeroRegister()
	}
	return s.Use(n)
}

// define emits inst as the definition of result from the values.
func (s *selector) define(result lir.Value, inst lir.Inst, values ...lir.Value) {
	operands := append(make([]lir.Operand, 0, 4), lir.Def(result))
	for _, v := range values {
		operands = append(operands, lir.Use(v))
	}
	s.Emit(inst, operands...)
}

// compute returns the result, of type t, of inst on the values.
func (s *selector) compute(t nodes.Type, inst lir.Inst, values ...lir.Value) lir.Value {
	result := s.Temp(t)
	s.define(result, inst, values...)
	return result
}

// selectPlain selects one instruction that takes the arguments of n in order.
func (s *selector) selectPlain(n nodes.ID, op asm.Op, size asm.Size) {
	values := make([]lir.Value, 0, 3)
	for i := range s.NumArgs(n) {
		values = append(values, s.Value(s.Arg(n, i)))
	}
	s.define(s.Value(n), plain(op, size), values...)
}
