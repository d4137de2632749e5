package java

import (
	"errors"
	"io"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/policy"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// A Tier says which compilers a Runtime uses.
type Tier = policy.Tier

// The tiers.
const (
	// TierAuto starts with quick code that gathers a profile, and optimizes what is hot.
	TierAuto = policy.Auto
	// TierQuick never optimizes.
	TierQuick = policy.Quick
	// TierOptimizing optimizes each method on its first call, without a profile.
	TierOptimizing = policy.Optimizing
)

// Compilation says how a Runtime compiles. The zero value is the fastest way.
type Compilation struct {
	Tier Tier
	// Sync optimizes on the goroutine that runs Java, which makes runs reproducible.
	// A failure of the optimizer is then an error; otherwise the method keeps its quick code.
	Sync bool
	// StressDeopt optimizes early and deoptimizes at random, to test both. It needs TierAuto.
	StressDeopt bool
	// Disable names rules, phases, plugins and CPU features to do without. "plugins" names all optional ones.
	Disable []string
	// DontInline names methods that are always called, and CompileOnly, unless it is empty, the only ones
	// to optimize. Both hold patterns for path.Match, of names such as "java.lang.String.charAt".
	DontInline, CompileOnly []string
	// Log, if set, gets a line for each compile, deoptimization and invalidation.
	Log io.Writer
	// Watch holds patterns like those of DontInline. Each time that such a method is optimized,
	// Observer is called, on the goroutine that compiles, and its result is told of every step.
	Watch    []string
	Observer func() goblet.Observer
	// Options go to the compiler, as goblet.WithChecks, goblet.WithEvaluator or goblet.WithRules.
	Options []goblet.Option
}

func newCompiler(rt *vm.Runtime, c Compilation) (*policy.Policy, error) {
	if len(c.Watch) > 0 && c.Observer == nil {
		return nil, errors.New("there are methods to watch, but no observer")
	}
	return policy.New(rt, emit.New(rt), policy.Options{
		Tier: c.Tier, Sync: c.Sync, StressDeopt: c.StressDeopt,
		Disable: c.Disable, DontInline: c.DontInline, CompileOnly: c.CompileOnly, Compiler: c.Options,
		Log: c.Log, Watch: c.Watch, Observer: c.Observer,
	})
}
