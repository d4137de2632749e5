package crc32c

import (
	"errors"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/proptest"
)

func compiler(t *testing.T, option goblet.Option) *goblet.Compiler {
	c, err := goblet.NewCompiler(Extension(), goblet.WithChecks(), option)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWithAndWithoutTheInstruction(t *testing.T) {
	for _, disabled := range [][]string{nil, {"sse4.2", "crc32"}} {
		tester := proptest.Tester{Compiler: compiler(t, goblet.Disable(disabled...))}
		step := tester.Compiler.Plugins().Lookup(plugins.Method{Owner: "Checksum", Name: "step", Signature: "(II)I"})
		if err := errors.Join(
			tester.CheckRules(Rules()...),
			tester.CheckSnippet(bitwiseSnippet, proptest.GoFunction{Func: Step}),
			tester.CheckSnippet(SumSnippet, proptest.GoFunction{Func: Sum}),
			tester.CheckPlugin(step, proptest.GoFunction{Func: Step}),
		); err != nil {
			t.Error(err)
		}
	}
}

func TestBothBackEndsUseTheInstruction(t *testing.T) {
	for _, arch := range []abi.Arch{abi.AMD64, abi.ARM64} {
		c, types := compiler(t, goblet.WithTarget(arch)), []nodes.Type{nodes.I32, nodes.I32}
		g, err := c.Build("step", nodes.Signature{Params: types, Results: types[:1]}, func(b *nodes.Builder) {
			b.Return(b.Op(Op, b.Param(0), b.Param(1)))
		})
		if err != nil {
			t.Fatal(err)
		}
		if code, err := c.Listing(t.Context(), g); err != nil || !strings.Contains(code.Lines.String(), "crc32") {
			t.Errorf("%v: error %v, code:\n%v", arch, err, code.Lines)
		}
	}
}
