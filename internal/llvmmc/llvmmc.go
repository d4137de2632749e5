// Package llvmmc lets the tests of both assemblers compare their output with
// that of LLVM's assembler.
package llvmmc

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/lir/codebuf"
)

// A Target is how to run llvm-mc for an architecture.
type Target struct {
	Flags    []string
	Preamble string
}

// Assemble returns the text section that llvm-mc makes of source.
func (target Target) Assemble(t testing.TB, source string) []byte {
	t.Helper()
	cmd := exec.Command("llvm-mc", append([]string{"-filetype=obj", "-o", "-"}, target.Flags...)...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(target.Preamble+"\n"+source), &stderr
	object, err := cmd.Output()
	if err != nil {
		t.Fatalf("llvm-mc (Debian's package llvm): %v\n%.3000s", err, &stderr)
	}
	file, err := elf.NewFile(bytes.NewReader(object))
	if err != nil {
		t.Fatal(err)
	}
	text, err := file.Section(".text").Data()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// Compare assembles the text of every line at the line's own offset, in one
// run, and reports those whose bytes in code differ.
func (target Target) Compare(t testing.TB, code []byte, lines []codebuf.Line) {
	t.Helper()
	var source strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&source, ".org %d, 0xcc\n", line.Offset)
		for _, l := range line.Labels {
			fmt.Fprintf(&source, "%v:\n", l)
		}
		fmt.Fprintln(&source, line.Text)
	}
	fmt.Fprintf(&source, ".org %d, 0xcc\n", len(code))
	want := target.Assemble(t, source.String())
	wrong := 0
	for _, line := range lines {
		ours, theirs := code[line.Offset:][:line.Size], want[line.Offset:][:line.Size]
		if !bytes.Equal(ours, theirs) {
			t.Errorf("%s: got % x, llvm-mc has % x", line.Text, ours, theirs)
			if wrong++; wrong == 30 {
				t.FailNow()
			}
		}
	}
}
