package emit

import (
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/plugins"
)

// The accesses of jdk.internal.misc.Unsafe take an object and an offset, or null and an address.
// With one thread, the volatile and atomic ones are plain loads and stores.

const unsafeClass = "jdk/internal/misc/Unsafe"

var unsafeKinds = [...]struct {
	kind             class.Kind
	name, descriptor string
}{
	{class.Boolean, "Boolean", "Z"}, {class.Byte, "Byte", "B"}, {class.Char, "Char", "C"}, {class.Short, "Short", "S"},
	{class.Int, "Int", "I"}, {class.Long, "Long", "J"}, {class.Float, "Float", "F"}, {class.Double, "Double", "D"},
	{class.Reference, "Reference", objectType},
}

func (e *Emitter) registerUnsafe(r *plugins.Registrar) {
	add := func(name, signature string, build func(*plugins.Call)) {
		r.Add(plugins.Plugin{
			Method: plugins.Method{Owner: unsafeClass, Name: name, Signature: signature},
			Origin: "emit.unsafe", Receiver: true, Required: true,
			Build: func(c *plugins.Call) bool { build(c); return true },
		})
	}
	const place = "(" + objectType + "J"
	for _, u := range unsafeKinds {
		k, value := u.kind, u.descriptor
		suffixes := []string{"", "Volatile", "Unaligned"}
		if k != class.Char && k != class.Short && k != class.Int && k != class.Long {
			suffixes = suffixes[:2]
		}
		for _, suffix := range suffixes {
			add("get"+u.name+suffix, place+")"+value, func(c *plugins.Call) { c.Push(e.unsafeLoad(c, k)) })
			add("put"+u.name+suffix, place+value+")V", func(c *plugins.Call) { e.unsafeStore(c, k, c.Args[3]) })
		}
		if k == class.Int || k == class.Long || k == class.Reference {
			add("compareAndSet"+u.name, place+value+value+")Z", func(c *plugins.Call) {
				_, equal := e.compareAndStore(c, k)
				c.Push(equal)
			})
			add("compareAndExchange"+u.name, place+value+value+")"+value, func(c *plugins.Call) {
				old, _ := e.compareAndStore(c, k)
				c.Push(old)
			})
		}
	}
	for _, fence := range []string{"loadFence", "storeFence", "fullFence"} {
		add(fence, "()V", func(*plugins.Call) {})
	}
}

// unsafeAccess narrows the location where the base is known to be an array. Anything may be what keeps the
// access in bounds, and a null base makes it one of raw memory.
func (e *Emitter) unsafeAccess(c *plugins.Call) nodes.Access {
	if array := e.ExactClass(c.Builder, c.Args[1]); array != nil && array.IsArray() && c.Stamp(1).IsNonNull() {
		return nodes.Access{Location: elementLocation(MemoryType(array.Component.Kind)), Peeks: true}
	}
	return nodes.Access{Location: nodes.AnyLocation, Peeks: true}
}

// unsafePlace returns the base and index of an access.
func unsafePlace(c *plugins.Call) (base, index nodes.ID) {
	if c.Stamp(1).IsNull() {
		return c.Args[2], nodes.None
	}
	return c.Args[1], c.Args[2]
}

func (e *Emitter) unsafeLoad(c *plugins.Call, k class.Kind) nodes.ID {
	base, index := unsafePlace(c)
	return load(c.Builder, k, base, index, e.unsafeAccess(c), stamp.Stamp{})
}

func (e *Emitter) unsafeStore(c *plugins.Call, k class.Kind, value nodes.ID) {
	b, access := c.Builder, e.unsafeAccess(c)
	if k != class.Reference {
		base, index := unsafePlace(c)
		b.Store(base, index, narrow(b, k, value), access)
		return
	}
	// A static field has no card to mark, and only a store to an I64 address is spared the barrier.
	object, offset := c.Args[1], c.Args[2]
	static, inObject, done := b.Label(), b.Label(), b.Label()
	b.Branch(b.Eq(object, b.Null()), nodes.Unlikely, static, inObject)
	b.Bind(static)
	b.Store(offset, nodes.None, value, access)
	b.Jump(done)
	b.Bind(inObject)
	b.Store(object, offset, value, access)
	b.Jump(done)
	b.Bind(done)
}

func (e *Emitter) compareAndStore(c *plugins.Call, k class.Kind) (old, equal nodes.ID) {
	old = e.unsafeLoad(c, k)
	equal = c.Builder.Eq(old, c.Args[3])
	when(c.Builder, equal, nodes.Likely, func() { e.unsafeStore(c, k, c.Args[4]) })
	return old, equal
}
