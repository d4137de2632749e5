// Package lir is the low-level form of a function: machine instructions in SSA form, whose operands say what they
// need from the register allocator. It knows no architecture. Everything lives in a few flat, pointer-free arrays
// that are reused from one function to the next.
package lir

import "slices"

// An Op says what an instruction does. A back end numbers its own from FirstTargetOp.
type Op uint16

// The ops that every back end shares.
const (
	Define      Op = iota // no code: defines values that arrive in fixed registers
	Phis                  // first in its block: defines one value for each operand of the jumps that lead here
	Copy                  // defines operand 0 as operand 1
	LoadFrame             // defines operand 0 from the word at Disp above the stack pointer
	StoreFrame            // stores operand 0 there
	Call                  // destroys every register; Imm is the callee's cell, or 0 if an operand holds it
	Poll                  // spends Imm fuel and, if none is left, takes an exit that keeps every register
	ExitIf                // leaves the function through the runtime if Cond holds
	Jump                  // to successor 0, passing its operands to that block's Phis
	Branch                // to successor 0 if Cond holds, else to successor 1
	Switch                // on operand 0, by the cases of its node
	Catch                 // after a Call: to successor 0, or to 1 if the call threw
	Return                // with the results in fixed registers
	Exit                  // leaves the function through the runtime
	Unreachable           // is never executed

	FirstTargetOp
)

// Flags are the properties of an instruction that others than its back end must know.
type Flags uint8

const (
	// Commutes lets the allocator exchange operands 1 and 2.
	Commutes Flags = 1 << iota
	// Reverses lets it do so if it also negates Cond.
	Reverses
	// ReadsFlags keeps the allocator's moves before the instruction from changing the condition flags.
	ReadsFlags
	// CallerFrame makes the Disp of LoadFrame and StoreFrame count from the caller's stack pointer.
	CallerFrame
)

// A Cond is a back end's condition on the flags. Opposite conditions differ in their lowest bit.
type Cond uint8

// Not returns the condition that holds when c does not.
func (c Cond) Not() Cond { return c ^ 1 }

// An Inst is one instruction. For a back end's ops, the meaning of the exported fields is the back end's.
type Inst struct {
	Imm   int64
	Disp  int32
	Node  uint32 // the graph node that it was selected for
	Op    Op
	Code  uint16
	Size  uint8
	Scale uint8
	Cond  Cond
	Flags Flags

	first, count int32
}

// A Block is a run of instructions that ends in a jump, a branch or a way out.
//
// Blocks are ordered so that each follows its dominator and one of its predecessors. An edge from a block with
// several successors leads to a block with no other predecessor and no Phis.
type Block struct {
	First, End int32   // its instructions
	Loop       int32   // the innermost Loop that it lies in, or NoLoop
	Frequency  float32 // executions per call
	Cold       bool
	Handler    bool // entered by unwinding, with nothing in registers

	succs, preds span
}

type span struct{ first, end int32 }

// NoLoop is the Loop of a block outside every loop.
const NoLoop = -1

// A Loop is a run of blocks of which the first is the header. Cold blocks that belong to it may lie elsewhere.
type Loop struct {
	First, End int32
	Parent     int32
}

// A Move is a copy that the allocator put before an instruction. From is Nowhere if Value is to be made afresh.
type Move struct {
	Before   int32
	Value    Value
	To, From Location
}

// A Root is a slot that holds a reference during a call.
type Root struct {
	Call int32
	Slot Location
}

// A Func is a function. Reset it before its first use.
type Func struct {
	Blocks []Block
	Loops  []Loop // outer ones first
	Insts  []Inst
	Values []ValueInfo // indexed by Value

	// FrameBytes is the stack space in use: that of outgoing arguments before allocation, with slots after it.
	FrameBytes int32
	Moves      []Move // in order of execution; set by the allocator
	Roots      []Root // in order of calls; set by the allocator

	operands []Operand
	edges    []int32
}

// Reset empties f and keeps its storage.
func (f *Func) Reset() {
	*f = Func{
		Blocks: f.Blocks[:0], Loops: f.Loops[:0], Insts: f.Insts[:0], Values: append(f.Values[:0], ValueInfo{}),
		Moves: f.Moves[:0], Roots: f.Roots[:0], operands: f.operands[:0], edges: f.edges[:0],
	}
}

// Reserve makes room for about that many instructions, so that the arrays need not be copied as they grow.
func (f *Func) Reserve(insts int) {
	f.Insts, f.Values, f.operands = slices.Grow(f.Insts, insts), slices.Grow(f.Values, insts), slices.Grow(f.operands, 3*insts)
}

// NewValue adds a value.
func (f *Func) NewValue(info ValueInfo) Value {
	f.Values = append(f.Values, info)
	return Value(len(f.Values) - 1)
}

// Append adds an instruction. A definition comes first among its operands.
//
//go:noinline
func (f *Func) Append(inst Inst, operands ...Operand) {
	inst.first, inst.count = int32(len(f.operands)), int32(len(operands))
	f.operands = append(f.operands, operands...)
	f.Insts = append(f.Insts, inst)
}

// Operands returns the operands of an instruction of f. The result is valid until the next Append.
func (f *Func) Operands(inst *Inst) []Operand { return f.operands[inst.first : inst.first+inst.count] }

// AllOperands returns the operands of every instruction, in no particular order.
func (f *Func) AllOperands() []Operand { return f.operands }

// SetSuccessors says where block b leads. Call LinkPredecessors after the last block.
func (f *Func) SetSuccessors(b int32, succs ...int32) {
	first := int32(len(f.edges))
	f.edges = append(f.edges, succs...)
	f.Blocks[b].succs = span{first, int32(len(f.edges))}
}

// LinkPredecessors derives every block's predecessors from the successors.
func (f *Func) LinkPredecessors() {
	count := len(f.edges)
	for _, to := range f.edges {
		f.Blocks[to].preds.end++
	}
	next := int32(count)
	for i := range f.Blocks {
		preds := &f.Blocks[i].preds
		*preds, next = span{next, next}, next+preds.end
	}
	f.edges = slices.Grow(f.edges, count)[:2*count]
	for from := range int32(len(f.Blocks)) {
		for _, to := range f.Successors(from) {
			preds := &f.Blocks[to].preds
			f.edges[preds.end] = from
			preds.end++
		}
	}
}

// Successors returns the blocks that b leads to.
func (f *Func) Successors(b int32) []int32 {
	s := f.Blocks[b].succs
	return f.edges[s.first:s.end]
}

// Predecessors returns the blocks that lead to b, in ascending order.
func (f *Func) Predecessors(b int32) []int32 {
	s := f.Blocks[b].preds
	return f.edges[s.first:s.end]
}

// PhisOf returns the definitions of block b's Phis, if it has any.
func (f *Func) PhisOf(b int32) []Operand {
	if first := &f.Insts[f.Blocks[b].First]; first.Op == Phis {
		return f.Operands(first)
	}
	return nil
}

// Last returns the instruction that ends block b.
func (f *Func) Last(b int32) *Inst { return &f.Insts[f.Blocks[b].End-1] }
