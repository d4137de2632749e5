//go:build linux || darwin

package jit

import (
	"golang.org/x/sys/cpu"

	"github.com/goblet-jit/goblet/lir/abi"
)

// Arch is the architecture whose code this process can run, or zero if it can only evaluate graphs.
const Arch = abi.AMD64

func hasWideVectors() bool { return cpu.X86.HasAVX }

func hasMaskRegisters() bool { return cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI }

// flushInstructions has nothing to do, as amd64 keeps its instruction cache coherent.
func flushInstructions(start, size uint64) {}
