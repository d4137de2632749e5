package codegentest

import (
	"fmt"

	"github.com/goblet-jit/goblet/nodes"
)

const vectorTries = 12

func (s *suite) checkVectors() {
	for _, lane := range numbers {
		for lanes := 2; lanes*lane.Size() <= min(max(2*s.target.VectorBytes(), 16), slotBytes); lanes *= 2 {
			t := lane.Vector(lanes)
			s.checkRecords(t)
			s.checkLanewise(t, vectorTries)
			s.checkLaneMoves(t)
			s.checkRearrangements(t)
			if t.IsInt() {
				s.checkLanewise(t.Mask(), vectorTries)
				s.checkLaneMoves(t.Mask())
				s.checkIntegerVectors(t)
				s.checkMaskPressure(t)
			}
		}
	}
}

func (c *sample) make(op nodes.Op, t nodes.Type, aux int, args ...nodes.ID) nodes.ID {
	return c.Make(nodes.Spec{Op: op, Type: t, Aux: uint64(aux)}, args...)
}

func (s *suite) checkLaneMoves(t nodes.Type) {
	lane := t.Lane()
	s.check(fmt.Sprint("Select ", t), vectorTries, func(c *sample) {
		mask, zero, ones := c.held(0, t.Mask()), c.Const(t, 0), c.Const(t, t.Truncate(1<<64-1))
		c.output(c.Select(mask, c.held(1, t), c.input(2, t)))
		c.output(c.Select(mask, c.held(1, t), zero))
		c.output(c.Select(c.Not(mask), c.held(1, t), zero))
		c.output(c.Select(mask, ones, zero))
	})
	s.check(fmt.Sprint("making ", t), vectorTries, func(c *sample) {
		c.output(c.make(nodes.Broadcast, t, 0, c.input(0, lane)))
		c.output(c.make(nodes.Broadcast, t, 0, c.held(0, lane)))
		c.output(c.make(nodes.Broadcast, t, 0, c.Const(lane, s.value(lane))))
		c.output(s.constantLanes(c, t))
		var args []nodes.ID
		for range t.Lanes() {
			args = append(args, c.held(s.random.IntN(inputSlots), lane))
		}
		c.output(c.make(nodes.Lanes, t, 0, args...))
	})
	s.check(fmt.Sprint("single lanes of ", t), vectorTries, func(c *sample) {
		for _, i := range []int{0, 1, t.Lanes() / 2, t.Lanes() - 1, s.random.IntN(t.Lanes())} {
			c.output(c.make(nodes.ExtractLane, lane, i, c.held(0, t)))
			c.output(c.make(nodes.InsertLane, t, i, c.held(0, t), c.held(1, lane)))
		}
	})
	s.check(fmt.Sprint("parts of ", t), vectorTries, func(c *sample) {
		for lanes := 2; lanes < t.Lanes(); lanes *= 2 {
			for _, i := range []int{0, 1, t.Lanes()/lanes - 1} {
				c.output(c.make(nodes.Part, t.Vector(lanes), i, c.held(0, t)))
			}
		}
		if half := t.Vector(t.Lanes() / 2); half.IsVector() {
			c.output(c.make(nodes.Concat, t, 0, c.held(0, half), c.held(1, half)))
		}
	})
}

// checkRecords deoptimizes with vectors of every origin in the frame.
func (s *suite) checkRecords(t nodes.Type) {
	s.check(fmt.Sprint("records of ", t), vectorTries, func(c *sample) {
		repacked := c.make(nodes.Repack, nodes.I8.Vector(t.Size()), 0, c.Const(t, s.value(t)))
		c.SetState(c.NewState(0, nodes.None, c.held(0, t), c.held(1, nodes.I16), c.held(2, t.Mask()), nodes.None,
			s.constantLanes(c, t), c.Const(t, s.value(t)), repacked, c.held(3, nodes.I64)))
		c.Speculate(c.input(1, nodes.Bool), nodes.FirstUserReason)
	})
}

// checkMaskPressure carries more masks than there are registers around a loop, and so through its polls.
func (s *suite) checkMaskPressure(t nodes.Type) {
	s.check(fmt.Sprint("masks of ", t), 2, func(c *sample) {
		x := c.Var(c.held(0, t))
		masks := []nodes.Var{c.Var(c.Const(t.Mask(), 0)), c.Var(c.Const(t.Mask(), 1))}
		for range 9 {
			masks = append(masks, c.Var(c.Lt(c.Get(x), s.constantLanes(c, t))))
		}
		c.For(c.Int(nodes.I32, 0), c.Int(nodes.I32, 40), func(nodes.ID) {
			c.Make(nodes.Spec{Op: nodes.Poll, Aux: 1 << 12})
			first := c.Get(masks[0])
			for i, mask := range masks[1:] {
				c.Set(masks[i], c.Get(mask))
			}
			c.Set(masks[len(masks)-1], c.Not(first))
			c.Set(x, c.Select(first, c.Add(c.Get(x), c.Get(x)), c.Get(x)))
		})
		for _, v := range append(masks, x) {
			c.output(c.Get(v))
		}
	})
}

func (s *suite) constantLanes(c *sample, t nodes.Type) nodes.ID {
	return lanesOf(c, t, func(int) uint64 { return s.value(t) })
}

func lanesOf(c *sample, t nodes.Type, bits func(i int) uint64) nodes.ID {
	var args []nodes.ID
	for i := range t.Lanes() {
		args = append(args, c.Const(t.Lane(), bits(i)))
	}
	return c.make(nodes.Lanes, t, 0, args...)
}

func (s *suite) checkRearrangements(t nodes.Type) {
	s.check(fmt.Sprint("Shuffle ", t), vectorTries, func(c *sample) {
		indices := t.Integers()
		c.output(c.make(nodes.Shuffle, t, 0, c.held(0, t), c.held(1, indices)))
		c.output(c.make(nodes.Shuffle, t, 0, c.held(0, t), s.constantLanes(c, indices)))
		c.output(c.make(nodes.Shuffle, t, 0, c.held(0, t), c.Const(indices, 1)))
		for _, flip := range []int{1, t.Lanes() - 1} {
			c.output(c.make(nodes.Shuffle, t, 0, c.held(0, t), lanesOf(c, indices, func(i int) uint64 { return uint64(i ^ flip) })))
		}
		c.output(c.make(nodes.Repack, nodes.I8.Vector(t.Size()), 0, c.held(0, t)))
	})
	s.check(fmt.Sprint("masked ", t), vectorTries, func(c *sample) {
		// Wider inputs leave other lanes beside the mask's in its register.
		mask := c.held(1, t.Mask())
		if wider := t.Vector(2 * t.Lanes()); wider.Size() <= s.target.VectorBytes() {
			mask = c.make(nodes.Part, t.Mask(), 0, c.held(1, wider.Mask()))
		}
		c.output(c.make(nodes.MaskBits, nodes.I64, 0, mask))
		c.output(c.Make(nodes.Spec{Op: nodes.LoadMasked, Type: t, Aux: nodes.Access{Offset: 1}.Aux()}, c.Param(0), nodes.None, mask))
		c.Make(nodes.Spec{Op: nodes.StoreMasked, Aux: nodes.Access{Offset: 9 * slotBytes}.Aux()}, c.Param(0), nodes.None, c.held(2, t), mask)
	})
}

func (s *suite) checkIntegerVectors(t nodes.Type) {
	for _, op := range []nodes.Op{nodes.Add, nodes.Mul, nodes.Min, nodes.Max, nodes.UMin, nodes.UMax, nodes.And, nodes.Or, nodes.Xor} {
		s.check(fmt.Sprint("Reduce ", op, " ", t), vectorTries, func(c *sample) {
			c.output(c.make(nodes.Reduce, t.Lane(), int(op), c.held(0, t)))
		})
	}
	for _, lane := range ints {
		if lane.Size()*t.Lanes() > slotBytes {
			break
		}
		s.check(fmt.Sprint("MaskConvert ", t, " to ", lane), vectorTries, func(c *sample) {
			c.output(c.make(nodes.MaskConvert, lane.Vector(t.Lanes()).Mask(), 0, c.held(0, t.Mask())))
		})
	}
	for i, idiom := range []func(c *sample, x, y nodes.ID) nodes.ID{
		func(c *sample, x, y nodes.ID) nodes.ID { return c.And(x, c.Not(y)) },
		func(c *sample, x, y nodes.ID) nodes.ID {
			return c.Add(x, c.Select(c.Lt(x, y), c.Const(t, 1), c.Const(t, 0)))
		},
		func(c *sample, x, y nodes.ID) nodes.ID {
			return c.Sub(x, c.Select(c.Eq(x, y), c.Const(t, 1), c.Const(t, 0)))
		},
		func(c *sample, x, _ nodes.ID) nodes.ID { return c.Below(c.Add(x, c.Const(t, 3)), c.Const(t, 26)) },
		func(c *sample, x, y nodes.ID) nodes.ID {
			half := c.Const(t, uint64(t.Width()/2+1))
			return c.Xor(c.Mul(c.UShr(x, half), c.UShr(y, half)), c.Mul(c.Shr(x, half), c.Shr(y, half)))
		},
		func(c *sample, x, _ nodes.ID) nodes.ID {
			factor := c.make(nodes.Broadcast, t, 0, c.held(2, t.Lane()))
			count := c.make(nodes.Broadcast, t, 0, c.And(c.held(3, t.Lane()), c.Const(t.Lane(), 7)))
			return c.Xor(c.Shr(c.Op(nodes.MulHigh, x, factor), count), c.Op(nodes.UMulHigh, factor, x))
		},
		func(c *sample, x, _ nodes.ID) nodes.ID {
			count := c.make(nodes.Broadcast, t, 0, c.held(2, t.Lane()))
			return c.Add(c.Xor(c.Shl(x, count), c.Shr(x, count)), c.Sub(c.UShr(x, count), c.Op(nodes.Rol, x, count)))
		},
		func(c *sample, x, _ nodes.ID) nodes.ID {
			return c.make(nodes.MaskBits, nodes.I64, 0, c.Lt(x, c.Const(t, 0)))
		},
		func(c *sample, x, y nodes.ID) nodes.ID {
			return c.Eq(c.make(nodes.MaskBits, nodes.I64, 0, c.Eq(x, y)), c.Const(nodes.I64, 0))
		},
	} {
		s.check(fmt.Sprint("vector idiom ", i, " ", t), vectorTries, func(c *sample) {
			s.observe(c, idiom(c, c.held(0, t), c.held(1, t)))
		})
	}
}
