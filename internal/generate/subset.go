package generate

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/dominikbraun/graph"
	"golang.org/x/tools/go/types/typeutil"
)

// A subsetChecker refuses what a graph cannot express. It reads syntax, where every construct has a position.
type subsetChecker struct {
	*generator
	calls   graph.Graph[string, string]
	queue   []*function
	current *function
}

// checkSubset checks every marked function, and makes snippets of the plain functions that snippets call.
func (g *generator) checkSubset() {
	c := &subsetChecker{generator: g, calls: graph.New(graph.StringHash, graph.Directed(), graph.PreventCycles())}
	for _, f := range g.local {
		_ = c.calls.AddVertex(f.object.Name()) // only init and _ repeat, and nothing calls them
		if f.role != plain {
			c.queue = append(c.queue, f)
		}
	}
	for len(c.queue) > 0 {
		c.current, c.queue = c.queue[0], c.queue[1:]
		c.checkFunction(c.current)
	}
}

func (c *subsetChecker) checkFunction(f *function) {
	if c.reportTypeErrors(f.decl.Type) || f.role == building {
		return
	}
	if taken := c.pkg.Types.Scope().Lookup(f.variable()); taken != nil {
		c.errorf(taken.Pos(), "%s is the name of the generated snippet of %s", taken.Name(), f.object.Name())
	}
	c.checkSignature(f)
	switch {
	case f.role == nodeOp:
		if !allScalars(f.signature().Params()) || !allScalars(f.signature().Results()) || f.signature().Results().Len() != 1 {
			c.errorf(f.decl.Name.Pos(), "a node takes scalars and returns one")
		}
	case f.decl.Body == nil:
		c.errorf(f.decl.Name.Pos(), "snippet %s has no Go body", f.object.Name())
	case !c.reportTypeErrors(f.decl.Body):
		ast.Inspect(f.decl.Body, c.visit)
	}
}

func (c *subsetChecker) checkSignature(f *function) {
	if f.signature().Variadic() {
		c.refuse(f.decl.Name.Pos(), "a variadic function")
	}
	for parameter := range f.signature().TypeParams().TypeParams() {
		if len(typeSet(parameter.Constraint())) == 0 {
			c.errorf(parameter.Obj().Pos(), "type parameter %s must allow only boolean and numeric types", parameter)
		}
	}
	for parameter := range f.signature().Params().Variables() {
		c.checkType(parameter.Pos(), parameter.Type())
	}
	for result := range f.signature().Results().Variables() {
		if c.checkType(result.Pos(), result.Type()) && typeName(result.Type()) == "func" {
			c.refuse(result.Pos(), "returning a function")
		}
	}
}

func (c *subsetChecker) refuse(pos token.Pos, what string) bool {
	c.errorf(pos, "%s is outside the snippet subset", what)
	return false
}

func (c *subsetChecker) checkType(pos token.Pos, t types.Type) bool {
	return typeName(t) != "" || c.refuse(pos, "type "+c.describe(t))
}

// visit checks one piece of syntax and reports whether its parts still need checking.
func (c *subsetChecker) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.GoStmt:
		return c.refuse(n.Pos(), "a go statement")
	case *ast.DeferStmt:
		return c.refuse(n.Pos(), "defer")
	case *ast.SelectStmt, *ast.SendStmt:
		return c.refuse(n.Pos(), "a channel operation")
	case *ast.BranchStmt:
		return n.Tok == token.GOTO && c.refuse(n.Pos(), "goto")
	case *ast.RangeStmt:
		return typeName(c.pkg.TypesInfo.TypeOf(n.X)) != "func" || c.refuse(n.X.Pos(), "ranging over a function")
	case ast.Expr:
		return c.visitExpr(n)
	}
	return true
}

func (c *subsetChecker) visitExpr(expr ast.Expr) bool {
	facts := c.pkg.TypesInfo.Types[expr]
	if facts.IsType() || facts.IsNil() {
		return false
	}
	if facts.Value != nil {
		c.checkType(expr.Pos(), facts.Type)
		return false
	}
	switch expr := expr.(type) {
	case *ast.CallExpr:
		c.visitCall(expr)
		return false
	case *ast.FuncLit:
		return c.refuse(expr.Pos(), "a function literal")
	case *ast.CompositeLit:
		return c.refuse(expr.Pos(), "a composite literal")
	case *ast.SelectorExpr:
		return c.visitName(expr.Sel)
	case *ast.Ident:
		return c.visitName(expr)
	case *ast.SliceExpr:
		if expr.Slice3 {
			return c.refuse(expr.Pos(), "a slice's capacity")
		}
	}
	return facts.Type == nil || c.checkType(expr.Pos(), facts.Type)
}

func (c *subsetChecker) visitName(name *ast.Ident) bool {
	switch object := c.pkg.TypesInfo.ObjectOf(name).(type) {
	case *types.Func:
		return c.refuse(name.Pos(), "using "+name.Name+" as a value")
	case *types.Var:
		if object.Kind() == types.PackageVar || object.Kind() == types.FieldVar {
			return c.refuse(name.Pos(), "the global variable or field "+name.Name)
		}
		c.checkType(name.Pos(), object.Type())
	}
	return false
}

func (c *subsetChecker) visitCall(call *ast.CallExpr) {
	switch callee := typeutil.Callee(c.pkg.TypesInfo, call).(type) {
	case *types.Builtin:
		switch callee.Name() {
		case "len", "min", "max", "Sizeof":
		case "panic":
			if c.pkg.TypesInfo.Types[call.Args[0]].Value == nil {
				c.refuse(call.Pos(), "a panic whose value is not a constant")
			}
			return
		default:
			c.refuse(call.Pos(), "the built-in "+callee.Name())
			return
		}
	case *types.Func:
		if !c.checkCallee(call.Pos(), callee.Origin()) {
			return
		}
		if callee.Signature().Recv() != nil {
			ast.Inspect(ast.Unparen(call.Fun).(*ast.SelectorExpr).X, c.visit)
		}
	default:
		ast.Inspect(call.Fun, c.visit)
		if facts := c.pkg.TypesInfo.Types[call.Fun]; facts.IsType() {
			c.checkType(call.Pos(), facts.Type)
		}
	}
	for _, argument := range call.Args {
		ast.Inspect(argument, c.visit)
	}
}

func (c *subsetChecker) checkCallee(pos token.Pos, object *types.Func) bool {
	if primitive(object) != "" {
		return true
	}
	callee, isLocal := c.functions[object], object.Pkg() == c.pkg.Types
	if callee == nil || callee.role == building || callee.role == plain && !isLocal {
		c.errorf(pos, "%s is neither a snippet nor a node intrinsic", object.FullName())
		return false
	}
	if callee.role == plain {
		callee.role = snippet
		c.queue = append(c.queue, callee)
	}
	if isLocal && errors.Is(c.calls.AddEdge(c.current.object.Name(), object.Name()), graph.ErrEdgeCreatesCycle) {
		return c.refuse(pos, "recursion through "+object.Name())
	}
	return true
}
