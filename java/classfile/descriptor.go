package classfile

import (
	"iter"
	"strings"
)

// A Kind is a primitive type, void, or any reference. Its value is its letter in a descriptor.
type Kind uint8

// The kinds. Arrays are of kind Reference.
const (
	Void      Kind = 'V'
	Boolean   Kind = 'Z'
	Byte      Kind = 'B'
	Char      Kind = 'C'
	Short     Kind = 'S'
	Int       Kind = 'I'
	Long      Kind = 'J'
	Float     Kind = 'F'
	Double    Kind = 'D'
	Reference Kind = 'L'
)

// KindOf returns the kind of a well-formed field or result descriptor.
func KindOf(descriptor string) Kind {
	if descriptor[0] == '[' {
		return Reference
	}
	return Kind(descriptor[0])
}

// Slots returns how many local variables or stack entries a value takes.
func (k Kind) Slots() int {
	switch k {
	case Void:
		return 0
	case Long, Double:
		return 2
	}
	return 1
}

// OnStack returns the kind that bytecode computes with: Int for the narrower ones.
func (k Kind) OnStack() Kind {
	switch k {
	case Boolean, Byte, Char, Short:
		return Int
	}
	return k
}

var kindNames = [...]string{
	Void: "void", Boolean: "boolean", Byte: "byte", Char: "char", Short: "short",
	Int: "int", Long: "long", Float: "float", Double: "double", Reference: "reference",
}

// String returns the kind's Java keyword, or "reference".
func (k Kind) String() string {
	if int(k) < len(kindNames) && kindNames[k] != "" {
		return kindNames[k]
	}
	return "nothing"
}

// MaxDimensions is the most dimensions that an array type may have.
const MaxDimensions = 255

// maxParameterSlots is the limit of JVMS 4.3.3.
const maxParameterSlots = 255

// validClassName checks a binary name in internal form (JVMS 4.2.1).
func validClassName(name string) bool {
	previous := byte('/')
	for i := range len(name) {
		c := name[i]
		if c == '.' || c == ';' || c == '[' || c == '/' && previous == '/' {
			return false
		}
		previous = c
	}
	return previous != '/'
}

// fieldTypeLength returns the length of the field descriptor that starts s, or 0 if none does.
func fieldTypeLength(s string) int {
	dimensions := 0
	for dimensions < len(s) && s[dimensions] == '[' {
		dimensions++
	}
	if dimensions == len(s) || dimensions > MaxDimensions {
		return 0
	}
	switch Kind(s[dimensions]) {
	case Boolean, Byte, Char, Short, Int, Long, Float, Double:
		return dimensions + 1
	case Reference:
		return strings.IndexByte(s, ';') + 1
	}
	return 0
}

// ValidFieldType reports whether s is a field descriptor, such as "I" or "[Ljava/lang/String;".
func ValidFieldType(s string) bool {
	if s == "" || fieldTypeLength(s) != len(s) {
		return false
	}
	return s[len(s)-1] != ';' || validClassName(s[strings.IndexByte(s, 'L')+1:len(s)-1])
}

// ValidMethodType reports whether s is a method descriptor, such as "(IJ)V".
func ValidMethodType(s string) bool {
	end, slots := 1, 0
	for parameter := range Parameters(s) {
		if !ValidFieldType(parameter) {
			return false
		}
		end += len(parameter)
		slots += KindOf(parameter).Slots()
	}
	if end >= len(s) || s[0] != '(' || s[end] != ')' || slots > maxParameterSlots {
		return false
	}
	return s[end+1:] == "V" || ValidFieldType(s[end+1:])
}

// Parameters yields the descriptor of each parameter in a method descriptor.
func Parameters(method string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.TrimPrefix(method, "("); ; {
			n := fieldTypeLength(rest)
			if n == 0 || !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Result returns the descriptor of the result in a well-formed method descriptor: "V" for void.
func Result(method string) string {
	end := 1
	for parameter := range Parameters(method) {
		end += len(parameter)
	}
	return method[end+1:]
}

// ClassNameOf returns the class that a reference descriptor names, as Pool.ClassName would spell it.
func ClassNameOf(descriptor string) string {
	if descriptor[0] == 'L' {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// DescriptorOf is the inverse of ClassNameOf.
func DescriptorOf(className string) string {
	if className[0] == '[' {
		return className
	}
	return "L" + className + ";"
}

// SourceType spells a field or result descriptor as Java source does: "java.lang.String[]".
func SourceType(descriptor string) string {
	switch descriptor[0] {
	case '[':
		return SourceType(descriptor[1:]) + "[]"
	case 'L':
		return SourceName(ClassNameOf(descriptor))
	}
	return KindOf(descriptor).String()
}
