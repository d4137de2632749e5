package proptest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Shard is a share of some numbered work: the numbers that leave the remainder
// Index when divided by Count. The zero Shard is all of it. It can be a flag's value.
type Shard struct{ Index, Count uint64 }

// Number returns the shard's i-th number from first on, counting from 0.
func (s Shard) Number(first, i uint64) uint64 {
	count := max(s.Count, 1)
	return first + (s.Index+count-first%count)%count + i*count
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, max(s.Count, 1)) }

// Set reads the form that String writes.
func (s *Shard) Set(text string) error {
	indexText, countText, _ := strings.Cut(text, "/")
	index, indexErr := strconv.ParseUint(indexText, 10, 32)
	count, countErr := strconv.ParseUint(countText, 10, 32)
	if indexErr != nil || countErr != nil || index >= count {
		return errors.New("it must be I/N, with I from 0 to N-1")
	}
	*s = Shard{index, count}
	return nil
}

// Type names the flag's kind in help texts.
func (Shard) Type() string { return "I/N" }
