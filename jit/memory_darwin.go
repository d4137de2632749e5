package jit

import "golang.org/x/sys/unix"

// A region is executable memory. Each function has pages of its own, which are writable only while it is copied in.
type region struct {
	executable []byte
}

// granule is the unit in which a region is handed out.
func granule() int { return unix.Getpagesize() }

func mapRegion(size int) (*region, error) {
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	return &region{executable: memory}, nil
}

func (r *region) write(offset int, text []byte) error {
	pages := r.executable[offset:][:len(text)]
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return err
	}
	copy(pages, text)
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC)
}

// forgetCode has nothing to do, as write changes the mapping each time.
func (r *region) forgetCode() error { return nil }

func (r *region) unmap() error { return unmap(r.executable) }
