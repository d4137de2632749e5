package world

import (
	"encoding/binary"
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/escape"
)

// Every object has a class, a length and the same fields, followed by an array.
// Its class is the type of the array's elements, and its references lead to its own class.
const (
	elementsOffset = 48
	maxLength      = 127
	refFields      = 2
)

// Length is the field that counts an object's elements.
var Length = escape.Field{Offset: 4, Type: nodes.I32, Location: 1, Preset: true}

// Fields lists the fields that graphs may write, references first.
var Fields = [...]escape.Field{
	{Offset: 8, Type: nodes.Ref, Location: 2},
	{Offset: 16, Type: nodes.Ref, Location: 3},
	{Offset: 24, Type: nodes.I64, Location: 4},
	{Offset: 32, Type: nodes.F64, Location: 5},
	{Offset: 40, Type: nodes.I32, Location: 6},
	{Offset: 44, Type: nodes.I16, Location: 7},
	{Offset: 46, Type: nodes.I8, Location: 8},
}

// Elements returns the access of a class's elements. Each class has a location of its own.
func Elements(class nodes.Type) nodes.Access {
	return nodes.Access{Offset: elementsOffset, Shift: uint8(bits.TrailingZeros(uint(class.Size()))), Location: 16 + nodes.Location(class)}
}

// Layout describes objects to escape analysis.
func Layout(class uint64, length int64) (escape.Layout, bool) {
	t, fields := nodes.Type(class), append([]escape.Field{Length}, Fields[:]...)
	fields[0].Value = uint64(length)
	for i := range int32(length) {
		fields = append(fields, escape.Field{Offset: elementsOffset + i*int32(t.Size()), Type: t, Location: Elements(t).Location})
	}
	return escape.Layout{Fields: fields}, length != escape.UnknownLength
}

// fillVirtual gives a materialized object the values of its fields, in the order of its layout.
func (h *heap) fillVirtual(object uint64, value func(field int) uint64) {
	layout, _ := Layout(uint64(h.class(object)), int64(h.length(object)))
	for i, field := range layout.Fields {
		if !field.Preset {
			copy(h.at(object + uint64(field.Offset))[:field.Type.Size()], binary.LittleEndian.AppendUint64(nil, value(i)))
		}
	}
}
