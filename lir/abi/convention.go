package abi

import "strconv"

// A Register is a machine register: an integer register's hardware number, or FirstVector plus that of a
// floating-point or vector register.
type Register uint8

// FirstVector is the first floating-point or vector register.
const FirstVector Register = 32

// FirstMask is the first of amd64's eight mask registers.
const FirstMask Register = 16

// IsVector reports whether r holds floats and vectors.
func (r Register) IsVector() bool { return r >= FirstVector }

// Number returns r's number in instruction encodings.
func (r Register) Number() int { return int(r % FirstVector) }

// Arch is a target architecture.
type Arch uint8

// The architectures that have a back end. The zero Arch is none of them.
const (
	AMD64 Arch = iota + 1
	ARM64
)

func (a Arch) String() string {
	switch a {
	case AMD64:
		return "amd64"
	case ARM64:
		return "aarch64"
	}
	return "none"
}

// RegisterName returns the assembler's name for r.
func (a Arch) RegisterName(r Register) string {
	n := r.Number()
	switch {
	case a == AMD64 && r.IsVector():
		return "xmm" + strconv.Itoa(n)
	case a == AMD64 && r >= FirstMask:
		return "k" + strconv.Itoa(int(r-FirstMask))
	case a == AMD64 && n < 8:
		return [...]string{"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"}[n]
	case a == AMD64:
		return "r" + strconv.Itoa(n)
	case r.IsVector():
		return "v" + strconv.Itoa(n)
	}
	return "x" + strconv.Itoa(n)
}

// A Convention says what an architecture's registers are for. It is shared and must not be changed.
type Convention struct {
	Ints, Floats []Register // arguments and results, in order
	Cell         Register   // the callee's cell during a call
	Context      Register   // the thread's Context
	Fuel         Register
	Reserved     uint32 // a bit for each integer register that must not be allocated
	StackAlign   int
}

// Convention returns a's calling convention, or nil if a has no back end.
func (a Arch) Convention() *Convention {
	switch a {
	case AMD64:
		return &amd64
	case ARM64:
		return &arm64
	}
	return nil
}

var floatArguments = []Register{32, 33, 34, 35, 36, 37, 38, 39}

// Arguments avoid RCX and RDX, which shifts and divisions need.
var amd64 = Convention{
	Ints:       []Register{0, 3, 6, 7, 8, 9}, // RAX, RBX, RSI, RDI, R8, R9
	Floats:     floatArguments,
	Cell:       2, // RDX
	Context:    15,
	Fuel:       14,
	Reserved:   1<<4 | 1<<14 | 1<<15,
	StackAlign: 8,
}

// X16 and X17 are scratch, X18 is the platform's, X28 is Go's g and X29 its frame pointer.
var arm64 = Convention{
	Ints:       []Register{0, 1, 2, 3, 4, 5, 6, 7},
	Floats:     floatArguments,
	Cell:       17,
	Context:    26,
	Fuel:       25,
	Reserved:   1<<16 | 1<<17 | 1<<18 | 1<<25 | 1<<26 | 1<<28 | 1<<29 | 1<<30 | 1<<31,
	StackAlign: 16,
}

// A Place is where an argument or result travels.
type Place struct {
	OnStack  bool
	Register Register // unless OnStack
	Offset   int32    // bytes above the caller's stack pointer, if OnStack
}

// An Assigner hands out places for one list of arguments or of results.
type Assigner struct {
	ints, floats []Register
	stack        int32
}

// Assign starts a list of arguments or results.
func (c *Convention) Assign() Assigner { return Assigner{ints: c.Ints, floats: c.Floats} }

// Next returns the place of the next value.
func (a *Assigner) Next(float bool) Place {
	free := &a.ints
	if float {
		free = &a.floats
	}
	if len(*free) == 0 {
		a.stack += 8
		return Place{OnStack: true, Offset: a.stack - 8}
	}
	r := (*free)[0]
	*free = (*free)[1:]
	return Place{Register: r}
}

// StackBytes returns the stack space that the values so far take.
func (a *Assigner) StackBytes() int { return int(a.stack) }
