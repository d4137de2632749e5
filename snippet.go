package goblet

import (
	"reflect"

	"github.com/goblet-jit/goblet/internal/golayout"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
)

// Snippet inlines a snippet through the compiler's cache and returns its results.
func (b *Builder) Snippet(s *snippets.Snippet, args ...snippets.Arg) []nodes.ID {
	return b.function.compiler.Snippets().Inline(&b.Builder, s, args...)
}

// Elements returns a string, or a slice of numbers, in the form that snippets and plugins take. A snippet must not
// write to a string's.
func (v Value) Elements() snippets.Slice {
	if !v.is("Elements", reflect.String, reflect.Slice) {
		return snippets.Slice{}
	}
	v = v.Copy()
	element := v.firstElement()
	typ := golayout.ScalarType(element.typ)
	if !nodes.Numbers.Has(typ) {
		v.b.failf("Elements does not apply to %v", v.typ)
	}
	return snippets.Slice{Base: element.address.base, Length: v.Len(), Element: typ, Access: element.access(part{Type: typ})}
}
