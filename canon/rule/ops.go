package rule

import "github.com/goblet-jit/goblet/nodes"

// apply and the other constructors are kept out of line: inlined, they would add a megabyte to the rule tables.
//
//go:noinline
func apply(op nodes.Op, x, y, z *Term) *Term { return &Term{Op: op, Args: [3]*Term{x, y, z}} }

// Add is x + y.
//
//go:noinline
func Add(x, y *Term) *Term { return apply(nodes.Add, x, y, nil) }

// Sub is x - y.
//
//go:noinline
func Sub(x, y *Term) *Term { return apply(nodes.Sub, x, y, nil) }

// Mul is x * y.
//
//go:noinline
func Mul(x, y *Term) *Term { return apply(nodes.Mul, x, y, nil) }

// Div is x / y. A rule may assume that an integer divisor in its pattern is not zero.
//
//go:noinline
func Div(x, y *Term) *Term { return apply(nodes.Div, x, y, nil) }

// Rem is x % y.
//
//go:noinline
func Rem(x, y *Term) *Term { return apply(nodes.Rem, x, y, nil) }

// Neg is -x.
//
//go:noinline
func Neg(x *Term) *Term { return apply(nodes.Neg, x, nil, nil) }

// Abs is the absolute value of x.
//
//go:noinline
func Abs(x *Term) *Term { return apply(nodes.Abs, x, nil, nil) }

// Min is the lesser of x and y.
//
//go:noinline
func Min(x, y *Term) *Term { return apply(nodes.Min, x, y, nil) }

// Max is the greater of x and y.
//
//go:noinline
func Max(x, y *Term) *Term { return apply(nodes.Max, x, y, nil) }

// UDiv is the unsigned quotient.
//
//go:noinline
func UDiv(x, y *Term) *Term { return apply(nodes.UDiv, x, y, nil) }

// URem is the unsigned remainder.
//
//go:noinline
func URem(x, y *Term) *Term { return apply(nodes.URem, x, y, nil) }

// MulHigh is the upper half of the signed product.
//
//go:noinline
func MulHigh(x, y *Term) *Term { return apply(nodes.MulHigh, x, y, nil) }

// UMulHigh is the upper half of the unsigned product.
//
//go:noinline
func UMulHigh(x, y *Term) *Term { return apply(nodes.UMulHigh, x, y, nil) }

// UMin is the unsigned minimum.
//
//go:noinline
func UMin(x, y *Term) *Term { return apply(nodes.UMin, x, y, nil) }

// UMax is the unsigned maximum.
//
//go:noinline
func UMax(x, y *Term) *Term { return apply(nodes.UMax, x, y, nil) }

// And is x & y.
//
//go:noinline
func And(x, y *Term) *Term { return apply(nodes.And, x, y, nil) }

// Or is x | y.
//
//go:noinline
func Or(x, y *Term) *Term { return apply(nodes.Or, x, y, nil) }

// Xor is x ^ y.
//
//go:noinline
func Xor(x, y *Term) *Term { return apply(nodes.Xor, x, y, nil) }

// Not is the complement of x.
//
//go:noinline
func Not(x *Term) *Term { return apply(nodes.Not, x, nil, nil) }

// Shl is x << n, with n taken modulo the width.
//
//go:noinline
func Shl(x, n *Term) *Term { return apply(nodes.Shl, x, n, nil) }

// Shr is the arithmetic shift x >> n.
//
//go:noinline
func Shr(x, n *Term) *Term { return apply(nodes.Shr, x, n, nil) }

// UShr is the logical shift x >>> n.
//
//go:noinline
func UShr(x, n *Term) *Term { return apply(nodes.UShr, x, n, nil) }

// Rol is x rotated left by n.
//
//go:noinline
func Rol(x, n *Term) *Term { return apply(nodes.Rol, x, n, nil) }

// PopCount is the number of ones in x.
//
//go:noinline
func PopCount(x *Term) *Term { return apply(nodes.PopCount, x, nil, nil) }

// LeadingZeros is the number of zeros above the highest one of x.
//
//go:noinline
func LeadingZeros(x *Term) *Term { return apply(nodes.LeadingZeros, x, nil, nil) }

// TrailingZeros is the number of zeros below the lowest one of x.
//
//go:noinline
func TrailingZeros(x *Term) *Term { return apply(nodes.TrailingZeros, x, nil, nil) }

// ByteSwap is x with its bytes reversed.
//
//go:noinline
func ByteSwap(x *Term) *Term { return apply(nodes.ByteSwap, x, nil, nil) }

// BitReverse is x with its bits reversed.
//
//go:noinline
func BitReverse(x *Term) *Term { return apply(nodes.BitReverse, x, nil, nil) }

// Compress is the bits of x that m selects, packed at the low end.
//
//go:noinline
func Compress(x, m *Term) *Term { return apply(nodes.Compress, x, m, nil) }

// Expand is the low bits of x, spread over the ones of m.
//
//go:noinline
func Expand(x, m *Term) *Term { return apply(nodes.Expand, x, m, nil) }

// Sqrt is the square root of x.
//
//go:noinline
func Sqrt(x *Term) *Term { return apply(nodes.Sqrt, x, nil, nil) }

// Floor is x rounded down.
//
//go:noinline
func Floor(x *Term) *Term { return apply(nodes.Floor, x, nil, nil) }

// Ceil is x rounded up.
//
//go:noinline
func Ceil(x *Term) *Term { return apply(nodes.Ceil, x, nil, nil) }

// Trunc is x rounded toward zero.
//
//go:noinline
func Trunc(x *Term) *Term { return apply(nodes.Trunc, x, nil, nil) }

// RoundEven is x rounded to the nearest integer, ties to even.
//
//go:noinline
func RoundEven(x *Term) *Term { return apply(nodes.RoundEven, x, nil, nil) }

// FMA is x*y + z, rounded once.
//
//go:noinline
func FMA(x, y, z *Term) *Term { return apply(nodes.FMA, x, y, z) }

// SignExtend is x widened with copies of its sign.
//
//go:noinline
func SignExtend(x *Term) *Term { return apply(nodes.SignExtend, x, nil, nil) }

// ZeroExtend is x widened with zeros.
//
//go:noinline
func ZeroExtend(x *Term) *Term { return apply(nodes.ZeroExtend, x, nil, nil) }

// Narrow is the low bits of x.
//
//go:noinline
func Narrow(x *Term) *Term { return apply(nodes.Narrow, x, nil, nil) }

// IntToFloat is the float nearest to x.
//
//go:noinline
func IntToFloat(x *Term) *Term { return apply(nodes.IntToFloat, x, nil, nil) }

// FloatToInt is x rounded toward zero, saturating.
//
//go:noinline
func FloatToInt(x *Term) *Term { return apply(nodes.FloatToInt, x, nil, nil) }

// FloatConvert is x in the other floating-point type.
//
//go:noinline
func FloatConvert(x *Term) *Term { return apply(nodes.FloatConvert, x, nil, nil) }

// Reinterpret is the bits of x as a float if it is an integer, or the reverse.
//
//go:noinline
func Reinterpret(x *Term) *Term { return apply(nodes.Reinterpret, x, nil, nil) }

// Eq is x == y.
//
//go:noinline
func Eq(x, y *Term) *Term { return apply(nodes.Eq, x, y, nil) }

// Lt is x < y.
//
//go:noinline
func Lt(x, y *Term) *Term { return apply(nodes.Lt, x, y, nil) }

// Le is x <= y, of floats.
//
//go:noinline
func Le(x, y *Term) *Term { return apply(nodes.Le, x, y, nil) }

// Below is the unsigned x < y.
//
//go:noinline
func Below(x, y *Term) *Term { return apply(nodes.Below, x, y, nil) }

// AddOverflows is whether the signed x + y wraps.
//
//go:noinline
func AddOverflows(x, y *Term) *Term { return apply(nodes.AddOverflows, x, y, nil) }

// SubOverflows is whether the signed x - y wraps.
//
//go:noinline
func SubOverflows(x, y *Term) *Term { return apply(nodes.SubOverflows, x, y, nil) }

// MulOverflows is whether the signed x * y wraps.
//
//go:noinline
func MulOverflows(x, y *Term) *Term { return apply(nodes.MulOverflows, x, y, nil) }

// Select is p ? x : y.
//
//go:noinline
func Select(p, x, y *Term) *Term { return apply(nodes.Select, p, x, y) }
