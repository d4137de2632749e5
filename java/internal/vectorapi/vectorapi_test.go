package vectorapi_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/nodes"
)

// A species fills in testdata/Lanes.java.tmpl.
type species struct {
	Type, Box string
	Bits      int
}

func (s species) Vector() string { return strings.ToUpper(s.Type[:1]) + s.Type[1:] + "Vector" }
func (s species) Name() string   { return fmt.Sprint(s.Vector(), s.Bits) }
func (s species) Float() bool    { return s.Type == "float" || s.Type == "double" }

var allSpecies = []species{
	{"byte", "Byte", 256}, {"short", "Short", 64}, {"int", "Integer", 512},
	{"long", "Long", 128}, {"float", "Float", 256}, {"double", "Double", 256},
}

func jdkTool(t *testing.T, name string, args ...string) string {
	t.Helper()
	if home := os.Getenv("JAVA_HOME"); home != "" {
		name = filepath.Join(home, "bin", name)
	}
	command := exec.Command(name, append([]string{"--add-modules=jdk.incubator.vector"}, args...)...)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &stderr)
	}
	return string(output)
}

func compilePrograms(t *testing.T) (folder string) {
	folder = t.TempDir()
	program, args := template.Must(template.ParseFiles("testdata/Lanes.java.tmpl")), []string{"-d", folder}
	for _, s := range allSpecies {
		var source strings.Builder
		args = append(args, filepath.Join(folder, s.Name()+".java"))
		err := program.Execute(&source, s)
		if err == nil {
			err = os.WriteFile(args[len(args)-1], []byte(source.String()), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	jdkTool(t, "javac", args...)
	return folder
}

func TestMatchesJavaAndKeepsVectorsUnboxed(t *testing.T) {
	folder := compilePrograms(t)
	for _, s := range allSpecies {
		t.Run(s.Name(), func(t *testing.T) {
			// What the last optimized graph of each method holds, before allocations are lowered.
			vectors, allocations := map[string]int{}, map[string]int{}
			observer := goblet.Observer{Phase: func(phase string, g *nodes.Graph) {
				name, _, _ := strings.Cut(strings.TrimPrefix(g.Name, s.Name()+"."), "(")
				if !strings.HasPrefix(phase, "escape") {
					return
				}
				vectors[name], allocations[name] = 0, 0
				for n := range g.Nodes() {
					if g.Type(n).IsVector() {
						vectors[name]++
					} else if g.Op(n) == nodes.Allocate {
						allocations[name]++
					}
				}
			}}
			r, err := java.New(java.Options{
				ClassPath:   []string{folder},
				Compilation: java.Compilation{Sync: true, Options: []goblet.Option{goblet.WithChecks(), goblet.WithObserver(observer)}},
			})
			if err != nil {
				t.Fatal(err)
			}
			defer r.Close()
			want := jdkTool(t, "java", "-XX:TieredStopAtLevel=1", "-cp", folder, s.Name())
			if got, err := r.Call(t.Context(), s.Name(), "run"); err != nil || got != want {
				t.Errorf("got %v with error %v, want %s", got, err, want)
			}
			for _, name := range []string{"arithmetic", "comparisons", "masks", "tails", "shuffles", "reductions", "loop"} {
				if vectors[name] == 0 || allocations[name] > 0 {
					t.Errorf("%s has %d vector nodes and %d allocations", name, vectors[name], allocations[name])
				}
			}
		})
	}
}
