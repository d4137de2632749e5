package jit

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/goblet-jit/goblet/lir/abi"
)

// views is a region that is a file mapped twice, so that adding code takes no system call.
type views struct {
	file           int
	code, writable []byte
}

func defaultMemory() memory { return memory{abi.CodeAlign, mapViews} }

func mapViews(size int) (region, error) {
	file, err := unix.MemfdCreate("goblet-code", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	r := &views{file: file}
	if err := r.mapBoth(size); err != nil {
		return nil, errors.Join(err, r.unmap())
	}
	return r, nil
}

func (r *views) mapBoth(size int) (err error) {
	if err := unix.Ftruncate(r.file, int64(size)); err != nil {
		return err
	}
	if r.code, err = unix.Mmap(r.file, 0, size, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED); err != nil {
		return err
	}
	if r.writable, err = unix.Mmap(r.file, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
		return err
	}
	// Core dumps need no machine code to be inspected, and would hold the unused space too.
	return errors.Join(unix.Madvise(r.code, unix.MADV_DONTDUMP), unix.Madvise(r.writable, unix.MADV_DONTDUMP))
}

func (r *views) executable() []byte { return r.code }

func (r *views) write(offset int, text []byte) error {
	copy(r.writable[offset:], text)
	return nil
}

// forgetCode maps the executable view anew, so that no CPU or emulator runs what it remembers of freed code.
func (r *views) forgetCode() error {
	start, size := unsafe.Pointer(&r.code[0]), uintptr(len(r.code))
	_, err := unix.MmapPtr(r.file, 0, start, size, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED|unix.MAP_FIXED)
	if err != nil {
		return err
	}
	return unix.Madvise(r.code, unix.MADV_DONTDUMP)
}

func (r *views) unmap() error {
	return errors.Join(unmap(r.code), unmap(r.writable), unix.Close(r.file))
}
