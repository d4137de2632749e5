package policy

import (
	"sync"
	"time"
)

// TierStats sums up the work of one tier.
type TierStats struct {
	Methods int `json:"methods"`
	// Bytes counts the bytecode that was parsed, that of inlined calls included.
	Bytes   int     `json:"bytes"`
	Seconds float64 `json:"seconds"`
}

// Stats says what the compilers have done.
type Stats struct {
	Quick      TierStats `json:"quick"`
	Optimizing TierStats `json:"optimizing"`
	// Deoptimizations counts the frames that left optimized code, and Replacements those that entered it in a loop.
	Deoptimizations int `json:"deoptimizations"`
	Replacements    int `json:"replacements"`
	// Bailouts counts the methods that stay in the quick tier because the optimizer failed.
	Bailouts int `json:"bailouts"`
}

type counters struct {
	quick, optimizing                       tierCounter
	deoptimizations, replacements, bailouts int
}

// A tierCounter is safe for concurrent use.
type tierCounter struct {
	mu  sync.Mutex
	sum TierStats
}

func (c *tierCounter) add(bytes int, spent time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sum.Methods++
	c.sum.Bytes += bytes
	c.sum.Seconds += spent.Seconds()
}

func (c *tierCounter) read() TierStats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sum
}

// Stats returns the sums so far.
func (p *Policy) Stats() Stats {
	s := &p.stats
	return Stats{s.quick.read(), s.optimizing.read(), s.deoptimizations, s.replacements, s.bailouts}
}
