// Package policy decides when a method is compiled, and by which tier.
//
// A method starts as quick code that keeps a profile. Once it is hot it is optimized on another
// goroutine, and a long loop moves over to optimized code while it runs. When a speculation
// fails, quick code finishes the frame's work and the method gathers more profile.
//
// Unless it says otherwise, everything here belongs to the goroutine that runs Java.
package policy

import (
	"context"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/intrinsics"
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

// A Tier says which compilers are used.
type Tier uint8

// Auto uses both.
const (
	Auto Tier = iota
	Quick
	Optimizing
)

// Options set a Policy up.
type Options struct {
	Tier Tier
	// Sync optimizes on the running goroutine, and makes a failure of the optimizer an error.
	Sync bool
	// StressDeopt optimizes early and deoptimizes at random.
	StressDeopt bool
	// Disable names plugins, and what goblet.Disable does.
	Disable []string
	// DontInline, CompileOnly and Watch hold patterns for path.Match, of names such as "java.lang.String.charAt".
	DontInline, CompileOnly, Watch []string
	// Observer returns the observer for one optimizing compile of a watched method.
	Observer func() goblet.Observer
	// Log, if set, gets a line for each compile, deoptimization and invalidation.
	Log      io.Writer
	Compiler []goblet.Option
}

// A Policy is a vm.Compiler.
type Policy struct {
	options           Options
	env               parser.Environment
	optimizing, quick *goblet.Compiler
	workspaces        chan *workspace
	stats             counters

	tiering       tiering
	background    background
	dependents    dependents
	methods       map[*jit.Function]*method // also by the functions of their loops
	continuations map[parser.Entry]*jit.Function
}

// New returns the policy for a runtime.
func New(rt *vm.Runtime, e *emit.Emitter, options Options) (*Policy, error) {
	for _, pattern := range slices.Concat(options.DontInline, options.CompileOnly, options.Watch) {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, fmt.Errorf("the method pattern %q is malformed", pattern)
		}
	}
	p := &Policy{
		options: options, dependents: newDependents(), workspaces: make(chan *workspace, runtime.GOMAXPROCS(0)+1),
		methods: map[*jit.Function]*method{}, continuations: map[parser.Entry]*jit.Function{},
		env: parser.Environment{Runtime: rt, Emitter: e, Methods: &parser.Methods{
			Loader:     rt.Loader,
			DontInline: func(m *class.Method) bool { return matches(options.DontInline, m) },
		}},
	}
	if err := p.makeCompilers(); err != nil {
		return nil, err
	}
	p.startTiering()
	return p, nil
}

func (p *Policy) makeCompilers() error {
	e := p.env.Emitter
	notPlugins, err := p.withoutPluginNames(p.options.Disable)
	if err != nil {
		return err
	}
	p.optimizing, err = goblet.NewCompiler(p.javaOptions(), goblet.Options(p.options.Compiler...), goblet.Disable(notPlugins...))
	if err != nil {
		return err
	}
	if p.quick, err = p.optimizing.With(goblet.Quick()); err != nil {
		return err
	}
	p.env.Snippets = p.optimizing.Snippets()
	p.env.Plugins, err = intrinsics.NewRegistry(p.optimizing.Target(), p.options.Disable, e.RegisterPlugins)
	return err
}

// javaOptions teach the compiler what only the runtime knows.
func (p *Policy) javaOptions() goblet.Option {
	e := p.env.Emitter
	return goblet.Options(
		goblet.WithMethods(
			canon.Method{Name: "java-known-memory", Op: nodes.Load, Canonicalizable: e},
			canon.Method{Name: "java-object-identity", Op: nodes.Eq, Canonicalizable: e},
		),
		escapeOptions(e),
		goblet.WithLowering(goblet.Phase{
			Name: "java-heap",
			Run:  func(u *goblet.Unit) error { return e.Lower(u.Graph, u.Compiler.Snippets()) },
		}),
		goblet.LowerForEvaluator(), // stores need their barriers there too
		goblet.WithSlack(),
	)
}

func (p *Policy) withoutPluginNames(names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	registry, err := intrinsics.NewRegistry(nil, nil, p.env.Emitter.RegisterPlugins)
	all := registry.All()
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(all, func(entry plugins.Entry) bool { return entry.IsNamed(name) })
	}), err
}

// Plugins returns the plugins that the parser applies.
func (p *Policy) Plugins() *plugins.Registry { return p.env.Plugins }

func matches(patterns []string, m *class.Method) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, m.Holder.String()+"."+m.Name) // New has checked the patterns
		return matched
	})
}

func (p *Policy) mayOptimize(m *class.Method) bool {
	return p.options.Tier != Quick && (len(p.options.CompileOnly) == 0 || matches(p.options.CompileOnly, m))
}

// Compile gives a method its first code, or new code after the last was dropped.
func (p *Policy) Compile(ctx context.Context, declared *class.Method, f *jit.Function) error {
	m := p.methods[f]
	if m == nil {
		parsed, err := p.env.Methods.Of(declared)
		if err != nil {
			return err
		}
		m = &method{Method: parsed, function: f}
		p.methods[f] = m
	}
	m.heat, m.optimized = 0, false
	t := &task{entry: parser.Entry{Method: m.Method}, function: f, options: p.quickOptions()}
	if p.options.Tier == Optimizing && p.mayOptimize(declared) {
		t.options = parser.Options{Optimize: true, Assume: m.failures < maxFailures}
	}
	return p.compileNow(ctx, t)
}

// compileNow tries again if parsing has loaded a class that breaks an assumption made before it.
func (p *Policy) compileNow(ctx context.Context, t *task) error {
	for {
		p.compile(ctx, t)
		if installed, err := p.install(t); installed || err != nil {
			return err
		}
	}
}

func (p *Policy) log(event, format string, args ...any) {
	if p.options.Log != nil {
		fmt.Fprintf(p.options.Log, "%-11s %s\n", event, fmt.Sprintf(format, args...))
	}
}

// Verify type-checks a class. Any goroutine may call it.
func (p *Policy) Verify(c *class.Class) error { return p.env.Methods.Verify(c) }

// Close stops compiling.
func (p *Policy) Close() { p.background.stop() }
