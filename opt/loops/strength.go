package loops

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// reduceStrength gives the product of a counter and an invariant, as in a[i*width], a counter of its own.
// It looks at the given nodes of the loop.
func (l *loop) reduceStrength(candidates []nodes.ID) bool {
	const mostCounters, fewTrips = 2, 6 // Each takes a register, and a multiplication before the loop.
	m := maker{l.g}
	type product struct{ phi, factor nodes.ID }
	counters := map[product]nodes.ID{}
	for _, n := range candidates {
		if m.Op(n) != nodes.Mul || m.Type(n).IsVector() || !m.Type(n).IsInt() || l.Trips < fewTrips {
			continue
		}
		moving, factor := m.Arg(n, 0), m.Arg(n, 1)
		if l.variant(factor) {
			moving, factor = factor, moving
		}
		offset := linear.Split(m.View, moving)
		if m.Op(factor) == nodes.Const || l.variant(factor) || !l.isPhi(offset.Base) || l.step(offset.Base) == nodes.None {
			continue
		}
		p := product{offset.Base, factor}
		if counters[p] == nodes.None {
			if len(counters) == mostCounters {
				continue
			}
			first := m.op(nodes.Mul, l.initial(p.phi), factor)
			counters[p] = m.NewPhi(l.Header, m.Type(n), first, first)
			m.SetArg(counters[p], m.PredIndex(l.latch), m.op(nodes.Add, counters[p], m.op(nodes.Mul, l.step(p.phi), factor)))
		}
		m.ReplaceUses(n, m.op(nodes.Add, counters[p], m.times(factor, offset.Const)))
	}
	return len(counters) > 0
}
