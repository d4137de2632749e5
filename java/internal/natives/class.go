package natives

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

var classNatives = table{
	{"getPrimitiveClass", func(s *System, a args) (value, error) {
		name := s.GoString(a.Ref(0))
		for _, k := range []class.Kind("VZBCSIJFD") {
			if k.String() == name {
				return object(s.Mirror(s.Loader.Primitive(k)))
			}
		}
		return 0, vm.Exception("java/lang/ClassNotFoundException", "%s", name)
	}},
	{"forName", forName},
	{"initClassName", func(s *System, a args) (value, error) {
		name, err := s.Literal(s.Mirrored(a.Ref(0)).String())
		if err != nil {
			return 0, err
		}
		s.SetRef(a.Ref(0), "name", name.Object.Get())
		return value(name.Object.Get()), nil
	}},
	{"isInstance", func(s *System, a args) (value, error) {
		return vm.Bool(a.Ref(1) != heap.Null && s.ClassOf(a.Ref(1)).IsSubtypeOf(s.Mirrored(a.Ref(0)))), nil
	}},
	{"isAssignableFrom", func(s *System, a args) (value, error) {
		if a.Ref(1) == heap.Null {
			return 0, errNull
		}
		return vm.Bool(s.Mirrored(a.Ref(1)).IsSubtypeOf(s.Mirrored(a.Ref(0)))), nil
	}},
	{"getSuperclass", func(s *System, a args) (value, error) {
		if c := s.Mirrored(a.Ref(0)); !c.IsInterface() {
			return object(s.Mirror(c.Super))
		}
		return 0, nil
	}},
	{"getInterfaces", func(s *System, a args) (value, error) { return s.mirrors(s.Mirrored(a.Ref(0)).Interfaces) }},
	{"modifiers", func(s *System, a args) (value, error) { return value(modifiers(s.Mirrored(a.Ref(0)))), nil }},
	{"getClassAccessFlagsRaw", classFlags},
	{"getDeclaringClass", func(s *System, a args) (value, error) { return s.mirrorNamed(innerEntry(s.Mirrored(a.Ref(0))).Outer) }},
	{"getSimpleBinaryName", func(s *System, a args) (value, error) {
		return s.optionalText(innerEntry(s.Mirrored(a.Ref(0))).SimpleName)
	}},
	{"getDeclaredClasses", declaredClasses},
	{"getEnclosingMethod", enclosingMethod},
	{"getGenericSignature", func(s *System, a args) (value, error) {
		if file := s.Mirrored(a.Ref(0)).File; file != nil {
			return s.optionalText(signature(file.Attributes, &file.Pool))
		}
		return 0, nil
	}},
	{"declaresComparable", func(s *System, a args) (value, error) { return vm.Bool(declaresComparable(s.Mirrored(a.Ref(0)))), nil }},
	{"getPermittedSubclasses", func(s *System, a args) (value, error) {
		file := s.Mirrored(a.Ref(0)).File
		if _, sealed := classAttribute(file, "PermittedSubclasses"); !sealed {
			return 0, nil
		}
		return s.mirrorsNamed(classList(file.Attributes, &file.Pool, "PermittedSubclasses"))
	}},
	{"getNestHost", func(s *System, a args) (value, error) { return object(s.Mirror(s.nestHost(s.Mirrored(a.Ref(0))))) }},
	{"isRecord", func(s *System, a args) (value, error) {
		_, isRecord := classAttribute(s.Mirrored(a.Ref(0)).File, "Record")
		return vm.Bool(isRecord), nil
	}},
	{"getRawAnnotations", func(s *System, a args) (value, error) {
		if contents, found := classAttribute(s.Mirrored(a.Ref(0)).File, annotationsAttribute); found {
			return object(s.newBytes(contents))
		}
		return 0, nil
	}},
	{"getProtectionDomain", nothing},
	{"getSigners", nothing},
}

const annotationsAttribute = "RuntimeVisibleAnnotations"

func classFlags(s *System, a args) (value, error) { return value(s.Mirrored(a.Ref(0)).Flags), nil }

func classAttribute(file *classfile.Class, name string) ([]byte, bool) {
	if file == nil {
		return nil, false
	}
	return file.Attribute(name)
}

// half returns the i-th 16-bit word of an attribute, or 0 past its end.
func half(contents []byte, i int) uint16 {
	if len(contents) < 2*i+2 {
		return 0
	}
	return binary.BigEndian.Uint16(contents[2*i:])
}

// Like a JVM, these read what they can of the attributes that only reflection looks at.

func signature(attributes classfile.Attributes, pool *classfile.Pool) string {
	contents, _ := attributes.Attribute("Signature")
	text, _ := pool.UTF8(half(contents, 0))
	return text
}

// declaresComparable looks for Comparable<C> among the supertypes in the signature of a class C.
func declaresComparable(c *class.Class) bool {
	if c.File == nil {
		return false
	}
	text, wanted, depth := signature(c.File.Attributes, &c.File.Pool), ";Ljava/lang/Comparable<L"+c.Name+";>;", 0
	for i := range len(text) {
		if depth == 0 && strings.HasPrefix(text[i:], wanted) {
			return true
		}
		depth += strings.Count(text[i:i+1], "<") - strings.Count(text[i:i+1], ">")
	}
	return false
}

func classList(attributes classfile.Attributes, pool *classfile.Pool, name string) (classes []string) {
	contents, _ := attributes.Attribute(name)
	for i := range int(half(contents, 0)) {
		if name, err := pool.ClassName(half(contents, 1+i)); err == nil {
			classes = append(classes, name)
		}
	}
	return classes
}

func innerClasses(c *class.Class) []classfile.InnerClass {
	if c.File == nil {
		return nil
	}
	inner, _ := c.File.InnerClasses()
	return inner
}

// innerEntry returns what a nested class says about itself, and the zero entry for other classes.
func innerEntry(c *class.Class) classfile.InnerClass {
	for _, inner := range innerClasses(c) {
		if inner.Name == c.Name {
			return inner
		}
	}
	return classfile.InnerClass{}
}

func modifiers(c *class.Class) classfile.Flags {
	if c.IsArray() {
		const visibility = classfile.Public | classfile.Protected | classfile.Private
		return modifiers(c.Component)&visibility | classfile.Abstract | classfile.Final
	}
	if inner := innerEntry(c); inner.Name != "" {
		return inner.Flags
	}
	return c.Flags &^ classfile.Super
}

func (s *System) nestHost(c *class.Class) *class.Class {
	if c.File != nil {
		name, _ := c.File.NestHost()
		if host, err := s.Loader.Load(name); err == nil {
			return host
		}
	}
	return c
}

func forName(s *System, a args) (value, error) {
	if a.Ref(0) == heap.Null {
		return 0, errNull
	}
	name := s.GoString(a.Ref(0))
	internal := classfile.InternalName(name)
	c, err := s.Loader.Load(internal)
	link, _ := errors.AsType[*class.LinkError](err)
	if strings.Contains(name, "/") || link != nil && link.Missing != "" && strings.Contains(internal, link.Missing) {
		return 0, vm.Exception("java/lang/ClassNotFoundException", "%s", name)
	}
	if err == nil && a.Bool(1) {
		err = s.Initialize(s.Thread.Context(), c)
	}
	if err != nil {
		return 0, err
	}
	return object(s.Mirror(c))
}

func declaredClasses(s *System, a args) (value, error) {
	c := s.Mirrored(a.Ref(0))
	var names []string
	for _, inner := range innerClasses(c) {
		if inner.Outer == c.Name {
			names = append(names, inner.Name)
		}
	}
	return s.mirrorsNamed(names)
}

// enclosingMethod returns the class, name and descriptor of the method around a local class.
func enclosingMethod(s *System, a args) (value, error) {
	file := s.Mirrored(a.Ref(0)).File
	contents, found := classAttribute(file, "EnclosingMethod")
	if !found {
		return 0, nil
	}
	holder, _ := file.Pool.ClassName(half(contents, 0))
	name, descriptor, _ := file.Pool.NameAndType(half(contents, 1), true)
	mirror, err := s.mirrorNamed(holder)
	nameText, nameErr := s.optionalText(name)
	descriptorText, descriptorErr := s.optionalText(descriptor)
	info, infoErr := s.NewArray("[Ljava/lang/Object;", 3)
	if err := errors.Join(err, nameErr, descriptorErr, infoErr); err != nil {
		return 0, err
	}
	s.Heap.CopyRefs(info, 0, []heap.Ref{heap.Ref(mirror), heap.Ref(nameText), heap.Ref(descriptorText)})
	return value(info), nil
}

// optionalText is optionalString for modified UTF-8.
func (s *System) optionalText(text string) (value, error) {
	return s.optionalString(classfile.GoString(text))
}

func (s *System) mirrorNamed(name string) (value, error) {
	if name == "" {
		return 0, nil
	}
	c, err := s.Loader.Load(name)
	if err != nil {
		return 0, err
	}
	return object(s.Mirror(c))
}

func (s *System) mirrorsNamed(names []string) (_ value, err error) {
	classes := make([]*class.Class, len(names))
	for i, name := range names {
		if classes[i], err = s.Loader.Load(name); err != nil {
			return 0, err
		}
	}
	return s.mirrors(classes)
}

func (s *System) mirrors(classes []*class.Class) (value, error) {
	array, err := s.NewArray("[Ljava/lang/Class;", len(classes))
	for i := 0; i < len(classes) && err == nil; i++ {
		var mirror heap.Ref
		mirror, err = s.Mirror(classes[i])
		s.Heap.Store(array, heap.ElementOffset(i), mirror)
	}
	return value(array), err
}
