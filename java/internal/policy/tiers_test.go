package policy_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
)

func output(t *testing.T, command string, args ...string) string {
	t.Helper()
	out, err := exec.Command(command, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

// run calls a method of Tiers in a runtime of its own.
func run(t *testing.T, classes, method string, c java.Compilation) (string, java.Stats) {
	t.Helper()
	r, err := java.New(java.Options{ClassPath: []string{classes}, Compilation: c})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	result, err := r.Call(t.Context(), "Tiers", method)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(result), r.Stats()
}

func TestEveryWayOfCompilingAgreesWithHotSpot(t *testing.T) {
	classes := t.TempDir()
	output(t, "javac", "-J-XX:TieredStopAtLevel=1", "-d", classes, "testdata/Tiers.java")
	checks := []goblet.Option{goblet.WithChecks()}
	deoptimizes := func(s java.Stats) bool { return s.Deoptimizations > 0 && s.Optimizing.Methods < 400 }
	ways := []struct {
		name string
		java.Compilation
		did func(java.Stats) bool
	}{
		{"background", java.Compilation{}, func(s java.Stats) bool { return s.Bailouts == 0 }},
		{"sync", java.Compilation{Sync: true, Options: checks}, deoptimizes},
		{"evaluator", java.Compilation{Sync: true, Options: []goblet.Option{goblet.WithEvaluator()}}, deoptimizes},
		{"stress", java.Compilation{Sync: true, StressDeopt: true, Options: checks}, deoptimizes},
		{"calls", java.Compilation{Sync: true, DontInline: []string{"Tiers$Zoo.*"}}, deoptimizes},
		{"quick", java.Compilation{Tier: java.TierQuick}, func(s java.Stats) bool { return s.Optimizing.Methods == 0 }},
		{"optimizing", java.Compilation{Tier: java.TierOptimizing}, func(s java.Stats) bool { return s.Replacements == 0 }},
		{"only", java.Compilation{Sync: true, CompileOnly: []string{"Tiers.mix"}}, func(s java.Stats) bool { return s.Optimizing.Methods <= 1 }},
	}
	for line := range strings.Lines(output(t, "java", "-Xint", "-cp", classes, "Tiers")) {
		method, want, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, way := range ways {
			t.Run(method+"/"+way.name, func(t *testing.T) {
				got, stats := run(t, classes, method, way.Compilation)
				if got != want {
					t.Errorf("got %s, want %s", got, want)
				}
				if !way.did(stats) || way.name == "sync" && method != "recursion" && stats.Replacements == 0 {
					t.Errorf("unexpected statistics: %+v", stats)
				}
			})
		}
	}
}
