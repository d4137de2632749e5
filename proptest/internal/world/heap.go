package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"unsafe"

	"github.com/goblet-jit/goblet/nodes"
)

// BufferSize is the number of bytes at each address that Buffer returns.
const BufferSize = 256

const (
	spaceSize   = 1 << 17
	bufferSlack = 64 // buffers start up to this far apart, and so overlap
	gap         = 64 // between objects, as goblet.WithSlack promises
	poison      = 0xdb
)

var errHeapFull = fmt.Errorf("%w: the heap is full", ErrTooLong)

// A heap has two spaces, and every collection moves all objects to the other.
type heap struct {
	memory   []byte // the handle's cell, the buffers, then the spaces
	base     uint64 // the address of memory
	objects  []uint64
	start    uint64 // of the current space
	end      uint64 // of its objects
	hasSlack bool   // lets the evaluator touch the gaps
	seen     []uint64
	hash     maphash.Hash
}

const (
	bufferAt = 8
	spacesAt = bufferAt + BufferSize + bufferSlack
)

func newHeap() heap {
	memory := make([]byte, spacesAt+2*spaceSize)
	return heap{memory: memory, base: uint64(uintptr(unsafe.Pointer(&memory[0])))}
}

func (h *heap) reset() {
	h.enter(h.base + spacesAt)
}

func (h *heap) enter(space uint64) { h.objects, h.start, h.end = h.objects[:0], space, space+gap }

// reserve makes room for an object, with poison after it.
func (h *heap) reserve(size uint64) (object uint64) {
	object = h.end
	h.objects, h.end = append(h.objects, object), object+(size+gap+7)&^7
	spoil(h.at(object + size)[:gap])
	return object
}

func spoil(bytes []byte) {
	bytes[0] = poison
	for done := 1; done < len(bytes); done *= 2 {
		copy(bytes[done:], bytes[:done])
	}
}

func (h *heap) at(address uint64) []byte { return h.memory[address-h.base:] }

func (h *heap) word(address uint64) uint64 { return binary.LittleEndian.Uint64(h.at(address)) }

func (h *heap) setWord(address, value uint64) { binary.LittleEndian.PutUint64(h.at(address), value) }

func (h *heap) buffers() []byte { return h.memory[bufferAt:spacesAt] }

func (h *heap) class(object uint64) nodes.Type { return nodes.Type(h.word(object)) }

func (h *heap) length(object uint64) uint64 { return h.word(object) >> 32 }

func objectSize(class nodes.Type, length uint64) uint64 {
	return elementsOffset + length*uint64(class.Size())
}

func (h *heap) bytes(object uint64) []byte {
	return h.at(object)[:objectSize(h.class(object), h.length(object))]
}

func (h *heap) isObject(address uint64) bool {
	_, found := slices.BinarySearch(h.objects, address)
	return found
}

func (h *heap) allocate(class nodes.Type, length uint64) (uint64, error) {
	if !nodes.Numbers.Has(class) || class.IsVector() || length > maxLength {
		return 0, fmt.Errorf("there is no class %d with %d elements", class, int64(length))
	}
	size := objectSize(class, length)
	if h.end+size+gap > h.start+spaceSize {
		return 0, errHeapFull
	}
	object := h.reserve(size)
	clear(h.at(object)[:size])
	h.setWord(object, uint64(class)|length<<32)
	return object, nil
}

// access is the evaluator's view of memory, which has nothing between objects.
func (h *heap) access(address uint64, size int) ([]byte, error) {
	offset, end := address-h.base, uint64(spacesAt)
	if i, _ := slices.BinarySearch(h.objects, address+1); i > 0 {
		end = h.objects[i-1] - h.base + uint64(len(h.bytes(h.objects[i-1])))
	}
	if h.hasSlack && address >= h.start {
		end = h.end - h.base
	}
	if offset >= end || offset+uint64(size) > end {
		return nil, errors.New("the address is outside every object and buffer")
	}
	return h.memory[offset:][:size], nil
}

// Roots calls visit with each reference that a running graph holds.
type Roots func(visit func(ref *uint64))

// collect moves what the roots reach, and fills the old space with poison.
func (h *heap) collect(roots Roots) (err error) {
	old, oldSpace := slices.Clone(h.objects), h.at(h.start)[:h.end-h.start]
	moved := make([]uint64, len(old))
	h.enter(h.base + spacesAt + ((h.start - h.base - spacesAt) ^ spaceSize))
	move := func(ref *uint64) {
		i, found := slices.BinarySearch(old, *ref)
		if !found {
			if *ref != 0 {
				err = errors.New("the collector was given a reference that is stale or no object")
			}
			return
		}
		if moved[i] == 0 {
			bytes := h.bytes(*ref)
			moved[i] = h.reserve(uint64(len(bytes)))
			copy(h.at(moved[i]), bytes)
		}
		*ref = moved[i]
	}
	moveAt := func(address uint64) {
		ref := h.word(address)
		move(&ref)
		h.setWord(address, ref)
	}
	roots(move)
	moveAt(h.base)
	for i := 0; i < len(h.objects); i++ {
		for _, field := range Fields[:refFields] {
			moveAt(h.objects[i] + uint64(field.Offset))
		}
	}
	spoil(oldSpace)
	return err
}

// A digest sums up objects without their addresses: each is known by the
// order in which it was first named.

func (h *heap) startDigest() {
	h.seen = h.seen[:0]
	h.hash.Reset()
}

func (h *heap) digestWord(word uint64) { maphash.WriteComparable(&h.hash, word) }

// name returns the number of an object, from 1, and 0 for null.
func (h *heap) name(ref uint64) uint64 {
	switch {
	case ref == 0:
		return 0
	case !h.isObject(ref):
		return math.MaxUint64
	case !slices.Contains(h.seen, ref):
		h.seen = append(h.seen, ref)
	}
	return uint64(slices.Index(h.seen, ref)) + 1
}

// finishDigest adds the named objects and all that they reach.
func (h *heap) finishDigest() uint64 {
	for i := 0; i < len(h.seen); i++ {
		object := h.seen[i]
		class, bytes := h.class(object), h.bytes(object)
		h.digestWord(h.word(object))
		h.hash.Write(h.at(object)[len(bytes):][:gap])
		for _, field := range Fields {
			h.digestWord(h.portable(field.Type, field.Type.Truncate(h.word(object+uint64(field.Offset)))))
		}
		if !class.IsFloat() {
			h.hash.Write(bytes[elementsOffset:])
			continue
		}
		for at := elementsOffset; at < len(bytes); at += class.Size() {
			h.digestWord(h.portable(class, class.Truncate(h.word(object+uint64(at)))))
		}
	}
	return h.hash.Sum64()
}

// portable strips a value of what may differ between two right runs: addresses and the payloads of NaNs.
func (h *heap) portable(t nodes.Type, bits uint64) uint64 {
	if t == nodes.Ref {
		return h.name(bits)
	}
	return withoutPayload(t, bits)
}

func withoutPayload(t nodes.Type, bits uint64) uint64 {
	if t.IsFloat() && math.IsNaN(t.Float(bits)) {
		return t.FloatBits(math.NaN())
	}
	return bits
}
