//go:build (linux || darwin) && amd64

package jit_test

import (
	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

func native(g *nodes.Graph, _ int) (jit.Body, error) {
	code, err := codegen.NewGenerator(amd64.NewTarget(amd64.HostFeatures())).Generate(g, codegen.Options{Check: true})
	return jit.Body{Text: code.Text, Info: code.Table, Signature: g.Signature, Callees: jit.Callees(g)}, err
}

func init() {
	engines["native"] = native
	for name, both := range map[string][2]engine{"even native": {native, evaluated}, "odd native": {evaluated, native}} {
		engines[name] = func(g *nodes.Graph, n int) (jit.Body, error) { return both[n%2](g, n) }
	}
}
