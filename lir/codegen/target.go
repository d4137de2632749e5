package codegen

import (
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/regalloc"
	"github.com/goblet-jit/goblet/nodes"
)

// A Target is an architecture with a set of CPU features. It is immutable, and works on any host.
type Target interface {
	Arch() abi.Arch
	// Supports reports whether there are instructions for an op whose first argument has type t, or, if it has
	// no argument, whose value has. Everything else must be expanded before code is generated.
	Supports(op nodes.Op, t nodes.Type) bool
	// SupportsNode is Supports for one node. It also judges the result's type and the payload.
	SupportsNode(v nodes.View, n nodes.ID) bool
	HasFeature(name string) bool
	// VectorBytes returns the size of the widest vector, or 0 if there are none.
	VectorBytes() int
	// Patterns names the selection patterns that can fire with this CPU's features; the others have empty names.
	Patterns() []string
	// Registers returns those that may be allocated.
	Registers() regalloc.Registers
	// NewBackend returns the state for one Generator, which works through s and e.
	NewBackend(s *Selector, e *Emitter) Backend
}

// A Backend is the part of code generation that knows an instruction set.
type Backend interface {
	lir.Names
	InstructionSelector
	InstructionEmitter
}

// An InstructionSelector turns nodes into instructions.
//
// Bits above a value's width are undefined, and a Bool is 0 or 1 in its low byte. But whatever computes an I32 must
// leave the upper half of the register zero, if [Selector.MustZeroExtend] says so.
type InstructionSelector interface {
	// Select defines the value of a pure node, or performs a memory access.
	Select(n nodes.ID)
	// Condition selects what a jump needs in order to tell whether the Bool c is true.
	Condition(c nodes.ID) Test
	// Extend defines to as the integer from, of type t, extended to 64 bits.
	Extend(to, from lir.Value, t nodes.Type, signed bool)
}

// A MaskSelector is an InstructionSelector for a CPU with mask registers.
type MaskSelector interface {
	InMaskRegister(t nodes.Type) bool
	// MaskToVector returns such a mask as lanes of all ones or all zeros, and leaves the flags alone.
	MaskToVector(t nodes.Type, mask lir.Value) lir.Value
}

// A Test is a condition for a jump. One that tests a register rather than the flags has Value, Size and Imm for the
// back end's own use.
type Test struct {
	Cond  lir.Cond
	Size  uint8
	Value lir.Value
	Imm   int64
}

// An InstructionEmitter turns allocated instructions into bytes. Frame sizes include the return address.
type InstructionEmitter interface {
	// Start begins a function, before selection, and returns the emptied buffer.
	Start() *codebuf.Buffer
	// Finish returns the code.
	Finish() ([]byte, error)

	// Emit emits one of the back end's own instructions.
	Emit(inst *lir.Inst, operands []lir.Operand)
	// Move copies a value between any two locations, or makes it if from is Nowhere. It has no free register
	// but those that the back end keeps for itself, and may change the flags unless keepFlags is set.
	Move(to, from lir.Location, v *lir.ValueInfo, keepFlags bool)

	Jump(to codebuf.Label)
	// JumpIf jumps if c holds. inst has the Size and Imm of the Test, and tested is where its Value is.
	JumpIf(c lir.Cond, inst *lir.Inst, tested lir.Location, to codebuf.Label)
	// JumpIfCase jumps if the key stands in relation r, which is Equal or Less, to value.
	JumpIfCase(key SwitchKey, r Relation, value int64, to codebuf.Label)
	// JumpByTable jumps to targets[key-low], or to otherwise if there is none. It keeps the key.
	JumpByTable(key SwitchKey, low int64, targets []codebuf.Label, otherwise codebuf.Label)

	// CheckStack jumps to overflow if there is no room for a frame, which is yet to be built.
	CheckStack(frame int32, overflow codebuf.Label)
	// JumpToOverflow jumps to the runtime's handler for that.
	JumpToOverflow()
	// BuildFrame and DropFrame change no allocatable register, and report their progress to [Emitter.MarkFrame].
	BuildFrame(frame int32)
	DropFrame(frame int32)
	Return()
	// Call calls through a cell. If cell is 0, its address is in the convention's register.
	Call(cell uint64)
	// CallLabel calls the function itself.
	CallLabel(entry codebuf.Label)
	// CallExit calls the runtime's exit.
	CallExit()
	// SpendFuel subtracts from the fuel, and jumps if that becomes negative.
	SpendFuel(cost int32, empty codebuf.Label)
	// Unreachable emits an instruction that faults.
	Unreachable()
	// LoopAlignment returns the alignment in bytes for the top of a hot loop.
	LoopAlignment() int
}

// A SwitchKey is the value that a switch goes by, and two registers that are free for the jump.
type SwitchKey struct {
	Register abi.Register // unless the key is negative, all 64 bits hold it
	Size     uint8        // 4 or 8
	Temps    [2]abi.Register
}
