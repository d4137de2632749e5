package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// Search returns the index of the first occurrence of needle in text, or -1.
// The needle's elements must be no wider than the text's.
//
// It tries a piece's worth of positions at once. Those that match the needle's first and last elements
// advance together through the rest of it until none is left, so it never takes more steps than a loop
// that tries one position at a time.
//
//goblet:snippet unchecked
func Search[T, N Element](text []T, needle []N, width node.Width) int {
	if node.Unlikely(len(needle) == 0) {
		return 0
	}
	positions := len(text) - len(needle) + 1
	for lanes := widest[T](width); lanes > 0; lanes /= 2 {
		node.Unroll()
		if positions >= lanes {
			return searchForward(text, needle, positions-lanes, lanes, width)
		}
	}
	return -1
}

// SearchLast returns the index of the last occurrence of needle in text, or -1. See [Search].
//
//goblet:snippet unchecked
func SearchLast[T, N Element](text []T, needle []N, width node.Width) int {
	if node.Unlikely(len(needle) == 0) {
		return len(text)
	}
	positions := len(text) - len(needle) + 1
	for lanes := widest[T](width); lanes > 0; lanes /= 2 {
		node.Unroll()
		if positions >= lanes {
			return searchBackward(text, needle, positions-lanes, lanes, width)
		}
	}
	return -1
}

func searchForward[T, N Element](text []T, needle []N, lastPiece, lanes int, width node.Width) int {
	first, last := T(needle[0]), T(needle[len(needle)-1])
	for at := 0; ; at += lanes {
		piece := min(at, lastPiece)
		if marks := matchEnds(text, first, last, piece, piece+len(needle)-1, lanes, width); node.Probability(0.1, marks != 0) {
			if marks = matchMiddle(text, needle, marks, piece, lanes, width); marks != 0 {
				return piece + firstLane(marks, bitsPerLane[T](lanes, width))
			}
		}
		if node.Probability(0.1, at >= lastPiece) {
			return -1
		}
	}
}

func searchBackward[T, N Element](text []T, needle []N, lastPiece, lanes int, width node.Width) int {
	first, last := T(needle[0]), T(needle[len(needle)-1])
	for at := lastPiece; ; at -= lanes {
		piece := max(at, 0)
		if marks := matchEnds(text, first, last, piece, piece+len(needle)-1, lanes, width); node.Probability(0.1, marks != 0) {
			if marks = matchMiddle(text, needle, marks, piece, lanes, width); marks != 0 {
				return piece + lastLane(marks, bitsPerLane[T](lanes, width))
			}
		}
		if node.Probability(0.1, at <= 0) {
			return -1
		}
	}
}

// matchEnds marks the lanes that hold first in one piece and last in another.
func matchEnds[T Element](text []T, first, last T, firstAt, lastAt, lanes int, width node.Width) uint64 {
	if comparesVectors(lanes, width) {
		starts := compareVector(equalTo, text, text, first, firstAt, lanes, width)
		return starts.And(compareVector(equalTo, text, text, last, lastAt, lanes, width)).Bits()
	}
	return marksAt(equalTo, text, text, first, firstAt, lanes, width) & marksAt(equalTo, text, text, last, lastAt, lanes, width)
}

// matchMiddle keeps the marks of the positions at which the rest of the needle matches too.
func matchMiddle[T, N Element](text []T, needle []N, marks uint64, piece, lanes int, width node.Width) uint64 {
	for i := 1; i < len(needle)-1; i++ {
		if marks &= marksAt(equalTo, text, text, T(needle[i]), piece+i, lanes, width); marks == 0 {
			break
		}
	}
	return marks
}
