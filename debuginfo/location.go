// Package debuginfo describes generated code: where its values live at each safepoint, and which source it came
// from. A back end writes a [Table] through a [Builder]. The collector, the deoptimizer, listings and the inspector
// all read that one table.
package debuginfo

import (
	"fmt"

	"github.com/goblet-jit/goblet/lir/abi"
)

// A Location says where a value lives: its type in bits 0 to 3, whether it is in a register in bit 4, and above
// that a register's number or a byte offset from the frame's stack pointer.
type Location uint32

// The layout of a Location.
const (
	LocationTypeMask    = 1<<4 - 1
	LocationRegisterBit = 1 << 4
	LocationOffsetShift = 5
	MaxOffset           = 1<<27 - 1
)

// A LocationType says how to read the contents of a Location.
type LocationType uint8

// The types of a Location.
const (
	Invalid       LocationType = iota
	Normal                     // up to 32 bits in a stack slot
	Oop                        // a reference
	IntInLong                  // an integer of up to 32 bits in a 64-bit register
	Long                       // a 64-bit integer
	FloatInDouble              // a 32-bit float in a wider register
	Double                     // a 64-bit float
	Vector                     // a vector, whose Value gives the lane type and count
	Address                    // a raw address
	NarrowOop                  // a 32-bit reference
)

// locationTypes drives the encoder, the decoder and the printer, so that none can miss a type.
var locationTypes = [...]struct {
	name  string
	bytes int // the most that it holds
}{
	Invalid:       {"invalid", 0},
	Normal:        {"normal", 4},
	Oop:           {"oop", 8},
	IntInLong:     {"int_in_long", 4},
	Long:          {"lng", 8},
	FloatInDouble: {"float_in_dbl", 4},
	Double:        {"dbl", 8},
	Vector:        {"vector", 64},
	Address:       {"addr", 8},
	NarrowOop:     {"narrowoop", 4},
}

// Known reports whether t is one of the declared types.
func (t LocationType) Known() bool { return int(t) < len(locationTypes) }

func (t LocationType) String() string {
	if !t.Known() {
		return "unknown"
	}
	return locationTypes[t].name
}

// OnStack returns the location that is offset bytes above the frame's stack pointer. It is invalid if the offset
// is out of range.
func OnStack(t LocationType, offset int) Location {
	if offset < 0 || offset > MaxOffset {
		return Location(Invalid)
	}
	return Location(offset)<<LocationOffsetShift | Location(t&LocationTypeMask)
}

// InRegister returns the location of a register.
func InRegister(t LocationType, r abi.Register) Location {
	return OnStack(t, int(r)) | LocationRegisterBit
}

// Type returns the type of what l holds.
func (l Location) Type() LocationType { return LocationType(l & LocationTypeMask) }

// IsRegister reports whether l is a register rather than a stack slot.
func (l Location) IsRegister() bool { return l&LocationRegisterBit != 0 }

// Offset returns a stack slot's distance in bytes from the frame's stack pointer.
func (l Location) Offset() int { return int(l >> LocationOffsetShift) }

// Register returns the register, if l is one.
func (l Location) Register() abi.Register { return abi.Register(l.Offset()) }

// String formats l as "stack[16],oop" or "reg[3],lng".
func (l Location) String() string { return l.Format(0) }

// Format is like String, but names registers as arch does: "reg[rbx],lng".
func (l Location) Format(arch abi.Arch) string {
	switch {
	case !l.IsRegister():
		return fmt.Sprintf("stack[%d],%v", l.Offset(), l.Type())
	case arch.Convention() == nil:
		return fmt.Sprintf("reg[%d],%v", l.Offset(), l.Type())
	}
	return fmt.Sprintf("reg[%s],%v", arch.RegisterName(l.Register()), l.Type())
}
