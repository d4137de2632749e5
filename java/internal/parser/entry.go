package parser

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// A Mode is a way into a method.
type Mode uint8

// The ways into a method. All but Start take a frame's values in place of arguments.
const (
	Start         Mode = iota
	Loop               // at a loop's header, for on-stack replacement
	Reexecute          // at an instruction
	TakeResult         // after an invoke
	TakeException      // at an instruction that has thrown
)

// An Entry is where a compiled function starts. Equal entries mean the same code.
type Entry struct {
	Method *Method
	Mode   Mode
	PC     int32
	// Slots has the letter of a class.Kind for each value of a frame state, Void where it is dead.
	// Carried has one for the result or exception that follows them.
	Slots, Carried string
}

func (e Entry) String() string {
	if e.Mode == Start {
		return e.Method.String()
	}
	return fmt.Sprintf("%v@%d", e.Method, e.PC)
}

// Signature returns the signature of the entry's function.
func (e Entry) Signature() nodes.Signature {
	signature := vm.Signature(e.Method.Declared)
	if e.Mode != Start {
		signature.Params = nil
		for _, kind := range e.Slots + e.Carried {
			if t := vm.TypeOf(class.Kind(kind)); t != nodes.Void {
				signature.Params = append(signature.Params, t)
			}
		}
	}
	return signature
}

// KindOf is the inverse of vm.TypeOf.
func KindOf(t nodes.Type) class.Kind {
	for _, kind := range [...]class.Kind{class.Int, class.Reference, class.Long, class.Double, class.Float} {
		if vm.TypeOf(kind) == t {
			return kind
		}
	}
	return class.Void
}

// start returns the first instruction to parse, and the control flow from there.
func (e Entry) start() (instruction int32, graph *flow.Graph, err error) {
	instruction = e.Method.At(e.PC)
	switch e.Mode {
	case Start:
		return 0, e.Method.Graph, nil
	case Loop:
		graph, err = e.Method.FromLoop(instruction)
		return instruction, graph, err
	case TakeResult:
		instruction++
	}
	graph, err = e.Method.From(instruction)
	return instruction, graph, err
}

func (p *Parser) parseFrom(entry Entry) error {
	first, graph, err := entry.start()
	if err != nil {
		return err
	}
	p.pushFrame(entry.Method, graph, 1)
	p.moveTo(first)
	if entry.Mode == Start {
		args := p.parameters()
		p.enterPlugin(args)
		p.enterMethod(args)
		p.countCall()
	} else {
		p.restoreFrame(entry)
	}
	p.returnFromFunction(p.parseFrame())
	return p.b.Err()
}

func (p *Parser) returnFromFunction(result nodes.ID) {
	if p.f.Declared.Result == class.Void {
		p.b.Return()
	} else {
		p.b.Return(result)
	}
}

func (p *Parser) parameters() []nodes.ID {
	m := p.f.Declared
	p.values = p.values[:0]
	add := func(s stamp.Stamp) {
		i := len(p.values)
		p.values = append(p.values, p.b.Make(nodes.Spec{Op: nodes.Param, Type: vm.TypeOf(m.Params[i]), Aux: uint64(i), Stamp: s}))
	}
	switch {
	case m.IsStatic():
	// The receiver of the glue for a VarHandle is not of its hidden holder's class.
	case m.Holder.IsLeaf() && (!m.Holder.Hidden || len(m.Holder.Interfaces) > 0):
		add(emit.Exact(m.Holder))
	default:
		add(stamp.NonNull())
	}
	for parameter := range classfile.Parameters(m.Descriptor) {
		add(p.stampOf(parameter))
	}
	return p.values
}

// stampOf returns what a descriptor says of a value. The zero stamp says nothing.
func (p *Parser) stampOf(descriptor string) stamp.Stamp {
	if kind := classfile.KindOf(descriptor); kind != class.Reference || !p.Optimize {
		return rangeOf(kind)
	}
	return emit.StampOf(p.Runtime.Loader.Loaded(descriptor))
}

// restoreFrame is the inverse of frameValues.
func (p *Parser) restoreFrame(entry Entry) {
	f, params := p.f, 0
	for slot, kind := range entry.Slots {
		value := nodes.None
		if class.Kind(kind) != class.Void {
			value = p.b.Param(params)
			params++
		}
		if slot < f.MaxLocals+lockSlots(f.Method) {
			p.b.Set(f.local(slot), value)
		} else {
			f.stack = append(f.stack, value)
		}
	}
	switch {
	case entry.Mode == TakeResult && entry.Carried != "":
		p.push(p.b.Param(params))
	case entry.Mode == TakeException:
		p.useHandlerOf(&f.graph.Blocks[0])
		p.b.Throw(p.b.Pi(p.b.Param(params), stamp.NonNull()))
	}
}
