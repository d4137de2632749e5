package main

import (
	"bytes"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/debuginfo/inspect"
)

func newInspectCommand() *cobra.Command {
	var pid int
	var core, html string
	cmd := &cobra.Command{
		Use:     "inspect (--pid N | --core FILE)",
		Short:   "Show the frames and values of another process that embeds goblet",
		Long:    "Inspect only reads the process's memory. The process runs no code for it, and carries on afterwards.",
		Example: "  goblet inspect --pid 4242\n  goblet inspect --core core.4242 --html frames.html",
		Args: func(cmd *cobra.Command, args []string) error {
			if err := cmd.ValidateFlagGroups(); err != nil {
				return err
			}
			return cobra.NoArgs(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			read := func() (*inspect.Report, error) { return inspect.Process(pid) }
			if cmd.Flags().Changed("core") {
				read = func() (*inspect.Report, error) { return inspect.Core(core) }
			}
			report, err := read()
			switch {
			case err != nil:
				return badUsage(err)
			case html != "":
				return writeFile(html, report.WriteHTML)
			}
			return report.WriteText(cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&pid, "pid", 0, "the ID of a running process")
	flags.StringVar(&core, "core", "", "a core dump `FILE`")
	flags.StringVar(&html, "html", "", "write a web page to this `FILE` in place of the text")
	cmd.MarkFlagsOneRequired("pid", "core")
	cmd.MarkFlagsMutuallyExclusive("pid", "core")
	return cmd
}

// writeFile leaves an existing file alone unless write succeeds.
func writeFile(path string, write func(io.Writer) error) error {
	var contents bytes.Buffer
	if err := write(&contents); err != nil {
		return err
	}
	if err := os.WriteFile(path, contents.Bytes(), 0o666); err != nil {
		return badUsage(err)
	}
	return nil
}
