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
	for lanes := widest[T](width); lanes > 0; lanes /= 2 {
		node.Unroll()
		if len(s) < lanes {
			continue
		}
		at := len(s) - lanes
		marks := marksAt(equalTo, s, s, x, at, lanes, width)
		for marks == 0 && at > 0 {
			at = max(at-lanes, 0)
			marks = marksAt(equalTo, s, s, x, at, lanes, width)
		}
		return node.Select(marks == 0, -1, at+lastLane(marks, bitsPerLane[T](lanes, width)))
	}
	return -1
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
func Mismatch[A, B Element](a []A, b []B, width node.Width) int { return scan(differs, a, b, 0, width) }

// scan returns the first index of a that passes a test, or -1.
func scan[A, B Element](t test, a []A, b []B, x A, width node.Width) int {
	lanes := widest[A](width)
	if len(a) >= lanes {
		// The loop only skips ahead to the two pieces that hold the answer.
		at, last := 0, len(a)-lanes
		for ; node.Probability(0.8, at < last-lanes); at += 2 * lanes {
			if node.Probability(0.1, passesInEither(t, a, b, x, at, lanes, width)) {
				break
			}
		}
		return firstOfTwo(t, a, b, x, min(at, last), min(at+lanes, last), lanes, width)
	}
	for lanes /= 2; lanes > 1; lanes /= 2 {
		node.Unroll()
		if len(a) >= lanes {
			return firstOfTwo(t, a, b, x, 0, len(a)-lanes, lanes, width)
		}
	}
	if len(a) == 0 {
		return -1
	}
	return int(marksAt(t, a, b, x, 0, 1, width)) - 1
}

// firstOfTwo scans two pieces, where the second touches or overlaps the first.
func firstOfTwo[A, B Element](t test, a []A, b []B, x A, first, second, lanes int, width node.Width) int {
	early, late := marksAt(t, a, b, x, first, lanes, width), marksAt(t, a, b, x, second, lanes, width)
	stride := bitsPerLane[A](lanes, width)
	if 2*lanes*stride <= 64 {
		marks := early | late<<((second-first)*stride&63)
		return node.Select(marks == 0, -1, first+firstLane(marks, stride))
	}
	index := node.Select(early != 0, first, second) + firstLane(node.Select(early != 0, early, late), stride)
	return node.Select(early|late == 0, -1, index)
}

// passesInEither tests the two pieces from an index on.
func passesInEither[A, B Element](t test, a []A, b []B, x A, at, lanes int, width node.Width) bool {
	if !comparesVectors(lanes, width) {
		return marksAt(t, a, b, x, at, lanes, width)|marksAt(t, a, b, x, at+lanes, lanes, width) != 0
	}
	first, second := compareVector(t, a, b, x, at, lanes, width), compareVector(t, a, b, x, at+lanes, lanes, width)
	if t == equalTo {
		return first.Or(second).Any()
	}
	return first.And(second).Bits() != 1<<lanes-1
}
