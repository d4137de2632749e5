package main

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// earlyHeap covers Go's heap in most runs.
const earlyHeap = 32 << 20

// preferHugePages makes Go's heap grow into huge pages, as faults on small ones take a seventh of the time of
// compiling. Go gives no such advice itself, so this advises a block that it never touches, and has that freed.
func preferHugePages() {
	// Otherwise the block would put the collector in debt, and the program would have to help it.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = unix.Madvise(make([]byte, earlyHeap), unix.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}
