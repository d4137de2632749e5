//go:build linux || darwin

package jit

import "golang.org/x/sys/unix"

func mapStack(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
}

func unmap(memory []byte) error {
	if memory == nil {
		return nil
	}
	return unix.Munmap(memory)
}

// pages is a region of anonymous memory. Each function has pages of its own, writable only while it is copied in.
type pages []byte

func pagedMemory() memory { return memory{unix.Getpagesize(), mapPages} }

func mapPages(size int) (region, error) {
	mapped, err := unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return pages(mapped), err
}

func (p pages) executable() []byte { return p }

func (p pages) write(offset int, text []byte) error {
	own := p[offset:][:len(text)]
	if err := unix.Mprotect(own, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return err
	}
	copy(own, text)
	return unix.Mprotect(own, unix.PROT_READ|unix.PROT_EXEC)
}

// forgetCode has nothing to do, as write changes the mapping each time.
func (pages) forgetCode() error { return nil }

func (p pages) unmap() error { return unmap(p) }
