package goblet

import (
	"fmt"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// MaxParts is the most parts that a function's parameters, or its results, may have together.
const MaxParts = 256

// A part is a piece of a Go value that is one value in a graph.
type part struct {
	role   role
	typ    nodes.Type
	offset uintptr
	owner  reflect.Type // the string, slice, pointer or other type that it is a piece of
}

type role uint8

const (
	bits8 role = iota
	bits16
	bits32
	bits64
	pointer
	stringLength
	sliceLength // which is also the capacity on the way back to Go
	boxed       // an interface, which travels as a pointer to a copy
)

const wordSize = unsafe.Sizeof(uintptr(0))

// TypeFor returns the type that a Go bool or number has in graphs, or Void for any other T.
func TypeFor[T any]() nodes.Type { return scalarType(reflect.TypeFor[T]()) }

// scalarType returns the type in graphs of a Go bool or number, or Void.
func scalarType(t reflect.Type) nodes.Type {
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

// appendParts appends the parts of a value of type t that lies at offset.
func appendParts(parts []part, t reflect.Type, offset uintptr) (_ []part, err error) {
	if typ := scalarType(t); typ != nodes.Void {
		return append(parts, part{role(bits.TrailingZeros(uint(t.Size()))), typ, offset, t}), nil
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func:
		return append(parts, part{pointer, nodes.Ref, offset, t}), nil
	case reflect.Interface:
		return append(parts, part{boxed, nodes.Ref, offset, t}), nil
	case reflect.String:
		return append(parts, part{pointer, nodes.Ref, offset, t}, part{stringLength, nodes.I64, offset + wordSize, t}), nil
	case reflect.Slice:
		return append(parts, part{pointer, nodes.Ref, offset, t}, part{sliceLength, nodes.I64, offset + wordSize, t}), nil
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

func (p part) isLength() bool { return p.role == stringLength || p.role == sliceLength }

func typesOf(parts []part) []nodes.Type {
	types := make([]nodes.Type, len(parts))
	for i, p := range parts {
		types[i] = p.typ
	}
	return types
}

// encode turns the Go value at value into words. The caller keeps the value alive.
func encode(t *jit.Thread, parts []part, value unsafe.Pointer, words []uint64) {
	for i := range parts {
		switch p := unsafe.Add(value, parts[i].offset); parts[i].role {
		case bits64:
			words[i] = *(*uint64)(p)
		case bits32:
			words[i] = uint64(*(*uint32)(p))
		case bits16:
			words[i] = uint64(*(*uint16)(p))
		case bits8:
			words[i] = uint64(*(*uint8)(p))
		case boxed:
			words[i] = box(t, *(*[2]unsafe.Pointer)(p))
		default:
			words[i] = uint64(*(*uintptr)(p))
		}
	}
}

func box(t *jit.Thread, iface [2]unsafe.Pointer) uint64 {
	if iface[0] == nil {
		return 0
	}
	copied := unsafe.Pointer(new(iface))
	t.KeepAlive(copied)
	return uint64(uintptr(copied))
}

// decode is the inverse of encode. The value must be zero.
func decode(parts []part, words []uint64, value unsafe.Pointer) {
	for i := range parts {
		switch p, word := unsafe.Add(value, parts[i].offset), words[i]; parts[i].role {
		case bits64:
			*(*uint64)(p) = word
		case bits32:
			*(*uint32)(p) = uint32(word)
		case bits16:
			*(*uint16)(p) = uint16(word)
		case bits8:
			*(*uint8)(p) = uint8(word)
		case pointer:
			*(*unsafe.Pointer)(p) = asPointer(word)
		case stringLength:
			*(*int)(p) = int(word)
		case sliceLength:
			*(*[2]int)(p) = [2]int{int(word), int(word)}
		case boxed:
			if word != 0 {
				*(*[2]unsafe.Pointer)(p) = *(*[2]unsafe.Pointer)(asPointer(word))
			}
		}
	}
}

func asPointer(word uint64) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&word)) }
