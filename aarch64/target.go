// Package aarch64 is the back end for 64-bit Arm: ARMv8.0 with NEON. It generates code on any host.
package aarch64

import (
	"github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/lir/regalloc"
	"github.com/goblet-jit/goblet/nodes"
)

// A Target is AArch64 with a set of features, and users' instructions. It is a [codegen.Target].
type Target struct {
	features Features
	custom   codegen.Instructions[Features, asm.Assembler, asm.Operand]
}

// NewTarget returns a target. It leaves out instructions that need a feature which it lacks.
func NewTarget(features Features, instructions ...Instruction) *Target {
	return &Target{features, codegen.Usable(features, instructions)}
}

// Arch returns abi.ARM64.
func (t *Target) Arch() abi.Arch { return abi.ARM64 }

// Features returns the features that the code may use.
func (t *Target) Features() Features { return t.features }

// HasFeature reports whether the code may use the named feature.
func (t *Target) HasFeature(name string) bool { return t.features.Has(name) }

// The registers that moves and frames keep for themselves. X17 is no such one: it may hold a callee's cell while
// the arguments are moved.
const (
	scratch       = asm.R16
	vectorScratch = asm.V31
)

// Registers returns those that may be allocated.
func (t *Target) Registers() regalloc.Registers {
	return regalloc.Registers{
		lir.General: lir.RegisterSet(^abi.ARM64.Convention().Reserved),
		lir.Vector:  (1<<31 - 1) << abi.FirstVector,
	}
}

// Supports reports whether there are instructions for an op whose first argument, or else value, has type typ.
func (t *Target) Supports(op nodes.Op, typ nodes.Type) bool {
	switch {
	case t.custom.Has(op, typ):
		return true
	case op >= nodes.NumBuiltinOps || op == nodes.Allocate || op == nodes.Compress || op == nodes.Expand:
		return false
	case typ.IsVector() || op == nodes.Broadcast || op == nodes.Lanes:
		return supportsVector(op, typ)
	}
	return op != nodes.Rem || !typ.IsFloat()
}

// SupportsNode is Supports for one node. It also judges the result's type and the payload.
func (t *Target) SupportsNode(v nodes.View, n nodes.ID) bool {
	typ := codegen.OperandType(v, n)
	return t.custom.Has(v.Op(n), typ) || t.Supports(v.Op(n), typ) && supportsResult(v, n)
}

// NewBackend returns the state for one generator.
func (t *Target) NewBackend(s *codegen.Selector, e *codegen.Emitter) codegen.Backend {
	b := &backend{selector{Selector: s, target: t}, emitter{e: e, target: t}, refiner{count: s.Count}}
	b.pool = &b.a.Buffer
	return b
}

type backend struct {
	selector
	emitter
	refiner
}

// Emit settles which of the two embedded methods of this name is the back end's.
func (b *backend) Emit(inst *lir.Inst, operands []lir.Operand) { b.emitter.Emit(inst, operands) }
