package nodes

import (
	"fmt"
	"math"
)

// Location is the identity of a kind of memory, such as one field or the
// elements of all int arrays. Accesses to different locations never overlap.
// Front ends number theirs from 1, up to MaxLocation.
type Location uint32

const (
	// AnyLocation may overlap every location.
	AnyLocation Location = 0
	// MaxLocation is the highest location.
	MaxLocation Location = 1<<26 - 1
)

// Overlaps reports whether accesses to the two locations may touch the same memory.
func (l Location) Overlaps(other Location) bool {
	return l == other || l == AnyLocation || other == AnyLocation
}

// Access is the payload of a load or store, whose address is
// base + index<<Shift + Offset. An I32 index is unsigned. Memory is
// little-endian, and need not be aligned.
type Access struct {
	Offset   int32
	Shift    uint8 // 0 to 7
	Location Location
	// Immutable memory never changes once it can be read, whatever is stored or called.
	Immutable bool
	// Volatile accesses are never removed, merged or moved.
	Volatile bool
	// Peeks marks an access that may reach outside its object, so that any test before it may be what makes it safe.
	// Lanes that belong to nothing hold anything.
	Peeks bool
}

const (
	accessShiftAt     = 32
	accessImmutableAt = 35
	accessVolatileAt  = 36
	accessPeeksAt     = 37
	accessLocationAt  = 38
	maxAccessShift    = 7
)

// Aux returns the access as a payload.
func (a Access) Aux() uint64 {
	return uint64(uint32(a.Offset)) | uint64(a.Shift&maxAccessShift)<<accessShiftAt | uint64(a.Location)<<accessLocationAt |
		boolBits(a.Immutable)<<accessImmutableAt | boolBits(a.Volatile)<<accessVolatileAt | boolBits(a.Peeks)<<accessPeeksAt
}

// Access returns the payload of a node that has the trait Accesses.
func (v View) Access(n ID) Access {
	aux := v.Aux(n)
	return Access{
		Offset: int32(aux), Shift: uint8(aux >> accessShiftAt & maxAccessShift), Location: Location(aux >> accessLocationAt),
		Immutable: aux>>accessImmutableAt&1 != 0, Volatile: aux>>accessVolatileAt&1 != 0, Peeks: aux>>accessPeeksAt&1 != 0,
	}
}

// AccessType returns the type that a load reads or a store writes.
func (v View) AccessType(n ID) Type {
	if v.Is(n, Writes) {
		return v.argType(n, 2)
	}
	return v.Type(n)
}

// Reason tells a trap's or a deoptimization's handler what failed.
type Reason uint32

// The reasons that goblet itself gives. Front ends number theirs from FirstUserReason.
const (
	DivideByZero Reason = iota + 1
	// OutOfBounds has the index and the length as details.
	OutOfBounds
	NullReference
	StackOverflow
	// Panic is a call of panic, or a negative shift count, in a snippet.
	Panic
	FirstUserReason Reason = 16
)

func (r Reason) String() string {
	switch r {
	case DivideByZero:
		return "division by zero"
	case OutOfBounds:
		return "index out of range"
	case NullReference:
		return "null reference"
	case StackOverflow:
		return "stack overflow"
	case Panic:
		return "panic"
	}
	return fmt.Sprintf("reason %d", uint32(r))
}

// Reason returns the payload of a Guard, Speculate, Trap or Deoptimize.
func (v View) Reason(n ID) Reason { return Reason(v.Aux(n)) }

// Callee is what a Call calls.
type Callee struct {
	Name      string
	Signature Signature
	// Cell is the address of a word that holds the code to enter. If it is 0,
	// each call passes such an address after its arguments.
	Cell uintptr
}

// Indirect reports whether calls pass the cell's address.
func (c Callee) Indirect() bool { return c.Cell == 0 }

// AddCallee returns the payload for calls of c.
func (g *Graph) AddCallee(c Callee) uint64 {
	g.callees = append(g.callees, c)
	return uint64(len(g.callees) - 1)
}

// Callee returns what a Call calls.
func (g *Graph) Callee(call ID) Callee { return g.callees[g.Aux(call)] }

// Case sends one value of a Switch to a successor, by its index.
type Case struct {
	Value     int64
	Successor int
}

// AddCases returns the payload for a Switch with these cases, which are in
// ascending order of their values.
func (g *Graph) AddCases(cases []Case) uint64 {
	g.cases = append(g.cases, cases...)
	return uint64(len(g.cases)-len(cases))<<32 | uint64(len(cases))
}

// Cases returns a Switch's cases in ascending order. Do not change the slice.
func (g *Graph) Cases(n ID) []Case {
	first, count := g.Aux(n)>>32, g.Aux(n)&math.MaxUint32
	return g.cases[first : first+count : first+count]
}

// Probabilities that an If's condition is true.
const (
	Unknown  = 0.5
	Likely   = 0.99
	Unlikely = 1 - Likely
	// Never marks a way that only errors take.
	Never  = 0.0
	Always = 1 - Never
)

// ProbabilityAux returns the payload of an If that is true with probability p.
// The zero payload means Unknown.
func ProbabilityAux(p float64) uint64 { return math.Float64bits(p) ^ math.Float64bits(Unknown) }

// Probability returns how often an If's condition is true, from 0 to 1.
func (v View) Probability(n ID) float64 {
	return math.Float64frombits(v.Aux(n) ^ math.Float64bits(Unknown))
}
