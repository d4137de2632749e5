package vectorapi

import (
	"strings"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

// An operation is a call of VectorSupport whose shape is known. Its methods decide whether to decline
// before they build anything.
type operation struct {
	*plugins.Call
	b      *nodes.Builder
	parser *parser.Parser

	shape
	code      int32
	maskClass *class.Class
	operands  []nodes.ID
	mask      nodes.ID // None if the operation has none
}

// A shape describes a class of vectors, masks or shuffles.
type shape struct {
	class *class.Class
	// lanes is the type of the vectors, or of those that the masks control.
	lanes             nodes.Type
	isMask, isShuffle bool
}

// value returns the type of an unboxed instance.
func (s shape) value() nodes.Type {
	if s.isMask {
		return s.lanes.Mask()
	}
	return s.lanes
}

func decode(call *plugins.Call, roles string) (o *operation, ok bool) {
	p, ok := call.Frontend.(*parser.Parser)
	if !ok || !p.Optimize {
		return nil, false
	}
	o = &operation{Call: call, b: call.Builder, parser: p}
	for i, role := range roles {
		switch arg := call.Args[i]; role {
		case 'o':
			o.code, ok = plugins.Constant[int32](call, i)
		case 'k':
			o.maskClass = o.classOf(arg)
			ok = o.maskClass != nil && o.maskClass.Initialized()
		case 'x':
			o.operands = append(o.operands, arg)
		case 'm':
			if !call.Stamp(i).IsNull() {
				o.mask = arg
			}
		}
		if !ok {
			return nil, false
		}
	}
	if !strings.Contains(roles, "c") {
		return o, (o.mask != nodes.None || !strings.Contains(roles, "m")) && o.findSpecies(call.Args)
	}
	arg := func(role byte) nodes.ID { return call.Args[strings.IndexByte(roles, role)] }
	o.shape, ok = o.shapeOf(arg('c'), arg('e'), arg('n'))
	return o, ok
}

func (o *operation) classOf(mirror nodes.ID) *class.Class {
	return o.parser.Emitter.ConstantClass(o.b, mirror)
}

func (o *operation) shapeOf(classMirror, elementMirror, length nodes.ID) (shape, bool) {
	count, constant := o.b.Graph().Constant(length)
	s, ok := newShape(o.classOf(classMirror), o.classOf(elementMirror), count)
	return s, ok && constant
}

func newShape(c, element *class.Class, count uint64) (shape, bool) {
	if c == nil || !c.Initialized() || !c.IsInstantiable() || element == nil || !element.IsPrimitive() ||
		count < 2 || count > nodes.MaxLanes || count&(count-1) != 0 {
		return shape{}, false
	}
	s := shape{class: c, lanes: emit.MemoryType(element.Kind).Vector(int(count))}
	s.isMask, s.isShuffle = extends(c, support+"$VectorMask"), extends(c, support+"$VectorShuffle")
	return s, s.isMask || s.isShuffle || extends(c, support+"$Vector")
}

func extends(c *class.Class, name string) bool {
	for c != nil && c.Name != name {
		c = c.Super
	}
	return c != nil
}

// name returns the operation's name among VectorSupport's constants, which releases number differently.
func (o *operation) name() string {
	c, err := o.parser.Runtime.Loader.Load(support)
	if err != nil {
		return ""
	}
	for _, f := range c.Fields {
		if name, isOp := strings.CutPrefix(f.Name, "VECTOR_OP_"); isOp {
			index, _ := f.ConstantValue() // 0 if it has none, which Number refuses
			if _, bits, err := c.File.Pool.Number(index); err == nil && int32(bits) == o.code {
				return name
			}
		}
	}
	return ""
}

// operand unboxes one of the operands.
func (o *operation) operand(i int) nodes.ID { return o.unbox(o.operands[i], o.value()) }

// masked takes the lanes that the operation's mask leaves out from another vector.
func (o *operation) masked(result, otherwise nodes.ID) nodes.ID {
	if o.mask == nodes.None {
		return result
	}
	return o.b.Select(o.unbox(o.mask, o.lanes.Mask()), result, otherwise)
}

// boxed returns a value as an instance of the operation's class.
func (o *operation) boxed(value nodes.ID) (nodes.ID, bool) { return o.box(o.class, value), true }
