package nodes

import (
	"errors"
	"fmt"
	"math/bits"
)

// Var is a variable of a Builder. Where paths meet that left it with different
// types, or one left it unset, it is unset.
type Var int32

// Label is a place to jump to.
type Label int32

// NoLabel is no label.
const NoLabel Label = 0

type label struct {
	// block is the open block of the only jump so far, or the merge of several.
	block        Block
	saved, count int // its variables in Builder.saved; once bound, a loop's phis or None
	state        labelState
}

type labelState uint8

const (
	unused labelState = iota
	jumpedOnce
	merging
	bound
	looping
)

// Var declares a variable.
func (b *Builder) Var(initial ID) Var {
	b.vars = append(b.vars, initial)
	return Var(len(b.vars) - 1)
}

// Vars declares count unset variables, numbered in a row, and returns the first.
func (b *Builder) Vars(count int) Var {
	first := len(b.vars)
	b.vars = append(b.vars, make([]ID, max(count, 0))...)
	return Var(first)
}

// Release ends a variable and all that were declared after it. A jump takes
// time for each variable, so release those of an inlined call when it ends.
func (b *Builder) Release(first Var) {
	if first >= 0 && int(first) < len(b.vars) {
		b.vars = b.vars[:first]
	}
}

func (b *Builder) hasVar(v Var) bool {
	if v < 0 || int(v) >= len(b.vars) {
		b.Fail(errors.New("the variable was released, or is another builder's"))
		return false
	}
	return true
}

// Get returns a variable's value, None if it is unset.
func (b *Builder) Get(v Var) ID {
	if !b.hasVar(v) {
		return None
	}
	return b.vars[v]
}

// Set assigns a variable. None unsets it, which spares it a phi.
func (b *Builder) Set(v Var, value ID) {
	if value != None && b.Type(value) == Void {
		b.Fail(fmt.Errorf("%v has no value to assign", value))
	} else if b.hasVar(v) {
		b.vars[v] = value
	}
}

// Label returns a new label.
func (b *Builder) Label() Label {
	b.labels = append(b.labels, label{})
	return Label(len(b.labels) - 1)
}

func (b *Builder) hasLabel(l Label) bool {
	if l <= NoLabel || int(l) >= len(b.labels) {
		b.Fail(errors.New("the label is not one of this builder's"))
	}
	return b.err == nil
}

// Pending reports whether a label was jumped to and is not bound yet.
func (b *Builder) Pending(l Label) bool {
	return b.hasLabel(l) && (b.labels[l].state == jumpedOnce || b.labels[l].state == merging)
}

// Jump goes to a label. If that is bound already, it must be a loop's.
func (b *Builder) Jump(to Label) {
	if !b.hasLabel(to) || !b.Reachable() {
		return
	}
	l, from := &b.labels[to], b.leave()
	switch l.state {
	case unused:
		l.block, l.state = from, jumpedOnce
		b.save(l)
		b.open++
	case jumpedOnce:
		first := l.block
		l.block, l.state = b.g.NewBlock(), merging
		b.g.Jump(first, l.block)
		b.merge(from, l)
	case merging:
		b.merge(from, l)
	case looping:
		b.jumpBack(from, l)
	case bound:
		b.Fail(errors.New("a jump goes back to a label that BindLoop did not bind"))
	}
}

// sizeClass returns the log of the room in Builder.saved that a label with so many variables takes.
func sizeClass(count int) int { return bits.Len(uint(max(count, 1) - 1)) }

func (b *Builder) save(l *label) {
	l.saved, l.count = len(b.saved), len(b.vars)
	if spare := &b.spare[sizeClass(l.count)]; *spare != 0 {
		l.saved = int(*spare - 1)
		*spare = int32(b.saved[l.saved]) // the one before it
	} else {
		b.saved = extended(b.saved, 1<<sizeClass(l.count))
	}
	copy(b.saved[l.saved:], b.vars)
}

func (b *Builder) merge(from Block, l *label) {
	g, earlier := b.g, len(b.g.Preds(l.block))
	g.Jump(from, l.block)
	saved := b.saved[l.saved : l.saved+l.count]
	for v, old := range saved {
		value := None
		if v < len(b.vars) {
			value = b.vars[v]
		}
		if old == value || old == None {
			continue
		}
		hasPhi := g.BlockOf(old) == l.block
		switch {
		case g.Type(value) != g.Type(old):
			if saved[v] = None; hasPhi {
				g.Remove(old)
			}
		case hasPhi:
			g.AppendPhiArg(old, value)
		default:
			saved[v] = g.NewPhi(l.block, g.Type(old))
			for range earlier {
				g.AppendPhiArg(saved[v], old)
			}
			g.AppendPhiArg(saved[v], value)
		}
	}
}

func (b *Builder) jumpBack(from Block, l *label) {
	b.g.Jump(from, l.block)
	for v, phi := range b.saved[l.saved : l.saved+l.count] {
		if phi == None {
			continue
		}
		value := phi
		if v < len(b.vars) && b.vars[v] != None {
			value = b.vars[v]
		}
		if b.g.Type(value) != b.g.Type(phi) {
			b.Fail(fmt.Errorf("a variable enters the loop as %v and goes round as %v", b.g.Type(phi), b.g.Type(value)))
			return
		}
		b.g.AppendPhiArg(phi, value)
	}
}

// Bind goes on at a label, falling into it if the current place is reachable.
// It reports whether anything leads there; if not, the label stays unbound.
func (b *Builder) Bind(at Label) bool {
	if b.hasLabel(at) && b.labels[at].state >= bound {
		b.Fail(errors.New("the label is bound twice"))
	}
	if b.Jump(at); !b.Pending(at) {
		return false
	}
	l := &b.labels[at]
	if l.state == merging && b.g.canonicalizer != nil {
		b.stampPhis(l.block)
	}
	clear(b.vars[copy(b.vars, b.saved[l.saved:l.saved+l.count]):])
	spare := &b.spare[sizeClass(l.count)]
	b.saved[l.saved], *spare = ID(*spare), int32(l.saved+1)
	l.state = bound
	b.open--
	b.enter(l.block)
	return true
}

func (b *Builder) stampPhis(block Block) {
	for phi := range b.g.Phis(block) {
		s := b.g.Type(phi).Stamp().Empty()
		for _, arg := range b.g.Args(phi) {
			s = s.Union(b.g.Stamp(arg))
		}
		b.g.storeStamp(phi, s)
	}
}

// BindLoop is Bind for a label that later code may jump back to.
func (b *Builder) BindLoop(at Label) bool {
	l := b.bindHeader(at)
	if l == nil {
		return false
	}
	for v := range b.vars {
		b.carry(l, Var(v))
	}
	return true
}

// BindLoopOver is BindLoop for a loop that assigns only the given variables, and
// is entered only here. What is known of the others then stays known inside it.
func (b *Builder) BindLoopOver(at Label, assigned ...Var) bool {
	l := b.bindHeader(at)
	if l == nil {
		return false
	}
	for _, v := range assigned {
		if b.hasVar(v) {
			b.carry(l, v)
		}
	}
	return true
}

func (b *Builder) bindHeader(at Label) *label {
	if !b.Bind(at) {
		return nil
	}
	l := &b.labels[at]
	l.block, l.state = b.g.NewBlock(), looping
	b.g.Jump(b.leave(), l.block)
	b.enter(l.block)
	b.save(l)
	clear(b.saved[l.saved : l.saved+l.count])
	return l
}

func (b *Builder) carry(l *label, v Var) {
	if value, phi := b.vars[v], &b.saved[l.saved+int(v)]; value != None && *phi == None {
		*phi = b.g.NewPhi(l.block, b.g.Type(value), value)
		b.vars[v] = *phi
	}
}

// removeTrivialPhis removes the phis of variables that their loops did not change.
func (b *Builder) removeTrivialPhis() {
	g := b.g
	for block := Block(g.NumBlocks() - 1); block > Entry; block-- {
		for phi := range g.Phis(block) {
			if value := g.OnlyValue(phi); value != None {
				g.Replace(phi, value)
			}
		}
	}
}

// OnlyValue returns the one argument that a phi has besides itself, or None if it has several.
func (v View) OnlyValue(phi ID) ID {
	only := None
	for _, arg := range v.g.Args(phi) {
		if arg != phi && arg != only {
			if only != None {
				return None
			}
			only = arg
		}
	}
	return only
}
