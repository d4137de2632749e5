package codegentest

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

var (
	ints    = []nodes.Type{nodes.I8, nodes.I16, nodes.I32, nodes.I64}
	numbers = append(slices.Clone(ints), nodes.F32, nodes.F64)
	scalars = append(slices.Clone(numbers), nodes.Bool)
)

func (s *suite) checkScalars() {
	for _, t := range scalars {
		s.checkLanewise(t, 200)
		for _, compared := range scalars {
			s.check(fmt.Sprintf("Select %v by %v", t, compared), 50, func(c *sample) {
				for _, op := range []nodes.Op{nodes.Eq, nodes.Lt, nodes.Le, nodes.Below} {
					if info, _ := c.Graph().Registry().Lookup(op); info.Types.Has(compared) {
						test := c.Op(op, c.held(0, compared), c.held(1, compared))
						c.output(c.Select(test, c.held(2, t), c.input(3, t)))
						c.output(c.Select(c.Not(test), c.Const(t, 0), c.Const(t, s.value(t))))
					}
				}
			})
		}
	}
}

// checkLanewise checks the ops that treat each lane of a t by itself.
func (s *suite) checkLanewise(t nodes.Type, tries int) {
	if t.IsFloat() {
		s.check(fmt.Sprint("choices by order ", t), tries, func(c *sample) {
			x, y := c.held(0, t), c.held(1, t)
			c.output(c.Select(c.Lt(x, y), x, y))
			c.output(c.Select(c.Lt(x, y), y, x))
		})
	}
	for op, info := range (*nodes.Registry)(nil).All() {
		switch {
		case op < nodes.Add || op > nodes.MulOverflows || !info.Types.Has(t) || op >= nodes.Div && op <= nodes.URem && t.IsVector() && t.IsInt():
		case info.Shape == nodes.Conversion:
			s.checkConversions(op, t, tries)
		default:
			s.check(fmt.Sprint(op, " ", t), tries, func(c *sample) { s.applyInEveryWay(c, op, info.Arity, t) })
		}
	}
}

func (s *suite) applyInEveryWay(c *sample, op nodes.Op, arity int, t nodes.Type) {
	constant := func(int, nodes.Type) nodes.ID { return c.Const(t, s.value(t)) }
	type source = func(slot int, t nodes.Type) nodes.ID
	ways := [][3]source{
		{c.held, c.held, c.held}, {c.held, c.input, c.input}, {c.input, c.held, c.input}, {constant, c.held, constant},
		{c.input, constant, c.held},
	}
	for range 7 {
		ways = append(ways, [3]source{c.held, constant, c.held})
	}
	for _, way := range ways {
		args := make([]nodes.ID, arity)
		for i := range args {
			args[i] = way[i](i, t)
		}
		if op >= nodes.Div && op <= nodes.URem && t.IsInt() {
			args[1] = c.Select(c.Eq(args[1], c.Const(t, 0)), c.Const(t, 1), args[1])
		}
		s.observe(c, c.Op(op, args...))
	}
	if x := c.held(0, t); op < nodes.Div || op > nodes.URem {
		s.observe(c, c.Op(op, slices.Repeat([]nodes.ID{x}, arity)...))
	}
}

// observe outputs x, and if it is a Bool also branches on it.
func (s *suite) observe(c *sample, x nodes.ID) {
	c.output(x)
	if c.Type(x) == nodes.Bool {
		c.output(c.Not(x))
		c.IfElse(x, func() { c.output(c.Int(nodes.I8, 1)) }, func() { c.output(c.Int(nodes.I8, 2)) })
	}
}

func converts(op nodes.Op, from, to nodes.Type) bool {
	switch op {
	case nodes.SignExtend, nodes.ZeroExtend:
		return to.IsInt() && to.Width() > from.Width() && !from.IsMask()
	case nodes.Narrow:
		return !to.IsFloat() && to.Width() < from.Width()
	case nodes.IntToFloat:
		return to.IsFloat()
	case nodes.FloatToInt:
		return to.IsInt()
	case nodes.FloatConvert:
		return to.IsFloat() && to != from
	}
	return to != from && to.Width() == from.Width()
}

func (s *suite) checkConversions(op nodes.Op, from nodes.Type, tries int) {
	for _, lane := range scalars {
		if to := lane.Vector(from.Lanes()); converts(op, from, to) && to.Size() <= slotBytes && (lane != nodes.Bool || !from.IsVector()) {
			s.check(fmt.Sprint(op, " ", from, " to ", to), tries, func(c *sample) {
				s.observe(c, c.Convert(op, to, c.input(0, from)))
				s.observe(c, c.Convert(op, to, c.held(0, from)))
				s.observe(c, c.Convert(op, to, c.Const(from, s.value(from))))
			})
		}
	}
}

// checkPatterns checks small random expressions of the ops that instruction sets combine.
func (s *suite) checkPatterns() {
	for _, t := range ints {
		s.check(fmt.Sprint("idioms ", t), 200, func(c *sample) { s.writeIdioms(c, t) })
		for i := range 40 {
			s.check(fmt.Sprint("expressions ", t, " ", i), 20, func(c *sample) {
				for range 10 {
					x := s.expression(c, t, 3)
					if s.random.IntN(3) == 0 {
						x = c.Op([]nodes.Op{nodes.Eq, nodes.Lt, nodes.Below}[s.random.IntN(3)], x, s.expression(c, t, 1))
					}
					s.observe(c, x)
				}
			})
		}
	}
	for _, t := range numbers {
		s.check(fmt.Sprint("updates ", t), 50, func(c *sample) {
			place := nodes.Access{Offset: 3 * slotBytes}
			for _, op := range []nodes.Op{nodes.Add, nodes.Sub, nodes.Xor, nodes.Mul} {
				if t.IsInt() {
					c.Store(c.Param(0), nodes.None, c.Op(op, c.held(0, t), c.input(3, t)), place)
					c.Store(c.Param(0), nodes.None, c.Op(op, c.input(3, t), c.Const(t, s.value(t))), place)
					x := c.held(1, t)
					c.Store(c.Param(0), nodes.None, c.Op(op, c.input(3, t), x), place)
					c.Store(c.Param(0), nodes.None, c.Op(nodes.ByteSwap, c.held(3, t)), place)
				}
				c.output(c.Const(t, s.value(t)))
			}
		})
	}
}

func (s *suite) writeIdioms(c *sample, t nodes.Type) {
	k := func(value int64) nodes.ID { return c.Int(t, value) }
	isZero := func(x nodes.ID) nodes.ID { return c.Eq(x, k(0)) }
	for _, idiom := range []func(x, y nodes.ID) nodes.ID{
		func(x, y nodes.ID) nodes.ID { return c.And(x, c.Not(y)) },
		func(x, _ nodes.ID) nodes.ID { return c.And(x, c.Neg(x)) },
		func(x, _ nodes.ID) nodes.ID { return c.And(x, c.Add(x, k(-1))) },
		func(x, _ nodes.ID) nodes.ID { return c.And(x, c.Const(t, t.Truncate(0xff))) },
		func(x, _ nodes.ID) nodes.ID { return c.And(x, c.Const(t, t.Truncate(0xffff_ffff))) },
		func(x, y nodes.ID) nodes.ID { return c.Add(c.Add(x, c.Shl(y, k(3))), k(-7)) },
		func(x, y nodes.ID) nodes.ID { return c.Sub(c.Mul(x, k(9)), c.Mul(x, y)) },
		func(x, y nodes.ID) nodes.ID { return c.Add(c.Mul(x, y), x) },
		func(x, _ nodes.ID) nodes.ID { return c.And(c.UShr(x, k(2)), k(7)) },
		func(x, _ nodes.ID) nodes.ID { return c.Shl(c.And(x, k(7)), k(2)) },
		func(x, _ nodes.ID) nodes.ID { return c.Shr(c.Shl(x, k(3)), k(5)) },
		func(x, y nodes.ID) nodes.ID { return c.Div(x, c.Or(c.UShr(y, k(1)), k(1))) },
		func(x, y nodes.ID) nodes.ID { return c.Select(c.Lt(x, y), c.Add(x, k(1)), x) },
		func(x, y nodes.ID) nodes.ID { return c.Add(x, c.Convert(nodes.ZeroExtend, t, c.Below(x, y))) },
		func(x, y nodes.ID) nodes.ID { return c.Sub(y, c.Convert(nodes.ZeroExtend, t, c.Below(x, k(7)))) },
		func(x, y nodes.ID) nodes.ID { return c.Add(c.Convert(nodes.ZeroExtend, t, c.Below(k(7), x)), y) },
		func(x, y nodes.ID) nodes.ID { return c.Sub(c.Op(nodes.UMulHigh, y, x), c.Mul(x, y)) },
		func(x, y nodes.ID) nodes.ID { return c.Sub(c.Mul(x, y), c.Op(nodes.UMulHigh, x, y)) },
		func(x, y nodes.ID) nodes.ID { return c.Sub(c.Div(x, c.Or(y, k(1))), c.Rem(x, c.Or(y, k(1)))) },
		func(x, y nodes.ID) nodes.ID {
			return c.Sub(c.Op(nodes.URem, x, c.Or(y, k(1))), c.Op(nodes.UDiv, x, c.Or(y, k(1))))
		},
		func(x, y nodes.ID) nodes.ID { return isZero(c.And(x, y)) },
		func(x, y nodes.ID) nodes.ID { return isZero(c.And(x, c.Shl(k(1), y))) },
		func(x, y nodes.ID) nodes.ID { return isZero(c.And(c.Shr(x, y), k(1))) },
		func(x, _ nodes.ID) nodes.ID { return isZero(c.And(x, c.Const(t, 1<<(t.Width()-2)))) },
	} {
		x, y := c.held(0, t), c.held(1, t)
		result := idiom(x, y)
		if c.Type(result) == nodes.Bool {
			c.If(result, func() { c.output(x) })
		} else {
			c.output(result)
		}
	}
}

var combining = []nodes.Op{
	nodes.Add, nodes.Add, nodes.Sub, nodes.Mul, nodes.And, nodes.And, nodes.Or, nodes.Xor, nodes.Shl, nodes.Shl, nodes.Shr,
	nodes.UShr,
}

func (s *suite) expression(c *sample, t nodes.Type, depth int) nodes.ID {
	r := s.random
	switch choice := r.IntN(12); {
	case depth == 0 && choice < 3:
		return c.Const(t, s.value(t))
	case depth == 0:
		return c.input(r.IntN(inputSlots), t)
	case choice == 0:
		return c.Op([]nodes.Op{nodes.Neg, nodes.Not}[r.IntN(2)], s.expression(c, t, depth-1))
	case choice < 3:
		return c.Resize(t, s.expression(c, ints[r.IntN(len(ints))], depth-1), r.IntN(2) == 0)
	case choice < 6:
		return c.Op(combining[r.IntN(len(combining))], s.expression(c, t, depth-1), c.Int(t, int64(r.IntN(6)-1)))
	default:
		return c.Op(combining[r.IntN(len(combining))], s.expression(c, t, r.IntN(depth)), s.expression(c, t, depth-1))
	}
}

// checkAddresses reaches the inputs by every route that an address mode might take over.
func (s *suite) checkAddresses() {
	for _, t := range numbers {
		for _, indexType := range []nodes.Type{nodes.I32, nodes.I64} {
			for shift := range uint8(8) {
				s.check(fmt.Sprint("addresses ", t, " ", indexType, " ", shift), 10, func(c *sample) {
					s.writeAddresses(c, t, indexType, shift)
				})
			}
		}
	}
}

func (s *suite) writeAddresses(c *sample, t, indexType nodes.Type, shift uint8) {
	k := func(value int64) nodes.ID { return c.Int(indexType, value) }
	wide := func(x nodes.ID, signed bool) nodes.ID { return c.Resize(nodes.I64, x, signed) }
	base, bit := c.Param(0), c.And(c.held(0, indexType), k(1))
	minusOne := c.Or(c.held(1, indexType), k(-1))
	const far = 1<<31 - 64
	for _, a := range []struct {
		base, index nodes.ID
		offset      int32
	}{
		{base, bit, 0}, {base, bit, 5}, {base, k(1), 8}, {base, c.Add(bit, k(1)), -1}, {base, c.Shl(bit, k(1)), 0},
		{base, c.Add(minusOne, k(2)), 0}, // the sum wraps
		{base, c.Shl(c.Shl(c.Add(bit, k(2)), k(int64(indexType.Width()-2))), k(2)), 0},
		{base, wide(bit, false), 1}, {c.Add(base, c.Int(nodes.I64, 1<<shift)), wide(minusOne, true), 0},
		{c.Add(base, wide(bit, true)), nodes.None, 3}, {c.Add(c.Shl(wide(bit, false), c.Int(nodes.I64, 2)), base), nodes.None, 0},
		{c.Add(base, c.Int(nodes.I64, -far)), bit, far}, {c.Add(base, c.Int(nodes.I64, far)), bit, -far},
		{c.Sub(base, c.Int(nodes.I64, far<<shift)), k(far), 64},
	} {
		x := c.Load(t, a.base, a.index, nodes.Access{Shift: shift, Offset: a.offset})
		c.output(x)
		if a.offset < far {
			c.Store(a.base, a.index, x, nodes.Access{Shift: shift, Offset: a.offset + 30*slotBytes})
		}
	}
}
