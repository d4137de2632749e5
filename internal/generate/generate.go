// Package generate turns the //goblet: directives of a Go package into snippets and invocation plugins.
//
// It imports no package of goblet, so that it builds while every generated file is missing.
package generate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
)

// FileName is the name of the generated file.
const FileName = "goblet_gen.go"

const (
	modulePath   = "github.com/goblet-jit/goblet"
	nodesPath    = modulePath + "/nodes"
	pluginsPath  = modulePath + "/plugins"
	snippetsPath = modulePath + "/snippets"
	nodePath     = snippetsPath + "/node"
)

// A generator holds what is known about one package.
type generator struct {
	pkg       *packages.Package
	functions map[*types.Func]*function // those of imported packages too
	local     []*function               // in source order
	mistakes  scanner.ErrorList
	imports   imports
}

// Package returns the generated file for the package in a folder.
// The error lists every mistake found, a line each, as file:line:column: message.
func Package(folder string) ([]byte, error) {
	pkg, err := load(folder)
	if err != nil {
		return nil, err
	}
	g := &generator{pkg: pkg, functions: map[*types.Func]*function{}, imports: newImports(pkg.Types)}
	// Each step relies on the ones before it having found no mistake.
	for _, step := range []func(){g.readDirectives, g.checkSubset, g.translateSnippets, g.buildPlugins} {
		if step(); len(g.mistakes) > 0 {
			return nil, g.report()
		}
	}
	return g.file()
}

func (g *generator) errorf(pos token.Pos, format string, args ...any) {
	g.mistakes.Add(g.pkg.Fset.Position(pos), fmt.Sprintf(format, args...))
}

func (g *generator) report() error {
	g.mistakes.RemoveMultiples()
	var lines strings.Builder
	scanner.PrintError(&lines, g.mistakes)
	return errors.New(strings.TrimSpace(lines.String()))
}

// reportTypeErrors passes on the type errors within a piece of syntax. Those elsewhere are
// expected, since the package's own generated file is left out.
func (g *generator) reportTypeErrors(within ast.Node) (found bool) {
	for _, err := range g.pkg.TypeErrors {
		if within.Pos() <= err.Pos && err.Pos < within.End() {
			g.errorf(err.Pos, "%s", err.Msg)
			found = true
		}
	}
	return found
}
