package rules

import (
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func orderingRule() *Rewrite {
	bit := ZeroExtend(q)
	return Rule("ordering-table", Select(p, u, v)).
		Also(And(p, q), Or(p, q), Xor(p, q), Sub(bit, y), Add(bit, y), Or(bit, y), Sub(y, bit), UShr(x, topBit), Shr(x, topBit),
			Neg(Select(p, a, b)), Eq(Select(p, a, b), c), Lt(Select(p, a, b), c), Eq(Sub(bit, y), c), Lt(Sub(bit, y), c)).BeforeLowering().
		Examples(func() []*Term {
			integer := func(t *Term) *Term { return As(Int32s, t) }
			return []*Term{
				Or(Lt(a, b), Eq(a, b)), And(Not(Below(a, b)), Ne(a, b)), Xor(Lt(a, b), Lt(b, a)), Or(Lt(f, g), Eq(f, g)),
				And(Not(Lt(f, g)), Le(f, g)), Or(Lt(x, c), Eq(x, c)), Select(Lt(a, b), a, Select(Eq(a, b), a, b)),
				integer(Sub(ZeroExtend(Lt(b, a)), ZeroExtend(Lt(a, b)))),
				integer(Select(Eq(a, b), zero, Select(Below(a, b), minusOne, one))),
				UShr(integer(Select(Lt(a, b), minusOne, ZeroExtend(Ne(a, b)))), topBit),
				Select(negative, minusOne, Like(x, ZeroExtend(Ne(x, zero)))), Sub(ZeroExtend(Not(Lt(x, one))), signBit),
			}
		}).
		Do("the lightest form, if it depends only on how two values compare", simplifyByOrdering)
}

// The ways in which two values can compare, as bits of a set.
const (
	less = 1 << iota
	equal
	greater
	unordered
	numOutcomes = 4
)

const maxOrderingNodes = 12

// outcomes is the value of an expression for each way in which two values can compare.
type outcomes [numOutcomes]struct {
	node nodes.ID // None for a constant
	bits uint64
}

// orderingTable evaluates expressions over the comparisons of x with y, which may be a constant.
type orderingTable struct {
	nodes.View
	x, y        nodes.ID // y is None for the constant
	pivot       uint64
	less        nodes.Op // Lt or Below, once a comparison has told
	comparisons int
	budget      int
	weight      int
}

func isComparison(op nodes.Op) bool {
	return op == nodes.Eq || op == nodes.Lt || op == nodes.Le || op == nodes.Below
}

func simplifyByOrdering(s nodes.Scratch, m Match) nodes.ID {
	test := firstComparison(s.View, m.Root)
	if test == nodes.None || s.Type(s.Arg(test, 0)) == nodes.Ref || s.Type(s.Arg(test, 0)) == nodes.Bool {
		return m.Root
	}
	first := orderingTable{View: s.View, x: s.Arg(test, 0), y: s.Arg(test, 1), budget: maxOrderingNodes}
	pivots := uint64(1)
	if limit, ok := s.Constant(first.y); ok && s.Type(first.y).IsInt() {
		first.y, first.pivot = nodes.None, limit
		if s.Op(test) != nodes.Eq {
			pivots = 2 // x < c also says how x compares with c - 1
		}
	}
	for i := range pivots {
		table := first
		table.pivot = s.Type(first.x).Truncate(first.pivot - i)
		values := table.evaluate(m.Root)
		if table.comparisons < 2 {
			continue
		}
		d := draft{s: s, t: s.Type(m.Root)}
		if answer := table.build(&d, values); answer != nodes.None && d.weight < table.weight {
			return answer
		}
	}
	return m.Root
}

// firstComparison follows one path down from the root to a comparison, or returns None.
func firstComparison(v nodes.View, n nodes.ID) nodes.ID {
	const maxDepth = 5
	for range maxDepth {
		if !combinesOutcomes(v.Op(n)) {
			break
		}
		isSum := v.Op(n) == nodes.Add || v.Op(n) == nodes.Sub || v.Op(n) == nodes.Or && v.Type(n) != nodes.Bool
		if isSum && v.Op(v.Arg(n, 0)) != nodes.ZeroExtend {
			n = v.Arg(n, 1)
		} else {
			n = v.Arg(n, 0)
		}
		if isComparison(v.Op(n)) {
			return n
		}
	}
	return nodes.None
}

func (o *orderingTable) possible() int {
	if o.Type(o.x).IsFloat() {
		return less | equal | greater | unordered
	}
	return less | equal | greater
}

func (o *orderingTable) evaluate(n nodes.ID) (values outcomes) {
	if holds, ok := o.holdsWhen(n, o.Op(n)); ok {
		return o.truthValues(n, holds, 1)
	}
	t := o.Type(n)
	switch op := o.Op(n); {
	case (op == nodes.Shr || op == nodes.UShr) && o.Arg(n, 0) == o.x && hasConstant(o.View, n, op, uint64(t.Width()-1)):
		if holds, ok := o.lessThanConstant(nodes.Lt, 0); ok && op == nodes.Shr {
			return o.truthValues(n, holds, ones(t.Width()))
		} else if ok {
			return o.truthValues(n, holds, 1)
		}
	case o.budget > 0 && n != o.x && n != o.y && combinesOutcomes(op):
		return o.combine(n)
	}
	for i := range values {
		if bits, ok := o.Constant(n); ok {
			values[i].bits = bits
		} else {
			values[i].node = n
		}
	}
	return values
}

func combinesOutcomes(op nodes.Op) bool {
	switch op {
	case nodes.Select, nodes.ZeroExtend, nodes.SignExtend, nodes.Narrow, nodes.Add, nodes.Sub, nodes.Neg, nodes.Shr, nodes.UShr:
		return true
	}
	return isGate(op) || isComparison(op)
}

func (o *orderingTable) truthValues(n nodes.ID, holds int, whenTrue uint64) (values outcomes) {
	o.comparisons++
	o.weight += weightOf(o.View, n)
	for i := range values {
		values[i].bits = uint64(holds>>i&1) * whenTrue
	}
	return values
}

// combine applies n's op to the outcomes of its operands. If it cannot, n stands for itself.
func (o *orderingTable) combine(n nodes.ID) (values outcomes) {
	before := *o
	o.budget--
	o.weight += weightOf(o.View, n)
	var operands [3]outcomes
	isSelect, known := o.Op(n) == nodes.Select, true
	for j := 0; j < o.NumArgs(n) && known; j++ {
		operands[j] = o.evaluate(o.Arg(n, j))
		for i := range values {
			known = known && (operands[j][i].node == nodes.None || isSelect && j > 0)
		}
	}
	for i := range values {
		switch {
		case !known:
			values[i].node = n
		case isSelect:
			values[i] = operands[2-operands[0][i].bits][i]
		default:
			args := [3]uint64{operands[0][i].bits, operands[1][i].bits}
			values[i].bits, _ = o.Info(n).Fold(o.Type(n), o.Type(o.Arg(n, 0)), args)
		}
	}
	if !known {
		before.budget = o.budget
		*o = before
	}
	return values
}

// holdsWhen returns the outcomes for which n is true, if it is a comparison of x with y.
func (o *orderingTable) holdsWhen(n nodes.ID, op nodes.Op) (holds int, ok bool) {
	if !isComparison(op) {
		return 0, false
	}
	left, right := o.Arg(n, 0), o.Arg(n, 1)
	if limit, isConstant := o.Constant(right); isConstant && o.y == nodes.None && left == o.x {
		if op == nodes.Eq {
			return equal, limit == o.pivot
		}
		return o.lessThanConstant(op, limit)
	}
	switch {
	case left == o.x && right == o.y && left != right:
		holds = less
	case left == o.y && right == o.x && left != right:
		holds = greater
	default:
		return 0, false
	}
	switch op {
	case nodes.Eq:
		return equal, true
	case nodes.Le:
		return holds | equal, true
	}
	return holds, o.ordersBy(op)
}

func (o *orderingTable) lessThanConstant(op nodes.Op, limit uint64) (holds int, ok bool) {
	t, least := o.Type(o.x), uint64(0)
	if op == nodes.Lt {
		least = 1 << (t.Width() - 1)
	}
	switch {
	case o.y != nodes.None:
	case limit == o.pivot:
		return less, o.ordersBy(op)
	case limit == t.Truncate(o.pivot+1) && limit != least:
		return less | equal, o.ordersBy(op)
	}
	return 0, false
}

// ordersBy reports whether all comparisons so far are signed, or all unsigned.
func (o *orderingTable) ordersBy(op nodes.Op) bool {
	if o.less == nodes.Invalid {
		o.less = op
	}
	return o.less == op
}

// build drafts an expression with the given outcomes, or returns None.
func (o *orderingTable) build(d *draft, values outcomes) nodes.ID {
	value := func(i int) nodes.ID {
		if values[i].node == nodes.None {
			return d.constant(values[i].bits)
		}
		return values[i].node
	}
	// Where two integers are equal, either stands for the other.
	isFloat := o.Type(o.x).IsFloat()
	if isOperand := func(i int) bool { return o.isOperand(values, i, d.t) }; !isFloat && isOperand(1) {
		if isOperand(0) {
			values[1] = values[0]
		} else if isOperand(2) {
			values[1] = values[2]
		}
	}
	asFirst, other := 0, 0
	for i := range values {
		if values[i] == values[0] {
			asFirst |= 1 << i & o.possible()
		} else if other == 0 && o.possible()>>i&1 != 0 {
			other = i
		} else if o.possible()>>i&1 != 0 && values[i] != values[other] {
			return o.threeWay(d, values)
		}
	}
	if other == 0 {
		return value(0)
	}
	if d.t == nodes.Bool && values[0].node == nodes.None && values[other].node == nodes.None {
		return o.test(d, asFirst^o.possible()*int(values[other].bits))
	}
	if test := o.test(d, asFirst); test != nodes.None {
		return d.op(nodes.Select, test, value(0), value(other))
	}
	return nodes.None
}

func (o *orderingTable) isOperand(values outcomes, i int, t nodes.Type) bool {
	if values[i].node == nodes.None {
		return o.y == nodes.None && t == o.Type(o.x) && values[i].bits == o.pivot
	}
	return values[i].node == o.x || values[i].node == o.y
}

// threeWay drafts the comparison of integers that gives -1, 0 or 1, if that is what the outcomes are.
func (o *orderingTable) threeWay(d *draft, values outcomes) nodes.ID {
	constant := values[0].node == nodes.None && values[1].node == nodes.None && values[2].node == nodes.None
	first, last := d.t.Signed(values[0].bits), d.t.Signed(values[2].bits)
	if !constant || !d.t.IsInt() || o.Type(o.x).IsFloat() || values[1].bits != 0 || first != -last || first != 1 && last != 1 {
		return nodes.None
	}
	if t := o.Type(o.x); o.y == nodes.None && o.pivot == 0 && o.less == nodes.Lt && last == 1 && t.Width() >= d.t.Width() {
		mask := d.resized(d.typed(nodes.Shr, t, o.x, d.s.Const(t, uint64(t.Width()-1))))
		return d.op(nodes.Select, d.typed(nodes.Lt, nodes.Bool, o.x, d.s.Const(t, 1)), mask, d.constant(1))
	}
	negative := less
	if last < 0 {
		negative = greater
	}
	return d.op(nodes.Select, o.test(d, negative), d.constant(^uint64(0)), d.op(nodes.ZeroExtend, o.test(d, less|greater)))
}

// test drafts the condition that the outcome is in a set. It returns None if no single comparison says that.
func (o *orderingTable) test(d *draft, set int) nodes.ID {
	y := o.y
	if y == nodes.None {
		y = d.s.Const(o.Type(o.x), o.pivot)
	}
	isFloat, lessOp := o.Type(o.x).IsFloat(), o.less
	if isFloat {
		lessOp = nodes.Lt
	}
	for _, negated := range [...]bool{false, true} {
		var test nodes.ID
		switch {
		case set == equal:
			test = d.typed(nodes.Eq, nodes.Bool, o.x, y)
		case set == less:
			test = d.typed(lessOp, nodes.Bool, o.x, y)
		case set == greater:
			test = d.typed(lessOp, nodes.Bool, y, o.x)
		case set == less|equal && isFloat:
			test = d.typed(nodes.Le, nodes.Bool, o.x, y)
		case set == greater|equal && isFloat:
			test = d.typed(nodes.Le, nodes.Bool, y, o.x)
		default:
			set ^= o.possible()
			continue
		}
		if negated {
			return d.typed(nodes.Not, nodes.Bool, test)
		}
		return test
	}
	return nodes.None
}
