package amd64

import (
	"math/bits"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

var relations = [...]asm.Cond{
	codegen.Equal: asm.Equal, codegen.NotEqual: asm.NotEqual,
	codegen.Less: asm.Less, codegen.GreaterEqual: asm.GreaterEqual, codegen.Greater: asm.Greater, codegen.LessEqual: asm.LessEqual,
	codegen.Below: asm.Below, codegen.AboveEqual: asm.AboveEqual, codegen.Above: asm.Above, codegen.BelowEqual: asm.BelowEqual,
}

// Condition sets the flags by the Bool c.
func (s *selector) Condition(c nodes.ID) codegen.Test {
	switch op := s.Op(c); {
	case !codegen.IsComparison(op):
		s.Emit(plain(asm.TEST, asm.Byte), s.Use(c), s.Use(c))
		return codegen.Test{Cond: lir.Cond(asm.NotEqual)}
	case op >= nodes.AddOverflows:
		return codegen.Test{Cond: lir.Cond(s.checkOverflow(c))}
	case s.Type(s.Arg(c, 0)).IsFloat():
		return codegen.Test{Cond: s.compareFloats(c)}
	}
	return codegen.Test{Cond: lir.Cond(s.compareIntegers(c))}
}

func (s *selector) compareIntegers(c nodes.ID) asm.Cond {
	x, r, y := s.Comparison(c)
	size := asm.Size(s.Type(x).Size())
	imm, isImm := s.imm32(y)
	if isImm && imm == 0 && r == codegen.Equal {
		if cond, ok := s.testForZero(x, size); ok {
			return cond
		}
	}
	switch {
	case isImm && s.folds(x, size) && size != asm.Word: // a 16-bit immediate stalls the decoder
		s.Count(comparedMemory)
		s.emitInto(immediate(asm.CMP, size, imm), x)
	case isImm && imm == 0:
		s.Emit(plain(asm.TEST, size), s.Use(x), s.Use(x))
	case isImm && size == asm.Word && s.Op(x) == nodes.Load && (r == codegen.Equal || r >= codegen.Below):
		s.Emit(immediate(asm.CMP, asm.Dword, int64(uint16(imm))), lir.UseAny(s.Value(x))) // it has zeros above it
	case isImm:
		s.Emit(immediate(asm.CMP, size, imm), lir.UseAny(s.Value(x)))
	case s.folds(x, size) && !s.folds(y, size):
		s.Count(comparedMemory)
		s.emitInto(plain(asm.CMP, size), x, s.Use(y))
	default:
		s.emitFrom(plain(asm.CMP, size), y, size, s.Use(x))
	}
	return relations[r]
}

// testForZero sets the flags by whether n is zero without computing it, if it can.
func (s *selector) testForZero(n nodes.ID, size asm.Size) (asm.Cond, bool) {
	if s.Owns(n, nodes.MaskBits) && s.testLanes(s.Arg(n, 0)) {
		return asm.Equal, true
	}
	if !s.Owns(n, nodes.And) {
		return 0, false
	}
	x, y := s.Args(n)
	if whole, bit, ok := s.singleBit(x, y); ok && size >= asm.Dword {
		s.Count(testedBit)
		s.Emit(plain(asm.BT, size), s.Use(whole), s.Use(bit))
		return asm.AboveEqual, true
	}
	mask, isConstant := s.Int(y)
	switch {
	case isConstant && mask == int64(int32(mask)):
		s.Emit(immediate(asm.TEST, size, mask), lir.UseAny(s.Value(x)))
	case isConstant && bits.OnesCount64(uint64(mask)) == 1:
		s.Count(testedBit)
		s.Emit(immediate(asm.BT, size, int64(bits.TrailingZeros64(uint64(mask)))), s.Use(x))
		return asm.AboveEqual, true
	default:
		s.Emit(plain(asm.TEST, size), lir.UseAny(s.Value(x)), s.Use(y))
	}
	s.Count(testedMask)
	return asm.Equal, true
}

// singleBit recognizes x & y as a test of one bit of a whole, at a variable position.
func (s *selector) singleBit(x, y nodes.ID) (whole, bit nodes.ID, ok bool) {
	isPower := func(n nodes.ID) bool { return s.Owns(n, nodes.Shl) && s.IsInt(s.Arg(n, 0), 1) }
	switch {
	case isPower(x):
		whole, bit = y, s.Arg(x, 1)
	case isPower(y):
		whole, bit = x, s.Arg(y, 1)
	case s.IsInt(y, 1) && (s.Owns(x, nodes.UShr) || s.Owns(x, nodes.Shr)):
		whole, bit = s.Arg(x, 0), s.Arg(x, 1)
	default:
		return nodes.None, nodes.None, false
	}
	return whole, bit, true
}

func (s *selector) compareFloats(c nodes.ID) lir.Cond {
	x, y := s.Arg(c, 0), s.Arg(c, 1)
	t := s.Type(x)
	// An unordered result looks like "below", so the operands change places and the test is for "above".
	s.emitFrom(plain(s.simd(byFloat(t, asm.UCOMISS, asm.UCOMISD)), asm.NoSize), x, asm.Size(t.Size()), s.Use(y))
	switch s.Op(c) {
	case nodes.Lt:
		return lir.Cond(asm.Above)
	case nodes.Le:
		return lir.Cond(asm.AboveEqual)
	}
	if x == y {
		return lir.Cond(asm.NoParity)
	}
	return floatEqual
}

func (s *selector) checkOverflow(c nodes.ID) asm.Cond {
	x, y := s.Args(c)
	t := s.Type(x)
	size, op := asm.Size(t.Size()), asm.ADD
	switch {
	case s.Op(c) == nodes.SubOverflows:
		s.emitFrom(plain(asm.CMP, size), y, size, s.Use(x))
		return asm.Overflow
	case s.Op(c) == nodes.MulOverflows && t == nodes.I8:
		// There is no such multiplication of bytes, but one of them moved to the top of a doubleword overflows alike.
		top, other := s.apply(immediate(asm.SHL, asm.Dword, 24), s.Value(x)), s.extended(y, true, asm.Dword)
		s.Emit(plain(asm.IMUL, asm.Dword), lir.DefTied(s.Temp(t)), lir.Use(top), lir.UseAny(other))
		return asm.Overflow
	case s.Op(c) == nodes.MulOverflows:
		op = asm.IMUL
	}
	if imm, ok := s.imm32(y); ok && op == asm.ADD {
		s.apply(immediate(op, size, imm), s.Value(x))
	} else {
		s.emitFrom(flagged(plain(op, size), lir.Commutes), y, size, lir.DefTied(s.Temp(t)), s.Use(x))
	}
	return asm.Overflow
}

// isSetByFlags reports whether setIf defines the value of n.
func (s *selector) isSetByFlags(n nodes.ID) bool {
	if s.Op(n) == nodes.Not {
		n = s.Arg(n, 0)
	}
	return codegen.IsComparison(s.Op(n))
}

// setIf defines all 64 bits of result as whether cond holds.
func (s *selector) setIf(result lir.Value, cond lir.Cond) {
	if cond >= floatEqual {
		s.moveIf(result, cond, asm.Dword, s.Const(nodes.I32, 0), s.Const(nodes.I32, 1))
		return
	}
	s.Emit(lir.Inst{Op: opSetIf, Cond: cond, Flags: lir.ReadsFlags}, lir.Def(result))
}

// moveIf defines result as then if cond holds, and else as otherwise.
func (s *selector) moveIf(result lir.Value, cond lir.Cond, size asm.Size, otherwise, then lir.Value) {
	switch cond {
	case floatEqual:
		s.moveIf(result, floatNotEqual, size, then, otherwise)
	case floatNotEqual:
		ordered := s.Temp(nodes.I64)
		s.moveIf(ordered, lir.Cond(asm.NotEqual), size, otherwise, then)
		s.moveIf(result, lir.Cond(asm.Parity), size, ordered, then)
	default:
		inst := lir.Inst{Op: opMoveIf, Cond: cond, Size: uint8(size)}
		s.Emit(flagged(inst, lir.ReadsFlags|lir.Reverses), lir.DefTied(result), lir.Use(otherwise), lir.UseAny(then))
	}
}

// joinsComparisons reports whether c is the And or Or of two, which two moves can then follow one at a time.
func (s *selector) joinsComparisons(c nodes.ID) bool {
	return (s.Owns(c, nodes.And) || s.Owns(c, nodes.Or)) && s.isSetByFlags(s.Arg(c, 0)) && s.isSetByFlags(s.Arg(c, 1))
}

func (s *selector) selectSelect(n nodes.ID) {
	t, result := s.Type(n), s.Value(n)
	c, negated := s.WithoutNot(s.Arg(n, 0))
	then, otherwise := s.Value(s.Arg(n, 1)), s.Value(s.Arg(n, 2))
	if negated {
		then, otherwise = otherwise, then
	}
	switch {
	case !t.IsFloat() && s.joinsComparisons(c):
		s.Count(chainedMoves)
		first, size := s.Temp(t), sizeOf(t)
		s.moveIf(first, s.Test(s.Arg(c, 0)).Cond, size, otherwise, then)
		if s.Op(c) == nodes.And {
			then = first
		} else {
			otherwise = first
		}
		s.moveIf(result, s.Test(s.Arg(c, 1)).Cond, size, otherwise, then)
	case !t.IsFloat():
		s.moveIf(result, s.Condition(c).Cond, sizeOf(t), otherwise, then)
	case s.features.has(AVX2) && codegen.IsComparison(s.Op(c)) && s.Type(s.Arg(c, 0)) == t:
		s.Count(blendedFloats)
		mask := s.Temp(t)
		s.emitFloatMask(mask, c)
		s.emitBlend(result, t, mask, then, otherwise)
	default:
		inst := lir.Inst{Op: opFloatSelect, Cond: s.Condition(c).Cond, Flags: lir.ReadsFlags | lir.Reverses}
		s.Emit(inst, lir.DefTied(result), lir.Use(otherwise), lir.UseAny(then))
	}
}
