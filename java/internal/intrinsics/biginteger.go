package intrinsics

import (
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/node"
)

// BigInteger keeps a magnitude in 32-bit words, the most significant first. These loops take two words at
// a time as a limb, which quarters the multiplications.

// limb returns the two words before an index.
func limb(s []uint32, end int) uint64 { return bits.RotateLeft64(node.LoadAs[uint64](s, end-2), 32) }

func setLimb(s []uint32, end int, x uint64) { node.StoreAs(s, end-2, bits.RotateLeft64(x, 32)) }

func carryIf(overflowed bool) uint64 { return node.Select[uint64](overflowed, 1, 0) }

// multiplyAdd returns x*y + z + carry, which fits in 128 bits. The carry comes last, to keep its chain short.
func multiplyAdd(x, y, z, carry uint64) (high, low uint64) {
	partial := x*y + z
	low = partial + carry
	return node.MulHigh(x, y) + carryIf(partial < z) + carryIf(low < carry), low
}

// addProduct adds x*factor to as many words of z as x has, and returns what does not fit.
func addProduct(z, x []uint32, factor uint64) (carry uint64) {
	var low uint64
	for end := len(x); node.Probability(0.9, end >= 2); end -= 2 {
		carry, low = multiplyAdd(limb(x, end), factor, limb(z, end), carry)
		setLimb(z, end, low)
	}
	if len(x)&1 != 0 {
		carry, low = multiplyAdd(uint64(x[0]), factor, uint64(z[0]), carry)
		z[0] = uint32(low)
		carry = carry<<32 | low>>32
	}
	return carry
}

//goblet:intrinsic java/math/BigInteger.implMulAdd ([I[IIII)I fallback
//goblet:snippet unchecked
func mulAdd(out, in []uint32, offset, count int32, factor uint32) (uint32, bool) {
	from := int32(len(out)) - offset - count
	if !has(out, from, count) || !has(in, 0, count) {
		return 0, false
	}
	return uint32(addProduct(part(out, from, count), part(in, 0, count), uint64(factor))), true
}

// subtractProduct is addProduct's reverse for a factor of one word, and returns what it had to borrow.
func subtractProduct(z, x []uint32, factor uint32) uint32 {
	var borrow uint64
	for end := len(x); node.Probability(0.9, end >= 2); end -= 2 {
		// The complement of z turns the subtraction into an addition.
		high, low := multiplyAdd(limb(x, end), uint64(factor), ^limb(z, end), borrow)
		setLimb(z, end, ^low)
		borrow = high
	}
	if len(x)&1 != 0 {
		sum := uint64(x[0])*uint64(factor) + uint64(^z[0]) + borrow
		z[0], borrow = ^uint32(sum), sum>>32
	}
	return uint32(borrow)
}

// multiplySubtract is the inner loop of long division. It changes the words of q after an offset.
//
//goblet:snippet unchecked
func multiplySubtract(q, a []uint32, factor uint32, count, offset int32) (uint32, bool) {
	if !has(q, offset+1, count) || !has(a, 0, count) {
		return 0, false
	}
	return subtractProduct(part(q, offset+1, count), part(a, 0, count), factor), true
}

// multiply sets the first words of z to the product of the first words of x and y.
//
//goblet:snippet unchecked
func multiply(x []uint32, xCount int32, y []uint32, yCount int32, z []uint32) bool {
	if !hasSome(x, xCount) || !hasSome(y, yCount) || !has(z, yCount, xCount) {
		return false
	}
	x = part(x, 0, xCount)
	for i := range x {
		z[int(yCount)+i] = 0
	}
	for end := int(yCount); end >= 2; end -= 2 {
		setLimb(z, end, addProduct(z[end:], x, limb(y, end)))
	}
	if yCount&1 != 0 {
		z[0] = uint32(addProduct(z[1:], x, uint64(y[0])))
	}
	return true
}

// montgomery sets the first words of t to a*b / 2^(32*count) modulo n, for a and b below n.
// The inverse is -1/n modulo 2⁶⁴. Each limb of b is followed by one step of the reduction.
// BigInteger does not come here with more than 512 words.
//
//goblet:snippet unchecked
func montgomery(a, b, n []uint32, count int32, inverse uint64, t []uint32) bool {
	if count&1 != 0 || !hasSome(a, count) || !has(b, 0, count) || !has(n, 0, count) || !has(t, 0, count) {
		return false
	}
	size := int(count) &^ 1
	for end := size; end > 0; end -= 2 {
		node.FewTrips()
		setLimb(t, end, 0)
	}
	var overflow uint64
	for end := size; end > 0; end -= 2 {
		overflow = montgomeryStep(a, n, t, size, limb(b, end), inverse, overflow)
	}
	if overflow != 0 || !isLess(t, n, size) {
		var borrow uint64
		for end := size; end > 0; end -= 2 {
			node.FewTrips()
			x, y := limb(t, end), limb(n, end)
			setLimb(t, end, x-y-borrow)
			borrow = carryIf(x < y) | carryIf(x-y < borrow)
		}
	}
	return true
}

// montgomeryStep adds a*factor to t, and the multiple of n that clears the last limb, which it drops.
// The overflow is the bit above t.
func montgomeryStep(a, n, t []uint32, size int, factor, inverse, overflow uint64) uint64 {
	carry, low := multiplyAdd(limb(a, size), factor, limb(t, size), 0)
	multiple := low * inverse
	reductionCarry, _ := multiplyAdd(limb(n, size), multiple, low, 0)
	for end := size - 2; node.Probability(0.9, end > 0); end -= 2 {
		node.FewTrips()
		carry, low = multiplyAdd(limb(a, end), factor, limb(t, end), carry)
		reductionCarry, low = multiplyAdd(limb(n, end), multiple, low, reductionCarry)
		setLimb(t, end+2, low)
	}
	overflow, low = multiplyAdd(overflow, 1, carry, reductionCarry)
	setLimb(t, 2, low)
	return overflow
}

func isLess(x, y []uint32, size int) bool {
	for i := range size {
		node.FewTrips()
		if x[i] != y[i] {
			return x[i] < y[i]
		}
	}
	return false
}

// words returns the elements of an int array, or leaves a null one to the ordinary call.
func words(call *plugins.Call, array nodes.ID) snippets.Arg {
	return call.Frontend.Array(call.NonNull(array), nodes.I32).Arg()
}

// output is words for an array that must not be one of the inputs.
func output(call *plugins.Call, array nodes.ID, inputs ...nodes.ID) snippets.Arg {
	for _, input := range inputs {
		call.Require(call.Builder.Ne(array, input))
	}
	return words(call, array)
}

//goblet:intrinsic java/math/BigInteger.implMultiplyToLen ([II[II[I)[I
func multiplyToLen(call *plugins.Call, x, xCount, y, yCount, z nodes.ID) nodes.ID {
	call.Try(multiplySnippet, words(call, x), snippets.Value(xCount), words(call, y), snippets.Value(yCount), output(call, z, x, y))
	return z
}

//goblet:intrinsic java/math/BigInteger.implSquareToLen ([II[II)[I
func squareToLen(call *plugins.Call, b *nodes.Builder, x, count, z, zCount nodes.ID) nodes.ID {
	call.Require(b.Eq(zCount, b.Add(count, count)))
	return multiplyToLen(call, x, count, x, count, z)
}

//goblet:intrinsic java/math/BigInteger.implMontgomeryMultiply ([I[I[IIJ[I)[I
func montgomeryMultiply(call *plugins.Call, a, b, n, count, inverse, product nodes.ID) nodes.ID {
	call.Try(montgomerySnippet, words(call, a), words(call, b), words(call, n),
		snippets.Value(count), snippets.Value(inverse), output(call, product, a, b, n))
	return product
}

//goblet:intrinsic java/math/BigInteger.implMontgomerySquare ([I[IIJ[I)[I
func montgomerySquare(call *plugins.Call, a, n, count, inverse, product nodes.ID) nodes.ID {
	return montgomeryMultiply(call, a, a, n, count, inverse, product)
}

//goblet:intrinsic java/math/MutableBigInteger.mulsub ([I[IIII)I receiver
func mulsub(call *plugins.Call, _, q, a, factor, count, offset nodes.ID) nodes.ID {
	return call.Try(multiplySubtractSnippet, output(call, q, a), words(call, a),
		snippets.Value(factor), snippets.Value(count), snippets.Value(offset))[0]
}
