package vectorapi

import "github.com/goblet-jit/goblet/nodes"

// This file has the methods of masks that the JDK writes with loops or branches.

func (o *operation) toLong() (nodes.ID, bool) {
	return o.b.Convert(nodes.MaskBits, nodes.I64, o.checkedMask()), true
}

func (o *operation) laneIsSet() (nodes.ID, bool) {
	b, index := o.b, o.operands[0]
	o.Require(b.Below(index, b.Int(nodes.I32, int64(o.lanes.Lanes()))))
	bits, _ := o.toLong()
	return b.Convert(nodes.Narrow, nodes.Bool, b.UShr(bits, b.Resize(nodes.I64, index, false))), true
}

func (o *operation) fromLong() (nodes.ID, bool) {
	return o.box(o.maskClass, o.maskFromBits(o.operands[0])), true
}

func (o *operation) maskFromBits(bits nodes.ID) nodes.ID {
	b, ints := o.b, o.lanes.Integers()
	// Each lane gets the piece of the word that holds its bit.
	width := ints.Width()
	pieces := o.repeat(ints, bits)
	if ints.Lanes() > width {
		words := o.repack(ints, o.repeat(nodes.I64.Vector(ints.Size()/8), bits))
		pieces = o.shuffle(words, o.generate(ints, func(i int) nodes.ID { return b.Int(ints.Lane(), int64(i*width/128*128/width+i/width)) }))
	}
	selectors := o.generate(ints, func(i int) nodes.ID { return b.Const(ints.Lane(), 1<<(i%width)) })
	return b.Ne(b.And(pieces, selectors), b.Const(ints, 0))
}

// indexInRange leaves negative arguments to the JDK.
func (o *operation) indexInRange() (nodes.ID, bool) {
	b, offset, limit, ints := o.b, o.operands[0], o.operands[1], o.lanes.Integers()
	o.Require(b.Ge(b.Or(offset, limit), b.Int(nodes.I32, 0)))
	count := b.Sub(limit, offset)
	if ints.Width() < 32 {
		count = b.Op(nodes.Max, b.Op(nodes.Min, count, b.Int(nodes.I32, int64(ints.Lanes()))), b.Int(nodes.I32, 0))
	}
	return o.box(o.maskClass, b.And(o.checkedMask(), b.Lt(o.indices(ints), o.repeat(ints, count)))), true
}

func (o *operation) intoBooleans() (nodes.ID, bool) {
	b, mask, elements, offset := o.b, o.checkedMask(), o.elements(0, nodes.I8), o.operands[1]
	o.Require(b.Ge(offset, b.Int(nodes.I32, 0)))
	o.Require(b.Le(offset, b.Sub(elements.Length, b.Int(nodes.I32, int64(o.lanes.Lanes())))))
	b.Store(elements.Base, offset, o.inMemory(mask), elements.Access)
	return nodes.None, true
}

// castMask serves species of different sizes.
func (o *operation) castMask() (nodes.ID, bool) {
	to := *o
	if !to.findSpecies(o.Args[1:]) || to.lanes.Lanes() != o.lanes.Lanes() {
		return nodes.None, false
	}
	return o.box(to.maskClass, o.asMask(to.lanes.Mask(), o.checkedMask())), true
}
