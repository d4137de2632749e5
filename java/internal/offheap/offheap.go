// Package offheap manages memory outside Go's heap, at addresses that generated code may embed.
package offheap

import (
	"fmt"
	"unsafe"
)

// granule is the unit in which memory is committed. It is a multiple of every platform's page size.
const granule = 256 << 10

// At returns a pointer to the T at an address outside Go's heap.
func At[T any](address uint64) *T {
	return (*T)(unsafe.Add(nil, address))
}

// Slice returns the n values of type T that start at an address outside Go's heap.
func Slice[T any](address uint64, n int) []T {
	return unsafe.Slice(At[T](address), n)
}

// RoundUp returns the least multiple of unit, a power of two, that is not below n.
func RoundUp(n, unit uint64) uint64 {
	return (n + unit - 1) &^ (unit - 1)
}

// Exhausted is the value of the panic raised when a Region cannot grow. Running out is possible at
// every allocation, so the runtime recovers once, at its boundaries, and reports OutOfMemoryError.
type Exhausted struct{ What string }

func (e Exhausted) Error() string { return "out of memory: " + e.What }

// A Region is a reserved range of addresses of which a prefix is usable. Fresh memory is zero.
type Region struct {
	Base, Size uint64
	name       string
	committed  uint64
}

// Reserve sets size bytes of address space aside, at hint if that is free. Low addresses make for
// shorter instructions; any address works.
func Reserve(name string, hint, size uint64) (Region, error) {
	size = RoundUp(size, granule)
	base, err := reserve(hint, size)
	if err != nil {
		return Region{}, fmt.Errorf("reserving %d MB for the %s: %w", size>>20, name, err)
	}
	return Region{Base: base, Size: size, name: name}, nil
}

// Part returns the size bytes at offset as a region of their own, which is released with r.
func (r *Region) Part(offset, size uint64) Region {
	return Region{Base: r.Base + offset, Size: size, name: r.name}
}

// Commit makes the first n bytes usable, or panics with Exhausted.
func (r *Region) Commit(n uint64) {
	if n <= r.committed {
		return
	}
	n = RoundUp(n, granule)
	if n > r.Size || commit(r.Base+r.committed, n-r.committed) != nil {
		panic(Exhausted{r.name})
	}
	r.committed = n
}

// Trim gives the memory past the first n bytes back to the system, and returns the offset from
// which the region reads as zero once it is committed again.
func (r *Region) Trim(n uint64) uint64 {
	if n = RoundUp(n, granule); n < r.committed && decommit(r.Base+n, r.committed-n) == nil {
		r.committed = n
	}
	return r.committed
}

// Release unmaps a region that Reserve returned.
func (r *Region) Release() error {
	if r.Base == 0 {
		return nil
	}
	base := r.Base
	r.Base = 0
	return release(base, r.Size)
}
