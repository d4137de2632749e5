package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

type selector struct {
	*codegen.Selector
	target   *Target
	features Features
	pool     *codebuf.Buffer
	counts   []maskedCount
	bytes    [64]byte // of a constant on its way there
}

// Select defines the value of a pure node, or performs a memory access.
func (s *selector) Select(n nodes.ID) {
	if len(s.target.custom) > 0 && s.target.custom.Select(s.Selector, n, opCustom) {
		return
	}
	t, op := codegen.OperandType(s.View, n), s.Op(n)
	switch vector := t.IsVector() || s.Type(n).IsVector(); {
	case vector && !s.target.SupportsNode(s.View, n), !vector && !s.target.Supports(op, t):
		s.Unsupported(n)
	case op == nodes.Load:
		s.selectLoad(n)
	case op == nodes.Store:
		s.selectStore(n)
	case op == nodes.Select && s.Type(n).IsFloat() && s.selectByOrder(n):
	case vector:
		s.selectVector(n)
	case op == nodes.Select:
		s.selectSelect(n)
	case codegen.IsComparison(op):
		s.setIf(s.Value(n), s.Condition(n).Cond)
	case op >= nodes.SignExtend && op <= nodes.Reinterpret:
		s.selectConversion(n)
	case t.IsFloat():
		s.selectFloat(n)
	default:
		s.selectInteger(n)
	}
}

// sizeOf returns the size of the instructions that compute in type t. Narrow integers use doublewords.
func sizeOf(t nodes.Type) asm.Size {
	if t.IsVector() {
		return asm.Size(max(t.Size(), 16))
	}
	return asm.Size(max(t.Size(), 4))
}

// imm32 returns an integer constant that an instruction can hold.
func (s *selector) imm32(n nodes.ID) (int64, bool) {
	c, ok := s.Int(n)
	return c, ok && c == int64(int32(c))
}

// folds reports whether n is a load that can be the operand of an instruction which reads size bytes.
func (s *selector) folds(n nodes.ID, size asm.Size) bool {
	// Without VEX, a vector operand would have to be aligned.
	return s.OwnsLoad(n) && s.Type(n).Size() == int(size) && (size < asm.V128 || s.features.has(AVX2))
}

// emitFrom emits inst with the given operands and then n, of which it reads size bytes wherever they are.
func (s *selector) emitFrom(inst lir.Inst, n nodes.ID, size asm.Size, operands ...lir.Operand) {
	if s.folds(n, size) {
		s.Count(foldedLoad)
		inst.Flags &^= lir.Commutes
		s.emitAt(inst, n, operands...)
		return
	}
	var all [4]lir.Operand
	s.Emit(inst, append(append(all[:0], operands...), s.anywhere(s.Value(n), size))...)
}

// anywhere reads size bytes of v from a register or, if that is allowed, a slot.
func (s *selector) anywhere(v lir.Value, size asm.Size) lir.Operand {
	if size >= asm.V128 && !s.features.has(AVX2) {
		return lir.Use(v)
	}
	return lir.UseAny(v)
}

// loadLast returns the arguments of n. If they commute and one is a load that folds, it comes second.
func (s *selector) loadLast(n nodes.ID, size asm.Size) (x, y nodes.ID, flags lir.Flags) {
	x, y = s.Args(n)
	if !s.Is(n, nodes.Commutative) {
		return x, y, 0
	}
	if s.folds(x, size) && !s.folds(y, size) && s.Op(y) != nodes.Const {
		x, y = y, x
	}
	return x, y, lir.Commutes
}

// apply returns the result of a two-address instruction on x, with an immediate if inst has one.
func (s *selector) apply(inst lir.Inst, x lir.Value) lir.Value {
	result := s.Temp(nodes.I64)
	s.Emit(inst, lir.DefTied(result), lir.Use(x))
	return result
}
