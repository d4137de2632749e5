package regalloc

import "github.com/goblet-jit/goblet/lir"

// An edgeMove takes a value from where a block leaves it to where its successor expects the value named into.
type edgeMove struct {
	lir.Move
	into   lir.Value
	stored bool // the value is in its slot as well
}

// findEdgeMoves compares the two ends of every edge into a merge. Slots are not assigned yet.
func (a *Allocator) findEdgeMoves() {
	f := a.f
	a.edgeMoves, a.edgeBusy = a.edgeMoves[:0], a.edgeBusy[:0]
	for b := range int32(len(f.Blocks)) {
		if f.Last(b).Op != lir.Jump {
			continue
		}
		to := f.Successors(b)[0]
		if l := f.Blocks[to].Loop; len(f.Predecessors(to)) > 1 || f.PhisOf(to) != nil ||
			l != lir.NoLoop && f.Loops[l].First == to {
			a.findMovesOnEdge(b, to)
		}
	}
}

func (a *Allocator) findMovesOnEdge(from, to int32) {
	f := a.f
	a.block = &f.Blocks[from]
	a.at = a.block.End - 1
	a.restore(a.blocks[from].exit)
	count := len(a.edgeMoves)

	// Values that must be in their slots are marked.
	a.stamp++
	for _, v := range a.liveIn(to) {
		a.values[v].mark = a.stamp
	}
	var busy lir.RegisterSet
	for _, h := range a.contents(a.blocks[to].entry) {
		busy |= lir.SetOf(h.register)
		v := &a.values[h.value]
		if v.defBlock == to {
			continue
		}
		if !h.stored {
			v.mark = 0
		}
		a.addEdgeMove(h.value, h.value, lir.InRegister(h.register))
	}
	for s := a.occupied &^ a.stored; s != 0; s = s.Rest() {
		id := a.holds[s.First()]
		if v := &a.values[id]; v.mark == a.stamp {
			v.spilled = true
			v.storeCost += a.block.Frequency
			a.addEdgeMove(id, id, ownSlot)
		}
	}
	arguments := f.Operands(f.Last(from))
	for k, phi := range f.PhisOf(to) {
		a.addEdgeMove(arguments[k].Value, phi.Value, phi.At)
	}
	if len(a.edgeMoves) > count {
		a.edgeBusy = append(a.edgeBusy, busy)
	}
}

func (a *Allocator) addEdgeMove(v, into lir.Value, to lir.Location) {
	from := a.locate(v)
	if from != to || to.IsSlot() {
		stored := from.IsRegister() && a.stored.Has(from.Register())
		a.edgeMoves = append(a.edgeMoves, edgeMove{lir.Move{Before: a.at, Value: v, To: to, From: from}, into, stored})
	}
}

// writeMoves merges the stores after definitions, the scan's moves and those of edges, in that order where they meet.
func (a *Allocator) writeMoves() {
	f := a.f
	a.spare = spare{}
	stores, scanned, edges, busy := a.defStores, a.scanMoves, a.edgeMoves, a.edgeBusy
	for len(stores)+len(scanned)+len(edges) > 0 {
		at := int32(len(f.Insts))
		if len(edges) > 0 {
			at = edges[0].Before
		}
		if len(scanned) > 0 {
			at = min(at, scanned[0].Before)
		}
		for ; len(stores) > 0 && stores[0].Before <= at; stores = stores[1:] {
			m := stores[0]
			m.To = a.slotOf(m.Value)
			f.Moves = append(f.Moves, m)
		}
		for ; len(scanned) > 0 && scanned[0].Before == at; scanned = scanned[1:] {
			a.writeScanMove(scanned[0])
		}
		if len(edges) > 0 && edges[0].Before == at {
			a.parallel = a.parallel[:0]
			for ; len(edges) > 0 && edges[0].Before == at; edges = edges[1:] {
				a.addEdgeToParallel(edges[0])
			}
			first := len(f.Moves)
			f.Moves, busy = a.sequence(f.Moves, at, busy[0]), busy[1:]
			for i := first; i < len(f.Moves); i++ {
				a.placeSpare(&f.Moves[i])
			}
		}
	}
}

func (a *Allocator) writeScanMove(m lir.Move) {
	if m.To == ownSlot {
		if a.values[m.Value].storeAtDef {
			return
		}
		m.To = a.slotOf(m.Value)
	} else if m.From == ownSlot {
		m.From = a.slotOf(m.Value)
	}
	a.placeSpare(&m)
	a.f.Moves = append(a.f.Moves, m)
}

func (a *Allocator) addEdgeToParallel(m edgeMove) {
	v := &a.values[m.Value]
	if m.From.IsSlot() {
		m.From = a.slotOf(m.Value)
	}
	if m.To.IsSlot() {
		if (m.stored || v.storeAtDef) && v.slot == a.values[m.into].slot {
			return
		}
		m.To = a.slotOf(m.into)
	}
	a.addParallel(m.Value, m.To, m.From)
}
