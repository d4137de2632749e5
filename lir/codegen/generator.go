// Package codegen turns a lowered graph into machine code. It holds everything about that which does not depend on
// an instruction set: phis, calls, switches, guards, polls, frames, block layout, safepoint records and listings.
// A [Target] supplies the instructions.
package codegen

import (
	"fmt"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/regalloc"
	"github.com/goblet-jit/goblet/nodes"
)

// Options adjust the generation of one function. The zero Options are the usual ones.
type Options struct {
	// Self is the function's own cell, if calls to it may go straight to this code.
	Self uint64
	// Check proves the register allocation right.
	Check bool
	// Listing fills in Code.LIR and Code.Lines.
	Listing bool

	// ScheduleSeed, unless 0, picks a random legal schedule.
	ScheduleSeed uint64
	// Registers, unless 0, limits the registers of each class, though not below MinRegisters.
	Registers int
	// PatternCounts, unless nil, counts the firings of each of the target's Patterns.
	PatternCounts []uint64
}

// MinRegisters is enough registers of a class for any built-in instruction.
const MinRegisters = 5

// MaxFrameBytes is the size of the largest frame.
const MaxFrameBytes = 1 << 24

// Code is a compiled function.
type Code struct {
	// Text is position independent, and is to be placed at a multiple of abi.CodeAlign. It is valid until the
	// Generator's next use.
	Text  []byte
	Table *debuginfo.Table
	// Instructions counts the machine instructions.
	Instructions int

	// LIR is the allocated function as text.
	LIR string
	// Lines lists the machine code.
	Lines Listing
}

// A Generator compiles one function at a time, and reuses its storage for the next.
type Generator struct {
	target    Target
	f         lir.Func
	selector  Selector
	allocator regalloc.Allocator
	emitter   Emitter
	backend   Backend
}

// NewGenerator returns a generator for a target.
func NewGenerator(target Target) *Generator {
	gen := &Generator{target: target}
	gen.backend = target.NewBackend(&gen.selector, &gen.emitter)
	convention := target.Arch().Convention()
	gen.selector = Selector{f: &gen.f, backend: gen.backend, convention: convention}
	gen.emitter = Emitter{f: &gen.f, backend: gen.backend, convention: convention}
	gen.selector.record.vectorBytes, gen.emitter.record.vectorBytes = target.VectorBytes(), target.VectorBytes()
	gen.selector.masks, _ = gen.backend.(MaskSelector)
	return gen
}

// Generate compiles g, which must pass nodes.Verify and hold only what the target supports. It does not change g.
func (gen *Generator) Generate(g *nodes.Graph, options Options) (Code, error) {
	code, err := gen.generate(g, &options)
	if err != nil {
		return Code{}, fmt.Errorf("generating %v code for %s: %w", gen.target.Arch(), g.Name, err)
	}
	return code, nil
}

func (gen *Generator) generate(g *nodes.Graph, options *Options) (Code, error) {
	buffer := gen.backend.Start()
	buffer.KeepText(options.Listing)
	if err := gen.selector.selectFunction(g, options); err != nil {
		return Code{}, err
	}
	if refiner, ok := gen.backend.(Refiner); ok {
		refiner.Refine(&gen.f)
	}
	if err := gen.allocator.Allocate(&gen.f, limit(gen.target.Registers(), options.Registers)); err != nil {
		return Code{}, err
	}
	gen.emitter.gatherArea = -1
	if wide := gen.selector.wideBytes; wide > 0 {
		gen.emitter.gatherArea = (gen.f.FrameBytes + 15) &^ 15
		gen.f.FrameBytes = gen.emitter.gatherArea + wide + gatherSlack
	}
	if gen.f.FrameBytes > MaxFrameBytes {
		return Code{}, fmt.Errorf("its frame of %d bytes exceeds the limit of %d", gen.f.FrameBytes, MaxFrameBytes)
	}
	if options.Check {
		gen.selector.markInteriorAddresses()
		if err := regalloc.Check(&gen.f); err != nil {
			return Code{}, err
		}
	}
	gen.emitter.emitFunction(g, buffer, options)
	text, err := gen.backend.Finish()
	if err != nil {
		return Code{}, err
	}
	code := Code{Text: text, Table: gen.emitter.writeTable(), Instructions: buffer.Count()}
	if options.Listing {
		code.LIR, code.Lines = gen.f.Format(gen.backend), gen.emitter.list(code.Table)
	}
	return code, nil
}

func limit(registers regalloc.Registers, count int) regalloc.Registers {
	if count == 0 {
		return registers
	}
	for class, all := range registers {
		rest := all
		for range max(count, MinRegisters) {
			rest = rest.Rest()
		}
		registers[class] = all &^ rest
	}
	return registers
}
