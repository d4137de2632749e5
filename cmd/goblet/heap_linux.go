package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// earlyHeap covers Go's heap in most runs.
const earlyHeap = 32 << 20

// preferHugePages makes Go's heap grow into huge pages, as faults on small ones take a seventh of the time of
// compiling. Go gives no such advice itself, so this advises a block that it never touches, and has that freed.
func preferHugePages() {
	_ = unix.Madvise(make([]byte, earlyHeap), unix.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}
