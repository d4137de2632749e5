// Package live holds the records through which a running process describes its generated code and its stacks, and
// the table by which another process finds and reads them.
package live

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/debuginfo"
)

// A Process is the root of the records.
type Process struct {
	Machines []*Machine
}

// A Machine lists the code and the stacks of one jit.Machine. It does not point back, so that being listed does not
// keep a machine alive.
type Machine struct {
	Segments   []*Segment
	Stacks     []*Stack
	Classes    []Class
	DivertStub uint64 // the return address of a frame that has a Diversion
}

// A Class names the objects of one key, and their fields.
type Class struct {
	Key    uint64
	Name   string
	Fields []string
}

// A Segment is the machine code of one function.
type Segment struct {
	Start, Size uint64
	Table       *debuginfo.Table
}

// A Stack is the stack of one thread.
type Stack struct {
	Low, High  uint64
	Running    bool    // there is a run of generated frames besides those that are suspended
	Suspended  []Frame // the innermost frame of each run of generated frames that waits for Go, outermost run first
	Diversions []Frame // frames whose return address was rewritten, with the original, innermost first
}

// A Frame is a complete frame that is stopped at a safepoint.
type Frame struct {
	PC, SP uint64
}

// Original returns f as it was before any diversion to the address divertStub.
func (s *Stack) Original(f Frame, divertStub uint64) Frame {
	if f.PC != divertStub {
		return f
	}
	i, found := slices.BinarySearchFunc(s.Diversions, f.SP, func(d Frame, sp uint64) int { return cmp.Compare(d.SP, sp) })
	if !found {
		return f
	}
	return s.Diversions[i]
}
