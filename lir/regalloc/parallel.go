package regalloc

import (
	"math"

	"github.com/goblet-jit/goblet/lir"
)

// resolver orders moves that are meant to happen at once.
type resolver struct {
	edgeMoves []edgeMove
	edgeBusy  []lir.RegisterSet // for each edge with moves, the registers in use after it
	parallel  []lir.Move
	places    []place // by placeIndex; all zero between uses
	ready     []int32
	spare     spare
}

type place struct {
	readers int32 // moves that have yet to read it
	writer  int32 // the move that will write it, counted from 1
}

// spareSlot stands for the slot that breaks a cycle when no register is free.
var spareSlot = lir.InSlot(math.MaxInt32)

// spare holds those slots, by size, once they are needed.
type spare [4]lir.Location

func (a *Allocator) placeSpare(m *lir.Move) {
	if m.To != spareSlot && m.From != spareSlot {
		return
	}
	size := sizeIndex(a.f.Values[m.Value].Bytes)
	if a.spare[size] == lir.Nowhere {
		a.spare[size] = lir.InSlot(a.reserve(8 << size))
	}
	if m.To == spareSlot {
		m.To = a.spare[size]
	} else {
		m.From = a.spare[size]
	}
}

func (a *Allocator) addParallel(v lir.Value, to, from lir.Location) {
	if to != from {
		a.parallel = append(a.parallel, lir.Move{Value: v, To: to, From: from})
	}
}

func (a *Allocator) place(l lir.Location) *place {
	i := int(l)
	if l.IsSlot() {
		i = 65 + int(l.Offset()/8)
	}
	if i >= len(a.places) {
		a.places = append(a.places, make([]place, i+1-len(a.places))...)
	}
	return &a.places[i]
}

// sequence appends a.parallel to out, in an order that overwrites nothing before it is read. Registers outside busy
// are free once they have been read.
func (a *Allocator) sequence(out []lir.Move, before int32, busy lir.RegisterSet) []lir.Move {
	moves := a.parallel
	for i := range moves {
		m := &moves[i]
		m.Before = before
		a.place(m.To).writer = int32(i + 1)
		a.place(m.From).readers++
	}
	ready := a.ready[:0]
	for i := range moves {
		if a.place(moves[i].To).readers == 0 {
			ready = append(ready, int32(i))
		}
	}
	for i := 0; i < len(ready); i++ {
		m := moves[ready[i]]
		out = append(out, m)
		a.place(m.To).writer = 0
		from := a.place(m.From)
		if from.readers--; from.readers == 0 && from.writer != 0 {
			ready = append(ready, from.writer-1)
		}
	}
	if a.ready = ready; len(ready) == len(moves) {
		return out
	}
	for _, m := range moves {
		if a.place(m.To).writer != 0 {
			out = a.breakCycle(out, m, busy)
		}
	}
	return out
}

// breakCycle appends the cycle of moves that last is on, setting last's source aside first.
func (a *Allocator) breakCycle(out []lir.Move, last lir.Move, busy lir.RegisterSet) []lir.Move {
	aside := spareSlot
	if free := a.registers[a.values[last.Value].class] &^ busy; free != 0 {
		aside = lir.InRegister(free.First())
	}
	out = append(out, lir.Move{Before: last.Before, Value: last.Value, To: aside, From: last.From})
	for l := last.From; l != last.To; {
		m := a.parallel[a.place(l).writer-1]
		*a.place(l) = place{}
		out, l = append(out, m), m.From
	}
	*a.place(last.To) = place{}
	last.From = aside
	return append(out, last)
}
