package codegen

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/schedule"
	"github.com/goblet-jit/goblet/nodes"
)

// A Selector drives instruction selection, and is what a back end selects with.
//
// It visits the nodes backward, and skips a pure one unless a later instruction has asked for its [Selector.Value].
// So a back end folds a node into its user simply by using the node's arguments instead.
type Selector struct {
	nodes.View

	g          *nodes.Graph
	f          *lir.Func
	backend    Backend
	masks      MaskSelector // the back end, if it is one
	convention *abi.Convention
	schedule   schedule.Schedule
	counts     []uint64
	err        error

	node    nodes.ID // being selected
	block   nodes.Block
	earlier []nodes.ID // the nodes before it in the block
	pairs   []pair

	values     []lir.Value   // by node
	zeroExtend []bool        // by node
	constants  [64]lir.Value // recent ones, by a hash of their bits
	aliases    []alias
	renamed    []lir.Value // by value
	indices    []int32     // of blocks in f
	params     []nodes.ID  // those that are used
	repeats    []nodes.ID  // nodes that this block has asked for and is to compute for itself

	record    record
	wideBytes int32 // the most of any record

	operands []lir.Operand
	ids      []nodes.ID
	succs    []int32
	arrivals []arrival
}

type alias struct{ value, same lir.Value }

// Arg returns an argument of a node, looking through Pis. For its stamp, use ArgStamp.
func (s *Selector) Arg(n nodes.ID, i int) nodes.ID { return s.schedule.WithoutPi(s.g.Arg(n, i)) }

// Value returns the value of a node, which may be None, and so makes sure that it is computed.
func (s *Selector) Value(n nodes.ID) lir.Value {
	n = s.schedule.WithoutPi(n)
	if v := s.values[n]; v != lir.NoValue || n == nodes.None {
		return v
	}
	info := s.valueInfo(s.Type(n))
	switch s.Op(n) {
	case nodes.Const:
		s.values[n] = s.Const(s.Type(n), s.Aux(n))
		return s.values[n]
	case nodes.Handle:
		info.Origin, info.Bits = lir.Handle, s.Aux(n)
	case nodes.RefToWord:
		if s.schedule.SeeSameMemory(n, s.node) { // no call lies between, so the reference itself will do
			return s.Value(s.g.Arg(n, 0))
		}
	case nodes.Param:
		s.params = append(s.params, n)
	case nodes.Add:
		if s.schedule.IsRepeated(n) {
			s.repeats = append(s.repeats, n)
		}
	}
	s.values[n] = s.f.NewValue(info)
	return s.values[n]
}

// ZeroExtended is Value, but promises that an I32 has zeros in the upper half of its register.
func (s *Selector) ZeroExtended(n nodes.ID) lir.Value {
	s.zeroExtend[s.schedule.WithoutPi(n)] = true
	return s.Value(n)
}

// MustZeroExtend reports whether that promise was made for n.
func (s *Selector) MustZeroExtend(n nodes.ID) bool { return s.zeroExtend[n] && s.Type(n) == nodes.I32 }

// Temp returns a new value of a type.
func (s *Selector) Temp(t nodes.Type) lir.Value { return s.f.NewValue(s.valueInfo(t)) }

// Const returns a constant, which is made wherever it is needed. A vector has the bits in every lane.
func (s *Selector) Const(t nodes.Type, bits uint64) lir.Value {
	return s.constant(s.constantInfo(t, bits))
}

// constant returns the same value for the same constant, nearly always, so that one register can serve all its uses.
func (s *Selector) constant(info lir.ValueInfo) lir.Value {
	const golden = 0x9e3779b97f4a7c15
	slot := (info.Bits + uint64(info.Bytes)<<32 + uint64(info.Class)<<40) * golden >> 58
	for _, i := range [...]uint64{slot, slot ^ 1} {
		if v := s.constants[i]; v != lir.NoValue && s.f.Values[v] == info {
			return v
		}
	}
	s.constants[slot^1], s.constants[slot] = s.constants[slot], s.f.NewValue(info)
	return s.constants[slot]
}

// ConstantBits returns the bits of a value, if it is known by now to be a constant. A vector repeats them.
func (s *Selector) ConstantBits(v lir.Value) (uint64, bool) {
	return s.f.Values[v].Bits, s.f.Values[v].Origin == lir.Constant
}

// Pooled returns the vector constant that a label of the code buffer's pool names.
func (s *Selector) Pooled(t nodes.Type, label codebuf.Label) lir.Value {
	info := s.valueInfo(t)
	info.Origin, info.Bits = lir.Pooled, uint64(label)
	return s.constant(info)
}

// valueInfo describes values of a type. A vector of under 16 bytes takes the low part of a 16-byte register, and a
// mask that has no register of its own is a vector whose lanes are all ones or all zeros.
func (s *Selector) valueInfo(t nodes.Type) lir.ValueInfo {
	switch {
	case t.IsMask() && s.masks != nil && s.masks.InMaskRegister(t):
		return lir.ValueInfo{Class: lir.Mask, Bytes: 8}
	case t.IsVector():
		return lir.ValueInfo{Class: lir.Vector, Bytes: uint8(min(max(t.Size(), 16), 64))}
	case t == nodes.F32 || t == nodes.F64:
		return lir.ValueInfo{Class: lir.Vector, Bytes: 8}
	}
	return lir.ValueInfo{Bytes: 8, Ref: t == nodes.Ref}
}

func (s *Selector) constantInfo(t nodes.Type, bits uint64) lir.ValueInfo {
	info := s.valueInfo(t)
	if t.IsMask() {
		bits = -bits
	} else if t.IsVector() {
		bits = t.Truncate(bits)
		for width := t.Width(); width < 64; width *= 2 {
			bits |= bits << width
		}
	}
	info.Origin, info.Bits = lir.Constant, bits
	return info
}

// Emit adds an instruction for the node being selected.
func (s *Selector) Emit(inst lir.Inst, operands ...lir.Operand) {
	inst.Node = uint32(s.node)
	s.f.Append(inst, operands...)
}

// Alias defines the value to as the bits of from, which is of the same class. That seldom takes code.
func (s *Selector) Alias(to, from lir.Value) {
	// A record cannot describe a constant whose lanes differ.
	x, y := &s.f.Values[to], &s.f.Values[from]
	if x.Bytes != y.Bytes || x.Ref != y.Ref || x.Recorded && y.Origin != lir.Computed {
		s.Emit(lir.Inst{Op: lir.Copy}, lir.DefReuse(to), lir.Use(from))
		return
	}
	y.Recorded = y.Recorded || x.Recorded
	s.aliases = append(s.aliases, alias{to, from})
}

// Count notes that a selection pattern fired.
func (s *Selector) Count(pattern int) {
	if pattern < len(s.counts) {
		s.counts[pattern]++
	}
}

// Unsupported fails the function, because there are no instructions for n.
func (s *Selector) Unsupported(n nodes.ID) {
	if s.err != nil {
		return
	}
	from := ""
	if s.NumArgs(n) > 0 && s.Type(s.g.Arg(n, 0)) != s.Type(n) {
		from = " from " + s.Type(s.g.Arg(n, 0)).String()
	}
	s.err = fmt.Errorf("%v: no instructions for %s of %v%s", n, s.Registry().Name(s.Op(n)), s.Type(n), from)
}

// selectCustom selects inst for a user's op. Its operands are the result, a register for each argument, and temps
// general registers. If inPlace is set, the result starts as the first argument; otherwise it shares no register.
func (s *Selector) selectCustom(n nodes.ID, inst lir.Inst, inPlace bool, temps int) {
	operands := append(s.operands[:0], lir.DefEarly(s.Value(n)))
	if s.Type(n) == nodes.Void {
		operands[0] = lir.Use(lir.NoValue)
	} else if inPlace && s.NumArgs(n) > 0 {
		operands[0].Role = lir.RoleDefTied
	}
	for _, arg := range s.g.Args(n) {
		operands = append(operands, lir.Use(s.Value(arg)))
	}
	for range temps {
		operands = append(operands, lir.DefEarly(s.Temp(nodes.I64)))
	}
	s.operands = operands
	s.Emit(inst, operands...)
}

func (s *Selector) selectFunction(g *nodes.Graph, options *Options) error {
	f := s.f
	f.Reset()
	s.View, s.g, s.counts, s.err = g.View, g, options.PatternCounts, nil
	s.schedule.Compute(g, options.ScheduleSeed)
	s.values, s.zeroExtend = arena.Zeroed(s.values, g.Len()), arena.Zeroed(s.zeroExtend, g.Len())
	s.aliases, s.params, s.wideBytes = s.aliases[:0], s.params[:0], 0
	s.pairs, s.repeats = s.pairs[:0], s.repeats[:0]
	clear(s.constants[:])
	f.Reserve(s.schedule.Len() + len(s.schedule.Blocks))
	s.describeBlocks()

	for i, b := range slices.Backward(s.schedule.Blocks) {
		f.Blocks[i].End = int32(len(f.Insts))
		s.selectBlock(b)
		f.Blocks[i].First = int32(len(f.Insts))
	}
	slices.Reverse(f.Insts)
	for i := range f.Blocks {
		b := &f.Blocks[i]
		b.First, b.End = int32(len(f.Insts))-b.First, int32(len(f.Insts))-b.End
	}
	s.resolveAliases()
	return s.err
}

// selectBlock appends b's instructions, the last one first.
func (s *Selector) selectBlock(b nodes.Block) {
	s.block = b
	order := s.schedule.Nodes(b)
	for i, n := range slices.Backward(order) {
		s.earlier = order[:i]
		if len(s.repeats) > 0 && s.precedesRepeats(n) {
			s.selectRepeats()
		}
		if s.values[n] != lir.NoValue || s.Is(n, nodes.Fixed) && !s.isOptional(n) {
			s.selectReversed(n)
		}
		if s.Op(n) == nodes.Jump {
			s.selectRepeats()
		}
	}
	s.selectRepeats()
	s.selectReversed(s.Begin(b))
}

func (s *Selector) selectReversed(n nodes.ID) {
	first := len(s.f.Insts)
	s.node = n
	s.selectNode(n)
	slices.Reverse(s.f.Insts[first:])
}

// maxRepeats is how many repeated nodes may wait for their place.
const maxRepeats = 4

// precedesRepeats reports whether the repeated nodes that are wanted so far must, or had better, come after n.
func (s *Selector) precedesRepeats(n nodes.ID) bool {
	return s.Op(n) == nodes.Call || s.Op(n) == nodes.Caught || len(s.repeats) >= maxRepeats ||
		slices.ContainsFunc(s.repeats, func(r nodes.ID) bool { return s.Arg(r, 0) == n })
}

// selectRepeats computes the repeated nodes here. Whatever asks for one from now on gets another.
func (s *Selector) selectRepeats() {
	for _, n := range s.repeats {
		s.selectReversed(n)
		s.values[n] = lir.NoValue
	}
	s.repeats = s.repeats[:0]
}

// isOptional reports whether a fixed node can be left out if nobody asked for its value.
func (s *Selector) isOptional(n nodes.ID) bool {
	return s.Op(n) == nodes.Load && !s.Access(n).Volatile || s.Op(n) == nodes.RefToWord
}

func (s *Selector) describeBlocks() {
	f, flow := s.f, &s.schedule.Flow
	s.indices = arena.Sized(s.indices, s.NumBlocks())
	for i, b := range s.schedule.Blocks {
		s.indices[b] = int32(i)
	}
	f.Blocks = slices.Grow(f.Blocks, len(s.schedule.Blocks))
	open := int32(lir.NoLoop) // the innermost loop whose run of blocks has not ended
	for i, b := range s.schedule.Blocks {
		cold := s.schedule.IsCold(b)
		for open != lir.NoLoop {
			header := s.schedule.Blocks[f.Loops[open].First]
			if flow.InLoop(b, flow.LoopOf(header)) && s.schedule.IsCold(header) == cold {
				break
			}
			f.Loops[open].End, open = int32(i), f.Loops[open].Parent
		}
		if loop := flow.LoopOf(b); loop != nil && loop.Header == b {
			f.Loops = append(f.Loops, lir.Loop{First: int32(i), End: int32(len(s.schedule.Blocks)), Parent: open})
			open = int32(len(f.Loops) - 1)
		}
		frequency := float32(min(max(flow.Frequency(b), 1e-20), 1e20))
		f.Blocks = append(f.Blocks, lir.Block{Loop: open, Frequency: frequency, Cold: cold})
		s.succs = s.succs[:0]
		for _, succ := range s.g.Succs(b) {
			s.succs = append(s.succs, s.indices[succ])
		}
		f.SetSuccessors(int32(i), s.succs...)
	}
	f.LinkPredecessors()
}

func (s *Selector) resolveAliases() {
	if len(s.aliases) == 0 {
		return
	}
	s.renamed = arena.Zeroed(s.renamed, len(s.f.Values))
	for _, a := range s.aliases {
		s.renamed[a.value] = a.same
	}
	operands := s.f.AllOperands()
	for i := range operands {
		if v := operands[i].Value; s.renamed[v] != lir.NoValue {
			operands[i].Value = s.resolve(v)
		}
	}
}

func (s *Selector) resolve(v lir.Value) lir.Value {
	root := v
	for s.renamed[root] != lir.NoValue {
		root = s.renamed[root]
	}
	for v != root {
		v, s.renamed[v] = s.renamed[v], root
	}
	return root
}

// markInteriorAddresses tells the checker which values point into objects.
func (s *Selector) markInteriorAddresses() {
	seen := make([]bool, s.Len())
	var work []nodes.ID
	for n := range s.Nodes() {
		if s.Op(n) == nodes.RefToWord {
			work = append(work, n)
		}
	}
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if v := s.values[n]; v != lir.NoValue {
			s.f.Values[v].Interior = true
		}
		for user := range s.Users(n) {
			op := s.Op(user)
			offsets := op == nodes.Add || op == nodes.Sub && s.Op(s.g.Arg(user, 1)) == nodes.Const
			if !seen[user] && (offsets || op == nodes.Pi || op == nodes.Phi || op == nodes.Select) {
				seen[user] = true
				work = append(work, user)
			}
		}
	}
}
