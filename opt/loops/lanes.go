package loops

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// laneType returns the type in which a scalar type's values travel.
func (v *vectorizer) laneType(t nodes.Type) nodes.Type {
	if t.IsInt() && t.Width() > v.width {
		return nodes.IntType(v.width)
	}
	return t
}

// vector returns a number's values on the step's trips: their low bits, if the lanes are narrower.
func (s *step) vector(n nodes.ID) nodes.ID {
	value, ok := s.values[n]
	if !ok {
		t := s.Type(n)
		if value = s.lanewise(n); s.err != nil {
			value = s.Const(s.laneType(t).Vector(s.lanes), 0)
		}
		s.values[n] = value
	}
	return value
}

func (s *step) lanewise(n nodes.ID) nodes.ID {
	op, t := s.Op(n), s.laneType(s.Type(n))
	switch {
	case s.err != nil:
		return nodes.None
	case !nodes.Numbers.Has(t) || t.IsVector() || t.Width() > s.width:
		s.refuse("it computes with values of type " + t.String())
		return nodes.None
	case !s.variant(n):
		return s.invariant(s.first(n))
	case slices.Contains(s.body.delayed, n):
		return s.previous(n)
	case s.running[n] != runningSum{}:
		return s.sumSoFar(n)
	case s.isPhi(n):
		return s.induction(n)
	case op == nodes.Load: // Of the trip before, for a delayed phi, or ahead of its turn, for a running sum.
		if s.body.stores && !s.looksBack {
			s.refuse("it stores a sum before it loads the next term")
		}
		return s.load(s.body.accessAt(n))
	}
	args := slices.Clone(s.Args(n))
	switch op {
	case nodes.Pi:
		return s.vector(args[0])
	case nodes.Phi:
		return s.vector(s.selectByPath(n, args))
	case nodes.Select:
		return s.choose(s.mask(args[0]), s.vector(args[1]), s.vector(args[2]))
	case nodes.SignExtend, nodes.ZeroExtend, nodes.Narrow:
		if s.Type(args[0]) == nodes.Bool {
			one := s.Const(t.Vector(s.lanes), 1)
			if op == nodes.SignExtend {
				one = s.like(one, -1)
			}
			return s.choose(s.mask(args[0]), one, s.like(one, 0))
		}
		// A counter that is never negative does not wrap, so it can count in the wider type.
		if phi := s.WithoutPi(args[0]); op != nodes.Narrow && s.isPhi(phi) && s.Type(phi) == nodes.I32 && s.Stamp(phi).Min() >= 0 {
			if stride, ok := s.stride(phi, s.constantStep); ok {
				return s.progression(s.widen(s.first(phi), true), s.i64(stride))
			}
		}
		return s.resize(s.vector(args[0]), t, op == nodes.SignExtend)
	}
	if op = s.opOnLowBits(n); op == nodes.Invalid {
		s.refuse("it needs more bits than the lanes have")
		return nodes.None
	}
	if s.Is(n, nodes.Divides) && t.IsInt() {
		if !s.hasReciprocal(n) || t != nodes.I32 {
			s.refuse("it divides by a variable, or in 64 bits")
			return nodes.None
		}
		return s.divide(op, s.vector(args[0]), s.first(args[1]))
	}
	if !s.Floats(n) || s.Info(n).Shape == nodes.Irregular || op >= nodes.NumBuiltinOps {
		s.refuse("it has a " + s.Info(n).Name)
		return nodes.None
	}
	for i, arg := range args {
		args[i] = s.vector(arg)
	}
	return s.Make(nodes.Spec{Op: op, Type: t.Vector(s.lanes), Pos: s.Pos(n)}, args...)
}

func (v *vectorizer) invariant(scalar nodes.ID) nodes.ID {
	if t := v.Type(scalar); t.IsInt() {
		scalar = v.resize(scalar, v.laneType(t), false)
	}
	return v.spread(scalar, v.lanes)
}

func (s *step) induction(phi nodes.ID) nodes.ID {
	step := s.gate.step(phi)
	if step == nodes.None {
		s.refuse("a trip uses a value that the one before it computed")
		return nodes.None
	}
	return s.progression(s.first(phi), s.first(step))
}

// progression returns first + step*trip. The steps of a round share the part that is not constant.
func (s *step) progression(first, step nodes.ID) nodes.ID {
	trips := s.table(s.laneType(s.Type(first)).Vector(s.lanes), func(lane int) int64 { return int64(s.offset + s.tripOfLane(lane)) })
	return s.op(nodes.Add, s.invariant(s.advanced(first, step, s.start)), s.op(nodes.Mul, s.invariant(step), trips))
}

// opOnLowBits returns the op that gives the low bits of n from those of its
// arguments, or Invalid.
func (s *step) opOnLowBits(n nodes.ID) nodes.Op {
	op, args := s.Op(n), s.Args(n)
	truncated := func(x nodes.ID) bool { return s.laneType(s.Type(x)) != s.Type(x) }
	if !truncated(n) && !slices.ContainsFunc(args, truncated) {
		return op
	}
	smallCount := func() bool { return s.Stamp(args[1]).UMax() < uint64(s.width) }
	switch op {
	case nodes.Add, nodes.Sub, nodes.Mul, nodes.Neg, nodes.And, nodes.Or, nodes.Xor, nodes.Not:
		return op
	case nodes.Shl:
		return opIf(smallCount(), op)
	case nodes.Shr, nodes.UShr:
		if op == nodes.Shr && s.fit(true, args[0]) {
			return opIf(smallCount(), op)
		}
		return opIf(smallCount() && s.fit(false, args[0]), nodes.UShr)
	case nodes.Abs, nodes.IntToFloat:
		return opIf(s.fit(true, args[0]), op)
	case nodes.PopCount:
		return opIf(s.fit(false, args[0]), op)
	case nodes.Min, nodes.Max, nodes.Lt, nodes.UMin, nodes.UMax, nodes.Below, nodes.Eq:
		// Sign extension keeps both orders; zero extension makes both the unsigned one.
		if s.fit(true, args...) || s.staysDistinct(n) {
			return op
		}
		return opIf(s.fit(false, args...), unsignedForm(op))
	}
	return nodes.Invalid
}

func opIf(possible bool, op nodes.Op) nodes.Op {
	if possible {
		return op
	}
	return nodes.Invalid
}

func unsignedForm(op nodes.Op) nodes.Op {
	switch op {
	case nodes.Min:
		return nodes.UMin
	case nodes.Max:
		return nodes.UMax
	case nodes.Lt:
		return nodes.Below
	}
	return op
}

// laneRange returns the values of a type that survive in the lanes.
func (v *vectorizer) laneRange(t nodes.Type, signed bool) stamp.Stamp {
	if signed {
		return stamp.SignExtend(stamp.Int(v.width), t.Width())
	}
	return stamp.ZeroExtend(stamp.Int(v.width), t.Width())
}

// fit reports whether integers survive in the lanes. If the variant ones do, the
// gate checks the invariants: a key that is compared with bytes is mostly a byte.
func (v *vectorizer) fit(signed bool, values ...nodes.ID) bool {
	t := v.Type(values[0])
	fitting := v.laneRange(t, signed)
	if slices.ContainsFunc(values, func(n nodes.ID) bool {
		return !fitting.Covers(v.Stamp(n)) && (v.variant(n) || v.Op(n) == nodes.Const || v.width >= 32)
	}) {
		return false
	}
	for _, n := range values {
		if !fitting.Covers(v.Stamp(n)) && !slices.Contains(v.fitted, fitted{n, signed}) {
			value := v.first(n)
			v.require(v.test(nodes.Eq, value, v.resize(v.resize(value, nodes.IntType(v.width), false), t, signed)))
			v.fitted = append(v.fitted, fitted{n, signed})
		}
	}
	return true
}

// fitted is an invariant that the gate checks for surviving in the lanes.
type fitted struct {
	value  nodes.ID
	signed bool
}

// staysDistinct reports whether x < c, unsigned, or x == c, comes out the same
// on the low bits, because no value of x wraps round onto one that passes.
func (v *vectorizer) staysDistinct(compare nodes.ID) bool {
	limit, constant := v.Constant(v.Arg(compare, 1))
	x, size := v.Stamp(v.Arg(compare, 0)), int64(1)<<v.width
	c := v.Type(v.Arg(compare, 1)).Signed(limit)
	switch op := v.Op(compare); {
	case !constant || c <= -size || c >= size:
		return false
	case op == nodes.Below:
		return c >= 0 && x.Min() >= c-size && x.Max() < size
	default:
		return op == nodes.Eq && x.Min() > c-size && x.Max() < c+size
	}
}

// mask returns a condition's values on the step's trips.
func (s *step) mask(n nodes.ID) nodes.ID {
	mask, ok := s.values[n]
	if !ok {
		if mask = s.lanewiseMask(n); s.err != nil {
			mask = s.Const(s.maskType(), 0)
		}
		s.values[n] = mask
	}
	return mask
}

func (v *vectorizer) maskType() nodes.Type { return nodes.IntType(v.width).Vector(v.lanes).Mask() }

func (s *step) lanewiseMask(n nodes.ID) nodes.ID {
	if !s.variant(n) {
		flag := s.spread(s.resize(s.first(n), nodes.IntType(s.width), true), s.lanes)
		return s.test(nodes.Lt, flag, s.like(flag, 0))
	}
	args := slices.Clone(s.Args(n))
	switch op := s.Op(n); {
	case s.isPhi(n):
		s.refuse("a trip uses a condition that the one before it computed")
	case op == nodes.Pi:
		return s.mask(args[0])
	case op == nodes.Phi:
		return s.mask(s.selectByPath(n, args))
	case op == nodes.Not:
		return s.not(s.mask(args[0]))
	case op == nodes.And, op == nodes.Or, op == nodes.Xor:
		return s.combine(op, s.mask(args[0]), s.mask(args[1]))
	case op == nodes.Select:
		condition := s.mask(args[0])
		return s.combine(nodes.Or, s.both(condition, s.mask(args[1])), s.both(s.not(condition), s.mask(args[2])))
	case op == nodes.Narrow:
		value := s.vector(args[0])
		return s.not(s.test(nodes.Eq, s.op(nodes.And, value, s.like(value, 1)), s.like(value, 0)))
	case op == nodes.Eq && s.Type(args[0]) == nodes.Bool:
		return s.not(s.combine(nodes.Xor, s.mask(args[0]), s.mask(args[1])))
	case op != nodes.Eq && op != nodes.Lt && op != nodes.Le && op != nodes.Below:
		s.refuse("it has a " + s.Info(n).Name)
	case s.Type(args[0]) == nodes.Ref:
		s.refuse("it compares references")
	default:
		if op = s.opOnLowBits(n); op != nodes.Invalid {
			x, y := s.vector(args[0]), s.vector(args[1])
			return s.Make(nodes.Spec{Op: op, Type: s.Type(x).Mask(), Pos: s.Pos(n)}, x, y)
		}
		s.refuse("it needs more bits than the lanes have")
	}
	return nodes.None
}
