//go:build linux

package crosstest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/goblet-jit/goblet"

// run returns a command's output. The words before it that have an equals sign set its environment.
func run(t *testing.T, words ...string) (stdout, stderr string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "env", words...)
	var out, messages bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &messages
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%.4000s%.4000s", strings.Join(words, " "), err, &out, &messages)
	}
	return out.String(), messages.String()
}

// build compiles the goblet command for an architecture.
func build(t *testing.T, arch string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "goblet")
	run(t, "CGO_ENABLED=0", "GOARCH="+arch, "go", "build", "-o", binary, module+"/cmd/goblet")
	return binary
}

// javac compiles sources and returns the folder of their classes.
func javac(t *testing.T, sources ...string) string {
	t.Helper()
	classes := t.TempDir()
	run(t, append([]string{"javac", "-d", classes}, sources...)...)
	return classes
}
