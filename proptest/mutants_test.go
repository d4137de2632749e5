package proptest_test

import (
	"errors"
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/rulecheck"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

var mutantStride = flag.Int("mutants", 13, "test every n-th mutant of the built-in rules")

// mutatedTerms returns each term that differs from t by two swapped operands or by a literal that is off by one.
func mutatedTerms(t *rule.Term) (mutants []*rule.Term) {
	mutate := func(change func(*rule.Term)) {
		mutant := *t
		change(&mutant)
		mutants = append(mutants, &mutant)
	}
	operands := t.Operands()
	info, _ := (*nodes.Registry)(nil).Lookup(t.Op)
	switch {
	case t.Kind == rule.KindInt:
		mutate(func(m *rule.Term) { m.Value++ })
		mutate(func(m *rule.Term) { m.Value-- })
	case t.Kind == rule.KindFloat && !math.IsInf(math.Float64frombits(t.Value), 0):
		mutate(func(m *rule.Term) { m.Value = math.Float64bits(math.Float64frombits(t.Value) + 1) })
	case t.Kind == rule.KindOp && len(operands) > 1 && info.Traits&nodes.Commutative == 0:
		mutate(func(m *rule.Term) { slices.Reverse(m.Args[len(operands)-2 : len(operands)]) })
	}
	for i, operand := range operands {
		for _, mutated := range mutatedTerms(operand) {
			mutate(func(m *rule.Term) { m.Args[i] = mutated })
		}
	}
	return mutants
}

// mutants returns the well-formed rules that differ from r in one term or by a dropped condition.
func mutants(r *rule.Rewrite) (all []*rule.Rewrite) {
	mutate := func(change func(*rule.Rewrite)) {
		mutant := *r
		mutant.Conditions = slices.Clone(r.Conditions)
		if change(&mutant); canon.Check(nil, &mutant) == nil {
			all = append(all, &mutant)
		}
	}
	for _, pattern := range mutatedTerms(r.Pattern) {
		mutate(func(m *rule.Rewrite) { m.Pattern = pattern })
	}
	for _, result := range mutatedTerms(r.Result) {
		mutate(func(m *rule.Rewrite) { m.Result = result })
	}
	for i, condition := range r.Conditions {
		mutate(func(m *rule.Rewrite) { m.Conditions = slices.Delete(m.Conditions, i, i+1) })
		for _, mutated := range mutatedTerms(condition) {
			mutate(func(m *rule.Rewrite) { m.Conditions[i] = mutated })
		}
	}
	return all
}

// A mutant counts as caught only for a wrong result: not for going uphill, nor for never firing.
func TestMutantsAreCaught(t *testing.T) {
	var all, survivors []*rule.Rewrite
	for _, r := range rules.All() {
		if r.Procedure == nil {
			all = append(all, mutants(r)...)
		}
	}
	checker := rulecheck.Checker{World: world.New(equation.Ops{}), Effort: 1}
	defer checker.World.Close()
	caught, missed := 0, 0
	for i := 0; i < len(all); i += *mutantStride {
		if errors.Is(checker.Rule(all[i]), proptest.ErrWrong) {
			caught++
		} else {
			survivors = append(survivors, all[i])
		}
	}
	proofs, err := proptest.Tester{}.Prove(t.Context(), nil, survivors...)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range proofs {
		if p.Verdict != proptest.Proved {
			missed++
			t.Logf("missed %v\n\t%v", p.Rule.Equation(), p)
		}
	}
	t.Logf("of %d mutants, %d were tried: %d caught, %d proved equivalent, %d missed", len(all), caught+len(survivors), caught, len(survivors)-missed, missed)
	if 100*caught < 95*(caught+missed) {
		t.Errorf("only %d of %d mutants were caught", caught, caught+missed)
	}
}
