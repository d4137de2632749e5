package heap

import "github.com/goblet-jit/goblet/java/internal/offheap"

// A Cell is the fixed address of a reference that the collector keeps alive and up to date.
// Static fields, object constants and Go's handles are cells.
type Cell uint64

// Get returns the reference in the cell.
func (c Cell) Get() Ref { return *c.slot() }

// Set puts a reference in the cell.
func (c Cell) Set(r Ref) { *c.slot() = r }

func (c Cell) slot() *Ref { return offheap.At[Ref](uint64(c)) }

// NewCell returns a cell that holds r.
func (h *Heap) NewCell(r Ref) Cell {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.newCell(r)
}

func (h *Heap) newCell(r Ref) Cell {
	var c Cell
	if n := len(h.freeCells); n > 0 {
		c, h.freeCells = h.freeCells[n-1], h.freeCells[:n-1]
	} else {
		h.cells.Commit(h.cells.used() + RefSize)
		c = Cell(h.cells.top)
		h.cells.top += RefSize
	}
	c.Set(r)
	return c
}

// FreeCell lets go of a cell's object and reuses the cell.
func (h *Heap) FreeCell(c Cell) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c.Set(Null)
	h.freeCells = append(h.freeCells, c)
}

// MirrorCell returns the cell for a class's java.lang.Class object. These cells form a table that
// starts at MirrorCell(0).
func (h *Heap) MirrorCell(id ClassID) Cell { return Cell(h.cells.Base + uint64(id)*RefSize) }

// eachRoot visits every root that is not null.
func (h *Heap) eachRoot(visit func(*Ref)) {
	visitLive := func(root *Ref) {
		if *root != Null {
			visit(root)
		}
	}
	all := offheap.Slice[Ref](h.cells.Base, int(h.cells.used()/RefSize))
	for _, cells := range [][]Ref{all[:h.classes], all[MaxClasses:], h.cleared} {
		for i := range cells {
			visitLive(&cells[i])
		}
	}
	h.stackRoots = 0
	h.config.Roots(func(slot *Ref) {
		h.stackRoots++
		visitLive(slot)
	})
}
