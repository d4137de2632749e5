package loops

import "github.com/goblet-jit/goblet/nodes"

// invariantDivisions returns the loop's divisions that a reciprocal can replace.
func invariantDivisions(l *loop) (found []nodes.ID) {
	g := l.g
	seen := make([]bool, g.Len())
	var search func(n nodes.ID)
	search = func(n nodes.ID) {
		if n == nodes.None || int(n) >= len(seen) || seen[n] || !g.Floats(n) || g.Op(n) == nodes.State || !l.variant(n) {
			return
		}
		seen[n] = true
		for _, arg := range g.Args(n) {
			search(arg)
		}
		if l.hasReciprocal(n) && l.variant(g.Arg(n, 0)) && g.Op(g.Arg(n, 1)) != nodes.Const {
			found = append(found, n)
		}
	}
	for _, b := range l.Blocks {
		for phi := range g.Phis(b) {
			for i, pred := range g.Preds(b) {
				if l.contains(pred) {
					search(g.Arg(phi, i))
				}
			}
		}
		for n := range g.Chain(b) {
			for _, arg := range g.Args(n) {
				search(arg)
			}
		}
	}
	return found
}

func (l *loop) hasReciprocal(n nodes.ID) bool {
	return l.g.Is(n, nodes.Divides) && l.g.Type(n) == nodes.I32 && !l.variant(l.g.Arg(n, 1))
}

// divide computes a quotient or remainder of 32-bit lanes by multiplying, after
// Granlund and Montgomery. All that depends on the scalar divisor alone floats
// out of the loop, and is harmless if that is zero.
func (m maker) divide(op nodes.Op, x, divisor nodes.ID) nodes.ID {
	const width = 32
	lanes, one := m.Type(x).Lanes(), m.like(divisor, 1)
	signed, magnitude := op == nodes.Div || op == nodes.Rem, divisor
	if signed {
		magnitude = m.op(nodes.Abs, divisor)
	}
	magnitude = m.op(nodes.UMax, magnitude, one)
	log := m.op(nodes.Sub, m.like(divisor, width), m.op(nodes.LeadingZeros, m.plus(magnitude, -1))) // rounded up
	shift := m.plus(m.op(nodes.Max, log, one), -1)
	wide := m.widen(magnitude, false)
	multiplier := func(numerator nodes.ID) nodes.ID {
		return m.spread(m.plus(m.resize(m.op(nodes.UDiv, numerator, wide), nodes.I32, false), 1), lanes)
	}
	power := func(exponent nodes.ID) nodes.ID { return m.op(nodes.Shl, m.i64(1), m.widen(exponent, false)) }
	signOf := func(value nodes.ID) nodes.ID { return m.op(nodes.Shr, value, m.like(value, width-1)) }

	var quotient nodes.ID
	if signed {
		high := m.op(nodes.Add, x, m.op(nodes.MulHigh, x, multiplier(power(m.plus(shift, width)))))
		quotient = m.op(nodes.Sub, m.op(nodes.Shr, high, m.spread(shift, lanes)), signOf(x))
	} else {
		high := m.op(nodes.UMulHigh, x, multiplier(m.op(nodes.Shl, m.op(nodes.Sub, power(log), wide), m.i64(width))))
		half := m.op(nodes.UShr, m.op(nodes.Sub, x, high), m.spread(m.op(nodes.Min, log, one), lanes))
		quotient = m.op(nodes.UShr, m.op(nodes.Add, high, half), m.spread(shift, lanes))
	}
	switch op {
	case nodes.Rem, nodes.URem:
		return m.op(nodes.Sub, x, m.op(nodes.Mul, quotient, m.spread(magnitude, lanes)))
	case nodes.Div:
		sign := m.spread(signOf(divisor), lanes)
		return m.op(nodes.Sub, m.op(nodes.Xor, quotient, sign), sign)
	}
	return quotient
}
