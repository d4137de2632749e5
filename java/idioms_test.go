package java_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/nodes"
)

// optimizingRuntime compiles a folder of testdata, and returns its classes and a checking runtime for them.
func optimizingRuntime(t *testing.T, folder string, tier java.Tier) (classes string, r *java.Runtime) {
	classes = t.TempDir()
	sources, _ := filepath.Glob(filepath.Join("testdata", folder, "*.java")) // The pattern is well formed.
	if output, err := exec.Command("javac", append([]string{"-d", classes}, sources...)...).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	compilation := java.Compilation{Tier: tier, Sync: true, Options: []goblet.Option{goblet.WithChecks()}}
	r, err := java.New(java.Options{ClassPath: []string{classes}, Compilation: compilation})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return classes, r
}

func TestIdiomsOptimizeToTheirPlainForms(t *testing.T) {
	_, r := optimizingRuntime(t, "idioms", java.TierOptimizing)
	for class, count := range map[string]int{"Pairs": 60, "Spellings": 400} {
		source, err := os.ReadFile(filepath.Join("testdata", "idioms", class+".java"))
		if err != nil {
			t.Fatal(err)
		}
		pairs := regexp.MustCompile(`static \w+ (\w+)Idiom\(`).FindAllStringSubmatch(string(source), -1)
		if len(pairs) != count {
			t.Errorf("%s has %d pairs, want %d", class, len(pairs), count)
		}
		for _, pair := range pairs {
			idiom, plain := optimizedResult(t, r, class, pair[1]+"Idiom"), optimizedResult(t, r, class, pair[1]+"Plain")
			if idiom != plain || !strings.HasPrefix(idiom, "Return") {
				t.Errorf("%s.%s: the idiom is\n%.500s\nand the plain form\n%.500s", class, pair[1], idiom, plain)
			}
		}
		// run divides by zero where two forms differ.
		if _, err := r.Call(t.Context(), class, "run"); err != nil {
			t.Errorf("%s.run: %v", class, err)
		}
	}
}

// optimizedResult spells out the first thing that a method does before it is lowered. Unless a branch,
// a loop or a call is left, that is to return.
func optimizedResult(t *testing.T, r *java.Runtime, class, method string) (result string) {
	lowered := false
	err := r.Explain(t.Context(), class, method, goblet.Observer{Phase: func(phase string, g *nodes.Graph) {
		if lowered = lowered || phase == "lower"; !lowered && phase != "parse" {
			result = spell(g, g.Next(g.Begin(nodes.Entry)))
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// spell writes an expression, with commutative operands in alphabetical order.
func spell(g *nodes.Graph, n nodes.ID) string {
	n = g.WithoutPi(n)
	var args []string
	for _, arg := range g.Args(n) {
		args = append(args, spell(g, arg))
	}
	if g.Is(n, nodes.Commutative) {
		slices.Sort(args)
	}
	return fmt.Sprintf("%v.%v.%x%v", g.Op(n), g.Type(n), g.Aux(n), args)
}
