package expand

import (
	"unsafe"

	"github.com/goblet-jit/goblet/snippets/node"
)

// word allows the integer widths that every back end computes in.
type word interface{ uint32 | uint64 }

func bitsIn[T node.Number](x T) int { return 8 * int(unsafe.Sizeof(x)) }

// evenGroups returns the mask of every other group of n bits, from the lowest: 0x55…, 0x33…, 0x0f… and so on.
func evenGroups[T word](n int) T { return ^T(0) / (1<<n + 1) }

//goblet:snippet
func popCount[T word](x T) T {
	x -= x >> 1 & evenGroups[T](1)
	x = x&evenGroups[T](2) + x>>2&evenGroups[T](2)
	x = (x + x>>4) & evenGroups[T](4)
	return x * (^T(0) / 0xff) >> (bitsIn(x) - 8)
}

//goblet:snippet
func leadingZeros[T word](x T) T {
	for n := 1; n < bitsIn(x); n *= 2 {
		node.Unroll()
		x |= x >> n
	}
	return node.PopCount(^x)
}

//goblet:snippet
func trailingZeros[T word](x T) T { return node.PopCount(^x & (x - 1)) }

// swapGroups exchanges neighbouring groups of bits, of each size from first up to but not including limit.
func swapGroups[T word](x T, first, limit int) T {
	for n := first; n < limit; n *= 2 {
		node.Unroll()
		x = x>>n&evenGroups[T](n) | x&evenGroups[T](n)<<n
	}
	return x
}

//goblet:snippet
func byteSwap[T word](x T) T { return swapGroups(x, 8, bitsIn(x)) }

//goblet:snippet
func bitReverse[T word](x T) T { return node.ByteSwap(swapGroups(x, 1, 8)) }

// prefixParity sets each bit to the parity of the bits of x at and below it.
func prefixParity[T word](x T) T {
	for n := 1; n < bitsIn(x); n *= 2 {
		node.Unroll()
		x ^= x << n
	}
	return x
}

// movers returns the bits that Compress moves right by distance, a power of two, at the places that the
// shorter moves have left them. A bit moves if the count of the mask's zeros below it has that binary digit
// (Warren, Hacker's Delight, chapter 7). Value numbering shares the steps that several calls repeat, and a
// constant mask folds away.
func movers[T word](mask T, distance int) (moving T) {
	zeros := ^mask << 1
	for n := 1; n <= distance; n *= 2 {
		node.Unroll()
		odd := prefixParity(zeros)
		moving = odd & mask
		mask = mask ^ moving | moving>>n
		zeros &^= odd
	}
	return moving
}

//goblet:snippet
func compress[T word](x, mask T) T {
	x &= mask
	for n := 1; n < bitsIn(x); n *= 2 {
		node.Unroll()
		moving := x & movers(mask, n)
		x = x ^ moving | moving>>n
	}
	return x
}

//goblet:snippet
func expand[T word](x, mask T) T {
	for n := bitsIn(x) / 2; n > 0; n /= 2 {
		node.Unroll()
		moving := movers(mask, n)
		x = x&^moving | x<<n&moving
	}
	return x & mask
}
