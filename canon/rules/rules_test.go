package rules_test

import (
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rules"
)

func TestRulesAreWellFormed(t *testing.T) {
	if err := canon.Check(nil, rules.All()...); err != nil {
		t.Error(err)
	}
	for _, r := range rules.All() {
		forms, err := r.TestForms()
		if err != nil {
			t.Error(err)
			continue
		}
		for _, form := range forms {
			if len(form.Typings()) == 0 {
				t.Errorf("%s applies at no type", r.Name)
			}
		}
	}
}
