// Package bulk holds snippets that search, compare, hash, fill and copy slices with vectors of any width.
//
// Each is a Go function and a generated snippet, such as [Index] and [IndexSnippet]. The function
// states the meaning and is slow; the snippet is what a front end inlines, over Go slices or its own
// arrays. None writes outside its slices or reads a page that they do not reach into. None checks bounds:
// what a function's comment requires of its arguments is the caller's duty.
//
// Searches and comparisons read blocks of up to 64 bytes, the last overlapping the one before. A shorter slice is
// read as one block whose extra lanes are ignored: those after it or, near the end of a page, those before it.
//
// Writes cover a slice with overlapping pieces of the largest size that fits: a vector, half a vector and so on
// down to one element. A piece of up to 8 bytes may be an integer.
package bulk

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import (
	"unsafe"

	"github.com/goblet-jit/goblet/snippets/node"
)

// Element allows the types of the elements that are searched, compared and copied.
type Element interface {
	uint8 | uint16 | uint32 | uint64
}

const wordBytes = 8

func bytesIn[T node.Integer]() int { return int(unsafe.Sizeof(T(0))) }

// widest returns the number of elements in the largest piece. A target without vectors uses words.
func widest[T node.Integer](width node.Width) int { return max(int(width), wordBytes) / bytesIn[T]() }

// isVector reports whether a piece is too large for a word.
func isVector[T node.Integer](lanes int) bool { return lanes*bytesIn[T]() > wordBytes }

// repeated returns a word with x in each of its first lanes.
func repeated[T Element](x T, lanes int) uint64 {
	return uint64(x) * ((1<<(8*bytesIn[T]()*lanes) - 1) / uint64(^T(0)))
}

func loadWord[T Element](s []T, index, lanes int) uint64 {
	switch lanes * bytesIn[T]() {
	case 1:
		return uint64(node.LoadAs[uint8](s, index))
	case 2:
		return uint64(node.LoadAs[uint16](s, index))
	case 4:
		return uint64(node.LoadAs[uint32](s, index))
	}
	return node.LoadAs[uint64](s, index)
}

func storeWord[T Element](s []T, index, lanes int, word uint64) {
	switch lanes * bytesIn[T]() {
	case 1:
		node.StoreAs(s, index, uint8(word))
	case 2:
		node.StoreAs(s, index, uint16(word))
	case 4:
		node.StoreAs(s, index, uint32(word))
	default:
		node.StoreAs(s, index, word)
	}
}

// convertWord converts each of the lanes in a word.
func convertWord[To, From Element](word uint64, lanes int) (converted uint64) {
	if bytesIn[To]() == bytesIn[From]() {
		return word
	}
	for lane := range lanes {
		node.Unroll()
		converted |= uint64(To(From(word>>(8*bytesIn[From]()*lane)))) << (8 * bytesIn[To]() * lane)
	}
	return converted
}
