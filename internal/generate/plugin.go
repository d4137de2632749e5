package generate

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A pluginWriter writes the plugin for one directive.
type pluginWriter struct {
	*generator
	intrinsic
	f *function

	params     []string // the plugins.Param of each of the call's arguments
	result     string   // the nodes.Type of its result, if known
	statements []string // of Build
}

func (w *pluginWriter) plugin() string {
	if w.f.role == building {
		w.callBuildingFunction()
	} else {
		w.callSnippet()
	}
	if w.receiver && len(w.params) == 0 {
		w.errorf(w.pos, "%s has no parameter for the receiver", w.f.object.Name())
	}
	plugins := func(name string) string { return w.imports.goblet(pluginsPath, name) }
	var out strings.Builder
	field := func(present bool, format string, args ...any) {
		if present {
			fmt.Fprintf(&out, format+",\n", args...)
		}
	}
	field(true, "Method: %s{Owner: %q, Name: %q, Signature: %q}", plugins("Method"), w.owner, w.name, w.intrinsic.signature)
	field(true, "Origin: %q", w.origin(w.f))
	field(w.receiver, "Receiver: true")
	field(len(w.params) > 0, "Params: []%s{%s}", plugins("Param"), strings.Join(w.params, ", "))
	field(w.result != "", "Result: %s", w.result)
	field(w.required, "Required: true")
	field(w.throws, "Throws: true")
	conditions := w.conditions()
	field(len(conditions) > 0, "Available: func(target %s) bool {\nreturn %s\n}", plugins("Target"), strings.Join(conditions, " && "))
	field(true, "Build: func(call *%s) bool {\n%s\n}", plugins("Call"), strings.Join(w.statements, "\n"))
	return plugins("Plugin") + "{\n" + out.String() + "}"
}

// conditions returns what the plugin asks of the target.
func (w *pluginWriter) conditions() (all []string) {
	for _, feature := range w.features {
		all = append(all, fmt.Sprintf("target.HasFeature(%q)", feature))
	}
	if params := w.f.signature().Params(); w.native && w.f.role == nodeOp && params.Len() > 0 {
		all = append(all, fmt.Sprintf("target.Supports(%s, %s)", w.f.op, w.graphType(params.At(0).Type())))
	} else if w.native {
		w.errorf(w.pos, "only a %snode with operands can be native", directivePrefix)
	}
	return all
}

func (w *pluginWriter) statement(format string, args ...any) {
	w.statements = append(w.statements, fmt.Sprintf(format, args...))
}

// goType spells a scalar type with the directive's type arguments put in.
func (w *pluginWriter) goType(t types.Type) string {
	return cmp.Or(w.typeArgs[scalarName(t)], scalarName(t))
}

func (w *pluginWriter) graphType(t types.Type) string {
	return w.imports.goblet(nodesPath, cmp.Or(graphTypes[w.goType(t)], "Ref"))
}

// argument declares the call's next argument and returns its index.
func (w *pluginWriter) argument(format string, args ...any) int {
	w.params = append(w.params, fmt.Sprintf(format, args...))
	return len(w.params) - 1
}

// constant declares an argument that must be constant, and returns the variable that holds its value.
func (w *pluginWriter) constant(t types.Type) string {
	index := w.argument("{Type: %s}", w.graphType(t))
	name := fmt.Sprintf("arg%d", index)
	w.statement("%s, ok := %s[%s](call, %d)\nif !ok {\nreturn false\n}", name, w.imports.goblet(pluginsPath, "Constant"), w.goType(t), index)
	return name
}

// callSnippet writes a plugin that inlines a snippet or constructs a node.
func (w *pluginWriter) callSnippet() {
	snippets := func(name string) string { return w.imports.goblet(snippetsPath, name) }
	args := []string{w.f.variable()}
	for parameter := range w.f.signature().TypeParams().TypeParams() {
		args = append(args, fmt.Sprintf("%s[%s]()", snippets("Type"), w.goType(parameter)))
	}
	var operands []string
	for parameter := range w.f.signature().Params().Variables() {
		t := parameter.Type()
		switch slice, isSlice := t.Underlying().(*types.Slice); {
		case isNamed(t, nodePath, "Width"):
			args = append(args, snippets("Const")+"(call.Target().VectorBytes())")
		case isSlice:
			index := w.argument("{Type: %s, Element: %s}", w.imports.goblet(nodesPath, "Ref"), w.graphType(slice.Elem()))
			args = append(args, fmt.Sprintf("call.Array(%d).Arg()", index))
		case scalarName(t) == "":
			w.errorf(parameter.Pos(), "a call cannot supply an argument of type %s", w.describe(t))
		case w.f.isConstant(parameter):
			args = append(args, fmt.Sprintf("%s(%s)", snippets("Const"), w.constant(t)))
		default:
			operands = append(operands, fmt.Sprintf("call.Arg(%d)", w.argument("{Type: %s}", w.graphType(t))))
			args = append(args, fmt.Sprintf("%s(%s)", snippets("Value"), operands[len(operands)-1]))
		}
	}
	results := w.valueResults()
	inline := fmt.Sprintf("call.Inline(%s)", list(args))
	if w.fallback {
		inline = fmt.Sprintf("call.Try(%s)", list(args))
	}
	switch {
	case len(results) == 0:
		w.statement("%s", inline)
	case w.f.role == nodeOp:
		w.push(results[0], fmt.Sprintf("call.Node(%s, %s, %s)", w.f.op, w.graphType(results[0]), strings.Join(operands, ", ")))
	default:
		w.statement("results := %s", inline)
		w.push(results[0], "results[0]")
	}
	w.statement("return true")
}

// list joins arguments, a line each if they are many.
func list(args []string) string {
	if len(args) <= 3 {
		return strings.Join(args, ", ")
	}
	return strings.Join(args, ",\n") + ",\n"
}

// valueResults returns the types of a snippet's results, apart from the one that asks for the fallback.
func (w *pluginWriter) valueResults() (results []types.Type) {
	for result := range w.f.signature().Results().Variables() {
		results = append(results, result.Type())
	}
	if last := len(results) - 1; w.fallback {
		if last < 0 || basicName(results[last]) != "bool" || w.f.role == nodeOp {
			w.errorf(w.pos, "fallback needs a snippet whose last result is a bool")
			return nil
		}
		results = results[:last]
	}
	if len(results) > 1 || len(results) == 1 && scalarName(results[0]) == "" {
		w.errorf(w.f.decl.Type.Results.Pos(), "an intrinsic returns one scalar or nothing")
		return nil
	}
	return results
}

func (w *pluginWriter) push(t types.Type, value string) {
	w.result = w.graphType(t)
	if strings.HasPrefix(w.goType(t), "uint") {
		w.statement("call.PushUnsigned(%s)", value)
	} else {
		w.statement("call.Push(%s)", value)
	}
}

// callBuildingFunction writes a plugin that hands the unpacked call to a Go function.
func (w *pluginWriter) callBuildingFunction() {
	if w.fallback || w.f.signature().TypeParams().Len() > 0 {
		w.errorf(w.pos, "a function that builds nodes has no type parameters, and falls back with Call.Require")
	}
	var args []string
	for parameter := range w.f.signature().Params().Variables() {
		switch t := parameter.Type(); {
		case injected(t) != "":
			args = append(args, injected(t))
		case isNamed(t, nodesPath, "ID"):
			args = append(args, fmt.Sprintf("call.Args[%d]", w.argument("{}")))
		case isScalar(t):
			value := w.constant(t)
			if named, ok := types.Unalias(t).(*types.Named); ok {
				value = fmt.Sprintf("%s(%s)", w.imports.qualify(named.Obj().Pkg(), named.Obj().Name()), value)
			}
			args = append(args, value)
		default:
			w.errorf(parameter.Pos(), "a parameter of type %s is neither a nodes.ID, a constant nor injected context", w.describe(t))
		}
	}
	call := fmt.Sprintf("%s(%s)", w.f.object.Name(), strings.Join(args, ", "))
	results := slices.Collect(w.f.signature().Results().Variables())
	pushes := len(results) > 0 && isNamed(results[0].Type(), nodesPath, "ID")
	decides := len(results) > 0 && types.Identical(results[len(results)-1].Type(), types.Typ[types.Bool])
	switch {
	case len(results) == 0:
		w.statement("%s\nreturn true", call)
	case len(results) == 1 && decides:
		w.statement("return %s", call)
	case len(results) == 1 && pushes:
		w.statement("call.Push(%s)\nreturn true", call)
	case len(results) == 2 && pushes && decides:
		w.statement("result, applies := %s\nif applies {\ncall.Push(result)\n}\nreturn applies", call)
	default:
		w.errorf(w.f.decl.Type.Results.Pos(), "a function that builds nodes returns a nodes.ID, a bool, both or nothing")
	}
}
