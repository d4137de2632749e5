package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// Fill sets every element of s to x.
//
//goblet:snippet unchecked
func Fill[T Element](s []T, x T, width node.Width) {
	for lanes := widest[T](width); lanes > 0; lanes /= 2 {
		node.Unroll()
		if len(s) < lanes {
			continue
		}
		last := len(s) - lanes
		fillPiece(s, x, 0, lanes)
		if lanes == widest[T](width) {
			fillMiddle(s, x, last, lanes)
		}
		fillPiece(s, x, last, lanes)
		return
	}
}

// fillMiddle fills what lies between the first and the last piece. Its loop stores at aligned addresses.
func fillMiddle[T Element](s []T, x T, last, lanes int) {
	if node.Probability(0.4, last <= lanes) {
		return
	}
	if node.Probability(0.6, last <= 3*lanes) {
		fillPiece(s, x, lanes, lanes)
	} else {
		for at := lanes - node.Misalignment(s, 0, lanes); node.Probability(0.8, at < last-lanes); at += 2 * lanes {
			fillPiece(s[at:], x, 0, lanes)
			fillPiece(s[at:], x, lanes, lanes)
		}
	}
	fillPiece(s, x, last-lanes, lanes)
}

func fillPiece[T Element](s []T, x T, at, lanes int) {
	if isVector[T](lanes) {
		node.Broadcast(x, lanes).Store(s, at)
	} else {
		storeWord(s, at, lanes, repeated(x, lanes))
	}
}

// Copy copies from to the start of to, which must be no shorter. If they overlap, backward must say
// whether to starts after from.
//
//goblet:snippet unchecked
func Copy[T Element](to, from []T, backward bool, width node.Width) {
	lanes := widest[T](width)
	if len(from) >= lanes {
		switch {
		case node.Probability(0.4, len(from) <= 2*lanes):
			copyTwo(to, from, 0, len(from)-lanes, lanes)
		case node.Probability(0.6, len(from) <= 4*lanes):
			copyFour(to, from, lanes)
		case backward:
			copyLong(to, from, true, lanes)
		default:
			copyLong(to, from, false, lanes)
		}
		return
	}
	for lanes /= 2; lanes > 0; lanes /= 2 {
		node.Unroll()
		if len(from) >= lanes {
			copyTwo(to, from, 0, len(from)-lanes, lanes)
			return
		}
	}
}

// copyTwo reads two pieces and then writes them, so that any overlap is harmless.
func copyTwo[T Element](to, from []T, first, second, lanes int) {
	if isVector[T](lanes) {
		v, w := node.LoadVector(from, first, lanes), node.LoadVector(from, second, lanes)
		v.Store(to, first)
		w.Store(to, second)
		return
	}
	x, y := loadWord(from, first, lanes), loadWord(from, second, lanes)
	storeWord(to, first, lanes, x)
	storeWord(to, second, lanes, y)
}

// copyFour is copyTwo for two to four pieces.
func copyFour[T Element](to, from []T, lanes int) {
	last := len(from) - lanes
	if isVector[T](lanes) {
		v, w := node.LoadVector(from, 0, lanes), node.LoadVector(from, last, lanes)
		copyTwo(to, from, lanes, last-lanes, lanes)
		v.Store(to, 0)
		w.Store(to, last)
		return
	}
	x, y := loadWord(from, 0, lanes), loadWord(from, last, lanes)
	copyTwo(to, from, lanes, last-lanes, lanes)
	storeWord(to, 0, lanes, x)
	storeWord(to, last, lanes, y)
}

// copyLong copies more than four pieces. It reads the piece at the near end and the two at the far end first,
// as the loop may overwrite them, and writes them last.
func copyLong[T Element](to, from []T, backward bool, lanes int) {
	last := len(from) - 2*lanes
	near, far := node.Select(backward, last+lanes, 0), node.Select(backward, 0, last)
	if isVector[T](lanes) {
		u, v, w := node.LoadVector(from, near, lanes), node.LoadVector(from, far, lanes), node.LoadVector(from, far+lanes, lanes)
		copyMiddle(to, from, backward, last, lanes)
		u.Store(to, near)
		v.Store(to, far)
		w.Store(to, far+lanes)
		return
	}
	x, y, z := loadWord(from, near, lanes), loadWord(from, far, lanes), loadWord(from, far+lanes, lanes)
	copyMiddle(to, from, backward, last, lanes)
	storeWord(to, near, lanes, x)
	storeWord(to, far, lanes, y)
	storeWord(to, far+lanes, lanes, z)
}

// copyMiddle copies pairs of pieces to aligned addresses. Each direction has a loop with constant offsets.
func copyMiddle[T Element](to, from []T, backward bool, last, lanes int) {
	if backward {
		for at := last - node.Misalignment(to, last, lanes); node.Probability(0.8, at > 0); at -= 2 * lanes {
			copyTwo(to[at:], from[at:], 0, lanes, lanes)
		}
		return
	}
	for at := lanes - node.Misalignment(to, 0, lanes); node.Probability(0.8, at < last); at += 2 * lanes {
		copyTwo(to[at:], from[at:], 0, lanes, lanes)
	}
}

// Convert converts each element of from as Go does and stores it in to, which must be no shorter
// and must not overlap it.
//
//goblet:snippet unchecked
func Convert[To, From Element](to []To, from []From, width node.Width) {
	most := min(widest[To](width), widest[From](width))
	for lanes := most; lanes > 0; lanes /= 2 {
		node.Unroll()
		if len(from) < lanes {
			continue
		}
		convertPiece(to, from, 0, lanes)
		if lanes == most {
			for at := lanes; at < len(from)-lanes; at += lanes {
				convertPiece(to, from, at, lanes)
			}
		}
		convertPiece(to, from, len(from)-lanes, lanes)
		return
	}
}

func convertPiece[To, From Element](to []To, from []From, at, lanes int) {
	if isVector[To](lanes) || isVector[From](lanes) {
		node.Convert[To](node.LoadVector(from, at, lanes)).Store(to, at)
	} else {
		storeWord(to, at, lanes, convertWord[To, From](loadWord(from, at, lanes), lanes))
	}
}
