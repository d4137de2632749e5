package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classpath"
)

type compileFlags struct {
	javaFlags
	json, stats bool
}

func newCompileCommand() *cobra.Command {
	var f compileFlags
	cmd := &cobra.Command{
		Use:   "compile [flags] (Class | JAR | FOLDER | MODULE | FILE" + irSuffix + ")",
		Short: "Optimize every method of a class, jar, folder or JDK module, and run none",
		Long: "Compile optimizes every method on all cores, taking classes as initialized and pruning no path.\n" +
			"It ends with the counts of methods compiled and failed.",
		Example: "  goblet compile --check java.base\n  goblet compile --arch aarch64 --json --cp classes com.example.Main",
		Args:    oneTarget("a class, jar, folder or module to compile", false),
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.within(cmd, func(ctx context.Context) error { return f.compile(ctx, cmd, args[0]) })
		},
	}
	f.addTo(cmd)
	f.addArchTo(cmd)
	cmd.Flags().BoolVar(&f.json, "json", false, "print a line of JSON per method, with its count of machine instructions")
	cmd.Flags().BoolVar(&f.stats, "stats", false, "end stderr with a line of JSON about compiling")
	return cmd
}

func (f *compileFlags) compile(ctx context.Context, cmd *cobra.Command, target string) error {
	t := &tally{json: f.json, stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr(), missing: map[string]bool{}, unsupported: map[string]int{}}
	if isIR(target) {
		compiled, err := f.compileIR(ctx, target)
		if err != nil {
			return err
		}
		t.add([]java.Compiled{compiled})
		return t.finish()
	}
	options := f.javaOptions(cmd)
	names, isPath, err := classesIn(f.jdk, target)
	if err != nil {
		return badUsage(err)
	}
	if isPath {
		options.ClassPath = slices.Insert(options.ClassPath, 0, target)
	}
	return withRuntime(options, func(r *java.Runtime) error {
		if t.single = len(names) == 0; t.single {
			if names = []string{target}; !r.HasClass(target) {
				return badUsagef("%s is no class on the class path, no module of the JDK, and no jar or folder with classes", target)
			}
		}
		t.classes = len(names)
		if err := r.CompileClasses(ctx, names, t.add); err != nil {
			return err
		}
		if f.stats {
			defer func() { _ = json.NewEncoder(t.stderr).Encode(r.Stats()) }()
		}
		return t.finish()
	})
}

// classesIn lists the classes of a jar, folder or module. It finds none in anything else.
func classesIn(home, target string) (names []string, isPath bool, err error) {
	jdk, err := classpath.OpenJDK(home)
	if err != nil {
		return nil, false, err
	}
	defer jdk.Close()
	if _, err := os.Stat(target); err != nil {
		files, err := jdk.ModuleFiles(target)
		return classpath.ClassNames(files), false, err
	}
	entry, err := classpath.OpenEntry(target, jdk.Release())
	if err != nil {
		return nil, false, err
	}
	defer entry.Close()
	files, err := entry.Files()
	return classpath.ClassNames(files), true, err
}

// A tally prints and counts the results of compiling.
type tally struct {
	json, single   bool
	stdout, stderr io.Writer

	classes, classesDone int
	compiled, failed     int
	missing              map[string]bool
	unsupported          map[string]int
	progressShown        bool
	err                  error
}

func (t *tally) add(methods []java.Compiled) {
	t.classesDone++
	t.clearProgress()
	for _, m := range methods {
		for _, class := range m.Missing {
			t.missing[class] = true
		}
		for _, feature := range m.Unsupported {
			t.unsupported[feature]++
		}
		switch {
		case m.Err != nil && m.Name == "" && t.single:
			t.err = badUsage(m.Err)
		case m.Err != nil:
			t.failed++
			fmt.Fprintf(t.stderr, "failed: %s: %v\n", strings.TrimSuffix(m.Class+"."+m.Name+m.Descriptor, "."), m.Err)
		case m.Name != "":
			if t.compiled++; t.json && t.err == nil {
				encoder := json.NewEncoder(t.stdout)
				encoder.SetEscapeHTML(false)
				t.err = encoder.Encode(m)
			}
		}
	}
	if t.classesDone < t.classes && isTerminal(t.stderr) {
		fmt.Fprintf(t.stderr, "%d of %d classes, %d methods", t.classesDone, t.classes, t.compiled)
		t.progressShown = true
	}
}

func (t *tally) clearProgress() {
	if t.progressShown {
		fmt.Fprint(t.stderr, "\r\x1b[K")
		t.progressShown = false
	}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (t *tally) finish() error {
	if t.err != nil {
		return t.err
	}
	out := t.stdout
	if t.json {
		out = t.stderr
	}
	for _, feature := range slices.Sorted(maps.Keys(t.unsupported)) {
		fmt.Fprintf(out, "unsupported at %d sites: %s\n", t.unsupported[feature], feature)
	}
	if names := slices.Sorted(maps.Keys(t.missing)); len(names) > 0 {
		const mostListed = 8
		if len(names) > mostListed {
			names = append(names[:mostListed], "...")
		}
		fmt.Fprintf(out, "%d classes are missing: %s\n", len(t.missing), strings.Join(names, ", "))
	}
	if _, err := fmt.Fprintf(out, "%d compiled, %d failed\n", t.compiled, t.failed); err != nil || t.failed == 0 {
		return err
	}
	return exitCode(exitFailure)
}
