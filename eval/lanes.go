package eval

import "github.com/goblet-jit/goblet/nodes"

// applyMeaning computes each lane of a node from the same lane of its vector
// arguments, and from its scalar ones. For a scalar made of vectors, the meaning gets every lane.
func (f *Frame) applyMeaning(s *step) error {
	g, meaning := f.program.g, f.program.meanings[s.aux]
	t := g.Type(s.node)
	operation := Operation{Type: t.Lane(), Aux: g.Aux(s.node), Frame: f}
	if g.NumArgs(s.node) > 0 {
		operation.Operand = g.Type(g.Arg(s.node, 0)).Lane()
	}
	for i := range t.Lanes() {
		if t.IsVector() {
			operation.Args = f.gatherLane(s, i)
		} else {
			operation.Args = f.gather(s)
		}
		value, err := meaning(operation)
		switch {
		case err != nil && g.Floats(s.node):
			return f.fault(err)
		case err != nil:
			return err
		case t != nodes.Void:
			f.values[s.result+slot(i)] = value & mask(uint(s.to))
		}
	}
	return nil
}

func (f *Frame) gatherLane(s *step, i int) []uint64 {
	f.gathered = f.gathered[:0]
	for _, arg := range f.program.g.Args(s.node) {
		lanes := f.Lanes(arg)
		f.gathered = append(f.gathered, lanes[i%len(lanes)])
	}
	return f.gathered
}

// moveLanes runs the ops whose result lanes come from other lanes.
func (f *Frame) moveLanes(s *step) {
	g := f.program.g
	out, in := f.Lanes(s.node), f.Lanes(g.Arg(s.node, 0))
	from, to := uint(s.from), uint(s.to)
	switch s.op {
	case nodes.Broadcast:
		for i := range out {
			out[i] = in[0]
		}
	case nodes.ExtractLane, nodes.Part:
		copy(out, in[int(s.aux)*len(out):])
	case nodes.InsertLane:
		copy(out, in)
		out[s.aux] = f.values[s.args[1]]
	case nodes.Shuffle:
		for i, index := range f.Lanes(g.Arg(s.node, 1)) {
			out[i] = in[index%uint64(len(in))]
		}
	case nodes.Reduce:
		combine := builtIn(nodes.Op(s.aux), g.Type(s.node))
		out[0] = in[0]
		for _, lane := range in[1:] {
			out[0] = combine(to, to, out[0], lane, 0) & mask(to)
		}
	case nodes.MaskBits:
		out[0] = 0
		for i, lane := range in {
			out[0] |= lane << i
		}
	case nodes.Repack:
		clear(out)
		for bit := uint(0); bit < uint(len(in))*from; bit += 8 {
			out[bit/to] |= in[bit/from] >> (bit % from) & 0xff << (bit % to)
		}
	}
}
