package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// A test is what a scan looks for. It is a constant, so only its own code is built.
type test int

const (
	equalTo    test = iota // a[i] == x
	sharesBits             // a[i]&x != 0
	differs                // a[i] != b[i]
)

// pageBytes is the smallest size of a page on any target.
const pageBytes = 4096

// blockLanes returns the number of elements that a scan tests in one step: those of a word on a target without
// vectors, or else of two vectors, up to 64 bytes.
func blockLanes[T Element](width node.Width) int {
	return min(max(2*int(width), wordBytes), 64) / bytesIn[T]()
}

func isPair[T Element](width node.Width) bool { return blockLanes[T](width) > widest[T](width) }

// staysInPage reports whether the lanes from an index on, and the element after them, lie in one page.
func staysInPage[T node.Integer](s []T, at, lanes int) bool {
	size := lanes * bytesIn[T]()
	return node.Likely(node.Misalignment(node.View[uint8](s), at*bytesIn[T]()+size, pageBytes)&-size != 0)
}

// canPeek reports whether a block may be read from an element on, even if s ends before the block does.
func canPeek[T Element](s []T, at, lanes int, width node.Width) bool {
	return node.Likely(width > 0 && staysInPage(s, at, lanes))
}

// hasMaskRegisters tells the targets that make a bit for each lane of any size as cheaply as for bytes.
func hasMaskRegisters(width node.Width) bool { return width == 64 }

// bitsPerLane says how wide a lane is in the result of marksAt.
func bitsPerLane[T Element](width node.Width) int {
	return node.Select(hasMaskRegisters(width), 1, node.Select(width > 0, 1, 8)*bytesIn[T]())
}

func marksOf[T Element](mask node.Mask[T], width node.Width) uint64 {
	if hasMaskRegisters(width) {
		return mask.Bits()
	}
	return mask.Bytes().Bits()
}

// firstLane returns the first lane that is marked, or at least the block's length if there is none.
func firstLane[T Element](marks uint64, width node.Width) int {
	return int(node.TrailingZeros(marks) / uint64(bitsPerLane[T](width)))
}

// firstFrom returns the first marked index from one on, or else one past the block, which starts at another.
func firstFrom[T Element](marks uint64, block, from int, width node.Width) int {
	return from + firstLane[T](marks>>((from-block)*bitsPerLane[T](width)&63), width)
}

func lastLane[T Element](marks uint64, width node.Width) int {
	return int((node.LeadingZeros(marks) ^ 63) / uint64(bitsPerLane[T](width)))
}

// lowBits returns a word that ends in count ones, from 1 to 64.
func lowBits(count int) uint64 { return ^uint64(0) >> (-count & 63) }

// firstLanes returns a word with ones in the place of the first lanes' marks. There is at least one lane.
func firstLanes[T Element](count int, width node.Width) uint64 {
	return lowBits(count * bitsPerLane[T](width))
}

// marksAt returns a word that is nonzero in the lanes of a block that pass a test.
func marksAt[A, B Element](t test, a []A, b []B, x A, at int, width node.Width) uint64 {
	lanes := widest[A](width)
	if width == 0 {
		return wordMarks(t, a, b, x, at, lanes)
	}
	marks := marksOf(compareVector(t, a, b, x, at, lanes), width)
	if isPair[A](width) {
		marks |= marksOf(compareVector(t, a, b, x, at+lanes, lanes), width) << width
	}
	return node.Select(t == equalTo, marks, marks^firstLanes[A](blockLanes[A](width), width))
}

// anyAt reports whether marksAt would mark a lane.
func anyAt[A, B Element](t test, a []A, b []B, x A, at int, width node.Width) bool {
	if !isPair[A](width) {
		return marksAt(t, a, b, x, at, width) != 0
	}
	lanes := widest[A](width)
	first, second := compareVector(t, a, b, x, at, lanes), compareVector(t, a, b, x, at+lanes, lanes)
	if t == equalTo {
		return first.Or(second).Any()
	}
	return marksOf(first.And(second), width) != firstLanes[A](lanes, width)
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

func wordMarks[A, B Element](t test, a []A, b []B, x A, at, lanes int) uint64 {
	switch t {
	case equalTo:
		return equalLanes[A](loadWord(a, at, lanes), repeated(x, lanes), lanes)
	case sharesBits:
		return loadWord(a, at, lanes) & repeated(x, lanes)
	}
	return loadWord(a, at, lanes) ^ convertWord[A, B](loadWord(b, at, lanes), lanes)
}

// equalLanes sets the top bit of each of the first lanes in which two words agree.
func equalLanes[T Element](x, y uint64, lanes int) uint64 {
	low, difference := repeated(^T(0)>>1, lanes), x^y
	return ^(difference&low + low | difference) & repeated(^(^T(0)>>1), lanes)
}

// compareVector marks the lanes that pass equalTo, or that fail another test: CPUs compare only for equality.
func compareVector[A, B Element](t test, a []A, b []B, x A, at, lanes int) node.Mask[A] {
	v := node.PeekVector(a, at, lanes)
	switch t {
	case equalTo:
		return v.Equal(node.Broadcast(x, lanes))
	case sharesBits:
		return node.And(v, node.Broadcast(x, lanes)).Equal(node.Broadcast(A(0), lanes))
	}
	return v.Equal(node.Convert[A](node.PeekVector(b, at, lanes)))
}
