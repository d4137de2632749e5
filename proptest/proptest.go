// Package proptest tests and proves rules, ops and whole compilers, whether
// they are goblet's or a user's.
//
// A [Tester] does it all, for the ops and rules of one compiler. Its zero value
// tests the built-in ones:
//
//	err := proptest.Tester{}.CheckRules(myRules...)
//
// Everything is judged by the reference evaluator, and is reproducible from a seed.
package proptest

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// Tester says what to test, and how hard. Every field is optional.
type Tester struct {
	// Compiler supplies the ops with their meanings, the rules, the phases and the target.
	Compiler *goblet.Compiler
	// SMT gives users' ops a meaning for [Tester.Prove].
	SMT map[nodes.Op]SMTMeaning
	// Seed chooses the random cases.
	Seed uint64
	// Effort multiplies the number of cases, and the work allowed to z3. From
	// 100 on, rules with three variables are also tried exhaustively at 8 bits.
	Effort int
}

// SMTMeaning returns the SMT-LIB term of an op, given those of its operands. An
// integer is a bit vector of its width, and a Bool a vector of one bit.
type SMTMeaning = func(result nodes.Type, operands []string) string

// complete fills in the defaults.
func (t *Tester) complete() (err error) {
	t.Effort = max(t.Effort, 1)
	if t.Compiler == nil {
		t.Compiler, err = goblet.NewCompiler()
	}
	return err
}

func (t *Tester) ops() equation.Ops {
	return equation.Ops{Registry: t.Compiler.Registry(), Meanings: t.Compiler.Meanings()}
}

// share has a worker on each processor take indices below count until none is left.
func share(count int, worker func(indices func(yield func(int) bool))) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			worker(func(yield func(int) bool) {
				for i := int(next.Add(1)) - 1; i < count && yield(i); {
					i = int(next.Add(1)) - 1
				}
			})
		})
	}
	workers.Wait()
}
