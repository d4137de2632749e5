package vectorapi

import (
	"strings"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
)

// findSpecies gives a call of the API itself the shape of a vector, and a class of masks. They come from the first
// argument that is a constant species, or a vector or a mask of a known class.
func (o *operation) findSpecies(args []nodes.ID) bool {
	for _, arg := range args {
		species, c := o.constant(arg)
		if c == nil || !strings.HasPrefix(c.Name, api) {
			continue
		}
		if !extends(c, api+"AbstractSpecies") {
			outer, _, _ := strings.Cut(c.Name, "$")
			found := o.static(outer, "VSPECIES")
			species, c = found.Object, found.Class
		}
		vectors := o.mirrored(o.field(species, c, "vectorType"))
		if vectors == nil {
			continue
		}
		var ok bool
		o.shape, ok = newShape(vectors, o.mirrored(o.static(vectors.Name, "ETYPE")), o.field(species, c, "laneCount").Bits)
		o.maskClass = o.mirrored(o.field(species, c, "maskType"))
		return ok && o.maskClass != nil && o.maskClass.Initialized()
	}
	return false
}

// constant returns an object's cell if it is constant, and its class if that is known.
func (o *operation) constant(n nodes.ID) (heap.Cell, *class.Class) {
	if o.b.Type(n) != nodes.Ref {
		return 0, nil
	}
	cell, isConstant := emit.HandleOf(o.b.Graph().View, n)
	if !isConstant {
		cell = 0
	}
	return cell, o.parser.Emitter.ExactClass(o.b, n)
}

// field, static and mirrored return zero for what is missing or not constant.
func (o *operation) field(object heap.Cell, c *class.Class, name string) vm.Constant {
	f := c.Field(name)
	if object == 0 || f == nil || f.IsStatic() {
		return vm.Constant{}
	}
	value, _ := o.parser.Runtime.FieldConstant(object, f)
	return value
}

func (o *operation) static(owner, name string) vm.Constant {
	c, err := o.parser.Runtime.Loader.Load(owner)
	if err != nil {
		return vm.Constant{}
	}
	f := c.Field(name)
	if f == nil || !f.IsStatic() {
		return vm.Constant{}
	}
	value, _ := o.parser.Runtime.StaticConstant(f)
	return value
}

func (o *operation) mirrored(mirror vm.Constant) *class.Class {
	if mirror.Object == 0 {
		return nil
	}
	return o.parser.Runtime.ConstantClass(mirror.Object)
}

// unboxChecked is unbox for an argument that the JDK has not seen yet.
func (o *operation) unboxChecked(box nodes.ID, c *class.Class, t nodes.Type) nodes.ID {
	box = o.NonNull(box)
	o.Require(o.b.Eq(o.parser.Emitter.ClassID(o.parser, box), o.b.Int(nodes.I32, int64(c.ID))))
	return o.unbox(box, t)
}

func (o *operation) checkedMask() nodes.ID {
	return o.unboxChecked(o.mask, o.maskClass, o.lanes.Mask())
}
