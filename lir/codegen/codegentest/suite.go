// Package codegentest checks a back end against the evaluator, whatever its instruction set.
package codegentest

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/lir/legalize"
	"github.com/goblet-jit/goblet/nodes"
)

// Run compiles functions that between them have every op that the target supports, at every type, with operands in
// registers, slots, constants and memory. If this process runs the target's architecture, it must have the target's
// features, and the functions' effects are compared with the evaluator's. Every selection pattern must fire.
func Run(t *testing.T, target codegen.Target) { run(t, target, target.Arch() == jit.Arch) }

// Compile is Run for a target whose code this CPU cannot execute. It checks allocation and encoding alone.
func Compile(t *testing.T, target codegen.Target) { run(t, target, false) }

func run(t *testing.T, target codegen.Target, executes bool) {
	s := &suite{
		executes: executes, target: target, generator: codegen.NewGenerator(target),
		random: rand.New(rand.NewPCG(1, 2)), counts: make([]uint64, len(target.Patterns())),
	}
	s.machine = jit.NewMachine(jit.Config{Deoptimize: describeFrames})
	defer s.machine.Close()
	parts := []struct {
		name  string
		check func()
	}{
		{"scalars", s.checkScalars}, {"patterns", s.checkPatterns}, {"addresses", s.checkAddresses},
		{"switches", s.checkSwitches}, {"programs", s.checkPrograms}, {"vectors", s.checkVectors},
		{"combinations", s.checkCombinations},
	}
	finished := 0 // -run may leave some out
	for _, part := range parts {
		t.Run(part.name, func(t *testing.T) {
			s.T = t
			part.check()
			finished++
		})
	}
	for i, name := range target.Patterns() {
		if name != "" && s.counts[i] == 0 && finished == len(parts) {
			t.Errorf("the pattern %s never fired", name)
		}
	}
}

type suite struct {
	*testing.T
	target    codegen.Target
	generator *codegen.Generator
	machine   *jit.Machine
	random    *rand.Rand
	counts    []uint64
	graph     nodes.Graph
	builder   nodes.Builder
	memory    memory
	executes  bool
	cases     int
}

// A case reads its inputs from the first slots of its memory and writes its outputs to the others.
const (
	slotBytes   = 64
	inputSlots  = 4
	outputSlots = 60
)

type memory [(inputSlots + outputSlots) * slotBytes]byte

// A sample is a function being built. Its one parameter is the address of its memory.
type sample struct {
	*nodes.Builder
	inputs  [inputSlots]nodes.Type
	outputs []nodes.Type
}

// input loads an input afresh, so that an instruction may fold the load.
func (c *sample) input(slot int, t nodes.Type) nodes.ID {
	if t.Lane() == nodes.Bool {
		stored := t.Integers()
		if t == nodes.Bool {
			stored = nodes.I8
		}
		return c.Lt(c.input(slot, stored), c.Const(stored, 0))
	}
	c.inputs[slot] = t
	return c.Load(t, c.Param(0), nodes.None, nodes.Access{Offset: int32(slot * slotBytes)})
}

// held returns an input in a register, where a narrow integer has other bits above it.
func (c *sample) held(slot int, t nodes.Type) nodes.ID {
	var x nodes.ID
	if t.IsInt() && !t.IsVector() && t != nodes.I64 {
		x = c.Convert(nodes.Narrow, t, c.input(slot, nodes.I64))
		c.inputs[slot] = t
	} else {
		x = c.input(slot, t)
	}
	c.Store(c.Param(0), nodes.None, c.Int(nodes.I8, 0), nodes.Access{Offset: int32(len(memory{}) - 1)})
	return x
}

func (c *sample) output(x nodes.ID) {
	switch t := c.Type(x); {
	case t == nodes.Bool:
		x = c.Convert(nodes.ZeroExtend, nodes.I64, x)
	case t.IsMask():
		x = c.Select(x, c.Const(t.Integers(), 1), c.Const(t.Integers(), 2))
	case t == nodes.I32: // which shows what is in the upper half of the register
		x = c.Convert(nodes.ZeroExtend, nodes.I64, x)
	}
	slot := inputSlots + len(c.outputs)%(outputSlots-1)
	c.Store(c.Param(0), nodes.None, x, nodes.Access{Offset: int32(slot * slotBytes)})
	c.outputs = append(c.outputs, c.Type(x))
}

var sampleSignature = nodes.Signature{Params: []nodes.Type{nodes.I64}}

// check builds a function and tries it on the given number of inputs, unless it has a node that the target lacks.
func (s *suite) check(name string, tries int, build func(c *sample)) {
	s.Helper()
	s.checkBuilt(name, tries, build, nil) // with constants anywhere, and no stamps
	s.checkBuilt(name, tries, build, nodes.FoldOnly{})
}

func (s *suite) checkBuilt(name string, tries int, build func(c *sample), canonicalizer nodes.Canonicalizable) {
	s.Helper()
	s.graph.Reset(nil, name, sampleSignature)
	s.builder.Reset(&s.graph, canonicalizer)
	c := &sample{Builder: &s.builder}
	if build(c); c.Reachable() {
		c.Return()
	}
	g, err := c.Finish()
	if err == nil {
		err = nodes.Verify(g)
	}
	if err != nil {
		s.Fatalf("%s: %v", name, err)
	}
	original := g.Clone()
	if _, err := legalize.Vectors(g, s.target); err != nil {
		s.Fatalf("%s: %v", name, err)
	}
	if err := nodes.Verify(g); err != nil {
		s.Fatalf("%s, once legal: %v", name, err)
	}
	for n := range g.Nodes() {
		wide := g.Type(n).IsVector() && g.Type(n).Size() > s.target.VectorBytes() // only a record still uses it
		if !wide && g.Op(n) != nodes.Guard && !s.target.SupportsNode(g.View, n) {
			return
		}
	}
	options := codegen.Options{Check: true, PatternCounts: s.counts}
	if s.cases++; s.cases%3 == 0 {
		options.Registers = codegen.MinRegisters
	}
	if s.cases%7 == 0 {
		options.ScheduleSeed = uint64(s.cases)
	}
	code, err := s.generator.Generate(g, options)
	if err == nil && s.executes {
		err = s.compare(c, original, code, tries)
	}
	if err != nil {
		options.Listing, options.Check = true, false
		code, _ = s.generator.Generate(g, options)
		s.Fatalf("%s, with %d registers and schedule %d: %v\n%v\n%s\n%v", name, options.Registers, options.ScheduleSeed,
			err, g, code.LIR, code.Lines)
	}
}

func (s *suite) compare(c *sample, g *nodes.Graph, code codegen.Code, tries int) error {
	evaluated, native := s.machine.Declare(g.Name, g.Signature), s.machine.Declare(g.Name, g.Signature)
	defer evaluated.Free()
	defer native.Free()
	if _, err := evaluated.Install(jit.Body{Graph: g}); err != nil {
		return err
	}
	if _, err := native.Install(jit.Body{Text: code.Text, Info: code.Table, Signature: g.Signature, Callees: jit.Callees(g)}); err != nil {
		return err
	}
	for range tries {
		var start memory
		s.fill(&start, c.inputs)
		want, wantEnd := s.call(evaluated, &start)
		got, gotEnd := s.call(native, &start)
		if gotEnd != wantEnd {
			return fmt.Errorf("it ends with %q, want %q", gotEnd, wantEnd)
		}
		for slot := 0; got != want && slot < inputSlots+outputSlots; slot++ {
			t := nodes.I64
			if i := slot - inputSlots; i >= 0 && i < len(c.outputs) {
				t = c.outputs[i]
			}
			if x, y := lanes(&got, slot, t), lanes(&want, slot, t); !slices.Equal(x, y) {
				return fmt.Errorf("output %d is %x, want %x, for the inputs %x", slot-inputSlots, x, y, inputsOf(&start, c.inputs))
			}
		}
	}
	return nil
}

// call returns the memory that f leaves, and its trap if any.
func (s *suite) call(f *jit.Function, start *memory) (memory, string) {
	s.memory = *start
	err := s.machine.Call(s.Context(), f, []uint64{uint64(uintptr(unsafe.Pointer(&s.memory)))}, nil)
	if trap, ok := errors.AsType[*jit.Trap](err); ok {
		return s.memory, fmt.Sprint(trap.Reason, trap.Details)
	}
	return s.memory, fmt.Sprint(err)
}

// describeFrames ends a call that deoptimizes, with an error that has the frames' values.
func describeFrames(_ *jit.Thread, d *jit.Deoptimization) error {
	var values [][]uint64
	for _, frame := range d.Frames {
		for _, v := range frame.Values {
			values = append(values, v.Lanes)
		}
	}
	return fmt.Errorf("deoptimized with %x", values)
}

// lanes reads a whole slot as lanes of a type, with all NaNs made the same.
func lanes(m *memory, slot int, t nodes.Type) []uint64 {
	size := t.Lane().Size()
	values := make([]uint64, slotBytes/size)
	for i, b := range m[slot*slotBytes:][:slotBytes] {
		values[i/size] |= uint64(b) << (i % size * 8)
	}
	for i, v := range values {
		if t.IsFloat() && math.IsNaN(t.Float(v)) {
			values[i] = t.FloatBits(math.NaN())
		}
	}
	return values
}

func inputsOf(m *memory, types [inputSlots]nodes.Type) (inputs [][]uint64) {
	for slot, t := range types {
		if t != nodes.Void {
			inputs = append(inputs, lanes(m, slot, t)[:t.Lanes()])
		}
	}
	return inputs
}

// fill gives the inputs edgy values, and now and then the same ones.
func (s *suite) fill(m *memory, types [inputSlots]nodes.Type) {
	for slot, t := range types {
		if t == nodes.Void {
			t = nodes.I64
		}
		size := t.Lane().Size()
		for at := slot * slotBytes; at < (slot+1)*slotBytes; at += size {
			if slot > 0 && s.random.IntN(8) == 0 {
				copy(m[at:at+size], m[at-slotBytes:])
				continue
			}
			for i, v := 0, s.value(t); i < size; i++ {
				m[at+i] = byte(v >> (8 * i))
			}
		}
	}
}

var edgeFloats = []float64{0, 0.5, 1, 1.5, 2.5, 127.5, 128, 32768, 1<<31 - 1, 1 << 31, 1<<31 + 1, 1 << 63, 1e300, 5e-324, math.Inf(1), math.NaN()}

// value returns the bits of a lane, more often near an edge than not.
func (s *suite) value(t nodes.Type) uint64 {
	r := s.random
	switch choice := r.IntN(8); {
	case choice < 2:
		return t.Truncate(r.Uint64())
	case t.IsFloat() && choice < 4:
		return t.FloatBits(r.NormFloat64() * 100)
	case t.IsFloat():
		return t.FloatBits(math.Copysign(edgeFloats[r.IntN(len(edgeFloats))], r.NormFloat64()))
	case choice < 4:
		return t.Truncate(uint64(r.IntN(3) - 1))
	case choice < 5:
		return t.Truncate(1<<(t.Width()-1) - r.Uint64N(2))
	case choice < 6:
		return t.Truncate(uint64(r.IntN(140) - 70))
	}
	return t.Truncate((1<<r.IntN(t.Width()) - r.Uint64N(2)) * uint64(1-2*r.IntN(2)))
}
