// Package inspect shows the compiled functions and the stacks of another process that embeds goblet, live or from a
// core dump. It reads only that process's memory, guided by the table of layouts that the process exports, so the
// process runs no code for it and may be stripped or built by another version of Go.
package inspect

import (
	"errors"

	"github.com/goblet-jit/goblet/debuginfo"
)

var (
	// ErrNotGoblet says that a process has no table.
	ErrNotGoblet = errors.New("it is not a program that embeds goblet")

	// ErrVersion says that a process's table is of a version that this package cannot read.
	ErrVersion = errors.New("it embeds another version of goblet")

	// ErrDamaged says that records make no sense.
	ErrDamaged = errors.New("its records are damaged")
)

// MaxFrames is the most frames that are shown of one stack.
const MaxFrames = 10_000

// A Report is the state of a process at one moment.
type Report struct {
	Functions []Function // by address
	Stacks    []Stack    // those with generated frames
}

// A Function is a piece of machine code.
type Function struct {
	Start, Size uint64
	Table       *debuginfo.Table
}

// A Stack is that of one jit.Thread.
type Stack struct {
	Low, High uint64
	Thread    int     // the system's thread that is running generated code on it, or 0 if it waits for Go
	Frames    []Frame // innermost first
	Note      string  // why frames are missing, if some are
}

// A Frame is one function of the source.
type Frame struct {
	Position debuginfo.Position
	PC       uint64
	Inlined  bool // into the next frame

	// Values is the frame state. A frame has none if its code recorded none, or stopped between safepoints.
	Values []Value

	// The frame that the others were inlined into has the references of them all, and their unallocated objects.
	Refs    []Value
	Objects []Object
}

// A Value is a live value, with where it is and what it holds.
type Value struct {
	Name     string // of a field, or else an index
	Where    string // such as "i32x4 stack[0],vector"
	Contents string // such as "1001, 2002, 3003, 4004"
}

// An Object is one that exists only as its fields.
type Object struct {
	Name   string // as values refer to it
	Class  string
	Fields []Value
}
