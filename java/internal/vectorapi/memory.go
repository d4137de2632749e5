package vectorapi

import (
	"math/bits"

	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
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

// elements returns those of the array that is one of the operands.
func (o *operation) elements(operand int, t nodes.Type) snippets.Slice {
	elements := emit.Elements(o.b, o.NonNull(o.operands[operand]), t)
	elements.Access.Shift = uint8(bits.TrailingZeros(uint(t.Size())))
	return elements
}

// A stretch is the part of an array that a masked access covers.
type stretch struct {
	snippets.Slice
	offset nodes.ID
	fits   nodes.ID // whether the array has room for every lane
}

// maskedStretch leaves to the JDK an access that starts outside the array, or whose mask reaches past its end.
func (o *operation) maskedStretch(mask nodes.ID) stretch {
	b := o.b
	s := stretch{Slice: o.elements(0, o.lanes.Lane()), offset: o.operands[1]}
	o.Require(b.Not(b.Below(s.Length, s.offset)))
	room := b.Sub(s.Length, s.offset)
	s.fits = b.Ge(room, b.Int(nodes.I32, int64(o.lanes.Lanes())))
	b.If(b.Not(s.fits), func() {
		o.Require(b.Eq(b.UShr(b.Convert(nodes.MaskBits, nodes.I64, mask), b.Resize(nodes.I64, room, false)), b.Int(nodes.I64, 0)))
	})
	return s
}

// fromArray may read the heap's padding, in lanes that it then clears.
func (o *operation) fromArray() (nodes.ID, bool) {
	if !o.findSpecies(o.Args[:1]) || o.lanes.Size() > heap.Padding {
		return nodes.None, false
	}
	b, mask := o.b, o.checkedMask()
	s := o.maskedStretch(mask)
	s.Access.Peeks = true
	return o.boxed(b.Select(mask, b.Load(o.lanes, s.Base, s.offset, s.Access), b.Const(o.lanes, 0)))
}

func (o *operation) intoArray() (nodes.ID, bool) {
	const maskRegisters = 64
	b, mask, value := o.b, o.checkedMask(), o.unboxChecked(o.Args[0], o.class, o.lanes)
	s := o.maskedStretch(mask)
	masked := func() { b.Make(nodes.Spec{Op: nodes.StoreMasked, Aux: s.Access.Aux()}, s.Base, s.offset, value, mask) }
	if o.Target().VectorBytes() >= maskRegisters {
		masked()
		return nodes.None, true
	}
	b.IfElse(s.fits, func() { // Other CPUs blend faster than they store under a mask.
		b.Store(s.Base, s.offset, b.Select(mask, value, b.Load(o.lanes, s.Base, s.offset, s.Access)), s.Access)
	}, masked)
	return nodes.None, true
}

// mapped reads the last four operands: an array, an offset, and an array of indices with its own offset. It returns the
// elements and each lane's index, which the JDK has checked.
func (o *operation) mapped() (elements snippets.Slice, index func(lane int) nodes.ID) {
	b, first := o.b, len(o.operands)-4
	elements, indices := o.elements(first, o.lanes.Lane()), o.elements(first+2, nodes.I32)
	return elements, func(lane int) nodes.ID {
		access := indices.Access
		access.Offset += int32(lane) << access.Shift
		return b.Add(o.operands[first+1], b.Load(nodes.I32, indices.Base, o.operands[first+3], access))
	}
}

// gather and scatter go one lane at a time, which is about as fast as the instructions for them.
func (o *operation) gather() (nodes.ID, bool) {
	if o.mask != nodes.None || o.lanes.Width() < 32 {
		return nodes.None, false
	}
	elements, index := o.mapped()
	return o.boxed(o.generate(o.lanes, func(lane int) nodes.ID { return o.b.Load(o.lanes.Lane(), elements.Base, index(lane), elements.Access) }))
}

func (o *operation) scatter() (nodes.ID, bool) {
	if o.mask != nodes.None || o.lanes.Width() < 32 {
		return nodes.None, false
	}
	o.Require(o.b.Ne(o.operands[1], o.operands[3])) // Its stores would change indices that were checked.
	value := o.operand(0)
	elements, index := o.mapped()
	for lane := range o.lanes.Lanes() {
		o.b.Store(elements.Base, index(lane), o.lane(value, uint64(lane)), elements.Access)
	}
	return nodes.None, true
}
