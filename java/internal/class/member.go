package class

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet/java/classfile"
)

// A Field is a linked field.
type Field struct {
	*classfile.Member
	Holder  *Class
	ID      uint32 // dense among the loader's fields
	Kind    Kind
	Offset  int    // of an instance field, in its object
	Address uint64 // of a static field; that of a heap.Cell if it is a reference

	pool *Pool
	leaf atomic.Pointer[Class]
}

// LeafType returns the class of every object in the field, or nil if there may be several or the
// class is not loaded yet.
func (f *Field) LeafType() *Class {
	c := f.leaf.Load()
	if c == nil && f.Kind == Reference {
		c = f.Holder.loader.Loaded(f.Descriptor)
		f.leaf.Store(c)
	}
	if c == nil || !c.IsLeaf() {
		return nil
	}
	return c
}

// IsStatic reports whether the field is static.
func (f *Field) IsStatic() bool { return f.Flags.Has(classfile.Static) }

// IsStable reports whether the JDK promises that the field changes only from zero or null, and the
// same of the elements of an array in it.
func (f *Field) IsStable() bool {
	return f.Holder.FromJDK && f.HasAnnotation("Ljdk/internal/vm/annotation/Stable;")
}

// Pool returns the constant pool that the field's attributes refer to.
func (f *Field) Pool() *Pool { return f.pool }

func (f *Field) String() string { return f.Holder.String() + "." + f.Name }

// A Method is a linked method.
type Method struct {
	*classfile.Member
	Holder *Class
	ID     uint32 // see Loader.MethodByID
	Params []Kind // the receiver first, if there is one
	Result Kind

	pool    *Pool
	decoded sync.Once
	body    Body
	err     error
}

// A Body is the bytecode that runs when a method is called. The runtime replaces some of the JDK's
// methods, so its pool need not be that of the method's holder.
type Body struct {
	// Code is nil for an abstract method and for one that is implemented in Go.
	Code *classfile.Code
	Pool *Pool
	// ForceInline marks glue that only pays once it is folded into its caller.
	ForceInline bool
}

// Body returns the method's bytecode, decoding it on first use.
func (m *Method) Body() (*Body, error) {
	m.decoded.Do(func() {
		if body, replaced := m.Holder.loader.config.Linker.Body(m); replaced {
			m.body = body
			return
		}
		code, err := m.Code()
		if err != nil {
			m.err = formatError(m.Holder.Name, err)
		}
		force := m.Holder.Hidden || m.Holder.FromJDK && m.HasAnnotation("Ljdk/internal/vm/annotation/ForceInline;")
		m.body = Body{Code: code, Pool: m.pool, ForceInline: force}
	})
	return &m.body, m.err
}

// Pool returns the constant pool that the method's attributes refer to. Its code uses Body.Pool.
func (m *Method) Pool() *Pool { return m.pool }

// Index returns the method's position in its holder's Methods.
func (m *Method) Index() int { return int(uint16(m.ID)) }

// IsStatic reports whether the method is static.
func (m *Method) IsStatic() bool { return m.Flags.Has(classfile.Static) }

// IsAbstract reports whether the method is abstract.
func (m *Method) IsAbstract() bool { return m.Flags.Has(classfile.Abstract) }

// IsSynchronized reports whether the method holds a monitor while it runs.
func (m *Method) IsSynchronized() bool { return m.Flags.Has(classfile.Synchronized) }

// IsConstructor reports whether the method is an instance initializer.
func (m *Method) IsConstructor() bool { return m.Name == "<init>" }

// CanBindStatically reports whether nothing can override the method.
func (m *Method) CanBindStatically() bool {
	return m.Flags.Has(classfile.Static|classfile.Private|classfile.Final) || m.IsConstructor() ||
		m.Holder.Flags.Has(classfile.Final)
}

// String returns a name such as "java.lang.String.charAt(I)C".
func (m *Method) String() string { return m.Holder.String() + "." + m.Name + m.Descriptor }

// Declaration spells a method as Java's error messages do: "char java.lang.String.charAt(int)".
func Declaration(holder, name, descriptor string) string {
	var params []string
	for p := range classfile.Parameters(descriptor) {
		params = append(params, classfile.SourceType(p))
	}
	if holder != "" {
		name = classfile.SourceName(holder) + "." + name
	}
	return classfile.SourceType(classfile.Result(descriptor)) + " " + name + "(" + strings.Join(params, ", ") + ")"
}
