package loops

import "github.com/goblet-jit/goblet/nodes"

// invariantDivisions returns the loop's divisions that a reciprocal can replace.
func invariantDivisions(l *loop) (found []nodes.ID) {
	l.eachFloating(func(n nodes.ID) {
		if l.hasReciprocal(n) && l.variant(l.g.Arg(n, 0)) && l.g.Op(l.g.Arg(n, 1)) != nodes.Const {
			found = append(found, n)
		}
	})
	return found
}

func (l *loop) hasReciprocal(n nodes.ID) bool {
	t := l.g.Type(n)
	return l.g.Is(n, nodes.Divides) && (t == nodes.I32 || t == nodes.I64) && !l.variant(l.g.Arg(n, 1))
}

// divide computes a quotient or remainder by multiplying, after Granlund and
// Montgomery. All that depends on the scalar divisor alone floats out of the
// loop, and is harmless if that is zero.
func (m maker) divide(op nodes.Op, x, divisor nodes.ID) nodes.ID {
	width, lanes, one := int64(m.Type(x).Width()), m.Type(x).Lanes(), m.like(divisor, 1)
	signed, magnitude := op == nodes.Div || op == nodes.Rem, divisor
	if signed {
		magnitude = m.op(nodes.Abs, divisor)
	}
	magnitude = m.op(nodes.UMax, magnitude, one)
	log := m.op(nodes.Sub, m.like(divisor, width), m.op(nodes.LeadingZeros, m.plus(magnitude, -1))) // rounded up
	shift, isOne := m.plus(m.op(nodes.Max, log, one), -1), m.test(nodes.Eq, magnitude, one)
	multiplier := func(high nodes.ID) nodes.ID {
		return m.spread(m.plus(m.wideQuotient(m.choose(isOne, m.like(one, 0), high), magnitude), 1), lanes)
	}
	signOf := func(value nodes.ID) nodes.ID { return m.op(nodes.Shr, value, m.like(value, width-1)) }

	var quotient nodes.ID
	if half := m.op(nodes.Shl, one, shift); signed {
		high := m.op(nodes.Add, x, m.op(nodes.MulHigh, x, multiplier(half)))
		quotient = m.op(nodes.Sub, m.op(nodes.Shr, high, m.spread(shift, lanes)), signOf(x))
	} else {
		high := m.op(nodes.UMulHigh, x, multiplier(m.op(nodes.Sub, m.times(half, 2), magnitude)))
		rest := m.op(nodes.UShr, m.op(nodes.Sub, x, high), m.spread(m.op(nodes.Min, log, one), lanes))
		quotient = m.op(nodes.UShr, m.op(nodes.Add, high, rest), m.spread(shift, lanes))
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

// wideQuotient returns (high << width) / divisor, unsigned, where high is below the divisor.
func (m maker) wideQuotient(high, divisor nodes.ID) nodes.ID {
	const digit = 32
	up := func(x nodes.ID) nodes.ID { return m.op(nodes.Shl, x, m.i64(digit)) }
	if m.Type(divisor) == nodes.I32 {
		return m.resize(m.op(nodes.UDiv, up(m.widen(high, false)), m.widen(divisor, false)), nodes.I32, false)
	}
	// Long division in two digits. With the divisor's top bit set, a guess from
	// its first digit is at most 2 too high (Knuth, algorithm D).
	spare := m.op(nodes.LeadingZeros, divisor)
	divisor = m.op(nodes.Or, m.op(nodes.Shl, divisor, spare), m.i64(nodes.I64.Stamp().Min()))
	first, second := m.op(nodes.UShr, divisor, m.i64(digit)), m.op(nodes.And, divisor, m.i64(1<<digit-1))
	rest, quotient := m.op(nodes.Shl, high, spare), m.i64(0)
	for range 2 {
		guess := m.op(nodes.UDiv, rest, first)
		have, need := up(m.op(nodes.Sub, rest, m.op(nodes.Mul, guess, first))), m.op(nodes.Mul, guess, second)
		excess := m.choose(m.below(divisor, m.op(nodes.Sub, need, have)), m.i64(2), m.i64(1))
		guess = m.op(nodes.Sub, guess, m.choose(m.below(have, need), excess, m.i64(0)))
		rest, quotient = m.op(nodes.Sub, up(rest), m.op(nodes.Mul, guess, divisor)), m.op(nodes.Or, up(quotient), guess)
	}
	return quotient
}
