package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/plugins"
)

const (
	objectType = "Ljava/lang/Object;"
	classType  = "Ljava/lang/Class;"
)

// RegisterPlugins adds the plugins for the methods that reach into objects. They expect the builder's
// state, failure code and handler to be set for the call.
func (e *Emitter) RegisterPlugins(r *plugins.Registrar) {
	add := func(owner, name, signature string, receiver, required bool, build func(*plugins.Call) bool) {
		r.Add(plugins.Plugin{
			Method: plugins.Method{Owner: owner, Name: name, Signature: signature},
			Origin: "emit." + name, Receiver: receiver, Required: required, Build: build,
		})
	}
	const instance, static, required, optional = true, false, true, false
	add("java/lang/Object", "getClass", "()"+classType, instance, required, e.getClass)
	add("java/lang/Object", "clone", "()"+objectType, instance, optional, e.cloneArray)
	add("java/lang/System", "identityHashCode", "("+objectType+")I", static, required, e.identityHashCode)
	add("java/lang/System", "arraycopy", "("+objectType+"I"+objectType+"II)V", static, optional, e.arraycopy)
	add("java/lang/Class", "isInstance", "("+objectType+")Z", instance, optional, e.isInstance)
	add("java/lang/Class", "cast", "("+objectType+")"+objectType, instance, optional, e.cast)
	add("java/lang/Class", "isAssignableFrom", "("+classType+")Z", instance, optional, e.isAssignableFrom)
	add("java/lang/reflect/Array", "newArray", "("+classType+"I)"+objectType, static, optional, e.newArray)
	e.registerUnsafe(r)
	e.registerBoxes(r)
}

func (e *Emitter) getClass(c *plugins.Call) bool {
	b, s := c.Builder, At(c.Builder)
	if exact := e.ExactClass(b, c.Args[0]); exact != nil {
		c.Push(e.Mirror(s, exact))
		return true
	}
	// Naming one mirror loads java.lang.Class.
	some, err := e.rt.MirrorConstant(e.rt.Loader.Object)
	if err != nil {
		return false
	}
	id := e.ClassID(s, c.Args[0])
	mirror := b.Load(nodes.Ref, address(b, uint64(e.rt.Heap.MirrorCell(0))), id, nodes.Access{Shift: heap.RefShift, Location: mirrorLocation})
	mirror = unless(b, mirror, b.Eq(mirror, b.Null()), rare, func() nodes.ID { return b.Call(e.rt.Entries.Mirror, id) })
	c.Push(b.Pi(mirror, Exact(some.Class)))
	return true
}

func (e *Emitter) identityHashCode(c *plugins.Call) bool {
	b := c.Builder
	result := b.Var(b.Int(nodes.I32, 0))
	defer b.Release(result)
	ifNotNull(b, c.Args[0], func(ref nodes.ID) {
		hash := b.Load(nodes.I32, ref, nodes.None, hashAccess)
		b.Set(result, unless(b, hash, b.Eq(hash, b.Int(nodes.I32, 0)), nodes.Unlikely, func() nodes.ID { return b.Call(e.rt.Entries.Hash, ref) }))
	})
	c.Push(b.Get(result))
	return true
}

// ConstantClass returns the class that a value mirrors, or nil if that is not known.
func (e *Emitter) ConstantClass(b *nodes.Builder, mirror nodes.ID) *class.Class {
	if cell, isHandle := HandleOf(b.Graph().View, mirror); isHandle {
		return e.rt.ConstantClass(cell)
	}
	return nil
}

func (e *Emitter) isInstance(c *plugins.Call) bool {
	target := e.ConstantClass(c.Builder, c.Args[0])
	if target != nil {
		c.Push(e.InstanceOf(At(c.Builder), c.Args[1], target))
	}
	return target != nil
}

func (e *Emitter) cast(c *plugins.Call) bool {
	b, ref := c.Builder, c.Args[1]
	target := e.ConstantClass(b, c.Args[0])
	if target == nil || target.IsPrimitive() {
		return false
	}
	if is, known := e.decided(b, ref, target); !is || !known {
		ifNotNull(b, ref, func(ref nodes.ID) { c.Require(e.isSubtype(b, e.ClassID(At(b), ref), target)) })
	}
	c.Push(b.Pi(ref, StampOf(target)))
	return true
}

func (e *Emitter) isAssignableFrom(c *plugins.Call) bool {
	target, source := e.ConstantClass(c.Builder, c.Args[0]), e.ConstantClass(c.Builder, c.Args[1])
	if target == nil || source == nil {
		return false
	}
	c.Push(c.Builder.Bool(source.IsSubtypeOf(target)))
	return true
}

func (e *Emitter) newArray(c *plugins.Call) bool {
	component := e.ConstantClass(c.Builder, c.Args[0])
	if component == nil {
		return e.newReferenceArray(c)
	}
	array, err := e.rt.Loader.ArrayOf(component)
	if err != nil {
		return false
	}
	c.Require(c.Builder.Below(c.Args[1], inlineLength(c.Builder, array)))
	e.Reserve(At(c.Builder), array, c.Args[1])
	c.Push(e.NewArray(At(c.Builder), array, c.Args[1]))
	return true
}

// anyClassKey, added to the ID of Object[], makes an Allocate take the ID of its real class after its length.
const anyClassKey = 1 << 48

// newReferenceArray serves Arrays.copyOf and toArray, whose component type is not constant.
func (e *Emitter) newReferenceArray(c *plugins.Call) bool {
	mirrors, objects := e.rt.Loader.Loaded(classType), e.rt.Loader.Loaded("["+objectType)
	if mirrors == nil {
		return false
	}
	b, s, length := c.Builder, At(c.Builder), c.Args[1]
	id := e.GetField(s, mirrors.Field("arrayId"), c.NonNull(c.Args[0]))
	c.Require(b.Ne(id, b.Int(nodes.I32, 0)))
	c.Require(b.Below(length, inlineLength(b, objects)))
	e.Reserve(s, objects, length)
	c.Push(b.Make(nodes.Spec{Op: nodes.Allocate, Type: nodes.Ref, Aux: uint64(objects.ID) | anyClassKey, Stamp: stamp.NonNull()}, length, id))
	return true
}
