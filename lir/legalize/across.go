package legalize

import "github.com/goblet-jit/goblet/nodes"

// These ops move values between lanes, so a piece of their result may depend on every piece of their argument.

func (s *splitter) reduce(n nodes.ID) nodes.ID {
	op, pieces := nodes.Op(s.Aux(n)), s.pieces[s.Arg(n, 0)]
	sum := pieces[0]
	for _, piece := range pieces[1:] {
		sum = s.make(op, s.Type(sum), 0, sum, piece)
	}
	if !s.Type(sum).IsVector() {
		return sum
	}
	return s.make(nodes.Reduce, s.Type(n), int(op), sum)
}

// withConstant applies an op to x and a constant.
func (s *splitter) withConstant(op nodes.Op, x nodes.ID, c int) nodes.ID {
	t := s.Type(x)
	return s.make(op, t, 0, x, s.make(nodes.Const, t, c))
}

func (s *splitter) maskBits(mask nodes.ID) nodes.ID {
	all := s.make(nodes.Const, nodes.I64, 0)
	for i, piece := range s.pieces[mask] {
		t, op := s.Type(piece), nodes.MaskBits
		if !t.IsVector() {
			op = nodes.ZeroExtend
		}
		all = s.make(nodes.Or, nodes.I64, 0, all, s.withConstant(nodes.Shl, s.make(op, nodes.I64, 0, piece), i*t.Lanes()))
	}
	return all
}

// shuffle picks from each piece of x, and keeps the picks from the piece that the index means.
func (s *splitter) shuffle(x, indices nodes.ID) nodes.ID {
	ints, whole := s.Type(indices), s.Type(x).Lanes()
	count := ints.Lanes()
	start := s.withConstant(nodes.And, indices, whole-count)
	var result nodes.ID
	for first := 0; first < whole; first += count {
		picked := s.lanes(x, first, count)
		if count > 1 {
			picked = s.make(nodes.Shuffle, s.Type(picked), 0, picked, indices)
		}
		if first > 0 {
			meant := s.make(nodes.Eq, ints.Mask(), 0, start, s.make(nodes.Const, ints, first))
			picked = s.make(nodes.Select, s.Type(picked), 0, meant, picked, result)
		}
		result = picked
	}
	return result
}

// repack returns the bytes of x from an offset on, as a t.
func (s *splitter) repack(t nodes.Type, x nodes.ID, offset int) nodes.ID {
	lane := s.Type(x).Lane()
	size := lane.Size()
	if t.IsVector() {
		return s.make(nodes.Repack, t, 0, s.lanes(x, offset/size, t.Size()/size))
	}
	bits := s.make(nodes.Const, nodes.I64, 0)
	for at := 0; at < t.Size(); at += size {
		part := s.convert(nodes.ZeroExtend, nodes.I64, s.convert(nodes.Reinterpret, lane.Integers(), s.lanes(x, (offset+at)/size, 1)))
		bits = s.make(nodes.Or, nodes.I64, 0, bits, s.withConstant(nodes.Shl, part, 8*at))
	}
	bits = s.withConstant(nodes.UShr, bits, 8*(offset%size))
	return s.convert(nodes.Reinterpret, t, s.convert(nodes.Narrow, t.Integers(), bits))
}

func (s *splitter) convert(op nodes.Op, to nodes.Type, x nodes.ID) nodes.ID {
	if s.Type(x) == to {
		return x
	}
	return s.make(op, to, 0, x)
}
