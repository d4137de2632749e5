package abi

import (
	"testing"
	"unsafe"
)

func TestOffsetsMatchContext(t *testing.T) {
	var c Context
	got := [...]uintptr{unsafe.Offsetof(c.StackLimit), unsafe.Offsetof(c.Exit), unsafe.Offsetof(c.Overflow)}
	if want := [...]uintptr{StackLimitOffset, ExitOffset, OverflowOffset}; got != want {
		t.Errorf("offsets are %v, want %v", got, want)
	}
}

func TestAssignerOverflowsToTheStack(t *testing.T) {
	for _, arch := range []Arch{AMD64, ARM64} {
		c := arch.Convention()
		a := c.Assign()
		for _, want := range c.Ints {
			if got := a.Next(false); got != (Place{Register: want}) || c.Reserved>>want&1 != 0 || want == c.Cell {
				t.Errorf("%v: got %+v, want the free register %s", arch, got, arch.RegisterName(want))
			}
		}
		got := [...]Place{a.Next(false), a.Next(true), a.Next(false)}
		want := [...]Place{{OnStack: true}, {Register: FirstVector}, {OnStack: true, Offset: 8}}
		if got != want || a.StackBytes() != 16 {
			t.Errorf("%v: got %+v in %d bytes, want %+v in 16", arch, got, a.StackBytes(), want)
		}
	}
}
