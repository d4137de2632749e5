// Package inline holds the snippets with which generated code allocates and keeps the collector informed.
package inline

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import (
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets/node"
)

// The locations of what the snippets touch.
const (
	ClassLocation nodes.Location = iota + 1
	LengthLocation
	nurseryLocation
	cardLocation

	// FirstFreeLocation and those after it are for other packages.
	FirstFreeLocation
)

// Allocate takes size bytes from a nursery and writes their header, or else calls slow.
//
//goblet:snippet const=isArray,nursery
func Allocate(class, length int32, size uintptr, isArray bool, nursery uintptr, slow func(class, length int32) node.Ref) node.Ref {
	top := node.Load[uintptr](nursery, heap.TopOffset, nurseryLocation)
	if isArray && node.Probability(0.01, size >= heap.LongSize) {
		top += (top + heap.ElementsOffset) & heap.VectorAlignment
	}
	end := top + size
	if node.Probability(0.0005, end > node.Load[uintptr](nursery, heap.LimitOffset, nurseryLocation)) {
		return slow(class, length)
	}
	node.Store(nursery, heap.TopOffset, end, nurseryLocation)
	object := node.RefAt(top)
	node.Store(object, heap.ClassOffset, uint64(uint32(class)), ClassLocation)
	if isArray {
		node.Store(object, heap.LengthOffset, length, LengthLocation)
	}
	return object
}

// MarkCard records that a reference was stored at a byte offset in an object.
//
//goblet:snippet const=cards
func MarkCard(object node.Ref, offset, cards uintptr) {
	node.Store(cards, int((node.Address(object)+offset)>>heap.CardShift), uint8(heap.DirtyCard), cardLocation)
}
