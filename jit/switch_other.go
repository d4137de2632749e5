//go:build !((linux || darwin) && (amd64 || arm64))

package jit

import (
	"unsafe"

	"github.com/goblet-jit/goblet/lir/abi"
)

// Arch is the architecture whose code this process can run, or zero if it can only evaluate graphs.
const Arch = abi.Arch(0)

// Install refuses machine code on this platform, so nothing ever switches stacks.

func enter(*registers)                     {}
func forward(*registers)                   {}
func resume(*registers)                    {}
func resumeAll(*registers)                 {}
func findStubs(*stubs)                     {}
func hasWideVectors() bool                 { return false }
func hasMaskRegisters() bool               { return false }
func flushInstructions(start, size uint64) {}

// CallWords leaves every call to [Function.CallGo].
func CallWords(*Function, unsafe.Pointer) (result uint64, thread *Thread, returned bool) {
	return 0, nil, false
}
