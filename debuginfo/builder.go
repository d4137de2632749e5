package debuginfo

import (
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// A Builder writes the Table of one graph's code. It takes final offsets in ascending order. It can be reused, and
// then allocates only in Finish.
type Builder struct {
	g     *nodes.Graph
	table Table

	// The table keeps only the positions and sources that it uses. These map the graph's to its own.
	positions []nodes.Pos
	sources   []nodes.SourceID
	callers   []nodes.Pos
	objects   []nodes.ID
}

// Reset starts the table of g's code.
func (b *Builder) Reset(g *nodes.Graph, arch abi.Arch) {
	t := &b.table
	*t = Table{
		Name: g.Name, Arch: arch,
		Safepoints: t.Safepoints[:0], Refs: t.Refs[:0], Values: t.Values[:0], Frames: t.Frames[:0],
		Objects: t.Objects[:0], Words: t.Words[:0], Lines: t.Lines[:0], Phases: t.Phases[:0],
		Positions: append(t.Positions[:0], nodes.Position{}), Sources: append(t.Sources[:0], nodes.Source{}),
	}
	b.g = g
	b.positions = append(b.positions[:0], make([]nodes.Pos, g.NumPositions())...)
	b.sources = append(b.sources[:0], make([]nodes.SourceID, g.NumSources())...)
}

// Finish returns a copy of the table that does not depend on the graph.
func (b *Builder) Finish(frameSize int) *Table {
	t := &b.table
	// Strings are copied to the heap, as a core dump leaves out the constants of the executable.
	done := &Table{
		Name: strings.Clone(t.Name), Arch: t.Arch, FrameSize: uint32(frameSize),
		Safepoints: copyOf(t.Safepoints), Refs: copyOf(t.Refs), Values: copyOf(t.Values), Frames: copyOf(t.Frames),
		Objects: copyOf(t.Objects), Words: copyOf(t.Words), Lines: copyOf(t.Lines), Phases: copyOf(t.Phases),
		Positions: copyOf(t.Positions), Sources: copyOf(t.Sources),
	}
	for i, s := range done.Sources {
		done.Sources[i] = nodes.Source{Name: strings.Clone(s.Name), File: strings.Clone(s.File), Key: s.Key}
	}
	b.g = nil
	return done
}

func copyOf[T any](records []T) []T { return append([]T(nil), records...) }

// own returns the table's name for one of the graph's positions.
func (b *Builder) own(pos nodes.Pos) nodes.Pos {
	b.callers = b.callers[:0]
	for p := pos; p != nodes.NoPos && b.positions[p] == nodes.NoPos; p = b.g.Position(p).Caller {
		b.callers = append(b.callers, p)
	}
	t := &b.table
	for _, p := range slices.Backward(b.callers) {
		position := b.g.Position(p)
		if s := position.Source; s != 0 && b.sources[s] == 0 {
			b.sources[s] = nodes.SourceID(len(t.Sources))
			t.Sources = append(t.Sources, b.g.Source(s))
		}
		position.Source, position.Caller = b.sources[position.Source], b.positions[position.Caller]
		b.positions[p] = nodes.Pos(len(t.Positions))
		t.Positions = append(t.Positions, position)
	}
	return b.positions[pos]
}

// Line records that the code from offset on comes from pos. NoPos changes nothing.
func (b *Builder) Line(offset int, pos nodes.Pos) {
	lines := b.table.Lines
	if pos == nodes.NoPos || len(lines) > 0 && lines[len(lines)-1].Pos == b.positions[pos] {
		return
	}
	b.table.Lines = append(lines, Line{uint32(offset), b.own(pos)})
}

// Frame records that the frame is in a phase from offset on. It starts absent.
func (b *Builder) Frame(offset int, phase FramePhase) {
	b.table.Phases = append(b.table.Phases, PhaseStart{uint32(offset), phase})
}

// Safepoint starts the record of a return address. Ref, Handler, Reason, Detail, Returns and State add to it.
func (b *Builder) Safepoint(returnOffset int, kind Kind, pos nodes.Pos) {
	b.table.Safepoints = append(b.table.Safepoints, Safepoint{Offset: uint32(returnOffset), Kind: kind, Pos: b.own(pos)})
}

func (b *Builder) latest() *Safepoint { return &b.table.Safepoints[len(b.table.Safepoints)-1] }

// extend appends a record to a span that is empty or ends with the last record.
func extend[T any](records *[]T, s *Span, record T) {
	if s.Count == 0 {
		s.First = uint32(len(*records))
	}
	s.Count++
	*records = append(*records, record)
}

// Ref records a stack slot with a reference that is live after a call. Each slot is given once.
func (b *Builder) Ref(slot Location) { extend(&b.table.Refs, &b.latest().Refs, slot) }

// Handler records where a call's exception goes.
func (b *Builder) Handler(offset int) { b.latest().Handler = uint32(offset) }

// Reason records why a trap or deoptimization happens.
func (b *Builder) Reason(r nodes.Reason) { b.latest().Reason = r }

// Detail records the next detail of a trap, or the exception of a throw.
func (b *Builder) Detail(v Value) { extend(&b.table.Values, &b.latest().Details, v) }

// Returns records the result types of a call that has a State, which deoptimization after the call needs.
func (b *Builder) Returns(types []nodes.Type) {
	for _, t := range types {
		b.Detail(Value{Type: t})
	}
}

// Constant returns a value with the given bits in every lane.
func (b *Builder) Constant(t nodes.Type, bits uint64) Value { return b.word(t, Constant, bits) }

// Plus returns a Located integer with a constant added, which spares the code from computing it just for a record.
func (b *Builder) Plus(v Value, addend int64) Value {
	sum := b.word(v.Type, Sum, uint64(v.Location()))
	b.table.Words = append(b.table.Words, uint64(addend))
	return sum
}

// Handle returns the object that a root cell holds.
func (b *Builder) Handle(cell uint64) Value { return b.word(nodes.Ref, Handle, cell) }

func (b *Builder) word(t nodes.Type, form Form, word uint64) Value {
	b.table.Words = append(b.table.Words, word)
	return Value{t, form, uint32(len(b.table.Words) - 1)}
}
