package samples

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets/node"
)

//goblet:intrinsic Bits.count (u32) T=uint32 native
//goblet:intrinsic Bits.count (u64) T=uint64 native
//goblet:node nodes.PopCount
func count[T uint32 | uint64](x T) T { return node.PopCount(x) }

//goblet:intrinsic Bits.swap (u16) needs=shuffles
func swap(x uint16) uint16 { return node.ByteSwap(x) }

//goblet:intrinsic Bits.high (i64,i64) required
//goblet:node nodes.MulHigh
func high(x, y int64) int64 { panic(plugins.NotInstalled("Bits.high")) }

//goblet:intrinsic Math.power (u64,u8)
//goblet:snippet const=exponent
func smallPower(x uint64, exponent uint8) uint64 { return power(x, int(exponent%8)) }

//goblet:intrinsic List.get (i32) receiver fallback
func get(list []int16, index int32) (int16, bool) {
	if index < 0 || int(index) >= len(list) {
		return 0, false
	}
	return list[index] / int16(index), true
}

// scale declines unless its operand is known not to be negative.
//
//goblet:intrinsic Math.scale (i32,u8)
func scale(call *plugins.Call, b *nodes.Builder, x nodes.ID, by uint8) (nodes.ID, bool) {
	if call.Stamp(0).Min() < 0 {
		return nodes.None, false
	}
	return b.UShr(x, b.Const(nodes.I32, uint64(by))), true
}

//goblet:intrinsic Machine.lanes ()
func lanes(target plugins.Target, b *nodes.Builder) nodes.ID {
	return b.Int(nodes.I32, int64(target.VectorBytes()/4))
}
