package generate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"
)

// load type-checks a package and its imports from source, as if no file had been generated yet.
// Nothing is compiled, so the imports need not build.
func load(folder string) (*packages.Package, error) {
	root, err := os.Stat(folder)
	if err != nil {
		return nil, err
	}
	loaded, err := packages.Load(&packages.Config{
		Dir:  folder,
		Env:  append(os.Environ(), "CGO_ENABLED=0"),
		Mode: packages.LoadAllSyntax,
		ParseFile: func(fset *token.FileSet, name string, source []byte) (*ast.File, error) {
			if filepath.Base(name) == FileName {
				return parser.ParseFile(fset, name, source, parser.PackageClauseOnly)
			}
			file, err := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return file, err
			}
			parent, err := os.Stat(filepath.Dir(name))
			if err == nil && !os.SameFile(parent, root) {
				dropBodies(file)
			}
			return file, err
		},
	}, ".")
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", folder, err)
	}
	if len(loaded) != 1 {
		return nil, fmt.Errorf("%s holds no Go package", folder)
	}
	var fatal []error
	for _, err := range loaded[0].Errors {
		if err.Kind != packages.TypeError {
			fatal = append(fatal, err)
		}
	}
	return loaded[0], errors.Join(fatal...)
}

// dropBodies spares the type checker the code of imported packages.
func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			decl.Body = nil
		}
	}
}
