package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// Index returns the index of the first x in s, or -1.
//
//goblet:snippet unchecked
func Index[T Element](s []T, x T, width node.Width) int {
	const long = 256
	from := 0
	if node.Probability(0.2, len(s) >= long) {
		from = skipUnequal(s, 0, x, width)
	}
	return within(s, from+scan(equalTo, s[from:], s, x, oftenShort, width))
}

// Next returns the index of the first x in s at or after from, which is from 0 to len(s), or -1.
// It is for a loop that visits each x: it answers sooner than [Index] if one is near, and later if none is.
//
//goblet:snippet unchecked
func Next[T Element](s []T, from int, x T, width node.Width) int {
	const long = 4096
	lanes := blockLanes[T](width)
	switch {
	case node.Probability(0.4, fitsBlock(s, width)):
		if canPeek(s, 0, lanes, width) {
			return within(s, firstFrom[T](marksAt(equalTo, s, s, x, 0, width), 0, from, width))
		}
		if width == 0 {
			return within(s, from+scanOneByOne(equalTo, s[from:], s, x))
		}
	case node.Unlikely(len(s) == 0):
		return -1
	default:
		if node.Probability(0.05, len(s) >= long) {
			from = skipUnequal(s, from, x, width)
		}
		for ; node.Probability(0.9, from < len(s)-lanes); from += lanes {
			if marks := marksAt(equalTo, s, s, x, from, width); node.Probability(0.2, marks != 0) {
				return from + firstLane[T](marks, width)
			}
		}
	}
	return within(s, firstFrom[T](marksAt(equalTo, s, s, x, len(s)-lanes, width), len(s)-lanes, from, width))
}

// LastIndex returns the index of the last x in s, or -1.
//
//goblet:snippet unchecked
func LastIndex[T Element](s []T, x T, width node.Width) int {
	lanes, inside := blockLanes[T](width), ^uint64(0)
	at, lowest := len(s)-lanes, 0
	switch {
	case at >= 0:
		for at > 0 && node.Probability(0.9, !anyAt(equalTo, s, s, x, at, width)) {
			at -= lanes
		}
	case width == 0:
		return lastOneByOne(s, x)
	case node.Unlikely(len(s) == 0):
		return -1
	case canPeek(s, 0, lanes, width):
		inside = firstLanes[T](len(s), width)
	default:
		inside, lowest = ^firstLanes[T](-at, width), at
	}
	at = max(at, lowest)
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
	return within(s, scan(sharesBits, s, s, mask, oftenShort, width))
}

// Mismatch returns the first index at which a and b differ, or -1 if b starts with a.
// The slice b must be no shorter than a, and its elements no wider.
//
//goblet:snippet unchecked
func Mismatch[A, B Element](a []A, b []B, width node.Width) int {
	return within(a, scan(differs, a, b, 0, oftenShort, width))
}

// within turns an index past the end of s into -1.
func within[T Element](s []T, index int) int {
	return node.Select(uint(index) < uint(len(s)), index, -1)
}

// How often a slice fits in one block: any slice, and one that is searched for.
const oftenShort, nearlyAlwaysShort = 0.7, 0.99

// fitsBlock reports whether s has some elements, and no more than a block.
func fitsBlock[T Element](s []T, width node.Width) bool {
	return uint(len(s)-1) < uint(blockLanes[T](width))
}

// scan returns the first index of a that passes a test, or else one past its end.
func scan[A, B Element](t test, a []A, b []B, x A, short float64, width node.Width) int {
	lanes := blockLanes[A](width)
	end := lanes // of the next block
	switch {
	case node.Probability(short, fitsBlock(a, width)):
		if canPeek(a, 0, lanes, width) && (t != differs || canPeek(b, 0, lanes, width)) {
			return firstLane[A](marksAt(t, a, b, x, 0, width), width)
		}
		// Near a page's end there is room before a slice, for a block that ends with it.
		if width == 0 || t == differs && !(staysInPage(a, -lanes, lanes) && staysInPage(b, -lanes, lanes)) {
			return scanOneByOne(t, a, b, x)
		}
	case node.Unlikely(len(a) == 0):
		return 0
	default:
		for ; node.Probability(0.9, end < len(a)); end += lanes {
			if node.Probability(0.1, anyAt(t, a, b, x, end-lanes, width)) {
				return end - lanes + firstLane[A](marksAt(t, a, b, x, end-lanes, width), width)
			}
		}
	}
	return firstFrom[A](marksAt(t, a, b, x, len(a)-lanes, width), len(a)-lanes, end-lanes, width)
}

func scanOneByOne[A, B Element](t test, a []A, b []B, x A) (at int) {
	for at < len(a) && !passes(t, a, b, x, at) {
		node.FewTrips()
		at++
	}
	return at
}

// skipUnequal moves an index past elements that are not x, two aligned blocks at a time.
func skipUnequal[T Element](s []T, from int, x T, width node.Width) int {
	lanes := blockLanes[T](width)
	if width == 0 || from >= len(s)-3*lanes || anyAt(equalTo, s, s, x, from, width) {
		return from
	}
	at, vector := from+lanes-node.Misalignment(s, from, lanes), widest[T](width)
	for ; node.Probability(0.95, at < len(s)-2*lanes); at += 2 * lanes {
		equal := compareVector(equalTo, s, s, x, at, vector)
		for offset := vector; offset < 2*lanes; offset += vector {
			node.Unroll()
			equal = equal.Or(compareVector(equalTo, s, s, x, at+offset, vector))
		}
		if node.Probability(0.05, equal.Any()) {
			break
		}
	}
	return at
}
