package jit

import (
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"
)

const (
	smallestChunk = 256 << 10
	largestChunk  = 16 << 20
)

// A memory is a way to get executable memory.
type memory struct {
	granule   int // the unit in which a region is handed out, a power of two
	mapRegion func(size int) (region, error)
}

// A region is executable memory, no mapping of which is both writable and executable.
type region interface {
	executable() []byte
	write(offset int, text []byte) error
	// forgetCode makes the space of freed code safe to write again.
	forgetCode() error
	unmap() error
}

// A codeHeap hands out executable memory and finds the code at an address. Only find may be called without the
// machine's lock.
//
// It sweeps through one chunk at a time, taking the gaps that fit. Space freed during a sweep waits for the next
// one, so that a single system call makes all of a chunk's gaps safe to reuse.
type codeHeap struct {
	memory
	mapped  *mappings
	chunks  atomic.Pointer[[]*chunk]
	current *chunk
	cursor  int // the next granule of current to consider
}

type chunk struct {
	region
	start, size uint64
	owners      []atomic.Pointer[Code] // by granule
	taken       []bool                 // by granule: owned, or freed since the sweep began
	used        int                    // granules owned
}

func addressOf(memory []byte) uint64 {
	return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(memory))))
}

func (h *codeHeap) granules(bytes int) int { return (bytes + h.granule - 1) / h.granule }

func (h *codeHeap) all() []*chunk {
	if chunks := h.chunks.Load(); chunks != nil {
		return *chunks
	}
	return nil
}

// find returns the code that holds the byte at address, or nil.
func (h *codeHeap) find(address uint64) *Code {
	for _, c := range h.all() {
		if offset := address - c.start; offset < c.size {
			return c.owners[offset>>bits.TrailingZeros(uint(h.granule))].Load()
		}
	}
	return nil
}

// place copies text into executable memory on behalf of code.
func (h *codeHeap) place(code *Code, text []byte) error {
	size := h.granules(len(text))
	if err := h.seek(size); err != nil {
		return fmt.Errorf("mapping executable memory: %w", err)
	}
	c, offset := h.current, h.cursor*h.granule
	if err := c.write(offset, text); err != nil {
		return fmt.Errorf("writing executable memory: %w", err)
	}
	code.chunk, code.segment.Start, code.segment.Size = c, c.start+uint64(offset), uint64(len(text))
	flushInstructions(code.segment.Start, code.segment.Size)
	for range size {
		c.taken[h.cursor] = true
		c.owners[h.cursor].Store(code)
		h.cursor++
	}
	c.used += size
	return nil
}

// seek moves the cursor to a gap of size granules.
func (h *codeHeap) seek(size int) error {
	if h.current != nil && h.seekInCurrent(size) {
		return nil
	}
	total := 0
	for _, c := range h.all() {
		total += int(c.size)
		// A chunk that is nearly full is not worth a sweep.
		if len(c.owners)-c.used < max(size, len(c.owners)/4) {
			continue
		}
		if err := h.beginSweep(c); err != nil {
			return err
		}
		if h.seekInCurrent(size) {
			return nil
		}
	}
	needed := (size*h.granule + smallestChunk - 1) / smallestChunk * smallestChunk
	return h.grow(max(needed, min(total, largestChunk)))
}

func (h *codeHeap) seekInCurrent(size int) bool {
	taken := h.current.taken
	for end := h.cursor; end < len(taken); end++ {
		if taken[end] {
			h.cursor = end + 1
		} else if end+1-h.cursor == size {
			return true
		}
	}
	return false
}

func (h *codeHeap) beginSweep(c *chunk) error {
	if err := c.forgetCode(); err != nil {
		return err
	}
	for i := range c.taken {
		c.taken[i] = c.owners[i].Load() != nil
	}
	h.moveTo(c)
	return nil
}

func (h *codeHeap) grow(bytes int) error {
	r, err := h.mapRegion(bytes)
	if err != nil {
		return err
	}
	size := h.granules(bytes)
	c := &chunk{region: r, start: addressOf(r.executable()), size: uint64(bytes)}
	c.owners, c.taken = make([]atomic.Pointer[Code], size), make([]bool, size)
	h.mapped.regions[c.start] = r
	chunks := append(slices.Clone(h.all()), c)
	h.chunks.Store(&chunks)
	h.moveTo(c)
	return nil
}

// moveTo makes c, which may be nil, the chunk being swept.
func (h *codeHeap) moveTo(c *chunk) {
	previous := h.current
	h.current, h.cursor = c, 0
	if previous != nil {
		h.dropIfIdle(previous)
	}
}

// release takes back the memory of code that no frame is in.
func (h *codeHeap) release(code *Code) {
	c := code.chunk
	first, size := int(code.segment.Start-c.start)/h.granule, h.granules(int(code.segment.Size))
	for i := range size {
		c.owners[first+i].Store(nil)
	}
	c.used -= size
	h.dropIfIdle(c)
}

func (h *codeHeap) dropIfIdle(c *chunk) {
	if c.used > 0 || c == h.current {
		return
	}
	chunks := slices.DeleteFunc(slices.Clone(h.all()), func(other *chunk) bool { return other == c })
	h.chunks.Store(&chunks)
	delete(h.mapped.regions, c.start)
	_ = c.unmap() // fails only for memory that is not mapped
}
