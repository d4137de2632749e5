package nodes

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Type is the machine type of a value: a scalar, a vector of scalars, or a
// mask with one Bool for each lane of a vector. Integers carry no sign; ops do.
type Type uint16

// The scalar types.
const (
	Void Type = iota
	Bool
	I8
	I16
	I32
	I64
	F32
	F64
	// Ref points to an object that may move, so it is never an integer.
	Ref
)

const (
	scalarBits Type = 0xF
	lanesShift      = 4
	lanesBits  Type = 7 << lanesShift
	maskBit    Type = 1 << 7

	// MaxLanes is the most lanes that a vector can have.
	MaxLanes = 64
)

var (
	scalarNames  = [scalarBits + 1]string{"void", "bool", "i8", "i16", "i32", "i64", "f32", "f64", "ref"}
	scalarWidths = [scalarBits + 1]uint8{0, 1, 8, 16, 32, 64, 32, 64, 64}
)

// IntType returns the integer type of a width in bits, or Void if there is none.
func IntType(width int) Type {
	for t := Bool; t <= I64; t++ {
		if t.Width() == width {
			return t
		}
	}
	return Void
}

// Vector returns the type with t's lanes in another number, a power of two.
// One lane gives a scalar.
func (t Type) Vector(lanes int) Type {
	if lanes <= 1 {
		return t.Lane()
	}
	return t&^lanesBits | Type(bits.TrailingZeros(uint(lanes)))<<lanesShift&lanesBits
}

// Mask returns the type of a comparison of two values of type t.
func (t Type) Mask() Type {
	if !t.IsVector() {
		return Bool
	}
	return t&lanesBits | maskBit | IntType(int(scalarWidths[t&scalarBits]))
}

// Lane returns the type of one lane: t for a scalar, Bool for a mask.
func (t Type) Lane() Type {
	if t.IsMask() {
		return Bool
	}
	return t & scalarBits
}

// Integers returns the integer type with t's layout. For a mask, it is that of
// the vectors that the mask controls.
func (t Type) Integers() Type {
	return t&lanesBits | IntType(int(scalarWidths[t&scalarBits]))
}

// Lanes returns the number of lanes, which is 1 for a scalar.
func (t Type) Lanes() int { return 1 << (t & lanesBits >> lanesShift) }

// Width returns the number of bits in one lane.
func (t Type) Width() int { return int(scalarWidths[t.Lane()]) }

// Size returns the number of bytes in a value. A mask has the size of the
// vectors that it controls.
func (t Type) Size() int { return (int(scalarWidths[t&scalarBits]) + 7) / 8 * t.Lanes() }

// IsVector reports whether t is a vector or a mask.
func (t Type) IsVector() bool { return t&lanesBits != 0 }

// IsMask reports whether t is the mask of a vector.
func (t Type) IsMask() bool { return t&maskBit != 0 }

// IsInt reports whether t's lanes are integers of 8 bits or more.
func (t Type) IsInt() bool { return Ints.Has(t) }

// IsFloat reports whether t's lanes are floats.
func (t Type) IsFloat() bool { return Floats.Has(t) }

// Truncate keeps the bits that fit in a lane of t.
func (t Type) Truncate(value uint64) uint64 { return value & (1<<t.Width() - 1) }

// Signed reads a lane's bits as a signed integer.
func (t Type) Signed(value uint64) int64 {
	spare := 64 - t.Width()
	return int64(value<<spare) >> spare
}

// Float reads a lane's bits as a float.
func (t Type) Float(value uint64) float64 {
	if t.Lane() == F32 {
		return float64(math.Float32frombits(uint32(value)))
	}
	return math.Float64frombits(value)
}

// FloatBits rounds f to a lane of t and returns its bits.
func (t Type) FloatBits(f float64) uint64 {
	if t.Lane() == F32 {
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

// Stamp returns the stamp that admits every value of a lane of t.
func (t Type) Stamp() stamp.Stamp { return fullStamps[t.Lane()] }

var fullStamps = [scalarBits + 1]stamp.Stamp{
	Bool: stamp.Int(1), I8: stamp.Int(8), I16: stamp.Int(16), I32: stamp.Int(32), I64: stamp.Int(64),
	F32: stamp.Float(32), F64: stamp.Float(64), Ref: stamp.Ref(),
}

func (t Type) valid() bool {
	switch scalar := t & scalarBits; {
	case !t.IsVector():
		return t <= Ref
	case t.Lanes() > MaxLanes || t > maskBit|lanesBits|scalarBits:
		return false
	case t.IsMask():
		return scalar.IsInt()
	default:
		return Numbers.Has(scalar)
	}
}

// String returns a name such as i32, f64x4 or mask8x16.
func (t Type) String() string {
	switch {
	case !t.valid():
		return fmt.Sprintf("type(%d)", uint16(t))
	case t.IsMask():
		return fmt.Sprintf("mask%dx%d", t.Integers().Width(), t.Lanes())
	case t.IsVector():
		return fmt.Sprintf("%sx%d", t.Lane(), t.Lanes())
	}
	return scalarNames[t]
}

// TypeSet is a set of lane types.
type TypeSet uint16

// Common sets of lane types.
const (
	Ints    TypeSet = 1<<I8 | 1<<I16 | 1<<I32 | 1<<I64
	Floats  TypeSet = 1<<F32 | 1<<F64
	Bools   TypeSet = 1 << Bool
	Refs    TypeSet = 1 << Ref
	Numbers         = Ints | Floats
	Values          = Numbers | Bools | Refs
)

// TypesOf returns the set of the given lane types.
func TypesOf(types ...Type) TypeSet {
	var set TypeSet
	for _, t := range types {
		set |= 1 << t.Lane()
	}
	return set
}

// Has reports whether t's lane type is in the set.
func (s TypeSet) Has(t Type) bool { return s>>t.Lane()&1 != 0 }
