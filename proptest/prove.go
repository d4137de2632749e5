package proptest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/smt"
)

// Verdict is what z3 made of a rule.
type Verdict uint8

// The verdicts, from best to worst.
const (
	Proved     = Verdict(smt.Proved)
	NotDecided = Verdict(smt.Undecided)
	Refuted    = Verdict(smt.Refuted)
)

func (v Verdict) String() string {
	return [...]string{Proved: "proved", NotDecided: "not decided", Refuted: "refuted"}[v]
}

// Proof is the outcome of trying to prove one rule.
type Proof struct {
	Rule *rule.Rewrite
	// Verdict is the worst one at any type.
	Verdict Verdict
	// Undecided lists the choices of types at which the rule is neither proved nor refuted.
	Undecided [][]nodes.Type
	// Counterexample gives the values that refute the rule. The evaluator has confirmed them.
	Counterexample string
	// Integer tells that the rule applies to integers or booleans without any float.
	Integer bool
	// Words tells that it is proved wherever its widest integer has 32 or 64 bits.
	Words bool
}

func (p Proof) String() string {
	switch {
	case p.Verdict == Refuted:
		return fmt.Sprintf("%s: refuted: %s", p.Rule.Name, p.Counterexample)
	case p.Rule.Procedure != nil:
		return p.Rule.Name + ": not decided: it is a Go function"
	case p.Verdict == NotDecided:
		var typings []string
		for _, types := range p.Undecided {
			types = slices.DeleteFunc(slices.Clone(types), func(t nodes.Type) bool { return t == nodes.Bool })
			typings = append(typings, strings.ReplaceAll(strings.Trim(fmt.Sprint(types), "[]"), " ", "/"))
		}
		return fmt.Sprintf("%s: not decided at %s", p.Rule.Name, strings.Join(typings, ", "))
	}
	return p.Rule.Name + ": proved"
}

// Prove sends each rule with its conditions to z3, at every type, and returns
// the outcomes in order. If progress is not nil, it gets each as it comes. It
// is an error if z3 is not on the PATH, but not if a rule is refuted.
func (t Tester) Prove(ctx context.Context, progress func(Proof), rules ...*rule.Rewrite) ([]Proof, error) {
	if err := t.complete(); err != nil {
		return nil, err
	}
	proofs := make([]Proof, len(rules))
	var lock sync.Mutex // over progress and failure
	var failure error
	share(len(rules), func(indices func(func(int) bool)) {
		err := smt.With(ctx, func(solver *smt.Solver) (err error) {
			for i := range indices {
				if proofs[i], err = t.prove(smt.Prover{Solver: solver, Meanings: t.SMT, Effort: t.Effort}, rules[i]); err != nil {
					return err
				}
				if progress != nil {
					lock.Lock()
					progress(proofs[i])
					lock.Unlock()
				}
			}
			return nil
		})
		lock.Lock()
		defer lock.Unlock()
		if failure == nil {
			failure = err
		}
	})
	if failure != nil {
		return nil, errors.Join(ctx.Err(), failure)
	}
	return proofs, nil
}

func (t *Tester) prove(prover smt.Prover, r *rule.Rewrite) (Proof, error) {
	equations, err := equation.All(t.ops(), r)
	if err != nil {
		return Proof{}, err
	}
	if err := prover.Solver.Reset(); err != nil {
		return Proof{}, err
	}
	proof := Proof{Rule: r, Words: r.Procedure == nil}
	for _, q := range equations {
		isInteger := !slices.ContainsFunc(q.Types, nodes.Type.IsFloat)
		proof.Integer = proof.Integer || isInteger
		verdict := smt.Undecided
		if r.Procedure == nil && proof.Verdict != Refuted {
			decide := prover.Prove
			if slices.ContainsFunc(proof.Undecided, func(narrower []nodes.Type) bool { return isHarder(q.Typing, narrower) }) {
				decide = prover.Glance
			}
			if verdict, err = decide(q); err != nil {
				return Proof{}, fmt.Errorf("rule %s: %w", r.Name, err)
			}
			if verdict == smt.Undecided {
				proof.Undecided = append(proof.Undecided, q.Typing)
			}
		}
		if verdict == smt.Refuted {
			proof.Counterexample = q.Counterexample()
		}
		proof.Verdict = max(proof.Verdict, Verdict(verdict))
		if verdict != smt.Proved && isInteger && !isSubword(q.Typing) {
			proof.Words = false
		}
	}
	return proof, nil
}

// isHarder reports whether z3 has no hope at some types, once it has given up at others.
func isHarder(types, undecided []nodes.Type) bool {
	for i, t := range types {
		if t < undecided[i] {
			return false
		}
	}
	return slices.Max(undecided) > nodes.I8
}

func isSubword(types []nodes.Type) bool {
	widest := slices.Max(types)
	return widest == nodes.I8 || widest == nodes.I16
}

// Totals counts proofs.
type Totals struct {
	Proved, NotDecided, Refuted int
	// Integer counts the integer rules, Go functions included, and Words those of them that are proved at 32 and 64 bits.
	Integer, Words int
}

// Tally counts proofs.
func Tally(proofs []Proof) (t Totals) {
	for _, p := range proofs {
		*[...]*int{Proved: &t.Proved, NotDecided: &t.NotDecided, Refuted: &t.Refuted}[p.Verdict]++
		if p.Integer {
			t.Integer++
		}
		if p.Integer && p.Words {
			t.Words++
		}
	}
	return t
}

func (t Totals) String() string {
	return fmt.Sprintf("%d proved at every type, %d not decided, %d refuted; %d of %d integer rules (%.1f%%) proved at 32 and 64 bits",
		t.Proved, t.NotDecided, t.Refuted, t.Words, t.Integer, 100*float64(t.Words)/float64(max(t.Integer, 1)))
}
