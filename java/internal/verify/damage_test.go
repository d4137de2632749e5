package verify_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

func TestADamagedClassFailsOrRunsAsOnHotSpot(t *testing.T) {
	const copies, original = 2000, "D0000"
	folder := t.TempDir()
	output(t, "javac", "-J-XX:TieredStopAtLevel=1", "-d", folder, "testdata/D0000.java", "testdata/Oracle.java")
	intact, err := os.ReadFile(filepath.Join(folder, original+".class"))
	if err != nil {
		t.Fatal(err)
	}
	r, err := java.New(java.Options{ClassPath: []string{folder}, MaxHeap: 64 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()

	var ran, results []string
	random := rand.New(rand.NewPCG(5, 6))
	for i := 1; i <= copies; i++ {
		name := fmt.Sprintf("D%04d", i)
		data := bytes.ReplaceAll(intact, []byte(original), []byte(name))
		data[random.IntN(len(data))] ^= byte(1 + random.IntN(255)>>random.IntN(8))
		if err := os.WriteFile(filepath.Join(folder, name+".class"), data, 0o644); err != nil {
			t.Fatal(err)
		}
		// The deadline only ends loops that the damage has made endless.
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		if result, err := r.Call(ctx, name, "run"); err == nil {
			ran, results = append(ran, name), append(results, fmt.Sprint(result))
		}
		cancel()
	}
	if len(ran) < copies/20 || len(ran) > copies/2 {
		t.Errorf("%d of %d damaged classes ran", len(ran), copies)
	}
	wants := strings.Split(output(t, "java", append([]string{"-Xint", "-cp", folder, "Oracle"}, ran...)...), "\n")
	for i, name := range ran {
		if results[i] != wants[i] {
			t.Errorf("%s gives %s, and on HotSpot %s", name, results[i], wants[i])
		}
	}
}
