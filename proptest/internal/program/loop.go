package program

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
)

type loopExits struct{ next, done nodes.Label }

// loop runs body and then advance for as long as goesOn holds. Some
// loops are inverted: they test once before they start, and then after each trip.
func (f *function) loop(goesOn func() nodes.ID, body, advance func()) {
	b := f.b
	head, inside, exits := b.Label(), b.Label(), loopExits{b.Label(), b.Label()}
	if f.speculates {
		f.withState(func() { b.Make(nodes.Spec{Op: nodes.Checkpoint}) })
	}
	inverted := f.OneIn(3)
	if inverted {
		b.Branch(goesOn(), nodes.Unknown, head, exits.done)
	}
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
		if !b.Bind(exits.next) {
			return
		}
		if advance(); inverted {
			b.Branch(goesOn(), nodes.Unknown, head, exits.done)
		} else {
			b.Jump(head)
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
	f.count(low, f.b.Add(low, trips), step, func(i nodes.ID) {
		if !f.OneIn(3) {
			f.block()
			return
		}
		for range 1 + f.IntN(2) { // a sum with a closed form
			v := f.variable(draw.Pick(f.Dice, t, nodes.I64))
			term := draw.Pick(f.Dice, i, f.constant(t), f.b.Mul(i, f.constant(t)), f.b.And(f.b.UShr(low, i), f.like(i, 1)))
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
			lowest := b.Resize(nodes.I32, b.And(b.Get(x), one), false)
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

// arrayLoop walks over arrays that may be one, with bounds that are mostly right.
func (f *function) arrayLoop() {
	if len(f.loops) >= maxLoopNesting {
		f.elementAccess()
		return
	}
	arrays := []array{f.array(f.classes[0]), f.array(draw.Pick(f.Dice, f.classes...))}[:1+f.IntN(2)]
	reach := draw.Pick(f.Dice, 0, 0, 0, 1, 2, 9) // of the indices past the counter
	high := arrays[0].length
	if last := arrays[len(arrays)-1]; !f.OneIn(4) {
		high = f.b.Min(high, last.length)
	}
	high = draw.Pick(f.Dice, f.plus(high, -reach), f.plus(high, -reach), f.plus(high, -reach), f.plus(high, 1-reach), f.small(nodes.I32, 63))
	low := draw.Pick(f.Dice, f.i32(0), f.i32(0), f.i32(1), f.small(nodes.I32, 7))
	mirrored, shift := f.OneIn(8), f.small(nodes.I32, reach)
	f.count(low, high, draw.Pick(f.Dice, 1, 1, 1, 1, 1, 2, 4), func(i nodes.ID) {
		index := func() nodes.ID {
			if mirrored && f.OneIn(2) {
				return f.b.Sub(f.plus(high, -1), i)
			}
			return draw.Pick(f.Dice, i, f.plus(i, f.IntN(reach+1)), f.b.Add(i, shift))
		}
		for _, a := range arrays {
			f.elements = append(f.elements, f.load(a, index()))
		}
		if f.OneIn(5) {
			f.elements = append(f.elements, i)
		}
		for range draw.Pick(f.Dice, 1, 1, 1, 2) {
			f.trip(i, func() {
				a := draw.Pick(f.Dice, arrays...)
				f.store(a, index(), f.ofElements(a.class))
			})
		}
	})
}

// ofElements returns a value computed from the current elements, in a wider type as Java would.
func (f *function) ofElements(t nodes.Type) nodes.ID {
	if t.IsInt() && f.OneIn(2) {
		return f.convert(t, f.expression(max(t, nodes.I32), f.IntN(3)))
	}
	return f.expression(t, f.IntN(3))
}

func (f *function) elementTest() nodes.ID {
	x := draw.Pick(f.Dice, f.elements...)
	t := f.b.Type(x)
	if t.IsInt() {
		t = max(t, draw.Pick(f.Dice, nodes.I8, nodes.I32))
	}
	test := f.b.Op(draw.Pick(f.Dice, nodes.Eq, nodes.Lt), f.convert(t, x), draw.Pick(f.Dice, f.constant(t), f.leaf(t)))
	return draw.Pick(f.Dice, test, test, f.b.Not(test))
}

// trip builds the work of an array loop: a map, a reduction, a recurrence or a search.
func (f *function) trip(i nodes.ID, store func()) {
	b, v := f.b, f.variable(draw.Pick(f.Dice, nodes.I32, nodes.I64, f.classes[0]))
	reduce := func() {
		op := draw.Pick(f.Dice, nodes.Add, nodes.Add, nodes.Sub, nodes.Min, nodes.Max, nodes.Mul)
		if v.t.IsInt() && f.OneIn(3) {
			op = draw.Pick(f.Dice, nodes.Xor, nodes.Or, nodes.And, nodes.UMin, nodes.UMax)
		}
		b.Set(v.Var, b.Op(op, b.Get(v.Var), f.ofElements(v.t)))
	}
	onlyIf := func(condition nodes.ID, then func()) { b.If(condition, func() { f.scope(then) }) }
	switch f.IntN(12) {
	case 0, 1, 2:
		store()
	case 3, 4:
		reduce()
	case 5:
		onlyIf(f.elementTest(), draw.Pick(f.Dice, store, reduce))
	case 6:
		onlyIf(f.elementTest(), func() { b.Set(v.Var, f.plus(b.Get(v.Var), 1)) })
	case 7:
		b.Set(v.Var, b.Add(b.Mul(b.Get(v.Var), draw.Pick(f.Dice, b.Int(v.t, 31), f.constant(v.t))), f.ofElements(v.t)))
	case 8, 9:
		onlyIf(f.elementTest(), func() {
			f.assign(i)
			b.Jump(f.loops[len(f.loops)-1].done)
		})
	case 10: // the best element and its place
		x, place := f.convert(v.t, f.elements[len(f.elements)-1]), f.variable(nodes.I32)
		onlyIf(draw.Pick(f.Dice, b.Lt, b.Gt, b.Le, b.Ge)(x, b.Get(v.Var)), func() {
			b.Set(place.Var, i)
			b.Set(v.Var, x)
		})
	default:
		f.block()
	}
}
