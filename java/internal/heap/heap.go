// Package heap holds Java's objects outside Go's heap, and collects them precisely.
//
// New objects are bumped out of an eden. A minor collection copies the live ones to a survivor
// space, and from there to the old space, which a major collection marks and slides together.
//
//	| eden | survivors | survivors | old space |
//
// Only Collect, CatchUp and MakeRoom move objects. The allocating methods never do, so Go code may
// hold plain Refs until it calls one of those three, or calls Java.
//
// One goroutine, the mutator, runs Java. Others may use root cells, metadata and WithoutMoves.
package heap

import (
	"errors"
	"sync"

	"github.com/goblet-jit/goblet/java/internal/offheap"
)

const (
	megabyte = 1 << 20

	// MinSize is the smallest limit that a heap can have.
	MinSize = 4 * megabyte

	smallestEden = megabyte / 4
	firstEden    = 4 * megabyte
	largestEden  = 64 * megabyte
	// slack is room past the limit for what the runtime itself allocates between collections.
	slack = 64 * megabyte

	// gap is the committed memory around each space.
	gap = 256 << 10

	metadataSize = 2048 * megabyte
	cellsSize    = 32 * megabyte

	// Statics, tables and cards ask for addresses that fit an instruction's 32-bit displacement.
	// They stay clear of the first gigabyte, where Linux puts the C heap of a program that has one.
	cardsHint    = 1088 * megabyte
	metadataHint = 1152 * megabyte
	objectsHint  = 4096 * megabyte
)

// Config sets a heap up.
type Config struct {
	// Limit bounds the bytes of objects, live or not.
	Limit uint64
	// Stress collects every few kilobytes and overwrites what was evacuated.
	Stress bool
	// Roots visits the references that the heap's own cells don't hold: those on the stack.
	Roots func(visit func(*Ref))
	// IsRegistered reports whether the program wants to know that a reference object was cleared.
	IsRegistered func(reference Ref) bool
}

// Stats counts a heap's work.
type Stats struct {
	Allocated        uint64 // bytes
	Collections      int    // minor and major
	MajorCollections int
}

// A space is a region that fills from the bottom.
type space struct {
	offheap.Region
	top uint64
}

func (s *space) used() uint64 { return s.top - s.Base }

// Padding is how many bytes before and after any object can be read and written back unchanged,
// which vector loops rely on.
const Padding = 64

// use commits the first n bytes and their padding. Past the space's end, that is in a gap.
func (s *space) use(n uint64) { s.Commit(max(n, min(n+Padding, s.Size))) }

// A Heap is the memory of one Java runtime.
type Heap struct {
	// Metadata holds what lives as long as the runtime: primitive statics and class tables.
	Metadata *offheap.Arena

	config       Config
	reservations []offheap.Region

	// mu is held while objects move, and guards shapes, cells and the old space's top.
	mu      sync.Mutex
	shapes  *[MaxClasses]shape
	wide    map[ClassID][]int
	classes int // exceeds every defined ID

	cells     space
	freeCells []Cell

	referent uint64 // the offset of the weak field in reference objects
	cleared  []Ref  // roots, until TakeCleared

	stackRoots uint64 // how many Config.Roots last visited

	nurseries  *[2]nursery
	eden       space  // top is the highest address ever claimed
	edenStart  uint64 // where allocation began after the last collection
	claimed    uint64 // where the nurseries take their next stretch
	edenEnd    uint64 // where the next collection is due
	edenSize   uint64
	from, to   space
	old        space
	oldLimit   uint64 // the most live bytes that the limit leaves room for
	oldDue     uint64 // bytes in the old space at which a major collection is due
	oldClean   uint64 // the address from which the old space is known to be zero
	stillEnd   uint64 // of Still's last object, if nothing has moved since
	remembered rememberedSet

	spilled uint64 // bytes that found no room in eden since CatchUp last collected
	hash    uint32
	stats   Stats
}

// New reserves a heap's address space. Memory is committed as it is used.
func New(config Config) (*Heap, error) {
	config.Limit = max(config.Limit, MinSize)
	eden := min(largestEden, offheap.RoundUp(config.Limit/8, 2*megabyte))
	survivors := eden / 4
	young := eden + 2*survivors + 4*gap
	// A minor collection must never fail, so all that is young fits above a full old space.
	old := offheap.RoundUp(config.Limit+young+slack, 2*megabyte)

	h := &Heap{config: config, wide: map[ClassID][]int{}, hash: 0x2545f491}
	var errs []error
	reserve := func(name string, hint, size uint64) offheap.Region {
		region, err := offheap.Reserve(name, hint, size)
		h.reservations, errs = append(h.reservations, region), append(errs, err)
		return region
	}
	metadata := reserve("class metadata", metadataHint, metadataSize)
	objects := reserve("Java heap space", objectsHint, young+old+gap)
	cards := reserve("card table", cardsHint, (young+old)>>CardShift)
	slots := reserve("reference map", 0, old>>CardShift*8)
	if err := errors.Join(errs...); err != nil {
		return nil, errors.Join(err, h.Close())
	}

	metadata.AvoidHugePages()
	objects.PreferHugePages(2 * megabyte)
	next := uint64(0)
	for _, part := range []struct {
		space *space
		size  uint64
	}{{&h.eden, eden}, {&h.from, survivors}, {&h.to, survivors}, {&h.old, old}, {new(space), 0}} {
		padding := objects.Part(next, gap)
		padding.Commit(gap)
		*part.space, next = newSpace(objects.Part(next+gap, part.size)), next+gap+part.size
	}
	h.oldLimit = config.Limit - min(eden, config.Limit/4)
	h.oldDue, h.oldClean = h.nextMajor(), h.old.Base
	h.remembered = rememberedSet{cards: cards, slots: slots, objects: objects.Base, old: h.old.Base}
	h.remembered.cover(h.old.Base)

	h.cells = newSpace(metadata.Part(0, cellsSize))
	h.cells.top += MaxClasses * RefSize // the mirrors come first
	h.cells.Commit(h.cells.used())
	h.Metadata = offheap.NewArena(metadata.Part(cellsSize, metadataSize-cellsSize))
	h.nurseries = offheap.At[[2]nursery](h.Metadata.Allocate(32))
	h.shapes = offheap.At[[MaxClasses]shape](h.Metadata.Allocate(MaxClasses * 16))
	h.shapes[0].size = Alignment // a word of zeros fills a gap between objects
	h.edenSize = min(eden, firstEden)
	h.resetEden()
	return h, nil
}

func newSpace(region offheap.Region) space { return space{Region: region, top: region.Base} }

// Close gives all of the heap's memory back.
func (h *Heap) Close() error {
	var errs []error
	for i := range h.reservations {
		errs = append(errs, h.reservations[i].Release())
	}
	return errors.Join(errs...)
}

// Stats returns the counts so far.
func (h *Heap) Stats() Stats {
	h.mu.Lock()
	defer h.mu.Unlock()
	stats := h.stats
	stats.Allocated += h.edenUsed()
	return stats
}

// Limit returns the most bytes that the heap may hold.
func (h *Heap) Limit() uint64 { return h.config.Limit }

// Usage returns the bytes that objects take now, and the bytes they may take before the heap grows.
func (h *Heap) Usage() (used, capacity uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	used = h.edenUsed() + h.from.used() + h.old.used()
	return used, max(used, min(h.config.Limit, h.edenSize+h.oldDue))
}

// IdentityHash returns the object's identity hash, choosing one if it has none.
func (h *Heap) IdentityHash(r Ref) int32 {
	hash := Field[int32](r, HashOffset)
	for *hash == 0 {
		h.hash ^= h.hash << 13
		h.hash ^= h.hash >> 17
		h.hash ^= h.hash << 5
		*hash = int32(h.hash >> 1)
	}
	return *hash
}
