package rules

import (
	"math/bits"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func linearFormRule() *Rewrite {
	return Rule("linear-form", Add(x, y)).Also(Sub(x, y)).BeforeLowering().
		Examples(func() []*Term {
			return []*Term{
				Sub(Add(a, x), Add(b, x)), Add(Sub(a, x), Add(x, b)), Sub(Sub(a, x), Sub(b, x)),
				Add(x, Add(x, Add(x, y))), Add(Mul(x, c), Mul(x, d)), Sub(Shl(x, Int(5)), x), Add(Not(Add(x, y)), x),
				Sub(Shl(Or(x, y), one), Xor(x, y)), Sub(Add(x, y), And(x, y)), Add(And(x, Not(y)), y),
				Sub(Add(x, y), Shl(And(x, y), one)), Sub(Or(x, c), And(x, c)), Sub(Or(Not(x), y), Xor(x, Not(y))),
			}
		}).
		Do("the sum of multiples with like terms collected", collectLinearForm)
}

const (
	maxTerms       = 8
	maxLinearNodes = 12
)

// linearForm is a constant plus multiples of nodes, modulo the width.
type linearForm struct {
	nodes.View
	t        nodes.Type
	constant uint64
	terms    [maxTerms]multiple
	count    int
	budget   int
	shared   bool // also look through nodes that have other users
	merged   bool // some node occurred twice
	full     bool
	saved    savings
}

type multiple struct {
	node   nodes.ID
	factor uint64
	dies   bool
}

func isLinear(v nodes.View, n nodes.ID) bool {
	switch v.Op(n) {
	case nodes.Add, nodes.Sub, nodes.Neg, nodes.Not:
		return true
	case nodes.Mul, nodes.Shl:
		return v.Op(v.Arg(n, 1)) == nodes.Const
	}
	return false
}

func isBitwise(op nodes.Op) bool { return op == nodes.And || op == nodes.Or || op == nodes.Xor }

func collectLinearForm(s nodes.Scratch, m Match) nodes.ID {
	left, right := s.Arg(m.Root, 0), s.Arg(m.Root, 1)
	if s.Op(left) == nodes.Const || s.Op(right) == nodes.Const ||
		!isLinear(s.View, left) && !isLinear(s.View, right) && !isBitwise(s.Op(left)) && !isBitwise(s.Op(right)) {
		return m.Root
	}
	for _, shared := range [...]bool{false, true} {
		if !shared && s.Uses(m.Root) == 0 {
			continue
		}
		form := linearForm{View: s.View, t: s.Type(m.Root), budget: maxLinearNodes, shared: shared}
		form.expand(m.Root, 1, true)
		if form.merged && !form.full {
			d := draft{s: s, t: form.t}
			if sum := form.build(&d); form.saved.exceed(&d) {
				return sum
			}
		}
		if answer := form.withoutBitwise(s); answer != nodes.None {
			return answer
		}
	}
	return m.Root
}

// expand adds a multiple of a linear node by way of its operands.
func (l *linearForm) expand(n nodes.ID, factor uint64, dies bool) {
	l.budget--
	l.saved.add(l.View, n, dies)
	operand := func(i int, factor uint64) { l.add(l.Arg(n, i), factor, dies && diesWith(l.View, n, l.Arg(n, i))) }
	switch constant, _ := constantOperand(l.View, n); l.Op(n) {
	case nodes.Add:
		operand(0, factor)
		operand(1, factor)
	case nodes.Sub:
		operand(0, factor)
		operand(1, -factor)
	case nodes.Not:
		l.constant -= factor
		operand(0, -factor)
	case nodes.Neg:
		operand(0, -factor)
	case nodes.Mul:
		operand(0, factor*constant)
	case nodes.Shl:
		operand(0, factor<<constant)
	}
}

func (l *linearForm) add(n nodes.ID, factor uint64, dies bool) {
	if value, ok := l.Constant(n); ok {
		l.constant += factor * value
	} else if l.budget > 0 && (dies || l.shared) && isLinear(l.View, n) {
		l.expand(n, factor, dies)
	} else {
		l.addTerm(multiple{n, factor, dies})
	}
}

func (l *linearForm) addTerm(term multiple) {
	for i := range l.terms[:l.count] {
		if l.terms[i].node == term.node {
			l.terms[i].factor += term.factor
			l.merged = true
			return
		}
	}
	if l.count == maxTerms {
		l.full = true
		return
	}
	l.terms[l.count] = term
	l.count++
}

// build drafts the sum: first what is added, then what is subtracted, and the constant where it is free.
func (l *linearForm) build(d *draft) nodes.ID {
	sum, constant := nodes.None, l.t.Truncate(l.constant)
	for _, subtract := range [...]bool{false, true} {
		for _, term := range l.terms[:l.count] {
			factor := l.t.Truncate(term.factor)
			if factor == 0 || subtract != (l.t.Signed(factor) < 0) {
				continue
			}
			if subtract && sum == nodes.None && constant != 0 {
				sum, constant = d.constant(constant), 0
			}
			switch {
			case sum == nodes.None:
				sum = d.times(term.node, factor)
			case subtract:
				sum = d.op(nodes.Sub, sum, d.times(term.node, l.t.Truncate(-factor)))
			default:
				sum = d.op(nodes.Add, sum, d.times(term.node, factor))
			}
		}
	}
	switch {
	case sum == nodes.None:
		return d.constant(constant)
	case constant != 0:
		return d.with(nodes.Add, sum, constant)
	}
	return sum
}

func (d *draft) times(x nodes.ID, factor uint64) nodes.ID {
	switch {
	case factor == 1:
		return x
	case factor == ones(d.t.Width()):
		return d.op(nodes.Neg, x)
	case factor&(factor-1) == 0:
		return d.with(nodes.Shl, x, uint64(bits.TrailingZeros64(factor)))
	}
	return d.with(nodes.Mul, x, factor)
}

// bitwiseOperands returns the operands of a bitwise node without their complements, and its truth table:
// bit 0 for neither operand set, bit 1 for only the first, bit 2 for only the second and bit 3 for both.
func bitwiseOperands(v nodes.View, n nodes.ID) (operands [2]nodes.ID, table uint64) {
	columns := [2]uint64{0b1010, 0b1100}
	for i := range operands {
		if operands[i] = v.Arg(n, i); v.Op(operands[i]) == nodes.Not {
			operands[i], columns[i] = v.Arg(operands[i], 0), ^columns[i]
		}
	}
	if operands[0] > operands[1] {
		operands[0], operands[1] = operands[1], operands[0]
		columns[0], columns[1] = columns[0]^0b0110, columns[1]^0b0110
	}
	return operands, applyBitwise(v.Op(n), columns[0], columns[1])
}

// withoutBitwise simplifies a sum with bitwise functions of two values x and y in it. Each such function is a
// linear form of x, y and x & y, so the sum needs one of them at most. It returns None if that gains nothing.
func (l *linearForm) withoutBitwise(s nodes.Scratch) nodes.ID {
	pair, found := l.recurringPair()
	if !found {
		return nodes.None
	}
	var ofX, ofY, ofBoth uint64
	for i := range l.terms[:l.count] {
		term := &l.terms[i]
		if !isBitwise(l.Op(term.node)) {
			continue
		}
		if operands, table := bitwiseOperands(l.View, term.node); operands == pair {
			neither, onlyX, onlyY, both := table&1, table>>1&1, table>>2&1, table>>3&1
			l.constant -= term.factor * neither
			ofX += term.factor * (onlyX - neither)
			ofY += term.factor * (onlyY - neither)
			ofBoth += term.factor * (both - onlyX - onlyY + neither)
			term.factor = 0
			l.saved.add(l.View, term.node, term.dies)
		}
	}
	for _, kept := range keptFunctions {
		factor := l.t.Signed(ofBoth) / kept.both
		if factor*kept.both != l.t.Signed(ofBoth) {
			continue
		}
		trial, d := *l, draft{s: s, t: l.t}
		trial.add(pair[0], ofX-uint64(factor)*kept.x, false)
		trial.add(pair[1], ofY-uint64(factor)*kept.y, false)
		if factor != 0 {
			operands := pair
			if kept.complemented >= 0 {
				operands[kept.complemented] = d.op(nodes.Not, pair[kept.complemented])
			}
			trial.addTerm(multiple{node: d.op(kept.op, operands[0], operands[1]), factor: uint64(factor)})
		}
		if sum := trial.build(&d); !trial.full && l.saved.exceed(&d) {
			return sum
		}
	}
	return nodes.None
}

// keptFunctions gives bitwise functions as multiples of x, y and x & y.
var keptFunctions = [...]struct {
	op           nodes.Op
	complemented int // which operand, or -1
	x, y         uint64
	both         int64
}{
	{nodes.And, -1, 0, 0, 1}, {nodes.Or, -1, 1, 1, -1}, {nodes.Xor, -1, 1, 1, -2},
	{nodes.And, 1, 1, 0, -1}, {nodes.And, 0, 0, 1, -1},
}

// recurringPair returns the operands of a bitwise term, of which one is a term too or both are in another term.
func (l *linearForm) recurringPair() (pair [2]nodes.ID, found bool) {
	terms := l.terms[:l.count]
	for _, term := range terms {
		if l.full || !isBitwise(l.Op(term.node)) {
			continue
		}
		pair, _ = bitwiseOperands(l.View, term.node)
		for _, other := range terms {
			if other.node == pair[0] || other.node == pair[1] {
				return pair, true
			}
			if other.node != term.node && isBitwise(l.Op(other.node)) {
				if operands, _ := bitwiseOperands(l.View, other.node); operands == pair {
					return pair, true
				}
			}
		}
	}
	return pair, false
}
