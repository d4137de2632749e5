package generate

import (
	"go/types"
	"slices"
)

// graphTypes gives the nodes.Type of each boolean or numeric Go type that snippets have.
var graphTypes = map[string]string{
	"bool": "Bool",
	"int8": "I8", "int16": "I16", "int32": "I32", "int64": "I64", "int": "I64",
	"uint8": "I8", "uint16": "I16", "uint32": "I32", "uint64": "I64", "uint": "I64", "uintptr": "I64",
	"float32": "F32", "float64": "F64",
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

func isPointerTo(t types.Type, path, name string) bool {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	return ok && isNamed(pointer.Elem(), path, name)
}

// basicName returns the predeclared name of a boolean or numeric type, or "".
func basicName(t types.Type) string {
	basic, ok := types.Default(t).Underlying().(*types.Basic)
	if !ok {
		return ""
	}
	if name := types.Typ[basic.Kind()].Name(); graphTypes[name] != "" { // byte becomes uint8
		return name
	}
	return ""
}

// typeSet returns the types that a constraint allows, in the order written, or nil if any is not a scalar.
func typeSet(constraint types.Type) (names []string) {
	switch t := constraint.Underlying().(type) {
	case *types.Union:
		for term := range t.Terms() {
			allowed := typeSet(term.Type())
			if allowed == nil {
				return nil
			}
			names = append(names, slices.DeleteFunc(allowed, func(name string) bool { return slices.Contains(names, name) })...)
		}
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if allowed := typeSet(embedded); names == nil {
				names = allowed
			} else if allowed != nil {
				names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(allowed, name) })
			}
		}
	default:
		if name := basicName(t); name != "" {
			names = []string{name}
		}
	}
	return names
}

func isScalar(t types.Type) bool { return scalarName(t) != "" && !isNamed(t, nodePath, "Ref") }

// scalarName spells a type that one scalar node holds, or returns "".
func scalarName(t types.Type) string {
	if parameter, ok := types.Unalias(t).(*types.TypeParam); ok {
		if len(typeSet(parameter.Constraint())) == 0 {
			return ""
		}
		return parameter.Obj().Name()
	}
	if isNamed(t, nodePath, "Ref") {
		return "ref"
	}
	return basicName(t)
}

// typeName spells a type as templates do, or returns "" for one outside the subset.
func typeName(t types.Type) string {
	if name := scalarName(t); name != "" {
		return name
	}
	for _, generic := range []string{"Vector", "Mask"} {
		if isNamed(t, nodePath, generic) {
			return prefixed(generic+".", types.Unalias(t).(*types.Named).TypeArgs().At(0))
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return prefixed("[]", t.Elem())
	case *types.Signature:
		if !t.Variadic() && t.Results().Len() <= 1 && allScalars(t.Params()) && allScalars(t.Results()) {
			return "func"
		}
	}
	return ""
}

func prefixed(prefix string, element types.Type) string {
	if !isScalar(element) {
		return ""
	}
	return prefix + scalarName(element)
}

func allScalars(tuple *types.Tuple) bool {
	return !slices.ContainsFunc(slices.Collect(tuple.Variables()), func(v *types.Var) bool { return scalarName(v.Type()) == "" })
}

// describe spells a type for a message.
func (g *generator) describe(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == g.pkg.Types {
			return ""
		}
		return pkg.Name()
	})
}
