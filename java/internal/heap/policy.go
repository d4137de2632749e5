package heap

const (
	// leastGrowth is how much the old space may always grow between major collections.
	leastGrowth = 32 * megabyte

	overdraft = 256 << 10

	stressEden       = 8 << 10
	stressPerRoot    = 16
	stressMajorEvery = 64
	poison           = 0xdb
)

// MakeRoom collects if an allocation of size bytes calls for it, and reports whether that
// allocation stays within the heap's limit.
func (h *Heap) MakeRoom(size uint64) bool {
	if size > h.oldLimit {
		return false
	}
	if h.fitsEden(size) {
		return true
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	direct := uint64(0) // what goes straight to the old space
	if h.isLarge(size) {
		direct = size
	} else {
		h.collectYoung(false)
		for size > h.edenSize/4 && h.edenSize < h.eden.Size {
			h.edenSize = min(2*h.edenSize, h.eden.Size)
			h.resetEden()
		}
	}
	if h.old.used()+direct > h.oldDue || h.stressWantsMajor() {
		h.collectAll(Weak)
	}
	if h.old.used()+direct > h.oldLimit && h.referent != 0 {
		h.collectAll(Soft)
	}
	if h.old.used() > h.oldLimit {
		h.edenEnd = h.edenStart // nothing more is allocated until something is dropped
	}
	return h.old.used()+direct <= h.oldLimit
}

// Overdraw lets a little be allocated in a heap that is full.
func (h *Heap) Overdraw() {
	if h.edenEnd == h.edenStart {
		h.edenEnd += overdraft
	}
}

// CatchUp runs the collection that allocations have put off, once enough of them found no room.
func (h *Heap) CatchUp() {
	if h.spilled > refill {
		h.MakeRoom(refill)
		h.spilled = 0
	}
}

// Collect frees every unreachable object.
func (h *Heap) Collect() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.collectAll(Weak)
}

func (h *Heap) collectAll(clears Strength) {
	h.collectYoung(true)
	h.compact(clears)
	h.stats.MajorCollections++
	h.oldDue = h.nextMajor()
	h.oldClean = min(h.oldClean, h.old.Base+h.old.Trim(max(h.oldDue, h.old.used())+Padding))
}

func (h *Heap) nextMajor() uint64 {
	live := h.old.used()
	return min(h.oldLimit, live+max(live, leastGrowth))
}

// stressWantsMajor spaces major collections out as the old space grows, to keep stress runs linear.
func (h *Heap) stressWantsMajor() bool {
	every := stressMajorEvery * int(1+h.old.used()/megabyte)
	return h.config.Stress && h.stats.Collections%every == 0
}

// resizeEden doubles eden while collections have much to do, and halves it, down to a size that stays in a core's
// own cache, while they have next to nothing. Work is in bytes copied.
func (h *Heap) resizeEden(work uint64) {
	switch {
	case h.config.Stress:
	case work > h.edenSize/64:
		h.edenSize = min(2*h.edenSize, h.eden.Size)
	case work < h.edenSize/256:
		h.edenSize = max(h.edenSize/2, smallestEden)
	}
}

// rootWork weighs what a minor collection does even if nothing survives.
func (h *Heap) rootWork() uint64 {
	const cardsPerByte = 16
	cells := h.cells.used()/RefSize - MaxClasses + uint64(h.classes)
	return cells + h.stackRoots*4*RefSize + h.old.used()/cardSize/cardsPerByte
}

func (h *Heap) resetEden() {
	start, size := h.eden.Base+VectorAlignment-ElementsOffset, h.edenSize-VectorAlignment
	if h.config.Stress {
		// Allocation goes on at fresh addresses, so that a stale reference finds only poison.
		used := bytesAt(h.edenStart, h.claimed)
		for i := range used {
			used[i] = poison
		}
		// A deep stack takes long to scan, so it earns more time until the next collection.
		size = max(stressEden, min(h.stackRoots*stressPerRoot, h.edenSize/4)) + uint64(h.stats.Collections%61)*Alignment
		if next := h.claimed; next != 0 && next+h.edenSize/2 < start+h.edenSize {
			start = next
		}
	}
	h.edenStart, h.claimed, h.edenEnd = start, start, start+size
	*h.nurseries = [2]nursery{}
}
