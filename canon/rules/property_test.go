package rules_test

import (
	"testing"

	"github.com/goblet-jit/goblet/canon/internal/differ"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/proptest"
)

func TestEachRule(t *testing.T) {
	if err := (proptest.Tester{Seed: *differ.Seed, Effort: *differ.Effort}).CheckRules(rules.All()...); err != nil {
		t.Error(err)
	}
}
