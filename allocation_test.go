//go:build (linux || darwin) && (amd64 || arm64) && !race

package goblet_test

import "testing"

func TestCallsAndCallbacksDoNotAllocate(t *testing.T) {
	add, loop := adder(t), callbackLoop(t)
	if n := testing.AllocsPerRun(100, func() { must(loop.Call(t.Context(), int(must(add(t.Context(), 1, 2))))) }); n != 0 {
		t.Errorf("they allocate %v times", n)
	}
}
