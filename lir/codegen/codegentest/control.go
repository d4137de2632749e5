package codegentest

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

func (s *suite) checkSwitches() {
	for _, t := range ints {
		for i := range 30 {
			s.check(fmt.Sprint("switch ", t, " ", i), 60, func(c *sample) {
				// A dense run of cases, and some far from it.
				first := s.value(t)
				var values []int64
				for step := range uint64(s.random.IntN(12)) {
					values = append(values, t.Signed(first+step+step/3))
				}
				for range s.random.IntN(3) * s.random.IntN(6) {
					values = append(values, t.Signed(s.value(t)))
				}
				slices.Sort(values)
				labels := []nodes.Label{c.Label(), c.Label(), c.Label(), c.Label()}
				var cases []nodes.SwitchCase
				for _, v := range slices.Compact(values) {
					cases = append(cases, nodes.SwitchCase{Value: v, Label: labels[s.random.IntN(len(labels))]})
				}
				near := c.Add(c.And(c.held(0, t), c.Int(t, 15)), c.Const(t, t.Truncate(first-2)))
				c.Switch(c.Select(c.input(1, nodes.Bool), c.held(2, t), near), cases, labels[0])
				for _, l := range labels {
					if c.Bind(l) {
						c.output(c.Int(nodes.I8, 1))
						c.Return()
					}
				}
			})
		}
	}
}

// A program is a random function with branches, loops, calls and guards over more variables than there are registers.
type program struct {
	*suite
	c         *sample
	variables []nodes.Var
	types     []nodes.Type
	callee    nodes.Callee
}

func (s *suite) checkPrograms() {
	// The callee returns its arguments reversed, some of either through the stack.
	var signature nodes.Signature
	for i := range 30 {
		signature.Params = append(signature.Params, numbers[i%len(numbers)])
	}
	signature.Results = slices.Clone(signature.Params)
	slices.Reverse(signature.Results)
	reverse := s.machine.Declare("reverse", signature)
	reverse.SetHost(func(_ *jit.Thread, args, results []uint64) error {
		copy(results, args)
		slices.Reverse(results)
		return nil
	})
	for i := range 150 {
		s.check(fmt.Sprint("program ", i), 4, func(c *sample) {
			p := program{suite: s, c: c, callee: reverse.Callee()}
			p.types = slices.Repeat(numbers, 1+i%6)
			if bytes := s.target.VectorBytes(); bytes > 0 {
				p.types = append(p.types, slices.Repeat([]nodes.Type{nodes.I32.Vector(bytes / 4), nodes.I16.Vector(4)}, i%9)...)
			}
			for _, t := range p.types {
				p.variables = append(p.variables, c.Var(c.input(s.random.IntN(inputSlots), t)))
			}
			p.statements(2+i%15, 0)
			for _, v := range p.variables {
				c.output(c.Get(v))
			}
		})
	}
}

func (p *program) variable(t nodes.Type) nodes.Var {
	for {
		if i := p.random.IntN(len(p.types)); p.types[i] == t {
			return p.variables[i]
		}
	}
}

func (p *program) operand(t nodes.Type) nodes.ID {
	if p.random.IntN(6) == 0 {
		return p.c.Const(t, p.value(t))
	}
	return p.c.Get(p.variable(t))
}

func (p *program) condition() nodes.ID {
	t := numbers[p.random.IntN(len(numbers))]
	return p.c.Lt(p.c.Get(p.variable(t)), p.operand(t))
}

func (p *program) statements(count, depth int) {
	c, r := p.c, p.random
	nested := func() { p.statements(r.IntN(6), depth+1) }
	for range count {
		t := p.types[r.IntN(len(p.types))]
		switch choice := r.IntN(30); {
		case choice < 4 && depth < 3:
			yes, no, done := c.Label(), c.Label(), c.Label()
			c.Branch(p.condition(), []float64{nodes.Unknown, nodes.Likely, 0.1, nodes.Never}[choice], yes, no)
			for _, l := range []nodes.Label{yes, no} {
				c.Bind(l)
				nested()
				c.Jump(done)
			}
			c.Bind(done)
		case choice < 7 && depth < 3:
			c.For(c.Int(nodes.I32, 0), c.And(p.operand(nodes.I32), c.Int(nodes.I32, 3)), func(nodes.ID) { nested() })
		case choice == 7:
			p.call()
		case choice == 8:
			c.Guard(c.Or(p.condition(), c.Or(p.condition(), p.condition())), nodes.FirstUserReason, p.operand(nodes.I16), p.operand(nodes.I64))
		case choice < 11 && depth < 3:
			p.offsets(nested)
		case choice < 13:
			c.Set(p.variable(t), p.operand(t))
		case choice < 16 && !t.IsVector():
			c.Set(p.variable(t), c.Select(p.condition(), p.operand(t), p.operand(t)))
		case choice < 18 && (t == nodes.I32 || t == nodes.I64):
			c.Set(p.variable(t), c.Op([]nodes.Op{nodes.Div, nodes.URem}[choice%2], p.operand(t), c.Or(p.operand(t), c.Int(t, 1))))
		case t.IsFloat():
			c.Set(p.variable(t), c.Op(combining[r.IntN(4)], p.operand(t), p.operand(t)))
		default:
			if op := combining[r.IntN(len(combining))]; p.target.Supports(op, t) {
				c.Set(p.variable(t), c.Op(op, p.operand(t), p.operand(t)))
			}
		}
	}
}

// offsets shares a chain of increments among branches, none of which dominates the others.
func (p *program) offsets(between func()) {
	c, t := p.c, ints[2+p.random.IntN(2)]
	first := c.Add(c.Get(p.variable(t)), c.Int(t, 1))
	sums := []nodes.ID{first, c.Add(first, c.Int(t, 2))}
	for range 4 {
		c.If(p.condition(), func() { c.Set(p.variable(t), sums[p.random.IntN(2)]) })
	}
	c.SetState(c.NewState(0, nodes.None, sums[0], sums[1], c.Add(p.operand(t), c.Const(t, p.value(t)))))
	c.Speculate(c.Or(p.condition(), c.Or(p.condition(), p.condition())), nodes.FirstUserReason)
	c.SetState(nodes.None)
	c.If(p.condition(), between)
}

func (p *program) call() {
	c, callee := p.c, p.callee
	var args []nodes.ID
	for _, t := range callee.Signature.Params {
		args = append(args, p.operand(t))
	}
	if p.random.IntN(2) == 0 {
		args, callee.Cell = append(args, c.Const(nodes.I64, uint64(callee.Cell))), 0
	}
	for _, result := range c.Results(callee, c.Call(callee, args...)) {
		if p.random.IntN(5) == 0 {
			c.Set(p.variable(c.Type(result)), result)
		}
	}
}
