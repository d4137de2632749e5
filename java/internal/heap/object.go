package heap

import "github.com/goblet-jit/goblet/java/internal/offheap"

// The layout of objects. Every object starts at a multiple of Alignment.
const (
	ClassOffset    = 0  // 16 bits: the ClassID
	LockOffset     = 2  // 16 bits: how often the object's monitor is held
	HashOffset     = 4  // 32 bits: the identity hash, 0 until it is asked for
	HeaderSize     = 8  // where fields start
	LengthOffset   = 8  // 32 bits: an array's length
	ElementsOffset = 16 // where an array's elements start, whatever their type

	Alignment = 8
	RefSize   = 8
	RefShift  = 3
)

// A ClassID is the dense number by which an object names its class. No class has the ID 0.
type ClassID uint16

// MaxClasses bounds class IDs, and is the length of the tables that they index.
const MaxClasses = 1 << 15

// A Ref is the address of an object, or Null. A collection invalidates every Ref that is not a root.
type Ref uint64

// Null refers to no object.
const Null Ref = 0

// Primitive lists the Go types that stand for Java's primitive types in memory.
type Primitive interface {
	bool | int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// Class returns the ID of the object's class.
func (r Ref) Class() ClassID { return *offheap.At[ClassID](uint64(r) + ClassOffset) }

// Locks returns how often the object's monitor is held.
func (r Ref) Locks() int { return int(*Field[uint16](r, LockOffset)) }

// Length returns an array's length.
func (r Ref) Length() int { return int(*Field[int32](r, LengthOffset)) }

// Ref returns the reference at a byte offset in the object. Heap.Store writes one.
func (r Ref) Ref(offset int) Ref { return *offheap.At[Ref](uint64(r) + uint64(offset)) }

// Refs returns the elements of an array of references, for reading.
func (r Ref) Refs() []Ref { return offheap.Slice[Ref](uint64(r)+ElementsOffset, r.Length()) }

// Field returns a pointer to the primitive at a byte offset in the object.
func Field[T Primitive](r Ref, offset int) *T { return offheap.At[T](uint64(r) + uint64(offset)) }

// Elements returns the elements of an array of primitives.
func Elements[T Primitive](r Ref) []T { return offheap.Slice[T](uint64(r)+ElementsOffset, r.Length()) }

// ElementOffset returns the byte offset of an element in an array of references.
func ElementOffset(index int) int { return ElementsOffset + index<<RefShift }

// ArraySize returns the bytes taken by an array whose elements have 1<<shift bytes each.
func ArraySize(shift uint8, length int) uint64 {
	return offheap.RoundUp(ElementsOffset+uint64(length)<<shift, Alignment)
}

func word(address uint64) *uint64 { return offheap.At[uint64](address) }

func bytesAt(start, end uint64) []byte { return offheap.Slice[byte](start, int(end-start)) }
