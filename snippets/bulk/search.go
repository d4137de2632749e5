package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// Search returns the index of the first occurrence of needle in text, or -1.
// The needle's elements must be no wider than the text's.
//
// It tries a block's worth of positions at once. Those that match the needle's first and last elements
// advance together through the rest of it until one is left, which is compared whole. So it never takes
// more steps than a loop that tries one position at a time.
//
//goblet:snippet unchecked
func Search[T, N Element](text []T, needle []N, width node.Width) int {
	if node.Unlikely(len(needle) == 0) {
		return 0
	}
	return search(text, needle, false, width)
}

// SearchLast returns the index of the last occurrence of needle in text, or -1. See [Search].
//
//goblet:snippet unchecked
func SearchLast[T, N Element](text []T, needle []N, width node.Width) int {
	if node.Unlikely(len(needle) == 0) {
		return len(text)
	}
	return search(text, needle, true, width)
}

func search[T, N Element](text []T, needle []N, backward bool, width node.Width) int {
	lanes, end := blockLanes[T](width), len(needle)-1
	positions := len(text) - end
	if node.Probability(0.1, positions <= 0) {
		return -1
	}
	firstBlock, lastBlock, inside := 0, positions-lanes, oneMarkPerLane[T](width)
	if node.Probability(0.7, lastBlock < 0) {
		switch {
		case canPeek(text, end, lanes, width):
			lastBlock, inside = 0, inside&firstLanes[T](positions, width)
		case width > 0 && staysInPage(text, -lanes, lanes):
			firstBlock, inside = lastBlock, inside&^firstLanes[T](-lastBlock, width)
		default:
			return searchOneByOne(text, needle, positions, backward)
		}
	}
	first, last := T(needle[0]), T(needle[end])
	at, goal := node.Select(backward, lastBlock, firstBlock), node.Select(backward, firstBlock, lastBlock)
	for {
		if marks := matchEnds(text, first, last, at, end, width) & inside; node.Probability(0.4, marks != 0) {
			if node.Unlikely(marks&(marks-1) != 0) {
				marks = thinOut(text, needle, marks, at, width)
			}
			if node.Likely(marks != 0) {
				found := at + node.Select(backward, lastLane[T](marks, width), firstLane[T](marks, width))
				if node.Probability(0.7, scan(differs, text[found:][:len(needle)], needle, 0, nearlyAlwaysShort, width) >= len(needle)) {
					return found
				}
			}
		}
		if node.Probability(0.2, at == goal) {
			return -1
		}
		step := node.Select(backward, -lanes, lanes)
		for at += step; isBefore(at, goal, backward) && node.Probability(0.9, !anyEnds(text, first, last, at, end, width)); {
			at += step
		}
		at = node.Select(backward, max(at, goal), min(at, goal))
	}
}

func isBefore(at, goal int, backward bool) bool {
	if backward {
		return node.Probability(0.9, at > goal)
	}
	return node.Probability(0.9, at < goal)
}

// oneMarkPerLane returns a word that keeps the highest bit of each lane's marks.
func oneMarkPerLane[T Element](width node.Width) uint64 {
	bits := bitsPerLane[T](width)
	return ^uint64(0) / lowBits(bits) << (bits - 1)
}

// searchOneByOne tries fewer positions than a block has. It is one loop, since it is rare and should be small.
func searchOneByOne[T, N Element](text []T, needle []N, positions int, backward bool) int {
	for tried, matched := 0, 0; tried < positions; {
		at := node.Select(backward, positions-1-tried, tried)
		if text[at+matched] != T(needle[matched]) {
			tried, matched = tried+1, 0
		} else if matched++; matched == len(needle) {
			return at
		}
	}
	return -1
}

// matchEnds marks the positions of a block that hold first, and last at a distance.
func matchEnds[T Element](text []T, first, last T, at, distance int, width node.Width) uint64 {
	if width == 0 {
		return marksAt(equalTo, text, text, first, at, width) & marksAt(equalTo, text, text, last, at+distance, width)
	}
	lanes := widest[T](width)
	marks := marksOf(compareEnds(text, first, last, at, distance, 0, lanes), width)
	if isPair[T](width) {
		marks |= marksOf(compareEnds(text, first, last, at, distance, lanes, lanes), width) << width
	}
	return marks
}

// anyEnds reports whether matchEnds would mark a position.
func anyEnds[T Element](text []T, first, last T, at, distance int, width node.Width) bool {
	if !isPair[T](width) {
		return matchEnds(text, first, last, at, distance, width) != 0
	}
	lanes := widest[T](width)
	return compareEnds(text, first, last, at, distance, 0, lanes).Or(compareEnds(text, first, last, at, distance, lanes, lanes)).Any()
}

func compareEnds[T Element](text []T, first, last T, at, distance, offset, lanes int) node.Mask[T] {
	starts := compareVector(equalTo, text, text, first, at+offset, lanes)
	return starts.And(compareVector(equalTo, text, text, last, at+distance+offset, lanes))
}

// thinOut drops the marks of positions at which the needle is not, until at most one is left or all are occurrences.
func thinOut[T, N Element](text []T, needle []N, marks uint64, at int, width node.Width) uint64 {
	for i := 1; marks&(marks-1) != 0 && i < len(needle)-1; i++ {
		marks &= marksAt(equalTo, text, text, T(needle[i]), at+i, width)
	}
	return marks
}
