package rules

import (
	"sync"

	"github.com/goblet-jit/goblet/canon/internal/weight"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func truthTableRule() *Rewrite {
	return Rule("truth-table", And(x, y)).Also(Or(x, y), Xor(x, y)).
		Examples(func() []*Term {
			return []*Term{
				Or(And(a, Not(b)), And(Not(a), b)), And(a, And(a, b)), Or(And(a, b), Not(b)), Xor(Or(a, b), And(a, b)),
				And(Or(a, b), Not(And(a, b))), Xor(Xor(Xor(a, b), Xor(x, y)), Xor(a, x)),
				Or(And(x, a), And(Not(x), b)), Or(Or(And(a, b), And(a, x)), And(b, x)),
			}
		}).
		Do("the lightest expression with the same truth table", simplifyByTruthTable)
}

// A truth table has a bit for each assignment of the inputs, of which this is each one's own.
var inputColumns = [...]uint64{
	0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
}

const (
	maxBitwiseNodes = 12
	tabulatedInputs = 3
)

// circuit is a bitwise expression being read.
type circuit struct {
	nodes.View
	inputs       [len(inputColumns)]nodes.ID
	count        int
	budget       int
	shared       bool // also look through nodes that have other users
	repeat, full bool
	saved        savings
}

func isGate(op nodes.Op) bool { return isBitwise(op) || op == nodes.Not }

func applyBitwise(op nodes.Op, x, y uint64) uint64 {
	switch op {
	case nodes.And:
		return x & y
	case nodes.Or:
		return x | y
	}
	return x ^ y
}

func simplifyByTruthTable(s nodes.Scratch, m Match) nodes.ID {
	if !isGate(s.Op(s.Arg(m.Root, 0))) && !isGate(s.Op(s.Arg(m.Root, 1))) {
		return m.Root
	}
	for _, shared := range [...]bool{false, true} {
		if !shared && s.Uses(m.Root) == 0 {
			continue
		}
		c := circuit{View: s.View, budget: maxBitwiseNodes, shared: shared}
		table := c.gate(m.Root, true)
		if !c.repeat || c.full {
			continue
		}
		if small, inputs, ok := c.project(table); ok {
			d := draft{s: s, t: s.Type(m.Root)}
			if answer := d.function(small, &inputs); c.saved.exceed(&d) {
				return answer
			}
		}
	}
	return m.Root
}

func (c *circuit) gate(n nodes.ID, dies bool) uint64 {
	c.budget--
	c.saved.add(c.View, n, dies)
	first := c.operand(n, 0, dies)
	if c.Op(n) == nodes.Not {
		return ^first
	}
	return applyBitwise(c.Op(n), first, c.operand(n, 1, dies))
}

func (c *circuit) operand(user nodes.ID, i int, dies bool) uint64 {
	n := c.Arg(user, i)
	if dies = dies && diesWith(c.View, user, n); c.budget > 0 && (dies || c.shared) && isGate(c.Op(n)) {
		return c.gate(n, dies)
	}
	for i, input := range c.inputs[:c.count] {
		if input == n {
			c.repeat = true
			return inputColumns[i]
		}
	}
	if c.count == len(c.inputs) {
		c.full = true
		return 0
	}
	c.inputs[c.count] = n
	c.count++
	return inputColumns[c.count-1]
}

// project returns the table over just the inputs that matter, if they are few enough.
func (c *circuit) project(table uint64) (small uint8, inputs [tabulatedInputs]nodes.ID, ok bool) {
	var strides [tabulatedInputs]int
	count := 0
	for i, column := range inputColumns[:c.count] {
		if (table&column)>>(1<<i) == table&^column {
			continue
		}
		if count == tabulatedInputs {
			return 0, inputs, false
		}
		inputs[count], strides[count] = c.inputs[i], 1<<i
		count++
	}
	for row := range 8 {
		small |= uint8(table>>(row&1*strides[0]+row>>1&1*strides[1]+row>>2*strides[2])&1) << row
	}
	return small, inputs, true
}

// recipe computes a function of three inputs from two lighter ones. The op Param takes the input numbered x.
type recipe struct {
	op     nodes.Op
	x, y   uint8
	weight int
}

// recipes finds the lightest tree for every function, in the manner of Dijkstra's shortest paths.
var recipes = sync.OnceValue(func() *[256]recipe {
	const unknown = 1 << 30
	var best [256]recipe
	for table := range best {
		best[table].weight = unknown
	}
	best[0], best[255] = recipe{op: nodes.Const}, recipe{op: nodes.Const}
	for i := range uint8(tabulatedInputs) {
		best[uint8(inputColumns[i])] = recipe{op: nodes.Param, x: i}
	}
	offer := func(table uint8, op nodes.Op, x, y uint8, operands int) {
		if total := operands + weight.Of(op, nodes.I32); total < best[table].weight {
			best[table] = recipe{op, x, y, total}
		}
	}
	var order [256]uint8 // the first of them are final
	for i := range order {
		order[i] = uint8(i)
	}
	for done := range order {
		for i := done + 1; i < len(order); i++ {
			if best[order[i]].weight < best[order[done]].weight {
				order[i], order[done] = order[done], order[i]
			}
		}
		x := order[done]
		offer(^x, nodes.Not, x, 0, best[x].weight)
		for _, y := range order[:done] {
			operands := best[x].weight + best[y].weight
			offer(x&y, nodes.And, x, y, operands)
			offer(x|y, nodes.Or, x, y, operands)
			offer(x^y, nodes.Xor, x, y, operands)
		}
	}
	return &best
})

func (d *draft) function(table uint8, inputs *[tabulatedInputs]nodes.ID) nodes.ID {
	switch r := &recipes()[table]; r.op {
	case nodes.Const:
		return d.constant(uint64(int8(table)))
	case nodes.Param:
		return inputs[r.x]
	case nodes.Not:
		return d.op(nodes.Not, d.function(r.x, inputs))
	default:
		return d.op(r.op, d.function(r.x, inputs), d.function(r.y, inputs))
	}
}
