package heap

import (
	"unsafe"

	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// A nursery is a stretch of eden from which generated code allocates: an object of size bytes may
// be put at top if top+size <= limit.
type nursery struct{ top, limit uint64 }

// The offsets of a nursery's words.
const (
	TopOffset   = 0
	LimitOffset = 8
)

// There are two nurseries. Small instances come from one that is not zeroed, as the code that makes
// them writes most of their words anyway. Arrays and large instances come from a zeroed one.
const (
	zeroed = iota
	raw

	// MaxRawSize is the size of the largest instance that comes from the raw nursery.
	MaxRawSize = 128
)

// The elements of a new array start at a multiple of VectorAlignment, so that vectors straddle fewer cache lines.
// An object of at least LongSize bytes has them at the start of a line, also after minor collections.
const VectorAlignment, LongSize, lineSize = 32, 256, 64

// freshSize returns the most room that an object takes in the zeroed nursery.
func freshSize(size uint64) uint64 {
	return offheap.RoundUp(size, VectorAlignment) + aligning(VectorAlignment-ElementsOffset, size)
}

// aligning returns the gap to leave at an address before an object of a size.
func aligning(address, size uint64) uint64 {
	if size < LongSize {
		return 0
	}
	return -(address + ElementsOffset) % lineSize
}

// refill is how much of eden a nursery claims at a time: little enough to still be in the cache when
// the objects are written, and enough that leaving generated code for more costs nothing.
const refill = 64 << 10

func (h *Heap) nurseryOf(id ClassID) int {
	if size := h.shapes[id].size; size != 0 && size <= MaxRawSize {
		return raw
	}
	return zeroed
}

// Nursery returns the address of a class's nursery, and whether its memory is zero.
func (h *Heap) Nursery(id ClassID) (address uint64, isZeroed bool) {
	which := h.nurseryOf(id)
	return uint64(uintptr(unsafe.Pointer(&h.nurseries[which]))), which == zeroed
}

// edenUsed returns the bytes allocated in eden since the last collection.
func (h *Heap) edenUsed() uint64 {
	used := h.claimed - h.edenStart
	for _, n := range h.nurseries {
		used -= n.limit - n.top
	}
	return used
}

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
	which := h.nurseryOf(id)
	size, n := h.Size(id, length), &h.nurseries[which]
	if n.top+freshSize(size) > n.limit {
		if !h.fitsEden(size) {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.spilled += size
			return h.allocateOld(id, length)
		}
		h.claim(which, size)
	}
	start := n.top + aligning(n.top, size)
	if which == raw {
		clear(bytesAt(start, start+size))
	} else {
		size = offheap.RoundUp(size, VectorAlignment)
	}
	n.top = start + size
	return h.format(start, id, length)
}

func (h *Heap) format(address uint64, id ClassID, length int) Ref {
	*offheap.At[ClassID](address + ClassOffset) = id
	if length != 0 {
		*Field[int32](Ref(address), LengthOffset) = int32(length)
	}
	return Ref(address)
}

// isLarge reports whether an object is too costly to copy, and so starts in the old space.
func (h *Heap) isLarge(size uint64) bool {
	return size > max(h.edenSize, min(firstEden, h.eden.Size))/4
}

func (h *Heap) fitsEden(size uint64) bool {
	return !h.isLarge(size) && h.claimed+freshSize(size) <= h.edenEnd
}

// claim gives a nursery room for at least size bytes, and leaves some of eden for the other.
func (h *Heap) claim(which int, size uint64) {
	n, start := &h.nurseries[which], h.claimed
	size = freshSize(size)
	h.claimed += size + min(refill, (h.edenEnd-start-size)/2&^(VectorAlignment-1))
	h.eden.use(h.claimed - h.eden.Base)
	if which == zeroed {
		// Above eden's top lies memory that was never used, and is still zero.
		clear(bytesAt(start, max(start, min(h.claimed, h.eden.top))))
	}
	h.eden.top = max(h.eden.top, h.claimed)
	if n.limit != start {
		n.top = start
	}
	n.limit = h.claimed
}

// allocateOld dirties the new object's cards, so that its initializing stores need no barrier.
func (h *Heap) allocateOld(id ClassID, length int) Ref {
	size := h.Size(id, length)
	h.skipOld(aligning(h.old.top, size))
	start := h.old.top
	h.skipOld(size)
	clear(bytesAt(start, max(start, min(start+size, h.oldClean))))
	h.oldClean = max(h.oldClean, h.old.top)
	h.stats.Allocated += size
	r := h.format(start, id, length)
	if h.shapes[id].holdsRefs() {
		h.noteSlots(r)
		h.remembered.dirty(start, start+size)
	}
	return r
}

func (h *Heap) skipOld(size uint64) {
	h.growOld(size)
	h.old.top += size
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
func (s Still) New(id ClassID) Ref { return s.NewArray(id, 0) }

// NewArray returns a zeroed array in the old space.
func (s Still) NewArray(id ClassID, length int) Ref {
	h := s.h
	if h.old.top != h.stillEnd { // A running loop may be writing back the padding of the last object.
		h.skipOld(Padding)
	}
	r := h.allocateOld(id, length)
	h.stillEnd = h.old.top
	return r
}

// NewCell returns a cell that holds r.
func (s Still) NewCell(r Ref) Cell { return s.h.newCell(r) }
