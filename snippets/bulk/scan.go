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
		marks := marksAt(equalTo, s, s, x, at, lanes)
		for marks == 0 && at > 0 {
			at = max(at-lanes, 0)
			marks = marksAt(equalTo, s, s, x, at, lanes)
		}
		return node.Select(marks == 0, -1, at+lastLane[T](marks, lanes))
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

// A test is what a scan looks for. It is a constant, so only its own code is built.
type test int

const (
	equalTo    test = iota // a[i] == x
	sharesBits             // a[i]&x != 0
	differs                // a[i] != b[i]
)

// scan returns the first index of a that passes a test, or -1.
func scan[A, B Element](t test, a []A, b []B, x A, width node.Width) int {
	lanes := widest[A](width)
	if len(a) >= lanes {
		// The loop only skips ahead to the two pieces that hold the answer.
		at, last := 0, len(a)-lanes
		for ; node.Probability(0.8, at < last-lanes); at += 2 * lanes {
			if node.Probability(0.1, passesInEither(t, a, b, x, at, lanes)) {
				break
			}
		}
		return firstOfTwo(t, a, b, x, min(at, last), min(at+lanes, last), lanes)
	}
	for lanes /= 2; lanes > 0; lanes /= 2 {
		node.Unroll()
		if len(a) >= lanes {
			return firstOfTwo(t, a, b, x, 0, len(a)-lanes, lanes)
		}
	}
	return -1
}

// firstOfTwo scans two pieces, where the second touches or overlaps the first.
func firstOfTwo[A, B Element](t test, a []A, b []B, x A, first, second, lanes int) int {
	early := marksAt(t, a, b, x, first, lanes)
	if lanes == 1 && widest[A](0) > 1 { // a single element is all there is
		return node.Select(early == 0, -1, first)
	}
	late := marksAt(t, a, b, x, second, lanes)
	if 2*lanes*bitsPerLane[A](lanes) <= 64 {
		marks := early | late<<((second-first)*bitsPerLane[A](lanes)&63)
		return node.Select(marks == 0, -1, first+firstLane[A](marks, lanes))
	}
	index := node.Select(early != 0, first, second) + firstLane[A](node.Select(early != 0, early, late), lanes)
	return node.Select(early|late == 0, -1, index)
}

// passesInEither tests the two pieces from an index on.
func passesInEither[A, B Element](t test, a []A, b []B, x A, at, lanes int) bool {
	if !isVector[A](lanes) {
		return marksAt(t, a, b, x, at, lanes)|marksAt(t, a, b, x, at+lanes, lanes) != 0
	}
	first, second := compareVector(t, a, b, x, at, lanes), compareVector(t, a, b, x, at+lanes, lanes)
	if t == equalTo {
		return first.Or(second).Any()
	}
	return first.And(second).Bits() != 1<<lanes-1
}

// marksAt returns a word that is nonzero in the lanes of a piece that pass the test.
func marksAt[A, B Element](t test, a []A, b []B, x A, at, lanes int) uint64 {
	if isVector[A](lanes) {
		return compareVector(t, a, b, x, at, lanes).Bits() ^ node.Select[uint64](t == equalTo, 0, 1<<lanes-1)
	}
	word := loadWord(a, at, lanes)
	switch t {
	case equalTo:
		return equalLanes[A](word, repeated(x, lanes), lanes)
	case sharesBits:
		return word & repeated(x, lanes)
	}
	return word ^ convertWord[A, B](loadWord(b, at, lanes), lanes)
}

// compareVector marks the lanes that pass equalTo, or that fail another test: CPUs compare only for equality.
func compareVector[A, B Element](t test, a []A, b []B, x A, at, lanes int) node.Mask[A] {
	v := node.LoadVector(a, at, lanes)
	switch t {
	case equalTo:
		return v.Equal(node.Broadcast(x, lanes))
	case sharesBits:
		return node.And(v, node.Broadcast(x, lanes)).Equal(node.Broadcast(A(0), lanes))
	}
	return v.Equal(node.Convert[A](node.LoadVector(b, at, lanes)))
}
