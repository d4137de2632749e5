// Package classfile reads Java class files (JVMS chapter 4).
//
// Parse checks a file's structure and indexes it; method bodies, line tables and annotations
// are decoded only when asked for. A damaged file gives an error, never a panic.
// Nothing changes after Parse, so a Class is safe for concurrent use.
//
// Names and descriptors are kept in the file's own encoding, modified UTF-8, which
// differs from UTF-8 only for NUL and for characters beyond U+FFFF. See [UTF16].
package classfile

import (
	"fmt"
	"strings"
)

// Flags are the access flags of a class, field or method.
type Flags uint16

// Some bits mean one thing for a class, another for a field and a third for a method.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Super        Flags = 0x0020
	Synchronized Flags = 0x0020
	Volatile     Flags = 0x0040
	Bridge       Flags = 0x0040
	Transient    Flags = 0x0080
	Varargs      Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Strict       Flags = 0x0800
	Synthetic    Flags = 0x1000
	Annotation   Flags = 0x2000
	Enum         Flags = 0x4000
	Module       Flags = 0x8000
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// A Class is a parsed class file. Class names are in internal form, as in "java/lang/String".
type Class struct {
	Major, Minor uint16
	Flags        Flags
	Name         string
	Super        string // empty for java/lang/Object
	Interfaces   []string
	Fields       []Member
	Methods      []Member
	Pool         Pool
	Attributes
}

// A Member is a field or a method. Its descriptor is well formed.
type Member struct {
	Flags      Flags
	Name       string
	Descriptor string
	Attributes
}

// A FormatError says how a class file is damaged.
type FormatError struct{ Reason string }

func (e *FormatError) Error() string { return "damaged class file: " + e.Reason }

func damaged(format string, args ...any) error {
	return &FormatError{Reason: fmt.Sprintf(format, args...)}
}

const (
	magic       = 0xCAFEBABE
	oldestMajor = 45
)

// Parse reads a class file. The result refers to data, which must not change afterwards.
// An error is a *FormatError.
func Parse(data []byte) (*Class, error) {
	r := &reader{data: data}
	if r.u4() != magic {
		return nil, damaged("it does not start with 0xCAFEBABE")
	}
	c := &Class{Minor: r.u2(), Major: r.u2()}
	if r.err == nil && c.Major < oldestMajor {
		return nil, damaged("version %d is older than any Java", c.Major)
	}
	c.Pool.read(r)
	r.pool = &c.Pool
	c.Flags = Flags(r.u2())
	c.Name = r.className()
	c.Super = r.optionalClassName()
	c.Interfaces = readList(r, 2, (*reader).className)
	c.Fields = readList(r, 8, readField)
	c.Methods = readList(r, 8, readMethod)
	c.Attributes = r.attributes()
	if err := r.finish("class"); err != nil {
		return nil, err
	}
	if c.Super == "" && c.Name != "java/lang/Object" && !c.Flags.Has(Module) {
		return nil, damaged("%s has no superclass", c.Name)
	}
	return c, nil
}

func readMember(r *reader) Member {
	return Member{Flags: Flags(r.u2()), Name: r.utf8(), Descriptor: r.utf8(), Attributes: r.attributes()}
}

func readField(r *reader) Member {
	f := readMember(r)
	if !ValidFieldType(f.Descriptor) {
		r.fail("field %s has the descriptor %q", f.Name, f.Descriptor)
	}
	return f
}

func readMethod(r *reader) Member {
	m := readMember(r)
	if !ValidMethodType(m.Descriptor) {
		r.fail("method %s has the descriptor %q", m.Name, m.Descriptor)
	}
	return m
}

// Release returns the Java release that introduced the file's version: 17 for version 61.
func (c *Class) Release() int { return int(c.Major) - (oldestMajor - 1) }

// Method returns the method that the class itself declares, or nil.
func (c *Class) Method(name, descriptor string) *Member {
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}

// SourceName turns "java/lang/String" into "java.lang.String".
func SourceName(internal string) string { return strings.ReplaceAll(internal, "/", ".") }

// InternalName turns "java.lang.String" into "java/lang/String".
func InternalName(source string) string { return strings.ReplaceAll(source, ".", "/") }
