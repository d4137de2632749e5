package amd64

import (
	"math/bits"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// zeroByte is the index for which PSHUFB gives zero.
const zeroByte = 0x80

var permutations = laneFamily{asm.VPERMB, asm.VPERMW, asm.VPERMD, asm.VPERMVQ}

func (s *selector) shuffle(t nodes.Type, x lir.Value, indices nodes.ID) lir.Value {
	if is512(t) {
		return s.combine(permutations.of(t), t, s.Value(indices), x)
	}
	if s.hasConstantLanes(indices) {
		s.Count(constantShuffle)
		return s.permute(t, x, indices)
	}
	ints, width := t.Integers(), laneBytes(t)
	if t.Size() > 16 && width == 4 {
		return s.combine(asm.VPERMD, t, s.Value(indices), x)
	}
	// Each lane's index becomes the offsets of its bytes.
	offsets := s.withConstant(nodes.And, ints, s.Value(indices), uint64(t.Lanes()-1))
	if width > 1 {
		offsets = s.shiftBy(nodes.Shl, ints, offsets, bits.TrailingZeros(uint(width)))
		offsets = s.combine(asm.PSHUFB, t, offsets, s.table(t, func(i int) byte { return byte(i % 16 & -width) }))
		offsets = s.withConstant(nodes.Or, ints, offsets, 0x07060504_03020100)
	}
	if t.Size() <= 16 {
		return s.combine(asm.PSHUFB, t, x, offsets)
	}
	// PSHUFB stays within halves. So both are tried, and bit 4 of the offset, moved to the top, chooses.
	from := func(quadwords int64) lir.Value {
		return s.combine(asm.PSHUFB, t, s.transform(immediate(asm.VPERMQ, asm.V256, quadwords), t, x), offsets)
	}
	return s.blend(ints, s.shiftBy(nodes.Shl, withLanes(t, nodes.I16), offsets, 3), from(0b11_10_11_10), from(0b01_00_01_00))
}

// permute is a shuffle by constant indices.
func (s *selector) permute(t nodes.Type, x lir.Value, indices nodes.ID) lir.Value {
	width := laneBytes(t)
	source := func(i int) int { return int(s.constantByte(indices, i&-width))%t.Lanes()*width + i%width }
	crossing := 0
	for i := range t.Size() {
		crossing += (source(i) ^ i) / 16
	}
	if crossing > 0 && width >= 4 {
		dwords := s.table(t, func(i int) byte { return byte(source(i&-4) / 4) }) // only the lowest bits count
		return s.combine(asm.VPERMD, t, dwords, x)
	}
	pick := func(from lir.Value, crosses int) lir.Value {
		return s.combine(asm.PSHUFB, t, from, s.table(t, func(i int) byte {
			if (source(i)^i)/16 != crosses {
				return zeroByte
			}
			return byte(source(i) % 16)
		}))
	}
	if crossing == 0 {
		return pick(x, 0)
	}
	crossed := pick(s.transform(immediate(asm.VPERMQ, asm.V256, 0b01_00_11_10), t, x), 1)
	if crossing == t.Size() {
		return crossed
	}
	return s.combine(asm.POR, t, pick(x, 0), crossed)
}
