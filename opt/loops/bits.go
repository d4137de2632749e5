package loops

import (
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// drain describes a phi that loses bits on each trip: by a shift of a constant
// count, or its lowest set bit if op is And.
type drain struct {
	phi   nodes.ID
	op    nodes.Op
	count int64
	// nonNegative tells that the shift is a signed one, or a division, which acts
	// as described only on values that are not negative.
	nonNegative bool
}

func (c *closer) drainOf(phi nodes.ID) (drain, bool) {
	t, next := c.Type(phi), c.WithoutPi(c.next(phi))
	if !c.isPhi(phi) || !t.IsInt() || t.IsVector() || c.NumArgs(next) != 2 {
		return drain{}, false
	}
	var unpinned nodes.Substitution
	c.valuesAt(&unpinned, c.phis)
	next = c.apply(&unpinned, next)
	lowest := c.op(nodes.And, phi, c.op(nodes.Neg, phi))
	if next == c.op(nodes.And, phi, c.plus(phi, -1)) || next == c.op(nodes.Sub, phi, lowest) || next == c.op(nodes.Xor, phi, lowest) {
		return drain{phi: phi, op: nodes.And}, true
	}
	if c.NumArgs(next) != 2 || c.Arg(next, 0) != phi || c.Op(c.Arg(next, 1)) != nodes.Const {
		return drain{}, false
	}
	operand := c.Aux(c.Arg(next, 1))
	d := drain{phi: phi, op: nodes.UShr, count: int64(operand) & int64(t.Width()-1)}
	switch op := c.Op(next); op {
	case nodes.UShr, nodes.Shl:
		d.op = op
	case nodes.Shr:
		d.nonNegative = true
	case nodes.Mul, nodes.Div, nodes.UDiv:
		d.count, d.nonNegative = int64(bits.TrailingZeros64(operand)), op == nodes.Div
		if op == nodes.Mul {
			d.op = nodes.Shl
		}
		if t.Signed(operand) < 0 || bits.OnesCount64(operand) != 1 {
			return d, false
		}
	default:
		return d, false
	}
	return d, d.count > 0
}

// watch is a loop's test, read as: go on while any, or none, of a value's bits in a mask is set.
type watch struct {
	value    nodes.ID
	mask     uint64
	whileSet bool
	// positive adds that the loop goes on only if the value is not negative.
	positive bool
}

func (c *closer) watchOf(t test) (watch, bool) {
	op := c.Op(t.condition)
	if op != nodes.Eq && op != nodes.Lt && op != nodes.Below {
		return watch{}, false
	}
	a, b := c.Arg(t.condition, 0), c.Arg(t.condition, 1)
	typ := c.Type(a)
	limit, constant := c.Constant(b)
	w := watch{value: c.WithoutPi(a), whileSet: !t.stays}
	if !constant && op != nodes.Eq { // c < x is !(x < c+1).
		limit, constant = c.Constant(a)
		limit, w.value, w.whileSet = typ.Truncate(limit+1), c.WithoutPi(b), t.stays
		constant = constant && (op == nodes.Lt && typ.Signed(limit) != typ.Stamp().Min() || op == nodes.Below && limit != 0)
	}
	switch {
	case !constant || !typ.IsInt():
		return w, false
	case op == nodes.Eq && limit == 0:
		w.mask = typ.Stamp().UMax()
		if c.Op(w.value) == nodes.And && c.Op(c.Arg(w.value, 1)) == nodes.Const {
			w.value, w.mask = c.WithoutPi(c.Arg(w.value, 0)), c.Aux(c.Arg(w.value, 1))
		}
	case op == nodes.Lt && limit == 0:
		w.mask, w.whileSet = 1<<(typ.Width()-1), !w.whileSet
	case op != nodes.Eq && bits.OnesCount64(limit) == 1 && typ.Signed(limit) > 0 && w.whileSet:
		w.mask, w.positive = typ.Truncate(-limit), op == nodes.Lt
	default:
		return w, false
	}
	return w, true
}

// bitTrips counts the trips of a loop that drains a value until its test fails.
func (c *closer) bitTrips(t test) (trips, ends nodes.ID) {
	w, ok := c.watchOf(t)
	if !ok {
		return nodes.None, nodes.None
	}
	for _, phi := range c.phis {
		if w.value != phi && w.value != c.WithoutPi(c.next(phi)) {
			continue
		}
		if d, ok := c.drainOf(phi); ok {
			return c.drainTrips(d, w, c.apply(&c.first, w.value))
		}
	}
	return nodes.None, nodes.None
}

func (c *closer) drainTrips(d drain, w watch, x nodes.ID) (trips, ends nodes.ID) {
	t, zero := c.Type(x), c.like(x, 0)
	width, all := int64(t.Width()), t.Stamp().UMax()
	ends = c.Const(nodes.Bool, 1)
	if w.positive && d.op == nodes.Shl { // The highest one stops at the sign.
		if d.count != 1 || w.mask != all {
			return nodes.None, nodes.None
		}
		return c.choose(c.test(nodes.Eq, x, zero), zero, c.op(nodes.LeadingZeros, x)), ends
	} else if w.positive {
		x = c.op(nodes.Max, x, zero)
	} else if d.nonNegative && w.whileSet {
		ends = c.not(c.test(nodes.Lt, c.initial(d.phi), zero))
	}
	low, high := int64(bits.TrailingZeros64(w.mask)), width-int64(bits.Len64(w.mask))
	// shifts counts the trips that move out a number of bits, or all but a part of a trip's.
	shifts := func(count nodes.ID, extra int64) nodes.ID {
		return c.op(nodes.UDiv, c.plus(count, extra), c.like(x, d.count))
	}
	length := func(op nodes.Op, spare int64) nodes.ID {
		return shifts(c.op(nodes.Max, c.op(nodes.Sub, c.like(x, width-spare), c.op(op, x)), zero), d.count-1)
	}
	nonZero := c.not(c.test(nodes.Eq, x, zero))
	switch solid := bits.OnesCount64(w.mask) == int(width-low-high); {
	case !solid:
	case w.whileSet && d.op == nodes.And && w.mask == all:
		return c.op(nodes.PopCount, x), ends
	case w.whileSet && d.op == nodes.UShr && high == 0:
		return length(nodes.LeadingZeros, low), ends
	case w.whileSet && d.op == nodes.Shl && low == 0:
		return length(nodes.TrailingZeros, high), ends
	case w.whileSet && d.op == nodes.UShr && low == 0 && width-high == 1 && d.count == 1:
		return c.op(nodes.TrailingZeros, c.not(x)), ends
	case !w.whileSet && d.op == nodes.UShr && low == 0 && width-high == d.count:
		return shifts(c.op(nodes.TrailingZeros, x), 0), nonZero
	case !w.whileSet && d.op == nodes.Shl && high == 0 && width-low == d.count:
		return shifts(c.op(nodes.LeadingZeros, x), 0), nonZero
	}
	return nodes.None, nodes.None
}

// finalBits returns what is left of a drained phi, or None.
func (c *closer) finalBits(phi, trips nodes.ID) nodes.ID {
	d, ok := c.drainOf(phi)
	if !ok {
		return nodes.None
	}
	x, t := c.initial(phi), c.Type(phi)
	if d.op == nodes.And {
		switch w, ok := c.watchOf(c.exit); {
		case !ok || !w.whileSet || w.mask != t.Stamp().UMax() || c.search.node != nodes.None:
		case w.value == phi && w.positive:
			return c.op(nodes.Min, x, c.like(x, 0))
		case w.value == phi:
			return c.like(x, 0)
		case w.value == c.WithoutPi(c.next(phi)) && !w.positive: // The highest bit is left.
			return c.op(nodes.And, x, c.op(nodes.UShr, c.like(x, t.Stamp().Min()), c.op(nodes.LeadingZeros, x)))
		}
		return nodes.None
	}
	count, whole := c.shiftedOut(d, trips)
	switch op := c.Op(c.WithoutPi(c.next(phi))); op {
	case nodes.Shr:
		return c.op(nodes.Shr, x, c.op(nodes.UMin, count, c.like(x, int64(t.Width()-1))))
	case nodes.Div:
		rest := c.choose(whole, c.like(x, 0), c.op(nodes.UShr, c.op(nodes.Abs, x), count))
		return c.choose(c.test(nodes.Lt, x, c.like(x, 0)), c.op(nodes.Neg, rest), rest)
	}
	return c.choose(whole, c.like(x, 0), c.op(d.op, x, count))
}

// shiftedOut returns the bits that the trips shift out, and whether that is all of them.
func (c *closer) shiftedOut(d drain, trips nodes.ID) (count, whole nodes.ID) {
	t := c.Type(d.phi)
	enough := (int64(t.Width()) + d.count - 1) / d.count
	count = c.times(c.resize(c.op(nodes.UMin, trips, c.like(trips, enough)), t, false), d.count)
	return count, c.not(c.below(count, c.like(count, int64(t.Width()))))
}

// sumOfBits returns the sum of a term that is the next bit of some value on each trip, or None.
func (c *closer) sumOfBits(term, trips nodes.ID) nodes.ID {
	source, from, ok := c.bitOf(term, 6)
	if !ok {
		return nodes.None
	}
	t := c.Type(source)
	if d, drained := c.drainOf(source); drained && d.count == 1 && from.position == nodes.None {
		x, top := c.initial(source), int64(t.Width()-1)
		exact := !d.nonNegative || c.Op(c.WithoutPi(c.next(source))) == nodes.Shr && c.Stamp(trips).UMax() <= uint64(t.Width()) ||
			c.endsWhenEmpty(d)
		switch {
		case !exact:
		case c.endsWhenEmpty(d) && (d.op == nodes.UShr && from.bit == 0 || d.op == nodes.Shl && from.bit == top):
			if w, _ := c.watchOf(c.exit); w.positive {
				x = c.op(nodes.Max, x, c.like(x, 0))
			}
			return c.op(nodes.PopCount, x)
		case d.op == nodes.UShr && from.bit == 0:
			return c.op(nodes.PopCount, c.op(nodes.And, x, c.lowBits(d, trips)))
		case d.op == nodes.Shl && from.bit == top:
			return c.op(nodes.PopCount, c.op(nodes.And, x, c.op(nodes.BitReverse, c.lowBits(d, trips))))
		}
		return nodes.None
	}
	return c.sumOfChosenBits(source, from, trips)
}

func (c *closer) endsWhenEmpty(d drain) bool {
	w, ok := c.watchOf(c.exit)
	if !ok || c.search.node != nodes.None || w.positive && d.op == nodes.Shl {
		return false
	}
	return w.value == d.phi && w.whileSet && w.mask == c.Type(d.phi).Stamp().UMax()
}

func (c *closer) lowBits(d drain, trips nodes.ID) nodes.ID {
	count, whole := c.shiftedOut(d, trips)
	return c.choose(whole, c.like(count, -1), c.plus(c.op(nodes.Shl, c.like(count, 1), count), -1))
}

// sumOfChosenBits serves a constant number of trips that pick an invariant's bits by a counter.
func (c *closer) sumOfChosenBits(source nodes.ID, from bitChoice, trips nodes.ID) nodes.ID {
	if from.position == nodes.None || c.variant(source) {
		return nodes.None
	}
	width := uint64(c.Type(source).Width())
	first, stride, known := c.positions(from)
	count, counted := c.Constant(trips)
	if !known || !counted || count > width || from.byMask && count > bitsAhead(first, stride, width) {
		return nodes.None
	}
	mask := uint64(0)
	for i := range count {
		mask |= 1 << ((first + i*uint64(stride)) % width)
	}
	if uint64(bits.OnesCount64(mask)) != count {
		return nodes.None
	}
	return c.op(nodes.PopCount, c.op(nodes.And, source, c.Const(c.Type(source), mask)))
}

// positions returns the bit that a counter picks on the first trip, and how far it moves on each.
func (c *closer) positions(from bitChoice) (first uint64, stride int64, known bool) {
	position := from.position
	if from.byMask {
		return c.maskPositions(position)
	}
	for c.Op(position) == nodes.ZeroExtend || c.Op(position) == nodes.SignExtend { // Only the low bits count.
		position = c.Arg(position, 0)
	}
	if stride, known = c.stride(position, c.constantStep); !known || c.Type(position).Width() < 8 {
		return 0, 0, false
	}
	first, known = c.Constant(c.apply(&c.first, position))
	return first, stride, known
}

// bitChoice names a bit by a constant, or by a node if position is not None.
type bitChoice struct {
	bit      int64
	position nodes.ID
	byMask   bool // position is not the bit's number, but a phi that may hold the bit alone
}

// bitOf reads n, which is 0 or 1, as one bit of a source.
func (c *closer) bitOf(n nodes.ID, depth int) (source nodes.ID, from bitChoice, ok bool) {
	n = c.WithoutPi(n)
	t := c.Type(n)
	if depth == 0 || c.NumArgs(n) == 0 || !c.Floats(n) || !stamp.Unsigned(t.Width(), 0, 1).Covers(c.Stamp(n)) {
		return nodes.None, from, false
	}
	a, b := c.WithoutPi(c.Arg(n, 0)), c.Arg(n, c.NumArgs(n)-1)
	operand, constant := c.Constant(b)
	switch c.Op(n) {
	case nodes.ZeroExtend, nodes.Narrow:
		if t == nodes.Bool {
			return c.lowBitOf(a)
		}
		return c.bitOf(a, depth-1)
	case nodes.Select:
		if c.Arg(n, 1) == c.like(n, 1) && b == c.like(n, 0) {
			return c.bitOf(a, depth-1)
		} else if c.Arg(n, 1) == c.like(n, 0) && b == c.like(n, 1) {
			return c.bitOf(c.not(a), depth-1)
		}
	case nodes.And:
		if constant && operand == 1 {
			return c.lowBitOf(a)
		}
	case nodes.UShr:
		return a, bitChoice{bit: int64(operand)}, constant && operand == uint64(t.Width()-1)
	case nodes.Lt:
		return a, bitChoice{bit: int64(c.Type(a).Width() - 1)}, constant && operand == 0 && c.Type(a).IsInt()
	case nodes.Not:
		if c.Op(a) == nodes.Eq && c.Op(c.Arg(a, 0)) == nodes.And && c.Arg(a, 1) == c.like(c.Arg(a, 1), 0) {
			return c.testedBit(c.Arg(a, 0))
		}
	}
	return nodes.None, from, false
}

func (c *closer) lowBitOf(n nodes.ID) (nodes.ID, bitChoice, bool) {
	switch n = c.WithoutPi(n); c.Op(n) {
	case nodes.Narrow:
		return c.lowBitOf(c.Arg(n, 0))
	case nodes.Shr, nodes.UShr:
		return c.WithoutPi(c.Arg(n, 0)), bitChoice{position: c.Arg(n, 1)}, true
	}
	return n, bitChoice{}, true
}

// testedBit reads x & mask, where the mask has one bit.
func (c *closer) testedBit(and nodes.ID) (nodes.ID, bitChoice, bool) {
	for side := range 2 {
		x, mask := c.WithoutPi(c.Arg(and, side)), c.Arg(and, 1-side)
		switch value, constant := c.Constant(mask); {
		case constant && value == 1:
			return c.lowBitOf(x)
		case constant && bits.OnesCount64(value) == 1:
			return x, bitChoice{bit: int64(bits.TrailingZeros64(value))}, true
		case c.Op(mask) == nodes.Shl && c.Arg(mask, 0) == c.like(mask, 1):
			return x, bitChoice{position: c.Arg(mask, 1)}, true
		case c.isPhi(c.WithoutPi(mask)) && !c.variant(x):
			return x, bitChoice{position: c.WithoutPi(mask), byMask: true}, true
		}
	}
	return nodes.None, bitChoice{}, false
}
