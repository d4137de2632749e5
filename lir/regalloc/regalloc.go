// Package regalloc gives every operand of a [lir.Func] a register or a stack slot, and checks the result.
//
// The allocator is a linear scan of the second-chance kind (Traub, Holloway and Smith, 1998) on SSA form. It walks
// the instructions once, in order, with a table of what each register holds. A value occupies a register only where
// it is live, so its lifetime holes are free for others; it is split wherever it is evicted, and takes whichever
// register is free at its next use. What stays in registers through a loop is settled at the header (Braun and
// Hack, 2009), which moves spills and reloads out of the loop. Edges are repaired with parallel moves afterwards.
// No step looks at more than the registers and the values live in one block, so time is linear in the function.
package regalloc

import (
	"errors"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

// Registers are the registers that may be allocated, by class. Fixed operands may name others.
type Registers [lir.NumClasses]lir.RegisterSet

// An Allocator holds storage that is reused between functions. The zero Allocator is ready for use.
type Allocator struct {
	f         *lir.Func
	registers Registers
	err       error

	values []value
	blocks []block
	loops  []loop
	liveness
	scan
	slots
	resolver
}

// noRegister is outside every RegisterSet.
const noRegister abi.Register = 64

type value struct {
	register abi.Register // where it is now
	home     abi.Register // where a phi is defined, or the current loop's header has it
	hint     abi.Register // where a later instruction wants it
	class    lir.Class

	remade     bool // made afresh, never stored
	spilled    bool // needs a slot
	storeAtDef bool

	flowsTo   lir.Value // a phi or a two-address result that should share its place
	flowsFrom lir.Value // for a phi, the input on its most frequent edge
	defBlock  int32
	mark      int32 // equal to Allocator.stamp while it is in the set being worked on
	kept      int32 // likewise, once an instruction further on in the block keeps it
	exposed   int32 // list of the blocks that read it and do not define it
	nextUse   int32 // list of its uses that the scan has not passed
	passedAt  int32 // the call that takes it in the hinted register, if one does
	lastUse   int32 // the latest instruction that the scan saw read it
	slot      int32 // index in slots.all, from 1
	storeCost float32
	share     float32 // scratch for merges
}

type span struct{ first, end int32 }

type block struct {
	liveIn      span
	entry, exit span // register contents
	visited     lir.Value
}

type loop struct {
	pressure [lir.NumClasses]int32 // the most values live at once
	calls    float32               // calls executed, on the scale of block frequencies
	entries  float32               // of the loops directly inside it, on that scale
	fixed    lir.RegisterSet       // registers that its instructions name
}

var errOutOfRegisters = errors.New("an instruction needs more registers than there are")

// Allocate sets the location of every operand of f, and f's Moves, Roots and FrameBytes.
func (a *Allocator) Allocate(f *lir.Func, registers Registers) error {
	a.f, a.registers, a.err, a.stamp = f, registers, nil, 0
	a.blocks = arena.Zeroed(a.blocks, len(f.Blocks))
	a.loops = arena.Zeroed(a.loops, len(f.Loops))
	a.values = arena.Sized(a.values, len(f.Values))
	for i := range f.Values {
		info := &f.Values[i]
		a.values[i] = value{
			register: noRegister, home: noRegister, hint: noRegister, class: info.Class,
			remade: info.Origin != lir.Computed, defBlock: -1, lastUse: -1,
		}
	}
	if a.findLiveIns(); a.err != nil {
		return a.err
	}
	a.findUses()
	if a.scanBlocks(); a.err != nil {
		return a.err
	}
	a.findEdgeMoves()
	a.assignSlots()
	a.writeMoves()
	return nil
}
