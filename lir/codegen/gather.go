package codegen

import (
	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/nodes"
)

// A safepoint may record a vector that is wider than the registers, given as a Concat or Lanes of its pieces. The
// pieces are the instruction's operands, and are gathered in an area of the frame only once the safepoint is sure
// to be reached.

// gatherSlack is room for the whole register that is stored for the last piece.
const gatherSlack = 8

func gatheredSize(t nodes.Type) int32 { return int32(max(t.Size(), 16)) }

// A record lists the nodes whose locations a safepoint has: its details, or the leaves of its state.
type record struct {
	vectorBytes int
	leaves      []nodes.ID
	pieces      []nodes.ID // the leaves, with each wide one in pieces
	wideBytes   int32      // the size of the wide leaves together
}

func (r *record) load(g *nodes.Graph, n nodes.ID) {
	r.leaves = r.leaves[:0]
	switch op := g.Op(n); {
	case op == nodes.Guard:
		r.leaves = append(r.leaves, g.Args(n)[1:]...)
	case op == nodes.Trap || op == nodes.Throw:
		r.leaves = append(r.leaves, g.Args(n)...)
	case g.State(n) != nodes.None:
		r.leaves = debuginfo.AppendLeaves(r.leaves, g, g.State(n))
	}
	r.pieces, r.wideBytes = r.pieces[:0], 0
	for _, leaf := range r.leaves {
		if r.addPieces(g, leaf); r.isWide(g, leaf) {
			r.wideBytes += gatheredSize(g.Type(leaf))
		}
	}
}

func (r *record) isWide(g *nodes.Graph, n nodes.ID) bool {
	op := g.Op(n)
	return (op == nodes.Concat || op == nodes.Lanes) && g.Type(n).Size() > r.vectorBytes
}

func (r *record) addPieces(g *nodes.Graph, n nodes.ID) {
	if !r.isWide(g, n) {
		r.pieces = append(r.pieces, n)
		return
	}
	for _, piece := range g.Args(n) {
		r.addPieces(g, piece)
	}
}

// kept returns the operands of inst that are the pieces of its record. They are consecutive.
func (e *Emitter) kept(inst *lir.Inst) []lir.Operand {
	operands := e.f.Operands(inst)
	for len(operands) > 0 && operands[0].Role != lir.RoleKeep {
		operands = operands[1:]
	}
	return operands
}

// gather stores the pieces of the wide vectors that an instruction's safepoint records. They go in ascending order,
// so that each overwrites the excess of the one before.
func (e *Emitter) gather(inst *lir.Inst) {
	if e.gatherArea < 0 {
		return
	}
	e.record.load(e.g, nodes.ID(inst.Node))
	operands, at := e.kept(inst), e.gatherArea
	var store func(n nodes.ID, size int)
	store = func(n nodes.ID, size int) {
		if e.record.isWide(e.g, n) {
			for _, piece := range e.g.Args(n) {
				store(piece, size/e.g.NumArgs(n))
			}
			return
		}
		piece, step := *e.Value(operands[0].Value), size
		if e.g.Type(n).IsVector() && size > e.record.vectorBytes { // Equal constants have been joined again.
			step = max(e.record.vectorBytes, gatherSlack)
			piece.Bytes = uint8(step)
		}
		for offset := 0; offset < size; offset += step {
			e.backend.Move(lir.InSlot(at+int32(offset)), operands[0].At, &piece, false)
		}
		operands, at = operands[1:], at+int32(size)
	}
	for _, leaf := range e.record.leaves {
		if e.record.isWide(e.g, leaf) {
			end := at + gatheredSize(e.g.Type(leaf))
			store(leaf, e.g.Type(leaf).Size())
			at = end
		} else {
			operands = operands[1:]
		}
	}
}

// locateLeaves says where the leaves of an instruction's record are at its safepoint.
func (e *Emitter) locateLeaves(inst *lir.Inst) []debuginfo.Value {
	r := &e.record
	r.load(e.g, nodes.ID(inst.Node))
	e.located = e.located[:0]
	operands, at := e.kept(inst), int(e.gatherArea)
	for _, leaf := range r.leaves {
		r.pieces = r.pieces[:0]
		r.addPieces(e.g, leaf)
		if t := e.g.Type(leaf); r.isWide(e.g, leaf) {
			e.located = append(e.located, debuginfo.StackValue(t, at))
			at += int(gatheredSize(t))
		} else {
			e.located = append(e.located, e.locate(operands[0], leaf))
		}
		operands = operands[len(r.pieces):]
	}
	return e.located
}

func (e *Emitter) locate(o lir.Operand, leaf nodes.ID) debuginfo.Value {
	g := e.g
	t, info := g.Type(leaf), e.Value(o.Value)
	var addend uint64
	if o.Stands {
		addend = g.Aux(g.Arg(g.WithoutPi(leaf), 1))
	}
	var v debuginfo.Value
	switch {
	case info.Origin == lir.Handle:
		return e.builder.Handle(info.Bits)
	case info.Origin == lir.Constant:
		return e.builder.Constant(t, t.Truncate(info.Bits+addend))
	case o.At.IsSlot():
		v = debuginfo.StackValue(t, int(o.At.Offset()))
	default:
		v = debuginfo.RegisterValue(t, o.Register())
	}
	if addend != 0 {
		return e.builder.Plus(v, t.Signed(addend))
	}
	return v
}
