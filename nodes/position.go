package nodes

// Source is a function of the program being compiled.
type Source struct {
	Name, File string
	// Key is the front end's own identity for the function.
	Key uint64
}

// SourceID names a Source of one graph. 0 is the unknown source.
type SourceID uint32

// Position is a place in a source.
type Position struct {
	Source SourceID
	Line   int32
	// Index is a column or a bytecode index, as the front end likes.
	Index int32
	// Caller is the call that was inlined to bring the place here, or NoPos.
	Caller Pos
}

// Pos names a Position of one graph. Callers come before what they call.
type Pos uint32

// NoPos is the unknown position.
const NoPos Pos = 0

// AddSource records a source.
func (g *Graph) AddSource(s Source) SourceID {
	g.sources = append(g.sources, s)
	return SourceID(len(g.sources) - 1)
}

// AddPosition records a position.
func (g *Graph) AddPosition(p Position) Pos {
	if g.positions[len(g.positions)-1] != p {
		g.positions = append(g.positions, p)
	}
	return Pos(len(g.positions) - 1)
}

// Pos returns where a node came from. A floating node that several places
// compute has the first of them.
func (v View) Pos(n ID) Pos { return v.g.nodes[n].pos }

// Position returns the position that p names.
func (v View) Position(p Pos) Position { return v.g.positions[p] }

// Source returns the source that s names.
func (v View) Source(s SourceID) Source { return v.g.sources[s] }

// NumPositions returns a bound on the graph's Pos values.
func (v View) NumPositions() int { return len(v.g.positions) }

// NumSources returns a bound on the graph's SourceID values.
func (v View) NumSources() int { return len(v.g.sources) }
