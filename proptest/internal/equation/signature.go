package equation

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// Signature is one way to apply a pure op to scalars.
type Signature struct {
	Op       nodes.Op
	Result   nodes.Type
	Operands []nodes.Type
}

var scalars = []nodes.Type{nodes.Bool, nodes.I8, nodes.I16, nodes.I32, nodes.I64, nodes.F32, nodes.F64, nodes.Ref}

// Signatures finds the types at which a builder accepts an op. It finds none
// for an op that does not compute a scalar from one to three others.
func (o Ops) Signatures(op nodes.Op) (found []Signature) {
	info, _ := o.Registry.Lookup(op)
	if info.Arity < 1 || info.Arity > 3 || info.Traits&(nodes.Fixed|nodes.Unique) != 0 || o.Meanings.Lookup(o.Registry, op, nodes.I32) == nil && o.Meanings.Lookup(o.Registry, op, nodes.F64) == nil {
		return nil
	}
	var g nodes.Graph
	var b nodes.Builder
	for _, operands := range operandTypes(info, info.Arity) {
		results := scalars
		switch info.Shape {
		case nodes.Uniform:
			results = operands[:1]
		case nodes.Predicate:
			results = []nodes.Type{nodes.Bool}
		}
		for _, result := range results {
			if op == nodes.Select && (operands[0] != nodes.Bool || operands[1] != result) {
				continue // Nearly all of its combinations would be tried in vain.
			}
			g.Reset(o.Registry, "", nodes.Signature{Params: operands})
			b.Reset(&g, nil)
			args := make([]nodes.ID, len(operands))
			for i := range args {
				args[i] = b.Param(i)
			}
			if b.Make(nodes.Spec{Op: op, Type: result}, args...); b.Err() == nil {
				found = append(found, Signature{op, result, operands})
			}
		}
	}
	return found
}

// operandTypes lists the types that an op's shape allows to its first operands.
func operandTypes(info nodes.OpInfo, count int) (lists [][]nodes.Type) {
	if count == 0 {
		return [][]nodes.Type{nil}
	}
	for _, list := range operandTypes(info, count-1) {
		for _, t := range scalars {
			if count == 1 && (info.Types == 0 || info.Types.Has(t)) || count > 1 && (info.Shape == nodes.Irregular || t == list[0]) {
				lists = append(lists, append(slices.Clone(list), t))
			}
		}
	}
	return lists
}
