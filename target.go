package goblet

import (
	"fmt"
	"slices"
	"sync"

	"github.com/goblet-jit/goblet/aarch64"
	"github.com/goblet-jit/goblet/amd64"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

// WithAMD64 adds machine instructions for ops, which are used when that is the target.
func WithAMD64(instructions ...amd64.Instruction) Option {
	return withInstructions(instructions)
}

// WithARM64 is WithAMD64 for the other architecture.
func WithARM64(instructions ...aarch64.Instruction) Option {
	return withInstructions(instructions)
}

func withInstructions[I any](instructions []I) Option {
	return toolOption(func(c *toolConfig) { c.instructions = append(slices.Clip(c.instructions), slices.Clone(instructions)) })
}

func instructionsOf[I any](c *toolConfig) (all []I) {
	for _, added := range c.instructions {
		instructions, _ := added.([]I)
		all = append(all, instructions...)
	}
	return all
}

// A backend is a target with its generators. It is nil on a platform that has none.
type backend struct {
	target     target
	generators sync.Pool
}

type target interface {
	codegen.Target
	plugins.Target
}

// WithTarget generates code for an architecture. Code for another than this process's can be listed but not run.
func WithTarget(arch abi.Arch) Option {
	return toolOption(func(c *toolConfig) { c.arch, c.targets = arch, anyTarget })
}

// Only WithTarget refers to anyTarget, so that other programs link just their own back end.
func anyTarget(c *toolConfig) target {
	switch c.arch {
	case abi.AMD64:
		return amd64Target(c)
	case abi.ARM64:
		return arm64Target(c)
	}
	return nil
}

func hostTarget(c *toolConfig) target {
	switch jit.Arch {
	case abi.AMD64:
		return amd64Target(c)
	case abi.ARM64:
		return arm64Target(c)
	}
	return nil
}

func amd64Target(c *toolConfig) target {
	return amd64.NewTarget(withoutFeatures(amd64.HostFeatures(), c.disabled), instructionsOf[amd64.Instruction](c)...)
}

func arm64Target(c *toolConfig) target {
	return aarch64.NewTarget(withoutFeatures(aarch64.HostFeatures(), c.disabled), instructionsOf[aarch64.Instruction](c)...)
}

func newBackend(c *toolConfig) (*backend, error) {
	var t target
	if c.arch == 0 {
		t = hostTarget(c)
	} else if t = c.targets(c); t == nil {
		return nil, fmt.Errorf("there is no back end for the architecture %d", c.arch)
	}
	if t == nil {
		return nil, nil
	}
	return &backend{target: t, generators: sync.Pool{New: func() any { return codegen.NewGenerator(t) }}}, nil
}

func withoutFeatures[F interface{ Without(string) (F, bool) }](features F, names []string) F {
	for _, name := range names {
		features, _ = features.Without(name)
	}
	return features
}

// isFeature knows the features of every architecture, so that the same options work on all.
func isFeature(name string) bool {
	return slices.Contains(amd64.FeatureNames(), name) || slices.Contains(aarch64.FeatureNames(), name)
}

func (b *backend) hasInstruction(op nodes.Op) bool {
	for t := nodes.Void; t <= nodes.Ref; t++ {
		for lanes := 1; lanes <= nodes.MaxLanes; lanes *= 2 {
			if b.target.Supports(op, t.Vector(lanes)) {
				return true
			}
		}
	}
	return false
}

// Patterns returns the names of the instruction selection patterns that can fire on the target.
func (c *Compiler) Patterns() []string {
	if c.tools.backend == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.tools.backend.target.Patterns()), func(name string) bool { return name == "" })
}

func (b *backend) features() plugins.Target {
	if b == nil {
		return evaluatorTarget{}
	}
	return b.target
}

// evaluatorTarget has every scalar op. Vectors would only slow the evaluator down.
type evaluatorTarget struct{}

func (evaluatorTarget) Supports(_ nodes.Op, t nodes.Type) bool { return !t.IsVector() }
func (evaluatorTarget) HasFeature(string) bool                 { return false }
func (evaluatorTarget) VectorBytes() int                       { return 0 }
