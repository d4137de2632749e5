// Package plugins lets a compiler author replace calls of known methods with nodes.
//
// A front end looks up each call's method in a [Registry] and applies the [Plugin] that it finds, which
// builds the call's effect or declines. Most plugins are written by goblet-gen. See docs/plugins.md.
package plugins

import (
	"github.com/goblet-jit/goblet/nodes"
)

// Method identifies what a call calls, in the front end's own spelling.
type Method struct {
	Owner, Name string
	// Signature tells overloads apart.
	Signature string
}

// String returns the owner, a dot, the name and the signature.
func (m Method) String() string { return m.Owner + "." + m.Name + m.Signature }

// Param is the type of one of a call's arguments. The zero Param admits any.
type Param struct {
	Type nodes.Type
	// Element is the type of the elements, if the argument is an array of scalars.
	Element nodes.Type
}

func (p Param) String() string {
	switch {
	case p.Element != nodes.Void:
		return "[]" + p.Element.String()
	case p.Type == nodes.Void:
		return "any"
	}
	return p.Type.String()
}

// Target is what a back end says about a CPU.
type Target interface {
	// Supports reports whether an op has instructions for a first operand of type t.
	Supports(op nodes.Op, t nodes.Type) bool
	// HasFeature reports whether a CPU feature, such as avx2, is present and enabled.
	HasFeature(name string) bool
	// VectorBytes returns the size of the widest vectors, or 0.
	VectorBytes() int
}

// A Plugin builds the calls of one method.
type Plugin struct {
	Method
	// Origin names the code that the plugin comes from, for listings and errors.
	Origin string
	// Receiver says that the first of Params is the receiver, which the front end has checked for null.
	Receiver bool
	// Params, unless nil, and Result, unless Void, are checked against the method's declaration.
	Params []Param
	Result nodes.Type
	// Required says that the method has no ordinary body. Only its own name disables such a plugin.
	Required bool
	// Throws says that the plugin falls back on the ordinary call only where that call cannot return.
	Throws bool
	// Available, if set, says whether the plugin suits a CPU.
	Available func(Target) bool
	// Build builds a call and pushes its result, or returns false before it has built anything.
	Build func(*Call) bool
}

// NotInstalledError is the failure of a method that exists only as an intrinsic, when it is called
// without its plugin. The Go body of such an intrinsic panics with it.
type NotInstalledError struct{ Name string }

func (e *NotInstalledError) Error() string { return "intrinsic not installed: " + e.Name }

// NotInstalled returns a NotInstalledError.
func NotInstalled(name string) error { return &NotInstalledError{name} }
