package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An expectation is a command line, its exit code, and patterns for all of stdout and of stderr.
type expectation struct {
	line           string
	code           int
	stdout, stderr string
}

func (e expectation) check(t *testing.T) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code := execute(t.Context(), strings.Fields(e.line), strings.NewReader(""), &stdout, &stderr)
	matches := func(pattern string, text *bytes.Buffer) bool {
		return regexp.MustCompile(`\A(?:` + pattern + `)\n?\z`).Match(text.Bytes())
	}
	if code != e.code || !matches(e.stdout, &stdout) || !matches(e.stderr, &stderr) {
		t.Errorf("goblet %s\nwant exit %d, stdout %q, stderr %q\ngot exit %d\nstdout: %s\nstderr: %s",
			e.line, e.code, e.stdout, e.stderr, code, &stdout, &stderr)
	}
}

// enterSampleFolder goes to a folder with the test data, Sample.class, app.jar and damaged/Sample.class.
func enterSampleFolder(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	if out, err := exec.Command("javac", "-J-XX:TieredStopAtLevel=1", "Sample.java").CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, out)
	}
	class, err := os.ReadFile("Sample.class")
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	for name, contents := range map[string][]byte{"Sample.class": class, "META-INF/MANIFEST.MF": []byte("Main-Class: Sample\n")} {
		file, _ := archive.Create(name)
		_, _ = file.Write(contents)
	}
	err = errors.Join(err, archive.Close(), os.WriteFile("app.jar", jar.Bytes(), 0o644), os.Mkdir("damaged", 0o755),
		os.WriteFile(filepath.Join("damaged", "Sample.class"), class[:len(class)/2], 0o644),
		os.WriteFile("Broken.java", []byte("class Broken { int }"), 0o644))
	if err != nil {
		t.Fatal(err)
	}
}

const anything = `(?s:.*)`

func TestCommands(t *testing.T) {
	enterSampleFolder(t)
	for _, e := range []expectation{
		{"run Sample.total 8 -2", 0, "-24", ""},
		{"run --engine eval --check --tier optimizing Sample.total 8 -2", 0, "-24", ""},
		{"run --stress gc,schedule --disable plugins --disable avx2 Sample.total 8 -2", 0, "-24", ""},
		{"run --stress deopt --stats Sample.total 65536 1", 0, "524288", `\{"quick":\{"methods":\d+,"bytes".*"deoptimizations":[1-9].*"collections":\d+\}`},
		{"run --explain Sample.total --log-compiles Sample.total 65536 1", 0, "524288", `quick +Sample.total` + anything + `PopCount` + anything + `optimized +Sample.total\(IJ\)J@\d+` + anything},
		{"run java.lang.Integer.toHexString 255", 0, "ff", ""},
		{"run Sample a --stats", 0, `hello a\|--stats`, ""},
		{"run -D greeting=hi --jar app.jar 3", 3, "hi 3", ""},
		{"run --cp nowhere Sample.java x y", 0, `hello x\|y`, ""},
		{"run Sample.divide 0", 1, "", `Exception in thread "main" java.lang.ArithmeticException: / by zero\n\tat Sample.divide\(Sample.java:9\)`},
		{"run --timeout 200ms Sample.spin", 1, "", "goblet: timed out after 200ms"},
		{"run difference.ir 5 0x10", 0, "-11", ""},

		{"compile Sample", 0, "7 compiled, 0 failed", ""},
		{"compile --check --arch aarch64 app.jar", 0, "7 compiled, 0 failed", ""},
		{"compile --check java.prefs", 0, anything + `\d{3} compiled, 0 failed`, ""},
		{"compile damaged", 1, "0 compiled, 1 failed", "failed: Sample: .*damaged class file.*"},
		{"compile --json Sample", 0, `(\{"class":"Sample","name":"[<>\w]+","descriptor":"\S+","instructions":[1-9]\d*\}\n){7}`, "7 compiled, 0 failed"},
		{"compile difference.ir", 0, "1 compiled, 0 failed", ""},

		{"explain Sample.total", 0, anything + `Sample.java:4.*plugin java.lang.Integer.bitCount` + anything + "PopCount" + anything, ""},
		{"explain --arch aarch64 Sample.twice(II)I", 0, anything + `Sample.java:17.*neg` + anything + `add +w` + anything, ""},
		{"explain --html page.html --dot graph.dot difference.ir", 0, "", ""},
		{"--version", 0, "goblet version .+", ""},
		{"completion bash", 0, "# bash completion" + anything, ""},
	} {
		e.check(t)
	}
	for file, want := range map[string]string{"page.html": "<html", "graph.dot": "digraph"} {
		if text, err := os.ReadFile(file); !bytes.Contains(text, []byte(want)) {
			t.Errorf("%s lacks %q: %v", file, want, err)
		}
	}
}

func TestBadInputGetsOneLineAndExitCode2(t *testing.T) {
	enterSampleFolder(t)
	for line, message := range map[string]string{
		"run":                                    "name a class, a method or a file",
		"run --fast Sample":                      "unknown flag: --fast",
		"run --tier fast Sample":                 "one of auto, optimizing, quick",
		"run --stress heap Sample":               "--stress takes gc, deopt or schedule",
		"run --stress deopt --tier quick Sample": "needs both tiers",
		"run --max-heap 12x Sample":              "a size such as",
		"run --disable nothing Sample":           "nothing",
		"run --dont-inline [ Sample":             "malformed",
		"run --jdk damaged Sample":               "damaged is not the home of a JDK",
		"run Missing.run":                        "no class Missing",
		"run Sample.missing":                     "missing",
		"run Sample.total 1":                     "total",
		"run Sample.total one 2":                 "one",
		"run --cp damaged Sample.total 1 2":      "damaged class file",
		"run --cp Sample.java Sample":            "Sample.java is not a jar",
		"run --jar Missing.jar":                  "Missing.jar",
		"run --jar damaged":                      "not a jar with a Main-Class",
		"run Missing.java":                       "Missing.java",
		"run difference.ir 1":                    "takes 2 arguments, not 1",
		"run difference.ir 1 4294967296":         "is no i32",
		"compile no.such":                        "no.such is no class",
		"compile --cp damaged Sample":            "damaged class file",
		"compile Sample --json":                  "flags go before it",
		"explain Sample":                         "name one of its methods",
		"explain Sample.twice":                   `overloaded: name one of twice\(I\)I, twice\(II\)I`,
		"explain java.lang.Runnable.run":         "has no bytecode",
		"inspect":                                "pid core",
		"inspect --core Sample.class":            ".",
	} {
		expectation{line, exitUsage, "", "goblet: .*" + message + ".*"}.check(t)
	}
	expectation{"run Broken.java", exitUsage, "", anything + "Broken.java:1: error" + anything + "goblet: javac could not compile .*"}.check(t)
}

func TestTheDemoNeedsNoJDK(t *testing.T) {
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", "")
	expectation{"demo", 0, anything + "static int mix" + anything + "ByteSwap" + anything + `Demo.score\(2027, -12345\) = 81`, ""}.check(t)
	expectation{"run java.lang.Math.abs 1", exitUsage, "", "goblet: no JDK found: .*"}.check(t)
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(cmd.Example, " "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
}
