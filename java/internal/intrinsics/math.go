package intrinsics

import (
	"math"
	"unsafe"

	"github.com/goblet-jit/goblet/snippets/node"
)

type float interface{ float32 | float64 }

//goblet:intrinsic java/lang/Math.abs (I)I T=int32
//goblet:intrinsic java/lang/Math.abs (J)J T=int64
//goblet:intrinsic java/lang/Math.abs (F)F T=float32
//goblet:intrinsic java/lang/Math.abs (D)D T=float64
//goblet:node nodes.Abs
func abs[T signed | float](x T) T { return node.Abs(x) }

//goblet:intrinsic java/lang/Math.min (II)I T=int32
//goblet:intrinsic java/lang/Math.min (JJ)J T=int64
//goblet:intrinsic java/lang/Math.min (FF)F T=float32
//goblet:intrinsic java/lang/Math.min (DD)D T=float64
//goblet:node nodes.Min
func minimum[T signed | float](x, y T) T { return min(x, y) }

//goblet:intrinsic java/lang/Math.max (II)I T=int32
//goblet:intrinsic java/lang/Math.max (JJ)J T=int64
//goblet:intrinsic java/lang/Math.max (FF)F T=float32
//goblet:intrinsic java/lang/Math.max (DD)D T=float64
//goblet:node nodes.Max
func maximum[T signed | float](x, y T) T { return max(x, y) }

//goblet:intrinsic java/lang/Math.sqrt (D)D
//goblet:intrinsic java/lang/StrictMath.sqrt (D)D required
//goblet:node nodes.Sqrt
func sqrt(x float64) float64 { return node.Sqrt(x) }

//goblet:intrinsic java/lang/Math.floor (D)D
//goblet:intrinsic java/lang/StrictMath.floor (D)D
//goblet:node nodes.Floor
func floor(x float64) float64 { return node.Floor(x) }

//goblet:intrinsic java/lang/Math.ceil (D)D
//goblet:intrinsic java/lang/StrictMath.ceil (D)D
//goblet:node nodes.Ceil
func ceil(x float64) float64 { return node.Ceil(x) }

//goblet:intrinsic java/lang/Math.rint (D)D
//goblet:intrinsic java/lang/StrictMath.rint (D)D
//goblet:node nodes.RoundEven
func rint(x float64) float64 { return node.RoundEven(x) }

// The bytecode of fma computes with BigDecimal, which is too slow to stand in for it.
//
//goblet:intrinsic java/lang/Math.fma (FFF)F T=float32 required
//goblet:intrinsic java/lang/Math.fma (DDD)D T=float64 required
//goblet:node nodes.FMA
func fma[T float](x, y, z T) T { return node.FMA(x, y, z) }

//goblet:intrinsic java/lang/Math.round (F)I T=float32 R=int32
//goblet:intrinsic java/lang/Math.round (D)J T=float64 R=int64
func round[T float, R signed](x T) R {
	below := node.Floor(x)
	return node.Saturate[R](node.Select(x-below >= 0.5, below+1, below))
}

//goblet:intrinsic java/lang/Math.copySign (FF)F T=float32
//goblet:intrinsic java/lang/Math.copySign (DD)D T=float64
func copySign[T float](magnitude, sign T) T {
	if unsafe.Sizeof(sign) == 4 {
		return T(math.Float32frombits(math.Float32bits(float32(magnitude))&^(1<<31) | math.Float32bits(float32(sign))&(1<<31)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(magnitude))&^(1<<63) | math.Float64bits(float64(sign))&(1<<63)))
}

//goblet:intrinsic java/lang/Math.signum (F)F T=float32
//goblet:intrinsic java/lang/Math.signum (D)D T=float64
func signum[T float](x T) T { return node.Select(node.Abs(x) > 0, copySign(1, x), x) }

//goblet:intrinsic java/lang/Float.floatToRawIntBits (F)I From=float32 To=int32 required
//goblet:intrinsic java/lang/Float.intBitsToFloat (I)F From=int32 To=float32 required
//goblet:intrinsic java/lang/Double.doubleToRawLongBits (D)J From=float64 To=int64 required
//goblet:intrinsic java/lang/Double.longBitsToDouble (J)D From=int64 To=float64 required
//goblet:node nodes.Reinterpret
func rawBits[From, To signed | float](x From) To { return node.Reinterpret[To](x) }

//goblet:intrinsic java/lang/Float.floatToIntBits (F)I
func floatBits(x float32) int32 { return node.Select(x == x, rawBits[float32, int32](x), 0x7fc<<20) }

//goblet:intrinsic java/lang/Double.doubleToLongBits (D)J
func doubleBits(x float64) int64 { return node.Select(x == x, rawBits[float64, int64](x), 0x7ff8<<48) }

//goblet:intrinsic java/lang/Float.isFinite (F)Z T=float32
//goblet:intrinsic java/lang/Double.isFinite (D)Z T=float64
func isFinite[T float](x T) bool { return node.Abs(x) < infinity[T]() }

//goblet:intrinsic java/lang/Float.isInfinite (F)Z T=float32
//goblet:intrinsic java/lang/Double.isInfinite (D)Z T=float64
func isInfinite[T float](x T) bool { return node.Abs(x) == infinity[T]() }

func infinity[T float]() T { return T(math.Float64frombits(0x7ff << 52)) }
