package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/proptest"
)

// newTestingCommands returns rules, prove, fuzz and replay, which a user's own binary can have too.
func newTestingCommands() []*cobra.Command {
	commands := proptest.Tester{}.Commands()
	for _, command := range commands {
		if command.Name() == "fuzz" {
			command.AddCommand(newFuzzJavaCommand())
		}
		run := command.RunE
		command.RunE = func(command *cobra.Command, args []string) error {
			err := run(command, args)
			if errors.Is(err, proptest.ErrBadInput) {
				return badUsage(err)
			}
			return err
		}
	}
	return commands
}
