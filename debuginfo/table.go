package debuginfo

import (
	"cmp"
	"iter"
	"slices"

	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// A Table describes the machine code of one function. It is immutable. Records refer to each other by index, and
// offsets count bytes from the function's first instruction.
type Table struct {
	Name      string
	Arch      abi.Arch
	FrameSize uint32 // from the frame's stack pointer to its caller's

	Safepoints []Safepoint // by offset
	Refs       []Location
	Values     []Value
	Frames     []Frame
	Objects    []Object
	Words      []uint64

	Lines     []Line       // by offset
	Phases    []PhaseStart // by offset
	Positions []nodes.Position
	Sources   []nodes.Source
}

// A Span is a run of records.
type Span struct {
	First, Count uint32
}

func spanOf[T any](records []T, s Span) []T { return records[s.First:][:s.Count] }

// A Safepoint describes a frame that waits at a return address.
type Safepoint struct {
	Offset  uint32
	Kind    Kind
	Pos     nodes.Pos
	Handler uint32       // where a call's exception goes, or 0
	Reason  nodes.Reason // of a trap or deoptimization
	Refs    Span         // the stack slots that hold live references
	Details Span         // a trap's details, a throw's exception, or the types of a call's results
	Frames  Span         // the frame state, innermost first
	Objects Span         // the objects of the frame state that were never allocated
}

// A Kind is what a safepoint is for.
type Kind uint8

// The kinds of safepoints.
const (
	Call Kind = iota
	Poll
	Trap
	Throw
	Deoptimize
)

var kindNames = [...]string{Call: "call", Poll: "poll", Trap: "trap", Throw: "throw", Deoptimize: "deoptimize"}

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return "unknown"
	}
	return kindNames[k]
}

// A Frame is the state of one function of the source, which may have been inlined.
type Frame struct {
	Pos    nodes.Pos
	Values Span
	Aux    uint64 // the State node's
}

// An Object is one that exists only as the values of its fields.
type Object struct {
	Class  uint64
	Aux    uint64 // the Fields node's
	Fields Span
}

// A Line says that the code from an offset on comes from a position.
type Line struct {
	Offset uint32
	Pos    nodes.Pos
}

// A FramePhase says how much of a frame exists.
type FramePhase uint8

// The phases of a frame.
const (
	FrameAbsent   FramePhase = iota // the stack pointer and return address are as on entry
	FrameReserved                   // the stack pointer is lowered, and the return address is still in the link register
	FrameBuilt
)

// A PhaseStart says that the frame is in a phase from an offset on.
type PhaseStart struct {
	Offset uint32
	Phase  FramePhase
}

// SafepointAt returns the safepoint with a return address, or nil.
func (t *Table) SafepointAt(offset uint32) *Safepoint {
	low, high := 0, len(t.Safepoints)
	for low < high { // spelled out, as the collector does this for every frame
		switch middle := int(uint(low+high) / 2); cmp.Compare(t.Safepoints[middle].Offset, offset) {
		case 0:
			return &t.Safepoints[middle]
		case -1:
			low = middle + 1
		default:
			high = middle
		}
	}
	return nil
}

// RefsOf returns the stack slots that hold live references at s.
func (t *Table) RefsOf(s *Safepoint) []Location { return spanOf(t.Refs, s.Refs) }

// FramesOf returns the frame state at s, innermost first. It is empty if s has none.
func (t *Table) FramesOf(s *Safepoint) []Frame { return spanOf(t.Frames, s.Frames) }

// ObjectsOf returns the objects that the Virtual values of s stand for.
func (t *Table) ObjectsOf(s *Safepoint) []Object { return spanOf(t.Objects, s.Objects) }

// ValuesIn returns a safepoint's details, a frame's values or an object's fields.
func (t *Table) ValuesIn(s Span) []Value { return spanOf(t.Values, s) }

// PosAt returns the position of the instruction at an offset.
func (t *Table) PosAt(offset uint32) nodes.Pos {
	return latest(t.Lines, offset, func(l Line) uint32 { return l.Offset }).Pos
}

// PhaseAt returns the state of the frame before the instruction at an offset runs.
func (t *Table) PhaseAt(offset uint32) FramePhase {
	return latest(t.Phases, offset, func(p PhaseStart) uint32 { return p.Offset }).Phase
}

// latest returns the last record that starts at or before offset, or the zero one.
func latest[T any](records []T, offset uint32, start func(T) uint32) (record T) {
	after, _ := slices.BinarySearchFunc(records, offset, func(r T, offset uint32) int {
		return cmp.Or(cmp.Compare(start(r), offset), -1)
	})
	if after > 0 {
		record = records[after-1]
	}
	return record
}

// Constants yields the name and value of every constant that a reader of tables depends on.
func Constants() iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		more := true
		emit := func(name string, value uint64) { more = more && yield(name, value) }
		emit("location.type-mask", LocationTypeMask)
		emit("location.register-bit", LocationRegisterBit)
		emit("location.offset-shift", LocationOffsetShift)
		for i, t := range locationTypes {
			emit("location."+t.name, uint64(i))
		}
		for i, name := range kindNames {
			emit("safepoint."+name, uint64(i))
		}
		for t := nodes.Bool; t <= nodes.Ref; t++ {
			emit("type."+t.String(), uint64(t))
		}
		emit("type.i32x4", uint64(nodes.I32.Vector(4)))
		emit("type.mask32x4", uint64(nodes.I32.Vector(4).Mask()))
	}
}
