package codegen

import (
	"errors"

	"github.com/goblet-jit/goblet/internal/arena"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

var errVectorPassed = errors.New("a vector cannot be a parameter or a result")

func (s *Selector) selectCall(n nodes.ID) {
	callee := s.g.Callee(n)
	args := s.g.Args(n)
	operands := s.send(s.operands[:0], args[:len(callee.Signature.Params)], 0)
	if callee.Indirect() {
		operands = append(operands, lir.UseFixed(s.Value(args[len(args)-1]), s.convention.Cell))
	}
	operands = s.keepRecorded(operands, n)

	results := s.ids[:0]
	if s.values[n] != lir.NoValue {
		results = append(results, n)
	}
	if len(callee.Signature.Results) > 1 {
		for user := range s.Users(n) {
			if s.Op(user) == nodes.Result && s.values[user] != lir.NoValue {
				results = append(results, user)
			}
		}
	}
	s.ids = results
	s.receive(lir.Inst{Op: lir.Call, Imm: int64(callee.Cell)}, operands, results, callee.Signature.Results, 0)
}

// place returns where the next argument or result travels.
func (s *Selector) place(assigner *abi.Assigner, t nodes.Type, frame lir.Flags) abi.Place {
	if t.IsVector() && s.err == nil {
		s.err = errVectorPassed
	}
	place := assigner.Next(t.IsFloat())
	if frame != lir.CallerFrame {
		s.f.FrameBytes = max(s.f.FrameBytes, int32(assigner.StackBytes()))
	}
	return place
}

// send stores the arguments or results that travel on the stack, and appends operands for the others.
func (s *Selector) send(operands []lir.Operand, values []nodes.ID, frame lir.Flags) []lir.Operand {
	assigner := s.convention.Assign()
	for _, n := range values {
		if place := s.place(&assigner, s.Type(n), frame); place.OnStack {
			s.Emit(lir.Inst{Op: lir.StoreFrame, Disp: place.Offset, Flags: frame}, lir.Use(s.ZeroExtended(n)))
		} else {
			operands = append(operands, lir.UseFixed(s.ZeroExtended(n), place.Register))
		}
	}
	s.operands = operands
	return operands
}

// An arrival is a parameter or a call's result.
type arrival struct {
	place abi.Place
	value lir.Value // if it is used
}

// receive emits inst as the definition of the used ones among some parameters or results.
func (s *Selector) receive(inst lir.Inst, operands []lir.Operand, used []nodes.ID, types []nodes.Type, frame lir.Flags) {
	index := func(n nodes.ID) uint64 {
		if s.Op(n) == nodes.Call {
			return 0
		}
		return s.Aux(n)
	}
	s.arrivals = arena.Zeroed(s.arrivals, len(types))
	for _, n := range used {
		if a := &s.arrivals[index(n)]; a.value == lir.NoValue {
			a.value = s.values[n]
		} else {
			s.Alias(s.values[n], a.value)
		}
	}
	assigner := s.convention.Assign()
	for i, t := range types {
		a := &s.arrivals[i]
		if a.place = s.place(&assigner, t, frame); a.value != lir.NoValue && !a.place.OnStack {
			operands = append(operands, lir.DefFixed(a.value, a.place.Register))
		}
	}
	s.operands = operands
	s.Emit(inst, operands...)
	for _, a := range s.arrivals {
		if a.value != lir.NoValue && a.place.OnStack {
			s.Emit(lir.Inst{Op: lir.LoadFrame, Disp: a.place.Offset, Flags: frame}, lir.Def(a.value))
		}
	}
}
