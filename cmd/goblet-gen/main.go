// Goblet-gen writes the snippets and invocation plugins that a Go package declares with //goblet: directives.
//
// Put this line in the package and run go generate:
//
//	//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen
//
// The output is goblet_gen.go. The directives are described in docs/plugins.md.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/internal/generate"
)

func main() {
	command := &cobra.Command{
		Use:           "goblet-gen [FOLDER]",
		Short:         "Write " + generate.FileName + " from the //goblet: directives of a package",
		Example:       "  //go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen",
		Args:          cobra.MaximumNArgs(1),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(_ *cobra.Command, args []string) error {
			return write(append(args, ".")[0])
		},
	}
	if err := command.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func write(folder string) error {
	source, err := generate.Package(folder)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, generate.FileName), source, 0o666)
}
