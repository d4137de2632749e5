package jit

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/goblet-jit/goblet/lir/abi"
)

// A region is executable memory. It is a file mapped twice, so that no mapping is both writable and executable and
// adding code takes no system call.
type region struct {
	file                 int
	executable, writable []byte
}

// granule is the unit in which a region is handed out.
func granule() int { return abi.CodeAlign }

func mapRegion(size int) (*region, error) {
	file, err := unix.MemfdCreate("goblet-code", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	r := &region{file: file}
	if err := r.mapViews(size); err != nil {
		return nil, errors.Join(err, r.unmap())
	}
	return r, nil
}

func (r *region) mapViews(size int) (err error) {
	if err := unix.Ftruncate(r.file, int64(size)); err != nil {
		return err
	}
	if r.executable, err = unix.Mmap(r.file, 0, size, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED); err != nil {
		return err
	}
	if r.writable, err = unix.Mmap(r.file, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
		return err
	}
	// Core dumps need no machine code to be inspected, and would hold the unused space too.
	return errors.Join(unix.Madvise(r.executable, unix.MADV_DONTDUMP), unix.Madvise(r.writable, unix.MADV_DONTDUMP))
}

func (r *region) write(offset int, text []byte) error {
	copy(r.writable[offset:], text)
	return nil
}

// forgetCode maps the executable view anew, so that no CPU or emulator runs what it remembers of freed code.
func (r *region) forgetCode() error {
	start, size := unsafe.Pointer(&r.executable[0]), uintptr(len(r.executable))
	_, err := unix.MmapPtr(r.file, 0, start, size, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED|unix.MAP_FIXED)
	if err != nil {
		return err
	}
	return unix.Madvise(r.executable, unix.MADV_DONTDUMP)
}

func (r *region) unmap() error {
	return errors.Join(unmap(r.executable), unmap(r.writable), unix.Close(r.file))
}
