package natives

import (
	"slices"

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
	{"allocateMemory", func(s *System, a args) (value, error) { return value(s.allocateMemory(a[1])), nil }},
	{"reallocateMemory", func(s *System, a args) (value, error) {
		address := s.allocateMemory(a[2])
		if address == 0 {
			return 0, nil
		}
		copy(s.memory.Bytes(address), s.memory.Bytes(a[1]))
		return value(address), s.memory.Free(a[1])
	}},
	{"freeMemory", func(s *System, a args) (value, error) { return 0, s.memory.Free(a[1]) }},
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
func (s *System) allocateMemory(size uint64) uint64 {
	if s.memory.Used+size > s.Heap.Limit() {
		return 0
	}
	return s.memory.Allocate(size)
}
