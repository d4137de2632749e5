package program

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

var commonOps = []nodes.Op{
	nodes.Add, nodes.Sub, nodes.Mul, nodes.And, nodes.Or, nodes.Xor, nodes.Shl, nodes.Shr, nodes.UShr, nodes.Min, nodes.Max,
	nodes.Select, nodes.Eq, nodes.Lt, nodes.Below, nodes.Le, nodes.Not, nodes.Neg, nodes.Abs,
}

// expression returns a value of type t, with ops nested at most so deep.
func (f *function) expression(t nodes.Type, depth int) nodes.ID {
	if t == nodes.Ref {
		return f.reference(f.classes[0])
	}
	if depth <= 0 || t.Lane() != nodes.Bool && f.OneIn(5) {
		return f.leaf(t)
	}
	var value nodes.ID
	switch {
	case t.IsVector() && f.OneIn(3):
		value = f.laneMove(t, depth-1)
	case t == nodes.Bool && f.OneIn(2):
		value = f.comparison(depth - 1)
	case t.IsInt() && !t.IsVector() && f.OneIn(40):
		value = f.twins(t, depth-1)
	default:
		value = f.apply(f.signature(t), t, depth-1)
	}
	f.recent = append(f.recent, value)
	return value
}

func (f *function) leaf(t nodes.Type) nodes.ID {
	if len(f.elements) > 0 && !f.OneIn(3) {
		return f.convert(t, draw.Pick(f.Dice, f.elements...))
	}
	if len(f.recent) > 0 && f.OneIn(3) {
		if value := draw.Pick(f.Dice, f.recent[max(0, len(f.recent)-8):]...); f.b.Type(value) == t {
			return value
		}
	}
	switch v := f.variable(t); {
	case t.Lane() != nodes.Bool && f.OneIn(8):
		return f.constant(t)
	case v.t == t:
		return f.b.Get(v.Var)
	case t.IsVector() && f.OneIn(2):
		return f.vectorLoad(t)
	}
	return f.convert(t, f.b.Get(f.variable(draw.Pick(f.Dice, f.types...)).Var))
}

func (f *function) constant(t nodes.Type) nodes.ID { return f.b.Const(t, f.Value(t)) }

// signature draws an op that makes a value of type t.
func (f *function) signature(t nodes.Type) equation.Signature {
	wanted := commonOps
	switch {
	case len(f.favored) > 0 && f.OneIn(4):
		wanted = f.favored
	case len(f.elements) == 0 && f.OneIn(2), f.OneIn(8):
		wanted = nil
	}
	for tries := 0; ; tries++ {
		s := draw.Pick(f.Dice, f.signatures[t.Lane()]...)
		operand := s.Operands[len(s.Operands)-1]
		switch {
		case wanted != nil && tries < 100 && !slices.Contains(wanted, s.Op):
		case t.IsVector() && !liftsTo(s, t):
		case operand == nodes.Ref && !f.hasObjects:
		case operand == t.Lane() || slices.Contains(f.types, operand) || f.OneIn(4):
			return s
		}
	}
}

// apply makes a node of type t, which has the signature's result in each lane.
func (f *function) apply(s equation.Signature, t nodes.Type, depth int) nodes.ID {
	info, _ := f.w.Ops.Registry.Lookup(s.Op)
	args := make([]nodes.ID, len(s.Operands))
	for i, lane := range s.Operands {
		operand := lane.Vector(t.Lanes())
		if lane == nodes.Bool {
			operand = t.Mask()
		}
		isCount := s.Op == nodes.Shl || s.Op == nodes.Shr || s.Op == nodes.UShr || s.Op == nodes.Rol
		switch {
		case i == 1 && isCount && !f.OneIn(3):
			args[i] = f.b.Int(operand, int64(f.IntN(lane.Width())))
		case i == 1 && isCount && t.IsVector() && f.OneIn(2):
			args[i] = f.b.Convert(nodes.Broadcast, operand, f.leaf(lane))
		case i > 0 && nodes.Numbers.Has(lane) && f.OneIn(3):
			args[i] = f.constant(operand)
		default:
			args[i] = f.expression(operand, depth)
		}
	}
	switch {
	case info.Traits&nodes.Divides != 0 && t.IsInt():
		return f.b.Op(s.Op, args[0], f.divisor(args[1]))
	case s.Op == nodes.Reinterpret:
		args[0] = f.withoutNaN(args[0])
	}
	return f.b.Make(nodes.Spec{Op: s.Op, Type: t}, args...)
}

// divisor mostly keeps a value from zero, since a trap hides all that follows it.
func (f *function) divisor(x nodes.ID) nodes.ID {
	if bits, isConstant := f.g.Constant(x); isConstant && bits != 0 || f.OneIn(8) {
		return x
	}
	if f.OneIn(2) {
		return f.b.Or(x, f.like(x, 1<<f.IntN(3)))
	}
	return f.b.Select(f.b.Eq(x, f.like(x, 0)), f.like(x, draw.Pick(f.Dice, -1, 3)), x)
}

// withoutNaN keeps payloads, which rewrites and machines may change, from becoming integers.
func (f *function) withoutNaN(x nodes.ID) nodes.ID {
	if !f.b.Type(x).IsFloat() {
		return x
	}
	return f.b.Select(f.b.Eq(x, x), x, f.like(x, 1))
}

// convert turns any value but a reference into one of type t.
func (f *function) convert(t nodes.Type, x nodes.ID) nodes.ID {
	switch from := f.b.Type(x); {
	case from == t:
		return x
	case from.IsVector():
		return f.convert(t, f.scalarOf(x))
	case t.IsMask():
		return f.b.Lt(f.convert(t.Integers(), x), f.constant(t.Integers()))
	case t.IsVector():
		return f.b.Convert(nodes.Broadcast, t, f.convert(t.Lane(), x))
	case t == nodes.Bool:
		return f.b.Lt(x, f.constant(from))
	case from.IsFloat() && t.IsFloat():
		return f.b.Convert(nodes.FloatConvert, t, x)
	case from.IsFloat() && t.Width() >= 32 && f.OneIn(2):
		return f.b.Convert(nodes.FloatToInt, t, x)
	case from.IsFloat():
		bits := f.b.Convert(nodes.Reinterpret, from.Integers(), f.withoutNaN(x))
		return f.convert(t, f.b.Op(nodes.Rol, bits, f.like(bits, 12)))
	case t.IsFloat():
		return f.b.Convert(nodes.IntToFloat, t, f.convert(max(from, nodes.I32), x))
	}
	return f.b.Resize(t, x, f.OneIn(2))
}

// comparison often repeats an earlier one, or shifts it a little.
func (f *function) comparison(depth int) nodes.ID {
	t := draw.Pick(f.Dice, f.types...)
	if t == nodes.Bool {
		t = nodes.I32
	}
	var x, y nodes.ID
	if len(f.tested) > 0 && f.OneIn(2) {
		earlier := draw.Pick(f.Dice, f.tested...)
		if f.OneIn(4) {
			return earlier
		}
		x, y = f.g.Arg(earlier, 0), f.g.Arg(earlier, 1)
		if t = f.b.Type(x); t.IsInt() {
			x, y = f.plus(x, draw.Pick(f.Dice, 0, 0, 0, 1, -1)), draw.Pick(f.Dice, y, y, f.plus(y, 1), f.leaf(t), f.constant(t))
		}
	} else if x, y = f.expression(t, depth), f.constant(t); f.OneIn(2) {
		y = f.expression(t, depth)
	}
	if f.OneIn(3) {
		x, y = y, x
	}
	op := draw.Pick(f.Dice, nodes.Lt, nodes.Lt, nodes.Eq, nodes.Below)
	if op == nodes.Below && t.IsFloat() {
		op = nodes.Le
	}
	test := f.b.Op(op, x, y)
	if f.g.Op(test) != op { // It has folded.
		return test
	}
	if f.tested = append(f.tested, test); f.OneIn(2) {
		return f.b.Not(test)
	}
	return test
}

func (f *function) condition() nodes.ID {
	if f.OneIn(4) {
		return f.expression(nodes.Bool, 2)
	}
	return f.comparison(1)
}

// idiom assigns a rule's pattern, mostly with constants and stamps that meet its conditions.
func (f *function) idiom() {
	if len(f.idioms) == 0 {
		f.compute()
		return
	}
	q := draw.Pick(f.Dice, draw.Pick(f.Dice, f.idioms...)...)
	q.Satisfy(f.Dice, draw.Pick(f.Dice, 0, 100, 100, 100))
	if f.OneIn(6) { // a near miss
		i := f.IntN(q.Pattern)
		q.Values[i] = f.Near(q.Types[i], q.Types[i], q.Values[i])
	}
	if slices.Contains(q.Types, nodes.Ref) {
		return
	}
	reinterprets := q.Uses(nodes.Reinterpret)
	value := q.Build(f.b, nodes.Type.Lane, func(i int) nodes.ID {
		x := f.within(q.Stamps[i], f.expression(q.Types[i], f.IntN(2)))
		if reinterprets {
			x = f.withoutNaN(x)
		}
		return x
	})
	f.recent = append(f.recent, value)
	if q.Types[q.Pattern] == nodes.Bool && f.OneIn(2) {
		f.b.If(value, f.block)
		return
	}
	f.assign(value)
}

// within forces a value into, or close to, a stamp, in a way that inference can follow.
func (f *function) within(s stamp.Stamp, x nodes.ID) nodes.ID {
	t := f.b.Type(x)
	switch {
	case s == t.Stamp() || t == nodes.Bool:
		return x
	case t.IsFloat():
		lo, hi := s.FloatRange()
		return f.b.Select(f.condition(), f.b.Float(t, lo), f.b.Float(t, hi))
	case s == stamp.Bits(t.Width(), s.Zeros(), s.Ones()):
		return f.b.Or(f.b.And(x, f.b.Const(t, ^s.Zeros())), f.b.Const(t, s.Ones()))
	case s == stamp.Signed(t.Width(), s.Min(), s.Max()):
		return f.b.Min(f.b.Max(x, f.b.Int(t, s.Min())), f.b.Int(t, s.Max()))
	}
	x = f.b.And(x, f.b.Const(t, ^s.Zeros()))
	return f.b.Op(nodes.UMin, f.b.Op(nodes.UMax, x, f.b.Const(t, s.UMin())), f.b.Const(t, s.UMax()))
}
