package goblet

import (
	"maps"
	"slices"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
)

// An Option configures a [Compiler]. Those that take lists add to what earlier options gave.
type Option func(*config)

type config struct {
	toolConfig
	phases, lowerings []Phase
	orderPhases       func(builtin, added []Phase) ([]Phase, error) // nil without added phases, so that it is not linked
	observer          Observer
	machine           jit.Config

	quick, check, slack bool
	evaluate, lowerAll  bool
	scheduleSeed        uint64
	registers           int

	// What With cannot take over from the compiler that it starts from.
	newTools, newMachine bool
}

type toolConfig struct {
	ops        []nodes.OpInfo
	meanings   eval.Meanings
	rules      []*rule.Rewrite
	methods    []canon.Method
	expansions []snippets.Expansion
	plugins    []func(*plugins.Registrar)
	disabled   []string
	arch       abi.Arch
	targets    func(*toolConfig) target // if there is an arch

	// instructions holds amd64's and aarch64's. Naming their types here would link both assemblers into every program.
	instructions []any
}

func toolOption(set func(*toolConfig)) Option {
	return func(c *config) {
		set(&c.toolConfig)
		c.newTools = true
	}
}

func machineOption(set func(*jit.Config)) Option {
	return func(c *config) {
		set(&c.machine)
		c.newMachine = true
	}
}

// Options bundles options, as a package that extends goblet may want to.
func Options(options ...Option) Option {
	return func(c *config) {
		for _, option := range options {
			option(c)
		}
	}
}

// WithOps adds ops. Each needs a Fold or a meaning, and an instruction, an expansion or a lowering.
func WithOps(ops ...nodes.OpInfo) Option {
	return toolOption(func(c *toolConfig) { c.ops = slices.Concat(c.ops, ops) })
}

// WithMeanings tells the evaluator what ops compute.
func WithMeanings(meanings eval.Meanings) Option {
	return toolOption(func(c *toolConfig) {
		all := eval.Meanings{}
		maps.Copy(all, c.meanings)
		maps.Copy(all, meanings)
		c.meanings = all
	})
}

// WithRules adds rewrite rules, which are tried before the built-in ones.
func WithRules(rules ...*rule.Rewrite) Option {
	return toolOption(func(c *toolConfig) { c.rules = slices.Concat(c.rules, rules) })
}

// WithMethods adds hand-written canonicalizations, which are tried before any rule.
func WithMethods(methods ...canon.Method) Option {
	return toolOption(func(c *toolConfig) { c.methods = slices.Concat(c.methods, methods) })
}

// WithExpansions adds snippets that compute ops for which the target has no instruction.
func WithExpansions(expansions ...snippets.Expansion) Option {
	return toolOption(func(c *toolConfig) { c.expansions = slices.Concat(c.expansions, expansions) })
}

// WithPlugins adds the invocation plugins of some functions, such as a generated RegisterPlugins, to [Compiler.Plugins].
func WithPlugins(register ...func(*plugins.Registrar)) Option {
	return toolOption(func(c *toolConfig) { c.plugins = slices.Concat(c.plugins, register) })
}

// Disable turns off rules, simplifications, phases, plugins and CPU features by name. An unknown name is an error.
func Disable(names ...string) Option {
	return toolOption(func(c *toolConfig) { c.disabled = slices.Concat(c.disabled, names) })
}

// WithPhases adds phases to [Compiler.Optimize].
func WithPhases(phases ...Phase) Option {
	return func(c *config) { c.phases, c.orderPhases = slices.Concat(c.phases, phases), orderPhases }
}

// WithLowering adds phases to [Compiler.Generate], which replace what only the front end understands, such as
// Allocate. They run after all optimization, and under [Quick] too. Their constraints name other lowerings.
func WithLowering(phases ...Phase) Option {
	return func(c *config) { c.lowerings, c.orderPhases = slices.Concat(c.lowerings, phases), orderPhases }
}

// Quick compiles as fast as possible: builders only fold constants, and no rule or optimizing phase runs.
func Quick() Option { return func(c *config) { c.quick = true } }

// WithChecks verifies the graph after every phase, and proves each register allocation right.
func WithChecks() Option { return func(c *config) { c.check = true } }

// WithRandomSchedules places floating nodes anywhere that is legal, to expose missing dependencies.
func WithRandomSchedules(seed uint64) Option {
	return func(c *config) { c.scheduleSeed = seed<<1 | 1 }
}

// WithRegisters limits the registers of each class, to put the allocator under pressure.
func WithRegisters(count int) Option { return func(c *config) { c.registers = count } }

// WithSlack is a front end's promise that every object, the 64 bytes before and after it, and any fixed address that
// a loop stores to may be read and written back. Vector code uses it for the ends of arrays. Loops use it to keep
// fields in registers, so a cancelled call may leave their older values. Go's memory does not keep the promise, and a
// [Function] refuses it.
func WithSlack() Option { return func(c *config) { c.slack = true } }

// WithEvaluator evaluates optimized graphs in place of generating code, as platforms without a back end do.
func WithEvaluator() Option { return func(c *config) { c.evaluate = true } }

// LowerForEvaluator runs the phases of [WithLowering] on graphs that will be evaluated too.
func LowerForEvaluator() Option { return func(c *config) { c.lowerAll = true } }

// WithObserver reports what the compiler does. It replaces any earlier observer.
func WithObserver(o Observer) Option { return func(c *config) { c.observer = o } }

// WithStackSize sets the size in bytes of the stack that each call of a [Function] has. The default is 1 MB.
func WithStackSize(bytes int) Option {
	return machineOption(func(c *jit.Config) { c.StackSize = bytes })
}

// WithDeoptimizer says how a [Function] goes on when a speculation fails or its code is invalidated.
func WithDeoptimizer(deoptimize func(*jit.Thread, *jit.Deoptimization) error) Option {
	return machineOption(func(c *jit.Config) { c.Deoptimize = deoptimize })
}

// WithCodeObservers tells profilers and debuggers of the code of each [Function].
func WithCodeObservers(observers ...jit.CodeObserver) Option {
	return machineOption(func(c *jit.Config) { c.Observers = slices.Concat(c.Observers, observers) })
}
