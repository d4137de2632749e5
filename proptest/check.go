package proptest

import (
	"errors"
	"slices"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/rulecheck"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

// What a check can find, for [errors.Is].
var (
	ErrWrong       = rulecheck.ErrWrong
	ErrNeverFired  = rulecheck.ErrNeverFired
	ErrMutates     = rulecheck.ErrMutates
	ErrUphill      = rulecheck.ErrUphill
	ErrCycle       = rulecheck.ErrCycle
	ErrNotMonotone = rulecheck.ErrNotMonotone
)

// CheckRules tests rules at every type at which they apply, and reports the
// first failure of each. They need not be among the compiler's.
//
// It derives graphs and stamps from each rule's pattern and conditions, and
// compares them before and after the rewrite. A trap is a result, and floats
// are compared by bits, except that all NaNs are alike. A rule fails too if it
// never fires, changes the graph itself, goes uphill by [canon.Measure], or is
// in a cycle with the others or the compiler's.
func (t Tester) CheckRules(rules ...*rule.Rewrite) error {
	return t.check(canon.Config{Rules: rules}, len(rules), func(c *rulecheck.Checker, i int) error { return c.Rule(rules[i]) })
}

// CheckMethods is [Tester.CheckRules] for hand-written canonicalizations. As
// they have no pattern, it puts them to every node of their op in random graphs.
func (t Tester) CheckMethods(methods ...canon.Method) error {
	return t.check(canon.Config{Methods: methods}, len(methods), func(c *rulecheck.Checker, i int) error { return c.Method(methods[i]) })
}

// CheckOps tests that the stamp inference of some of the compiler's ops is sound
// and monotone, that their folding agrees with the evaluator, and that they are
// commutative and associative if they say so. Given no op, it tests all that
// compute a scalar from one to three others.
func (t Tester) CheckOps(ops ...nodes.Op) error {
	if err := t.complete(); err != nil {
		return err
	}
	if len(ops) == 0 {
		for op := range t.Compiler.Registry().All() {
			if len(t.ops().Signatures(op)) > 0 {
				ops = append(ops, op)
			}
		}
	}
	return t.check(canon.Config{}, len(ops), func(c *rulecheck.Checker, i int) error { return c.Op(ops[i]) })
}

// check runs count checks in parallel. They meet the compiler's rules and methods, and some more.
func (t Tester) check(more canon.Config, count int, check func(c *rulecheck.Checker, i int) error) error {
	if err := t.complete(); err != nil {
		return err
	}
	known := t.Compiler.Rules()
	added := slices.DeleteFunc(slices.Clone(more.Rules), func(r *rule.Rewrite) bool { return slices.Contains(known, r) })
	if err := canon.Check(t.Compiler.Registry(), added...); err != nil {
		return err
	}
	together, err := canon.New(t.Compiler.Registry(), canon.Config{
		Rules:   slices.Concat(added, slices.DeleteFunc(known, func(r *rule.Rewrite) bool { return t.Compiler.Disabled(r.Name) })),
		Methods: slices.Concat(more.Methods, t.Compiler.Methods()),
	})
	if err != nil {
		return err
	}
	errs := make([]error, count)
	share(count, func(indices func(func(int) bool)) {
		c := rulecheck.Checker{World: world.New(t.ops()), Together: together, Seed: t.Seed, Effort: t.Effort}
		defer c.World.Close()
		for i := range indices {
			errs[i] = check(&c, i)
		}
	})
	return errors.Join(errs...)
}
