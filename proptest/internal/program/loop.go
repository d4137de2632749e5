package program

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
)

type loopExits struct {
	next, done nodes.Label
	// again goes on to the next trip by an edge of its own.
	again func()
}

// loop runs body and then advance for as long as goesOn holds. Some
// loops are inverted: they test once before they start, and then after each trip.
func (f *function) loop(goesOn func() nodes.ID, body, advance func()) {
	b := f.b
	head, inside, exits := b.Label(), b.Label(), loopExits{next: b.Label(), done: b.Label()}
	if f.speculates {
		f.withState(func() { b.Make(nodes.Spec{Op: nodes.Checkpoint}) })
	}
	inverted := f.OneIn(3)
	enter := func() {
		if inverted {
			b.Branch(goesOn(), nodes.Unknown, head, exits.done)
		} else {
			b.Jump(head)
		}
	}
	exits.again = func() {
		advance()
		enter()
	}
	if f.OneIn(10) { // a second way in
		b.If(f.condition(), func() {
			f.scope(func() {
				f.compute()
				enter()
			})
		})
	}
	f.scope(enter)
	f.scope(func() {
		if !b.BindLoop(head) {
			return
		}
		if !inverted {
			b.Branch(goesOn(), nodes.Unknown, inside, exits.done)
			b.Bind(inside)
		}
		f.loops = append(f.loops, exits)
		f.scope(body)
		f.loops = f.loops[:len(f.loops)-1]
		if b.Bind(exits.next) {
			exits.again()
		}
	})
	b.Bind(exits.done)
}

// count runs body for the integers from low up to high, in either direction.
// Nothing wraps as long as the bounds are some steps from the type's ends.
func (f *function) count(low, high nodes.ID, step int, body func(i nodes.ID)) {
	b, spelling := f.b, f.IntN(6)
	start, goesOn := low, func(i nodes.ID) nodes.ID { return b.Lt(i, high) }
	switch {
	case spelling == 0:
		goesOn = func(i nodes.ID) nodes.ID { return b.Le(i, f.plus(high, -1)) }
	case spelling == 1 && step == 1:
		goesOn = func(i nodes.ID) nodes.ID { return b.Ne(i, b.Max(low, high)) }
	case spelling == 2:
		start, step, goesOn = f.plus(high, -1), -step, func(i nodes.ID) nodes.ID { return b.Ge(i, low) }
	}
	f.scope(func() {
		i := b.Var(start)
		f.loop(func() nodes.ID { return goesOn(b.Get(i)) }, func() {
			f.recent = append(f.recent, b.Get(i))
			body(b.Get(i))
		}, func() { b.Set(i, f.plus(b.Get(i), step)) })
		if f.OneIn(3) {
			f.assign(b.Get(i))
		}
	})
}

// countedLoop counts over a few integers, often at the very end of their type.
func (f *function) countedLoop() {
	if len(f.loops) >= maxLoopNesting {
		f.compute()
		return
	}
	const most = 15
	t, step := draw.Pick(f.Dice, nodes.I32, nodes.I32, draw.Pick(f.Dice, integers...)), draw.Pick(f.Dice, 1, 1, 1, 2, 3)
	greatest := t.Stamp().Max()
	low := f.b.Int(t, draw.Pick(f.Dice, 0, 0, 1, -5, greatest-most-int64(step)+1, -greatest+int64(step)-1))
	if f.OneIn(3) {
		low = f.b.Shr(f.leaf(t), f.b.Int(t, 1))
	}
	trips := draw.Pick(f.Dice, f.b.Int(t, int64(f.IntN(9))), f.small(t, most), f.small(t, most))
	if f.OneIn(8) { // once for each bit
		low, trips = f.b.Int(t, int64(f.IntN(2))), f.b.Int(t, int64(t.Width()-f.IntN(3)))
	}
	source := f.leaf(t)
	f.count(low, f.b.Add(low, trips), step, func(i nodes.ID) {
		if !f.OneIn(3) {
			f.block()
			return
		}
		for range 1 + f.IntN(2) { // a sum with a closed form
			v := f.variable(draw.Pick(f.Dice, t, nodes.I64))
			term := draw.Pick(f.Dice, i, f.constant(t), f.b.Mul(i, f.constant(t)), f.b.And(f.b.UShr(source, i), f.like(i, 1)),
				f.b.Ne(f.b.And(source, f.b.Shl(f.like(i, 1), i)), f.like(i, 0)))
			f.b.Set(v.Var, f.b.Op(draw.Pick(f.Dice, nodes.Add, nodes.Add, nodes.Sub, nodes.Xor), f.b.Get(v.Var), f.convert(v.t, term)))
		}
	})
}

// bitLoop runs until a value's bits are used up, and counts something on the way.
func (f *function) bitLoop() {
	if len(f.loops) >= maxLoopNesting {
		f.compute()
		return
	}
	b, t := f.b, draw.Pick(f.Dice, nodes.I32, nodes.I64, draw.Pick(f.Dice, integers...))
	zero, one := b.Int(t, 0), b.Int(t, 1)
	f.scope(func() {
		x, n := b.Var(f.expression(t, 1)), b.Var(draw.Pick(f.Dice, f.i32(0), f.leaf(nodes.I32)))
		goesOn := func() nodes.ID { return b.Ne(b.Get(x), zero) }
		shrink := func() nodes.ID { return b.UShr(b.Get(x), one) }
		switch f.IntN(6) {
		case 0:
			shrink = func() nodes.ID { return b.And(b.Get(x), b.Sub(b.Get(x), one)) }
		case 1:
			shrink = func() nodes.ID { return b.Shl(b.Get(x), one) }
		case 2:
			goesOn = func() nodes.ID { return b.Gt(b.Get(x), zero) }
			shrink = draw.Pick(f.Dice, shrink, func() nodes.ID { return b.Shl(b.Get(x), one) }, func() nodes.ID { return b.Div(b.Get(x), b.Int(t, 10)) })
		case 3:
			b.Set(x, b.Or(b.Get(x), b.Const(t, 1<<f.IntN(t.Width()))))
			goesOn = func() nodes.ID { return b.Eq(b.And(b.Get(x), one), zero) }
		}
		f.loop(goesOn, func() {
			bit := b.And(b.Get(x), one)
			lowest := b.Resize(nodes.I32, draw.Pick(f.Dice, bit, bit, b.Ne(bit, zero), b.Lt(b.Get(x), zero), b.Ne(b.And(b.Get(x), b.Int(t, 4)), zero)), false)
			b.Set(n, draw.Pick(f.Dice, f.plus(b.Get(n), 1), f.plus(b.Get(n), -1), b.Add(b.Get(n), lowest), b.Or(b.Shl(b.Get(n), f.i32(1)), lowest)))
			if f.OneIn(5) {
				f.block()
			}
		}, func() { b.Set(x, shrink()) })
		if f.assign(b.Get(n)); f.OneIn(3) {
			f.assign(b.Get(x))
		}
	})
}

// edgeLoop has a counter that may wrap before it meets its limit. Only a second counter is sure to end it.
func (f *function) edgeLoop() {
	if len(f.loops) >= maxLoopNesting {
		f.compute()
		return
	}
	b, t := f.b, draw.Pick(f.Dice, nodes.I32, nodes.I32, nodes.I64, nodes.I8)
	edge := b.Int(t, draw.Pick(f.Dice, t.Stamp().Max(), 0))
	near := func() nodes.ID {
		return b.Add(edge, f.plus(draw.Pick(f.Dice, f.small(t, 15), b.Int(t, int64(f.IntN(16)))), -8))
	}
	limit, step, compare := near(), draw.Pick(f.Dice, 1, 1, -1, -1, 2, -3), draw.Pick(f.Dice, b.Lt, b.Le, b.Gt, b.Ge, b.Ne, b.Below)
	f.scope(func() {
		i, fuel := b.Var(near()), b.Var(f.i32(0))
		f.loop(func() nodes.ID { return compare(b.Get(i), limit) }, func() {
			b.If(b.Gt(b.Get(fuel), f.i32(20)), func() { b.Jump(f.loops[len(f.loops)-1].done) })
			test := b.Op(draw.Pick(f.Dice, nodes.Lt, nodes.Below), f.plus(b.Get(i), f.IntN(3)-1), draw.Pick(f.Dice, limit, edge, near()))
			f.assign(draw.Pick(f.Dice, test, b.Resize(nodes.I64, b.Get(i), f.OneIn(2))))
			if f.OneIn(2) {
				f.block()
			}
		}, func() {
			b.Set(i, f.plus(b.Get(i), step))
			b.Set(fuel, f.plus(b.Get(fuel), 1))
		})
		f.assign(b.Get(i))
	})
}

// tangledLoop is a cycle with two entries.
func (f *function) tangledLoop() {
	if len(f.loops) > 0 {
		f.compute()
		return
	}
	b := f.b
	f.scope(func() {
		first, second, done, fuel := b.Label(), b.Label(), b.Label(), b.Var(f.small(nodes.I32, 7))
		b.Branch(f.condition(), nodes.Unknown, first, second)
		b.BindLoop(first)
		f.block()
		b.Bind(second)
		f.block()
		if b.Reachable() {
			b.Set(fuel, f.plus(b.Get(fuel), -1))
			b.Branch(b.Lt(b.Get(fuel), f.i32(0)), nodes.Unknown, done, first)
		}
		b.Bind(done)
	})
}
