package nodes

const (
	coldProbability = 1e-5
	exitProbability = 0.1 // of leaving a loop at a branch that has no probability
	maxTrips        = 1 / coldProbability
	maxFrequency    = 1e100
)

// Frequency estimates how often a block runs in one call of the function.
func (f *Flow) Frequency(b Block) float64 { return f.blocks[b].frequency }

// IsCold reports whether every path from a block ends in a failure.
func (f *Flow) IsCold(b Block) bool { return f.blocks[b].cold }

// EdgeProbability estimates how often a block goes on to its i-th successor.
func (f *Flow) EdgeProbability(b Block, i int) float64 {
	succs, last := f.g.Succs(b), f.g.Last(b)
	first := 1 - coldProbability
	switch f.g.Op(last) {
	case If:
		first = f.branchProbability(b)
	case Catch:
	default:
		if f.IsCold(succs[i]) && !f.IsCold(b) {
			return coldProbability
		}
		return 1 / float64(len(succs))
	}
	if i == 0 {
		return first
	}
	return 1 - first
}

func (f *Flow) branchProbability(b Block) float64 {
	p, succs := f.g.Probability(f.g.Last(b)), f.g.Succs(b)
	yes, no := succs[0], succs[1]
	switch loop := f.LoopOf(b); {
	case f.IsCold(yes) != f.IsCold(no):
		p = float64(boolBits(f.IsCold(no)))
	case p != Unknown || loop == nil:
	case !f.InLoop(yes, loop):
		p = exitProbability
	case !f.InLoop(no, loop):
		p = 1 - exitProbability
	}
	return min(max(p, coldProbability), 1-coldProbability)
}

// estimateFrequencies finds each loop's trips from the inside out, after Wu and Larus.
func (f *Flow) estimateFrequencies() {
	for i := len(f.Order) - 1; i >= 0; i-- {
		b := f.Order[i]
		cold := f.g.Op(f.g.Last(b)) != Return
		for _, succ := range f.g.Succs(b) {
			cold = cold && f.IsCold(succ)
		}
		f.blocks[b].cold = cold
	}
	if f.Deepest() <= MaxLoopDepth {
		for i := range f.Loops {
			loop := &f.Loops[i]
			loop.Trips = 1 / max(1-f.propagate(loop.Blocks), 1.0/maxTrips)
		}
	}
	f.propagate(f.Order)
}

// propagate spreads one run of the first block over the others, and returns how much comes back to it.
func (f *Flow) propagate(blocks []Block) (returning float64) {
	for _, b := range blocks {
		f.blocks[b].frequency = 0
	}
	f.blocks[blocks[0]].frequency = 1
	for _, b := range blocks {
		r := &f.blocks[b]
		if loop := f.LoopOf(b); loop != nil && loop.Header == b {
			r.frequency = min(r.frequency*loop.Trips, maxFrequency)
		}
		for i, succ := range f.g.Succs(b) {
			share := r.frequency * f.EdgeProbability(b, i)
			if succ == blocks[0] {
				returning += share
			} else if !f.IsBackEdge(b, succ) {
				f.blocks[succ].frequency += share
			}
		}
	}
	return returning
}
