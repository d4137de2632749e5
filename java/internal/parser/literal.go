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
	// A row is dup, its index, its length, newarray, its elements and a store.
	instructionsPerRow = 5
	// shortestTable keeps the stores of small arrays, which escape analysis may remove.
	shortestTable = 12
)

// fillLiteral is called after a newarray or anewarray. If a long run of constant elements, or of rows of them, follows,
// it copies them from a table with a loop, and returns the instruction after them. Class initializers often have thousands.
func (p *Parser) fillLiteral(next int32) int32 {
	f := p.f
	if f.index == f.block.First {
		return next
	}
	length, _ := p.constantOf(&f.Instructions[f.index-1])
	array, code := f.stack[len(f.stack)-1], f.Instructions[next:f.block.End]
	if f.in.Op == cf.OpAnewarray {
		return next + int32(p.fillRows(array, int(int32(length)), code))
	}
	return next + int32(p.fillElements(array, int(int32(length)), code))
}

// fillElements returns the number of instructions that it has done the work of.
func (p *Parser) fillElements(array nodes.ID, length int, code []flow.Instruction) int {
	if length < shortestTable {
		return 0
	}
	kind := p.f.in.ElementKind()
	elements, count := p.appendElements(nil, kind, length, code)
	if count < shortestTable {
		return 0
	}
	p.copyTable(array, kind, p.table(elements), p.int32(0), count)
	return count * instructionsPerElement
}

// fillRows is fillElements for an array of primitive arrays. It takes the first rows, as long as they have one length.
func (p *Parser) fillRows(array nodes.ID, length int, code []flow.Instruction) int {
	outer := p.Emitter.ExactClass(p.b, array)
	if outer == nil || !outer.Component.IsArray() || len(code) < instructionsPerRow || code[2].Op != cf.OpSipush || code[2].Value <= 0 {
		return 0
	}
	rowClass, width := outer.Component, int(code[2].Value)
	kind, size := rowClass.Component.Kind, instructionsPerRow+width*instructionsPerElement
	var elements []byte
	rows := 0
	for ; rows < length && len(code) >= size && isRow(code[:size], rows, kind, width); rows, code = rows+1, code[size:] {
		longer, count := p.appendElements(elements, kind, width, code[instructionsPerRow-1:])
		if count < width {
			break
		}
		elements = longer
	}
	if rows*width < shortestTable || rows < 2 {
		return 0
	}
	table := p.table(elements)
	p.repeat(rows, func(i nodes.ID) {
		p.reserve(rowClass, p.int32(int32(width)))
		row := p.Emitter.NewArray(p, rowClass, p.int32(int32(width)))
		p.copyTable(row, kind, table, p.b.Mul(i, p.int32(int32(width))), width)
		p.b.Store(array, i, row, emit.ElementAccess(class.Reference))
	})
	return rows * size
}

// isRow reports whether code starts by making a primitive array, and ends by storing it at an index of the array on the stack.
func isRow(code []flow.Instruction, index int, kind class.Kind, width int) bool {
	return code[0].Op == cf.OpDup && pushes(&code[1], index) && pushes(&code[2], width) &&
		code[3].Op == cf.OpNewarray && code[3].ElementKind() == kind && code[len(code)-1].Op == cf.OpAastore
}

func pushes(in *flow.Instruction, value int) bool {
	return in.Op == cf.OpSipush && int(in.Value) == value
}

// appendElements appends the constants that code first stores in an array of a length, and counts them.
func (p *Parser) appendElements(elements []byte, kind class.Kind, length int, code []flow.Instruction) (_ []byte, count int) {
	for most := min(length, len(code)/instructionsPerElement); count < most; count++ {
		bits, isLiteral := p.literalElement(code[count*instructionsPerElement:], count)
		if !isLiteral || kind == class.Boolean && bits > 1 {
			break
		}
		elements = binary.LittleEndian.AppendUint64(elements, bits)[:len(elements)+1<<class.Shift(kind)]
	}
	return elements, count
}

func (p *Parser) table(elements []byte) nodes.ID {
	return p.b.Const(nodes.I64, p.f.tableFor(p.f.in.PC, elements, p.Runtime.Heap.Metadata))
}

// copyTable fills the start of an array from a table's elements, from an index on.
func (p *Parser) copyTable(array nodes.ID, kind class.Kind, table, from nodes.ID, count int) {
	b, access := p.b, nodes.Access{Shift: class.Shift(kind), Immutable: true}
	p.repeat(count, func(i nodes.ID) {
		b.Store(array, i, b.Load(emit.MemoryType(kind), table, b.Add(from, i), access), emit.ElementAccess(kind))
	})
}

// repeat builds a loop of one turn or more.
func (p *Parser) repeat(turns int, body func(i nodes.ID)) {
	b := p.b
	index, head, done := b.Var(p.int32(0)), b.Label(), b.Label()
	defer b.Release(index)
	b.BindLoopOver(head, index)
	i := b.Get(index)
	body(i)
	b.Set(index, b.Add(i, p.int32(1)))
	b.Branch(b.Lt(b.Get(index), p.int32(int32(turns))), nodes.Likely, head, done)
	b.Bind(done)
}

// literalElement returns the constant that four instructions store at an index of the array on the stack.
func (p *Parser) literalElement(code []flow.Instruction, index int) (bits uint64, ok bool) {
	store := code[instructionsPerElement-1].Op
	if code[0].Op != cf.OpDup || !pushes(&code[1], index) || store < cf.OpIastore || store > cf.OpSastore {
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
