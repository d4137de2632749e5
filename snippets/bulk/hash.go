package bulk

import "github.com/goblet-jit/goblet/snippets/node"

// Hash continues the polynomial hash h = h*multiplier + uint32(x) over the elements of s.
//
// Each lane of a vector hashes every n-th element with the n-th power of the multiplier, and the lanes
// are weighted and added up at the end.
//
//goblet:snippet const=multiplier unchecked
func Hash[T int8 | uint8 | int16 | uint16 | int32 | uint32](h uint32, s []T, multiplier uint32, width node.Width) uint32 {
	lanes := int(width) / bytesIn[uint32]()
	if lanes < 4 {
		return hashScalars(h, s, multiplier)
	}
	if node.Unlikely(len(s) == 0) {
		return h
	}
	at := len(s) & (lanes - 1)
	sums := hashHead(h, s, at, multiplier, lanes)
	if node.Probability(0.2, len(s) >= 8*lanes) {
		// Four chains hide the latency of the multiplication.
		a, b, c := widen(s, at, lanes), widen(s, at+lanes, lanes), widen(s, at+2*lanes, lanes)
		far := power(multiplier, 4*lanes)
		sums = step(sums, far, widen(s, at+3*lanes, lanes), lanes)
		for at += 4 * lanes; node.Probability(0.9, at <= len(s)-4*lanes); at += 4 * lanes {
			a, b = step(a, far, widen(s, at, lanes), lanes), step(b, far, widen(s, at+lanes, lanes), lanes)
			c, sums = step(c, far, widen(s, at+2*lanes, lanes), lanes), step(sums, far, widen(s, at+3*lanes, lanes), lanes)
		}
		near := power(multiplier, lanes)
		sums = step(step(a, near, b, lanes), near*near, step(c, near, sums, lanes), lanes)
	}
	for ; node.Probability(0.6, at < len(s)); at += lanes {
		node.FewTrips()
		sums = step(sums, power(multiplier, lanes), widen(s, at, lanes), lanes)
	}
	weights := node.Broadcast(uint32(0), lanes)
	for lane := range lanes {
		node.Unroll()
		weights = weights.With(lane, power(multiplier, lanes-1-lane))
	}
	return node.Sum(sums.Mul(weights))
}

// hashHead returns the sums for the first few elements, which leave whole vectors behind them. They go in the
// last lanes, and the start value in the lane before.
func hashHead[T node.Integer](h uint32, s []T, count int, multiplier uint32, lanes int) node.Vector[uint32] {
	zero := node.Broadcast(uint32(0), lanes)
	if !staysInPage(s, -lanes, lanes) {
		for _, x := range s[:count] {
			node.FewTrips()
			h = h*multiplier + uint32(x)
		}
		return zero.With(lanes-1, h)
	}
	after := node.Broadcast(int32(0), lanes)
	for lane := range lanes {
		node.Unroll()
		after = after.With(lane, int32(lanes-1-lane))
	}
	counts := node.Broadcast(int32(count), lanes)
	start := after.Equal(counts).Select(node.Broadcast(int32(h), lanes), node.Convert[int32](zero))
	return node.Convert[uint32](after.Less(counts).Select(node.Convert[int32](node.PeekVector(s, count-lanes, lanes)), start))
}

// hashScalars takes two elements a step, which halves the chain of multiplications.
func hashScalars[T node.Integer](h uint32, s []T, multiplier uint32) uint32 {
	at := len(s) & 1
	if at != 0 {
		h = h*multiplier + uint32(s[0])
	}
	for ; at < len(s); at += 2 {
		h = h*(multiplier*multiplier) + (uint32(s[at])*multiplier + uint32(s[at+1]))
	}
	return h
}

func widen[T node.Integer](s []T, at, lanes int) node.Vector[uint32] {
	return node.Convert[uint32](node.LoadVector(s, at, lanes))
}

func step(sums node.Vector[uint32], factor uint32, next node.Vector[uint32], lanes int) node.Vector[uint32] {
	return sums.Mul(node.Broadcast(factor, lanes)).Add(next)
}

// power returns x to a constant power.
func power(x uint32, n int) uint32 {
	result := uint32(1)
	for ; n > 0; n /= 2 {
		node.Unroll()
		result *= node.Select(n&1 != 0, x, 1)
		x *= x
	}
	return result
}
