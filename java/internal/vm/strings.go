package vm

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

// A string's coder says how its bytes hold its chars.
const (
	latin1Coder = 0
	utf16Coder  = 1
)

type stringLayout struct {
	class, bytes *class.Class
	value, coder int
}

func (rt *Runtime) findStringLayout() (*stringLayout, error) {
	c, err := rt.Loader.Load("java/lang/String")
	if err != nil {
		return nil, err
	}
	bytes, err := rt.Loader.Load("[B")
	if err != nil {
		return nil, err
	}
	rt.Prepare(bytes)
	rt.TryInitialize(c) // its patch leaves it nothing to run
	return &stringLayout{c, bytes, c.Field("value").Offset, c.Field("coder").Offset}, nil
}

// encoded is a string's coder followed by its bytes.
type encoded string

func encode(chars []uint16) encoded {
	if slices.ContainsFunc(chars, func(c uint16) bool { return c > 0xff }) {
		text := append(make([]byte, 0, 1+2*len(chars)), utf16Coder)
		for _, c := range chars {
			text = binary.LittleEndian.AppendUint16(text, c)
		}
		return encoded(text)
	}
	text := append(make([]byte, 0, 1+len(chars)), latin1Coder)
	for _, c := range chars {
		text = append(text, byte(c))
	}
	return encoded(text)
}

type allocator interface {
	New(heap.ClassID) heap.Ref
	NewArray(id heap.ClassID, length int) heap.Ref
}

func (rt *Runtime) buildString(layout *stringLayout, in allocator, text encoded) heap.Ref {
	value, s := in.NewArray(layout.bytes.ID, len(text)-1), in.New(layout.class.ID)
	copy(heap.Elements[byte](value), text[1:])
	rt.Heap.Store(s, layout.value, value)
	*heap.Field[byte](s, layout.coder) = text[0]
	return s
}

// NewString returns a Java string with the text of a Go one. Nothing moves.
func (rt *Runtime) NewString(text string) (heap.Ref, error) {
	layout, err := rt.strings()
	if err != nil {
		return heap.Null, err
	}
	return rt.buildString(layout, rt.Heap, encode(utf16.Encode([]rune(text)))), nil
}

// NewStrings returns a String[]. Nothing moves.
func (rt *Runtime) NewStrings(texts []string) (heap.Ref, error) {
	array, err := rt.NewArray("[Ljava/lang/String;", len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		var s heap.Ref
		s, err = rt.NewString(texts[i])
		rt.Heap.Store(array, heap.ElementOffset(i), s)
	}
	return array, err
}

func (rt *Runtime) contents(s heap.Ref) (coder byte, bytes []byte) {
	layout, _ := rt.strings() // there is a string, so the class has loaded
	return *heap.Field[byte](s, layout.coder), heap.Elements[byte](s.Ref(layout.value))
}

// GoString returns the text of a Java string, and "" for null. A lone surrogate becomes U+FFFD.
func (rt *Runtime) GoString(s heap.Ref) string {
	if s == heap.Null {
		return ""
	}
	coder, bytes := rt.contents(s)
	chars := make([]uint16, len(bytes)>>coder)
	for i := range chars {
		if chars[i] = uint16(bytes[i<<coder]); coder == utf16Coder {
			chars[i] = binary.LittleEndian.Uint16(bytes[2*i:])
		}
	}
	return string(utf16.Decode(chars))
}

// Literal returns the interned string for a constant in modified UTF-8. Any goroutine may ask.
func (rt *Runtime) Literal(text string) (Constant, error) {
	layout, err := rt.strings()
	if err != nil {
		return Constant{}, err
	}
	key := encode(classfile.UTF16(text))
	cell := rt.intern(key, func(h heap.Still) heap.Ref { return rt.buildString(layout, h, key) })
	return Constant{Object: cell, Class: layout.class}, nil
}

// Intern implements String.intern.
func (rt *Runtime) Intern(s heap.Ref) heap.Ref {
	coder, bytes := rt.contents(s)
	return rt.intern(encoded(rune(coder))+encoded(bytes), func(heap.Still) heap.Ref { return s }).Get()
}

func (rt *Runtime) intern(key encoded, first func(heap.Still) heap.Ref) (cell heap.Cell) {
	rt.Heap.WithoutMoves(func(h heap.Still) {
		if cell = rt.constants.interned[key]; cell == 0 {
			cell = h.NewCell(first(h))
			rt.constants.interned[key] = cell
		}
	})
	return cell
}
