package snippets

import (
	"reflect"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// applyVector is apply for what makes vectors or takes them apart.
func (f *frame) applyVector(verb string, args []value) value {
	b, x := f.b, args[0]
	switch verb {
	case "Broadcast":
		x.node = b.Convert(nodes.Broadcast, f.vectorType(x.kind, args[1]), x.node)
	case "LoadVector":
		x.node = f.load(f.vectorType(x.kind, args[2]), x, args[1])
	case "PeekVector":
		x.access.Shift, x.access.Peeks = uint8(shiftOf(x.kind)), true
		x.node = b.Load(f.vectorType(x.kind, args[2]), x.node, f.offset(x, f.index(args[1])), x.access)
	case "Vector.Store":
		f.store(args[1], args[2], x)
	case "Vector.Lane":
		x.node = b.Make(nodes.Spec{Op: nodes.ExtractLane, Type: GraphType(x.kind), Aux: f.known(args[1], "a lane's index")}, x.node)
	case "Vector.First":
		if t := f.vectorType(x.kind, args[1]); t != b.Type(x.node) {
			x.node = b.Convert(nodes.Part, t, x.node)
		}
	case "Vector.With":
		x.node = f.with(x.node, f.known(args[1], "a lane's index"), args[2].node)
	case "Sum":
		x.node = b.Make(nodes.Spec{Op: nodes.Reduce, Type: GraphType(x.kind), Aux: uint64(nodes.Add)}, x.node)
	case "Mask.Bits":
		return value{kind: reflect.Uint64, node: b.Convert(nodes.MaskBits, nodes.I64, x.node)}
	case "Mask.Bytes":
		return value{kind: reflect.Uint8, node: f.maskOfBytes(x.node)}
	case "Mask.Any":
		return boolean(b.Ne(b.Convert(nodes.MaskBits, nodes.I64, x.node), b.Const(nodes.I64, 0)))
	default:
		failf("%s uses %s, which is unknown: run go generate again", f.name, verb)
	}
	return value{kind: x.kind, node: x.node}
}

func (f *frame) maskOfBytes(mask nodes.ID) nodes.ID {
	b, lanes := f.b, f.b.Type(mask).Integers()
	bytes := nodes.I8.Vector(lanes.Size())
	if lanes == bytes {
		return mask
	}
	return b.Lt(b.Convert(nodes.Repack, bytes, b.Select(mask, b.Int(lanes, -1), b.Int(lanes, 0))), b.Int(bytes, 0))
}

func (f *frame) vectorType(kind reflect.Kind, lanes value) nodes.Type {
	count := f.known(lanes, "a lane count")
	if count < 2 || count > nodes.MaxLanes || count&(count-1) != 0 {
		failf("%s asks for %d lanes: want a power of two from 2 to %d", f.name, int64(count), nodes.MaxLanes)
	}
	return GraphType(kind).Vector(int(count))
}

// with sets a lane. A vector that is built lane by lane from constants becomes one node.
func (f *frame) with(vector nodes.ID, index uint64, x nodes.ID) nodes.ID {
	g, t := f.b.Graph(), f.b.Type(vector)
	var lanes []nodes.ID
	if _, known := g.Constant(x); known && g.Op(vector) == nodes.Lanes {
		lanes = slices.Clone(g.Args(vector))
	} else if bits, uniform := g.Constant(vector); known && uniform {
		lanes = slices.Repeat([]nodes.ID{f.b.Const(t.Lane(), bits)}, t.Lanes())
	}
	if index >= uint64(len(lanes)) {
		return f.b.Make(nodes.Spec{Op: nodes.InsertLane, Type: t, Aux: index}, vector, x)
	}
	lanes[index] = x
	return f.b.Make(nodes.Spec{Op: nodes.Lanes, Type: t}, lanes...)
}
