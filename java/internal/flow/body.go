// Package flow finds the control flow of a method's bytecode: its blocks, exception dispatch,
// loops and live variables. Subroutines disappear, since each jsr gets its own copy of them.
package flow

import (
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
)

// maxWork bounds blocks times locals, and spans times handlers. It is far above what javac emits.
const maxWork = 1 << 24

// ErrTooComplex refuses a method whose analysis would take an outsized time or space.
var ErrTooComplex = errors.New("the method has too many blocks, local variables, handlers or subroutine calls")

// A Body is a method's decoded bytecode. It never changes, so it is safe for concurrent use.
type Body struct {
	*classfile.Code
	Instructions []Instruction
	// Spans holds the first instruction of each basic block in code order, then len(Instructions).
	Spans          []int32
	HasSubroutines bool
	// Graph is the control flow from the method's start.
	Graph *Graph

	numbers []uint16 // by pc: one more than the index of the instruction that starts there
}

// An Instruction is a decoded instruction and its place in the method.
type Instruction struct {
	classfile.Instruction
	Line uint16
	Span uint16
}

// Analyze decodes a method. It fails if an instruction is malformed,
// names a local that does not exist, or leads anywhere but to another instruction.
func Analyze(code *classfile.Code) (*Body, error) {
	b := &Body{Code: code}
	if err := b.decode(); err != nil {
		return nil, err
	}
	if err := b.findSpans(); err != nil {
		return nil, err
	}
	b.assignLines()
	var err error
	b.Graph, err = b.From(0)
	return b, err
}

// At returns the index of the instruction that starts at pc, or -1.
func (b *Body) At(pc int32) int32 {
	if uint(pc) >= uint(len(b.numbers)) {
		return -1
	}
	return int32(b.numbers[pc]) - 1
}

// SpanCount returns the number of basic blocks in the bytecode.
func (b *Body) SpanCount() int { return len(b.Spans) - 1 }

func (b *Body) decode() error {
	b.numbers = make([]uint16, len(b.Bytes))
	b.Instructions = make([]Instruction, 0, len(b.Bytes)*5/8+1)
	for pc := 0; pc < len(b.Bytes); {
		in, err := b.Decode(pc)
		if err != nil {
			return err
		}
		if _, width := LocalAccess(in.Op); width > 0 && int(in.Index)+width > b.MaxLocals {
			return fmt.Errorf("%v at %d names local %d of %d", in.Op, pc, in.Index, b.MaxLocals)
		}
		b.Instructions = append(b.Instructions, Instruction{Instruction: in})
		b.numbers[pc] = uint16(len(b.Instructions))
		pc = int(in.Next)
	}
	return nil
}

// An Access says what an instruction does with a local variable.
type Access uint8

// An iinc both reads and writes.
const (
	Reads Access = 1 << iota
	Writes
)

// LocalAccess returns what an opcode does with the locals from Index on, and with how many.
func LocalAccess(op classfile.Opcode) (access Access, width int) {
	switch op {
	case classfile.OpIload, classfile.OpFload, classfile.OpAload, classfile.OpRet:
		return Reads, 1
	case classfile.OpLload, classfile.OpDload:
		return Reads, 2
	case classfile.OpIstore, classfile.OpFstore, classfile.OpAstore:
		return Writes, 1
	case classfile.OpLstore, classfile.OpDstore:
		return Writes, 2
	case classfile.OpIinc:
		return Reads | Writes, 1
	}
	return 0, 0
}

// EachTarget visits the pcs that an instruction names: for a switch, the default first.
func (b *Body) EachTarget(in classfile.Instruction, visit func(pc int32)) {
	switch {
	case in.Op.IsConditional(), in.Op == classfile.OpGoto, in.Op == classfile.OpJsr:
		visit(in.Value)
	case in.Op == classfile.OpTableswitch, in.Op == classfile.OpLookupswitch:
		visit(in.Value)
		for i := range in.Cases() {
			_, target := b.Case(in, i)
			visit(target)
		}
	}
}

// findSpans cuts the code at branches, at their targets, and where a handler's range starts or ends.
func (b *Body) findSpans() (err error) {
	const starts = 1 // stands in Instruction.Span until the spans are numbered
	count := 0
	cut := func(pc int32) {
		if i := b.At(pc); i < 0 {
			err = fmt.Errorf("control goes to %d, where no instruction starts", pc)
		} else if b.Instructions[i].Span != starts {
			b.Instructions[i].Span = starts
			count++
		}
	}
	size := int32(len(b.Bytes))
	cut(0)
	for i := range b.Instructions {
		in := b.Instructions[i].Instruction
		if in.Op.FallsThrough() && !in.Op.IsConditional() {
			continue
		}
		b.HasSubroutines = b.HasSubroutines || in.Op == classfile.OpJsr
		b.EachTarget(in, cut)
		if in.Next < size {
			cut(in.Next)
		}
	}
	for _, h := range b.Handlers {
		cut(int32(h.Start))
		cut(int32(h.Target))
		if int32(h.End) < size {
			cut(int32(h.End))
		}
	}
	if count*len(b.Handlers) > maxWork {
		return ErrTooComplex
	}
	b.Spans = make([]int32, 0, count+1)
	for i := range b.Instructions {
		in := &b.Instructions[i]
		if in.Span == starts {
			b.Spans = append(b.Spans, int32(i))
		}
		in.Span = uint16(len(b.Spans) - 1)
	}
	b.Spans = append(b.Spans, int32(len(b.Instructions)))
	return err
}

func (b *Body) assignLines() {
	for line := range b.Lines {
		if i := b.At(int32(line.PC)); i >= 0 {
			b.Instructions[i].Line = line.Number
		}
	}
	for i := 1; i < len(b.Instructions); i++ {
		if b.Instructions[i].Line == 0 {
			b.Instructions[i].Line = b.Instructions[i-1].Line
		}
	}
}
