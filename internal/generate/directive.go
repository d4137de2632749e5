package generate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const directivePrefix = "//goblet:"

// A role is what a Go function stands for in a graph.
type role int

const (
	plain    role = iota // nothing, unless a snippet calls it
	snippet              // its own body
	nodeOp               // one node
	building             // what it builds while a call is compiled
)

// A function is a declared Go function with what its directives say.
type function struct {
	decl       *ast.FuncDecl
	object     *types.Func
	role       role
	constants  []string // the names of its constant parameters
	unchecked  bool
	op         string // for a node, the Go expression of its op
	intrinsics []intrinsic

	code    string      // for a snippet, its template
	callees []*function // in the order in which the template names them
	plugins []string    // Go expressions
}

// A word is a part of a directive.
type word struct {
	text string
	pos  token.Pos
}

var wordPattern = regexp.MustCompile(`\S+`)

func words(comment *ast.Comment) []word {
	var all []word
	for _, span := range wordPattern.FindAllStringIndex(comment.Text, -1) {
		all = append(all, word{comment.Text[span[0]:span[1]], comment.Pos() + token.Pos(span[0])})
	}
	return all
}

func directives(doc *ast.CommentGroup) (found []*ast.Comment) {
	if doc == nil {
		return nil
	}
	for _, comment := range doc.List {
		if strings.HasPrefix(comment.Text, directivePrefix) {
			found = append(found, comment)
		}
	}
	return found
}

func (f *function) signature() *types.Signature { return f.object.Signature() }

// variable names the generated variable that holds the function's snippet.
func (f *function) variable() string { return f.object.Name() + "Snippet" }

func (f *function) parameter(name string) *types.Var {
	for parameter := range f.signature().Params().Variables() {
		if parameter.Name() == name {
			return parameter
		}
	}
	return nil
}

// isConstant reports whether a parameter is fixed when the snippet is specialized.
func (f *function) isConstant(parameter *types.Var) bool {
	_, isFunc := parameter.Type().Underlying().(*types.Signature)
	return isFunc || slices.Contains(f.constants, parameter.Name()) || isNamed(parameter.Type(), nodePath, "Width") ||
		isNamed(parameter.Type(), nodesPath, "Location") || isNamed(parameter.Type(), nodesPath, "Reason")
}

// readDirectives finds every function that a snippet could call, and the role of each.
func (g *generator) readDirectives() {
	for pkg := range packages.Postorder([]*packages.Package{g.pkg}) {
		for _, file := range pkg.Syntax {
			g.readFile(pkg, file)
		}
	}
	if !slices.ContainsFunc(g.local, func(f *function) bool { return f.role != plain }) && len(g.mistakes) == 0 {
		g.errorf(g.pkg.Syntax[0].Package, "package %s has no %s directive", g.pkg.Name, directivePrefix)
	}
}

func (g *generator) readFile(pkg *packages.Package, file *ast.File) {
	for _, spec := range file.Imports {
		if imported := pkg.Imports[strings.Trim(spec.Path.Value, "\"`")]; pkg == g.pkg && (imported == nil || imported.Name == "") {
			g.errorf(spec.Path.Pos(), "cannot find the package %s", spec.Path.Value)
		}
	}
	documents := map[*ast.CommentGroup]bool{}
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.FuncDecl)
		if !ok || decl.Recv != nil {
			continue
		}
		documents[decl.Doc] = true
		object, ok := pkg.TypesInfo.Defs[decl.Name].(*types.Func)
		if !ok {
			continue
		}
		f := &function{decl: decl, object: object}
		g.functions[object] = f
		if pkg == g.pkg {
			g.local = append(g.local, f)
			g.readFunction(f)
		} else if slices.ContainsFunc(directives(decl.Doc), declaresSnippet) {
			f.role = snippet
		}
	}
	for _, group := range file.Comments {
		if stray := directives(group); pkg == g.pkg && !documents[group] && len(stray) > 0 {
			g.errorf(stray[0].Pos(), "a directive must be in the comment directly above a function that is not a method")
		}
	}
}

func declaresSnippet(comment *ast.Comment) bool {
	verb := words(comment)[0].text
	return verb == directivePrefix+"snippet" || verb == directivePrefix+"node"
}

func (g *generator) readFunction(f *function) {
	for _, comment := range directives(f.decl.Doc) {
		all := words(comment)
		verb, options := all[0], all[1:]
		if declaresSnippet(comment) && f.role != plain {
			g.errorf(verb.pos, "%s is already a snippet or a node", f.object.Name())
			continue
		}
		switch strings.TrimPrefix(verb.text, directivePrefix) {
		case "snippet":
			g.readSnippet(f, options)
		case "node":
			g.readNode(f, verb, options)
		case "intrinsic":
			g.readIntrinsic(f, verb, options)
		default:
			g.errorf(verb.pos, "unknown directive %s: want snippet, node or intrinsic", verb.text)
		}
	}
	if f.role == plain && len(f.intrinsics) > 0 {
		f.role = snippet
		if slices.ContainsFunc(slices.Collect(f.signature().Params().Variables()), isBuildingParameter) {
			f.role = building
		}
	}
}

func (g *generator) readSnippet(f *function, options []word) {
	f.role = snippet
	for _, option := range options {
		names, isConst := strings.CutPrefix(option.text, "const=")
		switch {
		case option.text == "unchecked":
			f.unchecked = true
		case isConst:
			for name := range strings.SplitSeq(names, ",") {
				if parameter := f.parameter(name); parameter == nil || !isScalar(parameter.Type()) {
					g.errorf(option.pos, "%s has no boolean or numeric parameter %q", f.object.Name(), name)
				}
				f.constants = append(f.constants, name)
			}
		default:
			g.errorf(option.pos, "unknown option %q: want const=NAME,… or unchecked", option.text)
		}
	}
}

func (g *generator) readNode(f *function, verb word, options []word) {
	f.role = nodeOp
	if len(options) != 1 {
		g.errorf(verb.pos, "want %s OP, where OP names a nodes.Op", verb.text)
		return
	}
	object := g.lookUp(options[0].text, f.decl.Pos())
	if _, isType := object.(*types.TypeName); object == nil || isType || !isNamed(object.Type(), nodesPath, "Op") {
		g.errorf(options[0].pos, "%s is not a constant or variable of type nodes.Op", options[0].text)
		return
	}
	f.op = g.imports.qualify(object.Pkg(), object.Name())
}

// lookUp resolves a name such as Op or nodes.Add as code at a position would. The package nodes need
// not be imported there, since a file cannot import a package that only its comments use.
func (g *generator) lookUp(name string, at token.Pos) types.Object {
	expr, _ := parser.ParseExpr(name)
	scope := g.pkg.Types.Scope().Innermost(at)
	switch expr := expr.(type) {
	case *ast.Ident:
		_, object := scope.LookupParent(expr.Name, at)
		return object
	case *ast.SelectorExpr:
		qualifier := types.ExprString(expr.X)
		if _, object := scope.LookupParent(qualifier, at); object != nil {
			if imported, ok := object.(*types.PkgName); ok {
				return imported.Imported().Scope().Lookup(expr.Sel.Name)
			}
		}
		for pkg := range packages.Postorder([]*packages.Package{g.pkg}) {
			if pkg.PkgPath == nodesPath && qualifier == pkg.Name {
				return pkg.Types.Scope().Lookup(expr.Sel.Name)
			}
		}
	}
	return nil
}
