package class

import (
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
)

// FindField resolves a field in the class, its interfaces and its superclasses (JVMS 5.4.3.2).
// It returns nil if there is none.
func (c *Class) FindField(name, descriptor string) *Field {
	for ; c != nil; c = c.Super {
		for _, f := range c.Fields {
			if f.Name == name && f.Descriptor == descriptor {
				return f
			}
		}
		for _, direct := range c.Interfaces {
			if f := direct.FindField(name, descriptor); f != nil {
				return f
			}
		}
	}
	return nil
}

// FindMethod resolves a method in the class, its superclasses and its interfaces (JVMS 5.4.3.3 and
// 5.4.3.4). It returns nil if there is none.
func (c *Class) FindMethod(name, descriptor string) *Method {
	if m := c.Method(name, descriptor); m != nil || name == "<init>" {
		return m
	}
	for super := c.Super; super != nil; super = super.Super {
		if m := super.Method(name, descriptor); m != nil && (!c.IsInterface() || m.Flags.Has(classfile.Public)) {
			return m
		}
	}
	candidates := c.maximallySpecific(name, descriptor)
	if len(candidates) == 0 {
		return nil
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(m *Method) bool { return !m.IsAbstract() }))]
}

// maximallySpecific returns the methods in the class's interfaces that no other one there overrides.
func (c *Class) maximallySpecific(name, descriptor string) []*Method {
	var found []*Method
	for _, i := range c.allInterfaces {
		m := i.Method(name, descriptor)
		if m == nil || m.Flags.Has(classfile.Private|classfile.Static) {
			continue
		}
		if !slices.ContainsFunc(found, func(other *Method) bool { return other.Holder.IsSubtypeOf(i) }) {
			found = slices.DeleteFunc(found, func(other *Method) bool { return i.IsSubtypeOf(other.Holder) })
			found = append(found, m)
		}
	}
	return found
}

// Select returns the method that a virtual or interface call of a resolved method runs on an object
// of exactly this class (JVMS 5.4.6). It is never abstract.
func (c *Class) Select(resolved *Method) (*Method, error) {
	if !c.IsSubtypeOf(resolved.Holder) {
		return nil, NotImplemented(c, resolved.Holder)
	}
	if resolved.Flags.Has(classfile.Private) {
		return resolved, nil
	}
	if m := c.overrider(resolved); m != nil {
		return c.concrete(m)
	}
	return c.defaultMethod(resolved)
}

// NotImplemented returns the error for a call through an interface that the receiver's class lacks.
func NotImplemented(receiver, wanted *Class) error {
	return linkError(IncompatibleClassChangeError,
		"Class %v does not implement the requested interface %v", receiver, wanted)
}

// overrider walks down from Object, since a package-private method can be overridden from another
// package by way of a more visible one in its own (JVMS 5.4.5).
func (c *Class) overrider(resolved *Method) *Method {
	const visible = classfile.Public | classfile.Protected
	open, first := resolved.Flags.Has(visible), 0
	if !resolved.Holder.IsInterface() {
		first = len(resolved.Holder.ancestors) - 1
	}
	var selected *Method
	for _, ancestor := range c.ancestors[first:] {
		m := ancestor.Method(resolved.Name, resolved.Descriptor)
		if m == nil || m.Flags.Has(classfile.Private|classfile.Static) {
			continue
		}
		if open || ancestor.Package() == resolved.Holder.Package() {
			selected, open = m, open || m.Flags.Has(visible)
		}
	}
	return selected
}

func (c *Class) defaultMethod(resolved *Method) (*Method, error) {
	defaults := slices.DeleteFunc(c.maximallySpecific(resolved.Name, resolved.Descriptor), (*Method).IsAbstract)
	switch len(defaults) {
	case 0:
		return nil, c.abstractError(resolved)
	case 1:
		return defaults[0], nil
	}
	return nil, linkError(IncompatibleClassChangeError, "Conflicting default methods: %s.%s %s.%[2]s",
		defaults[0].Holder.Name, resolved.Name, defaults[1].Holder.Name)
}

func (c *Class) concrete(m *Method) (*Method, error) {
	if m.IsAbstract() {
		return nil, c.abstractError(m)
	}
	return m, nil
}

func (c *Class) abstractError(m *Method) error {
	holder := "abstract class"
	if m.Holder.IsInterface() {
		holder = "interface"
	}
	return linkError(AbstractMethodError,
		"Receiver class %v does not define or inherit an implementation of the resolved method 'abstract %s' of %s %v.",
		c, Declaration("", m.Name, m.Descriptor), holder, m.Holder)
}
