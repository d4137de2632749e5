package proptest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/goblet-jit/goblet/proptest/internal/fuzz"
)

// FuzzPlan says which graphs to try. A seed has a graph under every number.
type FuzzPlan struct {
	// First is the number to start from.
	First uint64
	// Graphs and Duration each end the run, unless they are 0.
	Graphs   int
	Duration time.Duration
	Shard    Shard
	// Failures is how many different culprits end the run. 0 means 1.
	Failures int
	// Progress, if set, is called about once a second.
	Progress func(FuzzReport)
	// Trail, if set, always holds the numbers of the graphs being run. Wrong
	// machine code can kill the process, and a file then tells which graph did.
	Trail io.WriterAt
}

// GraphsForCoverage is the length from which a run fails if something never fired.
const GraphsForCoverage = 100_000

// FuzzReport is the outcome of a run so far.
type FuzzReport struct {
	Graphs, Nodes int // Nodes is the total, as constructed
	Elapsed       time.Duration
	// Firings counts each rule, simplification, phase and selection pattern.
	// The names of patterns start with "select:".
	Firings map[string]uint64
	// Silent lists the simplifications, phases and patterns that have not fired.
	Silent   []string
	Failures []*Failure
}

func (r FuzzReport) String() string {
	return fmt.Sprintf("%d graphs in %v, %.0f a second, of %d nodes on average; %d failed",
		r.Graphs, r.Elapsed.Round(time.Second), float64(r.Graphs)/max(r.Elapsed.Seconds(), 1e-9), r.Nodes/max(r.Graphs, 1), len(r.Failures))
}

// Failure is a graph that the compiler gets wrong.
type Failure struct {
	// Number is the graph's under its seed.
	Number uint64
	// Guilty names the rule, simplification or phase at fault, or else a part of the pipeline.
	Guilty string
	Err    error
	// Text is the shrunk graph with its inputs and settings, for [Tester.Replay].
	Text string
}

func (f *Failure) Error() string { return fmt.Sprintf("%s is guilty: %v\n%s", f.Guilty, f.Err, f.Text) }

// Unwrap returns what went wrong.
func (f *Failure) Unwrap() error { return f.Err }

// Fuzz puts random graphs through the whole compiler, on every processor. It
// compares each on the evaluator with its optimized form on the evaluator, and
// with its machine code, under random schedules, few registers and lesser CPUs.
//
// The error holds each [*Failure], and [ErrNeverFired] if a run of at least
// [GraphsForCoverage] leaves anything silent. The end of ctx just ends the run.
func (t Tester) Fuzz(ctx context.Context, plan FuzzPlan) (FuzzReport, error) {
	if err := t.complete(); err != nil {
		return FuzzReport{}, err
	}
	if plan.Graphs <= 0 {
		plan.Graphs = math.MaxInt
	}
	r := &fuzzRun{Tester: t, plan: plan, start: time.Now(), required: fuzz.Required(t.Compiler), report: FuzzReport{Firings: map[string]uint64{}}}
	share(plan.Graphs, func(indices func(func(int) bool)) {
		err := t.withFuzzer(func(f *fuzz.Fuzzer) error { return r.work(ctx, f, indices) })
		r.lock.Lock()
		defer r.lock.Unlock()
		if r.err == nil {
			r.err = err
		}
	})
	report, errs := r.snapshot(), []error{r.err}
	for _, failure := range report.Failures {
		errs = append(errs, failure)
	}
	if report.Graphs >= GraphsForCoverage && len(report.Silent) > 0 {
		errs = append(errs, fmt.Errorf("%s %w", strings.Join(report.Silent, ", "), ErrNeverFired))
	}
	return report, errors.Join(errs...)
}

type fuzzRun struct {
	Tester
	plan     FuzzPlan
	start    time.Time
	required []string

	lock     sync.Mutex // over the rest
	report   FuzzReport
	culprits []string
	shown    time.Duration
	workers  int64
	err      error
}

func (r *fuzzRun) work(ctx context.Context, f *fuzz.Fuzzer, indices func(func(int) bool)) error {
	r.lock.Lock()
	worker := r.workers
	r.workers++
	r.lock.Unlock()
	for i := range indices {
		number := r.plan.Shard.Number(r.plan.First, uint64(i))
		if err := r.leaveTrail(worker, number); err != nil {
			return err
		}
		c, err := f.Draw(r.Seed, number)
		if err != nil {
			return err
		}
		if fault := f.Check(c); fault != nil {
			r.explain(ctx, f, number, c, fault)
		}
		if !r.count(f, c) || ctx.Err() != nil {
			break
		}
	}
	return nil
}

func (r *fuzzRun) leaveTrail(worker int64, number uint64) error {
	if r.plan.Trail == nil {
		return nil
	}
	line := fmt.Appendf(nil, "fuzz --print --seed %d --first %-20d\n", r.Seed, number)
	_, err := r.plan.Trail.WriteAt(line, worker*int64(len(line)))
	return err
}

// count takes over what a fuzzer has counted, and reports whether the run goes on.
func (r *fuzzRun) count(f *fuzz.Fuzzer, c fuzz.Case) bool {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.report.Graphs++
	for range c.Graph.Nodes() {
		r.report.Nodes++
	}
	for name, count := range f.Firings {
		r.report.Firings[name] += count
	}
	clear(f.Firings)
	elapsed := time.Since(r.start)
	if r.plan.Progress != nil && elapsed >= r.shown+time.Second {
		r.shown = elapsed
		r.plan.Progress(r.snapshot())
	}
	return r.err == nil && len(r.culprits) < max(r.plan.Failures, 1) && (r.plan.Duration == 0 || elapsed < r.plan.Duration)
}

func (r *fuzzRun) snapshot() FuzzReport {
	report := r.report
	report.Elapsed, report.Firings, report.Failures = time.Since(r.start), maps.Clone(report.Firings), slices.Clone(report.Failures)
	report.Silent = slices.DeleteFunc(slices.Clone(r.required), func(name string) bool { return report.Firings[name] > 0 })
	return report
}

// explain shrinks a fault and adds it to the report, unless one like it is there.
func (r *fuzzRun) explain(ctx context.Context, f *fuzz.Fuzzer, number uint64, c fuzz.Case, fault *fuzz.Fault) {
	culprit := f.Blame(c, fault) + fault.Kind()
	r.lock.Lock()
	isNew := !slices.Contains(r.culprits, culprit) && len(r.culprits) < max(r.plan.Failures, 1)
	if isNew {
		r.culprits = append(r.culprits, culprit)
	}
	r.lock.Unlock()
	if !isNew {
		return
	}
	failure := shrunk(ctx, f, c, fault)
	failure.Number = number
	r.lock.Lock()
	defer r.lock.Unlock()
	r.report.Failures = append(r.report.Failures, failure)
}

func shrunk(ctx context.Context, f *fuzz.Fuzzer, c fuzz.Case, fault *fuzz.Fault) *Failure {
	const patience = 30 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	c, fault = f.Shrink(ctx, c, fault)
	return &Failure{Guilty: f.Blame(c, fault), Err: fault.Err, Text: c.Text()}
}

// Graph returns the text of the case that the seed has under a number, without compiling it.
func (t Tester) Graph(number uint64) (text string, err error) {
	err = t.withFuzzer(func(f *fuzz.Fuzzer) error {
		c, err := f.Draw(t.Seed, number)
		if err == nil {
			text = c.Text()
		}
		return err
	})
	return text, err
}

// Replay runs the Text of a [Failure] again, and returns a [*Failure] if it
// still fails. It takes any other graph in text form too, and makes up its inputs.
func (t Tester) Replay(ctx context.Context, text string) error {
	return t.withFuzzer(func(f *fuzz.Fuzzer) error {
		c, err := f.Parse(text)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrBadInput, err)
		}
		if fault := f.Check(c); fault != nil {
			return shrunk(ctx, f, c, fault)
		}
		return nil
	})
}

func (t Tester) withFuzzer(use func(*fuzz.Fuzzer) error) error {
	if err := t.complete(); err != nil {
		return err
	}
	f, err := fuzz.New(t.Compiler)
	if err != nil {
		return err
	}
	defer f.Close()
	return use(f)
}
