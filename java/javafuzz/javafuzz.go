// Package javafuzz writes random Java methods, compiles them with javac, and
// compares what goblet makes of them with what java -Xint does.
//
// The methods have arithmetic of every type, arrays and objects that alias,
// loops, switches, virtual calls, lambdas, strings, handlers and monitors.
package javafuzz

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
)

//go:embed Fuzz.java.tmpl
var classTemplate string

// Batch is a run of methods that are compiled together. A seed has a method under every number.
type Batch struct {
	Seed, First uint64
	Methods     int
	// Disable names rules, phases, plugins and CPU features to do without.
	Disable []string
	// Options go to the compiler, as goblet.WithRules does.
	Options []goblet.Option
}

// Failure is a method on which goblet and java disagree.
type Failure struct {
	Number uint64
	// Flags are those with which goblet run shows the failure.
	Flags string
	Err   error
	// Source is the file Fuzz.java, with the shrunk method alone.
	Source string
}

func (f *Failure) Error() string {
	return fmt.Sprintf("method %d, with %s: %v", f.Number, f.Flags, f.Err)
}

// Unwrap returns what went wrong.
func (f *Failure) Unwrap() error { return f.Err }

// A mode is one way to run Java.
type mode struct {
	flags     string
	tier      java.Tier
	gc, deopt bool // collect often; deoptimize often
	shuffle   bool
}

var modes = [...]mode{
	{flags: "--check --tier optimizing --stress gc", tier: java.TierOptimizing, gc: true},
	{flags: "--check --tier quick --stress gc", tier: java.TierQuick, gc: true},
	{flags: "--check --stress deopt --stress schedule", tier: java.TierAuto, deopt: true, shuffle: true},
}

// Check tries a batch in each tier: under frequent collection, and under frequent
// deoptimization with random schedules. It returns a [*Failure] for the first
// method that goes wrong. It uses the javac and java on the PATH.
func (b Batch) Check(ctx context.Context) error {
	bodies := make([]*phrase, b.Methods)
	for i := range bodies {
		bodies[i] = newWriter(b.Seed, b.First+uint64(i)).method()
	}
	found, err := b.firstDifference(ctx, bodies, modes[:])
	if found == nil {
		return err
	}
	number := b.First + uint64(slices.Index(bodies, found.body))
	found = b.shrink(ctx, found)
	source, err := classSource([]*phrase{found.body})
	if err != nil {
		return err
	}
	return &Failure{Number: number, Flags: found.mode.flags, Err: found.err, Source: string(source)}
}

type difference struct {
	body *phrase
	mode mode
	err  error
}

// shrink compiles many simpler methods at once, since starting javac is what takes time.
func (b Batch) shrink(ctx context.Context, best *difference) *difference {
	const patience, atOnce = 3 * time.Minute, 150
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		size := len(best.body.String())
		variants := slices.DeleteFunc(best.body.simpler(), func(p *phrase) bool { return len(p.String()) >= size })
		slices.SortStableFunc(variants, func(p, q *phrase) int { return cmp.Compare(len(p.String()), len(q.String())) })
		var found *difference
		for some := range slices.Chunk(variants, atOnce) {
			if found == nil && ctx.Err() == nil {
				found, _ = b.firstDifference(ctx, some, []mode{best.mode}) // An error just ends the shrinking.
			}
		}
		if found == nil {
			return best
		}
		best = found
	}
}

func classSource(bodies []*phrase) ([]byte, error) {
	var source bytes.Buffer
	class, err := template.New("class").Parse(classTemplate)
	if err == nil {
		err = class.Execute(&source, bodies)
	}
	return source.Bytes(), err
}

// firstDifference returns nil if there is none, or with an error if it cannot tell.
func (b Batch) firstDifference(ctx context.Context, bodies []*phrase, modes []mode) (*difference, error) {
	folder, err := os.MkdirTemp("", "javafuzz")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	want, err := interpret(ctx, folder, bodies)
	if err != nil {
		return nil, err
	}
	for _, m := range modes {
		index, err := b.run(ctx, folder, m, want)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case index >= 0:
			return &difference{bodies[index], m, err}, nil
		case err != nil:
			return nil, err
		}
	}
	return nil, nil
}

// interpret compiles methods into a folder, and returns what java prints for each.
func interpret(ctx context.Context, folder string, bodies []*phrase) ([]string, error) {
	source, err := classSource(bodies)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, "Fuzz.java")
	if err := os.WriteFile(path, source, 0o600); err != nil {
		return nil, err
	}
	if _, err := output(ctx, "javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", path); err != nil {
		return nil, err
	}
	printed, err := output(ctx, "java", "-Xint", "-cp", folder, "Fuzz")
	results := strings.Fields(printed)
	if err == nil && len(results) != len(bodies) {
		err = fmt.Errorf("java printed %d results for %d methods", len(results), len(bodies))
	}
	return results, err
}

func output(ctx context.Context, tool string, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, tool, args...)
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", tool, err, complaints.String())
	}
	return string(printed), nil
}

// run returns the index of the first method that goes wrong, or else -1.
func (b Batch) run(ctx context.Context, folder string, m mode, want []string) (index int, err error) {
	compilation := java.Compilation{Tier: m.tier, Sync: true, StressDeopt: m.deopt, Disable: b.Disable, Options: append(slices.Clip(b.Options), goblet.WithChecks())}
	if m.shuffle {
		compilation.Options = append(compilation.Options, goblet.WithRandomSchedules(1))
	}
	runtime, err := java.New(java.Options{ClassPath: []string{folder}, StressGC: m.gc, Compilation: compilation})
	if err != nil {
		return -1, err
	}
	defer func() { err = errors.Join(err, runtime.Close()) }()
	for i := range want {
		const patience = time.Minute
		ctx, cancel := context.WithTimeout(ctx, patience)
		got, err := runtime.Call(ctx, "Fuzz", "run", i)
		cancel()
		if err == nil && fmt.Sprint(got) != want[i] {
			err = fmt.Errorf("its results hash to %v, but on java to %s", got, want[i])
		}
		if err != nil {
			return i, err
		}
	}
	return -1, nil
}
