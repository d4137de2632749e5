//go:build linux

package crosstest

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// programs are a sample of those that the Java tests compare with a real JVM: arithmetic, vectorized loops,
// deoptimization and string intrinsics.
var programs = []string{
	"cases/core/ConvertFloatSaturation", "cases/core/ReduceIntegerLanes",
	"cases/objects/EscapeRematerialize", "cases/strings/IndexOfCharEncodings",
}

const demoResult = "Demo.score(2027, -12345) = 81"

func TestOtherProcessors(t *testing.T) {
	var sources []string
	for _, p := range programs {
		sources = append(sources, "../../../java/testdata/"+p+".java")
	}
	classes := javac(t, sources...)
	runProgram := func(t *testing.T, goblet []string, program string) string {
		t.Helper()
		result, _ := run(t, slices.Concat(goblet, []string{"run", "--sync", "--cp", classes, filepath.Base(program) + ".run"})...)
		return result
	}
	binaries := map[string]string{"amd64": build(t, "amd64"), "arm64": build(t, "arm64")}
	want := map[string]string{}
	for _, p := range programs {
		want[p] = runProgram(t, []string{binaries[runtime.GOARCH]}, p)
	}

	for _, cpu := range []struct {
		name, arch, emulator string
		graphs               string
		bitCount             string // what the demo's listing shows for it, if there is an instruction
	}{
		{"cortex-a53", "arm64", "qemu-aarch64", "400", "cnt v"},
		{"qemu64", "amd64", "qemu-x86_64", "60", ""},
		{"Nehalem", "amd64", "qemu-x86_64", "60", "popcnt "},
		{"Haswell", "amd64", "qemu-x86_64", "60", "popcnt "},
	} {
		t.Run(cpu.name, func(t *testing.T) {
			t.Parallel()
			goblet := []string{cpu.emulator, "-cpu", cpu.name, binaries[cpu.arch]}
			demo, _ := run(t, append(goblet, "demo")...)
			if !strings.Contains(demo, demoResult) || !strings.Contains(demo, cpu.bitCount) || cpu.bitCount == "" && strings.Contains(demo, "popcnt ") {
				t.Errorf("the demo lacks its result, or counts bits in a way that does not suit the CPU:\n%s", demo)
			}
			run(t, append(goblet, "fuzz", "--seed", "1", "--graphs", cpu.graphs, "--out", t.TempDir())...)
			for _, p := range programs {
				if got := runProgram(t, goblet, p); got != want[p] || got == "" {
					t.Errorf("%s gives %q, and %q on this machine", p, got, want[p])
				}
			}
		})
	}
}

// These packages have the code that differs on arm64: instructions, stack switching, and a user's instruction.
func TestPackagesOnARM64(t *testing.T) {
	t.Parallel()
	run(t, "CGO_ENABLED=0", "GOARCH=arm64", "go", "test", "-count=1", "-vet=off", "-exec", "qemu-aarch64 -cpu cortex-a53",
		module+"/aarch64", module+"/jit", module+"/examples/crc32c")
}

func TestEvaluatorWhereThereIsNoBackEnd(t *testing.T) {
	t.Parallel()
	if demo, _ := run(t, "qemu-riscv64", build(t, "riscv64"), "demo"); !strings.Contains(demo, demoResult) {
		t.Errorf("the demo lacks its result:\n%s", demo)
	}
}
