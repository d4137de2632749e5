package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// Index returns the index of the first x in s, or -1.
//
//goblet:snippet unchecked
func Index[T Element](s []T, x T, width node.Width) int { return scan(equalTo, s, s, x, width) }

// LastIndex returns the index of the last x in s, or -1.
//
//goblet:snippet unchecked
func LastIndex[T Element](s []T, x T, width node.Width) int {
	lanes, inside := blockLanes[T](width), ^uint64(0)
	if len(s) < lanes {
		if node.Unlikely(len(s) == 0) || !canPeek(s, 0, lanes, width) {
			return lastOneByOne(s, x)
		}
		inside = lowBits(len(s))
	}
	at := len(s) - lanes
	for at > 0 && node.Probability(0.9, !anyAt(equalTo, s, s, x, at, width)) {
		at -= lanes
	}
	at = max(at, 0)
	marks := marksAt(equalTo, s, s, x, at, width) & inside
	return node.Select(marks == 0, -1, at+lastLane[T](marks, width))
}

func lastOneByOne[T Element](s []T, x T) int {
	at := len(s) - 1
	for at >= 0 && s[at] != x {
		node.FewTrips()
		at--
	}
	return at
}

// IndexBits returns the index of the first element of s that shares a one bit with mask, or -1.
//
//goblet:snippet unchecked
func IndexBits[T Element](s []T, mask T, width node.Width) int {
	return scan(sharesBits, s, s, mask, width)
}

// Mismatch returns the first index at which a and b differ, or -1 if b starts with a.
// The slice b must be no shorter than a, and its elements no wider.
//
//goblet:snippet unchecked
func Mismatch[A, B Element](a []A, b []B, width node.Width) int {
	if size := bytesIn[A](); size > 1 && size == bytesIn[B]() { // The masks of bytes are the cheapest to read.
		return scan(differs, node.View[uint8](a), node.View[uint8](b), 0, width) >> node.TrailingZeros(uint(size))
	}
	return scan(differs, a, b, 0, width)
}

// scan returns the first index of a that passes a test, or -1.
func scan[A, B Element](t test, a []A, b []B, x A, width node.Width) int {
	lanes := blockLanes[A](width)
	if node.Probability(0.3, len(a) >= lanes) {
		return scanBlocks(t, a, b, x, width)
	}
	if node.Likely(len(a) > 0) && canPeek(a, 0, lanes, width) && (t != differs || canPeek(b, 0, lanes, width)) {
		first := firstLane[A](marksAt(t, a, b, x, 0, width), width)
		return node.Select(first < len(a), first, -1)
	}
	for at := range a {
		node.FewTrips()
		if passes(t, a, b, x, at) {
			return at
		}
	}
	return -1
}

func scanBlocks[A, B Element](t test, a []A, b []B, x A, width node.Width) int {
	lanes := blockLanes[A](width)
	last := len(a) - lanes
	for at := 0; node.Probability(0.9, at < last); at += lanes {
		if node.Probability(0.1, anyAt(t, a, b, x, at, width)) {
			return at + firstLane[A](marksAt(t, a, b, x, at, width), width)
		}
	}
	marks := marksAt(t, a, b, x, last, width)
	return node.Select(marks == 0, -1, last+firstLane[A](marks, width))
}
