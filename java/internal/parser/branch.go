package parser

import (
	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/nodes"
)

// A relation is what a conditional branch tests, in the order of their opcodes.
// Flipping the lowest bit negates one.
type relation uint8

const (
	equal relation = iota
	notEqual
	less
	greaterOrEqual
	greater
	lessOrEqual
	relations
)

// condition pops the operands of a conditional branch, and returns whether it is taken.
func (p *Parser) condition(op cf.Opcode) nodes.ID {
	switch {
	case op >= cf.OpIfnull:
		return p.relate(relation(op-cf.OpIfnull), p.pop(), p.b.Null())
	case op <= cf.OpIfle:
		return p.relate(relation(op-cf.OpIfeq), p.pop(), p.int32(0))
	}
	x, y := p.popTwo()
	return p.relate(relation(op-cf.OpIfIcmpeq)%relations, x, y)
}

// relate compares two values. With a NaN, only notEqual holds.
func (p *Parser) relate(r relation, x, y nodes.ID) nodes.ID {
	switch b := p.b; r {
	case equal:
		return b.Eq(x, y)
	case notEqual:
		return b.Ne(x, y)
	case less:
		return b.Lt(x, y)
	case greaterOrEqual:
		return b.Ge(x, y)
	case greater:
		return b.Gt(x, y)
	default:
		return b.Le(x, y)
	}
}

// relateAs relates the result of lcmp or one of its float kin to 0.
func (p *Parser) relateAs(compare cf.Opcode, r relation, x, y nodes.ID) nodes.ID {
	nanIsLess := compare == cf.OpFcmpl || compare == cf.OpDcmpl
	nanIsGreater := compare == cf.OpFcmpg || compare == cf.OpDcmpg
	if nanIsLess && (r == less || r == lessOrEqual) || nanIsGreater && (r == greater || r == greaterOrEqual) {
		return p.b.Not(p.relate(r^1, x, y))
	}
	return p.relate(r, x, y)
}

func (p *Parser) threeWay(compare cf.Opcode, x, y nodes.ID) nodes.ID {
	b := p.b
	return b.Select(p.relateAs(compare, less, x, y), p.int32(-1), b.Resize(nodes.I32, b.Ne(x, y), false))
}

// compareAndBranch builds a three-way comparison and the branch on its result as one test, if that is what comes.
func (p *Parser) compareAndBranch() bool {
	f := p.f
	if f.in.Op < cf.OpLcmp || f.in.Op > cf.OpDcmpg || f.index+1 == f.block.End {
		return false
	}
	branch := f.Instructions[f.index+1].Op
	if branch < cf.OpIfeq || branch > cf.OpIfle {
		return false
	}
	x, y := p.popTwo()
	p.branch(p.relateAs(f.in.Op, relation(branch-cf.OpIfeq), x, y), p.probability())
	return true
}

func (p *Parser) switchOn(value nodes.ID) {
	f := p.f
	p.depart(f.block.Successors...)
	otherwise := f.label(f.block.Successors[0])
	p.cases = p.cases[:0]
	usual, probability := p.usualCase()
	for i, successor := range f.block.Successors[1:] {
		key, _ := f.Case(f.in.Instruction, i)
		switch label := f.label(successor); {
		case i == usual:
			others := p.b.Label()
			p.b.Branch(p.b.Eq(value, p.int32(key)), probability, label, others)
			p.b.Bind(others)
		case label != otherwise:
			p.cases = append(p.cases, nodes.SwitchCase{Value: int64(key), Label: label})
		}
	}
	if len(p.cases) == 0 {
		p.b.Jump(otherwise)
	} else {
		p.b.Switch(value, p.cases, otherwise)
	}
}

// usualCase returns the case that the current switch mostly takes, and how often, or else -1.
// A test of its own is cheaper than a table, and tells later phases where the time goes.
func (p *Parser) usualCase() (index int, probability float64) {
	const mostly = 0.7
	f := p.f
	if f.seen == nil {
		return -1, 0
	}
	total := f.seen.count(f.in.Span)
	for i, successor := range f.block.Successors[1:] {
		span := f.Instructions[f.graph.Blocks[successor].First].Span
		if count := f.seen.count(span); f.seen.soleWay[span] && count > mostly*total && total > 0 {
			return i, likelihood(count, total)
		}
	}
	return -1, 0
}
