package heap

import (
	"bytes"
	"math/bits"

	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// After storing a reference at an address in an object, generated code stores the byte DirtyCard
// at CardBase() + address>>CardShift.
const (
	CardShift = 9
	DirtyCard = 1

	cardSize = 1 << CardShift
)

// A rememberedSet finds the references from old objects to young ones. A card covers 64 words, and
// has a 64-bit mask of which are references, so scanning it takes no knowledge of where objects start.
type rememberedSet struct {
	cards   offheap.Region // a byte per card of the whole heap
	slots   offheap.Region // a mask per card of the old space
	objects uint64         // the address of the heap
	old     uint64         // the address of the old space
}

// CardBase returns the address of the card table, biased so that an address's high bits index it.
func (h *Heap) CardBase() uint64 { return h.remembered.card(0) }

// Store writes the reference at a byte offset in an object.
func (h *Heap) Store(object Ref, offset int, value Ref) {
	slot := uint64(object) + uint64(offset)
	*word(slot) = uint64(value)
	*offheap.At[byte](h.remembered.card(slot)) = DirtyCard
}

// CopyRefs copies values, which may overlap their destination, into an array from an index on.
func (h *Heap) CopyRefs(array Ref, index int, values []Ref) {
	if copy(array.Refs()[index:], values) > 0 && uint64(array) >= h.old.Base {
		start := uint64(array) + uint64(ElementOffset(index))
		h.remembered.dirty(start, start+uint64(len(values))*RefSize)
	}
}

func (s *rememberedSet) card(address uint64) uint64 {
	return s.cards.Base + address>>CardShift - s.objects>>CardShift
}

// cardsOf returns the cards that cover a range of addresses.
func (s *rememberedSet) cardsOf(start, end uint64) []byte {
	return bytesAt(s.card(start), s.card(end+cardSize-1))
}

// masks returns the slot masks of the old space up to an address.
func (s *rememberedSet) masks(end uint64) []uint64 {
	return offheap.Slice[uint64](s.slots.Base, int((end-s.old+cardSize-1)>>CardShift))
}

// cover commits the tables for the heap up to an address.
func (s *rememberedSet) cover(end uint64) {
	s.cards.Commit((end - s.objects + cardSize - 1) >> CardShift)
	s.slots.Commit((end - s.old + cardSize - 1) >> CardShift * 8)
}

func (s *rememberedSet) dirty(start, end uint64) {
	cards := s.cardsOf(start, end)
	for i := range cards {
		cards[i] = DirtyCard
	}
}

// noteSlot records that a word of the old space is a reference.
func (s *rememberedSet) noteSlot(slot uint64) {
	index := (slot - s.old) / RefSize
	*word(s.slots.Base + index/64*8) |= 1 << (index % 64)
}

func (h *Heap) noteSlots(r Ref) {
	if h.shapeOf(r).form != refArray {
		h.eachSlot(r, h.remembered.noteSlot)
		return
	}
	first := (uint64(r) + ElementsOffset - h.old.Base) / RefSize
	setBits(h.remembered.masks(h.old.top), first, uint64(r.Length()))
}

// eachDirtySlot cleans the old space's cards up to an address, and visits the references on the
// ones that were dirty. It returns how many those were.
func (s *rememberedSet) eachDirtySlot(end uint64, visit func(slot uint64)) (dirty uint64) {
	cards, masks := s.cardsOf(s.old, end), s.masks(end)
	for i := 0; ; i, dirty = i+1, dirty+1 {
		skipped := bytes.IndexByte(cards[i:], DirtyCard)
		if skipped < 0 {
			return dirty
		}
		i += skipped
		cards[i] = 0
		for mask := masks[i]; mask != 0; mask &= mask - 1 {
			visit(s.old + uint64(i)<<CardShift + uint64(bits.TrailingZeros64(mask))*RefSize)
		}
	}
}

// setBits sets count bits of a bitmap, from the first.
func setBits(bitmap []uint64, first, count uint64) {
	for count > 0 {
		n := min(count, 64-first%64)
		bitmap[first/64] |= (1<<n - 1) << (first % 64)
		first, count = first+n, count-n
	}
}
