package vectorapi

import (
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/nodes"
)

// address returns the operands of an access that the JDK has checked. Memory outside the heap is left to it.
func (o *operation) address() (base, offset nodes.ID, aux uint64) {
	var access nodes.Access
	base = o.NonNull(o.operands[0])
	if array := o.parser.Emitter.ExactClass(o.b, base); array != nil && array.IsArray() {
		access.Location = emit.ElementAccess(array.Component.Kind).Location
	}
	return base, o.operands[1], access.Aux()
}

func (o *operation) load() (nodes.ID, bool) {
	if o.isMask && o.mask != nodes.None {
		return nodes.None, false
	}
	base, offset, aux := o.address()
	spec, args := nodes.Spec{Op: nodes.Load, Type: memoryType(o.value()), Aux: aux}, []nodes.ID{base, offset}
	if o.mask != nodes.None {
		spec.Op, args = nodes.LoadMasked, append(args, o.unbox(o.mask, o.lanes.Mask()))
	}
	return o.boxed(o.fromMemory(o.value(), o.b.Make(spec, args...)))
}

func (o *operation) store() (nodes.ID, bool) {
	if o.isMask && o.mask != nodes.None {
		return nodes.None, false
	}
	base, offset, aux := o.address()
	spec, args := nodes.Spec{Op: nodes.Store, Aux: aux}, []nodes.ID{base, offset, o.inMemory(o.operand(2))}
	if o.mask != nodes.None {
		spec.Op, args = nodes.StoreMasked, append(args, o.unbox(o.mask, o.lanes.Mask()))
	}
	o.b.Make(spec, args...)
	return nodes.None, true
}
