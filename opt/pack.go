package opt

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// Pack vectorizes straight-line code: stores to neighboring places whose values
// are computed alike, from neighboring loads, constants and shared values.
// supports tells whether the machine has a vector node.
func Pack(g *nodes.Graph, supports func(nodes.View, nodes.ID) bool) (changed bool) {
	const longestStretch = 256
	p := packer{g: g, supports: supports}
	for b := range g.Blocks() {
		for n := range g.Chain(b) {
			plain := (g.Op(n) == nodes.Load || g.Op(n) == nodes.Store) && !g.Access(n).Volatile
			if !plain || len(p.stretch) == longestStretch {
				changed = p.packStretch() || changed
				p.stretch = p.stretch[:0]
			}
			if plain {
				p.stretch = append(p.stretch, n)
			}
		}
	}
	return changed
}

// fewestLanes outweighs the risk that a wide load has to wait for narrow stores.
const fewestLanes = 4

type packer struct {
	g        *nodes.Graph
	supports func(nodes.View, nodes.ID) bool
	stretch  []nodes.ID // accesses with nothing else between them
	last     nodes.ID   // the group's last store, before which the vector accesses go
	moved    []nodes.ID // the loads that they stand for
	made     []nodes.ID
}

func (p *packer) packStretch() (changed bool) {
	if len(p.stretch) < fewestLanes {
		return false
	}
	g := p.g
	var stores []nodes.ID
	for _, n := range p.stretch {
		if t := g.AccessType(n); g.Op(n) == nodes.Store && nodes.Numbers.Has(t) && !t.IsVector() {
			stores = append(stores, n)
		}
	}
	slices.SortStableFunc(stores, func(x, y nodes.ID) int {
		a, b := linear.AddressOf(g.View, x), linear.AddressOf(g.View, y)
		return cmp.Or(cmp.Compare(a.Base, b.Base), cmp.Compare(a.Index, b.Index), cmp.Compare(a.Offset, b.Offset))
	})
	for len(stores) >= fewestLanes {
		used := 1
		for _, bytes := range [...]int{32, 16} {
			if lanes := bytes / g.AccessType(stores[0]).Size(); lanes >= fewestLanes && lanes <= len(stores) && p.packStores(stores[:lanes]) {
				used, changed = lanes, true
				break
			}
		}
		stores = stores[used:]
	}
	return changed
}

// neighbors reports whether accesses of one type follow each other in memory.
func (p *packer) neighbors(group []nodes.ID) bool {
	g := p.g
	first, t := linear.AddressOf(g.View, group[0]), g.AccessType(group[0])
	for i, n := range group {
		a := linear.AddressOf(g.View, n)
		if !slices.Contains(p.stretch, n) || g.AccessType(n) != t || a.Region != first.Region || a.Offset != first.Offset+int64(i*t.Size()) {
			return false
		}
	}
	return true
}

func (p *packer) packStores(stores []nodes.ID) bool {
	const depth = 6
	g := p.g
	if !p.neighbors(stores) {
		return false
	}
	p.last = slices.MaxFunc(stores, func(a, b nodes.ID) int { return p.place(a) - p.place(b) })
	p.moved, p.made = p.moved[:0], p.made[:0]
	value := p.pack(p.column(stores, 2), depth)
	ok := value != nodes.None && p.keepsOrder(stores) && p.access(stores, value) != nodes.None
	if !ok {
		for _, n := range slices.Backward(p.made) {
			if g.Uses(n) > 0 { // By what was packed so far, which nothing needs.
				g.ReplaceUses(n, g.Const(g.Type(n), 0))
			}
			g.Remove(n)
		}
		return false
	}
	p.stretch = slices.Insert(p.stretch, p.place(p.last), p.made...)
	p.stretch = slices.DeleteFunc(p.stretch, func(n nodes.ID) bool { return slices.Contains(stores, n) })
	for _, n := range stores {
		g.Remove(n)
	}
	return true
}

func (p *packer) place(n nodes.ID) int { return slices.Index(p.stretch, n) }

func (p *packer) column(group []nodes.ID, i int) []nodes.ID {
	args := make([]nodes.ID, len(group))
	for lane, n := range group {
		args[lane] = p.g.Arg(n, i)
	}
	return args
}

// pack returns a vector with a value in each lane, or None.
func (p *packer) pack(values []nodes.ID, depth int) nodes.ID {
	g, first := p.g, values[0]
	op, t := g.Op(first), g.Type(first).Vector(len(values))
	switch {
	case !nodes.Numbers.Has(t):
	case !slices.ContainsFunc(values, func(n nodes.ID) bool { return n != first }):
		return p.supported(g.New(nodes.Broadcast, t, first))
	case slices.ContainsFunc(values, func(n nodes.ID) bool {
		return g.Op(n) != op || g.Type(n) != g.Type(first) || op != nodes.Const && g.Uses(n) != 1
	}):
	case op == nodes.Const:
		return p.supported(g.New(nodes.Lanes, t, values...))
	case op == nodes.Load && p.neighbors(values):
		p.moved = append(p.moved, values...)
		return p.access(values, nodes.None)
	case depth > 0 && op < nodes.NumBuiltinOps && g.Floats(first) && op != nodes.Pi && g.Info(first).Shape != nodes.Irregular &&
		(!g.Is(first, nodes.Divides) || t.IsFloat()):
		args := make([]nodes.ID, g.NumArgs(first))
		for i := range args {
			if args[i] = p.pack(p.column(values, i), depth-1); args[i] == nodes.None {
				return nodes.None
			}
		}
		return p.supported(g.New(op, t, args...))
	}
	return nodes.None
}

func (p *packer) supported(n nodes.ID) nodes.ID {
	if !p.supports(p.g.View, n) {
		return nodes.None
	}
	return n
}

// access makes one access for a group: a store of the value, or a load if that is None.
func (p *packer) access(group []nodes.ID, value nodes.ID) nodes.ID {
	g, first := p.g, group[0]
	payload := g.Access(first)
	for _, n := range group {
		if payload.Immutable = false; g.Access(n).Location != payload.Location {
			payload.Location = nodes.AnyLocation
		}
	}
	spec, args := nodes.Spec{Op: g.Op(first), Aux: payload.Aux(), Pos: g.Pos(first)}, []nodes.ID{g.Arg(first, 0), g.Arg(first, 1), value}
	if value == nodes.None {
		spec.Type, args = g.Type(first).Vector(len(group)), args[:2]
	}
	p.made = append(p.made, g.InsertBefore(p.last, spec, args...))
	return p.supported(p.made[len(p.made)-1])
}

// keepsOrder reports whether the loads, and then the stores, can wait until the last store.
func (p *packer) keepsOrder(stores []nodes.ID) bool {
	g := p.g
	conflict := func(a, b nodes.ID) bool {
		x, y := cellOf(g, a), cellOf(g, b)
		return mayOverlap(g, &x, &y)
	}
	for _, n := range slices.Concat(p.moved, stores) {
		for _, later := range p.stretch[p.place(n)+1 : max(p.place(n), p.place(p.last))+1] {
			if !slices.Contains(stores, later) && (g.Op(n) == nodes.Store || g.Op(later) == nodes.Store) && conflict(n, later) {
				return false
			}
		}
	}
	return true
}
