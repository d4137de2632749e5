package jit

import (
	"math"
	"slices"

	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// Native reports whether this platform runs machine code. Elsewhere a Machine evaluates graphs.
const Native = Arch != 0

// Why generated code gave control back to Go, and what it saved besides sp and fuel.
const (
	stopReturn    = iota // the entered function returned: passed
	stopCall             // a cell without machine code was called: pc, cell, passed
	stopOverflow         // a stack check failed: pc
	stopDiverted         // a call returned to invalidated code: passed
	stopSafepoint        // a poll, trap, throw or deoptimization: pc, ints, vectors
)

const (
	vectorBytes = 64

	// The integer argument registers come first in registers.passed, then the floating-point ones.
	firstPassedFloat = 8
	passedWords      = 16
)

// registers is what the context register points at. After a stop, pc and sp describe the innermost complete frame:
// the address to continue at and the stack pointer to continue with.
type registers struct {
	abi.Context
	goSP, goFP    uint64 //nolint:unused // only assembly uses them
	sp, pc        uint64
	fuel          int64
	cell          uint64
	stop          uint64
	wideVectors   bool // amd64 with AVX
	maskRegisters bool // and with AVX-512; they are saved among the ints
	passed        [passedWords]uint64
	ints          [abi.FirstVector]uint64
	vectors       [32][vectorBytes]byte
}

// stubs holds the addresses of the routines through which generated code stops.
type stubs struct {
	call, overflow, divert, exit uint64
}

// A slot is the place of an argument or result.
type slot struct {
	word uint   // an index of registers.passed, or passedWords plus an index of stack words
	mask uint64 // the bits that belong to the value
}

// assignSlots returns the places of a list of arguments or results, and the stack space that they take.
func assignSlots(types []nodes.Type) (slots []slot, stackBytes uint64) {
	if !Native {
		return nil, 0
	}
	convention := Arch.Convention()
	assigner := convention.Assign()
	slots = make([]slot, len(types))
	for i, t := range types {
		place := assigner.Next(t.IsFloat())
		slots[i].mask = t.Truncate(math.MaxUint64)
		switch {
		case place.OnStack:
			slots[i].word = passedWords + uint(place.Offset)/8
		case place.Register.IsVector():
			slots[i].word = firstPassedFloat + uint(slices.Index(convention.Floats, place.Register))
		default:
			slots[i].word = uint(slices.Index(convention.Ints, place.Register))
		}
	}
	return slots, uint64(assigner.StackBytes())
}

// pass puts values where a call or return with the stack pointer sp has them.
func (t *Thread) pass(slots []slot, sp uint64, values []uint64) {
	for i, s := range slots {
		if s.word < passedWords {
			t.registers.passed[s.word] = values[i] & s.mask
		} else {
			*t.word(sp + 8*uint64(s.word-passedWords)) = values[i] & s.mask
		}
	}
}

// receive is the inverse of pass.
func (t *Thread) receive(slots []slot, sp uint64, values []uint64) {
	for i, s := range slots {
		if s.word < passedWords {
			values[i] = t.registers.passed[s.word] & s.mask
		} else {
			values[i] = *t.word(sp + 8*uint64(s.word-passedWords)) & s.mask
		}
	}
}
