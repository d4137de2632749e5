package main

import (
	"context"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/debuginfo/explain"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classpath"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

type explainFlags struct {
	javaFlags
	sourcePath, html, dot string
}

func newExplainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain [flags] (Class.method | FILE" + irSuffix + ")",
		Short: "Show the rules and plugins that fire on a method, its graphs and its machine code",
		Long: "Explain compiles one method as the compile command does, and runs nothing.\n" +
			"Name an overloaded method with its descriptor, as in 'java.lang.Math.floorMod(II)I'.",
		Example: "  goblet explain java.lang.Integer.highestOneBit\n  goblet explain --html sum.html --cp classes --source-path src Kernels.sum",
		Args:    oneTarget("a method to explain", false),
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.within(cmd, func(ctx context.Context) error { return f.explain(ctx, cmd, args[0]) })
		},
	}
	f.addTo(cmd)
	f.addArchTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.sourcePath, "source-path", "", "the `PATH` of folders with Java sources (default: the class path and .)")
	flags.StringVar(&f.html, "html", "", "write a web page with every phase to this `FILE`, in place of the text")
	flags.StringVar(&f.dot, "dot", "", "write the last graph for Graphviz to this `FILE`, in place of the text")
	return cmd
}

func (f *explainFlags) explain(ctx context.Context, cmd *cobra.Command, target string) (err error) {
	var report explain.Recorder
	if isIR(target) {
		err = f.explainIR(ctx, target, &report)
	} else {
		report.Source = f.javaSource
		err = withRuntime(f.javaOptions(cmd), func(r *java.Runtime) error {
			class, method, err := splitTarget(r, target)
			if err != nil {
				return err
			}
			if method == "" {
				return badUsagef("%s is a class: name one of its methods, as in %s.main", class, class)
			}
			return r.Explain(ctx, class, method, report.Observer())
		})
	}
	if err == nil && f.html != "" {
		err = writeFile(f.html, report.WriteHTML)
	}
	if err == nil && f.dot != "" {
		err = writeFile(f.dot, report.WriteDOT)
	}
	if err == nil && f.html == "" && f.dot == "" {
		err = report.WriteText(cmd.OutOrStdout())
	}
	return err
}

// explainTo returns an observer that prints the explanation of one compile once there is machine code.
func explainTo(w io.Writer) goblet.Observer {
	var recorder explain.Recorder
	observer := recorder.Observer()
	record := observer.Code
	observer.Code = func(g *nodes.Graph, code codegen.Code) {
		record(g, code)
		_ = recorder.WriteText(w) // as for any other message
	}
	return observer
}

// javaSource finds a method's source file: on the source path, or among the JDK's sources.
func (f *explainFlags) javaSource(source nodes.Source) string {
	// A function's name is package, class and method, with dots between them.
	parts, file := strings.Split(source.Name, "."), path.Base(source.File)
	inPackage := path.Join(append(parts[:max(len(parts)-2, 0)], file)...)
	if path.Ext(file) != ".java" {
		return ""
	}
	elements := filepath.SplitList(f.sourcePath)
	if f.sourcePath == "" {
		elements = append(filepath.SplitList(f.classPath), ".")
	}
	names := []string{inPackage, file}
	if jdk, err := classpath.OpenJDK(f.jdk); err == nil {
		defer jdk.Close()
		if module, _ := jdk.ModuleOf(inPackage); module != "" {
			elements, names = []string{filepath.Join(jdk.Home, "lib", "src.zip")}, []string{module + "/" + inPackage}
		}
	}
	sources, err := classpath.Open(nil, elements)
	if err != nil {
		return ""
	}
	defer sources.Close()
	for _, name := range names {
		if text, _, err := sources.Resource(name); err == nil {
			return string(text)
		}
	}
	return ""
}
