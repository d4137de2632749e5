package nodes

import (
	"fmt"
)

// Param returns the function's i-th parameter.
func (b *Builder) Param(i int) ID {
	params := b.g.Signature.Params
	if i < 0 || i >= len(params) {
		b.Fail(fmt.Errorf("there is no parameter %d among %v", i, params))
		return None
	}
	return b.Make(Spec{Op: Param, Type: params[i], Aux: uint64(i)})
}

// Const returns the constant with those of the bits that fit in t.
func (b *Builder) Const(t Type, bits uint64) ID {
	if n := b.g.findConst(t, t.Truncate(bits)); n != None && b.err == nil {
		return n
	}
	return b.Make(Spec{Op: Const, Type: t, Aux: t.Truncate(bits)})
}

// Int returns an integer as a constant of any number type.
func (b *Builder) Int(t Type, value int64) ID {
	if t.IsFloat() {
		return b.Const(t, foldIntToFloat(t.Lane(), I64, uint64(value)))
	}
	return b.Const(t, uint64(value))
}

// Float returns a constant of a float type.
func (b *Builder) Float(t Type, value float64) ID {
	if !t.IsFloat() {
		b.Fail(fmt.Errorf("%v is not a float type", t))
	}
	return b.Const(t, t.FloatBits(value))
}

// Bool returns true or false.
func (b *Builder) Bool(value bool) ID { return b.Const(Bool, boolBits(value)) }

// Null returns the null reference.
func (b *Builder) Null() ID { return b.Const(Ref, 0) }

// Op applies an op whose type follows from its first argument: any Uniform or
// Predicate one. It guards an integer division against zero.
func (b *Builder) Op(op Op, args ...ID) ID {
	spec, info := Spec{Op: op}, &b.g.infos[b.g.registry.Index(op)]
	if len(args) > 0 {
		spec.Type = b.Type(args[0])
	}
	if info.Shape == Predicate {
		spec.Type = spec.Type.Mask()
	}
	if info.Traits&Divides != 0 && len(args) == 2 && b.Type(args[1]).IsInt() && b.mayBeZero(args[1]) {
		zero := b.Eq(args[1], b.Const(b.Type(args[1]), 0))
		if spec.Type.IsVector() {
			zero = b.Ne(b.Convert(MaskBits, I64, zero), b.Const(I64, 0))
		}
		spec.Anchor = b.Guard(b.Not(zero), DivideByZero)
		if !b.Reachable() {
			return b.placeholder(spec.Type)
		}
	}
	return b.Make(spec, args...)
}

func (b *Builder) mayBeZero(value ID) bool {
	s := b.g.Stamp(value)
	return s.IsEmpty() || s.Contains(0)
}

// Convert applies an op whose result has another type than its argument.
func (b *Builder) Convert(op Op, to Type, x ID) ID { return b.Make(Spec{Op: op, Type: to}, x) }

// Resize makes an integer or a Bool wider or narrower, if it is not of that type yet.
func (b *Builder) Resize(to Type, x ID, signed bool) ID {
	switch from := b.Type(x); {
	case to == from:
		return x
	case to.Width() < from.Width():
		return b.Convert(Narrow, to, x)
	case signed:
		return b.Convert(SignExtend, to, x)
	}
	return b.Convert(ZeroExtend, to, x)
}

// Select returns x if the condition is true, and otherwise y.
func (b *Builder) Select(condition, x, y ID) ID {
	return b.Make(Spec{Op: Select, Type: b.Type(x)}, condition, x, y)
}

// Neg returns -x.
func (b *Builder) Neg(x ID) ID { return b.Op(Neg, x) }

// Not returns x with every bit flipped.
func (b *Builder) Not(x ID) ID { return b.Op(Not, x) }

// Add returns x + y.
func (b *Builder) Add(x, y ID) ID { return b.Op(Add, x, y) }

// Sub returns x - y.
func (b *Builder) Sub(x, y ID) ID { return b.Op(Sub, x, y) }

// Mul returns x * y.
func (b *Builder) Mul(x, y ID) ID { return b.Op(Mul, x, y) }

// And returns x & y.
func (b *Builder) And(x, y ID) ID { return b.Op(And, x, y) }

// Or returns x | y.
func (b *Builder) Or(x, y ID) ID { return b.Op(Or, x, y) }

// Xor returns x ^ y.
func (b *Builder) Xor(x, y ID) ID { return b.Op(Xor, x, y) }

// Shl returns x << y.
func (b *Builder) Shl(x, y ID) ID { return b.Op(Shl, x, y) }

// Shr returns x >> y, keeping the sign.
func (b *Builder) Shr(x, y ID) ID { return b.Op(Shr, x, y) }

// UShr returns x >> y, shifting zeros in.
func (b *Builder) UShr(x, y ID) ID { return b.Op(UShr, x, y) }

// Min returns the smaller of x and y.
func (b *Builder) Min(x, y ID) ID { return b.Op(Min, x, y) }

// Max returns the larger of x and y.
func (b *Builder) Max(x, y ID) ID { return b.Op(Max, x, y) }

// Eq returns x == y.
func (b *Builder) Eq(x, y ID) ID { return b.Op(Eq, x, y) }

// Lt returns x < y.
func (b *Builder) Lt(x, y ID) ID { return b.Op(Lt, x, y) }

// Below returns x < y, unsigned.
func (b *Builder) Below(x, y ID) ID { return b.Op(Below, x, y) }

// Div returns x / y, behind a guard against a zero integer.
func (b *Builder) Div(x, y ID) ID { return b.Op(Div, x, y) }

// Rem returns x % y, behind a guard against a zero integer.
func (b *Builder) Rem(x, y ID) ID { return b.Op(Rem, x, y) }

// Ne returns x != y.
func (b *Builder) Ne(x, y ID) ID { return b.Not(b.Eq(x, y)) }

// Gt returns x > y.
func (b *Builder) Gt(x, y ID) ID { return b.Lt(y, x) }

// Ge returns x >= y.
func (b *Builder) Ge(x, y ID) ID { return b.Le(y, x) }

// Le returns x <= y.
func (b *Builder) Le(x, y ID) ID {
	if b.Type(x).IsFloat() {
		return b.Op(Le, x, y)
	}
	return b.Not(b.Lt(y, x))
}
