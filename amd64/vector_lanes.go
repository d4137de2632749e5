package amd64

import (
	"math/bits"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

var (
	broadcasts  = laneFamily{asm.VPBROADCASTB, asm.VPBROADCASTW, asm.VPBROADCASTD, asm.VPBROADCASTQ}
	insertions  = laneFamily{asm.PINSRB, asm.PINSRW, asm.PINSRD, asm.PINSRQ}
	extractions = laneFamily{asm.PEXTRB, asm.PEXTRW, asm.PEXTRD, asm.PEXTRQ}
	interleaves = laneFamily{asm.PUNPCKLBW, asm.PUNPCKLWD, asm.PUNPCKLDQ, asm.PUNPCKLQDQ}
	signMasks   = laneFamily{asm.PMOVMSKB, asm.PMOVMSKB, asm.MOVMSKPS, asm.MOVMSKPD}
)

// half is a type for the upper or lower half of a 256-bit register.
var half = nodes.I64.Vector(2)

// selectLaneMove selects the ops that make vectors, take them apart or rearrange them. They work on masks as vectors.
func (s *selector) selectLaneMove(n nodes.ID) {
	if t := s.Type(n); s.InMaskRegister(t) {
		s.Alias(s.Value(n), s.vectorToMask(t, s.moveLanes(n, t.Integers())))
	} else {
		s.Alias(s.Value(n), s.moveLanes(n, t))
		s.maskCounts(n)
	}
}

func (s *selector) moveLanes(n nodes.ID, t nodes.Type) lir.Value {
	x, index := s.Arg(n, 0), int(s.Aux(n))
	from := s.Type(x)
	switch s.Op(n) {
	case nodes.Broadcast:
		return s.broadcast(t, x)
	case nodes.Lanes:
		if s.hasConstantLanes(n) {
			return s.table(t, func(i int) byte { return s.constantByte(n, i) })
		}
		return s.assemble(t, func(i int) lir.Value { return s.laneValue(s.Arg(n, i)) })
	case nodes.ExtractLane:
		lane := s.extractLane(from, s.vectorOf(x), index)
		if from.IsMask() {
			return s.apply(immediate(asm.AND, asm.Dword, 1), lane)
		}
		return lane
	case nodes.InsertLane:
		return s.insertLane(t, s.vectorOf(x), index, s.laneValue(s.Arg(n, 1)))
	case nodes.Part:
		return s.bytesFrom(s.vectorOf(x), index*t.Size())
	case nodes.Concat:
		return s.concat(t, s.Value(x), s.Value(s.Arg(n, 1)))
	case nodes.Shuffle:
		return s.shuffle(t, s.Value(x), s.Arg(n, 1))
	case nodes.Reduce:
		return s.reduce(nodes.Op(index), from, s.Value(x))
	case nodes.MaskBits:
		if s.Owns(x, nodes.Lt) && s.Type(s.Arg(x, 0)).IsInt() && s.isSplat(s.Arg(x, 1), 0) && !is512(from) {
			s.Count(gatheredSigns)
			x = s.Arg(x, 0)
		}
		return s.maskBits(from, s.Value(x))
	case nodes.MaskConvert:
		if laneBytes(t) < laneBytes(from) {
			return s.narrowLanes(t, from.Integers(), s.vectorOf(x))
		}
		return s.extendLanes(t, x, true)
	}
	return s.Value(x)
}

// laneValue returns a scalar as a lane holds it: a Bool as all ones or none.
func (s *selector) laneValue(n nodes.ID) lir.Value {
	if s.Type(n) == nodes.Bool {
		return s.extended(n, true, asm.Qword)
	}
	return s.Value(n)
}

func (s *selector) hasConstantLanes(n nodes.ID) bool {
	if s.Op(n) != nodes.Lanes {
		return s.Op(n) == nodes.Const
	}
	for i := range s.NumArgs(n) {
		if s.Op(s.Arg(n, i)) != nodes.Const {
			return false
		}
	}
	return true
}

// constantByte returns byte i of a vector with constant lanes, which repeats beyond its end.
func (s *selector) constantByte(n nodes.ID, i int) byte {
	t := s.Type(n)
	if s.Op(n) == nodes.Lanes {
		n = s.Arg(n, i/laneBytes(t)%t.Lanes())
	}
	if t.IsMask() {
		return -byte(s.Aux(n))
	}
	return byte(s.Aux(n) >> (i % laneBytes(t) * 8))
}

// toVector returns a vector whose first lane is the scalar x.
func (s *selector) toVector(lane nodes.Type, x lir.Value) lir.Value {
	if lane.IsFloat() {
		return x
	}
	return s.transform(plain(wordMove(lane), asm.NoSize), half, x)
}

// wordMove returns the instruction that moves a scalar between the two classes of register.
func wordMove(t nodes.Type) asm.Op {
	if t.Size() == 8 {
		return asm.MOVQ
	}
	return asm.MOVD
}

// storedLane returns the type of the scalars that go into and come out of a vector or a mask.
func storedLane(t nodes.Type) nodes.Type {
	if t.IsMask() {
		return t.Integers().Lane()
	}
	return t.Lane()
}

func (s *selector) broadcast(t nodes.Type, x nodes.ID) lir.Value {
	if c, ok := s.Constant(x); ok {
		if s.Type(x) == nodes.Bool {
			t, c = t.Integers(), -c
		}
		return s.Const(t, c)
	}
	if !s.features.has(AVX2) {
		last := laneBytes(t) - 1
		return s.combine(asm.PSHUFB, t, s.toVector(storedLane(t), s.laneValue(x)), s.table(t, func(i int) byte { return byte(i & last) }))
	}
	inst := plain(broadcasts.of(t), vectorSize(t))
	if !s.OwnsLoad(x) {
		return s.transform(inst, t, s.toVector(storedLane(t), s.laneValue(x)))
	}
	s.Count(broadcastLoad)
	result := s.Temp(t)
	s.emitAt(inst, x, lir.Def(result))
	return result
}

// assemble makes a vector of scalars, which it asks for in order.
func (s *selector) assemble(t nodes.Type, lane func(i int) lir.Value) lir.Value {
	if t.Size() > 16 {
		lanes := t.Lanes() / 2
		low := s.assemble(t.Vector(lanes), lane)
		return s.concat(t, low, s.assemble(t.Vector(lanes), func(i int) lir.Value { return lane(lanes + i) }))
	}
	vector := s.toVector(storedLane(t), lane(0))
	for i := 1; i < t.Lanes(); i++ {
		vector = s.insertLane(t, vector, i, lane(i))
	}
	return vector
}

func (s *selector) insertLane(t nodes.Type, vector lir.Value, i int, x lir.Value) lir.Value {
	if t.Size() > 16 {
		lanes := t.Lanes() / 2
		changed := s.insertLane(t.Vector(lanes), s.bytesFrom(vector, i/lanes*t.Size()/2), i%lanes, x)
		return s.insertHalf(t, vector, i/lanes, changed)
	}
	var inst lir.Inst
	switch {
	case t.Lane() == nodes.F32:
		inst = immediate(asm.INSERTPS, asm.NoSize, int64(i<<4))
	case t.Lane() == nodes.F64 && i == 0:
		inst = immediate(asm.BLENDPD, asm.V128, 1)
	case t.Lane() == nodes.F64:
		inst = plain(asm.UNPCKLPD, asm.V128)
	default:
		inst = immediate(insertions.of(t), asm.NoSize, int64(i))
	}
	result := s.Temp(t)
	s.emitDyadic(inst, result, vector, lir.Use(x))
	return result
}

func (s *selector) insertHalf(t nodes.Type, vector lir.Value, i int, x lir.Value) lir.Value {
	result, op := s.Temp(t), asm.VINSERTI128
	if is512(t) {
		op = asm.VINSERTI64X4
	}
	s.Emit(immediate(op, vectorSize(t), int64(i)), lir.Def(result), lir.Use(vector), lir.Use(x))
	return result
}

func (s *selector) upperHalf(x lir.Value) lir.Value {
	return s.transform(immediate(asm.VEXTRACTI128, asm.V256, 1), half, x)
}

// bytesFrom returns a vector that starts with the bytes of x from an offset to the end of that half or quarter.
func (s *selector) bytesFrom(x lir.Value, offset int) lir.Value {
	if offset&32 != 0 {
		x = s.transform(immediate(asm.VEXTRACTI64X4, asm.V512, 1), half.Vector(4), x)
	}
	if offset&16 != 0 {
		x = s.upperHalf(x)
	}
	if offset%16 != 0 {
		x = s.shiftRegister(asm.PSRLDQ, half, x, offset%16)
	}
	return x
}

// extractLane returns a lane as a scalar. An integer has zeros above it.
func (s *selector) extractLane(t nodes.Type, x lir.Value, i int) lir.Value {
	lane := storedLane(t)
	offset := i * lane.Size()
	if lane.IsFloat() {
		result := s.Temp(lane)
		s.Alias(result, s.bytesFrom(x, offset))
		return result
	}
	inst := immediate(extractions.of(t), asm.NoSize, int64(offset%16/lane.Size()))
	if offset%16 == 0 && lane.Size() >= 4 {
		inst = plain(wordMove(lane), asm.NoSize)
	}
	return s.transform(inst, lane, s.bytesFrom(x, offset&^15))
}

// concat joins the two halves of a t.
func (s *selector) concat(t nodes.Type, low, high lir.Value) lir.Value {
	if t.Size() > 16 {
		return s.insertHalf(t, low, 1, high)
	}
	return s.combine(interleaves[bits.TrailingZeros(uint(t.Size()/2))], t, low, high)
}

func (s *selector) reduce(op nodes.Op, t nodes.Type, x lir.Value) lir.Value {
	for size := t.Size() / 2; size >= laneBytes(t); size /= 2 {
		x = s.binaryLanes(op, t.Vector(max(size, 16)/laneBytes(t)), x, s.bytesFrom(x, size))
	}
	return s.extractLane(t, x, 0)
}

// maskBits reads only the sign of each lane, unless the mask is in a mask register.
func (s *selector) maskBits(t nodes.Type, mask lir.Value) lir.Value {
	if is512(t) {
		return s.transform(plain(masksToIntegers.of(t), asm.NoSize), nodes.I64, mask)
	}
	size, written := vectorSize(t), int(vectorSize(t))/laneBytes(t)
	if laneBytes(t) == 2 { // there is no instruction for words, so they become bytes
		high := mask
		if size == asm.V256 {
			high = s.upperHalf(mask)
		}
		mask, size, written = s.combine(asm.PACKSSWB, half, mask, high), asm.V128, 16
	}
	signs := s.transform(plain(signMasks.of(t), size), nodes.I64, mask)
	if written == t.Lanes() {
		return signs
	}
	return s.apply(immediate(asm.AND, asm.Dword, 1<<t.Lanes()-1), signs)
}
