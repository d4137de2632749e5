// Package canon rewrites graphs toward one normal form.
//
// A [Canonicalizer] holds rules, which package rule defines and package rules supplies. A builder that is
// handed [Canonicalizer.Stage] applies them to each node as it is made. [Canonicalizer.Run] applies them to a
// whole graph until none matches, and simplifies its control flow too.
package canon

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// Config chooses what a Canonicalizer does.
type Config struct {
	// Rules are tried in order. They are checked on first use: call [Check] on those that no test covers.
	Rules []*rule.Rewrite
	// Methods are tried before the rules.
	Methods []Method
	// Disabled names rules, methods and simplifications to leave out. Other names are ignored.
	Disabled []string
	// Observer, if set, is told of every rewrite.
	Observer Observer
}

// Method is a hand-written way to canonicalize the nodes of one op.
type Method struct {
	Name  string
	Op    nodes.Op
	Stage rule.Stage // a Simplify method also runs in the Lower stage
	nodes.Canonicalizable
}

// Firing is a rewrite that is about to happen. Its nodes can be read only until the Observer returns.
type Firing struct {
	Name   string
	Rule   *rule.Rewrite // nil for a method or a simplification
	View   nodes.View
	Node   nodes.ID
	Answer nodes.ID // nodes.None for a simplification
}

// Observer is told of rewrites. It must not change the graph.
type Observer func(Firing)

// Canonicalizer applies a fixed set of rules. It is safe for concurrent use on different graphs.
type Canonicalizer struct {
	*tables
	observer Observer
	stages   [2]stageRules
}

// tables is what the Observed copies of a Canonicalizer share.
type tables struct {
	registry *nodes.Registry
	config   Config
	byOp     []opRules // by the registry's index
	disabled [numSimplifications]bool
	drivers  sync.Pool
}

// New returns a canonicalizer for graphs of the given registry, which is nil for the built-in ops.
func New(registry *nodes.Registry, config Config) (*Canonicalizer, error) {
	t := &tables{registry: registry, config: config, byOp: make([]opRules, registry.Len())}
	t.drivers.New = func() any { return new(driver) }
	for i, name := range simplificationNames {
		t.disabled[i] = slices.Contains(config.Disabled, name)
	}
	var errs *multierror.Error
	for _, m := range config.Methods {
		switch _, known := registry.Lookup(m.Op); {
		case !known || m.Canonicalizable == nil:
			errs = multierror.Append(errs, fmt.Errorf("method %s needs a registered op and a Canonical function", m.Name))
		case !slices.Contains(config.Disabled, m.Name):
			t.byOp[registry.Index(m.Op)].addMethod(m)
		}
	}
	for _, r := range config.Rules {
		if !slices.Contains(config.Disabled, r.Name) {
			if err := t.addRule(r); err != nil {
				errs = multierror.Append(errs, err)
			}
		}
	}
	return t.observedBy(config.Observer), errs.ErrorOrNil()
}

// Single returns a canonicalizer of one node at a time that knows one rule, whatever its stage.
func Single(registry *nodes.Registry, r *rule.Rewrite) (nodes.Canonicalizable, error) {
	if err := Check(registry, r); err != nil {
		return nil, err
	}
	c, err := New(registry, Config{Rules: []*rule.Rewrite{r}})
	return c.Stage(r.Stage), err
}

// Check reports every rule that is ill-formed, uses an op wrongly or repeats a name.
func Check(registry *nodes.Registry, rules ...*rule.Rewrite) error {
	var errs *multierror.Error
	names := make(map[string]bool, len(rules))
	for _, r := range rules {
		if names[r.Name] || r.Name == "" {
			errs = multierror.Append(errs, fmt.Errorf("rule %q needs a name of its own", r.Name))
		}
		names[r.Name] = true
		for _, pattern := range r.Patterns() {
			_, err := compile(registry, r, pattern)
			errs = multierror.Append(errs, err)
		}
	}
	return errs.ErrorOrNil()
}

func (t *tables) addRule(r *rule.Rewrite) error {
	err := t.addPattern(r, r.Pattern)
	if r.Procedure != nil {
		for _, pattern := range r.Procedure.Patterns {
			err = errors.Join(err, t.addPattern(r, pattern))
		}
	}
	return err
}

func (t *tables) addPattern(r *rule.Rewrite, pattern *rule.Term) error {
	if pattern == nil || t.registry.Index(pattern.Bare().Op) == int(nodes.Invalid) {
		return fmt.Errorf("rule %s: the pattern must be a registered op", r.Name)
	}
	t.byOp[t.registry.Index(pattern.Bare().Op)].addPattern(r, pattern)
	return nil
}

func (t *tables) observedBy(observer Observer) *Canonicalizer {
	c := &Canonicalizer{tables: t, observer: observer}
	for stage := range c.stages {
		c.stages[stage] = stageRules{t, rule.Stage(stage), observer}
	}
	return c
}

// Observed returns a canonicalizer with the same rules and another observer. It costs next to nothing.
func (c *Canonicalizer) Observed(observer Observer) *Canonicalizer { return c.observedBy(observer) }

// Stage returns the rules of a stage in the form that a builder or a graph takes.
// If a rule is ill-formed or panics, its Canonical method panics with a [*RuleError].
func (c *Canonicalizer) Stage(stage rule.Stage) nodes.Canonicalizable { return &c.stages[stage] }

// Has reports whether a name is that of a rule, a method or a simplification, disabled or not.
func (c *Canonicalizer) Has(name string) bool {
	return slices.Contains(simplificationNames[:], name) ||
		slices.ContainsFunc(c.config.Rules, func(r *rule.Rewrite) bool { return r.Name == name }) ||
		slices.ContainsFunc(c.config.Methods, func(m Method) bool { return m.Name == name })
}

// RuleError is a fault in a rule or a method: it is ill-formed, or its Go code panicked.
type RuleError struct {
	Name string
	Err  error
}

func (e *RuleError) Error() string { return e.Err.Error() }

func (e *RuleError) Unwrap() error { return e.Err }

// blame, when deferred, puts a rule's name on a panic.
func blame(name string) {
	if cause := recover(); cause != nil {
		panic(&RuleError{name, fmt.Errorf("rule %s panicked: %v", name, cause)})
	}
}
