package program

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// Around returns a folded graph that is likely to have an op. For a pure op it
// is one small expression of few variables, with the op at its root.
func (gen *Generator) Around(d draw.Dice, op nodes.Op) (*nodes.Graph, error) {
	signatures := slices.DeleteFunc(slices.Concat(gen.signatures[:]...), func(s equation.Signature) bool { return s.Op != op })
	if len(signatures) == 0 {
		return gen.function(d, nodes.FoldOnly{})
	}
	root := draw.Pick(d, signatures...)
	f := &function{Generator: gen, Dice: d, favored: []nodes.Op{op}, classes: []nodes.Type{nodes.I32}}
	f.types = slices.DeleteFunc(append([]nodes.Type{nodes.I32}, root.Operands...), func(t nodes.Type) bool { return t == nodes.Ref })
	f.start(nodes.Signature{Params: append([]nodes.Type{nodes.I32}, root.Operands...), Results: []nodes.Type{root.Result}}, nodes.FoldOnly{})
	f.b.Return(f.apply(root, root.Result, draw.Pick(d, 0, 1, 1, 1, 2)))
	return f.b.Finish()
}
