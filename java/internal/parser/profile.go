package parser

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// receiverSlots is the size of the table of classes that each virtual call keeps. It is indexed by
// the low bits of a class's ID, so that counting takes no branch; classes that collide share a count.
const receiverSlots = 8

const counterSize = 4

// A Profile is the counters that quick code keeps for a method: of its calls, of each basic block, and of
// the receivers of each virtual call, with a flag for each cast that has seen null. Running code changes them while
// a compiler reads them.
type Profile struct {
	method   *Method
	address  uint64
	counters []uint32
	virtual  []int32 // the instructions that are virtual calls
	casts    []int32
	soleWay  []bool // by span: whether just one edge leads to it
}

// Profile returns the method's counters, or nil if it never had code that counts.
func (m *Method) Profile() *Profile { return m.profile.Load() }

func (m *Method) ensureProfile(arena *offheap.Arena) *Profile {
	if profile := m.profile.Load(); profile != nil {
		return profile
	}
	p := &Profile{method: m, soleWay: make([]bool, m.SpanCount())}
	for i, in := range m.Instructions {
		if isVirtual(in.Op) {
			p.virtual = append(p.virtual, int32(i))
		} else if in.Op == classfile.OpCheckcast {
			p.casts = append(p.casts, int32(i))
		}
	}
	for i, block := range m.Graph.Blocks {
		if !block.IsDispatch() {
			p.soleWay[m.Instructions[block.First].Span] = i > 0 && block.Entries == 1
		}
	}
	size := p.tableAt(len(p.virtual)) + len(p.casts)
	p.address = arena.Allocate(uint64(size * counterSize))
	p.counters = offheap.Slice[uint32](p.address, size)
	m.profile.CompareAndSwap(nil, p)
	return m.profile.Load()
}

// callCounter is also that of the first block, unless something leads back to that.
const callCounter = 0

func (p *Profile) counterOf(span uint16) int {
	if span == 0 && p.method.Graph.Blocks[0].Entries == 0 {
		return callCounter
	}
	return 1 + int(span)
}

// tableAt returns the first counter of the i'th virtual call. Its counts come first, then their classes.
func (p *Profile) tableAt(i int) int { return 1 + len(p.soleWay) + 2*receiverSlots*i }

func (p *Profile) tableOf(instruction int32) int {
	i, _ := slices.BinarySearch(p.virtual, instruction)
	return p.tableAt(i)
}

// nullsOf returns the flag of a cast. Those come after the tables.
func (p *Profile) nullsOf(instruction int32) int {
	i, _ := slices.BinarySearch(p.casts, instruction)
	return p.tableAt(len(p.virtual)) + i
}

// Calls returns how often the method was called.
func (p *Profile) Calls() uint32 { return p.counters[callCounter] }

// Hottest returns how often the method's hottest block ran.
func (p *Profile) Hottest() uint32 { return slices.Max(p.counters[:p.tableAt(0)]) }

func (p *Profile) count(span uint16) float64 { return float64(p.counters[p.counterOf(span)]) }

type receiverCount struct {
	class heap.ClassID
	count float64
}

// receivers returns the classes that a virtual call has seen, the likeliest first, and the sum of their counts.
func (p *Profile) receivers(instruction int32, storage *[receiverSlots]receiverCount) (seen []receiverCount, total float64) {
	table := p.counters[p.tableOf(instruction):]
	seen = storage[:0]
	for slot := range receiverSlots {
		if count, id := float64(table[slot]), heap.ClassID(table[receiverSlots+slot]); count > 0 && id != 0 {
			seen, total = append(seen, receiverCount{id, count}), total+count
		}
	}
	slices.SortStableFunc(seen, func(a, b receiverCount) int { return cmp.Compare(b.count, a.count) })
	return seen, total
}

// bytesThatRan returns the size of the blocks that have run, or of all if there is no profile.
func (m *Method) bytesThatRan() (size int) {
	profile := m.profile.Load()
	if profile == nil || profile.Calls() == 0 {
		return len(m.Bytes)
	}
	for span := range m.SpanCount() {
		if profile.count(uint16(span)) > 0 {
			size += int(m.Instructions[m.Spans[span+1]-1].Next - m.Instructions[m.Spans[span]].PC)
		}
	}
	return size
}

// loopsLong reports whether the method's loops turn many times a call. Without a profile, any is taken to.
func (m *Method) loopsLong() bool {
	profile := m.profile.Load()
	return profile == nil || profile.Hottest()/longLoop >= profile.Calls()
}

// likelihood returns part/whole, but never claims certainty.
func likelihood(part, whole float64) float64 {
	const rare = 1e-5
	return min(max(part/whole, rare), 1-rare)
}
