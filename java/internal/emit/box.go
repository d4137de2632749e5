package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

// boxKey, added to a class ID, makes an Allocate stand for valueOf of its argument. As one node, a box that is
// only unboxed again can go, together with the search of the cache.
const boxKey = 1 << 32

// boxClass is a class whose valueOf shares the boxes of the values from low to 127.
type boxClass struct {
	name, cache string
	kind        class.Kind
	low         int64
}

const cachedEnd = 128

var boxClasses = [...]boxClass{
	{"java/lang/Integer", "java/lang/Integer$IntegerCache", class.Int, -128},
	{"java/lang/Long", "java/lang/Long$LongCache", class.Long, -128},
	{"java/lang/Short", "java/lang/Short$ShortCache", class.Short, -128},
	{"java/lang/Character", "java/lang/Character$CharacterCache", class.Char, 0},
}

// registerBoxes adds the plugins for valueOf.
func (e *Emitter) registerBoxes(r *plugins.Registrar) {
	for i := range boxClasses {
		box := &boxClasses[i]
		r.Add(plugins.Plugin{
			Method: plugins.Method{Owner: box.name, Name: "valueOf", Signature: "(" + string(rune(box.kind)) + ")L" + box.name + ";"},
			Origin: "emit.valueOf", Build: func(c *plugins.Call) bool { return e.valueOf(c, box) },
		})
	}
}

// valueOf declines until the JDK has filled the cache.
func (e *Emitter) valueOf(call *plugins.Call, box *boxClass) bool {
	c, err := e.rt.Loader.Load(box.name)
	if err != nil || e.cacheOf(box) == nil {
		return false
	}
	spec := allocation(c)
	spec.Aux |= boxKey
	e.Reserve(At(call.Builder), c, nodes.None)
	call.Push(call.Builder.Make(spec, call.Builder.Resize(MemoryType(box.kind), call.Args[0], false)))
	return true
}

// cacheOf returns the static field with the shared boxes, or nil if it is not yet as expected.
func (e *Emitter) cacheOf(box *boxClass) *class.Field {
	holder, err := e.rt.Loader.Load(box.cache)
	if err != nil || !holder.Initialized() || holder.Field("cache") == nil {
		return nil
	}
	array, _ := e.rt.StaticConstant(holder.Field("cache"))
	if array.Object == 0 {
		return nil
	}
	if length, _ := e.rt.ConstantLength(array.Object); int64(length) != cachedEnd-box.low {
		return nil
	}
	return holder.Field("cache")
}

func (e *Emitter) boxClassOf(key uint64) (*class.Class, *boxClass) {
	c := e.rt.Loader.ByID(heap.ClassID(key))
	for i := range boxClasses {
		if key&boxKey != 0 && boxClasses[i].name == c.Name {
			return c, &boxClasses[i]
		}
	}
	return c, nil
}

// LowerBoxes expands the boxes that are left, before Lower. It reports whether there were any.
func (e *Emitter) LowerBoxes(g *nodes.Graph) (changed bool, err error) {
	var builder nodes.Builder
	for n := nodes.ID(g.Len() - 1); n > nodes.None && err == nil; n-- {
		if g.Op(n) == nodes.Allocate && g.Aux(n)&boxKey != 0 {
			changed, err = true, builder.Expand(g, n, n, func(b *nodes.Builder) nodes.ID { return e.expandBox(b, n) })
		}
	}
	return changed, err
}

func (e *Emitter) expandBox(b *nodes.Builder, n nodes.ID) nodes.ID {
	c, box := e.boxClassOf(b.Graph().Aux(n))
	value := b.Graph().Arg(n, 0)
	index := widen(b, box.kind, value)
	index = b.Sub(index, b.Int(b.Type(index), box.low))
	result := b.Var(b.Null())
	defer b.Release(result)
	b.IfElse(b.Below(index, b.Int(b.Type(index), cachedEnd-box.low)), func() {
		cache := e.GetStatic(At(b), e.cacheOf(box))
		spec := nodes.Spec{Op: nodes.Load, Type: nodes.Ref, Aux: ElementAccess(class.Reference).Aux(), Stamp: Exact(c)}
		b.Set(result, b.Make(spec, cache, index))
	}, func() {
		b.Set(result, b.Make(allocation(c)))
		b.Store(b.Get(result), nodes.None, value, FieldAccess(c.Field("value")))
	})
	return b.Get(result)
}

// cachedBox returns the shared box that a virtual object stands for, or null if it is not one.
func (e *Emitter) cachedBox(o *jit.Object) heap.Ref {
	_, box := e.boxClassOf(o.Class)
	if box == nil {
		return heap.Null
	}
	value := int64(o.Fields[len(o.Fields)-1].Bits())
	if box.low < 0 {
		value = MemoryType(box.kind).Signed(uint64(value))
	}
	if value < box.low || value >= cachedEnd {
		return heap.Null
	}
	return heap.Cell(e.cacheOf(box).Address).Get().Refs()[value-box.low]
}
