package vm

import (
	"math"
	"unsafe"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

// maxArrayLength is HotSpot's limit.
const maxArrayLength = math.MaxInt32 - 2

// Reserve collects if that is needed before size bytes are allocated. Objects may move.
func (rt *Runtime) Reserve(size uint64) error {
	if rt.Heap.MakeRoom(size) {
		*rt.reserveFrom = smallArray
		return nil
	}
	if *rt.reserveFrom = 0; rt.overdraft {
		return nil
	}
	return Exception(OutOfMemoryError, "Java heap space")
}

// PastHeapLimit runs code that reports a failure, which must work in a full heap too.
func (rt *Runtime) PastHeapLimit(report func()) {
	defer func(was bool) { rt.overdraft = was }(rt.overdraft)
	rt.overdraft = true
	rt.Heap.Overdraw()
	report()
}

// Allocate returns an instance, or an array of that length, within the heap's limit. The class has
// been through Prepare. Objects may move.
func (rt *Runtime) Allocate(id heap.ClassID, length int) (heap.Ref, error) {
	if length < 0 {
		return heap.Null, Exception(NegativeArraySizeException, "%d", length)
	}
	if hadRoom := *rt.reserveFrom != 0; !hadRoom && rt.grace > 0 && length < smallArray {
		rt.grace--
	} else if err := rt.reserveFor(id, length); err != nil {
		if !hadRoom || length >= smallArray {
			return heap.Null, err
		}
		rt.grace = gracePeriod
	}
	return rt.Heap.NewArray(id, length), nil
}

// An Allocate node has no exception edge, so code with a handler for OutOfMemoryError makes sure
// beforehand that the node will not fail: it calls Entries.Reserve if the length, taken as 0 for an
// instance, reaches the word at ReserveFrom. That is smallArray while there is room, and 0 once the
// heap is full. Below smallArray, the allocation that finds it full still succeeds, and so do some
// more, which escape analysis may have moved past their checks.
const (
	smallArray  = 1024
	gracePeriod = 256
)

// ReserveFrom returns the address of a 32-bit length from which an allocation may fail.
func (rt *Runtime) ReserveFrom() uint64 { return uint64(uintptr(unsafe.Pointer(rt.reserveFrom))) }

func (rt *Runtime) reserveFor(id heap.ClassID, length int) error {
	if length > maxArrayLength {
		return Exception(OutOfMemoryError, "Requested array size exceeds VM limit")
	}
	return rt.Reserve(rt.Heap.Size(id, length))
}

// NewObject returns an instance of a class whose initialization has begun. Nothing moves.
func (rt *Runtime) NewObject(c *class.Class) heap.Ref {
	if announced := &rt.initialization.announced; !announced[c.ID] {
		announced[c.ID] = true
		rt.Compiler.ClassInitializing(c)
	}
	return rt.Heap.New(c.ID)
}

// NewArray returns an array of the class with a name such as "[I". Nothing moves, so it is for
// arrays that are small or whose room was reserved.
func (rt *Runtime) NewArray(name string, length int) (heap.Ref, error) {
	c, err := rt.Loader.Load(name)
	if err != nil {
		return heap.Null, err
	}
	rt.Prepare(c)
	return rt.Heap.NewArray(c.ID, length), nil
}

// NewMultiArray returns nested arrays with the given lengths, outermost first. Objects may move.
func (rt *Runtime) NewMultiArray(c *class.Class, lengths []int32) (heap.Ref, error) {
	lengths = append(make([]int32, 0, 4), lengths...) // they may be in an object that moves
	size, count, level := 0.0, 1.0, c
	for _, length := range lengths {
		if length < 0 {
			return heap.Null, Exception(NegativeArraySizeException, "%d", length)
		}
		rt.Prepare(level)
		size += count * float64(rt.Heap.Size(level.ID, int(length)))
		count, level = count*float64(length), level.Component
	}
	if err := rt.Reserve(uint64(min(size, math.MaxInt64/2))); err != nil {
		return heap.Null, err
	}
	return rt.nestedArrays(c, lengths), nil
}

func (rt *Runtime) nestedArrays(c *class.Class, lengths []int32) heap.Ref {
	array := rt.Heap.NewArray(c.ID, int(lengths[0]))
	if len(lengths) > 1 {
		for i := range array.Length() {
			rt.Heap.Store(array, heap.ElementOffset(i), rt.nestedArrays(c.Component, lengths[1:]))
		}
	}
	return array
}

// singleton puts a new instance of a class in one of its static fields. Any goroutine may call it.
func (rt *Runtime) singleton(f *class.Field) {
	rt.Heap.WithoutMoves(func(h heap.Still) { heap.Cell(f.Address).Set(h.New(f.Holder.ID)) })
}
