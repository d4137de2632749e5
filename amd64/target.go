// Package amd64 is the back end for x86-64, from the plain instruction set up to AVX-512. It generates code on
// any host.
package amd64

import (
	"github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/lir/regalloc"
	"github.com/goblet-jit/goblet/nodes"
)

// A Target is x86-64 with a set of features, and users' instructions. It is a [codegen.Target].
type Target struct {
	features Features
	custom   codegen.Instructions[Features, asm.Assembler, asm.Operand]
}

// NewTarget returns a target. It leaves out features and instructions that need a feature which it lacks.
func NewTarget(features Features, instructions ...Instruction) *Target {
	if !features.has(SSE42) {
		features &^= AVX2
	}
	if !features.has(AVX2) {
		features &^= FMA | AVX512
	}
	return &Target{features, codegen.Usable(features, instructions)}
}

// Arch returns abi.AMD64.
func (t *Target) Arch() abi.Arch { return abi.AMD64 }

// Features returns the features that the code may use.
func (t *Target) Features() Features { return t.features }

// HasFeature reports whether the code may use the named feature.
func (t *Target) HasFeature(name string) bool { return t.features.Has(name) }

// Registers that instructions name, and the one that moves keep for themselves.
const (
	rax abi.Register = 0
	rcx abi.Register = 1
	rdx abi.Register = 2

	scratch = asm.X15
)

// Registers returns those that may be allocated.
func (t *Target) Registers() regalloc.Registers {
	return regalloc.Registers{
		lir.General: 0xffff &^ lir.RegisterSet(abi.AMD64.Convention().Reserved),
		lir.Vector:  0x7fff << abi.FirstVector,
		lir.Mask:    0xfe << abi.FirstMask, // K0 cannot be a write mask
	}
}

// Supports reports whether there are instructions for an op whose first argument, or else value, has type typ.
func (t *Target) Supports(op nodes.Op, typ nodes.Type) bool {
	switch {
	case t.custom.Has(op, typ):
		return true
	case op >= nodes.NumBuiltinOps || op == nodes.Allocate:
		return false
	case typ.IsVector() || op == nodes.Broadcast || op == nodes.Lanes:
		return t.supportsVector(op, typ)
	}
	switch op {
	case nodes.Rem:
		return !typ.IsFloat()
	case nodes.BitReverse:
		return false
	case nodes.PopCount:
		return t.features.has(POPCNT)
	case nodes.Compress, nodes.Expand:
		return t.features.has(BMI2)
	case nodes.Floor, nodes.Ceil, nodes.Trunc, nodes.RoundEven:
		return t.features.has(SSE42)
	case nodes.FMA:
		return t.features.has(FMA)
	}
	return true
}

// SupportsNode is Supports for one node. It also judges the result's type and the payload.
func (t *Target) SupportsNode(v nodes.View, n nodes.ID) bool {
	typ := codegen.OperandType(v, n)
	if t.custom.Has(v.Op(n), typ) {
		return true
	}
	if v.Op(n) == nodes.FloatToInt && typ.IsVector() && v.Type(n).Lane() == nodes.I64 && !t.features.has(AVX512) {
		return false
	}
	return t.Supports(v.Op(n), typ) && (!v.Type(n).IsVector() || v.Type(n).Size() <= t.VectorBytes())
}

// NewBackend returns the state for one generator.
func (t *Target) NewBackend(s *codegen.Selector, e *codegen.Emitter) codegen.Backend {
	b := &backend{selector{Selector: s, target: t, features: t.features}, emitter{e: e, target: t}}
	b.emitter.vex = t.features.has(AVX2)
	b.selector.pool = &b.emitter.a.Buffer
	return b
}

type backend struct {
	selector
	emitter
}

// Start begins a function. The last one may have failed halfway.
func (b *backend) Start() *codebuf.Buffer {
	b.counts = b.counts[:0]
	b.a.Reset()
	return &b.a.Buffer
}

// Emit settles which of the two embedded methods of this name is the back end's.
func (b *backend) Emit(inst *lir.Inst, operands []lir.Operand) { b.emitter.Emit(inst, operands) }
