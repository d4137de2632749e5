package verify

import (
	"path"
	"slices"
	"strings"

	cf "github.com/goblet-jit/goblet/java/classfile"
)

func (c *checker) accessField() {
	field, err := c.class.Pool.Ref(c.in.Index)
	if !c.accept(err) {
		return
	}
	if field.Tag != cf.TagField || isArray(field.Class) {
		c.fail("%v does not name a field", c.in.Op)
		return
	}
	value := c.described(field.Descriptor)
	switch c.in.Op {
	case cf.OpGetstatic:
		c.push(value)
	case cf.OpPutstatic:
		c.pop(value)
	case cf.OpGetfield:
		c.popReceiver(field)
		c.push(value)
	case cf.OpPutfield:
		c.pop(value)
		// A constructor may set its own fields before it calls super().
		if n := len(c.stack); n > 0 && c.stack[n-1] == rawThis && field.Class == c.class.Name && declared(c.class, field) != nil {
			c.popAny()
		} else {
			c.popReceiver(field)
		}
	}
}

func declared(class *cf.Class, ref cf.Ref) *cf.Member {
	members := class.Methods
	if ref.Tag == cf.TagField {
		members = class.Fields
	}
	for i := range members {
		if members[i].Name == ref.Name && members[i].Descriptor == ref.Descriptor {
			return &members[i]
		}
	}
	return nil
}

func (c *checker) popReceiver(ref cf.Ref) {
	receiver := c.pop(c.named(ref.Class))
	if !isArray(c.name(receiver)) || ref.Name != "clone" {
		c.checkProtected(ref, receiver)
	}
}

// checkProtected applies JVMS 4.10.1.8: a protected member that a superclass in
// another package declares may be used only on objects of the current class.
func (c *checker) checkProtected(ref cf.Ref, receiver vtype) {
	this := c.named(c.class.Name)
	if receiver == this || c.failed() {
		return
	}
	supers := c.lineage(c.class.Super)
	start := slices.Index(supers, ref.Class)
	if start < 0 {
		return
	}
	for _, holder := range supers[start:] {
		if member := declared(c.load(holder), ref); member != nil {
			if member.Flags.Has(cf.Protected) && path.Dir(holder) != path.Dir(c.class.Name) && !c.assignable(receiver, this) {
				c.fail("the protected %s.%s is used on %s", cf.SourceName(holder), ref.Name, c.describe(receiver))
			}
			return
		}
	}
}

// callee returns what the current invoke names, if it may name that.
func (c *checker) callee() (ref cf.Ref, ok bool) {
	var err error
	pool, in := &c.class.Pool, c.in
	tag := pool.Tag(in.Index)
	switch in.Op {
	case cf.OpInvokevirtual:
		ok = tag == cf.TagMethod
	case cf.OpInvokeinterface:
		ok = tag == cf.TagInterfaceMethod && c.body.Bytes[in.Next-1] == 0
	case cf.OpInvokedynamic:
		ok = tag == cf.TagInvokeDynamic && c.body.Bytes[in.Next-1] == 0 && in.Value == 0
	default:
		ok = tag == cf.TagMethod || tag == cf.TagInterfaceMethod && c.class.Major >= versionDefaultMethods
	}
	if in.Op == cf.OpInvokedynamic {
		var site cf.Dynamic
		site, err = pool.Dynamic(in.Index)
		ref = cf.Ref{Name: site.Name, Descriptor: site.Descriptor}
	} else {
		ref, err = pool.Ref(in.Index)
	}
	constructs := in.Op == cf.OpInvokespecial && ref.Name == constructorName && strings.HasSuffix(ref.Descriptor, ")V")
	if !ok || strings.HasPrefix(ref.Name, "<") && !constructs {
		c.fail("%v cannot call constant %d", in.Op, in.Index)
	}
	return ref, c.accept(err) && !c.failed()
}

func (c *checker) invoke() {
	method, ok := c.callee()
	if !ok {
		return
	}
	depth := len(c.stack)
	for _, parameter := range slices.Backward(slices.Collect(cf.Parameters(method.Descriptor))) {
		c.pop(c.described(parameter))
	}
	switch c.in.Op {
	case cf.OpInvokevirtual:
		c.popReceiver(method)
	case cf.OpInvokeinterface:
		c.pop(c.named(method.Class))
		if slots := depth - len(c.stack); slots != int(c.in.Value) {
			c.fail("invokeinterface counts %d argument slots, not %d", c.in.Value, slots)
		}
	case cf.OpInvokespecial:
		if method.Name == constructorName {
			c.construct(method)
		} else {
			c.callSuper(method)
		}
	}
	if result := cf.Result(method.Descriptor); result != "V" {
		c.push(c.described(result))
	}
}

func (c *checker) callSuper(method cf.Ref) {
	c.pop(c.named(c.class.Name))
	if !slices.Contains(c.class.Interfaces, method.Class) && !slices.Contains(c.lineage(c.class.Name), method.Class) {
		c.fail("invokespecial names %s, which is no superclass or direct superinterface", cf.SourceName(method.Class))
	}
}

func (c *checker) construct(constructor cf.Ref) {
	raw := c.popAny()
	var class vtype
	switch {
	case raw == rawThis && (constructor.Class == c.class.Name || constructor.Class == c.class.Super):
		class, c.thisIsRaw = c.named(c.class.Name), false
	case raw.isRaw() && raw != rawThis:
		class = c.classAt(c.body.Instructions[c.body.At(int32(raw-firstRaw))].Index)
		if c.name(class) != constructor.Class {
			c.fail("a new %s is given to a constructor of %s", c.describe(class), cf.SourceName(constructor.Class))
		}
		c.checkProtected(constructor, class)
	default:
		c.mismatch(raw, "an unconstructed "+cf.SourceName(constructor.Class))
	}
	c.replace(raw, class)
}
