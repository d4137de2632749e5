package expand

import "github.com/goblet-jit/goblet/snippets/node"

//goblet:snippet
func rotate[T node.Unsigned](x, count T) T {
	last := T(bitsIn(x) - 1)
	return x<<(count&last) | x>>(-count&last)
}

//goblet:snippet
func unsignedMulHigh[T node.Unsigned](x, y T) T {
	if bitsIn(x) < 64 {
		return T(uint64(x) * uint64(y) >> bitsIn(x))
	}
	const half, low = 32, 1<<32 - 1
	a, b := uint64(x), uint64(y)
	middle := (a>>half)*(b&low) + (a&low)*(b&low)>>half
	other := (a&low)*(b>>half) + middle&low
	return T((a>>half)*(b>>half) + middle>>half + other>>half)
}

//goblet:snippet
func mulHigh[T node.Signed](x, y T) T {
	if bitsIn(x) < 64 {
		return T(int64(x) * int64(y) >> bitsIn(x))
	}
	return T(node.MulHigh(uint64(x), uint64(y))) - signOf(x)&y - signOf(y)&x
}

// signOf returns -1 for a negative x, and otherwise 0.
func signOf[T node.Signed](x T) T { return x >> (bitsIn(x) - 1) }

//goblet:snippet
func abs[T node.Signed](x T) T { return (x ^ signOf(x)) - signOf(x) }

//goblet:snippet
func minimum[T node.Signed](x, y T) T { return node.Select(x < y, x, y) }

//goblet:snippet
func maximum[T node.Signed](x, y T) T { return node.Select(x < y, y, x) }

//goblet:snippet
func unsignedMinimum[T node.Unsigned](x, y T) T { return node.Select(x < y, x, y) }

//goblet:snippet
func unsignedMaximum[T node.Unsigned](x, y T) T { return node.Select(x < y, y, x) }

//goblet:snippet
func addOverflows[T node.Signed](x, y T) bool { return ((x+y)^x)&((x+y)^y) < 0 }

//goblet:snippet
func subOverflows[T node.Signed](x, y T) bool { return (x^y)&((x-y)^x) < 0 }

//goblet:snippet
func mulOverflows[T node.Signed](x, y T) bool { return node.MulHigh(x, y) != signOf(x*y) }
