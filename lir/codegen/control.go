package codegen

import (
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// selectNode selects control flow, calls and exits, and leaves the rest to the back end.
func (s *Selector) selectNode(n nodes.ID) {
	switch s.Op(n) {
	case nodes.Begin:
		s.selectBlockStart(s.block)
	case nodes.Jump:
		s.selectJump()
	case nodes.If:
		test := s.Test(s.Arg(n, 0))
		s.Emit(test.inst(lir.Branch), lir.Use(test.Value))
	case nodes.Switch:
		s.selectSwitch(n)
	case nodes.Guard, nodes.Speculate:
		test := s.Test(s.Arg(n, 0))
		test.Cond = test.Cond.Not()
		s.Emit(test.inst(lir.ExitIf), s.keepRecorded(append(s.operands[:0], lir.Use(test.Value)), n)...)
	case nodes.Trap, nodes.Deoptimize, nodes.Throw:
		s.Emit(lir.Inst{Op: lir.Exit}, s.keepRecorded(s.operands[:0], n)...)
	case nodes.Unreachable:
		s.Emit(lir.Inst{Op: lir.Unreachable})
	case nodes.Poll:
		s.Emit(lir.Inst{Op: lir.Poll, Imm: int64(min(max(s.Aux(n), 1), maxPollCost))})
	case nodes.Call:
		s.selectCall(n)
	case nodes.Catch:
		s.Emit(lir.Inst{Op: lir.Catch})
		s.f.Blocks[s.indices[s.g.Succs(s.block)[1]]].Handler = true
	case nodes.Caught:
		s.Emit(lir.Inst{Op: lir.Define}, lir.DefFixed(s.Value(n), s.convention.Ints[0]))
	case nodes.Return:
		s.Emit(lir.Inst{Op: lir.Return}, s.send(s.operands[:0], s.g.Args(n), lir.CallerFrame)...)
	case nodes.RefToWord, nodes.WordToRef:
		s.Alias(s.Value(n), s.Value(s.Arg(n, 0)))
	default:
		s.backend.Select(n)
	}
}

func (t Test) inst(op lir.Op) lir.Inst {
	return lir.Inst{Op: op, Cond: t.Cond, Size: t.Size, Imm: t.Imm, Flags: lir.ReadsFlags}
}

// keepRecorded appends an operand for each value that the safepoint of n records.
func (s *Selector) keepRecorded(operands []lir.Operand, n nodes.ID) []lir.Operand {
	s.record.load(s.g, n)
	s.wideBytes = max(s.wideBytes, s.record.wideBytes)
	for _, piece := range s.record.pieces {
		if x, ok := s.standIn(piece); ok && s.record.wideBytes == 0 {
			operands = append(operands, lir.Operand{Value: s.Value(x), Role: lir.RoleKeep, Stands: true})
			continue
		}
		v := s.Value(piece)
		if s.f.Values[v].Class == lir.Mask {
			v = s.masks.MaskToVector(s.Type(piece), v)
		}
		s.f.Values[v].Recorded = s.Type(piece).IsVector()
		operands = append(operands, lir.Keep(v))
	}
	s.operands = operands
	return operands
}

// standIn returns x if n is x plus a constant, and is better recorded as that than computed for the record.
func (s *Selector) standIn(n nodes.ID) (x nodes.ID, ok bool) {
	n = s.schedule.WithoutPi(n)
	if !s.schedule.IsOffset(n) {
		return nodes.None, false
	}
	x = s.Arg(n, 0)
	wanted := s.values[n] != lir.NoValue && !s.schedule.IsRepeated(n)
	return x, !wanted && s.Op(x) != nodes.Const && s.Op(x) != nodes.RefToWord && !s.schedule.ReplacesPhi(n)
}

func (s *Selector) selectJump() {
	operands := s.operands[:0]
	for phi := s.FirstPhi(s.g.Succs(s.block)[0]); phi != nodes.None; phi = s.Next(phi) {
		if !s.schedule.IsLive(phi) {
			continue
		}
		x := s.Arg(phi, s.PredIndex(s.block))
		if s.values[x] == lir.NoValue && s.schedule.IsLastStep(x) && s.schedule.BlockOf(x) == s.block {
			s.repeats = append(s.repeats, x)
		}
		// Whether the phi will be used as an index is not known yet.
		operands = append(operands, lir.Keep(s.ZeroExtended(x)))
	}
	s.operands = operands
	s.Emit(lir.Inst{Op: lir.Jump}, operands...)
}

func (s *Selector) selectSwitch(n nodes.ID) {
	x := s.Arg(n, 0)
	t, key := s.Type(x), s.ZeroExtended(x)
	if t.Size() < 4 {
		narrow := key
		key = s.Temp(nodes.I64)
		s.backend.Extend(key, narrow, t, true)
	}
	s.Emit(lir.Inst{Op: lir.Switch, Size: uint8(max(t.Size(), 4))},
		lir.Use(key), lir.DefEarly(s.Temp(nodes.I64)), lir.DefEarly(s.Temp(nodes.I64)))
}

// selectBlockStart selects what comes before a block's nodes: parameters or phis, and a poll if it closes a cycle.
func (s *Selector) selectBlockStart(b nodes.Block) {
	if b == nodes.Entry {
		s.receive(lir.Inst{Op: lir.Define}, s.operands[:0], s.params, s.g.Signature.Params, lir.CallerFrame)
		return
	}
	operands := s.operands[:0]
	for phi := s.FirstPhi(b); phi != nodes.None; phi = s.Next(phi) {
		if s.schedule.IsLive(phi) {
			operands = append(operands, lir.Def(s.Value(phi)))
		}
	}
	if s.operands = operands; len(operands) > 0 {
		s.Emit(lir.Inst{Op: lir.Phis}, operands...)
	}
	if cost := s.pollCost(b); cost > 0 {
		s.node = s.positionedNode(b)
		s.Emit(lir.Inst{Op: lir.Poll, Imm: cost})
	}
}

// positionedNode returns a node of b that can stand for the block in a stack trace.
func (s *Selector) positionedNode(b nodes.Block) nodes.ID {
	for n := s.Begin(b); n != nodes.None; n = s.Next(n) {
		if s.Pos(n) != nodes.NoPos {
			return n
		}
	}
	return s.Begin(b)
}

// maxPollCost fits the immediate of a subtraction on every architecture.
const maxPollCost = 4095

func fuelFor(work int) int64 { return int64(min(work/abi.NodesPerFuel+1, maxPollCost)) }

// pollCost returns the fuel for one trip around the cycles that return to b, or 0 if b needs no poll.
func (s *Selector) pollCost(b nodes.Block) int64 {
	flow := &s.schedule.Flow
	end := -1
	for _, pred := range s.g.Preds(b) {
		if flow.Reachable(pred) && flow.IsBackEdge(pred, b) {
			end = max(end, flow.Index(pred))
		}
	}
	if end < 0 || s.Flags(b)&nodes.NoPoll != 0 {
		return 0
	}
	return fuelFor(s.schedule.NodesBetween(b, flow.Order[end]))
}
