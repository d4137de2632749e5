// Package rule is the language in which rewrite rules are written. It is meant to be dot-imported:
//
//	Rule("add-cancels-sub", Add(Sub(a, b), b)).To(a)
//	Rule("div-by-power-of-two", Div(x, c)).When(NonNegative(x), PowerOfTwo(c)).To(Shr(x, Log2(c)))
//
// A rule is plain data. Its matcher, its equation, its tests and its proof all derive from its [Form].
// It applies at every type at which both sides are well typed, and to commuted operands as well.
package rule

import "github.com/goblet-jit/goblet/nodes"

// Stage says when in the pipeline a rule runs.
type Stage uint8

const (
	// Simplify rules lead to the normal form that the optimizer's phases expect.
	Simplify Stage = iota
	// Lower rules run after those phases and lead to what is cheapest on a machine.
	Lower
)

func (s Stage) String() string {
	if s == Lower {
		return "lower"
	}
	return "simplify"
}

// Rewrite is a rule. Build one with [Rule], and do not change it once it is in use.
type Rewrite struct {
	Name       string
	Pattern    *Term
	Conditions []*Term    // constant expressions of type Bool, all of which must hold
	Result     *Term      // nil if Procedure gives the result
	Procedure  *Procedure // nil in a declarative rule
	Stage      Stage
	// SimplifyOnly marks a Simplify rule that lowering would undo. The others also tidy up after Lower rules.
	SimplifyOnly bool
	// ScalarOnly marks a rule that must not be applied lane by lane.
	ScalarOnly bool
}

// Procedure is the part of a rule that is written in Go. It is tested but cannot be proved.
type Procedure struct {
	Summary  string         // stands for the result in the rule's equation
	Func     Func           // computes the result
	Patterns []*Term        // further patterns that lead to Func
	Examples func() []*Term // patterns that Func rewrites, for tests; nil if the rule's own patterns do
}

// Func computes a replacement for m.Root, making new nodes with s. It declines by returning m.Root.
type Func func(s nodes.Scratch, m Match) nodes.ID

// MaxPatternSize is the most terms that a pattern may have.
const MaxPatternSize = 24

// Match is an occurrence of a pattern in a graph.
type Match struct {
	Root  nodes.ID
	Form  *Form
	Nodes [MaxPatternSize]nodes.ID // by index in Form.Exprs
}

// Node returns the node that a variable of the pattern stands for, or nodes.None if it has no such variable.
func (m *Match) Node(variable *Term) nodes.ID {
	for i, e := range m.Form.Exprs[:m.Form.Pattern+1] {
		if e.isVariable() && e.Name == variable.Symbol.Name {
			return m.Nodes[i]
		}
	}
	return nodes.None
}

// Rule starts a rule of the Simplify stage. Finish it with [Rewrite.To] or [Rewrite.Do].
//
//go:noinline
func Rule(name string, pattern *Term) *Rewrite {
	return &Rewrite{Name: name, Pattern: pattern}
}

// When sets the side conditions.
//
//go:noinline
func (r *Rewrite) When(conditions ...*Term) *Rewrite {
	r.Conditions = append(r.Conditions, conditions...)
	return r
}

// To sets the result.
//
//go:noinline
func (r *Rewrite) To(result *Term) *Rewrite {
	r.Result = result
	return r
}

// Do has a Go function compute the result, which summary describes in a few words.
// The rule then applies to scalars only. If both operands of a commutative root are plain variables,
// f is called for one order only.
//
//go:noinline
func (r *Rewrite) Do(summary string, f Func) *Rewrite {
	p := r.procedure()
	p.Summary, p.Func = summary, f
	return r.Scalar()
}

// Also gives further patterns to a rule that has a Go function.
//
//go:noinline
func (r *Rewrite) Also(patterns ...*Term) *Rewrite {
	p := r.procedure()
	p.Patterns = append(p.Patterns, patterns...)
	return r
}

// Examples tells tests what a rule's Go function rewrites, where few matches of its pattern would do.
func (r *Rewrite) Examples(patterns func() []*Term) *Rewrite {
	r.procedure().Examples = patterns
	return r
}

// Lowering moves the rule to the Lower stage.
func (r *Rewrite) Lowering() *Rewrite {
	r.Stage = Lower
	return r
}

// BeforeLowering keeps a Simplify rule from running in the Lower stage.
func (r *Rewrite) BeforeLowering() *Rewrite {
	r.SimplifyOnly = true
	return r
}

// Scalar keeps the rule from applying to vectors.
func (r *Rewrite) Scalar() *Rewrite {
	r.ScalarOnly = true
	return r
}

// RunsIn reports whether the rule is active in a stage.
func (r *Rewrite) RunsIn(stage Stage) bool {
	return r.Stage == stage || stage == Lower && !r.SimplifyOnly
}

// Patterns returns the rule's pattern, followed by those given to [Rewrite.Also].
func (r *Rewrite) Patterns() []*Term {
	if r.Procedure == nil {
		return []*Term{r.Pattern}
	}
	return append([]*Term{r.Pattern}, r.Procedure.Patterns...)
}

func (r *Rewrite) procedure() *Procedure {
	if r.Procedure == nil {
		r.Procedure = new(Procedure)
	}
	return r.Procedure
}
