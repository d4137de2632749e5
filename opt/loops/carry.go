package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// carry is a load that reads what a store wrote on the trip before, as in
// a[i] = a[i-1] + x or count++. A phi can bring it the value sooner than memory.
type carry struct{ load, store nodes.ID }

func (p *plan) carries() (found []carry) {
	g := p.g
	for _, load := range p.certainLoads {
		stride, known := p.stride(g.Arg(load, 1), p.constantStep)
		if !known || p.variant(g.Arg(load, 0)) {
			continue
		}
		read, size := linear.AddressOf(g.View, load), int64(g.Type(load).Size())
		next, source := read.Offset+stride<<g.Access(load).Shift, nodes.None
		disturbs := func(store nodes.ID) bool {
			written, width := linear.AddressOf(g.View, store), int64(g.AccessType(store).Size())
			covers := func(offset int64) bool { return written.Offset < offset+size && offset < written.Offset+width }
			switch {
			case !g.Access(store).Location.Overlaps(g.Access(load).Location):
				return false
			case written.Region != read.Region || g.Op(store) != nodes.Store:
				return true
			case source == nodes.None && written.Offset == next && g.AccessType(store) == g.Type(load) && p.onSpine(g.BlockOf(store)):
				source = store
				return covers(read.Offset) && !p.comesBefore(load, store)
			}
			return covers(next) || covers(read.Offset)
		}
		if !slices.ContainsFunc(p.stores, disturbs) && source != nodes.None {
			found = append(found, carry{load, source})
		}
	}
	return found
}

// comesBefore orders two fixed nodes of the spine.
func (l *loop) comesBefore(a, b nodes.ID) bool {
	if x, y := l.g.BlockOf(a), l.g.BlockOf(b); x != y {
		return l.flow.Index(x) < l.flow.Index(y)
	}
	for a != nodes.None && a != b {
		a = l.g.Next(a)
	}
	return a == b
}
