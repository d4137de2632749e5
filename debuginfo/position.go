package debuginfo

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/goblet-jit/goblet/nodes"
)

// A Position is a place in the source, spelled out.
type Position struct {
	Function, File string
	Key            uint64 // the front end's own identity for the function
	Line           int32
	Index          int32 // a column or a bytecode index
}

// String formats p as "area (shapes.calc:12)".
func (p Position) String() string {
	switch {
	case p.File != "" && p.Line > 0:
		return fmt.Sprintf("%s (%s:%d)", p.Function, p.File, p.Line)
	case p.File != "":
		return fmt.Sprintf("%s (%s)", p.Function, p.File)
	case p.Line > 0:
		return fmt.Sprintf("%s (line %d)", p.Function, p.Line)
	}
	return p.Function
}

// A PositionTable gives positions their meaning. Graphs and Tables are such.
type PositionTable interface {
	Position(nodes.Pos) nodes.Position
	Source(nodes.SourceID) nodes.Source
}

// Position returns the position that p names.
func (t *Table) Position(p nodes.Pos) nodes.Position { return t.Positions[p] }

// Source returns the source that s names.
func (t *Table) Source(s nodes.SourceID) nodes.Source { return t.Sources[s] }

// Resolve spells out pos alone. function is the name for a source that has none.
func Resolve(t PositionTable, function string, pos nodes.Pos) Position {
	p := t.Position(pos)
	s := t.Source(p.Source)
	return Position{cmp.Or(s.Name, function), s.File, s.Key, p.Line, p.Index}
}

// Inlined yields pos and then the calls that were inlined to bring it there.
func Inlined(t PositionTable, function string, pos nodes.Pos) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for at := pos; yield(Resolve(t, function, at)); {
			// Callers come first, so this ends even on a damaged table.
			caller := t.Position(at).Caller
			if caller == nodes.NoPos || caller >= at {
				return
			}
			at = caller
		}
	}
}
