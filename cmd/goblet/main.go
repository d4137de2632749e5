// Goblet runs and compiles Java class files and text IR with the goblet compiler, and tests the compiler.
// See docs/command-line.md, or goblet --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"

	"github.com/hashicorp/go-multierror"
	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/java"
)

const (
	exitFailure = 1 // the program or a check failed
	exitUsage   = 2 // bad usage or input
)

// A run that ends within shortRun would not earn back the cost of preferHugePages.
const shortRun = 4 * time.Millisecond

func main() {
	go rules.All() // another core builds them while this one opens the JDK
	// Most of Go's heap is class files and code, which stay. Collecting it early only slows start-up.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
		time.AfterFunc(shortRun, preferHugePages)
	}
	os.Exit(execute(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "goblet",
		Short:         "An optimizing JIT compiler in Go, with a Java front end",
		Example:       "  goblet demo\n  goblet run Hello.java",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newDemoCommand(),
		newRunCommand(),
		newCompileCommand(),
		newExplainCommand(),
		newPluginsCommand(),
		newInspectCommand(),
	)
	root.AddCommand(newTestingCommands()...)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// A usageError is bad usage or bad input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func badUsage(err error) error { return usageError{err} }

func badUsagef(format string, args ...any) error { return badUsage(fmt.Errorf(format, args...)) }

// An exitCode ends the command with nothing more to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// execute runs a command line and returns its exit code.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root, understood := newRootCommand(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !understood {
		err = badUsagef("%w (see %s --help)", err, command.CommandPath())
	}
	return int(report(err, stderr))
}

// report prints an error, if there is one and it has not been printed yet.
func report(err error, stderr io.Writer) exitCode {
	var (
		code      exitCode
		exit      *java.ExitError
		exception *java.Exception
	)
	switch {
	case err == nil || errors.As(err, &code):
		return code
	case errors.As(err, &exit):
		return exitCode(exit.Code)
	case errors.As(err, new(usageError)), errors.As(err, new(*java.UsageError)):
		code = exitUsage
	case errors.As(err, &exception):
		fmt.Fprintf(stderr, "Exception in thread \"main\" %s", exception.StackTrace)
		return exitFailure
	default:
		code = exitFailure
	}
	if several, ok := errors.AsType[*multierror.Error](err); ok {
		several.ErrorFormat = func(errs []error) string { return errors.Join(errs...).Error() }
	}
	fmt.Fprintln(stderr, "goblet:", err)
	return code
}
