package rules

import (
	"testing"

	"github.com/goblet-jit/goblet/canon"
)

// BenchmarkSetUp measures what a process pays once, but for its page faults.
func BenchmarkSetUp(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := canon.New(nil, canon.Config{Rules: build()}); err != nil {
			b.Fatal(err)
		}
	}
}
