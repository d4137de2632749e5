package flow

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/jasm"
)

func analyze(t *testing.T, text string) (*Body, error) {
	t.Helper()
	method := jasm.Method{Name: "f", Descriptor: "()V", MaxStack: 2, MaxLocals: 40, Code: text}
	class, err := classfile.Parse(jasm.Class{Name: "T", Major: 49, Methods: []jasm.Method{method}}.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	code, err := class.Methods[0].Code()
	if err != nil {
		t.Fatal(err)
	}
	return Analyze(code)
}

func mustAnalyze(t *testing.T, text string) *Body {
	t.Helper()
	body, err := analyze(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// headers describes each loop by its header's instruction, its depth and the locals that it carries.
func headers(g *Graph) (loops []string) {
	for _, block := range g.Blocks {
		if block.Reentered() {
			loops = append(loops, fmt.Sprintf("%d depth %d carries %b", block.First, block.LoopDepth, block.Changed[0]&block.Live[0]))
		}
	}
	slices.Sort(loops)
	return loops
}

const nestedLoops = `
	outer: iconst_0, istore_1
	inner: iinc 1 1, iload_1, iload_2, if_icmplt inner
	iinc 0 -1, iload_0, ifne outer
	return`

func TestLoopsCarryOnlyLiveChangedLocals(t *testing.T) {
	got, want := headers(mustAnalyze(t, nestedLoops).Graph), []string{"0 depth 1 carries 1", "2 depth 2 carries 10"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEnteringAnInnerLoopKeepsTheNest(t *testing.T) {
	g, err := mustAnalyze(t, nestedLoops).FromLoop(2)
	if err != nil {
		t.Fatal(err)
	}
	got, want := headers(g), []string{"0 depth 1 carries 1", "2 depth 1 carries 10", "2 depth 2 carries 10"}
	if !slices.Equal(got, want) || g.Irreducible {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALoopWithTwoEntriesIsIrreducible(t *testing.T) {
	g := mustAnalyze(t, "iload_0, ifeq b, a: iinc 0 1, b: iload_0, ifne a, return").Graph
	if !g.Irreducible || len(headers(g)) != 2 {
		t.Errorf("irreducible: %v, headers: %q", g.Irreducible, headers(g))
	}
}

func TestAHandlerKeepsLocalsLive(t *testing.T) {
	body := mustAnalyze(t, "a: iconst_0, istore_1, iconst_0, istore_2, b: return, h: iload_1, return, catch a b h")
	entry := &body.Graph.Blocks[0]
	if !entry.Live.Has(1) || entry.Live.Has(2) || !body.LiveAt(body.Graph, entry, 3, 1) || body.LiveAt(body.Graph, entry, 3, 2) {
		t.Errorf("live: %b", entry.Live)
	}
}

func TestNestedSubroutinesCannotExplode(t *testing.T) {
	var text strings.Builder
	text.WriteString("jsr s0, return\n")
	const depth = 39
	for i := range depth {
		fmt.Fprintf(&text, "s%d: astore %[1]d, jsr s%d, jsr s%[2]d, ret %[1]d\n", i, i+1)
	}
	fmt.Fprintf(&text, "s%d: astore %[1]d, ret %[1]d", depth)
	if _, err := analyze(t, text.String()); !errors.Is(err, ErrTooComplex) {
		t.Errorf("got %v", err)
	}
}
