package patch

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"testing"
)

func TestClassFilesMatchTheirSources(t *testing.T) {
	folder := t.TempDir()
	if output, err := exec.Command("sh", "compile.sh", folder+"/classes").CombinedOutput(); err != nil {
		t.Fatalf("this test needs the javac of JDK 17: %v\n%s", err, output)
	}
	fresh := os.DirFS(folder)
	for _, tree := range []fs.FS{classes, fresh} {
		err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
			checkedIn, _ := fs.ReadFile(classes, name)
			if compiled, _ := fs.ReadFile(fresh, name); !bytes.Equal(checkedIn, compiled) {
				t.Errorf("%s is stale: run go generate", name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
