package program

import (
	"math"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// reference returns null or an object of a class.
func (f *function) reference(class nodes.Type) nodes.ID {
	if v, ok := f.find(func(v variable) bool { return v.class == class }); ok {
		return f.b.Get(v.Var)
	}
	return f.allocate(class)
}

func (f *function) allocate(class nodes.Type) nodes.ID {
	return f.newObject(class, draw.Pick(f.Dice, f.i32(f.IntN(5)), f.i32(4+f.IntN(3)), f.i32(f.IntN(40)), f.small(nodes.I32, 31)))
}

func (f *function) newObject(class nodes.Type, length nodes.ID) (object nodes.ID) {
	f.withState(func() {
		object = f.b.Make(nodes.Spec{Op: nodes.Allocate, Type: nodes.Ref, Aux: uint64(class), Stamp: stamp.Exact(uint64(class))}, length)
	})
	return object
}

// object returns an object of a class, behind a null check.
func (f *function) object(class nodes.Type) nodes.ID {
	ref := f.reference(class)
	if f.g.Stamp(ref).IsNonNull() && f.OneIn(2) {
		return ref
	}
	f.check(f.b.Ne(ref, f.b.Null()), nodes.NullReference)
	return f.b.Pi(ref, stamp.NonNull())
}

// objectMove changes what a reference variable holds, or compares two.
func (f *function) objectMove() {
	v := f.variable(nodes.Ref)
	switch choice := f.IntN(10); {
	case choice == 0:
		f.b.Set(v.Var, f.b.Select(f.condition(), f.reference(v.class), f.reference(v.class)))
	case choice == 1:
		f.b.If(f.b.Eq(f.b.Get(v.Var), draw.Pick(f.Dice, f.b.Null(), f.reference(v.class))), f.block)
	case choice == 2:
		f.b.Set(v.Var, f.reference(v.class))
	case choice == 3:
		f.callHost(world.Collect, f.b.Null())
	case choice == 4 && v.class == nodes.I32:
		f.b.Set(v.Var, f.b.Make(nodes.Spec{Op: nodes.Handle, Type: nodes.Ref, Aux: f.w.HandleCell(), Stamp: stamp.NonNull()}))
	case choice == 5 || choice == 6: // an object that may never escape
		f.scope(func() {
			f.variables = append(f.variables, variable{f.b.Var(f.allocate(v.class)), nodes.Ref, v.class})
			// It is the only one of its kind at first, so that the accesses go to it.
			all := f.variables
			f.variables = slices.DeleteFunc(slices.Clone(all), func(other variable) bool { return other.t == nodes.Ref && other != all[len(all)-1] })
			f.fieldAccess()
			if f.OneIn(2) {
				f.variables = all
			}
			f.block()
			f.fieldAccess()
		})
	case choice == 7: // objects of one shape that meet
		length, twin := f.i32(f.IntN(3)), f.variable(nodes.Ref)
		arm := func() {
			f.scope(func() {
				if f.b.Set(v.Var, f.newObject(v.class, length)); twin.class == v.class && f.OneIn(2) {
					f.b.Set(twin.Var, f.b.Get(v.Var))
				}
				f.fieldAccess()
			})
		}
		f.b.IfElse(f.condition(), arm, arm)
		f.fieldAccess()
	default:
		f.b.Set(v.Var, f.allocate(v.class))
	}
}

func (f *function) fieldAccess() {
	// Neighboring statements use few fields, so that they meet.
	first := int(f.classes[0]) + len(f.variables)
	for range 1 + f.IntN(3) {
		v, i := f.variable(nodes.Ref), (first+f.IntN(draw.Pick(f.Dice, 2, 2, len(world.Fields))))%len(world.Fields)
		field := world.Fields[i]
		access := nodes.Access{Offset: field.Offset, Location: field.Location, Volatile: f.OneIn(24)}
		switch object := f.object(v.class); {
		case field.Type != nodes.Ref:
			f.loadOrStore(field.Type, object, nodes.None, access)
		case f.OneIn(2):
			f.b.Store(object, nodes.None, f.reference(v.class), access)
		default:
			next := f.b.Load(nodes.Ref, object, nodes.None, access)
			f.b.Set(v.Var, f.b.Select(f.b.Eq(next, f.b.Null()), f.b.Get(v.Var), next))
		}
	}
}

func (f *function) loadOrStore(t nodes.Type, base, index nodes.ID, access nodes.Access) {
	switch f.IntN(5) {
	case 0, 1:
		f.b.Store(base, index, f.expression(t, 1), access)
	case 2:
		op := nodes.Add
		if t.IsInt() {
			op = draw.Pick(f.Dice, nodes.Add, nodes.Sub, nodes.And, nodes.Or, nodes.Xor)
		}
		operand := f.leaf(t)
		f.b.Store(base, index, f.b.Op(op, f.b.Load(t, base, index, access), operand), access)
	default:
		value := f.b.Load(t, base, index, access)
		if f.OneIn(4) {
			f.b.If(f.b.Lt(value, f.leaf(t)), f.block)
			return
		}
		f.recent = append(f.recent, value)
		f.assign(value)
	}
}

// An array is an object that is not null, with its length.
type array struct {
	object, length nodes.ID
	class          nodes.Type
}

func (f *function) array(class nodes.Type) array {
	object := f.object(class)
	access := nodes.Access{Offset: world.Length.Offset, Location: world.Length.Location, Immutable: true}
	length := nodes.Spec{Op: nodes.Load, Type: nodes.I32, Aux: access.Aux(), Stamp: stamp.Signed(32, 0, math.MaxInt32)}
	return array{object, f.b.Make(length, object, nodes.None), class}
}

// element checks an index, and returns the access of an array's elements.
func (f *function) element(a array, index nodes.ID) nodes.Access {
	f.check(f.b.Below(index, a.length), nodes.OutOfBounds, index, a.length)
	return world.Elements(a.class)
}

func (f *function) load(a array, index nodes.ID) nodes.ID {
	return f.b.Load(a.class, a.object, index, f.element(a, index))
}

func (f *function) store(a array, index, value nodes.ID) {
	f.b.Store(a.object, index, value, f.element(a, index))
}

// index returns one that is mostly within an array.
func (f *function) index(a array) nodes.ID {
	switch f.IntN(6) {
	case 0:
		return f.i32(f.IntN(3))
	case 1:
		return f.b.UShr(a.length, f.i32(1+f.IntN(2)))
	case 2:
		return f.b.And(f.leaf(nodes.I32), f.plus(a.length, -1))
	case 3:
		return f.b.Rem(f.small(nodes.I32, math.MaxInt32), a.length)
	}
	return f.small(nodes.I32, 3)
}

func (f *function) elementAccess() {
	class := draw.Pick(f.Dice, f.classes...)
	arrays := [2]array{f.array(class), f.array(class)}
	first := f.index(arrays[0])
	for range 1 + f.IntN(4) {
		a, index := draw.Pick(f.Dice, arrays[:]...), f.plus(first, f.IntN(3))
		f.loadOrStore(class, a.object, index, f.element(a, index))
	}
}

// byteAssembly joins neighboring elements into a wider value, or splits one over them. Now and then it slips.
func (f *function) byteAssembly() {
	class := draw.Pick(f.Dice, f.classes...)
	if class.IsFloat() || class == nodes.I64 {
		class = nodes.I8
	}
	t := class + 1 + nodes.Type(f.IntN(int(nodes.I64-class)))
	count, bigEndian := t.Size()/class.Size(), f.OneIn(2)
	a, wide := f.array(class), max(t, draw.Pick(f.Dice, nodes.I8, nodes.I32))
	first, whole, splits := f.index(a), f.b.Int(wide, 0), f.OneIn(2)
	if splits {
		whole = f.expression(wide, 1)
	}
	join, order := draw.Pick(f.Dice, nodes.Or, nodes.Or, nodes.Add, nodes.Xor), f.Perm(count)
	inOrder := !f.OneIn(3)
	for i := range count {
		if !inOrder {
			i = order[i]
		}
		place := i
		if bigEndian {
			place = count - 1 - i
		}
		if f.OneIn(40) {
			place++
		} else if f.OneIn(40) {
			f.block()
		}
		shift, index := f.like(whole, place*class.Width()), f.plus(first, i)
		if splits {
			f.store(a, index, f.b.Resize(class, f.b.Op(draw.Pick(f.Dice, nodes.Shr, nodes.UShr), whole, shift), false))
			continue
		}
		part := f.b.Resize(wide, f.load(a, index), true)
		if !f.OneIn(20) {
			part = f.b.And(part, f.like(part, 1<<class.Width()-1))
		}
		whole = f.b.Op(join, whole, f.b.Shl(part, shift))
	}
	f.assign(whole)
}

// buffer returns the address of memory without a type, which other buffers overlap.
func (f *function) buffer() nodes.ID {
	if len(f.buffers) == 0 || f.OneIn(6) {
		f.buffers = append(f.buffers, f.callHost(world.Buffer, draw.Pick(f.Dice, f.i32(f.IntN(9)), f.b.Get(f.variable(nodes.I32).Var)))[0])
	}
	return draw.Pick(f.Dice, f.buffers...)
}

// bufferAccess mixes widths and alignments. It stores no float, whose payload could come back as an integer.
func (f *function) bufferAccess() {
	index := nodes.None
	if f.OneIn(2) {
		index = f.small(draw.Pick(f.Dice, nodes.I32, nodes.I64), 7)
	}
	for range 1 + f.IntN(4) {
		base, access := f.buffer(), nodes.Access{Offset: f.Int32N(12), Shift: uint8(f.IntN(5))}
		if f.OneIn(4) {
			distance := draw.Pick(f.Dice, 8, -8, 5000, -70000, 1<<30)
			base, access.Offset = f.plus(base, distance), access.Offset-int32(distance)
		}
		if t := draw.Pick(f.Dice, numbers...); t.IsFloat() {
			f.assign(f.b.Load(t, base, index, access))
		} else {
			f.loadOrStore(t, base, index, access)
		}
	}
}
