package eval

import (
	"math"

	"github.com/goblet-jit/goblet/nodes"
)

// Floats of both widths are computed as float64 and then rounded. For the four
// operations and the square root this equals rounding once, because a float64
// has more than twice the digits of a float32.

func float(width uint, v uint64) float64 {
	if width == 32 {
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}

// rounded returns the bits of f at a width. Every NaN becomes the same one, so
// that results do not depend on the machine.
func rounded(width uint, f float64) uint64 {
	switch {
	case math.IsNaN(f) && width == 32:
		return 0x7fc00000
	case math.IsNaN(f):
		return 0x7ff8 << 48
	case width == 32:
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

func floatFunc(op nodes.Op) scalarFunc {
	switch op {
	case nodes.Add:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, float(w, a)+float(w, b)) }
	case nodes.Sub:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, float(w, a)-float(w, b)) }
	case nodes.Mul:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, float(w, a)*float(w, b)) }
	case nodes.Div:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, float(w, a)/float(w, b)) }
	case nodes.Rem:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, math.Mod(float(w, a), float(w, b))) }
	case nodes.Min:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, min(float(w, a), float(w, b))) }
	case nodes.Max:
		return func(w, _ uint, a, b, _ uint64) uint64 { return rounded(w, max(float(w, a), float(w, b))) }
	case nodes.Neg:
		return func(w, _ uint, a, _, _ uint64) uint64 { return a ^ 1<<(w-1) }
	case nodes.Abs:
		return func(w, _ uint, a, _, _ uint64) uint64 { return a &^ (1 << (w - 1)) }
	case nodes.Sqrt:
		return func(w, _ uint, a, _, _ uint64) uint64 { return rounded(w, math.Sqrt(float(w, a))) }
	case nodes.Floor:
		return func(w, _ uint, a, _, _ uint64) uint64 { return rounded(w, math.Floor(float(w, a))) }
	case nodes.Ceil:
		return func(w, _ uint, a, _, _ uint64) uint64 { return rounded(w, math.Ceil(float(w, a))) }
	case nodes.Trunc:
		return func(w, _ uint, a, _, _ uint64) uint64 { return rounded(w, math.Trunc(float(w, a))) }
	case nodes.RoundEven:
		return func(w, _ uint, a, _, _ uint64) uint64 { return rounded(w, math.RoundToEven(float(w, a))) }
	case nodes.FMA:
		return fusedMultiplyAdd
	case nodes.Eq:
		return func(w, _ uint, a, b, _ uint64) uint64 { return truth(float(w, a) == float(w, b)) }
	case nodes.Lt:
		return func(w, _ uint, a, b, _ uint64) uint64 { return truth(float(w, a) < float(w, b)) }
	case nodes.Le:
		return func(w, _ uint, a, b, _ uint64) uint64 { return truth(float(w, a) <= float(w, b)) }
	case nodes.FloatConvert:
		return func(from, to uint, a, _, _ uint64) uint64 { return rounded(to, float(from, a)) }
	case nodes.FloatToInt:
		return floatToInt
	}
	return nil
}

func fusedMultiplyAdd(width, _ uint, a, b, c uint64) uint64 {
	x, y, z := float(width, a), float(width, b), float(width, c)
	sum := math.FMA(x, y, z)
	if width == 64 || math.IsInf(sum, 0) || math.IsNaN(sum) {
		return rounded(width, sum)
	}
	// An inexact sum could land on a tie between two float32s. Moving it to
	// the odd neighbor on the side of the exact value keeps it off ties.
	product := float64(x * y) // exact
	partOfZ := sum - product
	lost := (product - (sum - partOfZ)) + (z - partOfZ)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return rounded(width, sum)
}

func floatToInt(from, to uint, a, _, _ uint64) uint64 {
	least := uint64(1) << (to - 1)
	switch f := float(from, a); {
	case math.IsNaN(f):
		return 0
	case f >= float64(least):
		return least - 1
	case f <= -float64(least):
		return least
	default:
		return uint64(int64(f))
	}
}
