package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classfile"
)

func newPluginsCommand() *cobra.Command {
	var flags compilerFlags
	cmd := &cobra.Command{
		Use:   "plugins",
		Short: "List the invocation plugins",
		Long: "List the invocation plugins, a line each: whether it is installed, disabled or unavailable on this CPU,\n" +
			"whether \"--disable plugins\" keeps it, its origin, and its method. --disable takes the origin or the method.",
		Example: "  goblet plugins | grep Math",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options := java.Options{NoJDK: true, Compilation: java.Compilation{Disable: flags.disable, Options: flags.options()}}
			return withRuntime(options, func(r *java.Runtime) error {
				table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
				for _, p := range r.Plugins() {
					need := "optional"
					if p.Required {
						need = "required"
					}
					fmt.Fprintf(table, "%v\t%s\t%s\t%s.%s%s\n", p.Status, need, p.Origin, classfile.SourceName(p.Owner), p.Name, p.Signature)
				}
				return table.Flush()
			})
		},
	}
	cmd.Flags().StringArrayVar(&flags.disable, "disable", nil, "list as if this plugin or CPU level `NAME` were disabled (repeatable)")
	flags.addArchTo(cmd)
	return cmd
}
