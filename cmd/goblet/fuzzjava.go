package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/java/javafuzz"
	"github.com/goblet-jit/goblet/proptest"
)

type fuzzJavaFlags struct {
	batch    javafuzz.Batch
	shard    proptest.Shard
	duration time.Duration
	folder   string
}

func newFuzzJavaCommand() *cobra.Command {
	f := fuzzJavaFlags{batch: javafuzz.Batch{Methods: 100}}
	cmd := &cobra.Command{
		Use:     "java",
		Short:   "Compile random Java methods with javac, and compare goblet with java -Xint",
		Example: "  goblet fuzz java --duration 10m",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.Uint64Var(&f.batch.Seed, "seed", 0, "seed of the methods (default: a fresh one)")
	flags.DurationVar(&f.duration, "duration", time.Minute, "start no new batch of methods after this long")
	flags.Var(&f.shard, "shard", "take share `I/N` of a seed's batches, counting from 0")
	flags.StringVar(&f.folder, "out", ".", "`folder` for a method that fails")
	flags.StringArrayVar(&f.batch.Disable, "disable", nil, "do without the rule, phase, plugin or CPU level of this `NAME` (repeatable)")
	return cmd
}

func (f *fuzzJavaFlags) run(cmd *cobra.Command) error {
	if !cmd.Flags().Changed("seed") {
		f.batch.Seed = uint64(rand.Uint32())
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "seed", f.batch.Seed)
	start, size := time.Now(), uint64(f.batch.Methods)
	for done := uint64(1); ; done++ {
		f.batch.First = f.shard.Number(0, done-1) * size
		err := f.batch.Check(cmd.Context())
		if failure, ok := errors.AsType[*javafuzz.Failure](err); ok {
			return f.save(failure)
		}
		if err != nil {
			return err
		}
		summary := fmt.Sprintf("%d methods in %v; 0 failed", done*size, time.Since(start).Round(time.Second))
		if time.Since(start) >= f.duration {
			fmt.Fprintln(cmd.OutOrStdout(), summary)
			return nil
		}
		fmt.Fprintln(cmd.ErrOrStderr(), summary)
	}
}

// save returns the failure, with the place where its source now is.
func (f *fuzzJavaFlags) save(failure *javafuzz.Failure) error {
	path := filepath.Join(f.folder, fmt.Sprintf("fuzz-%d-%d", f.batch.Seed, failure.Number), "Fuzz.java")
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return errors.Join(failure, err)
	}
	if err := os.WriteFile(path, []byte(failure.Source), 0o600); err != nil {
		return errors.Join(failure, err)
	}
	return fmt.Errorf("%w\nthe shrunk method is in %s", failure, path)
}
