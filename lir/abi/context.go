package abi

// A Context is the part of a thread's state that generated code can see.
type Context struct {
	StackLimit uint64 // the lowest stack pointer with which a function may be entered
	Exit       uint64 // called to poll, trap, throw or deoptimize
	Overflow   uint64 // jumped to when the stack check fails
}

// The offsets of Context's fields from the context register.
const (
	StackLimitOffset = 0
	ExitOffset       = 8
	OverflowOffset   = 16
)

const (
	// SmallFrame is the largest frame that a stack check may leave out of account. The runtime keeps room below
	// the limit for one such frame, that of a leaf which it calls, and an exit.
	SmallFrame = 1024

	// NodesPerFuel is how many nodes may run for one unit of fuel.
	NodesPerFuel = 16

	// CodeAlign is the alignment of a function's first instruction.
	CodeAlign = 64
)
