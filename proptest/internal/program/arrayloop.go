package program

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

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
	stride, holder := nodes.None, nodes.None
	if f.OneIn(4) {
		holder = f.newObject(f.classes[0], f.i32(1))
		f.b.Store(arrays[0].object, nodes.None, holder, nodes.Access{Offset: world.Fields[0].Offset, Location: world.Fields[0].Location})
	}
	if f.OneIn(8) {
		stride = draw.Pick(f.Dice, f.i32(2), f.i32(3), f.small(nodes.I32, 3), f.leaf(nodes.I32))
		high = f.b.Div(high, f.i32(2+f.IntN(2)))
	}
	f.count(low, high, draw.Pick(f.Dice, 1, 1, 1, 1, 1, 2, 4), func(i nodes.ID) {
		index := func() nodes.ID {
			switch {
			case mirrored && f.OneIn(2):
				return f.b.Sub(f.plus(high, -1), i)
			case stride != nodes.None && f.OneIn(2):
				return f.b.Add(f.b.Mul(i, stride), shift)
			}
			return draw.Pick(f.Dice, i, f.plus(i, f.IntN(reach+1)), f.b.Add(i, shift))
		}
		for _, a := range arrays {
			f.elements = append(f.elements, f.load(a, index()))
		}
		if f.OneIn(5) {
			f.elements = append(f.elements, i)
		}
		if holder != nodes.None {
			f.trip(i, func() { f.addToField(holder) })
			f.addToField(holder)
		}
		for range draw.Pick(f.Dice, 1, 1, 1, 2) {
			f.trip(i, func() {
				a := draw.Pick(f.Dice, arrays...)
				f.store(a, index(), f.ofElements(a.class))
			})
		}
	})
}

func (f *function) addToField(object nodes.ID) {
	if field := draw.Pick(f.Dice, world.Fields[:]...); field.Type != nodes.Ref {
		access := nodes.Access{Offset: field.Offset, Location: field.Location}
		f.b.Store(object, nodes.None, f.b.Add(f.b.Load(field.Type, object, nodes.None, access), f.ofElements(field.Type)), access)
	}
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
	if f.OneIn(5) {
		return f.b.Op(draw.Pick(f.Dice, nodes.And, nodes.Or, nodes.Xor), test, draw.Pick(f.Dice, f.elementTest, f.condition)())
	}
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
		onlyIf(f.elementTest(), draw.Pick(f.Dice, store, store, reduce, reduce, f.loops[len(f.loops)-1].again))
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
