package generate

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// An intrinsic is one //goblet:intrinsic directive.
type intrinsic struct {
	pos                    token.Pos
	owner, name, signature string

	receiver bool // the first argument is the receiver
	required bool // the method has no ordinary body
	fallback bool // the last result says whether the others are valid
	throws   bool // a fallback that never returns
	native   bool // the target must have the node's op
	features []string
	typeArgs map[string]string
}

func (g *generator) readIntrinsic(f *function, verb word, options []word) {
	dot := -1
	if len(options) >= 2 {
		dot = strings.LastIndex(options[0].text, ".")
	}
	if dot <= 0 || dot == len(options[0].text)-1 {
		g.errorf(verb.pos, "want %s OWNER.NAME SIGNATURE [OPTION…]", verb.text)
		return
	}
	in := intrinsic{
		pos:   verb.pos,
		owner: options[0].text[:dot], name: options[0].text[dot+1:], signature: options[1].text,
		typeArgs: map[string]string{},
	}
	flags := map[string]*bool{
		"receiver": &in.receiver, "required": &in.required, "fallback": &in.fallback, "throws": &in.throws, "native": &in.native,
	}
	for _, option := range options[2:] {
		key, value, _ := strings.Cut(option.text, "=")
		switch allowed := allowedTypes(f, key); {
		case flags[option.text] != nil:
			*flags[option.text] = true
		case key == "needs" && value != "":
			in.features = strings.Split(value, ",")
		case allowed != nil && value != "":
			if in.typeArgs[key] = value; !slices.Contains(allowed, value) {
				g.errorf(option.pos, "%s must be one of %s", key, strings.Join(allowed, ", "))
			}
		default:
			g.errorf(option.pos, "unknown option %q: want receiver, required, fallback, throws, native, needs=FEATURE,… or a type argument", option.text)
		}
	}
	for parameter := range f.signature().TypeParams().TypeParams() {
		if in.typeArgs[parameter.Obj().Name()] == "" {
			g.errorf(verb.pos, "type parameter %s needs a type, as in %[1]s=int32", parameter)
		}
	}
	in.fallback = in.fallback || in.throws
	f.intrinsics = append(f.intrinsics, in)
}

// allowedTypes returns the type set of a function's type parameter, or nil if there is none of that name.
func allowedTypes(f *function, name string) []string {
	for parameter := range f.signature().TypeParams().TypeParams() {
		if parameter.Obj().Name() == name {
			return typeSet(parameter.Constraint())
		}
	}
	return nil
}

// isBuildingParameter reports whether a parameter marks its function as one that runs at compile time.
func isBuildingParameter(parameter *types.Var) bool {
	return injected(parameter.Type()) != "" || isNamed(parameter.Type(), nodesPath, "ID")
}

// injected returns the expression that supplies a context parameter, or "" for other parameters.
func injected(t types.Type) string {
	switch {
	case isPointerTo(t, pluginsPath, "Call"):
		return "call"
	case isPointerTo(t, nodesPath, "Builder"):
		return "call.Builder"
	case isNamed(t, pluginsPath, "Target"):
		return "call.Target()"
	}
	return ""
}

// buildPlugins writes the plugin of every intrinsic directive.
func (g *generator) buildPlugins() {
	declared := map[[3]string]token.Pos{}
	for _, f := range g.local {
		for _, in := range f.intrinsics {
			method := [3]string{in.owner, in.name, in.signature}
			if first, ok := declared[method]; ok {
				g.errorf(in.pos, "%s.%s %s already has a plugin, at %s", in.owner, in.name, in.signature, g.pkg.Fset.Position(first))
			}
			declared[method] = in.pos
			w := &pluginWriter{generator: g, f: f, intrinsic: in}
			f.plugins = append(f.plugins, w.plugin())
		}
	}
}
