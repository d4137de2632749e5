package classfile

import "iter"

// Attributes is the attribute table of a class, member or method body, still encoded.
type Attributes struct {
	pool  *Pool
	table []byte
}

func (r *reader) attributes() Attributes {
	count := r.u2()
	start := r.at
	for ; count > 0 && r.err == nil; count-- {
		r.utf8()
		r.bytes(int(r.u4()))
	}
	return Attributes{pool: r.pool, table: r.data[start:r.at]}
}

// named yields the contents of every attribute with the given name.
func (a Attributes) named(name string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for r := (reader{data: a.table, pool: a.pool}); r.at < len(r.data); {
			found, contents := r.utf8(), r.bytes(int(r.u4()))
			if found == name && !yield(contents) {
				return
			}
		}
	}
}

// Attribute returns the contents of the first attribute with the given name.
func (a Attributes) Attribute(name string) (contents []byte, found bool) {
	for contents := range a.named(name) {
		return contents, true
	}
	return nil, false
}

// decode reads the named attribute. It returns the zero value if there is none.
func decode[T any](a Attributes, name string, read func(*reader) T) (value T, err error) {
	contents, found := a.Attribute(name)
	if !found {
		return value, nil
	}
	r := &reader{data: contents, pool: a.pool}
	decoded := read(r)
	if err := r.finish(name + " attribute"); err != nil {
		return value, err
	}
	return decoded, nil
}

func decodeList[T any](a Attributes, name string, itemSize int, read func(*reader) T) ([]T, error) {
	return decode(a, name, func(r *reader) []T { return readList(r, itemSize, read) })
}

// ConstantValue returns the pool index of a static field's initial value, or 0.
func (m *Member) ConstantValue() (uint16, error) {
	return decode(m.Attributes, "ConstantValue", (*reader).u2)
}

// SourceFile returns the name of the class's source file, or "" if that is unknown.
func (c *Class) SourceFile() string {
	name, _ := decode(c.Attributes, "SourceFile", (*reader).utf8)
	return name
}

// NestHost returns the host of the nest that the class claims to be in, or "".
func (c *Class) NestHost() (string, error) {
	return decode(c.Attributes, "NestHost", (*reader).className)
}

// NestMembers returns the classes that the class admits to its nest.
func (c *Class) NestMembers() ([]string, error) {
	return decodeList(c.Attributes, "NestMembers", 2, (*reader).className)
}

// A Bootstrap is an entry of the BootstrapMethods attribute. It holds pool indices.
type Bootstrap struct {
	Handle    uint16
	Arguments []uint16
}

// Bootstraps decodes the BootstrapMethods attribute.
func (c *Class) Bootstraps() ([]Bootstrap, error) {
	return decodeList(c.Attributes, "BootstrapMethods", 4, func(r *reader) Bootstrap {
		return Bootstrap{Handle: r.u2(), Arguments: readList(r, 2, (*reader).u2)}
	})
}

// An InnerClass is an entry of the InnerClasses attribute.
type InnerClass struct {
	Name       string
	Outer      string // empty for a local or anonymous class
	SimpleName string // empty for an anonymous class
	Flags      Flags
}

// InnerClasses decodes the InnerClasses attribute.
func (c *Class) InnerClasses() ([]InnerClass, error) {
	return decodeList(c.Attributes, "InnerClasses", 8, func(r *reader) InnerClass {
		inner := InnerClass{Name: r.className(), Outer: r.optionalClassName()}
		if index := r.u2(); index != 0 {
			var err error
			inner.SimpleName, err = r.pool.UTF8(index)
			r.check(err)
		}
		inner.Flags = Flags(r.u2())
		return inner
	})
}

// HasAnnotation reports whether there is a run-time visible annotation of the given type,
// such as "Ljdk/internal/vm/annotation/Stable;". Like a JVM, it ignores damaged annotations.
func (a Attributes) HasAnnotation(descriptor string) bool {
	contents, found := a.Attribute("RuntimeVisibleAnnotations")
	if !found {
		return false
	}
	r := &reader{data: contents, pool: a.pool}
	for count := r.u2(); count > 0 && r.err == nil; count-- {
		if r.annotation(0) == descriptor {
			return true
		}
	}
	return false
}

const maxAnnotationDepth = 64

// annotation skips an annotation and returns its type.
func (r *reader) annotation(depth int) string {
	descriptor := r.utf8()
	for pairs := r.u2(); pairs > 0 && r.err == nil; pairs-- {
		r.u2()
		r.skipElementValue(depth)
	}
	return descriptor
}

func (r *reader) skipElementValue(depth int) {
	if depth > maxAnnotationDepth {
		r.fail("annotations nest too deeply")
	}
	switch r.u1() {
	case 'e':
		r.u4()
	case '@':
		r.annotation(depth + 1)
	case '[':
		for count := r.u2(); count > 0 && r.err == nil; count-- {
			r.skipElementValue(depth + 1)
		}
	default:
		r.u2()
	}
}
