package eval

import (
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
)

// This file is the definition of the built-in ops. It shares nothing with
// their folding in package nodes, so that each checks the other.

// A scalarFunc computes one lane of a built-in op. The widths are those of the
// first operand and of the result. Bits of the result beyond its width are ignored.
type scalarFunc func(from, to uint, a, b, c uint64) uint64

func mask(width uint) uint64 { return math.MaxUint64 >> (64 - width) }

func signed(width uint, v uint64) int64 { return int64(v<<(64-width)) >> (64 - width) }

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// builtIn returns the function of an op on operands of a scalar type, or nil if it has none.
func builtIn(op nodes.Op, operand nodes.Type) scalarFunc {
	switch op {
	case nodes.Pi, nodes.Reinterpret, nodes.RefToWord, nodes.WordToRef:
		return func(_, _ uint, a, _, _ uint64) uint64 { return a }
	case nodes.Select:
		return func(_, _ uint, p, a, b uint64) uint64 {
			if p != 0 {
				return a
			}
			return b
		}
	}
	if operand.IsFloat() {
		return floatFunc(op)
	}
	for _, family := range [...]func(nodes.Op) scalarFunc{integerFunc, bitwiseFunc, comparisonFunc, conversionFunc} {
		if f := family(op); f != nil {
			return f
		}
	}
	return nil
}

// divides reports whether an op at a type has no result when its second operand is zero.
func divides(op nodes.Op, t nodes.Type) bool {
	return (op == nodes.Div || op == nodes.Rem || op == nodes.UDiv || op == nodes.URem) && !t.Lane().IsFloat()
}

func integerFunc(op nodes.Op) scalarFunc {
	switch op {
	case nodes.Add:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a + b }
	case nodes.Sub:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a - b }
	case nodes.Mul:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a * b }
	case nodes.Div:
		return func(w, _ uint, a, b, _ uint64) uint64 { return uint64(signed(w, a) / signed(w, b)) }
	case nodes.Rem:
		return func(w, _ uint, a, b, _ uint64) uint64 { return uint64(signed(w, a) % signed(w, b)) }
	case nodes.UDiv:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a / b }
	case nodes.URem:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a % b }
	case nodes.Neg:
		return func(_, _ uint, a, _, _ uint64) uint64 { return -a }
	case nodes.Abs:
		return func(w, _ uint, a, _, _ uint64) uint64 { return uint64(max(signed(w, a), -signed(w, a))) }
	case nodes.Min:
		return func(w, _ uint, a, b, _ uint64) uint64 { return uint64(min(signed(w, a), signed(w, b))) }
	case nodes.Max:
		return func(w, _ uint, a, b, _ uint64) uint64 { return uint64(max(signed(w, a), signed(w, b))) }
	case nodes.UMin:
		return func(_, _ uint, a, b, _ uint64) uint64 { return min(a, b) }
	case nodes.UMax:
		return func(_, _ uint, a, b, _ uint64) uint64 { return max(a, b) }
	case nodes.MulHigh:
		return func(w, _ uint, a, b, _ uint64) uint64 { return mulHigh(w, a, b) }
	case nodes.UMulHigh:
		return func(w, _ uint, a, b, _ uint64) uint64 { return unsignedMulHigh(w, a, b) }
	}
	return nil
}

func unsignedMulHigh(width uint, a, b uint64) uint64 {
	high, _ := bits.Mul64(a<<(64-width), b)
	return high
}

// mulHigh corrects the unsigned product, in which a negative factor counts as 2^width too much.
func mulHigh(width uint, a, b uint64) uint64 {
	high := unsignedMulHigh(width, a, b)
	if signed(width, a) < 0 {
		high -= b
	}
	if signed(width, b) < 0 {
		high -= a
	}
	return high
}

func bitwiseFunc(op nodes.Op) scalarFunc {
	switch op {
	case nodes.And:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a & b }
	case nodes.Or:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a | b }
	case nodes.Xor:
		return func(_, _ uint, a, b, _ uint64) uint64 { return a ^ b }
	case nodes.Not:
		return func(_, _ uint, a, _, _ uint64) uint64 { return ^a }
	case nodes.Shl:
		return func(w, _ uint, a, b, _ uint64) uint64 { return a << shiftCount(w, b) }
	case nodes.Shr:
		return func(w, _ uint, a, b, _ uint64) uint64 { return uint64(signed(w, a) >> shiftCount(w, b)) }
	case nodes.UShr:
		return func(w, _ uint, a, b, _ uint64) uint64 { return a >> shiftCount(w, b) }
	case nodes.Rol:
		return func(w, _ uint, a, b, _ uint64) uint64 { return a<<shiftCount(w, b) | a>>(w-shiftCount(w, b)) }
	case nodes.PopCount:
		return func(_, _ uint, a, _, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) }
	case nodes.LeadingZeros:
		return func(w, _ uint, a, _, _ uint64) uint64 { return uint64(int(w) - bits.Len64(a)) }
	case nodes.TrailingZeros:
		return func(w, _ uint, a, _, _ uint64) uint64 { return uint64(min(int(w), bits.TrailingZeros64(a))) }
	case nodes.ByteSwap:
		return func(w, _ uint, a, _, _ uint64) uint64 { return bits.ReverseBytes64(a) >> (64 - w) }
	case nodes.BitReverse:
		return func(w, _ uint, a, _, _ uint64) uint64 { return bits.Reverse64(a) >> (64 - w) }
	case nodes.Compress:
		return compress
	case nodes.Expand:
		return expand
	}
	return nil
}

func shiftCount(width uint, count uint64) uint { return uint(count) & (width - 1) }

func compress(width, _ uint, value, selection, _ uint64) (packed uint64) {
	next := 0
	for i := range width {
		if selection>>i&1 != 0 {
			packed |= value >> i & 1 << next
			next++
		}
	}
	return packed
}

func expand(width, _ uint, value, selection, _ uint64) (spread uint64) {
	next := 0
	for i := range width {
		if selection>>i&1 != 0 {
			spread |= value >> next & 1 << i
			next++
		}
	}
	return spread
}

func comparisonFunc(op nodes.Op) scalarFunc {
	switch op {
	case nodes.Eq:
		return func(_, _ uint, a, b, _ uint64) uint64 { return truth(a == b) }
	case nodes.Lt:
		return func(w, _ uint, a, b, _ uint64) uint64 { return truth(signed(w, a) < signed(w, b)) }
	case nodes.Below:
		return func(_, _ uint, a, b, _ uint64) uint64 { return truth(a < b) }
	case nodes.AddOverflows:
		return func(w, _ uint, a, b, _ uint64) uint64 {
			return truth((signed(w, a+b) < signed(w, a)) != (signed(w, b) < 0))
		}
	case nodes.SubOverflows:
		return func(w, _ uint, a, b, _ uint64) uint64 {
			return truth((signed(w, a-b) > signed(w, a)) != (signed(w, b) < 0))
		}
	case nodes.MulOverflows:
		return func(w, _ uint, a, b, _ uint64) uint64 {
			return truth(signed(w, mulHigh(w, a, b)) != signed(w, a*b)>>63)
		}
	}
	return nil
}

func conversionFunc(op nodes.Op) scalarFunc {
	switch op {
	case nodes.SignExtend:
		return func(from, _ uint, a, _, _ uint64) uint64 { return uint64(signed(from, a)) }
	case nodes.ZeroExtend, nodes.Narrow:
		return func(_, _ uint, a, _, _ uint64) uint64 { return a }
	case nodes.IntToFloat:
		return func(from, to uint, a, _, _ uint64) uint64 {
			if to == 32 { // in one step, since rounding twice differs
				return uint64(math.Float32bits(float32(signed(from, a))))
			}
			return math.Float64bits(float64(signed(from, a)))
		}
	}
	return nil
}
