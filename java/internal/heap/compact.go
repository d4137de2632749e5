package heap

import "math/bits"

// A compactor slides the live old objects together, keeping their order. It marks every word of
// them in a bitmap, so an object's new address is a count of the marks below it, and no object
// needs room for a forwarding address (Kermany and Petrank's Compressor).
type compactor struct {
	base  uint64
	marks []uint64
	below []uint64 // per word of marks, the live bytes before it

	clears     Strength // and all weaker
	references []Ref    // the live objects whose referents were passed over
}

// compact expects the young spaces to be empty.
func (h *Heap) compact(clears Strength) {
	masks := h.remembered.masks(h.old.top)
	c := compactor{base: h.old.Base, clears: clears, marks: make([]uint64, len(masks)), below: make([]uint64, len(masks))}

	// Roots are updated from their first values, in case one is visited twice.
	var roots []*Ref
	var values []Ref
	h.eachRoot(func(root *Ref) { roots, values = append(roots, root), append(values, *root) })
	c.mark(h, values)
	live := uint64(0)
	for i, marks := range c.marks {
		c.below[i] = live
		live += uint64(bits.OnesCount64(marks)) * 8
	}
	for i, root := range roots {
		*root = Ref(c.destination(uint64(values[i])))
	}
	c.clearDead(h)

	// In address order, a mask is consumed before any slot slides onto its card.
	for i, mask := range masks {
		masks[i] = 0
		for mask &= c.marks[i]; mask != 0; mask &= mask - 1 {
			slot := c.base + uint64(i)<<CardShift + uint64(bits.TrailingZeros64(mask))*RefSize
			if r := *word(slot); r != 0 {
				*word(slot) = c.destination(r)
			}
			h.remembered.noteSlot(c.destination(slot))
		}
	}
	c.slide()
	h.old.top, h.stillEnd = c.base+live, 0
}

func (c *compactor) mark(h *Heap, roots []Ref) {
	var pending []Ref
	reach := func(r Ref) {
		if r == Null || c.isMarked(r) {
			return
		}
		shape := h.shapeOf(r)
		setBits(c.marks, (uint64(r)-c.base)/8, shape.sizeOf(r)/8)
		if shape.holdsRefs() {
			pending = append(pending, r)
		}
	}
	for _, r := range roots {
		reach(r)
	}
	for len(pending) > 0 {
		r := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		skipped := uint64(0)
		if h.shapeOf(r).strength >= c.clears {
			skipped, c.references = uint64(r)+h.referent, append(c.references, r)
		}
		h.eachSlot(r, func(slot uint64) {
			if slot != skipped {
				reach(Ref(*word(slot)))
			}
		})
	}
}

func (c *compactor) isMarked(r Ref) bool {
	index := (uint64(r) - c.base) / 8
	return c.marks[index/64]>>(index%64)&1 != 0
}

// destination returns where a live word will be.
func (c *compactor) destination(address uint64) uint64 {
	index := (address - c.base) / 8
	before := c.marks[index/64] & (1<<(index%64) - 1)
	return c.base + c.below[index/64] + uint64(bits.OnesCount64(before))*8
}

// slide moves each run of live words to its destination.
func (c *compactor) slide() {
	to := c.base
	for i, marks := range c.marks {
		for marks != 0 {
			first := bits.TrailingZeros64(marks)
			count := bits.TrailingZeros64(^(marks >> first))
			from, size := c.base+uint64(i*64+first)*8, uint64(count)*8
			if from != to {
				copy(bytesAt(to, to+size), bytesAt(from, from+size))
			}
			to += size
			marks &^= (1<<count - 1) << first
		}
	}
}
