package codegen

import (
	"slices"

	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// An Instruction is the machine code for a user's op. Each back end has a name for it with its own features F,
// assembler A and registers R.
type Instruction[F ~uint16, A, R any] struct {
	Op nodes.Op
	// Type is that of the op's first argument. Void stands for any.
	Type nodes.Type
	// Needs has the features without which the op is expanded instead.
	Needs F
	// InPlace makes the result's register start with the first argument. Otherwise it is no argument's.
	InPlace bool
	// Temps is the number of general registers that the code may destroy.
	Temps int
	// Emit writes the code. Bits above an argument's width are undefined. An I32 result must have zeros above it,
	// and a Bool must be 0 or 1 in the low byte.
	Emit func(a *A, r Registers[R])
}

// Registers are those of one use of an Instruction.
type Registers[R any] struct {
	Result      R
	Args, Temps []R
	// Type is the result's.
	Type nodes.Type
}

// Instructions are the users' instructions of one target.
type Instructions[F ~uint16, A, R any] []Instruction[F, A, R]

// Usable returns those of the instructions that a CPU with the features can run.
func Usable[F ~uint16, A, R any](features F, instructions []Instruction[F, A, R]) Instructions[F, A, R] {
	return slices.DeleteFunc(slices.Clone(instructions), func(in Instruction[F, A, R]) bool {
		return in.Needs&^features != 0 || in.Emit == nil
	})
}

// Has reports whether there is one for an op whose first argument has type t.
func (list Instructions[F, A, R]) Has(op nodes.Op, t nodes.Type) bool { return list.find(op, t) >= 0 }

func (list Instructions[F, A, R]) find(op nodes.Op, t nodes.Type) int {
	for i := range list {
		if in := &list[i]; in.Op == op && (in.Type == nodes.Void || in.Type == t) {
			return i
		}
	}
	return -1
}

// Select selects the one for n, if there is one, as the back end's op custom.
func (list Instructions[F, A, R]) Select(s *Selector, n nodes.ID, custom lir.Op) bool {
	i := list.find(s.Op(n), OperandType(s.View, n))
	if i >= 0 {
		s.selectCustom(n, lir.Inst{Op: custom, Imm: int64(i)}, list[i].InPlace, list[i].Temps)
	}
	return i >= 0
}

// Emit emits what Select selected. It keeps the registers' names in storage, which it reuses.
func (list Instructions[F, A, R]) Emit(e *Emitter, a *A, inst *lir.Inst, name func(abi.Register) R, storage *[]R) {
	in, registers := &list[inst.Imm], (*storage)[:0]
	for _, o := range e.f.Operands(inst) {
		registers = append(registers, name(o.Register()))
	}
	temps := len(registers) - in.Temps
	in.Emit(a, Registers[R]{registers[0], registers[1:temps], registers[temps:], e.Type(inst)})
	*storage = registers
}
