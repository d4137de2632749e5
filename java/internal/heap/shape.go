package heap

import "math/bits"

// A shape is what the collector knows about a class.
type shape struct {
	refs     uint64 // bit i is set if word i of an instance is a reference
	size     uint32 // of an instance; 0 for arrays
	shift    uint8  // log2 of the size of an array's elements
	form     form
	strength Strength
}

type form uint8

const (
	compact  form = iota // shape.refs names every reference
	refArray             // every element is a reference
	wide                 // Heap.wide lists the references, of which some lie past word 63
)

// DefineInstance describes the instances of a class: their size and the offsets of their references.
func (h *Heap) DefineInstance(id ClassID, size int, refOffsets []int) {
	s := shape{size: uint32(size)}
	for _, offset := range refOffsets {
		if offset/RefSize >= 64 {
			s.form = wide
		}
		s.refs |= 1 << (offset / RefSize)
	}
	h.define(id, s, refOffsets)
}

// DefineArray describes an array class whose elements have 1<<shift bytes each.
func (h *Heap) DefineArray(id ClassID, shift uint8, holdsRefs bool) {
	s := shape{shift: shift}
	if holdsRefs {
		s.form = refArray
	}
	h.define(id, s, nil)
}

func (h *Heap) define(id ClassID, s shape, refOffsets []int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.shapes[id] = s
	h.classes = max(h.classes, int(id)+1)
	if s.form == wide {
		h.wide[id] = refOffsets
	}
}

func (h *Heap) shapeOf(r Ref) *shape { return &h.shapes[r.Class()%MaxClasses] }

// SizeOf returns the bytes that an object takes.
func (h *Heap) SizeOf(r Ref) uint64 { return h.shapeOf(r).sizeOf(r) }

func (s *shape) sizeOf(r Ref) uint64 {
	if s.size != 0 {
		return uint64(s.size)
	}
	return ArraySize(s.shift, r.Length())
}

func (s *shape) holdsRefs() bool { return s.refs != 0 || s.form != compact }

// eachSlot calls visit with the address of every reference in the object.
func (h *Heap) eachSlot(r Ref, visit func(slot uint64)) {
	switch s := h.shapeOf(r); s.form {
	case compact:
		for refs := s.refs; refs != 0; refs &= refs - 1 {
			visit(uint64(r) + uint64(bits.TrailingZeros64(refs))*RefSize)
		}
	case refArray:
		for i := range r.Length() {
			visit(uint64(r) + uint64(ElementOffset(i)))
		}
	case wide:
		for _, offset := range h.wide[r.Class()] {
			visit(uint64(r) + uint64(offset))
		}
	}
}
