package goblet

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/expand"
)

// A Compiler turns graphs into code. It is immutable and safe for concurrent use.
type Compiler struct {
	config            config
	tools             *tools
	host              *host
	canon             *canon.Canonicalizer // the tools', with this compiler's observer
	phases, lowerings []Phase              // in order, without those that are disabled
}

// tools are the tables and caches that compilers with the same ops, rules and target can share.
type tools struct {
	registry   *nodes.Registry
	rules      []*rule.Rewrite
	canon      *canon.Canonicalizer
	snippets   *snippets.Cache
	expansions *snippets.Lowering
	plugins    *plugins.Registry
	backend    *backend
}

// A host runs the Functions of a Compiler and of those derived from it.
type host struct {
	once    sync.Once
	machine *jit.Machine

	// Pointers that enter a call are kept alive at no cost. Once code also loads them, its frames must be scanned.
	loadsPointers atomic.Bool
}

func (h *host) beforeGo(t *jit.Thread) {
	if h.loadsPointers.Load() {
		t.KeepRootsAlive()
	}
}

// NewCompiler returns a compiler for this CPU with all built-in rules and phases. It reports everything that is wrong
// with the options at once.
func NewCompiler(options ...Option) (*Compiler, error) {
	base := Compiler{config: config{newTools: true, newMachine: true}}
	return base.With(options...)
}

// With returns a compiler with more options. It shares c's caches unless the options change ops, rules, snippets,
// plugins or the target. Functions of the two can call each other unless they change the stack size, the deoptimizer
// or the code observers.
func (c *Compiler) With(options ...Option) (*Compiler, error) {
	d := &Compiler{config: c.config, tools: c.tools, host: c.host}
	Options(options...)(&d.config)
	var errs *multierror.Error
	if d.config.newMachine {
		d.host = new(host)
	}
	var err error
	if d.config.newTools {
		d.tools, err = newTools(&d.config.toolConfig)
		errs = multierror.Append(errs, err)
	}
	d.config.newTools, d.config.newMachine = false, false
	d.phases = builtinPhases()
	if order := d.config.orderPhases; order != nil {
		d.phases, err = order(d.phases, d.config.phases)
		errs = multierror.Append(errs, err)
		d.lowerings, err = order(nil, d.config.lowerings)
		errs = multierror.Append(errs, err)
	}
	if d.tools == nil {
		return nil, errs
	}
	errs = multierror.Append(errs, d.checkDisabled(), d.checkOps())
	if err := errs.ErrorOrNil(); err != nil {
		return nil, err
	}
	d.phases = slices.DeleteFunc(d.phases, func(p Phase) bool { return d.Disabled(p.Name) })
	d.canon = d.tools.canon.Observed(d.config.observer.Rewrite)
	return d, nil
}

// newTools returns nil if the ops or the target are at fault, as nothing else can then be judged.
func newTools(c *toolConfig) (*tools, error) {
	registry, err := nodes.NewRegistry(c.ops...)
	if err != nil {
		return nil, err
	}
	t := &tools{registry: registry, rules: slices.Concat(c.rules, rules.All())}
	if t.backend, err = newBackend(c); err != nil {
		return nil, err
	}
	errs := multierror.Append(nil, c.meanings.Check(registry), t.checkRules(len(c.rules)))
	t.canon, err = canon.New(registry, canon.Config{Rules: t.rules, Methods: c.methods, Disabled: c.disabled})
	errs = multierror.Append(errs, err)
	t.snippets = snippets.NewCache(registry, t.canon.Stage(rule.Simplify), func(g *nodes.Graph) error {
		return t.canon.Run(g, rule.Simplify)
	})
	t.expansions, err = snippets.NewLowering(registry, slices.Concat(c.expansions, expand.Portable())...)
	errs = multierror.Append(errs, err)
	if len(c.plugins) > 0 {
		t.plugins, err = plugins.NewRegistry(plugins.Config{Target: t.backend.features(), Disable: c.disabled}, c.plugins...)
		errs = multierror.Append(errs, err)
	}
	return t, errs.ErrorOrNil()
}

// checkRules checks the user's rules, which come first. Tests check the built-in ones.
func (t *tools) checkRules(count int) error {
	errs := multierror.Append(nil, canon.Check(t.registry, t.rules[:count]...))
	for _, r := range t.rules[:count] {
		if slices.ContainsFunc(t.rules[count:], func(builtin *rule.Rewrite) bool { return builtin.Name == r.Name }) {
			errs = multierror.Append(errs, fmt.Errorf("rule %q has the name of a built-in rule", r.Name))
		}
	}
	return errs.ErrorOrNil()
}

func (c *Compiler) checkDisabled() error {
	var errs *multierror.Error
	for _, name := range c.config.disabled {
		known := name == plugins.Optional || name == lowerPhase || c.tools.canon.Has(name) || isFeature(name) ||
			slices.ContainsFunc(c.phases, func(p Phase) bool { return p.Name == name }) ||
			slices.ContainsFunc(c.tools.plugins.All(), func(e plugins.Entry) bool { return e.IsNamed(name) })
		if !known {
			errs = multierror.Append(errs, fmt.Errorf("cannot disable %q: no rule, phase, plugin or CPU feature has that name", name))
		}
	}
	return errs.ErrorOrNil()
}

// checkOps reports the user's ops that nothing could turn into code.
func (c *Compiler) checkOps() error {
	if c.evaluates() || len(c.config.lowerings) > 0 {
		return nil
	}
	var errs *multierror.Error
	for _, info := range c.config.ops {
		op := nodes.OpNamed(info.Name)
		rewritten := slices.ContainsFunc(c.config.rules, func(r *rule.Rewrite) bool { return r.Stage == rule.Lower && r.Pattern.Bare().Op == op })
		if !rewritten && !c.tools.expansions.Expands(op) && !c.tools.backend.hasInstruction(op) {
			errs = multierror.Append(errs, fmt.Errorf("op %q has no instruction on this CPU, no expansion and no lowering", info.Name))
		}
	}
	return errs.ErrorOrNil()
}

// Machine returns the machine that runs the compiler's Functions. Closing it frees them all.
func (c *Compiler) Machine() *jit.Machine {
	h := c.host
	h.once.Do(func() {
		config := c.config.machine
		if deoptimize := config.Deoptimize; deoptimize != nil {
			config.Deoptimize = func(t *jit.Thread, d *jit.Deoptimization) error {
				h.beforeGo(t)
				return deoptimize(t, d)
			}
		}
		h.machine = jit.NewMachine(config)
	})
	return h.machine
}

// Registry returns the ops.
func (c *Compiler) Registry() *nodes.Registry { return c.tools.registry }

// Meanings returns the meanings of the user's ops. Do not change the map.
func (c *Compiler) Meanings() eval.Meanings { return c.config.meanings }

// Rules returns every rule, the user's first, including those that are disabled.
func (c *Compiler) Rules() []*rule.Rewrite { return slices.Clone(c.tools.rules) }

// Methods returns the hand-written canonicalizations.
func (c *Compiler) Methods() []canon.Method { return slices.Clone(c.config.methods) }

// Snippets returns the cache through which snippets are inlined into this compiler's graphs.
func (c *Compiler) Snippets() *snippets.Cache { return c.tools.snippets }

// Plugins returns the plugins of [WithPlugins], for a front end to look its calls up in.
func (c *Compiler) Plugins() *plugins.Registry { return c.tools.plugins }

// Target returns what the CPU can do, as plugins and phases may ask.
func (c *Compiler) Target() plugins.Target { return c.tools.backend.features() }

// Disabled reports whether a name was given to [Disable].
func (c *Compiler) Disabled(name string) bool { return slices.Contains(c.config.disabled, name) }

// Canonicalizer returns what a builder should apply to the nodes that it makes. It is for a front end that reuses its
// builders. If a rule panics, the builder panics with a *[canon.RuleError].
func (c *Compiler) Canonicalizer() nodes.Canonicalizable {
	if c.config.quick {
		return nodes.FoldOnly{}
	}
	return c.canon.Stage(rule.Simplify)
}

// NewBuilder starts a graph with the compiler's ops and [Compiler.Canonicalizer].
func (c *Compiler) NewBuilder(name string, signature nodes.Signature) *nodes.Builder {
	return nodes.NewBuilder(nodes.NewGraph(c.Registry(), name, signature), c.Canonicalizer())
}

// Build returns the graph that build makes, or the first misuse of the builder, or the panic of a rule.
func (c *Compiler) Build(name string, signature nodes.Signature, build func(b *nodes.Builder)) (*nodes.Graph, error) {
	b := c.NewBuilder(name, signature)
	return finish(b, func() { build(b) })
}

func finish(b *nodes.Builder, build func()) (g *nodes.Graph, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *canon.RuleError:
			err = cause
		default:
			panic(cause)
		}
		if err != nil {
			err = fmt.Errorf("building %s: %w", b.Graph().Name, err)
		}
	}()
	build()
	return b.Finish()
}
