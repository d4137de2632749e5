package canon_test

import (
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rules"
)

// newCanonicalizer returns one with the built-in rules after those of config.
func newCanonicalizer(t testing.TB, config canon.Config) *canon.Canonicalizer {
	config.Rules = append(config.Rules, rules.All()...)
	c, err := canon.New(nil, config)
	if err != nil {
		t.Fatal(err)
	}
	return c
}
