package goblet_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/goblet-jit/goblet"

// list returns a list of packages for each of the module's, with the module's name cut off.
func list(t *testing.T, fields string) map[string][]string {
	out, err := exec.Command("go", "list", "-f", "{{.ImportPath}} "+fields, "./...").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.NewReplacer(module+"/", "/", module, "/", "[", " ", "]", " ").Replace(string(out))) {
		names := strings.Fields(line)
		packages[names[0]] = names[1:]
	}
	return packages
}

func under(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") })
}

func TestOnlyClientsKnowJavaAndJavaUsesOnlyPublicPackages(t *testing.T) {
	for name, imports := range list(t, "{{.Imports}} {{.TestImports}} {{.XTestImports}}") {
		for _, imported := range imports {
			if under(imported, "/java") && !under(name, "/java", "/cmd", "/examples", "/bench") {
				t.Errorf("%s imports %s", name, imported)
			}
			foreign := strings.HasPrefix(imported, "/") && !under(imported, "/java", "/examples")
			if under(name, "/java", "/examples") && foreign && strings.Contains(imported+"/", "/internal/") {
				t.Errorf("%s imports %s, which an outside author could not", name, imported)
			}
		}
	}
}

func TestImportsPointTowardNodes(t *testing.T) {
	forbidden := map[string][]string{
		"/":          {"/java", "/proptest", "/cmd", "testing", "go", "golang.org/x/tools", "pgregory.net", "github.com/spf13"},
		"/nodes":     {"/eval", "/canon", "/opt", "/lir", "/snippets", "/plugins", "/debuginfo", "/jit"},
		"/eval":      {"/canon", "/opt", "/lir", "/jit"},
		"/canon":     {"/opt", "/lir", "/jit"},
		"/debuginfo": {"/jit", "/amd64", "/aarch64"},
		"/jit":       {"/canon", "/opt", "/lir/codegen", "/amd64", "/aarch64"},
	}
	dependencies := list(t, "{{.Deps}}")
	for name := range dependencies {
		if under(name, "/lir") {
			forbidden[name] = []string{"/amd64", "/aarch64"}
		}
	}
	for name, folders := range forbidden {
		if _, exists := dependencies[name]; !exists {
			t.Errorf("there is no package %s", name)
		}
		for _, dependency := range dependencies[name] {
			if under(dependency, folders...) {
				t.Errorf("%s depends on %s", name, dependency)
			}
		}
	}
}
