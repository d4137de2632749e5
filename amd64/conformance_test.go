package amd64_test

import (
	"testing"

	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/lir/codegen/codegentest"
)

func TestAgreesWithTheEvaluator(t *testing.T) {
	for name, level := range map[string]amd64.Features{
		"baseline": amd64.Baseline, "nehalem": amd64.Nehalem, "haswell": amd64.Haswell,
		"avx2-alone": amd64.SSE42 | amd64.AVX2,
	} {
		t.Run(name, func(t *testing.T) { codegentest.Run(t, amd64.NewTarget(level&amd64.HostFeatures())) })
	}
}
