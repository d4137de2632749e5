package nodes_test

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/nodes"
)

// Files of a released version must open in every later one, so this one never changes.
//
//go:embed testdata/version1.ir
var version1 string

func TestTextRoundTrips(t *testing.T) {
	for name, text := range map[string]string{
		"as written":       version1,
		"from Windows":     "\ufeff" + strings.ReplaceAll(version1, "\n", "\r\n"),
		"with blank lines": "\n\n" + strings.ReplaceAll(version1, "\n", "  # a comment\n\n"),
		"spaced otherwise": strings.NewReplacer(" = ", "=", "\n  ", "\n\t", " -> ", "   ->\t", "(ref, ", "( ref,", "aux=", "aux = ").Replace(version1),
	} {
		g, err := nodes.Parse(nil, text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := nodes.Format(g.Clone()); got != version1 {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestParseErrorsNameTheLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"goblet-ir 1", "goblet-ir 2", "line 1: the text has version 2"},
		{"Below bool", "Belov bool", `line 11: expected an op, found "Belov"`},
		{"Below bool v4 v3", "Below bool v4 v2", "line 11: Below: mixes i32 and ref"},
		{"Below bool v4 v3", "Below bool v4 v99", `line 11: "v99" is not defined`},
		{"shift=2", "shift=9", "line 14: expected an unsigned 3-bit integer"},
		{"location=4", "colour=4", `line 14: Load has no attribute "colour"`},
		{"case=7:1", "case=-1:1", "line 16: Switch: the case -1 is repeated"},
		{"-> b7 b6", "-> b7 b66", `line 33: there is no block "b66"`},
		{"from b4 b6", "from b4 b7", `line 29: "from" must list`},
		{"Return v24 v33", "Return v24", "line 40: Return: returns [i64]"},
		{"Throw v36", "Return v24 v33", "line 43: Return: uses"},
		{"v24 v29 anchor=b6", "v24 v19", "line 36: Div: has no guard"},
		{"  Throw v36\n", "", "line 42: Caught: a block ends with its only terminator"},
	} {
		_, err := nodes.Parse(nil, strings.Replace(version1, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %q", c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(version1)
	for i := range strings.Count(version1, "\n") {
		lines := strings.SplitAfter(version1, "\n")
		f.Add(strings.Join(append(lines[:i], lines[i+1:]...), ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := nodes.Parse(nil, text)
		if err != nil {
			return
		}
		first := nodes.Format(g)
		again, err := nodes.Parse(nil, first)
		if err != nil {
			t.Fatalf("%v\n%s", err, first)
		}
		if second := nodes.Format(again); second != first {
			t.Fatalf("first\n%s\nthen\n%s", first, second)
		}
	})
}
