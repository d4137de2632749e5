package fuzz

import (
	"errors"
	"slices"
	"sort"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon"
)

// Blame names what is guilty of a case's fault. It lists the rules,
// simplifications and phases in the order in which they first fire, and bisects
// for the shortest start of that list which, with all else disabled, still fails.
func (f *Fuzzer) Blame(c Case, fault *Fault) string {
	if fault.Stage == CodeGenerator {
		return string(fault.Stage)
	}
	compiler := f.compilers[""]
	all := slices.Concat(canon.Simplifications(), compiler.Phases())
	for _, r := range compiler.Rules() {
		all = append(all, r.Name)
	}
	for _, m := range compiler.Methods() {
		all = append(all, m.Name)
	}
	f.check(c, nil)
	var suspects []string
	for _, name := range f.fired {
		if slices.Contains(all, name) && !slices.Contains(suspects, name) {
			suspects = append(suspects, name)
		}
	}
	// A phase or a rule that crashes does not live to be counted.
	if crashed := crasher(fault.Err); slices.Contains(all, crashed) && !slices.Contains(suspects, crashed) {
		suspects = append(suspects, crashed)
	}
	count := sort.Search(len(suspects), func(count int) bool {
		disabled := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(suspects[:count], name) })
		again := f.check(c, disabled)
		return again != nil && again.Stage == fault.Stage
	})
	if count == 0 {
		return string(fault.Stage)
	}
	return suspects[count-1]
}

func crasher(err error) string {
	if failed, ok := errors.AsType[*canon.RuleError](err); ok {
		return failed.Name
	}
	if failed, ok := errors.AsType[*goblet.PhaseError](err); ok {
		return failed.Phase
	}
	return ""
}
