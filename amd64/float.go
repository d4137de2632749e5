package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// A floatFamily is an instruction for one F32, one F64, a vector of F32 and a vector of F64.
type floatFamily [4]asm.Op

var (
	floatOps = [...]floatFamily{
		nodes.Add:  {asm.ADDSS, asm.ADDSD, asm.ADDPS, asm.ADDPD},
		nodes.Sub:  {asm.SUBSS, asm.SUBSD, asm.SUBPS, asm.SUBPD},
		nodes.Mul:  {asm.MULSS, asm.MULSD, asm.MULPS, asm.MULPD},
		nodes.Div:  {asm.DIVSS, asm.DIVSD, asm.DIVPS, asm.DIVPD},
		nodes.Min:  {asm.MINSS, asm.MINSD, asm.MINPS, asm.MINPD},
		nodes.Max:  {asm.MAXSS, asm.MAXSD, asm.MAXPS, asm.MAXPD},
		nodes.Sqrt: {asm.SQRTSS, asm.SQRTSD, asm.SQRTPS, asm.SQRTPD},
		nodes.FMA:  {asm.VFMADD231SS, asm.VFMADD231SD, asm.VFMADD231PS, asm.VFMADD231PD},
	}
	floatRound   = floatFamily{asm.ROUNDSS, asm.ROUNDSD, asm.ROUNDPS, asm.ROUNDPD}
	floatCompare = floatFamily{asm.CMPSS, asm.CMPSD, asm.CMPPS, asm.CMPPD}

	// The rounding modes, with the bit that keeps quiet about inexact results.
	roundings = [...]int64{nodes.RoundEven: 8, nodes.Floor: 9, nodes.Ceil: 10, nodes.Trunc: 11}
	// The predicates of CMPPS.
	floatPredicates = [...]int64{nodes.Eq: 0, nodes.Lt: 1, nodes.Le: 2}
)

const unordered = 3

func (f *floatFamily) of(t nodes.Type) asm.Op {
	if t.IsVector() {
		return byFloat(t, f[2], f[3])
	}
	return byFloat(t, f[0], f[1])
}

func byFloat(t nodes.Type, single, double asm.Op) asm.Op {
	if t.Lane() == nodes.F32 {
		return single
	}
	return double
}

// simd returns the encoding of an SSE instruction that this CPU is to use.
func (s *selector) simd(op asm.Op) asm.Op {
	if s.features.has(AVX2) {
		return op.VEX()
	}
	return op
}

// dyadic adapts an SSE instruction that reads its destination to this CPU, and returns its definition of result.
func (s *selector) dyadic(inst *lir.Inst, result lir.Value) lir.Operand {
	if !s.features.has(AVX2) {
		return lir.DefTied(result)
	}
	inst.Code = uint16(asm.Op(inst.Code).VEX())
	return lir.Def(result)
}

func (s *selector) emitDyadic(inst lir.Inst, result, x lir.Value, y lir.Operand) {
	def := s.dyadic(&inst, result)
	s.Emit(inst, def, lir.Use(x), y)
}

// combine returns what an SSE instruction makes of x and y, which have type t.
func (s *selector) combine(op asm.Op, t nodes.Type, x, y lir.Value) lir.Value {
	result := s.Temp(t)
	s.emitDyadic(plain(op, vectorSize(t)), result, x, s.second(t, y))
	return result
}

// second reads y for an instruction that may read all of a register, which a scalar's slot could not stand for.
func (s *selector) second(t nodes.Type, y lir.Value) lir.Operand {
	if !t.IsVector() {
		return lir.Use(y)
	}
	return s.anywhere(y, vectorSize(t))
}

// vectorSize returns the size of the register that holds a float or a vector.
func vectorSize(t nodes.Type) asm.Size { return asm.Size(max(t.Size(), 16)) }

// selectDyadic selects one SSE instruction for a node with two arguments.
func (s *selector) selectDyadic(n nodes.ID, inst lir.Inst, result lir.Value) {
	size := sizeOf(s.Type(s.Arg(n, 0)))
	x, y, flags := s.loadLast(n, size)
	inst.Flags |= flags
	def := s.dyadic(&inst, result)
	s.emitFrom(inst, y, size, def, s.Use(x))
}

// selectFloat selects arithmetic on floats and vectors of them.
func (s *selector) selectFloat(n nodes.ID) {
	t, result, x := s.Type(n), s.Value(n), s.Arg(n, 0)
	size := vectorSize(t)
	switch op := s.Op(n); op {
	case nodes.Add, nodes.Sub, nodes.Mul, nodes.Div:
		s.selectDyadic(n, plain(floatOps[op].of(t), size), result)
	case nodes.Neg, nodes.Abs:
		logic, bits := asm.XORPS, signBit(t)
		if op == nodes.Abs {
			logic, bits = asm.ANDPS, bits-1
		}
		mask := s.Const(withLanes(t, t.Lane()), bits)
		s.emitDyadic(plain(logic, size), result, s.Value(x), s.anywhere(mask, size))
	case nodes.Sqrt:
		s.emitFloatUnary(plain(floatOps[op].of(t), size), result, x)
	case nodes.Floor, nodes.Ceil, nodes.Trunc, nodes.RoundEven:
		s.emitFloatUnary(immediate(floatRound.of(t), size, roundings[op]), result, x)
	case nodes.FMA:
		y := s.Arg(n, 1)
		if s.folds(x, sizeOf(t)) {
			x, y = y, x
		}
		s.emitFrom(plain(floatOps[op].of(t), size), y, sizeOf(t), lir.DefTied(result), s.Use(s.Arg(n, 2)), s.Use(x))
	case nodes.Min, nodes.Max:
		s.selectFloatExtreme(n)
	default:
		s.Unsupported(n)
	}
}

func (s *selector) emitFloatUnary(inst lir.Inst, result lir.Value, x nodes.ID) {
	if !s.Type(x).IsVector() { // the rest of the register comes from x, so that it waits for nothing else
		s.emitDyadic(inst, result, s.Value(x), s.Use(x))
		return
	}
	inst.Code = uint16(s.simd(asm.Op(inst.Code)))
	s.emitFrom(inst, x, asm.Size(inst.Size), lir.Def(result))
}

// selectFloatExtreme mends the instruction, which answers with its second operand for a NaN or two zeros.
func (s *selector) selectFloatExtreme(n nodes.ID) {
	t, x, y := s.Type(n), s.Value(s.Arg(n, 0)), s.Value(s.Arg(n, 1))
	op, signs := floatOps[s.Op(n)].of(t), asm.ORPS
	if s.Op(n) == nodes.Max {
		signs = asm.ANDPS
	}
	ordered := s.combine(signs, t, s.combine(op, t, x, y), s.combine(op, t, y, x))
	if !s.ArgStamp(n, 0).CanBeNaN() && !s.ArgStamp(n, 1).CanBeNaN() {
		s.Alias(s.Value(n), ordered)
		return
	}
	isNaN := s.floatMask(t, unordered, x, y)
	s.emitBlend(s.Value(n), t, isNaN, s.combine(floatOps[nodes.Add].of(t), t, x, y), ordered)
}

// selectByOrder covers a < b ? a : b and a > b ? a : b, which is just what the instructions for extremes do.
func (s *selector) selectByOrder(n nodes.ID) bool {
	t, c, then, otherwise := s.Type(n), s.Arg(n, 0), s.Arg(n, 1), s.Arg(n, 2)
	if s.Op(c) != nodes.Lt {
		return false
	}
	op := nodes.Min
	if low, high := s.Args(c); low == otherwise && high == then {
		op = nodes.Max
	} else if low != then || high != otherwise {
		return false
	}
	s.Count(orderedChoice)
	s.Alias(s.Value(n), s.combine(floatOps[op].of(t), t, s.Value(then), s.Value(otherwise)))
	return true
}

func floatComparison(t nodes.Type, predicate int64) lir.Inst {
	if is512(t) {
		return immediate(byFloat(t, asm.VCMPKPS, asm.VCMPKPD), asm.V512, predicate)
	}
	return immediate(floatCompare.of(t), vectorSize(t), predicate)
}

func (s *selector) floatMask(t nodes.Type, predicate int64, x, y lir.Value) lir.Value {
	maskType := t
	if t.IsVector() {
		maskType = t.Mask()
	}
	mask := s.Temp(maskType)
	s.emitDyadic(floatComparison(t, predicate), mask, x, s.second(t, y))
	return mask
}

// emitFloatMask defines mask as all ones where the comparison c holds.
func (s *selector) emitFloatMask(mask lir.Value, c nodes.ID) {
	t := s.Type(s.Arg(c, 0))
	s.selectDyadic(c, floatComparison(t, floatPredicates[s.Op(c)]), mask)
}

// emitBlend defines result as then where mask is all ones, and as otherwise where it is zero.
func (s *selector) emitBlend(result lir.Value, t nodes.Type, mask, then, otherwise lir.Value) {
	if !s.features.has(AVX2) {
		s.Alias(result, s.combine(asm.ORPS, t, s.combine(asm.ANDPS, t, then, mask), s.combine(asm.ANDNPS, t, mask, otherwise)))
		return
	}
	if is512(t) {
		inst := plain(maskBlends.of(t), asm.V512)
		inst.Op += withMask
		s.Emit(inst, lir.Def(result), lir.Use(otherwise), lir.UseAny(then), lir.Use(mask))
		return
	}
	blend := asm.VPBLENDVB
	if t.IsFloat() {
		blend = byFloat(t, asm.VBLENDVPS, asm.VBLENDVPD)
	}
	s.Emit(plain(blend, vectorSize(t)), lir.Def(result), lir.Use(otherwise), s.second(t, then), lir.Use(mask))
}
