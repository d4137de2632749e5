package rule

import "github.com/goblet-jit/goblet/nodes"

// Add is x + y.
func Add(x, y *Term) *Term { return Apply(nodes.Add, x, y) }

// Sub is x - y.
func Sub(x, y *Term) *Term { return Apply(nodes.Sub, x, y) }

// Mul is x * y.
func Mul(x, y *Term) *Term { return Apply(nodes.Mul, x, y) }

// Div is x / y. A rule may assume that an integer divisor in its pattern is not zero.
func Div(x, y *Term) *Term { return Apply(nodes.Div, x, y) }

// Rem is x % y.
func Rem(x, y *Term) *Term { return Apply(nodes.Rem, x, y) }

// Neg is -x.
func Neg(x *Term) *Term { return Apply(nodes.Neg, x) }

// Abs is the absolute value of x.
func Abs(x *Term) *Term { return Apply(nodes.Abs, x) }

// Min is the lesser of x and y.
func Min(x, y *Term) *Term { return Apply(nodes.Min, x, y) }

// Max is the greater of x and y.
func Max(x, y *Term) *Term { return Apply(nodes.Max, x, y) }

// UDiv is the unsigned quotient.
func UDiv(x, y *Term) *Term { return Apply(nodes.UDiv, x, y) }

// URem is the unsigned remainder.
func URem(x, y *Term) *Term { return Apply(nodes.URem, x, y) }

// MulHigh is the upper half of the signed product.
func MulHigh(x, y *Term) *Term { return Apply(nodes.MulHigh, x, y) }

// UMulHigh is the upper half of the unsigned product.
func UMulHigh(x, y *Term) *Term { return Apply(nodes.UMulHigh, x, y) }

// UMin is the unsigned minimum.
func UMin(x, y *Term) *Term { return Apply(nodes.UMin, x, y) }

// UMax is the unsigned maximum.
func UMax(x, y *Term) *Term { return Apply(nodes.UMax, x, y) }

// And is x & y.
func And(x, y *Term) *Term { return Apply(nodes.And, x, y) }

// Or is x | y.
func Or(x, y *Term) *Term { return Apply(nodes.Or, x, y) }

// Xor is x ^ y.
func Xor(x, y *Term) *Term { return Apply(nodes.Xor, x, y) }

// Not is the complement of x.
func Not(x *Term) *Term { return Apply(nodes.Not, x) }

// Shl is x << n, with n taken modulo the width.
func Shl(x, n *Term) *Term { return Apply(nodes.Shl, x, n) }

// Shr is the arithmetic shift x >> n.
func Shr(x, n *Term) *Term { return Apply(nodes.Shr, x, n) }

// UShr is the logical shift x >>> n.
func UShr(x, n *Term) *Term { return Apply(nodes.UShr, x, n) }

// Rol is x rotated left by n.
func Rol(x, n *Term) *Term { return Apply(nodes.Rol, x, n) }

// PopCount is the number of ones in x.
func PopCount(x *Term) *Term { return Apply(nodes.PopCount, x) }

// LeadingZeros is the number of zeros above the highest one of x.
func LeadingZeros(x *Term) *Term { return Apply(nodes.LeadingZeros, x) }

// TrailingZeros is the number of zeros below the lowest one of x.
func TrailingZeros(x *Term) *Term { return Apply(nodes.TrailingZeros, x) }

// ByteSwap is x with its bytes reversed.
func ByteSwap(x *Term) *Term { return Apply(nodes.ByteSwap, x) }

// BitReverse is x with its bits reversed.
func BitReverse(x *Term) *Term { return Apply(nodes.BitReverse, x) }

// Compress is the bits of x that m selects, packed at the low end.
func Compress(x, m *Term) *Term { return Apply(nodes.Compress, x, m) }

// Expand is the low bits of x, spread over the ones of m.
func Expand(x, m *Term) *Term { return Apply(nodes.Expand, x, m) }

// Sqrt is the square root of x.
func Sqrt(x *Term) *Term { return Apply(nodes.Sqrt, x) }

// Floor is x rounded down.
func Floor(x *Term) *Term { return Apply(nodes.Floor, x) }

// Ceil is x rounded up.
func Ceil(x *Term) *Term { return Apply(nodes.Ceil, x) }

// Trunc is x rounded toward zero.
func Trunc(x *Term) *Term { return Apply(nodes.Trunc, x) }

// RoundEven is x rounded to the nearest integer, ties to even.
func RoundEven(x *Term) *Term { return Apply(nodes.RoundEven, x) }

// FMA is x*y + z, rounded once.
func FMA(x, y, z *Term) *Term { return Apply(nodes.FMA, x, y, z) }

// SignExtend is x widened with copies of its sign.
func SignExtend(x *Term) *Term { return Apply(nodes.SignExtend, x) }

// ZeroExtend is x widened with zeros.
func ZeroExtend(x *Term) *Term { return Apply(nodes.ZeroExtend, x) }

// Narrow is the low bits of x.
func Narrow(x *Term) *Term { return Apply(nodes.Narrow, x) }

// IntToFloat is the float nearest to x.
func IntToFloat(x *Term) *Term { return Apply(nodes.IntToFloat, x) }

// FloatToInt is x rounded toward zero, saturating.
func FloatToInt(x *Term) *Term { return Apply(nodes.FloatToInt, x) }

// FloatConvert is x in the other floating-point type.
func FloatConvert(x *Term) *Term { return Apply(nodes.FloatConvert, x) }

// Reinterpret is the bits of x as a float if it is an integer, or the reverse.
func Reinterpret(x *Term) *Term { return Apply(nodes.Reinterpret, x) }

// Eq is x == y.
func Eq(x, y *Term) *Term { return Apply(nodes.Eq, x, y) }

// Lt is x < y.
func Lt(x, y *Term) *Term { return Apply(nodes.Lt, x, y) }

// Le is x <= y, of floats.
func Le(x, y *Term) *Term { return Apply(nodes.Le, x, y) }

// Below is the unsigned x < y.
func Below(x, y *Term) *Term { return Apply(nodes.Below, x, y) }

// AddOverflows is whether the signed x + y wraps.
func AddOverflows(x, y *Term) *Term { return Apply(nodes.AddOverflows, x, y) }

// SubOverflows is whether the signed x - y wraps.
func SubOverflows(x, y *Term) *Term { return Apply(nodes.SubOverflows, x, y) }

// MulOverflows is whether the signed x * y wraps.
func MulOverflows(x, y *Term) *Term { return Apply(nodes.MulOverflows, x, y) }

// Select is p ? x : y.
func Select(p, x, y *Term) *Term { return Apply(nodes.Select, p, x, y) }
