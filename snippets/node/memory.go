package node

import (
	"unsafe"

	"github.com/goblet-jit/goblet/nodes"
)

// Ref points to an object that a collector may move. Its zero value, nil, is the null reference.
type Ref unsafe.Pointer

// Base allows what an address can be counted from: an object, or a fixed address.
type Base interface{ Ref | uintptr }

// Value allows what memory can hold.
type Value interface{ Number | Ref }

func pointer[T Value, B Base](base B, offset int) *T {
	return (*T)(unsafe.Add(*(*unsafe.Pointer)(unsafe.Pointer(&base)), offset))
}

// Load reads the memory at a byte offset from base, unchecked. The location must be constant.
func Load[T Value, B Base](base B, offset int, location nodes.Location) T {
	return *pointer[T](base, offset)
}

// LoadImmutable is Load for memory that never changes once it can be read.
func LoadImmutable[T Value, B Base](base B, offset int, location nodes.Location) T {
	return *pointer[T](base, offset)
}

// Store writes the memory at a byte offset from base, unchecked and with no barrier.
func Store[T Value, B Base](base B, offset int, x T, location nodes.Location) {
	*pointer[T](base, offset) = x
}

// Address returns where an object is now. The result must not be kept over a call.
func Address(object Ref) uintptr { return uintptr(object) }

// RefAt returns the object at an address.
func RefAt(address uintptr) Ref { return Ref(pointer[byte](address, 0)) }

// Elements returns the slice that starts at a constant byte offset from base. It follows an object that moves.
func Elements[T Number, B Base](base B, offset, length int, location nodes.Location) []T {
	return unsafe.Slice(pointer[T](base, offset), length)
}

// View returns the memory of s as elements of another type, leaving out a last partial one.
// If they are wider, s must not have been sliced from a later index than 0.
func View[To, From Number](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*size[From]()/size[To]())
}

// Misalignment counts the whole elements by which s[index] lies past a multiple of lanes elements in memory.
// The count of lanes is a power of two. Objects move, so the result holds only until the next call or allocation.
func Misalignment[T Number](s []T, index, lanes int) int {
	return (int(uintptr(unsafe.Pointer(unsafe.SliceData(s)))/unsafe.Sizeof(T(0))) + index) & (lanes - 1)
}

// LoadAs reads the elements of s from an index on as one little-endian value that is no narrower.
func LoadAs[T, E Number](s []E, index int) T { return *spanning[T](s, index) }

// StoreAs is the reverse of LoadAs.
func StoreAs[T, E Number](s []E, index int, x T) { *spanning[T](s, index) = x }

func spanning[T, E Number](s []E, index int) *T {
	_ = s[index+size[T]()/size[E]()-1]
	return (*T)(unsafe.Pointer(&s[index]))
}

// Guard traps with a constant reason unless the condition is true. As Go, it panics with the reason.
func Guard(condition bool, reason nodes.Reason) {
	if !condition {
		panic(reason)
	}
}

// Speculate deoptimizes unless the condition is true. It resumes at the state in which the snippet was
// inlined, so it must come before the snippet's first store or call. As Go, it panics with the reason.
func Speculate(condition bool, reason nodes.Reason) { Guard(condition, reason) }
