package natives

import (
	"strconv"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// These are the natives of goblet.Members. They name a member by its class, whether it is a method,
// and its slot. What a patch adds has no slot.
var memberNatives = table{
	{"count", func(s *System, a args) (value, error) {
		return vm.Int(len(declaredMembers(s.Mirrored(a.Ref(0)), a.Bool(1)))), nil
	}},
	{"slotOf", func(s *System, a args) (value, error) {
		key := s.GoString(a.Ref(2))
		for slot, m := range declaredMembers(s.Mirrored(a.Ref(0)), a.Bool(1)) {
			if m.Name == key || a.Bool(1) && m.Name+m.Descriptor == key {
				return vm.Int(slot), nil
			}
		}
		return vm.Int(-1), nil
	}},
	{"describe", describeMember},
	{"attribute", func(s *System, a args) (value, error) {
		if contents, found := declaredMembers(s.Mirrored(a.Ref(0)), a.Bool(1))[a.Int(2)].Attribute(s.GoString(a.Ref(3))); found {
			return object(s.newBytes(contents))
		}
		return 0, nil
	}},
	{"componentAnnotations", componentAnnotations},
	{"defineProxy", defineProxy},
	{"typeOf", func(s *System, a args) (value, error) {
		c, err := s.Loader.TypeOf(s.GoString(a.Ref(0)))
		if err != nil {
			return 0, err
		}
		return object(s.Mirror(c))
	}},
	{"locate", func(s *System, a args) (value, error) {
		f, err := s.Mirrored(a.Ref(0)).Fields[a.Int(1)].Effective()
		if err != nil || !f.IsStatic() {
			return value(f.Offset), err
		}
		return value(f.Address), s.Initialize(s.Thread.Context(), f.Holder)
	}},
	{"invoker", func(s *System, a args) (value, error) {
		c, err := s.Linker.Invoker(s.Mirrored(a.Ref(0)).Methods[a.Int(1)])
		if err != nil {
			return 0, err
		}
		return s.instantiate(c)
	}},
}

func declaredMembers(c *class.Class, methods bool) []classfile.Member {
	switch {
	case c.File == nil:
		return nil
	case methods:
		return c.File.Methods
	}
	return c.File.Fields
}

// describeMember returns a member's name, descriptor, flags and signature, and then the exceptions
// that it declares.
func describeMember(s *System, a args) (value, error) {
	c := s.Mirrored(a.Ref(0))
	m, pool := declaredMembers(c, a.Bool(1))[a.Int(2)], &c.File.Pool
	texts := []string{m.Name, m.Descriptor, strconv.Itoa(int(m.Flags)), signature(m.Attributes, pool)}
	for _, name := range classList(m.Attributes, pool, "Exceptions") {
		texts = append(texts, classfile.DescriptorOf(name))
	}
	for i, text := range texts {
		texts[i] = classfile.GoString(text)
	}
	return object(s.NewStrings(texts))
}

func (s *System) instantiate(c *class.Class) (value, error) {
	if !c.IsInstantiable() || c.IsArray() {
		return 0, vm.Exception("java/lang/InstantiationException", "%v", c)
	}
	if err := s.Initialize(s.Thread.Context(), c); err != nil {
		return 0, err
	}
	if err := s.Reserve(uint64(c.Size)); err != nil {
		return 0, err
	}
	return value(s.NewObject(c)), nil
}

func defineProxy(s *System, a args) (value, error) {
	var interfaces []*class.Class
	for _, mirror := range a.Ref(0).Refs() {
		interfaces = append(interfaces, s.Mirrored(mirror))
	}
	var methods []string
	for _, key := range a.Ref(1).Refs() {
		methods = append(methods, s.GoString(key))
	}
	c, err := s.Linker.Proxy(interfaces, methods)
	if err != nil {
		return 0, err
	}
	return object(s.Mirror(c))
}

// componentAnnotations searches the Record attribute (JVMS 4.7.30).
func componentAnnotations(s *System, a args) (value, error) {
	file := s.Mirrored(a.Ref(0)).File
	rest, _ := file.Attribute("Record")
	take := func(n int) (taken []byte) {
		n = min(n, len(rest))
		taken, rest = rest[:n], rest[n:]
		return taken
	}
	for component := range int(half(take(2), 0)) {
		for range half(take(6), 2) {
			header := take(6)
			contents := take(int(half(header, 1))<<16 | int(half(header, 2)))
			if name, _ := file.Pool.UTF8(half(header, 0)); component == a.Int(1) && name == annotationsAttribute {
				return object(s.newBytes(contents))
			}
		}
	}
	return 0, nil
}

// These read the constants that annotations refer to.
var constantPoolNatives = table{
	{"getUTF8At", func(s *System, a args) (value, error) {
		text, err := s.Mirrored(a.Ref(1)).File.Pool.UTF8(uint16(a[2]))
		if err != nil {
			return 0, vm.Exception(vm.IllegalArgumentException, "%v", err)
		}
		literal, err := s.Literal(text)
		if err != nil {
			return 0, err
		}
		return value(literal.Object.Get()), nil
	}},
	{"getIntAt", numberAt},
	{"getLongAt", numberAt},
	{"getFloatAt", numberAt},
	{"getDoubleAt", numberAt},
}

func numberAt(s *System, a args) (value, error) {
	_, bits, err := s.Mirrored(a.Ref(1)).File.Pool.Number(uint16(a[2]))
	if err != nil {
		return 0, vm.Exception(vm.IllegalArgumentException, "%v", err)
	}
	return value(bits), nil
}
