package proptest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon/rule"
)

// ErrBadInput marks the errors that are the caller's and not the compiler's,
// such as an unknown rule name or a file that is not a graph.
var ErrBadInput = errors.New("bad input")

// Main makes a program of [Tester.Commands], and returns its exit code: 1 if a
// check fails, and 2 for bad usage or input.
//
//	func main() { os.Exit(proptest.Tester{Compiler: mine}.Main(os.Args[1:])) }
func (t Tester) Main(args []string) int {
	understood := false
	root := &cobra.Command{
		Use:              filepath.Base(os.Args[0]),
		Short:            "List, test and prove a compiler's rules, and fuzz the compiler",
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { understood = true },
	}
	root.AddCommand(t.Commands()...)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
	switch err := root.ExecuteContext(context.Background()); {
	case err == nil:
		return 0
	case !understood || errors.Is(err, ErrBadInput):
		return 2
	}
	return 1
}

// Commands returns the commands rules, prove, fuzz and replay, for a program that has others too.
func (t Tester) Commands() []*cobra.Command {
	return []*cobra.Command{t.rulesCommand(), t.proveCommand(), t.fuzzCommand(), t.replayCommand()}
}

// example prefixes each line with the program's name.
func example(lines ...string) string {
	prefix := "  " + filepath.Base(os.Args[0]) + " "
	return prefix + strings.Join(lines, "\n"+prefix)
}

// selected returns the rules that any of the patterns match, or all if there is no pattern.
func (t *Tester) selected(patterns []string) ([]*rule.Rewrite, error) {
	if err := t.complete(); err != nil {
		return nil, err
	}
	all := t.Compiler.Rules()
	if len(patterns) == 0 {
		return all, nil
	}
	var chosen []*rule.Rewrite
	for _, pattern := range patterns {
		matches := slices.DeleteFunc(slices.Clone(all), func(r *rule.Rewrite) bool {
			matches, _ := filepath.Match(pattern, r.Name) // A malformed pattern matches nothing.
			return !matches
		})
		if len(matches) == 0 {
			return nil, fmt.Errorf("%w: no rule is named %q", ErrBadInput, pattern)
		}
		chosen = append(chosen, slices.DeleteFunc(matches, func(r *rule.Rewrite) bool { return slices.Contains(chosen, r) })...)
	}
	return chosen, nil
}

func (t Tester) rulesCommand() *cobra.Command {
	var check bool
	command := &cobra.Command{
		Use:     "rules [NAME...]",
		Short:   "List the rewrite rules with their equations, or test them",
		Example: example("rules 'div-*'", "rules --check --effort 100"),
		RunE: func(command *cobra.Command, args []string) error {
			rules, err := t.selected(args)
			if err != nil {
				return err
			}
			if check {
				return t.checkEverything(command, rules, len(args) == 0)
			}
			for _, r := range rules {
				stage := ""
				if r.Stage == rule.Lower {
					stage = " (lower)"
				}
				fmt.Fprintf(command.OutOrStdout(), "%v%s\n", r, stage)
			}
			return nil
		},
	}
	command.Flags().BoolVar(&check, "check", false, "test the rules on the evaluator; with no NAME, methods and ops too")
	command.Flags().Uint64Var(&t.Seed, "seed", t.Seed, "seed of the tests")
	command.Flags().IntVar(&t.Effort, "effort", max(t.Effort, 1), "multiplies the number of tests")
	return command
}

func (t Tester) checkEverything(command *cobra.Command, rules []*rule.Rewrite, beyondRules bool) error {
	err := t.CheckRules(rules...)
	if beyondRules {
		err = errors.Join(err, t.CheckMethods(t.Compiler.Methods()...), t.CheckOps())
	}
	if err == nil {
		fmt.Fprintf(command.OutOrStdout(), "%d rules passed\n", len(rules))
	}
	return err
}

func (t Tester) proveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "prove [NAME...]",
		Short:   "Prove the rewrite rules with z3",
		Example: example("prove", "prove --effort 10 'div-*'"),
		RunE: func(command *cobra.Command, args []string) error {
			rules, err := t.selected(args)
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			proofs, err := t.Prove(command.Context(), func(p Proof) { fmt.Fprintln(out, p) }, rules...)
			if err != nil {
				return err
			}
			tally := Tally(proofs)
			if fmt.Fprintln(out, tally); tally.Refuted > 0 {
				return errors.New("z3 has refuted a rule")
			}
			return nil
		},
	}
	command.Flags().IntVar(&t.Effort, "effort", max(t.Effort, 1), "multiplies the work allowed to z3")
	return command
}

func (t Tester) replayCommand() *cobra.Command {
	var disabled []string
	command := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Compile and check a graph that fuzz has saved, or any other in text form",
		Example: example("replay fuzz-7-1234.ir"),
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			text, err := os.ReadFile(args[0])
			if err != nil {
				return fmt.Errorf("%w: %w", ErrBadInput, err)
			}
			if err := t.disable(disabled); err != nil {
				return err
			}
			if err := t.Replay(command.Context(), string(text)); err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			fmt.Fprintf(command.OutOrStdout(), "%s passes\n", args[0])
			return nil
		},
	}
	addDisableFlag(command, &disabled)
	return command
}

func addDisableFlag(command *cobra.Command, names *[]string) {
	command.Flags().StringArrayVar(names, "disable", nil, "turn off the rule, phase or CPU feature of this `NAME`; repeatable")
}

func (t *Tester) disable(names []string) (err error) {
	if err := t.complete(); err != nil || len(names) == 0 {
		return err
	}
	if t.Compiler, err = t.Compiler.With(goblet.Disable(names...)); err != nil {
		return fmt.Errorf("%w: %w", ErrBadInput, err)
	}
	return nil
}
