package generate_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/internal/generate"
)

const module = "github.com/goblet-jit/goblet"

func must[T any](value T, err error) func(t *testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func goCommand(t *testing.T, folder string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// outsideModule returns the folder of a new module that can import this one. A workspace joins them,
// which unlike a replace directive shares the build cache.
func outsideModule(t *testing.T) string {
	root, folder := must(filepath.Abs("../.."))(t), t.TempDir()
	goCommand(t, folder, "mod", "init", "example.com/outside")
	goCommand(t, folder, "work", "init", ".", root)
	return folder
}

// TestGeneratedFilesAreCurrent regenerates each package of a copy of the module that has no generated file at all.
func TestGeneratedFilesAreCurrent(t *testing.T) {
	root, bare := os.DirFS("../.."), t.TempDir()
	var generated []string
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == generate.FileName:
			generated = append(generated, path)
		case slices.Contains([]string{".go", ".s", ".mod", ".sum"}, filepath.Ext(path)) && !strings.HasSuffix(path, "_test.go"):
			write(t, filepath.Join(bare, path), must(fs.ReadFile(root, path))(t))
		}
		return nil
	})
	if err != nil || len(generated) == 0 {
		t.Fatalf("found %d generated files, with error %v", len(generated), err)
	}
	for _, path := range generated {
		got := must(generate.Package(filepath.Join(bare, filepath.Dir(path))))(t)
		if !bytes.Equal(got, must(fs.ReadFile(root, path))(t)) {
			t.Errorf("%s is out of date: run go generate ./...", path)
		}
	}
}

func TestGeneratorNeedsNoGeneratedCode(t *testing.T) {
	for path := range strings.FieldsSeq(goCommand(t, ".", "list", "-deps", module+"/cmd/goblet-gen")) {
		if strings.HasPrefix(path, module) && !strings.HasSuffix(path, "/generate") && !strings.HasSuffix(path, "/goblet-gen") {
			t.Errorf("the generator imports %s", path)
		}
	}
}

// TestMistakes compares the errors for each file in testdata with its comments. One such as
// "want 5: text" asks for an error with that text in column 5 of the next line.
func TestMistakes(t *testing.T) {
	want := regexp.MustCompile(`^\s*// want (\d+): (.*)`)
	for _, path := range must(filepath.Glob("testdata/*.txt"))(t) {
		folder, source := outsideModule(t), must(os.ReadFile(path))(t)
		write(t, filepath.Join(folder, "p.go"), source)
		_, err := generate.Package(folder)
		if err == nil {
			t.Fatalf("%s was accepted", path)
		}
		reported := strings.Split(err.Error(), "\n")
		for i, line := range strings.Split(string(source), "\n") {
			if match := want.FindStringSubmatch(line); match != nil {
				place, before := "p.go:"+strconv.Itoa(i+2)+":"+match[1]+": ", len(reported)
				reported = slices.DeleteFunc(reported, func(r string) bool { return strings.Contains(r, place) && strings.Contains(r, match[2]) })
				if len(reported) == before {
					t.Errorf("%s: no error %s%s", path, place, match[2])
				}
			}
		}
		for _, unexpected := range reported {
			t.Errorf("%s: %s", path, unexpected)
		}
	}
}

func TestExampleWorksAsASeparateModule(t *testing.T) {
	const example = "../../examples/crc32c"
	folder, lines := outsideModule(t), 0
	for _, name := range []string{"crc32c.go", "crc32c_test.go"} {
		source := must(os.ReadFile(filepath.Join(example, name)))(t)
		lines += bytes.Count(source, []byte("\n"))
		write(t, filepath.Join(folder, name), source)
	}
	if lines >= 150 {
		t.Errorf("the example has %d lines, want under 150", lines)
	}
	write(t, filepath.Join(folder, generate.FileName), []byte("package crc32c\n\nfunc stale( {"))
	goCommand(t, folder, "generate", "./...")
	goCommand(t, folder, "test", "-vet=off", "./...")
}
