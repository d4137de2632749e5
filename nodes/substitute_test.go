package nodes_test

import (
	"math/rand/v2"
	"testing"

	"github.com/goblet-jit/goblet/nodes"
)

func TestSubstitutionKeepsDefinitionsUntilReset(t *testing.T) {
	const ids = 3000
	random := rand.New(rand.NewPCG(1, 0))
	var s nodes.Substitution
	for _, count := range []int{0, 5, 2000, 70, 0, 4000} {
		s.Reset(nil, nil)
		want := map[nodes.ID]nodes.ID{}
		for range count {
			n, value := nodes.ID(1+random.IntN(ids)), nodes.ID(random.IntN(ids))
			s.Define(n, value)
			want[n] = value
		}
		for n := range nodes.ID(ids + 1) {
			if got := s.Lookup(n); got != want[n] {
				t.Fatalf("after %d definitions, %v is %v, want %v", count, n, got, want[n])
			}
		}
	}
}
