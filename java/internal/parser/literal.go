package parser

import (
	"encoding/binary"

	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/nodes"
)

const (
	// An element of an array literal is dup, its index, its value and a store.
	instructionsPerElement = 4
	// shortestTable keeps the stores of small arrays, which escape analysis may remove.
	shortestTable = 12
)

// fillLiteral is called after a newarray. If a long run of constant elements follows, it copies them from a table
// with a loop, and returns the instruction after them. Class initializers often have thousands.
func (p *Parser) fillLiteral(next int32) int32 {
	f, b := p.f, p.b
	if f.index == f.block.First {
		return next
	}
	length, _ := p.constantOf(&f.Instructions[f.index-1])
	kind, code := f.in.ElementKind(), f.Instructions[next:f.block.End]
	most := min(int(int32(length)), len(code)/instructionsPerElement)
	if most < shortestTable {
		return next
	}
	var elements []byte
	count := 0
	for ; count < most; count++ {
		bits, isLiteral := p.literalElement(code[count*instructionsPerElement:], count)
		if !isLiteral || kind == class.Boolean && bits > 1 {
			break
		}
		elements = binary.LittleEndian.AppendUint64(elements, bits)[:(count+1)<<class.Shift(kind)]
	}
	if count < shortestTable {
		return next
	}
	p.copyTable(f.stack[len(f.stack)-1], b.Const(nodes.I64, f.tableFor(f.in.PC, elements, p.Runtime.Heap.Metadata)), count)
	return next + int32(count*instructionsPerElement)
}

func (p *Parser) copyTable(array, table nodes.ID, count int) {
	b, kind := p.b, p.f.in.ElementKind()
	index, head, done := b.Var(p.int32(0)), b.Label(), b.Label()
	defer b.Release(index)
	b.BindLoopOver(head, index)
	i, access := b.Get(index), nodes.Access{Shift: class.Shift(kind), Immutable: true}
	b.Store(array, i, b.Load(emit.MemoryType(kind), table, i, access), emit.ElementAccess(kind))
	b.Set(index, b.Add(i, p.int32(1)))
	b.Branch(b.Lt(b.Get(index), p.int32(int32(count))), nodes.Likely, head, done)
	b.Bind(done)
}

// literalElement returns the constant that four instructions store at an index of the array on the stack.
func (p *Parser) literalElement(code []flow.Instruction, index int) (bits uint64, ok bool) {
	store := code[instructionsPerElement-1].Op
	if code[0].Op != cf.OpDup || code[1].Op != cf.OpSipush || int(code[1].Value) != index || store < cf.OpIastore || store > cf.OpSastore {
		return 0, false
	}
	return p.constantOf(&code[2])
}

// constantOf returns the bits of the number that an instruction pushes, or 0 and false if that is no constant.
func (p *Parser) constantOf(in *flow.Instruction) (bits uint64, ok bool) {
	if in.Op == cf.OpLdc || in.Op == cf.OpLdc2W {
		_, bits, err := p.f.pool.File.Pool.Number(in.Index)
		return bits, err == nil
	}
	t, bits := simpleConstant(&in.Instruction)
	return bits, t != nodes.Void
}

// simpleConstant returns the number that an instruction holds. Its type is Void if there is none.
func simpleConstant(in *cf.Instruction) (t nodes.Type, bits uint64) {
	switch op := in.Op; op {
	case cf.OpSipush:
		return nodes.I32, uint64(uint32(in.Value))
	case cf.OpLconst0, cf.OpLconst1:
		return nodes.I64, uint64(op - cf.OpLconst0)
	case cf.OpFconst0, cf.OpFconst1, cf.OpFconst2:
		return nodes.F32, nodes.F32.FloatBits(float64(op - cf.OpFconst0))
	case cf.OpDconst0, cf.OpDconst1:
		return nodes.F64, nodes.F64.FloatBits(float64(op - cf.OpDconst0))
	}
	return nodes.Void, 0
}

// tableFor returns the address of a copy of the elements of the literal at pc, which all compiles share.
func (m *Method) tableFor(pc int32, elements []byte, arena *offheap.Arena) uint64 {
	address, known := m.tables.Load(pc)
	if !known {
		fresh := arena.Allocate(uint64(len(elements)))
		copy(offheap.Slice[byte](fresh, len(elements)), elements)
		address, _ = m.tables.LoadOrStore(pc, fresh)
	}
	return address.(uint64)
}
