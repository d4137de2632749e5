package regalloc

import (
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
)

// scan is the state of the walk. A live value that is in no register is in its slot.
type scan struct {
	holds    [64]lir.Value
	occupied lir.RegisterSet
	stored   lir.RegisterSet // registers whose value is in its slot too
	blocked  lir.RegisterSet // registers that the current instruction has spoken for

	at    int32 // the current instruction
	block *lir.Block
	loopView

	saved      []held     // the contents of registers at the ends of blocks
	scanMoves  []lir.Move // with ownSlot for slots
	candidates []candidate
}

// ownSlot stands for a value's slot until slots are assigned.
var ownSlot = lir.InSlot(0)

type held struct {
	value    lir.Value
	register abi.Register
	stored   bool
}

func (a *Allocator) scanBlocks() {
	f := a.f
	a.occupied, a.saved, a.scanMoves = 0, a.saved[:0], a.scanMoves[:0]
	a.loopView = loopView{loop: lir.NoLoop}
	for b := range int32(len(f.Blocks)) {
		a.block = &f.Blocks[b]
		a.at = a.block.First
		a.enter(b)
		for ; a.at < a.block.End; a.at++ {
			if inst := &f.Insts[a.at]; inst.Op != lir.Phis && inst.Op != lir.Jump {
				a.step(inst)
			}
		}
		a.blocks[b].exit = a.save()
	}
}

func (a *Allocator) save() span {
	first := int32(len(a.saved))
	for s := a.occupied; s != 0; s = s.Rest() {
		r := s.First()
		a.saved = append(a.saved, held{a.holds[r], r, a.stored.Has(r)})
	}
	return span{first, int32(len(a.saved))}
}

func (a *Allocator) contents(s span) []held { return a.saved[s.first:s.end] }

func (a *Allocator) restore(s span) {
	a.dropAll(a.occupied)
	for _, h := range a.contents(s) {
		a.assign(h.value, h.register, h.stored)
	}
}

func (a *Allocator) assign(v lir.Value, r abi.Register, stored bool) {
	bit := lir.SetOf(r)
	a.holds[r&63], a.values[v].register = v, r
	a.occupied |= bit
	a.stored &^= bit
	if stored {
		a.stored |= bit
	}
}

// drop forgets what r holds.
func (a *Allocator) drop(r abi.Register) {
	a.values[a.holds[r&63]].register = noRegister
	a.occupied &^= lir.SetOf(r)
}

func (a *Allocator) dropAll(s lir.RegisterSet) {
	for ; s != 0; s = s.Rest() {
		a.drop(s.First())
	}
}

// store sees to it that the value in r is in its slot as well.
func (a *Allocator) store(r abi.Register) {
	id := a.holds[r&63]
	if v := &a.values[id]; !a.stored.Has(r) && !v.remade {
		v.spilled = true
		v.storeCost += a.block.Frequency
		a.stored |= lir.SetOf(r)
		a.move(id, ownSlot, lir.InRegister(r))
	}
}

func (a *Allocator) move(v lir.Value, to, from lir.Location) {
	if to != from {
		a.scanMoves = append(a.scanMoves, lir.Move{Before: a.at, Value: v, To: to, From: from})
	}
}

func (a *Allocator) locate(id lir.Value) lir.Location {
	switch v := &a.values[id]; {
	case v.register != noRegister:
		return lir.InRegister(v.register)
	case v.remade:
		return lir.Nowhere
	}
	return ownSlot
}

// dies reports whether an operand's register is free after the instruction.
func (a *Allocator) dies(o *lir.Operand) bool {
	return o.Last && (!a.values[o.Value].remade || !a.lingers(o.Value, a.at+1))
}

// lingerDistance is for how many instructions a constant that is dear to make may wait in its register.
const lingerDistance = 12

// lingers reports whether a value that can be made afresh should stay in its register beyond the end of a block.
func (a *Allocator) lingers(id lir.Value, from int32) bool {
	if a.heldByLoop(id) {
		return true
	}
	if info := &a.f.Values[id]; info.Origin == lir.Constant && info.Bits>>32 == 0 && info.Class == lir.General {
		return false
	}
	next := a.useFrom(&a.values[id], from)
	return next != nil && next.at < from+lingerDistance
}

// step allocates one instruction.
func (a *Allocator) step(inst *lir.Inst) {
	operands := a.f.Operands(inst)
	if len(operands) == 0 && inst.Op != lir.Call {
		return
	}
	a.blocked = 0
	if a.constrained[a.at] {
		a.placeFixed(operands, inst.Op == lir.Call)
	}
	named := a.blocked
	inputs := operands
	tied := len(operands) > 0 && operands[0].Role == lir.RoleDefTied
	if inst.Flags&(lir.Commutes|lir.Reverses) != 0 {
		a.commute(inst, operands)
	}
	if tied {
		inputs = operands[2:]
	}
	a.placeInputs(inputs)
	var written lir.RegisterSet
	if tied {
		written = a.placeTied(&operands[0], &operands[1])
	}
	for k := range operands {
		if o := &operands[k]; o.Role == lir.RoleDefEarly {
			written |= a.define(o, a.take(o.Value, noRegister))
		}
	}
	for k := range operands {
		if o := &operands[k]; o.Role < lir.RoleKeep && o.Value != lir.NoValue {
			a.values[o.Value].lastUse = a.at
			a.releaseIfDead(o)
		}
	}
	a.blocked = named | written
	a.placeResults(operands)
}

func (a *Allocator) releaseIfDead(o *lir.Operand) {
	if r := a.values[o.Value].register; r != noRegister && a.dies(o) {
		a.drop(r)
	}
}

// commute puts first the operand whose register the result can best take over.
func (a *Allocator) commute(inst *lir.Inst, operands []lir.Operand) {
	x, y := &operands[1], &operands[2]
	rx, ry := a.values[x.Value].register, a.values[y.Value].register
	if ry == noRegister || !a.dies(y) {
		return
	}
	if rx == noRegister || !a.dies(x) || ry == a.preferred(operands[0].Value) {
		x.Value, y.Value, x.Last, y.Last = y.Value, x.Value, y.Last, x.Last
		if inst.Flags&lir.Reverses != 0 {
			inst.Cond = inst.Cond.Not()
		}
	}
}

func (a *Allocator) placeInputs(operands []lir.Operand) {
	missing := false
	for k := range operands {
		if o := &operands[k]; o.Role <= lir.RoleUseAny && o.Value != lir.NoValue {
			if r := a.values[o.Value].register; r != noRegister {
				o.At = lir.InRegister(r)
				a.blocked |= lir.SetOf(r)
			} else {
				o.At, missing = lir.Nowhere, true
			}
		}
	}
	if !missing {
		return
	}
	for k := range operands {
		o := &operands[k]
		if o.Role > lir.RoleUseAny || o.Value == lir.NoValue || o.At != lir.Nowhere {
			continue
		}
		v := &a.values[o.Value]
		if v.register == noRegister && (o.Role == lir.RoleUse || v.remade && v.class != lir.Vector || a.worthLoading(o)) {
			r := a.take(o.Value, noRegister)
			a.move(o.Value, lir.InRegister(r), a.locate(o.Value))
			a.assign(o.Value, r, true)
			a.blocked |= lir.SetOf(r)
		}
		o.At = a.locate(o.Value)
	}
}

// worthLoading reports whether an operand that may stay in its slot is read again soon, with registers to spare.
func (a *Allocator) worthLoading(o *lir.Operand) bool {
	v := &a.values[o.Value]
	if o.Last || a.free(v.class).Len() < 3 {
		return false
	}
	next := a.useFrom(v, a.at+1)
	return next != nil && next.at < a.block.End
}

func (a *Allocator) placeTied(def, use *lir.Operand) lir.RegisterSet {
	r := a.values[use.Value].register
	if r != noRegister && a.dies(use) {
		a.drop(r)
	} else {
		from := a.locate(use.Value)
		r = a.take(def.Value, noRegister)
		a.move(use.Value, lir.InRegister(r), from)
	}
	use.At = lir.InRegister(r)
	return a.define(def, r)
}

func (a *Allocator) define(o *lir.Operand, r abi.Register) lir.RegisterSet {
	o.At = lir.InRegister(r)
	a.assign(o.Value, r, false)
	a.blocked |= lir.SetOf(r)
	// The other inputs of its phi should follow it.
	if next := a.values[o.Value].flowsTo; next != lir.NoValue && a.values[next].hint == noRegister {
		a.values[next].hint = r
	}
	return lir.SetOf(r)
}

func (a *Allocator) placeResults(operands []lir.Operand) {
	leftovers := false
	for k := range operands {
		switch o := &operands[k]; o.Role {
		case lir.RoleDef:
			a.clearForCall(o.Value)
			a.define(o, a.take(o.Value, noRegister))
		case lir.RoleDefReuse:
			reuse := noRegister
			if operands[1].At.IsRegister() {
				reuse = operands[1].Register()
			}
			a.clearForCall(o.Value)
			a.define(o, a.take(o.Value, reuse))
		case lir.RoleDefFixed:
			a.define(o, o.Fixed)
		}
		leftovers = leftovers || operands[k].Role == lir.RoleKeep || operands[k].Role.Defines() && operands[k].Last
	}
	if !leftovers {
		return
	}
	for k := range operands {
		if o := &operands[k]; o.Role == lir.RoleKeep && o.Value != lir.NoValue {
			o.At = a.locate(o.Value)
		}
	}
	for k := range operands {
		if o := &operands[k]; o.Role >= lir.RoleKeep && o.Value != lir.NoValue {
			a.releaseIfDead(o)
		}
	}
}
