// Package samples holds a snippet or a plugin for each feature of the generator, for tests.
package samples

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets/bulk"
	"github.com/goblet-jit/goblet/snippets/node"
)

//goblet:snippet
func arithmetic[T node.Integer](x, y T) (T, T, T, T) {
	return x*y - ^x, -x &^ y, min(x, y, 100), max(x|1, y)
}

//goblet:snippet
func division[T node.Integer](x, y T) (T, T) { return x / y, x % y }

//goblet:snippet
func shifts[T, Count node.Integer](x T, n Count) (T, T) { return x << n, x >> n }

//goblet:snippet
func comparisons[T node.Number](x, y T) (bool, bool, bool, bool, bool, bool) {
	return x < y, x <= y, x > y, x >= y, x == y, x != y
}

//goblet:snippet
func conversion[To, From node.Number](x From) To { return To(x) }

//goblet:snippet
func floats[T node.Float](x, y T) (T, T, T) { return x * y, 0.1 - x/y, min(x, y) }

//goblet:snippet
func library(x uint32, k int, f float64) (int, uint32, uint64, float64) {
	count := bits.OnesCount32(x) + bits.LeadingZeros16(uint16(x)) + bits.TrailingZeros8(uint8(x))
	return count, bits.RotateLeft32(bits.Reverse32(x), k), bits.ReverseBytes64(uint64(x)), math.Mod(math.Floor(math.Abs(f)), 7)
}

//goblet:snippet
func control(x uint8, flag bool) (steps int) {
outer:
	for i := range x % 16 {
		for j := uint8(0); ; j++ {
			switch {
			case j > i:
				continue outer
			case flag && i*j == 42:
				break outer
			case j == 2, j == 5:
				steps += 10
				fallthrough
			default:
				steps++
			}
		}
	}
	if steps == 1 {
		panic("one step")
	}
	return steps
}

//goblet:snippet
func swapping(a, b uint16) uint16 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

//goblet:snippet
func slicing[T node.Number](s []T, low, high int32, flags []bool) (sum T) {
	if high > int32(len(s)) { // Go would let it reach the capacity.
		high = -1
	}
	for rest := s[low:high]; len(rest) > 0; rest = rest[1:] {
		sum += rest[0]
		rest[0] = sum
	}
	for i, flag := range flags {
		flags[i] = !flag
	}
	return sum + s[uint8(low)]
}

//goblet:snippet const=exponent
func power(x uint64, exponent int) uint64 {
	result := uint64(1)
	for range exponent {
		node.Unroll()
		result *= x
	}
	return result
}

// firstOver leaves an unrolled loop at run time, with a real loop inside it.
//
//goblet:snippet const=rounds
func firstOver(x uint32, rounds int) (int, uint32) {
	for round := range rounds {
		node.Unroll()
		for range x % 3 {
			x += 5
		}
		if x *= 3; x > 1000 {
			return round, x
		}
	}
	return -1, x
}

//goblet:snippet
func sumOfDigits(n uint32) (sum uint32) {
	for x := range n {
		for ; x > 0; x /= 10 {
			node.FewTrips()
			sum += x % 10
		}
	}
	return sum
}

//goblet:snippet
func endless(n int) (sum int) {
	for i := range n {
		node.Unroll()
		sum += i
	}
	return sum
}

//goblet:snippet
func hinted(x, y int32) int32 {
	if !node.Probability(0.25, x == 0) {
		return y / x
	}
	return 0
}

//goblet:snippet
func vectors(a []int32, b []uint8) (int32, uint64, bool) {
	v := node.LoadVector(a, 1, 4)
	w := node.Convert[int32](node.LoadVector(b, 0, 4)).With(2, a[0])
	less := v.Less(w)
	less.Select(v.Mul(w), node.Xor(v.Sub(w), node.Broadcast(int32(7), 4))).Max(v.Min(w)).Store(a, 0)
	return node.Sum(node.Or(v, w).Add(v)) + w.Lane(1), less.Not().Or(v.Equal(w)).Bits(), less.Any()
}

//goblet:snippet
func lineLength(text []byte, width node.Width) int { return bulk.Index(text, '\n', width) }

// Heap is where allocate keeps its state: the next free address, and the limit.
const Heap nodes.Location = 1

//goblet:snippet const=size
func allocate(state uintptr, size uintptr, slow func(uintptr) node.Ref) node.Ref {
	top := node.Load[uintptr](state, 0, Heap)
	if node.Unlikely(top+size > node.LoadImmutable[uintptr](state, 8, Heap)) {
		return slow(size)
	}
	node.Store(state, 0, top+size, Heap)
	return node.RefAt(top)
}

//goblet:snippet
func speculative(x int32, reason nodes.Reason, log func(int32)) int32 {
	node.Speculate(x >= 0, reason)
	log(x)
	node.Guard(x != 1, reason)
	return x
}

//goblet:snippet
func mix(x, y uint32) (uint32, uint32) {
	x = (x ^ y>>15) * 0x2c1b3c6d
	return x, (y ^ x<<7) + x&y
}

//goblet:snippet
func bitIntrinsics[T node.Integer](x, y T, k int) (T, T, T, T, T, T, T, T, T) {
	return node.PopCount(x), node.LeadingZeros(x), node.TrailingZeros(x), node.ByteSwap(x), node.BitReverse(x),
		node.RotateLeft(x, k), node.Compress(x, y), node.Expand(x, y), node.MulHigh(x, y)
}

//goblet:snippet
func signedIntrinsics[T node.Signed](x, y T) (T, bool, bool, bool) {
	return node.Abs(x), node.AddOverflows(x, y), node.SubOverflows(x, y), node.MulOverflows(x, y)
}

//goblet:snippet
func floatIntrinsics[T node.Float](x, y, z T) (T, T, T, T, T, T, T, T, int32, int64) {
	return node.Abs(x), node.Sqrt(x), node.Floor(x), node.Ceil(x), node.Trunc(x), node.RoundEven(x), node.Rem(x, y),
		node.FMA(x, y, z), node.Saturate[int32](x), node.Saturate[int64](x)
}

//goblet:snippet
func views(s []uint16, at int8) (uint8, uint64, float32) {
	node.StoreAs(s, int(at), uint32(at))
	words := node.View[uint32](s)
	return node.View[uint8](s[1:])[at], node.LoadAs[uint64](s, 0), node.Reinterpret[float32](words[len(words)-1])
}
