package program

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

const minVectorBytes, maxVectorBytes = 8, 64

func fits(lane nodes.Type, lanes int) bool {
	return lanes > 1 && lane.Size()*lanes >= minVectorBytes && lane.Size()*lanes <= maxVectorBytes
}

// liftsTo reports whether a scalar signature has a vector form of type t.
func liftsTo(s equation.Signature, t nodes.Type) bool {
	operand := s.Operands[len(s.Operands)-1]
	switch {
	case s.Op >= nodes.NumBuiltinOps || operand == nodes.Ref:
		return false
	case operand == nodes.Bool:
		return t.IsMask()
	case t.IsMask():
		return s.Op != nodes.Narrow && operand.Vector(t.Lanes()).Mask() == t
	}
	return fits(operand, t.Lanes())
}

// vectors computes with vectors, some of which live in variables across other statements.
func (f *function) vectors() {
	lane := draw.Pick(f.Dice, numbers...)
	t := lane.Vector(max(2, draw.Pick(f.Dice, 8, 16, 16, 16, 32, 32, 32, 64)/lane.Size()))
	if v, ok := f.find(func(v variable) bool { return v.t.IsVector() }); ok && !f.OneIn(3) {
		t = v.t
	} else if f.OneIn(2) {
		f.scope(func() {
			v := variable{Var: f.b.Var(f.expression(t, 1)), t: t}
			f.variables = append(f.variables, v)
			f.block()
			f.assign(f.scalarOf(f.b.Get(v.Var)))
		})
		return
	}
	switch value := f.expression(t, 2); {
	case t.IsFloat() || f.OneIn(2):
		f.assign(value)
	case f.OneIn(2):
		f.b.Store(f.buffer(), f.small(nodes.I32, 63), value, nodes.Access{})
	default:
		f.b.Make(nodes.Spec{Op: nodes.StoreMasked}, f.buffer(), f.small(nodes.I32, 63), value, f.expression(t.Mask(), 1))
	}
}

func (f *function) vectorLoad(t nodes.Type) nodes.ID {
	if t.IsMask() {
		return f.b.Lt(f.vectorLoad(t.Integers()), f.vectorLoad(t.Integers()))
	}
	access := nodes.Access{Offset: f.Int32N(world.BufferSize - maxVectorBytes)}
	if f.OneIn(4) {
		return f.b.Convert(nodes.Broadcast, t, f.b.Load(t.Lane(), f.buffer(), nodes.None, access))
	}
	if f.OneIn(4) {
		return f.b.Make(nodes.Spec{Op: nodes.LoadMasked, Type: t, Aux: access.Aux()}, f.buffer(), nodes.None, f.leaf(t.Mask()))
	}
	return f.b.Load(t, f.buffer(), nodes.None, access)
}

// laneMove makes a vector with one of the ops that are not lanewise.
func (f *function) laneMove(t nodes.Type, depth int) nodes.ID {
	lanes, other := t.Lanes(), draw.Pick(f.Dice, integers...)
	node := func(op nodes.Op, aux int, args ...nodes.ID) nodes.ID {
		return f.b.Make(nodes.Spec{Op: op, Type: t, Aux: uint64(aux)}, args...)
	}
	switch choice := f.IntN(7); {
	case choice == 0 && fits(t.Integers().Lane(), 2*lanes):
		return node(nodes.Part, f.IntN(2), f.expression(t.Vector(2*lanes), depth))
	case choice == 1 && fits(t.Integers().Lane(), lanes/2):
		return node(nodes.Concat, 0, f.expression(t.Vector(lanes/2), depth), f.expression(t.Vector(lanes/2), depth))
	case t.IsMask() && fits(other, lanes) && other.Vector(lanes).Mask() != t:
		return node(nodes.MaskConvert, 0, f.expression(other.Vector(lanes).Mask(), depth))
	case choice == 2:
		return node(nodes.InsertLane, f.IntN(lanes), f.expression(t, depth), f.expression(t.Lane(), depth))
	case t.IsMask():
	case choice == 3:
		return node(nodes.Shuffle, 0, f.expression(t, depth), f.expression(t.Integers(), depth))
	case choice == 4 && other != t.Lane() && fits(other, t.Size()/other.Size()):
		return node(nodes.Repack, 0, f.expression(other.Vector(t.Size()/other.Size()), depth))
	case choice == 5:
		args := slices.Repeat([]nodes.ID{f.leaf(t.Lane())}, lanes)
		for i := range args {
			if !f.OneIn(4) {
				args[i] = f.constant(t.Lane())
			}
		}
		return node(nodes.Lanes, 0, args...)
	}
	return node(nodes.Broadcast, 0, f.expression(t.Lane(), depth))
}

// scalarOf sums up a vector, or takes one of its lanes.
func (f *function) scalarOf(x nodes.ID) nodes.ID {
	switch t := f.b.Type(x); {
	case !t.IsVector():
		return x
	case f.OneIn(4):
		return f.b.Make(nodes.Spec{Op: nodes.ExtractLane, Type: t.Lane(), Aux: uint64(f.IntN(t.Lanes()))}, x)
	case t.IsMask():
		return f.b.Convert(nodes.MaskBits, nodes.I64, x)
	case f.OneIn(8):
		return f.scalarOf(f.b.Lt(x, f.b.Const(t, 0)))
	case t.IsFloat():
		return f.scalarOf(f.b.Convert(nodes.Reinterpret, t.Integers(), f.withoutNaN(x)))
	default:
		op := draw.Pick(f.Dice, nodes.Add, nodes.Add, nodes.Add, nodes.Xor, nodes.Xor, nodes.Mul, nodes.And, nodes.Or, nodes.Min, nodes.Max, nodes.UMin, nodes.UMax)
		return f.b.Make(nodes.Spec{Op: nodes.Reduce, Type: t.Lane(), Aux: uint64(op)}, x)
	}
}
