package emit

import (
	"math"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/inline"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/snippets"
)

// New returns a fresh instance, without initializing its class.
func (e *Emitter) New(s Site, c *class.Class) nodes.ID {
	if !c.IsInstantiable() || c.IsArray() {
		return e.failed(s, &class.LinkError{Exception: class.InstantiationError, Message: c.String()})
	}
	return s.Builder().Make(allocation(c))
}

// NewArray returns a fresh array of an array class.
func (e *Emitter) NewArray(s Site, c *class.Class, length nodes.ID) nodes.ID {
	b := s.Builder()
	e.rt.Prepare(c)
	s.Check(b.Ge(length, b.Int(nodes.I32, 0)), vm.NegativeSize, length)
	return b.Make(allocation(c), b.Pi(length, stamp.Signed(32, 0, math.MaxInt32)))
}

func allocation(c *class.Class) nodes.Spec {
	return nodes.Spec{Op: nodes.Allocate, Type: nodes.Ref, Aux: uint64(c.ID), Stamp: Exact(c)}
}

// Reserve goes before a New or NewArray that a handler for OutOfMemoryError covers. Their nodes have
// no exception edge; the call that this adds has one, and throws in their place. length is None for
// an instance.
func (e *Emitter) Reserve(s Site, c *class.Class, length nodes.ID) {
	b := s.Builder()
	if length == nodes.None {
		length = b.Int(nodes.I32, 0)
	}
	from := b.Load(nodes.I32, address(b, e.rt.ReserveFrom()), nodes.None, nodes.Access{Location: reserveLocation, Volatile: true})
	when(b, b.Ge(length, from), nodes.Unlikely, func() { s.Call(e.rt.Entries.Reserve, idOf(b, c), length) })
}

// NewMultiArray returns nested arrays with the given lengths, outermost first.
func (e *Emitter) NewMultiArray(s Site, c *class.Class, lengths []nodes.ID) nodes.ID {
	ints, err := e.rt.Loader.Load("[I")
	if err != nil {
		return e.failed(s, err)
	}
	b := s.Builder()
	list := e.NewArray(s, ints, b.Int(nodes.I32, int64(len(lengths))))
	for i, length := range lengths {
		b.Store(list, b.Int(nodes.I32, int64(i)), length, ElementAccess(class.Int))
	}
	return b.Pi(s.Call(e.rt.Entries.MultiArray, idOf(b, c), list), Exact(c))
}

// Lower expands allocations and adds the collector's barriers. No later phase may move a call.
func (e *Emitter) Lower(g *nodes.Graph, cache *snippets.Cache) error {
	var work []nodes.ID
	for block := range g.Blocks() {
		fresh := nodes.None // allocated since anything could have collected, so its stores need no barrier
		for n := range g.Chain(block) {
			switch g.Op(n) {
			case nodes.Allocate:
				fresh, work = n, append(work, n)
			case nodes.Call:
				fresh = nodes.None
			case nodes.Store:
				if needsBarrier(g, n) && g.WithoutPi(g.Arg(n, 0)) != fresh {
					work = append(work, n)
				}
			}
		}
	}
	var b nodes.Builder
	for i := len(work) - 1; i >= 0; i-- {
		n, expand := work[i], e.expandStore
		if g.Op(n) == nodes.Allocate {
			expand = e.expandAllocation
		}
		if err := b.Expand(g, n, n, func(b *nodes.Builder) nodes.ID { return expand(b, cache, n) }); err != nil {
			return err
		}
	}
	return nil
}

func needsBarrier(g *nodes.Graph, store nodes.ID) bool {
	value := g.Arg(store, 2)
	return g.Type(value) == nodes.Ref && g.Type(g.Arg(store, 0)) == nodes.Ref && !g.Stamp(value).IsNull()
}

func (e *Emitter) expandAllocation(b *nodes.Builder, cache *snippets.Cache, n nodes.ID) nodes.ID {
	g := b.Graph()
	c := e.rt.Loader.ByID(heap.ClassID(g.Aux(n)))
	nursery, isZeroed := e.rt.Heap.Nursery(c.ID)
	length, size := b.Int(nodes.I32, 0), b.Int(nodes.I64, int64(c.Size))
	if c.IsArray() {
		length = g.Arg(n, 0)
		size = b.Shl(b.Resize(nodes.I64, length, false), b.Int(nodes.I64, int64(class.Shift(c.Component.Kind))))
		size = b.Add(size, b.Int(nodes.I64, heap.ElementsOffset))
	}
	if isZeroed {
		size = b.And(b.Add(size, b.Int(nodes.I64, heap.VectorAlignment-1)), b.Int(nodes.I64, -heap.VectorAlignment))
	}
	id := idOf(b, c)
	if g.Aux(n)&anyClassKey != 0 {
		id = g.Arg(n, 1)
	}
	object := cache.Inline(b, inline.AllocateSnippet, snippets.Value(id), snippets.Value(length), snippets.Value(size),
		snippets.Const(c.IsArray()), snippets.Const(nursery), snippets.Func(e.rt.Entries.Allocate))[0]
	if !isZeroed {
		for word, bytes := range unwritten(g, n, c) {
			if bytes != 0 {
				b.Store(object, nodes.None, b.Int(nodes.I64, 0), nodes.Access{Offset: int32(word * 8)})
			}
		}
	}
	return object
}

// unwritten returns, for each word of a small instance, a mask of the bytes of its fields that are
// not stored straight after it is allocated.
func unwritten(g *nodes.Graph, fresh nodes.ID, c *class.Class) (words [heap.MaxRawSize / 8]uint8) {
	mask := func(offset, size int) uint8 { return (1<<size - 1) << (offset % 8) }
	for ; c != nil; c = c.Super {
		for _, f := range c.Fields {
			if !f.IsStatic() {
				words[f.Offset/8] |= mask(f.Offset, 1<<class.Shift(f.Kind))
			}
		}
	}
	for n := g.Next(fresh); g.Op(n) == nodes.Store && g.WithoutPi(g.Arg(n, 0)) == fresh; n = g.Next(n) {
		if offset := int(g.Access(n).Offset); g.Arg(n, 1) == nodes.None && offset >= 0 && offset < heap.MaxRawSize {
			words[offset/8] &^= mask(offset, g.AccessType(n).Size())
		}
	}
	return words
}

func (e *Emitter) expandStore(b *nodes.Builder, cache *snippets.Cache, n nodes.ID) nodes.ID {
	g := b.Graph()
	base, index, access := g.Arg(n, 0), g.Arg(n, 1), g.Access(n)
	b.Store(base, index, g.Arg(n, 2), access)
	offset := b.Int(nodes.I64, int64(access.Offset))
	if index != nodes.None {
		offset = b.Add(b.Shl(b.Resize(nodes.I64, index, false), b.Int(nodes.I64, int64(access.Shift))), offset)
	}
	cache.Inline(b, inline.MarkCardSnippet, snippets.Value(base), snippets.Value(offset), snippets.Const(e.rt.Heap.CardBase()))
	return nodes.None
}
