package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/lir/abi"
)

// A choice is a flag whose value is one of a few words.
type choice[T any] struct {
	words map[string]T
	word  string
	value T
}

func (c *choice[T]) String() string { return c.word }
func (c *choice[T]) Type() string   { return strings.Join(c.sorted(), "|") }

func (c *choice[T]) sorted() []string { return slices.Sorted(maps.Keys(c.words)) }

func (c *choice[T]) Set(word string) error {
	value, known := c.words[word]
	if !known {
		return fmt.Errorf("it must be one of %s", strings.Join(c.sorted(), ", "))
	}
	c.word, c.value = word, value
	return nil
}

func (c *choice[T]) addTo(cmd *cobra.Command, name, usage string, words map[string]T) {
	c.words = words
	cmd.Flags().Var(c, name, usage)
	// Registering fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.sorted(), cobra.ShellCompDirectiveNoFileComp))
}

// A byteSize is a flag such as 512m.
type byteSize int64

func (s *byteSize) String() string { return strconv.FormatInt(int64(*s), 10) }
func (s *byteSize) Type() string   { return "SIZE" }

func (s *byteSize) Set(text string) error {
	digits := strings.TrimRight(text, "kmgKMG")
	shift, known := map[string]int{"": 0, "k": 10, "m": 20, "g": 30}[strings.ToLower(text[len(digits):])]
	count, err := strconv.ParseInt(digits, 10, 64)
	if !known || err != nil || count <= 0 || count > math.MaxInt64>>shift {
		return errors.New("it must be a size such as 65536k, 512m or 4g")
	}
	*s = byteSize(count << shift)
	return nil
}

// compilerFlags are the flags of every command that compiles.
type compilerFlags struct {
	check   bool
	disable []string
	timeout time.Duration
	arch    choice[abi.Arch]
}

func (f *compilerFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.BoolVar(&f.check, "check", false, "verify the graph after every phase, and check register allocation")
	flags.StringArrayVar(&f.disable, "disable", nil,
		"do without the rule, phase, plugin or CPU level of this `NAME`; \"plugins\" names all optional ones (repeatable)")
	flags.DurationVar(&f.timeout, "timeout", 0, "give up after this long, such as 5s")
}

// addArchTo is for commands that only list code.
func (f *compilerFlags) addArchTo(cmd *cobra.Command) {
	f.arch.addTo(cmd, "arch", "the architecture to compile for (default: this machine's)",
		map[string]abi.Arch{"amd64": abi.AMD64, "aarch64": abi.ARM64, "arm64": abi.ARM64})
}

// options leaves out --disable, whose names may be those of Java's plugins.
func (f *compilerFlags) options() (options []goblet.Option) {
	if f.check {
		options = append(options, goblet.WithChecks())
	}
	if f.arch.value != 0 {
		options = append(options, goblet.WithTarget(f.arch.value))
	}
	return options
}

// within runs work under --timeout.
func (f *compilerFlags) within(cmd *cobra.Command, work func(context.Context) error) error {
	if f.timeout == 0 {
		return work(cmd.Context())
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), f.timeout)
	defer cancel()
	return f.explainTimeout(work(ctx))
}

func (f *compilerFlags) explainTimeout(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("timed out after %v", f.timeout)
	}
	return err
}

// javaFlags are the flags of every command that reads class files.
type javaFlags struct {
	compilerFlags
	classPath, jdk string
	dontInline     []string
	tier           choice[java.Tier]
}

func (f *javaFlags) addTo(cmd *cobra.Command) {
	f.compilerFlags.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.classPath, "cp", ".",
		fmt.Sprintf("the class `PATH`: folders, jars and dir/*, separated by %q", filepath.ListSeparator))
	flags.StringVar(&f.jdk, "jdk", "", "the `HOME` of the JDK (default: JAVA_HOME, then the java on PATH)")
	flags.StringArrayVar(&f.dontInline, "dont-inline", nil,
		"never inline methods that match this `PATTERN`, such as 'java.util.*.get' (repeatable)")
	f.tier.addTo(cmd, "tier", "the compilers to use (default auto)",
		map[string]java.Tier{"auto": java.TierAuto, "quick": java.TierQuick, "optimizing": java.TierOptimizing})
}

func (f *javaFlags) javaOptions(cmd *cobra.Command) java.Options {
	return java.Options{
		JDK: f.jdk, ClassPath: filepath.SplitList(f.classPath),
		Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
		Compilation: java.Compilation{
			Tier: f.tier.value, Sync: f.check, Disable: f.disable, DontInline: f.dontInline, Options: f.options(),
		},
	}
}

// withRuntime runs work on a new runtime.
func withRuntime(options java.Options, work func(*java.Runtime) error) error {
	r, err := java.New(options)
	if err != nil {
		return badUsage(err)
	}
	defer r.Close()
	return work(r)
}

// splitTarget takes Class.method apart. The method is empty if the whole is a class.
func splitTarget(r *java.Runtime, target string) (class, method string, err error) {
	name, _, _ := strings.Cut(target, "(")
	dot := strings.LastIndexByte(name, '.')
	switch {
	case r.HasClass(target):
		return target, "", nil
	case dot < 0:
		return "", "", badUsagef("there is no class %s on the class path", target)
	case r.HasClass(target[:dot]):
		return target[:dot], target[dot+1:], nil
	}
	return "", "", badUsagef("there is no class %s or %s on the class path", target[:dot], name)
}

// oneTarget is the cobra.PositionalArgs of commands that take a target and, if more is true, its arguments.
func oneTarget(what string, more bool) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return fmt.Errorf("name %s", what)
		case len(args) > 1 && !more:
			return fmt.Errorf("%s follows the target; flags go before it", args[1])
		}
		return nil
	}
}
