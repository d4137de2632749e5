package opt

import (
	"cmp"
	"slices"
	"sort"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// WidenLoads turns neighboring elements that are loaded one by one and put
// together into a word, in either byte order, into one load.
func WidenLoads(g *nodes.Graph) bool {
	w := &loadWidener{g: g}
	for n := nodes.ID(g.Len() - 1); n > nodes.None; n-- {
		if joinsBits(g, n) && g.Uses(n) > 0 && !w.isInner(n) {
			w.widen(n)
		}
	}
	return w.changed
}

func joinsBits(g *nodes.Graph, n nodes.ID) bool {
	op, t := g.Op(n), g.Type(n)
	return (op == nodes.Or || op == nodes.Add || op == nodes.Xor) && t.IsInt() && !t.IsVector() && t != nodes.I8
}

type loadWidener struct {
	g       *nodes.Graph
	pieces  []piece
	others  []nodes.ID
	changed bool
}

// piece is a term whose only bits are one load's, moved up by whole bytes.
type piece struct {
	linear.Address
	term, load nodes.ID
	at         int  // the byte of the term where the load's first lies
	signed     bool // the bytes above it repeat its sign
}

func (w *loadWidener) isInner(n nodes.ID) bool {
	for user := range w.g.Users(n) {
		return w.g.Uses(n) == 1 && w.g.Op(user) == w.g.Op(n)
	}
	return false
}

const maxTerms = 32

func (w *loadWidener) collect(op nodes.Op, n nodes.ID, depth int) {
	for _, term := range w.g.Args(n) {
		if w.g.Op(term) == op && w.g.Uses(term) == 1 && depth < maxTerms {
			w.collect(op, term, depth+1)
		} else if p, ok := pieceOf(w.g, term); ok && len(w.pieces) < maxTerms {
			w.pieces = append(w.pieces, p)
		} else {
			w.others = append(w.others, term)
		}
	}
}

func pieceOf(g *nodes.Graph, term nodes.ID) (piece, bool) {
	bytes, p := bytesOf(g, term, byteSearchDepth), piece{term: term}
	size := g.Type(term).Size()
	for p.at < size && bytes[p.at] == (origin{}) {
		p.at++
	}
	if p.at == size || g.Op(bytes[p.at].value) != nodes.Load || g.Access(bytes[p.at].value).Volatile {
		return p, false
	}
	p.load = bytes[p.at].value
	end := p.at + g.Type(p.load).Size()
	p.signed = end < size && bytes[end].index == signByte
	for i := p.at; i < max(size, end); i++ {
		var want origin
		if i < end {
			want = origin{p.load, int8(i - p.at)}
		} else if p.signed {
			want = origin{p.load, signByte}
		}
		if i >= size || bytes[i] != want {
			return p, false
		}
	}
	p.Address = linear.AddressOf(g.View, p.load)
	return p, true
}

func (w *loadWidener) widen(root nodes.ID) {
	g, op, t := w.g, w.g.Op(root), w.g.Type(root)
	w.pieces, w.others = w.pieces[:0], w.others[:0]
	if w.collect(op, root, 0); len(w.pieces) < 2 {
		return
	}
	sort.Slice(w.pieces, func(i, j int) bool {
		a, b := &w.pieces[i], &w.pieces[j]
		return cmp.Or(cmp.Compare(a.Base, b.Base), cmp.Compare(a.Index, b.Index), cmp.Compare(a.Offset, b.Offset)) < 0
	})
	merged := false
	for rest := w.pieces; len(rest) > 0; {
		term, used := w.longestRun(rest, t)
		w.others, rest, merged = append(w.others, term), rest[used:], merged || used > 1
	}
	if merged {
		value := w.others[0]
		for _, term := range w.others[1:] {
			value = g.New(op, t, value, term)
		}
		g.Replace(root, value)
		w.changed = true
	}
}

// longestRun returns one term for as many of the first pieces as it can.
func (w *loadWidener) longestRun(pieces []piece, t nodes.Type) (term nodes.ID, used int) {
	for count := t.Size() / w.g.Type(pieces[0].load).Size(); count > 1; count /= 2 {
		if count <= len(pieces) {
			if term := w.merge(pieces[:count], t); term != nodes.None {
				return term, count
			}
		}
	}
	return pieces[0].term, 1
}

func (w *loadWidener) merge(run []piece, t nodes.Type) nodes.ID {
	g, first := w.g, run[0]
	size, access := g.Type(first.load).Size(), g.Access(first.load)
	step, lowest, highest := size, first, run[len(run)-1]
	if size == 1 && highest.at < first.at {
		step, lowest, highest = -1, highest, first
	}
	for i, p := range run {
		other := g.Access(p.load)
		if p.Region != first.Region || p.Offset != first.Offset+int64(i*size) || p.at != first.at+i*step ||
			g.Type(p.load) != g.Type(first.load) || other.Location != access.Location || other.Immutable != access.Immutable ||
			p.signed && p != highest {
			return nodes.None
		}
	}
	last := lastOfUndisturbed(g, run)
	if last == nodes.None {
		return nodes.None
	}
	wide := nodes.IntType(8 * size * len(run))
	value := g.InsertBefore(last, nodes.Spec{Op: nodes.Load, Type: wide, Aux: access.Aux(), Pos: g.Pos(last)}, g.Arg(first.load, 0), g.Arg(first.load, 1))
	if step < 0 {
		value = g.New(nodes.ByteSwap, wide, value)
	}
	if wide != t && highest.signed {
		value = g.New(nodes.SignExtend, t, value)
	} else if wide != t {
		value = g.New(nodes.ZeroExtend, t, value)
	}
	return g.New(nodes.Shl, t, value, g.Const(t, uint64(8*lowest.at)))
}

// lastOfUndisturbed returns the last of the loads, if they are close together
// and nothing writes between them. All their guards have passed by then.
func lastOfUndisturbed(g *nodes.Graph, run []piece) nodes.ID {
	const reach = 64
	inRun := func(n nodes.ID) bool { return slices.ContainsFunc(run, func(p piece) bool { return p.load == n }) }
	last, found := run[0].load, 1
	for _, step := range []func(nodes.ID) nodes.ID{g.Prev, g.Next} {
		n := step(run[0].load)
		for range reach {
			if n == nodes.None || g.Is(n, nodes.Writes) || g.Is(n, nodes.Accesses) && g.Access(n).Volatile {
				break
			}
			if inRun(n) {
				if found++; follows(g, n, last, reach) {
					last = n
				}
			}
			n = step(n)
		}
	}
	if found != len(run) {
		return nodes.None
	}
	return last
}

// follows reports whether n is at most reach nodes after earlier in its block.
func follows(g *nodes.Graph, n, earlier nodes.ID, reach int) bool {
	for ; reach > 0 && earlier != nodes.None && earlier != n; reach-- {
		earlier = g.Next(earlier)
	}
	return earlier == n
}
