package jit

import (
	"slices"
	"unsafe"
)

// goPointers shows Go's collector the pointers that only generated code still has, as it cannot see those frames.
type goPointers struct {
	kept  []unsafe.Pointer
	roots []unsafe.Pointer
}

// KeepAlive keeps Go memory alive until the thread is closed or, if it is from the pool, its call has ended.
func (t *Thread) KeepAlive(p unsafe.Pointer) {
	if kept := t.goPointers.kept; p != nil && (len(kept) == 0 || kept[len(kept)-1] != p) {
		t.goPointers.kept = append(kept, p)
	}
}

// KeepRootsAlive is for languages whose Refs are Go pointers. It keeps alive what the thread's roots point at now,
// in place of what they pointed at the last time. Call it before running Go code that may drop other references.
func (t *Thread) KeepRootsAlive() {
	// The new pointers go in first: some may be reachable only through the old ones.
	old := len(t.goPointers.roots)
	t.VisitRoots(func(ref *uint64) {
		t.goPointers.roots = append(t.goPointers.roots, unsafe.Pointer(pointerAt[byte](*ref)))
	})
	t.goPointers.roots = slices.Delete(t.goPointers.roots, 0, old)
}

func (p *goPointers) drop() {
	const worthReusing = 64
	for _, list := range [...]*[]unsafe.Pointer{&p.kept, &p.roots} {
		clear(*list)
		if *list = (*list)[:0]; cap(*list) > worthReusing {
			*list = nil
		}
	}
}
