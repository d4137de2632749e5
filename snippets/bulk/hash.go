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
	if lanes < 4 || len(s) < lanes {
		return hashScalars(h, s, multiplier)
	}
	sums, at := node.Broadcast(uint32(0), lanes), 0
	// The start value goes with the last lane, whose weight is one.
	sums = sums.With(lanes-1, h)
	if len(s) >= 4*lanes {
		// Four chains hide the latency of the multiplication.
		a, b, c := widen(s, 0, lanes), widen(s, lanes, lanes), widen(s, 2*lanes, lanes)
		far := power(multiplier, 4*lanes)
		sums = step(sums, far, widen(s, 3*lanes, lanes), lanes)
		for at = 4 * lanes; node.Probability(0.9, at <= len(s)-4*lanes); at += 4 * lanes {
			a, b = step(a, far, widen(s, at, lanes), lanes), step(b, far, widen(s, at+lanes, lanes), lanes)
			c, sums = step(c, far, widen(s, at+2*lanes, lanes), lanes), step(sums, far, widen(s, at+3*lanes, lanes), lanes)
		}
		near := power(multiplier, lanes)
		sums = step(step(a, near, b, lanes), near*near, step(c, near, sums, lanes), lanes)
	}
	for ; at <= len(s)-lanes; at += lanes {
		sums = step(sums, power(multiplier, lanes), widen(s, at, lanes), lanes)
	}
	// The last piece overlaps, with zeros in the lanes that are hashed already.
	zero, weights, after := node.Broadcast(uint32(0), lanes), node.Broadcast(uint32(0), lanes), node.Broadcast(int32(0), lanes)
	for lane := range lanes {
		node.Unroll()
		weights, after = weights.With(lane, power(multiplier, lanes-1-lane)), after.With(lane, int32(lanes-1-lane))
	}
	rest := len(s) - at
	fresh := after.Less(node.Broadcast(int32(rest), lanes)).Select(node.Broadcast(int32(-1), lanes), node.Convert[int32](zero))
	tail := node.And(widen(s, len(s)-lanes, lanes), node.Convert[uint32](fresh))
	return node.Sum(step(sums, smallPower(multiplier, rest, lanes), tail, lanes).Mul(weights))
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
func power(x uint32, n int) uint32 { return smallPower(x, n, n+1) }

// smallPower returns x to a power below a constant limit.
func smallPower(x uint32, n, limit int) uint32 {
	result := uint32(1)
	for bit := 1; bit < limit; bit *= 2 {
		node.Unroll()
		result *= node.Select(n&bit != 0, x, 1)
		x *= x
	}
	return result
}
