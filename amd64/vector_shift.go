package amd64

import (
	"math"
	"slices"

	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// The instructions that shift all lanes alike, and those that take a count for each.
var (
	uniformShifts = [...]laneFamily{
		nodes.Shl:  {0, asm.PSLLW, asm.PSLLD, asm.PSLLQ},
		nodes.Shr:  {0, asm.PSRAW, asm.PSRAD, 0},
		nodes.UShr: {0, asm.PSRLW, asm.PSRLD, asm.PSRLQ},
	}
	laneShifts = [...]laneFamily{
		nodes.Shl:  {0, 0, asm.VPSLLVD, asm.VPSLLVQ},
		nodes.Shr:  {0, 0, asm.VPSRAVD, 0},
		nodes.UShr: {0, 0, asm.VPSRLVD, asm.VPSRLVQ},
	}
	uniformShifts512 = [...]laneFamily{nodes.Shr: {3: asm.VPSRAQ}}
	laneShifts512    = [...]laneFamily{
		nodes.Shl:  {1: asm.VPSLLVW},
		nodes.Shr:  {1: asm.VPSRAVW, 3: asm.VPSRAVQ},
		nodes.UShr: {1: asm.VPSRLVW},
		nodes.Rol:  {2: asm.VPROLVD, 3: asm.VPROLVQ},
	}
)

func (s *selector) uniformShift(op nodes.Op, t nodes.Type) asm.Op {
	return s.pick(op, t, uniformShifts[:], uniformShifts512[:])
}

func (s *selector) laneShift(op nodes.Op, t nodes.Type) asm.Op {
	if !s.features.has(AVX2) {
		return 0
	}
	return s.pick(op, t, laneShifts[:], laneShifts512[:])
}

func (s *selector) shiftLanes(n nodes.ID) lir.Value {
	op, t, x, count := s.Op(n), s.Type(n), s.Value(s.Arg(n, 0)), s.Arg(n, 1)
	mask := uint64(t.Width() - 1)
	if c, ok := s.Constant(count); ok {
		return s.shiftBy(op, t, x, int(c&mask))
	}
	perLane := s.laneShift(op, t)
	if perLane != 0 && (op == nodes.Rol || s.isBelow(n, count, t.Width())) {
		return s.combine(perLane, t, x, s.Value(count))
	}
	if s.laneShift(nodes.UShr, t) != 0 && laneBytes(t) > 2 && s.Op(count) == nodes.Broadcast && len(s.counts) < maxWaitingCounts {
		if op == nodes.Rol {
			left, right := s.shiftInRange(nodes.Shl, t, x, s.countInRange(count, false)), s.shiftInRange(nodes.UShr, t, x, s.countInRange(count, true))
			return s.binaryLanes(nodes.Or, t, left, right)
		}
		return s.shiftInRange(op, t, x, s.countInRange(count, false))
	}
	if op == nodes.Rol {
		back := s.unaryLanes(nodes.Neg, t, s.Value(count))
		return s.binaryLanes(nodes.Or, t, s.shiftEach(nodes.Shl, t, x, s.Value(count)), s.shiftEach(nodes.UShr, t, x, back))
	}
	if single := s.uniformShift(op, t); single != 0 && s.Op(count) == nodes.Broadcast {
		s.Count(uniformShift)
		masked := s.apply(immediate(asm.AND, asm.Dword, int64(mask)), s.Value(s.Arg(count, 0)))
		result := s.Temp(t)
		s.emitDyadic(plain(single, vectorSize(t)), result, x, lir.Use(s.toVector(nodes.I32, masked)))
		return result
	}
	return s.shiftEach(op, t, x, s.Value(count))
}

// isBelow reports whether the count of a shift needs no mask.
func (s *selector) isBelow(shift, count nodes.ID, width int) bool {
	return s.ArgStamp(shift, 1).UMax() < uint64(width) || s.Op(count) == nodes.Broadcast && s.ArgStamp(count, 0).UMax() < uint64(width)
}

// shiftBy shifts every lane by a count below its width.
func (s *selector) shiftBy(op nodes.Op, t nodes.Type, x lir.Value, count int) lir.Value {
	switch {
	case count == 0:
		return x
	case op == nodes.Rol && s.laneShift(op, t) != 0:
		return s.combine(s.laneShift(op, t), t, x, s.Const(t, uint64(count)))
	case op == nodes.Rol && count%8 == 0:
		width := laneBytes(t)
		return s.combine(asm.PSHUFB, t, x, s.table(t, func(i int) byte { return byte(i%16&-width | (i-count/8)&(width-1)) }))
	case op == nodes.Rol:
		return s.binaryLanes(nodes.Or, t, s.shiftBy(nodes.Shl, t, x, count), s.shiftBy(nodes.UShr, t, x, t.Width()-count))
	case s.uniformShift(op, t) != 0:
		return s.shiftRegister(s.uniformShift(op, t), t, x, count)
	case op == nodes.Shr && count == t.Width()-1:
		return s.signs(t, x)
	case op == nodes.Shr:
		return s.extendSign(t, s.shiftBy(nodes.UShr, t, x, count), s.Const(t, signBit(t)>>count))
	}
	// Bytes move as words, and then lose what came from their neighbors.
	kept := uint64(math.MaxUint8) >> count
	if op == nodes.Shl {
		kept <<= count
	}
	return s.withConstant(nodes.And, t, s.shiftBy(op, withLanes(t, nodes.I16), x, count), kept)
}

func (s *selector) shiftRegister(op asm.Op, t nodes.Type, x lir.Value, count int) lir.Value {
	result, inst := s.Temp(t), immediate(op, vectorSize(t), int64(count))
	def := s.dyadic(&inst, result)
	s.Emit(inst, def, lir.Use(x))
	return result
}

// extendSign copies the bit that sign marks into the zeros above it.
func (s *selector) extendSign(t nodes.Type, x, sign lir.Value) lir.Value {
	return s.binaryLanes(nodes.Sub, t, s.binaryLanes(nodes.Xor, t, x, sign), sign)
}

// shiftEach shifts each lane by its own count.
func (s *selector) shiftEach(op nodes.Op, t nodes.Type, x, counts lir.Value) lir.Value {
	if s.laneShift(nodes.UShr, t) != 0 {
		return s.shiftInRange(op, t, x, s.withConstant(nodes.And, t, counts, uint64(t.Width()-1)))
	}
	for by := 1; by < t.Width(); by *= 2 { // one step for each bit of the count
		stays := s.withConstant(nodes.Eq, t, s.withConstant(nodes.And, t, counts, uint64(by)), 0)
		x = s.blend(t, stays, x, s.shiftBy(op, t, x, by))
	}
	return x
}

// shiftInRange is shiftEach for counts below the width, on a CPU that shifts such lanes by their own counts.
func (s *selector) shiftInRange(op nodes.Op, t nodes.Type, x, counts lir.Value) lir.Value {
	if single := s.laneShift(op, t); single != 0 {
		return s.combine(single, t, x, counts)
	}
	return s.extendSign(t, s.combine(asm.VPSRLVQ, t, x, counts), s.combine(asm.VPSRLVQ, t, s.Const(t, signBit(t)), counts))
}

// maxWaitingCounts bounds the search among them.
const maxWaitingCounts = 32

// A maskedCount is a Broadcast, or its negation, modulo the width of its lanes.
type maskedCount struct {
	broadcast nodes.ID
	negated   bool
	value     lir.Value
}

// countInRange asks for a maskedCount. It is computed beside its Broadcast, and so mostly outside the loop that shifts.
func (s *selector) countInRange(broadcast nodes.ID, negated bool) lir.Value {
	for _, c := range s.counts {
		if c.broadcast == broadcast && c.negated == negated {
			return c.value
		}
	}
	s.Value(broadcast)
	value := s.Temp(s.Type(broadcast))
	s.counts = append(s.counts, maskedCount{broadcast, negated, value})
	return value
}

// maskCounts computes what countInRange has promised of a node.
func (s *selector) maskCounts(n nodes.ID) {
	s.counts = slices.DeleteFunc(s.counts, func(c maskedCount) bool {
		if t := s.Type(n); c.broadcast == n {
			count := s.Value(n)
			if c.negated {
				count = s.unaryLanes(nodes.Neg, t, count)
			}
			s.Alias(c.value, s.withConstant(nodes.And, t, count, uint64(t.Width()-1)))
		}
		return c.broadcast == n
	})
}
