//go:build linux || darwin

package jit

import (
	"runtime"

	"github.com/goblet-jit/goblet/lir/abi"
)

// Arch is the architecture whose code this process can run, or zero if it can only evaluate graphs.
const Arch = abi.ARM64

func hasWideVectors() bool   { return false }
func hasMaskRegisters() bool { return false }

// flushInstructions makes every core fetch the code that was just written: the instruction caches do not follow
// stores by themselves. Data caches go by physical address, so it serves code written through another mapping too.
func flushInstructions(start, size uint64) {
	dataLine, codeLine := uint64(64), uint64(64)
	if runtime.GOOS != "darwin" { // which does not let programs ask
		cache := cacheType()
		dataLine, codeLine = 4<<(cache>>16&15), 4<<(cache&15)
	}
	cleanData(start&^(dataLine-1), start+size, dataLine)
	invalidateCode(start&^(codeLine-1), start+size, codeLine)
}

// cacheType reads CTR_EL0, which has log2 of the words in the smallest cache lines.
func cacheType() uint64

func cleanData(start, end, line uint64)

func invalidateCode(start, end, line uint64)
