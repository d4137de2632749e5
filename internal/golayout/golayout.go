// Package golayout takes Go values apart into the words that generated code works on, and puts them together again.
package golayout

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/goblet-jit/goblet/nodes"
)

// MaxParts is the most parts that a struct may have.
const MaxParts = 256

// A Part is a piece of a Go value that is one value in a graph.
type Part struct {
	Role   Role
	Type   nodes.Type
	Offset uintptr
	Owner  reflect.Type // the string, slice, pointer or other type that it is a piece of
}

// A Role says how a Part is stored in Go.
type Role uint8

// The roles of parts.
const (
	Bits8 Role = iota
	Bits16
	Bits32
	Bits64
	Pointer
	StringLength
	SliceLength // which is also the capacity on the way back to Go
	Boxed       // an interface, which travels as a pointer to a copy
)

// WordSize is the size of a pointer.
const WordSize = unsafe.Sizeof(uintptr(0))

// A Signature has the parts of a struct of parameters and of a result.
type Signature struct {
	Params, Results []Part
	Boxes           bool // whether any part is Boxed
	// Words tells that the parameters are at most maxWords whole integers or pointers in a row, and
	// that the result is the low bytes of one.
	Words bool
}

// maxWords is how many integers every architecture passes in registers.
const maxWords = 6

// NewSignature returns the signature of a function from in to out.
func NewSignature(in, out reflect.Type) (s Signature, err error) {
	if s.Params, err = Parts(in); err != nil {
		return Signature{}, err
	}
	if s.Results, err = Parts(out); err != nil {
		return Signature{}, err
	}
	boxed := func(p Part) bool { return p.Role == Boxed }
	s.Boxes = slices.ContainsFunc(s.Params, boxed) || slices.ContainsFunc(s.Results, boxed)
	s.Words = !s.Boxes && len(s.Params) <= maxWords && out.Size() <= 8 &&
		(len(s.Results) == 0 || len(s.Results) == 1 && s.Results[0].Offset == 0 && !s.Results[0].Type.IsFloat())
	for i, p := range s.Params {
		s.Words = s.Words && p.Offset == uintptr(8*i) && (p.Type == nodes.I64 || p.Type == nodes.Ref)
	}
	return s, nil
}

// ScalarType returns the type in graphs of a Go bool or number, or Void.
func ScalarType(t reflect.Type) nodes.Type {
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return nodes.Bool
	case k >= reflect.Int && k <= reflect.Uintptr:
		return nodes.IntType(t.Bits())
	case k == reflect.Float32:
		return nodes.F32
	case k == reflect.Float64:
		return nodes.F64
	}
	return nodes.Void
}

// Parts returns the parts of a type in the order of their offsets.
func Parts(t reflect.Type) ([]Part, error) { return appendParts(make([]Part, 0, 4), t, 0) }

func appendParts(parts []Part, t reflect.Type, offset uintptr) (_ []Part, err error) {
	if typ := ScalarType(t); typ != nodes.Void {
		return append(parts, Part{Role(bits.TrailingZeros(uint(t.Size()))), typ, offset, t}), nil
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func:
		return append(parts, Part{Pointer, nodes.Ref, offset, t}), nil
	case reflect.Interface:
		return append(parts, Part{Boxed, nodes.Ref, offset, t}), nil
	case reflect.String:
		return append(parts, Part{Pointer, nodes.Ref, offset, t}, Part{StringLength, nodes.I64, offset + WordSize, t}), nil
	case reflect.Slice:
		return append(parts, Part{Pointer, nodes.Ref, offset, t}, Part{SliceLength, nodes.I64, offset + WordSize, t}), nil
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			if parts, err = appendParts(parts, field.Type, offset+field.Offset); err != nil {
				return nil, err
			}
			if len(parts) > MaxParts {
				return nil, fmt.Errorf("there are more than %d parts: pass a pointer to the struct", MaxParts)
			}
		}
		return parts, nil
	}
	return nil, fmt.Errorf("%v cannot be passed by value: pass a pointer to it", t)
}

// Types returns the types of parts.
func Types(parts []Part) []nodes.Type {
	types := make([]nodes.Type, len(parts))
	for i, p := range parts {
		types[i] = p.Type
	}
	return types
}

// IsLength reports whether p is the length of a string or slice.
func (p *Part) IsLength() bool { return p.Role == StringLength || p.Role == SliceLength }

// Within reports whether p, a part of a struct, belongs to one of its fields.
func (p *Part) Within(field reflect.StructField) bool {
	return p.Offset-field.Offset < field.Type.Size()
}

// Load reads a part that is not Boxed from a value. It is small enough to be inlined.
func (p *Part) Load(value unsafe.Pointer) uint64 {
	switch at := unsafe.Add(value, p.Offset); {
	case p.Role > Bits64:
		return uint64(*(*uintptr)(at))
	case p.Role == Bits64:
		return *(*uint64)(at)
	case p.Role == Bits32:
		return uint64(*(*uint32)(at))
	case p.Role == Bits16:
		return uint64(*(*uint16)(at))
	default:
		return uint64(*(*uint8)(at))
	}
}

// Store writes a part into a value that was zero. Bits above its width are ignored.
func (p *Part) Store(value unsafe.Pointer, word uint64) {
	at, pointer := unsafe.Add(value, p.Offset), (*unsafe.Pointer)(unsafe.Pointer(&word))
	switch p.Role {
	case Bits64:
		*(*uint64)(at) = word
	case Bits32:
		*(*uint32)(at) = uint32(word)
	case Bits16:
		*(*uint16)(at) = uint16(word)
	case Bits8:
		*(*uint8)(at) = uint8(word)
	case Pointer:
		*(*unsafe.Pointer)(at) = *pointer
	case StringLength:
		*(*int)(at) = int(word)
	case SliceLength:
		*(*[2]int)(at) = [2]int{int(word), int(word)}
	case Boxed:
		if word != 0 {
			*(*box)(at) = *(*box)(*pointer)
		}
	}
}

type box = [2]unsafe.Pointer

// Encode turns a value into words, and has all the memory that they point at kept alive.
func Encode(parts []Part, value unsafe.Pointer, words []uint64, keepAlive func(unsafe.Pointer)) {
	for i := range parts {
		p := &parts[i]
		at := unsafe.Add(value, p.Offset)
		words[i] = p.Load(value)
		switch {
		case p.Role == Pointer:
			keepAlive(*(*unsafe.Pointer)(at))
		case p.Role == Boxed && words[i] != 0:
			copied := unsafe.Pointer(new(*(*box)(at)))
			keepAlive(copied)
			words[i] = uint64(uintptr(copied))
		}
	}
}

// Decode is the inverse of Encode. The value must be zero.
func Decode(parts []Part, words []uint64, value unsafe.Pointer) {
	for i := range parts {
		parts[i].Store(value, words[i])
	}
}
