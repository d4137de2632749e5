package natives

import (
	"slices"
	"unsafe"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// The loads and stores are plugins. A place is an object and an offset, or null and an address.
var unsafeNatives = table{
	{"arrayBaseOffset", func(*System, args) (value, error) { return heap.ElementsOffset, nil }},
	{"arrayIndexScale", func(s *System, a args) (value, error) {
		if c := s.Mirrored(a.Ref(1)); c.IsArray() {
			return 1 << class.Shift(c.Component.Kind), nil
		}
		return 0, &vm.Fault{Class: vm.IllegalArgumentException}
	}},
	{"objectFieldOffset1", func(s *System, a args) (value, error) {
		if f := s.Mirrored(a.Ref(1)).Field(s.GoString(a.Ref(2))); f != nil && !f.IsStatic() {
			return value(f.Offset), nil
		}
		return 0, &vm.Fault{Class: "java/lang/InternalError"}
	}},
	{"objectFieldOffset", func(s *System, a args) (value, error) { return value(s.reflected(a.Ref(1)).Offset), nil }},
	{"staticFieldOffset", func(s *System, a args) (value, error) { return value(s.reflected(a.Ref(1)).Address), nil }},
	{"staticFieldBase", nothing},
	{"shouldBeInitialized", func(s *System, a args) (value, error) { return vm.Bool(!s.Mirrored(a.Ref(1)).Initialized()), nil }},
	{"ensureClassInitialized", func(s *System, a args) (value, error) {
		return 0, s.Initialize(s.Thread.Context(), s.Mirrored(a.Ref(1)))
	}},
	{"allocateInstance", func(s *System, a args) (value, error) {
		if a.Ref(1) == heap.Null {
			return 0, errNull
		}
		return s.instantiate(s.Mirrored(a.Ref(1)))
	}},
	{"throwException", func(s *System, a args) (value, error) {
		if a.Ref(1) == heap.Null {
			return 0, errNull
		}
		return 0, s.Thread.Throw(a[1])
	}},
	{"allocateMemory", func(s *System, a args) (value, error) { return s.allocateMemory(a.Long(1), nil), nil }},
	{"reallocateMemory", func(s *System, a args) (value, error) {
		address := s.allocateMemory(a.Long(2), s.memory[a[1]])
		if address != 0 {
			s.freeMemory(a[1])
		}
		return address, nil
	}},
	{"freeMemory", func(s *System, a args) (value, error) {
		s.freeMemory(a[1])
		return 0, nil
	}},
	{"setMemory", func(_ *System, a args) (value, error) {
		memory := offheap.Slice[byte](a[1]+a[2], int(a[3]))
		for i := range memory {
			memory[i] = byte(a[4])
		}
		return 0, nil
	}},
	{"copyMemory", func(_ *System, a args) (value, error) {
		copyMemory(a)
		return 0, nil
	}},
	{"copySwapMemory", func(_ *System, a args) (value, error) {
		for element := range slices.Chunk(copyMemory(a), int(a[6])) {
			slices.Reverse(element)
		}
		return 0, nil
	}},
	{"getLoadAverage", func(*System, args) (value, error) { return vm.Int(-1), nil }},
}

func (s *System) reflected(field heap.Ref) *class.Field {
	return s.Mirrored(s.GetRef(field, "clazz")).Fields[*s.IntField(field, "slot")]
}

func copyMemory(a args) (destination []byte) {
	destination = offheap.Slice[byte](a[3]+a[4], int(a[5]))
	copy(destination, offheap.Slice[byte](a[1]+a[2], int(a[5])))
	return destination
}

// allocateMemory returns 0 past the heap's limit, which bounds this memory too, as a JVM's does.
// The blocks are in Go's heap, where they do not move.
func (s *System) allocateMemory(size int64, contents []uint64) value {
	if uint64(size) > s.Heap.Limit()-s.memoryUsed {
		return 0
	}
	block := make([]uint64, (size+7)/8)
	copy(block, contents)
	if s.memory == nil {
		s.memory = map[uint64][]uint64{}
	}
	address := uint64(uintptr(unsafe.Pointer(unsafe.SliceData(block))))
	s.memory[address] = block
	s.memoryUsed = min(s.Heap.Limit(), s.memoryUsed+8*uint64(len(block)))
	return value(address)
}

func (s *System) freeMemory(address uint64) {
	s.memoryUsed -= min(s.memoryUsed, 8*uint64(len(s.memory[address])))
	delete(s.memory, address)
}
