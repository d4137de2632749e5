package amd64

import (
	"math"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// arithmetic returns the instruction for an op that has one in every form, or 0.
func arithmetic(op nodes.Op) asm.Op {
	switch op {
	case nodes.Add:
		return asm.ADD
	case nodes.Sub:
		return asm.SUB
	case nodes.And:
		return asm.AND
	case nodes.Or:
		return asm.OR
	case nodes.Xor:
		return asm.XOR
	}
	return 0
}

func (s *selector) selectInteger(n nodes.ID) {
	t := s.Type(n)
	result, size := s.Value(n), sizeOf(t)
	op := s.Op(n)
	if (op == nodes.Add || op == nodes.Sub) && s.selectCarry(n, size) || t == nodes.I64 && s.selectWholeProduct(n) {
		return
	}
	switch op {
	case nodes.Add:
		s.selectAdd(n, size)
	case nodes.And:
		s.selectAnd(n, size)
	case nodes.Sub, nodes.Or, nodes.Xor:
		s.selectArithmetic(n, arithmetic(op), size)
	case nodes.Mul:
		s.selectMultiply(n, size)
	case nodes.MulHigh, nodes.UMulHigh:
		s.selectMultiplyHigh(n, op == nodes.MulHigh)
	case nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem:
		s.selectDivide(n, op == nodes.Div || op == nodes.Rem, op == nodes.Rem || op == nodes.URem)
	case nodes.Neg:
		s.Emit(plain(asm.NEG, size), lir.DefTied(result), s.Use(s.Arg(n, 0)))
	case nodes.Not:
		s.selectNot(n, size)
	case nodes.Abs:
		x := s.Value(s.Arg(n, 0))
		s.moveIf(result, lir.Cond(asm.Sign), size, s.apply(plain(asm.NEG, asm.Size(t.Size())), x), x)
	case nodes.Min, nodes.Max, nodes.UMin, nodes.UMax:
		x, y := s.Args(n)
		s.emitExtreme(result, op, t, s.Value(x), s.Value(y))
	case nodes.Shl, nodes.Shr, nodes.UShr, nodes.Rol:
		s.selectShift(n)
	default:
		s.selectBits(n)
	}
}

func (s *selector) selectArithmetic(n nodes.ID, op asm.Op, size asm.Size) {
	x, y, flags := s.loadLast(n, size)
	if c, ok := s.imm32(y); ok {
		s.Emit(immediate(op, size, c), lir.DefTied(s.Value(n)), s.Use(x))
		return
	}
	s.emitFrom(flagged(plain(op, size), flags), y, size, lir.DefTied(s.Value(n)), s.Use(x))
}

// scaled reads n as x<<shift, if an address can do that shift.
func (s *selector) scaled(n nodes.ID) (x nodes.ID, shift int64) {
	if s.Owns(n, nodes.Shl) {
		if c, ok := s.Int(s.Arg(n, 1)); ok && c >= 1 && c <= maxScaleShift {
			return s.Arg(n, 0), c
		}
	}
	return n, 0
}

func (s *selector) selectAdd(n nodes.ID, size asm.Size) {
	result := s.Value(n)
	x, y, _ := s.loadLast(n, size)
	offset, hasOffset := s.imm32(y)
	if hasOffset {
		if index, shift := s.scaled(x); shift == 1 {
			s.Count(scaledAdd)
			s.emitLEA(result, size, s.Value(index), s.Value(index), 0, offset)
			return
		} else if shift > 1 {
			s.Count(scaledAdd)
			s.emitLEA(result, size, lir.NoValue, s.Value(index), shift, offset)
			return
		}
		if !s.Owns(x, nodes.Add) || s.folds(s.Arg(x, 0), size) || s.folds(s.Arg(x, 1), size) {
			s.Emit(lir.Inst{Op: opAdd, Code: uint16(asm.ADD), Size: uint8(size), Imm: offset}, lir.DefReuse(result), s.Use(x))
			return
		}
		s.Count(threeWayAdd)
		x, y = s.Args(x)
	} else {
		offset = 0
	}
	if _, shift := s.scaled(x); shift > 0 {
		x, y = y, x
	}
	switch index, shift := s.scaled(y); {
	case shift > 0:
		s.Count(scaledAdd)
		fallthrough
	case hasOffset:
		s.emitLEA(result, size, s.Value(x), s.Value(index), shift, offset)
	case s.folds(y, size):
		s.selectArithmetic(n, asm.ADD, size)
	default:
		inst := lir.Inst{Op: opAdd, Code: uint16(asm.ADD), Size: uint8(size), Flags: lir.Commutes}
		s.Emit(inst, lir.DefReuse(result), s.Use(x), lir.UseAny(s.Value(y)))
	}
}

// selectCarry selects n if it adds or subtracts the outcome of an unsigned comparison, which is the carry flag.
func (s *selector) selectCarry(n nodes.ID, size asm.Size) bool {
	x, y := s.Args(n)
	if s.Op(n) == nodes.Add && !s.isCarry(y) {
		x, y = y, x
	}
	if !s.isCarry(y) {
		return false
	}
	s.Count(addedCarry)
	below, op := s.Arg(y, 0), asm.ADC
	if s.Op(n) == nodes.Sub {
		op = asm.SBB
	}
	width := asm.Size(s.Type(s.Arg(below, 0)).Size())
	if c, ok := s.imm32(s.Arg(below, 1)); ok {
		s.Emit(immediate(asm.CMP, width, c), lir.UseAny(s.Value(s.Arg(below, 0))))
	} else {
		s.emitFrom(plain(asm.CMP, width), s.Arg(below, 1), width, s.Use(s.Arg(below, 0)))
	}
	s.Emit(flagged(immediate(op, size, 0), lir.ReadsFlags), lir.DefTied(s.Value(n)), s.Use(x))
	return true
}

func (s *selector) isCarry(n nodes.ID) bool {
	return s.Owns(n, nodes.ZeroExtend) && s.Op(s.Arg(n, 0)) == nodes.Below
}

// selectWholeProduct selects n if it is one half of an unsigned product whose other half is wanted too.
func (s *selector) selectWholeProduct(n nodes.ID) bool {
	op := s.Op(n)
	if op != nodes.Mul && op != nodes.UMulHigh {
		return false
	}
	high, deferred := s.Pair(n, nodes.Mul+nodes.UMulHigh-op)
	if high == lir.NoValue {
		return deferred
	}
	s.Count(wholeProduct)
	low := s.Value(n)
	if op == nodes.UMulHigh {
		low, high = high, low
	}
	x, y := s.Args(n)
	inst := lir.Inst{Op: opWide, Code: uint16(asm.MUL), Size: 8}
	s.Emit(inst, lir.DefFixed(high, rdx), lir.UseFixed(s.Value(y), rax), lir.UseAny(s.Value(x)), lir.DefFixed(low, rax))
	return true
}

func (s *selector) selectAnd(n nodes.ID, size asm.Size) {
	result := s.Value(n)
	x, y := s.Args(n)
	if mask, ok := s.Constant(y); ok && mask <= math.MaxUint32 {
		for t := nodes.I8; t < s.Type(n); t++ {
			if mask == t.Truncate(math.MaxUint64) {
				s.Count(maskByExtension)
				s.Extend(result, s.Value(x), t, false)
				return
			}
		}
		s.Emit(immediate(asm.AND, asm.Dword, int64(int32(mask))), lir.DefTied(result), s.Use(x))
		return
	}
	if s.features.has(BMI1) && s.Type(n) != nodes.Bool && (s.selectBitTrick(n, x, y) || s.selectBitTrick(n, y, x)) {
		return
	}
	s.selectArithmetic(n, asm.AND, size)
}

// selectBitTrick selects n, which is x & y, if x is ^z, -y or y-1.
func (s *selector) selectBitTrick(n, x, y nodes.ID) bool {
	result, size := lir.Def(s.Value(n)), sizeOf(s.Type(n))
	switch {
	case s.Owns(x, nodes.Not):
		s.Count(andNot)
		s.emitFrom(plain(asm.ANDN, size), y, size, result, s.Use(s.Arg(x, 0)))
	case s.Owns(x, nodes.Neg) && s.Arg(x, 0) == y:
		s.Count(lowestBit)
		s.emitFrom(plain(asm.BLSI, size), y, size, result)
	case s.Owns(x, nodes.Add) && s.Arg(x, 0) == y && s.IsInt(s.Arg(x, 1), -1):
		s.Count(lowestBit)
		s.emitFrom(plain(asm.BLSR, size), y, size, result)
	default:
		return false
	}
	return true
}

func (s *selector) selectNot(n nodes.ID, size asm.Size) {
	x := s.Arg(n, 0)
	switch {
	case s.Type(n) != nodes.Bool:
		s.Emit(plain(asm.NOT, size), lir.DefTied(s.Value(n)), s.Use(x))
	case codegen.IsComparison(s.Op(x)):
		s.setIf(s.Value(n), s.Condition(x).Cond.Not())
	default:
		s.Emit(immediate(asm.XOR, size, 1), lir.DefTied(s.Value(n)), s.Use(x))
	}
}

func (s *selector) selectMultiply(n nodes.ID, size asm.Size) {
	x, y := s.Args(n)
	switch c, ok := s.imm32(y); {
	case !ok:
		s.selectArithmetic(n, asm.IMUL, size)
	case c == 3 || c == 5 || c == 9:
		s.Count(multiplyByLEA)
		s.emitLEA(s.Value(n), size, s.Value(x), s.Value(x), c/4+1, 0)
	default:
		s.emitFrom(immediate(asm.IMUL3, size, c), x, size, lir.Def(s.Value(n)))
	}
}

func (s *selector) selectMultiplyHigh(n nodes.ID, signed bool) {
	t, result := s.Type(n), s.Value(n)
	x, y := s.Args(n)
	if t == nodes.I64 {
		inst := lir.Inst{Op: opWide, Code: uint16(asm.MUL), Size: 8}
		if signed {
			inst.Code = uint16(asm.IMUL1)
		}
		if s.Op(y) == nodes.Const { // RAX is destroyed, and a constant is the cheaper to have again
			x, y = y, x
		}
		s.Emit(inst, lir.DefFixed(result, rdx), lir.UseFixed(s.Value(x), rax), lir.UseAny(s.Value(y)), lir.Kill(rax))
		return
	}
	product := s.Temp(nodes.I64)
	if c, ok := s.Int(y); ok && (signed || c >= 0) {
		s.Emit(immediate(asm.IMUL3, asm.Qword, c), lir.Def(product), lir.UseAny(s.extended(x, signed, asm.Qword)))
	} else {
		wideX, wideY := s.extended(x, signed, asm.Qword), s.extended(y, signed, asm.Qword)
		s.Emit(flagged(plain(asm.IMUL, asm.Qword), lir.Commutes), lir.DefTied(product), lir.Use(wideX), lir.UseAny(wideY))
	}
	s.Emit(immediate(asm.SHR, asm.Qword, int64(t.Width())), lir.DefTied(result), lir.Use(product))
}

var otherOutcome = [...]nodes.Op{nodes.Div: nodes.Rem, nodes.Rem: nodes.Div, nodes.UDiv: nodes.URem, nodes.URem: nodes.UDiv}

func (s *selector) selectDivide(n nodes.ID, signed, remainder bool) {
	twin, deferred := s.Pair(n, otherOutcome[s.Op(n)])
	if deferred {
		s.Count(wholeDivision)
		return
	}
	t := s.Type(n)
	size := sizeOf(t)
	inst := lir.Inst{Op: opDivide, Code: uint16(asm.DIV), Size: uint8(size)}
	if signed {
		inst.Code = uint16(asm.IDIV)
		minusOne, lowest := t.Truncate(math.MaxUint64), signBit(t)
		if t.Size() >= 4 && s.ArgStamp(n, 0).Contains(lowest) && s.ArgStamp(n, 1).Contains(minusOne) {
			inst.Imm = 1
		} else {
			s.Count(uncheckedDivision)
		}
	}
	result, other := rax, rdx
	if remainder {
		result, other = rdx, rax
	}
	x, y := s.extended(s.Arg(n, 0), signed, size), s.extended(s.Arg(n, 1), signed, size)
	rest := lir.Kill(other)
	if twin != lir.NoValue {
		rest = lir.DefFixed(twin, other)
	}
	s.Emit(inst, lir.DefFixed(s.Value(n), result), lir.UseFixed(x, rax), lir.UseAny(y), rest)
}

// emitExtreme defines result as the Min, Max, UMin or UMax of x and y.
func (s *selector) emitExtreme(result lir.Value, op nodes.Op, t nodes.Type, x, y lir.Value) {
	replace := asm.Greater
	switch op {
	case nodes.Max:
		replace = asm.Less
	case nodes.UMin:
		replace = asm.Above
	case nodes.UMax:
		replace = asm.Below
	}
	s.Emit(plain(asm.CMP, asm.Size(t.Size())), lir.Use(x), lir.UseAny(y))
	s.moveIf(result, lir.Cond(replace), sizeOf(t), x, y)
}
