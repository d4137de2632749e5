package main

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/debuginfo/explain"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

var (
	//go:embed demo/Demo.java
	demoSource string

	// The class is made by: javac --release 8 demo/Demo.java
	//go:embed demo/Demo.class
	demoFiles embed.FS
)

const demoClass, demoMethod = "Demo", "score"

func newDemoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Short:   "Show the whole pipeline on a small embedded class; needs no JDK",
		Example: "  goblet demo",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return demo(cmd) },
	}
}

func demo(cmd *cobra.Command) error {
	classes, err := fs.Sub(demoFiles, "demo")
	if err != nil {
		return err
	}
	options := java.Options{NoJDK: true, Classes: classes, Compilation: java.Compilation{Tier: java.TierOptimizing}}
	engine := "as that machine code"
	if !jit.Native {
		options.Compilation.Options = []goblet.Option{goblet.WithTarget(abi.AMD64), goblet.WithEvaluator()}
		engine = "on the evaluator, as this platform has no back end"
	}
	return withRuntime(options, func(r *java.Runtime) error {
		ctx, args := cmd.Context(), []string{"2027", "-12345"}
		recorder := explain.Recorder{Source: func(nodes.Source) string { return demoSource }}
		if err := r.Explain(ctx, demoClass, demoMethod, recorder.Observer()); err != nil {
			return err
		}
		result, _, err := r.CallText(ctx, demoClass, demoMethod, args)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		fmt.Fprintf(out, "== Java source ==\n\n%s\n", demoSource)
		if err := recorder.WriteText(out); err != nil {
			return err
		}
		_, err = fmt.Fprintf(out, "\n== Run %s ==\n\n%s.%s(%s) = %s\n", engine, demoClass, demoMethod, strings.Join(args, ", "), result)
		return err
	})
}
