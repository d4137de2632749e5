package goblet

import (
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/goblet-jit/goblet/internal/golayout"
	"github.com/goblet-jit/goblet/nodes"
)

// A Value is a Go value in a graph, or a place that holds one. Like a reflect.Value it leads to fields and elements,
// and it follows pointers by itself:
//
//	price := b.Arg(0).Index(i).Field("Price")
//	price.Set(b.Mul(price.Get(), factor))
//
// A place is read each time that its contents are needed. A nil pointer or an index out of range traps.
type Value struct {
	b       *Builder
	typ     reflect.Type // nil after a misuse
	storage storage

	parts    []nodes.ID // inNodes
	variable nodes.Var  // inVariables: the first of one for each part
	address  address    // inMemory
}

type storage uint8

const (
	inNodes storage = iota
	inVariables
	inMemory
)

// An address is base + index<<shift + offset.
type address struct {
	base, index nodes.ID
	shift       uint8
	offset      uintptr
	inString    bool
}

// Type returns the Go type.
func (v Value) Type() reflect.Type { return v.typ }

// layout returns the parts of v's type, or nothing after a misuse.
func (v Value) layout() []part {
	if v.b.Err() != nil {
		return nil
	}
	parts, err := golayout.Parts(v.typ)
	if err != nil {
		v.b.Fail(err)
	}
	return parts
}

// Parts returns the values that v consists of, as [Function] lists them, to pass to Call, Return or Set.
func (v Value) Parts() []nodes.ID {
	if v.storage == inNodes {
		return slices.Clip(v.parts)
	}
	var values []nodes.ID
	for i, p := range v.layout() {
		if v.storage == inVariables {
			values = append(values, v.b.typed(v.b.Get(v.variable+nodes.Var(i)), p))
		} else {
			values = append(values, v.load(p))
		}
	}
	return values
}

func (v Value) load(p part) nodes.ID {
	switch {
	case p.Role == golayout.Boxed:
		v.b.failf("a %v in memory cannot be read: pass its owner to a callback", p.Owner)
	case golayout.WordSize != 8 && (p.Role == golayout.Pointer || p.IsLength()):
		v.b.failf("a %v in memory can be read only on 64-bit platforms", p.Owner)
	case p.Type == nodes.Bool:
		return v.b.Ne(v.b.Load(nodes.I8, v.address.base, v.address.index, v.access(p)), v.b.Int(nodes.I8, 0))
	}
	spec := nodes.Spec{Op: nodes.Load, Type: p.Type, Aux: v.access(p).Aux(), Stamp: stampOf(p)}
	return v.b.typed(v.b.Make(spec, v.address.base, v.address.index), p)
}

// access gives each machine type a location of its own: without package unsafe, Go cannot see memory as two of them.
func (v Value) access(p part) nodes.Access {
	a := v.address
	if a.offset+p.Offset > math.MaxInt32 {
		v.b.failf("%v lies more than 2 GB into its owner", v.typ)
	}
	location := nodes.Location(p.Type)
	if p.IsLength() {
		location = nodes.Location(nodes.Ref) + 1
	}
	return nodes.Access{Offset: int32(a.offset + p.Offset), Shift: a.shift, Location: location, Immutable: a.inString}
}

// Get returns a value that has one part: a bool, number, pointer or handle.
func (v Value) Get() nodes.ID {
	parts := v.Parts()
	if len(parts) != 1 {
		v.b.failf("%v has %d parts, not one: use Parts, Field, Index or Len", v.typ, len(parts))
		return nodes.None
	}
	return parts[0]
}

// Set assigns to a field or element in memory, or to a Local. Pointers cannot be stored in memory.
func (v Value) Set(parts ...nodes.ID) {
	b, layout := v.b, v.layout()
	switch {
	case b.Err() != nil:
	case v.storage == inNodes:
		b.failf("this %v is a copy, so it cannot be set: make a Local of it", v.typ)
	case v.address.inString:
		b.failf("a string cannot be changed")
	case b.fits(v.typ.String(), parts, layout):
		for i, p := range layout {
			switch {
			case v.storage == inVariables:
				b.Set(v.variable+nodes.Var(i), parts[i])
			case p.Type == nodes.Bool:
				b.Store(v.address.base, v.address.index, b.Resize(nodes.I8, parts[i], false), v.access(p))
			default:
				b.Store(v.address.base, v.address.index, parts[i], v.access(p))
			}
		}
	}
}

// Copy reads a place now, so that later changes to it do not matter.
func (v Value) Copy() Value { return Value{b: v.b, typ: v.typ, parts: v.Parts()} }

// is reports whether v is of one of the kinds, and records a misuse of the method if not.
func (v Value) is(method string, kinds ...reflect.Kind) bool {
	if v.b.Err() == nil && !slices.Contains(kinds, v.typ.Kind()) {
		v.b.failf("%s does not apply to %v", method, v.typ)
	}
	return v.b.Err() == nil
}

// IsNil returns whether a pointer, slice or handle is nil.
func (v Value) IsNil() nodes.ID {
	if !v.is("IsNil", reflect.Pointer, reflect.UnsafePointer, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.Interface) {
		return nodes.None
	}
	return v.b.Eq(v.Parts()[0], v.b.Null())
}

// Elem returns the place that a pointer points at.
func (v Value) Elem() Value {
	if !v.is("Elem", reflect.Pointer) {
		return Value{b: v.b}
	}
	b, base := v.b, v.Get()
	b.Guard(b.Ne(base, b.Null()), nodes.NullReference)
	return Value{b: b, typ: v.typ.Elem(), storage: inMemory, address: address{base: base}}
}

func (v Value) followed() Value {
	if v.b.Err() == nil && v.typ.Kind() == reflect.Pointer {
		return v.Elem()
	}
	return v
}

// Field returns a field of a struct, or of the struct that v points at. Promoted fields count.
func (v Value) Field(name string) Value {
	if v = v.followed(); !v.is("Field", reflect.Struct) {
		return Value{b: v.b}
	}
	found, ok := v.typ.FieldByName(name)
	if !ok {
		return v.b.failf("%v has no field %s", v.typ, name)
	}
	for _, i := range found.Index {
		if v = v.followed(); v.b.Err() == nil {
			v = v.field(v.typ.Field(i))
		}
	}
	return v
}

func (v Value) field(field reflect.StructField) Value {
	inner := Value{b: v.b, typ: field.Type, storage: v.storage, variable: v.variable, address: v.address}
	if v.storage == inMemory {
		inner.address.offset += field.Offset
		return inner
	}
	for i, p := range v.layout() {
		switch {
		case p.Offset < field.Offset:
			inner.variable++
		case p.Within(field) && v.storage == inNodes:
			inner.parts = append(inner.parts, v.parts[i])
		}
	}
	return inner
}

// Len returns the length of a string, slice or array as an I64.
func (v Value) Len() nodes.ID {
	switch v = v.followed(); {
	case !v.is("Len", reflect.String, reflect.Slice, reflect.Array):
		return nodes.None
	case v.typ.Kind() == reflect.Array:
		return v.b.Int(nodes.I64, int64(v.typ.Len()))
	}
	return v.Parts()[1]
}

// Index returns an element of a string, slice or array. The index is a signed integer of any width.
func (v Value) Index(i nodes.ID) Value {
	b := v.b
	if v = v.followed(); !v.is("Index", reflect.String, reflect.Slice, reflect.Array) {
		return Value{b: b}
	}
	if t := b.Type(i); !t.IsInt() || t.IsVector() {
		return b.failf("an index must be an integer, not %v", t)
	}
	if v.typ.Kind() != reflect.Array {
		v = v.Copy() // to read its header once
	}
	element := v.firstElement()
	i, length := b.Resize(nodes.I64, i, true), v.Len()
	b.Guard(b.Below(i, length), nodes.OutOfBounds, i, length)
	element.address.step(b, i, element.typ.Size())
	return element
}

// firstElement returns the place where a string, slice or array starts.
func (v Value) firstElement() Value {
	element := Value{b: v.b, typ: reflect.TypeFor[byte](), storage: inMemory, address: v.address}
	if v.typ.Kind() != reflect.String {
		element.typ = v.typ.Elem()
	}
	if v.typ.Kind() != reflect.Array {
		element.address = address{base: v.Parts()[0], inString: v.typ.Kind() == reflect.String}
	}
	return element
}

// step moves the address on by i elements of a size.
func (a *address) step(b *Builder, i nodes.ID, size uintptr) {
	const largestScale = 3
	shift := min(bits.TrailingZeros(uint(size)), largestScale)
	if a.index != nodes.None {
		shift = min(shift, int(a.shift))
	}
	if size>>shift != 1 {
		i = b.Mul(i, b.Int(nodes.I64, int64(size>>shift)))
	}
	if a.index != nodes.None {
		i = b.Add(i, b.Shl(a.index, b.Int(nodes.I64, int64(int(a.shift)-shift))))
	}
	a.index, a.shift = i, uint8(shift)
}
