//go:build (linux || darwin) && (amd64 || arm64)

package jit_test

import (
	"context"
	"sync"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

var compiler = sync.OnceValues(func() (*goblet.Compiler, error) { return goblet.NewCompiler(goblet.WithChecks()) })

func native(g *nodes.Graph, _ int) (jit.Body, error) {
	c, err := compiler()
	if err != nil {
		return jit.Body{}, err
	}
	return c.Generate(context.Background(), g)
}

func init() {
	engines["native"] = native
	for name, both := range map[string][2]engine{"even native": {native, evaluated}, "odd native": {evaluated, native}} {
		engines[name] = func(g *nodes.Graph, n int) (jit.Body, error) { return both[n%2](g, n) }
	}
}
