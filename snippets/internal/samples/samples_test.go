package samples

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/proptest"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/node"
)

func newTester(t testing.TB) proptest.Tester {
	t.Helper()
	c, err := goblet.NewCompiler(goblet.WithChecks())
	if err != nil {
		t.Fatal(err)
	}
	return proptest.Tester{Compiler: c}
}

func TestSnippetsKeepGosMeaning(t *testing.T) {
	tester := newTester(t)
	for s, functions := range map[*snippets.Snippet][]any{
		arithmeticSnippet: {arithmetic[int8], arithmetic[uint8], arithmetic[int32], arithmetic[uint64]},
		divisionSnippet:   {division[int8], division[uint16], division[int32], division[uint32], division[int], division[uint]},
		shiftsSnippet: {
			shifts[int8, uint64], shifts[uint8, int32], shifts[int32, uint8], shifts[uint32, int], shifts[int64, int8], shifts[uint64, uint],
		},
		comparisonsSnippet: {comparisons[int8], comparisons[uint16], comparisons[uint64], comparisons[float32], comparisons[float64]},
		conversionSnippet: {
			conversion[int64, uint8], conversion[uint64, int8], conversion[uint8, int64], conversion[float32, float64],
			conversion[float32, uint64], conversion[float64, uint64], conversion[float32, uint32], conversion[float64, int8],
		},
		floatsSnippet:    {floats[float32], floats[float64]},
		librarySnippet:   {library},
		controlSnippet:   {control},
		swappingSnippet:  {swapping},
		mixSnippet:       {mix},
		slicingSnippet:   {slicing[int16], slicing[float64]},
		powerSnippet:     {power},
		firstOverSnippet: {firstOver},
		hintedSnippet:    {hinted},
		vectorsSnippet:   {vectors},
		viewsSnippet:     {views},

		bitIntrinsicsSnippet:    {bitIntrinsics[int8], bitIntrinsics[uint16], bitIntrinsics[int32], bitIntrinsics[int64], bitIntrinsics[uint64]},
		signedIntrinsicsSnippet: {signedIntrinsics[int8], signedIntrinsics[int32], signedIntrinsics[int64]},
		floatIntrinsicsSnippet:  {floatIntrinsics[float32], floatIntrinsics[float64]},
		lineLengthSnippet:       {lineLength},
	} {
		for _, f := range functions {
			if err := tester.CheckSnippet(s, proptest.GoFunction{Func: f}); err != nil {
				t.Errorf("%T: %v", f, err)
			}
		}
	}
}

// Go defines the conversion of a float only if the integer type can hold it.
func TestFloatsConvertToIntegersInRange(t *testing.T) {
	for width, f := range map[int]any{
		7: conversion[int8, float64], 16: conversion[uint16, float64], 31: conversion[int32, float64],
		32: conversion[uint32, float64], 64: conversion[uint64, float64],
	} {
		inputs := func(r *rand.Rand) []any { return []any{math.Ldexp(r.Float64(), width)} }
		if err := newTester(t).CheckSnippet(conversionSnippet, proptest.GoFunction{Func: f, Inputs: inputs}); err != nil {
			t.Errorf("%T: %v", f, err)
		}
	}
}

func TestCheckSnippetFindsDifferences(t *testing.T) {
	for want, test := range map[string]struct {
		s *snippets.Snippet
		f any
	}{
		"but Go gives (":   {swappingSnippet, func(a, b uint16) uint16 { return max(swapping(a, b), 1) }},
		"gives a panic":    {divisionSnippet, func(x, y int8) (int8, int8) { return division(x, node.Select(y == 0, 1, y)) }},
		"and leaves":       {slicingSnippet, func(s []int8, low, high int32, _ []bool) int8 { return slicing(s, low, high, nil) }},
		"has 2 parameters": {swappingSnippet, math.Abs},
	} {
		err := newTester(t).CheckSnippet(test.s, proptest.GoFunction{Func: test.f})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
