package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/jit/symbols"
)

type runFlags struct {
	javaFlags
	evaluate             choice[bool]
	jar                  string
	stress               []string
	sync, stats          bool
	perfMap, gdb         bool
	logCompiles          bool
	compileOnly, explain []string
	properties           []string
	maxHeap              byteSize
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [flags] (Class.method | Class | File.java | --jar FILE | FILE" + irSuffix + ") [ARG...]",
		Short: "Run a Java program, a static method or a text IR file",
		Long: "Run runs a static method and prints its result as Java would. A class alone, a jar or a source file runs main.\n" +
			"Flags go before the target; what follows it belongs to the program.",
		Example: "  goblet run java.lang.Integer.bitCount 255\n  goblet run --cp classes:'lib/*' com.example.Main input.txt\n" +
			"  goblet run --jar app.jar\n  goblet run Hello.java",
		Args: func(cmd *cobra.Command, args []string) error {
			if f.jar != "" {
				return nil
			}
			return oneTarget("a class, a method or a file to run", true)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.within(cmd, func(ctx context.Context) error { return f.run(ctx, cmd, args) })
		},
	}
	f.addTo(cmd)
	f.evaluate.addTo(cmd, "engine", "what runs the code (default native)", map[string]bool{"native": false, "eval": true})
	flags := cmd.Flags()
	flags.StringVar(&f.jar, "jar", "", "run the Main-Class of this `FILE`")
	flags.StringSliceVar(&f.stress, "stress", nil,
		"collect often, deoptimize often or schedule at random: `gc|deopt|schedule` (repeatable)")
	flags.BoolVar(&f.sync, "sync", false, "compile in the foreground, reproducibly; implied by --check, --stress and --explain")
	flags.BoolVar(&f.stats, "stats", false, "end stderr with a line of JSON about compiling and collecting")
	flags.StringArrayVar(&f.compileOnly, "compile-only", nil, "optimize only methods that match this `PATTERN` (repeatable)")
	flags.BoolVar(&f.logCompiles, "log-compiles", false, "print a line to stderr for each compile and deoptimization")
	flags.StringArrayVar(&f.explain, "explain", nil,
		"print to stderr what the optimizer does, with the real profile, to methods that match this `PATTERN` (repeatable)")
	flags.StringArrayVarP(&f.properties, "property", "D", nil, "set a system property: `NAME=VALUE` (repeatable)")
	flags.BoolVar(&f.perfMap, "perf-map", false, "name generated code for perf, in /tmp/perf-PID.map")
	flags.BoolVar(&f.gdb, "gdb", false, "name generated code for gdb")
	flags.Var(&f.maxHeap, "max-heap", "the most that Java's heap may grow to, such as 512m")
	return cmd
}

func (f *runFlags) stresses(what string) bool { return slices.Contains(f.stress, what) }

// engineOptions are the compiler's options for --engine and --stress.
func (f *runFlags) engineOptions() (options []goblet.Option) {
	if f.evaluate.value {
		options = append(options, goblet.WithEvaluator())
	}
	if f.stresses("schedule") {
		options = append(options, goblet.WithRandomSchedules(math.MaxUint32))
	}
	return options
}

func (f *runFlags) runtimeOptions(cmd *cobra.Command) java.Options {
	options := f.javaOptions(cmd)
	options.MaxHeap, options.StressGC = int64(f.maxHeap), f.stresses("gc")
	options.Properties = map[string]string{}
	for _, property := range f.properties {
		name, value, _ := strings.Cut(property, "=")
		options.Properties[name] = value
	}
	c := &options.Compilation
	c.Sync = c.Sync || f.sync || len(f.stress)+len(f.explain) > 0
	c.Watch, c.Observer = f.explain, func() goblet.Observer { return explainTo(options.Stderr) }
	if f.logCompiles {
		c.Log = options.Stderr
	}
	c.StressDeopt, c.CompileOnly = f.stresses("deopt"), f.compileOnly
	c.Options = append(c.Options, f.engineOptions()...)
	return options
}

func (f *runFlags) run(ctx context.Context, cmd *cobra.Command, args []string) error {
	for _, what := range f.stress {
		if !slices.Contains([]string{"gc", "deopt", "schedule"}, what) {
			return badUsagef("--stress takes gc, deopt or schedule, not %q", what)
		}
	}
	if f.stresses("deopt") && f.tier.value != java.TierAuto {
		return badUsagef("--stress deopt needs both tiers, not --tier %s", f.tier.word)
	}
	options := f.runtimeOptions(cmd)
	if f.gdb {
		options.Observers = append(options.Observers, symbols.GDB{})
	}
	if f.perfMap {
		perfMap, err := symbols.NewPerfMap()
		if err != nil {
			return err
		}
		defer perfMap.Close()
		options.Observers = append(options.Observers, perfMap)
	}
	return f.launch(ctx, cmd, options, args)
}

func (f *runFlags) launch(ctx context.Context, cmd *cobra.Command, options java.Options, args []string) (err error) {
	var target string
	switch {
	case f.jar != "":
		options.ClassPath = []string{f.jar}
		target, err = mainClassOf(f.jar)
	case isIR(args[0]):
		return f.runIR(ctx, cmd.OutOrStdout(), args[0], args[1:], goblet.WithCodeObservers(options.Observers...))
	case strings.HasSuffix(args[0], ".java"):
		target, err = compileSource(ctx, args[0], &options)
		args = args[1:]
	default:
		target, args = args[0], args[1:]
	}
	if err != nil {
		return err
	}
	return withRuntime(options, func(r *java.Runtime) error {
		// The statistics are the last line, so the program's failure is printed first.
		code := report(f.explainTimeout(runTarget(ctx, cmd, r, target, args)), cmd.ErrOrStderr())
		if f.stats {
			if err := json.NewEncoder(cmd.ErrOrStderr()).Encode(r.Stats()); err != nil {
				return err
			}
		}
		return code
	})
}

func runTarget(ctx context.Context, cmd *cobra.Command, r *java.Runtime, target string, args []string) error {
	class, method, err := splitTarget(r, target)
	if err != nil {
		return err
	}
	if method == "" {
		return r.Main(ctx, class, args)
	}
	text, void, err := r.CallText(ctx, class, method, args)
	if err == nil && !void {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), text)
	}
	return err
}
