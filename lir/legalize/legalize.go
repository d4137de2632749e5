// Package legalize rewrites the vectors of a graph into what a CPU can hold.
package legalize

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// A Target says which vectors there are.
type Target interface {
	// VectorBytes returns the size of the widest vector, or 0 if there are none.
	VectorBytes() int
	Supports(op nodes.Op, t nodes.Type) bool
}

// Vectors splits every vector that is too wide for the target into pieces that fit, which are scalars if it has no
// vectors. It does a masked access that the target lacks one lane at a time. It reports whether it changed g.
//
// A wide vector remains only where a frame state needs it, as a Concat or Lanes of its pieces. That takes no code.
func Vectors(g *nodes.Graph, target Target) (changed bool, err error) {
	s := splitter{Graph: g, limit: target.VectorBytes()}
	var masked []nodes.ID
	for n := range nodes.ID(g.Len()) {
		changed = changed || s.isWide(g.Type(n)) && g.Op(n) != nodes.Invalid
		if op := g.Op(n); op == nodes.LoadMasked || op == nodes.StoreMasked {
			if piece := s.pieceOf(g.AccessType(n)); !piece.IsVector() || !target.Supports(op, piece) {
				masked = append(masked, n)
			}
		}
	}
	if !changed && masked == nil {
		return false, nil
	}
	defer g.SetCanonicalizer(g.Canonicalizer())
	g.SetCanonicalizer(nodes.FoldOnly{}) // rules would put the pieces together again
	var b nodes.Builder
	for _, n := range slices.Backward(masked) {
		if err := b.Expand(g, n, n, func(b *nodes.Builder) nodes.ID { return accessByLanes(b, n) }); err != nil {
			return true, err
		}
	}
	if err := s.run(); err != nil {
		return true, err
	}
	g.Sweep()
	return true, nil
}

// accessByLanes builds a masked load or store from a branch for each lane.
func accessByLanes(b *nodes.Builder, n nodes.ID) nodes.ID {
	g := b.Graph()
	t, args, access := g.AccessType(n), slices.Clone(g.Args(n)), g.Access(n)
	isLoad, lane := g.Op(n) == nodes.LoadMasked, t.Lane()
	extract := func(vector nodes.ID, i int) nodes.ID {
		return b.Make(nodes.Spec{Op: nodes.ExtractLane, Type: g.Type(vector).Lane(), Aux: uint64(i)}, vector)
	}
	var loaded []nodes.ID
	for i := range t.Lanes() {
		x := b.Var(b.Const(lane, 0))
		b.If(extract(args[len(args)-1], i), func() {
			at, err := advance(access, i*lane.Size())
			switch {
			case err != nil:
				b.Fail(err)
			case isLoad:
				b.Set(x, b.Load(lane, args[0], args[1], at))
			default:
				b.Store(args[0], args[1], extract(args[2], i), at)
			}
		})
		loaded = append(loaded, b.Get(x))
		b.Release(x)
	}
	if !isLoad {
		return nodes.None
	}
	return b.Make(nodes.Spec{Op: nodes.Lanes, Type: t}, loaded...)
}

func advance(access nodes.Access, bytes int) (nodes.Access, error) {
	start := access.Offset
	if access.Offset += int32(bytes); access.Offset < start {
		return access, fmt.Errorf("a vector at the offset %d ends beyond the largest offset", start)
	}
	return access, nil
}
