package amd64_test

import (
	"testing"

	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/lir/codegen/codegentest"
)

func TestAgreesWithTheEvaluator(t *testing.T) {
	for name, level := range map[string]amd64.Features{
		"baseline": amd64.Baseline, "nehalem": amd64.Nehalem, "haswell": amd64.Haswell,
		"icelake": amd64.IceLake, "avx2-alone": amd64.SSE42 | amd64.AVX2,
	} {
		t.Run(name, func(t *testing.T) {
			check := codegentest.Run
			if level&^amd64.HostFeatures() != 0 {
				check = codegentest.Compile
			}
			t.Log("this CPU is", amd64.HostFeatures())
			check(t, amd64.NewTarget(level))
		})
	}
}
