package java_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/java"
)

func TestObjectsAreAllocatedOnlyWhereTheyEscape(t *testing.T) {
	classes, r := optimizingRuntime(t, "escape", java.TierAuto)
	output, err := exec.Command("java", "-Xint", "-cp", classes, "Escapes").Output()
	if err != nil {
		t.Fatalf("java: %v", err)
	}
	methods, want := []string{"carried", "cyclic", "locked", "boxed", "array"}, strings.Fields(string(output))
	for i, method := range methods {
		call := func(rare int32, want string) {
			if got, err := r.Call(t.Context(), "Escapes", method, rare); err != nil || fmt.Sprint(got) != want {
				t.Errorf("%s(%d) = %v, %v; want %s", method, rare, got, err, want)
			}
		}
		for range 500 {
			call(-1, want[i])
		}
		warm := r.Stats()
		call(-1, want[i])
		if allocated := r.Stats().Allocated - warm.Allocated; allocated > 0 {
			t.Errorf("%s allocates %d bytes once it is optimized", method, allocated)
		}
		// The rare path was pruned, so its objects come back through a deoptimization.
		call(95, want[len(methods)+i])
		if r.Stats().Deoptimizations == warm.Deoptimizations {
			t.Errorf("%s did not deoptimize", method)
		}
	}
}
