package offheap

import "golang.org/x/sys/unix"

// Advice is a hint: the memory works the same if the kernel declines it.

func includeInDumps(memory []byte, include bool) {
	advice := unix.MADV_DONTDUMP
	if include {
		advice = unix.MADV_DODUMP
	}
	_ = unix.Madvise(memory, advice)
}

// PreferHugePages asks for huge pages from offset on. Small programs stay below the offset and
// don't pay for clearing one.
func (r *Region) PreferHugePages(offset uint64) {
	if offset < r.Size {
		_ = unix.Madvise(Slice[byte](r.Base+offset, int(r.Size-offset)), unix.MADV_HUGEPAGE)
	}
}

// AvoidHugePages keeps sparse tables from being backed in full.
func (r *Region) AvoidHugePages() {
	_ = unix.Madvise(Slice[byte](r.Base, int(r.Size)), unix.MADV_NOHUGEPAGE)
}
