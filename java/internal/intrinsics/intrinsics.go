// Package intrinsics holds the invocation plugins for the JDK's arithmetic, arrays and strings.
//
// A plugin handles the arguments on which its method succeeds, and leaves the others, such as a null array
// or a bad range, to the method's own bytecode. So exceptions are the JDK's, whatever its release.
package intrinsics

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/strictmath"
	"github.com/goblet-jit/goblet/java/internal/vectorapi"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

// NewRegistry returns the plugins of this package and those that more adds.
func NewRegistry(target plugins.Target, disable []string, more ...func(*plugins.Registrar)) (*plugins.Registry, error) {
	config := plugins.Config{Target: target, Disable: disable, Declare: declare}
	return plugins.NewRegistry(config, append([]func(*plugins.Registrar){RegisterPlugins, strictmath.RegisterPlugins, vectorapi.RegisterPlugins}, more...)...)
}

// declare returns the types in a method's descriptor.
func declare(m plugins.Method, receiver bool) (params []plugins.Param, result nodes.Type, err error) {
	if !classfile.ValidMethodType(m.Signature) {
		return nil, nodes.Void, fmt.Errorf("%q is not a method descriptor", m.Signature)
	}
	params = make([]plugins.Param, 0, 6)
	if receiver {
		params = append(params, plugins.Param{Type: nodes.Ref})
	}
	for descriptor := range classfile.Parameters(m.Signature) {
		param := plugins.Param{Type: typeOf(descriptor[0])}
		if descriptor[0] == '[' && len(descriptor) == 2 {
			param.Element = max(typeOf(descriptor[1]), nodes.I8) // A boolean takes a byte.
		}
		params = append(params, param)
	}
	return params, typeOf(classfile.Result(m.Signature)[0]), nil
}

func typeOf(letter byte) nodes.Type {
	switch letter {
	case 'V':
		return nodes.Void
	case 'Z':
		return nodes.Bool
	case 'B':
		return nodes.I8
	case 'C', 'S':
		return nodes.I16
	case 'I':
		return nodes.I32
	case 'J':
		return nodes.I64
	case 'F':
		return nodes.F32
	case 'D':
		return nodes.F64
	}
	return nodes.Ref
}
