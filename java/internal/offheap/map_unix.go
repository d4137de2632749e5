//go:build unix

package offheap

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func pointer(address uint64) unsafe.Pointer { return unsafe.Add(nil, address) }

func reserve(hint, size uint64) (uint64, error) {
	return mapInaccessible(hint, size, 0)
}

func mapInaccessible(address, size uint64, flags int) (uint64, error) {
	flags |= unix.MAP_PRIVATE | unix.MAP_ANON
	p, err := unix.MmapPtr(-1, 0, pointer(address), uintptr(size), unix.PROT_NONE, flags)
	if err != nil {
		return 0, err
	}
	base := uint64(uintptr(p))
	includeInDumps(Slice[byte](base, int(size)), false)
	return base, nil
}

func commit(address, size uint64) error {
	memory := Slice[byte](address, int(size))
	includeInDumps(memory, true)
	return unix.Mprotect(memory, unix.PROT_READ|unix.PROT_WRITE)
}

func decommit(address, size uint64) error {
	_, err := mapInaccessible(address, size, unix.MAP_FIXED)
	return err
}

func release(address, size uint64) error {
	return unix.MunmapPtr(pointer(address), uintptr(size))
}
