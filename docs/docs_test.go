// Package docs_test keeps the Go code of the manual compiling.
package docs_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

func withoutLayout(code []byte) string { return strings.Join(strings.Fields(string(code)), " ") }

func TestGoBlocksAreExcerptsOfCompiledCode(t *testing.T) {
	module := os.DirFS("..")
	var compiled strings.Builder
	err := fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.Name() == "testdata":
			return fs.SkipDir
		case err != nil || !strings.HasSuffix(path, ".go"):
			return err
		}
		code, err := fs.ReadFile(module, path)
		compiled.WriteString(withoutLayout(code))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	pages, err := fs.Glob(module, "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "README.md") {
		text, err := fs.ReadFile(module, page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(text, -1) {
			if !strings.Contains(compiled.String(), withoutLayout(block[1])) {
				t.Errorf("%s has code that is in no Go file:\n%s", page, block[1])
			}
		}
	}
}
