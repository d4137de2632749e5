package regalloc

import "github.com/goblet-jit/goblet/lir"

// keepShare is the share of a merge's executions in which a value must arrive in a register to stay in one.
const keepShare = 0.6

// enter decides what the registers hold at the start of block b.
func (a *Allocator) enter(b int32) {
	f := a.f
	a.blocked = 0
	header := a.block.Loop != lir.NoLoop && f.Loops[a.block.Loop].First == b
	if header {
		a.viewLoop(lir.NoLoop)
	} else {
		a.viewLoop(a.block.Loop)
	}
	if b == 0 || a.block.Handler {
		a.dropAll(a.occupied)
		return
	}
	preds := f.Predecessors(b)
	best := preds[0]
	for _, p := range preds[1:] {
		if p < b && f.Blocks[p].Frequency >= f.Blocks[best].Frequency {
			best = p
		}
	}
	if best != b-1 {
		a.restore(a.blocks[best].exit)
	}
	phis := f.PhisOf(b)
	a.locateArguments(phis, best)
	a.dropDead(b)
	switch {
	case header:
		a.enterLoop(b, phis)
	case len(preds) > 1 || len(phis) > 0:
		a.keepCommon(b, preds)
		a.placePhis(phis)
	default:
		return
	}
	a.blocks[b].entry = a.save()
	if header {
		a.viewLoop(a.block.Loop)
	}
}

// locateArguments notes in each phi where its input from pred is.
func (a *Allocator) locateArguments(phis []lir.Operand, pred int32) {
	arguments := a.f.Operands(a.f.Last(pred))
	for k := range phis {
		phis[k].At = a.locate(arguments[k].Value)
		a.values[phis[k].Value].flowsFrom = arguments[k].Value
	}
}

// dropDead marks the values that are live into b, and frees the registers of all others.
func (a *Allocator) dropDead(b int32) {
	a.stamp++
	for _, v := range a.liveIn(b) {
		a.values[v].mark = a.stamp
	}
	for s := a.occupied; s != 0; s = s.Rest() {
		r := s.First()
		if id := a.holds[r]; a.values[id].mark != a.stamp && !(a.values[id].remade && a.lingers(id, a.at)) {
			a.drop(r)
		}
	}
}

// keepCommon evicts the values that too many of the other predecessors would have to load.
func (a *Allocator) keepCommon(b int32, preds []int32) {
	for s := a.occupied; s != 0; s = s.Rest() {
		a.values[a.holds[s.First()]].share = 0
	}
	var total float32
	for _, p := range preds {
		if p >= b {
			break
		}
		frequency := a.f.Blocks[p].Frequency
		total += frequency
		for _, h := range a.contents(a.blocks[p].exit) {
			if v := &a.values[h.value]; v.register != noRegister {
				v.share += frequency
				if !h.stored {
					a.stored &^= lir.SetOf(v.register)
				}
			}
		}
	}
	for s := a.occupied; s != 0; s = s.Rest() {
		r := s.First()
		if id := a.holds[r]; a.values[id].share < keepShare*total && !a.heldByLoop(id) {
			a.drop(r)
		}
	}
}

// placePhis gives each phi its input's register if that is free, and then the rest what remains.
func (a *Allocator) placePhis(phis []lir.Operand) {
	for _, phi := range phis { // one that the loop carries on goes straight to where the header wants it
		if next := a.values[phi.Value].flowsTo; a.heldByLoop(next) && !a.occupied.Has(a.values[next].home) {
			a.assign(phi.Value, a.values[next].home, false)
		}
	}
	a.inheritRegisters(phis, 0)
	for k := range phis {
		phi := &phis[k]
		v := &a.values[phi.Value]
		if v.register != noRegister {
			continue
		}
		// An input that ends in its slot can hand that over.
		inherits := phi.At.IsSlot() && a.values[v.flowsFrom].mark != a.stamp
		if !inherits && a.free(v.class) != 0 {
			a.assign(phi.Value, a.take(phi.Value, noRegister), false)
		}
	}
	a.settlePhis(phis)
}

func (a *Allocator) inheritRegisters(phis []lir.Operand, except lir.RegisterSet) {
	for k := range phis {
		if phi := &phis[k]; phi.At.IsRegister() && !(a.occupied | except).Has(phi.Register()) &&
			a.values[phi.Value].register == noRegister {
			a.assign(phi.Value, phi.Register(), false)
		}
	}
}

func (a *Allocator) settlePhis(phis []lir.Operand) {
	for k := range phis {
		phi := &phis[k]
		v := &a.values[phi.Value]
		phi.At, v.home, v.spilled = a.locate(phi.Value), v.register, v.register == noRegister
	}
}
