package regalloc

import (
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

// placeFixed clears the registers that an instruction names, loads its fixed inputs, and blocks them all.
func (a *Allocator) placeFixed(operands []lir.Operand, call bool) {
	var read, destroyed lir.RegisterSet
	var wants [64]lir.Value
	for k := range operands {
		switch o := &operands[k]; o.Role {
		case lir.RoleUseFixed:
			read |= lir.SetOf(o.Fixed)
			wants[o.Fixed&63] = o.Value
			o.At = lir.InRegister(o.Fixed)
		case lir.RoleDefFixed, lir.RoleKill:
			destroyed |= lir.SetOf(o.Fixed)
		}
	}
	if call {
		destroyed = ^lir.RegisterSet(0)
	}
	a.blocked = read | destroyed

	// All sources are located first: the moves happen at once, after any stores.
	a.parallel = a.parallel[:0]
	for s := read; s != 0; s = s.Rest() {
		r := s.First()
		a.addParallel(wants[r], lir.InRegister(r), a.locate(wants[r]))
	}
	for s := a.occupied & a.blocked; s != 0; s = s.Rest() {
		if r := s.First(); destroyed.Has(r) || wants[r] != a.holds[r] {
			a.vacate(r, operands, read&^destroyed, &wants)
		}
	}
	for s := read &^ destroyed &^ a.occupied; s != 0; s = s.Rest() {
		if r := s.First(); a.values[wants[r]].register == noRegister {
			a.assign(wants[r], r, true)
		}
	}
	a.scanMoves = a.sequence(a.scanMoves, a.at, a.occupied|read)
}

// vacate takes the value out of r, and keeps it elsewhere if it is still needed.
func (a *Allocator) vacate(r abi.Register, operands []lir.Operand, surviving lir.RegisterSet, wants *[64]lir.Value) {
	id, stored := a.holds[r&63], a.stored.Has(r)
	needed := true
	for k := range operands {
		if o := &operands[k]; o.Value == id && o.Role.Reads() {
			if needed = o.Role != lir.RoleUseFixed || !o.Last; needed {
				break
			}
		}
	}
	if !needed || a.values[id].remade {
		a.drop(r)
		return
	}
	for s := surviving &^ a.occupied; s != 0; s = s.Rest() {
		if to := s.First(); wants[to] == id { // it is on its way there anyhow
			a.drop(r)
			a.assign(id, to, stored)
			return
		}
	}
	free := a.free(a.values[id].class)
	if free == 0 {
		a.store(r)
		a.drop(r)
		return
	}
	to := a.leastWanted(free)
	a.addParallel(id, lir.InRegister(to), lir.InRegister(r))
	a.drop(r)
	a.assign(id, to, stored)
}
