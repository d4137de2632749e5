package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// moveLanes returns the value of an op that moves data between lanes, or between vectors and scalars.
func (s *selector) moveLanes(n nodes.ID) lir.Value {
	t, x := s.Type(n), s.Arg(n, 0)
	from, index := s.Type(x), int(s.Aux(n))
	switch s.Op(n) {
	case nodes.Broadcast:
		return s.broadcast(t, x)
	case nodes.Lanes:
		return s.gather(n)
	case nodes.ExtractLane:
		return s.extract(from, s.Value(x), index)
	case nodes.InsertLane:
		return s.insert(t, s.Value(x), index, s.Arg(n, 1))
	case nodes.Part:
		return s.rotateBytes(s.Value(x), index*t.Size())
	case nodes.Concat:
		return s.apply(asm.ZIP1, fullOf(from.Size()), s.Value(x), s.Value(s.Arg(n, 1)))
	case nodes.Shuffle:
		return s.apply(asm.TBL, asm.V16B, s.Value(x), s.byteIndices(s.Arg(n, 1)))
	case nodes.Reduce:
		return s.reduce(nodes.Op(s.Aux(n)), from, s.Value(x))
	case nodes.MaskBits:
		return s.maskBits(from, s.Value(x))
	case nodes.MaskConvert:
		return s.resize(s.Value(x), from, t, asm.SXTL, asm.XTN)
	}
	return s.Value(x)
}

// laneValue returns a scalar as a lane has it: a Bool as all ones or all zeros.
func (s *selector) laneValue(n nodes.ID) lir.Value {
	if s.Type(n) == nodes.Bool {
		return s.extended(n, true, asm.Double)
	}
	return s.Value(n)
}

func (s *selector) broadcast(t nodes.Type, x nodes.ID) lir.Value {
	if t.IsFloat() {
		return s.compute(t, fromLane(asm.DUP, arrangement(t), 0), s.Value(x))
	}
	return s.apply(asm.DUP, arrangement(t), s.laneValue(x))
}

func (s *selector) insert(t nodes.Type, into lir.Value, index int, x nodes.ID) lir.Value {
	result := s.Temp(t)
	s.Emit(form(opToLane, asm.INS, laneSize(t), 0, int32(index)), lir.DefTied(result), lir.Use(into), lir.Use(s.laneValue(x)))
	return result
}

func (s *selector) extract(t nodes.Type, x lir.Value, index int) lir.Value {
	result := s.compute(t.Lane(), fromLane(either(t.IsFloat(), asm.DUP, asm.UMOV), laneSize(t), index), x)
	if t.IsMask() {
		return s.compute(nodes.Bool, immediate(asm.AND, asm.Word, 1), result)
	}
	return result
}

// table returns the constant vector with lanes of that many bytes, of which the first count are given by lane.
func (s *selector) table(bytes, count int, lane func(i int) uint64) lir.Value {
	var data [vectorBytes]byte
	for i := range count * bytes {
		data[i] = byte(lane(i/bytes) >> (8 * (i % bytes)))
	}
	return s.Pooled(anyVector, s.pool.Constant(data[:]))
}

// gather selects Lanes: its constants come from the pool, and the others are inserted.
func (s *selector) gather(n nodes.ID) lir.Value {
	t := s.Type(n)
	result := s.table(laneBytes(t), t.Lanes(), func(i int) uint64 {
		if value, ok := s.Constant(s.Arg(n, i)); ok {
			return either(t.IsMask(), -value, value)
		}
		return 0
	})
	for i := range t.Lanes() {
		if x := s.Arg(n, i); s.Op(x) != nodes.Const {
			result = s.insert(t, result, i, x)
		}
	}
	return result
}

// rotateBytes moves the bytes of x down by count.
func (s *selector) rotateBytes(x lir.Value, count int) lir.Value {
	if count == 0 {
		return x
	}
	return s.compute(anyVector, immediate(asm.EXT, asm.V16B, int64(count)), x, x)
}

// byteIndices turns a shuffle's indices of lanes into the indices of bytes that TBL takes.
func (s *selector) byteIndices(n nodes.ID) lir.Value {
	t := s.Type(n)
	bytes, lanes := laneBytes(t), uint64(t.Lanes())
	constant := s.Op(n) == nodes.Lanes
	for i := 0; constant && i < t.Lanes(); i++ {
		constant = s.Op(s.Arg(n, i)) == nodes.Const
	}
	if constant {
		return s.table(1, t.Size(), func(i int) uint64 { return s.Aux(s.Arg(n, i/bytes))%lanes*uint64(bytes) + uint64(i%bytes) })
	}
	indices := s.apply(asm.AND, asm.V16B, s.Value(n), s.Const(t, lanes-1))
	if bytes == 1 {
		return indices
	}
	starts := s.shiftLanesBy(nodes.Shl, t, indices, int64(log2(bytes)))
	spread := s.apply(asm.TBL, asm.V16B, starts, s.table(1, vectorBytes, func(i int) uint64 { return uint64(i - i%bytes) }))
	return s.apply(asm.ADD, asm.V16B, spread, s.table(1, vectorBytes, func(i int) uint64 { return uint64(i % bytes) }))
}

var acrossLanes = [nodes.NumBuiltinOps]asm.Op{
	nodes.Add: asm.ADDV, nodes.Min: asm.SMINV, nodes.Max: asm.SMAXV, nodes.UMin: asm.UMINV, nodes.UMax: asm.UMAXV,
}

func (s *selector) reduce(op nodes.Op, t nodes.Type, x lir.Value) lir.Value {
	bytes := laneBytes(t)
	switch {
	case acrossLanes[op] != 0 && t.Lanes() >= 4 && t.Size() >= vectorBytes/2:
		return s.extract(t, s.apply(acrossLanes[op], either(t.Size() == vectorBytes, fullOf(bytes), halfOf(bytes)), x), 0)
	case op == nodes.Mul && bytes == 8:
		return s.compute(nodes.I64, plain(asm.MUL, asm.Double), s.extract(t, x, 0), s.extract(t, x, 1))
	}
	for half := t.Size() / 2; half >= bytes; half /= 2 {
		x = s.combine(op, t, x, s.rotateBytes(x, half))
	}
	return s.extract(t, x, 0)
}

// maskBits gives each true lane the weight of its bit, and adds the lanes up.
func (s *selector) maskBits(t nodes.Type, mask lir.Value) lir.Value {
	bytes := laneBytes(t)
	weights := s.apply(asm.AND, asm.V16B, mask, s.table(bytes, t.Lanes(), func(i int) uint64 { return 1 << (i % 8) }))
	if t.Lanes() > 8 { // a byte holds only eight bits, so the upper lanes become the high bytes of halves
		weights, bytes = s.apply(asm.ZIP1, asm.V16B, weights, s.rotateBytes(weights, 8)), 2
	}
	sum := s.apply(either(bytes == 8, asm.ADDP, asm.ADDV), fullOf(bytes), weights)
	return s.compute(nodes.I64, plain(asm.FMOV, asm.Double), sum)
}

// laneNibbles returns four bits for each byte of a full mask, which is much cheaper than one bit for each lane.
func (s *selector) laneNibbles(mask nodes.ID) lir.Value {
	nibbles := s.compute(anyVector, immediate(asm.SHRN, asm.V8B, 4), s.Value(mask))
	return s.compute(nodes.I64, plain(asm.FMOV, asm.Double), nibbles)
}
