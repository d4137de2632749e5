package javafuzz_test

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/java/javafuzz"
)

var seed = flag.Uint64("seed", 1, "seed of the methods")

func TestRandomMethodsRunAsOnJava(t *testing.T) {
	err := javafuzz.Batch{Seed: *seed, Methods: 100}.Check(t.Context())
	if failure, ok := errors.AsType[*javafuzz.Failure](err); ok {
		t.Fatalf("%v\n%s", failure, failure.Source)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPlantedFaultIsFoundAndShrunk(t *testing.T) {
	long := rule.VarOf(rule.Int64s, "x")
	planted := rule.Rule("planted", rule.Min(long, rule.Var("y"))).To(long)
	err := javafuzz.Batch{Seed: 1, Methods: 80, Options: []goblet.Option{goblet.WithRules(planted)}}.Check(t.Context())
	failure, ok := errors.AsType[*javafuzz.Failure](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	_, method, _ := strings.Cut(failure.Source, "static long m0(")
	if strings.Count(method, "\n") > 12 {
		t.Errorf("%v\n%s", failure, method)
	}
}
