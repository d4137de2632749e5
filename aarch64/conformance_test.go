package aarch64_test

import (
	"testing"

	"github.com/goblet-jit/goblet/aarch64"
	"github.com/goblet-jit/goblet/lir/codegen/codegentest"
)

// On another architecture this only compiles. Package internal/emulated runs it under qemu.
func TestAgreesWithTheEvaluator(t *testing.T) {
	codegentest.Run(t, aarch64.NewTarget(aarch64.Baseline))
}
