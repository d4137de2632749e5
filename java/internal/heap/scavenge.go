package heap

import (
	"math/bits"

	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// A copied object's header is replaced by its new address, shifted up past the class ID. That
// leaves the ID 0, which no class has.
const forwardingShift = 16

// A scavenger copies the live young objects, breadth first (Cheney's algorithm). Objects from eden
// go to the empty survivor space while it has room; the others are promoted.
type scavenger struct {
	*Heap
	edenLimit     uint64 // the first address past eden
	oldBase       uint64
	survivorTop   uint64
	survivorLimit uint64
	oldTop        uint64
}

func (h *Heap) collectYoung(promoteAll bool) {
	allocated, oldEnd := h.edenUsed(), h.old.top
	young := allocated + h.from.used()
	h.growOld(young + young/(LongSize/lineSize))
	s := scavenger{Heap: h, edenLimit: h.eden.Base + h.eden.Size, oldBase: h.old.Base, oldTop: oldEnd}
	s.survivorTop, s.survivorLimit = h.to.Base, h.to.Base
	if !promoteAll {
		h.to.use(h.edenSize / 4)
		s.survivorLimit += h.edenSize / 4
	}

	h.eachRoot(func(root *Ref) {
		// A root may be visited twice, and then already points at the copy.
		if r := uint64(*root); s.isYoung(r) && r-h.to.Base >= h.to.Size {
			*root = Ref(s.evacuate(r))
		}
	})
	dirty := h.remembered.eachDirtySlot(oldEnd, s.updateOld)
	for survivor, promoted := h.to.Base, oldEnd; survivor < s.survivorTop || promoted < s.oldTop; {
		for survivor < s.survivorTop {
			survivor += s.scanSurvivor(Ref(survivor))
		}
		for promoted < s.oldTop {
			promoted += s.scanPromoted(Ref(promoted))
		}
	}

	h.to.top, h.old.top, h.from.top = s.survivorTop, s.oldTop, h.from.Base
	h.oldClean = max(h.oldClean, h.old.top)
	h.from, h.to = h.to, h.from
	h.stats.Allocated += allocated
	h.stats.Collections++
	h.resizeEden(h.from.used() + h.old.top - oldEnd + dirty*cardSize/RefSize + h.rootWork())
	h.resetEden()
}

// isYoung is false for null, which wraps around.
func (s *scavenger) isYoung(r uint64) bool { return r-1 < s.oldBase-1 }

// evacuate returns the new address of a young object, copying it if it has none yet.
func (s *scavenger) evacuate(r uint64) uint64 {
	header := *word(r)
	if ClassID(header) == 0 {
		return header >> forwardingShift
	}
	size := s.shapeOf(Ref(r)).sizeOf(Ref(r))
	top := &s.oldTop
	if r < s.edenLimit && s.survivorTop+size+lineSize <= s.survivorLimit {
		top = &s.survivorTop
	}
	to := *top
	if size <= 64 {
		*word(to) = header
		for offset := uint64(HeaderSize); offset < size; offset += 8 {
			*word(to + offset) = *word(r + offset)
		}
	} else {
		to += aligning(to, size)
		clear(bytesAt(*top, to))
		copy(bytesAt(to, to+size), bytesAt(r, r+size))
	}
	*top = to + size
	*word(r) = to << forwardingShift
	return to
}

func (s *scavenger) update(slot uint64) {
	if r := *word(slot); s.isYoung(r) {
		*word(slot) = s.evacuate(r)
	}
}

// updateOld keeps the slot's card dirty for as long as it refers to a young object.
func (s *scavenger) updateOld(slot uint64) {
	if r := *word(slot); s.isYoung(r) {
		r = s.evacuate(r)
		*word(slot) = r
		if r < s.oldBase {
			*offheap.At[byte](s.remembered.card(slot)) = DirtyCard
		}
	}
}

// scanSurvivor updates a copied object's references and returns its size.
func (s *scavenger) scanSurvivor(r Ref) uint64 {
	shape := s.shapeOf(r)
	if shape.form != compact {
		s.eachSlot(r, s.update)
		return shape.sizeOf(r)
	}
	// Most objects come this way, which saves them a call per reference.
	for refs := shape.refs; refs != 0; refs &= refs - 1 {
		slot := word(uint64(r) + uint64(bits.TrailingZeros64(refs))*RefSize)
		if s.isYoung(*slot) {
			*slot = s.evacuate(*slot)
		}
	}
	return shape.sizeOf(r)
}

// scanPromoted is scanSurvivor for an object that is now old.
func (s *scavenger) scanPromoted(r Ref) uint64 {
	shape := s.shapeOf(r)
	if shape.holdsRefs() {
		s.eachSlot(r, s.promoteSlot)
	}
	return shape.sizeOf(r)
}

func (s *scavenger) promoteSlot(slot uint64) {
	s.remembered.noteSlot(slot)
	s.updateOld(slot)
}
