// Package class loads and links Java classes (JVMS chapter 5), and lays out their fields.
//
// Loading runs no Java code, and everything here is safe for concurrent use, so a compiler may
// resolve whatever it meets on any goroutine.
package class

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

// Kind is a primitive type, void, or any reference.
type Kind = classfile.Kind

// The kinds, under shorter names.
const (
	Void      = classfile.Void
	Boolean   = classfile.Boolean
	Byte      = classfile.Byte
	Char      = classfile.Char
	Short     = classfile.Short
	Int       = classfile.Int
	Long      = classfile.Long
	Float     = classfile.Float
	Double    = classfile.Double
	Reference = classfile.Reference
)

// Shift returns log2 of the bytes that a value takes in a field or an array.
func Shift(k Kind) uint8 {
	switch k {
	case Boolean, Byte:
		return 0
	case Char, Short:
		return 1
	case Int, Float:
		return 2
	}
	return 3
}

// State says how far a class's initialization has come.
type State uint32

// The states of JVMS 5.5.
const (
	Linked State = iota
	Initializing
	Initialized
	Erroneous
)

// A Class is a linked class, interface, array class or primitive type.
type Class struct {
	ID    heap.ClassID
	Name  string // "java/lang/String", "[I" or "int"
	Flags classfile.Flags
	Kind  Kind // Reference, unless this is a primitive type

	Super      *Class   // nil for Object and primitive types; Object for interfaces
	Interfaces []*Class // the direct ones
	Component  *Class   // of an array class

	Fields  []*Field  // declared here, static ones included
	Methods []*Method // declared here
	Size    int       // bytes in an instance

	File    *classfile.Class // nil for array classes and primitive types
	FromJDK bool
	// Hidden classes are made by the runtime. No name finds them, and stack traces leave them out.
	Hidden bool
	// Prepared is set by the runtime, once the class is ready to have instances.
	Prepared atomic.Bool

	loader        *Loader
	ancestors     []*Class // the superclasses from Object down, and the class itself
	allInterfaces []*Class // direct or not, without the class itself
	patched       bool
	fieldsEnd     int // Size before rounding
	strength      heap.Strength
	refOffsets    []int
	state         atomic.Uint32
	array         atomic.Pointer[Class]

	// Guarded by the loader's lock.
	subtypes     []*Class // direct subclasses, subinterfaces and implementors
	subtypeTable uint64
}

// String returns the name as Class.getName does.
func (c *Class) String() string { return classfile.SourceName(c.Name) }

// Descriptor returns the field descriptor of the type.
func (c *Class) Descriptor() string {
	if c.IsPrimitive() {
		return string(rune(c.Kind))
	}
	return classfile.DescriptorOf(c.Name)
}

// Package returns the internal name of the class's package.
func (c *Class) Package() string { return c.Name[:max(0, strings.LastIndexByte(c.Name, '/'))] }

// IsInterface reports whether the class is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Has(classfile.Interface) }

// IsArray reports whether the class is an array class.
func (c *Class) IsArray() bool { return c.Component != nil }

// IsPrimitive reports whether the class is a primitive type or void.
func (c *Class) IsPrimitive() bool { return c.Kind != Reference }

// IsInstantiable reports whether an object can have exactly this class.
func (c *Class) IsInstantiable() bool {
	return c.IsArray() || !c.Flags.Has(classfile.Abstract|classfile.Interface)
}

// IsLeaf reports whether the class can have no subtype but itself.
func (c *Class) IsLeaf() bool {
	if c.IsArray() {
		return c.Component.IsLeaf()
	}
	return c.Flags.Has(classfile.Final)
}

// IsSubtypeOf reports whether a value of type c may be assigned to a variable of type target.
func (c *Class) IsSubtypeOf(target *Class) bool {
	switch {
	case c == target:
		return true
	case target.IsInterface():
		return slices.Contains(c.allInterfaces, target)
	case target.IsArray():
		return c.IsArray() && c.Component.IsSubtypeOf(target.Component)
	}
	depth := len(target.ancestors) - 1
	return 0 <= depth && depth < len(c.ancestors) && c.ancestors[depth] == target
}

// Supertypes yields the class itself, its superclasses from the nearest, and all of its interfaces.
// For an array class it leaves out the other array classes.
func (c *Class) Supertypes(yield func(*Class) bool) {
	for _, ancestor := range slices.Backward(c.ancestors) {
		if !yield(ancestor) {
			return
		}
	}
	for _, i := range c.allInterfaces {
		if !yield(i) {
			return
		}
	}
}

// State returns how far initialization has come.
func (c *Class) State() State { return State(c.state.Load()) }

// SetState records a step of initialization, which is the runtime's business.
func (c *Class) SetState(s State) { c.state.Store(uint32(s)) }

// Initialized reports whether the class's initializer has completed.
func (c *Class) Initialized() bool { return c.State() == Initialized }

// Method returns the method that the class itself declares, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	for _, m := range c.Methods {
		if m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}

// Field returns the nearest field with the name in the class or its superclasses, or nil.
func (c *Class) Field(name string) *Field {
	for ; c != nil; c = c.Super {
		for _, f := range c.Fields {
			if f.Name == name {
				return f
			}
		}
	}
	return nil
}
