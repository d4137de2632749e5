package expand

import "github.com/goblet-jit/goblet/snippets/node"

// The ops of 8 and 16 bits in this file are done in 32.
type (
	narrow       interface{ uint8 | uint16 }
	narrowSigned interface{ int8 | int16 }
)

// The divisions are unchecked because the node that they replace was guarded.
//
//goblet:snippet unchecked
func narrowDiv[T narrowSigned](x, y T) T { return T(int32(x) / int32(y)) }

//goblet:snippet unchecked
func narrowRem[T narrowSigned](x, y T) T { return T(int32(x) % int32(y)) }

//goblet:snippet unchecked
func narrowUDiv[T narrow](x, y T) T { return T(uint32(x) / uint32(y)) }

//goblet:snippet unchecked
func narrowURem[T narrow](x, y T) T { return T(uint32(x) % uint32(y)) }

func narrowCount[T narrow | narrowSigned](count T) uint32 {
	return uint32(count) & uint32(bitsIn(count)-1)
}

//goblet:snippet
func narrowShl[T narrow](x, count T) T { return T(uint32(x) << narrowCount(count)) }

//goblet:snippet
func narrowShr[T narrowSigned](x, count T) T { return T(int32(x) >> narrowCount(count)) }

//goblet:snippet
func narrowUShr[T narrow](x, count T) T { return T(uint32(x) >> narrowCount(count)) }

//goblet:snippet
func narrowPopCount[T narrow](x T) T { return T(node.PopCount(uint32(x))) }

//goblet:snippet
func narrowLeadingZeros[T narrow](x T) T {
	return T(node.LeadingZeros(uint32(x)) - uint32(32-bitsIn(x)))
}

//goblet:snippet
func narrowTrailingZeros[T narrow](x T) T { return T(node.TrailingZeros(uint32(x) | 1<<bitsIn(x))) }

//goblet:snippet
func narrowByteSwap[T narrow](x T) T { return T(node.ByteSwap(uint32(x)) >> (32 - bitsIn(x))) }

//goblet:snippet
func narrowBitReverse[T narrow](x T) T { return T(node.BitReverse(uint32(x)) >> (32 - bitsIn(x))) }

//goblet:snippet
func narrowCompress[T narrow](x, mask T) T { return T(node.Compress(uint32(x), uint32(mask))) }

//goblet:snippet
func narrowExpand[T narrow](x, mask T) T { return T(node.Expand(uint32(x), uint32(mask))) }
