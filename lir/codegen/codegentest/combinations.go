package codegentest

import (
	"fmt"
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
)

// checkCombinations checks shapes that random expressions hardly ever take, but that an instruction set may have
// one instruction for, and functions too large for its short offsets.
func (s *suite) checkCombinations() {
	for _, t := range ints {
		for range 12 {
			s.check(fmt.Sprint("fields ", t), 10, func(c *sample) { s.writeFields(c, t) })
			s.check(fmt.Sprint("chains ", t), 20, func(c *sample) { s.writeChains(c, t) })
		}
		s.check(fmt.Sprint("selections ", t), 50, func(c *sample) { writeSelections(c, t) })
		for _, from := range ints {
			s.check(fmt.Sprint("extensions ", from, " ", t), 50, func(c *sample) { s.writeExtensions(c, from, t) })
		}
	}
	for _, t := range append([]nodes.Type{nodes.I16.Vector(2), nodes.I32.Vector(2), nodes.I32.Vector(4)}, numbers...) {
		s.check(fmt.Sprint("neighbors ", t), 10, func(c *sample) { writeNeighbors(c, t) })
	}
	for _, t := range numbers {
		for _, index := range []nodes.Type{nodes.I32, nodes.I64} {
			s.check(fmt.Sprint("array loop ", t, " ", index), 10, func(c *sample) { writeArrayLoops(c, t, index) })
		}
	}
	s.checkBuilt("a large function", 2, writeLarge, nil)
}

func (s *suite) writeFields(c *sample, t nodes.Type) {
	low := s.random.IntN(t.Width())
	width := 1 + s.random.IntN(t.Width()-low)
	k := func(value int) nodes.ID { return c.Int(t, int64(value)) }
	ones, field := c.Const(t, 1<<width-1), c.Const(t, (1<<width-1)<<low)
	hole := func(x nodes.ID, low int) nodes.ID { return c.And(x, c.Const(t, ^((1<<width-1)<<low))) }
	for _, shape := range []func(x, y nodes.ID) nodes.ID{
		func(x, _ nodes.ID) nodes.ID { return c.And(c.UShr(x, k(width)), ones) },
		func(x, _ nodes.ID) nodes.ID { return c.And(c.Shr(x, k(width)), ones) },
		func(x, _ nodes.ID) nodes.ID { return c.And(c.Shl(x, k(low)), field) },
		func(x, _ nodes.ID) nodes.ID { return c.UShr(c.And(x, field), k(low)) },
		func(x, _ nodes.ID) nodes.ID { return c.Shr(c.And(x, field), k(low)) },
		func(x, _ nodes.ID) nodes.ID { return c.Shl(c.And(x, ones), k(width)) },
		func(x, _ nodes.ID) nodes.ID { return c.UShr(c.Shl(x, k(low)), k(width)) },
		func(x, _ nodes.ID) nodes.ID { return c.Shr(c.Shl(x, k(low)), k(width)) },
		func(x, y nodes.ID) nodes.ID { return c.Or(hole(x, 0), c.And(y, ones)) },
		func(x, y nodes.ID) nodes.ID { return c.Or(hole(x, low), c.And(y, field)) },
		func(x, y nodes.ID) nodes.ID { return c.Or(hole(x, low), c.And(c.Shl(y, k(low)), field)) },
		func(x, y nodes.ID) nodes.ID { return c.Or(c.Shl(c.And(y, ones), k(low)), hole(x, low)) },
		func(x, y nodes.ID) nodes.ID { return c.Or(c.And(x, ones), c.Shl(y, k(width))) },
		func(x, y nodes.ID) nodes.ID { return c.Or(c.Shl(x, k(low)), c.UShr(y, k(t.Width()-low))) },
		func(x, y nodes.ID) nodes.ID { return c.Xor(x, c.Not(c.Op(nodes.Rol, y, k(low)))) },
		func(x, y nodes.ID) nodes.ID { return c.Not(c.Xor(c.Shr(x, k(low)), y)) },
		func(x, y nodes.ID) nodes.ID { return c.Op(nodes.Rol, x, c.Neg(y)) },
	} {
		c.output(shape(c.held(0, t), c.held(1, t)))
	}
}

func (s *suite) writeChains(c *sample, t nodes.Type) {
	r := s.random
	compare := func(t nodes.Type, slot int) nodes.ID {
		x, y := c.held(slot, t), c.held(slot+1, t)
		if r.IntN(2) == 0 {
			y = c.Int(t, r.Int64N(4)-1)
		}
		if r.IntN(2) == 0 {
			x, y = y, x
		}
		test := []func(x, y nodes.ID) nodes.ID{c.Eq, c.Ne, c.Lt, c.Le, c.Below}
		if t.IsFloat() {
			test = test[:4]
		}
		return test[r.IntN(len(test))](x, y)
	}
	for _, op := range []nodes.Op{nodes.And, nodes.Or, nodes.Xor} {
		s.observe(c, c.Op(op, compare(t, 0), compare(t, 1)))
		s.observe(c, c.Op(op, compare(nodes.F64, 2), c.Not(compare(t, 0))))
		c.output(c.Resize(t, c.Not(c.Op(op, compare(t, 0), compare(t, 0))), true))
		c.output(c.Select(c.Op(op, c.Not(compare(t, 0)), compare(nodes.F64, 2)), c.held(0, t), c.input(1, t)))
		c.output(c.Select(c.Not(c.Op(op, c.Eq(c.held(2, nodes.F64), c.held(3, nodes.F64)), compare(t, 0))), c.Int(t, 0), c.held(1, t)))
	}
}

func writeSelections(c *sample, t nodes.Type) {
	variants := []func(x nodes.ID) nodes.ID{
		c.Neg, c.Not,
		func(x nodes.ID) nodes.ID { return c.Add(x, c.Int(t, 1)) },
		func(nodes.ID) nodes.ID { return c.Int(t, -1) },
		func(nodes.ID) nodes.ID { return c.Int(t, 0) },
		func(nodes.ID) nodes.ID { return c.Int(t, 1) },
	}
	for _, then := range variants {
		for _, otherwise := range variants {
			c.output(c.Select(c.Lt(c.held(0, t), c.held(1, t)), then(c.held(2, t)), otherwise(c.held(3, t))))
		}
	}
}

func (s *suite) writeExtensions(c *sample, from, t nodes.Type) {
	for _, signed := range []bool{false, true} {
		wide := func(slot int) nodes.ID { return c.Resize(t, c.held(slot, from), signed) }
		c.output(c.Mul(wide(0), wide(1)))
		c.output(c.Neg(c.Mul(wide(0), wide(1))))
		c.output(c.Add(c.held(2, t), c.Mul(wide(0), c.Resize(t, c.held(1, from), !signed))))
		for _, factor := range []int64{-7, 1<<31 - 1, 1 << 31, 1 << 32} {
			c.output(c.Sub(c.held(2, t), c.Mul(wide(0), c.Int(t, factor))))
		}
		for _, count := range []int64{0, 4, 5, int64(t.Width() - 2)} {
			c.output(c.Sub(c.held(2, t), c.Shl(wide(0), c.Int(t, count))))
			c.output(c.Shl(wide(0), c.Int(t, count)))
		}
		s.observe(c, c.Lt(wide(0), c.held(2, t)))
		s.observe(c, c.Below(c.held(2, t), wide(0)))
	}
}

// writeNeighbors copies runs of adjacent values, upward and downward.
func writeNeighbors(c *sample, t nodes.Type) {
	at := func(slot, i int) nodes.Access { return nodes.Access{Offset: int32(slot*slotBytes + i*t.Size())} }
	bit := c.And(c.held(3, nodes.I32), c.Int(nodes.I32, 1))
	slot := inputSlots
	for _, index := range []nodes.ID{nodes.None, bit} {
		for _, order := range [][]int{{0, 1}, {1, 0}, {0, 1, 2}, {2, 0, 1}, {0, 0}} {
			values := make([]nodes.ID, len(order))
			for i, place := range order {
				values[i] = c.Load(t, c.Param(0), index, at(0, place))
			}
			for i, place := range order {
				c.Store(c.Param(0), index, values[len(order)-1-i], at(slot, place))
			}
			c.Store(c.Param(0), index, c.Const(t, 0), at(0, order[0]))
			c.Store(c.Param(0), index, values[0], at(0, order[1]))
			slot++
		}
	}
}

// writeArrayLoops reads and writes elements behind headers, from bases that are invariant and from one that is not.
func writeArrayLoops(c *sample, t, index nodes.Type) {
	shift := uint8(bits.TrailingZeros(uint(t.Size())))
	base := func(slot int64) nodes.ID {
		return c.Xor(c.Add(c.Param(0), c.Int(nodes.I64, slot*slotBytes)), c.Int(nodes.I64, 0))
	}
	for loop := range int64(2) {
		moving := c.Var(base(2))
		c.For(c.Int(index, 0), c.Int(index, 4), func(i nodes.ID) {
			x := c.Load(t, base(1), i, nodes.Access{Shift: shift, Offset: -8})
			if t.IsInt() {
				wide := c.Resize(nodes.I64, c.Load(t, base(0), i, nodes.Access{Shift: shift, Offset: 16}), true)
				c.Store(base(8+loop), i, wide, nodes.Access{Shift: 3, Offset: 16})
			}
			c.If(c.Ne(i, c.Int(index, 2)), func() { c.Store(base(10+loop), i, x, nodes.Access{Offset: 4}) })
			c.Store(base(12+loop), i, c.Load(t, c.Get(moving), i, nodes.Access{Shift: shift, Offset: 8}), nodes.Access{Shift: 3, Offset: 8})
			c.Set(moving, c.Add(c.Get(moving), c.Int(nodes.I64, 3)))
		})
	}
}

// writeLarge keeps thousands of values live across a loop, so that slots, constants and branch targets all lie
// beyond the reach of short offsets. The code exceeds a megabyte.
func writeLarge(c *sample) {
	const count = 9000
	values := make([]nodes.ID, count)
	for i := range values {
		values[i] = c.held(i%2, []nodes.Type{nodes.I64, nodes.F64}[i%2])
	}
	sum := c.Var(c.Int(nodes.I64, 0))
	c.For(c.Int(nodes.I32, 0), c.Int(nodes.I32, 3), func(trip nodes.ID) {
		c.If(c.Eq(c.And(trip, c.Int(nodes.I32, 1)), c.Int(nodes.I32, 0)), func() {
			for i := range 4 * count {
				x := values[i%count]
				if c.Type(x).IsFloat() {
					x = c.Convert(nodes.FloatToInt, nodes.I64, c.Add(x, c.Float(nodes.F64, float64(i)/7)))
				}
				c.Set(sum, c.Add(c.Mul(c.Get(sum), c.Const(nodes.I64, uint64(i)*0x9e3779b97f4a7c15|1)), x))
				c.Store(c.Param(0), nodes.None, c.Get(sum), nodes.Access{Offset: (inputSlots + 1) * slotBytes})
			}
		})
	})
	c.output(c.Get(sum))
}
