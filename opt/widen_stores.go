package opt

import (
	"slices"
	"sort"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// WidenStores turns stores in a row that split a word over neighboring
// elements, in either byte order, or that write constants there, into one store.
func WidenStores(g *nodes.Graph) bool {
	const longestRow = 32
	changed := false
	var row []storeAt
	for b := range g.Blocks() {
		for n := range g.Chain(b) {
			s, narrow := narrowStore(g, n)
			if len(row) == longestRow || len(row) > 0 && (!narrow || !s.continues(g, row)) {
				changed = widenRow(g, row) || changed
				row = row[:0]
			}
			if narrow {
				row = append(row, s)
			}
		}
	}
	return changed
}

type storeAt struct {
	linear.Address
	store nodes.ID
}

func narrowStore(g *nodes.Graph, n nodes.ID) (storeAt, bool) {
	if g.Op(n) != nodes.Store || g.Access(n).Volatile {
		return storeAt{}, false
	}
	t := g.AccessType(n)
	return storeAt{linear.AddressOf(g.View, n), n}, t == nodes.I8 || t == nodes.I16 || t == nodes.I32
}

// continues reports whether s is of the row's kind and overlaps none of it, so
// that their order does not matter.
func (s storeAt) continues(g *nodes.Graph, row []storeAt) bool {
	first, size := row[0], int64(g.AccessType(s.store).Size())
	return s.Region == first.Region && g.AccessType(s.store) == g.AccessType(first.store) &&
		g.Access(s.store).Location == g.Access(first.store).Location &&
		!slices.ContainsFunc(row, func(other storeAt) bool { return max(s.Offset-other.Offset, other.Offset-s.Offset) < size })
}

func widenRow(g *nodes.Graph, row []storeAt) (changed bool) {
	size := g.AccessType(row[0].store).Size()
	sort.Slice(row, func(i, j int) bool { return row[i].Offset < row[j].Offset })
	for len(row) > 1 {
		used := 1
		for count := nodes.I64.Size() / size; count > used; count /= 2 {
			if count > len(row) || row[count-1].Offset-row[0].Offset != int64((count-1)*size) {
				continue
			}
			if value := wideValue(g, row[:count], size); value != nodes.None {
				g.SetArg(row[0].store, 2, value)
				for _, s := range row[1:count] {
					g.Remove(s.store)
				}
				used, changed = count, true
			}
		}
		row = row[used:]
	}
	return changed
}

// wideValue returns the word that the stores write, or None if it is not at hand.
func wideValue(g *nodes.Graph, run []storeAt, size int) nodes.ID {
	total := size * len(run)
	wide := nodes.IntType(8 * total)
	var bytes [8]origin
	word, constant := uint64(0), true
	for i, s := range run {
		value := g.Arg(s.store, 2)
		bits, ok := g.Constant(value)
		word, constant = word|bits<<(8*i*size), constant && ok
		traced := bytesOf(g, value, byteSearchDepth)
		copy(bytes[i*size:], traced[:size])
	}
	if constant {
		return g.Const(wide, word)
	}
	source, step := bytes[0].value, int(bytes[1].index-bytes[0].index)
	for i, b := range bytes[:total] {
		if b.value != source || b.index == signByte || step*step != 1 || int(b.index) != int(bytes[0].index)+i*step {
			return nodes.None
		}
	}
	t, lowest := g.Type(source), min(bytes[0].index, bytes[total-1].index)
	value := g.New(nodes.UShr, t, source, g.Const(t, 8*uint64(lowest)))
	if t != wide {
		value = g.New(nodes.Narrow, wide, value)
	}
	if step < 0 {
		value = g.New(nodes.ByteSwap, wide, value)
	}
	return value
}
