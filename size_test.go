package goblet_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Each of these has found its way into every program before, through the type of a field or one call.
func TestTheSmallestProgramLinksOnlyWhatItNeeds(t *testing.T) {
	build := exec.Command("go", "build", "-ldflags=-dumpdep", "-o", filepath.Join(t.TempDir(), "square"), "./examples/square")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=amd64")
	linked, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(linked), "-> "+module+"/amd64.NewTarget") {
		t.Fatalf("go build: %v\n%.2000s", err, linked)
	}
	for _, unwanted := range []string{
		module + "/aarch64.NewTarget", module + "/aarch64/asm.Operand.String", module + "/nodes.Parse",
		"github.com/dominikbraun/graph.StableTopologicalSort", "math/big.", "encoding/json.", "text/template.",
	} {
		if strings.Contains(string(linked), "-> "+unwanted) {
			t.Errorf("%s is linked", unwanted)
		}
	}
}
