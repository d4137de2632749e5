package class

import (
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet/java/classfile"
)

// A Pool resolves the symbolic references of a class file (JVMS 5.4.3), each once.
type Pool struct {
	File *classfile.Class
	// Holder is the class on whose behalf they are resolved.
	Holder *Class

	known      []*Class
	allocate   sync.Once
	entries    []atomic.Pointer[resolution]
	bootstraps struct {
		once sync.Once
		all  []classfile.Bootstrap
		err  error
	}
}

// A resolution keeps failures too: a reference that failed once must always fail the same way.
type resolution struct {
	class  *Class
	field  *Field
	method *Method
	err    error
}

// NewPool returns the pool of a file whose code runs as the holder's. Class entries resolve to the
// holder and the known classes before they are looked up by name.
func NewPool(holder *Class, file *classfile.Class, known ...*Class) *Pool {
	return &Pool{File: file, Holder: holder, known: known}
}

func (p *Pool) resolve(index uint16, want bool, compute func() resolution) *resolution {
	if !want {
		return &resolution{err: linkError(ClassFormatError, "%s: constant %d is of the wrong kind", p.Holder.Name, index)}
	}
	p.allocate.Do(func() { p.entries = make([]atomic.Pointer[resolution], p.File.Pool.Len()) })
	entry := &p.entries[index]
	if entry.Load() == nil {
		computed := compute()
		entry.CompareAndSwap(nil, &computed)
	}
	return entry.Load()
}

// Named returns the class that a name means in this pool.
func (p *Pool) Named(name string) (*Class, error) {
	if name == p.Holder.Name {
		return p.Holder, nil
	}
	for _, c := range p.known {
		if c.Name == name {
			return c, nil
		}
	}
	return p.Holder.loader.Load(name)
}

// Class resolves a class entry.
func (p *Pool) Class(index uint16) (*Class, error) {
	r := p.resolve(index, p.File.Pool.Tag(index) == classfile.TagClass, func() resolution {
		name, err := p.File.Pool.ClassName(index)
		if err != nil {
			return resolution{err: formatError(p.Holder.Name, err)}
		}
		c, err := p.Named(name)
		return resolution{class: c, err: err}
	})
	return r.class, r.err
}

func (p *Pool) member(index uint16) (classfile.Ref, *Class, error) {
	ref, err := p.File.Pool.Ref(index)
	if err != nil {
		return ref, nil, formatError(p.Holder.Name, err)
	}
	named, err := p.Named(ref.Class)
	return ref, named, err
}

// Field resolves a field entry for an instruction that expects a static field, or an instance one.
func (p *Pool) Field(index uint16, static bool) (*Field, error) {
	r := p.resolve(index, p.File.Pool.Tag(index) == classfile.TagField, func() resolution {
		ref, named, err := p.member(index)
		if err != nil {
			return resolution{err: err}
		}
		f := named.FindField(ref.Name, ref.Descriptor)
		if f == nil {
			return resolution{err: linkError(NoSuchFieldError, "%s", ref.Name)}
		}
		f, err = f.Effective()
		return resolution{field: f, err: err}
	})
	if r.err == nil && r.field.IsStatic() != static {
		return nil, linkError(IncompatibleClassChangeError, "Expected %s field %v", staticness(static), r.field)
	}
	return r.field, r.err
}

func staticness(static bool) string {
	if static {
		return "static"
	}
	return "non-static"
}

// Method resolves a method entry for an instruction that expects a static method, or an instance
// one. It also returns the class that the entry names.
func (p *Pool) Method(index uint16, static bool) (resolved *Method, named *Class, err error) {
	tag := p.File.Pool.Tag(index)
	r := p.resolve(index, tag == classfile.TagMethod || tag == classfile.TagInterfaceMethod, func() resolution {
		ref, named, err := p.member(index)
		if err != nil {
			return resolution{err: err}
		}
		m, err := named.resolveMethod(ref)
		return resolution{class: named, method: m, err: err}
	})
	if m := r.method; r.err == nil && m.IsStatic() != static {
		return nil, nil, linkError(IncompatibleClassChangeError, "Expected %s method '%s'",
			staticness(static), Declaration(m.Holder.Name, m.Name, m.Descriptor))
	}
	return r.method, r.class, r.err
}

func (c *Class) resolveMethod(ref classfile.Ref) (*Method, error) {
	switch wantInterface := ref.Tag == classfile.TagInterfaceMethod; {
	case wantInterface && !c.IsInterface():
		return nil, linkError(IncompatibleClassChangeError, "Found class %v, but interface was expected", c)
	case !wantInterface && c.IsInterface():
		return nil, linkError(IncompatibleClassChangeError, "Found interface %v, but class was expected", c)
	}
	if generic := c.polymorphic(ref.Name); generic != nil {
		return c.loader.config.Linker.Polymorphic(generic, ref.Descriptor)
	}
	if m := c.FindMethod(ref.Name, ref.Descriptor); m != nil && m.Name != "<clinit>" {
		return m, nil
	}
	return nil, linkError(NoSuchMethodError, "'%s'", Declaration(ref.Class, ref.Name, ref.Descriptor))
}

// polymorphic returns the signature polymorphic method with the name (JVMS 2.9.3), or nil.
func (c *Class) polymorphic(name string) *Method {
	if c.Name != "java/lang/invoke/VarHandle" && c.Name != "java/lang/invoke/MethodHandle" {
		return nil
	}
	for _, m := range c.Methods {
		if m.Name == name && m.Flags.Has(classfile.Native) && m.Flags.Has(classfile.Varargs) {
			return m
		}
	}
	return nil
}

// Special returns the method that invokespecial runs for a method entry.
func (p *Pool) Special(index uint16) (*Method, error) {
	m, named, err := p.Method(index, false)
	if err != nil {
		return nil, err
	}
	if !m.IsConstructor() && !named.IsInterface() && named != p.Holder && p.Holder.IsSubtypeOf(named) {
		// The superclass may have gained an overrider since the caller was compiled.
		named = p.Holder.Super
		m = named.FindMethod(m.Name, m.Descriptor)
	}
	if m.Holder.IsInterface() && m.Holder != named {
		return named.defaultMethod(m)
	}
	return p.Holder.concrete(m)
}

// Dynamic links an invokedynamic entry to a static method that has the entry's descriptor, and
// whose holder needs no initialization.
func (p *Pool) Dynamic(index uint16) (*Method, error) {
	r := p.resolve(index, p.File.Pool.Tag(index) == classfile.TagInvokeDynamic, func() resolution {
		m, err := p.Holder.loader.config.Linker.Dynamic(p, index)
		return resolution{method: m, err: err}
	})
	return r.method, r.err
}

// Bootstrap returns an entry of the file's BootstrapMethods attribute.
func (p *Pool) Bootstrap(index uint16) (classfile.Bootstrap, error) {
	b := &p.bootstraps
	b.once.Do(func() { b.all, b.err = p.File.Bootstraps() })
	if b.err != nil || int(index) >= len(b.all) {
		return classfile.Bootstrap{}, linkError(ClassFormatError, "%s: no bootstrap method %d", p.Holder.Name, index)
	}
	return b.all[index], nil
}
