package regalloc

import (
	"math/bits"

	"github.com/goblet-jit/goblet/lir"
)

// slots hands out stack slots. A spilled value owns its slot wherever it is live and nowhere else: in SSA form, a
// second walk in the same order finds a valid colouring.
type slots struct {
	all       []slot      // from index 1
	busy      []uint64    // a bit for each slot
	bySize    [4][]uint64 // likewise, for slots of 8, 16, 32 and 64 bytes
	refs      []uint64    // busy slots that hold references
	defStores []lir.Move
}

type slot struct {
	offset int32
	size   uint8 // index in bySize
}

func sizeIndex(bytes uint8) uint8 { return uint8(bits.Len8(max(bytes, 8)-1) - 3) }

func (a *Allocator) slotOf(v lir.Value) lir.Location {
	return lir.InSlot(a.all[a.values[v].slot].offset)
}

// assignSlots also places the stores that go with definitions, and lists the roots of each call.
func (a *Allocator) assignSlots() {
	f := a.f
	a.all, a.defStores = append(a.all[:0], slot{}), a.defStores[:0]
	a.busy, a.refs = append(a.busy[:0], 0), append(a.refs[:0], 0)
	for i := range a.bySize {
		a.bySize[i] = append(a.bySize[i][:0], 0)
	}
	spills := false
	for i := range a.values {
		if v := &a.values[i]; v.spilled {
			// One store after the definition serves every eviction, but they may together be rarer than it.
			v.storeAtDef = v.storeCost >= f.Blocks[v.defBlock].Frequency
			spills = true
		}
	}
	if !spills {
		return
	}
	for b := range int32(len(f.Blocks)) {
		clear(a.busy)
		clear(a.refs)
		for _, v := range a.liveIn(b) {
			if a.values[v].spilled {
				a.occupySlot(v)
			}
		}
		for i := f.Blocks[b].First; i < f.Blocks[b].End; i++ {
			a.assignSlotsAt(i)
		}
	}
}

func (a *Allocator) assignSlotsAt(i int32) {
	inst := &a.f.Insts[i]
	operands := a.f.Operands(inst)
	involved := false
	for k := range operands {
		if o := &operands[k]; a.values[o.Value].spilled {
			involved = true
			if o.Role < lir.RoleKeep && o.Last {
				a.releaseSlot(o.Value)
			}
		}
	}
	if inst.Op == lir.Call {
		for w, word := range a.refs {
			for ; word != 0; word &= word - 1 {
				offset := a.all[w*64+bits.TrailingZeros64(word)].offset
				a.f.Roots = append(a.f.Roots, lir.Root{Call: i, Slot: lir.InSlot(offset)})
			}
		}
	}
	if !involved {
		return
	}
	for k := range operands { // so that no phi takes the slot that another could inherit
		if o := &operands[k]; o.Role.Defines() && a.values[o.Value].spilled {
			a.inheritSlot(o.Value)
		}
	}
	for k := range operands {
		o := &operands[k]
		v := &a.values[o.Value]
		if v.spilled && o.Role.Defines() {
			if v.slot == 0 {
				v.slot = a.freeSlot(sizeIndex(a.f.Values[o.Value].Bytes))
				a.occupySlot(o.Value)
			}
			if v.storeAtDef && o.At.IsRegister() {
				a.defStores = append(a.defStores, lir.Move{Before: i + 1, Value: o.Value, To: ownSlot, From: o.At})
			}
		}
		if o.At.IsSlot() {
			o.At = a.slotOf(o.Value)
		}
	}
	for k := range operands {
		if o := &operands[k]; o.Role >= lir.RoleKeep && o.Last && a.values[o.Value].spilled {
			a.releaseSlot(o.Value)
		}
	}
}

// inheritSlot gives a value the slot of a phi that it flows to, or of its own input, if that is free.
func (a *Allocator) inheritSlot(id lir.Value) {
	v := &a.values[id]
	relative := v.flowsTo
	for n := 0; n < hintSteps && relative != lir.NoValue && a.values[relative].slot == 0; n++ {
		relative = a.values[relative].flowsTo
	}
	for _, s := range [...]int32{a.values[relative].slot, a.values[v.flowsFrom].slot} {
		if s != 0 && a.busy[s/64]>>(s%64)&1 == 0 && a.all[s].size == sizeIndex(a.f.Values[id].Bytes) {
			v.slot = s
			a.occupySlot(id)
			return
		}
	}
}

func (a *Allocator) freeSlot(size uint8) int32 {
	for w, word := range a.bySize[size] {
		if free := word &^ a.busy[w]; free != 0 {
			return int32(w*64 + bits.TrailingZeros64(free))
		}
	}
	s := int32(len(a.all))
	if s%64 == 0 {
		a.busy, a.refs = append(a.busy, 0), append(a.refs, 0)
		for i := range a.bySize {
			a.bySize[i] = append(a.bySize[i], 0)
		}
	}
	a.all = append(a.all, slot{a.reserve(8 << size), size})
	a.bySize[size][s/64] |= 1 << (s % 64)
	return s
}

// reserve adds to the frame. Vector slots are aligned to 16 bytes, which scaled offsets need.
func (a *Allocator) reserve(bytes int32) int32 {
	align := min(bytes, 16)
	offset := (a.f.FrameBytes + align - 1) &^ (align - 1)
	a.f.FrameBytes = offset + bytes
	return offset
}

func (a *Allocator) occupySlot(v lir.Value) {
	s := a.values[v].slot
	a.busy[s/64] |= 1 << (s % 64)
	if a.f.Values[v].Ref {
		a.refs[s/64] |= 1 << (s % 64)
	}
}

func (a *Allocator) releaseSlot(v lir.Value) {
	s := a.values[v].slot
	a.busy[s/64] &^= 1 << (s % 64)
	a.refs[s/64] &^= 1 << (s % 64)
}
