package eval

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/nodes"
)

// jumpsPerPoll keeps polls well under a millisecond apart in ordinary loops.
const jumpsPerPoll = 1024

// Frame is one activation of a program. A Runtime may use it until the method
// that received it returns.
type Frame struct {
	program   *Program
	runtime   Runtime
	values    []uint64
	gathered  []uint64
	at        int32 // the step being run
	jumps     int
	exception uint64 // on its way from a Call to a Caught
}

var frames = sync.Pool{New: func() any { return new(Frame) }}

// Graph returns the graph being run.
func (f *Frame) Graph() *nodes.Graph { return f.program.g }

// Runtime returns what the graph runs in.
func (f *Frame) Runtime() Runtime { return f.runtime }

// Node returns the node being run, whose position tells where the frame is.
func (f *Frame) Node() nodes.ID { return f.program.steps[f.at].node }

// Value returns a value of the current node's state or of the states around
// it, and 0 for None or a virtual object. Of a vector it returns the first lane.
func (f *Frame) Value(n nodes.ID) uint64 { return f.values[f.program.slots[n]] }

// Lanes is Value for every lane. The slice is part of the frame.
func (f *Frame) Lanes(n nodes.ID) []uint64 {
	return f.values[f.program.slots[n]:][:f.program.g.Type(n).Lanes()]
}

// Run calls the program and fills results. It returns nil, a *Trap, a *Thrown,
// a *Deoptimized, a *Fault, or an error of rt. args and results may overlap.
func (p *Program) Run(rt Runtime, args, results []uint64) error {
	if len(args) != p.paramWords || len(results) < p.resultWords {
		return fmt.Errorf("%s%v cannot take %d words and return %d", p.g.Name, p.g.Signature, len(args), len(results))
	}
	f, _ := frames.Get().(*Frame)
	f.program, f.runtime, f.jumps = p, rt, 0
	f.values = slices.Grow(f.values[:0], p.frameWords)[:p.frameWords]
	f.values[0] = 0
	copy(f.values[1:], args)
	err := f.run(results)
	if err == nil { // An error may refer to the frame.
		f.program, f.runtime = nil, nil
		frames.Put(f)
	}
	return err
}

func (f *Frame) run(results []uint64) (err error) {
	p, v := f.program, f.values
	for next := p.start[nodes.Entry]; err == nil; {
		s := &p.steps[next]
		f.at = next
		next++
		switch s.kind {
		case divisionStep:
			if v[s.args[1]] == 0 {
				return f.fault(errZeroDivisor)
			}
			fallthrough
		case scalarStep:
			v[s.result] = s.compute(uint(s.from), uint(s.to), v[s.args[0]], v[s.args[1]], v[s.args[2]]) & mask(uint(s.to))
		case constStep:
			for lane := range slot(p.g.Type(s.node).Lanes()) {
				v[s.result+lane] = s.aux
			}
		case copyStep:
			copy(v[s.result:], f.gather(s))
		case meaningStep:
			err = f.applyMeaning(s)
		case laneMoveStep:
			f.moveLanes(s)
		case checkStep:
			err = f.checkStamp(s)
		case stateStep:
			p.config.AtState(f)
		case fixedStep:
			if s.op == nodes.Return {
				copy(results, f.gather(s))
				return nil
			}
			next, err = f.runFixed(s)
		}
	}
	return err
}

// runFixed returns the step to go on with.
func (f *Frame) runFixed(s *step) (next int32, err error) {
	g, first := f.program.g, f.values[s.args[0]]
	switch s.op {
	case nodes.Jump:
		return f.jump(s)
	case nodes.If:
		return f.successor(s, int(1-first)), nil
	case nodes.Switch:
		return f.successor(s, nodes.SuccessorFor(g.Cases(s.node), signed(uint(s.from), first))), nil
	case nodes.Catch:
		return f.successor(s, 0), nil
	case nodes.Call:
		return f.call(s)
	case nodes.Handle, nodes.Load, nodes.LoadMasked, nodes.Store, nodes.StoreMasked:
		err = f.access(s)
	case nodes.Guard, nodes.Speculate:
		if first == 0 {
			err = f.leave(s)
		}
	case nodes.Caught:
		f.values[s.result] = f.exception
	case nodes.Allocate:
		err = f.allocate(s)
	case nodes.Poll:
		err = f.poll()
	default:
		err = f.leave(s)
	}
	return f.at + 1, err
}

// gather returns the values that a step reads, in a buffer that the next step reuses.
func (f *Frame) gather(s *step) []uint64 {
	f.gathered = f.gathered[:0]
	for _, from := range f.program.reads(s) {
		f.gathered = append(f.gathered, f.values[from])
	}
	return f.gathered
}

func (f *Frame) successor(s *step, i int) int32 {
	p := f.program
	return p.start[p.g.Succs(p.g.BlockOf(s.node))[i]]
}

// jump sets all the phis of its target at once.
func (f *Frame) jump(s *step) (next int32, err error) {
	g := f.program.g
	target, incoming := g.Succs(g.BlockOf(s.node))[0], f.gather(s)
	for phi := g.FirstPhi(target); phi != nodes.None; phi = g.Next(phi) {
		incoming = incoming[copy(f.Lanes(phi), incoming):]
	}
	if f.jumps++; f.jumps%jumpsPerPoll == 0 {
		err = f.poll()
	}
	return f.program.start[target], err
}

func (f *Frame) poll() error {
	if f.runtime == nil {
		return nil
	}
	return f.runtime.Poll()
}

func (f *Frame) call(s *step) (next int32, err error) {
	if f.runtime == nil {
		return 0, f.fault(errNoRuntime)
	}
	p := f.program
	callee, args := p.g.Callee(s.node), f.gather(s)
	cell := uint64(callee.Cell)
	if callee.Indirect() {
		cell, args = args[len(args)-1], args[:len(args)-1]
	}
	err = f.runtime.Call(f, cell, args, f.values[s.result:][:words(callee.Signature.Results)])
	if err != nil && p.g.Op(p.g.Next(s.node)) == nodes.Catch {
		if thrown, ok := errors.AsType[*Thrown](err); ok {
			f.exception = thrown.Ref
			return f.successor(s, 1), nil
		}
	}
	return f.at + 1, err
}

func (f *Frame) allocate(s *step) (err error) {
	if f.runtime == nil {
		return f.fault(errNoRuntime)
	}
	f.values[s.result], err = f.runtime.Allocate(f, s.aux, signed(uint(s.from), f.values[s.args[0]]))
	return err
}

// leave returns the error of a node that ends the run without a result.
func (f *Frame) leave(s *step) error {
	g := f.program.g
	switch s.op {
	case nodes.Throw:
		return &Thrown{Ref: f.values[s.args[0]]}
	case nodes.Speculate, nodes.Deoptimize:
		return &Deoptimized{Frame: f, Node: s.node}
	case nodes.Guard, nodes.Trap:
		trap, details := &Trap{Reason: g.Reason(s.node), Pos: g.Pos(s.node)}, g.Args(s.node)
		if s.op == nodes.Guard {
			details = details[1:]
		}
		for _, detail := range details {
			trap.Details = append(trap.Details, f.Value(detail))
			trap.DetailTypes = append(trap.DetailTypes, g.Type(detail).Lane())
		}
		return trap
	}
	return f.fault(errUnreachable)
}

func (f *Frame) checkStamp(s *step) error {
	known := f.program.g.Stamp(s.node)
	for _, value := range f.gather(s) {
		if !known.Contains(value) {
			return f.fault(fmt.Errorf("its value %#x is outside its stamp %v", value, known))
		}
	}
	return nil
}

func (f *Frame) fault(err error) error { return fault(f.program.g, f.Node(), err) }
