package opt

import (
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// Memory replaces loads by the values that memory is known to hold, and removes
// the stores that change nothing or are overwritten unseen.
func Memory(g *nodes.Graph) bool {
	m := spareMemories.Get().(*memory)
	defer spareMemories.Put(m)
	*m = memory{g: g, flow: g.Flow(), cells: m.cells, saved: m.saved[:0], exits: arena.Zeroed(m.exits, g.NumBlocks()), args: m.args}
	for _, b := range m.flow.Order {
		m.enter(b)
		for n := range g.Chain(b) {
			m.visit(n)
		}
		m.leave(b)
	}
	return m.changed
}

// maxCells bounds what is remembered at one place, which keeps the phase linear.
const maxCells = 48

// cell is a piece of memory with a known value.
type cell struct {
	linear.Address
	value     nodes.ID
	unseen    nodes.ID // the store that wrote it, while nothing can have read it
	location  nodes.Location
	typ       nodes.Type
	immutable bool
}

type cellRange struct{ from, to int32 }

type memory struct {
	g       *nodes.Graph
	flow    *nodes.Flow
	cells   []cell
	saved   []cell
	exits   []cellRange // what each block leaves, in saved
	args    []nodes.ID
	changed bool
}

var spareMemories = sync.Pool{New: func() any { return new(memory) }}

func cellOf(g *nodes.Graph, n nodes.ID) cell {
	access := g.Access(n)
	return cell{Address: linear.AddressOf(g.View, n), location: access.Location, typ: g.AccessType(n), immutable: access.Immutable}
}

func mayOverlap(g *nodes.Graph, a, b *cell) bool {
	switch {
	case !a.location.Overlaps(b.location):
		return false
	case a.Region == b.Region:
		return a.Offset < b.Offset+int64(b.typ.Size()) && b.Offset < a.Offset+int64(a.typ.Size())
	case a.Base != b.Base && g.Op(a.Base) == nodes.Allocate:
		return !predatesAllocations(g, b.Base)
	case a.Base != b.Base && g.Op(b.Base) == nodes.Allocate:
		return !predatesAllocations(g, a.Base)
	}
	return true
}

// predatesAllocations reports whether base cannot be what another Allocate of the graph made.
func predatesAllocations(g *nodes.Graph, base nodes.ID) bool {
	op := g.Op(base)
	return op == nodes.Allocate || op == nodes.Param || op == nodes.Handle
}

func findCell(cells []cell, c *cell) *cell {
	for i := len(cells) - 1; i >= 0; i-- {
		if other := &cells[i]; other.Address == c.Address && other.typ == c.typ && other.location == c.location {
			return other
		}
	}
	return nil
}

func (m *memory) remember(c cell) {
	if len(m.cells) == maxCells {
		m.cells = slices.Delete(m.cells, 0, maxCells/4)
	}
	m.cells = append(m.cells, c)
}

func (m *memory) visit(n nodes.ID) {
	g := m.g
	plain := g.Is(n, nodes.Accesses) && !g.Access(n).Volatile
	switch op := g.Op(n); {
	case op == nodes.Load && plain:
		m.load(n)
	case op == nodes.Store && plain:
		m.store(n)
	case op != nodes.Begin && op != nodes.RefToWord:
		// A trap's handler, a deoptimization or a collection may read anything.
		m.observe(func(*cell) bool { return true })
		m.clobber(n)
	}
}

func (m *memory) observe(reads func(*cell) bool) {
	for i := range m.cells {
		if c := &m.cells[i]; c.unseen != nodes.None && reads(c) {
			c.unseen = nodes.None
		}
	}
}

// clobber forgets what a node may change. A volatile access orders all others.
func (m *memory) clobber(n nodes.ID) {
	g := m.g
	switch accesses := g.Is(n, nodes.Accesses); {
	case accesses && g.Access(n).Volatile, !accesses && g.Is(n, nodes.Writes):
		m.cells = slices.DeleteFunc(m.cells, func(c cell) bool { return !c.immutable })
	case g.Is(n, nodes.Writes):
		written := cellOf(m.g, n)
		m.cells = slices.DeleteFunc(m.cells, func(c cell) bool { return !c.immutable && mayOverlap(g, &c, &written) })
	}
}

func (m *memory) load(n nodes.ID) {
	g, c := m.g, cellOf(m.g, n)
	if known := findCell(m.cells, &c); known != nil {
		value := known.value
		if declared := g.Stamp(n); !declared.Covers(g.Stamp(value)) {
			value = g.Pi(value, g.AnchorBefore(n), declared)
		}
		known.immutable = known.immutable || c.immutable
		g.Replace(n, value)
		m.changed = true
		return
	}
	m.observe(func(other *cell) bool { return mayOverlap(g, other, &c) })
	c.value = n
	m.remember(c)
}

func (m *memory) store(n nodes.ID) {
	g, c := m.g, cellOf(m.g, n)
	c.value, c.unseen = g.Arg(n, 2), n
	if known := findCell(m.cells, &c); known != nil {
		if known.value == c.value {
			g.Remove(n)
			m.changed = true
			return
		}
		if known.unseen != nodes.None {
			g.Remove(known.unseen)
			m.changed = true
		}
		known.immutable = false
	}
	m.clobber(n)
	m.remember(c)
}

func (m *memory) exit(b nodes.Block) []cell { return m.saved[m.exits[b].from:m.exits[b].to] }

func (m *memory) leave(b nodes.Block) {
	if len(m.g.Succs(b)) == 0 {
		return
	}
	from, fresh := int32(len(m.saved)), m.cells
	// A block that only adds cells shares the older ones with its predecessor.
	if preds := m.g.Preds(b); len(preds) > 0 {
		before, old := m.exits[preds[0]], m.exit(preds[0])
		if (len(old) == len(fresh) || len(old) < len(fresh) && before.to == from) && slices.Equal(old, fresh[:len(old)]) {
			from, fresh = before.from, fresh[len(old):]
		}
	}
	if len(m.saved)+len(fresh) > cap(m.saved) {
		m.saved = slices.Grow(m.saved, len(m.saved)+maxCells) // doubles, where append would copy five times over
	}
	m.exits[b], m.saved = cellRange{from, from + int32(len(m.cells))}, append(m.saved, fresh...)
}

// enter keeps the cells that every way into a block agrees on, or that a phi can join.
func (m *memory) enter(b nodes.Block) {
	m.cells = m.cells[:0]
	preds := m.g.Preds(b)
	forward := slices.IndexFunc(preds, func(pred nodes.Block) bool { return !m.flow.IsBackEdge(pred, b) })
	if forward < 0 {
		return
	}
	if len(preds) == 1 {
		m.cells = append(m.cells, m.exit(preds[0])...)
		return
	}
	for _, c := range m.exit(preds[forward]) {
		if m.join(b, &c) {
			m.cells = append(m.cells, c)
		}
	}
	if slices.ContainsFunc(preds, func(pred nodes.Block) bool { return m.flow.IsBackEdge(pred, b) }) {
		m.enterLoop(b)
	}
}

func (m *memory) join(b nodes.Block, c *cell) bool {
	const manyPreds = 8
	preds, same := m.g.Preds(b), true
	m.args = m.args[:0]
	for _, pred := range preds {
		if m.flow.IsBackEdge(pred, b) {
			continue
		}
		other := findCell(m.exit(pred), c)
		if other == nil {
			return false
		}
		m.args, same = append(m.args, other.value), same && other.value == c.value
	}
	if !same {
		if len(m.args) != len(preds) || len(preds) > manyPreds {
			return false
		}
		c.value = m.g.NewPhi(b, c.typ, m.args...)
	}
	return true
}

// enterLoop forgets what any trip round the loop may change.
func (m *memory) enterLoop(header nodes.Block) {
	loop := m.flow.LoopOf(header)
	if m.flow.Irreducible || loop == nil {
		m.cells = m.cells[:0]
		return
	}
	for _, b := range loop.Blocks {
		if !slices.ContainsFunc(m.cells, func(c cell) bool { return !c.immutable }) {
			return
		}
		for n := range m.g.Chain(b) {
			m.clobber(n)
		}
	}
}
