package regalloc

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/lir"
)

// loopView is what the scan knows of the innermost loop around it.
type loopView struct {
	loop               int32
	loopHeader         int32 // a block
	loopStart, loopEnd int32 // instructions
	loopFixed          lir.RegisterSet
	headerRegisters    lir.RegisterSet
	headerHolds        [64]lir.Value
}

func (a *Allocator) viewLoop(l int32) {
	if l == a.loop {
		return
	}
	a.loop, a.loopHeader, a.loopFixed, a.headerRegisters = l, 0, 0, 0
	if l == lir.NoLoop {
		return
	}
	f := a.f
	a.loopHeader, a.loopFixed = f.Loops[l].First, a.loops[l].fixed
	a.loopStart, a.loopEnd = f.Blocks[a.loopHeader].First, f.Blocks[f.Loops[l].End-1].End
	for _, h := range a.contents(a.blocks[a.loopHeader].entry) {
		a.headerRegisters |= lir.SetOf(h.register)
		a.headerHolds[h.register&63], a.values[h.value].home = h.value, h.register
	}
}

// heldByLoop reports whether the next iteration expects a value in a register.
func (a *Allocator) heldByLoop(id lir.Value) bool {
	r := a.values[id].home
	return a.headerRegisters.Has(r) && a.headerHolds[r&63] == id
}

// A candidate is a value that might be in a register at a loop's header.
type candidate struct {
	value  lir.Value
	weight float32 // the memory accesses that a register would save
	phi    bool
}

// weighedUses bounds the work for one candidate.
const weighedUses = 32

// enterLoop keeps in registers the values that the loop uses most, as many as leave room for its temporaries. The
// others are stored, and the missing ones loaded, on the way in.
func (a *Allocator) enterLoop(header int32, phis []lir.Operand) {
	l := a.block.Loop
	summary := &a.loops[l]
	var room [lir.NumClasses]int32
	for c := range room {
		room[c] = int32(a.registers[c].Len()) - summary.pressure[c]
	}
	a.findCandidates(header, phis)
	var wanted, chosen [lir.NumClasses]int32
	for _, c := range a.candidates {
		v := &a.values[c.value]
		if !v.remade {
			room[v.class]++
		}
		if c.weight > 0 {
			wanted[v.class]++
		}
	}
	var evicts [lir.NumClasses]bool
	for c := range room {
		crowded := int(summary.pressure[c]) > a.registers[c].Len()
		evicts[c] = summary.calls > 0 || crowded && (wanted[c] > room[c] || summary.entries > 0)
		if wanted[c] > room[c] {
			room[c]-- // for loading those that do not fit
		}
	}
	a.stamp++
	kept := a.candidates[:0]
	for _, c := range a.candidates {
		v := &a.values[c.value]
		fits := chosen[v.class] < room[v.class]
		var worthwhile bool
		if c.phi { // one that most iterations use is no worse off for starting in a register
			busy := c.weight >= a.block.Frequency && int(chosen[v.class]) < a.registers[v.class].Len()-2
			worthwhile = busy || fits && c.weight >= summary.calls
		} else {
			worthwhile = fits && (c.weight > summary.calls || summary.calls == 0 && v.register != noRegister)
		}
		if worthwhile && int(chosen[v.class]) < a.registers[v.class].Len() {
			chosen[v.class]++
			v.mark = a.stamp
			kept = append(kept, c)
		}
	}
	a.candidates = kept
	a.seatCandidates(phis, summary, evicts)
}

// findCandidates lists the loop's phis, the values that live through it and its constants, heaviest first.
func (a *Allocator) findCandidates(header int32, phis []lir.Operand) {
	f := a.f
	l := a.block.Loop
	end := f.Blocks[f.Loops[l].End-1].End
	a.candidates = a.candidates[:0]
	for _, phi := range phis {
		a.candidates = append(a.candidates, candidate{phi.Value, 2 * a.weigh(phi.Value, end), true})
	}
	for _, v := range a.liveIn(header) {
		a.candidates = append(a.candidates, candidate{v, a.weigh(v, end), false})
	}
	for b := header; b < f.Loops[l].End; b++ {
		if inner := f.Blocks[b].Loop; inner != l {
			b = f.Loops[inner].End - 1
			continue
		}
		for i := f.Blocks[b].First; i < f.Blocks[b].End; i++ {
			for _, o := range f.Operands(&f.Insts[i]) {
				if v := &a.values[o.Value]; v.remade && o.Role <= lir.RoleUseAny && v.mark != a.stamp {
					v.mark = a.stamp
					a.candidates = append(a.candidates, candidate{o.Value, a.weigh(o.Value, end)/2 - a.loops[l].entries, false}) // inner loops drop it
				}
			}
		}
	}
	slices.SortFunc(a.candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(y.weight, x.weight), cmp.Compare(x.value, y.value))
	})
}

// weigh adds up the frequencies of a value's uses from here to end.
func (a *Allocator) weigh(id lir.Value, end int32) (weight float32) {
	v := &a.values[id]
	a.useFrom(v, a.at)
	for u, n := v.nextUse, 0; u != 0 && a.uses[u].at < end && n < weighedUses; u, n = a.uses[u].next, n+1 {
		if !a.uses[u].passedOn {
			weight += a.uses[u].frequency
		}
	}
	return weight
}

// seatCandidates gives the chosen values, which are marked, their registers: if possible the ones that they are in,
// and none that an instruction of the loop would drive them from. Those of a class that the loop is likely to evict
// are stored on the way in.
func (a *Allocator) seatCandidates(phis []lir.Operand, summary *loop, stored [lir.NumClasses]bool) {
	for s := a.occupied; s != 0; s = s.Rest() {
		r := s.First()
		if v := &a.values[a.holds[r]]; v.mark != a.stamp || summary.fixed.Has(r) {
			a.drop(r)
		} else if stored[v.class] {
			a.stored |= lir.SetOf(r)
		}
	}
	for k := range phis {
		if a.values[phis[k].Value].mark != a.stamp {
			phis[k].At = ownSlot
		}
	}
	a.inheritRegisters(phis, summary.fixed)
	for _, hinted := range [...]bool{true, false} {
		for _, c := range a.candidates {
			v := &a.values[c.value]
			free := a.free(v.class)
			if s := free &^ summary.fixed; s != 0 {
				free = s
			}
			if hinted {
				free &= 1 << a.preferred(c.value)
			}
			if v.register == noRegister && free != 0 {
				a.assign(c.value, free.First(), !c.phi && (stored[v.class] || v.spilled))
			}
		}
	}
	a.settlePhis(phis)
}
