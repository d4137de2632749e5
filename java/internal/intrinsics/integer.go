package intrinsics

import "github.com/goblet-jit/goblet/snippets/node"

type (
	signed   interface{ int32 | int64 }
	unsigned interface{ uint32 | uint64 }
)

//goblet:intrinsic java/lang/Integer.bitCount (I)I T=int32
//goblet:intrinsic java/lang/Long.bitCount (J)I T=int64
func bitCount[T signed](x T) int32 { return int32(node.PopCount(x)) }

//goblet:intrinsic java/lang/Integer.numberOfLeadingZeros (I)I T=int32
//goblet:intrinsic java/lang/Long.numberOfLeadingZeros (J)I T=int64
func leadingZeros[T signed](x T) int32 { return int32(node.LeadingZeros(x)) }

//goblet:intrinsic java/lang/Integer.numberOfTrailingZeros (I)I T=int32
//goblet:intrinsic java/lang/Long.numberOfTrailingZeros (J)I T=int64
func trailingZeros[T signed](x T) int32 { return int32(node.TrailingZeros(x)) }

//goblet:intrinsic java/lang/Integer.reverse (I)I T=int32
//goblet:intrinsic java/lang/Long.reverse (J)J T=int64
//goblet:node nodes.BitReverse
func reverse[T signed](x T) T { return node.BitReverse(x) }

//goblet:intrinsic java/lang/Short.reverseBytes (S)S T=int16
//goblet:intrinsic java/lang/Character.reverseBytes (C)C T=uint16
//goblet:intrinsic java/lang/Integer.reverseBytes (I)I T=int32
//goblet:intrinsic java/lang/Long.reverseBytes (J)J T=int64
//goblet:node nodes.ByteSwap
func reverseBytes[T int16 | uint16 | signed](x T) T { return node.ByteSwap(x) }

//goblet:intrinsic java/lang/Integer.rotateLeft (II)I T=int32
//goblet:intrinsic java/lang/Long.rotateLeft (JI)J T=int64
func rotateLeft[T signed](x T, distance int32) T { return node.RotateLeft(x, int(distance)) }

//goblet:intrinsic java/lang/Integer.rotateRight (II)I T=int32
//goblet:intrinsic java/lang/Long.rotateRight (JI)J T=int64
func rotateRight[T signed](x T, distance int32) T { return rotateLeft(x, -distance) }

//goblet:intrinsic java/lang/Integer.compress (II)I T=int32
//goblet:intrinsic java/lang/Long.compress (JJ)J T=int64
//goblet:node nodes.Compress
func compress[T signed](x, mask T) T { return node.Compress(x, mask) }

//goblet:intrinsic java/lang/Integer.expand (II)I T=int32
//goblet:intrinsic java/lang/Long.expand (JJ)J T=int64
//goblet:node nodes.Expand
func expand[T signed](x, mask T) T { return node.Expand(x, mask) }

//goblet:intrinsic java/lang/Integer.compareUnsigned (II)I T=uint32
//goblet:intrinsic java/lang/Long.compareUnsigned (JJ)I T=uint64
func compareUnsigned[T unsigned](x, y T) int32 {
	return node.Select(x < y, -1, node.Select[int32](x == y, 0, 1))
}

//goblet:intrinsic java/lang/Integer.divideUnsigned (II)I T=uint32 throws
//goblet:intrinsic java/lang/Long.divideUnsigned (JJ)J T=uint64 throws
//goblet:snippet unchecked
func divideUnsigned[T unsigned](x, y T) (T, bool) {
	if node.Unlikely(y == 0) {
		return 0, false
	}
	return x / y, true
}

//goblet:intrinsic java/lang/Integer.remainderUnsigned (II)I T=uint32 throws
//goblet:intrinsic java/lang/Long.remainderUnsigned (JJ)J T=uint64 throws
//goblet:snippet unchecked
func remainderUnsigned[T unsigned](x, y T) (T, bool) {
	if node.Unlikely(y == 0) {
		return 0, false
	}
	return x % y, true
}

//goblet:intrinsic java/lang/Math.multiplyHigh (JJ)J
//goblet:node nodes.MulHigh
func multiplyHigh(x, y int64) int64 { return node.MulHigh(x, y) }

//goblet:intrinsic java/lang/Math.unsignedMultiplyHigh (JJ)J
//goblet:node nodes.UMulHigh
func unsignedMultiplyHigh(x, y uint64) uint64 { return node.MulHigh(x, y) }

//goblet:intrinsic java/lang/Math.addExact (II)I T=int32 throws
//goblet:intrinsic java/lang/Math.addExact (JJ)J T=int64 throws
func addExact[T signed](x, y T) (T, bool) { return x + y, !node.AddOverflows(x, y) }

//goblet:intrinsic java/lang/Math.subtractExact (II)I T=int32 throws
//goblet:intrinsic java/lang/Math.subtractExact (JJ)J T=int64 throws
func subtractExact[T signed](x, y T) (T, bool) { return x - y, !node.SubOverflows(x, y) }

//goblet:intrinsic java/lang/Math.multiplyExact (II)I T=int32 throws
//goblet:intrinsic java/lang/Math.multiplyExact (JJ)J T=int64 throws
func multiplyExact[T signed](x, y T) (T, bool) { return x * y, !node.MulOverflows(x, y) }

//goblet:intrinsic java/lang/Math.incrementExact (I)I T=int32 throws
//goblet:intrinsic java/lang/Math.incrementExact (J)J T=int64 throws
func incrementExact[T signed](x T) (T, bool) { return addExact(x, 1) }

//goblet:intrinsic java/lang/Math.decrementExact (I)I T=int32 throws
//goblet:intrinsic java/lang/Math.decrementExact (J)J T=int64 throws
func decrementExact[T signed](x T) (T, bool) { return subtractExact(x, 1) }

//goblet:intrinsic java/lang/Math.negateExact (I)I T=int32 throws
//goblet:intrinsic java/lang/Math.negateExact (J)J T=int64 throws
func negateExact[T signed](x T) (T, bool) { return subtractExact(0, x) }
