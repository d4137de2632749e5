package parser

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Triggers are how code that gathers a profile reports that it is hot.
type Triggers struct {
	// Called takes the method's ID. It is called once in CallPeriod calls, a power of two.
	Called     nodes.Callee
	CallPeriod int32
	// Looped takes an entry's number. It is called once in LoopPeriod turns of a loop, a power of two.
	// It returns 0, or the cell of a function that does the rest of the method's work.
	Looped     nodes.Callee
	LoopPeriod int32
	// Number returns the number of a Loop entry.
	Number func(Entry) int32
}

// handedOver is the pc of a frame that only waits for its replacement. Stack traces leave it out.
const handedOver = -1

// counts reports whether the current frame gathers a profile. Inlined ones are trivial and need none.
func (p *Parser) counts() bool { return p.Triggers != nil && p.f.caller == nil }

func (p *Parser) ownProfile() *Profile { return p.f.ensureProfile(p.Runtime.Heap.Metadata) }

// counterAccess returns the base and the access of a counter, or of a table of them.
func (p *Parser) counterAccess(counter int) (nodes.ID, nodes.Access) {
	return p.b.Const(nodes.I64, p.ownProfile().address), nodes.Access{Offset: int32(counter * counterSize), Shift: 2}
}

func (p *Parser) increment(counter int, index nodes.ID) nodes.ID {
	base, access := p.counterAccess(counter)
	count := p.b.Add(p.b.Load(nodes.I32, base, index, access), p.int32(1))
	p.b.Store(base, index, count, access)
	return count
}

// every builds what happens when a count is a multiple of a period. No handler of the method covers it.
func (p *Parser) every(period int32, count nodes.ID, build func()) {
	b := p.b
	due, done := b.Label(), b.Label()
	b.Branch(b.Eq(b.And(count, p.int32(period-1)), p.int32(0)), nodes.Never, due, done)
	if b.Bind(due) {
		handler := p.setHandler(nodes.Handler{})
		build()
		p.setHandler(handler)
	}
	b.Bind(done)
}

func (p *Parser) countCall() {
	if p.counts() {
		p.every(p.Triggers.CallPeriod, p.increment(callCounter, nodes.None), func() {
			p.b.Call(p.Triggers.Called, p.int32(int32(p.f.Declared.ID)))
		})
	}
}

func (p *Parser) countBlock() {
	if !p.counts() {
		return
	}
	counter := p.ownProfile().counterOf(p.f.in.Span)
	if counter == callCounter {
		return
	}
	count := p.increment(counter, nodes.None)
	if p.f.block.Reentered() && !p.f.HasSubroutines {
		p.every(p.Triggers.LoopPeriod, count, p.offerLoop)
	}
}

// offerLoop hands the frame over to optimized code, if there is some for the loop.
func (p *Parser) offerLoop() {
	f, b := p.f, p.b
	var slots []byte
	var args []nodes.ID
	for _, value := range p.frameValues(len(f.stack)) {
		if slots = append(slots, byte(KindOf(b.Type(value)))); value != nodes.None {
			args = append(args, value)
		}
	}
	entry := Entry{Method: f.Method, Mode: Loop, PC: f.in.PC, Slots: string(slots)}
	cell := b.Call(p.Triggers.Looped, p.int32(p.Triggers.Number(entry)))
	b.If(b.Ne(cell, b.Const(nodes.I64, 0)), func() {
		p.setPosition(handedOver)
		p.returnFromFunction(b.Call(nodes.Callee{Name: "loop", Signature: entry.Signature()}, append(args, cell)...))
		p.setPosition(f.in.PC)
	})
}

func (p *Parser) countReceiver(receiver nodes.ID) {
	if !p.counts() {
		return
	}
	table, id := p.ownProfile().tableOf(p.f.index), p.Emitter.ClassID(p, receiver)
	slot := p.b.And(id, p.int32(receiverSlots-1))
	p.increment(table, slot)
	base, access := p.counterAccess(table + receiverSlots)
	p.b.Store(base, slot, id, access)
}

// profileCast notes whether a cast sees null. Optimized code takes an object that was never null for one that is not.
func (p *Parser) profileCast(object nodes.ID) nodes.ID {
	switch f, b := p.f, p.b; {
	case p.g.Stamp(object).IsNonNull():
	case p.counts():
		base, access := p.counterAccess(p.ownProfile().nullsOf(f.index))
		isNull := b.Resize(nodes.I32, b.Eq(object, b.Null()), false)
		b.Store(base, nodes.None, b.Or(b.Load(nodes.I32, base, nodes.None, access), isNull), access)
	case f.seen != nil && f.seen.count(f.in.Span) > 0 && f.seen.counters[f.seen.nullsOf(f.index)] == 0 && p.speculates():
		p.speculate(b.Ne(object, b.Null()), reasonCheck)
		return b.Pi(object, stamp.NonNull())
	}
	return object
}

// probability returns how often the branch that ends the current block is taken.
func (p *Parser) probability() float64 {
	f := p.f
	taken, next := &f.graph.Blocks[f.block.Successors[0]], &f.graph.Blocks[f.block.Successors[1]]
	if seen := f.seen; seen != nil && seen.count(f.in.Span) > 0 {
		total := seen.count(f.in.Span)
		if span := f.Instructions[next.First].Span; seen.soleWay[span] {
			return 1 - likelihood(seen.count(span), total)
		}
		if span := f.Instructions[taken.First].Span; seen.soleWay[span] {
			return likelihood(seen.count(span), total)
		}
	}
	switch {
	case f.throws(taken) == f.throws(next):
		return nodes.Unknown
	case f.throws(taken):
		return nodes.Unlikely
	}
	return nodes.Likely
}
