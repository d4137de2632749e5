package loops

import (
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// step returns the invariant that a phi gains on each trip, or None.
func (l *loop) step(phi nodes.ID) nodes.ID {
	g, t, next := l.g, l.g.Type(phi), l.g.WithoutPi(l.next(phi))
	if !t.IsInt() || t.IsVector() {
		return nodes.None
	}
	if offset := linear.Split(g.View, next); offset.Base == phi {
		return g.Const(t, uint64(offset.Const))
	}
	if op := g.Op(next); op == nodes.Add || op == nodes.Sub {
		switch a, b := g.Arg(next, 0), g.Arg(next, 1); {
		case g.WithoutPi(a) == phi && !l.variant(b) && op == nodes.Sub:
			return g.New(nodes.Neg, t, b)
		case g.WithoutPi(a) == phi && !l.variant(b):
			return b
		case g.WithoutPi(b) == phi && !l.variant(a) && op == nodes.Add:
			return a
		}
	}
	return nodes.None
}

// maxStride keeps products of strides and trips from overflowing.
const maxStride = 1 << 16

// stride returns the constant that n gains on each trip, in wrapping arithmetic.
// phiStride gives that of the header's phis.
func (l *loop) stride(n nodes.ID, phiStride func(nodes.ID) (int64, bool)) (int64, bool) {
	const depth = 8
	s, ok := l.slope(n, depth, phiStride)
	return s, ok && -maxStride <= s && s <= maxStride
}

func (l *loop) slope(n nodes.ID, depth int, phiStride func(nodes.ID) (int64, bool)) (int64, bool) {
	g, t := l.g, l.g.Type(n)
	switch {
	case !l.variant(n):
		return 0, true
	case l.isPhi(n):
		return phiStride(n)
	case depth == 0 || !g.Floats(n) || !t.IsInt() || t.IsVector() || g.NumArgs(n) == 0:
		return 0, false
	}
	a, ok := l.slope(g.Arg(n, 0), depth-1, phiStride)
	other := g.Arg(n, g.NumArgs(n)-1)
	operand, constant := g.Constant(other)
	switch op := g.Op(n); op {
	case nodes.Pi:
	case nodes.Neg, nodes.Not:
		a = -a
	case nodes.Add, nodes.Sub:
		b, known := l.slope(other, depth-1, phiStride)
		if ok = ok && known; op == nodes.Sub {
			b = -b
		}
		a += b
	case nodes.Mul:
		a, ok = a*int64(operand), ok && constant
	case nodes.Shl:
		a, ok = a<<(operand&uint64(t.Width()-1)), ok && constant
	case nodes.Or, nodes.Xor: // On bits below the stride's lowest, which never change.
		ok = ok && constant && bits.Len64(operand) <= bits.TrailingZeros64(uint64(a))
	case nodes.Narrow:
	default:
		ok = false
	}
	return t.Signed(uint64(a)), ok
}

func (l *loop) constantStep(phi nodes.ID) (int64, bool) {
	bits, ok := l.g.Constant(l.step(phi))
	return l.g.Type(phi).Signed(bits), ok
}

// growth is stride for any invariant, and returns None if there is none.
// ofExtension gives that of a SignExtend or ZeroExtend.
func (l *loop) growth(n nodes.ID, ofExtension func(nodes.ID) nodes.ID) nodes.ID {
	const depth = 8
	m := maker{l.g}
	var of func(n nodes.ID, depth int) nodes.ID
	of = func(n nodes.ID, depth int) nodes.ID {
		if stride, ok := l.stride(n, l.constantStep); ok {
			return m.like(n, stride)
		}
		switch op := m.Op(n); {
		case depth == 0:
		case l.isPhi(n):
			return l.step(n)
		case op == nodes.Pi:
			return of(m.Arg(n, 0), depth)
		case op == nodes.SignExtend, op == nodes.ZeroExtend:
			return ofExtension(n)
		case op == nodes.Add, op == nodes.Sub:
			if a, b := of(m.Arg(n, 0), depth-1), of(m.Arg(n, 1), depth-1); a != nodes.None && b != nodes.None {
				return m.op(op, a, b)
			}
		case op == nodes.Mul, op == nodes.Shl:
			moving, factor := m.Arg(n, 0), m.Arg(n, 1)
			if op == nodes.Mul && l.variant(factor) {
				moving, factor = factor, moving
			}
			if growth := of(moving, depth-1); growth != nodes.None && !l.variant(factor) {
				return m.op(op, growth, factor)
			}
		}
		return nodes.None
	}
	return of(n, depth)
}
