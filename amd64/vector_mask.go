package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// The mask of a 512-bit vector is in a mask register, with any bits above its lanes. Narrower masks are vectors.

var (
	signedCompares   = laneFamily{asm.VPCMPB, asm.VPCMPW, asm.VPCMPD, asm.VPCMPQ}
	unsignedCompares = laneFamily{asm.VPCMPUB, asm.VPCMPUW, asm.VPCMPUD, asm.VPCMPUQ}
	maskBlends       = laneFamily{asm.VPBLENDMB, asm.VPBLENDMW, asm.VPBLENDMD, asm.VPBLENDMQ}
	maskedMoves      = laneFamily{asm.VMOVDQU8, asm.VMOVDQU16, asm.VMOVDQU32, asm.VMOVDQU64}
	masksToVectors   = laneFamily{asm.VPMOVM2B, asm.VPMOVM2W, asm.VPMOVM2D, asm.VPMOVM2Q}
	vectorsToMasks   = laneFamily{asm.VPMOVB2M, asm.VPMOVW2M, asm.VPMOVD2M, asm.VPMOVQ2M}
	masksToIntegers  = laneFamily{asm.KMOVRQ, asm.KMOVRD, asm.KMOVRW, asm.KMOVRB}

	maskLogic = [...]asm.Op{nodes.And: asm.KANDQ, nodes.Or: asm.KORQ, nodes.Xor: asm.KXORQ, nodes.Eq: asm.KXNORQ}

	// anyMask is a type for a mask register.
	anyMask = nodes.I8.Vector(64).Mask()
)

func is512(t nodes.Type) bool { return t.Size() == int(asm.V512) }

// InMaskRegister reports whether values of type t are in mask registers.
func (s *selector) InMaskRegister(t nodes.Type) bool {
	return t.IsMask() && is512(t) && s.features.has(AVX512)
}

// MaskToVector returns a mask of type t as lanes of all ones or all zeros.
func (s *selector) MaskToVector(t nodes.Type, mask lir.Value) lir.Value {
	if !is512(t) {
		return mask
	}
	return s.transform(plain(masksToVectors.of(t), asm.V512), t.Integers(), mask)
}

// vectorOf returns a node's value in a vector register, even if it is a mask.
func (s *selector) vectorOf(n nodes.ID) lir.Value {
	if t := s.Type(n); t.IsMask() {
		return s.MaskToVector(t, s.Value(n))
	}
	return s.Value(n)
}

func (s *selector) vectorToMask(t nodes.Type, x lir.Value) lir.Value {
	return s.transform(plain(vectorsToMasks.of(t), vectorSize(t)), anyMask, x)
}

// comparison512 returns the instruction for an Eq, Lt or Below of integers into a mask register.
func comparison512(op nodes.Op, t nodes.Type) lir.Inst {
	const equal, less = 0, 1
	switch op {
	case nodes.Lt:
		return immediate(signedCompares.of(t), asm.V512, less)
	case nodes.Below:
		return immediate(unsignedCompares.of(t), asm.V512, less)
	}
	return immediate(signedCompares.of(t), asm.V512, equal)
}

// selectMaskLogic selects a lanewise op whose arguments are all in mask registers.
func (s *selector) selectMaskLogic(n nodes.ID) lir.Value {
	combine := func(op asm.Op, x, y nodes.ID) lir.Value {
		result := s.Temp(anyMask)
		s.Emit(plain(op, asm.NoSize), lir.Def(result), s.Use(x), s.Use(y))
		return result
	}
	x := s.Arg(n, 0)
	switch op := s.Op(n); {
	case op == nodes.Not:
		return s.transform(plain(asm.KNOTQ, asm.NoSize), anyMask, s.Value(x))
	case op == nodes.Select:
		result, then, otherwise := s.Temp(anyMask), combine(asm.KANDQ, x, s.Arg(n, 1)), combine(asm.KANDNQ, x, s.Arg(n, 2))
		s.Emit(plain(asm.KORQ, asm.NoSize), lir.Def(result), lir.Use(then), lir.Use(otherwise))
		return result
	case op == nodes.And && s.Owns(s.Arg(n, 1), nodes.Not):
		return combine(asm.KANDNQ, s.Arg(s.Arg(n, 1), 0), x)
	default:
		return combine(maskLogic[op], x, s.Arg(n, 1))
	}
}

func (s *selector) selectMaskedAccess(n nodes.ID) {
	t, mask := s.AccessType(n), s.Value(s.Arg(n, s.NumArgs(n)-1))
	if t.Size() < 16 { // the rest of the register must not select anything
		mask = s.combine(asm.PAND, t, mask, s.table(t, func(i int) byte { return byte(min(0, max(-1, i-t.Size()))) }))
	}
	isLoad := s.Op(n) == nodes.LoadMasked
	if !s.features.has(AVX512) {
		inst := plain(asm.VPMASKMOVD, vectorSize(t))
		if isLoad {
			s.emitAt(inst, n, lir.Def(s.Value(n)), lir.Use(mask))
		} else {
			s.emitInto(inst, n, lir.Use(mask), s.Use(s.Arg(n, 2)))
		}
		return
	}
	if !is512(t) {
		mask = s.vectorToMask(t, mask)
	}
	inst := plain(maskedMoves.of(t), vectorSize(t))
	inst.Op += withMask
	if isLoad {
		s.emitAt(inst, n, lir.Def(s.Value(n)), lir.Use(mask))
	} else {
		s.emitInto(inst, n, s.Use(s.Arg(n, 2)), lir.Use(mask))
	}
}

// testLanes sets the flags by whether a mask is empty, if that is cheaper than gathering its bits, as it is for words.
func (s *selector) testLanes(mask nodes.ID) bool {
	t := s.Type(mask)
	if is512(t) || laneBytes(t) != 2 || t.Size() != int(vectorSize(t)) {
		return false
	}
	signs := s.maskBits(withLanes(t, nodes.I8), s.Value(mask))
	s.Emit(plain(asm.TEST, asm.Dword), lir.Use(signs), lir.Use(signs))
	return true
}
