package regalloc

import (
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

// hintSteps bounds the search along a chain of hints, which may be a cycle.
const hintSteps = 6

// far is a distance beyond every real one.
const far = 1e30

func (a *Allocator) free(c lir.Class) lir.RegisterSet {
	return a.registers[c] &^ a.occupied &^ a.blocked
}

// preferred returns the register in which a value would save a move later, or noRegister.
func (a *Allocator) preferred(id lir.Value) abi.Register {
	hint := noRegister
	for range hintSteps {
		v := &a.values[id]
		if v.home != noRegister {
			return v.home
		}
		if hint == noRegister {
			hint = v.hint
		}
		if id = v.flowsTo; id == lir.NoValue {
			break
		}
	}
	return hint
}

// take finds a register for a value, evicting another if it must. Taking reuse, if free, saves a move right here.
func (a *Allocator) take(id lir.Value, reuse abi.Register) abi.Register {
	class := a.values[id].class
	free := a.free(class)
	if free == 0 {
		return a.evict(class)
	}
	if r := a.preferred(id); free.Has(r) {
		return r
	}
	if free.Has(reuse) {
		return reuse
	}
	return a.leastWanted(free)
}

// clearForCall frees the register in which a value is about to be passed, if the call would take that from its holder
// before it is used again.
func (a *Allocator) clearForCall(id lir.Value) {
	v := &a.values[id]
	if v.passedAt <= a.at || v.passedAt >= a.block.End || !(a.occupied &^ a.blocked).Has(v.hint) {
		return
	}
	if next := a.useFrom(&a.values[a.holds[v.hint&63]], a.at+1); next == nil || next.at > v.passedAt {
		a.store(v.hint)
		a.drop(v.hint)
	}
}

// leastWanted picks a register that, if possible, the current loop has no plans for.
func (a *Allocator) leastWanted(free lir.RegisterSet) abi.Register {
	if s := free &^ a.headerRegisters; s != 0 {
		free = s
	}
	if s := free &^ a.loopFixed; s != 0 {
		free = s
	}
	return free.First()
}

// evict frees the register whose value is needed least.
func (a *Allocator) evict(class lir.Class) abi.Register {
	candidates := a.registers[class] &^ a.blocked
	if candidates == 0 {
		a.err = errOutOfRegisters
		return a.registers[class].First()
	}
	victim, farthest := candidates.First(), float32(-1)
	for s := candidates; s != 0; s = s.Rest() {
		r := s.First()
		v := &a.values[a.holds[r]]
		d := a.distance(v)
		if v.remade || a.stored.Has(r) || v.defBlock < a.loopHeader {
			d *= 2 // no store is needed, or none in this loop
		}
		if d > farthest {
			victim, farthest = r, d
		}
	}
	a.store(victim)
	a.drop(victim)
	return victim
}

// useFrom returns v's first use at or after an instruction, if any. The scan cannot return to those that it has passed.
func (a *Allocator) useFrom(v *value, at int32) *use {
	for v.nextUse != 0 && a.uses[v.nextUse].at < a.at {
		v.nextUse = a.uses[v.nextUse].next
	}
	for u := v.nextUse; u != 0; u = a.uses[u].next {
		if a.uses[u].at >= at {
			return &a.uses[u]
		}
	}
	return nil
}

// distance estimates how many instructions will run before v is wanted in a register.
func (a *Allocator) distance(v *value) float32 {
	next := a.useFrom(v, a.at)
	inLoop := a.loop != lir.NoLoop
	if next != nil && (!inLoop || next.at < a.loopEnd) {
		return float32(next.at-a.at+1) * max(1, a.block.Frequency/max(next.frequency, 1/far))
	}
	if inLoop && v.defBlock < a.loopHeader && v.lastUse >= a.loopStart {
		return float32(a.loopEnd - a.at + v.lastUse - a.loopStart + 1) // in the next iteration
	}
	if next != nil {
		return 1e9 + 1e3*float32(next.at-a.at)
	}
	return far
}
