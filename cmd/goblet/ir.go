package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/debuginfo/explain"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/nodes"
)

// irSuffix ends the name of a file of text IR.
const irSuffix = ".ir"

// isIR takes the suffix in capitals only for a file that exists, since Class.IR names a method.
func isIR(target string) bool {
	_, err := os.Stat(target)
	return strings.HasSuffix(target, irSuffix) || err == nil && strings.EqualFold(filepath.Ext(target), irSuffix)
}

// loadIR reads and verifies a graph, and returns it with a compiler for it.
func (f *javaFlags) loadIR(path string, more ...goblet.Option) (*goblet.Compiler, *nodes.Graph, error) {
	if f.tier.value == java.TierQuick {
		more = append(more, goblet.Quick())
	}
	compiler, err := goblet.NewCompiler(goblet.Options(f.options()...), goblet.Disable(f.disable...), goblet.Options(more...))
	if err != nil {
		return nil, nil, badUsage(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, badUsage(err)
	}
	g, err := nodes.Parse(compiler.Registry(), string(text))
	if err == nil {
		err = nodes.Verify(g)
	}
	if err != nil {
		return nil, nil, badUsagef("%s: %w", path, err)
	}
	return compiler, g, nil
}

func assemble(ctx context.Context, compiler *goblet.Compiler, g *nodes.Graph) (instructions int, err error) {
	if err := compiler.Optimize(ctx, g); err != nil {
		return 0, err
	}
	code, err := compiler.Assemble(ctx, g)
	return code.Instructions, err
}

func (f *compileFlags) compileIR(ctx context.Context, path string) (java.Compiled, error) {
	compiler, g, err := f.loadIR(path)
	if err != nil {
		return java.Compiled{}, err
	}
	compiled := java.Compiled{Class: path, Name: g.Name, Descriptor: g.Signature.String()}
	compiled.Instructions, compiled.Err = assemble(ctx, compiler, g)
	return compiled, ctx.Err()
}

func (f *explainFlags) explainIR(ctx context.Context, path string, report *explain.Recorder) error {
	observer := report.Observer()
	compiler, g, err := f.loadIR(path, goblet.WithObserver(observer))
	if err != nil {
		return err
	}
	observer.Phase("parse", g)
	_, err = assemble(ctx, compiler, g)
	return err
}

// runIR calls a function of numbers and prints its results, a line each.
func (f *runFlags) runIR(ctx context.Context, stdout io.Writer, path string, texts []string, observers goblet.Option) error {
	compiler, g, err := f.loadIR(path, append(f.engineOptions(), observers)...)
	if err != nil {
		return err
	}
	for n := range g.Nodes() {
		if g.Is(n, nodes.Accesses) || g.Op(n) == nodes.Call || g.Op(n) == nodes.Handle || g.Op(n) == nodes.Allocate {
			return badUsagef("%s: %v is a %v, which needs the memory or functions of the program that made it", path, n, g.Op(n))
		}
	}
	signature := g.Signature
	args, err := parseValues(signature.Params, texts)
	if err != nil {
		return badUsagef("%s%v: %w", g.Name, signature, err)
	}
	defer compiler.Machine().Close()
	function, results := compiler.Machine().Declare(g.Name, signature), make([]uint64, len(signature.Results))
	body, err := compiler.Compile(ctx, g)
	if err == nil {
		_, err = function.Install(body)
	}
	if err == nil {
		err = compiler.Machine().Call(ctx, function, args, results)
	}
	for i := 0; i < len(results) && err == nil; i++ {
		_, err = fmt.Fprintln(stdout, formatValue(signature.Results[i], results[i]))
	}
	return err
}

func parseValues(types []nodes.Type, texts []string) ([]uint64, error) {
	if len(texts) != len(types) {
		return nil, fmt.Errorf("it takes %d arguments, not %d", len(types), len(texts))
	}
	values := make([]uint64, len(types))
	for i, t := range types {
		var err error
		if values[i], err = parseValue(t, texts[i]); err != nil {
			return nil, fmt.Errorf("argument %d, %q, is no %v", i+1, texts[i], t)
		}
	}
	return values, nil
}

func parseValue(t nodes.Type, text string) (uint64, error) {
	switch {
	case t.IsVector() || t == nodes.Ref:
		return 0, errors.ErrUnsupported
	case t.IsFloat():
		value, err := strconv.ParseFloat(text, t.Width())
		return t.FloatBits(value), err
	case t == nodes.Bool:
		if value, err := strconv.ParseBool(text); !value {
			return 0, err
		}
		return 1, nil
	}
	if value, err := strconv.ParseInt(text, 0, t.Width()); err == nil {
		return t.Truncate(uint64(value)), nil
	}
	return strconv.ParseUint(text, 0, t.Width())
}

func formatValue(t nodes.Type, bits uint64) string {
	switch {
	case t.IsFloat():
		return strconv.FormatFloat(t.Float(bits), 'g', -1, t.Width())
	case t == nodes.Bool:
		return strconv.FormatBool(bits != 0)
	}
	return strconv.FormatInt(t.Signed(bits), 10)
}
