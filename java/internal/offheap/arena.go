package offheap

import "sync"

// An Arena hands out zeroed memory that lives as long as its region. It is safe for concurrent use.
type Arena struct {
	mu     sync.Mutex
	region Region
	used   uint64
}

// NewArena returns an arena that allocates from the region.
func NewArena(region Region) *Arena { return &Arena{region: region} }

// Allocate returns the address of size bytes, aligned to 8. It panics with Exhausted.
func (a *Arena) Allocate(size uint64) uint64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	start, end := a.used, a.used+RoundUp(size, 8)
	a.region.Commit(end)
	a.used = end
	return a.region.Base + start
}
