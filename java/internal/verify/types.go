package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
)

const (
	objectName      = "java/lang/Object"
	throwableName   = "java/lang/Throwable"
	constructorName = "<init>"
)

// A vtype is a verification type. The first seven are numbered as in a stack map frame.
type vtype uint32

const (
	top vtype = iota
	intType
	floatType
	doubleType
	longType
	nullType
	rawThis // this, before a constructor of the superclass has run

	// The remaining types add a pc, or an index into types.names.
	firstRaw           = vtype(1 << 16) // an object from the new at pc, not yet constructed
	firstReturnAddress = vtype(2 << 16)
	firstNamed         = vtype(3 << 16)
)

func (t vtype) isWide() bool          { return t == longType || t == doubleType }
func (t vtype) isRaw() bool           { return t == rawThis || firstRaw <= t && t < firstReturnAddress }
func (t vtype) isReturnAddress() bool { return firstReturnAddress <= t && t < firstNamed }
func (t vtype) isObject() bool        { return t == nullType || t >= firstNamed }
func (t vtype) isReference() bool     { return t.isObject() || t.isRaw() }

// appendValue appends the one or two slots that a value takes.
func appendValue(slots []vtype, t vtype) []vtype {
	if t.isWide() {
		return append(slots, t, top)
	}
	return append(slots, t)
}

// types numbers the class and array names that one class mentions, and relates them.
type types struct {
	class     *classfile.Class
	hierarchy Hierarchy
	names     []string
	numbers   map[string]vtype
	loadError error
	facts     Facts
}

func newTypes(class *classfile.Class, hierarchy Hierarchy) *types {
	return &types{class: class, hierarchy: hierarchy, numbers: map[string]vtype{}, facts: Facts{map[Place]bool{}}}
}

func (ts *types) named(name string) vtype {
	t, known := ts.numbers[name]
	if !known {
		t = firstNamed + vtype(len(ts.names))
		ts.names, ts.numbers[name] = append(ts.names, name), t
	}
	return t
}

// name returns the name of a class or array type, and "" for any other.
func (ts *types) name(t vtype) string {
	if t < firstNamed {
		return ""
	}
	return ts.names[t-firstNamed]
}

func primitive(kind classfile.Kind) vtype {
	switch kind {
	case classfile.Long:
		return longType
	case classfile.Float:
		return floatType
	case classfile.Double:
		return doubleType
	}
	return intType
}

func (ts *types) described(descriptor string) vtype {
	if kind := classfile.KindOf(descriptor); kind != classfile.Reference {
		return primitive(kind)
	}
	return ts.named(classfile.ClassNameOf(descriptor))
}

func (ts *types) describe(t vtype) string {
	switch {
	case t >= firstNamed:
		return classfile.SourceType(classfile.DescriptorOf(ts.name(t)))
	case t.isReturnAddress():
		return "a return address"
	case t >= firstRaw:
		return fmt.Sprintf("the unconstructed object from %d", t-firstRaw)
	}
	return [...]string{"no value", "int", "float", "double", "long", "null", "the unconstructed this"}[t]
}

// load returns a class's file. After a failure it returns an empty one, and ends the verification.
func (ts *types) load(name string) *classfile.Class {
	if name == ts.class.Name {
		return ts.class
	}
	if ts.loadError == nil {
		var class *classfile.Class
		if class, ts.loadError = ts.hierarchy(name); ts.loadError == nil {
			return class
		}
	}
	return &classfile.Class{}
}

// lineage returns a class's name and those of its superclasses, nearest first.
func (ts *types) lineage(name string) (names []string) {
	for ; name != ""; name = ts.load(name).Super {
		names = append(names, name)
	}
	return names
}

func isArray(name string) bool { return strings.HasPrefix(name, "[") }

// elementClass returns the element class of an array of references, and "" for any other name.
func elementClass(name string) string {
	if !isArray(name) || classfile.KindOf(name[1:]) != classfile.Reference {
		return ""
	}
	return classfile.ClassNameOf(name[1:])
}

func (ts *types) assignable(from, to vtype) bool {
	switch {
	case from == to || to == top:
		return true
	case to < firstNamed || !from.isObject():
		return false
	}
	return from == nullType || ts.nameAssignable(ts.name(from), ts.name(to))
}

func (ts *types) nameAssignable(from, to string) bool {
	switch {
	case from == to || to == objectName:
		return true
	case isArray(to):
		from, to = elementClass(from), elementClass(to)
		return from != "" && to != "" && ts.nameAssignable(from, to)
	case isArray(from):
		return to == "java/lang/Cloneable" || to == "java/io/Serializable"
	}
	// Whether an object implements an interface is checked when it is called.
	return ts.load(to).Flags.Has(classfile.Interface) || slices.Contains(ts.lineage(from), to)
}

// merge returns the nearest type that both are assignable to.
func (ts *types) merge(a, b vtype) vtype {
	switch {
	case a == b || b == nullType && a.isObject():
		return a
	case !a.isObject() || !b.isObject():
		return top
	case a == nullType:
		return b
	}
	return ts.named(ts.mergeNames(ts.name(a), ts.name(b)))
}

func (ts *types) mergeNames(a, b string) string {
	switch elementA, elementB := elementClass(a), elementClass(b); {
	case a == b:
		return a
	case elementA != "" && elementB != "":
		return "[" + classfile.DescriptorOf(ts.mergeNames(elementA, elementB))
	case isArray(a) || isArray(b) || a == objectName || b == objectName:
		return objectName
	}
	ancestors := ts.lineage(a)
	for _, name := range ts.lineage(b) {
		if slices.Contains(ancestors, name) {
			return name
		}
	}
	return objectName
}
