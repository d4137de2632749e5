package proptest

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// fuzzFlags is the command line of fuzz.
type fuzzFlags struct {
	Tester
	plan          FuzzPlan
	folder        string
	disabled      []string
	counts, print bool
}

func (t Tester) fuzzCommand() *cobra.Command {
	f := &fuzzFlags{Tester: t}
	command := &cobra.Command{
		Use:     "fuzz",
		Short:   "Compare random graphs on the evaluator, optimized, and as machine code",
		Example: example("fuzz --duration 20m", "fuzz --seed 7 --shard 0/4"),
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	flags := command.Flags()
	flags.Uint64Var(&f.Seed, "seed", 0, "seed of the graphs (default: a fresh one)")
	flags.DurationVar(&f.plan.Duration, "duration", time.Minute, "how long to run; unlimited if 0, or if only --graphs is given")
	flags.IntVar(&f.plan.Graphs, "graphs", 0, "stop after so many graphs")
	flags.Uint64Var(&f.plan.First, "first", 0, "number of the first graph")
	flags.Var(&f.plan.Shard, "shard", "take share `I/N` of a seed's graphs, counting from 0")
	flags.IntVar(&f.plan.Failures, "failures", 1, "stop after so many different failures")
	flags.StringVar(&f.folder, "out", ".", "`folder` for the graphs that fail")
	flags.BoolVar(&f.counts, "counts", false, "print how often each rule, phase and selection pattern fired")
	flags.BoolVar(&f.print, "print", false, "only print the first graph, as replay reads it")
	addDisableFlag(command, &f.disabled)
	return command
}

func (f *fuzzFlags) parse(command *cobra.Command) error {
	if !command.Flags().Changed("seed") {
		f.Seed = uint64(rand.Uint32())
	}
	if f.plan.Graphs > 0 && !command.Flags().Changed("duration") {
		f.plan.Duration = 0
	}
	if f.plan.Duration < 0 || f.plan.Graphs < 0 {
		return fmt.Errorf("%w: --duration and --graphs cannot be negative", ErrBadInput)
	}
	if err := os.MkdirAll(f.folder, 0o750); err != nil {
		return fmt.Errorf("%w: %w", ErrBadInput, err)
	}
	return f.disable(f.disabled)
}

func (f *fuzzFlags) run(command *cobra.Command) error {
	if err := f.parse(command); err != nil {
		return err
	}
	if f.print {
		text, err := f.Graph(f.plan.First)
		fmt.Fprint(command.OutOrStdout(), text)
		return err
	}
	trail, err := os.CreateTemp("", "fuzz-trail-*.txt")
	if err != nil {
		return err
	}
	out, log := command.OutOrStdout(), command.ErrOrStderr()
	fmt.Fprintf(log, "seed %d; should the process die, %s names the graphs that were running\n", f.Seed, trail.Name())
	next := time.Duration(0)
	f.plan.Trail, f.plan.Progress = trail, func(report FuzzReport) {
		if report.Elapsed >= next {
			fmt.Fprintln(log, report)
			next = report.Elapsed + min(report.Elapsed/2, 30*time.Second)
		}
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
	defer stop()
	report, err := f.Fuzz(ctx, f.plan)
	errs := []error{trail.Close(), os.Remove(trail.Name())}
	for _, failure := range report.Failures {
		errs = append(errs, f.save(command, failure))
	}
	if f.counts {
		for _, name := range slices.Sorted(maps.Keys(report.Firings)) {
			fmt.Fprintf(out, "%10d %s\n", report.Firings[name], name)
		}
	}
	if len(report.Silent) > 0 && (f.counts || report.Graphs >= GraphsForCoverage) {
		fmt.Fprintln(out, "never fired:", strings.Join(report.Silent, ", "))
	}
	if fmt.Fprintln(out, report); len(report.Failures) > 0 {
		err = errors.New("fuzzing has found a fault")
	}
	return errors.Join(append(errs, err)...)
}

// save writes a failure to a file that says what is wrong, and how to see it again.
func (f *fuzzFlags) save(command *cobra.Command, failure *Failure) error {
	path := filepath.Join(f.folder, fmt.Sprintf("fuzz-%d-%d.ir", f.Seed, failure.Number))
	replay := command.Root().Name() + " replay "
	for _, name := range f.disabled {
		replay += "--disable " + shellWord(name) + " "
	}
	summary := fmt.Sprintf("%s is guilty: %s\nreplay with: %s", failure.Guilty, strings.TrimSpace(failure.Err.Error()), replay+shellWord(path))
	fmt.Fprintln(command.OutOrStdout(), summary)
	return os.WriteFile(path, []byte("# "+strings.ReplaceAll(summary, "\n", "\n# ")+"\n"+failure.Text), 0o600)
}

// shellWord quotes text unless a shell would take it as it is.
func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	if strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
