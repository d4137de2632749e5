package emit

import (
	"cmp"
	"sync"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/synth"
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

// fewReferences is the length below which copying them one by one is faster than a call of Go.
const fewReferences = 48

// arraycopy copies short runs in place, between arrays of one class.
func (e *Emitter) arraycopy(c *plugins.Call) bool {
	b, s := c.Builder, At(c.Builder)
	fromIndex, toIndex, count := c.Args[1], c.Args[3], c.Args[4]
	array, element := e.primitiveArray(b, c.Args[0], c.Args[2]), nodes.Ref
	var id nodes.ID
	if array != nil {
		id, element = idOf(b, array), MemoryType(array.Component.Kind)
		c.Require(b.Below(count, inlineLength(b, array)))
	} else {
		objects := e.rt.Loader.Loaded("[" + objectType)
		if objects == nil {
			return false
		}
		id = e.ClassID(s, c.NonNull(c.Args[0]))
		c.Require(b.Below(count, b.Int(nodes.I32, fewReferences)))
		c.Require(e.isSubtype(b, id, objects))
	}
	part := func(ref, start nodes.ID) snippets.Slice {
		ref = c.NonNull(ref)
		c.Require(b.Eq(e.ClassID(s, ref), id))
		slice := Elements(b, ref, element)
		end := b.Add(b.Resize(nodes.I64, start, false), b.Resize(nodes.I64, count, false))
		c.Require(b.Le(end, b.Resize(nodes.I64, slice.Length, false)))
		slice.Start, slice.Length = start, count
		return slice
	}
	from, to := part(c.Args[0], fromIndex), part(c.Args[2], toIndex)
	copyElements(c, to, from, b.And(b.Eq(c.Args[0], c.Args[2]), b.Lt(fromIndex, toIndex)))
	return true
}

// SharedCopy returns a hidden method that only calls arraycopy, for arrays of the class that the given ones are
// known to have. It gets the plugin's code once for all the calls that are not hot.
func (e *Emitter) SharedCopy(b *nodes.Builder, arraycopy *class.Method, args []nodes.ID) (*class.Method, error) {
	descriptor := objectType
	if array := e.primitiveArray(b, args[0]); array != nil && array == e.primitiveArray(b, args[2]) {
		descriptor = array.Name
	}
	define, _ := e.sharedCopies.LoadOrStore(descriptor, sync.OnceValues(func() (*class.Class, error) {
		c := synth.NewClass(classfile.Final|classfile.Synthetic, "goblet/Copy", "java/lang/Object")
		c.Method(classfile.Static, arraycopy.Name, "("+descriptor+"I"+descriptor+"II)V", func(code *synth.Code) {
			for i := range args {
				code.Param(i)
			}
			code.Static(arraycopy.Holder.Name, arraycopy.Name, arraycopy.Descriptor)
			code.Return()
		})
		return e.rt.Loader.DefineHidden(c.Bytes(), true)
	}))
	holder, err := define.(func() (*class.Class, error))()
	if err != nil {
		return nil, err
	}
	return holder.Methods[0], nil
}

func (e *Emitter) cloneArray(c *plugins.Call) bool {
	b := c.Builder
	array := e.ExactClass(b, c.Args[0])
	if array == nil || !array.IsArray() {
		return false
	}
	from, limit := Elements(b, c.Args[0], MemoryType(array.Component.Kind)), inlineLength(b, array)
	if from.Element == nodes.Ref {
		limit = b.Int(nodes.I32, fewReferences)
	}
	c.Require(b.Below(from.Length, limit))
	e.Reserve(At(b), array, from.Length)
	to := from
	to.Base = e.NewArray(At(b), array, from.Length)
	copyElements(c, to, from, b.Bool(false))
	c.Push(to.Base)
	return true
}

func copyElements(c *plugins.Call, to, from snippets.Slice, backward nodes.ID) {
	if from.Element == nodes.Ref {
		copyReferences(c.Builder, to, from, backward)
		return
	}
	// Floats are copied as integers, which keeps every NaN's bits.
	bits := nodes.IntType(from.Element.Width())
	to.Element, from.Element = bits, bits
	c.Inline(bulk.CopySnippet, to.Arg(), from.Arg(), snippets.Value(backward), snippets.Const(c.Target().VectorBytes()))
}

func copyReferences(b *nodes.Builder, to, from snippets.Slice, backward nodes.ID) {
	zero, access := b.Int(nodes.I32, 0), ElementAccess(class.Reference)
	flip := b.Resize(nodes.I32, backward, true)
	first := b.And(flip, from.Length) // The complement of i, plus the length, counts down.
	at := func(slice snippets.Slice, i nodes.ID) nodes.ID {
		return b.Add(b.Add(cmp.Or(slice.Start, zero), first), b.Xor(i, flip))
	}
	b.For(zero, from.Length, func(i nodes.ID) {
		b.Store(to.Base, at(to, i), b.Load(nodes.Ref, from.Base, at(from, i), access), access)
	})
}
