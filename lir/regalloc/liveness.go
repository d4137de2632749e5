package regalloc

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/lir"
)

// MaxLiveness bounds the sum over all blocks of the values that are live there, and with it the allocator's time
// and memory.
const MaxLiveness = 1 << 26

type liveness struct {
	stamp       int32
	exposures   []exposure
	pairs       []livePair
	liveIns     []lir.Value
	work        []int32
	uses        []use
	constrained []bool // by instruction: it names registers
}

type exposure struct{ block, next int32 }

type livePair struct {
	block int32
	value lir.Value
}

// A use is an instruction that would like a value in a register. Index 0 ends a list.
type use struct {
	at, next  int32
	frequency float32
	passedOn  bool // it only hands the value to a phi
}

func (a *Allocator) liveIn(b int32) []lir.Value {
	s := a.blocks[b].liveIn
	return a.liveIns[s.first:s.end]
}

// findLiveIns walks from each use of a value up to its definition, which is exact for any control flow and costs
// as much as the sets are large.
func (a *Allocator) findLiveIns() {
	a.findExposedUses()
	a.pairs = a.pairs[:0]
	for v := range a.values {
		if a.values[v].exposed != 0 {
			a.markLivePaths(lir.Value(v))
		}
		if len(a.pairs) > MaxLiveness {
			a.err = fmt.Errorf("too many values live through too many blocks: the limit is %d pairs of the two", MaxLiveness)
			return
		}
	}
	var next int32
	for i := range a.blocks {
		in := &a.blocks[i].liveIn
		*in, next = span{next, next}, next+in.end
	}
	a.liveIns = arena.Sized(a.liveIns, len(a.pairs))
	for _, p := range a.pairs {
		in := &a.blocks[p.block].liveIn
		a.liveIns[in.end] = p.value
		in.end++
	}
	if undefined := a.liveIn(0); len(undefined) > 0 {
		a.err = fmt.Errorf("%%%d is used where it is not defined", undefined[0])
	}
}

func (a *Allocator) findExposedUses() {
	f := a.f
	a.exposures = append(a.exposures[:0], exposure{block: -1})
	for b := range int32(len(f.Blocks)) {
		for i := f.Blocks[b].First; i < f.Blocks[b].End; i++ {
			for _, o := range f.Operands(&f.Insts[i]) {
				v := &a.values[o.Value]
				switch {
				case !o.Role.Reads():
					v.defBlock = b
				case v.defBlock != b && !v.remade && o.Value != lir.NoValue && a.exposures[v.exposed].block != b:
					a.exposures = append(a.exposures, exposure{b, v.exposed})
					v.exposed = int32(len(a.exposures) - 1)
				}
			}
		}
	}
}

func (a *Allocator) markLivePaths(id lir.Value) {
	v := &a.values[id]
	work := a.work[:0]
	for e := v.exposed; e != 0; e = a.exposures[e].next {
		b := a.exposures[e].block
		a.blocks[b].visited = id
		work = append(work, b)
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		a.pairs = append(a.pairs, livePair{b, id})
		a.blocks[b].liveIn.end++
		for _, p := range a.f.Predecessors(b) {
			if p != v.defBlock && a.blocks[p].visited != id {
				a.blocks[p].visited = id
				work = append(work, p)
			}
		}
	}
	a.work = work
}

// findUses walks backward to mark last uses, link each value's uses, leave hints and measure loops.
func (a *Allocator) findUses() {
	f := a.f
	a.uses = append(slices.Grow(a.uses[:0], len(f.AllOperands())), use{})
	a.constrained = arena.Zeroed(a.constrained, len(f.Insts))
	for b := int32(len(f.Blocks)) - 1; b >= 0; b-- {
		summary := a.findUsesInBlock(b)
		if l := f.Blocks[b].Loop; l != lir.NoLoop {
			a.loops[l].include(summary)
		}
	}
	for l := len(f.Loops) - 1; l >= 0; l-- {
		if parent := f.Loops[l].Parent; parent != lir.NoLoop {
			a.loops[parent].include(a.loops[l])
			a.loops[parent].entries += f.Blocks[f.Predecessors(f.Loops[l].First)[0]].Frequency
		}
	}
}

func (l *loop) include(part loop) {
	for c := range l.pressure {
		l.pressure[c] = max(l.pressure[c], part.pressure[c])
	}
	l.calls += part.calls
	l.fixed |= part.fixed
}

// A liveCount counts the live values of each class, and remembers the most there have been.
type liveCount struct {
	now, most [lir.NumClasses]int32
	extra     [lir.NumClasses]int32 // what the current instruction takes beyond its inputs
}

func (a *Allocator) makeLive(v *value, count *liveCount) {
	if v.mark == a.stamp {
		return
	}
	v.mark = a.stamp
	if !v.remade {
		count.now[v.class]++
		count.most[v.class] = max(count.most[v.class], count.now[v.class])
	}
}

func (a *Allocator) findUsesInBlock(b int32) (summary loop) {
	f := a.f
	blk := &f.Blocks[b]
	var count liveCount
	a.stamp++
	for _, s := range f.Successors(b) {
		for _, v := range a.liveIn(s) {
			a.makeLive(&a.values[v], &count)
		}
	}
	for i := blk.End - 1; i >= blk.First; i-- {
		inst := &f.Insts[i]
		operands := f.Operands(inst)
		fixed := a.findLastUses(operands, &count)
		a.linkUses(blk, i, operands, &count)
		a.leaveHints(b, inst, operands)
		a.constrained[i] = fixed != 0 || inst.Op == lir.Call
		if inst.Op == lir.Call {
			summary.calls += blk.Frequency
		} else {
			summary.fixed |= fixed
		}
	}
	summary.pressure = count.most
	return summary
}

// findLastUses takes an instruction's definitions out of the live set, and puts in what it keeps. It returns the
// registers that the instruction names.
func (a *Allocator) findLastUses(operands []lir.Operand, count *liveCount) (fixed lir.RegisterSet) {
	for k := range operands {
		o := &operands[k]
		v := &a.values[o.Value]
		o.Last = v.mark != a.stamp
		if o.Role == lir.RoleUseFixed || o.Role >= lir.RoleDefFixed {
			fixed |= lir.SetOf(o.Fixed)
		}
		switch {
		case o.Role < lir.RoleKeep:
		case o.Role == lir.RoleKeep:
			if o.Value != lir.NoValue {
				a.makeLive(v, count)
				v.kept = a.stamp
			}
		case o.Role == lir.RoleKill:
			count.extra[lir.General]++
		default:
			if !o.Last {
				count.now[v.class]--
			}
			if o.Role == lir.RoleDefEarly {
				count.extra[v.class]++
			}
		}
	}
	return fixed
}

// linkUses makes an instruction's inputs live, and adds it to their uses. That is a second step so that a value which
// is read twice dies in both operands.
func (a *Allocator) linkUses(blk *lir.Block, i int32, operands []lir.Operand, count *liveCount) {
	op := a.f.Insts[i].Op
	for k := range operands {
		o := &operands[k]
		if o.Value == lir.NoValue || o.Role >= lir.RoleKeep && op != lir.Jump {
			continue
		}
		v := &a.values[o.Value]
		if o.Role != lir.RoleKeep {
			o.Last = o.Last && v.kept != a.stamp
			a.makeLive(v, count)
		}
		a.uses = append(a.uses, use{i, v.nextUse, blk.Frequency, op == lir.Jump})
		v.nextUse = int32(len(a.uses) - 1)
		if o.Role == lir.RoleUseFixed && !blk.Cold {
			if v.hint, v.passedAt = o.Fixed, 0; op == lir.Call {
				v.passedAt = i
			}
		}
	}
	if count.extra != [lir.NumClasses]int32{} {
		for c, n := range count.extra {
			count.most[c] = max(count.most[c], count.now[c]+n)
		}
		clear(count.extra[:])
	}
}

// leaveHints tells values where they are headed, so that they can be defined there.
func (a *Allocator) leaveHints(b int32, inst *lir.Inst, operands []lir.Operand) {
	switch {
	case len(operands) == 0:
	case inst.Op == lir.Jump:
		for k, phi := range a.f.PhisOf(a.f.Successors(b)[0]) {
			if v := &a.values[operands[k].Value]; !v.remade && operands[k].Value != phi.Value {
				v.flowsTo = phi.Value
			}
		}
	case operands[0].Role == lir.RoleDefTied || operands[0].Role == lir.RoleDefReuse:
		if o := operands[1]; o.Last {
			a.values[o.Value].flowsTo = operands[0].Value
		} else if inst.Flags&(lir.Commutes|lir.Reverses) != 0 && operands[2].Last {
			a.values[operands[2].Value].flowsTo = operands[0].Value
		}
	}
}
