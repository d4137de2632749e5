package java_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classpath"
)

// The tests compare goblet with a real JVM. To keep that cheap, javac runs once, and one JVM answers
// for many programs.

// scratch is a folder for the tests' class files.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "goblet-java"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// jars are Debian's, which the programs name in their first lines.
func jars() (paths []string) {
	for name := range strings.FieldsSeq("bcprov commons-cli commons-codec commons-io commons-lang3 commons-math3 guava jzlib plexus-utils2 slf4j-api slf4j-simple") {
		paths = append(paths, "/usr/share/java/"+name+".jar")
	}
	return paths
}

func classPath() []string { return append([]string{scratch}, jars()...) }

func sources(patterns ...string) (files []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(filepath.Join("testdata", pattern+".java"))
		files = append(files, matches...)
	}
	return files
}

func className(source string) string { return strings.TrimSuffix(filepath.Base(source), ".java") }

// jdkCommand prepares a tool of the JDK at home, or of the default one.
func jdkCommand(home, tool string, args ...string) *exec.Cmd {
	if home == "" {
		home, _ = classpath.FindJDK()
	}
	args = append([]string{"-cp", strings.Join(classPath(), string(filepath.ListSeparator))}, args...)
	return exec.Command(filepath.Join(home, "bin", tool), args...)
}

func javac(home string, args ...string) error {
	args = append([]string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-d", scratch}, args...)
	if output, err := jdkCommand(home, "javac", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("the tests need a JDK and Debian's jars: javac: %w\n%s", err, output)
	}
	return nil
}

var compiled = sync.OnceValue(func() error {
	return javac("", append([]string{"--add-modules", "jdk.incubator.vector"}, sources("*", "cases/*/*", "kernels/*/*", "programs/*")...)...)
})

func must[T any](t testing.TB, get func() (T, error)) T {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// start returns a runtime with the tests' classes.
func start(t testing.TB, options java.Options) *java.Runtime {
	t.Helper()
	if err := compiled(); err != nil {
		t.Fatal(err)
	}
	options.ClassPath = classPath()
	r := must(t, func() (*java.Runtime, error) { return java.New(options) })
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// checksums holds what run() returns on the JVM, by class. The answers are its interpreter's, except
// for the kernels of the Vector API, over which that takes most of a minute.
var checksums = sync.OnceValues(func() (map[string]string, error) {
	if err := compiled(); err != nil {
		return nil, err
	}
	answers := map[string]string{}
	for mode, programs := range map[string][]string{
		"-Xint": sources("cases/*/*", "kernels/[^v]*/*"), "-Xmixed": sources("kernels/vector/*"),
	} {
		args := []string{mode, "-XX:+UseSerialGC", "--add-modules", "jdk.incubator.vector", "Checksums"}
		for _, source := range programs {
			args = append(args, className(source))
		}
		output, err := jdkCommand("", "java", args...).Output()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(output)) {
			name, answer, _ := strings.Cut(strings.TrimSpace(line), " ")
			answers[name] = answer
		}
	}
	return answers, nil
})

// newestJDK is the home of a JDK 25.
var newestJDK = sync.OnceValues(func() (string, error) {
	homes, _ := filepath.Glob("/usr/lib/jvm/*-25-*")
	if home := os.Getenv("GOBLET_JDK25"); home != "" {
		return home, nil
	} else if len(homes) > 0 {
		return homes[0], nil
	}
	return "", errors.New("the tests need a JDK 25: install one under /usr/lib/jvm, or set GOBLET_JDK25 to its home")
})

func with(options ...goblet.Option) java.Compilation {
	return java.Compilation{Sync: true, Options: options}
}

func TestChecksumsMatchTheJVM(t *testing.T) {
	want := must(t, checksums)
	everything := sources("cases/*/*", "kernels/*/*")
	for _, mode := range []struct {
		name     string
		options  java.Options
		programs []string
	}{
		{"native", java.Options{}, everything},
		{"checked", java.Options{Compilation: with(goblet.WithChecks())}, everything},
		{"stress gc", java.Options{StressGC: true, Compilation: with()}, everything},
		{"JDK 25", java.Options{JDK: must(t, newestJDK)}, everything},
		{"evaluator", java.Options{Compilation: with(goblet.WithEvaluator())}, sources("cases/core/*", "cases/objects/*", "cases/strings/*")},
	} {
		for _, source := range mode.programs {
			name := className(source)
			t.Run(mode.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				got, _, err := start(t, mode.options).CallText(t.Context(), name, "run", nil)
				if err != nil || got != want[name] {
					t.Errorf("got %s, %v; java gives %s", got, err, want[name])
				}
			})
		}
	}
}

// An outcome is all that a program shows of itself.
type outcome struct {
	stdout, stderr string
	status         int
}

const input = "3\nAda 36 97.5\nBob 41 61\nCy 29 85.25\nall present\n"

func onJVM(home, name string) (outcome, error) {
	var stdout, stderr bytes.Buffer
	command := jdkCommand(home, "java", "-Xint", "-XX:+UseSerialGC", "-Xmx32m", name, "x", "y")
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		return outcome{}, err
	}
	// A JVM warns of what the libraries use that is deprecated.
	var complaints strings.Builder
	for line := range strings.Lines(stderr.String()) {
		if !strings.HasPrefix(line, "WARNING: ") {
			complaints.WriteString(line)
		}
	}
	return outcome{stdout.String(), complaints.String(), command.ProcessState.ExitCode()}, nil
}

func onGoblet(t *testing.T, options java.Options, name string) outcome {
	var stdout, stderr bytes.Buffer
	options.Stdin, options.Stdout, options.Stderr, options.MaxHeap = strings.NewReader(input), &stdout, &stderr, 32<<20
	err := start(t, options).Main(context.Background(), name, []string{"x", "y"})
	status := 0
	if exit, ok := errors.AsType[*java.ExitError](err); ok {
		status = exit.Code
	} else if err != nil {
		t.Error(err)
	}
	return outcome{stdout.String(), stderr.String(), status}
}

func TestProgramsBehaveAsOnTheJVM(t *testing.T) {
	newest := must(t, newestJDK)
	if err := errors.Join(compiled(), javac(newest, sources("modern/*")...)); err != nil {
		t.Fatal(err)
	}
	for _, jdk := range []struct {
		name, home string
		programs   []string
		stressGC   bool
	}{{"default JDK", "", sources("programs/*"), true}, {"JDK 25", newest, sources("programs/*", "modern/*"), false}} {
		for _, source := range jdk.programs {
			name := className(source)
			t.Run(jdk.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				want := must(t, func() (outcome, error) { return onJVM(jdk.home, name) })
				if got := onGoblet(t, java.Options{JDK: jdk.home, StressGC: jdk.stressGC}, name); got != want {
					t.Errorf("got\n%+v\njava gives\n%+v", got, want)
				}
			})
		}
	}
}
