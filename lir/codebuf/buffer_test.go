package codebuf_test

import (
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/amd64/asm"
)

func TestMisuseIsAnError(t *testing.T) {
	for want, misuse := range map[string]func(*asm.Assembler){
		"never bound":      func(a *asm.Assembler) { a.Jump(a.NewLabel()) },
		"L0 is used":       func(a *asm.Assembler) { a.JumpTable([]asm.Label{0}) },
		"bound twice":      func(a *asm.Assembler) { a.Bind(a.Here()) },
		"does not belong":  func(a *asm.Assembler) { a.Bind(7) },
		"power of two":     func(a *asm.Assembler) { a.Align(24) },
		"already finished": func(a *asm.Assembler) { _, _ = a.Finish() },
	} {
		var a asm.Assembler
		misuse(&a)
		if _, err := a.Finish(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		a.Reset()
		if _, err := a.Finish(); err != nil {
			t.Errorf("after Reset: %v", err)
		}
	}
}

func TestConstantsAreSharedAndAligned(t *testing.T) {
	var a asm.Assembler
	a.Emit(asm.RET, asm.NoSize)
	word, vector := a.Words(1), a.Words(1, 2, 3, 4)
	if again := a.Words(1); again != word {
		t.Errorf("equal constants are %v and %v", word, again)
	}
	if _, err := a.Finish(); err != nil {
		t.Fatal(err)
	}
	if got, want := [3]int{a.CodeSize(), a.Offset(word), a.Offset(vector)}, [3]int{1, 8, 32}; got != want {
		t.Errorf("code size and offsets are %v, want %v", got, want)
	}
}

// Each jump here spans the next, and reaches only while that one is short. The
// last is long, so relaxing one at a time would take a pass per jump.
func TestCascadeOfLongJumps(t *testing.T) {
	const jumps, filler = 20000, 125
	var a asm.Assembler
	previous := a.NewLabel()
	for range jumps {
		next := a.NewLabel()
		a.Jump(next)
		a.Bind(previous)
		a.Append(make([]byte, filler)...)
		previous = next
	}
	a.Append(make([]byte, filler)...)
	a.Bind(previous)
	code, err := a.Finish()
	if want := jumps*(5+filler) + filler; err != nil || len(code) != want {
		t.Errorf("got %d bytes and %v, want %d", len(code), err, want)
	}
}
