package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// A test is what a scan looks for. It is a constant, so only its own code is built.
type test int

const (
	equalTo    test = iota // a[i] == x
	sharesBits             // a[i]&x != 0
	differs                // a[i] != b[i]
)

// comparesVectors is true even for small pieces, so that one broadcast of x serves all sizes.
func comparesVectors(lanes int, width node.Width) bool { return width > 0 && lanes > 1 }

// bitsPerLane says how wide a lane is in the result of marksAt.
func bitsPerLane[T Element](lanes int, width node.Width) int {
	return node.Select(width > 0 || lanes == 1, 1, 8*bytesIn[T]())
}

func firstLane(marks uint64, bitsPerLane int) int {
	return int(node.TrailingZeros(marks) / uint64(bitsPerLane))
}

func lastLane(marks uint64, bitsPerLane int) int {
	return int((node.LeadingZeros(marks) ^ 63) / uint64(bitsPerLane))
}

// marksAt returns a word that is nonzero in the lanes of a piece that pass a test.
func marksAt[A, B Element](t test, a []A, b []B, x A, at, lanes int, width node.Width) uint64 {
	switch {
	case lanes == 1:
		return node.Select[uint64](passes(t, a, b, x, at), 1, 0)
	case comparesVectors(lanes, width):
		return compareVector(t, a, b, x, at, lanes, width).Bits() ^ node.Select[uint64](t == equalTo, 0, 1<<lanes-1)
	case t == equalTo:
		return equalLanes[A](loadWord(a, at, lanes), repeated(x, lanes), lanes)
	case t == sharesBits:
		return loadWord(a, at, lanes) & repeated(x, lanes)
	}
	return loadWord(a, at, lanes) ^ convertWord[A, B](loadWord(b, at, lanes), lanes)
}

func passes[A, B Element](t test, a []A, b []B, x A, at int) bool {
	switch t {
	case equalTo:
		return a[at] == x
	case sharesBits:
		return a[at]&x != 0
	}
	return a[at] != A(b[at])
}

// equalLanes sets the top bit of each of the first lanes in which two words agree.
func equalLanes[T Element](x, y uint64, lanes int) uint64 {
	low, difference := repeated(^T(0)>>1, lanes), x^y
	return ^(difference&low + low | difference) & repeated(^(^T(0)>>1), lanes)
}

// compareVector marks the lanes that pass equalTo, or that fail another test: CPUs compare only for equality.
func compareVector[A, B Element](t test, a []A, b []B, x A, at, lanes int, width node.Width) node.Mask[A] {
	v, xs := node.LoadVector(a, at, lanes), node.Broadcast(x, widest[A](width)).First(lanes)
	switch t {
	case equalTo:
		return v.Equal(xs)
	case sharesBits:
		return node.And(v, xs).Equal(node.Broadcast(A(0), lanes))
	}
	return v.Equal(node.Convert[A](node.LoadVector(b, at, lanes)))
}
