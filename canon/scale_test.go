package canon_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// BenchmarkSimplifications repeats each simplification in one function. Its time for each node must not grow with their number.
func BenchmarkSimplifications(b *testing.B) {
	c := newCanonicalizer(b, canon.Config{})
	for _, test := range simplifications {
		for _, repeats := range []int{100, 5000} {
			b.Run(fmt.Sprint(test.name, "/", repeats), func(b *testing.B) {
				g := function(b, nil, nodes.I32, func(b *nodes.Builder, x, y nodes.ID) nodes.ID {
					for i := 0; i < repeats && b.Reachable(); i++ {
						first := b.Var(x)
						next := b.Load(nodes.I32, b.Int(nodes.I64, 8), nodes.None, nodes.Access{})
						x, y = next, b.Xor(y, test.build(code{b}, x, y))
						b.Release(first)
					}
					return y
				})
				for b.Loop() {
					changed := g.Clone()
					if err := errors.Join(c.Run(changed, rule.Simplify), c.Run(changed, rule.Lower)); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*g.Len()), "ns/node")
			})
		}
	}
}
