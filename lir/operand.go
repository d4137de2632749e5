package lir

import (
	"math/bits"

	"github.com/goblet-jit/goblet/lir/abi"
)

// A Value is a virtual register. It is defined once.
type Value int32

// NoValue is the Value of an absent operand, which the allocator ignores.
const NoValue Value = 0

// A Class is a kind of register.
type Class uint8

// The register classes.
const (
	General Class = iota
	Vector        // floats too
	Mask
	NumClasses
)

// An Origin says where a value comes from. Only a Computed value has a definition and may need a slot: the allocator
// has the others made afresh wherever they are wanted.
type Origin uint8

// The origins.
const (
	Computed Origin = iota
	Constant        // Bits, repeated to fill a vector
	Pooled          // the constant that label Bits names in the function's pool
	Handle          // the word at address Bits
)

// A ValueInfo describes a value.
type ValueInfo struct {
	Bits     uint64
	Origin   Origin
	Class    Class
	Bytes    uint8 // 8 for a scalar; 16, 32 or 64 for a vector
	Ref      bool  // a root for the collector
	Recorded bool  // a vector whose place a safepoint records
	Interior bool  // an address derived from a reference, which a call makes stale
}

// A RegisterSet has a bit for each register.
type RegisterSet uint64

// SetOf returns the set of the given registers.
func SetOf(registers ...abi.Register) RegisterSet {
	var s RegisterSet
	for _, r := range registers {
		s |= 1 << (r & 63)
	}
	return s
}

// Has reports whether r is in s.
func (s RegisterSet) Has(r abi.Register) bool { return s>>r&1 != 0 }

// First returns the lowest register of a set that is not empty.
func (s RegisterSet) First() abi.Register { return abi.Register(bits.TrailingZeros64(uint64(s)) & 63) }

// Rest returns s without its lowest register.
func (s RegisterSet) Rest() RegisterSet { return s & (s - 1) }

// Len returns the number of registers in s.
func (s RegisterSet) Len() int { return bits.OnesCount64(uint64(s)) }

// A Location is a register or a stack slot.
type Location int32

// Nowhere is the Location of an absent operand, and of a value that is not Computed and not in a register.
const Nowhere Location = 0

// InRegister returns the location of a register.
func InRegister(r abi.Register) Location { return Location(r) + 1 }

// InSlot returns the location that many bytes above the stack pointer.
func InSlot(offset int32) Location { return ^Location(offset) }

// IsRegister reports whether l is a register.
func (l Location) IsRegister() bool { return l > 0 }

// IsSlot reports whether l is a stack slot.
func (l Location) IsSlot() bool { return l < 0 }

// Register returns the register that l is.
func (l Location) Register() abi.Register { return abi.Register(l - 1) }

// Offset returns a slot's distance from the stack pointer.
func (l Location) Offset() int32 { return int32(^l) }

// A Role says what an instruction does with an operand, and so where it may be.
type Role uint8

// The roles. Reads come first.
const (
	RoleUse      Role = iota // read from a register
	RoleUseAny               // read from a register or a slot
	RoleUseFixed             // read from the given register
	RoleKeep                 // anywhere, and still there after the instruction: frame states and jump arguments
	RoleDef                  // written to a register, after every read
	RoleDefReuse             // likewise, and cheapest in the register of operand 1
	RoleDefTied              // written to the register of operand 1
	RoleDefEarly             // written to a register that no other operand has
	RoleDefFixed             // written to the given register, which only a fixed read may share
	RoleKill                 // the given register is destroyed; only a fixed read may share it
)

// Reads reports whether the role reads a value.
func (r Role) Reads() bool { return r <= RoleKeep }

// Defines reports whether the role defines a value.
func (r Role) Defines() bool { return r >= RoleDef && r <= RoleDefFixed }

// An Operand is an instruction's use or definition of a value.
type Operand struct {
	Value  Value
	At     Location // set by the allocator
	Role   Role
	Fixed  abi.Register // for the roles that name a register
	Stands bool         // a Keep that stands in for the sum of its value and a constant
	Last   bool         // set by the allocator: nothing reads the value afterwards
}

// Register returns the register that the operand was given.
func (o Operand) Register() abi.Register { return o.At.Register() }

// Use reads v from a register.
func Use(v Value) Operand { return Operand{Value: v, Role: RoleUse} }

// UseAny reads v from a register or a slot. A constant of the Vector class may also be left Nowhere, for the
// instruction to read from the pool.
func UseAny(v Value) Operand { return Operand{Value: v, Role: RoleUseAny} }

// UseFixed reads v from register r.
func UseFixed(v Value, r abi.Register) Operand {
	return Operand{Value: v, Role: RoleUseFixed, Fixed: r}
}

// Keep asks only where v is.
func Keep(v Value) Operand { return Operand{Value: v, Role: RoleKeep} }

// Def writes v after all operands have been read.
func Def(v Value) Operand { return Operand{Value: v, Role: RoleDef} }

// DefReuse is Def for an instruction that is cheaper when v replaces operand 1.
func DefReuse(v Value) Operand { return Operand{Value: v, Role: RoleDefReuse} }

// DefTied writes v over operand 1, which is copied first if it is needed later. It must be operand 0. Another
// operand shares the register only if it is the same value as operand 1.
func DefTied(v Value) Operand { return Operand{Value: v, Role: RoleDefTied} }

// DefEarly may write v while other operands are still to be read. If nothing uses v, it is a temporary.
func DefEarly(v Value) Operand { return Operand{Value: v, Role: RoleDefEarly} }

// DefFixed writes v to register r.
func DefFixed(v Value, r abi.Register) Operand {
	return Operand{Value: v, Role: RoleDefFixed, Fixed: r}
}

// Kill destroys register r.
func Kill(r abi.Register) Operand { return Operand{Role: RoleKill, Fixed: r} }
