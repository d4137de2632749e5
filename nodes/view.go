package nodes

import (
	"iter"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// View reads a graph and cannot change it.
type View struct{ g *Graph }

// Len returns a bound on the graph's IDs. Removed nodes have the op Invalid.
func (v View) Len() int { return len(v.g.nodes) }

// Nodes yields the graph's nodes in the order of their making, and then those
// made meanwhile.
func (v View) Nodes() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for n := None + 1; int(n) < v.Len(); n++ {
			if v.Op(n) != Invalid && !yield(n) {
				return
			}
		}
	}
}

// Registry returns the graph's ops.
func (v View) Registry() *Registry { return v.g.registry }

// Op returns a node's op.
func (v View) Op(n ID) Op { return v.g.nodes[n].op }

// OpIndex returns the index of a node's op in the registry.
func (v View) OpIndex(n ID) int { return int(v.g.nodes[n].opIndex) }

// Info returns the description of a node's op.
func (v View) Info(n ID) OpInfo { return *v.g.info(n) }

// Cost returns the cost of a node's op.
func (v View) Cost(n ID) int { return v.g.info(n).Cost }

// Is reports whether a node's op has any of the traits.
func (v View) Is(n ID, traits Traits) bool { return v.g.nodes[n].traits&traits != 0 }

// Floats reports whether a node stands in no block: it is neither fixed nor a phi.
func (v View) Floats(n ID) bool { return !v.Is(n, Fixed) && v.Op(n) != Phi }

// Type returns the type of a node's value, Void if it has none.
func (v View) Type(n ID) Type { return v.g.nodes[n].typ }

// Aux returns a node's constant payload.
func (v View) Aux(n ID) uint64 { return v.g.nodes[n].aux }

// NumArgs returns the number of a node's arguments.
func (v View) NumArgs(n ID) int { return int(v.g.nodes[n].args) }

// Arg returns a node's i-th argument, which must exist.
func (v View) Arg(n ID, i int) ID { return v.g.inputs[v.g.nodes[n].firstInput+uint32(i)] }

// Anchor returns the Begin, Guard or Speculate that a node must stay below, or None.
func (v View) Anchor(n ID) ID {
	if r := &v.g.nodes[n]; r.traits&Anchored != 0 {
		return v.g.inputs[r.firstInput+r.args]
	}
	return None
}

// State returns a node's frame state, or None.
func (v View) State(n ID) ID {
	if r := &v.g.nodes[n]; r.traits&Stateful != 0 {
		return v.g.inputs[r.firstInput+r.inputs()-1]
	}
	return None
}

// Constant returns a node's bits, and whether it is a Const.
func (v View) Constant(n ID) (uint64, bool) {
	r := &v.g.nodes[n]
	return r.aux, r.op == Const
}

// Stamp returns what is known of a node's value, or of each of its lanes.
func (v View) Stamp(n ID) stamp.Stamp { return v.g.stamps[v.g.nodes[n].stamp] }

// WithoutPi returns the value that n stands for below any Pi nodes.
func (v View) WithoutPi(n ID) ID {
	for v.Op(n) == Pi {
		n = v.Arg(n, 0)
	}
	return n
}

// Spec returns the description from which a node like n can be made.
func (v View) Spec(n ID) Spec {
	r := &v.g.nodes[n]
	spec := Spec{Op: r.op, Type: r.typ, Aux: r.aux, Anchor: v.Anchor(n), State: v.State(n), Pos: r.pos}
	if r.hasOwnStamp() && r.op != Const && v.declaresStamp(n) {
		spec.Stamp = v.g.stamps[r.stamp]
	}
	return spec
}

// declaresStamp reports whether a node's stamp comes from its maker rather than its arguments.
func (v View) declaresStamp(n ID) bool { return v.g.info(n).Infer == nil }

// Uses returns the number of inputs that refer to a node. While a graph is
// being built, more may follow.
func (v View) Uses(n ID) int { return int(v.g.nodes[n].uses) }

// Users yields the node of each input that refers to n. The loop's body must
// not edit those inputs.
func (v View) Users(n ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for use := v.g.nodes[n].firstUse; use != 0; use = v.g.links[use].next {
			if !yield(v.g.links[use].user) {
				return
			}
		}
	}
}
