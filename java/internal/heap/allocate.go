package heap

import (
	"unsafe"

	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// A nursery is the zeroed stretch of eden from which generated code allocates by advancing top.
type nursery struct{ top, limit uint64 }

// refill is how much of eden is zeroed at a time: little enough to still be in the cache when the
// objects are written, and enough that leaving generated code for more costs nothing.
const refill = 64 << 10

// The words of the nursery. Generated code may put an object of size bytes at top, where memory is
// zero, if top+size <= limit.
const (
	TopOffset   = 0
	LimitOffset = 8
)

// Nursery returns the address of the words that generated code allocates with.
func (h *Heap) Nursery() uint64 { return uint64(uintptr(unsafe.Pointer(h.nursery))) }

// New returns a zeroed instance of a class.
func (h *Heap) New(id ClassID) Ref { return h.allocate(id, 0) }

// NewArray returns a zeroed array. The caller of MakeRoom decides whether it is within the limit.
func (h *Heap) NewArray(id ClassID, length int) Ref { return h.allocate(id, length) }

// Size returns the bytes that an instance of the class takes, or an array of that length.
func (h *Heap) Size(id ClassID, length int) uint64 {
	if s := &h.shapes[id]; s.size == 0 {
		return ArraySize(s.shift, length)
	}
	return uint64(h.shapes[id].size)
}

// Clone returns a shallow copy of an object, with a fresh header.
func (h *Heap) Clone(r Ref) Ref {
	length := 0
	if h.shapeOf(r).size == 0 {
		length = r.Length()
	}
	clone, size := h.allocate(r.Class(), length), h.SizeOf(r)
	copy(bytesAt(uint64(clone)+HeaderSize, uint64(clone)+size), bytesAt(uint64(r)+HeaderSize, uint64(r)+size))
	return clone
}

func (h *Heap) allocate(id ClassID, length int) Ref {
	size, n := h.Size(id, length), h.nursery
	if n.top+size > n.limit {
		if !h.fitsEden(size) {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.spilled += size
			return h.allocateOld(id, length)
		}
		h.extendNursery(n.top + size)
	}
	n.top += size
	return h.format(n.top-size, id, length)
}

func (h *Heap) format(address uint64, id ClassID, length int) Ref {
	*offheap.At[ClassID](address + ClassOffset) = id
	if length != 0 {
		*Field[int32](Ref(address), LengthOffset) = int32(length)
	}
	return Ref(address)
}

// isLarge reports whether an object is too costly to copy, and so starts in the old space.
func (h *Heap) isLarge(size uint64) bool { return size > h.edenSize/4 }

func (h *Heap) fitsEden(size uint64) bool {
	return !h.isLarge(size) && h.nursery.top+size <= h.edenEnd
}

func (h *Heap) extendNursery(atLeast uint64) {
	limit := min(atLeast+refill, h.edenEnd)
	h.eden.use(limit - h.eden.Base)
	// Above eden's top lies memory that was never used, and is still zero.
	clear(bytesAt(h.nursery.limit, max(h.nursery.limit, min(limit, h.eden.top))))
	h.eden.top = max(h.eden.top, limit)
	h.nursery.limit = limit
}

// allocateOld dirties the new object's cards, so that its initializing stores need no barrier.
func (h *Heap) allocateOld(id ClassID, length int) Ref {
	start, size := h.old.top, h.Size(id, length)
	h.growOld(size)
	clear(bytesAt(start, max(start, min(start+size, h.oldClean))))
	h.old.top += size
	h.oldClean = max(h.oldClean, h.old.top)
	h.stats.Allocated += size
	r := h.format(start, id, length)
	if h.shapes[id].holdsRefs() {
		h.noteSlots(r)
		h.remembered.dirty(start, start+size)
	}
	return r
}

func (h *Heap) growOld(by uint64) {
	h.old.use(h.old.used() + by)
	h.remembered.cover(h.old.top + by)
}

// Still is a view of the heap in which nothing moves. Unlike Heap, any goroutine may allocate in it.
type Still struct{ h *Heap }

// WithoutMoves calls use while no collection runs. Use must call no method of Heap that allocates
// or defines; Still has its own.
func (h *Heap) WithoutMoves(use func(Still)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	use(Still{h})
}

// New returns a zeroed instance in the old space.
func (s Still) New(id ClassID) Ref { return s.h.allocateOld(id, 0) }

// NewArray returns a zeroed array in the old space.
func (s Still) NewArray(id ClassID, length int) Ref { return s.h.allocateOld(id, length) }

// NewCell returns a cell that holds r.
func (s Still) NewCell(r Ref) Cell { return s.h.newCell(r) }
