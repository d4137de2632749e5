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
			for at := lanes; at < last; at += 2 * lanes {
				fillPiece(s, x, at, lanes)
				fillPiece(s, x, min(at+lanes, last), lanes)
			}
		}
		fillPiece(s, x, last, lanes)
		return
	}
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
	if len(from) > 2*lanes {
		copyLong(to, from, backward, lanes)
		return
	}
	for ; lanes > 0; lanes /= 2 {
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

// copyLong copies more than two pieces. Those at the far end are read first, as the loop may overwrite them.
func copyLong[T Element](to, from []T, backward bool, lanes int) {
	last := len(from) - 2*lanes
	end := node.Select(backward, 0, last)
	if isVector[T](lanes) {
		v, w := node.LoadVector(from, end, lanes), node.LoadVector(from, end+lanes, lanes)
		copyPairs(to, from, backward, last, lanes)
		v.Store(to, end)
		w.Store(to, end+lanes)
		return
	}
	x, y := loadWord(from, end, lanes), loadWord(from, end+lanes, lanes)
	copyPairs(to, from, backward, last, lanes)
	storeWord(to, end, lanes, x)
	storeWord(to, end+lanes, lanes, y)
}

// copyPairs copies all but the last pair of pieces in its direction.
func copyPairs[T Element](to, from []T, backward bool, last, lanes int) {
	at, step := node.Select(backward, last, 0), node.Select(backward, -2*lanes, 2*lanes)
	for left := last; ; at += step {
		copyTwo(to, from, at, at+lanes, lanes)
		if left -= 2 * lanes; node.Probability(0.2, left <= 0) {
			return
		}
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
