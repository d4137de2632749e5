package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/bulk"
)

// inlineLength returns the number of elements from which Go's memmove repays the call.
func inlineLength(b *nodes.Builder, array *class.Class) nodes.ID {
	return b.Int(nodes.I32, 32<<10>>class.Shift(array.Component.Kind))
}

// primitiveArray returns the class of the first of the references that is known to be an array of
// primitives, or nil.
func (e *Emitter) primitiveArray(b *nodes.Builder, refs ...nodes.ID) *class.Class {
	for _, ref := range refs {
		if c := e.ExactClass(b, ref); c != nil && c.IsArray() && c.Component.IsPrimitive() {
			return c
		}
	}
	return nil
}

// arraycopy copies short runs in place when one of the arrays is known to hold primitives.
func (e *Emitter) arraycopy(c *plugins.Call) bool {
	b, s := c.Builder, At(c.Builder)
	array := e.primitiveArray(b, c.Args[0], c.Args[2])
	if array == nil {
		return false
	}
	fromIndex, toIndex, count := c.Args[1], c.Args[3], c.Args[4]
	part := func(ref, start nodes.ID) snippets.Slice {
		ref = c.NonNull(ref)
		c.Require(b.Eq(e.ClassID(s, ref), idOf(b, array)))
		slice := Elements(b, ref, MemoryType(array.Component.Kind))
		end := b.Add(b.Resize(nodes.I64, start, false), b.Resize(nodes.I64, count, false))
		c.Require(b.Le(end, b.Resize(nodes.I64, slice.Length, false)))
		slice.Start, slice.Length = start, count
		return slice
	}
	c.Require(b.Below(count, inlineLength(b, array)))
	from, to := part(c.Args[0], fromIndex), part(c.Args[2], toIndex)
	copyElements(c, to, from, b.And(b.Eq(c.Args[0], c.Args[2]), b.Lt(fromIndex, toIndex)))
	return true
}

func (e *Emitter) cloneArray(c *plugins.Call) bool {
	b := c.Builder
	array := e.primitiveArray(b, c.Args[0])
	if array == nil {
		return false
	}
	from := Elements(b, c.Args[0], MemoryType(array.Component.Kind))
	c.Require(b.Below(from.Length, inlineLength(b, array)))
	e.Reserve(At(b), array, from.Length)
	to := from
	to.Base = e.NewArray(At(b), array, from.Length)
	copyElements(c, to, from, b.Bool(false))
	c.Push(to.Base)
	return true
}

func copyElements(c *plugins.Call, to, from snippets.Slice, backward nodes.ID) {
	// Floats are copied as integers, which keeps every NaN's bits.
	bits := nodes.IntType(from.Element.Width())
	to.Element, from.Element = bits, bits
	c.Inline(bulk.CopySnippet, to.Arg(), from.Arg(), snippets.Value(backward), snippets.Const(c.Target().VectorBytes()))
}
