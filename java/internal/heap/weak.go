package heap

// Weak references are cleared by major collections only. A minor one treats them like others, which
// at worst keeps a referent until the next major one.

// Strength says how firmly an object holds its referent.
type Strength uint8

// The strengths.
const (
	Strong Strength = iota
	// Soft references are cleared only when the heap would otherwise be full.
	Soft
	Weak
)

// DefineReference makes the field at an offset soft or weak in a class that has been defined. All
// such classes have it at the same offset.
func (h *Heap) DefineReference(id ClassID, strength Strength, referent int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.shapes[id].strength, h.referent = strength, uint64(referent)
}

// TakeCleared returns a registered reference object whose referent a collection has cleared, or Null. Each is
// returned once.
func (h *Heap) TakeCleared() Ref {
	last := len(h.cleared) - 1
	if last < 0 {
		return Null
	}
	r := h.cleared[last]
	h.cleared = h.cleared[:last]
	return r
}

// clearDead clears the references whose referents were not marked.
func (c *compactor) clearDead(h *Heap) {
	for _, r := range c.references {
		if referent := word(uint64(r) + h.referent); *referent != 0 && !c.isMarked(Ref(*referent)) {
			if *referent = 0; h.config.IsRegistered(r) {
				h.cleared = append(h.cleared, Ref(c.destination(uint64(r))))
			}
		}
	}
}
