package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// program is a class with a method "static long run()", and a class that times it.
type program struct {
	name, classPath string
	vectors         bool
}

// timer is the same on every engine. Its rounds are long enough to include collections.
const timer = `public class Time%[1]s {
    static long round(long answer) {
        long begin = System.nanoTime(), runs = 0, elapsed = 0;
        for (; elapsed < 50_000_000L; elapsed = System.nanoTime() - begin, runs++) {
            if (%[1]s.run() != answer) throw new IllegalStateException();
        }
        return elapsed / runs;
    }

    public static long once() { return %[1]s.run(); }

    public static long fastest() {
        long answer = %[1]s.run(), fastest = Long.MAX_VALUE;
        for (int i = 0; i < 30; i++) fastest = Math.min(fastest, round(answer));
        return fastest;
    }

    public static void main(String[] args) {
        System.out.println(args[0].equals("once") ? once() : fastest());
    }
}
`

var vectorModule = []string{"--add-modules", "jdk.incubator.vector"}

func compilePrograms(work, folder string) ([]program, error) {
	sources, err := filepath.Glob(filepath.Join("..", "java", "testdata", folder, "*.java"))
	if err != nil || len(sources) == 0 {
		return nil, fmt.Errorf("no programs in java/testdata/%s: run this from the bench folder", folder)
	}
	var programs []program
	var timers, paths []string
	for _, source := range sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		p := program{name: strings.TrimSuffix(filepath.Base(source), ".java"), classPath: work, vectors: bytes.Contains(text, []byte(vectorModule[1]))}
		first, _, _ := strings.Cut(string(text), "\n")
		if jars, ok := strings.CutPrefix(first, "// jars:"); ok {
			for _, jar := range strings.Fields(jars) {
				p.classPath += ":/usr/share/java/" + jar + ".jar"
			}
		}
		timers = append(timers, filepath.Join(work, "Time"+p.name+".java"))
		if err := os.WriteFile(timers[len(timers)-1], fmt.Appendf(nil, timer, p.name), 0o666); err != nil {
			return nil, err
		}
		programs, paths = append(programs, p), append(paths, p.classPath)
	}
	args := append([]string{"-encoding", "UTF-8", "-d", work, "-cp", strings.Join(paths, ":")}, vectorModule...)
	_, _, err = output(exec.Command("javac", append(append(args, sources...), timers...)...))
	return programs, err
}

func (p program) checkAnswers(engines []engine) error {
	want, _, err := output(engines[0].command(p, "once", "-Xint"))
	if err != nil {
		return err
	}
	got, _, err := output(engines[len(engines)-1].command(p, "once"))
	if err == nil && got != want {
		err = fmt.Errorf("%s: goblet answers %s, and the JVM's interpreter %s", p.name, got, want)
	}
	return err
}

// engine is a JVM, or goblet.
type engine struct{ name, java, goblet string }

func buildGoblet(work string) (engine, error) {
	e := engine{name: "goblet", goblet: filepath.Join(work, "goblet")}
	build := exec.Command("go", "build", "-C", "..", "-o", e.goblet, "./cmd/goblet")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, _, err := output(build)
	return e, err
}

func (e engine) command(p program, method string, flags ...string) *exec.Cmd {
	if e.goblet != "" {
		return exec.Command(e.goblet, append(append([]string{"run"}, flags...), "--cp", p.classPath, "Time"+p.name+"."+method)...)
	}
	if p.vectors {
		flags = append(flags, vectorModule...)
	}
	return exec.Command(e.java, append(flags, "-XX:+UseSerialGC", "-cp", p.classPath, "Time"+p.name, method)...)
}

func output(command *exec.Cmd) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	command.Stdout, command.Stderr = &out, &errs
	if err := command.Run(); err != nil {
		return "", "", fmt.Errorf("%v: %w\n%s", command, err, &errs)
	}
	return strings.TrimSpace(out.String()), strings.TrimSpace(errs.String()), nil
}
