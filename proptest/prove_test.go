package proptest_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/proptest"
)

var proofStride = flag.Int("proofs", 16, "prove every n-th built-in rule")

func TestBuiltInRulesAreProved(t *testing.T) {
	var sample []*rule.Rewrite
	for some := range slices.Chunk(rules.All(), *proofStride) {
		sample = append(sample, some[0])
	}
	proofs, err := proptest.Tester{}.Prove(t.Context(), func(p proptest.Proof) {
		if p.Verdict != proptest.Proved {
			t.Log(p)
		}
	}, sample...)
	percent := 90
	if *proofStride > 1 {
		percent = 75 // A sample may have more than its share of the hard ones.
	}
	totals := proptest.Tally(proofs)
	if t.Log(totals); err != nil || totals.Refuted > 0 || 100*totals.Words < percent*totals.Integer {
		t.Errorf("%v: %v", totals, err)
	}
}

func TestProvingWithoutZ3SaysSo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := (proptest.Tester{}).Prove(t.Context(), nil, rules.All()[0]); err == nil || !strings.Contains(err.Error(), "need z3") {
		t.Errorf("got %v", err)
	}
}
